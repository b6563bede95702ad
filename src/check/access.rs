//! Subscripts, fields, swizzles and `.length()`.

use super::{Checker, Named};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::{Bits, BuiltinVariable, Extension, Feature, Swizzle, Type};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind, Role, Storage};

impl Checker<'_> {
    pub fn subscript(&mut self, base: Id<Expr>, index: Id<Expr>, close: Span) -> Id<Expr> {
        let (array, at) = (self.tree.exprs[base], self.span_of(index));
        let span = array.span.to(close);
        if self.any_wrong(&[base, index]) {
            return self.wrong(span);
        }
        let Some((element, length)) = self.tree.types.subscripted(array.ty) else {
            let message = format!("`{}` is not an array, matrix or vector", self.spell(array.ty));
            return self.fail(Report::error(Code::BAD_SUBSCRIPT, array.span, message));
        };
        if self.type_of(index) != Type::UINT && !self.require_type(index, Type::INT, None) {
            return self.wrong(span);
        }
        let mut node = self.node(ExprKind::Index(base, index), element, span, &[base, index]);
        node.precision = array.precision;
        let Some(position) = self.integer(index) else {
            node.has_computed_subscript = true;
            if let Some(what) = self.needs_constant_subscript(base, element) {
                return self.fail(self.not_constant(index, &format!("the subscript of {what}")));
            }
            if self.has(Feature::ChromiumFolding) && self.ends_in_negative_constant(index) {
                return self.fail(Report::error(
                    Code::OUT_OF_RANGE,
                    at,
                    "a subscript cannot be negative",
                ));
            }
            if self.tree.types.contents(element).samplers > 0
                && !self.has(Feature::ComputedSamplerIndex)
            {
                self.tolerate(at, "a subscript that may lead to a sampler must be constant");
            }
            return self.add(node);
        };
        if position > 0 && self.builtin_named(base) == Some(BuiltinVariable::FragData) {
            if !self.has(Feature::FragDataIndex) {
                let what = format!("gl_FragData[{position}]");
                return self.fail(self.ask_for_extension(Extension::DrawBuffers, &what, at));
            }
            self.note_feature(Feature::FragDataIndex, at);
        }
        let Some(position) = u32::try_from(position).ok().filter(|&it| it < length) else {
            let message = format!("`{}` has no element {position}", self.spell(array.ty));
            let report = Report::error(Code::OUT_OF_RANGE, at, message);
            return self.fail(report.label(format!("must be from 0 to {}", length - 1)));
        };
        self.note_distance(base, position + 1);
        if let ExprKind::Swizzle(vector, swizzle) = array.kind {
            return self.swizzle(
                vector,
                Swizzle::new([swizzle.components()[position as usize]]),
                span,
            );
        }
        let scalars_before = position.saturating_mul(self.tree.types.contents(element).scalars);
        node.value = array.value.map(|whole| part_of(whole, scalars_before));
        self.add(node)
    }

    /// Chromium refuses `a[(i, -1)]`, though it lets `a[(i, 99)]` pass. It reads a `uint` as an `int`.
    fn ends_in_negative_constant(&self, mut index: Id<Expr>) -> bool {
        while let ExprKind::Sequence(_, second) = self.tree.exprs[index].kind {
            index = second;
        }
        self.integer(index).is_some_and(|it| (it as i32) < 0)
    }

    fn needs_constant_subscript(&self, base: Id<Expr>, element: Type) -> Option<&'static str> {
        if element.is_sampler() && !self.has(Feature::ComputedSamplerIndex) {
            return Some("an array of samplers");
        }
        let base = std::iter::successors(Some(base), |&it| self.tree.passed_through(it)).last()?;
        let ExprKind::Variable(id) = self.tree.exprs[base].kind else { return None };
        let variable = &self.tree.variables[id];
        match (variable.storage, variable.builtin) {
            (Storage::Block, _) => Some("an array of uniform blocks"),
            (_, Some(BuiltinVariable::FragData)) if !self.has(Feature::ComputedFragDataIndex) => {
                Some("`gl_FragData`")
            }
            (_, None) if self.tree.role(variable) == Some(Role::FragmentOutput) => {
                Some("a fragment output")
            }
            _ => None,
        }
    }

    /// Whether `id` is a whole uniform block, or an array of them.
    pub(super) fn is_block(&self, id: Id<Expr>) -> bool {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].storage == Storage::Block,
            ExprKind::Index(base, _) => self.is_block(base),
            _ => false,
        }
    }

    /// `base.name`
    pub fn select(&mut self, base: Id<Expr>, named: Named) -> Id<Expr> {
        let (ty, span) = (self.type_of(base), self.span_of(base).to(named.span));
        if let Some(shape) = ty.shape().filter(|_| ty.is_vector()) {
            return match components(self.text(named.name), shape.rows) {
                Ok(swizzle) => self.swizzle(base, swizzle, span),
                Err(fault) => {
                    let (name, ty) = (self.text(named.name), self.spell(ty));
                    let message = format!("`{name}` is no swizzle of `{ty}`");
                    self.fail(Report::error(Code::BAD_SWIZZLE, named.span, message).label(fault))
                }
            };
        }
        let is_sequence = matches!(self.tree.exprs[base].kind, ExprKind::Sequence(..));
        match self.fields.get(&(ty, named.name)) {
            Some(_) if is_sequence && self.tree.types.contents(ty).samplers > 0 => {
                let message = "a struct that holds a sampler cannot pass through `,`";
                self.fail(Report::error(Code::SAMPLER, span, message))
            }
            Some(&at) => self.field(base, at, span),
            None if ty == Type::ERROR => self.wrong(span),
            None => self.fail(self.no_such_field(ty, named)),
        }
    }

    #[cold]
    fn no_such_field(&self, ty: Type, Named { name, span }: Named) -> Report {
        let (text, owner) = (self.text(name), self.spell(ty));
        let report =
            Report::error(Code::NO_SUCH_FIELD, span, format!("`{owner}` has no field `{text}`"));
        let fields = self.tree.types.as_struct(ty).map_or(&[][..], |it| &it.fields);
        match nearest(text, fields.iter().map(|field| self.text(field.name))) {
            Some(meant) => report.help(format!("did you mean `{meant}`?")).fix(span, meant),
            None if ty.is_scalar() => report.help("a scalar has no swizzles; use a constructor"),
            None if self.tree.types.subscripted(ty).is_some() => report.help("use a subscript"),
            None => report,
        }
    }

    pub(super) fn field(&mut self, base: Id<Expr>, at: u32, span: Span) -> Id<Expr> {
        let whole = self.tree.exprs[base];
        let Some(definition) = self.tree.types.as_struct(whole.ty) else { return self.wrong(span) };
        let field = definition.fields[at as usize];
        let node = self.node(ExprKind::Field(base, at), field.ty, span, &[base]);
        let value = whole.value.map(|whole| part_of(whole, field.first_scalar));
        self.add(Expr { value, precision: field.precision, ..node })
    }

    fn swizzle(&mut self, mut base: Id<Expr>, mut swizzle: Swizzle, span: Span) -> Id<Expr> {
        // A repeated component must stay in sight, since it forbids assignment.
        if let ExprKind::Swizzle(vector, inner) = self.tree.exprs[base].kind
            && (!inner.repeats_a_component() || self.tree.exprs[vector].height > 1)
        {
            (base, swizzle) = (vector, inner.then(swizzle));
        }
        let (picked, Some(scalar)) = (swizzle.components(), self.type_of(base).scalar()) else {
            return self.wrong(span);
        };
        let ty = Type::vector(scalar, picked.len() as u8);
        let mut node = self.node(ExprKind::Swizzle(base, swizzle), ty, span, &[base]);
        if let Some(whole) = self.tree.value(base) {
            let scalars: [Bits; 4] = std::array::from_fn(|at| {
                picked.get(at).map_or(Bits::ZERO, |&it| whole[usize::from(it)])
            });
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
        let (ty, span) = (self.type_of(base), self.span_of(base).to(close));
        if ty == Type::ERROR || !self.require(Feature::ArrayValues, name.span, "methods") {
            return self.wrong(span);
        }
        let length = self.tree.types.as_array(ty).map(|(_, length)| length);
        let Some(length) = length.filter(|_| self.text(name.name) == "length" && !has_arguments)
        else {
            let message = "the only method is `length()`, on an array";
            return self.fail(Report::error(Code::NO_SUCH_FIELD, name.span, message));
        };
        let length = self.note_distance(base, 0).unwrap_or(length);
        let mut node = self.node(ExprKind::Length(base), Type::INT, span, &[base]);
        node.precision = None;
        if !node.has_side_effects {
            node.value = Some(self.constant(&[Bits::from_u32(length)]));
        }
        self.add(node)
    }
}

fn part_of(whole: Constant, scalars_before: u32) -> Constant {
    Constant::new(whole.index() + scalars_before as usize)
}

/// The set that a letter is from, and the component that it names.
#[inline]
#[rustfmt::skip]
fn component(letter: u8) -> Option<(u8, u8)> {
    Some(match letter {
        b'x' => (0, 0), b'y' => (0, 1), b'z' => (0, 2), b'w' => (0, 3),
        b'r' => (1, 0), b'g' => (1, 1), b'b' => (1, 2), b'a' => (1, 3),
        b's' => (2, 0), b't' => (2, 1), b'p' => (2, 2), b'q' => (2, 3),
        _ => return None,
    })
}

/// The swizzle that `letters` spell for a vector of `size` components, or what is wrong with them.
#[inline]
fn components(letters: &str, size: u8) -> Result<Swizzle, &'static str> {
    const MIXED: &str = "take the letters from one of `xyzw`, `rgba` and `stpq`";
    let mut picked = [0; 4];
    let mut first_set = None;
    let mut highest = 0;
    for (at, letter) in letters.bytes().enumerate() {
        let (set, number) = component(letter).ok_or(MIXED)?;
        if *first_set.get_or_insert(set) != set {
            return Err(MIXED);
        }
        picked[at % picked.len()] = number;
        highest = highest.max(number);
    }
    let picked = picked.get(..letters.len()).ok_or("a swizzle has at most four letters")?;
    if highest >= size {
        return Err("the vector is too short for this");
    }
    Ok(Swizzle::new(picked.iter().copied()))
}
