//! `chamfer glslang`, beside the real `glslangValidator`.

use std::process::Command;

use insta::assert_snapshot;

use crate::support::command::{Run, Scratch};

fn project() -> Scratch {
    Scratch::with(&[
        ("a.vert", "uniform lowp vec4 v;\nvoid main() { gl_Position = v; }\n"),
        ("a.frag", "uniform lowp vec4 v;\nvoid main() { gl_FragColor = v; }\n"),
        ("other.frag", "uniform lowp vec3 v;\nvoid main() { gl_FragColor = v.xxxx; }\n"),
        ("n.frag", "\nvoid main() { gl_FragColor = vec4(N); }\n"),
        ("warned.vert", "#extension GL_unheard_of : warn\nvoid main() {}\n"),
        ("library.vert", "void f() {}\n"),
        (
            "includes.vert",
            "#version 300 es\n#extension GL_GOOGLE_include_directive : require\n#include \"x.glsl\"\nvoid main() {}\n",
        ),
        ("lib/x.glsl", "\nint a = 1.0;\n"),
    ])
}

/// The status, and each line as far as plug-ins parse it.
fn outline(run: &Run) -> (i32, Vec<String>) {
    let lines = run.text().lines().filter(|it| !it.is_empty() && !it.starts_with(' '));
    let heads = lines.map(|it| {
        it.split(" '").next().unwrap().split(" Linking").next().unwrap().replace("./", "")
    });
    (run.status, heads.collect())
}

#[test]
fn the_real_program_gives_the_same_statuses_and_lines() {
    let project = project();
    for arguments in [
        "a.vert",
        "-C n.frag",
        "-C n.frag a.vert",
        "warned.vert",
        "library.vert",
        "-S vert a.vert",
        "-l a.vert a.frag",
        "-l a.vert other.frag",
        "-l library.vert",
        "-C -l n.frag",
        "-l -DN=1 n.frag",
        "-l -C -Ilib includes.vert",
        "--stdin -S frag",
        "--stdin",
        "missing.vert",
        "-E -l a.vert",
        "--frobnicate a.vert",
    ] {
        let real = Run::of(
            Command::new("glslangValidator")
                .args(arguments.split(' '))
                .current_dir(project.path("")),
        );
        assert_eq!(
            outline(&project.run(&format!("glslang {arguments}"))),
            outline(&real),
            "{arguments}"
        );
    }
}

#[test]
fn its_own_answers() {
    let project = project();
    let runs = [
        "--stdin -S vert -C",
        "-Ilib includes.vert",
        "-E -DN=2 n.frag",
        "--version",
        "-V a.vert",
        "-S mesh a.vert",
    ];
    assert_snapshot!(
        runs.map(|it| format!(
            "$ {it}\n{}",
            project.run_with_input(&format!("glslang {it}"), "int a = b;")
        ))
        .concat()
    );
}

#[cfg(unix)]
#[test]
fn it_answers_to_the_real_programs_name() {
    let project = project();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_chamfer"), project.path("glslangValidator"))
        .unwrap();
    let run = Run::of(
        Command::new(project.path("glslangValidator")).arg("n.frag").current_dir(project.path("")),
    );
    assert_eq!(run.to_string(), project.run("glslang n.frag").to_string());
}
