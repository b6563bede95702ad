//! The form that Appendix A of ESSL 1.00 gives a `for` loop's header.

use crate::lang::{BinaryOp, Bits, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Loop, LoopKind, StmtKind, Storage, Tree, Variable};

/// `for (int index = start; index comparison bound; index step_op= step)`. The numbers are bits of
/// the index's type: `int`, `uint` or `float`. Nothing says that such a loop ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CountedLoop {
    pub index: Id<Variable>,
    pub start: Bits,
    pub comparison: BinaryOp,
    pub bound: Bits,
    /// [`BinaryOp::Add`] or [`BinaryOp::Subtract`].
    pub step_op: BinaryOp,
    pub step: Bits,
}

/// The rule that a header breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    OnlyFor,
    OneIndex,
    IndexType,
    ConstantStart,
    Comparison,
    ConstantBound,
    Step,
    ConstantStep,
}

/// A broken rule, and where, unless that is the loop as a whole.
pub(crate) type Breach = (Rule, Option<Span>);

impl CountedLoop {
    /// Reads the header alone: the body may yet write the index.
    pub fn of(tree: &Tree, header: &Loop) -> Result<Self, Breach> {
        if header.kind != LoopKind::For {
            return Err((Rule::OnlyFor, None));
        }
        let at = |id: Id<Expr>| Some(tree.exprs[id].span);
        let constant = |id, rule| match tree.value(id) {
            Some(&[bits]) => Ok(bits),
            _ => Err((rule, at(id))),
        };

        let &[init] = &tree.stmt_lists[header.init] else { return Err((Rule::OneIndex, None)) };
        let StmtKind::Declare(index, Some(start)) = tree.stmts[init].kind else {
            return Err((Rule::OneIndex, Some(tree.stmts[init].span)));
        };
        let Variable { ty, storage, span, .. } = tree.variables[index];
        if !matches!(ty, Type::INT | Type::UINT | Type::FLOAT) || storage != Storage::Local {
            return Err((Rule::IndexType, Some(span)));
        }
        let start = constant(start, Rule::ConstantStart)?;
        let is_index =
            |id: Id<Expr>| matches!(tree.exprs[id].kind, ExprKind::Variable(it) if it == index);

        let condition = header.condition.ok_or((Rule::Comparison, None))?;
        let (comparison, bound) = match tree.exprs[condition].kind {
            ExprKind::Binary(op, left, bound) if is_index(left) => {
                (op, constant(bound, Rule::ConstantBound)?)
            }
            _ => return Err((Rule::Comparison, at(condition))),
        };

        let step = header.step.ok_or((Rule::Step, None))?;
        let (step_op, step) = match tree.exprs[step].kind {
            ExprKind::Step(step, target) if is_index(target) => {
                (step.op, ty.scalar().map_or(Bits::ZERO, Bits::one))
            }
            ExprKind::Assign(Some(op @ (BinaryOp::Add | BinaryOp::Subtract)), target, amount)
                if is_index(target) =>
            {
                (op, constant(amount, Rule::ConstantStep)?)
            }
            _ => return Err((Rule::Step, at(step))),
        };
        Ok(Self { index, start, comparison, bound, step_op, step })
    }
}
