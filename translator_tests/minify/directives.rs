//! Which `#if` groups and macros stay.

use serde_json::json;

use super::{HIGHP, answer, as_file, as_final, assert_has};

/// A shader that writes 1 under the directive, and else 2.
fn choosing(directive: &str) -> String {
    format!(
        "{HIGHP}\nvoid main() {{\n{directive}\ngl_FragColor = vec4(1);\n#else\ngl_FragColor = vec4(2);\n#endif\n}}"
    )
}

#[test]
fn what_the_page_or_the_device_decides_keeps_both_sides() {
    for test in ["#ifdef GL_OES_standard_derivatives", "#if defined(GL_FRAGMENT_PRECISION_HIGH)"] {
        let source = choosing(test);
        for text in [as_final(&source), as_file(&source, "")] {
            assert_has(&text, &[&format!("\n{test}\n"), "vec4(1)", "\n#else\n", "vec4(2)"], &[]);
        }
    }
}

#[test]
fn a_list_of_extensions_decides() {
    let source = choosing("#ifdef GL_OES_standard_derivatives");
    assert_has(&as_file(&source, "--extension OES_standard_derivatives"), &["(1)"], &["#", "(2)"]);
    assert_has(&as_file(&source, "--extension none"), &["(2)"], &["#", "(1)"]);
    let request = json!({"stage": "fragment", "source": source, "minify": true, "extensions": []});
    assert_has(answer(&request)["code"]["fragment"].as_str().unwrap(), &["(2)"], &["#", "(1)"]);
}

#[test]
fn an_undefined_macro_stays_open_unless_the_text_is_final_or_a_setting_settles_it() {
    let source = choosing("#ifdef USE_FOG");
    assert_has(&as_file(&source, ""), &["#ifdef USE_FOG", "(1)", "(2)"], &[]);
    assert_has(&as_file(&source, "-D USE_FOG"), &["(1)"], &["#", "(2)"]);
    for text in [as_file(&source, "-U USE_FOG"), as_file(&source, "--final"), as_final(&source)] {
        assert_has(&text, &["(2)"], &["#", "(1)"]);
    }
}

#[test]
fn a_default_may_still_be_overridden_with_any_expression() {
    let source = format!(
        "{HIGHP}\n#ifndef N\n#define N 4.0\n#endif\nvoid main() {{ gl_FragColor = vec4((N) * 2.0); }}"
    );
    assert_has(&as_file(&source, ""), &["#ifndef N\n#define N 4.0\n#endif\n", "(N)*2."], &[]);
    assert_has(&as_file(&source, "-D N=3.0"), &["vec4(3.*2.)"], &["#"]);
}

#[test]
fn a_chain_loses_only_the_groups_that_are_decided() {
    let source = format!(
        "{HIGHP}\n#define MODE 2\n#if MODE == 1\nfloat one;\n#elif defined(OPEN) && MODE > 1\nfloat two;
        #elif MODE == 2 || defined(OPEN)\nfloat three;\n#else\nfloat four;\n#endif\nvoid main() {{}}"
    );
    let chain = "#if defined(OPEN) && MODE > 1\nfloat two;\n#else\nfloat three;\n#endif\n";
    assert_has(&as_file(&source, ""), &["#define MODE 2\n", chain], &["one", "four"]);
}

#[test]
fn a_macro_that_differs_by_device_stays_and_the_others_are_expanded() {
    let text = as_final(
        "#define TWICE(x) x + x\n#define UNUSED 1\n#define BASE 2.
        #ifdef GL_FRAGMENT_PRECISION_HIGH\n#define GAIN BASE + 1.\n#else\n#define GAIN 1.\n#endif
        void main() { gl_FragColor = vec4(TWICE((GAIN)) * 3.); }",
    );
    assert_has(&text, &["#define BASE 2.\n", "vec4((GAIN)+(GAIN)*3.)"], &["TWICE", "UNUSED"]);
}

#[test]
fn the_names_that_a_macro_reaches_stay() {
    let source = format!(
        "{HIGHP}\n#define SCALED(x) (x * gain)\n#define PART(v, c) v.c\n#define BOTH a = 1.; a += 1.
        void main() {{ float gain = 2., y = 1., a; if (y > 0.) {{ BOTH; }} gl_FragColor = vec4(SCALED(PART(gl_FragCoord, y))); }}"
    );
    assert_has(
        &as_file(&source, ""),
        &["float gain=2.,y=1.,a;", "{BOTH;}", "PART(gl_FragCoord,y)"],
        &[],
    );
}

#[test]
fn where_directives_hide_the_structure_only_spacing_goes() {
    let split_head =
        "#ifdef A\nvoid main(void) {\n#else\nvoid main() {\n#endif\nfloat local = 1.0; }";
    let hidden_brace = "#define BEGIN {\nvoid main() BEGIN float local = 1.0; }";
    let loose_else = "void main() { float local = 1.0; if (local > 0.) { local = 2.; }\n#ifdef A\nelse { discard; }\n#endif\n}";
    for code in [split_head, hidden_brace, loose_else] {
        assert_has(
            &as_file(&format!("{HIGHP} // note\n{code}"), ""),
            &["float local=1.0;"],
            &["note"],
        );
    }
}

#[test]
fn a_name_that_is_declared_in_some_builds_stays() {
    let source = format!(
        "{HIGHP}float shade = 1.;\nvoid main() {{\n#ifdef DARK\nfloat shade = 0.;\n#endif\ngl_FragColor = vec4(shade); }}"
    );
    assert_has(&as_file(&source, ""), &["float shade=1.;", "float shade=0.;", "vec4(shade)"], &[]);
}

#[test]
fn lines_keep_their_numbers_where_those_are_read() {
    let source = "// one\n\nvoid main() {\n  gl_FragColor = vec4(__LINE__); }";
    assert_eq!(as_final(source), "\n\nvoid main(){\ngl_FragColor=vec4(__LINE__);}");
    assert_has(&as_file(source, "-D A"), &["#define A 1\n#endif\n#line 1\n\n\nvoid"], &[]);
}

#[test]
fn directives_for_the_browser_stay() {
    let head = "#version 300 es\n#extension all : warn\n#pragma optimize(off)\n";
    assert_eq!(
        as_final(&format!("{head}#line 7\nvoid ma\\\nin() {{}}")),
        format!("{head}void main(){{}}")
    );
}

#[test]
fn a_definition_outlives_the_unused_function_that_has_it() {
    let source = "void idle() {\n#ifdef GL_FRAGMENT_PRECISION_HIGH\n#define WIDE\n#endif\n}
        void main() {\n#ifdef WIDE\ndiscard;\n#endif\n}";
    assert_has(&as_final(source), &["#define WIDE", "#ifdef WIDE"], &[]);
}

#[test]
fn no_code_moves_past_a_change_to_a_macro_that_it_has() {
    for (before, between) in [("#define K 1.", "#undef K\n"), ("uniform float K;", "")] {
        let source = format!(
            "{HIGHP}uniform float u;\n{before}\nfloat scaled(float x) {{ return x * K; }}
            {between}#define K 2.\nvoid main() {{ gl_FragColor = vec4(scaled(u)); }}"
        );
        assert_has(&as_file(&source, ""), &["{return e*K;}", "vec4(_e(u))"], &[]);
    }
}

#[test]
fn a_name_that_is_declared_unless_it_is_a_macro_keeps_its_parentheses() {
    let source = format!(
        "{HIGHP}\n#ifndef TINT\nuniform float TINT;\n#endif
        void main() {{ gl_FragColor = vec4((TINT) * 2.); }}"
    );
    assert_has(&as_file(&source, ""), &["(TINT)*2."], &[]);
}

#[test]
fn a_macro_that_leads_to_an_unknown_name_may_use_any_local() {
    let with = |value: &str| {
        let source = format!(
            "{HIGHP}uniform vec4 v;\n#ifdef HOOK\n#define INNER {value}\n#else\n#define INNER 1.\n#endif
            #define SHADE INNER\nvoid main() {{ float depth = v.z; gl_FragColor = vec4(SHADE); }}"
        );
        as_file(&source, "")
    };
    assert_has(&with("HOOK"), &["float depth="], &[]);
    assert_has(&with("sin(v.x)"), &[], &["depth"]);
}

#[test]
fn a_group_that_is_off_by_default_stays_valid() {
    let functions = [
        "float f() { float at = 5.; return at < 4. ? v[int(at)] : v.x; }",
        "float f() { float at = 5.; return v[at < 4. ? 0 : 4]; }",
        "float f() { if (false) return v.x; discard; }",
        "void f(int n) { bool on = false; switch (n) { default: if (on) discard; } }",
        "void f(int n) { bool on = false; switch (n) { default: { if (on) discard; } } }",
        "float f() { float length = v.x; return length + v.y * five; }",
    ];
    let head = "#define LONG(a) length(a)\nuniform vec4 v; const float five = length(vec2(3, 4));";
    for function in functions {
        let source = format!(
            "#version 300 es\n{HIGHP}\n{head}\n#ifdef A\n{function}\n#endif\nvoid main() {{}}"
        );
        as_final(&as_file(&source, "").replace("#ifdef A", "#ifndef A"));
    }
}

#[test]
fn lines_keep_their_numbers_where_a_given_macro_reads_them() {
    let text = as_file("\n\nvoid main() { gl_FragColor = vec4(AT); }", "--final -D AT=__LINE__");
    assert_eq!(text, "#define AT __LINE__\n#line 1\n\n\nvoid main(){gl_FragColor=vec4(AT);}");
}

#[test]
fn a_variable_that_a_macro_after_it_changes_is_no_constant() {
    let source = format!(
        "{HIGHP}uniform float u;\n#define STEP ++\nfloat count = 0.; void tick() {{ count STEP; }}
        void main() {{ tick(); gl_FragColor = vec4(count * u); }}"
    );
    assert_has(&as_file(&source, ""), &["{count STEP;}", "vec4(count*u)"], &[]);
}

#[test]
fn an_overload_of_a_built_in_function_may_act_though_it_is_not_parsed() {
    let source = format!(
        "{HIGHP}float last; int abs(int x) {{ last =\n#ifdef A\n2. *\n#endif\n1.; return x; }}
        void main() {{ int idle = abs(1); gl_FragColor = vec4(last); }}"
    );
    assert_has(&as_file(&source, ""), &["=abs(1);"], &[]);
}
