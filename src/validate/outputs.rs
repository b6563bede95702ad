//! A fragment shader's outputs, taken together.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
use crate::lang::{Extension, Limits};
use crate::source::{Map, Stage};
use crate::tree::{Storage, Tree, Variable};

pub(super) fn check(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    if tree.stage == Stage::Fragment {
        check_builtins(tree, sink);
        check_locations(tree, limits, sink);
    }
}

fn check_builtins(tree: &Tree, sink: &mut Sink) {
    let used = |kind: [_; 2]| {
        kind.into_iter()
            .filter_map(|it| tree.builtin(it))
            .map(|id| &tree.variables[id])
            .find(|it| it.used)
    };
    if let (Some(single), Some(array)) =
        (used([FragColor, SecondaryFragColor]), used([FragData, SecondaryFragData]))
    {
        let (first, second) = (&tree.names[single.name], &tree.names[array.name]);
        let message = format!("a shader cannot use both `{first}` and `{second}`");
        let report = Report::error(Code::OUTPUT_CONFLICT, array.span, message);
        sink.push(report.related(single.span, format!("`{first}` is used here")));
    }
}

fn check_locations(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    let outputs = || {
        tree.global_variables()
            .map(|(_, it)| it)
            // By name, since a built-in that was wrongly declared again has had its error.
            .filter(|it| it.storage == Storage::Output && !tree.names[it.name].starts_with("gl_"))
    };
    // The extension lets the application or the linker choose.
    let needs_locations =
        outputs().nth(1).is_some() && !tree.extensions.contains(Extension::BlendFuncExtended);
    let mut owners: Map<(u32, bool), &Variable> = Map::default();
    for output in outputs() {
        let name = &tree.names[output.name];
        let error =
            |fault: String| Report::error(Code::LOCATION, output.span, format!("`{name}` {fault}"));
        if output.location.is_none() && needs_locations {
            let report = error("needs a location, since it is not the only output".into());
            sink.push(report.help("put `layout(location = ...)` in front of each output"));
            continue;
        }
        let location = output.location.unwrap_or(0);
        let is_secondary = output.blend_index == Some(1);
        let room = if is_secondary {
            limits.max_dual_source_draw_buffers
        } else {
            limits.max_draw_buffers
        };
        let end =
            location.saturating_add(tree.types.as_array(output.ty).map_or(1, |(_, length)| length));
        if end > room {
            sink.push(error(format!(
                "needs location {}, but locations must be below {room}",
                end - 1
            )));
        } else if output.location.is_some()
            && let Some(other) =
                (location..end).find_map(|at| owners.insert((at, is_secondary), output))
        {
            sink.push(
                error("has a location that is taken".into()).related(other.span, "by this output"),
            );
        }
    }
}
