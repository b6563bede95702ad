//! Storage images. Their format, and whether they are read or written, are a part of naga's type.

use naga::{Expression, Handle, ImageClass, Statement, StorageAccess, StorageFormat};

use super::{Emitter, Expr, types};
use crate::ir::{Global, Module, Op, Value};
use crate::lang::{Builtin, ImageFormat, Swizzle};
use crate::source::Map;

/// By the global of each image that the code reads or writes, which of the two it does.
pub(super) fn accesses(ir: &Module<'_>) -> Map<Value, StorageAccess> {
    let mut accesses = Map::default();
    if !ir.declared_globals().any(|(_, global)| ir[global.place].ty.is_storage_image()) {
        return accesses;
    }
    ir.walk_all(|id| {
        let access = match ir[id].op {
            Op::Builtin(Builtin::ImageLoad) => StorageAccess::LOAD,
            Op::Builtin(Builtin::ImageStore) => StorageAccess::STORE,
            _ => return,
        };
        *accesses.entry(ir.arguments(id)[0]).or_insert(access) |= access;
    });
    accesses
}

impl Emitter<'_> {
    /// `None` for a global that is no storage image.
    pub(super) fn image_type(&mut self, global: &Global) -> Option<Handle<naga::Type>> {
        let image = self.ir[global.place].ty.as_image()?;
        let format = storage_format(self.ir.decorations_of(global).format?);
        // One that is only measured asks for the access that the most formats allow.
        let access =
            self.image_accesses.get(&global.place).copied().unwrap_or(StorageAccess::STORE);
        Some(self.unnamed(types::image(image, ImageClass::Storage { format, access })))
    }

    pub(super) fn image_load(&mut self, id: Value, operands: &[Expr]) -> Expr {
        let (coordinate, array_index) = self.texel_place(id, operands[1]);
        let image = operands[0];
        self.add(Expression::ImageLoad {
            image,
            coordinate,
            array_index,
            sample: None,
            level: None,
        })
    }

    pub(super) fn image_store(&mut self, id: Value, operands: &[Expr]) {
        let (coordinate, array_index) = self.texel_place(id, operands[1]);
        let (image, value) = (operands[0], operands[2]);
        self.push(Statement::ImageStore { image, coordinate, array_index, value });
    }

    /// The coordinate that the instruction `id` is given, and the layer that comes out of it.
    pub(super) fn texel_place(&mut self, id: Value, given: Expr) -> (Expr, Option<Expr>) {
        let image = self.sampler_of(id);
        let size = image.coordinate_count();
        let is_whole = self.ir[self.ir.arguments(id)[1]].ty.rows() == size;
        let coordinate = if is_whole { given } else { self.swizzle(given, Swizzle::new(0..size)) };
        (coordinate, image.arrayed.then(|| self.part(given, size.into())))
    }
}

#[rustfmt::skip]
fn storage_format(format: ImageFormat) -> StorageFormat {
    use {ImageFormat as Gl, StorageFormat as Naga};
    match format {
        Gl::Rgba32f => Naga::Rgba32Float, Gl::Rg32f => Naga::Rg32Float, Gl::R32f => Naga::R32Float,
        Gl::Rgba16f => Naga::Rgba16Float, Gl::Rg16f => Naga::Rg16Float, Gl::R16f => Naga::R16Float,
        Gl::Rgba16 => Naga::Rgba16Unorm, Gl::Rg16 => Naga::Rg16Unorm, Gl::R16 => Naga::R16Unorm,
        Gl::Rgba8 => Naga::Rgba8Unorm, Gl::Rg8 => Naga::Rg8Unorm, Gl::R8 => Naga::R8Unorm,
        Gl::Rgba16Snorm => Naga::Rgba16Snorm, Gl::Rg16Snorm => Naga::Rg16Snorm, Gl::R16Snorm => Naga::R16Snorm,
        Gl::Rgba8Snorm => Naga::Rgba8Snorm, Gl::Rg8Snorm => Naga::Rg8Snorm, Gl::R8Snorm => Naga::R8Snorm,
        Gl::Rgba32i => Naga::Rgba32Sint, Gl::Rg32i => Naga::Rg32Sint, Gl::R32i => Naga::R32Sint,
        Gl::Rgba16i => Naga::Rgba16Sint, Gl::Rg16i => Naga::Rg16Sint, Gl::R16i => Naga::R16Sint,
        Gl::Rgba8i => Naga::Rgba8Sint, Gl::Rg8i => Naga::Rg8Sint, Gl::R8i => Naga::R8Sint,
        Gl::Rgba32ui => Naga::Rgba32Uint, Gl::Rg32ui => Naga::Rg32Uint, Gl::R32ui => Naga::R32Uint,
        Gl::Rgba16ui => Naga::Rgba16Uint, Gl::Rg16ui => Naga::Rg16Uint, Gl::R16ui => Naga::R16Uint,
        Gl::Rgba8ui => Naga::Rgba8Uint, Gl::Rg8ui => Naga::Rg8Uint, Gl::R8ui => Naga::R8Uint,
        Gl::R11fG11fB10f => Naga::Rg11b10Ufloat, Gl::Rgb10A2 => Naga::Rgb10a2Unorm, Gl::Rgb10a2ui => Naga::Rgb10a2Uint,
    }
}
