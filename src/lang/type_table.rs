//! The arrays and structs of one shader.
//!
//! Whatever takes a walk over a nested type (its size, its depth, what it contains) is worked out
//! once, when the type is made. Structs that double at each level would make the walk exponential.

use std::fmt;

use super::{Bits, Memory, Precision, Type};
use crate::source::{Map, Name, Span};

#[derive(Clone, Debug)]
pub(crate) struct Struct {
    /// [`Name::EMPTY`] if it has none. For a uniform block, the block's name.
    pub name: Name,
    pub span: Span,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub precision: Option<Precision>,
    /// On a uniform block's own members: how matrices in this member, at any depth, are stored.
    pub row_major: bool,
    /// On a block's own members: where `offset` and `align` put it, if the block has either.
    pub offset: Option<u32>,
    /// On a storage block's own members, with the block's own among them.
    pub memory: Memory,
    /// How many scalars the fields before this one hold. [`Types::add_struct`] fills it in.
    pub first_scalar: u32,
    /// How many opaque values the fields before this one hold. [`Types::add_struct`] fills it in.
    pub first_opaque: u32,
}

impl Field {
    pub fn new(name: Name, span: Span, ty: Type, precision: Option<Precision>) -> Self {
        Self {
            name,
            span,
            ty,
            precision,
            row_major: false,
            offset: None,
            memory: Memory::empty(),
            first_scalar: 0,
            first_opaque: 0,
        }
    }
}

/// Totals over a type and all that is nested in it. Counts saturate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    pub scalars: u32,
    /// The same, with two for a `double`.
    pub words: u32,
    /// Samplers, images and atomic counters.
    pub opaques: u32,
    /// The images among those.
    pub images: u32,
    /// Scalars, vectors and matrix columns.
    pub vectors: u32,
    /// The same, with two for each that has more than two `double`s.
    pub locations: u32,
    /// How deep structs nest: 1 for a struct of plain fields.
    pub struct_depth: u32,
    /// The most arrays on the way to any part.
    pub array_depth: u8,
    pub has_array: bool,
    /// Whether any of those has no fixed length.
    pub has_open_array: bool,
    pub has_double: bool,
    pub has_matrix: bool,
    pub has_bool: bool,
    pub has_integer: bool,
}

/// An array's length, as its type has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(u32),
    /// The last member of a storage block, which is as long as the buffer allows.
    Runtime,
    /// `[]`, until the checker has settled it. No variable of a finished tree has one.
    Unsized,
}

impl Length {
    /// The elements that sizes, layouts and limits reckon with.
    pub fn count(self) -> u32 {
        match self {
            Self::Fixed(count) => count,
            Self::Runtime | Self::Unsized => 1,
        }
    }

    /// One more than the highest subscript that may be in range.
    pub fn bound(self) -> u32 {
        match self {
            Self::Fixed(count) => count,
            Self::Runtime | Self::Unsized => i32::MAX as u32,
        }
    }
}

#[derive(Clone, Debug)]
enum Compound {
    Array { element: Type, length: Length },
    Struct(Struct),
}

#[derive(Clone, Debug)]
struct Entry {
    compound: Compound,
    contents: Contents,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Types {
    /// By a type's id, less [`Type::NAMED`].
    compounds: Vec<Entry>,
    /// So that arrays of one element and length have one id.
    arrays: Map<(Type, Length), Type>,
}

impl Types {
    /// One more than the highest [`Type::index`]. A type's parts have lower indices than it has.
    pub fn len(&self) -> usize {
        Type::NAMED + self.compounds.len()
    }

    /// Every type, each after its parts.
    pub fn all(&self) -> impl Iterator<Item = Type> + use<> {
        (0..self.len() as u32).map(Type)
    }

    /// Every array and struct, each after its parts.
    pub fn compounds(&self) -> impl DoubleEndedIterator<Item = Type> + use<> {
        (Type::NAMED as u32..self.len() as u32).map(Type)
    }

    pub fn array(&mut self, element: Type, count: u32) -> Type {
        self.array_of(element, Length::Fixed(count))
    }

    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        let count = length.count();
        if let Some(&known) = self.arrays.get(&(element, length)) {
            return known;
        }
        let each = self.contents(element);
        let contents = Contents {
            scalars: each.scalars.saturating_mul(count),
            opaques: each.opaques.saturating_mul(count),
            words: each.words.saturating_mul(count),
            images: each.images.saturating_mul(count),
            locations: each.locations.saturating_mul(count),
            array_depth: each.array_depth.saturating_add(1),
            has_open_array: each.has_open_array || length != Length::Fixed(count),
            vectors: each.vectors.saturating_mul(count),
            has_array: true,
            ..each
        };
        let array = self.add(Compound::Array { element, length }, contents);
        self.arrays.insert((element, length), array);
        array
    }

    /// Makes a new type, distinct from every other.
    pub fn add_struct(&mut self, mut definition: Struct) -> Type {
        let mut total = Contents { struct_depth: 1, ..Contents::default() };
        for field in &mut definition.fields {
            field.first_scalar = total.scalars;
            field.first_opaque = total.opaques;
            let part = self.contents(field.ty);
            total = Contents {
                scalars: total.scalars.saturating_add(part.scalars),
                opaques: total.opaques.saturating_add(part.opaques),
                words: total.words.saturating_add(part.words),
                images: total.images.saturating_add(part.images),
                locations: total.locations.saturating_add(part.locations),
                array_depth: total.array_depth.max(part.array_depth),
                has_open_array: total.has_open_array | part.has_open_array,
                has_double: total.has_double | part.has_double,
                vectors: total.vectors.saturating_add(part.vectors),
                struct_depth: total.struct_depth.max(part.struct_depth + 1),
                has_array: total.has_array | part.has_array,
                has_matrix: total.has_matrix | part.has_matrix,
                has_bool: total.has_bool | part.has_bool,
                has_integer: total.has_integer | part.has_integer,
            };
        }
        self.add(Compound::Struct(definition), total)
    }

    fn add(&mut self, compound: Compound, contents: Contents) -> Type {
        self.compounds.push(Entry { compound, contents });
        Type(self.len() as u32 - 1)
    }

    #[inline]
    fn entry(&self, ty: Type) -> Option<&Entry> {
        self.compounds.get(ty.index().checked_sub(Type::NAMED)?)
    }

    /// The element type, and the [count](Length::count) of elements.
    #[inline]
    pub fn as_array(&self, ty: Type) -> Option<(Type, u32)> {
        self.as_declared_array(ty).map(|(element, length)| (element, length.count()))
    }

    /// The element type and the length, for whoever writes the type out.
    #[inline]
    pub fn as_declared_array(&self, ty: Type) -> Option<(Type, Length)> {
        match self.entry(ty)?.compound {
            Compound::Array { element, length } => Some((element, length)),
            Compound::Struct(_) => None,
        }
    }

    #[inline]
    pub fn as_struct(&self, ty: Type) -> Option<&Struct> {
        match &self.entry(ty)?.compound {
            Compound::Struct(definition) => Some(definition),
            Compound::Array { .. } => None,
        }
    }

    /// The fields of a struct; any other type has none.
    #[inline]
    pub fn fields(&self, ty: Type) -> &[Field] {
        self.as_struct(ty).map_or(&[], |definition| &definition.fields)
    }

    /// How many fields, elements, columns or components a type has.
    pub fn part_count(&self, ty: Type) -> u32 {
        match self.subscripted(ty) {
            Some((_, count)) => count,
            None => self.fields(ty).len() as u32,
        }
    }

    /// The type of a field, element, column or component.
    #[inline]
    pub fn part(&self, ty: Type, at: u32) -> Type {
        match self.subscripted(ty) {
            Some((part, _)) => part,
            None => self.fields(ty).get(at as usize).map_or(Type::ERROR, |field| field.ty),
        }
    }

    /// How many scalars come before a part.
    pub fn first_scalar(&self, ty: Type, at: u32) -> u32 {
        match self.subscripted(ty) {
            Some((part, _)) => self.contents(part).scalars * at,
            None => self.fields(ty)[at as usize].first_scalar,
        }
    }

    /// One part of a constant: its type and its scalars. A constant may have no `scalars`, to stand
    /// for all zeros, and then its parts have none.
    pub fn constant_part<'a>(&self, ty: Type, scalars: &'a [Bits], at: u32) -> (Type, &'a [Bits]) {
        let part = self.part(ty, at);
        let start = self.first_scalar(ty, at) as usize;
        let end = start + self.contents(part).scalars as usize;
        (part, scalars.get(start..end).unwrap_or_default())
    }

    pub fn is_array(&self, ty: Type) -> bool {
        self.as_array(ty).is_some()
    }

    /// What is inside all of a type's arrays; any other type as it is.
    #[inline]
    pub fn without_array(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.as_declared_array(ty) {
            ty = element;
        }
        ty
    }

    /// The lengths of those arrays, the outermost first.
    pub fn lengths(&self, mut ty: Type) -> impl Iterator<Item = Length> + Clone {
        std::iter::from_fn(move || {
            let (element, length) = self.as_declared_array(ty)?;
            ty = element;
            Some(length)
        })
    }

    /// How many of [what is inside them](Self::without_array) there are. The count saturates.
    pub fn element_count(&self, ty: Type) -> u32 {
        self.lengths(ty).map(Length::count).fold(1, u32::saturating_mul)
    }

    /// What a subscript on an array, matrix or vector gives, and its [bound](Length::bound).
    pub fn subscripted(&self, ty: Type) -> Option<(Type, u32)> {
        match ty.shape() {
            Some(shape) if shape.is_matrix() => {
                Some((Type::vector(shape.scalar, shape.rows), shape.columns.into()))
            }
            Some(shape) if !shape.is_scalar() => {
                Some((Type::vector(shape.scalar, 1), shape.rows.into()))
            }
            _ => self.as_declared_array(ty).map(|(element, length)| (element, length.bound())),
        }
    }

    #[inline]
    pub fn contents(&self, ty: Type) -> Contents {
        if let Some(shape) = ty.shape() {
            return Contents {
                scalars: shape.components(),
                vectors: shape.columns.into(),
                words: shape.components() << u32::from(shape.scalar.is_double()),
                locations: shape.locations(),
                has_double: shape.scalar.is_double(),
                has_matrix: shape.is_matrix(),
                has_bool: shape.scalar.is_bool(),
                has_integer: shape.scalar.is_integer(),
                ..Contents::default()
            };
        }
        match self.entry(ty) {
            Some(entry) => entry.contents,
            None => Contents {
                opaques: ty.is_opaque().into(),
                images: ty.is_storage_image().into(),
                ..Contents::default()
            },
        }
    }

    /// Whether it is opaque, or has something opaque in it at any depth.
    #[inline]
    pub fn holds_opaque(&self, ty: Type) -> bool {
        self.entry(ty).map_or_else(|| ty.is_opaque(), |entry| entry.contents.opaques > 0)
    }

    /// The type as a shader writes it: `vec3`, `Light[4]`.
    pub fn display<'a>(&'a self, ty: Type, spell: impl FnOnce(Name) -> &'a str) -> Spelled<'a> {
        let element = self.without_array(ty);
        let element = match self.as_struct(element) {
            Some(Struct { name: Name::EMPTY, .. }) => "struct",
            Some(definition) => spell(definition.name),
            None => element.keyword().unwrap_or_default(),
        };
        Spelled { types: self, element, ty }
    }
}

pub(crate) struct Spelled<'a> {
    types: &'a Types,
    element: &'a str,
    ty: Type,
}

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.element)?;
        self.types.lengths(self.ty).try_for_each(|length| match length {
            Length::Fixed(count) => write!(f, "[{count}]"),
            Length::Runtime | Length::Unsized => f.write_str("[]"),
        })
    }
}
