//! The keep list: functions that only another module calls.

use std::fs;
use std::process::Command;

use chamfer::{Options, Shader, Stage, Target};
use rspirv::spirv::{Decoration, Op};

use crate::support::command::{Run, Scratch};
use crate::support::draw::covering;
use crate::support::shader::{optimized, options};
use crate::support::spirv::{tool, validate};

/// A mean, as the four steps of a reduction. `main` calls none of them.
const REDUCTION: &str = "
    attribute vec4 position;
    float scale = 0.1;
    float weigh(float sample) { return sample * scale; }
    void initialize(out vec2 sum) { sum = vec2(0); }
    void accumulate(inout vec2 sum, float sample, float unused) { sum += vec2(weigh(sample), 1); }
    vec2 combine(vec2 a, vec2 b) { return a + b; }
    vec4 convert(vec2 sum) { return vec4(sum.x / sum.y, 0, 0, 1); }
    float unwanted() { return 1.0; }
    void main() { gl_Position = position; }";

/// A fragment shader that takes the mean of 2, 4 and 6 in two halves.
const CALLER: &str = r#"
    OpCapability Shader
    OpCapability Linkage
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %color
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %color Location 0
    OpDecorate %initialize LinkageAttributes "initialize" Import
    OpDecorate %accumulate LinkageAttributes "accumulate" Import
    OpDecorate %combine LinkageAttributes "combine" Import
    OpDecorate %convert LinkageAttributes "convert" Import
    %void = OpTypeVoid
    %float = OpTypeFloat 32
    %vec2 = OpTypeVector %float 2
    %vec4 = OpTypeVector %float 4
    %sum = OpTypePointer Function %vec2
    %out = OpTypePointer Output %vec4
    %color = OpVariable %out Output
    %two = OpConstant %float 2
    %four = OpConstant %float 4
    %six = OpConstant %float 6
    %t_main = OpTypeFunction %void
    %t_initialize = OpTypeFunction %void %sum
    %t_accumulate = OpTypeFunction %void %sum %float %float
    %t_combine = OpTypeFunction %vec2 %vec2 %vec2
    %t_convert = OpTypeFunction %vec4 %vec2

    %initialize = OpFunction %void None %t_initialize
    %p0 = OpFunctionParameter %sum
    OpFunctionEnd
    %accumulate = OpFunction %void None %t_accumulate
    %p1 = OpFunctionParameter %sum
    %p2 = OpFunctionParameter %float
    %p3 = OpFunctionParameter %float
    OpFunctionEnd
    %combine = OpFunction %vec2 None %t_combine
    %p4 = OpFunctionParameter %vec2
    %p5 = OpFunctionParameter %vec2
    OpFunctionEnd
    %convert = OpFunction %vec4 None %t_convert
    %p6 = OpFunctionParameter %vec2
    OpFunctionEnd

    %main = OpFunction %void None %t_main
    %start = OpLabel
    %left = OpVariable %sum Function
    %right = OpVariable %sum Function
    %c0 = OpFunctionCall %void %initialize %left
    %c1 = OpFunctionCall %void %initialize %right
    %c2 = OpFunctionCall %void %accumulate %left %two %two
    %c3 = OpFunctionCall %void %accumulate %left %four %two
    %c4 = OpFunctionCall %void %accumulate %right %six %two
    %a = OpLoad %vec2 %left
    %b = OpLoad %vec2 %right
    %both = OpFunctionCall %vec2 %combine %a %b
    %mean = OpFunctionCall %vec4 %convert %both
    OpStore %color %mean
    OpReturn
    OpFunctionEnd"#;

#[test]
fn a_kept_reduction_links_and_runs() {
    let project = Scratch::with(&[("mean.vert", REDUCTION)]);
    project.write("caller.spv", tool("spirv-as --target-env spv1.0 -o -", CALLER.as_bytes()));
    for flag in ["", " -O"] {
        let keep = "--keep initialize --keep accumulate --keep combine --keep convert";
        assert_eq!(project.run(&format!("compile mean.vert -o mean.spv {keep}{flag}")).status, 0);
        tool("spirv-val --target-env spv1.0", &fs::read(project.path("mean.spv")).unwrap());

        let mut link = Command::new("spirv-link");
        link.args("--target-env spv1.0 caller.spv mean.spv -o both.spv".split(' '));
        let run = Run::of(link.current_dir(project.path("")));
        assert_eq!(run.status, 0, "{run}");
        let linked = fs::read(project.path("both.spv")).unwrap();
        validate(&linked);

        let mut draw =
            covering("void main() { gl_FragColor = vec4(0); }").plan(&options(), &optimized());
        draw.fragment = linked.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
        draw.vertex = draw.fragment.clone();
        assert_eq!(draw.picture().color(), [102, 0, 0, 255]);
    }
}

fn keeping(source: &str, names: &[&str]) -> Shader {
    let mut options = Options::default();
    options.keep = names.iter().map(|&it| it.into()).collect();
    Shader::compile(source, Stage::Vertex, &options).unwrap()
}

#[test]
fn overloads_are_exported_apart_and_survive_inlining() {
    let source = "float f(float x) { return x; } float f(vec2 v[2], int i) { return v[0].x; }
        float other() { return 2.0; } void main() { gl_PointSize = f(other()); }";
    let module = keeping(source, &["f", "f"]).translate(Target::Spirv, &optimized()).unwrap();
    let module = rspirv::dr::load_words(module.words().unwrap()).unwrap();
    let exports = module
        .annotations
        .iter()
        .filter(|it| it.operands[1] == Decoration::LinkageAttributes.into());
    let names: Vec<_> = exports.map(|it| it.operands[2].unwrap_literal_string()).collect();
    assert_eq!(names, ["f(float)", "f(vec2[2],int)"]);
    assert_eq!(module.all_inst_iter().filter(|it| it.class.opcode == Op::Function).count(), 3);
}

#[test]
fn what_a_kept_function_uses_stays_global_and_is_reflected() {
    let source = "uniform float gain; float total;
        float add(float x) { total = x * gain; return total; } void main() {}";
    let shader = keeping(source, &["add"]);
    let ir = shader.translate(Target::Ir, &optimized()).unwrap();
    assert!(
        ir.text().unwrap().lines().any(|it| it.starts_with("%total") && it.contains("private"))
    );
    assert_eq!(shader.reflect().unwrap().uniforms[0].vertex_offset, Some(0));
}

#[test]
fn a_name_must_match_a_function_of_either_stage() {
    let project = Scratch::with(&[("mean.vert", REDUCTION), ("a.frag", "void main() {}")]);
    assert_eq!(project.run("compile mean.vert a.frag -o out --keep combine").status, 0);
    for files in ["mean.vert", "mean.vert a.frag"] {
        let run = project.run(&format!("compile {files} -o new --keep conbine"));
        assert!(run.status == 1 && run.stderr.contains("did you mean `combine`?"), "{run}");
        assert!(!project.path("new").exists());
    }
}
