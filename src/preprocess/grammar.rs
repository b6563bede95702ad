//! `grammar/directive.pest` reads the directives whose lines are never expanded: `#version`,
//! `#extension` and `#pragma`.

use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/directive.pest"]
struct Grammar;

/// The words and numbers in `text`, which follows a directive's name, if it fits `rule`.
pub(super) fn parts(rule: Rule, text: &str) -> Option<Vec<&str>> {
    let pairs = Grammar::parse(rule, text).ok()?;
    Some(pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| pair.as_str()).collect())
}
