//! As much of the preprocessor's work as is the same in every build.

mod condition;
mod definitions;
mod groups;
mod macros;
mod table;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::definitions::Definitions;
pub use self::macros::{Macro, subject};
use self::table::{State, Table};
use super::Setting;
use super::tokens::Token;
use super::writer::written;
use crate::preprocess::version_line;
use crate::source::{Map, count_line_ends};

/// Macros are expanded only while that handles no more tokens than this many times the text's.
const FUEL_PER_TOKEN: usize = 4;
const LEAST_FUEL: usize = 4096;

/// The directives that bring in no text.
#[rustfmt::skip]
const STANDARD: [&str; 13] = [
    "", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "extension", "line",
    "version",
];
const STANDARD_PRAGMAS: [&str; 4] = ["optimize", "debug", "STDGL", "once"];

/// Whether a tool may put text in the token's place.
pub fn is_unseen_text(token: &Token) -> bool {
    match token.directive_name() {
        _ if token.is_fixed => true,
        "pragma" => token.words().first().is_some_and(|word| !STANDARD_PRAGMAS.contains(word)),
        name => !STANDARD.contains(&name),
    }
}

/// The lines that say what the settings do. Tokens borrow them.
pub struct Given {
    defines: Vec<Line>,
    predefined: Vec<Line>,
}

struct Line {
    name: String,
    definition: Option<String>,
    guard: String,
}

impl Given {
    pub fn new(setting: &Setting) -> Self {
        let lines = |macros: &BTreeMap<String, Option<String>>| {
            let line = |(head, value): (&String, &Option<String>)| {
                let name = head.split('(').next().unwrap_or_default().to_owned();
                let definition = value.as_ref().map(|value| format!("define {head} {value}"));
                Line { guard: format!("ifndef {name}"), name, definition }
            };
            macros.iter().map(line).collect()
        };
        Self { defines: lines(&setting.defines), predefined: lines(&setting.predefined) }
    }

    fn states(&self) -> Map<&str, State<'_>> {
        let mut states = Map::default();
        for line in self.predefined.iter().chain(&self.defines) {
            let state = match line.definition.as_deref().map(Token::directive) {
                Some(directive) => Macro::defined_by(&directive)
                    .map_or(State::Unknown, |found| State::Defined(Rc::new(found))),
                None => State::Undefined,
            };
            states.insert(line.name.as_str(), state);
        }
        states
    }

    pub fn definitions(&self) -> impl Iterator<Item = Token<'_>> {
        self.defines.iter().filter_map(|line| line.definition.as_deref()).map(Token::directive)
    }

    /// Puts the definitions of the wanted macros after any `#version`. A library makes its own.
    pub fn insert<'t>(
        &'t self,
        tokens: &mut Vec<Token<'t>>,
        setting: &Setting,
        is_wanted: impl Fn(&str) -> bool,
    ) {
        let mut lines = Vec::new();
        let wanted = self.defines.iter().filter(|line| is_wanted(&line.name));
        for line in wanted.filter(|line| !setting.tools.declares(&line.name)) {
            match line.definition.as_deref() {
                Some(definition) if setting.is_final => lines.push(definition),
                // The settings may only repeat what the page defines.
                Some(definition) => lines.extend([&line.guard, definition, "endif"]),
                None => {}
            }
        }
        let start =
            usize::from(tokens.first().is_some_and(|first| first.directive_name() == "version"));
        tokens.splice(start..start, lines.into_iter().map(Token::directive));
    }

    /// Puts all definitions into a text whose lines must keep their numbers.
    pub fn put_before(&self, text: &str, setting: &Setting) -> String {
        let mut lines = Vec::new();
        self.insert(&mut lines, setting, |_| true);
        if lines.is_empty() {
            return text.to_owned();
        }
        let (version, rest) = text.split_at(version_line(text).unwrap_or(0));
        let line = count_line_ends(version.as_bytes()) + 1;
        format!("{version}{}#line {line}\n{rest}", written(&lines))
    }
}

/// `None` unless each `#if` has its `#endif`.
pub fn simplify<'t>(
    tokens: &[Token<'t>],
    given: &'t Given,
    setting: &Setting,
) -> Option<Vec<Token<'t>>> {
    let fuel = LEAST_FUEL + FUEL_PER_TOKEN * tokens.len();
    let mut live = groups::resolve(tokens, Table::new(setting, given.states(), fuel))?;
    live.retain(|token| token.is_fixed || token.directive_name() != "line");

    let given_lines: Vec<_> = given.definitions().collect();
    let definitions = Definitions::new(&live, &given_lines, setting.is_final);
    let (mut tokens, needed) = match definitions.expanded(fuel) {
        Some(expanded) => (expanded, &definitions.staying),
        None => (definitions.pruned(), &definitions.used),
    };
    let has_unseen_text = !setting.is_final && live.iter().any(is_unseen_text);
    given.insert(&mut tokens, setting, |name| has_unseen_text || needed.contains(name));
    Some(tokens)
}
