//! The table behind `chamfer explain` and `docs/errors.md`.

use std::fmt::Write;
use std::{env, fs};

use chamfer::{Diagnostics, LinkOptions, Program, Shader, Sources, Stage, explanations};

use crate::lints::{LINTS, codes_with_lints};
use crate::support::shader::{codes, options};

fn stages(sources: Sources) -> impl Iterator<Item = (Stage, &'static str)> {
    let both = [(Stage::Vertex, sources.vertex), (Stage::Fragment, sources.fragment)];
    both.into_iter().filter_map(|(stage, source)| Some((stage, source?)))
}

fn codes_of(sources: Sources, code: &str) -> Vec<String> {
    // The examples of other codes are too short to be free of lints.
    if LINTS.contains(&code) {
        let (stage, source) = stages(sources).next().unwrap();
        return codes_with_lints(source, stage);
    }
    codes(&diagnose(sources)).into_iter().map(String::from).collect()
}

fn diagnose(sources: Sources) -> Diagnostics {
    let shaders = stages(sources).map(|(stage, source)| Shader::compile(source, stage, &options()));
    match shaders.collect::<Result<Vec<_>, _>>().as_deref() {
        Err(errors) => errors.clone(),
        Ok([vertex, fragment]) => {
            Program::link(vertex, fragment, &LinkOptions::default()).err().unwrap_or_default()
        }
        Ok(shaders) => shaders[0].warnings().clone(),
    }
}

#[test]
fn each_wrong_example_gets_its_code_alone_and_each_right_one_nothing() {
    let examples = explanations().filter_map(|it| Some((it.code, it.example?)));
    let faults: Vec<_> = examples
        .map(|(code, it)| (code, codes_of(it.wrong, code), codes_of(it.right, code)))
        .filter(|(code, wrong, right)| *wrong != [*code] || !right.is_empty())
        .collect();
    assert_eq!(faults, []);
}

fn page() -> String {
    let mut page = String::from(
        "# Errors and warnings\n\nEach diagnostic has one of these codes, and a code keeps its \
        meaning in every release.\n`chamfer explain CODE` prints the same text. This page is made \
        from the table in `src/diagnostic/codes/`.\n",
    );
    for explanation in explanations() {
        write!(page, "\n## {}\n\n{}\n", explanation.code, explanation.text).unwrap();
        let Some(example) = explanation.example else { continue };
        for (verdict, sources) in [("Wrong", example.wrong), ("Right", example.right)] {
            for (stage, source) in stages(sources) {
                write!(page, "\n{verdict}, as a {stage} shader:\n\n```glsl\n{source}\n```\n")
                    .unwrap();
            }
        }
    }
    page
}

#[test]
fn the_page_of_errors_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/errors.md");
    if env::var("INSTA_UPDATE").as_deref() == Ok("always") {
        fs::write(path, page()).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.lines().eq(page().lines()), "run the tests with INSTA_UPDATE=always");
}
