//! Moves a shader that was written for ESSL 1.00, and has been given `#version 300 es`.
//!
//! ```text
//! varying vec2 uv;                             in vec2 uv;
//! void main() {                                out vec4 fragColor;
//!     vec4 sample = texture2D(map, uv);   ─▶   void main() {
//!     gl_FragColor = sample;                       vec4 sample_ = texture(map, uv);
//! }                                                fragColor = sample_;
//!                                              }
//! ```
//!
//! It works on the text as it is written, so it reaches macros, groups that are off, and what an
//! error hides from the parser. The move is one [`Step`], since a part of it may compile and yet
//! draw another picture. If anything is in doubt that step is only a guess, and the errors stay.
//! What takes types, or copies text, is a later step, for a shader whose words have been moved.

mod condition;
mod declarations;
mod directives;
mod draft;
mod facts;
mod forwarders;
mod groups;
mod initializers;
mod layout;
mod macros;
mod names;
mod outputs;
mod overloads;
mod shader;
mod source;
mod stand_ins;
mod suspicion;
mod words;

use std::ops::Range;

use self::draft::Draft;
use self::shader::Shader;
use super::Survey;
use crate::check::RENAMED;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::lang::{Extension, Version};
use crate::preprocess::{Assumption, Token, TokenKind};
use crate::source::Set;

/// The first that mends anything is taken, and the others wait for the text that it gives.
const STEPS: [fn(&Shader<'_>) -> Option<Step>; 4] =
    [move_words, free_names, overloads::rename, initializers::move_to_main];

/// Which other shaders have a stretch of the text, and so would be changed by an edit of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sharing {
    Own,
    /// Those of the same stage and version.
    SameStage,
    SameVersion,
    AnyVersion,
    /// It cannot be edited: a library has added it, or a script has computed it.
    Fixed,
}

/// How a script looks for a word of the shader. That word has to stay, so a macro renames it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Search {
    /// With the text around it, as in `source.replace("texture2D(map", patch)`.
    Phrase,
    /// By itself, so that it would be found in the macro too.
    Word,
}

/// What a project knows of a shader beyond its text.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub sharing: &'a dyn Fn(Range<usize>) -> Sharing,
    /// Whether glslify has brought a stretch in. It goes by global names, and sees through no macro.
    pub is_in_module: &'a dyn Fn(Range<usize>) -> bool,
    pub search_for: &'a dyn Fn(&str) -> Option<Search>,
    /// For a text with both stages under `#if`, the macros that choose this one.
    pub stage_macros: &'a [Assumption],
    /// Those that the page enables, if that is known.
    pub extensions: Option<&'a [Extension]>,
}

/// Edits that are made all together or not at all.
pub struct Step {
    pub title: String,
    /// Empty if the help is all there is to offer.
    pub edits: Vec<(Range<usize>, String)>,
    /// Why the edits are only a guess, each as a line of help.
    pub doubts: Vec<String>,
    /// The numbers of the survey's diagnostics that it mends.
    pub mends: Vec<usize>,
}

impl Survey {
    /// The steps that mend what ESSL 1.00 had and ESSL 3.00 has not. Other versions get none.
    pub fn upgrade(&self, circumstances: Circumstances<'_>) -> Vec<Step> {
        if self.tree.version != Version::Essl300 || !suspicion::may_be_old(self) {
            return Vec::new();
        }
        let shader = Shader::new(self, circumstances);
        let next = STEPS.iter().find_map(|step| step(&shader));
        next.into_iter().chain(names::rename_interface(&shader)).collect()
    }

    /// The first word in the code that only ESSL 1.00 has, and that is no function of its own.
    pub fn first_old_word(&self) -> Option<Range<usize>> {
        if self.tree.version != Version::Essl300 {
            return None;
        }
        let functions = self.tree.functions.ids().map(|id| self.tree.functions[id].name);
        let own: Set<&str> = functions.map(|name| &self.tree.names[name]).collect();
        let qualifiers = facts::QUALIFIERS.iter().map(|&(old, ..)| old);
        let builtins = RENAMED.iter().map(|&(old, _)| old).chain([outputs::COLOR, outputs::DATA]);
        let old: Vec<&str> =
            qualifiers.chain(builtins).filter(|word| !own.contains(word)).collect();
        let is_old = |token: &&Token| {
            token.is(TokenKind::Identifier) && old.contains(&&self.tree.names[token.name()])
        };
        self.tokens.iter().find(is_old).map(|token| self.used_range(token.span))
    }
}

fn calls_for_it(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error || diagnostic.code == Code::UNAVAILABLE_EXTENSION.name()
}

fn move_words(shader: &Shader<'_>) -> Option<Step> {
    let mut draft = Draft::new(shader);
    words::replace(&mut draft);
    outputs::replace(&mut draft);
    directives::remove_obsolete(&mut draft);
    // Without one of those at fault, the shader is taken to be written for ESSL 3.00.
    if draft.mends().is_empty() {
        return None;
    }
    directives::keep_meaning(&mut draft);
    stand_ins::keep_meaning(&mut draft);
    names::rename_functions(&mut draft);
    names::rename_keywords(&mut draft);
    draft.finish("Move the shader to ESSL 3.00")
}

fn free_names(shader: &Shader<'_>) -> Option<Step> {
    let mut draft = Draft::new(shader);
    words::uncover_called(&mut draft);
    names::rename_keywords(&mut draft);
    draft.finish("Rename what has a name that ESSL 3.00 needs")
}
