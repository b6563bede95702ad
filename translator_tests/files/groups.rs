//! `#if` groups that only other builds turn on, and holes in directives.

use insta::assert_snapshot;

use crate::support::project::Project;

/// A script that may give these macros any value.
const BUILDS: &str =
    "export const options = { defines: { FOG: a, SKIN: b, MAP: c, MODE: mode, COUNT: count } };";
/// Valid only where it is switched off.
const WRONG: &str = "float wrong = true;";

/// What `check` finds, a line for each.
fn findings(files: &[(&str, &str)]) -> String {
    Project::with(files).run("check . --format short").text().to_owned()
}

/// The build that `check` names for the one group of `directives` that has `WRONG` in it.
fn build_for(directives: &str) -> String {
    let directives = directives.replace("WRONG", WRONG).replace(" | ", "\n");
    let shader = format!("precision mediump float;\n{directives}\nvoid main() {{}}\n");
    let found = findings(&[("a.frag", &shader), ("main.js", BUILDS)]);
    let errors: Vec<_> = found.lines().filter(|line| line.contains(": error: ")).collect();
    match errors[..] {
        [] => "no build".to_owned(),
        [error] => error.split_once("found `bool` ").expect(error).1.to_owned(),
        _ => panic!("{found}"),
    }
}

fn builds_for(cases: &[&str]) -> String {
    cases.iter().map(|case| format!("{case}\n    {}\n", build_for(case))).collect()
}

#[test]
fn an_error_names_the_fewest_macros_that_turn_its_group_on() {
    assert_snapshot!(builds_for(&[
        "#ifdef FOG | WRONG | #endif",
        "#ifndef FOG | #else | WRONG | #endif",
        "#if defined(FOG) || defined SKIN | WRONG | #endif",
        "#if defined(FOG) && defined(SKIN) && defined(MAP) | WRONG | #endif",
        "#ifdef FOG | #elif defined(SKIN) | WRONG | #endif",
        "#define FOG | #ifdef FOG | #elif defined(SKIN) | WRONG | #endif",
        "#ifdef FOG | #ifdef SKIN | WRONG | #endif | #endif",
        "#ifdef GL_OES_standard_derivatives | #else | WRONG | #endif",
    ]));
}

#[test]
fn values_come_from_the_numbers_that_a_test_compares_with() {
    assert_snapshot!(builds_for(&[
        "#define COUNT 0 | #if COUNT > 4 | WRONG | #endif",
        "#if defined(COUNT) && COUNT == -7 | WRONG | #endif",
        "#define LOW 0 | #define HIGH 5 | #define MODE LOW | #if MODE == LOW | #elif MODE == HIGH | WRONG | #endif",
        "#define MODE 0 | #if MODE == 0 | #elif MODE == 1 | #else | WRONG | #endif",
        "#define COUNT 0 | #define MANY (COUNT >= 3) | #if MANY | WRONG | #endif",
        "#define COUNT 1 | #if COUNT > 0 | #if COUNT != 1 | WRONG | #endif | #endif",
    ]));
}

#[test]
fn a_group_is_judged_by_the_macros_at_its_if() {
    assert_snapshot!(builds_for(&[
        "#ifndef FOG | #define FOG | #else | WRONG | #endif",
        "#define FIXED | #if defined(FOG) && defined(FIXED) | WRONG | #endif | #undef FIXED",
        "#define COUNT 0 | #undef COUNT | #define COUNT 1 | #if COUNT == 2 | WRONG | #endif",
    ]));
}

#[test]
fn some_groups_are_on_in_no_build() {
    for case in [
        "#if 0 | WRONG | #endif",
        "#if 0 | #ifdef FOG | WRONG | #endif | #endif",
        "#if 1 | #elif defined(FOG) | WRONG | #endif",
        "#ifndef GL_ES | WRONG | #endif",
        "#if __VERSION__ > 100 | WRONG | #endif",
        "#ifdef __cplusplus | WRONG | #endif",
        "#ifdef NAMED_NOWHERE_ELSE | WRONG | #endif",
        "#if defined(FOG) && !defined(FOG) | WRONG | #endif",
    ] {
        assert_eq!(build_for(case), "no build", "{case}");
    }
}

#[test]
fn trying_other_values_reports_nothing() {
    for case in [
        "#define COUNT 1 | #if 4 / COUNT == 9 | WRONG | #endif",
        "#define F(x) x | #if 1 | #elif F(defined(FOG), 2 | WRONG | #endif",
    ] {
        assert_eq!(build_for(case), "no build", "{case}");
    }
}

#[test]
fn another_build_reads_its_own_includes() {
    let shader = "#ifdef FOG\n#include \"b.glsl\"\n#endif\nvoid main() {}";
    let found = findings(&[("a.vert", shader), ("b.glsl", WRONG), ("main.js", BUILDS)]);
    assert!(found.starts_with("b.glsl:1:15: error: expected `float`, found `bool`"), "{found}");
}

#[test]
fn a_shader_with_too_much_to_search_is_checked_in_part() {
    let hopeless =
        "#if defined(FOG) + defined(SKIN) + defined(MAP) + MODE + COUNT == 77 * 77\n#endif\n";
    for (groups, verdict) in
        [(1, "1 shader whole, 0 in part"), (2000, "0 shaders whole, 1 in part")]
    {
        let groups = hopeless.repeat(groups);
        let shader = format!("#define MODE 0\n#define COUNT 0\n{groups}void main() {{}}");
        let run = Project::with(&[("a.vert", &shader), ("main.js", BUILDS)]).run("check .");
        assert!(run.status == 0 && run.stderr.contains(verdict), "{run}");
    }
}

/// What `check` finds in a script whose vertex shader has `lines`, where each `@` is unknown.
fn findings_with_holes(lines: &str) -> String {
    let shader = lines.replace('@', "${unknown}").replace(" | ", "\n");
    let script = format!(
        "export const vertex = (unknown) => /* glsl */ `{shader}\nvoid main() {{ gl_Position = vec4(1.0); }}`;"
    );
    findings(&[("a.js", &script)])
}

#[test]
fn a_hole_in_a_directive_is_no_error_and_hides_none() {
    for lines in [
        "#version @",
        "#version 300 @ | in vec2 corner;",
        "@ | #version 300 es | in vec2 corner;",
        "#version 300 es | @ | #extension all : warn",
        "#extension @ : enable",
        "#@",
        "@#define FOG 1 | const int a = FOG;",
        "#define @ 1 | #undef @",
        "#define N @ | #define N 2 | #if 4 / N | #endif",
        "#define F(@) 1.0 | float f = F(1, 2);",
        "#define F(a, b, c) a | float f = F(@);",
        "#ifdef @ | #elif defined(USE_@) @ | #endif @",
        "#pragma @ | #line @",
        "float f = @.0 + 1.@ + .@ + @e3 + 1e-@ + @. + a@b + @@;",
        "vec@ v; float f = @.x;",
    ] {
        assert_eq!(findings_with_holes(lines), "", "{lines}");
        let found = findings_with_holes(&format!("{lines} | {WRONG}"));
        assert!(found.contains("expected `float`, found `bool`"), "{lines}: {found}");
    }
}

#[test]
fn both_sides_of_a_test_with_a_hole_are_read() {
    for lines in [
        "#if @ | WRONG | #endif",
        "#if @ | #else | WRONG | #endif",
        "#ifdef @ | WRONG | #endif",
        "#define N @ | #if N > 3 | WRONG | #endif",
    ] {
        let found = findings_with_holes(&lines.replace("WRONG", WRONG));
        assert!(found.contains("expected `float`, found `bool`"), "{lines}: {found}");
    }
}

#[test]
fn in_code_the_macro_of_another_build_may_stand_for_anything() {
    for case in [
        "#ifdef FOG | float density = FOG; | #endif",
        "#define NEAR FOG.xyz | #ifdef FOG | vec3 near() { return NEAR; } | #endif",
        "#ifdef MAP | float far() { return MAP(1.0); } | #endif",
        "#if defined(COUNT) && COUNT > 0 | uniform float all[COUNT]; float third() { return all[2]; } | #endif",
    ] {
        assert_eq!(build_for(case), "no build", "{case}");
        let with_mistake = case.replace("#endif", "WRONG | #endif");
        assert!(build_for(&with_mistake).ends_with("defined)"), "{case}");
    }
}
