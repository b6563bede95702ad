//! Giving variables their values: declarations, the phis of a jump, and copies of arrays.

use super::Printer;
use super::expressions::ANY;
use super::helpers::Helper;
use super::names::Symbol;
use crate::ir::{Op, Value};
use crate::lang::Type;
use crate::source::{List, Name, Set};

/// How many nodes of an expression are searched for a variable, to save a copy.
const MOST_SEARCHED: u32 = 256;
/// A struct with more fields or levels than these is copied by a function, not at each use.
const MOST_FIELDS: usize = 8;
const MOST_LEVELS: u32 = 2;

impl Printer<'_> {
    /// Declares a variable for `value`, which may be its own `initial`.
    pub(super) fn define(&mut self, value: Value, initial: Option<Value>) {
        let in_parts = initial.filter(|&it| self.is_copied_in_parts(it));
        let source = in_parts.and_then(|it| self.source_text(it));
        self.line("");
        self.declaration(value);
        match initial.filter(|_| in_parts.is_none()) {
            Some(own) if own == value => {
                self.put(" = ");
                self.expression(own, ANY);
                self.put(";\n");
            }
            Some(initial) => self.assigned(" = ", initial),
            None => self.put(";\n"),
        }
        if in_parts.is_some() {
            let target = self.aside(|printer| printer.operand(value, ANY));
            self.copy_parts(self.ir[value].ty, &target, source.as_deref());
        }
    }

    /// ESSL 1.00 cannot assign an array, and an array of zeros may be too long to spell out.
    pub(super) fn is_copied_in_parts(&self, value: Value) -> bool {
        let held = self.ir[value];
        held.ty.is_compound()
            && self.ir.types.contents(held.ty).has_array
            && (held.op == Op::Zero || self.dialect.is_essl100())
    }

    fn source_text(&mut self, value: Value) -> Option<String> {
        (self.ir[value].op != Op::Zero).then(|| self.aside(|printer| printer.operand(value, ANY)))
    }

    pub(super) fn copy(&mut self, place: Value, value: Value) {
        let (target, source) =
            (self.aside(|printer| printer.operand(place, ANY)), self.source_text(value));
        self.copy_parts(self.ir[value].ty, &target, source.as_deref());
    }

    /// With no `source`, it fills `target` with zeros.
    fn copy_parts(&mut self, ty: Type, target: &str, source: Option<&str>) {
        if self.is_full() {
            return;
        }
        let types = &self.ir.types;
        let contents = types.contents(ty);
        let is_large = types.fields(ty).len() > MOST_FIELDS || contents.struct_depth > MOST_LEVELS;
        if let Some((element, length)) = types.as_array(ty) {
            self.line("");
            let index = self.count_to(length);
            self.put("{\n");
            let source = source.map(|source| format!("{source}[{index}]"));
            let target = format!("{target}[{index}]");
            self.indented(|printer| printer.copy_parts(element, &target, source.as_deref()));
            self.line("}\n");
        } else if is_large && (contents.has_array || source.is_none()) {
            self.line("");
            self.helper(if source.is_some() { Helper::Copy(ty) } else { Helper::Clear(ty) });
            self.out.extend(["(", target]);
            self.out.extend(source.into_iter().flat_map(|source| [", ", source]));
            self.put(");\n");
        } else if contents.has_array {
            self.copy_fields(ty, target, source);
        } else {
            self.line(target);
            self.put(" = ");
            match source {
                Some(source) => self.put(source),
                None => self.spelled(ty, &[]),
            }
            self.put(";\n");
        }
    }

    pub(super) fn copy_fields(&mut self, ty: Type, target: &str, source: Option<&str>) {
        for (at, field) in (0..).zip(self.ir.types.fields(ty)) {
            let name = self.aside(|printer| printer.field_name(ty, at));
            let source = source.map(|source| format!("{source}.{name}"));
            self.copy_parts(field.ty, &format!("{target}.{name}"), source.as_deref());
        }
    }

    pub(super) fn fill(&mut self, phis: List<Value>, arguments: &[Value]) {
        if !phis.is_empty() {
            self.assign_at_once(
                self.ir.values[phis].iter().copied().zip(arguments.iter().copied()),
            );
        }
    }

    /// Assigns each phi its value, as if all were read before any is written.
    pub(super) fn assign_at_once(&mut self, moves: impl Iterator<Item = (Value, Value)>) {
        let (mut written, mut waiting) = (Set::default(), Vec::new());
        for (phi, value) in moves
            .filter(|&(phi, value)| self.names.of(phi) != self.names.of(value))
            .collect::<Vec<_>>()
        {
            let copy = self.may_read(value, &written, &mut { MOST_SEARCHED }).then(|| {
                let symbol = self.names.local(Name::EMPTY);
                self.line("");
                self.declare(symbol, self.ir[phi].ty, self.ir[phi].precision);
                self.assigned(" = ", value);
                symbol
            });
            written.extend(self.names.of(phi));
            waiting.push((phi, value, copy));
        }
        for (phi, value, copy) in waiting {
            self.line("");
            self.operand(phi, ANY);
            self.put(" = ");
            match copy {
                Some(symbol) => self.names.write(&mut self.out, symbol),
                None => self.operand(value, ANY),
            }
            self.put(";\n");
        }
    }

    /// Once `fuel` has run out, the answer is yes.
    fn may_read(&self, value: Value, variables: &Set<Symbol>, fuel: &mut u32) -> bool {
        *fuel = fuel.saturating_sub(1);
        match (self.names.of(value), self.ir[value].op) {
            _ if variables.is_empty() => false,
            (Some(symbol), _) => variables.contains(&symbol),
            (None, Op::Phi(_)) => true,
            (None, _) => {
                *fuel == 0
                    || self.ir.arguments(value).iter().any(|&it| self.may_read(it, variables, fuel))
            }
        }
    }
}
