//! The browser's verdict on a file as it is written, which may be less than a whole shader.
//!
//! What the file leaves open (its stage, its version, what includes it) is settled by trying what
//! may be meant, and taking the first reading that has no error, or else the one with the fewest.

mod certainty;
mod includers;
mod missing;
mod readings;

use std::sync::Arc;

pub use self::includers::Includers;
pub use self::missing::missing_settings;
pub use self::readings::{Reading, read};
use crate::analysis::Survey;
use crate::project::assemble::{Assembly, Snippet};
use crate::project::cache::Project;
use crate::project::fault::Fault;
use crate::project::files::Text;
use crate::project::finding::Finding;

/// Whether a global is used says nothing of a file that other shaders include too.
const OF_WHOLE_SHADERS: [&str; 2] = ["unused-global", "unused-function"];
/// How many libraries that include a library are tried as its context.
const MOST_CONTEXTS: usize = 16;

/// One shader of a file.
pub struct Review {
    pub assembly: Assembly,
    pub survey: Survey,
    /// What a browser would say.
    pub findings: Vec<Finding>,
    pub lints: Vec<Finding>,
    /// It has `main`, but nothing tells its stage.
    pub lacks_stage: bool,
}

pub fn review(
    project: &Project,
    includers: &Includers,
    file: &Arc<Text>,
) -> Result<Vec<Review>, Fault> {
    if project.settings(file)?.skip {
        return Ok(Vec::new());
    }
    Snippet::all_in(file).iter().map(|snippet| in_context(project, includers, snippet)).collect()
}

fn in_context(
    project: &Project,
    includers: &Includers,
    snippet: &Arc<Snippet>,
) -> Result<Review, Fault> {
    let (file, own) = (&snippet.file, read(project, snippet, None)?);
    let is_library = own.is_library;
    let alone = Review::new(own, file);
    let is_doubtful = alone.has_errors() || alone.lacks_stage;
    if snippet.is_embedded() || !is_library && (snippet.stage.is_some() || !is_doubtful) {
        return Ok(alone);
    }
    for (includer, has_main) in includers.of(project, file).into_iter().take(MOST_CONTEXTS) {
        if !has_main && !is_doubtful {
            break;
        }
        let context = read(project, &includer, None)?;
        let is_broken = context.findings.iter().any(Finding::is_error);
        let has_lost_text = !context.assembly.failures.is_empty();
        let mut review = Review::new(context, file);
        let is_included = review.assembly.files().any(|it| it.identity == file.identity);
        // A failed `#include` elsewhere silences all that is wrong here.
        if !is_included || has_lost_text && !review.has_errors() {
            continue;
        }
        // The lack of a last `}` or `;` shows only in what follows the file.
        if is_broken && !review.has_errors() {
            review.findings.extend(alone.findings.iter().filter(|it| is_cut_short(it)).cloned());
        }
        if has_main || !review.has_errors() {
            return Ok(Review { lacks_stage: false, ..review });
        }
    }
    Ok(alone)
}

fn is_cut_short(finding: &Finding) -> bool {
    finding.code == "syntax" && finding.message.ends_with("the end of the shader")
}

impl Review {
    /// Keeps what is found in `file` or in what that includes.
    fn new(reading: Reading, file: &Text) -> Self {
        let is_partial = reading.is_partial();
        let Reading { assembly, survey, mut findings, lacks_stage, .. } = reading;
        findings.retain(|it| it.chain.iter().chain([&it.place]).any(|place| place.is_in(file)));
        let is_root = assembly.root().file.identity == file.identity;
        let lints = Finding::all(&survey.lints, &[&assembly], |it| {
            let is_here =
                assembly.place(it.location.range()).is_some_and(|place| place.is_in(file));
            is_here && !is_partial && (is_root || !OF_WHOLE_SHADERS.contains(&it.code))
        });
        Self { assembly, survey, findings, lints, lacks_stage }
    }

    fn has_errors(&self) -> bool {
        self.findings.iter().any(Finding::is_error)
    }

    /// The findings and the lints.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.lints)
    }
}

pub fn unknown_stage(file: &Text) -> Fault {
    Fault::cannot(
        "tell the stage of",
        file.path.display(),
        "pass --stage vertex or --stage fragment",
    )
}
