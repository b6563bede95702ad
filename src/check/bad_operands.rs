//! What to say of an operator that does not apply to its operands.

use super::proposal::is_written_out;
use super::{Checker, Proposal};
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, Feature, ScalarKind, Type, UnaryOp};
use crate::preprocess::TokenKind;
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

/// Each comparison of scalars, and the function that compares vectors so.
const VECTOR_COMPARISONS: [(BinaryOp, &str); 4] = [
    (BinaryOp::Less, "lessThan"),
    (BinaryOp::LessEqual, "lessThanEqual"),
    (BinaryOp::Greater, "greaterThan"),
    (BinaryOp::GreaterEqual, "greaterThanEqual"),
];

/// Even a `mediump int` holds this much.
const LARGEST_SURE_INTEGER: f32 = i16::MAX as f32;

const LOOP_FORM: &str = "WebGL 1 compares a loop's index only with a constant of the same type";

/// `left op right`, or `left op= right`.
#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: Id<Expr>,
    pub right: Id<Expr>,
}

impl Checker<'_> {
    #[cold]
    pub(super) fn bad_operand(&self, symbol: &str, op_span: Span, operand: Id<Expr>) -> Report {
        let message =
            format!("`{symbol}` does not apply to `{}`", self.spell(self.type_of(operand)));
        Report::error(Code::BAD_OPERANDS, op_span, message)
    }

    #[cold]
    pub(super) fn bad_prefix(&self, op: UnaryOp, op_span: Span, operand: Id<Expr>) -> Report {
        let report = self.bad_operand(op.symbol(), op_span, operand);
        let ty = self.type_of(operand);
        match op {
            UnaryOp::Not if ty.is_made_of(ScalarKind::Bool) => report.help("call `not(...)`"),
            UnaryOp::Not if ty.is_scalar() => {
                report.help("a number is no `bool`: compare it with zero")
            }
            _ => report,
        }
    }

    #[cold]
    pub(super) fn no_integer_operator(&mut self, operation: Operation) {
        let Operation { op, op_span, .. } = operation;
        if self.is_in_foreign_text(op_span) {
            return;
        }
        let report = self.not_in_version(op_span, &format!("`{}` operator", op.symbol()));
        self.report(match self.other_operation(operation) {
            Some(proposal) => self.propose(report, proposal),
            None if op == BinaryOp::Remainder => {
                let advice = "write `x - x / y * y` for integers, or `mod(x, y)` for floats";
                self.suggest_version(report.help(advice), Feature::IntegerOperators)
            }
            None => self.suggest_version(report, Feature::IntegerOperators),
        });
    }

    #[cold]
    pub(super) fn bad_operands(&mut self, operation: Operation) {
        let Operation { op, op_span, left, right } = operation;
        let (first, second) = (self.spell(self.type_of(left)), self.spell(self.type_of(right)));
        let message = format!("`{}` does not apply to `{first}` and `{second}`", op.symbol());
        let mut report = Report::error(Code::BAD_OPERANDS, op_span, message)
            .related(self.span_of(left), format!("`{first}`"))
            .related(self.span_of(right), format!("`{second}`"));
        let proposal = self
            .other_operation(operation)
            .or_else(|| self.as_integers(operation))
            .or_else(|| self.convert_an_operand(operation));
        if let Some(proposal) = proposal {
            report = self.propose(report, proposal);
        }
        self.report(report);
    }

    /// Whether the operator assigns too, as `+=` does.
    fn assigns(&self, operation: Operation) -> bool {
        self.spelling(operation.op_span).strip_suffix('=') == Some(operation.op.symbol())
    }

    /// What GLSL has for an operation that other languages take, where no conversion would do.
    fn other_operation(&self, operation: Operation) -> Option<Proposal> {
        let Operation { op, op_span, left, right } = operation;
        let (left_type, right_type) = (self.type_of(left), self.type_of(right));
        let has_floats = left_type.is_made_of(ScalarKind::Float);
        let whole = self.span_of(left).to(self.span_of(right));
        let proposal = match op {
            BinaryOp::Remainder if has_floats => {
                let proposal = Proposal::new(whole, "write `mod(x, y)`");
                if self.assigns(operation) {
                    return Some(proposal);
                }
                let is_spaced = self.text_before(op_span).ends_with(' ');
                let operator = Span::new(op_span.start - u32::from(is_spaced), op_span.end);
                proposal.before(whole, "mod(").instead(operator, ",").after(whole, ")")
            }
            BinaryOp::BitXor if has_floats => Proposal::unquoted("for a power, write `pow(x, y)`"),
            BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor
                if left_type == Type::BOOL && right_type == Type::BOOL =>
            {
                let logical = op.symbol().repeat(2);
                let proposal = Proposal::unquoted(format!("join conditions with `{logical}`"));
                if self.assigns(operation) { proposal } else { proposal.instead(op_span, logical) }
            }
            _ if self.assigns(operation)
                && left_type.is_made_of(ScalarKind::Int)
                && right_type.is_made_of(ScalarKind::Float)
                && self.as_whole_number(right).is_none() =>
            {
                Proposal::unquoted(
                    "an integer cannot take a fraction: declare the left side with floats",
                )
            }
            _ if op.is_relational() => {
                if matches!(self.tree.exprs[left].kind, ExprKind::Binary(first, ..) if first.is_relational())
                {
                    return Some(Proposal::unquoted(
                        "comparisons do not chain: write `a < x && x < b`",
                    ));
                }
                let (_, function) = VECTOR_COMPARISONS.iter().find(|(scalar, _)| *scalar == op)?;
                let advice = format!(
                    "compare two vectors with `all({function}(a, b))` or `any({function}(a, b))`"
                );
                (left_type.is_vector() || right_type.is_vector())
                    .then(|| Proposal::unquoted(advice))?
            }
            _ => return None,
        };
        Some(proposal.guessed())
    }

    /// `i < 4` for `i < 4.0`, which keeps a loop's header in the form that WebGL 1 asks for.
    fn as_integers(&self, operation: Operation) -> Option<Proposal> {
        let Operation { op, left, right, .. } = operation;
        if !compares(op) || self.type_of(left) != Type::INT || self.type_of(right) != Type::FLOAT {
            return None;
        }
        let literal = self.as_whole_number(right);
        if literal.is_some() || !self.is_loop_condition(operation) {
            return literal;
        }
        let bound = self.tree.value(right).map(|scalars| scalars[0].as_f32());
        let conversion = self.wrapped(right, "int");
        if bound.is_some_and(|bound| bound.fract() == 0.0 && bound.abs() <= LARGEST_SURE_INTEGER) {
            Some(conversion)
        } else {
            self.has(Feature::AppendixA).then(|| conversion.but(LOOP_FORM))
        }
    }

    /// No statement starts with a comparison, so one after a `;` is in the header of a `for`.
    fn is_loop_condition(&self, Operation { op, left, .. }: Operation) -> bool {
        let (before, _) = self.tokens_around(self.span_of(left));
        let previous = before.iter().rfind(|token| !token.is(TokenKind::LeftParen));
        compares(op) && previous.is_some_and(|token| token.is(TokenKind::Semicolon))
    }

    fn convert_an_operand(&self, operation: Operation) -> Option<Proposal> {
        let (operand, ty) = self.conversion_that_helps(operation)?;
        let proposal = self.conversion(operand, ty)?;
        if self.has(Feature::AppendixA)
            && self.tree.value(operand).is_none()
            && self.is_loop_condition(operation)
        {
            return Some(proposal.but(LOOP_FORM));
        }
        let Operation { op_span, left, right, .. } = operation;
        let is_number = matches!(self.tree.exprs[operand].kind, ExprKind::Literal);
        let parts = [self.span_of(left), op_span, self.span_of(right)];
        Some(if is_number && parts.into_iter().all(is_written_out) {
            proposal.even_in_argument()
        } else {
            proposal
        })
    }

    /// An operand, and the type as which the operator would apply to it.
    fn conversion_that_helps(&self, operation: Operation) -> Option<(Id<Expr>, Type)> {
        let Operation { op, left, right, .. } = operation;
        let is_float = |id| self.type_of(id).is_made_of(ScalarKind::Float);
        let is_constant = |id| self.tree.value(id).is_some();
        let differ_in_size = self.type_of(left).scalar() == self.type_of(right).scalar();
        let keeps_left = if self.assigns(operation) {
            true
        } else if differ_in_size {
            // A vector grows to fit a matrix, and a scalar to fit a vector. Of two vectors, the
            // longer is cut.
            let (left, right) = (self.type_of(left), self.type_of(right));
            left.is_matrix()
                || right.is_scalar()
                || left.is_vector() && right.is_vector() && left.rows() < right.rows()
        } else {
            // A float is kept, since converting it loses its fraction. Of two other operands, one
            // that is constant was more likely miswritten.
            is_float(left) || (!is_float(right) && is_constant(right) && !is_constant(left))
        };
        let (kept, converted) = if keeps_left { (left, right) } else { (right, left) };

        let kept = self.type_of(kept);
        let shape = self.type_of(converted).shape()?;
        let applies = |&ty: &Type| op.result(ty, kept).is_some() || op.result(kept, ty).is_some();
        let scalar = kept.scalar()?;
        let mut choices =
            [shape.rows, kept.rows()].map(|rows| Type::vector(scalar, rows)).into_iter();
        let ty = choices.find(|ty| *ty != self.type_of(converted) && applies(ty))?;
        Some((converted, ty))
    }
}

fn compares(op: BinaryOp) -> bool {
    op.result(Type::INT, Type::INT) == Some(Type::BOOL)
}
