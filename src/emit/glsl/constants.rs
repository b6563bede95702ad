//! Constants.

use super::Printer;
use super::dialect::Feature;
use crate::emit::decimal;
use crate::ir::Value;
use crate::lang::{Bits, Scalar, ScalarKind, Type};
use crate::source::Name;

impl Printer<'_> {
    /// An array or struct is declared once, however often it is used. So is a constant that has a
    /// precision, which no literal can have.
    pub(super) fn constant(&mut self, value: Value) {
        let (ty, scalars) = (self.ir[value].ty, self.ir.scalars(value).unwrap_or_default());
        let precision = self.ir[value].precision;
        if !ty.is_compound() && precision.is_none() {
            return self.spelled(ty, scalars);
        }
        let symbol = self.names.global(Name::EMPTY);
        self.names.bind(value, symbol);
        let definition = self.aside(|printer| {
            printer.put("const ");
            printer.declare(symbol, ty, precision);
            printer.put(" = ");
            printer.spelled(ty, scalars);
            printer.put(";\n");
        });
        self.constants += &definition;
        self.names.write(&mut self.out, symbol);
    }

    /// With no `scalars`, it is all zeros.
    pub(super) fn spelled(&mut self, ty: Type, scalars: &[Bits]) {
        let types = &self.ir.types;
        if let Some(scalar) = ty.scalar().filter(|_| ty.is_scalar()) {
            return self.literal(scalar, scalars.first().copied().unwrap_or_default());
        }
        self.type_name(ty);
        self.array_size(ty);
        self.put("(");
        let is_splat = ty.is_vector() && scalars.iter().all(|&bits| bits == scalars[0]);
        let count = if is_splat { 1 } else { types.part_count(ty) };
        self.separated(0..count, |printer, at| {
            let (part, own) = types.constant_part(ty, scalars, at);
            printer.spelled(part, own);
        });
        self.put(")");
    }

    fn literal(&mut self, scalar: Scalar, bits: Bits) {
        match scalar.kind {
            ScalarKind::Bool => self.put(if bits.as_bool() { "true" } else { "false" }),
            ScalarKind::Int if bits.as_i32() == i32::MIN => self.put("(-2147483647 - 1)"),
            ScalarKind::Int => self.number(bits.as_i32()),
            ScalarKind::Uint => {
                self.number(bits.as_u32());
                self.put("u");
            }
            ScalarKind::Float => self.float(bits.as_f32()),
        }
    }

    fn float(&mut self, value: f32) {
        if value.is_normal() || value == 0.0 || value.is_finite() && self.dialect.is_old() {
            self.put(&decimal::of(value, &mut ryu::Buffer::new()));
        } else if !self.dialect.is_old() {
            self.need(Feature::FLOAT_BITS);
            self.put("uintBitsToFloat(");
            self.literal(Scalar::UINT, Bits::from_f32(value));
            self.put(")");
        } else {
            let numerator = if value.is_nan() { 0.0 } else { value.signum() };
            self.put(&format!("({numerator:?} / 0.0)"));
        }
    }
}
