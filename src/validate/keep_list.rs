//! The functions that are kept for other modules to call.

use crate::lang::words;
use crate::source::{Id, Map, Name};
use crate::tree::{Function, Tree};

#[derive(Clone, Debug, Default)]
pub(crate) struct KeepList {
    /// Each with the name that it is exported under.
    pub functions: Map<Id<Function>, String>,
    /// The names that match no function here. The other shader of a program may have them.
    pub unmatched: Vec<String>,
}

/// The functions that can be kept. The entry point cannot be exported too.
pub(crate) fn candidates(tree: &Tree) -> impl Iterator<Item = (Id<Function>, &Function)> {
    tree.functions.iter().filter(|(_, it)| it.body.is_some() && it.name != words::MAIN)
}

impl KeepList {
    pub fn of(tree: &Tree, names: &[String]) -> Self {
        let mut list = Self::default();
        for name in names {
            let is_named = |it: Name| tree.names[it] == **name;
            let overloads: Vec<_> = candidates(tree).filter(|(_, it)| is_named(it.name)).collect();
            match overloads[..] {
                [] => list.unmatched.push(name.clone()),
                [(only, _)] => list.functions.extend([(only, name.clone())]),
                _ => list
                    .functions
                    .extend(overloads.iter().map(|&(id, it)| (id, signature(tree, it)))),
            }
        }
        list
    }
}

/// Such as `blend(vec3,float[2])`.
fn signature(tree: &Tree, function: &Function) -> String {
    let types: Vec<_> =
        tree.parameter_types(function).map(|ty| tree.spell(ty).to_string()).collect();
    format!("{}({})", &tree.names[function.name], types.join(","))
}
