//! Holds the production parser to `grammar/essl.pest`, in both directions.

use std::collections::HashSet;

use chamfer::{Shader, Stage};
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use crate::programs;
use crate::support::corpus::corpus;
use crate::support::files_in;
use crate::support::mutate::mutate;
use crate::support::shader::{codes, options, stage_of};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/essl.pest"]
struct Essl;

/// Whether the grammar has taken the names of structs, and only those, as types. It cannot know.
fn has_guessed_the_types(parsed: Pairs<'_, Rule>) -> bool {
    let is = |rule| move |pair: &Pair<'_, Rule>| pair.as_rule() == rule;
    let name_in = |pair: Pair<'_, Rule>| {
        pair.into_inner().find(is(Rule::identifier)).map(|it| it.as_span().start())
    };
    let all = |rule| parsed.clone().flatten().filter(is(rule));
    let defined: HashSet<_> = all(Rule::structure).filter_map(name_in).collect();
    let as_types: HashSet<_> =
        all(Rule::type_name).chain(all(Rule::call)).filter_map(name_in).collect();
    let called: HashSet<_> = all(Rule::call).filter_map(name_in).collect();
    let mut structs = HashSet::new();
    all(Rule::identifier).all(|name| match name.as_span().start() {
        at if defined.contains(&at) => structs.insert(name.as_str()),
        at => called.contains(&at) || as_types.contains(&at) == structs.contains(name.as_str()),
    })
}

/// Says whether the two accept the shader, unless it does not get as far as the parser.
fn compare(source: &str, stage: Stage) -> Option<bool> {
    let text = chamfer::preprocess(source, stage, &options()).ok()?;
    let errors = Shader::compile(&text, stage, &options()).err().unwrap_or_default();
    match Essl::parse(Rule::shader, &text) {
        Ok(parsed) => {
            let is_refused = codes(&errors) == ["syntax"];
            assert!(
                !is_refused || !has_guessed_the_types(parsed),
                "only the grammar takes:\n{text}\n{errors}"
            );
            Some(true)
        }
        Err(error) => {
            assert!(!errors.is_empty(), "only the parser takes:\n{text}\n{error}");
            Some(false)
        }
    }
}

fn own_shaders() -> Vec<(String, Stage)> {
    let examples = files_in("shaders").into_iter().map(|(name, text)| (text, stage_of(&name)));
    examples.chain(programs::cases().map(|(_, case)| (case.fragment, Stage::Fragment))).collect()
}

#[test]
fn both_take_the_projects_shaders() {
    for (source, stage) in own_shaders() {
        assert_eq!(compare(&source, stage), Some(true), "{source}");
    }
}

#[test]
fn both_agree_on_mutants() {
    let (shaders, mut rng) = (own_shaders(), fastrand::Rng::with_seed(1));
    let mut seen = HashSet::new();
    for (source, stage) in shaders.iter().cycle().take(600) {
        seen.extend(compare(&mutate(source, &mut rng).0, *stage));
    }
    assert_eq!(seen, [true, false].into());
}

#[test]
#[ignore = "needs CHAMFER_CASES: a file of requests for `chamfer batch`, each with one shader"]
fn both_agree_on_a_corpus() {
    let compared = corpus().filter_map(|case| compare(&case.source, case.stage()));
    assert!(compared.count() > 0);
}
