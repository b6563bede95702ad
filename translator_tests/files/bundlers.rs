//! Includes as build tools take them, and imports as bundlers resolve them.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::findings;
use crate::support::project::Project;

/// A file that gives an error of its own, which shows that it has been found.
const WRONG: &str = "float f() { return 1; }";
const VITE: (&str, &str) =
    ("package.json", r#"{"devDependencies": {"vite-plugin-glsl": "^1.3.0"}}"#);

/// What `check` says of `src/shaders/a.vert`, which has this line and calls `f`.
fn check_line(line: &str, files: &[(&str, &str)]) -> String {
    let main = format!("{line}\nvoid main() {{ f(); }}");
    findings("src/shaders/a.vert", &[&[("src/shaders/a.vert", main.as_str())], files].concat())
}

#[track_caller]
fn assert_finds(line: &str, path: &str, others: &[(&str, &str)]) {
    let text = check_line(line, &[&[(path, WRONG)], others].concat());
    let error = format!("{path}:1:20: error: expected `float`, found `int`");
    assert!(text.starts_with(&error) && text.matches("error").count() == 1, "{line}: {text}");
}

/// The shader passes, but is checked only in part, for a reason that has these words.
#[track_caller]
fn assert_unseen(line: &str, files: &[(&str, &str)], reason: &str) {
    let main = format!("{line}\nvoid main() {{ f(); }}");
    let project = Project::with(&[&[("a.vert", main.as_str())], files].concat());
    let run = project.run("check a.vert --list");
    assert!(run.status == 0 && run.to_string().contains(reason), "{line}: {run}");
    assert_eq!(project.run("check a.vert --strict").status, 1, "{line}");
    assert_ne!(project.run("compile a.vert --to essl").status, 0, "{line}");
}

#[test]
fn a_name_may_be_spelt_in_many_ways() {
    for line in [
        "#include ../lib/3d-noise.glsl",
        "#include ../lib/3d-noise.glsl;",
        "#include '../lib/3d-noise.glsl';",
        "#include \"../lib/3d-noise.glsl\"; // why",
        "  #  include /* why */ ../lib/3d-noise // why",
        "#include \"..\\lib\\3d-noise.glsl\"",
        "#include ../lib/3d-noise.glsl;\r",
        "#pragma include \"../lib/3d-noise.glsl\"",
        "@import ../lib/3d-noise;",
        "@include \"../lib/3d-noise.glsl\"",
        "#pragma glslify: import('../lib/3d-noise.glsl')",
    ] {
        assert_finds(line, "src/lib/3d-noise.glsl", &[]);
    }
    assert_eq!(check_line("// @import ./gone;\nvoid f() {}", &[]), "");
}

#[test]
fn a_name_may_start_from_the_root_a_package_or_an_alias() {
    for (name, path) in [
        ("/lib/b.glsl", "lib/b.glsl"),
        ("/lib/b.glsl", "public/lib/b.glsl"),
        ("/node_modules/lygia/b", "node_modules/lygia/b.glsl"),
        ("lygia/b.glsl", "node_modules/lygia/b.glsl"),
        ("lygia/b.glsl", "src/lygia/b.glsl"),
        ("~@scope/tools/b.glsl", "node_modules/@scope/tools/b.glsl"),
        ("@/lib/b.glsl", "src/lib/b.glsl"),
        ("$lib/b.glsl", "src/lib/b.glsl"),
    ] {
        assert_finds(&format!("#include \"{name}\""), path, &[VITE]);
    }
}

#[test]
fn a_clone_of_lygia_is_checked_only_where_it_is_included() {
    let main = ("a.vert", "#include \"lygia/b.glsl\"\nvoid main() {}");
    let files = [main, ("lygia/b.glsl", WRONG), ("lygia/math/const.glsl", WRONG)];
    let text = findings(".", &files);
    assert!(text.starts_with("lygia/b.glsl:1:20") && !text.contains("const.glsl"), "{text}");
    assert!(findings("lygia", &files).contains("const.glsl:1:20"));
    assert!(findings(".", &[("lygia/demo.glsl", WRONG)]).contains("demo.glsl:1:20"));
}

#[test]
fn aliases_are_read_from_configurations() {
    let paths = r#"{ // with a comment
        "compilerOptions": {"baseUrl": "..", "paths": {"@*": ["wrong/*"], "@gl/*": ["art/gl/*",]}}}"#;
    let resaved = format!("\u{feff}{}", paths.replace('\n', "\r"));
    for files in [
        &[("tsconfig.json", r#"{"extends": "./config/base"}"#), ("config/base.json", paths)][..],
        &[
            ("tsconfig.json", r#"{"references": [{"path": "./c"}, {"path": "."}]}"#),
            ("c/tsconfig.json", &resaved),
        ],
        &[(
            "vite.config.ts",
            "export default {resolve: {alias: {'@gl': resolve(dir, 'art', 'gl')}}}",
        )],
        &[("vite.config.js", "export default {alias: [{find: '@gl', replacement: '/art/gl'}]}")],
        &[("webpack.config.js", "exports.resolve = {alias: {'@gl': `${__dirname}/art/gl`}}")],
    ] {
        let files = [files, &[VITE, ("wrong/gl/b.glsl", "")]].concat();
        assert_finds("#include @gl/b.glsl", "art/gl/b.glsl", &files);
    }
}

#[test]
fn a_workspace_and_a_packages_exports_are_followed() {
    let root = r#"{"workspaces": ["packages/*"], "dependencies": {"tools": "*"}}"#;
    let tools = r#"{"name": "tools", "exports": {"./gl/*": {"import": "./source/*.glsl"}}}"#;
    let manifests = [("package.json", root), ("packages/t/package.json", tools)];
    assert_finds("#include \"tools/gl/b\"", "packages/t/source/b.glsl", &manifests);
}

#[test]
fn an_import_is_resolved_as_bundlers_do_it() {
    let package = r##"{"imports": {"#gl/*": "./art/*.js"}, "dependencies": {"p": "1"}}"##;
    let exports = r#"{"exports": {"./c.glsl": {"types": "./c", "default": "./b.glsl"}}}"#;
    for (name, path, others) in [
        ("./b", "src/b.ts", &[][..]),
        ("./b.js", "src/b.tsx", &[]),
        ("./b", "src/b/index.js", &[]),
        ("..", "index.mjs", &[]),
        ("./b.glsl?raw", "src/b.glsl", &[]),
        ("!!raw-loader?a=/b!glslify-loader!./b.glsl", "src/b.glsl", &[]),
        ("bundle-text:./b.glsl", "src/b.glsl", &[]),
        ("/b.glsl", "public/b.glsl", &[]),
        ("~/b", "src/b.js", &[]),
        ("#gl/b", "art/b.js", &[]),
        ("p/b.glsl", "node_modules/p/b.glsl", &[]),
        ("p/c.glsl", "node_modules/p/b.glsl", &[("node_modules/p/package.json", exports)]),
        ("./b", "src/b/c.js", &[("src/b/package.json", r#"{"module": "c", "main": "d.js"}"#)]),
    ] {
        let script = format!(
            "import part from '{name}';
            gl.shaderSource(shader, `${{part}} void main() {{ gl_Position = f(); }}`);"
        );
        let part = "float f() { return 1.0; }";
        let exported = format!("export default `{part}`;");
        let imported = (path, if path.ends_with(".glsl") { part } else { &exported });
        let files =
            [&[("package.json", package), ("src/a.js", &script), imported], others].concat();
        let text = findings("src/a.js", &files);
        assert!(text.contains("expected `vec4`, found `float`"), "{name}: {text}");
    }
}

#[test]
fn the_options_of_vites_plugin_hold() {
    let config = "export default { root: 'site', plugins: [glsl({
        root: '/art/', defaultExtension: 'chunk', importKeywords: ['#include', '#import'],
        // removeDuplicatedImports: false,
        removeDuplicatedImports: true })] }";
    let files = [VITE, ("vite.config.js", config)];
    assert_finds("#include /b\n#import /b;", "art/b.chunk", &files);

    let twice = "#include b.glsl\n#include b.glsl";
    let library = ("src/shaders/b.glsl", "void f() {}");
    assert_eq!(check_line(twice, &[VITE, ("vite.config.js", config), library]), "");
    assert!(check_line(twice, &[VITE, library]).contains("b.glsl:1:6: error"));
}

#[test]
fn a_configuration_of_any_depth_is_survived() {
    for value in ["(".repeat(100_000), format!("a{}", "+a".repeat(100_000))] {
        let config = format!("export default {{ x: {value}, chunkPath: {value} }}");
        assert_finds("#include b", "src/shaders/b.glsl", &[VITE, ("vite.config.js", &config)]);
    }
}

#[test]
fn a_version_may_reach_the_first_line_through_a_tool() {
    let late = "// A licence\n\n#version 300 es\nuint f() { return 1u; }";
    assert_eq!(check_line(late, &[VITE]), "");
    assert!(check_line(late, &[]).contains("#version"));
    let header = ("src/shaders/b.glsl", "#version 300 es\nuint f() { return 1u; }");
    assert_eq!(check_line("#include b.glsl;", &[header]), "");
    assert!(check_line("int a;\n#include b.glsl;", &[header]).contains("#version"));
}

#[test]
fn webpacks_loaders_have_directives_of_their_own() {
    let manifest = r#"{"dependencies": {"shader-loader": "1", "webpack-glsl-minify": "1"}}"#;
    let manifest = ("package.json", manifest);
    let config = ("webpack.config.js", "exports.glsl = { chunkPath: resolve('/gl/chunks') }");
    assert_finds("$noise-3d", "gl/chunks/noise-3d.glsl", &[manifest, config]);
    assert_unseen("$noise", &[manifest], "the folder of its chunks");
    assert_unseen("#pragma loader: import {f} from './b.glsl';", &[], "a loader picks");

    let minified = "@nomangle f\n@define TWO 2.0\n@const float k\nfloat f() { return k * TWO; }";
    assert_eq!(check_line(minified, &[manifest]), "");
    assert!(check_line(minified, &[]).contains("a.vert:1:1: error"));
}

#[test]
fn what_is_not_here_but_may_be_there_is_out_of_sight() {
    let listed = [("package.json", r#"{"dependencies": {"tools": "1"}}"#)];
    assert_unseen("#include \"tools/b.glsl\"", &listed, "`tools` is not installed");
    assert_unseen("#include ./node_modules/tools/b", &listed, "`tools` is not installed");
    assert_unseen("#include <fog>", &listed, "some script puts in");
    assert_unseen("#include \"https://example.org/b.glsl\"", &[], "by its URL");
    assert_unseen("#include \"lygia/b.glsl\"", &[("../lygia/b.glsl", WRONG)], "LYGIA");
    assert_unseen("#include \"lygia/v1.2/b.glsl\"", &[("lygia/b.glsl", "")], "LYGIA");
}

#[test]
fn what_no_tool_would_find_is_an_error() {
    let files = [VITE, ("node_modules/lygia/b.glsl", ""), ("node_modules/tools/b.glsl", "")];
    let lines = [
        "./gone",
        "gone",
        "lygia/gone.glsl",
        "../lygia/b.glsl",
        "tools/gone",
        "<tools/b.glsl>",
        ";",
    ];
    assert_snapshot!(lines.map(|name| check_line(&format!("#include {name}"), &files)).concat());
}

#[test]
fn a_request_reads_nothing_outside_its_folders() {
    let module = "void f() {}\n#pragma glslify: export(f)";
    let names = [
        "lib/in.glsl",
        "out.glsl",
        "lib.glsl",
        "src/out.glsl",
        "node_modules/p/out.glsl",
        "lygia/out.glsl",
    ];
    let project = Project::with(&names.map(|name| (name, module)));
    project.write("package.json", "{}");
    let is_read = |form: &str, name: &str| {
        let source = format!("{}\nvoid main() {{ f(); }}", form.replace("NAME", name));
        let request = json!({"stage": "vertex", "source": source, "include": ["lib"]});
        let run = project.run_with_input("batch", request.to_string());
        let answer: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert!(answer["ok"] == true || answer["diagnostics"][0]["code"] == "include", "{answer}");
        answer["ok"] == true
    };
    for form in [
        "#include NAME",
        "#include 'NAME';",
        "#include <NAME>",
        "@import NAME;",
        "#pragma include \"NAME\"",
        "#pragma glslify: import(NAME)",
        "#pragma glslify: f = require(NAME)",
    ] {
        assert!(is_read(form, "in") && is_read(form, "./in.glsl"), "{form}");
        for name in [
            "out",
            "./out",
            "../out",
            "..\\out",
            "/project/out.glsl",
            "/out",
            ".",
            "@/out",
            "p/out",
            "lygia/out",
        ] {
            assert!(!is_read(form, name), "{form} with {name}");
        }
    }
}

#[test]
fn a_project_with_chamfers_own_plugin_is_read_as_one_with_vite_plugin_glsl() {
    let config = "import chamfer from 'chamfer/vite';
        export default { plugins: [chamfer({ root: '/lib' })] };";
    let files = [("package.json", "{}"), ("vite.config.js", config)];
    assert_finds("// A note.\n#version 300 es\n#include /f", "lib/f.glsl", &files);
    assert!(check_line("#include f", &files).contains("cannot find"));
}
