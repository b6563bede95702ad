//! The form that a `for` loop's header has in ESSL 1.00, Appendix A, section 4.

use crate::lang::{BinaryOp, Bits, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Loop, LoopKind, Step, StmtKind, Storage, Tree, Variable};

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

/// Why a loop is not counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breach {
    pub rule: Rule,
    /// The part of the header that is at fault, unless that is the loop as a whole.
    pub span: Option<Span>,
}

impl Rule {
    fn broken_by_loop(self) -> Breach {
        Breach { rule: self, span: None }
    }

    fn broken_at(self, span: Span) -> Breach {
        Breach { rule: self, span: Some(span) }
    }
}

impl CountedLoop {
    /// Reads the header alone: the body may yet write the index.
    pub fn of(tree: &Tree, header: &Loop) -> Result<Self, Breach> {
        if header.kind != LoopKind::For {
            return Err(Rule::OnlyFor.broken_by_loop());
        }
        let (index, start) = read_declaration(tree, header)?;
        let (comparison, bound) = read_condition(tree, header, index)?;
        let (step_op, step) = read_step(tree, header, index)?;
        Ok(Self { index, start, comparison, bound, step_op, step })
    }
}

/// The index and its start.
fn read_declaration(tree: &Tree, header: &Loop) -> Result<(Id<Variable>, Bits), Breach> {
    let &[declaration] = &tree.stmt_lists[header.init] else {
        return Err(Rule::OneIndex.broken_by_loop());
    };
    let StmtKind::Declare(index, Some(start)) = tree.stmts[declaration].kind else {
        return Err(Rule::OneIndex.broken_at(tree.stmts[declaration].span));
    };
    let Variable { ty, storage, span, .. } = tree.variables[index];
    // The appendix knows no `uint`, but loops of later versions are counted too.
    if !matches!(ty, Type::INT | Type::UINT | Type::FLOAT) || storage != Storage::Local {
        return Err(Rule::IndexType.broken_at(span));
    }
    Ok((index, constant(tree, start, Rule::ConstantStart)?))
}

/// The comparison and the bound.
fn read_condition(
    tree: &Tree,
    header: &Loop,
    index: Id<Variable>,
) -> Result<(BinaryOp, Bits), Breach> {
    let condition = &tree.exprs[header.condition.ok_or(Rule::Comparison.broken_by_loop())?];
    match condition.kind {
        // Only a comparison makes a `bool` of a number.
        ExprKind::Binary(comparison, left, bound) if is_variable(tree, left, index) => {
            Ok((comparison, constant(tree, bound, Rule::ConstantBound)?))
        }
        _ => Err(Rule::Comparison.broken_at(condition.span)),
    }
}

/// Whether the step is added or subtracted, and its size.
fn read_step(tree: &Tree, header: &Loop, index: Id<Variable>) -> Result<(BinaryOp, Bits), Breach> {
    let step = &tree.exprs[header.step.ok_or(Rule::Step.broken_by_loop())?];
    match step.kind {
        ExprKind::Step(Step { op, .. }, target) if is_variable(tree, target, index) => {
            Ok((op, tree.variables[index].ty.scalar().map_or(Bits::ZERO, Bits::one)))
        }
        ExprKind::Assign(Some(op @ (BinaryOp::Add | BinaryOp::Subtract)), target, amount)
            if is_variable(tree, target, index) =>
        {
            Ok((op, constant(tree, amount, Rule::ConstantStep)?))
        }
        _ => Err(Rule::Step.broken_at(step.span)),
    }
}

/// The value of an expression that `rule` wants to be a constant scalar.
fn constant(tree: &Tree, id: Id<Expr>, rule: Rule) -> Result<Bits, Breach> {
    match tree.value(id) {
        Some(&[bits]) => Ok(bits),
        _ => Err(rule.broken_at(tree.exprs[id].span)),
    }
}

fn is_variable(tree: &Tree, id: Id<Expr>, variable: Id<Variable>) -> bool {
    matches!(tree.exprs[id].kind, ExprKind::Variable(named) if named == variable)
}
