//! Takes a uniform or a block apart as the API lists it: down to each scalar, vector, matrix or
//! sampler, or array of those.

use std::fmt::Write;

use crate::interface::{DataType, Uniform};
use crate::lang::{Field, MemoryLayout};
use crate::tree::Tree;

/// A part of a variable, at any depth, and where it is within the whole.
#[derive(Clone, Copy)]
pub(super) struct Part {
    field: Field,
    /// In bytes, under std140.
    pub offset: u32,
    pub samplers_before: u32,
}

impl Part {
    /// One of this part's own, which comes after so many of its bytes and samplers.
    fn inner(self, field: Field, offset: u32, samplers_before: u32) -> Self {
        Self {
            field,
            offset: self.offset.saturating_add(offset),
            samplers_before: self.samplers_before.saturating_add(samplers_before),
        }
    }
}

/// Finds the leaves of one shader's variables.
pub(super) struct Leaves<'a> {
    tree: &'a Tree,
    pub std140: MemoryLayout<'a>,
}

impl<'a> Leaves<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, std140: MemoryLayout::std140(&tree.types) }
    }

    /// Visits each leaf of `whole` in order, with its name, which starts with `prefix`.
    pub fn for_each(&self, prefix: &str, whole: Field, visit: &mut dyn FnMut(&str, Part)) {
        let whole = Part { field: whole, offset: 0, samplers_before: 0 };
        self.descend(&mut prefix.to_owned(), whole, visit);
    }

    /// `name` is that of `part`, and is left as it was.
    fn descend(&self, name: &mut String, part: Part, visit: &mut dyn FnMut(&str, Part)) {
        let Tree { types, names, .. } = self.tree;
        let Field { ty, row_major, .. } = part.field;
        let name_length = name.len();
        if types.contents(ty).struct_depth == 0 {
            visit(name, part);
        } else if let Some((element_type, length)) = types.as_array(ty) {
            let element = Field { ty: element_type, ..part.field };
            let stride = self.std140.stride(element_type, row_major);
            let samplers_each = types.contents(element_type).opaques;
            for index in 0..length {
                let _ = write!(name, "[{index}]");
                let offset = stride.saturating_mul(index);
                let inner = part.inner(element, offset, samplers_each.saturating_mul(index));
                self.descend(name, inner, visit);
                name.truncate(name_length);
            }
        } else {
            for (&field, bytes) in types.fields(ty).iter().zip(self.std140.fields(ty, row_major)) {
                // The members of a block with no instance name have nothing before their own.
                if !name.is_empty() {
                    name.push('.');
                }
                name.push_str(&names[field.name]);
                let field = Field { row_major: row_major || field.row_major, ..field };
                self.descend(name, part.inner(field, bytes.start, field.first_opaque), visit);
                name.truncate(name_length);
            }
        }
    }

    /// The entry of a leaf, with only what its type says.
    pub fn blank_entry(&self, name: &str, leaf: Part) -> Option<Uniform> {
        let Field { ty, precision, row_major, .. } = leaf.field;
        let array = self.tree.types.as_array(ty);
        let (element, size) = array.unwrap_or((ty, 1));
        Some(Uniform {
            name: if array.is_some() { format!("{name}[0]") } else { name.into() },
            ty: DataType::of(element)?,
            size,
            precision,
            static_use: false,
            active: false,
            block: None,
            offset: None,
            vertex_offset: None,
            fragment_offset: None,
            array_stride: if array.is_some() { self.std140.stride(element, row_major) } else { 0 },
            matrix_stride: self.std140.matrix_stride(element, row_major),
            row_major: element.is_matrix() && row_major,
            binding: None,
            stages: Vec::new(),
        })
    }
}
