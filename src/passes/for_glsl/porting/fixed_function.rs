//! Makes ordinary varyings of those of the compatibility profile. The printer escapes their names.
//!
//! ```text
//! gl_FrontColor = gl_in[0].gl_FrontColor;      =>     in vec4 `geometry.gl_FrontColor`[];
//!                                                     out vec4 gl_FrontColor;
//! ```
//!
//! A stage may both read and write one of them, so each is named after the stage that reads it,
//! unless that is the fragment shader.

use super::{PortingRules, disconnect, inputs, outputs};
use crate::ir::{Builder, Global, Module};
use crate::passes::clamp_colors;
use crate::source::{Id, Set, Stage};

pub(super) fn make_ordinary(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    // The profile lets a stage read one that the stage before does not have.
    let supplied: Option<Set<&str>> = rules.before(ir.stage).map(|previous| {
        let written = fixed_function(previous, outputs(previous));
        written.into_iter().map(|id| previous.name(previous.globals[id].name)).collect()
    });
    for id in fixed_function(ir, inputs(ir)) {
        if supplied.as_ref().is_none_or(|names| names.contains(ir.name(ir.globals[id].name))) {
            name_after(ir, id, ir.stage);
        } else {
            disconnect(ir, id);
        }
    }

    let usual =
        if ir.stage == Stage::TessControl { Stage::TessEvaluation } else { Stage::Fragment };
    let reader = rules.after(ir.stage).map_or(usual, |next| next.stage);
    for id in fixed_function(ir, outputs(ir)) {
        name_after(ir, id, reader);
    }
    if reader == Stage::Fragment {
        clamp_colors::run(ir);
    }
}

fn fixed_function(ir: &Module<'_>, varyings: Vec<(Id<Global>, Global)>) -> Vec<Id<Global>> {
    let fixed =
        varyings.into_iter().filter(|(_, global)| ir.decorations_of(global).is_fixed_function);
    fixed.map(|(id, _)| id).collect()
}

fn name_after(ir: &mut Builder<'_>, id: Id<Global>, reader: Stage) {
    if reader != Stage::Fragment {
        let name = format!("{}.{}", reader.name(), ir.name(ir.globals[id].name));
        ir.globals[id].name = ir.make_name(name);
    }
}
