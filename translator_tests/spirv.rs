//! The modules as other tools take them.

use chamfer::{Shader, Stage, Target, TranslateOptions};
use rspirv::dr::Operand;
use rspirv::spirv::{BuiltIn, Decoration};

use crate::programs;
use crate::support::files_in;
use crate::support::shader::{ESSL_300, codes, compile, optimized, stage_of, text_of};
use crate::support::spirv::{module_of, tool, validate};

fn samples() -> impl Iterator<Item = Shader> {
    let examples =
        files_in("shaders").into_iter().map(|(name, text)| compile(&text, stage_of(&name)));
    examples.chain(programs::cases().map(|(_, case)| compile(&case.fragment, Stage::Fragment)))
}

fn binary(shader: &Shader) -> Vec<u8> {
    shader.translate(Target::Spirv, &TranslateOptions::default()).unwrap().into_bytes()
}

#[test]
fn modules_are_valid_before_and_after_spirv_opt() {
    for shader in samples() {
        validate(&binary(&shader));
        validate(&tool("spirv-opt -O -o -", &binary(&shader)));
    }
}

#[test]
fn assembly_assembles_to_the_same_words() {
    const HEADER_BYTES: usize = 20;
    let odd_numbers = format!(
        "{ESSL_300} out vec4 color; uniform int one; void main() {{
            color = vec4(1e-45, -0.0, 3.402823466e38, 0.1) * float(one - int(0x80000000));
            color += uintBitsToFloat(uvec4(0x7F800000u, 0xFF800000u, 0x7FC00000u, 0xFFC00001u));
            switch (one) {{ case -1: color.x = float(0xFFFFFFFFu * uint(one)); }}
        }}"
    );
    for shader in samples().chain([compile(&odd_numbers, Stage::Fragment)]) {
        let text = text_of(&shader, Target::SpirvAssembly);
        let assemble = "spirv-as --target-env spv1.0 --preserve-numeric-ids -o -";
        let assembled = tool(assemble, text.as_bytes());
        assert!(assembled[HEADER_BYTES..] == binary(&shader)[HEADER_BYTES..], "{text}");
    }
}

#[test]
fn names_and_precision_reach_the_module() {
    let source = "
        struct Light { lowp vec3 color; highp float range; };
        uniform Light light; varying mediump float fade; varying highp float depth;
        lowp vec3 shade(highp float amount) { lowp vec3 lit = light.color; return lit * amount; }
        void main() { gl_FragColor = vec4(shade(depth), fade); }";
    let module = module_of(&compile(source, Stage::Fragment));
    let relaxed = |target: &[Operand]| {
        let wanted = [target, &[Decoration::RelaxedPrecision.into()]].concat();
        module.annotations.iter().any(|it| it.operands == wanted)
    };
    let is_relaxed = |name: &str| {
        let mut names = module.debug_names.iter().map(|it| it.operands.split_last().unwrap());
        relaxed(names.find(|(text, _)| text.unwrap_literal_string() == name).expect(name).1)
    };
    assert_eq!(["color", "fade", "shade", "lit"].map(is_relaxed), [true; 4]);
    assert_eq!(["range", "depth", "amount", "light", "Light", "main"].map(is_relaxed), [false; 6]);
}

#[test]
fn a_point_is_one_pixel_unless_the_shader_says_otherwise() {
    for body in ["", "if (gl_VertexID > 9) gl_PointSize = 5.0;"] {
        let shader = compile(&format!("{ESSL_300}void main() {{ {body} }}"), Stage::Vertex);
        let module = module_of(&shader);
        let size = [Decoration::BuiltIn.into(), BuiltIn::PointSize.into()];
        assert!(module.annotations.iter().any(|it| it.operands[1..] == size), "{body}");
        let one = [Operand::LiteralBit32(1f32.to_bits())];
        assert!(module.types_global_values.iter().any(|it| it.operands == one), "{body}");
    }
}

#[test]
fn every_colour_has_four_components() {
    let source = format!(
        "{ESSL_300}layout(location = 0) out vec2 a; layout(location = 1) out uint b[2];
        void main() {{ a = vec2(0, 1); b[1] = 7u; }}"
    );
    let shader = compile(&source, Stage::Fragment);
    module_of(&shader);
    let wgsl = text_of(&shader, Target::Wgsl);
    let outputs: Vec<_> = wgsl.lines().filter(|line| line.contains("@location")).collect();
    assert!(outputs.len() == 3 && outputs.iter().all(|line| line.contains(": vec4<")), "{wgsl}");
}

#[test]
fn the_limits_of_spirv_are_errors_of_translation() {
    let each = |line: fn(usize) -> String| (0..16_384).map(line).collect::<String>();
    let uniforms = each(|at| format!("uniform float u{at};"));
    let reads = each(|at| format!("gl_PointSize += u{at};"));
    let cases = each(|at| format!("case {at}:"));
    for source in [
        format!("{uniforms} void main() {{ {reads} }}"),
        format!(
            "{ESSL_300} void main() {{ switch (gl_VertexID) {{ {cases} gl_PointSize = 1.0; }} }}"
        ),
    ] {
        let translated =
            compile(&source, Stage::Vertex).translate(Target::Spirv, &Default::default());
        assert_eq!(codes(&translated.unwrap_err()), ["target-limit"]);
    }
}

#[test]
fn reflection_drops_what_optimising_removes() {
    let source = "uniform sampler2D kept, dropped; uniform lowp float unread;
        void main() {
            lowp vec4 x = texture2D(dropped, vec2(unread, gl_DepthRange.far));
            x = texture2D(kept, vec2(0));
            gl_FragColor = x;
        }";
    let shader = compile(source, Stage::Fragment);
    let counts = |how: &TranslateOptions| {
        let reflection = shader.reflect_for(Target::Spirv, how).unwrap();
        let samplers = reflection.uniforms.iter().filter(|it| it.binding.is_some()).count();
        [samplers, reflection.default_blocks.len(), reflection.push_constants.len()]
    };
    assert_eq!(counts(&TranslateOptions::default()), [2, 1, 2]);
    assert_eq!(counts(&optimized()), [1, 0, 0]);
}
