//! The answer to a request with `minify`.

use std::sync::Arc;

use super::request::Request;
use super::{Answer, answer_as_given, answer_assembled, entries_of, with_findings};
use crate::api::BackEnds;
use crate::command::translation::Translation;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::minify::{self, Assurances};
use crate::project::review::{Catalogs, Reviewer};
use crate::project::settings::Layer;
use crate::project::{Finding, Project};

pub fn answer(
    host: &Arc<dyn Host>,
    request: &Request,
    translation: &Translation,
) -> Result<Answer, Fault> {
    let shaders = request.shaders().map_err(Fault)?;
    let layer = request.layer().map_err(Fault)?;
    // What a library leaves open stays open in the text, so it need not be given.
    let is_exact = !request.has_preset();
    let project = Project::new(host, translation.compile_options(), Layer { is_exact, ..layer });
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(&project, &catalogs);
    let entries = entries_of(&reviewer, &shaders);

    let verdict_only = Translation::default();
    let mut answer = if !request.needs_assembly() {
        let options = request.options(&verdict_only).map_err(Fault)?;
        answer_as_given(&shaders, &options, &verdict_only, BackEnds::ALL)
    } else if is_exact {
        answer_assembled(&project, &shaders, &verdict_only)?
    } else {
        let mut findings = Vec::new();
        for (stage, entry) in &entries {
            findings.extend(reviewer.read(entry, Some(*stage))?.findings);
        }
        let ok = !findings.iter().any(Finding::is_error);
        with_findings(Answer { ok, ..Answer::default() }, &findings)
    };
    let assurances = Assurances {
        is_final: Some(translation.is_final),
        has_open_extensions: !request.lists_extensions(),
    };
    for (stage, entry) in entries {
        if answer.ok && shaders.subject.is_none_or(|subject| subject == stage) {
            answer.code.push((stage, minify::snippet(&reviewer, &entry, stage, assurances)?));
        }
    }
    Ok(answer)
}
