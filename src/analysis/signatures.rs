//! The overloads of the call that a place is in.

use std::ops::Range;

use super::guide::Meaning;
use super::{Guide, Survey};
use crate::check::Entity;
use crate::lang::functions::BuiltinFunction;
use crate::lang::words;
use crate::source::{Id, Name};
use crate::tree::Function;

/// One way to call something.
pub struct Overload {
    /// The result and the name.
    pub head: String,
    /// Each as it is declared.
    pub parameters: Vec<String>,
    /// One line of plain text, or nothing.
    pub note: &'static str,
}

impl Overload {
    /// As a prototype.
    pub fn label(&self) -> String {
        format!("{}({})", self.head, self.parameters.join(", "))
    }
}

/// A call that is being written.
pub struct Call {
    /// All that have its name.
    pub overloads: Vec<Overload>,
    /// The number of the one that fits best.
    pub likeliest: usize,
    /// The number of the argument that the place is in.
    pub argument: usize,
}

impl Guide<'_> {
    /// The innermost call around a place that is not a vector's or matrix's constructor.
    pub fn call_at(&self, offset: usize) -> Option<Call> {
        let end = self.count_before(offset);
        let mut open = self.open_bracket(end)?;
        let mut overloads = self.overloads_before(open);
        while overloads.is_empty() {
            open = self.open_bracket(open)?;
            overloads = self.overloads_before(open);
        }
        let argument = self.count_commas(open + 1..end);
        let checkers_choice = match self.meaning(open - 1) {
            Some(Meaning::Declared(entity)) => self.survey.declaration(entity),
            _ => String::new(),
        };
        // `false` sorts first: those with room for the argument, and of them the checker's choice.
        let misfit = |overload: &Overload| {
            (overload.parameters.len() <= argument, overload.label() != checkers_choice)
        };
        let likeliest = (0..overloads.len()).min_by_key(|&index| misfit(&overloads[index]))?;
        Some(Call { overloads, likeliest, argument })
    }

    /// How many of these lexemes are commas outside any bracket.
    fn count_commas(&self, lexemes: Range<usize>) -> usize {
        let mut depth = 0;
        let mut commas = 0;
        for at in lexemes {
            match self.text(at) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "," if depth == 0 => commas += 1,
                _ => {}
            }
        }
        commas
    }

    /// Empty unless the lexeme `open` is a `(` after the name of a function, a struct or a macro.
    fn overloads_before(&self, open: usize) -> Vec<Overload> {
        if open == 0 || self.text(open) != "(" {
            return Vec::new();
        }
        let survey = self.survey;
        let callee = open - 1;
        let only =
            |parameters| vec![Overload { head: self.text(callee).into(), parameters, note: "" }];
        match self.meaning(callee) {
            Some(Meaning::Declared(Entity::Function(id))) => {
                survey.overloads_of(survey.tree.functions[id].name)
            }
            Some(Meaning::Builtin(name)) => survey.overloads_of(name),
            Some(Meaning::Declared(Entity::Type(ty))) => {
                let field = |index| survey.declaration(Entity::Field(ty, index));
                only((0..survey.tree.types.part_count(ty)).map(field).collect())
            }
            Some(Meaning::Macro(name)) => self
                .parameters_of_macro(name, self.lexemes[callee].range.start)
                .map_or(Vec::new(), only),
            Some(Meaning::Declared(_) | Meaning::Swizzle(_)) | None => Vec::new(),
        }
    }

    /// `None` unless it is like a function at that place.
    fn parameters_of_macro(&self, name: &str, offset: usize) -> Option<Vec<String>> {
        let definition = self.macro_at(name, offset)?;
        let name_at = self.count_before(self.survey.used_range(definition.name).start);
        // In `F(a, b)` every second lexeme after the name is a parameter.
        let numbers = 1..=definition.parameters? as usize;
        Some(numbers.map(|number| self.text(name_at + 2 * number).to_owned()).collect())
    }
}

impl Survey {
    /// The shader's own functions of that name, and then the built-in ones.
    fn overloads_of(&self, name: Name) -> Vec<Overload> {
        let own = self.tree.functions.iter().filter(|(_, function)| function.name == name);
        let mut overloads: Vec<_> = own.map(|(id, _)| self.overload(id)).collect();
        if let Some(row) = words::function(name) {
            overloads.extend(self.builtin_overloads(row));
        }
        overloads
    }

    pub(super) fn overload(&self, id: Id<Function>) -> Overload {
        let tree = &self.tree;
        let function = &tree.functions[id];
        let parameters = tree.variable_lists[function.parameters].iter();
        Overload {
            head: self.typed_name(function.precision, function.result, &tree.names[function.name]),
            parameters: parameters
                .map(|&id| self.variable_declaration(&tree.variables[id]))
                .collect(),
            note: "",
        }
    }

    /// Those that this shader has.
    pub(super) fn builtin_overloads(
        &self,
        row: &'static BuiltinFunction,
    ) -> impl Iterator<Item = Overload> {
        let available = row.signatures.iter().filter(|signature| self.tree.has(signature.needs));
        available.map(|signature| Overload {
            head: format!("{} {}", signature.result.name, row.name),
            parameters: signature
                .parameters
                .iter()
                .map(|pattern| pattern.name.to_owned())
                .collect(),
            note: row.summary,
        })
    }
}
