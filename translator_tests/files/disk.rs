//! What only the real host does: Git's ignore files, links, permissions and devices.

use crate::support::command::Scratch;

const MAIN: &str = "void main() {}";

#[test]
fn a_walk_is_in_order_and_leaves_out_what_is_not_the_projects() {
    let names: Vec<_> = (0..60).map(|at| format!("{}/{at:02}.frag", at / 10)).collect();
    let left_out = ["built/a.frag", "node_modules/a/a.frag", ".cache/a.frag", "notes.txt"];
    let scratch = Scratch::with(&[(".gitignore", "built/")]);
    for name in names.iter().map(String::as_str).chain(left_out) {
        scratch.write(name, "void main() { nothing; }");
    }
    let error = |name| format!("{name}:1:15: error: there is no variable `nothing`\n");
    let run = scratch.run("check --format short .");
    assert_eq!(run.text(), names.iter().map(error).collect::<String>());
    assert_eq!(
        run.stderr,
        "checked 60 shaders whole, 0 in part, 0 not read: 60 errors, 0 warnings\n"
    );
}

#[test]
fn a_gitignore_above_a_repository_does_not_reach_into_it() {
    let files = [(".gitignore", "*.vert"), ("inner/.git/HEAD", ""), ("inner/a.vert", MAIN)];
    let run = Scratch::with(&files).run("check inner");
    assert!(run.stderr.starts_with("checked 1 shader whole"), "{run}");
}

#[test]
fn no_output_is_replaced_unless_all_can_be_written() {
    let scratch = Scratch::with(&[
        ("a.vert", MAIN),
        ("a.frag", MAIN),
        ("out/vertex.spv", "old"),
        ("out/fragment.spv/in-the-way", ""),
    ]);
    scratch.refuses("compile a.vert a.frag -o out", 2, &["cannot write", "fragment.spv"]);
    assert_eq!(scratch.read("out/vertex.spv"), "old");
    assert_eq!(scratch.path("out").read_dir().unwrap().count(), 2, "a draft is left");
}

#[cfg(unix)]
#[test]
fn an_output_keeps_its_mode_and_the_link_to_it() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::with(&[("a.vert", MAIN), ("real", "old")]);
    fs::set_permissions(scratch.path("real"), Permissions::from_mode(0o640)).unwrap();
    symlink("real", scratch.path("link")).unwrap();
    symlink("new", scratch.path("dangling")).unwrap();
    for (link, target) in [("link", "real"), ("dangling", "new")] {
        assert_eq!(scratch.run(&format!("compile a.vert --to essl -o {link}")).status, 0);
        assert!(scratch.path(link).is_symlink() && scratch.read(target).contains("void main()"));
    }
    assert_eq!(scratch.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn an_output_may_be_a_device() {
    let run = Scratch::with(&[("a.vert", MAIN)]).run("compile a.vert --to essl -o /dev/null");
    assert_eq!(run.to_string(), "status 0\n");
}
