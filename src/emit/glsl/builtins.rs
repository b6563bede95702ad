//! Built-in functions, as each dialect spells them.

use super::Printer;
use super::dialect::Feature;
use super::expressions::ANY;
use super::helpers::Helper;
use crate::ir::Value;
use crate::lang::{Builtin, Dimension, Level, ScalarKind, Texture, Type, functions};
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
    pub(super) fn builtin(&mut self, function: Builtin, result: Type, arguments: &[Value]) {
        feature(function).into_iter().for_each(|it| self.need(it));
        let start = self.out.len();
        match function {
            Builtin::Texture(texture) => self.texture_name(texture, arguments[0]),
            Builtin::TextureLevels => self.put("textureQueryLevels"),
            Builtin::Clamp if self.dialect.is_old() && result.is_made_of(ScalarKind::Int) => {
                return self.clamp_as_float(arguments);
            }
            _ => {
                let row = functions::TABLE.iter().find(|row| row.op == function);
                self.put(row.map_or("", |row| row.name));
            }
        }
        if !self.names.hides(&self.out[start..]) {
            return self.arguments(arguments);
        }
        // A texel offset must stay a constant, so the helper has it and not the call.
        let offset = match function {
            Builtin::Texture(texture) => texture.offset_argument().map(|at| (at, arguments[at])),
            _ => None,
        };
        let mut passed = arguments.to_vec();
        if let Some((at, _)) = offset {
            passed.remove(at);
        }
        let name = self.out.split_off(start);
        let parameters = passed.iter().map(|&argument| self.ir[argument].ty).collect();
        self.helper(Helper::Forward { name, result, parameters, offset });
        self.arguments(&passed);
    }

    /// The old dialects have no `clamp` for the subscripts that safety clamps.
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

    fn texture_name(&mut self, Texture { level, projective, offset }: Texture, sampler: Value) {
        let is_old = self.dialect.is_old();
        let is_cube =
            self.ir[sampler].ty.as_image().is_some_and(|it| it.dimension == Dimension::Cube);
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
        let in_fragment = self.ir.stage == Stage::Fragment;
        if is_old && (level == Level::Gradient || level == Level::Explicit && in_fragment) {
            self.need(Feature::TEXTURE_LOD);
            self.put(match (self.dialect.desktop, level) {
                (None, _) => "EXT",
                (_, Level::Gradient) => "ARB",
                _ => "",
            });
        }
    }
}
