//! Subscripts on arrays, matrices and vectors (ESSL 3.00, sections 5.5 to 5.7).

use super::Checker;
use super::constants::part_of;
use crate::diagnostic::{Code, Report};
use crate::lang::{BuiltinVariable, Contents, Extension, Feature, Swizzle, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Role, Storage};

impl Checker<'_> {
    /// `base[index]`, which ends at `close`.
    pub fn subscript(&mut self, base: Id<Expr>, index: Id<Expr>, close: Span) -> Id<Expr> {
        let whole = self.tree.exprs[base];
        let span = whole.span.to(close);
        if self.any_wrong(&[base, index]) {
            self.note_use_of_wrong(index, Type::INT);
            return self.wrong(span);
        }
        let Some((element, mut length)) = self.tree.types.subscripted(whole.ty) else {
            let message = format!("`{}` is not an array, matrix or vector", self.spell(whole.ty));
            return self.fail(Report::error(Code::BAD_SUBSCRIPT, whole.span, message));
        };
        if !self.require_integer(index) {
            return self.wrong(span);
        }
        let mut node = self.node(ExprKind::Index(base, index), element, span, &[base, index]);
        // The subscript only picks, so its own precision plays no part.
        node.precision = whole.precision;

        let Some(position) = self.integer(index) else {
            if let Some(report) = self.fault_in_computed_subscript(base, index, element) {
                return self.fail(report);
            }
            node.has_computed_subscript = true;
            return self.add(node);
        };
        let is_unsized = whole.ty.is_compound() && self.is_unsized(whole.ty);
        if is_unsized {
            length = self.bound_of_unsized(base).unwrap_or(length);
        }
        let position = match self.position_in_range(base, index, position, length) {
            Ok(position) => position,
            Err(report) => return self.fail(report),
        };
        if is_unsized {
            self.note_subscript_of_unsized(base, position);
        }
        // `v.zyx[0]` is `v.z`.
        if let ExprKind::Swizzle(mut vector, swizzle) = whole.kind {
            let mut component = swizzle.components()[position as usize];
            // Chromium looks through every swizzle here, so `v.xx.xy[0]` can be assigned.
            if let ExprKind::Swizzle(source, inner) = self.tree.exprs[vector].kind {
                vector = source;
                component = inner.components()[usize::from(component)];
            }
            return self.swizzle(vector, Swizzle::new([component]), span);
        }
        if let Some(value) = whole.value {
            let scalars_before = position.saturating_mul(self.tree.types.contents(element).scalars);
            node.value = Some(part_of(value, scalars_before));
        }
        self.add(node)
    }

    /// A constant subscript must be in range (ESSL 3.00, section 4.1.9).
    fn position_in_range(
        &mut self,
        base: Id<Expr>,
        index: Id<Expr>,
        position: i64,
        length: u32,
    ) -> Result<u32, Report> {
        let span = self.span_of(index);
        // `gl_FragData` is as long as the device allows, even if the shader has not asked for that.
        if position > 0 && self.as_builtin_variable(base) == Some(BuiltinVariable::FragData) {
            if !self.has(Feature::FragDataIndex) {
                let what = format!("gl_FragData[{position}]");
                return Err(self.ask_for_extension(Extension::DrawBuffers, &what, span));
            }
            self.note_feature(Feature::FragDataIndex, span);
        }
        if !(0..i64::from(length)).contains(&position) {
            let message = format!("`{}` has no element {position}", self.spell(self.type_of(base)));
            let report = Report::error(Code::OUT_OF_RANGE, span, message);
            return Err(report.label(format!("must be from 0 to {}", length - 1)));
        }
        Ok(position as u32)
    }

    fn fault_in_computed_subscript(
        &mut self,
        base: Id<Expr>,
        index: Id<Expr>,
        element: Type,
    ) -> Option<Report> {
        if self.unseen.is_partial && self.tree.has_unseen_value(index) {
            return None;
        }
        let span = self.span_of(index);
        if self.is_unsized(self.type_of(base)) && !self.takes_any_subscript(base) {
            return Some(self.needs_size(base));
        }
        if let Some(what) = self.needs_constant_subscript(base, element) {
            return Some(self.not_constant(index, &format!("the subscript of {what}")));
        }
        if self.has(Feature::ChromiumFolding) && self.ends_in_negative_constant(index) {
            return Some(Report::error(Code::OUT_OF_RANGE, span, "a subscript cannot be negative"));
        }
        // The rule for samplers holds for structs that have them too (ESSL 3.00, section 4.1.8).
        let Contents { opaques, images, .. } = self.tree.types.contents(element);
        let is_counter = self.tree.types.without_array(element) == Type::ATOMIC_COUNTER;
        if opaques > images && !is_counter && !self.has(Feature::ComputedSamplerIndex) {
            const RULE: &str = "a subscript that may lead to a sampler must be constant";
            // Drivers let it pass too, and lights that each have a shadow map depend on that.
            if !self.is_native() {
                self.tolerate(span, RULE);
            } else if self.tree.version.is_essl() {
                self.report(Report::warning(Code::NOT_PORTABLE, span, RULE));
            }
        }
        None
    }

    /// Chromium refuses `a[(i, -1)]`, though it lets `a[(i, 99)]` pass. It reads a `uint` here as
    /// an `int`.
    fn ends_in_negative_constant(&self, mut index: Id<Expr>) -> bool {
        while let ExprKind::Sequence(_, second) = self.tree.exprs[index].kind {
            index = second;
        }
        self.integer(index).is_some_and(|value| (value as i32) < 0)
    }

    /// What `base` is, for a message, if it is an array that takes constant subscripts only
    /// (ESSL 3.00, sections 4.1.7, 4.3.6 and 4.3.7).
    fn needs_constant_subscript(&self, mut base: Id<Expr>, element: Type) -> Option<&'static str> {
        if element.is_sampler() && !self.has(Feature::ComputedSamplerIndex) {
            return Some("an array of samplers");
        }
        if self.is_native()
            && self.tree.types.contents(element).images > 0
            && !self.has(Feature::ComputedImageIndex)
        {
            return Some("an array of images");
        }
        while let Some(operand) = self.tree.passed_through(base) {
            base = operand;
        }
        let ExprKind::Variable(id) = self.tree.exprs[base].kind else { return None };
        let variable = &self.tree.variables[id];
        match (variable.storage, variable.builtin) {
            (Storage::Block, _) if !self.has(Feature::ComputedBlockIndex) => {
                Some("an array of uniform blocks")
            }
            (Storage::Buffer, _) if !self.has(Feature::ComputedStorageIndex) => {
                Some("an array of storage blocks")
            }
            (_, Some(BuiltinVariable::FragData)) if !self.has(Feature::ComputedFragDataIndex) => {
                Some("`gl_FragData`")
            }
            (_, None)
                if self.tree.role(variable) == Some(Role::FragmentOutput)
                    && !self.has(Feature::ComputedOutputIndex)
                    && (!self.is_native() || variable.ty.is_compound()) =>
            {
                Some("a fragment output")
            }
            _ => None,
        }
    }
}
