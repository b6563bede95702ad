//! Codes that only the command and the language server give.

use super::{NO_EXAMPLE, codes, fragment, vertex};

codes! {
    INCLUDE "include"
        "An `#include` names a file that cannot be found or read, or files include each other \
        without end. `\"name\"` is looked for beside the file that names it and then in the include \
        folders, and `<name>` in those folders only.",
        NO_EXAMPLE;
    MISSING_SETTING "missing-setting"
        "The translation would depend on something that the shader does not show: which extensions \
        the page enables, or what a preset's library takes from the scene, such as the number of \
        lights. Give the extensions with `--extension` and the rest with `-D` or `-U`, or put them \
        in `chamfer.toml`.",
        NO_EXAMPLE;
    NOT_READ "not-read"
        "A script or a page seems to have a shader here, and its text could not be made out, so \
        nothing is known of it. Or the shader is written for Vulkan. Mend what the message names, \
        or `skip` the file in `chamfer.toml`.",
        NO_EXAMPLE;
    CHECKED_IN_PART "checked-in-part"
        "Some of what the browser gets with this shader is out of sight, so what depends on that \
        was not checked. It is an error only under `--strict`. Give the rest in `chamfer.toml`, as \
        a `prelude`, `defines` or a library.",
        NO_EXAMPLE;
    UNUSED_LOCAL "unused-local"
        "No live code names this local variable, and neither does a dead `#if` group.",
        vertex("void main() { float x = 1.0; }", "void main() { float x = 1.0; gl_PointSize = x; }");
    UNUSED_GLOBAL "unused-global"
        "No live code names this uniform, input, constant or global variable, and neither does a \
        dead `#if` group.",
        vertex("uniform float size;\nvoid main() {}", "uniform float size;\nvoid main() { gl_PointSize = size; }");
    UNUSED_FUNCTION "unused-function"
        "Nothing calls this function, and no dead `#if` group names it.",
        vertex("void f() {}\nvoid main() {}", "void f() {}\nvoid main() { f(); }");
    UNREACHABLE_CODE "unreachable-code"
        "Every way to this statement has left already, by `return`, `break`, `continue` or `discard`.",
        vertex("void main() { return; gl_PointSize = 1.0; }", "void main() { gl_PointSize = 1.0; return; }");
    UNWRITTEN_VARIABLE "unwritten-variable"
        "A variable is read, but has no initialiser and nothing writes it. WebGL makes it zero, and \
        OpenGL ES leaves it undefined.",
        vertex("void main() { float x; gl_PointSize = x; }", "void main() { float x = 0.0; gl_PointSize = x; }");
    UNWRITTEN_OUTPUT "unwritten-output"
        "Nothing writes this varying or fragment output, and no dead `#if` group names it.",
        vertex("varying float shade;\nvoid main() {}", "varying float shade;\nvoid main() { shade = 1.0; }");
    BEYOND_GUARANTEE "beyond-guarantee"
        "The shader uses more attributes, uniforms, samplers, varyings or outputs than every WebGL \
        device must have, so it may fail to link on some.",
        fragment(
            "uniform lowp vec4 colors[17];\nvoid main() { gl_FragColor = colors[0]; }",
            "uniform lowp vec4 colors[16];\nvoid main() { gl_FragColor = colors[0]; }",
        );
}
