//! What a library has to say of a name: whether it is its own, and what to do about it.

use std::sync::Arc;

use super::Route;
use super::facts::Facts;
use super::route::Table;
use super::vocabulary::Vocabulary;
use crate::project::files::Language;
use crate::project::settings::Settings;
use crate::project::settings::library::{Advice, Counts, Names, Need};
use crate::project::snippet::Value;

impl Route<'_> {
    /// Whether the library may define a macro otherwise for another material or scene. `None` if
    /// the macro is none of its own.
    pub fn may_change(&self, name: &str) -> Option<bool> {
        if self.has_unknown_define(name) {
            Some(true)
        } else if self.lists(|library| &library.settled_macros, name) {
            Some(false)
        } else {
            self.lists(|library| &library.open_macros, name).then_some(true)
        }
    }

    /// Whether the library may declare a name in text that is out of sight. A piece may also be
    /// spliced into one of the library's own shaders, and use what those declare.
    pub fn may_declare(&self, name: &str, is_piece: bool) -> bool {
        let is_spliced =
            self.facts.is_splice() || self.libraries().any(|library| library.is_spliced);
        // Where the chunks are out of sight, they may declare anything.
        let is_in_chunks = || self.is_in_chunks(name).unwrap_or(is_spliced);
        !self.facts.is_exact
            && (self.has_unknown_define(name)
                || self.lists(|library| &library.declares, name)
                || (is_piece || is_spliced) && is_in_chunks())
    }

    /// What to do about an error with this code at this word, if the cause lies with the library.
    pub fn advice(&self, code: &str, word: &str) -> Option<String> {
        let fits = |advice: &Advice| {
            advice.code == code && (advice.words.is_empty() || has(&advice.words, word))
        };
        let (_, advice) = self.find(|library| &library.advice, self.occasion(), fits)?;
        Some(advice.text.replace("${word}", word))
    }

    /// What to pass, if a translation depends on this word and the settings do not give it.
    pub fn missing_setting(&self, word: &str, settings: &Settings) -> Option<String> {
        let defines = &settings.defines;
        let is_count = |counts: &Counts| has(&counts.names, word);
        if self.find(|library| &library.counts, self.occasion(), is_count).is_some() {
            return Some(format!("pass -D {word}=N, with the scene's number"));
        }
        if self.has_unknown_define(word) && !defines.contains_key(word) {
            return Some(format!("pass -D {word}=VALUE or -U {word}, as the script has it"));
        }
        let is_unmet = |need: &Need| {
            let is_defined = |name: &String| defines.get(name).is_some_and(Option::is_some);
            has(&need.words, word)
                && need.under.as_ref().is_none_or(is_defined)
                && !need.words.iter().any(|name| defines.contains_key(name))
        };
        let (_, need) = self.find(|library| &library.needs, self.occasion(), is_unmet)?;
        Some(need.text.replace("${word}", word))
    }

    /// Whether the call gives the macro a value that is out of sight.
    fn has_unknown_define(&self, name: &str) -> bool {
        let Some(Value::Object { fields, .. }) = self.defines() else { return false };
        let is_known = |value: &Value| matches!(value, Value::Text(_) | Value::Boolean(_));
        fields.iter().any(|(head, value)| head.split('(').next() == Some(name) && !is_known(value))
    }

    fn lists(&self, table: Table<Names>, name: &str) -> bool {
        let facts = &self.facts;
        let file = &facts.snippet.file;
        let is_in_script = || {
            file.language != Language::Shader
                && facts.libraries.scripts.of(facts.project, file).words.contains(name)
        };
        let has_name = |list: &Names| {
            has(&list.names, name)
                || list.pattern.as_ref().is_some_and(|pattern| pattern.is_in(name))
                || list.script_words && is_in_script()
                || list.chunk_words && self.is_in_chunks(name) == Some(true)
        };
        self.find(table, self.occasion(), has_name).is_some()
    }

    /// `None` if the library has chunks that are out of sight.
    fn is_in_chunks(&self, name: &str) -> Option<bool> {
        let Some((member, chunks)) =
            self.find(|library| &library.chunks, self.occasion(), |_| true)
        else {
            return Some(false);
        };
        let Facts { project, snippet, .. } = *self.facts;
        let all = Vocabulary::of(project, member, chunks);
        let has_name = |words: &Arc<Vocabulary>| words.has_beside(name, &snippet.passage);
        (!all.is_empty()).then(|| all.iter().any(has_name))
    }
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|known| known == word)
}
