//! Initialisers: who must have one, who may, and what it may be made of (ESSL 3.00, sections 4.3
//! and 4.3.2).

use super::Checker;
use super::mismatch::Cause;
use crate::diagnostic::{Code, Report};
use crate::lang::{Bits, Builtin, Effects, Feature, Memory, Type, words};
use crate::source::Id;
use crate::tree::{Constant, Expr, ExprKind, Storage, Variable};

impl Checker<'_> {
    /// Checks the initialiser, and gives what to keep as one. A constant gets its value.
    #[inline]
    pub(super) fn initialize(
        &mut self,
        variable: &mut Variable,
        written: Option<Id<Expr>>,
    ) -> Option<Id<Expr>> {
        let valid = written.and_then(|value| self.check_initializer(variable, value));
        if variable.storage == Storage::Const {
            self.initialize_constant(variable, written, valid);
        }
        // One that is wrong stays in the tree too, where validation can see what it calls.
        valid.or(written)
    }

    fn initialize_constant(
        &mut self,
        variable: &mut Variable,
        written: Option<Id<Expr>>,
        valid: Option<Id<Expr>>,
    ) {
        if let Some(value) = valid {
            variable.value =
                self.tree.exprs[value].value.or_else(|| self.length_with_effects(value));
            if variable.value.is_some() {
                return;
            }
        }
        let is_unseen = match written {
            Some(id) => self.any_wrong(&[id]) || self.tree.has_unseen_value(id),
            None => variable.name == words::UNSEEN,
        };
        if is_unseen && self.unseen.is_partial {
            variable.is_partly_unseen = true;
            return;
        }
        if valid.is_some() && !self.is_global() && self.has(Feature::InitializerLists) {
            variable.storage = Storage::Local;
            return self.decorate(variable, |decorations| decorations.memory = Memory::READ_ONLY);
        }
        if let Some(value) = valid {
            let report = self.not_constant(value, "the initialiser of a `const` variable");
            self.report(report.help("remove `const`"));
        } else if written.is_none() && variable.ty != Type::ERROR {
            self.error(Code::INITIALIZER, variable.span, "a `const` variable needs an initialiser");
        }
        // A constant without a value must bring no further errors where it is used.
        variable.ty = Type::ERROR;
    }

    /// The value of `f().length()`, which Chromium lets a local constant have.
    fn length_with_effects(&mut self, id: Id<Expr>) -> Option<Constant> {
        let ExprKind::Length(array) = self.tree.exprs[id].kind else { return None };
        if self.is_global() || self.is_native() {
            return None;
        }
        let (_, length) = self.tree.types.as_array(self.type_of(array))?;
        self.tolerate(self.span_of(id), "what has side effects is no constant expression");
        Some(self.constant(&[Bits::from_u32(length)]))
    }

    /// `value` as the variable's type; `None` once the reason is reported.
    fn check_initializer(&mut self, variable: &Variable, value: Id<Expr>) -> Option<Id<Expr>> {
        let span = self.span_of(value);
        let is_uniform =
            variable.storage == Storage::Uniform && self.has(Feature::UniformInitializers);
        if !matches!(variable.storage, Storage::Local | Storage::Global | Storage::Const)
            && !is_uniform
        {
            let advice = match variable.storage {
                Storage::Uniform if self.is_native() => "GLSL 1.20 lets a uniform have one",
                Storage::Shared => "assign it in `main`, and then call `barrier()`",
                Storage::Uniform => "set it from the page, or make it a `const`",
                Storage::Output => "assign it in `main`",
                _ => "its value comes from outside the shader: remove this",
            };
            let message = "a uniform, input or output has no initialiser";
            self.report(Report::error(Code::INITIALIZER, span, message).help(advice));
            return None;
        }
        let value = self.coerce(value, variable.ty, Some(Cause::type_of(variable.span)))?;
        if variable.ty.is_compound() && !self.require_whole_value(value, span, "initialised") {
            return None;
        }
        if is_uniform && self.tree.value(value).is_none() {
            self.report(self.not_constant(value, "the initialiser of a uniform"));
            return None;
        }
        if variable.storage == Storage::Global && self.tree.value(value).is_none() {
            self.check_global_initializer(value);
        }
        Some(value)
    }

    /// For one that is not constant, as it should be. That is only a warning if it is made of what
    /// old pages use.
    fn check_global_initializer(&mut self, value: Id<Expr>) {
        const WHAT: &str = "the initialiser of a global variable";
        if self.has(Feature::AnyGlobalInitializers) || self.tree.has_unseen_value(value) {
            return;
        }
        let report = match self.tree.find_part(value, &|part| self.must_wait_for_main(part)) {
            Some(culprit) => self.not_constant(culprit, WHAT),
            None if self.is_native() => self.not_constant(value, WHAT),
            None => {
                let message = format!("{WHAT} should be a constant expression");
                Report::warning(Code::NOT_PORTABLE, self.span_of(value), message)
            }
        };
        self.report(report.help("assign it at the start of `main`"));
    }

    /// Whether a node that is not constant is refused in the initialiser of a global.
    fn must_wait_for_main(&self, part: &Expr) -> bool {
        match part.kind {
            ExprKind::Variable(id) => {
                let Variable { storage, builtin, .. } = self.tree.variables[id];
                let is_own_global =
                    matches!(storage, Storage::Global | Storage::Uniform) && builtin.is_none();
                !(is_own_global && self.has(Feature::LooseGlobalInitializers))
            }
            ExprKind::Builtin(Builtin::Texture(_), _) => true,
            ExprKind::Builtin(op, _) => {
                op.effects().intersects(Effects::NEEDS_NEIGHBOURS | Effects::ACTS)
            }
            _ => part.has_side_effects,
        }
    }
}
