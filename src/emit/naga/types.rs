//! Types, all with naga's own layout. A pass has padded those of buffers to std140's offsets.

use std::num::NonZeroU32;

use naga::proc::{Alignment, Layouter, TypeLayout};
use naga::{
    ArraySize, Handle, ImageClass, ImageDimension, Span, StructMember, TypeInner, VectorSize,
};

use super::Emitter;
use super::entry::is_entry_point;
use crate::ir::Module;
use crate::lang::{Dimension, Field, Image, Length, Scalar, ScalarKind, Shape, Type};
use crate::source::Name;

type Ty = Handle<naga::Type>;

pub(super) struct TypeHandles {
    /// By the IR's type, once it has been asked for.
    handles: Vec<Option<Ty>>,
    layouter: Layouter,
}

impl TypeHandles {
    pub fn new(ir: &Module<'_>) -> Self {
        Self { handles: vec![None; ir.types.len()], layouter: Layouter::default() }
    }
}

/// A member of a struct, before it has an offset.
pub(super) struct Member {
    pub name: Option<String>,
    pub ty: Ty,
    /// For an output of an entry point.
    pub binding: Option<naga::Binding>,
}

impl Member {
    pub fn new(name: Option<String>, ty: Ty) -> Self {
        Self { name, ty, binding: None }
    }
}

pub(super) fn scalar(scalar: Scalar) -> naga::Scalar {
    let kind = match scalar.kind {
        ScalarKind::Float => naga::ScalarKind::Float,
        ScalarKind::Int => naga::ScalarKind::Sint,
        ScalarKind::Uint => naga::ScalarKind::Uint,
        // naga gives it a width of its own.
        ScalarKind::Bool => return naga::Scalar::BOOL,
    };
    naga::Scalar { kind, width: scalar.width }
}

pub(super) fn vector_size(components: u8) -> VectorSize {
    match components {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        4 => VectorSize::Quad,
        _ => unreachable!("no vector has {components} components"),
    }
}

impl Emitter<'_> {
    /// For a combined sampler, the type of its texture.
    pub(super) fn ty(&mut self, ty: Type) -> Ty {
        if let Some(known) = self.types.handles[ty.index()] {
            return known;
        }
        let handle = match self.ir.types.as_struct(ty) {
            Some(definition) => self.source_struct(definition.name, &definition.fields),
            None => {
                let inner = self.inner_type(ty);
                self.unnamed(inner)
            }
        };
        self.types.handles[ty.index()] = Some(handle);
        handle
    }

    fn source_struct(&mut self, name: Name, fields: &[Field]) -> Ty {
        let mut members = Vec::with_capacity(fields.len());
        for field in fields {
            members.push(Member::new(self.name(field.name), self.ty(field.ty)));
        }
        self.named_structure(name, members)
    }

    pub(super) fn named_structure(&mut self, name: Name, members: Vec<Member>) -> Ty {
        let mut name = self.name(name);
        // naga gives out the types' names first, and would rename the entry point.
        if let Some(name) = &mut name
            && is_entry_point(name)
        {
            name.push_str("type");
        }
        self.structure(name, members)
    }

    /// For any type but a struct.
    fn inner_type(&mut self, ty: Type) -> TypeInner {
        if let Some(shape) = ty.shape() {
            return numbers(shape);
        }
        if let Some(sampler) = ty.as_image() {
            return texture(sampler);
        }
        let Some((element, length)) = self.ir.types.as_declared_array(ty) else {
            unreachable!("`void` is no type in naga")
        };
        let base = self.ty(element);
        self.array(base, length)
    }

    pub(super) fn array(&mut self, base: Ty, length: Length) -> TypeInner {
        let count = if let Length::Fixed(count) = length { NonZeroU32::new(count) } else { None };
        let size = count.map_or(ArraySize::Dynamic, ArraySize::Constant);
        TypeInner::Array { base, size, stride: self.layout(base).to_stride() }
    }

    pub(super) fn unnamed(&mut self, inner: TypeInner) -> Ty {
        self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }

    /// The type of a combined sampler's second half.
    pub(super) fn sampler_type(&mut self, combined: Type) -> Option<Ty> {
        let comparison = combined.as_image().filter(|image| !image.is_storage())?.is_shadow();
        Some(self.unnamed(TypeInner::Sampler { comparison }))
    }

    fn layout(&mut self, ty: Ty) -> TypeLayout {
        // A type that is too large fails here, and again in naga's validator.
        match self.types.layouter.update(self.module.to_ctx()) {
            Ok(()) => self.types.layouter[ty],
            Err(_) => TypeLayout { size: 4, alignment: Alignment::FOUR },
        }
    }

    pub(super) fn structure(&mut self, name: Option<String>, members: Vec<Member>) -> Ty {
        /// Offsets stop here, so that rounding one up cannot overflow. naga refuses such a struct.
        const LAST_OFFSET: u32 = 1 << 31;
        let mut placed = Vec::with_capacity(members.len());
        let mut end = 0_u32;
        let mut alignment = Alignment::ONE;
        for Member { name, ty, binding } in members {
            let layout = self.layout(ty);
            let offset = layout.alignment.round_up(end);
            placed.push(StructMember { name, ty, binding, offset });
            end = offset.saturating_add(layout.size).min(LAST_OFFSET);
            alignment = alignment.max(layout.alignment);
        }
        let inner = TypeInner::Struct { members: placed, span: alignment.round_up(end) };
        self.module.types.insert(naga::Type { name, inner }, Span::UNDEFINED)
    }
}

fn numbers(shape: Shape) -> TypeInner {
    match (shape.columns, shape.rows, scalar(shape.scalar)) {
        (1, 1, scalar) => TypeInner::Scalar(scalar),
        (1, rows, scalar) => TypeInner::Vector { size: vector_size(rows), scalar },
        (columns, rows, scalar) => {
            TypeInner::Matrix { columns: vector_size(columns), rows: vector_size(rows), scalar }
        }
    }
}

pub(super) fn image(image: Image, class: ImageClass) -> TypeInner {
    let dim = match image.dimension {
        Dimension::D1 => ImageDimension::D1,
        Dimension::D2 | Dimension::Rectangle => ImageDimension::D2,
        Dimension::D3 => ImageDimension::D3,
        Dimension::Cube => ImageDimension::Cube,
        Dimension::Buffer => unreachable!("it has been refused"),
    };
    TypeInner::Image { dim, arrayed: image.arrayed, class }
}

fn texture(sampler: Image) -> TypeInner {
    let multi = sampler.multisampled;
    let class = if sampler.is_shadow() {
        ImageClass::Depth { multi }
    } else {
        ImageClass::Sampled { kind: scalar(sampler.texel()).kind, multi }
    };
    image(sampler, class)
}
