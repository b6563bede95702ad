//! Constants.

use super::{Aside, Printer, TextFeature};
use crate::emit::decimal;
use crate::ir::Value;
use crate::lang::{Bits, Scalar, ScalarKind, Shape, Type};
use crate::source::Name;

impl Printer<'_> {
    /// An array or struct is declared once, however often it is used. So is a constant that has a
    /// precision, which no literal can have.
    pub(super) fn constant(&mut self, value: Value) {
        let constant = &self.ir[value];
        if constant.ty.is_compound() || constant.precision.is_some() {
            self.define_constant(value);
        } else {
            self.spell_constant(constant.ty, self.ir.scalars(value).unwrap_or_default());
        }
    }

    /// Prints its name too.
    #[cold]
    fn define_constant(&mut self, value: Value) {
        let ir = self.ir;
        let symbol = self.names.global(Name::EMPTY);
        self.names.bind(value, symbol);
        self.aside(Aside::ConstantsAndHelpers, |printer| {
            printer.put("const ");
            printer.declare(symbol, ir[value].ty, ir[value].precision);
            printer.put(" = ");
            printer.spell_constant(ir[value].ty, ir.scalars(value).unwrap_or_default());
            printer.put(";\n");
        });
        self.symbol(symbol);
    }

    /// With no `scalars`, it is all zeros.
    #[inline]
    pub(super) fn spell_constant(&mut self, ty: Type, scalars: &[Bits]) {
        match ty.shape() {
            Some(Shape { scalar, rows: 1, .. }) => {
                self.literal(scalar, scalars.first().copied().unwrap_or_default());
            }
            _ => self.constant_constructor(ty, scalars),
        }
    }

    fn constant_constructor(&mut self, ty: Type, scalars: &[Bits]) {
        self.type_name(ty);
        self.array_size(ty);
        self.put("(");
        match ty.shape() {
            // One scalar does for a vector whose components are all the same.
            Some(Shape { scalar, columns: 1, .. }) => {
                let first = scalars.first().copied().unwrap_or_default();
                if scalars.iter().all(|&bits| bits == first) {
                    self.literal(scalar, first);
                } else {
                    self.comma_separated(scalars, |printer, &bits| printer.literal(scalar, bits));
                }
            }
            Some(shape) if self.dialect.workarounds.scalarize_constructors => {
                self.comma_separated(0..shape.components() as usize, |printer, at| {
                    printer.literal(shape.scalar, scalars.get(at).copied().unwrap_or_default());
                });
            }
            _ => {
                let types = &self.ir.types;
                self.comma_separated(0..types.part_count(ty), |printer, position| {
                    let (part, own_scalars) = types.constant_part(ty, scalars, position);
                    printer.spell_constant(part, own_scalars);
                });
            }
        }
        self.put(")");
    }

    fn literal(&mut self, scalar: Scalar, bits: Bits) {
        match scalar.kind {
            ScalarKind::Float if scalar.is_double() => self.double(bits.as_f64()),
            ScalarKind::Float => self.float(bits.as_f32()),
            // Without its sign, the number would be too large for an `int`.
            ScalarKind::Int if bits.as_i32() == i32::MIN => self.put("(-2147483647 - 1)"),
            ScalarKind::Int => self.number(bits.as_i32()),
            ScalarKind::Uint => {
                self.number(bits.as_u32());
                self.put("u");
            }
            ScalarKind::Bool => self.put(if bits.as_bool() { "true" } else { "false" }),
        }
    }

    fn float(&mut self, value: f32) {
        if value.is_normal() || value == 0.0 {
            decimal::write(&mut self.out, value);
        } else {
            self.unusual_float(value);
        }
    }

    fn double(&mut self, value: f64) {
        if value.is_normal() || value == 0.0 {
            self.put(ryu::Buffer::new().format_finite(value));
            return self.put("lf");
        }
        let halves = [value.to_bits() as u32, (value.to_bits() >> u32::BITS) as u32];
        self.put("packDouble2x32(");
        self.spell_constant(Type::UINT.resized(2), &halves.map(Bits::from_u32));
        self.put(")");
    }

    /// No literal is infinite or NaN, and a reader may take a subnormal one for zero.
    #[cold]
    fn unusual_float(&mut self, value: f32) {
        if self.dialect.language.can_have(TextFeature::FloatBits) {
            self.need(TextFeature::FloatBits);
            self.put("uintBitsToFloat(");
            self.literal(Scalar::UINT, Bits::from_f32(value));
            self.put(")");
        } else if value.is_finite() {
            decimal::write(&mut self.out, value);
        } else if value.is_nan() {
            self.put("(0.0 / 0.0)");
        } else {
            self.put(if value > 0.0 { "(1.0 / 0.0)" } else { "(-1.0 / 0.0)" });
        }
    }
}
