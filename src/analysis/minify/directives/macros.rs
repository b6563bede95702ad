//! Macros, and their expansion.

use std::rc::Rc;

use crate::analysis::minify::tokens::{Kind, Token};
use crate::source::{Map, Set};

/// How deep calls of macros may stand in each other's arguments.
const DEEPEST_ARGUMENT: usize = 32;

pub struct Macro<'t> {
    pub name: &'t str,
    /// The place of each in the list, if there is a list.
    pub parameters: Option<Map<&'t str, usize>>,
    pub body: Vec<Token<'t>>,
}

impl<'t> Macro<'t> {
    /// `None` unless the token is a well-formed `#define`.
    pub fn defined_by(directive: &Token<'t>) -> Option<Self> {
        if directive.directive_name() != "define" {
            return None;
        }
        let parts = directive.parts();
        let name = parts.get(1).filter(|name| name.is_word())?.text;
        let rest = &parts[2..];
        if !rest.first().is_some_and(|open| open.text == "(" && open.gap.is_empty()) {
            return Some(Self { name, parameters: None, body: rest.to_vec() });
        }
        let close = rest.iter().position(|token| token.text == ")")?;
        let names = rest[..close].iter().filter(|token| token.is_word());
        let parameters = names.enumerate().map(|(place, token)| (token.text, place)).collect();
        Some(Self { name, parameters: Some(parameters), body: rest[close + 1..].to_vec() })
    }

    /// The names in its body, other than its parameters.
    pub fn free_words(&self) -> impl Iterator<Item = &'t str> {
        let words = self.body.iter().filter(|token| token.is_word()).map(|token| token.text);
        words.filter(|word| self.place_of(word).is_none())
    }

    fn place_of(&self, word: &str) -> Option<usize> {
        self.parameters.as_ref()?.get(word).copied()
    }
}

/// The macro that a `#define` or an `#undef` is about.
pub fn subject<'t>(directive: &Token<'t>) -> Option<&'t str> {
    let changes_one = matches!(directive.directive_name(), "define" | "undef");
    changes_one.then(|| directive.words().first().copied()).flatten()
}

#[derive(Clone, Copy)]
enum Pending<'t> {
    Token(Token<'t>),
    /// A macro's name that was met inside that macro, and so is never expanded.
    Painted(Token<'t>),
    EndOf(&'t str),
}

pub struct Expander<'a, 't> {
    find: &'a dyn Fn(&str) -> Option<Rc<Macro<'t>>>,
    /// How many more tokens may be handled.
    fuel: &'a mut usize,
    active: Set<&'t str>,
}

impl<'a, 't> Expander<'a, 't> {
    pub fn new(find: &'a dyn Fn(&str) -> Option<Rc<Macro<'t>>>, fuel: &'a mut usize) -> Self {
        Self { find, fuel, active: Set::default() }
    }

    /// `None` if a call is faulty or may go on past the end, or if the fuel runs out.
    pub fn expand(mut self, tokens: &[Token<'t>]) -> Option<Vec<Token<'t>>> {
        let expanded = self.rescan(tokens.iter().copied().map(Pending::Token).collect(), 0)?;
        let token = |pending| match pending {
            Pending::Token(token) | Pending::Painted(token) => Some(token),
            Pending::EndOf(_) => None,
        };
        Some(expanded.into_iter().filter_map(token).collect())
    }

    fn rescan(&mut self, mut input: Vec<Pending<'t>>, depth: usize) -> Option<Vec<Pending<'t>>> {
        if depth > DEEPEST_ARGUMENT {
            return None;
        }
        input.reverse();
        let mut output = Vec::new();
        while let Some(next) = self.take(&mut input) {
            let called = match next {
                Pending::Token(token) if token.is_word() => (self.find)(token.text),
                _ => None,
            };
            let Some(called) = called else {
                output.push(next);
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &called.parameters {
                let following = self.take(&mut input);
                if !matches!(following, Some(Pending::Token(Token { text: "(", .. }))) {
                    following.or((depth > 0).then_some(next))?;
                    input.extend(following);
                    output.push(next);
                    continue;
                }
                for argument in self.arguments(&mut input, parameters.len())? {
                    arguments.push(self.rescan(argument, depth + 1)?);
                }
            }
            self.substitute(&called, &arguments, &mut input)?;
        }
        Some(output)
    }

    /// The next token, past the ends of macros.
    fn take(&mut self, input: &mut Vec<Pending<'t>>) -> Option<Pending<'t>> {
        loop {
            match input.pop()? {
                Pending::EndOf(name) => self.active.remove(name),
                Pending::Token(token) if self.active.contains(token.text) => {
                    return Some(Pending::Painted(token));
                }
                token => return Some(token),
            };
        }
    }

    /// Reads from after the `(`.
    fn arguments(
        &mut self,
        input: &mut Vec<Pending<'t>>,
        count: usize,
    ) -> Option<Vec<Vec<Pending<'t>>>> {
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0_usize;
        loop {
            self.spend(1)?;
            let next = self.take(input)?;
            if let Pending::Token(Token { kind: Kind::Punctuation, text, .. }) = next {
                match (text, depth) {
                    (")", 0) => break,
                    (",", 0) => {
                        arguments.push(std::mem::take(&mut argument));
                        continue;
                    }
                    ("(", _) => depth += 1,
                    (")", _) => depth -= 1,
                    _ => {}
                }
            }
            argument.push(next);
        }
        if count > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        (arguments.len() == count).then_some(arguments)
    }

    fn substitute(
        &mut self,
        called: &Macro<'t>,
        arguments: &[Vec<Pending<'t>>],
        input: &mut Vec<Pending<'t>>,
    ) -> Option<()> {
        self.active.insert(called.name);
        input.push(Pending::EndOf(called.name));
        for token in called.body.iter().rev() {
            let own = [Pending::Token(*token)];
            let tokens = called.place_of(token.text).and_then(|place| arguments.get(place));
            let tokens = tokens.map_or(&own[..], Vec::as_slice);
            self.spend(tokens.len().max(1))?;
            input.extend(tokens.iter().rev());
        }
        Some(())
    }

    fn spend(&mut self, amount: usize) -> Option<()> {
        *self.fuel = self.fuel.checked_sub(amount)?;
        Some(())
    }
}
