//! The text that a plan puts around a snippet, in place of what is out of sight.

use std::fmt::Write;

use super::plan::{Form, Plan, Subject};
use crate::Spec;
use crate::preprocess::{Assumption, HOLE, version_line};
use crate::project::files::Language;
use crate::project::outline::Outline;
use crate::project::passage::Passage;
use crate::project::settings::Settings;

/// What follows `precision highp` in an assumed head, in ESSL 3.00. ESSL 1.00 needs the first alone.
#[rustfmt::skip]
const WITHOUT_DEFAULT_PRECISION: [&str; 14] = [
    "float", "sampler3D", "sampler2DArray", "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow",
    "isampler2D", "isampler3D", "isamplerCube", "isampler2DArray",
    "usampler2D", "usampler3D", "usamplerCube", "usampler2DArray",
];

pub fn settings_for(subject: &Subject<'_>, Plan { head, stage_macros, .. }: &Plan) -> Settings {
    let mut settings = subject.settings.clone();
    for Assumption { name, value } in stage_macros {
        settings.defines.insert(name.clone(), value.map(|number| number.to_string()));
    }
    let mut text = String::new();
    if head.is_essl_300 {
        text += "#version 300 es\n";
    }
    if head.is_newest {
        text += match settings.options.spec {
            Some(Spec::Gles31) => "#version 310 es\n",
            Some(Spec::Gles32) => "#version 320 es\n",
            _ => "#version 460 compatibility\n",
        };
    }
    if head.has_extensions {
        text += "#extension all : warn\n";
    }
    if head.has_precision {
        let count = if head.is_essl_300 { WITHOUT_DEFAULT_PRECISION.len() } else { 1 };
        for name in &WITHOUT_DEFAULT_PRECISION[..count] {
            let _ = writeln!(text, "precision highp {name};");
        }
    }
    settings.prelude.insert_str(version_line(&settings.prelude).unwrap_or(0), &text);
    settings
}

/// The subject's text, in a function if it belongs in one. A string may leave braces to others.
pub fn completed(subject: &Subject<'_>, outline: &Outline<'_>, form: Form) -> Passage {
    let own = &subject.bundled.passage;
    let is_string = subject.snippet.file.language != Language::Shader;
    let may_be_open = form != Form::Whole && is_string;
    let is_statements = form == Form::Statements;
    let to_open = usize::from(is_statements) + if may_be_open { outline.stray_braces } else { 0 };
    // After globals, it is a hole that begins the function.
    let hole = outline.last_global.and_then(|from| Some(from + own.text()[from..].find(HOLE)?));
    let opening = hole.map_or(0, |at| at + HOLE.len_utf8());
    let mut passage = own.part(0..opening);
    if to_open > 0 {
        let braces = "{".repeat(to_open);
        passage.push_made_up(&format!("\nvoid chamfer_piece() {braces}\n#line 1\n"));
    }
    passage.push_part(own, opening..own.text().len());
    if may_be_open {
        passage.push_made_up(&"\n#endif".repeat(outline.open_ifs));
    }
    // How many braces are open may depend on the build, and a hole closes any number.
    if may_be_open && outline.open_braces > 0 {
        passage.push_made_up(&format!("\n{HOLE}"));
    } else if is_statements {
        passage.push_made_up("\n\n}");
    }
    passage
}
