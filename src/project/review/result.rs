//! What the review of one file comes to.

use std::path::PathBuf;
use std::sync::Arc;

use super::reading::Reading;
use super::verdict::Verdict;
use crate::diagnostic::Code;
use crate::project::files::Language;
use crate::project::finding::Finding;
use crate::project::passage::Origin;
use crate::project::snippet::Snippet;

/// Whether a global is used says nothing of a file that other shaders include too.
const OF_WHOLE_SHADERS: [Code; 2] = [Code::UNUSED_GLOBAL, Code::UNUSED_FUNCTION];

/// How much of a shader was checked, and why no more.
#[derive(Clone)]
pub enum Coverage {
    Whole,
    Part(String),
    Unread(String),
}

impl Coverage {
    /// What to say of a shader that was not checked whole.
    pub fn shortfall(&self) -> Option<String> {
        match self {
            Self::Whole => None,
            Self::Part(reason) => Some(format!("this shader is checked in part: {reason}")),
            Self::Unread(reason) => Some(format!("this shader is not read: {reason}")),
        }
    }
}

/// What one file comes to.
#[derive(Default)]
pub struct Review {
    /// Its identity.
    pub file: PathBuf,
    /// What a browser would say.
    pub findings: Vec<Finding>,
    pub lints: Vec<Finding>,
    /// Each shader or piece, by where it is written.
    pub shaders: Vec<(Origin, Coverage)>,
    /// It is a shader file with `main`, but nothing tells its stage.
    pub lacks_stage: bool,
    /// It has a shader of its own in desktop GLSL.
    pub is_desktop: bool,
    pub is_skipped: bool,
    /// For an editor, a reading of each snippet.
    pub readings: Vec<Arc<Reading>>,
}

impl Review {
    /// Keeps all that is found in a snippet of this file, wherever that text is written.
    pub(super) fn add_own(
        &mut self,
        snippet: &Snippet,
        verdict: &Verdict,
        link_errors: Vec<Finding>,
    ) {
        self.findings.extend(verdict.findings.iter().cloned().chain(link_errors));
        self.lints.extend(verdict.lints.iter().filter(|lint| lint.chain.is_empty()).cloned());
        self.lacks_stage |= verdict.lacks_stage;
        self.is_desktop |= verdict.is_desktop;
        self.readings.extend(verdict.readings.iter().cloned());
        if verdict.is_shader {
            self.add_shader(snippet, verdict.gap.clone());
        }
    }

    /// Keeps what other files' shaders find in the snippet's file, or in what that includes.
    pub(super) fn add_through(
        &mut self,
        snippet: &Snippet,
        verdicts: &[(Arc<Verdict>, Vec<Finding>)],
    ) {
        let file = &snippet.file;
        let is_here = |finding: &&Finding| {
            finding.chain.iter().chain([&finding.place]).any(|place| place.is_in(file))
        };
        let holds_anywhere = |lint: &&Finding| {
            lint.chain.is_empty() || !OF_WHOLE_SHADERS.iter().any(|code| code.name() == lint.code)
        };
        for (verdict, link_errors) in verdicts {
            self.findings
                .extend(verdict.findings.iter().chain(link_errors).filter(is_here).cloned());
        }
        let (first, _) = &verdicts[0];
        self.lints.extend(
            first
                .lints
                .iter()
                .filter(|lint| lint.place.is_in(file))
                .filter(holds_anywhere)
                .cloned(),
        );
        self.readings.extend(first.readings.iter().cloned());
        self.add_shader(snippet, verdicts.iter().find_map(|(verdict, _)| verdict.gap.clone()));
    }

    fn add_shader(&mut self, snippet: &Snippet, gap: Option<String>) {
        let mut core = snippet.core();
        if core.file.language == Language::Shader {
            core.range = 0..0;
        }
        self.shaders.push((core, gap.map_or(Coverage::Whole, Coverage::Part)));
    }

    /// The findings and the lints.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.lints)
    }
}
