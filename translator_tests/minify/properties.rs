//! What holds of every shader: it draws the same, and no text is too much.

use fastrand::Rng;

use super::{HIGHP, as_file, as_final, assert_has};
use crate::programs::shader_of;
use crate::support::draw::{GREEN, covering};
use crate::support::mutate::mutate;
use crate::support::project::Project;
use crate::support::{files_in, generate};

#[test]
fn generated_shaders_draw_the_same() {
    for seed in 0..20 {
        let source = generate::shader(seed);
        let picture = covering(&source).draw();
        for text in [as_final(&source), as_file(&source, "")] {
            // A text that had only lost its spacing would still have the name.
            assert_has(&text, &[], &["hash"]);
            assert!(covering(&text).draw() == picture, "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn the_programs_still_pass_their_own_checks() {
    for (name, text) in files_in("translator_tests/programs") {
        // With that macro, each token would stay on its line, and nothing be rewritten.
        let source = shader_of(&name, &text).replace("failed = __LINE__", "failed = 1");
        let request = serde_json::json!({
            "stage": "fragment", "source": source, "minify": true, "extensions": covering("").extensions,
        });
        let answer = super::answer(&request);
        let minified =
            answer["code"]["fragment"].as_str().unwrap_or_else(|| panic!("{name}: {answer}"));
        let case = covering(minified).with("first", &[1.0]).with("second", &[2.0]);
        assert_eq!(case.draw().color(), GREEN, "{name}:\n{minified}");
    }
}

#[test]
fn any_text_in_a_group_that_is_off_is_taken() {
    for seed in 0..40 {
        let (mutant, _) = mutate(
            &generate::shader(seed).replace("#version 300 es", ""),
            &mut Rng::with_seed(seed),
        );
        let source = format!("#ifdef NEVER\n{mutant}\n#else\nvoid main() {{}}\n#endif\n");
        let run = Project::with(&[("a.frag", &source)]).run("compile a.frag --minify");
        assert!(run.status == 1 || run.text().contains("#else\nvoid main(){}\n#endif"), "{run}");
    }
}

#[test]
fn depth_and_length_are_no_trouble() {
    const COUNT: usize = 20_000;
    let nested = |open: &str, close: &str| {
        format!("void f() {{ {}a{}; }}", open.repeat(COUNT), close.repeat(COUNT))
    };
    let numbered = |line: fn(usize) -> String| (1..COUNT).map(line).collect::<String>();
    let texts = [
        nested("(", ")"),
        nested("{", ";}"),
        nested("-", ""),
        nested("", "+a"),
        nested("", ".x"),
        nested("a=", ""),
        nested("if(a)a;else ", ""),
        nested("\n#ifdef A\n", "\n#endif\n"),
        format!("#if {}1\n#endif", "(".repeat(COUNT)),
        numbered(|at| format!("#define M{at} M{0} M{0}\n", at - 1)) + "#if M9999\n#endif",
        numbered(|at| format!("float f{at}(float x) {{ return f{}(x) + x; }}\n", at - 1)),
        format!(
            "void f(float a0) {{ {} }}",
            numbered(|at| format!("float a{at} = a{} + 1.;", at - 1))
        ),
    ];
    for text in texts {
        let source = format!("{HIGHP}\n#ifdef NEVER\n{text}\n#endif\nvoid main() {{}}");
        assert_has(&as_file(&source, ""), &["void main(){}"], &[]);
    }
}

#[test]
fn a_macro_whose_expansion_is_huge_stays() {
    let doubled: String = (1..14).map(|at| format!("#define M{at} M{0} M{0}\n", at - 1)).collect();
    let text = as_final(&format!("#define M0 ;\n{doubled}void main() {{ M13 }}"));
    assert_has(&text, &["{M13}"], &[]);
}
