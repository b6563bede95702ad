//! The built-in functions on numbers. [`table`] says how to read a row.

use super::patterns::*;
use super::{BuiltinFunction, table};
use crate::lang::Builtin::*;
use crate::lang::{Precision, ResultPrecision};

// Where the result gets its precision.
const ARGS: ResultPrecision = ResultPrecision::HighestArgument;
pub(super) const FIRST: ResultPrecision = ResultPrecision::FirstArgument;
pub(super) const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);
pub(super) const MEDIUM: ResultPrecision = ResultPrecision::Fixed(Precision::Medium);

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "radians" Radians, ARGS, "Degrees to radians." { Core => GEN(GEN); }
    "degrees" Degrees, ARGS, "Radians to degrees." { Core => GEN(GEN); }
    "sin" Sin, ARGS, "The sine of an angle in radians." { Core => GEN(GEN); }
    "cos" Cos, ARGS, "The cosine of an angle in radians." { Core => GEN(GEN); }
    "tan" Tan, ARGS, "The tangent of an angle in radians." { Core => GEN(GEN); }
    "asin" Asin, ARGS, "The angle with this sine." { Core => GEN(GEN); }
    "acos" Acos, ARGS, "The angle with this cosine." { Core => GEN(GEN); }
    "atan" Atan, ARGS, "The angle with this tangent, or of the point given as y, x." {
        Core => GEN(GEN); Core => GEN(GEN, GEN);
    }
    "sinh" Sinh, ARGS, "The hyperbolic sine." { ExtendedMath => GEN(GEN); }
    "cosh" Cosh, ARGS, "The hyperbolic cosine." { ExtendedMath => GEN(GEN); }
    "tanh" Tanh, ARGS, "The hyperbolic tangent." { ExtendedMath => GEN(GEN); }
    "asinh" Asinh, ARGS, "The inverse of sinh." { ExtendedMath => GEN(GEN); }
    "acosh" Acosh, ARGS, "The non-negative inverse of cosh." { ExtendedMath => GEN(GEN); }
    "atanh" Atanh, ARGS, "The inverse of tanh." { ExtendedMath => GEN(GEN); }

    "pow" Pow, ARGS, "x to the power y; undefined for a negative x." { Core => GEN(GEN, GEN); }
    "exp" Exp, ARGS, "e to the power x." { Core => GEN(GEN); }
    "log" Log, ARGS, "The natural logarithm." { Core => GEN(GEN); }
    "exp2" Exp2, ARGS, "2 to the power x." { Core => GEN(GEN); }
    "log2" Log2, ARGS, "The logarithm to base 2." { Core => GEN(GEN); }
    "sqrt" Sqrt, ARGS, "The square root." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "inversesqrt" InverseSqrt, ARGS, "One over the square root." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }

    "abs" Abs, ARGS, "The value without its sign." {
        Core => GEN(GEN); ExtendedMath => GEN_I(GEN_I);
        Doubles => GEN_D(GEN_D);
    }
    "sign" Sign, ARGS, "-1, 0 or 1, by the value's sign." {
        Core => GEN(GEN); ExtendedMath => GEN_I(GEN_I);
        Doubles => GEN_D(GEN_D);
    }
    "floor" Floor, ARGS, "Rounds down." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "trunc" Trunc, ARGS, "Rounds towards zero." {
        ExtendedMath => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "round" Round, ARGS, "Rounds to nearest; halves go either way." {
        ExtendedMath => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "roundEven" RoundEven, ARGS, "Rounds to nearest; halves go to even." {
        ExtendedMath => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "ceil" Ceil, ARGS, "Rounds up." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "fract" Fract, ARGS, "x - floor(x)." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "mod" Mod, ARGS, "x - y * floor(x / y)." {
        Core => GEN(GEN, GEN); Core => GEN(GEN, FLOAT);
        Doubles => GEN_D(GEN_D, GEN_D); Doubles => GEN_D(GEN_D, DOUBLE);
    }
    "modf" Modf, ARGS, "The fraction; the whole part goes to the second argument." {
        ExtendedMath => GEN(GEN, GEN);
        Doubles => GEN_D(GEN_D, GEN_D);
    }
    "min" Min, ARGS, "The smaller of two values." {
        Core => GEN(GEN, GEN); Core => GEN(GEN, FLOAT);
        ExtendedMath => GEN_I(GEN_I, GEN_I); ExtendedMath => GEN_I(GEN_I, INT);
        UnsignedIntegers => GEN_U(GEN_U, GEN_U); UnsignedIntegers => GEN_U(GEN_U, UINT);
        Doubles => GEN_D(GEN_D, GEN_D); Doubles => GEN_D(GEN_D, DOUBLE);
    }
    "max" Max, ARGS, "The larger of two values." {
        Core => GEN(GEN, GEN); Core => GEN(GEN, FLOAT);
        ExtendedMath => GEN_I(GEN_I, GEN_I); ExtendedMath => GEN_I(GEN_I, INT);
        UnsignedIntegers => GEN_U(GEN_U, GEN_U); UnsignedIntegers => GEN_U(GEN_U, UINT);
        Doubles => GEN_D(GEN_D, GEN_D); Doubles => GEN_D(GEN_D, DOUBLE);
    }
    "clamp" Clamp, ARGS, "Holds a value between a low and a high bound." {
        Core => GEN(GEN, GEN, GEN); Core => GEN(GEN, FLOAT, FLOAT);
        ExtendedMath => GEN_I(GEN_I, GEN_I, GEN_I); ExtendedMath => GEN_I(GEN_I, INT, INT);
        UnsignedIntegers => GEN_U(GEN_U, GEN_U, GEN_U); UnsignedIntegers => GEN_U(GEN_U, UINT, UINT);
        Doubles => GEN_D(GEN_D, GEN_D, GEN_D); Doubles => GEN_D(GEN_D, DOUBLE, DOUBLE);
    }
    "mix" Mix, ARGS, "Blends from x to y by a, or picks y where a is true." {
        Core => GEN(GEN, GEN, GEN); Core => GEN(GEN, GEN, FLOAT); ExtendedMath => GEN(GEN, GEN, GEN_B);
        IntegerMix => GEN_I(GEN_I, GEN_I, GEN_B); IntegerMix => GEN_U(GEN_U, GEN_U, GEN_B);
        IntegerMix => GEN_B(GEN_B, GEN_B, GEN_B); Doubles => GEN_D(GEN_D, GEN_D, GEN_D);
        Doubles => GEN_D(GEN_D, GEN_D, DOUBLE); Doubles => GEN_D(GEN_D, GEN_D, GEN_B);
    }
    "step" Step, ARGS, "0 where the second argument is below the first, else 1." {
        Core => GEN(GEN, GEN); Core => GEN(FLOAT, GEN);
        Doubles => GEN_D(GEN_D, GEN_D); Doubles => GEN_D(DOUBLE, GEN_D);
    }
    "smoothstep" Smoothstep, ARGS, "Eases from 0 to 1 as the last argument crosses two edges." {
        Core => GEN(GEN, GEN, GEN); Core => GEN(FLOAT, FLOAT, GEN);
        Doubles => GEN_D(GEN_D, GEN_D, GEN_D); Doubles => GEN_D(DOUBLE, DOUBLE, GEN_D);
    }
    "isnan" IsNan, ARGS, "Whether the value is not a number." {
        ExtendedMath => GEN_B(GEN);
        Doubles => GEN_B(GEN_D);
    }
    "isinf" IsInf, ARGS, "Whether the value is infinite." {
        ExtendedMath => GEN_B(GEN);
        Doubles => GEN_B(GEN_D);
    }
    "floatBitsToInt" FloatBitsToInt, HIGH, "A float's bits as an int." { FloatBits => GEN_I(GEN); }
    "floatBitsToUint" FloatBitsToUint, HIGH, "A float's bits as a uint." {
        FloatBits => GEN_U(GEN);
    }
    "intBitsToFloat" IntBitsToFloat, HIGH, "An int's bits as a float." { FloatBits => GEN(GEN_I); }
    "uintBitsToFloat" UintBitsToFloat, HIGH, "A uint's bits as a float." {
        FloatBits => GEN(GEN_U);
    }

    "packSnorm2x16" PackSnorm2x16, HIGH, "Two values in -1..1 as 16 bits each." {
        Packing => UINT(VEC2);
    }
    "unpackSnorm2x16" UnpackSnorm2x16, HIGH, "The inverse of packSnorm2x16." {
        Packing => VEC2(UINT);
    }
    "packUnorm2x16" PackUnorm2x16, HIGH, "Two values in 0..1 as 16 bits each." {
        UnormPacking => UINT(VEC2);
    }
    "unpackUnorm2x16" UnpackUnorm2x16, HIGH, "The inverse of packUnorm2x16." {
        UnormPacking => VEC2(UINT);
    }
    "packHalf2x16" PackHalf2x16, HIGH, "Two values as 16-bit floats." { Packing => UINT(VEC2); }
    "unpackHalf2x16" UnpackHalf2x16, MEDIUM, "The inverse of packHalf2x16." {
        Packing => VEC2(UINT);
    }

    "length" Length, ARGS, "The length of a vector." {
        Core => FLOAT(GEN);
        Doubles => DOUBLE(GEN_D);
    }
    "distance" Distance, ARGS, "How far apart two points are." {
        Core => FLOAT(GEN, GEN);
        Doubles => DOUBLE(GEN_D, GEN_D);
    }
    "dot" Dot, ARGS, "The dot product." {
        Core => FLOAT(GEN, GEN);
        Doubles => DOUBLE(GEN_D, GEN_D);
    }
    "cross" Cross, ARGS, "The cross product." {
        Core => VEC3(VEC3, VEC3);
        Doubles => DVEC3(DVEC3, DVEC3);
    }
    "normalize" Normalize, ARGS, "The same direction with length 1." {
        Core => GEN(GEN);
        Doubles => GEN_D(GEN_D);
    }
    "faceforward" FaceForward, ARGS, "N if dot(Nref, I) is negative, else -N; takes N, I, Nref." {
        Core => GEN(GEN, GEN, GEN);
        Doubles => GEN_D(GEN_D, GEN_D, GEN_D);
    }
    "reflect" Reflect, ARGS, "A direction mirrored by a unit normal." {
        Core => GEN(GEN, GEN);
        Doubles => GEN_D(GEN_D, GEN_D);
    }
    "refract" Refract, ARGS, "A direction bent at a unit normal by a ratio of indices." {
        Core => GEN(GEN, GEN, FLOAT);
        Doubles => GEN_D(GEN_D, GEN_D, DOUBLE);
    }

    "matrixCompMult" MatrixCompMult, ARGS, "Multiplies two matrices element by element." {
        Core => MATRIX(MATRIX, MATRIX);
        Doubles => MATRIX_D(MATRIX_D, MATRIX_D);
    }
    "outerProduct" OuterProduct, ARGS, "A column times a row." {
        MatrixFunctions => MATRIX(COLUMN, ROW);
        Doubles => MATRIX_D(COLUMN_D, ROW_D);
    }
    "transpose" Transpose, ARGS, "Swaps rows and columns." {
        MatrixFunctions => TRANSPOSED(MATRIX);
        Doubles => TRANSPOSED_D(MATRIX_D);
    }
    "determinant" Determinant, ARGS, "The determinant." {
        MatrixDeterminant => FLOAT(SQUARE);
        Doubles => DOUBLE(SQUARE_D);
    }
    "inverse" Inverse, ARGS, "The inverse matrix." {
        MatrixInverse => SQUARE(SQUARE);
        Doubles => SQUARE_D(SQUARE_D);
    }

    "lessThan" LessThan, ARGS, "x < y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "lessThanEqual" LessThanEqual, ARGS, "x <= y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "greaterThan" GreaterThan, ARGS, "x > y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "greaterThanEqual" GreaterThanEqual, ARGS, "x >= y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "equal" Equal, ARGS, "x == y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Core => BVEC(BVEC, BVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "notEqual" NotEqual, ARGS, "x != y for each component." {
        Core => BVEC(VEC, VEC); Core => BVEC(IVEC, IVEC); UnsignedIntegers => BVEC(UVEC, UVEC);
        Core => BVEC(BVEC, BVEC);
        Doubles => BVEC(DVEC, DVEC);
    }
    "any" Any, ARGS, "Whether some component is true." { Core => BOOL(BVEC); }
    "all" All, ARGS, "Whether every component is true." { Core => BOOL(BVEC); }
    "not" Not, ARGS, "Negates each component." { Core => BVEC(BVEC); }

    "dFdx" DFdx, ARGS, "The change from one pixel to the next in x." {
        Derivatives => GEN(GEN);
    }
    "dFdy" DFdy, ARGS, "The change from one pixel to the next in y." {
        Derivatives => GEN(GEN);
    }
    "fwidth" Fwidth, ARGS, "abs(dFdx(p)) + abs(dFdy(p))." {
        Derivatives => GEN(GEN);
    }
    "interpolateAtCentroid" InterpolateAtCentroid, FIRST, "An input, inside the covered area." {
        InterpolationFunctions => GEN(GEN);
    }
    "interpolateAtSample" InterpolateAtSample, FIRST, "An input, at the given sample." {
        InterpolationFunctions => GEN(GEN, INT);
    }
    "interpolateAtOffset" InterpolateAtOffset, FIRST, "An input, away from the pixel's centre." {
        InterpolationFunctions => GEN(GEN, VEC2);
    }
    "dFdxFine" DFdxFine, ARGS, "dFdx, for this very pixel." { DerivativeControl => GEN(GEN); }
    "dFdyFine" DFdyFine, ARGS, "dFdy, for this very pixel." { DerivativeControl => GEN(GEN); }
    "fwidthFine" FwidthFine, ARGS, "fwidth, for this very pixel." { DerivativeControl => GEN(GEN); }
    "dFdxCoarse" DFdxCoarse, ARGS, "dFdx, perhaps shared by a quad." { DerivativeControl => GEN(GEN); }
    "dFdyCoarse" DFdyCoarse, ARGS, "dFdy, perhaps shared by a quad." { DerivativeControl => GEN(GEN); }
    "fwidthCoarse" FwidthCoarse, ARGS, "fwidth, perhaps shared by a quad." { DerivativeControl => GEN(GEN); }

    "fma" Fma, ARGS, "a * b + c, as one operation." {
        FusedMultiplyAdd => GEN(GEN, GEN, GEN); Doubles => GEN_D(GEN_D, GEN_D, GEN_D);
    }
    "ftransform" FixedTransform, HIGH, "gl_ModelViewProjectionMatrix * gl_Vertex." {
        FixedAttributes => VEC4();
    }
    "noise1" Noise, HIGH, "Zero, as GLSL 4.40 has defined it." { NoiseFunctions => FLOAT(GEN); }
    "noise2" Noise, HIGH, "Zero, as GLSL 4.40 has defined it." { NoiseFunctions => VEC2(GEN); }
    "noise3" Noise, HIGH, "Zero, as GLSL 4.40 has defined it." { NoiseFunctions => VEC3(GEN); }
    "noise4" Noise, HIGH, "Zero, as GLSL 4.40 has defined it." { NoiseFunctions => VEC4(GEN); }
};
