//! Calls of built-in functions, and what some of them ask of their arguments.

use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::fold;
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Builtin, Effects, Feature, ResultPrecision, Type};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind, Storage};

const MOST_ARGUMENTS: usize = 5;

impl Checker<'_> {
    /// `None` if no signature that this shader has fits.
    pub(super) fn call_builtin(
        &mut self,
        row: &BuiltinFunction,
        named: Named,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Id<Expr>> {
        let mut types = [Type::VOID; MOST_ARGUMENTS];
        let types = types.get_mut(..arguments.len())?;
        for (ty, &argument) in types.iter_mut().zip(arguments) {
            *ty = self.type_of(argument);
        }
        let (signature, ty) = self.find_builtin(row, types)?;
        self.note_feature(signature.needs, named.span);

        let list = self.tree.expr_lists.push(arguments.iter().copied());
        let mut node = self.node(ExprKind::Builtin(row.op, list), ty, span, arguments);
        match row.precision {
            ResultPrecision::HighestArgument => {}
            ResultPrecision::FirstArgument => {
                node.precision = self.tree.exprs[arguments[0]].precision
            }
            ResultPrecision::Fixed(precision) => node.precision = Some(precision),
        }
        match row.op.written_argument() {
            Some(at) => node.has_side_effects |= self.require_assignable(arguments[at]),
            None => node.has_side_effects |= row.op.effects().intersects(Effects::SIDE_EFFECTS),
        }
        match row.op {
            Builtin::Texture(texture) => {
                texture
                    .offset_argument()
                    .into_iter()
                    .for_each(|at| self.check_offset(arguments[at]));
            }
            op if op.interpolates() => self.check_interpolant(arguments[0]),
            _ => {}
        }
        if self.are_constant(arguments) && row.op.effects().is_empty() {
            node.value = self.fold_builtin(row.op, arguments, span);
        }
        Some(self.add(node))
    }

    #[inline(never)]
    fn fold_builtin(
        &mut self,
        op: Builtin,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Constant> {
        let mut operands = [self.operand(*arguments.first()?)?; MOST_ARGUMENTS];
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            *operand = self.operand(argument)?;
        }
        let evaluate = if self.has(Feature::ChromiumFolding) {
            fold::chromium::builtin
        } else {
            fold::builtin
        };
        let folded = evaluate(op, &operands[..arguments.len()])?;
        Some(self.keep_folded(&folded, span))
    }

    fn check_offset(&mut self, offset: Id<Expr>) {
        let Some(scalars) = self.tree.value(offset) else {
            return self.report(self.not_constant(offset, "a texture offset"));
        };
        let (least, most) =
            (self.limits.min_program_texel_offset, self.limits.max_program_texel_offset);
        if scalars.iter().any(|&bits| !(least..=most).contains(&bits.as_i32())) {
            let message = format!("a texture offset must be from {least} to {most}");
            self.error(Code::OUT_OF_RANGE, self.span_of(offset), message);
        }
    }

    fn check_interpolant(&mut self, argument: Id<Expr>) {
        let mut whole = argument;
        while let ExprKind::Index(base, _) = self.tree.exprs[whole].kind {
            whole = base;
        }
        if let ExprKind::Variable(id) = self.tree.exprs[whole].kind
            && let variable = &self.tree.variables[id]
            && (variable.storage, variable.builtin) == (Storage::Input, None)
        {
            return;
        }
        let message = "only an input, or an element of one, can be interpolated";
        self.report(Report::error(Code::INTERPOLANT, self.span_of(argument), message));
    }
}
