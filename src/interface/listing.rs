//! What it costs to list an interface. Nested arrays of structs let a short text declare billions of
//! entries, each with a name of many kilobytes.

use super::{Checked, Declared};
use crate::diagnostic::{Code, Report};
use crate::tree::{Storage, Tree};

/// The most that is listed of one shader, and the most of what is inactive.
pub(super) const MOST_ENTRIES: u32 = 1 << 16;
/// With names of ordinary length, all the blocks that a device takes are within this.
const MOST_IN_A_PROGRAM: u32 = 1 << 19;
/// An entry counts once more for each so many bytes of its name.
const BYTES_AN_ENTRY: usize = 256;

pub(super) struct Costs {
    /// By type: the most bytes that the fields on the way to a leaf add to a name.
    longest_path: Vec<usize>,
}

impl Costs {
    pub fn of(Tree { types, names, .. }: &Tree) -> Self {
        let mut longest_path = vec![0; types.len()];
        for ty in types.compounds() {
            let fields = types.fields(ty).iter();
            let paths = fields.map(|it| names[it.name].len() + longest_path[it.ty.index()]);
            longest_path[ty.index()] =
                paths.max().unwrap_or(longest_path[types.without_array(ty).index()]);
        }
        Self { longest_path }
    }

    pub fn entries(&self, declared: Declared<'_>) -> u32 {
        let ty = declared.variable.ty;
        let contents = declared.tree().types.contents(ty);
        if contents.struct_depth == 0 {
            return 1;
        }
        let each = 1 + (declared.name().len() + self.longest_path[ty.index()]) / BYTES_AN_ENTRY;
        contents.vectors.saturating_add(contents.samplers).saturating_mul(each as u32)
    }
}

pub(super) fn check_alone(shader: &Checked) -> Result<(), Report> {
    let varyings = shader.declared(Storage::Input).chain(shader.declared(Storage::Output));
    check(shader, varyings, MOST_ENTRIES)
}

pub(super) fn check_in_program(shader: &Checked) -> Result<(), Report> {
    check(shader, std::iter::empty(), MOST_IN_A_PROGRAM)
}

fn check<'a>(
    shader: &'a Checked,
    others: impl Iterator<Item = Declared<'a>>,
    most: u32,
) -> Result<(), Report> {
    let (costs, mut total) = (Costs::of(&shader.tree), 0u32);
    let uniforms = shader.declared(Storage::Uniform).filter(|it| it.is_active());
    for declared in uniforms.chain(shader.declared(Storage::Block)).chain(others) {
        total = total.saturating_add(costs.entries(declared));
        if total > most {
            return Err(declared.error(Code::RESOURCE_LIMIT, "the interface is too large to list"));
        }
    }
    Ok(())
}
