//! Codes of the linker.

use super::{NO_EXAMPLE, codes, program};

codes! {
    WRONG_STAGE "wrong-stage"
        "A program is a vertex shader and a fragment shader. Under the native specs it may have the \
        stages between them too, one shader for each, or be one compute shader.",
        NO_EXAMPLE;
    VERSION_MISMATCH "version-mismatch"
        "The shaders of a program are in the same version of the language. Under the native specs, \
        the desktop's versions may be mixed, and so may ESSL 3.00, 3.10 and 3.20.",
        program(
            [
                "#version 300 es\nvoid main() {}",
                "void main() {}",
            ],
            [
                "#version 300 es\nvoid main() {}",
                "#version 300 es\nvoid main() {}",
            ],
        );
    MISSING_VARYING "missing-varying"
        "The vertex shader declares every varying that the fragment shader uses, under the same \
        name: `vUv`, `vUV` and `v_uv` are three varyings.",
        program(
            [
                "void main() {}",
                "varying lowp vec4 color;\nvoid main() { gl_FragColor = color; }",
            ],
            [
                "varying vec4 color;\nvoid main() { color = vec4(1.0); }",
                "varying lowp vec4 color;\nvoid main() { gl_FragColor = color; }",
            ],
        );
    VARYING_MISMATCH "varying-mismatch"
        "A varying that the fragment shader uses has the same type and interpolation in both \
        shaders, and in ESSL 1.00 the same invariance. Its precision may differ.",
        program(
            [
                "varying vec3 color;\nvoid main() {}",
                "varying lowp vec4 color;\nvoid main() { gl_FragColor = color; }",
            ],
            [
                "varying vec4 color;\nvoid main() {}",
                "varying lowp vec4 color;\nvoid main() { gl_FragColor = color; }",
            ],
        );
    UNIFORM_MISMATCH "uniform-mismatch"
        "A uniform or block that both shaders have has the same type, precision and layout in \
        each. The stages have different default precisions, so state them.",
        program(
            [
                "uniform float time;\nvoid main() { gl_PointSize = time; }",
                "uniform mediump float time;\nvoid main() { gl_FragColor = vec4(time); }",
            ],
            [
                "uniform mediump float time;\nvoid main() { gl_PointSize = time; }",
                "uniform mediump float time;\nvoid main() { gl_FragColor = vec4(time); }",
            ],
        );
    NAME_CONFLICT "name-conflict"
        "The uniforms of a program, and the members of its blocks that have no instance name, \
        share one set of names.",
        program(
            [
                "#version 300 es\nuniform Camera { mat4 view; };\nvoid main() {}",
                "#version 300 es\nuniform lowp mat4 view;\nvoid main() {}",
            ],
            [
                "#version 300 es\nuniform Camera { mat4 view; } camera;\nvoid main() {}",
                "#version 300 es\nuniform lowp mat4 view;\nvoid main() {}",
            ],
        );
    ATTRIBUTE_LOCATION "attribute-location"
        "No two attributes may share a location, whether `layout` or `bindAttribLocation` puts \
        them there. A matrix takes one for each column.",
        program(
            [
                "#version 300 es\nlayout(location = 0) in mat4 m;\nlayout(location = 1) in vec4 p;\nvoid main() { gl_Position = m * p; }",
                "#version 300 es\nvoid main() {}",
            ],
            [
                "#version 300 es\nlayout(location = 0) in mat4 m;\nlayout(location = 4) in vec4 p;\nvoid main() { gl_Position = m * p; }",
                "#version 300 es\nvoid main() {}",
            ],
        );
    PLACE_CONFLICT "place-conflict"
        "No two uniforms share a location, and no two atomic counters an offset. Varyings or \
        colours share a location only if they take different components of it, and have the same \
        kind of number and the same interpolation.",
        NO_EXAMPLE;
    MISSING_WRITE "missing-write"
        "Before GLSL 1.40 a vertex shader writes `gl_Position`, and before GLSL 1.30 also each \
        varying that the fragment shader reads.",
        NO_EXAMPLE;
    VERTEX_STREAM "vertex-stream"
        "Only stream 0 of a geometry shader reaches the fragment shader. A shader that uses \
        another must give `points`.",
        NO_EXAMPLE;
    RESOURCE_LIMIT "resource-limit"
        "The program needs more attributes, varyings, uniforms, samplers or blocks than the \
        device has. Every scalar, vector and matrix column of an active uniform takes one whole \
        vector.",
        program(
            [
                "uniform float sizes[5000];\nvoid main() { gl_PointSize = sizes[0]; }",
                "void main() {}",
            ],
            [
                "uniform vec4 sizes[1250];\nvoid main() { gl_PointSize = sizes[0].x; }",
                "void main() {}",
            ],
        );
    TRANSFORM_FEEDBACK "transform-feedback"
        "Each name given to `transformFeedbackVaryings` is an output of the last stage before the \
        rasteriser, or a field or element of one. None is captured twice, and all fit the device's limits. What the \
        `xfb_` qualifiers capture does not overlap, and lies within its buffer's stride.",
        NO_EXAMPLE;
}
