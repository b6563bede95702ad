//! Calls of built-in functions.

use super::{Checker, Named};
use crate::lang::fold;
use crate::lang::functions::BuiltinFunction;
use crate::lang::{BinaryOp, Builtin, Effects, Feature, ResultPrecision, Type, words};
use crate::source::{Id, Name, Span};
use crate::tree::{Constant, Expr, ExprKind};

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
            *ty = self.signature_type(argument);
        }
        self.call_builtin_as(row, named, arguments, types, span)
    }

    /// The same for the signature with these `types`. An `out` argument may have another.
    #[inline(always)]
    pub(super) fn call_builtin_as(
        &mut self,
        row: &BuiltinFunction,
        named: Named,
        arguments: &[Id<Expr>],
        types: &[Type],
        span: Span,
    ) -> Option<Id<Expr>> {
        let (signature, ty) = self.find_builtin(row, types)?;
        self.note_feature(signature.needs, named.span);
        if row.op == Builtin::FixedTransform && self.is_native() {
            return Some(self.fixed_transform(span));
        }

        let list = self.tree.expr_lists.push(arguments.iter().copied());
        let mut node = self.node(ExprKind::Builtin(row.op, list), ty, span, arguments);
        node.precision = match row.precision {
            ResultPrecision::HighestArgument => node.precision,
            ResultPrecision::FirstArgument => self.tree.exprs[arguments[0]].precision,
            ResultPrecision::Fixed(precision) => Some(self.in_effect(precision)),
        };
        node.has_side_effects |= row.op.effects().intersects(Effects::SIDE_EFFECTS);
        for at in row.op.written_arguments() {
            self.require_assignable(arguments[at]);
        }
        self.check_arguments(row.op, arguments, named.span);
        // A call on constants is a constant expression (ESSL 3.00, section 4.3.3).
        let folds = row.op.effects().is_empty() || self.has(Feature::ConstantDerivatives);
        if self.are_constant(arguments) && folds && self.has(Feature::ConstantCalls) {
            node.value = self.fold_builtin(row.op, arguments, span);
        }
        Some(self.add(node))
    }

    /// The type of an argument, as a signature names it.
    #[inline]
    pub(super) fn signature_type(&self, argument: Id<Expr>) -> Type {
        let ty = self.type_of(argument);
        let is_four_offsets = self.has(Feature::ComputedGathers)
            && self.tree.types.as_array(ty) == Some((const { Type::named("ivec2") }, 4));
        if is_four_offsets { const { Type::named("ivec2[4]") } } else { ty }
    }

    /// `ftransform()`, spelled out.
    fn fixed_transform(&mut self, span: Span) -> Id<Expr> {
        const FACTORS: [Name; 2] =
            [words::known("gl_ModelViewProjectionMatrix"), words::known("gl_Vertex")];
        let [matrix, vertex] = FACTORS.map(|name| self.reference(Named { name, span }));
        self.binary(BinaryOp::Multiply, span, matrix, vertex)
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
}
