//! Codes of the parser, and of the checks on names and expressions.

use super::{NO_EXAMPLE, codes, fragment, vertex};

codes! {
    SYNTAX "syntax"
        "The text does not follow the grammar. A missing `;`, `)` or `}` is the usual cause. GLSL \
        has no casts and no lists in braces: constructors do both jobs, as in `float(i)` and \
        `vec2(1.0, 2.0)`.",
        vertex("void main() { float x = 1.0 }", "void main() { float x = 1.0; }");
    PARSER_DEPTH "parser-depth"
        "Brackets, operators and statements may nest about 400 deep while they are being read.",
        NO_EXAMPLE;
    TOO_DEEP "too-deep"
        "Statements and expressions together may nest 256 deep. Each `else if` counts twice, each \
        operator in a chain such as `a + b + c` once, and parentheses not at all.",
        NO_EXAMPLE;
    RESERVED_WORD "reserved-word"
        "The language keeps some words for later versions, such as `class`, `half` and `input`.",
        vertex("void main() { float half; }", "void main() { float halved; }");
    RESERVED_NAME "reserved-name"
        "Names that start with `gl_` belong to the language, and those that start with `webgl_` \
        or `_webgl_` to WebGL.",
        vertex("void main() { float gl_x; }", "void main() { float x; }");
    DOUBLE_UNDERSCORE "double-underscore"
        "Names that contain `__` are reserved for the software underneath. Chromium refuses \
        them, except as macros, and so does `chamfer check`. The library only warns.",
        vertex("void main() { float a__b; }", "void main() { float a_b; }");
    UNDECLARED_NAME "undeclared-name"
        "A name is declared before it is used, in the same scope or one around it. A function that \
        is defined below its call needs a prototype above. A word of another language, such as \
        `float3` or `lerp`, gets one error, whose fix mends all its uses.",
        vertex("void main() { x = 1.0; }", "void main() { float x = 1.0; }");
    REDECLARED "redeclared"
        "A name means one thing in a scope. A function has one body, and in ESSL 3.00 no function \
        may take the name of a built-in one.",
        vertex("void main() { float x; int x; }", "void main() { float x; int y; }");
    WRONG_KIND_OF_NAME "wrong-kind-of-name"
        "Variables, functions, structs and blocks share their names, and the nearest declaration \
        hides the others.",
        vertex(
            "void main() { float min = 1.0; min = min(min, 0.0); }",
            "void main() { float low = 1.0; low = min(low, 0.0); }",
        );
    OTHER_VERSION "other-version"
        "This belongs to the other version of the language. A shader without `#version 300 es` is \
        ESSL 1.00.",
        vertex(
            "#version 300 es\nattribute vec4 position;\nvoid main() {}",
            "#version 300 es\nin vec4 position;\nvoid main() {}",
        );
    OTHER_STAGE "other-stage"
        "This exists in vertex shaders only, or in fragment shaders only.",
        vertex(
            "void main() { gl_FragColor = vec4(1.0); }",
            "void main() { gl_Position = vec4(1.0); }",
        );
    NEEDS_EXTENSION "needs-extension"
        "This comes with an extension. The page must enable it with `getExtension`, and the \
        shader with `#extension`.",
        fragment(
            "void main() { gl_FragDepthEXT = 0.5; }",
            "#extension GL_EXT_frag_depth : enable\nvoid main() { gl_FragDepthEXT = 0.5; }",
        );
    EXTENSION_USED "extension-used"
        "`#extension ... : warn` asks for this warning at each use of the extension.",
        fragment(
            "#extension GL_EXT_frag_depth : warn\nvoid main() { gl_FragDepthEXT = 0.5; }",
            "#extension GL_EXT_frag_depth : enable\nvoid main() { gl_FragDepthEXT = 0.5; }",
        );
    NOT_PORTABLE "not-portable"
        "The specification forbids this. Chromium accepts it, and so Chamfer only warns.",
        vertex(
            "uniform float u;\nfloat twice = u * 2.0;\nvoid main() {}",
            "uniform float u;\nfloat twice;\nvoid main() { twice = u * 2.0; }",
        );
    TYPE_MISMATCH "type-mismatch"
        "No value is ever converted by itself, not even an `int` to a `float`. Write a literal of \
        the right type, or call a constructor.",
        vertex("void main() { float x = 1; }", "void main() { float x = 1.0; }");
    BAD_OPERANDS "bad-operands"
        "An operator's operands have one component type, and sizes that fit together. A scalar \
        goes with any size.",
        vertex(
            "void main() { vec2 v = vec2(1.0) * 2; }",
            "void main() { vec2 v = vec2(1.0) * 2.0; }",
        );
    NOT_ASSIGNABLE "not-assignable"
        "Only a variable or a part of one can be assigned or passed as `out`. Constants, uniforms \
        and inputs are read-only, and a swizzle that is written names each component once.",
        vertex(
            "uniform float u;\nvoid main() { u = 1.0; }",
            "uniform float u;\nvoid main() { float x = u; x = 1.0; }",
        );
    NOT_CONSTANT "not-constant"
        "A constant expression is made of literals, `const` variables, constructors, operators \
        and the built-in functions that read no texture.",
        vertex(
            "void main() { int n = 2; float a[n]; }",
            "void main() { const int n = 2; float a[n]; }",
        );
    NO_SUCH_FIELD "no-such-field"
        "A `.` takes a field of a struct, components of a vector, or the `length()` of an array.",
        vertex(
            "struct S { float a; };\nvoid main() { S s; s.b = 1.0; }",
            "struct S { float a; };\nvoid main() { S s; s.a = 1.0; }",
        );
    BAD_SWIZZLE "bad-swizzle"
        "A swizzle has up to four letters from one of `xyzw`, `rgba` and `stpq`, each within the \
        vector's size.",
        vertex("void main() { vec2 v; v.z = 1.0; }", "void main() { vec3 v; v.z = 1.0; }");
    BAD_SUBSCRIPT "bad-subscript"
        "Arrays, matrices and vectors take a subscript, which is one integer.",
        vertex("void main() { float x; x[0] = 1.0; }", "void main() { vec2 x; x[0] = 1.0; }");
    OUT_OF_RANGE "out-of-range"
        "A constant subscript lies between 0 and one less than the length, and a texel offset \
        within the device's limits.",
        vertex(
            "void main() { float a[2]; a[2] = 1.0; }",
            "void main() { float a[2]; a[1] = 1.0; }",
        );
    BAD_CONSTRUCTOR "bad-constructor"
        "A vector or matrix is made from one scalar, one matrix, or enough components with no \
        argument to spare. An array or struct takes one argument for each part.",
        vertex(
            "void main() { vec3 v = vec3(1.0, 2.0); }",
            "void main() { vec3 v = vec3(1.0, 2.0, 3.0); }",
        );
    NO_MATCHING_FUNCTION "no-matching-function"
        "A call's arguments must have exactly the types of some declaration's parameters.",
        vertex(
            "void main() { float x = pow(2.0, 2); }",
            "void main() { float x = pow(2.0, 2.0); }",
        );
    MEMORY_ACCESS "memory-access"
        "Beyond WebGL, an image or a member of a storage block may be `readonly` or `writeonly`, and \
        is then only read or only written. An atomic function takes memory that invocations share.",
        NO_EXAMPLE;
    INTERPOLANT "interpolant"
        "The first argument of `interpolateAtCentroid` and its kin is a fragment input, or an \
        element of an input array.",
        NO_EXAMPLE;
    UNDEFINED_RESULT "undefined-result"
        "The language leaves the result of this constant expression open, so it may differ from \
        one browser to the next.",
        vertex("void main() { float x = sqrt(-1.0); }", "void main() { float x = sqrt(1.0); }");
}
