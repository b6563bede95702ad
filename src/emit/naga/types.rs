//! Types. None of them is a buffer's, so all have naga's own layout.

use naga::proc::Layouter;
use naga::{
    ArraySize, Handle, ImageClass, ImageDimension, Span, StructMember, TypeInner, VectorSize,
};

use super::Builder;
use super::entry::is_entry_point;
use crate::ir::Module;
use crate::lang::{Dimension, Field, Image, Length, Scalar, ScalarKind, Shape, Type};

type Ty = Handle<naga::Type>;

pub(super) struct Known {
    handles: Vec<Option<Ty>>,
    layouter: Layouter,
}

impl Known {
    pub fn new(ir: &Module<'_>) -> Self {
        Self { handles: vec![None; ir.types.len()], layouter: Layouter::default() }
    }
}

pub(super) fn scalar(of: Scalar) -> naga::Scalar {
    let kind = match of.kind {
        ScalarKind::Float => naga::ScalarKind::Float,
        ScalarKind::Int => naga::ScalarKind::Sint,
        ScalarKind::Uint => naga::ScalarKind::Uint,
        // naga gives it a width of its own.
        ScalarKind::Bool => return naga::Scalar::BOOL,
    };
    naga::Scalar { kind, width: of.width }
}

pub(super) fn size(components: u8) -> VectorSize {
    [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad][usize::from(components) - 2]
}

impl Builder<'_> {
    /// For a combined sampler, the type of its texture.
    pub(super) fn ty(&mut self, ty: Type) -> Ty {
        if let Some(known) = self.types.handles[ty.index()] {
            return known;
        }
        let types = &self.ir.types;
        let handle = if let Some(definition) = types.as_struct(ty) {
            let member = |field: &Field| (self.name(field.name), self.ty(field.ty), None);
            let members = definition.fields.iter().map(member).collect();
            // naga gives out the types' names first, and would rename the entry point.
            let name = self.name(definition.name).map(|name| match is_entry_point(&name) {
                true => format!("{name}type"),
                false => name,
            });
            self.structure(name, members)
        } else {
            let inner = match (ty.shape(), ty.as_image(), types.as_declared_array(ty)) {
                (Some(shape), ..) => numbers(shape),
                (_, Some(sampler), _) => image(sampler),
                (.., Some((element, Length::Fixed(length)))) => {
                    let (base, length) = (self.ty(element), length.try_into());
                    let size = length.map_or(ArraySize::Dynamic, ArraySize::Constant);
                    TypeInner::Array { base, size, stride: self.layout(base).to_stride() }
                }
                _ => unreachable!("`void` is no type in naga"),
            };
            self.unnamed(inner)
        };
        *self.types.handles[ty.index()].insert(handle)
    }

    pub(super) fn unnamed(&mut self, inner: TypeInner) -> Ty {
        self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }

    /// The type of a combined sampler's second half.
    pub(super) fn sampler_type(&mut self, combined: Type) -> Option<Ty> {
        combined
            .as_image()
            .map(|it| self.unnamed(TypeInner::Sampler { comparison: it.is_shadow() }))
    }

    fn layout(&mut self, ty: Ty) -> naga::proc::TypeLayout {
        // A type that is too large fails here, and again in naga's validator.
        match self.types.layouter.update(self.module.to_ctx()) {
            Ok(()) => self.types.layouter[ty],
            Err(_) => naga::proc::TypeLayout { size: 4, alignment: naga::proc::Alignment::FOUR },
        }
    }

    pub(super) fn structure(
        &mut self,
        name: Option<String>,
        members: Vec<(Option<String>, Ty, Option<naga::Binding>)>,
    ) -> Ty {
        let (mut end, mut alignment) = (0u32, naga::proc::Alignment::ONE);
        let place = |(name, ty, binding)| {
            let layout = self.layout(ty);
            let offset = layout.alignment.round_up(end);
            (end, alignment) =
                (offset.saturating_add(layout.size).min(1 << 31), alignment.max(layout.alignment));
            StructMember { name, ty, binding, offset }
        };
        let members = members.into_iter().map(place).collect();
        let inner = TypeInner::Struct { members, span: alignment.round_up(end) };
        self.module.types.insert(naga::Type { name, inner }, Span::UNDEFINED)
    }
}

fn numbers(shape: Shape) -> TypeInner {
    match (shape.columns, shape.rows, scalar(shape.scalar)) {
        (1, 1, scalar) => TypeInner::Scalar(scalar),
        (1, rows, scalar) => TypeInner::Vector { size: size(rows), scalar },
        (columns, rows, scalar) => {
            TypeInner::Matrix { columns: size(columns), rows: size(rows), scalar }
        }
    }
}

fn image(image: Image) -> TypeInner {
    let dim = match image.dimension {
        Dimension::D2 => ImageDimension::D2,
        Dimension::D3 => ImageDimension::D3,
        Dimension::Cube => ImageDimension::Cube,
    };
    let multi = image.multisampled;
    let class = if image.is_shadow() {
        ImageClass::Depth { multi }
    } else {
        ImageClass::Sampled { kind: scalar(image.texel()).kind, multi }
    };
    TypeInner::Image { dim, arrayed: image.arrayed, class }
}
