//! Each resource and switch of the stand-in means what it means to ANGLE.

use chamfer::mozangle::shaders::{
    BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator,
};

use super::{FRAGMENT_SHADER, VERTEX_SHADER};
use crate::support::shader::ESSL_300;

/// A compilation, which starts as a WebGL 2 vertex shader to ESSL with mozangle's usual switches.
struct Setting {
    stage: u32,
    spec: ShaderSpec,
    output: Output,
    resources: BuiltInResources,
    options: CompileOptions,
}

type Change = fn(&mut Setting);

/// The validator, or the log of a refusal.
fn compile(strings: &[&str], change: impl FnOnce(&mut Setting)) -> Result<ShaderValidator, String> {
    let mut setting = Setting {
        stage: VERTEX_SHADER,
        spec: ShaderSpec::WebGL2,
        output: Output::Essl,
        resources: BuiltInResources::default(),
        options: CompileOptions::mozangle(),
    };
    change(&mut setting);
    let Setting { stage, spec, output, resources, options } = setting;
    let validator = ShaderValidator::new(stage, spec, output, &resources).unwrap();
    match validator.compile(strings, options) {
        Ok(()) => Ok(validator),
        Err(_) => Err(validator.info_log()),
    }
}

#[track_caller]
fn code(source: &str, change: impl FnOnce(&mut Setting)) -> String {
    compile(&[source], change).unwrap_or_else(|log| panic!("{log}")).object_code()
}

#[track_caller]
fn assert_refused(source: &str, change: impl FnOnce(&mut Setting), cause: &str) {
    let log = compile(&[source], change).err().unwrap_or_default();
    assert!(log.contains(cause), "{log:?} for\n{source}");
}

#[test]
fn two_underscores_are_refused_in_webgl_and_kept_elsewhere() {
    let source = "attribute vec4 a__b; void main() { gl_Position = a__b; }";
    assert_refused(source, |_| (), "names with `__` in them are reserved");
    assert!(code(source, |with| with.spec = ShaderSpec::Gles2).contains("attribute vec4 _ua__b;"));
}

#[test]
fn a_name_with_no_room_for_the_prefix_goes_without() {
    let spelling = |name: &str| {
        let source = format!("uniform vec4 {name}; void main() {{ gl_Position = {name}; }}");
        let validator = compile(&[&source], |_| ()).unwrap();
        let spelled = validator.uniform_name_map().remove(name).unwrap();
        assert!(validator.object_code().contains(&format!("uniform vec4 {spelled};")));
        spelled
    };
    let [fits, too_long] = [1022, 1023].map(|length| "n".repeat(length));
    assert_eq!(spelling(&fits), format!("_u{fits}"));
    assert_eq!(spelling(&too_long), too_long);
    // Bare, this would be taken for the first.
    assert!(spelling(&format!("_u{fits}")).starts_with("_0"));
}

#[test]
fn an_extension_is_offered_only_by_its_flag_and_under_its_name() {
    #[rustfmt::skip]
    let extensions: [(&str, &str, Change); 6] = [
        ("", "GL_OES_EGL_image_external", |with| with.resources.OES_EGL_image_external = 1),
        ("", "GL_OES_standard_derivatives", |with| with.resources.OES_standard_derivatives = 1),
        ("#version 300 es", "GL_OES_EGL_image_external_essl3", |with| with.resources.OES_EGL_image_external_essl3 = 1),
        ("#version 300 es", "GL_EXT_clip_cull_distance", |with| with.resources.EXT_clip_cull_distance = 1),
        ("#version 300 es", "GL_OVR_multiview", |with| { with.resources.OVR_multiview = 1; with.spec = ShaderSpec::Gles3 }),
        ("#version 300 es", "GL_OVR_multiview2", |with| with.resources.OVR_multiview2 = 1),
    ];
    for (version, name, offer) in extensions {
        let asks = format!("{version}\n#extension {name} : require\nvoid main() {{}}");
        assert_refused(&asks, |_| (), &format!("`{name}` is not available"));
        assert!(code(&asks, offer).contains(&format!("#extension {name} : require")));

        let tests = format!("{version}\n#ifdef {name}\n#error offered\n#endif\nvoid main() {{}}");
        code(&tests, |_| ());
        assert_refused(&tests, offer, "offered");
    }
}

#[test]
fn draw_buffers_are_the_devices() {
    let with_four = |with: &mut Setting| {
        with.stage = FRAGMENT_SHADER;
        with.spec = ShaderSpec::WebGL;
        with.resources.MaxDrawBuffers = 4;
    };
    let counts = "void main() { gl_FragData[0] = vec4(gl_MaxDrawBuffers); }";
    let text = code(counts, with_four);
    assert!(text.contains("vec4(4.0)") && !text.contains("gl_FragData[1]"), "{text}");

    let asks = "#extension GL_EXT_draw_buffers : require\nvoid main() {}";
    let text = code(asks, |with| {
        with_four(with);
        with.resources.EXT_draw_buffers = 1;
        with.resources.NV_draw_buffers = 1;
    });
    assert!(text.contains("#extension GL_NV_draw_buffers :") && !text.contains("EXT"), "{text}");
}

#[test]
fn limits_hold_under_their_switches() {
    let list =
        |count: usize| (0..count).map(|at| format!("int p{at}")).collect::<Vec<_>>().join(",");
    let parameters = |count| format!("void f({}) {{}} void main() {{}}", list(count));
    let calls = "void a() {} void b() { a(); } void main() { b(); }";
    let sum = "uniform vec4 v; void main() { gl_Position = v + v + v + v + v + v + v + v; }";
    let blocks =
        format!("{ESSL_300}uniform A {{ int a; }}; uniform B {{ int b; }} c[2]; void main() {{}}");

    // A source, the limit that it just meets, what sets that limit, and the cause of a refusal.
    type SetLimit = fn(&mut BuiltInResources, i32);
    #[rustfmt::skip]
    let cases: [(&str, i32, SetLimit, &str); 5] = [
        (&parameters(3), 3, |device, most| device.MaxFunctionParameters = most, "at most 2 parameters"),
        (&parameters(1024), 1024, |device, most| device.MaxFunctionParameters = most, "at most 1023 parameters"),
        (calls, 3, |device, most| device.MaxCallStackDepth = most, "nest more than 2 deep"),
        (sum, 11, |device, most| device.MaxExpressionComplexity = most, "nest more than 10 deep"),
        (&blocks, 3, |device, most| device.MaxVertexUniformBlocks = most, "at most 2 uniform blocks"),
    ];
    for (source, needed, set_limit, cause) in cases {
        let limited = |most, is_on: bool| {
            move |with: &mut Setting| {
                set_limit(&mut with.resources, most);
                with.options.set_limitExpressionComplexity(is_on.into());
                with.options.set_limitCallStackDepth(is_on.into());
                with.options.set_validatePerStageMaxUniformBlocks(is_on.into());
            }
        };
        code(source, limited(needed, true));
        assert_refused(source, limited(needed - 1, true), cause);
        code(source, limited(needed - 1, false));
    }
}

#[test]
fn sizes_are_counted_as_in_a_block() {
    let locals = |length| format!("float a[{length}]; void main() {{ a[0] = 1.0; }}");
    code(&locals(65_536), |_| ());
    assert_refused(&locals(65_537), |_| (), "more than 1048576 bytes");
    code(&locals(65_537), |with| with.spec = ShaderSpec::Gles2);
    assert_refused(&locals(5), |with| with.resources.MaxPrivateVariableSizeInBytes = 64, "than 64");

    let uniform = "uniform vec2 a[5]; void main() {}";
    code(uniform, |with| with.resources.MaxVariableSizeInBytes = 80);
    assert_refused(uniform, |with| with.resources.MaxVariableSizeInBytes = 64, "than 64");
}

#[test]
fn appendix_a_can_be_asked_for() {
    let source = "uniform bool c; void main() { while (c) { break; } }";
    code(source, |with| with.spec = ShaderSpec::Gles2);
    let strictly = |with: &mut Setting| {
        with.spec = ShaderSpec::Gles2;
        with.options.set_validateLoopIndexing(1);
    };
    assert_refused(source, strictly, "every loop must be a `for` loop");
}

#[test]
fn variables_are_listed_on_request() {
    let source = "uniform vec4 a; varying vec4 b; void main() { b = a; }";
    let listed = |change: Change| {
        let validator = compile(&[source], |with| {
            with.options.set_variables(0);
            change(with);
        });
        let validator = validator.unwrap();
        (validator.uniform_name_map().len(), validator.get_num_unpacked_varying_vectors())
    };
    assert_eq!(listed(|_| ()), (0, 0));
    assert_eq!(listed(|with| with.options.set_variables(1)), (1, 1));
    assert_eq!(listed(|with| with.output = Output::Glsl330Core), (1, 1));
}

#[test]
fn a_path_is_no_source_and_the_tree_goes_to_the_log() {
    let validator = compile(&["shaders/a.vert", "void main() {}"], |with| {
        with.options.set_sourcePath(1);
        with.options.set_intermediateTree(1);
    });
    assert!(validator.unwrap().info_log().contains("main"));
    assert_eq!(compile(&[], |_| ()).unwrap().object_code(), "");
}

#[test]
fn multiview_is_the_drivers_or_refused() {
    let source = "#version 300 es\n#extension GL_OVR_multiview2 : require
        layout(num_views = 2) in; void main() { gl_Position.x = float(gl_ViewID_OVR); }";
    let on_desktop = |with: &mut Setting| {
        with.resources.OVR_multiview2 = 1;
        with.output = Output::Glsl450Core;
    };
    assert!(code(source, on_desktop).contains("#extension GL_OVR_multiview2 : require"));
    let as_instances = |with: &mut Setting| {
        on_desktop(with);
        with.options.set_initializeBuiltinsForInstancedMultiview(1);
    };
    assert_refused(source, as_instances, "cannot be drawn as instances");
}

#[test]
fn centroid_and_invariant_go_where_the_ends_would_have_to_agree() {
    let source = format!("{ESSL_300}invariant centroid out vec4 o; void main() {{}}");
    let qualifiers = |output, is_on: bool| {
        let text = code(&source, |with| {
            with.output = output;
            with.options.set_removeInvariantAndCentroidForESSL3(is_on.into());
        });
        [text.contains("invariant"), text.contains("centroid")]
    };
    assert_eq!(qualifiers(Output::Glsl410Core, false), [false, true]);
    assert_eq!(qualifiers(Output::Glsl410Core, true), [false, false]);
    assert_eq!(qualifiers(Output::Glsl420Core, false), [true, true]);
    assert_eq!(qualifiers(Output::Glsl420Core, true), [false, true]);
    assert_eq!(qualifiers(Output::Essl, true), [false, true]);
}

#[test]
fn each_workaround_has_its_switch() {
    let source = format!(
        "{ESSL_300}uniform vec4 v; uniform int i; uniform sampler2D t;
        layout(row_major) uniform Idle {{ mat2 unread; }};
        void main() {{
            float list[2];
            for (int k = 0; k < 2; k++) list[k] += v.zyx[abs(i)];
            gl_PointSize = atan(v.x, v.y) + float(isnan(v.z) && i > 0) * -list[1];
            gl_Position = texelFetchOffset(t, ivec2(mat2(v) * v.xy), 0, ivec2(1));
        }}"
    );
    type Switch = fn(&mut CompileOptions, u64);
    // What the text has with the switch, and what it has without.
    #[rustfmt::skip]
    let switches: [(Switch, &str, &str); 13] = [
        (CompileOptions::set_emulateAbsIntFunction, "sign(", "abs("),
        (CompileOptions::set_emulateIsnanFloatFunction, "floatBitsToUint", "isnan("),
        (CompileOptions::set_emulateAtan2FloatFunction, "3.1415927", "atan(_uv.x, "),
        (CompileOptions::set_unfoldShortCircuit, " : false", "&&"),
        (CompileOptions::set_addAndTrueToLoopCondition, "_uk < 2 && true", "_uk < 2;"),
        (CompileOptions::set_rewriteTexelFetchOffsetToTexelFetch, "texelFetch(", "texelFetchOffset("),
        (CompileOptions::set_rewriteFloatUnaryMinusOperator, "0.0 - _ulist", "-_ulist"),
        (CompileOptions::set_initGLPointSize, "gl_PointSize = 0.0;", ""),
        (CompileOptions::set_clampPointSize, "min(gl_PointSize, 63.5)", ""),
        (CompileOptions::set_scalarizeVecAndMatConstructorArgs, ".y, _", ".xy, "),
        (CompileOptions::set_removeDynamicIndexingOfSwizzledVector, "ivec3(2, 1, 0)[", ".zyx"),
        (CompileOptions::set_useUnusedStandardSharedBlocks, "= _uunread;", ""),
        (CompileOptions::set_rewriteRowMajorMatrices, "layout(std140) ", "row_major"),
    ];
    let text = |change: &dyn Fn(&mut CompileOptions)| {
        code(&source, |with| {
            with.output = Output::Glsl410Core;
            with.resources.MaxPointSize = 63.5;
            with.options = CompileOptions::new();
            with.options.set_objectCode(1);
            change(&mut with.options);
        })
    };
    let without = text(&|_| ());
    for (set, only_with, only_without) in switches {
        let with = text(&|options| set(options, 1));
        assert!(with.contains(only_with) && !without.contains(only_with), "{only_with}\n{with}");
        let is_gone = without.contains(only_without) && !with.contains(only_without);
        assert!(only_without.is_empty() || is_gone, "{only_without}\n{with}");
    }

    let zeroed = |has_loops: bool| {
        text(&|options| {
            options.set_initializeUninitializedLocals(1);
            options.set_dontUseLoopsToInitializeVariables((!has_loops).into());
        })
    };
    assert!(
        zeroed(false).contains("_ulist[1] = 0.0;") && !zeroed(true).contains("_ulist[1] = 0.0;")
    );
}
