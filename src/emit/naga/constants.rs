//! Constants. A large one that several functions use is a *table*, and has a function of its own.

use naga::{Expression, FunctionResult, Literal, Span, Statement};

use super::{Emitter, Expr, Translated, types};
use crate::ir::{Module, Value};
use crate::lang::{Bits, ScalarKind, Type};
use crate::source::Map;

/// A constant with no more scalars than a matrix is spelled out by each function that uses it.
const MOST_REPEATED: usize = 16;

/// The larger constants that several functions use, in the order of their second use.
pub(super) fn tables(ir: &Module<'_>) -> Vec<Value> {
    let mut tables = Vec::new();
    // By constant: the one body that has used it, or `None` once a second has.
    let mut only_users = Map::default();
    for body in ir.bodies() {
        ir.walk(body, &mut |id| {
            for &argument in ir.arguments(id) {
                if ir.scalars(argument).is_none_or(|scalars| scalars.len() <= MOST_REPEATED) {
                    continue;
                }
                let only_user = only_users.entry(argument).or_insert(Some(body));
                if only_user.is_some_and(|user| user != body) {
                    *only_user = None;
                    tables.push(argument);
                }
            }
        });
    }
    tables
}

/// Whether every reader makes the same float of the shortest decimal, which naga writes. Some drop
/// the sign of zero or flush a subnormal, and some go by way of a double: that rounds twice, and
/// puts the largest float's digits out of range.
fn survives_as_text(number: f32) -> bool {
    /// Every whole number up to this one is written exactly.
    const EXACT: f32 = (1 << f32::MANTISSA_DIGITS) as f32;
    if !number.is_normal() {
        let is_positive_zero = number.to_bits() == 0;
        return is_positive_zero;
    }
    if number.fract() == 0.0 && number.abs() <= EXACT {
        return true;
    }
    let double = number.to_string().parse::<f64>().unwrap_or(f64::INFINITY);
    double as f32 == number && double.abs() <= f32::MAX.into()
}

impl Emitter<'_> {
    /// Spells a constant out once, in a function that gives it. naga's own constants cannot hold
    /// a bitcast.
    pub(super) fn define_table(&mut self, table: Value) {
        self.function.name = Some("table".into());
        self.function.result =
            Some(FunctionResult { ty: self.ty(self.ir[table].ty), binding: None });
        let value = Some(self.expression(table));
        self.push(Statement::Return { value });
        let function = self.finish_function();
        self.tables.insert(table, self.module.functions.append(function, Span::UNDEFINED));
    }

    pub(super) fn constant(&mut self, value: Value) -> Translated {
        if let Some(&function) = self.tables.get(&value) {
            let result = Some(self.add(Expression::CallResult(function)));
            self.push(Statement::Call { function, arguments: Vec::new(), result });
            return Translated { expression: result, ..Translated::default() };
        }
        let expression = self.spell(self.ir[value].ty, self.ir.scalars(value).unwrap_or_default());
        Translated { expression: Some(expression), is_constant: true, ..Translated::default() }
    }

    /// With no `scalars`, it is all zeros.
    pub(super) fn spell(&mut self, ty: Type, scalars: &[Bits]) -> Expr {
        let first = scalars.first().copied().unwrap_or_default();
        let expression = match ty.scalar() {
            Some(scalar) if ty.is_scalar() => self.spell_scalar(scalar.kind, first),
            _ if ty.is_vector() && scalars.iter().all(|&bits| bits == first) => {
                let value = self.spell(ty.resized(1), &[first]);
                Expression::Splat { size: types::vector_size(ty.rows()), value }
            }
            _ if scalars.iter().all(|&bits| bits == Bits::ZERO) => {
                Expression::ZeroValue(self.ty(ty))
            }
            _ => {
                let types = &self.ir.types;
                let part = |at| {
                    let (part_type, part_scalars) = types.constant_part(ty, scalars, at);
                    self.spell(part_type, part_scalars)
                };
                let components = (0..types.part_count(ty)).map(part).collect();
                Expression::Compose { components, ty: self.ty(ty) }
            }
        };
        self.add(expression)
    }

    fn spell_scalar(&mut self, kind: ScalarKind, bits: Bits) -> Expression {
        Expression::Literal(match kind {
            ScalarKind::Float if survives_as_text(bits.as_f32()) => Literal::F32(bits.as_f32()),
            ScalarKind::Float => return self.float_from_bits(bits),
            ScalarKind::Int => Literal::I32(bits.as_i32()),
            ScalarKind::Uint => Literal::U32(bits.as_u32()),
            ScalarKind::Bool => Literal::Bool(bits.as_bool()),
        })
    }

    fn float_from_bits(&mut self, bits: Bits) -> Expression {
        let mut expr = self.add(Expression::Literal(Literal::U32(bits.as_u32())));
        // WGSL refuses a constant expression with no finite value.
        if !bits.as_f32().is_finite() {
            expr = self.through_variable(Type::UINT, expr);
        }
        Expression::Bitcast { expr, ty: self.ty(Type::FLOAT) }
    }
}
