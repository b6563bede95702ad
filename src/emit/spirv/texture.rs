//! Texture reads and queries.

use rspirv::spirv::{Capability, ImageOperands, Op as Opcode};

use super::{Emitter, Word};
use crate::ir::Value;
use crate::lang::{Bits, Dimension, Level, Texture, Type};

fn sample_opcode(projective: bool, compares: bool, gives_level: bool) -> Opcode {
    match (projective, compares, gives_level) {
        (false, false, false) => Opcode::ImageSampleImplicitLod,
        (false, false, true) => Opcode::ImageSampleExplicitLod,
        (false, true, false) => Opcode::ImageSampleDrefImplicitLod,
        (false, true, true) => Opcode::ImageSampleDrefExplicitLod,
        (true, false, false) => Opcode::ImageSampleProjImplicitLod,
        (true, false, true) => Opcode::ImageSampleProjExplicitLod,
        (true, true, false) => Opcode::ImageSampleProjDrefImplicitLod,
        (true, true, true) => Opcode::ImageSampleProjDrefExplicitLod,
    }
}

impl Emitter<'_> {
    pub(super) fn texture(&mut self, texture: Texture, ty: Type, arguments: &[Value]) -> Word {
        let &[sampler, coordinate, ..] = arguments else { unreachable!("no coordinate") };
        let Some(kind) = self.ir[sampler].ty.as_image() else { unreachable!("not a sampler") };
        let is_fetch = texture.level == Level::Fetch;
        let image = if is_fetch { self.image(sampler) } else { self.sampled_image(sampler) };

        let given = self.id(coordinate);
        // GL divides by the last component, and SPIR-V by the one after those that it needs.
        let skips_z = texture.projective
            && kind.dimension == Dimension::D2
            && self.ir[coordinate].ty.rows() == 4;
        let coordinate = if skips_z {
            self.op(Opcode::VectorShuffle, Type::VEC3, &[given, given, 0, 1, 3])
        } else {
            given
        };
        // GL has the depth to compare in the coordinate, after the position and the layer.
        let depth = kind.is_shadow().then(|| {
            let at = u32::from(kind.coordinate_count()) + u32::from(kind.arrayed);
            self.op(Opcode::CompositeExtract, Type::FLOAT, &[given, at])
        });

        let ty = self.type_id(ty);
        let start = self.operands.len();
        self.operands.extend([image, coordinate]);
        self.operands.extend(depth);
        let mask = self.stack_image_operands(texture, arguments);
        let opcode = if is_fetch {
            Opcode::ImageFetch
        } else {
            let gives_level = mask.intersects(ImageOperands::LOD | ImageOperands::GRAD);
            sample_opcode(texture.projective, kind.is_shadow(), gives_level)
        };
        self.op_stacked(opcode, ty, start)
    }

    /// Stacks the mask, and the operands in the order of its bits.
    fn stack_image_operands(&mut self, texture: Texture, arguments: &[Value]) -> ImageOperands {
        let offset =
            texture.offset_argument(self.ir[arguments[0]].ty).map(|at| self.id(arguments[at]));
        let after_coordinate = &arguments[2..];
        let (mut mask, level) = match texture.level {
            // A bias comes after the offset.
            Level::Implicit => match after_coordinate.get(usize::from(texture.offset)) {
                Some(&bias) => (ImageOperands::BIAS, [Some(self.id(bias)), None]),
                None if self.ir.stage.facts().has_derivatives => (ImageOperands::NONE, [None; 2]),
                // With no derivatives GL reads the base level, and SPIR-V must be told so.
                None => {
                    let zero = self.splat_constant(Type::FLOAT, Bits::ZERO);
                    (ImageOperands::LOD, [Some(zero), None])
                }
            },
            Level::Explicit | Level::Fetch => {
                (ImageOperands::LOD, [Some(self.id(after_coordinate[0])), None])
            }
            Level::Gradient => {
                let along_x = self.id(after_coordinate[0]);
                let along_y = self.id(after_coordinate[1]);
                (ImageOperands::GRAD, [Some(along_x), Some(along_y)])
            }
        };
        mask.set(ImageOperands::CONST_OFFSET, offset.is_some());
        if !mask.is_empty() {
            self.operands.push(mask.bits());
            self.operands.extend(level.into_iter().flatten().chain(offset));
        }
        mask
    }

    pub(super) fn texture_size(&mut self, ty: Type, sampler: Value, level: Value) -> Word {
        self.require(Capability::ImageQuery);
        let image = self.image(sampler);
        self.op_on_values(Opcode::ImageQuerySizeLod, ty, &[image], &[level])
    }

    pub(super) fn texture_levels(&mut self, sampler: Value) -> Word {
        self.require(Capability::ImageQuery);
        let image = self.image(sampler);
        self.op(Opcode::ImageQueryLevels, Type::INT, &[image])
    }

    fn sampled_image(&mut self, sampler: Value) -> Word {
        let pointer = self.id(sampler);
        self.op(Opcode::Load, self.ir[sampler].ty, &[pointer])
    }

    /// The texture alone, which is what a fetch or a query takes.
    fn image(&mut self, sampler: Value) -> Word {
        let sampled = self.sampled_image(sampler);
        let ty = self.image_type(self.ir[sampler].ty);
        self.op_typed(Opcode::Image, ty, &[sampled])
    }
}
