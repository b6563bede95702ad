//! The version and the extensions of the WebGL context, where they are sure.

use super::evaluate::{Evaluator, ModuleId, SUBJECT, Value, WEBGL_1};
use super::table::{Kind, NodeId};
use super::uses::Contexts;
use crate::project::snippet::Context;
use crate::source::Set;
use crate::{Extension, Spec};

/// With more files than this to look through, the extensions are not known.
const MOST_FILES: usize = 64;

pub fn context(evaluator: &mut Evaluator, contexts: &Contexts) -> Context {
    let makers = contexts.makers.iter().copied();
    let kinds = first_arguments(evaluator, makers, "getContext").unwrap_or_default();
    let has_first = kinds.iter().any(|kind| WEBGL_1.contains(&kind.as_str()));
    let has_second = kinds.iter().any(|kind| kind.ends_with("webgl2"));
    let spec = if has_first { Spec::WebGl1 } else { Spec::WebGl2 };
    let is_own = (has_first || has_second) && contexts.makers.iter().all(|&maker| maker == SUBJECT);
    Context {
        spec: (has_first != has_second).then_some(spec),
        extensions: is_own.then(|| extensions(evaluator, contexts)).flatten(),
    }
}

/// Those that are enabled, if all the code that can reach the subject's context is in sight.
fn extensions(evaluator: &mut Evaluator, contexts: &Contexts) -> Option<Vec<Extension>> {
    let table = evaluator.modules[SUBJECT].table.clone();
    let mut exported = table.exports.values().chain(&table.whole_export);
    if contexts.is_lost
        || exported.any(|&node| matches!(value(evaluator, SUBJECT, node), Value::Context(_)))
    {
        return None;
    }
    let mut files = evaluator.neighbours().to_vec();
    files.push(SUBJECT);
    if contexts.is_passed_on {
        files = with_imports(evaluator, files)?;
    }
    let names = first_arguments(evaluator, files, "getExtension")?;
    // A browser takes the names in any letter case.
    let is_named =
        |known: &Extension| names.iter().any(|name| known.name().eq_ignore_ascii_case(name));
    Some(Extension::ALL.iter().copied().filter(is_named).collect())
}

/// `None` if one of them imports code that is out of sight.
fn with_imports(evaluator: &mut Evaluator, mut pending: Vec<ModuleId>) -> Option<Vec<ModuleId>> {
    let mut seen: Set<ModuleId> = pending.iter().copied().collect();
    while let Some(module) = pending.pop() {
        let table = evaluator.modules[module].table.clone();
        for node in
            (0..table.nodes.len()).filter(|&node| matches!(table.kind(node), Kind::Import(_)))
        {
            match value(evaluator, module, node) {
                Value::Module(_) if seen.len() == MOST_FILES => return None,
                Value::Module(imported) => {
                    pending.extend(seen.insert(imported).then_some(imported))
                }
                Value::Text(_) => {}
                _ => return None,
            }
        }
    }
    Some(seen.into_iter().collect())
}

/// Those of all calls of a method in some files, if each is known.
fn first_arguments(
    evaluator: &mut Evaluator,
    files: impl IntoIterator<Item = ModuleId>,
    method: &str,
) -> Option<Vec<String>> {
    let mut found = Vec::new();
    for module in files {
        let table = evaluator.modules[module].table.clone();
        for node in &table.nodes {
            if let Kind::Call { callee, arguments, .. } = &node.kind
                && table.last_name(*callee).is_some_and(|name| name == method)
            {
                found.push(value(evaluator, module, *arguments.first()?).name()?);
            }
        }
    }
    Some(found)
}

fn value(evaluator: &mut Evaluator, module: ModuleId, node: NodeId) -> Value {
    let place = evaluator.general_place(module, node);
    evaluator.at(place)
}
