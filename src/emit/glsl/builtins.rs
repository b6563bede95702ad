//! Built-in functions, as each dialect spells them.

use super::Printer;
use super::dialect::Feature;
use super::expressions::ANY;
use crate::ir::Value;
use crate::lang::{Builtin, Dimension, Level, Scalar, Texture, functions};
use crate::source::Stage;

fn feature(function: Builtin) -> Option<Feature> {
    use Builtin::*;
    Some(match function {
        Inverse => Feature::INVERSE,
        Determinant => Feature::DETERMINANT,
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => Feature::FLOAT_BITS,
        PackSnorm2x16 | UnpackSnorm2x16 | PackUnorm2x16 | UnpackUnorm2x16 | PackHalf2x16
        | UnpackHalf2x16 => Feature::PACKING,
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => Feature::SAMPLE_INPUTS,
        _ => return None,
    })
}

impl Printer<'_> {
    pub(super) fn builtin(&mut self, function: Builtin, arguments: &[Value]) {
        feature(function).into_iter().for_each(|it| self.need(it));
        match function {
            Builtin::Texture(texture) => self.texture_name(texture, arguments[0]),
            Builtin::Clamp
                if self.dialect.is_old()
                    && self.ir[arguments[0]].ty.scalar() == Some(Scalar::Int) =>
            {
                return self.clamp_as_float(arguments);
            }
            _ => {
                let row = functions::TABLE.iter().find(|row| row.op == function);
                self.builtin_name(row.map_or("", |row| row.name));
            }
        }
        self.arguments(arguments);
    }

    pub(super) fn builtin_name(&mut self, name: &str) {
        self.put(name);
        self.check_visible(self.out.len() - name.len());
    }

    /// Refuses the shader if one of its own names hides the built-in name that ends the output.
    fn check_visible(&mut self, start: usize) {
        let name = &self.out[start..];
        if self.names.hides(name) {
            self.refuse(format!("`{name}` hides the built-in function: ask for a prefix on names"));
        }
    }

    /// The old dialects have no `clamp` for the subscripts that safety clamps.
    fn clamp_as_float(&mut self, arguments: &[Value]) {
        self.put("int(");
        self.builtin_name("clamp");
        self.put("(float(");
        self.operand(arguments[0], ANY);
        self.put(")");
        for &bound in &arguments[1..] {
            self.put(", ");
            self.number(self.ir.scalar(bound).unwrap_or(0));
            self.put(".0");
        }
        self.put("))");
    }

    fn texture_name(&mut self, Texture { level, projective, offset }: Texture, sampler: Value) {
        let (is_old, start) = (self.dialect.is_old(), self.out.len());
        let is_cube =
            self.ir[sampler].ty.as_sampler().is_some_and(|it| it.dimension == Dimension::Cube);
        self.put(match level {
            Level::Fetch => "texelFetch",
            _ if !is_old => "texture",
            _ if is_cube => "textureCube",
            _ => "texture2D",
        });
        self.put(if projective { "Proj" } else { "" });
        self.put(match level {
            Level::Explicit => "Lod",
            Level::Gradient => "Grad",
            _ => "",
        });
        self.put(if offset { "Offset" } else { "" });
        let in_fragment = self.ir.source.stage == Stage::Fragment;
        if is_old && (level == Level::Gradient || level == Level::Explicit && in_fragment) {
            self.need(Feature::TEXTURE_LOD);
            self.put(match (self.dialect.desktop, level) {
                (None, _) => "EXT",
                (_, Level::Gradient) => "ARB",
                _ => "",
            });
        }
        self.check_visible(start);
    }
}
