//! What a library or a site does to a shader before the browser gets it.

use std::collections::HashSet;

use super::Project;
use super::passage::{Passage, Rewritten};
use super::script::Chunk;
use super::settings::Settings;
use super::snippet::Snippet;
use crate::Stage;

/// What the project's scripts show, taken together.
#[derive(Default)]
pub struct Evidence {
    /// As [`Script::packages`](super::script::Script::packages).
    pub packages: HashSet<String>,
    pub chunks: Vec<Chunk>,
}

/// What has been read of installed libraries. Several threads may ask at once.
#[derive(Default)]
pub struct Libraries {}

/// One way in which a snippet may reach the browser: through a library with some options, or bare.
pub struct Route<'a> {
    project: &'a Project,
}

impl Libraries {
    /// The likeliest first, and never none. There is one if the settings, the call that takes the
    /// snippet or its entry point tell the library. With weaker evidence the bare route is among them.
    pub fn routes<'a>(
        &'a self,
        project: &'a Project,
        _snippet: &'a Snippet,
        _settings: &Settings,
        _evidence: &'a Evidence,
    ) -> Vec<Route<'a>> {
        vec![Route { project }]
    }
}

impl Route<'_> {
    /// The library's name. `None` for the bare route.
    pub fn library(&self) -> Option<&str> {
        None
    }

    /// Whether all that is added to the snippet is in sight, so that no loose piece can come before it.
    pub fn is_complete(&self) -> bool {
        false
    }

    /// Whether the library decides the `#version` and the default precision.
    pub fn writes_head(&self) -> bool {
        false
    }

    /// The only stage that the library takes.
    pub fn stage(&self) -> Option<Stage> {
        None
    }

    /// The functions of which a whole shader has one.
    pub fn entry_points(&self) -> Vec<&str> {
        vec!["main"]
    }

    /// The whole text: the `#version`, the macros and prelude of the settings, what the library
    /// adds, and `own` as the library rewrites it. A `#line` keeps the numbers of its lines.
    pub fn dress(&self, own: &Passage, _stage: Stage, _settings: &Settings) -> Rewritten {
        own.clone().into()
    }

    /// The library's rewrites of a text that the shader includes.
    pub fn rewrite(&self, included: Passage, _stage: Stage, _settings: &Settings) -> Rewritten {
        included.into()
    }

    /// Whether the library may define a macro otherwise for another material or scene. `None` if
    /// the macro is none of its own.
    pub fn may_change(&self, _name: &str) -> Option<bool> {
        None
    }

    /// Whether the library may declare a name in text that is out of sight. A piece may also be
    /// spliced into one of the library's own shaders, and use what those declare.
    pub fn may_declare(&self, _name: &str, _is_piece: bool) -> bool {
        false
    }

    /// What to do about an error with this code at this word, if the cause lies with the library.
    pub fn advice(&self, _code: &str, _word: &str, _settings: &Settings) -> Option<String> {
        None
    }

    /// What to pass, if a translation depends on this word and the settings do not give it.
    pub fn missing_setting(&self, _word: &str, _settings: &Settings) -> Option<String> {
        None
    }
}
