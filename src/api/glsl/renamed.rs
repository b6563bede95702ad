//! The names of an interface that ESSL or GLSL spells differently.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dialect::{Stages, dialect};
use super::porting;
use crate::api::{Target, TranslateOptions};
use crate::interface::Checked;
use crate::lower::{Destination, lower};
use crate::passes::for_glsl::output_names;
use crate::source::Set;
use crate::tree::Storage;

/// Each such name with its spelling, in order.
pub(in crate::api) fn renamed(
    shaders: &[Arc<Checked>],
    target: Target,
    options: &TranslateOptions,
) -> Vec<(String, String)> {
    let mut pairs = BTreeMap::new();
    for shader in shaders {
        let Some(dialect) = dialect(shader, target, options) else { continue };
        for name in shader.interface_names() {
            if dialect.is_compatibility() && name.starts_with("gl_") {
                continue;
            }
            let spelling = options.naming.spell(name, dialect);
            if spelling != name {
                pairs.insert(name.to_owned(), spelling);
            }
        }
    }
    pairs.extend(ported_outputs(shaders, target, options).unwrap_or_default());
    pairs.into_iter().collect()
}

/// Those outputs of the last stage before the rasteriser that porting gives another name.
fn ported_outputs(
    program: &[Arc<Checked>],
    target: Target,
    options: &TranslateOptions,
) -> Option<Vec<(String, String)>> {
    let shader = program.iter().rfind(|shader| shader.tree.stage.facts().writes_varyings)?;
    let lowest = dialect(shader, target, options).filter(|found| found.offer().is_some())?;
    let dialect = Stages { shader, program, options }.agreed_dialect(target, lowest);
    let mut ir = lower(shader, Destination::Gl);
    let before = output_names(&ir);
    porting::port(&mut ir, shader, dialect.offer()?, &porting::as_neighbours(program)).ok()?;

    // Another stage may have a uniform of the same name, which keeps it.
    let mut taken = Set::default();
    for tree in program.iter().map(|shader| &shader.tree) {
        let uniforms = tree.global_variables().filter(|(_, own)| own.storage == Storage::Uniform);
        taken.extend(uniforms.map(|(_, uniform)| &tree.names[uniform.name]));
    }
    let pairs = before.into_iter().filter_map(|(id, old_name, linked_name)| {
        let name = ir.globals[id].name;
        let is_listed = name != old_name
            && !linked_name.starts_with("gl_")
            && !taken.contains(linked_name.as_str());
        is_listed.then(|| (linked_name, options.naming.spell(ir.name(name), dialect)))
    });
    Some(pairs.collect())
}
