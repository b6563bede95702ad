//! Constructors.

use super::{Checker, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Shape, Type, fold};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind};

impl Checker<'_> {
    pub(super) fn construct(
        &mut self,
        of: Specifier,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Id<Expr> {
        if of.size.is_some() && !self.require(Feature::ArrayValues, of.span, "array constructors") {
            return self.wrong(span);
        }
        if of.element == Type::ERROR || self.any_wrong(arguments) {
            return self.wrong(span);
        }
        let name = || self.spell(of.element);
        if of.element == Type::VOID || of.element.is_sampler() || arguments.is_empty() {
            let message = match arguments {
                [] => format!("the constructor of `{}` needs arguments", name()),
                _ => format!("`{}` has no constructor", name()),
            };
            return self.fail(Report::error(Code::BAD_CONSTRUCTOR, span, message));
        }
        let ty = match of.size {
            Some(size) => {
                self.array_type(of.element, size.length.unwrap_or(arguments.len() as u32))
            }
            None => of.element,
        };
        let is_valid = match ty.shape() {
            Some(shape) => {
                let fault = self.fault_in_components(ty, shape, arguments, span);
                fault.map(|report| self.report(report)).is_none()
            }
            None => ty != Type::ERROR && self.require_parts(ty, arguments, span),
        };
        if !is_valid {
            return self.wrong(span);
        }
        let list = self.tree.expr_lists.push(arguments.iter().copied());
        let mut node = self.node(ExprKind::Construct(list), ty, span, arguments);
        if !of.element.takes_precision() {
            node.precision = None;
        }
        if arguments.iter().any(|&id| self.tree.exprs[id].value.is_none()) {
            return self.add(node);
        }
        let operands = arguments.iter().filter_map(|&id| self.operand(id));
        let folded = ty.shape().map(|shape| fold::construct(shape, operands));
        if folded.is_none() {
            node.value = self.afford_constant(ty, span).then(|| self.concatenate(arguments));
        }
        self.add_folded(node, folded)
    }

    fn concatenate(&mut self, parts: &[Id<Expr>]) -> Constant {
        let whole = self.constant(&[]);
        for &part in parts {
            let Expr { value, ty, .. } = self.tree.exprs[part];
            let start = value.map_or(0, Constant::index);
            let len = self.tree.types.contents(ty).scalars as usize;
            self.tree.constants.extend_from_within(start..start + len);
        }
        whole
    }

    #[inline]
    fn fault_in_components(
        &self,
        ty: Type,
        shape: Shape,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Report> {
        let fault =
            |span, message: String| Some(Report::error(Code::BAD_CONSTRUCTOR, span, message));
        let (needed, mut supplied) = (shape.components(), 0);
        for argument in arguments.iter().map(|&id| &self.tree.exprs[id]) {
            let Some(part) = argument.ty.shape() else {
                let (ty, from) = (self.spell(ty), self.spell(argument.ty));
                return fault(argument.span, format!("`{ty}` cannot be made from `{from}`"));
            };
            if part.columns > 1 && shape.columns > 1 {
                let message = "a matrix that is made from a matrix takes no other argument";
                return if arguments.len() == 1 {
                    None
                } else {
                    fault(argument.span, message.into())
                };
            }
            if supplied >= needed {
                let message = format!("`{}` is full before this argument", self.spell(ty));
                return fault(argument.span, message).map(|it| it.help("remove it"));
            }
            supplied += part.components();
        }
        if supplied == 1 || supplied >= needed {
            return None;
        }
        let ty = self.spell(ty);
        fault(span, format!("`{ty}` needs {needed} components, but gets {supplied}"))
    }

    /// An array or struct takes one argument of the exact type for each of its parts.
    fn require_parts(&mut self, ty: Type, arguments: &[Id<Expr>], span: Span) -> bool {
        let count = self.tree.types.part_count(ty);
        if arguments.len() != count as usize {
            let (ty, supplied) = (self.spell(ty), arguments.len());
            let message =
                format!("`{ty}` takes one argument for each of {count} parts, not {supplied}");
            self.error(Code::BAD_CONSTRUCTOR, span, message);
            return false;
        }
        (0..).zip(arguments).all(|(at, &argument)| {
            let field = self.tree.types.as_struct(ty).map(|it| it.fields[at as usize].span);
            let cause = field.map(|span| (span, "the field that it is for"));
            if !self.require_type(argument, self.tree.types.part(ty, at), cause) {
                return false;
            }
            let holds_sampler = self.tree.types.contents(self.type_of(argument)).samplers > 0;
            if holds_sampler {
                self.error(
                    Code::SAMPLER,
                    self.span_of(argument),
                    "a constructor cannot take a sampler",
                );
            }
            !holds_sampler
        })
    }
}
