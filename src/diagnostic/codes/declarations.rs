//! Codes of the checks on declarations and statements.

use super::{NO_EXAMPLE, codes, fragment, vertex};

codes! {
    MISSING_PRECISION "missing-precision"
        "A fragment shader has no default precision for `float`, and no shader has one for the \
        samplers that ESSL 3.00 added.",
        fragment("void main() { float x; }", "precision mediump float;\nvoid main() { float x; }");
    BAD_PRECISION "bad-precision"
        "Precision applies to numbers and samplers. A `precision` statement names `float`, `int` \
        or a sampler type.",
        vertex("precision highp vec4;\nvoid main() {}", "precision highp float;\nvoid main() {}");
    QUALIFIER_ORDER "qualifier-order"
        "Qualifiers come once each, in the order `invariant`, interpolation, `layout`, storage, \
        precision.",
        vertex("highp uniform float u;\nvoid main() {}", "uniform highp float u;\nvoid main() {}");
    MISPLACED_QUALIFIER "misplaced-qualifier"
        "Each qualifier belongs to certain declarations. `uniform`, for one, is for global \
        variables only.",
        vertex("void main() { uniform float u; }", "uniform float u;\nvoid main() {}");
    INVARIANT "invariant"
        "`invariant` applies to outputs, and in ESSL 1.00 to a fragment shader's varyings too.",
        vertex(
            "uniform float u;\ninvariant u;\nvoid main() {}",
            "varying float v;\ninvariant v;\nvoid main() {}",
        );
    LAYOUT "layout"
        "`location` is for vertex inputs and fragment outputs, and `std140`, `row_major` and \
        `column_major` are for uniform blocks.",
        vertex(
            "#version 300 es\nlayout(location = 0) out vec4 color;\nvoid main() {}",
            "#version 300 es\nout vec4 color;\nvoid main() {}",
        );
    LOCATION "location"
        "Each input or output needs locations of its own, within the device's limits. Where a \
        fragment shader has several outputs, each states its location.",
        fragment(
            "#version 300 es\nlayout(location = 0) out lowp vec4 a;\nout lowp vec4 b;\nvoid main() {}",
            "#version 300 es\nlayout(location = 0) out lowp vec4 a;\nlayout(location = 1) out lowp vec4 b;\nvoid main() {}",
        );
    INTERFACE_TYPE "interface-type"
        "No input or output holds a `bool`. ESSL 1.00 allows only floats there, and in ESSL 3.00 \
        a varying that holds integers is `flat`.",
        vertex(
            "#version 300 es\nout int id;\nvoid main() {}",
            "#version 300 es\nflat out int id;\nvoid main() {}",
        );
    BUILTIN_REDECLARATION "builtin-redeclaration"
        "`gl_ClipDistance` and `gl_CullDistance` may be declared again to give them a size, \
        before any use, and `gl_FragDepth` to give it a layout. Their direction and type stay.",
        NO_EXAMPLE;
    ARRAY "array"
        "An array has one dimension, and a size that is a constant above zero.",
        vertex("void main() { float a[0]; }", "void main() { float a[1]; }");
    SAMPLER "sampler"
        "A sampler is a uniform or an `in` parameter. It can only be passed to functions, and in \
        ESSL 3.00 an array of them takes constant subscripts.",
        vertex("void main() { sampler2D image; }", "uniform sampler2D image;\nvoid main() {}");
    STRUCT "struct"
        "WebGL lets structs nest four deep. In ESSL 3.00 a struct cannot be defined inside \
        another.",
        vertex(
            "#version 300 es\nstruct A { struct B { float x; } b; };\nvoid main() {}",
            "#version 300 es\nstruct B { float x; };\nstruct A { B b; };\nvoid main() {}",
        );
    VOID "void"
        "`void` is only a function's result, or its whole list of parameters.",
        vertex("void main() { void x; }", "void main() { float x; }");
    INITIALIZER "initializer"
        "A `const` variable needs an initialiser. Uniforms, inputs and outputs cannot have one.",
        vertex("void main() { const float x; }", "void main() { const float x = 1.0; }");
    BLOCK "block"
        "Blocks hold uniforms only, and are declared outside functions. A block is no value: use \
        its members.",
        vertex(
            "#version 300 es\nout Data { vec4 color; };\nvoid main() {}",
            "#version 300 es\nout vec4 color;\nvoid main() {}",
        );
    FUNCTION "function"
        "Functions are declared at global scope, and all declarations of one agree on its result \
        and its parameters' qualifiers.",
        vertex(
            "float f();\nint f() { return 1; }\nvoid main() {}",
            "int f();\nint f() { return 1; }\nvoid main() {}",
        );
    MAIN "main"
        "Every shader defines `void main()`, with no parameters.",
        vertex("void start() {}", "void main() {}");
    RETURN "return"
        "A function that has a result needs a `return` with a value of that type. In a `void` \
        function, `return` has no value.",
        vertex("float f() {}\nvoid main() {}", "float f() { return 0.0; }\nvoid main() {}");
    MISPLACED_JUMP "misplaced-jump"
        "`continue` belongs in a loop, and `break` in a loop or a `switch`.",
        vertex("void main() { break; }", "void main() { return; }");
    SWITCH "switch"
        "A `switch` takes one integer. Its labels are distinct constants of the same type, stand \
        directly in its body, and are followed by a statement.",
        vertex(
            "#version 300 es\nvoid main() { switch (1) { case 1: case 1: break; } }",
            "#version 300 es\nvoid main() { switch (1) { case 1: case 2: break; } }",
        );
    TOO_LARGE "too-large"
        "A variable of the shader's own must be under 64 KiB, all of them within 16 MiB, and any \
        other under 2 GiB. A function may have 255 parameters, and a struct 16,383 fields.",
        vertex("void main() { float a[16384]; }", "void main() { float a[16383]; }");
}
