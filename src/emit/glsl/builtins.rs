//! Built-in functions, as each language spells them.

use super::expressions::{ANY, POSTFIX};
use super::{Language, Offer, Printer, TextFeature};
use crate::ir::Value;
use crate::lang::{Builtin, Dimension, Image, Level, ScalarKind, Texture, Type, functions};
use crate::source::Stage;

impl Printer<'_> {
    pub(super) fn builtin(&mut self, function: Builtin, arguments: &[Value]) {
        let first = arguments.first().map_or(Type::VOID, |&first| self.ir[first].ty);
        if matches!(function, Builtin::Clamp)
            && first.is_made_of(ScalarKind::Int)
            && !self.dialect.has(TextFeature::IntegerClamp)
        {
            return self.clamp_as_float(arguments);
        }
        if let Some(&offer) = self.dialect.offer() {
            return self.native_builtin(&offer, function, arguments);
        }
        if let Some(feature) = needed_feature(function, self.ir.stage) {
            self.need(feature);
        }
        write_name(&mut self.out, self.dialect.language, self.ir.stage, function, first);
        self.arguments(arguments);
    }

    fn native_builtin(&mut self, offer: &Offer, function: Builtin, arguments: &[Value]) {
        if let (Builtin::ArrayLength, &[array]) = (function, arguments) {
            self.operand(array, POSTFIX);
            return self.put(".length()");
        }
        let first = arguments.first().map_or(Type::VOID, |&first| self.ir[first].ty);
        let spelling = offer.function(self.ir, function, arguments);
        match spelling {
            Some(spelling) => self.put(spelling.name),
            None => {
                write_name(&mut self.out, self.dialect.language, self.ir.stage, function, first)
            }
        }
        self.arguments(arguments);

        let image = first.as_image();
        let compares =
            matches!(function, Builtin::Texture(_)) && image.is_some_and(Image::is_shadow);
        if compares && spelling.is_some_and(|spelling| spelling.result == Some(Type::VEC4)) {
            self.put(".x");
        }
    }

    /// Where `clamp` takes only floats, the only one on integers is a subscript's guard. Its bounds
    /// are constants.
    fn clamp_as_float(&mut self, arguments: &[Value]) {
        self.put("int(clamp(float(");
        self.operand(arguments[0], ANY);
        self.put(")");
        for &bound in &arguments[1..] {
            self.put(", ");
            self.number(self.ir.integer(bound).unwrap_or(0));
            self.put(".0");
        }
        self.put("))");
    }
}

fn needed_feature(function: Builtin, stage: Stage) -> Option<TextFeature> {
    use Builtin::*;
    Some(match function {
        Inverse => TextFeature::Inverse,
        Determinant => TextFeature::Determinant,
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
            TextFeature::FloatBits
        }
        PackSnorm2x16 | UnpackSnorm2x16 | PackUnorm2x16 | UnpackUnorm2x16 | PackHalf2x16
        | UnpackHalf2x16 => TextFeature::Packing,
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => {
            TextFeature::SampleInputs
        }
        Texture(read) if needs_texture_lod(read.level, stage) => TextFeature::TextureLod,
        _ => return None,
    })
}

/// Even the oldest languages let a read name its level where there are no derivatives to choose one.
fn needs_texture_lod(level: Level, stage: Stage) -> bool {
    level == Level::Gradient || level == Level::Explicit && stage.facts().has_derivatives
}

/// `first` is the type of the first argument.
pub(super) fn write_name(
    out: &mut String,
    language: &Language,
    stage: Stage,
    function: Builtin,
    first: Type,
) {
    match function {
        Builtin::Texture(read) => write_texture_name(out, language, stage, read, first),
        // It is a method, so the table of functions does not have it.
        Builtin::ArrayLength => {}
        _ => {
            let row = functions::TABLE.iter().find(|row| row.op == function);
            out.push_str(row.expect("every other function has a row").name);
        }
    }
}

fn write_texture_name(
    out: &mut String,
    language: &Language,
    stage: Stage,
    Texture { level, projective, offset }: Texture,
    sampler: Type,
) {
    let is_overloaded = language.has(TextFeature::OverloadedTextureReads);
    let is_cube = sampler.as_image().is_some_and(|image| image.dimension == Dimension::Cube);
    out.push_str(match level {
        Level::Fetch => "texelFetch",
        _ if is_overloaded => "texture",
        _ if is_cube => "textureCube",
        _ => "texture2D",
    });
    if projective {
        out.push_str("Proj");
    }
    match level {
        Level::Explicit => out.push_str("Lod"),
        Level::Gradient => out.push_str("Grad"),
        Level::Implicit | Level::Fetch => {}
    }
    if offset {
        out.push_str("Offset");
    }
    // ESSL's extension marks all of its functions. The desktop's marks only those with gradients.
    if !is_overloaded && needs_texture_lod(level, stage) {
        if language.has(TextFeature::ExtNames) {
            out.push_str("EXT");
        } else if level == Level::Gradient {
            out.push_str("ARB");
        }
    }
}
