//! The built-in functions that read no texture.

use super::patterns::*;
use super::{ANY, BuiltinFunction, V100, V300, table};
use crate::lang::Builtin::*;
use crate::lang::{Availability, Extension, Precision, ResultPrecision};

const ARGS: ResultPrecision = ResultPrecision::HighestArgument;
const FIRST: ResultPrecision = ResultPrecision::FirstArgument;
const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);
const MEDIUM: ResultPrecision = ResultPrecision::Fixed(Precision::Medium);

const DERIVATIVES_100: Availability = V100.fragment().with(Extension::StandardDerivatives);
const DERIVATIVES_300: Availability = V300.fragment();
const MULTISAMPLE: Availability = V300.fragment().with(Extension::MultisampleInterpolation);

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "radians" Radians, ARGS, "Degrees to radians." { ANY => GEN(GEN); }
    "degrees" Degrees, ARGS, "Radians to degrees." { ANY => GEN(GEN); }
    "sin" Sin, ARGS, "The sine of an angle in radians." { ANY => GEN(GEN); }
    "cos" Cos, ARGS, "The cosine of an angle in radians." { ANY => GEN(GEN); }
    "tan" Tan, ARGS, "The tangent of an angle in radians." { ANY => GEN(GEN); }
    "asin" Asin, ARGS, "The angle with this sine." { ANY => GEN(GEN); }
    "acos" Acos, ARGS, "The angle with this cosine." { ANY => GEN(GEN); }
    "atan" Atan, ARGS, "The angle with this tangent, or of the point given as y, x." {
        ANY => GEN(GEN); ANY => GEN(GEN, GEN);
    }
    "sinh" Sinh, ARGS, "The hyperbolic sine." { V300 => GEN(GEN); }
    "cosh" Cosh, ARGS, "The hyperbolic cosine." { V300 => GEN(GEN); }
    "tanh" Tanh, ARGS, "The hyperbolic tangent." { V300 => GEN(GEN); }
    "asinh" Asinh, ARGS, "The inverse of sinh." { V300 => GEN(GEN); }
    "acosh" Acosh, ARGS, "The non-negative inverse of cosh." { V300 => GEN(GEN); }
    "atanh" Atanh, ARGS, "The inverse of tanh." { V300 => GEN(GEN); }

    "pow" Pow, ARGS, "x to the power y; undefined for a negative x." { ANY => GEN(GEN, GEN); }
    "exp" Exp, ARGS, "e to the power x." { ANY => GEN(GEN); }
    "log" Log, ARGS, "The natural logarithm." { ANY => GEN(GEN); }
    "exp2" Exp2, ARGS, "2 to the power x." { ANY => GEN(GEN); }
    "log2" Log2, ARGS, "The logarithm to base 2." { ANY => GEN(GEN); }
    "sqrt" Sqrt, ARGS, "The square root." { ANY => GEN(GEN); }
    "inversesqrt" InverseSqrt, ARGS, "One over the square root." { ANY => GEN(GEN); }

    "abs" Abs, ARGS, "The value without its sign." { ANY => GEN(GEN); V300 => GEN_I(GEN_I); }
    "sign" Sign, ARGS, "-1, 0 or 1, by the value's sign." { ANY => GEN(GEN); V300 => GEN_I(GEN_I); }
    "floor" Floor, ARGS, "Rounds down." { ANY => GEN(GEN); }
    "trunc" Trunc, ARGS, "Rounds towards zero." { V300 => GEN(GEN); }
    "round" Round, ARGS, "Rounds to nearest; halves go either way." { V300 => GEN(GEN); }
    "roundEven" RoundEven, ARGS, "Rounds to nearest; halves go to even." { V300 => GEN(GEN); }
    "ceil" Ceil, ARGS, "Rounds up." { ANY => GEN(GEN); }
    "fract" Fract, ARGS, "x - floor(x)." { ANY => GEN(GEN); }
    "mod" Mod, ARGS, "x - y * floor(x / y)." { ANY => GEN(GEN, GEN); ANY => GEN(GEN, FLOAT); }
    "modf" Modf, ARGS, "The fraction; the whole part goes to the second argument." {
        V300 => GEN(GEN, GEN);
    }
    "min" Min, ARGS, "The smaller of two values." {
        ANY => GEN(GEN, GEN); ANY => GEN(GEN, FLOAT);
        V300 => GEN_I(GEN_I, GEN_I); V300 => GEN_I(GEN_I, INT);
        V300 => GEN_U(GEN_U, GEN_U); V300 => GEN_U(GEN_U, UINT);
    }
    "max" Max, ARGS, "The larger of two values." {
        ANY => GEN(GEN, GEN); ANY => GEN(GEN, FLOAT);
        V300 => GEN_I(GEN_I, GEN_I); V300 => GEN_I(GEN_I, INT);
        V300 => GEN_U(GEN_U, GEN_U); V300 => GEN_U(GEN_U, UINT);
    }
    "clamp" Clamp, ARGS, "Holds a value between a low and a high bound." {
        ANY => GEN(GEN, GEN, GEN); ANY => GEN(GEN, FLOAT, FLOAT);
        V300 => GEN_I(GEN_I, GEN_I, GEN_I); V300 => GEN_I(GEN_I, INT, INT);
        V300 => GEN_U(GEN_U, GEN_U, GEN_U); V300 => GEN_U(GEN_U, UINT, UINT);
    }
    "mix" Mix, ARGS, "Blends from x to y by a, or picks y where a is true." {
        ANY => GEN(GEN, GEN, GEN); ANY => GEN(GEN, GEN, FLOAT); V300 => GEN(GEN, GEN, GEN_B);
    }
    "step" Step, ARGS, "0 where the second argument is below the first, else 1." {
        ANY => GEN(GEN, GEN); ANY => GEN(FLOAT, GEN);
    }
    "smoothstep" Smoothstep, ARGS, "Eases from 0 to 1 as the last argument crosses two edges." {
        ANY => GEN(GEN, GEN, GEN); ANY => GEN(FLOAT, FLOAT, GEN);
    }
    "isnan" IsNan, ARGS, "Whether the value is not a number." { V300 => GEN_B(GEN); }
    "isinf" IsInf, ARGS, "Whether the value is infinite." { V300 => GEN_B(GEN); }
    "floatBitsToInt" FloatBitsToInt, HIGH, "A float's bits as an int." { V300 => GEN_I(GEN); }
    "floatBitsToUint" FloatBitsToUint, HIGH, "A float's bits as a uint." { V300 => GEN_U(GEN); }
    "intBitsToFloat" IntBitsToFloat, HIGH, "An int's bits as a float." { V300 => GEN(GEN_I); }
    "uintBitsToFloat" UintBitsToFloat, HIGH, "A uint's bits as a float." { V300 => GEN(GEN_U); }

    "packSnorm2x16" PackSnorm2x16, HIGH, "Two values in -1..1 as 16 bits each." { V300 => UINT(VEC2); }
    "unpackSnorm2x16" UnpackSnorm2x16, HIGH, "The inverse of packSnorm2x16." { V300 => VEC2(UINT); }
    "packUnorm2x16" PackUnorm2x16, HIGH, "Two values in 0..1 as 16 bits each." { V300 => UINT(VEC2); }
    "unpackUnorm2x16" UnpackUnorm2x16, HIGH, "The inverse of packUnorm2x16." { V300 => VEC2(UINT); }
    "packHalf2x16" PackHalf2x16, HIGH, "Two values as 16-bit floats." { V300 => UINT(VEC2); }
    "unpackHalf2x16" UnpackHalf2x16, MEDIUM, "The inverse of packHalf2x16." { V300 => VEC2(UINT); }

    "length" Length, ARGS, "The length of a vector." { ANY => FLOAT(GEN); }
    "distance" Distance, ARGS, "How far apart two points are." { ANY => FLOAT(GEN, GEN); }
    "dot" Dot, ARGS, "The dot product." { ANY => FLOAT(GEN, GEN); }
    "cross" Cross, ARGS, "The cross product." { ANY => VEC3(VEC3, VEC3); }
    "normalize" Normalize, ARGS, "The same direction with length 1." { ANY => GEN(GEN); }
    "faceforward" FaceForward, ARGS, "N if dot(Nref, I) is negative, else -N; takes N, I, Nref." {
        ANY => GEN(GEN, GEN, GEN);
    }
    "reflect" Reflect, ARGS, "A direction mirrored by a unit normal." { ANY => GEN(GEN, GEN); }
    "refract" Refract, ARGS, "A direction bent at a unit normal by a ratio of indices." {
        ANY => GEN(GEN, GEN, FLOAT);
    }

    "matrixCompMult" MatrixCompMult, ARGS, "Multiplies two matrices element by element." {
        ANY => MATRIX(MATRIX, MATRIX);
    }
    "outerProduct" OuterProduct, ARGS, "A column times a row." { V300 => MATRIX(COLUMN, ROW); }
    "transpose" Transpose, ARGS, "Swaps rows and columns." { V300 => TRANSPOSED(MATRIX); }
    "determinant" Determinant, ARGS, "The determinant." { V300 => FLOAT(SQUARE); }
    "inverse" Inverse, ARGS, "The inverse matrix." { V300 => SQUARE(SQUARE); }

    "lessThan" LessThan, ARGS, "x < y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
    }
    "lessThanEqual" LessThanEqual, ARGS, "x <= y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
    }
    "greaterThan" GreaterThan, ARGS, "x > y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
    }
    "greaterThanEqual" GreaterThanEqual, ARGS, "x >= y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
    }
    "equal" Equal, ARGS, "x == y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
        ANY => BVEC(BVEC, BVEC);
    }
    "notEqual" NotEqual, ARGS, "x != y for each component." {
        ANY => BVEC(VEC, VEC); ANY => BVEC(IVEC, IVEC); V300 => BVEC(UVEC, UVEC);
        ANY => BVEC(BVEC, BVEC);
    }
    "any" Any, ARGS, "Whether some component is true." { ANY => BOOL(BVEC); }
    "all" All, ARGS, "Whether every component is true." { ANY => BOOL(BVEC); }
    "not" Not, ARGS, "Negates each component." { ANY => BVEC(BVEC); }

    "dFdx" DFdx, ARGS, "The change from one pixel to the next in x." {
        DERIVATIVES_100 => GEN(GEN); DERIVATIVES_300 => GEN(GEN);
    }
    "dFdy" DFdy, ARGS, "The change from one pixel to the next in y." {
        DERIVATIVES_100 => GEN(GEN); DERIVATIVES_300 => GEN(GEN);
    }
    "fwidth" Fwidth, ARGS, "abs(dFdx(p)) + abs(dFdy(p))." {
        DERIVATIVES_100 => GEN(GEN); DERIVATIVES_300 => GEN(GEN);
    }
    "interpolateAtCentroid" InterpolateAtCentroid, FIRST, "An input, inside the covered area." {
        MULTISAMPLE => GEN(GEN);
    }
    "interpolateAtSample" InterpolateAtSample, FIRST, "An input, at the given sample." {
        MULTISAMPLE => GEN(GEN, INT);
    }
    "interpolateAtOffset" InterpolateAtOffset, FIRST, "An input, away from the pixel's centre." {
        MULTISAMPLE => GEN(GEN, VEC2);
    }
};
