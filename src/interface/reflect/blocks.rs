//! Lists uniform blocks, storage blocks and their members.

use super::leaves::{Leaves, Part, listed_length};
use super::{Listed, Reflector};
use crate::interface::{Access, Binding, Block, Checked, Declared, Layout, OuterArray, Uniform};
use crate::lang::{Field, Length, Memory, Packing};
use crate::source::Name;
use crate::tree::{Storage, Tree};

impl<'a> Reflector<'a> {
    pub(super) fn add_blocks(&mut self, shader: &'a Checked, layout: &Layout, std140: &Leaves<'_>) {
        let std430 = shader.is_native().then(|| Leaves::new(&shader.tree, Packing::Std430));
        for &(id, binding) in &layout.blocks {
            let block = shader.global(id);
            let leaves = match &std430 {
                Some(std430) if block.decorations().packing == Packing::Std430 => std430,
                _ => std140,
            };
            // The members of an array of blocks are listed once, as those of its first element.
            let owner = element_name(block, 0);
            self.add_elements(block, binding, leaves);
            if is_storage(block) {
                self.add_storage_members(block, &owner, leaves);
            } else {
                self.add_uniform_members(block, &owner, leaves);
            }
        }
    }

    fn add_elements(&mut self, block: Declared<'a>, binding: Binding, leaves: &Leaves<'_>) {
        let count = self.lengths.scale(block, block.elements());
        let (first, list) = if is_storage(block) {
            let first = self.first_entry(Listed::StorageBlock(block.name()));
            (first, &mut self.reflection.storage_blocks)
        } else {
            (self.first_entry(Listed::Block(block.name())), &mut self.reflection.blocks)
        };
        let access = is_storage(block).then(|| access_to_members(block));
        let runtime_array_stride = runtime_array_stride(block, leaves);
        for (element, index) in (0..count).zip(first..) {
            if index == list.len() {
                list.push(Block {
                    name: element_name(block, element),
                    size: leaves.memory.size(block.element_type(), false),
                    binding: binding.plus(element).number,
                    static_use: false,
                    stages: Vec::new(),
                    gl_binding: None,
                    access,
                    runtime_array_stride,
                });
            }
            let entry = &mut list[index];
            entry.static_use |= block.variable.used;
            if element < block.elements() {
                entry.stages.push(block.stage());
            }
            if let Some(first_binding) = block.decorations().binding {
                entry.gl_binding = Some(first_binding.saturating_add(element));
            }
        }
    }

    fn add_uniform_members(&mut self, block: Declared<'a>, owner: &str, leaves: &Leaves<'_>) {
        let prefix = if block.variable.name == Name::EMPTY { "" } else { block.name() };
        let whole = Part::whole(Field { ty: block.element_type(), ..block.as_field() });
        let mut entries = self.entries_of(Listed::MembersOf(block.name()));
        leaves.for_each(prefix, whole, &mut |name, leaf| {
            if let Some(entry) = entries.next(|| leaves.blank_entry(name, leaf)) {
                fill_in_member(entry, block, owner, leaf);
            }
        });
    }

    /// As in GL, a member that is an array of structs or of arrays has only its first element listed.
    fn add_storage_members(&mut self, block: Declared<'a>, owner: &str, leaves: &Leaves<'_>) {
        let Tree { types, names, .. } = block.tree();
        let ty = block.element_type();
        let mut entries = self.entries_of(Listed::StorageMembersOf(block.name()));
        for (&member, bytes) in types.fields(ty).iter().zip(leaves.memory.fields(ty, false)) {
            let mut prefix = match block.variable.name {
                Name::EMPTY => names[member.name].to_owned(),
                _ => format!("{}.{}", block.name(), &names[member.name]),
            };
            let mut listed = Part { offset: bytes.start, ..Part::whole(member) };
            let mut outer_array = None;
            if let Some((element, length)) = types.as_declared_array(member.ty)
                && element.is_compound()
            {
                prefix.push_str("[0]");
                listed.field.ty = element;
                let stride = leaves.memory.stride(element, member.row_major);
                outer_array = Some(OuterArray { size: listed_length(length), stride });
            }
            leaves.for_each(&prefix, listed, &mut |name, leaf| {
                if let Some(entry) = entries.next(|| leaves.blank_entry(name, leaf)) {
                    fill_in_member(entry, block, owner, leaf);
                    entry.access = Some(Access::of(member.memory));
                    entry.outer_array = outer_array;
                }
            });
        }
    }
}

fn is_storage(block: Declared<'_>) -> bool {
    block.shader.is_native() && block.variable.storage == Storage::Buffer
}

fn fill_in_member(entry: &mut Uniform, block: Declared<'_>, owner: &str, leaf: Part) {
    entry.static_use |= block.variable.used;
    entry.active = true;
    entry.block = Some(owner.into());
    entry.offset = Some(leaf.offset);
    entry.stages.push(block.stage());
}

/// The block's name, with the subscripts of an element. Elements are counted by rows.
fn element_name(block: Declared<'_>, mut element: u32) -> String {
    let types = &block.tree().types;
    let mut name = block.name().to_owned();
    let mut ty = block.variable.ty;
    while let Some((inner, _)) = types.as_array(ty) {
        let elements_each = types.element_count(inner);
        name += &format!("[{}]", element / elements_each);
        element %= elements_each;
        ty = inner;
    }
    name
}

fn access_to_members(block: Declared<'_>) -> Access {
    let members = block.tree().types.fields(block.element_type());
    Access::of(members.iter().fold(Memory::all(), |common, member| common & member.memory))
}

fn runtime_array_stride(block: Declared<'_>, leaves: &Leaves<'_>) -> Option<u32> {
    let types = &block.tree().types;
    let last = types.fields(block.element_type()).last()?;
    let (element, length) = types.as_declared_array(last.ty)?;
    (length == Length::Runtime).then(|| leaves.memory.stride(element, last.row_major))
}
