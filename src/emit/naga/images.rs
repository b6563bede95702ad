//! Storage images. Their format, and whether they are read or written, are a part of naga's type.

use naga::{Expression, Handle, Statement, StorageAccess, StorageFormat};

use super::{Emitter, Expr};
use crate::ir::{Module, Op, Value};
use crate::lang::{Builtin, ImageFormat, Swizzle};
use crate::source::Map;

/// The images that meet in a parameter must have one type, and so form a group.
#[derive(Default)]
pub(super) struct Images {
    /// By a global or a parameter: one that is nearer to its group's leader.
    nearer: Map<Value, Value>,
    /// By leader.
    formats: Map<Value, ImageFormat>,
    accesses: Map<Value, StorageAccess>,
    /// A variable whose format is not that of the rest of its group.
    pub misfit: Option<Value>,
}

impl Images {
    pub fn of(ir: &Module<'_>) -> Self {
        let mut images = Self::default();
        let is_image = |value: Value| ir[value].ty.is_storage_image();
        if !ir.declared_globals().any(|(_, global)| is_image(global.place)) {
            return images;
        }
        let mut uses = Vec::new();
        ir.walk_all(|id| match (ir[id].op, ir.arguments(id)) {
            (Op::Builtin(Builtin::ImageLoad), &[image, ..]) => {
                uses.push((image, StorageAccess::LOAD))
            }
            (Op::Builtin(Builtin::ImageStore), &[image, ..]) => {
                uses.push((image, StorageAccess::STORE))
            }
            (Op::Call(callee), arguments) => {
                let parameters = ir.parameters(ir.functions[callee].body);
                for (&argument, &parameter) in arguments.iter().zip(parameters) {
                    if is_image(argument) {
                        images.join(argument, parameter);
                    }
                }
            }
            _ => {}
        });
        for (image, access) in uses {
            let leader = images.leader(image);
            *images.accesses.entry(leader).or_insert(access) |= access;
        }
        for (_, global) in ir.declared_globals() {
            let Some(format) = ir.decorations_of(&global).format else { continue };
            let leader = images.leader(global.place);
            if *images.formats.entry(leader).or_insert(format) != format {
                images.misfit.get_or_insert(global.place);
            }
        }
        images
    }

    /// It halves the way there for the next time.
    fn leader(&mut self, mut image: Value) -> Value {
        while let Some(&next) = self.nearer.get(&image) {
            let further = self.nearer.get(&next).copied().unwrap_or(next);
            self.nearer.insert(image, further);
            image = further;
        }
        image
    }

    fn join(&mut self, one: Value, other: Value) {
        let (one, other) = (self.leader(one), self.leader(other));
        if one != other {
            self.nearer.insert(other, one);
        }
    }
}

impl Emitter<'_> {
    /// The type of a global or a parameter. For a combined sampler, it is that of its texture.
    pub(super) fn variable_type(&mut self, variable: Value) -> Handle<naga::Type> {
        let ty = self.ir[variable].ty;
        let Some(image) = ty.as_image().filter(|image| image.is_storage()) else {
            return self.ty(ty);
        };
        let leader = self.images.leader(variable);
        // Every device can store to every format, so one that is only measured asks for that.
        let access = self.images.accesses.get(&leader).copied().unwrap_or(StorageAccess::STORE);
        // Only the parameter of a function that nothing calls has none.
        let format =
            self.images.formats.get(&leader).map_or(StorageFormat::R32Uint, storage_format);
        self.unnamed(super::types::image(image, naga::ImageClass::Storage { format, access }))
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
fn storage_format(format: &ImageFormat) -> StorageFormat {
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
