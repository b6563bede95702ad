//! Translating under a preset: what the library would send, or a refusal.

use crate::support::project::Project;

const CHUNKS: &str = "node_modules/three/src/renderers/shaders/ShaderChunk";
const PREPROCESS: &str = "compile a.frag --preset three --to preprocessed";

fn project(shader: &str) -> Project {
    let project = Project::with(&[("a.frag", shader)]);
    for (name, text) in [
        ("colorspace_pars_fragment", "vec4 sRGBTransferOETF(vec4 c) { return sqrt(c); }"),
        ("tonemapping_pars_fragment", "vec3 AgXToneMapping(vec3 c) { return c * 0.75; }"),
        ("fog", "#ifdef USE_FOG\nuniform vec3 fogColor;\n#endif"),
        ("add", "s += w[i];"),
    ] {
        project.write(&format!("{CHUNKS}/{name}.glsl.js"), format!("/* glsl */`{text}`"));
    }
    project
}

fn unrolling(head: &str, body: &str) -> Project {
    project(&format!(
        "uniform float w[4];\nvoid main() {{ float s = 0.0;\n\
        #pragma unroll_loop_start\nfor ({head}) {{\n{body}\n}}\n#pragma unroll_loop_end\n\
        gl_FragColor = vec4(s); }}"
    ))
}

/// The statements between the first and the last of `main`, without blanks.
fn trips(text: &str) -> String {
    let code: String = text.lines().filter(|line| !line.starts_with('#')).collect();
    let body = code.split_once("s = 0.0;").unwrap().1.rsplit_once("pc_fragColor").unwrap().0;
    body.split_whitespace().collect()
}

#[test]
fn a_loop_is_written_once_for_each_trip() {
    let conditional = "#if UNROLLED_LOOP_INDEX < 2\ns += w[ i ];\n#else\ns *= 2.0;\n#endif";
    for (head, body, expected) in [
        ("int i = 0; i < 3; i++", "s += w[ i ];", "s+=w[0];s+=w[1];s+=w[2];"),
        ("int i=1;i<NUM_DIR_LIGHTS;i ++", conditional, "s+=w[1];s*=2.0;"),
        ("int i = 2; i < 4; i++", "#include <add>", "s+=w[2];s+=w[3];"),
        ("int i = 3; i < 3; i++", "s += w[i];", ""),
        ("int j = 0; j < 3; j++", "s += w[j];", "for(intj=0;j<3;j++){s+=w[j];}"),
        ("int i = 0; i < N; i++", "s += w[i];", "for(inti=0;i<2;i++){s+=w[i];}"),
    ] {
        let text = unrolling(head, body).output(&format!("{PREPROCESS} -DNUM_DIR_LIGHTS=3 -DN=2"));
        assert_eq!(trips(&text), expected);
    }
}

#[test]
fn what_a_browser_would_refuse_of_the_trips_is_refused_at_its_place() {
    for (end, body, expected) in [
        ("2", "s += float(i);", "a.frag:5:12: error"),
        ("2", "s += w[i]; float t;", "a.frag:5:18: error"),
        ("5", "s += w[i];", "a.frag:5:8: error"),
        ("99999999999", &format!("/*{}*/", " ".repeat(100_000)), "16 MiB"),
    ] {
        let project = unrolling(&format!("int i = 0; i < {end}; i++"), body);
        project.refuses("compile a.frag --preset three --format short", 1, &[expected]);
    }
}

#[test]
fn luminance_weighs_every_channel() {
    let project = project("void main() { gl_FragColor = vec4(luminance(cameraPosition)); }");
    let text = project.output("compile a.frag --preset three --to essl");
    assert!(["0.2126", "0.7152", "0.0722"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn what_the_shader_does_not_show_must_be_defined() {
    let color = |value: &str| format!("void main() {{ gl_FragColor = vec4({value}); }}");
    let output = "-D CHAMFER_OUTPUT_TRANSFER=sRGBTransferOETF";
    let tone = "-D TONE_MAPPING -D CHAMFER_TONE_MAPPING=AgXToneMapping";
    let either = |test: &str| format!("{test}\n{}\n#else\n{}\n#endif", color("0.25"), color("0.5"));
    for (shader, asked, given, expected) in [
        (color("NUM_POINT_LIGHTS"), "-D NUM_POINT_LIGHTS=", "-D NUM_POINT_LIGHTS=7", "7.0"),
        (either("#if NUM_DIR_LIGHTS > 0"), "-D NUM_DIR_LIGHTS=", "-D NUM_DIR_LIGHTS=0", "0.5"),
        (either("#ifdef OPAQUE"), "-U OPAQUE", "-U OPAQUE", "0.5"),
        (either("#ifdef OPAQUE"), "-D OPAQUE", "-D OPAQUE", "0.25"),
        (color("linearToOutputTexel(viewMatrix[0])"), output, output, "sqrt"),
        (color("toneMapping(cameraPosition), 1"), "-D CHAMFER_TONE_MAPPING=", tone, "0.75"),
        (format!("#include <fog>\n{}", color("fogColor, 1")), "-D USE_FOG", "-D USE_FOG", "fog"),
    ] {
        let project = project(&shader);
        project.output("check a.frag --preset three");
        project.refuses("reflect a.frag --preset three", 1, &[asked]);
        project.write("chamfer.toml", "preset = 'three'");
        project.refuses("compile a.frag --to essl", 1, &[asked]);
        let text = project.output(&format!("compile a.frag --to essl {given}"));
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn the_other_presets_invent_nothing_either() {
    let toy = "void mainImage(out vec4 color, vec2 at) { color = vec4(HW_PERFORMANCE); }";
    let raw = "void main() { gl_FragColor = vec4(NUM_CLIPPING_PLANES); }";
    for (preset, shader, name) in
        [("shadertoy", toy, "HW_PERFORMANCE"), ("three-raw", raw, "NUM_CLIPPING_PLANES")]
    {
        let project = project(shader);
        project.output(&format!("check a.frag --preset {preset}"));
        project.refuses(&format!("compile a.frag --preset {preset}"), 1, &[&format!("-D {name}")]);
        project.output(&format!("compile a.frag --preset {preset} --to essl -D {name}=0"));
    }
}

#[test]
fn a_shader_that_declares_its_output_gets_no_second() {
    let text = project("out vec4 own;\nvoid main() { own = viewMatrix[0]; }").output(PREPROCESS);
    assert!(!text.contains("pc_fragColor") && !text.contains("linearToOutputTexel"), "{text}");
}

#[test]
fn the_kind_of_a_feature_is_asked_for_only_when_that_is_on() {
    let project = project("#if defined USE_SHADOWMAP && defined SHADOWMAP_TYPE_VSM\n#endif");
    project.output(PREPROCESS);
    project.refuses(&format!("{PREPROCESS} -D USE_SHADOWMAP"), 1, &["-D SHADOWMAP_TYPE_PCF"]);
    project.output(&format!("{PREPROCESS} -D USE_SHADOWMAP -D SHADOWMAP_TYPE_BASIC"));
}
