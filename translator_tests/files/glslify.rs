//! glslify's modules.

use insta::assert_snapshot;

use super::findings;
use crate::support::project::Project;

const HALF: &str = "float halve(float x) { return x / 2.0; }\n#pragma glslify: export(halve)";

/// The bundle of `a.vert`, on one line.
fn bundled(files: &[(&str, &str)]) -> String {
    let project = Project::with(files);
    assert_eq!(project.output("check a.vert"), "");
    let text = project.output("compile a.vert --to preprocessed");
    let code = text.lines().filter(|line| !line.starts_with('#'));
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn requiring(path: &str) -> String {
    format!("#pragma glslify: f = require({path});\nvoid main() {{ f(1.0); }}")
}

#[test]
fn a_module_is_found_as_node_finds_one() {
    let entry = |fields| ("node_modules/p/package.json", fields);
    for (name, files) in [
        ("./b", &[("b.glsl", HALF)][..]),
        ("'./b.glsl'", &[("b.glsl", HALF)]),
        ("\"./b\"", &[("b/index.vs", HALF)]),
        ("@s/p/deep/3d", &[("node_modules/@s/p/deep/3d.glsl", HALF)]),
        (
            "p",
            &[
                ("node_modules/p/index.glsl", HALF),
                entry(r#"{"main": "index.js"}"#),
                ("node_modules/p/index.js", ""),
            ],
        ),
        ("p", &[("node_modules/p/b.glsl", HALF), entry(r#"{"main": "b.glsl"}"#)]),
        ("p", &[("node_modules/p/b.glsl", HALF), entry(r#"{"glslify": "b", "main": "c"}"#)]),
    ] {
        let main = requiring(name);
        assert!(
            bundled(&[&[("a.vert", main.as_str())], files].concat()).contains("halve"),
            "{name}"
        );
    }
}

#[test]
fn names_are_numbered_only_where_they_would_clash() {
    let main = "#pragma glslify: one = require(./one)\n#pragma glslify: two = require(./two)
        uniform float scale;
        void main() { gl_Position = vec4(one(scale).scale, two(1.0), 0, 1); }";
    let one = "#pragma glslify: halve = require(./half)
        #define K 2.0
        const float scale = K, other = 1.0;
        struct Pair { float scale, other; };
        float help(float other) { return other * scale; }
        Pair make(const float x) { { float scale = x; } return Pair(help(scale), halve(other)); }
        #pragma glslify: export(make)";
    let two = "#pragma glslify: cut = require(./half.glsl)
        float help(float x) { return mix(cut(x), x, x); }
        #pragma glslify: export(help)";
    assert_snapshot!(bundled(&[
        ("a.vert", main),
        ("one.glsl", one),
        ("two.glsl", two),
        ("half.glsl", HALF)
    ]));
}

#[test]
fn each_set_of_mappings_makes_a_module() {
    let main = "uniform vec2 size;\nfloat scene(float x) { return x; }
        #pragma glslify: near = require(./march, map = scene, steps = 2, width = height = size.x)
        #pragma glslify: far = require(./march, map=sqrt, steps=9, width=size.y, height=1.5)
        #pragma glslify: again = require(./march, height=1.5, map=sqrt, steps=9, width=size.y)
        void main() { gl_Position = vec4(near(), far(), again(), 1); }";
    let march = "float march() { return map(width * height) * float(steps); }\n#pragma glslify: export(march)";
    assert_snapshot!(bundled(&[("a.vert", main), ("march.glsl", march)]));
}

#[test]
fn a_module_and_its_user_do_not_share_names() {
    let main =
        "uniform float time;\n#pragma glslify: f = require(./b)\nvoid main() { f(); help(); }";
    let module = "void help() {}\nfloat f() { return time; }\n#pragma glslify: export(f)";
    let text = findings("a.vert", &[("a.vert", main), ("b.glsl", module)]);
    assert!(text.contains("b.glsl:2:20: error") && text.contains("a.vert:3:20: error"), "{text}");
}

#[test]
fn an_error_keeps_its_place_and_its_chain() {
    let middle = "#pragma glslify: g = require(./c)\nfloat f(float x) { return g(x); }\n#pragma glslify: export(f)";
    let wrong = "// é\r\nfloat a_b;\r\nfloat f(float x) { return a_b * 2; }\r\n#pragma glslify: export(f)\r\n";
    let project =
        Project::with(&[("a.vert", &requiring("./b")), ("b.glsl", middle), ("c.glsl", wrong)]);
    assert_snapshot!(project.run("check a.vert"));
}

#[test]
fn a_module_by_itself_passes_with_no_warning() {
    assert_eq!(findings("b.glsl", &[("b.glsl", HALF)]), "");
}

#[test]
fn a_bundle_defines_its_macro() {
    let test = "#ifndef GLSLIFY\n#error plain\n#endif\nvoid main() {}";
    let main = format!("#version 300 es\n#pragma glslify: f = require(./b)\n{test}");
    assert_eq!(findings("a.vert", &[("a.vert", &main), ("b.glsl", HALF)]), "");
    let manifest = ("package.json", r#"{"dependencies": {"glslify": "7"}}"#);
    assert_eq!(findings("a.vert", &[("a.vert", test), manifest]), "");
    assert_eq!(Project::with(&[("a.vert", test)]).run("compile a.vert --to essl").status, 1);
}

#[test]
fn an_imported_file_requires_from_its_own_folder() {
    let files = [
        ("a.vert", "#pragma glslify: import('./lib/all')\nvoid main() { f(shared); }"),
        ("lib/all.glsl", "#pragma glslify: f = require(./b)\nuniform float shared;"),
        ("lib/b.glsl", HALF),
    ];
    assert_eq!(findings("a.vert", &files), "");
}

#[test]
fn colours_are_vectors_where_the_transform_is_listed() {
    let main = (
        "a.vert",
        "#define K #f00\nvoid main() { gl_Position = vec4(K + #00ff33, 1) * #000000ff; }",
    );
    let manifest = ("package.json", r#"{"dependencies": {"glslify-hex": "2"}}"#);
    assert_snapshot!(bundled(&[main, manifest]));
    assert!(findings("a.vert", &[main]).contains("error"));
}

#[test]
fn a_package_that_is_not_installed_is_out_of_sight() {
    let project = Project::with(&[
        ("a.vert", &requiring("p/b")),
        ("package.json", r#"{"dependencies": {"p": "1"}}"#),
        ("node_modules/q/b.glsl", HALF),
    ]);
    let run = project.run("check a.vert --list");
    assert!(run.status == 0 && run.to_string().contains("`p` is not installed"), "{run}");
}

#[test]
fn a_require_that_fails_is_the_only_error() {
    let export = "\nvoid f(float x) {}\n#pragma glslify: export(f)";
    let mut files = vec![
        ("node_modules/p/b.glsl".to_owned(), HALF.to_owned()),
        ("plain.glsl".to_owned(), "void g() {}".to_owned()),
        ("cycle.glsl".to_owned(), format!("#pragma glslify: g = require(./cycle){export}")),
        ("import.glsl".to_owned(), format!("#pragma glslify: import(./import){export}")),
        ("wide40.glsl".to_owned(), export.to_owned()),
    ];
    let long = format!("#pragma glslify: g = require(./uses, k = {}){export}", "k".repeat(1000));
    files.push(("long.glsl".to_owned(), long));
    files.push(("uses.glsl".to_owned(), format!("{}{export}", "k ".repeat(20_000))));
    for level in 0..250 {
        let next = level + 1;
        files.push((
            format!("deep{level}.glsl"),
            format!("#pragma glslify: g = require(./deep{next}){export}"),
        ));
    }
    for next in 1..=40 {
        let line = |own| format!("#pragma glslify: {own} = require(./wide{next}, given = {own})\n");
        files.push((
            format!("wide{}.glsl", next - 1),
            format!("{}{}{export}", line("g"), line("h")),
        ));
    }
    let first_line = |name| {
        let main = requiring(name);
        let others = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let text =
            findings("a.vert", &others.chain([("a.vert", main.as_str())]).collect::<Vec<_>>());
        assert_eq!(text.matches("error").count(), 1, "{name}: {text}");
        text.lines().next().unwrap().to_owned()
    };
    let names = [
        "./gone", "p/gone", "plain", "./plain", "./cycle", "./import", "./deep0", "./wide0",
        "./long",
    ];
    assert_snapshot!(names.map(first_line).join("\n"));
}
