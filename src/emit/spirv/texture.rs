//! Texture reads and queries.

use rspirv::spirv::{Capability, ImageOperands, Op as Opcode};

use super::{Emitter, Word};
use crate::ir::Value;
use crate::lang::{Bits, Dimension, GatherOffsets, Image, Level, Texture, Type};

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
        let kind = self.kind_of(sampler);
        let is_fetch = texture.level == Level::Fetch;
        let image = if is_fetch { self.image(sampler) } else { self.load_handle(sampler) };

        let given = self.id(coordinate);
        let given_count = self.ir[coordinate].ty.rows();
        // GL divides by the last component, and SPIR-V by the one after those that it needs.
        let coordinate = match (texture.projective, kind.coordinate_count(), given_count) {
            (true, 1, 4) => self.op(Opcode::VectorShuffle, Type::VEC2, &[given, given, 0, 3]),
            (true, 2, 4) => self.op(Opcode::VectorShuffle, Type::VEC3, &[given, given, 0, 1, 3]),
            _ => given,
        };
        let depth = kind.is_shadow().then(|| {
            // GL has the depth to compare after the position and the layer, and never before z.
            let at = (kind.coordinate_count() + u8::from(kind.arrayed)).max(2);
            if at < given_count {
                return self.op(Opcode::CompositeExtract, Type::FLOAT, &[given, at.into()]);
            }
            self.id(arguments[2])
        });

        let ty = self.type_id(ty);
        let start = self.operands.len();
        self.operands.extend([image, coordinate]);
        self.operands.extend(depth);
        // A cube array's coordinate has no room for the depth, which is then no bias.
        let has_depth_apart = kind.is_shadow() && kind.arrayed && kind.dimension == Dimension::Cube;
        let arguments = if has_depth_apart { &arguments[..2] } else { arguments };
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
        let kind = self.kind_of(arguments[0]);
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
            Level::Fetch if kind.multisampled => {
                (ImageOperands::SAMPLE, [Some(self.id(after_coordinate[0])), None])
            }
            Level::Fetch if !kind.has_levels() => match self.only_level(kind) {
                Some(level) => (ImageOperands::LOD, [Some(level), None]),
                None => (ImageOperands::NONE, [None; 2]),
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

    /// Level 0, for a texture that has levels in Vulkan and none in GL.
    fn only_level(&mut self, kind: Image) -> Option<Word> {
        (kind.dimension == Dimension::Rectangle && !kind.is_storage()).then(|| self.int(0))
    }

    pub(super) fn gather(&mut self, offsets: GatherOffsets, ty: Type, arguments: &[Value]) -> Word {
        let kind = self.kind_of(arguments[0]);
        // A shadow has its depth where any other has the component.
        let (opcode, third) = match offsets.component_argument(kind) {
            None => (Opcode::ImageDrefGather, self.id(arguments[2])),
            Some(at) => {
                let component = arguments.get(at).and_then(|&given| self.ir.integer(given));
                (Opcode::ImageGather, self.int(component.unwrap_or(0)))
            }
        };
        let mut operands = vec![self.load_handle(arguments[0]), self.id(arguments[1]), third];
        if let Some(at) = offsets.argument(kind) {
            let is_constant = self.ir[arguments[at]].op.is_constant();
            let mask =
                if is_constant { ImageOperands::CONST_OFFSET } else { ImageOperands::OFFSET };
            if !is_constant {
                self.require(Capability::ImageGatherExtended);
            }
            operands.extend([mask.bits(), self.id(arguments[at])]);
        }
        self.op(opcode, ty, &operands)
    }

    /// `textureSize` or `imageSize`.
    pub(super) fn size(&mut self, ty: Type, arguments: &[Value]) -> Word {
        self.require(Capability::ImageQuery);
        let image = self.image(arguments[0]);
        if arguments.len() > 1 {
            return self.op_on_values(Opcode::ImageQuerySizeLod, ty, &[image], &arguments[1..]);
        }
        match self.only_level(self.kind_of(arguments[0])) {
            Some(level) => self.op(Opcode::ImageQuerySizeLod, ty, &[image, level]),
            None => self.op(Opcode::ImageQuerySize, ty, &[image]),
        }
    }

    /// How many levels or samples there are.
    pub(super) fn count(&mut self, query: Opcode, handle: Value) -> Word {
        self.require(Capability::ImageQuery);
        let image = self.image(handle);
        self.op(query, Type::INT, &[image])
    }

    pub(super) fn query_level(&mut self, sampler: Value, coordinate: Value) -> Word {
        self.require(Capability::ImageQuery);
        let sampled = self.load_handle(sampler);
        self.op_on_values(Opcode::ImageQueryLod, Type::VEC2, &[sampled], &[coordinate])
    }

    /// An image, or a sampler's texture alone, which is what a fetch or a query takes.
    fn image(&mut self, handle: Value) -> Word {
        let kind = self.kind_of(handle);
        let loaded = self.load_handle(handle);
        if kind.is_storage() {
            return loaded;
        }
        let ty = self.image_type(kind, None);
        self.op_typed(Opcode::Image, ty, &[loaded])
    }
}
