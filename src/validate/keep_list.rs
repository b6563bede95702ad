//! The functions that are kept for other modules to call.

use crate::lang::words;
use crate::source::{Id, Map};
use crate::tree::{Function, Tree};

#[derive(Clone, Debug, Default)]
pub(crate) struct KeepList {
    /// Each with the name that it is exported under.
    pub functions: Map<Id<Function>, String>,
    /// The names that match no function here. Another stage of the program may have them.
    pub unmatched: Vec<String>,
}

/// The functions that can be kept. The entry point cannot be exported too.
pub(crate) fn candidates(tree: &Tree) -> impl Iterator<Item = (Id<Function>, &Function)> {
    tree.functions
        .iter()
        .filter(|(_, function)| function.body.is_some() && function.name != words::MAIN)
}

impl KeepList {
    pub fn of(tree: &Tree, names: &[String]) -> Self {
        let mut list = Self::default();
        for name in names {
            let overloads: Vec<_> = candidates(tree)
                .filter(|(_, function)| tree.names[function.name] == **name)
                .collect();
            if overloads.is_empty() {
                list.unmatched.push(name.clone());
            }
            for &(id, function) in &overloads {
                // An export's name must tell it from its overloads.
                let export =
                    if overloads.len() > 1 { signature(tree, function) } else { name.clone() };
                list.functions.insert(id, export);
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
