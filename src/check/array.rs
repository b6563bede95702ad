//! Types as declarations write them, and array sizes (GLSL 4.60, section 4.1.9).

use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::limits::ARRAY_DIMENSIONS;
use crate::lang::{Feature, Length, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

/// The length of an array whose size has been reported as wrong.
const WRONG_LENGTH: u32 = 0;

/// `[length]` or `[]`: the last pair of brackets in a row, and so the innermost array.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArraySize {
    pub(super) length: Option<u32>,
    pub(super) span: Span,
    /// The pair before it.
    outer: Option<Id<ArraySize>>,
}

impl ArraySize {
    pub(super) fn is_wrong(self) -> bool {
        self.length == Some(WRONG_LENGTH)
    }
}

/// `vec3`, `Light[4]` or `struct { ... }`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Specifier {
    /// The type without `size`.
    pub element: Type,
    pub size: Option<ArraySize>,
    /// Its first token.
    pub span: Span,
    pub defines_struct: bool,
}

/// `name` or `name[size]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator {
    pub name: Named,
    pub size: Option<ArraySize>,
}

impl Checker<'_> {
    /// A pair of brackets, which comes after `count` others. `outer` is the last of those.
    pub fn array_size(
        &mut self,
        length: Option<Id<Expr>>,
        span: Span,
        outer: Option<ArraySize>,
        count: usize,
    ) -> ArraySize {
        let wrong = ArraySize { length: Some(WRONG_LENGTH), span, outer: None };
        if let Some(outer) = outer {
            if outer.is_wrong() || !self.require_arrays_of_arrays(span) {
                return ArraySize { span: outer.span, ..wrong };
            }
            if count >= usize::from(ARRAY_DIMENSIONS) {
                self.too_many_dimensions(span);
                return wrong;
            }
        }
        let length = length.map(|id| self.array_length(id).unwrap_or(WRONG_LENGTH));
        ArraySize { length, span, outer: outer.map(|outer| self.outer_sizes.push(outer)) }
    }

    /// `None` once the reason is reported.
    fn array_length(&mut self, id: Id<Expr>) -> Option<u32> {
        if !self.require_integer(id) {
            return None;
        }
        let is_sequence = matches!(self.tree.exprs[id].kind, ExprKind::Sequence(..));
        let is_ruled_out = is_sequence && self.has(Feature::ArrayValues);
        let report = match self.integer(id).filter(|_| !is_ruled_out) {
            Some(length @ 1..) => return Some(length as u32),
            Some(length) => {
                let message = format!("an array needs at least one element, not {length}");
                Report::error(Code::ARRAY, self.span_of(id), message)
            }
            None if self.tree.has_unseen_value(id) => return None,
            None => self
                .not_constant(id, "an array's size")
                .help("size it for the most that it may need to hold"),
        };
        self.report(report);
        None
    }

    /// `second` is the second pair of brackets.
    fn require_arrays_of_arrays(&mut self, second: Span) -> bool {
        if self.is_native() {
            return self.require(Feature::ArraysOfArrays, second, "arrays of arrays");
        }
        let report = Report::error(Code::ARRAY, second, "there are no arrays of arrays");
        self.report(report.help("use one long array, or an array of structs that hold arrays"));
        false
    }

    #[cold]
    fn too_many_dimensions(&mut self, span: Span) {
        let message = format!("arrays may nest at most {ARRAY_DIMENSIONS} deep");
        self.error(Code::TOO_LARGE, span, message);
    }

    pub(super) fn array_type(&mut self, element: Type, length: u32) -> Type {
        if element == Type::ERROR || length == WRONG_LENGTH {
            return Type::ERROR;
        }
        self.tree.types.array(element, length)
    }

    /// The type that a specifier and a declarator's size make together. Each `[]` is left
    /// [unsized](Length::Unsized).
    #[inline(always)]
    pub fn written_type(&mut self, specifier: Specifier, size: Option<ArraySize>) -> Type {
        match (specifier.size, size) {
            (None, None) => specifier.element,
            (Some(first), Some(second))
                if first.is_wrong() || !self.require_arrays_of_arrays(second.span) =>
            {
                Type::ERROR
            }
            _ => {
                let inner = self.in_arrays(specifier.element, specifier.size);
                self.in_arrays(inner, size)
            }
        }
    }

    fn in_arrays(&mut self, mut ty: Type, mut size: Option<ArraySize>) -> Type {
        while let Some(ArraySize { length, span, outer }) = size {
            let types = &self.tree.types;
            if types.is_array(ty) && types.contents(ty).array_depth >= ARRAY_DIMENSIONS {
                self.too_many_dimensions(span);
                return Type::ERROR;
            }
            ty = match length {
                Some(length) => self.array_type(ty, length),
                None if ty == Type::ERROR => ty,
                None => self.tree.types.array_of(ty, Length::Unsized),
            };
            size = outer.map(|id| self.outer_sizes[id]);
        }
        ty
    }

    /// The same for what must have all its sizes. A `[]` takes its length from `initializer`.
    #[inline(always)]
    pub(super) fn declared_type(
        &mut self,
        specifier: Specifier,
        size: Option<ArraySize>,
        initializer: Option<Id<Expr>>,
    ) -> Type {
        let written = self.written_type(specifier, size);
        let Some(brackets) = size.or(specifier.size) else { return written };
        let given = initializer.map(|id| self.type_of(id));
        let ty = given.map_or(written, |given| self.sized_like(written, given));
        if given == Some(Type::ERROR) && self.lacks_size(ty, 0) {
            return Type::ERROR;
        }
        self.require_sizes(ty, 0, brackets.span)
    }

    /// `written`, with the length of each `[]` from the same array of `given`.
    pub(super) fn sized_like(&mut self, written: Type, given: Type) -> Type {
        let types = &self.tree.types;
        let (Some((element, length)), Some((given_element, given_length))) =
            (types.as_declared_array(written), types.as_declared_array(given))
        else {
            return written;
        };
        let element = self.sized_like(element, given_element);
        let is_implied = length == Length::Unsized && given_length != Length::Runtime;
        self.tree.types.array_of(element, if is_implied { given_length } else { length })
    }

    /// Whether any array of `ty` lacks a size, but for the outermost `exempt`.
    fn lacks_size(&self, ty: Type, exempt: usize) -> bool {
        self.tree.types.lengths(ty).skip(exempt).any(|length| length == Length::Unsized)
    }

    /// `ty`, or the error type once it is reported that it [lacks a size](Self::lacks_size).
    pub(super) fn require_sizes(&mut self, ty: Type, exempt: usize, brackets: Span) -> Type {
        if !self.lacks_size(ty, exempt) {
            return ty;
        }
        let report = Report::error(Code::ARRAY, brackets, "this array needs a size");
        self.report(report.help(if exempt == 0 {
            "only a variable with an array as its initialiser may leave it out"
        } else {
            "only the outermost array may leave it out"
        }));
        Type::ERROR
    }

    /// Reports `void` as the type of a variable, field or parameter (ESSL 3.00, section 4.1.1).
    #[inline]
    pub(super) fn refuse_void(&mut self, specifier: &mut Specifier) {
        if specifier.element == Type::VOID {
            self.error(Code::VOID, specifier.span, "only a function's result can be `void`");
            specifier.element = Type::ERROR;
        }
    }
}
