//! The arrays and structs of one shader.
//!
//! Whatever takes a walk over a nested type (its size, its depth, what it contains) is worked out
//! once, when the type is made. Structs that double at each level would make the walk exponential.

use std::fmt;

use super::{Bits, Precision, Type};
use crate::source::{Map, Name, Names, Span};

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
    /// How many scalars the fields before this one hold. [`Types::add_struct`] fills it in.
    pub first_scalar: u32,
    /// How many samplers the fields before this one hold. [`Types::add_struct`] fills it in.
    pub first_sampler: u32,
}

impl Field {
    pub fn new(name: Name, span: Span, ty: Type, precision: Option<Precision>) -> Self {
        Self { name, span, ty, precision, row_major: false, first_scalar: 0, first_sampler: 0 }
    }
}

/// Totals over a type and all that is nested in it. Counts saturate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    pub scalars: u32,
    pub samplers: u32,
    /// Scalars, vectors and matrix columns.
    pub vectors: u32,
    /// How deep structs nest: 1 for a struct of plain fields.
    pub struct_depth: u32,
    pub has_array: bool,
    pub has_matrix: bool,
    pub has_bool: bool,
    pub has_integer: bool,
}

/// An array's length, as its type has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(u32),
}

impl Length {
    /// The elements that sizes, layouts and limits reckon with.
    pub fn count(self) -> u32 {
        match self {
            Self::Fixed(count) => count,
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
        let length = Length::Fixed(count);
        if let Some(&known) = self.arrays.get(&(element, length)) {
            return known;
        }
        let each = self.contents(element);
        let contents = Contents {
            scalars: each.scalars.saturating_mul(count),
            samplers: each.samplers.saturating_mul(count),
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
            field.first_sampler = total.samplers;
            let part = self.contents(field.ty);
            total = Contents {
                scalars: total.scalars.saturating_add(part.scalars),
                samplers: total.samplers.saturating_add(part.samplers),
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

    /// The element type of an array; any other type as it is.
    #[inline]
    pub fn without_array(&self, ty: Type) -> Type {
        self.as_array(ty).map_or(ty, |(element, _)| element)
    }

    /// What a subscript on an array, matrix or vector gives, and how many of those there are.
    pub fn subscripted(&self, ty: Type) -> Option<(Type, u32)> {
        match ty.shape() {
            Some(shape) if shape.is_matrix() => {
                Some((Type::vector(shape.scalar, shape.rows), shape.columns.into()))
            }
            Some(shape) if !shape.is_scalar() => {
                Some((Type::vector(shape.scalar, 1), shape.rows.into()))
            }
            _ => self.as_array(ty),
        }
    }

    #[inline]
    pub fn contents(&self, ty: Type) -> Contents {
        if let Some(shape) = ty.shape() {
            return Contents {
                scalars: shape.components(),
                vectors: shape.columns.into(),
                has_matrix: shape.is_matrix(),
                has_bool: shape.scalar.is_bool(),
                has_integer: shape.scalar.is_integer(),
                ..Contents::default()
            };
        }
        match self.entry(ty) {
            Some(entry) => entry.contents,
            None => Contents { samplers: ty.is_sampler().into(), ..Contents::default() },
        }
    }

    /// Whether it is a sampler, or has one in it at any depth.
    #[inline]
    pub fn holds_sampler(&self, ty: Type) -> bool {
        self.entry(ty).map_or_else(|| ty.is_sampler(), |entry| entry.contents.samplers > 0)
    }

    /// The type as a shader writes it: `vec3`, `Light[4]`.
    pub fn display<'a>(&'a self, ty: Type, names: &'a Names) -> impl fmt::Display + 'a {
        Spelled { types: self, names, ty }
    }
}

struct Spelled<'a> {
    types: &'a Types,
    names: &'a Names,
    ty: Type,
}

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(entry) = self.types.entry(self.ty) else {
            return f.write_str(self.ty.keyword().unwrap_or_default());
        };
        match entry.compound {
            Compound::Array { element, length: Length::Fixed(count) } => {
                write!(f, "{}[{count}]", Self { ty: element, ..*self })
            }
            Compound::Struct(Struct { name: Name::EMPTY, .. }) => f.write_str("struct"),
            Compound::Struct(Struct { name, .. }) => f.write_str(&self.names[name]),
        }
    }
}
