//! The stand-in for the `mozangle` crate. `bench/` compares it with the original.

mod meanings;

use chamfer::mozangle::shaders::{
    BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator,
};
use chamfer::{Program, Shader};

const VERTEX_SHADER: u32 = 0x8B31;
const FRAGMENT_SHADER: u32 = 0x8B30;

fn validator(stage: u32, resources: BuiltInResources) -> ShaderValidator {
    ShaderValidator::for_webgl(stage, Output::Essl, &resources).unwrap()
}

#[test]
fn results_belong_to_the_latest_compilation() {
    let validator = validator(VERTEX_SHADER, BuiltInResources::default());
    let parts = [
        "uniform vec4 a, unused; varying mat3 m[2]; varying float idle;",
        "void main() { float unread = idle; m[0][0] = a.xyz; }",
    ];
    assert!(validator.compile_and_translate(&parts).unwrap().contains("_um[0][0] = _ua.xyz;"));
    assert_eq!(
        validator.uniform_name_map(),
        [("a", "_ua"), ("unused", "_uunused")].map(|it| (it.0.into(), it.1.into())).into()
    );
    assert_eq!(validator.get_num_unpacked_varying_vectors(), 6);

    assert_eq!(
        validator.compile_and_translate(&["\nvoid main() { nope; }"]),
        Err("Couldn't compile shader")
    );
    assert!(validator.info_log().starts_with("ERROR: 0:2: 'nope' : "));
    assert!(validator.object_code().is_empty() && validator.uniform_name_map().is_empty());
    assert_eq!(validator.compile_and_translate(&["\0"]), Err("Found invalid characters"));
}

/// The log, if the fragment shader is refused.
fn refusal(source: &str, resources: BuiltInResources, options: CompileOptions) -> Option<String> {
    let validator = validator(FRAGMENT_SHADER, resources);
    validator.compile(&[source], options).err().map(|_| validator.info_log())
}

#[test]
fn resources_decide_what_compiles() {
    let log = |source, resources| refusal(source, resources, CompileOptions::mozangle());
    let usual = BuiltInResources::default();
    let highp = "precision highp float; void main() {}";
    assert!(log(highp, usual).unwrap().contains("this device has no `highp`"));
    assert_eq!(log(highp, BuiltInResources { FragmentPrecisionHigh: 1, ..usual }), None);
    assert_eq!(
        log("#ifdef GL_FRAGMENT_PRECISION_HIGH\n#error\n#endif\nvoid main() {}", usual),
        None
    );
    let slope = "#extension GL_OES_standard_derivatives : require\nvoid main() {}";
    assert!(log(slope, usual).unwrap().contains("`GL_OES_standard_derivatives` is not available"));
    assert_eq!(log(slope, BuiltInResources { OES_standard_derivatives: 1, ..usual }), None);
    let by_float = "uniform sampler2D s[2]; void main() { for (lowp float x = 0.; x < 2.; x++) texture2D(s[int(x)], vec2(0)); }";
    assert_eq!(log(by_float, usual), None);
}

#[test]
fn uniforms_are_packed_by_the_specification_on_request() {
    let log = |declarations: &str, options| {
        let source =
            format!("precision lowp float; uniform {declarations} void main() {{ a; b; }}");
        refusal(&source, BuiltInResources::default(), options)
    };
    assert_eq!(log("vec3 a[16]; uniform float b[16];", CompileOptions::mozangle()), None);
    let crowded = "vec3 a[16]; uniform vec2 b;";
    assert!(log(crowded, CompileOptions::mozangle()).unwrap().contains("too many uniforms"));
    assert_eq!(log(crowded, CompileOptions::new()), None);
}

#[test]
fn switches_are_honoured() {
    let code = |change: fn(&mut CompileOptions)| {
        let (validator, mut options) =
            (validator(VERTEX_SHADER, BuiltInResources::default()), CompileOptions::mozangle());
        change(&mut options);
        let source = "uniform vec4 list[2]; uniform int i; void main() { gl_Position = list[i]; }";
        validator.compile(&[source], options).unwrap();
        validator.object_code()
    };
    assert!(
        code(|_| ()).contains("clamp(")
            && !code(|it| it.set_clampIndirectArrayBounds(0)).contains("clamp(")
    );
    assert!(
        code(|_| ()).contains("vec4(0.0)")
            && !code(|it| it.set_initGLPosition(0)).contains("vec4(0.0)")
    );
    assert_eq!(code(|it| it.set_objectCode(0)), "");
}

#[test]
fn the_text_is_for_a_driver() {
    let resources = BuiltInResources { ANGLE_multi_draw: 1, ..BuiltInResources::default() };
    let validator = ShaderValidator::for_webgl(VERTEX_SHADER, Output::Essl, &resources).unwrap();
    let source = "#extension GL_ANGLE_multi_draw : require
        void main() { gl_Position.x = float(gl_DrawID); }";
    let mut options = CompileOptions::mozangle();
    assert!(validator.compile(&[source], options).is_err());
    assert!(validator.info_log().contains("`GL_ANGLE_multi_draw` is not available"));

    options.set_emulateGLDrawID(1);
    validator.compile(&[source], options).unwrap();
    let code = validator.object_code();
    assert!(!code.contains("#extension") && code.contains("uniform int angle_DrawID;"), "{code}");
    assert_eq!(validator.uniform_name_map()["gl_DrawID"], "angle_DrawID");
}

#[test]
fn some_validators_cannot_be_made() {
    let resources = BuiltInResources::default();
    assert!(
        ShaderValidator::new(VERTEX_SHADER, ShaderSpec::WebGL3, Output::Essl, &resources).is_none()
    );
    assert!(ShaderValidator::for_webgl2(0x91B9, Output::Essl, &resources).is_none());
    for wanting in [
        BuiltInResources { MaxDrawBuffers: 0, ..resources },
        BuiltInResources { EXT_blend_func_extended: 1, ..resources },
    ] {
        assert!(ShaderValidator::for_webgl(VERTEX_SHADER, Output::Essl, &wanting).is_none());
    }
}

/// Compiled shaders may be shared between threads.
const _: fn() = || {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Shader, Program)>();
};
