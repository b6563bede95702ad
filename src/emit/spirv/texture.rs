//! Texture reads and queries.

use rspirv::spirv::{Capability, ImageOperands, Op as Opcode};

use super::{Emitter, Word};
use crate::ir::Value;
use crate::lang::{Bits, Dimension, Level, Texture, Type};

/// By whether the read is projective, compares, and gives its level.
#[rustfmt::skip]
const SAMPLE: [[[Opcode; 2]; 2]; 2] = [
    [
        [Opcode::ImageSampleImplicitLod, Opcode::ImageSampleExplicitLod],
        [Opcode::ImageSampleDrefImplicitLod, Opcode::ImageSampleDrefExplicitLod],
    ],
    [
        [Opcode::ImageSampleProjImplicitLod, Opcode::ImageSampleProjExplicitLod],
        [Opcode::ImageSampleProjDrefImplicitLod, Opcode::ImageSampleProjDrefExplicitLod],
    ],
];

impl Emitter<'_> {
    pub(super) fn texture(&mut self, texture: Texture, ty: Type, arguments: &[Value]) -> Word {
        let (sampler, coordinate) = (arguments[0], arguments[1]);
        let Some(kind) = self.ir[sampler].ty.as_image() else { unreachable!("not a sampler") };
        let image = match texture.level {
            Level::Fetch => self.image(sampler),
            _ => self.sampled_image(sampler),
        };
        let (size, given) = (self.ir[coordinate].ty.rows(), self.id(coordinate));
        // GL divides by the last component, and SPIR-V by the one after those that it needs.
        let coordinate = match (texture.projective, kind.dimension, size) {
            (true, Dimension::D2, 4) => {
                self.op(Opcode::VectorShuffle, Type::VEC3, &[given, given, 0, 1, 3])
            }
            _ => given,
        };
        let reference = kind.is_shadow().then(|| {
            let at = u32::from(kind.coordinate_count()) + u32::from(kind.arrayed);
            self.op(Opcode::CompositeExtract, Type::FLOAT, &[given, at])
        });

        let (ty, start) = (self.type_id(ty), self.operands.len());
        self.operands.extend([image, coordinate].into_iter().chain(reference));
        let mask = self.stack_image_operands(texture, arguments);
        let gives_level = mask.intersects(ImageOperands::LOD | ImageOperands::GRAD);
        let [projective, compares, gives_level] =
            [texture.projective, kind.is_shadow(), gives_level].map(usize::from);
        let opcode = match texture.level {
            Level::Fetch => Opcode::ImageFetch,
            _ => SAMPLE[projective][compares][gives_level],
        };
        self.op_stacked(opcode, ty, start)
    }

    /// Stacks the mask, and the operands in the order of its bits.
    fn stack_image_operands(&mut self, texture: Texture, arguments: &[Value]) -> ImageOperands {
        let offset = texture.offset_argument().map(|at| self.id(arguments[at]));
        let bias = arguments.get(2 + usize::from(texture.offset));
        let (mut mask, level) = match (texture.level, bias) {
            (Level::Implicit, Some(&bias)) => (ImageOperands::BIAS, [Some(self.id(bias)), None]),
            (Level::Implicit, None) if !self.ir.stage.facts().has_derivatives => {
                (ImageOperands::LOD, [Some(self.splat_constant(Type::FLOAT, Bits::ZERO)), None])
            }
            (Level::Implicit, None) => (ImageOperands::NONE, [None; 2]),
            (Level::Gradient, _) => {
                (ImageOperands::GRAD, [2, 3].map(|at| Some(self.id(arguments[at]))))
            }
            _ => (ImageOperands::LOD, [Some(self.id(arguments[2])), None]),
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
        self.op_on(Opcode::ImageQuerySizeLod, ty, &[image], &[level])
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

    fn image(&mut self, sampler: Value) -> Word {
        let (sampled, ty) = (self.sampled_image(sampler), self.image_type(self.ir[sampler].ty));
        self.op_typed(Opcode::Image, ty, &[sampled])
    }
}
