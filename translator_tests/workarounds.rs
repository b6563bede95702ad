//! What is avoided for faulty drivers. `draw_everywhere` also draws with all of it on.

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{GlslVersion, Stage, Target, TranslateOptions, Workarounds};

use crate::limits::nest;
use crate::programs::shader_of;
use crate::support::draw::{BACKGROUND, Case, GREEN, Gl, covering};
use crate::support::shader::{ESSL_300, compile, optimized};

const GL_TARGETS: [Target; 2] = [Target::Essl, Target::Glsl(GlslVersion::V330)];

const GLOBALS: &str = "
    uniform float x, y; uniform int i; uniform vec4 v; uniform bool c; uniform sampler2D t;
    struct Turn { mat2 m; };
    layout(row_major) uniform Used { mat2x3 wide; Turn turns[2]; };
    uniform Idle { float unread; float list[3]; } idle[2];
    invariant centroid out vec4 o;";

type Switch = fn(&mut Workarounds);

/// A switch, the body of a vertex shader, what the text has without it, and what it has instead.
#[rustfmt::skip]
const REWRITES: &[(Switch, &str, &str, &str)] = &[
    (|on| on.emulate_abs = true, "o.x = float(abs(i));", "abs(", " * sign("),
    (|on| on.emulate_abs = true, "o = vec4(abs(ivec4(v)));", "abs(", " * sign("),
    (|on| on.emulate_isnan = true, "o.x = float(isnan(x));", "isnan(", "floatBitsToUint(x) & 2147483647u"),
    (|on| on.emulate_isnan = true, "o = vec4(isnan(v));", "isnan(", "greaterThan(floatBitsToUint(v)"),
    (|on| on.emulate_atan = true, "o.x = atan(y, x);", "atan(y, x)", "3.1415927"),
    (|on| on.unfold_short_circuits = true, "o.x = float(c && x > y);", "&&", "c ? x > y : false"),
    (|on| on.unfold_short_circuits = true, "o.x = float(c || sin(x) > y);", "||", "c ? true : sin(x) > y"),
    (|on| on.pad_loop_conditions = true, "for (int k = 0; k < 9; k++) o += v;", "k < 9;", "k < 9 && true;"),
    (|on| on.pad_loop_conditions = true, "while (c || o.x < x) o += v;", "< x) {", "< x) && true) {"),
    (|on| on.fetch_without_offset = true, "o = texelFetchOffset(t, ivec2(v), 0, ivec2(1, 2));", "Offset", "texelFetch(t, "),
    (|on| on.negate_by_subtracting = true, "o.x = -x;", "-x", "0.0 - x"),
    (|on| on.scalarize_constructors = true, "o.xy = mat2(v) * v.xy;", ".xy, ", ".y, "),
    (|on| on.scalarize_constructors = true, "o.xy = mat2(1, 2, 3, 4) * v.xy;", "mat2(vec2", "mat2(1.0, 2.0, 3.0, 4.0)"),
    (|on| on.index_without_swizzle = true, "o.x = v.wzy.yx[i];", "v.zw[", "[ivec2(2, 3)["),
    (|on| on.zero_without_loops = true, "float a[3]; a[i] = x; o.x = a[1];", "for (", "a[2] = 0.0;"),
    (|on| on.transpose_row_major = true, "o.xyz = wide[i];", "row_major", "mat3x2 wide;"),
    (|on| on.drop_centroid = true, "o = v;", "centroid", "out vec4 o;"),
];

fn text(source: &str, target: Target, mut options: TranslateOptions, switch: Switch) -> String {
    options.for_driver = true;
    options.safety.bound_loops = false;
    switch(&mut options.workarounds);
    let output = compile(source, Stage::Vertex).translate(target, &options).unwrap();
    output.text().unwrap().to_owned()
}

fn vertex_shader(body: &str) -> String {
    format!("{ESSL_300}{GLOBALS} void main() {{ {body} }}")
}

#[test]
fn each_switch_takes_its_shape_out_of_the_text() {
    for target in GL_TARGETS {
        let gl = Gl::open(target == Target::Essl).unwrap();
        for &(switch, body, avoided, instead) in REWRITES {
            let source = vertex_shader(body);
            let without = text(&source, target, TranslateOptions::default(), |_| ());
            assert!(without.contains(avoided), "no {avoided:?} in\n{without}");
            let with = text(&source, target, TranslateOptions::default(), switch);
            assert!(!with.contains(avoided) && with.contains(instead), "{body}\n{with}");
            gl.compile(Stage::Vertex, &with, |_| ()).unwrap_or_else(|log| panic!("{log}\n{with}"));

            let with = text(&source, target, optimized(), switch);
            assert!(!with.contains(avoided), "the optimiser brings back {avoided:?}:\n{with}");
        }
    }
}

#[test]
fn some_switches_add_to_any_shader() {
    let source = vertex_shader("o.xyz = wide[0];");
    for options in [TranslateOptions::default(), optimized()] {
        let with = |switch: Switch| text(&source, Target::Essl, options.clone(), switch);
        let without = with(|_| ());
        assert!(!without.contains("gl_PointSize") && !without.contains(".unread"), "{without}");
        assert!(with(|on| on.initialize_point_size = true).contains("gl_PointSize = 0.0;"));
        assert_eq!(with(|on| on.largest_point_size = Some(4.0)), without);

        let reads = with(|on| on.use_blocks = true);
        for member in ["idle[0].unread", "idle[1].unread", "idle[1].list[0]"] {
            assert!(reads.contains(member), "{reads}");
        }
        assert!(!reads.contains("turns[0]"), "{reads}");

        assert!(without.contains("invariant"));
        assert!(!with(|on| on.drop_invariant = true).contains("invariant"));
    }
}

#[test]
fn some_shapes_are_never_written() {
    let body = "
        float z; o.x = z = x * y;
        o.zy[i] = z;
        do { o += vec4(mat2(v) * mat2(o)); } while (o.x < x);
        { struct Turn { float a; } own = Turn(x); o.w += own.a; }";
    for target in GL_TARGETS {
        let text = text(&vertex_shader(body), target, TranslateOptions::default(), |_| ());
        let mut statements = text.lines().filter(|line| !line.contains("for ("));
        assert!(statements.all(|line| line.matches(" = ").count() <= 1), "{text}");
        for shape in [".zy[", "do {", "vec4(mat2", "    struct"] {
            assert!(!text.contains(shape), "{shape:?} in\n{text}");
        }
    }
}

#[test]
fn emulated_functions_have_the_right_values() {
    let checks = "
        void test() {
            float unit = float(one), none = float(zero), pi = 3.14159265;
            CHECK(abs(-7 * one) == 7 && abs(zero) == 0 && abs(ivec2(-3, 4) * one) == ivec2(3, 4));
            CHECK(NEAR(atan(vec4(1, 1, -1, -1) * unit, vec4(1, -1, -1, 1) * unit), vec4(1, 3, -3, -1) * pi / 4.0));
            CHECK(NEAR(atan(vec4(2, -2, 0, 0) * unit, vec4(0, 0, 3, -3) * unit), vec4(1, -1, 0, 2) * pi / 2.0));
            mediump float steep = 3000.0 * unit, close = 0.001 * unit;
            CHECK(NEAR(atan(steep, -close), pi / 2.0));
            vec4 odd = uintBitsToFloat(uvec4(0x7FC00000u, 0xFF800001u, 0x7F800000u, 0u) * uint(one));
            CHECK(isnan(odd) == bvec4(true, true, false, false) && isnan(odd.x) && !isnan(-unit));
            CHECK(vec4(1, 2, 3, 4).wzy.yx[one] == 4.0 && (vec4(1, 2, 3, 4) * unit).wzy.yx[zero] == 3.0);
        }";
    let case = covering(&shader_of("", checks));
    for target in GL_TARGETS.into_iter().chain([Target::Glsl(GlslVersion::V150)]) {
        let mut options = TranslateOptions::default();
        options.workarounds = Workarounds::all(1.0);
        let color = case.draw_on_gl(target, &options).color();
        assert_eq!(color, GREEN, "{target:?} fails on line {}", color[0]);
    }
}

#[test]
fn old_glsl_needs_no_extension_for_isnan() {
    let source = format!("{ESSL_300}in vec2 x; void main() {{ gl_Position.xy = vec2(isnan(x)); }}");
    let target = Target::Glsl(GlslVersion::V130);
    let with = text(&source, target, TranslateOptions::default(), |on| on.emulate_isnan = true);
    assert!(!with.contains("isnan") && !with.contains("#extension"), "{with}");
}

#[test]
fn nested_shapes_stay_short_and_valid() {
    let in_subscript = |index: String| {
        format!(
            "uniform vec4 u[4]; varying vec4 o; void main() {{ for (int i = 0; i < 4; i++) o += u[int({index})]; }}"
        )
    };
    let conditions = nest(220, "sin(x) > y && (", "c", ")");
    for source in [
        in_subscript(nest(12, "atan(", "float(i)", ", float(i))")),
        in_subscript(nest(5, "(mat4(", "float(i)", ") * vec4(1)).x")),
        vertex_shader(&format!("o.x = {};", nest(100, "atan(", "x", ", y)"))),
        vertex_shader(&format!("o.x = float({conditions});")),
    ] {
        let with = text(&source, Target::Essl, TranslateOptions::default(), |on| {
            *on = Workarounds::all(1.0);
            on.pad_loop_conditions = false;
        });
        let without = text(&source, Target::Essl, TranslateOptions::default(), |_| ());
        assert!(with.len() < 30 * without.len(), "{} bytes for\n{source}", with.len());
        compile(&with, Stage::Vertex);
    }
}

#[test]
fn row_major_matrices_keep_their_bytes() {
    let checks = "
        struct Part { float weight; mat2x3 m; };
        struct Whole { Part parts[2]; };
        layout(std140) uniform Data {
            layout(row_major) mat2x3 lone;
            layout(row_major) Whole rows;
            Part columns;
            layout(row_major) mat2 many[20];
        };
        float corner(Part part) { return part.m[1][2]; }
        void test() {
            CHECK(lone == mat2x3(0, 4, 8, 1, 5, 9) && lone[one].z == 9.0 && lone[0][one] == 4.0);
            CHECK(rows.parts[one].weight == 28.0 && rows.parts[one].m[1] == vec3(33, 37, 41));
            Whole copy = rows;
            CHECK(corner(copy.parts[0]) == 25.0 && corner(rows.parts[one]) == 41.0);
            CHECK(corner(columns) == 54.0);
            mat2 all[20] = many;
            CHECK(all[19 * one] == mat2(208, 212, 209, 213) && many[one][1] == vec2(65, 69));
        }";
    let bytes: Vec<u8> = (0..216).flat_map(|at| (at as f32).to_le_bytes()).collect();
    let blocks = [("Data".into(), BASE64_STANDARD.encode(bytes))].into();
    let color = Case { blocks, ..covering(&shader_of("", checks)) }.draw_everywhere().color();
    assert_eq!(color, GREEN, "it fails on line {}", color[0]);
}

#[test]
fn points_are_no_larger_than_the_device_says() {
    let vertex = "uniform float one;
        void main() {
            gl_Position = vec4(0, 0, 0, 1);
            gl_PointSize = 12.0;
            if (one > 0.0) return;
            gl_PointSize = 2.0;
        }";
    let fragment = "void main() { gl_FragColor = vec4(0, 1, 0, 1); }";
    let case = Case { points: true, vertex_count: 1, ..covering(fragment).with_vertex(vertex) };
    for target in GL_TARGETS {
        let mut options = TranslateOptions::default();
        assert_eq!(case.draw_on_gl(target, &options).at(5, 8), GREEN);
        options.workarounds.largest_point_size = Some(4.0);
        let picture = case.draw_on_gl(target, &options);
        assert_eq!([picture.at(5, 8), picture.at(6, 8)], [BACKGROUND, GREEN]);
    }
}
