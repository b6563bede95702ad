//! The text that the browser gets for a snippet on a route.

use std::collections::HashSet;
use std::fmt::Write;

use super::Route;
use super::chunks::Resolver;
use super::facts::Occasion;
use super::header::Header;
use super::loops::{Allowance, unroll};
use super::route::Table;
use super::template::{filled_by, push_filled, renamed, rewritten, with_words_replaced};
use crate::preprocess::{line_offset, stated_version, version_line};
use crate::project::passage::{Passage, Rewritten};
use crate::project::settings::Settings;
use crate::project::settings::library::Part;
use crate::project::snippet::Value;
use crate::{Spec, Stage};

impl Route<'_> {
    /// The whole text: the `#version`, the macros and prelude of the settings, what the library
    /// adds, and `own` as the library rewrites it. A `#line` keeps the numbers of its lines.
    pub fn dress(&self, own: &Passage, stage: Stage, settings: &Settings) -> Rewritten {
        let defines = self.define_lines(settings);
        if self.members.is_empty() && defines.is_empty() && settings.prelude.is_empty() {
            return own.clone().into();
        }
        let occasion = Occasion { stage: Some(stage), ..self.occasion() };
        let mut dresser = Dresser::new(self, occasion, settings);
        let body = dresser.rewrite(own.clone());
        let (prelude_version, prelude) =
            settings.prelude.split_at(version_length(&settings.prelude));

        // A library that writes a head puts it even before the shader's own `#version`.
        let head = self.first(|library| &library.heads, occasion);
        let start = if head.is_some() { 0 } else { version_length(body.text()) };
        let mut whole = match head {
            Some(head) => Passage::made_up(&head.text),
            None if start == 0 => Passage::made_up(prelude_version),
            None => body.part(0..start),
        };
        whole.push_made_up("\n");
        whole.push_made_up(&defines);
        whole.push(&dresser.parts(|library| &library.prelude, own));
        whole.push_made_up(prelude);
        let unstated = settings.options.spec.map(Spec::unstated_version);
        let offset = stated_version(whole.text()).or(unstated).map_or(0, line_offset);
        if let Some(companion) = self.companion(occasion, true) {
            push_numbered(&mut whole, &dresser.rewrite(companion), 0, offset);
        }
        push_numbered(&mut whole, &body, start, offset);
        let epilogue = dresser.parts(|library| &library.epilogue, own);
        if !epilogue.text().is_empty() {
            whole.push_made_up(BREAK);
            whole.push(&epilogue);
        }
        Rewritten { passage: whole, ..dresser.text }
    }

    /// The library's rewrites of a text that the shader includes.
    pub fn rewrite(&self, included: Passage, stage: Stage, settings: &Settings) -> Rewritten {
        let occasion = Occasion { stage: Some(stage), is_included: true, ..self.occasion() };
        let mut dresser = Dresser::new(self, occasion, settings);
        Rewritten { passage: dresser.rewrite(included), ..dresser.text }
    }

    /// The macros of the settings, and the others that the call shows.
    fn define_lines(&self, settings: &Settings) -> String {
        let mut lines = String::new();
        let mut define = |head: &str, value: &str| {
            let _ = writeln!(lines, "#define {head} {value}");
        };
        for (head, value) in &settings.defines {
            if let Some(value) = value {
                define(head, value);
            }
        }
        for (head, value) in self.option_defines() {
            if !settings.defines.contains_key(head) {
                define(head, value);
            }
        }
        lines
    }

    /// Those whose values are known. An entry of a list is a line, with or without its `#define`.
    fn option_defines(&self) -> Vec<(&str, &str)> {
        let mut defines = Vec::new();
        match self.defines() {
            Some(Value::Object { fields, .. }) => {
                for (head, value) in fields {
                    match value {
                        Value::Text(text) => defines.push((head.as_str(), text.as_str())),
                        Value::Boolean(true) => defines.push((head, "true")),
                        _ => {}
                    }
                }
            }
            Some(Value::List(entries)) => {
                for entry in entries {
                    if let Value::Text(line) = entry {
                        let line = line.trim().trim_start_matches("#define").trim_start();
                        defines.push(line.split_once(' ').unwrap_or((line, "")));
                    }
                }
            }
            _ => {}
        }
        defines
    }

    /// A file beside the snippet's own that the library takes along with it.
    fn companion(&self, occasion: Occasion<'_>, comes_first: bool) -> Option<Passage> {
        let facts = &self.facts;
        let file = &facts.snippet.file;
        let rules = self.all(|library| &library.companions, occasion);
        for rule in rules.filter(|rule| rule.comes_first == comes_first && !facts.is_detached) {
            let Some(found) = rule.pattern.matches(facts.file_name()).next() else { continue };
            for name in &rule.names {
                match facts.project.find(&file.folder().join(filled_by(name, &found))) {
                    Some(Ok(other)) if other.identity != file.identity => {
                        return Some(Passage::whole(&other));
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

/// Ends a text. The first line end may only finish a backslash.
const BREAK: &str = "\n\n";

struct Dresser<'r, 'a> {
    route: &'r Route<'a>,
    occasion: Occasion<'r>,
    settings: &'r Settings,
    allowance: Allowance,
    /// The text that is being rewritten, and what has gone wrong with any so far.
    text: Rewritten,
}

impl<'r, 'a> Dresser<'r, 'a> {
    fn new(route: &'r Route<'a>, occasion: Occasion<'r>, settings: &'r Settings) -> Self {
        Self { route, occasion, settings, allowance: Allowance::new(), text: Rewritten::default() }
    }

    fn rewrite(&mut self, mut passage: Passage) -> Passage {
        let Self { route, occasion, .. } = *self;
        for rule in route.all(|library| &library.renames, occasion) {
            passage = renamed(passage, rule, route.facts.snippet.passage.text());
        }
        passage = self.with_chunks(passage);
        self.text.passage = with_words_replaced(passage, &self.counts());
        for rule in route.all(|library| &library.loops, occasion) {
            unroll(&mut self.text, rule, &mut self.allowance);
        }
        let unrolled = std::mem::take(&mut self.text.passage);
        route.all(|library| &library.rewrites, occasion).fold(unrolled, rewritten)
    }

    fn with_chunks(&mut self, passage: Passage) -> Passage {
        let Self { route, occasion, settings, .. } = *self;
        let Some((member, rule)) = route.find(|library| &library.chunks, occasion, |_| true) else {
            return passage;
        };
        let allowance = &mut self.allowance;
        let mut resolver = Resolver { route, member, rule, occasion, settings, allowance };
        resolver.resolve(&passage, 0, &mut self.text);
        std::mem::take(&mut self.text.passage)
    }

    /// The number for each count. A translation gets only those that the settings give.
    fn counts(&self) -> Vec<(&'r str, String)> {
        let mut counts: Vec<(&str, String)> = Vec::new();
        for rule in self.route.all(|library| &library.counts, self.occasion) {
            for name in &rule.names {
                let number = match self.settings.defines.get(name) {
                    Some(Some(given)) => given.trim().parse().ok(),
                    _ => (!self.settings.is_exact).then_some(rule.assumed),
                };
                // With no number it stands for itself, so that no shorter count is found in it.
                let text = number.map_or_else(|| name.clone(), |number| number.to_string());
                if counts.iter().all(|(known, _)| known != name) {
                    counts.push((name, text));
                }
            }
        }
        counts
    }

    /// The parts that hold, with their chunks. What a template gives twice is written once.
    fn parts(&mut self, table: Table<Part>, own: &Passage) -> Passage {
        let parts: Vec<&Part> = self.route.all(table, self.occasion).collect();
        let needs_header = parts.iter().any(|part| !part.each_entry.is_empty());
        let header = if needs_header { self.header(own) } else { None };
        let mut all = Passage::default();
        let mut written = HashSet::new();
        for part in parts {
            if let Some(pattern) = &part.each {
                for found in pattern.matches(own.text()) {
                    if written.insert(filled_by(&part.text, &found)) {
                        push_filled(&mut all, &part.text, &found, own);
                        all.push_made_up("\n");
                    }
                }
            } else if part.each_entry.is_empty() {
                all.push_made_up(&part.text);
                all.push_made_up("\n");
            } else if let Some(header) = &header {
                for text in header.texts(part) {
                    if written.insert(text.clone()) {
                        all.push_for(&text, header.origin.clone());
                        all.push_made_up("\n");
                    }
                }
            }
        }
        self.with_chunks(all)
    }

    fn header(&mut self, own: &Passage) -> Option<Header> {
        let of_companion = || Header::of(&self.route.companion(self.occasion, false)?);
        let header = Header::of(own).or_else(of_companion)?;
        header.map_err(|failure| self.text.failures.push(failure)).ok()
    }
}

/// How many bytes a `#version` line and what comes before it take.
fn version_length(text: &str) -> usize {
    if text.contains("version") { version_line(text).unwrap_or(0) } else { 0 }
}

/// Adds a text from `start` on, under the number that its line has in its file.
fn push_numbered(whole: &mut Passage, text: &Passage, start: usize, line_offset: i32) {
    let line = text.origin(start..start).map_or(1, |origin| origin.file.line(origin.range.start));
    whole.push_made_up(&format!("{BREAK}#line {} 0\n", line as i32 - line_offset));
    whole.push_part(text, start..text.text().len());
}
