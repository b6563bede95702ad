//! One way in which a snippet may reach the browser, and the rules that hold on it.

use std::path::Path;
use std::sync::Arc;

use super::evidence::Presence;
use super::facts::{Facts, Occasion, option};
use crate::Stage;
use crate::project::files::mentions;
use crate::project::settings::library::{Chunks, Library, Rule};
use crate::project::snippet::{Destination, Value};

/// Through a library with some options, or bare.
pub struct Route<'a> {
    pub(super) facts: Arc<Facts<'a>>,
    /// The library, after each that it extends. The bare route has none.
    pub(super) members: Vec<Member>,
    pub(super) variant: String,
    /// A call in sight hands the snippet to the library.
    pub(super) is_called: bool,
    pub(super) options: &'a Value,
}

pub(super) struct Member {
    pub name: String,
    pub library: Arc<Library>,
    pub presence: Presence,
}

impl Member {
    /// Where the library is installed.
    pub fn folder(&self) -> Option<&Path> {
        self.presence.package.as_ref()?.folder.as_deref()
    }
}

/// One of a library's lists of rules.
pub(super) type Table<R> = fn(&Library) -> &Vec<R>;

impl Route<'_> {
    /// The same for two routes through one variant of one library. `None` for the bare route.
    pub fn name(&self) -> Option<String> {
        Some(format!("{} {}", self.members.last()?.name, self.variant))
    }

    /// Whether all that is added to the snippet is in sight, so that no loose piece can come before it.
    pub fn is_complete(&self) -> bool {
        let has_unseen_defines = match self.defines() {
            Some(Value::Object { is_complete, .. }) => !is_complete,
            Some(Value::List(entries)) => entries.contains(&Value::Unknown),
            other => other.is_some(),
        };
        matches!(self.facts.snippet.destination, Destination::Browser)
            || self.libraries().any(|library| library.stands_alone)
            || self.is_called && !has_unseen_defines
    }

    /// Whether the library decides the `#version` and the default precision.
    pub fn writes_head(&self) -> bool {
        self.first(|library| &library.heads, self.occasion()).is_some()
    }

    /// The only stage that the library takes.
    pub fn stage(&self) -> Option<Stage> {
        self.libraries().find_map(|library| library.stage)
    }

    /// The functions of which a whole shader has one.
    pub fn entry_points(&self) -> Vec<&str> {
        match self.libraries().find(|library| !library.entry_points.is_empty()) {
            Some(library) => library.entry_points.iter().map(String::as_str).collect(),
            None => vec!["main"],
        }
    }

    /// Whether the snippet has the library's directive for a chunk.
    pub(super) fn takes_chunks(&self) -> bool {
        let text = self.facts.snippet.passage.text();
        let is_in_text = |rule: &Chunks| rule.pattern.is_in(text);
        mentions(text, "#include")
            && self.find(|library| &library.chunks, self.occasion(), is_in_text).is_some()
    }

    /// The library, and then each that it extends.
    pub(super) fn libraries(&self) -> impl Iterator<Item = &Library> {
        self.members.iter().rev().map(|member| &*member.library)
    }

    /// The same libraries, to be kept.
    pub fn shared_libraries(&self) -> impl Iterator<Item = &Arc<Library>> {
        self.members.iter().map(|member| &member.library)
    }

    /// The option that holds macros. `None` if there surely is none.
    pub(super) fn defines(&self) -> Option<&Value> {
        option(self.options, self.libraries().find_map(|library| library.defines_option.as_ref())?)
    }

    /// For the snippet's own text, at the stage that it shows.
    pub(super) fn occasion(&self) -> Occasion<'_> {
        Occasion {
            stage: self.stage().or(self.facts.snippet.stage),
            is_included: false,
            is_called: self.is_called,
            variant: &self.variant,
            options: self.options,
        }
    }

    /// The rules that hold, those of an extended library first.
    pub(super) fn all<'r, R: Rule + 'r>(
        &'r self,
        table: Table<R>,
        occasion: Occasion<'r>,
    ) -> impl Iterator<Item = &'r R> {
        self.members.iter().flat_map(move |member| {
            let rules = table(&member.library).iter();
            rules.filter(move |rule| self.holds(*rule, member, occasion))
        })
    }

    /// The first rule that holds, those of an extended library last.
    pub(super) fn first<R: Rule>(&self, table: Table<R>, occasion: Occasion<'_>) -> Option<&R> {
        self.find(table, occasion, |_| true).map(|(_, rule)| rule)
    }

    /// The same among the rules that fit, and whose rule it is.
    pub(super) fn find<R: Rule>(
        &self,
        table: Table<R>,
        occasion: Occasion<'_>,
        fits: impl Fn(&R) -> bool,
    ) -> Option<(&Member, &R)> {
        self.members.iter().rev().find_map(|member| {
            let mut rules = table(&member.library).iter();
            Some((member, rules.find(|rule| fits(rule) && self.holds(*rule, member, occasion))?))
        })
    }

    pub(super) fn holds(&self, rule: &impl Rule, member: &Member, occasion: Occasion<'_>) -> bool {
        self.facts.holds(rule.when(), &member.presence, occasion)
    }
}
