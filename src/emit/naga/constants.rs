//! Constants, and hiding one from WGSL, which refuses a constant expression with no finite value.

use naga::{Expression, FunctionResult, Literal, Span, Statement};

use super::{Builder, Expr, Known, types};
use crate::ir::{Module, Value};
use crate::lang::{Bits, ScalarKind, Type};
use crate::source::{Map, Name};

/// A constant with no more scalars than a matrix is spelled out by each function that uses it.
const MOST_REPEATED: usize = 16;

/// The larger constants that several functions use, in the order of their second use.
pub(super) fn tables(ir: &Module<'_>) -> Vec<Value> {
    let mut tables = Vec::new();
    // Until a second function has used it, the body that did first.
    let mut first_users = Map::default();
    for body in ir.bodies() {
        ir.walk(body, &mut |id| {
            for &argument in ir.arguments(id) {
                if ir.scalars(argument).is_some_and(|scalars| scalars.len() > MOST_REPEATED) {
                    let first_user = first_users.entry(argument).or_insert(Some(body));
                    tables.extend(first_user.take_if(|first| *first != body).map(|_| argument));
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
        return number.to_bits() == 0;
    }
    if number.fract() == 0.0 && number.abs() <= EXACT {
        return true;
    }
    let double = number.to_string().parse::<f64>().unwrap_or(f64::INFINITY);
    double as f32 == number && double.abs() <= f32::MAX.into()
}

impl Builder<'_> {
    /// Spells a constant out once, in a function that gives it. naga's own constants cannot hold
    /// a bitcast.
    pub(super) fn define_table(&mut self, table: Value) {
        self.function.name = Some("table".into());
        self.function.result =
            Some(FunctionResult { ty: self.ty(self.ir[table].ty), binding: None });
        let value = Some(self.get(table));
        self.push(Statement::Return { value });
        let function = self.finish_function();
        self.tables.insert(table, self.module.functions.append(function, Span::UNDEFINED));
    }

    pub(super) fn constant(&mut self, value: Value) -> Known {
        if let Some(&function) = self.tables.get(&value) {
            let result = Some(self.add(Expression::CallResult(function)));
            self.push(Statement::Call { function, arguments: Vec::new(), result });
            return Known { expression: result, ..Known::default() };
        }
        let expression = self.spell(self.ir[value].ty, self.ir.scalars(value).unwrap_or_default());
        Known { expression: Some(expression), is_constant: true, ..Known::default() }
    }

    /// With no `scalars`, it is all zeros.
    pub(super) fn spell(&mut self, ty: Type, scalars: &[Bits]) -> Expr {
        let (table, bits) = (&self.ir.types, scalars.first().copied().unwrap_or_default());
        let expression = match ty.scalar().filter(|_| ty.is_scalar()).map(|scalar| scalar.kind) {
            Some(ScalarKind::Float) if !bits.as_f32().is_finite() => {
                let bits = self.spell(Type::UINT, &[bits]);
                Expression::Bitcast { expr: self.opaque(Type::UINT, bits), ty: self.ty(ty) }
            }
            Some(ScalarKind::Float) if !survives_as_text(bits.as_f32()) => {
                Expression::Bitcast { expr: self.spell(Type::UINT, &[bits]), ty: self.ty(ty) }
            }
            Some(ScalarKind::Float) => Expression::Literal(Literal::F32(bits.as_f32())),
            Some(ScalarKind::Int) => Expression::Literal(Literal::I32(bits.as_i32())),
            Some(ScalarKind::Uint) => Expression::Literal(Literal::U32(bits.as_u32())),
            Some(ScalarKind::Bool) => Expression::Literal(Literal::Bool(bits.as_bool())),
            None if !ty.is_vector() && scalars.iter().all(|&it| it == Bits::ZERO) => {
                Expression::ZeroValue(self.ty(ty))
            }
            None if ty.is_vector() && scalars.iter().all(|&it| it == bits) => Expression::Splat {
                size: types::size(ty.rows()),
                value: self.spell(ty.resized(1), &[bits]),
            },
            None => {
                let part = |at| {
                    let (part, own) = table.constant_part(ty, scalars, at);
                    self.spell(part, own)
                };
                Expression::Compose {
                    components: (0..table.part_count(ty)).map(part).collect(),
                    ty: self.ty(ty),
                }
            }
        };
        self.add(expression)
    }

    /// The same value, by way of a variable.
    pub(super) fn opaque(&mut self, ty: Type, value: Expr) -> Expr {
        let variable = self.variable(Name::EMPTY, ty);
        self.store(variable, value);
        self.load(variable)
    }
}
