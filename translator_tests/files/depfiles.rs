//! `--depfile` as make and ninja read it, and outputs that would collide.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::support::command::{Run, Scratch};

const MAIN: &str = "void main() {}";
const MAKEFILE: &str = "a.spv:\n\t@echo REBUILD\n-include a.d\n";
const NINJA_FILE: &str =
    "rule r\n  command = echo REBUILD\n  depfile = a.d\n  generator = 1\nbuild a.spv: r\n";

fn set_age(project: &Scratch, name: &str, hours: u64) {
    let time = SystemTime::now() - Duration::from_secs(hours * 3600);
    File::open(project.path(name)).unwrap().set_modified(time).unwrap();
}

/// Whether make and ninja would each build again.
fn rebuilds(project: &Scratch) -> [bool; 2] {
    [&["make", "-n", "-r"][..], &["ninja", "-n", "-v"]].map(|words| {
        let run = Run::of(Command::new(words[0]).args(&words[1..]).current_dir(project.path("")));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{}", project.read("a.d"));
        run.text().contains("REBUILD")
    })
}

/// Says whether the name was written. If so, both programs must follow that file.
fn is_followed(name: &str) -> bool {
    let including = format!("#include <{name}>\n{MAIN}");
    let project = Scratch::with(&[
        ("a.vert", &including),
        (name, ""),
        ("Makefile", MAKEFILE),
        ("build.ninja", NINJA_FILE),
    ]);
    let run =
        project.run_with_input("compile - --stage vertex -I. -o a.spv --depfile a.d", including);
    if run.status != 0 {
        assert!(run.status == 2 && run.stderr.contains("a depfile cannot name"), "{name}: {run}");
        assert!(!project.path("a.spv").exists() && !project.path("a.d").exists());
        return false;
    }
    set_age(&project, name, 3);
    set_age(&project, "a.spv", 2);
    assert_eq!(rebuilds(&project), [false; 2], "{name}");
    set_age(&project, name, 1);
    assert_eq!(rebuilds(&project), [true; 2], "{name}");
    fs::remove_file(project.path(name)).unwrap();
    assert_eq!(rebuilds(&project), [true; 2], "{name}");
    true
}

#[test]
fn ordinary_names_are_followed() {
    for name in ["my $lib/a#1.glsl", "Files (x86)/c:é.glsl", "@scope/a+b,c~{d}!.glsl", "include"] {
        assert!(is_followed(name), "{name}");
    }
}

#[test]
fn any_other_name_is_followed_or_refused() {
    let marks = (' '..='~').filter(|c| !c.is_alphanumeric() && !"/>.".contains(*c));
    let marked = marks.flat_map(|c| [format!("{c}a"), format!("a{c}b"), format!("a{c}")]);
    let words =
        [".PHONY", ".SILENT", "define", "export", "ifdef", "vpath", "a(b)", "a\\ b", "a\tb"];
    let followed = marked.chain(words.map(String::from)).filter(|name| is_followed(name));
    assert!(followed.count() > 30);
}

#[test]
fn a_failed_run_writes_no_rule() {
    let project = Scratch::with(&[("a.vert", "void main() { x; }")]);
    project.refuses("compile a.vert -o a.spv --depfile a.d", 1, &["undeclared-name"]);
    assert!(!project.path("a.d").exists());
}

#[test]
fn a_rule_needs_an_output_file() {
    let project = Scratch::with(&[("a.vert", MAIN)]);
    project.refuses("compile a.vert -o - --depfile a.d", 2, &["needs a file after -o"]);
    assert!(!project.path("a.d").exists());
}

#[cfg(unix)]
#[test]
fn no_file_is_written_twice_or_over_an_input() {
    let project = Scratch::with(&[
        ("a.vert", "#include \"b.glsl\""),
        ("b.glsl", MAIN),
        ("a.frag", MAIN),
        ("chamfer.toml", ""),
    ]);
    std::os::unix::fs::symlink("x", project.path("link-to-x")).unwrap();
    std::os::unix::fs::symlink(".", project.path("here")).unwrap();
    for (arguments, cause) in [
        ("-o x --depfile x", "-o and --depfile both name"),
        ("-o x --depfile ./here/x", "-o and --depfile both name"),
        ("-o link-to-x --depfile x", "-o and --depfile both name"),
        ("a.frag -o x --depfile x", "-o and --depfile both name"),
        ("a.frag -o x --depfile x/../x/vertex.spv", "-o and --depfile both name"),
        ("-o here/a.vert", "a.vert: it is one of the inputs"),
        ("-o b.glsl", "b.glsl: it is one of the inputs"),
        ("-o x --depfile chamfer.toml", "chamfer.toml: it is one of the inputs"),
    ] {
        project.refuses(&format!("compile a.vert {arguments}"), 2, &[cause]);
        assert!(!project.path("x").exists(), "{arguments}");
    }
    let piped = "compile - -o a.frag --stage fragment";
    let run = Run::of(project.command(piped).stdin(File::open(project.path("a.frag")).unwrap()));
    run.assert_refusal(piped, 2, &["a.frag: it is one of the inputs"]);
    assert_eq!([project.read("b.glsl"), project.read("a.frag")], [MAIN; 2]);
}
