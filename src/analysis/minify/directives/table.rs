//! What is known of each macro at some point of a text.

use std::rc::Rc;

use super::condition::truth;
use super::macros::{Expander, Macro};
use crate::analysis::minify::Setting;
use crate::analysis::minify::tokens::{Kind, Token};
use crate::source::Map;

#[derive(Clone)]
pub enum State<'t> {
    Undefined,
    Defined(Rc<Macro<'t>>),
    /// Defined, as one of several things.
    Varies,
    Unknown,
}

pub struct Table<'a, 't> {
    setting: &'a Setting<'a>,
    /// What the settings say, until the text says otherwise.
    settled: Map<&'t str, State<'t>>,
    own: Map<&'t str, State<'t>>,
    fuel: usize,
}

impl<'a, 't> Table<'a, 't> {
    pub fn new(setting: &'a Setting<'a>, settled: Map<&'t str, State<'t>>, fuel: usize) -> Self {
        Self { setting, settled, own: Map::default(), fuel }
    }

    pub fn get(&self, name: &str) -> State<'t> {
        let is_the_browsers = name.starts_with("GL_") || name.starts_with("__");
        match self.own.get(name).or(self.settled.get(name)) {
            Some(state) => state.clone(),
            None if self.setting.is_final && !is_the_browsers => State::Undefined,
            None => State::Unknown,
        }
    }

    pub fn set(&mut self, name: &'t str, state: State<'t>) {
        self.settled.remove(name);
        // A script may rewrite the very line that says so.
        let is_known = !self.setting.tools.may_define(name);
        self.own.insert(name, if is_known { state } else { State::Unknown });
    }

    /// After text that is out of sight, and may have changed any macro.
    pub fn forget(&mut self) {
        if !self.setting.is_final {
            self.own = Map::default();
        }
    }

    /// Whether the group that a conditional directive starts is on, if those before it are off.
    pub fn decide(&mut self, directive: &Token<'t>) -> Option<bool> {
        let parts = directive.parts();
        match (directive.directive_name(), parts.get(1..)?) {
            ("else", _) => Some(true),
            _ if directive.is_fixed => None,
            ("ifdef", [name]) => self.is_defined(name.text),
            ("ifndef", [name]) => self.is_defined(name.text).map(|is_defined| !is_defined),
            ("if" | "elif", condition) => self.evaluate(condition),
            _ => None,
        }
    }

    pub fn is_defined(&self, name: &str) -> Option<bool> {
        match self.get(name) {
            State::Undefined => Some(false),
            State::Defined(_) | State::Varies => Some(true),
            State::Unknown => None,
        }
    }

    fn evaluate(&mut self, mut rest: &[Token<'t>]) -> Option<bool> {
        let mut tokens = Vec::new();
        while let Some(&token) = rest.split_off_first() {
            if token.text != "defined" {
                tokens.push(token);
                continue;
            }
            let name;
            (name, rest) = match rest {
                [Token { text: "(", .. }, name, Token { text: ")", .. }, after @ ..]
                | [name, after @ ..] => (name, after),
                [] => return None,
            };
            tokens.push(match self.is_defined(name.text) {
                Some(true) => Token { kind: Kind::Integer, text: "1", ..token },
                Some(false) => Token { kind: Kind::Integer, text: "0", ..token },
                // Like any word that is left, it stands for a value that is not known.
                None => token,
            });
        }
        let mut fuel = self.fuel;
        let find = |name: &str| match self.get(name) {
            State::Defined(found) => Some(found),
            _ => None,
        };
        let expanded = Expander::new(&find, &mut fuel).expand(&tokens);
        self.fuel = fuel;
        truth(&expanded?)
    }
}
