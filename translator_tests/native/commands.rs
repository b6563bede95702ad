//! The commands and `batch` on the shaders of the native specs.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::command::{Run, Scratch};
use crate::support::project::Project;

const VERTEX: &str = "#version 400\nin vec4 position;\nout float a, b;\n\
    void main() { gl_Position = position; a = 1; b = 2; }\n";
const CONTROL: &str = "#version 400\nlayout(vertices = 3) out;\nin float a[], b[];\nout float c[];\n\
    void main() { c[gl_InvocationID] = a[0] + b[0]; gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; }\n";
const EVALUATION: &str = "#version 400\nlayout(triangles) in;\nin float c[];\nout float a, b;\n\
    void main() { gl_Position = vec4(gl_TessCoord, 1); a = b = c[0]; }\n";
const GEOMETRY: &str = "#version 400\nlayout(triangles) in;\nlayout(points, max_vertices = 1) out;\n\
    in float a[], b[];\nout float d, e;\nuniform float scale;\n\
    void main() { gl_Position = gl_in[0].gl_Position; d = a[0] * scale; e = b[0]; EmitVertex(); }\n";
const FRAGMENT: &str =
    "#version 400\nin float d, e;\nout vec4 color;\nvoid main() { color = vec4(d + e); }\n";
const COMPUTE: &str = "#version 310 es\nlayout(local_size_x = 64) in;\n\
    layout(std430) buffer Counts { uint total; };\nvoid main() { atomicAdd(total, 1u); }\n";

const FILES: [(&str, &str); 6] = [
    ("a.vert", VERTEX),
    ("a.tesc", CONTROL),
    ("a.tese", EVALUATION),
    ("a.geom", GEOMETRY),
    ("a.frag", FRAGMENT),
    ("a.comp", COMPUTE),
];

fn check(arguments: &str, files: &[(&str, &str)]) -> Run {
    Project::with(files).run(&format!("check --format short {arguments}"))
}

#[track_caller]
fn assert_clean(run: &Run) {
    assert!(run.status == 0 && run.stdout.is_empty(), "{run}");
}

fn batch(request: Value) -> Value {
    let run = Project::with(&[]).run_with_input("batch", request.to_string());
    serde_json::from_str(run.text()).unwrap()
}

#[test]
fn a_folder_has_every_stage_checked() {
    let run = check(".", &[&FILES[..], &[("crystal.geom", "clen = 0.1")]].concat());
    assert_clean(&run);
    assert!(run.stderr.contains("6 shaders whole, 0 in part"), "{run}");
}

#[test]
fn the_stage_is_told_by_a_compound_extension_a_pragma_or_the_content() {
    let with_pragma =
        "#version 400\n#pragma shader_stage(tesseval)\nlayout(quads) in;\nvoid main() {}";
    for (name, text) in [("a.geom.glsl", GEOMETRY), ("a.glsl", with_pragma)] {
        assert_clean(&check(name, &[(name, text)]));
    }
    for (_, text) in FILES {
        assert_clean(&check("x.glsl", &[("x.glsl", text)]));
    }
    let all_in_one = "#version 330\n#ifdef VERTEX_SHADER\nvoid main() {}\n#endif\n\
        #ifdef GEOMETRY_SHADER\nlayout(points) in;\nvoid main() { EmitVertex(1); }\n#endif\n";
    let run = check("x.glsl", &[("x.glsl", all_in_one)]);
    assert!(run.text().starts_with("x.glsl:7:") && run.text().lines().count() == 1, "{run}");
}

#[test]
fn a_web_project_keeps_the_browsers_verdict() {
    let is_web = |others: &[&str]| {
        let mut files: Vec<_> = others.iter().map(|&name| (name, "{}")).collect();
        files.push(("app/shaders/a.vert", VERTEX));
        let run = check("app/shaders/a.vert", &files);
        assert_eq!(run.status == 1, run.text().contains("needs the spec `opengl`"), "{run}");
        run.status == 1
    };
    assert!(!is_web(&[]));
    assert!(is_web(&["package.json"]));
    assert!(is_web(&["CMakeLists.txt", "app/package.json"]));
    assert!(is_web(&["package.json", "Makefile"]));
    assert!(!is_web(&["package.json", "app/Makefile"]));
    assert!(!is_web(&["package.json", "app/game.sln"]));
    assert!(!is_web(&["package.json", "Cargo.toml"]));

    let script = format!("gl.shaderSource(gl.createShader(gl.VERTEX_SHADER), `{VERTEX}`);");
    check("a.js", &[("a.js", &script)]).assert_finding("needs the spec `opengl`");

    let web = [("package.json", "{}"), ("a.comp", COMPUTE), ("a.vert", "void main() {}")];
    assert!(check(".", &web).stderr.contains("1 shader whole, 0 in part, 0 not read: 0 errors"));
    check("a.comp", &web).assert_finding("needs the spec `gles31`");
    assert_clean(&check("--spec gles32 a.comp", &web));
}

#[test]
fn a_shader_for_vulkan_is_told_so_and_nothing_else() {
    for (word, line) in [
        ("set", "layout(set = 0, binding = 0) uniform sampler2D map;"),
        ("push_constant", "layout(push_constant) uniform Push { float x; };"),
        ("texture2D", "uniform texture2D map;"),
        ("GL_EXT_debug_printf", "#extension GL_EXT_debug_printf : require"),
        ("gl_VertexIndex", "int f() { return gl_VertexIndex; }"),
    ] {
        let project =
            Project::with(&[("a.vert", &format!("#version 450\n{line}\nvoid main() {{}}"))]);
        let told = format!("`{word}` is Vulkan's");
        let run = project.run("check --format short a.vert");
        run.assert_finding(&told);
        assert_eq!(run.text().lines().count(), 1, "{run}");
        project.refuses("compile a.vert --to spvasm", 1, &[&told]);
    }
}

#[test]
fn the_settings_hold_under_a_spec_that_the_version_has_chosen() {
    let limited = ("chamfer.toml", "limits.max_compute_work_group_size = 32");
    assert_eq!(check("a.comp", &[("a.comp", COMPUTE), limited]).status, 1);

    // Before GLSL 3.30, `#line` counts otherwise, and the seams of includes and macros must too.
    let main =
        "#version 150\n#include \"b.glsl\"\n#if __LINE__ != 3\n#error main\n#endif\nvoid main() {}";
    let included = "#if __LINE__ != 1\n#error included\n#endif\nfloat f() { return N; }";
    let files = [("a.vert", main), ("b.glsl", included)];
    assert_clean(&check("-D N=1.0 .", &files));
}

#[test]
fn a_program_has_any_number_of_stages_in_any_order() {
    let project = Project::with(&FILES);
    assert_clean(&project.run("check --link a.frag a.geom a.tese a.tesc a.vert"));
    assert_clean(&project.run("check --link a.comp"));
    project.run("check --link a.vert a.tesc a.tese a.frag").assert_finding("`d`");
    project.refuses("compile a.vert a.geom a.geom -o out", 2, &["a second geometry shader"]);

    project.output("compile a.frag a.geom a.tese a.tesc a.vert -o out");
    for stage in ["vertex", "tess_control", "tess_evaluation", "geometry", "fragment"] {
        assert!(project.has(&format!("out/{stage}.spv")), "{stage}");
    }
}

#[test]
fn one_stage_is_laid_out_with_the_rest_of_its_program() {
    let project = Project::with(&FILES);
    let whole = project.output("compile a.vert a.tesc a.tese a.geom a.frag --to spvasm");
    for (name, _) in &FILES[..5] {
        assert!(whole.contains(project.output(&format!("compile {name} --to spvasm")).trim()));
    }
    let reflection = project.output("reflect a.geom --with a.vert --with a.frag");
    let reflection: Value = serde_json::from_str(&reflection).unwrap();
    assert_eq!(reflection["varyings"].as_array().unwrap().len(), 4);
    assert_eq!([&reflection["attributes"], &reflection["outputs"]], [&json!([]); 2]);
    assert_eq!(reflection["uniforms"][0]["geometry_offset"], 0);

    Project::with(&[("a.geom", GEOMETRY)]).refuses("compile a.geom -o a.spv", 2, &["--with"]);
}

#[test]
fn batch_is_native_only_on_request() {
    let answer = batch(json!({"spec": "gles31", "compute": COMPUTE, "to": "essl"}));
    assert!(answer["code"]["compute"].as_str().unwrap().contains("atomicAdd"), "{answer}");
    assert_eq!(answer["reflection"]["work_group_size"], json!([64, 1, 1]));
    assert_eq!(batch(json!({"stage": "compute", "source": COMPUTE}))["ok"], false);
    assert!(batch(json!({"vertex": "void main() {}"}))["error"].is_string());

    let source = "#version 330\n#extension GL_ARB_gpu_shader5 : require\nvoid main() {}";
    let mut request = json!({"spec": "opengl", "stage": "vertex", "source": source});
    assert_eq!(batch(request.clone())["ok"], true);
    request["defines"] = json!({"UNUSED": 1});
    assert_eq!(batch(request.clone())["ok"], true);
    request["extensions"] = json!([]);
    assert_eq!(batch(request)["ok"], false);
}

#[test]
fn the_minifier_and_the_move_leave_native_shaders_alone() {
    Project::with(&FILES).refuses("compile --minify a.comp", 2, &["cannot minify"]);

    let old = "#version 310 es\nattribute vec4 position;\nvoid main() { gl_Position = position; }";
    let run = check("a.vert --format json", &[("a.vert", old)]);
    assert!(!run.text().contains("ESSL 3.00"), "{run}");
}

#[test]
fn words_of_the_native_specs_are_plain_names_to_the_tools_of_the_web() {
    let shader = |name: &str| {
        format!(
            "uniform float u;\nfloat {name}(float x) {{ if (x > u) return u; return sin(x) * x; }}\n\
            void main() {{ gl_PointSize = {name}(1.0) + {name}(u); }}"
        )
    };
    let minified = |name: &str| {
        Project::with(&[("a.vert", &shader(name))]).output("compile --minify --final a.vert")
    };
    for name in ["barrier", "fma", "buffer", "imageLoad", "dmat2"] {
        assert_eq!(minified(name), minified("plain"), "{name}");
    }

    // Natively `mix` may give `bool`s, which have no precision to keep.
    let mixing =
        "uniform float u;\nvoid main() { float x = mix(u, 1.0, u); gl_PointSize = x * u; }";
    let text = Project::with(&[("a.vert", mixing)]).output("compile --minify --final a.vert");
    assert!(text.contains("gl_PointSize=mix("), "{text}");
}

#[test]
fn the_formatter_lays_out_the_new_syntax() {
    let written = "layout(binding=0)readonly buffer B{float x[];}b[2];\nconst double a[2][1]={{1.0lf},{-2e+3LF}};\nvec2 c[1][2]={{vec2(1,2),0.5.xx}};\n";
    let run = Project::with(&[])
        .run_with_input("fmt --original a.comp -", format!("#version 450\n{written}"));
    let expected = "#version 450\nlayout(binding = 0) readonly buffer B {\n    float x[];\n} b[2];\n\n\
        const double a[2][1] = {{1.0lf}, {-2e+3LF}};\nvec2 c[1][2] = {{vec2(1, 2), 0.5.xx}};\n";
    assert_eq!(run.text(), expected);
}

#[test]
fn glslang_gives_the_statuses_of_the_real_program() {
    let others = [
        ("library.vert", "#version 330\nfloat f();\nfloat g() { return f(); }\n"),
        ("modeless.geom", "#version 150\nvoid main() {}\n"),
        ("old.vert", "void main() { gl_Position = gl_Vertex; }\n"),
        ("wrong.comp", "#version 430\nvoid main() { gl_Position = vec4(0); }\n"),
        ("a.glsl", GEOMETRY),
    ];
    let folder = Scratch::with(&[&FILES[..], &others].concat());
    for arguments in [
        "a.vert a.tesc a.tese a.geom a.frag a.comp",
        "-l a.vert a.tesc a.tese a.geom a.frag",
        "-l a.geom",
        "-l a.comp",
        "-l old.vert a.comp",
        "-S geom a.glsl",
        "-S tese a.glsl",
        "library.vert",
        "-l library.vert",
        "modeless.geom",
        "-l modeless.geom",
        "old.vert",
        "-d old.vert",
        "wrong.comp",
    ] {
        let mut real = Command::new("glslangValidator");
        let real = Run::of(real.args(arguments.split(' ')).current_dir(folder.path("")));
        let own = folder.run(&format!("glslang {arguments}"));
        assert_eq!(own.status, real.status, "{arguments}: {own}");
    }
}
