//! Libraries that a `chamfer.toml` describes.

use super::{assert_clean, assert_error, check};
use crate::support::project::Project;

/// The example in the manual.
fn engine() -> &'static str {
    let manual = include_str!("../../../docs/libraries.md");
    manual.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

const SURFACE: &str = "vec4 surface(vec2 at) {\nreturn SAMPLE(at) * u_time; }";

#[test]
fn a_library_of_the_projects_own_is_chosen_by_its_evidence() {
    assert_clean(&[("chamfer.toml", engine()), ("a.glsl", SURFACE)]);
    let wrong = SURFACE.replace("(at)", "(att)");
    assert_error(
        &[("chamfer.toml", engine()), ("a.glsl", &wrong)],
        "a.glsl:2: there is no variable `att`",
    );
}

#[test]
fn it_may_be_a_preset_and_extend_another() {
    let config = "preset = 'mine'\n[libraries.mine]\nextends = 'three'\nprelude = [{ text = 'uniform float wind;' }]";
    let shader = "void main() { gl_Position = vec4(position, wind); }";
    let project = Project::with(&[("chamfer.toml", config), ("a.vert", shader)]);
    assert!(project.output("reflect a.vert").contains("wind"));
}

#[test]
fn a_mistake_in_its_tables_is_named_at_its_place() {
    for (table, expected) in [
        ("rewrites = [{ pattern = 'a(', with = '' }]", "2:25: `a(` is not a regular expression"),
        ("extends = 'tree'", "2:11: \"tree\" is not one of"),
        ("prelude = [{ when.from = 'r150' }]", "2:26: \"r150\" is not a version"),
        ("prelud = []", "2:1: unknown field `prelud`"),
    ] {
        let config = format!("[libraries.mine]\n{table}");
        let report = check(".", &[("chamfer.toml", &config), ("a.vert", "")]);
        assert!(report.contains(&format!("chamfer.toml:{expected}")), "{report}");
    }
}

#[test]
fn a_pattern_never_splits_a_character() {
    let config = "preset = 'mine'\n[libraries.mine]\nrewrites = [{ pattern = '//.', with = '//' }]";
    assert_clean(&[("chamfer.toml", config), ("a.vert", "//é\nvoid main() {}")]);
}
