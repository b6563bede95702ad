//! Calls of built-in functions, and what some of them ask of their arguments.

use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::fold;
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Builtin, Effects, Feature, ResultPrecision, Type};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind, Storage};

/// As many as `textureGradOffset` takes.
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
        node.precision = match row.precision {
            ResultPrecision::HighestArgument => node.precision,
            ResultPrecision::FirstArgument => self.tree.exprs[arguments[0]].precision,
            ResultPrecision::Fixed(precision) => Some(precision),
        };
        node.has_side_effects |= match row.op.written_arguments().next() {
            Some(at) => self.require_assignable(arguments[at]),
            None => row.op.effects().intersects(Effects::SIDE_EFFECTS),
        };
        if let Builtin::Texture(texture) = row.op
            && let Some(at) = texture.offset_argument(types[0])
        {
            self.check_texel_offset(arguments[at]);
        } else if row.op.interpolates() {
            self.check_interpolant(arguments[0]);
        }
        // A call on constants is a constant expression (ESSL 3.00, section 4.3.3). The language
        // counts derivatives among those, but Chromium does not.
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
        // The first operand only fills the array, of which the unused end is cut off below.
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

    /// It is a constant within the device's range (ESSL 3.00, section 8.8).
    fn check_texel_offset(&mut self, offset: Id<Expr>) {
        if self.tree.has_unseen_value(offset) {
            return;
        }
        let Some(scalars) = self.tree.value(offset) else {
            return self.report(self.not_constant(offset, "a texture offset"));
        };
        let least = self.limits.min_program_texel_offset;
        let most = self.limits.max_program_texel_offset;
        if scalars.iter().any(|&bits| !(least..=most).contains(&bits.as_i32())) {
            let message = format!("a texture offset must be from {least} to {most}");
            self.error(Code::OUT_OF_RANGE, self.span_of(offset), message);
        }
    }

    /// The first argument of an `interpolateAt` function is one of the shader's own inputs, or an
    /// element of one (`OES_shader_multisample_interpolation`).
    fn check_interpolant(&mut self, argument: Id<Expr>) {
        let mut whole = argument;
        while let ExprKind::Index(base, _) = self.tree.exprs[whole].kind {
            whole = base;
        }
        if let ExprKind::Variable(id) = self.tree.exprs[whole].kind
            && let variable = &self.tree.variables[id]
            && variable.storage == Storage::Input
            && variable.builtin.is_none()
        {
            return;
        }
        let message = "only an input, or an element of one, can be interpolated";
        self.report(Report::error(Code::INTERPOLANT, self.span_of(argument), message));
    }
}
