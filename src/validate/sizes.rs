//! The limits on the size of variables, which are Chromium's.
//!
//! A variable is private if each invocation has one of its own, as of a local or a varying. Those
//! have a small limit each and another together. What lies in a buffer has only a large one.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::limits::{ALL_PRIVATE_BYTES, KIB, VARIABLE_BYTES};
use crate::lang::{Feature, Limits, MemoryLayout, Type};
use crate::tree::{Role, Storage, Tree, Variable};

/// What Chromium counts for a scalar or a sampler in a private variable.
const PRIVATE_COMPONENT_BYTES: u64 = 4;
/// What it counts for a sampler in a uniform.
const UNIFORM_SAMPLER_BYTES: u64 = 16;

pub(super) fn check(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    let is_large = tree.has(Feature::LargeVariables);
    let most_private_bytes =
        if is_large { ALL_PRIVATE_BYTES - 1 } else { limits.house_rules.private_variable_bytes };
    // `offset` and `align` can pad a block without end.
    if !tree.has(Feature::EnhancedLayouts) && is_far_within_limits(tree, most_private_bytes) {
        return;
    }
    let std140 = MemoryLayout::std140(&tree.types);
    let mut private_total = 0;
    for variable in variables_with_storage(tree) {
        let mut refuse = |fault: &str| {
            let message = format!("this `{}` {fault}", tree.spell(variable.ty));
            sink.push(Report::error(Code::TOO_LARGE, variable.span, message));
        };
        if !is_private(tree, variable) {
            let samplers = u64::from(tree.types.contents(variable.ty).opaques);
            let bytes =
                u64::from(std140.size(variable.ty, false)) + samplers * UNIFORM_SAMPLER_BYTES;
            if bytes >= VARIABLE_BYTES {
                refuse("takes 2 GiB or more");
            }
            continue;
        }
        let bytes = private_bytes(tree, variable.ty);
        if bytes > most_private_bytes {
            refuse(&format!("takes {} KiB or more", most_private_bytes.div_ceil(KIB as u64)));
            continue;
        }
        // Only the variable that crosses the line is to blame.
        let was_within = private_total <= ALL_PRIVATE_BYTES;
        private_total += bytes;
        if was_within && private_total > ALL_PRIVATE_BYTES {
            refuse("brings the shader's variables to more than 16 MiB");
        }
    }
}

/// Whether the limits would hold even if every variable were private and of the largest type. No
/// natural padding takes such a type near the limit for buffers.
fn is_far_within_limits(tree: &Tree, most_private_bytes: u64) -> bool {
    let candidates = tree.types.compounds().chain([const { Type::named("mat4") }]);
    let largest = candidates.map(|ty| private_bytes(tree, ty)).max().unwrap_or(0);
    largest <= most_private_bytes && largest * tree.variables.len() as u64 <= ALL_PRIVATE_BYTES
}

/// Every variable, and then the parameters of the functions that are defined.
fn variables_with_storage(tree: &Tree) -> impl Iterator<Item = &Variable> {
    let variables = tree.variables.iter().map(|(_, variable)| variable);
    let others = variables.filter(|variable| !matches!(variable.storage, Storage::Parameter(_)));
    let defined = tree.functions.iter().filter(|(_, function)| function.body.is_some());
    let parameters = defined.flat_map(|(_, function)| &tree.variable_lists[function.parameters]);
    others.chain(parameters.map(|&id| &tree.variables[id]))
}

fn is_private(tree: &Tree, variable: &Variable) -> bool {
    match tree.role(variable) {
        Some(role) => role == Role::Varying,
        None => !matches!(
            variable.storage,
            Storage::Uniform
                | Storage::Block
                | Storage::Buffer
                | Storage::Shared
                | Storage::PortBlock
        ),
    }
}

fn private_bytes(tree: &Tree, ty: Type) -> u64 {
    let contents = tree.types.contents(ty);
    u64::from(contents.words.saturating_add(contents.opaques)) * PRIVATE_COMPONENT_BYTES
}
