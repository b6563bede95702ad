//! What may follow a `.`: a swizzle, a field or `length()` (ESSL 3.00, sections 5.5 and 5.7).

use super::constants::part_of;
use super::reporting::suggest_spelling;
use super::scope::Symbol;
use super::{Checker, Named, Proposal};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Bits, Feature, Length, Precision, Swizzle, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

impl Checker<'_> {
    /// `base.name`
    pub fn select(&mut self, base: Id<Expr>, named: Named) -> Id<Expr> {
        let ty = self.type_of(base);
        let span = self.span_of(base).to(named.span);
        if ty.is_vector() {
            return match Swizzle::parse(self.text(named.name), ty.rows()) {
                Ok(swizzle) => self.swizzle(base, swizzle, span),
                Err(fault) => self.fail(self.no_such_swizzle(base, named, fault)),
            };
        }
        if ty == Type::ERROR {
            return self.wrong(span);
        }
        if self.is_native()
            && let Some(selected) = self.select_natively(base, named, span)
        {
            return selected;
        }
        let Some(&at) = self.field_numbers.get(&(ty, named.name)) else {
            return self.fail(self.no_such_field(ty, named));
        };
        // A sampler is no operand of `,` (ESSL 3.00, section 4.1.7).
        let is_sequence = matches!(self.tree.exprs[base].kind, ExprKind::Sequence(..));
        if is_sequence && self.tree.types.holds_opaque(ty) {
            let message = "a struct that holds a sampler cannot pass through `,`";
            return self.fail(Report::error(Code::SAMPLER, span, message));
        }
        self.field(base, at, span)
    }

    /// A swizzle of a scalar, or a member of a block of inputs or outputs. `None` if it is neither.
    fn select_natively(&mut self, base: Id<Expr>, named: Named, span: Span) -> Option<Id<Expr>> {
        let ty = self.type_of(base);
        if ty.is_scalar() {
            let count = Swizzle::parse(self.text(named.name), 1).ok()?.components().len();
            return Some(match count {
                _ if !self.require(Feature::ScalarSwizzles, named.span, "swizzles of scalars") => {
                    self.wrong(span)
                }
                1 => base,
                _ => {
                    let filler = self.tree.expr_lists.push([base]);
                    self.construct_node(
                        ExprKind::Construct(filler),
                        ty.resized(count as u8),
                        &[base],
                        span,
                    )
                }
            });
        }
        let block = self.as_port_block(base).filter(|_| !self.tree.types.is_array(ty))?;
        let Some(&at) = self.field_numbers.get(&(ty, named.name)) else {
            return self.select_per_vertex(base, block, named, span);
        };
        // The members follow their block among the variables.
        let member = Id::new(block.index() + 1 + at as usize);
        self.note_use(named.span, Symbol::Variable(member));
        Some(self.with_subscripts_of(base, member, span))
    }

    #[cold]
    fn no_such_swizzle(
        &self,
        base: Id<Expr>,
        Named { name, span }: Named,
        fault: impl Into<String>,
    ) -> Report {
        let Expr { ty, span: vector, .. } = self.tree.exprs[base];
        let word = self.text(name);
        let message = format!("`{word}` is no swizzle of `{}`", self.spell(ty));
        let report = Report::error(Code::BAD_SWIZZLE, span, message);
        let takes_vector = |row: &BuiltinFunction| {
            row.signatures.iter().any(|signature| signature.result_for(&[ty]).is_some())
        };
        if self.function_row(name).is_some_and(takes_vector) {
            let proposal =
                Proposal::new(vector.to(span), format!("call it as a function: `{word}(x)`"))
                    .before(vector, format!("{word}("))
                    .instead(Span::new(vector.end, span.end), ")");
            return self.propose(report, proposal.guessed());
        }
        let [position, color] = ["xyzw", "rgba"].map(|letters| &letters[..usize::from(ty.rows())]);
        report.label(fault).help(format!("its components are `{position}`, or `{color}`"))
    }

    #[cold]
    fn no_such_field(&self, ty: Type, Named { name, span }: Named) -> Report {
        let text = self.text(name);
        let message = format!("`{}` has no field `{text}`", self.spell(ty));
        let report = Report::error(Code::NO_SUCH_FIELD, span, message);
        let field_names = self.tree.types.fields(ty).iter().map(|field| self.text(field.name));
        match nearest(text, field_names) {
            Some(meant) => suggest_spelling(report, span, meant),
            None if ty.is_scalar() => {
                report.help("a scalar has no swizzles; use a constructor, as in `vec3(x)`")
            }
            None if text == "length" && self.tree.types.is_array(ty) => {
                let report = report.help("ESSL 3.00 has `length()`, with parentheses");
                if self.has(Feature::ArrayValues) { report.fix(span, "length()") } else { report }
            }
            None if self.tree.types.subscripted(ty).is_some() => report.help("use a subscript"),
            None => report,
        }
    }

    #[cold]
    fn no_such_method(&self, ty: Type, Named { name, span }: Named) -> Report {
        let report = if self.has(Feature::ArrayValues) {
            Report::error(Code::NO_SUCH_FIELD, span, "the only method is `length()`, on an array")
        } else {
            self.not_in_version(span, "methods")
        };
        if ty.is_sampler() {
            let function = if self.has(Feature::LegacyTextures) { "texture2D" } else { "texture" };
            report.help(format!("read a texture with `{function}(sampler, uv)`"))
        } else if self.function_row(name).is_some() || self.is_function(name) {
            report.help(format!("call it as a function: `{}(x)`", self.text(name)))
        } else {
            report
        }
    }

    /// Field number `at` of a struct or block.
    pub(super) fn field(&mut self, base: Id<Expr>, at: u32, span: Span) -> Id<Expr> {
        let whole = self.tree.exprs[base];
        let Some(definition) = self.tree.types.as_struct(whole.ty) else { return self.wrong(span) };
        let field = definition.fields[at as usize];
        let node = self.node(ExprKind::Field(base, at), field.ty, span, &[base]);
        let value = whole.value.map(|value| part_of(value, field.first_scalar));
        self.add(Expr { value, precision: field.precision, ..node })
    }

    pub(super) fn swizzle(
        &mut self,
        mut base: Id<Expr>,
        mut swizzle: Swizzle,
        span: Span,
    ) -> Id<Expr> {
        // Two swizzles become one, so that no chain of them deepens the tree. The first that repeats
        // a component stays in sight, as in `v.xx.x`, since it forbids assignment.
        if let ExprKind::Swizzle(vector, inner) = self.tree.exprs[base].kind
            && (!inner.repeats_a_component()
                || matches!(self.tree.exprs[vector].kind, ExprKind::Swizzle(..)))
        {
            base = vector;
            swizzle = inner.then(swizzle);
        }
        let Some(scalar) = self.type_of(base).scalar() else { return self.wrong(span) };
        let picked = swizzle.components();
        let ty = Type::vector(scalar, picked.len() as u8);
        let mut node = self.node(ExprKind::Swizzle(base, swizzle), ty, span, &[base]);
        if let Some(whole) = self.tree.value(base) {
            let mut scalars = [Bits::ZERO; Swizzle::LONGEST];
            for (scalar, &component) in scalars.iter_mut().zip(picked) {
                *scalar = whole[usize::from(component)];
            }
            node.value = Some(self.constant(&scalars[..picked.len()]));
        }
        self.add(node)
    }

    /// `base.name(arguments)`
    pub(super) fn method(
        &mut self,
        base: Id<Expr>,
        name: Named,
        has_arguments: bool,
        close: Span,
    ) -> Id<Expr> {
        let ty = self.type_of(base);
        let span = self.span_of(base).to(close);
        if ty == Type::ERROR {
            return self.wrong(span);
        }
        let is_length = self.text(name.name) == "length" && !has_arguments;
        let is_short = self.has(Feature::VectorLengths) && (ty.is_vector() || ty.is_matrix());
        if !is_length || !(is_short || self.tree.types.is_array(ty)) {
            return self.fail(self.no_such_method(ty, name));
        }
        if !self.require(Feature::ArrayValues, name.span, "methods") {
            return self.wrong(span);
        }
        let length = match self.tree.types.as_declared_array(ty) {
            Some((_, Length::Runtime)) => None,
            Some((_, Length::Unsized))
                if self.has(Feature::LateLengths) && !self.is_block(base) =>
            {
                None
            }
            Some((_, Length::Unsized)) => {
                match self.length_so_far(base).filter(|_| !self.is_native()) {
                    None => return self.fail(self.needs_size(base)),
                    so_far => so_far,
                }
            }
            _ => Some(self.tree.types.part_count(ty)),
        };
        let mut node = self.node(ExprKind::Length(base), Type::INT, span, &[base]);
        // It has no precision of its own, like a literal (ESSL 3.00, section 4.1.9).
        node.precision = length.is_none().then_some(Precision::High);
        // A block of inputs or outputs is no value, so nothing of it is evaluated.
        if !node.has_side_effects || self.as_port_block(base).is_some() {
            node.value = length.map(|length| self.constant(&[Bits::from_u32(length)]));
        }
        self.add(node)
    }
}
