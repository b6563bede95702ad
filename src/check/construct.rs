//! Constructors.

use super::conversion::is_conversion;
use super::{Checker, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Shape, Type, fold};
use crate::source::{Id, List, Span};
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
        let kind = match (ty.shape(), arguments) {
            (Some(_), &[only]) if is_conversion(self.type_of(only), ty) => ExprKind::Convert(only),
            (Some(shape), _) => match self.fault_in_components(ty, shape, arguments, span) {
                None => ExprKind::Construct(self.tree.expr_lists.push(arguments.iter().copied())),
                Some(report) => {
                    self.report(report);
                    return self.wrong(span);
                }
            },
            (None, _) => match self.coerce_parts(ty, arguments, span) {
                Some(parts) => ExprKind::Construct(parts),
                None => return self.wrong(span),
            },
        };
        let mut node = self.node(kind, ty, span, arguments);
        if !of.element.takes_precision() {
            node.precision = None;
        }
        if self.are_constant(arguments) {
            node.value = self.fold_constructor(ty, arguments, span);
        }
        self.add(node)
    }

    #[inline(never)]
    fn fold_constructor(
        &mut self,
        ty: Type,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Constant> {
        let Some(shape) = ty.shape() else {
            return self.afford_constant(ty, span).then(|| self.concatenate(arguments));
        };
        let folded = fold::construct(shape, arguments.iter().filter_map(|&id| self.operand(id)));
        Some(self.keep_folded(&folded, span))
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

    /// An array or struct takes one argument for each of its parts.
    #[inline(never)]
    fn coerce_parts(
        &mut self,
        ty: Type,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<List<Id<Expr>>> {
        if ty == Type::ERROR {
            return None;
        }
        let count = self.tree.types.part_count(ty);
        if arguments.len() != count as usize {
            let message = format!(
                "`{}` takes one argument for each of {count} parts, not {}",
                self.spell(ty),
                arguments.len()
            );
            self.error(Code::BAD_CONSTRUCTOR, span, message);
            return None;
        }
        let parts = self.tree.expr_lists.push(arguments.iter().copied());
        for (at, &argument) in arguments.iter().enumerate() {
            let field = self.tree.types.fields(ty).get(at);
            let cause = field.map(|field| (field.span, "the field that it is for"));
            let part = self.coerce(argument, self.tree.types.part(ty, at as u32), cause)?;
            if self.tree.types.contents(self.type_of(part)).samplers > 0 {
                self.error(
                    Code::SAMPLER,
                    self.span_of(part),
                    "a constructor cannot take a sampler",
                );
                return None;
            }
            self.tree.expr_lists[parts][at] = part;
        }
        Some(parts)
    }
}
