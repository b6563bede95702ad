//! A fragment shader's outputs, taken together.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::BuiltinVariable::{
    self, FragColor, FragData, SecondaryFragColor, SecondaryFragData,
};
use crate::lang::{Extension, Feature, Limits};
use crate::source::Map;
use crate::tree::{Storage, Tree, Variable};

/// The two ways that ESSL 1.00 has to give colours. A shader must keep to one.
const SINGLE_COLORS: [BuiltinVariable; 2] = [FragColor, SecondaryFragColor];
const COLOR_ARRAYS: [BuiltinVariable; 2] = [FragData, SecondaryFragData];

pub(super) fn check(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    if tree.stage.facts().writes_colors {
        check_builtins(tree, sink);
        check_locations(tree, limits, sink);
        if tree.has(Feature::GlobalInAndOut) && tree.has(Feature::ColorOutputs) {
            check_one_kind(tree, sink);
        }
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
    named.map(|id| &tree.variables[id]).find(|variable| {
        // A browser counts any use, and the language only a write.
        if tree.spec.is_native() { variable.writes > 0 } else { variable.used }
    })
}

/// A shader writes the built-in colours or its own, and not both (GLSL 4.60, section 7.1.7).
fn check_one_kind(tree: &Tree, sink: &mut Sink) {
    let mut globals = tree.global_variables().map(|(_, variable)| variable);
    if let Some(builtin) = first_used(tree, [FragColor, FragData])
        && let Some(own) = globals.find(|global| is_own_output(tree, global) && global.writes > 0)
    {
        let [builtin_name, own_name] = [builtin, own].map(|output| &tree.names[output.name]);
        let message = format!("a shader cannot write both `{builtin_name}` and `{own_name}`");
        let report = Report::error(Code::OUTPUT_CONFLICT, builtin.span, message);
        sink.push(report.related(own.span, "the shader's own output"));
    }
}

fn check_locations(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    let globals = tree.global_variables().map(|(_, variable)| variable);
    let outputs: Vec<_> = globals.filter(|variable| is_own_output(tree, variable)).collect();
    // Of several outputs, each must state its location (ESSL 3.00, section 4.3.8.2). The extension
    // lets the application or the linker choose.
    let needs_locations = outputs.len() > 1
        && tree.has(Feature::OutputLocationsRequired)
        && !tree.extensions.contains(Extension::BlendFuncExtended);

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
        let count = tree.types.element_count(output.ty);
        let end = first.saturating_add(count);
        if end > room {
            let last = end - 1;
            sink.push(error(&format!("needs location {last}, but locations must be below {room}")));
        } else if output.location.is_some() && !tree.has(Feature::SharedLocations) {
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
