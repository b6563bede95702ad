//! Each limit is where the manual says.

use chamfer::{Diagnostics, Limits, Options, Program, Shader, Spec, Stage, Target};
use serde_json::{Value, json};

use crate::support::shader::{ESSL_300, codes, options};

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

pub fn shader(globals: &str, body: &str) -> String {
    format!(
        "{ESSL_300}uniform float u; uniform bool c; out float x;\n{globals}\nvoid main() {{\n{body}\n}}"
    )
}

pub fn nest(count: usize, open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(count), inner, &close.repeat(count)].concat()
}

/// The code of the first error, or `ok`.
fn verdict(source: &str, spec: Spec) -> &'static str {
    let mut options = Options::default();
    options.spec = Some(spec);
    Shader::compile(source, Stage::Fragment, &options).err().map_or("ok", |it| codes(&it)[0])
}

pub fn call_chain(length: usize) -> String {
    let chain = lines(length - 2, |at| format!("void f{}() {{ f{at}(); }}\n", at + 1));
    shader(&format!("void f0() {{ x = u; }} {chain}"), &format!("f{}();", length - 2))
}

fn struct_nest(depth: usize) -> String {
    shader(
        &lines(depth, |at| format!("struct S{} {{ S{at} s; }};", at + 1)).replacen("S0", "int", 1),
        "",
    )
}

/// The largest count that passes, the code of the error past it, and a shader of a given count.
type Limit = (usize, &'static str, Spec, fn(usize) -> String);

#[rustfmt::skip]
const LIMITS: [Limit; 17] = [
    (16 << 20, "source-too-long", Spec::WebGl1, |n| format!("void main() {{}}{}", " ".repeat(n - 14))),
    (256, "token-too-long", Spec::WebGl1, |n| format!("int {}; void main() {{}}", "a".repeat(n))),
    (1024, "token-too-long", Spec::WebGl2, |n| shader(&format!("int {};", "a".repeat(n)), "")),
    (126, "too-deep", Spec::WebGl2, |n| shader("", &nest(n - 1, "if (c) x = u; else ", "if (c) x = u;", ""))),
    (252, "too-deep", Spec::WebGl2, |n| shader("", &format!("x = {}u;", "u + ".repeat(n)))),
    (398, "parser-depth", Spec::WebGl2, |n| shader("", &(nest(n, "(", "u", ")") + ";"))),
    (256, "call-depth", Spec::WebGl2, call_chain),
    (255, "too-large", Spec::WebGl2, |n| shader(&format!("void f({}int) {{}}", "int, ".repeat(n - 1)), "")),
    (4, "struct", Spec::WebGl2, struct_nest),
    (64, "struct", Spec::Gles3, struct_nest),
    (16_383, "too-large", Spec::WebGl2, |n| shader(&format!("struct S {{ {} }};", lines(n, |at| format!("int a{at};"))), "")),
    (4095, "too-large", Spec::WebGl2, |n| shader("", &format!("vec4 a[{n}];"))),
    (256, "too-large", Spec::WebGl2, |n| shader("", &lines(n, |at| format!("vec4 a{at}[4095];")))),
    ((1 << 27) - 1, "too-large", Spec::WebGl2, |n| shader(&format!("uniform vec4 a[{n}];"), "")),
    ((1 << 27) - 1, "too-large", Spec::WebGl2, |n| shader(&format!("uniform sampler2D s[{n}];"), "")),
    (16_383, "too-large", Spec::WebGl2, |n| shader(&format!("void f(sampler2D s[{n}]) {{}}"), "")),
    (200, "macro-limit", Spec::WebGl2, |n| shader("#define F(a) a", &(nest(n, "F(", "u", ")") + ";"))),
];

/// For `batch`: the largest shader that passes each limit, and the next.
pub fn requests_at_the_limits() -> impl Iterator<Item = Value> {
    LIMITS.into_iter().flat_map(|(most, code, spec, source)| {
        [most, most + 1].map(|count| {
            json!({"id": [code, count], "stage": "fragment", "source": source(count), "spec": spec.name()})
        })
    })
}

#[test]
fn each_limit_lets_its_count_pass_and_no_more() {
    let test = |(at, &(most, code, spec, source)): (usize, &Limit)| {
        let verdicts = [most, most + 1].map(|count| verdict(&source(count), spec));
        (verdicts != ["ok", code]).then_some((at, verdicts))
    };
    assert_eq!(
        on_a_small_stack(|| LIMITS.iter().enumerate().filter_map(test).collect::<Vec<_>>()),
        []
    );
}

/// An optimised build must do with 512 KiB. Unoptimised frames are several times as large.
pub fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let size = if cfg!(debug_assertions) { 16 << 20 } else { 512 << 10 };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(size)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}

type SetLimit = fn(&mut Limits, i64);

macro_rules! setters {
    ($($field:ident)*) => {
        [$((stringify!($field), (|limits, value| limits.$field = value as _) as SetLimit)),*]
    };
}

const DEVICE_LIMITS: [(&str, SetLimit); 25] = setters! {
    max_vertex_attribs max_vertex_uniform_vectors max_fragment_uniform_vectors max_varying_vectors
    max_vertex_output_components max_fragment_input_components max_vertex_texture_image_units
    max_texture_image_units max_combined_texture_image_units max_draw_buffers
    max_dual_source_draw_buffers min_program_texel_offset max_program_texel_offset
    max_vertex_uniform_blocks max_fragment_uniform_blocks max_combined_uniform_blocks
    max_uniform_block_size max_transform_feedback_interleaved_components
    max_transform_feedback_separate_attribs max_transform_feedback_separate_components
    max_clip_distances max_cull_distances max_combined_clip_and_cull_distances max_views max_samples
};

/// Programs whose size follows the device's limits.
const SIZED_BY_LIMITS: [[&str; 2]; 2] = [
    [
        "attribute mat4 m; varying float v[gl_MaxVaryingVectors]; void main() { gl_Position = m[0]; }",
        "#extension GL_EXT_draw_buffers : require
        varying lowp float v[gl_MaxVaryingVectors]; uniform sampler2D s;
        void main() { gl_FragColor = texture2D(s, vec2(v[0])); }",
    ],
    [
        "#version 300 es
        #extension GL_ANGLE_clip_cull_distance : require
        out float gl_ClipDistance[gl_MaxClipDistances]; uniform B { vec4 b; };
        void main() { gl_Position = b; gl_ClipDistance[gl_VertexID] = 1.0; }",
        "#version 300 es
        #extension GL_OES_sample_variables : require
        out lowp vec4 colors[gl_MaxDrawBuffers]; uniform sampler2D s;
        void main() { gl_SampleMask[0] = 1; colors[0] = textureOffset(s, vec2(0), ivec2(0)); }",
    ],
];

fn build([vertex, fragment]: [&str; 2], options: &Options) -> Result<(), Diagnostics> {
    let vertex = Shader::compile(vertex, Stage::Vertex, options)?;
    let fragment = Shader::compile(fragment, Stage::Fragment, options)?;
    vertex.reflect()?;
    let program = Program::link(&vertex, &fragment, &Default::default())?;
    for stage in [Stage::Vertex, Stage::Fragment] {
        program.translate(stage, Target::Spirv, &Default::default())?;
    }
    Ok(())
}

#[test]
fn an_absurd_limit_is_an_error_and_the_ends_of_its_range_are_not() {
    for (name, set) in DEVICE_LIMITS {
        let errors = |value: i64, program: [&str; 2]| {
            let mut options = options();
            options.spec = (!program[0].starts_with("#version")).then_some(Spec::WebGl1);
            set(&mut options.limits, value);
            build(program, &options).err().unwrap_or_default()
        };
        let is_signed = name.ends_with("texel_offset");
        let extremes = if is_signed { [i32::MIN, i32::MAX] } else { [i32::MIN, -1] };
        for program in SIZED_BY_LIMITS {
            for extreme in extremes {
                let errors = errors(extreme.into(), program);
                assert_eq!(codes(&errors), ["absurd-limit"], "{name}");
                assert!(errors[0].message.contains(name));
            }
            // The message ends with the range.
            let message = errors(extremes[0].into(), program)[0].message.clone();
            let (least, most) = message.split_once("from ").unwrap().1.split_once(" to ").unwrap();
            for end in [least, most] {
                let errors = errors(end.parse().unwrap(), program);
                assert!(!codes(&errors).contains(&"absurd-limit"), "{name} at {end}");
            }
        }
    }
    for program in SIZED_BY_LIMITS {
        assert_eq!(build(program, &options()), Ok(()));
    }
}

#[test]
fn any_cap_on_diagnostics_gives_a_bounded_list() {
    let source = format!("/* \u{e9} */{}", "@ ".repeat(20_000));
    for (cap, count) in [(0, 1), (7, 7), (usize::MAX, 10_000)] {
        let mut options = Options::default();
        options.max_diagnostics = cap;
        let errors = Shader::compile(&source, Stage::Vertex, &options).unwrap_err();
        assert_eq!(codes(&errors), vec!["invalid-character"; count]);
        assert_eq!(errors[count - 1].location.column as usize, 6 + 2 * count);
    }
}
