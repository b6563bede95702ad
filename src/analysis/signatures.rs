//! The overloads of the call that a place is in.

use super::guide::Meaning;
use super::{Guide, Survey};
use crate::check::Entity;
use crate::lang::functions::BuiltinFunction;
use crate::lang::words;
use crate::source::Id;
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
        let end = self.before(offset);
        let mut brackets = std::iter::successors(self.opening(end), |&at| self.opening(at));
        let (open, overloads) = brackets.find_map(|open| {
            let name = open.checked_sub(1).filter(|_| self.text(open) == "(")?;
            Some((open, self.overloads(name)?)).filter(|it| !it.1.is_empty())
        })?;
        let (mut depth, mut argument) = (0, 0);
        for at in open + 1..end {
            match self.text(at) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "," if depth == 0 => argument += 1,
                _ => {}
            }
        }
        let chosen = match self.meaning(open - 1) {
            Some(Meaning::Declared(entity)) => self.survey.declaration(entity),
            _ => String::new(),
        };
        let fit = |it: &Overload| (it.parameters.len() <= argument, it.label() != chosen);
        let likeliest = (0..overloads.len()).min_by_key(|&at| fit(&overloads[at]))?;
        Some(Call { overloads, likeliest, argument })
    }

    fn overloads(&self, at: usize) -> Option<Vec<Overload>> {
        let (survey, head) = (self.survey, self.text(at).to_owned());
        let only = |parameters| Some(vec![Overload { head: head.clone(), parameters, note: "" }]);
        let name = match self.meaning(at)? {
            Meaning::Declared(Entity::Function(id)) => survey.tree.functions[id].name,
            Meaning::Builtin(name) => name,
            Meaning::Declared(Entity::Type(ty)) => {
                let fields = 0..survey.tree.types.part_count(ty);
                return only(fields.map(|at| survey.declaration(Entity::Field(ty, at))).collect());
            }
            Meaning::Macro(name) => {
                let definition = self.macro_at(name, self.lexemes[at].range.start)?;
                let first = self.before(survey.used(definition.name).start) + 2;
                let each = 0..definition.parameters? as usize;
                return only(each.map(|at| self.text(first + 2 * at).to_owned()).collect());
            }
            Meaning::Declared(_) | Meaning::Swizzle(_) => return None,
        };
        let own = survey.tree.functions.iter().filter(|it| it.1.name == name);
        let built_in =
            words::function(name).into_iter().flat_map(|it| survey.builtin_overloads(it));
        Some(own.map(|(id, _)| survey.overload(id)).chain(built_in).collect())
    }
}

impl Survey {
    pub(super) fn overload(&self, id: Id<Function>) -> Overload {
        let (tree, function) = (&self.tree, &self.tree.functions[id]);
        let parameters = tree.variable_lists[function.parameters].iter();
        Overload {
            head: self.typed(function.precision, function.result, &tree.names[function.name]),
            parameters: parameters.map(|&id| self.variable(&tree.variables[id])).collect(),
            note: "",
        }
    }

    /// Those that this shader has.
    pub(super) fn builtin_overloads(
        &self,
        row: &'static BuiltinFunction,
    ) -> impl Iterator<Item = Overload> {
        row.signatures.iter().filter(|it| self.tree.has(it.needs)).map(|it| Overload {
            head: format!("{} {}", it.result.name, row.name),
            parameters: it.parameters.iter().map(|pattern| pattern.name.to_owned()).collect(),
            note: row.summary,
        })
    }
}
