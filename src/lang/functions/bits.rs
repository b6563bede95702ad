//! The built-in functions on the bits of numbers that ESSL 3.00 lacks (GLSL 4.60, sections 8.3, 8.4
//! and 8.8). [`table`] says how to read a row.

use super::math::{FIRST, HIGH, MEDIUM};
use super::patterns::*;
use super::{BuiltinFunction, table};
use crate::lang::Builtin::*;
use crate::lang::{Precision, ResultPrecision};

const LOW: ResultPrecision = ResultPrecision::Fixed(Precision::Low);

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "frexp" Frexp, HIGH, "The significand; the exponent goes to the second argument." {
        BitFunctions => GEN(GEN, GEN_I); Doubles => GEN_D(GEN_D, GEN_I);
    }
    "ldexp" Ldexp, HIGH, "x times 2 to an integer power." {
        BitFunctions => GEN(GEN, GEN_I); Doubles => GEN_D(GEN_D, GEN_I);
    }
    "packSnorm4x8" PackSnorm4x8, HIGH, "Four values in -1..1 as a byte each." {
        BytePacking => UINT(VEC4);
    }
    "unpackSnorm4x8" UnpackSnorm4x8, MEDIUM, "The inverse of packSnorm4x8." {
        BytePacking => VEC4(UINT);
    }
    "packUnorm4x8" PackUnorm4x8, HIGH, "Four values in 0..1 as a byte each." {
        BytePacking => UINT(VEC4);
    }
    "unpackUnorm4x8" UnpackUnorm4x8, MEDIUM, "The inverse of packUnorm4x8." {
        BytePacking => VEC4(UINT);
    }
    "packDouble2x32" PackDouble2x32, HIGH, "The double with these low and high bits." {
        Doubles => DOUBLE(UVEC2);
    }
    "unpackDouble2x32" UnpackDouble2x32, HIGH, "The inverse of packDouble2x32." {
        Doubles => UVEC2(DOUBLE);
    }
    "bitfieldExtract" BitfieldExtract, FIRST, "Some bits of a value; takes value, offset, count." {
        BitFunctions => GEN_I(GEN_I, INT, INT); BitFunctions => GEN_U(GEN_U, INT, INT);
    }
    "bitfieldInsert" BitfieldInsert, FIRST, "Replaces some bits; takes base, new bits, offset, count." {
        BitFunctions => GEN_I(GEN_I, GEN_I, INT, INT); BitFunctions => GEN_U(GEN_U, GEN_U, INT, INT);
    }
    "bitfieldReverse" BitfieldReverse, HIGH, "The bits in the opposite order." {
        BitFunctions => GEN_I(GEN_I); BitFunctions => GEN_U(GEN_U);
    }
    "bitCount" BitCount, LOW, "How many bits are set." {
        BitFunctions => GEN_I(GEN_I); BitFunctions => GEN_I(GEN_U);
    }
    "findLSB" FindLsb, LOW, "The lowest bit that is set, or -1." {
        BitFunctions => GEN_I(GEN_I); BitFunctions => GEN_I(GEN_U);
    }
    "findMSB" FindMsb, LOW, "The highest bit that differs from the sign, or -1." {
        BitFunctions => GEN_I(GEN_I); BitFunctions => GEN_I(GEN_U);
    }
    "uaddCarry" AddCarry, HIGH, "x + y; the carry goes to the third argument." {
        BitFunctions => GEN_U(GEN_U, GEN_U, GEN_U);
    }
    "usubBorrow" SubtractBorrow, HIGH, "x - y; the borrow goes to the third argument." {
        BitFunctions => GEN_U(GEN_U, GEN_U, GEN_U);
    }
    "umulExtended" MultiplyExtended, HIGH, "x * y in 64 bits; takes x, y, high half, low half." {
        BitFunctions => VOID(GEN_U, GEN_U, GEN_U, GEN_U);
    }
    "imulExtended" MultiplyExtended, HIGH, "umulExtended for signed integers." {
        BitFunctions => VOID(GEN_I, GEN_I, GEN_I, GEN_I);
    }
};
