//! Constructors (ESSL 3.00, section 5.4).

use super::conversion::is_conversion;
use super::mismatch::Cause;
use super::{Checker, Proposal, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Length, Shape, Type, fold};
use crate::source::{Id, List, Span};
use crate::tree::{Constant, Expr, ExprKind};

impl Checker<'_> {
    pub(super) fn construct(
        &mut self,
        specifier: Specifier,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Id<Expr> {
        let Some(ty) = self.constructed_type(specifier, arguments, span) else {
            return self.unconstructed(specifier, span);
        };
        let Some(kind) = self.constructor_kind(ty, arguments, span) else {
            return self.wrong(span);
        };
        match kind {
            // The parts may have been converted.
            ExprKind::Construct(parts)
                if ty.is_compound() && self.has(Feature::ImplicitConversions) =>
            {
                let parts = self.tree.expr_lists[parts].to_vec();
                self.construct_node(kind, ty, &parts, span)
            }
            _ => self.construct_node(kind, ty, arguments, span),
        }
    }

    /// A constructor or a conversion whose arguments fit.
    #[inline]
    pub(super) fn construct_node(
        &mut self,
        kind: ExprKind,
        ty: Type,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Id<Expr> {
        let mut node = self.node(kind, ty, span, arguments);
        if !self.tree.types.without_array(ty).takes_precision() {
            node.precision = None;
        }
        if self.are_constant(arguments) {
            node.value = self.fold_constructor(ty, arguments, span);
        }
        self.add(node)
    }

    /// `None` once the reason is reported.
    #[inline]
    fn constructed_type(
        &mut self,
        specifier: Specifier,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Type> {
        let Specifier { element, size, .. } = specifier;
        if size.is_some()
            && !self.require(Feature::ArrayValues, specifier.span, "array constructors")
        {
            return None;
        }
        if element == Type::ERROR || self.any_wrong(arguments) {
            return None;
        }
        if element == Type::VOID || element.is_opaque() || arguments.is_empty() {
            let name = self.spell(element);
            let message = match arguments {
                [] => format!("the constructor of `{name}` needs arguments"),
                _ => format!("`{name}` has no constructor"),
            };
            self.error(Code::BAD_CONSTRUCTOR, span, message);
            return None;
        }
        if size.is_none() {
            return Some(element);
        }
        let written = self.written_type(specifier, None);
        Some(self.sized_by_parts(written, arguments, span))
    }

    /// `float[](...)` is as long as its list of parts, and an inner `[]` as long as the first's is.
    pub(super) fn sized_by_parts(&mut self, written: Type, parts: &[Id<Expr>], span: Span) -> Type {
        let Some((element, length)) = self.tree.types.as_declared_array(written) else {
            return written;
        };
        let element = self.sized_like(element, self.type_of(parts[0]));
        let element = self.require_sizes(element, 0, span);
        self.array_type(
            element,
            if length == Length::Unsized { parts.len() as u32 } else { length.count() },
        )
    }

    /// Checks the arguments against `ty`. `None` once the reason is reported.
    #[inline]
    fn constructor_kind(
        &mut self,
        ty: Type,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<ExprKind> {
        let Some(shape) = ty.shape() else {
            return self.coerce_parts(ty, arguments, span).map(ExprKind::Construct);
        };
        if let &[only] = arguments
            && is_conversion(self.type_of(only), ty)
        {
            return Some(ExprKind::Convert(only));
        }
        if let Some(report) = self.fault_in_components(ty, shape, arguments, span) {
            self.report(report);
            return None;
        }
        Some(ExprKind::Construct(self.tree.expr_lists.push(arguments.iter().copied())))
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

    /// A scalar, vector or matrix takes its components from the arguments in order. There must be
    /// enough, and the last argument must give at least one (ESSL 3.00, section 5.4.2).
    #[inline]
    fn fault_in_components(
        &self,
        ty: Type,
        shape: Shape,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Report> {
        let error = |span, message: &str| Report::error(Code::BAD_CONSTRUCTOR, span, message);
        let needed = shape.components();
        let mut supplied = 0;
        for argument in arguments.iter().map(|&id| &self.tree.exprs[id]) {
            let Some(part) = argument.ty.shape() else {
                let message = format!(
                    "`{}` cannot be made from `{}`",
                    self.spell(ty),
                    self.spell(argument.ty)
                );
                return Some(error(argument.span, &message));
            };
            // The two matrices may differ in size.
            if part.is_matrix() && shape.is_matrix() {
                if !self.has(Feature::MatrixFromMatrix) {
                    let what = "matrices made from matrices";
                    return Some(self.version_lacks(
                        Feature::MatrixFromMatrix,
                        argument.span,
                        what,
                    ));
                }
                let message = "a matrix that is made from a matrix takes no other argument";
                return (arguments.len() > 1).then(|| error(argument.span, message));
            }
            if supplied >= needed {
                let message = format!("`{}` is full before this argument", self.spell(ty));
                return Some(error(argument.span, &message).help("remove it"));
            }
            supplied += part.components();
        }
        // One scalar fills a vector, or a matrix's diagonal.
        if supplied == 1 || supplied >= needed {
            return None;
        }
        let message =
            format!("`{}` needs {needed} components, but gets {supplied}", self.spell(ty));
        let report = error(span, &message);
        let last = self.span_of(*arguments.last()?);
        if ty == Type::VEC4 && supplied == needed - 1 {
            let proposal =
                Proposal::new(span, "add the fourth: for an opaque colour or a point, `1.0`");
            return Some(self.propose(report, proposal.after(last, ", 1.0").guessed()));
        }
        Some(report.help("give every component, or one scalar for them all"))
    }

    /// An array or struct takes one argument for each of its parts (ESSL 3.00, sections 5.4.3 and
    /// 5.4.4). `None` once the reason is reported.
    #[inline(never)]
    pub(super) fn coerce_parts(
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
            let cause =
                field.map(|field| Cause { span: field.span, label: "the field that it is for" });
            let Some(part) = self.coerce(argument, self.tree.types.part(ty, at as u32), cause)
            else {
                self.convert_later_parts(ty, arguments, at);
                return None;
            };
            if self.tree.types.holds_opaque(self.type_of(part)) {
                let message =
                    format!("a constructor cannot take {}", self.opaque_noun(self.type_of(part)));
                self.error(Code::SAMPLER, self.span_of(part), message);
                return None;
            }
            self.tree.expr_lists[parts][at] = part;
        }
        Some(parts)
    }

    /// Only the first argument that does not fit is reported, so its fix takes in the others.
    #[cold]
    fn convert_later_parts(&mut self, ty: Type, arguments: &[Id<Expr>], misfit: usize) {
        let Some(report) = self.sink.latest_error_at(self.span_of(arguments[misfit])) else {
            return;
        };
        for (at, &argument) in arguments.iter().enumerate().skip(misfit + 1) {
            self.extend_fix(report, argument, self.tree.types.part(ty, at as u32));
        }
    }
}
