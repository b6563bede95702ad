//! The types of samplers and images, and the reads and writes of images.

use rspirv::spirv::{Capability, Dim, ImageFormat, ImageOperands, Op as Opcode, StorageClass};

use super::{Emitter, NO_ID, Word};
use crate::ir::Value;
use crate::lang::{self, Atomic, Dimension, Image, Type};

/// The `Sampled` operand of an `OpTypeImage`.
const THROUGH_SAMPLER: Word = 1;
const STORAGE: Word = 2;

/// The operands of an `OpTypeImage`. No two may have the same.
pub(super) type ImageKey = [Word; 7];

impl Emitter<'_> {
    /// The type of a sampler's texture, or of an image.
    pub(super) fn image_type(&mut self, image: Image, format: Option<lang::ImageFormat>) -> Word {
        let dim = match image.dimension {
            Dimension::D1 => Dim::Dim1D,
            // Vulkan has no rectangles, and a pass has scaled their coordinates.
            Dimension::D2 | Dimension::Rectangle => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube => Dim::DimCube,
            Dimension::Buffer => Dim::DimBuffer,
        };
        let texel = self.type_id(Type::vector(image.texel(), 1));
        let [depth, arrayed, multisampled] =
            [image.is_shadow(), image.arrayed, image.multisampled].map(Word::from);
        let usage = if image.is_storage() { STORAGE } else { THROUGH_SAMPLER };
        let format_number = format.map_or(ImageFormat::Unknown, spirv_format) as u32;
        let key = [texel, dim as u32, depth, arrayed, multisampled, usage, format_number];
        if let Some(&known) = self.types.images.get(&key) {
            return known;
        }

        for &capability in capabilities(image) {
            self.require(capability);
        }
        // Every device has those of ESSL.
        if format.is_some_and(|format| !format.is_in_essl()) {
            self.require(Capability::StorageImageExtendedFormats);
        }
        let id = self.declare_type(Opcode::TypeImage, &key);
        if !image.is_storage() {
            self.declare_type(Opcode::TypeSampledImage, &[id]);
        }
        self.types.images.insert(key, id);
        id
    }

    /// The type of a sampler, or of an image that has this format.
    pub(super) fn handle_type(&mut self, image: Image, format: Option<lang::ImageFormat>) -> Word {
        // That of a sampler is declared right after that of its texture.
        self.image_type(image, format) + Word::from(!image.is_storage())
    }

    pub(super) fn kind_of(&self, handle: Value) -> Image {
        self.ir[handle].ty.as_image().expect("it is a sampler or an image")
    }

    /// An image is a global by now, unless it is a parameter of a function that is kept.
    pub(super) fn format_of(&self, handle: Value) -> Option<lang::ImageFormat> {
        self.ir.decorations_of(self.ir.root_global(handle)?).format
    }

    pub(super) fn load_handle(&mut self, handle: Value) -> Word {
        let pointer = self.id(handle);
        let ty = self.handle_type(self.kind_of(handle), self.format_of(handle));
        self.op_typed(Opcode::Load, ty, &[pointer])
    }

    pub(super) fn image_load(&mut self, ty: Type, arguments: &[Value]) -> Word {
        if self.format_of(arguments[0]).is_none() {
            self.require(Capability::StorageImageReadWithoutFormat);
        }
        let operands = self.texel_operands(arguments);
        self.op(Opcode::ImageRead, ty, &operands)
    }

    pub(super) fn image_store(&mut self, arguments: &[Value]) -> Word {
        if self.format_of(arguments[0]).is_none() {
            self.require(Capability::StorageImageWriteWithoutFormat);
        }
        let mut operands = self.texel_operands(arguments);
        let texel = self.id(arguments[arguments.len() - 1]);
        // It comes after the image and the coordinate, and before the sample.
        operands.insert(2, texel);
        self.code.write(Opcode::ImageWrite, &operands);
        NO_ID
    }

    /// The image, the coordinate, and the image operands that name a sample.
    fn texel_operands(&mut self, arguments: &[Value]) -> Vec<Word> {
        let mut operands = vec![self.load_handle(arguments[0]), self.id(arguments[1])];
        if self.kind_of(arguments[0]).multisampled {
            operands.extend([ImageOperands::SAMPLE.bits(), self.id(arguments[2])]);
        }
        operands
    }

    pub(super) fn image_atomic(&mut self, call: Value, atomic: Atomic) -> Word {
        let ty = self.ir[call].ty;
        let &[image, coordinate, ref rest @ ..] = self.ir.arguments(call) else {
            unreachable!("no coordinate")
        };
        if !self.format_of(image).is_some_and(lang::ImageFormat::is_one_word) {
            self.refuse(call, "Vulkan has atomics only on images of `r32i`, `r32ui` or `r32f`");
        }
        let (sample, operands) = match rest {
            [sample, operands @ ..] if self.kind_of(image).multisampled => {
                (self.id(*sample), operands)
            }
            _ => (self.int(0), rest),
        };
        let scalar = self.type_id(ty);
        let pointer_type = self.pointer_type(StorageClass::Image, scalar);
        let place = [self.id(image), self.id(coordinate), sample];
        let pointer = self.op_typed(Opcode::ImageTexelPointer, pointer_type, &place);
        self.atomic(atomic, ty, pointer, operands)
    }
}

fn capabilities(image: Image) -> &'static [Capability] {
    use Capability::*;
    let (sampled, storage): (&[_], &[_]) = match image.dimension {
        Dimension::D1 => (&[Sampled1D], &[Image1D]),
        Dimension::Buffer => (&[SampledBuffer], &[ImageBuffer]),
        Dimension::Cube if image.arrayed => (&[SampledCubeArray], &[ImageCubeArray]),
        _ if image.multisampled && image.arrayed => (&[], &[StorageImageMultisample, ImageMSArray]),
        _ if image.multisampled => (&[], &[StorageImageMultisample]),
        _ => (&[], &[]),
    };
    if image.is_storage() { storage } else { sampled }
}

fn spirv_format(format: lang::ImageFormat) -> ImageFormat {
    macro_rules! by_same_name {
        ($($name:ident)*) => { match format { $(lang::ImageFormat::$name => ImageFormat::$name,)* } };
    }
    by_same_name! {
        Rgba32f Rgba16f R32f Rgba8 Rgba8Snorm Rg32f Rg16f R16f R11fG11fB10f Rgb10A2
        Rgba16 Rg16 R16 Rg8 R8 Rgba16Snorm Rg16Snorm R16Snorm Rg8Snorm R8Snorm
        Rgba32i Rgba16i Rgba8i R32i Rg32i Rg16i Rg8i R16i R8i
        Rgba32ui Rgba16ui Rgba8ui R32ui Rgb10a2ui Rg32ui Rg16ui Rg8ui R16ui R8ui
    }
}
