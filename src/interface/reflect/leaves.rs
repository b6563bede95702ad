//! Takes a variable apart as the API lists it: down to each scalar, vector, matrix or opaque value,
//! or array of those.

use std::fmt::Write;

use crate::interface::{DataType, Uniform};
use crate::lang::{Field, Length, MemoryLayout, Packing};
use crate::tree::Tree;

/// A part of a variable, at any depth, and where it is within the whole.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub field: Field,
    /// In bytes.
    pub offset: u32,
    pub opaques_before: u32,
    /// Which of the whole's own elements or fields it is in; `None` for the whole.
    pub within: Option<u32>,
    /// The length to list an array with, in place of its type's.
    pub length: Option<u32>,
}

impl Part {
    pub fn whole(field: Field) -> Self {
        Self { field, offset: 0, opaques_before: 0, within: None, length: None }
    }

    /// Its own element or field number `at`, which comes after so many of its bytes and opaque values.
    fn inner(self, at: u32, field: Field, offset: u32, opaques_before: u32) -> Self {
        Self {
            field,
            offset: self.offset.saturating_add(offset),
            opaques_before: self.opaques_before.saturating_add(opaques_before),
            within: self.within.or(Some(at)),
            length: None,
        }
    }
}

/// What the API says of any leaf.
pub(super) struct Listing {
    pub name: String,
    pub ty: DataType,
    pub size: u32,
}

/// Finds the leaves of one shader's variables.
pub(super) struct Leaves<'a> {
    tree: &'a Tree,
    pub memory: MemoryLayout<'a>,
}

impl<'a> Leaves<'a> {
    pub fn new(tree: &'a Tree, packing: Packing) -> Self {
        Self { tree, memory: MemoryLayout::of(&tree.types, packing) }
    }

    pub fn for_feedback(tree: &'a Tree) -> Self {
        Self { tree, memory: MemoryLayout::for_feedback(&tree.types) }
    }

    /// Visits each leaf of `whole` in order, with its name, which starts with `prefix`.
    pub fn for_each(&self, prefix: &str, whole: Part, visit: &mut dyn FnMut(&str, Part)) {
        if self.tree.types.contents(whole.field.ty).is_leaf() {
            visit(prefix, whole);
        } else {
            self.descend(&mut prefix.to_owned(), whole, visit);
        }
    }

    /// `name` is that of `part`, and is left as it was.
    fn descend(&self, name: &mut String, part: Part, visit: &mut dyn FnMut(&str, Part)) {
        let Tree { types, names, .. } = self.tree;
        let Field { ty, row_major, .. } = part.field;
        let name_length = name.len();
        if types.contents(ty).is_leaf() {
            visit(name, part);
        } else if let Some((element_type, length)) = types.as_array(ty) {
            let element = Field { ty: element_type, ..part.field };
            let stride = self.memory.stride(element_type, row_major);
            let opaques_each = types.contents(element_type).opaques;
            for index in 0..part.length.unwrap_or(length) {
                let _ = write!(name, "[{index}]");
                let offset = stride.saturating_mul(index);
                let inner = part.inner(index, element, offset, opaques_each.saturating_mul(index));
                self.descend(name, inner, visit);
                name.truncate(name_length);
            }
        } else {
            let fields = types.fields(ty).iter().zip(self.memory.fields(ty, row_major));
            for (at, (&field, bytes)) in (0..).zip(fields) {
                // The members of a block with no instance name have nothing before their own.
                if !name.is_empty() {
                    name.push('.');
                }
                name.push_str(&names[field.name]);
                let field = Field { row_major: row_major || field.row_major, ..field };
                self.descend(name, part.inner(at, field, bytes.start, field.first_opaque), visit);
                name.truncate(name_length);
            }
        }
    }

    pub fn listing(&self, name: &str, leaf: Part) -> Option<Listing> {
        let Some((element, length)) = self.tree.types.as_declared_array(leaf.field.ty) else {
            return Some(Listing { name: name.into(), ty: DataType::of(leaf.field.ty)?, size: 1 });
        };
        let size = leaf.length.unwrap_or(listed_length(length));
        Some(Listing { name: [name, "[0]"].concat(), ty: DataType::of(element)?, size })
    }

    /// The entry of a leaf, with only what its type says.
    pub fn blank_entry(&self, name: &str, leaf: Part) -> Option<Uniform> {
        let Field { ty: whole, precision, row_major, .. } = leaf.field;
        let Listing { name, ty, size } = self.listing(name, leaf)?;
        let element = self.tree.types.without_array(whole);
        Some(Uniform {
            name,
            ty,
            size,
            precision,
            static_use: false,
            active: false,
            block: None,
            offset: None,
            vertex_offset: None,
            fragment_offset: None,
            tess_control_offset: None,
            tess_evaluation_offset: None,
            geometry_offset: None,
            compute_offset: None,
            array_stride: if element == whole { 0 } else { self.memory.stride(element, row_major) },
            matrix_stride: self.memory.matrix_stride(element, row_major),
            row_major: element.is_matrix() && row_major,
            binding: None,
            stages: Vec::new(),
            gl_binding: None,
            gl_location: None,
            format: None,
            access: None,
            outer_array: None,
            initial_value: Vec::new(),
        })
    }
}

/// GL gives 0 for an array that is as long as its buffer allows.
pub(super) fn listed_length(length: Length) -> u32 {
    if length == Length::Runtime { 0 } else { length.count() }
}
