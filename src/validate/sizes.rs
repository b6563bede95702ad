//! The limits on the size of variables.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::MemoryLayout;
use crate::lang::limits::{ALL_PRIVATE_BYTES, PRIVATE_VARIABLE_BYTES, VARIABLE_BYTES};
use crate::tree::{Role, Storage, Tree, Variable};

/// What Chromium counts for a sampler in a uniform.
const SAMPLER_BYTES: u64 = 16;

pub(super) fn check(tree: &Tree, sink: &mut Sink) {
    let defined = tree.functions.iter().filter(|(_, function)| function.body.is_some());
    let parameters = defined
        .flat_map(|(_, it)| &tree.variable_lists[it.parameters])
        .map(|&id| &tree.variables[id]);
    let others = tree
        .variables
        .iter()
        .map(|(_, it)| it)
        .filter(|it| !matches!(it.storage, Storage::Parameter(_)));

    let std140 = MemoryLayout::std140(&tree.types);
    let mut total = 0;
    for variable in others.chain(parameters) {
        let contents = tree.types.contents(variable.ty);
        let fault = if is_private(tree, variable) {
            let bytes = u64::from(contents.scalars.saturating_add(contents.samplers)) * 4;
            if bytes > PRIVATE_VARIABLE_BYTES {
                "takes 64 KiB or more"
            } else if total > ALL_PRIVATE_BYTES {
                continue;
            } else {
                total += bytes;
                if total <= ALL_PRIVATE_BYTES {
                    continue;
                }
                "brings the shader's variables to more than 16 MiB"
            }
        } else if u64::from(std140.size(variable.ty, false))
            + u64::from(contents.samplers) * SAMPLER_BYTES
            >= VARIABLE_BYTES
        {
            "takes 2 GiB or more"
        } else {
            continue;
        };
        let message = format!("this `{}` {fault}", tree.spell(variable.ty));
        sink.push(Report::error(Code::TOO_LARGE, variable.span, message));
    }
}

fn is_private(tree: &Tree, variable: &Variable) -> bool {
    match tree.role(variable) {
        Some(role) => role == Role::Varying,
        None => !matches!(variable.storage, Storage::Uniform | Storage::Block),
    }
}
