//! Codes of the preprocessor.

use super::{NO_EXAMPLE, codes, fragment, vertex};

codes! {
    SOURCE_TOO_LONG "source-too-long"
        "A shader may have at most 16 MiB of text.",
        NO_EXAMPLE;
    TOKEN_TOO_LONG "token-too-long"
        "A name or number may have 256 characters in WebGL 1, and 1,024 elsewhere. The limit holds \
        in groups that `#if` skips too.",
        NO_EXAMPLE;
    INVALID_CHARACTER "invalid-character"
        "Outside comments a shader has only ASCII letters, digits, blanks and the language's \
        punctuation. There are no strings, and no `#` or `##` operators. A NUL ends the text.",
        vertex("void main() { float $x; }", "void main() { float x; }");
    UNCLOSED_COMMENT "unclosed-comment"
        "Every `/*` needs its `*/`. Such comments do not nest.",
        vertex("void main() {} /* the end", "void main() {} /* the end */");
    INVALID_NUMBER "invalid-number"
        "A `float` literal has a point or an exponent, and an integer that starts with `0` is \
        octal. The suffixes `f` and `u` came with ESSL 3.00.",
        vertex("void main() { float x = 1.0f; }", "void main() { float x = 1.0; }");
    NUMBER_TOO_LARGE "number-too-large"
        "An integer literal must fit in 32 bits; in ESSL 1.00 this is only a warning. A `float` \
        literal that is too large becomes infinity.",
        vertex("void main() { float x = 1e39; }", "void main() { float x = 1e38; }");
    VERSION "version"
        "WebGL has two versions of the language: `#version 100`, which is the default, and \
        `#version 300 es`, which needs WebGL 2 and must be on the very first line. The later \
        versions of ESSL need the spec `gles31` or `gles32`, and those of the desktop `opengl`.",
        vertex("#version 330 core\nvoid main() {}", "#version 300 es\nvoid main() {}");
    UNKNOWN_DIRECTIVE "unknown-directive"
        "The directives are `#define`, `#undef`, `#if`, `#ifdef`, `#ifndef`, `#elif`, `#else`, \
        `#endif`, `#error`, `#pragma`, `#extension`, `#version` and `#line`.",
        vertex("#defin N 4\nvoid main() {}", "#define N 4\nvoid main() {}");
    MALFORMED_DIRECTIVE "malformed-directive"
        "A directive has the wrong form, or something follows it on its line.",
        vertex("#ifdef A\n#endif A\nvoid main() {}", "#ifdef A\n#endif // A\nvoid main() {}");
    UNMATCHED_CONDITIONAL "unmatched-conditional"
        "Each `#if`, `#ifdef` or `#ifndef` is followed by any number of `#elif`, at most one \
        `#else`, and an `#endif`.",
        vertex("#ifdef GL_ES\nvoid main() {}", "#ifdef GL_ES\nvoid main() {}\n#endif");
    BAD_CONDITION "bad-condition"
        "`#if` and `#line` compute with 32-bit integers. Unlike in C, a name that is not a macro \
        is an error, unless `&&` or `||` has already decided the result.",
        vertex(
            "#if LIGHTS > 0\n#endif\nvoid main() {}",
            "#if defined(LIGHTS) && LIGHTS > 0\n#endif\nvoid main() {}"
        );
    ERROR_DIRECTIVE "error-directive"
        "The shader has an `#error` line in a group that is not skipped.",
        vertex(
            "#ifndef N\n#error define N\n#endif\nvoid main() {}",
            "#define N 4\n#ifndef N\n#error define N\n#endif\nvoid main() {}"
        );
    RESERVED_MACRO "reserved-macro"
        "A predefined macro cannot be changed, and no macro may be called `defined` or start with \
        `GL_`.",
        vertex("#define GL_FOG 1\nvoid main() {}", "#define USE_FOG 1\nvoid main() {}");
    MACRO_REDEFINED "macro-redefined"
        "A macro may be defined again only with the very same tokens. To change it, `#undef` it \
        first.",
        vertex(
            "#define N 1\n#define N 2\nvoid main() {}",
            "#define N 1\n#undef N\n#define N 2\nvoid main() {}"
        );
    MACRO_CALL "macro-call"
        "A call of a macro has one argument for each parameter, and ends with `)`.",
        vertex(
            "#define SUM(a, b) (a + b)\nvoid main() { int x = SUM(1); }",
            "#define SUM(a, b) (a + b)\nvoid main() { int x = SUM(1, 2); }"
        );
    MACRO_LIMIT "macro-limit"
        "Macros may produce or copy 4,194,304 tokens in all, and one call with the expansions \
        around it 10,000. Calls may nest 200 deep in each other's arguments.",
        NO_EXAMPLE;
    ABSURD_LIMIT "absurd-limit"
        "One of the device's limits in the options or settings is far outside what any device \
        has. The message names it and gives its range. Pass on what `getParameter` reports.",
        NO_EXAMPLE;
    UNAVAILABLE_EXTENSION "unavailable-extension"
        "`#extension` names something that this context or version does not offer. A page enables \
        an extension with `getExtension` before it compiles the shader. With `require` this is an \
        error, and otherwise a warning.",
        fragment(
            "#version 300 es\n#extension GL_OES_standard_derivatives : require\nvoid main() {}",
            "#version 300 es\nvoid main() {}"
        );
    LATE_EXTENSION "late-extension"
        "`#extension` comes before everything but other directives. WebGL 1 only warns.",
        fragment(
            "precision mediump float;\n#extension GL_EXT_frag_depth : enable\nvoid main() {}",
            "#extension GL_EXT_frag_depth : enable\nprecision mediump float;\nvoid main() {}"
        );
    UNKNOWN_PRAGMA "unknown-pragma"
        "The pragmas are `optimize`, `debug` and `STDGL invariant(all)`. Any other is ignored.",
        vertex("#pragma optimise(off)\nvoid main() {}", "#pragma optimize(off)\nvoid main() {}");
}
