//! Walking and watching folders, and telling stages.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;

use super::check;
use crate::support::command::{Run, Scratch};
use crate::support::project::Project;

const ONLY_VERTEX: &str = "void main() { gl_PointSize = 1.0; }";
const WRONG: &str = "void main() { nothing; }";

#[test]
fn a_folder_gives_its_shaders_in_order() {
    let names = ["b.frag", "a/z.frag", "node_modules/a/a.frag", "notes.txt"];
    assert_snapshot!(check(".", &names.map(|name| (name, WRONG))), @r"
    a/z.frag:1:15: error: there is no variable `nothing`
    b.frag:1:15: error: there is no variable `nothing`
    checked 2 shaders whole, 0 in part, 0 not read: 2 errors, 0 warnings
    ");
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_rest() {
    let run = Project::with(&[("b.frag", WRONG)]).run("check a.frag b.frag");
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("cannot read a.frag") && run.text().contains("b.frag:1:15"),
        "{run}"
    );
}

#[test]
fn the_stage_comes_from_the_name_or_else_the_content() {
    for name in ["a.vert", "a.VS", "a.vsh", "a.Vert.glsl", "a_vs.GLSL", "a.glsl"] {
        assert_eq!(check(name, &[(name, ONLY_VERTEX)]), "");
    }
    for name in ["a.frag", "a.fs", "a.FSH", "a.frag.glsl", "a_fs.glsl"] {
        assert!(check(name, &[(name, ONLY_VERTEX)]).contains("in a fragment shader"));
    }
    let silent = Project::with(&[("a.glsl", "void main() {} // gl_Position")]);
    assert_eq!(silent.output("check a.glsl"), "");
    silent.refuses("compile a.glsl --to essl", 2, &["cannot tell the stage of a.glsl", "--stage"]);
}

#[test]
fn colour_follows_the_environment() {
    let project = Scratch::with(&[("a.frag", WRONG)]);
    let is_coloured = |names: &[&str]| {
        Run::of(project.command("check a.frag").envs(names.iter().map(|it| (it, "1"))))
            .text()
            .contains('\x1b')
    };
    let help = Run::of(project.command("--help").env("CLICOLOR_FORCE", "1"));
    assert!(help.text().contains('\x1b') && !project.run("--help").text().contains('\x1b'));
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured),
        [false, true, false]
    );
}

#[test]
fn a_watch_checks_again_when_what_it_has_read_or_sought_changes() {
    let project = Scratch::with(&[
        ("src/a.vert", "#include \"../lib/b.inc\"\nvoid main() {}"),
        ("src/old/a.vert", WRONG),
        ("new/b.inc", "int a = 1.0, b = N;"),
    ]);
    let mut watch = project
        .command("check src --watch")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watch.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next_count = || [lines.next().unwrap(), lines.next().unwrap()][0].clone();
    // A move is one event, so no check comes between the parts of a change.
    let mut after_moving = |from: &str, to: &str| {
        let count = next_count();
        fs::rename(project.path(from), project.path(to)).unwrap();
        count
    };
    project.write("spare/b.inc", "int b = N;");
    project.write("spare/chamfer.toml", "defines.N = 1");
    let moves = [
        ("src/old", "spare/old"),
        ("new", "lib"),
        ("spare/b.inc", "lib/b.inc"),
        ("spare/chamfer.toml", "chamfer.toml"),
    ];
    let mut counts = moves.map(|(from, to)| after_moving(from, to)).to_vec();
    counts.push(next_count());
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert_snapshot!(counts.join("\n"), @r"
    checked 1 shader whole, 1 in part, 0 not read: 2 errors, 0 warnings
    checked 0 shaders whole, 1 in part, 0 not read: 1 error, 0 warnings
    checked 1 shader whole, 0 in part, 0 not read: 2 errors, 0 warnings
    checked 1 shader whole, 0 in part, 0 not read: 1 error, 0 warnings
    checked 1 shader whole, 0 in part, 0 not read: 0 errors, 0 warnings
    ");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            Project::with(&[])
                .run(&format!("completions {shell}"))
                .text()
                .contains("deny-warnings")
        );
    }
}
