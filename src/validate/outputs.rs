//! A fragment shader's outputs, taken together.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::BuiltinVariable::{
    self, FragColor, FragData, SecondaryFragColor, SecondaryFragData,
};
use crate::lang::{Extension, Limits};
use crate::source::Map;
use crate::tree::{Storage, Tree, Variable};

/// The two ways that ESSL 1.00 has to give colours. A shader must keep to one.
const SINGLE_COLORS: [BuiltinVariable; 2] = [FragColor, SecondaryFragColor];
const COLOR_ARRAYS: [BuiltinVariable; 2] = [FragData, SecondaryFragData];

pub(super) fn check(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    if tree.stage.facts().writes_colors {
        check_builtins(tree, sink);
        check_locations(tree, limits, sink);
    }
}

fn check_builtins(tree: &Tree, sink: &mut Sink) {
    if let Some(single) = first_used(tree, SINGLE_COLORS)
        && let Some(array) = first_used(tree, COLOR_ARRAYS)
    {
        let single_name = &tree.names[single.name];
        let array_name = &tree.names[array.name];
        let message = format!("a shader cannot use both `{single_name}` and `{array_name}`");
        let report = Report::error(Code::OUTPUT_CONFLICT, array.span, message);
        sink.push(report.related(single.span, format!("`{single_name}` is used here")));
    }
}

fn first_used(tree: &Tree, builtins: [BuiltinVariable; 2]) -> Option<&Variable> {
    let named = builtins.into_iter().filter_map(|builtin| tree.builtin(builtin));
    named.map(|id| &tree.variables[id]).find(|variable| variable.used)
}

fn check_locations(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    let globals = tree.global_variables().map(|(_, variable)| variable);
    let outputs: Vec<_> = globals.filter(|variable| is_own_output(tree, variable)).collect();
    // Of several outputs, each must state its location (ESSL 3.00, section 4.3.8.2). The extension
    // lets the application or the linker choose.
    let needs_locations =
        outputs.len() > 1 && !tree.extensions.contains(Extension::BlendFuncExtended);

    // The two colours of dual-source blending share a location.
    let mut owners: Map<(u32, bool), &Variable> = Map::default();
    for output in outputs.into_iter().filter(|output| !output.is_partly_unseen) {
        let error = |fault: &str| {
            let message = format!("`{}` {fault}", &tree.names[output.name]);
            Report::error(Code::LOCATION, output.span, message)
        };
        if output.location.is_none() && needs_locations {
            let report = error("needs a location, since it is not the only output");
            sink.push(report.help("put `layout(location = ...)` in front of each output"));
            continue;
        }

        let is_secondary = output.is_second_blend_source();
        let room = if is_secondary {
            limits.max_dual_source_draw_buffers
        } else {
            limits.max_draw_buffers
        };
        let first = output.location.unwrap_or(0);
        let count = tree.types.as_array(output.ty).map_or(1, |(_, length)| length);
        let end = first.saturating_add(count);
        if end > room {
            let last = end - 1;
            sink.push(error(&format!("needs location {last}, but locations must be below {room}")));
        } else if output.location.is_some() {
            for location in first..end {
                if let Some(other) = owners.insert((location, is_secondary), output) {
                    let report = error("has a location that is taken");
                    sink.push(report.related(other.span, "by this output"));
                    break;
                }
            }
        }
    }
}

/// It goes by the name, since a built-in that was wrongly declared again has had its error.
fn is_own_output(tree: &Tree, variable: &Variable) -> bool {
    variable.storage == Storage::Output && !tree.names[variable.name].starts_with("gl_")
}
