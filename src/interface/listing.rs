//! What it costs to list an interface. Nested arrays of structs let a short text declare billions of
//! entries, each with a name of many kilobytes.

use super::{Checked, Declared};
use crate::diagnostic::{Code, Report};
use crate::lang::{Bits, Contents, Types};
use crate::source::{Id, Map};
use crate::tree::{Storage, Variable};

/// The most that is listed of a shader alone, and the most of what is inactive.
pub(super) const MOST_ENTRIES: u32 = 1 << 16;
/// The most for each stage of a program. With names of ordinary length, all the blocks that a
/// device takes are within this.
const MOST_ENTRIES_IN_A_PROGRAM: u32 = 1 << 19;
/// An entry counts once more for each so many bytes of its name.
const NAME_BYTES_PER_ENTRY: usize = 256;
/// A uniform counts once more for each so many scalars of its initialiser.
const SCALARS_PER_ENTRY: usize = 16;

pub(super) struct Costs<'a> {
    /// By type: the most bytes that the fields on the way to a leaf add to a name.
    longest_path: Vec<usize>,
    /// By type: how many leaves it has. Only the native specs count them, since a storage block may
    /// have millions of scalars in one.
    leaves: Vec<u32>,
    initializers: Map<Id<Variable>, &'a [Bits]>,
}

impl<'a> Costs<'a> {
    pub fn of(shader: &'a Checked) -> Self {
        let tree = &shader.tree;
        let mut longest_path = vec![0; tree.types.len()];
        // A type comes after its parts.
        for ty in tree.types.compounds() {
            let mut longest = longest_path[tree.types.without_array(ty).index()];
            for field in tree.types.fields(ty) {
                longest =
                    longest.max(tree.names[field.name].len() + longest_path[field.ty.index()]);
            }
            longest_path[ty.index()] = longest;
        }
        let mut costs = Self { longest_path, leaves: Vec::new(), initializers: Map::default() };
        if shader.is_native() {
            costs.leaves = count_leaves(&tree.types);
            costs.initializers = shader.uniform_initializers().collect();
        }
        costs
    }

    /// The scalars of a uniform's initialiser, if it has one.
    pub fn initial_scalars(&self, uniform: Declared<'_>) -> &'a [Bits] {
        let found = uniform.shader.is_native().then(|| self.initializers.get(&uniform.id));
        found.flatten().copied().unwrap_or_default()
    }

    /// A bound on the entries that listing the variable counts as.
    pub fn entries(&self, declared: Declared<'_>) -> u32 {
        let for_value = self.initial_scalars(declared).len() / SCALARS_PER_ENTRY;
        self.entries_for_leaves(declared).saturating_add(for_value as u32)
    }

    fn entries_for_leaves(&self, declared: Declared<'_>) -> u32 {
        let contents = declared.contents();
        if contents.is_leaf() {
            return 1;
        }
        let most_leaves = if declared.shader.is_native() {
            self.native_entries(declared)
        } else {
            contents.vectors.saturating_add(contents.opaques)
        };
        let longest_name = declared.name().len() + self.longest_path[declared.variable.ty.index()];
        most_leaves.saturating_mul(1 + (longest_name / NAME_BYTES_PER_ENTRY) as u32)
    }

    fn native_entries(&self, declared: Declared<'_>) -> u32 {
        if !declared.is_block() {
            return self.leaves[declared.ty().index()];
        }
        // A block has an entry for each element, and its members are listed once.
        let types = &declared.tree().types;
        let mut entries = declared.elements();
        for member in types.fields(declared.element_type()) {
            let listed = match types.as_array(member.ty) {
                Some((element, _)) if declared.variable.storage == Storage::Buffer => element,
                _ => member.ty,
            };
            entries = entries.saturating_add(self.leaves[listed.index()]);
        }
        entries
    }
}

fn count_leaves(types: &Types) -> Vec<u32> {
    let mut leaves = vec![1_u32; types.len()];
    for ty in types.compounds().filter(|&ty| !types.contents(ty).is_leaf()) {
        leaves[ty.index()] = match types.as_array(ty) {
            Some((element, length)) => leaves[element.index()].saturating_mul(length),
            None => {
                let each = types.fields(ty).iter().map(|field| leaves[field.ty.index()]);
                each.fold(0, u32::saturating_add)
            }
        };
    }
    leaves
}

impl Contents {
    /// Whether the API lists it as one entry: it is no struct, and at most an array.
    pub(super) fn is_leaf(self) -> bool {
        self.struct_depth == 0 && self.array_depth <= 1
    }
}

/// No device's limits have bounded the inputs and outputs of a shader alone, so they count too.
pub(super) fn check_alone(shader: &Checked) -> Result<(), Report> {
    let ports = shader.declared(Storage::Input).chain(shader.declared(Storage::Output));
    check(shader, always_listed(shader).chain(ports), MOST_ENTRIES)
}

pub(super) fn check_in_program(shader: &Checked) -> Result<(), Report> {
    check(shader, always_listed(shader), MOST_ENTRIES_IN_A_PROGRAM)
}

/// The active uniforms and the blocks. Reflection leaves out inactive uniforms when it must.
fn always_listed(shader: &Checked) -> impl Iterator<Item = Declared<'_>> {
    let uniforms = shader.declared(Storage::Uniform).filter(|uniform| uniform.is_active());
    uniforms.chain(shader.blocks())
}

fn check<'a>(
    shader: &'a Checked,
    listed: impl Iterator<Item = Declared<'a>>,
    most: u32,
) -> Result<(), Report> {
    let costs = Costs::of(shader);
    let mut total = 0_u32;
    for declared in listed {
        total = total.saturating_add(costs.entries(declared));
        if total > most {
            return Err(declared.error(Code::RESOURCE_LIMIT, "the interface is too large to list"));
        }
    }
    Ok(())
}
