//! Has both tessellation stages enable each extension of ESSL that adds a member to `gl_PerVertex`, if
//! either has that member. Otherwise `gl_out` and `gl_in` would be different blocks, and not link.

use super::PortingRules;
use crate::ir::{Module, Wire};
use crate::lang::{BuiltinVariable, Extension, Feature};

pub(super) fn share_extensions(ir: &mut Module<'_>, rules: &PortingRules<'_>) {
    let tessellates = |stage: &Module<'_>| stage.features.has(Feature::TessellationStage);
    if !tessellates(ir) {
        return;
    }
    for stage in rules.program.iter().filter(|stage| tessellates(stage)) {
        for (_, global) in stage.declared_globals() {
            let extension = match global.class.port().map(|port| port.wire) {
                Some(Wire::Builtin(BuiltinVariable::PointSize)) => {
                    Extension::OesTessellationPointSize
                }
                Some(Wire::Builtin(
                    BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance,
                )) => Extension::ExtClipCullDistance,
                _ => continue,
            };
            ir.extensions.set(extension, true);
        }
    }
}
