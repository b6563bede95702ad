//! Codes of the rules that take the whole tree to check.

use super::{NO_EXAMPLE, codes, fragment, vertex};

codes! {
    RECURSION "recursion"
        "No function may call itself, directly or through others, even if the call can never run.",
        vertex("void f() { f(); }\nvoid main() {}", "void f() {}\nvoid main() {}");
    UNDEFINED_FUNCTION "undefined-function"
        "A function that is called needs a body somewhere in the same shader.",
        vertex("void f();\nvoid main() { f(); }", "void f() {}\nvoid main() { f(); }");
    CALL_DEPTH "call-depth"
        "A chain of calls may pass through 256 functions.",
        NO_EXAMPLE;
    LOOP_FORM "loop-form"
        "In WebGL, ESSL 1.00 has only the loops of its Appendix A: a `for` that declares one \
        `int` or `float` index with a constant, compares it with a constant, and steps it with \
        `++`, `--`, `+=` or `-=` a constant. To stop at a value that is not constant, loop to a \
        constant and `break`.",
        vertex(
            "uniform int n;\nvoid main() { for (int i = 0; i < n; i++) {} }",
            "uniform int n;\nvoid main() { for (int i = 0; i < 64; i++) { if (i >= n) break; } }",
        );
    LOOP_INDEX_WRITTEN "loop-index-written"
        "Under Appendix A, a loop's body neither assigns the index nor passes it as `out` or \
        `inout`.",
        vertex(
            "void main() { for (int i = 0; i < 4; i++) { i++; } }",
            "void main() { for (int i = 0; i < 4; i += 2) {} }",
        );
    INDEX_NOT_CONSTANT "index-not-constant"
        "Under Appendix A, a subscript is made of constants and loop indices. Only a vertex \
        shader may apply any other, and only directly to a uniform variable.",
        vertex(
            "uniform int n;\nvoid main() { vec4 v; v[n] = 1.0; }",
            "uniform int n;\nvoid main() { vec4 v; for (int i = 0; i < 4; i++) { if (i == n) v[i] = 1.0; } }",
        );
    FLOAT_SAMPLER_INDEX "float-sampler-index"
        "A loop that picks samplers is unrolled, and rounding makes the trips of a `float` index \
        uncertain. Chromium accepts this; `--allow-float-sampler-index` does the same.",
        vertex(
            "uniform sampler2D images[2];\nvoid main() { for (float i = 0.0; i < 2.0; i++) texture2D(images[int(i)], vec2(0.0)); }",
            "uniform sampler2D images[2];\nvoid main() { for (int i = 0; i < 2; i++) texture2D(images[i], vec2(0.0)); }",
        );
    INFINITE_LOOP "infinite-loop"
        "WebGL refuses a `for` or `while` whose condition is always true and which holds no \
        `break` or `return`.",
        vertex(
            "#version 300 es\nvoid main() { while (true) {} }",
            "#version 300 es\nvoid main() { while (true) { break; } }",
        );
    OUTPUT_CONFLICT "output-conflict"
        "A fragment shader uses `gl_FragColor` or `gl_FragData`, never both. The same goes for \
        their secondary forms.",
        fragment(
            "void main() { gl_FragColor = gl_FragData[0] = vec4(1.0); }",
            "void main() { gl_FragColor = vec4(1.0); }",
        );
}
