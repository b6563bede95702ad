//! Every overload of the texture and image functions, read from the source of the tables.

use std::collections::HashMap;

use regex::Regex;

const PATTERNS: &str = include_str!("../../../src/lang/functions/patterns.rs");
const FOLDER: &str = "src/lang/functions";

/// One signature, with no generic types left. Its first parameter is the sampler or the image.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overload {
    pub opaque: String,
    pub name: String,
    pub others: Vec<String>,
    pub result: String,
}

impl std::fmt::Display for Overload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let others: String = self.others.iter().map(|ty| format!(", {ty}")).collect();
        write!(f, "{} {}({}{others})", self.result, self.name, self.opaque)
    }
}

/// Those of one sampler or image are together.
pub fn all() -> Vec<Overload> {
    let patterns = patterns();
    let mut overloads = Vec::new();
    for (_, file) in crate::support::files_in(FOLDER) {
        let Some((_, table)) = file.split_once("= table! {") else { continue };
        // A row starts with its name, and each of its signatures with an arrow.
        for row in table.split("\n    \"") {
            let name = row.split('"').next().unwrap();
            for rest in row.split("=> ").skip(1) {
                let (signature, _) = rest.split_once(')').unwrap();
                let constants =
                    signature.split(['(', ',']).map(str::trim).filter(|word| !word.is_empty());
                let types: Vec<_> = constants.map(|constant| &patterns[constant][..]).collect();
                overloads.extend(instances(name, &types));
            }
        }
    }
    overloads.sort();
    overloads.dedup();
    overloads
}

/// By the name of its constant, the types that each pattern stands for.
fn patterns() -> HashMap<&'static str, Vec<&'static str>> {
    let pattern = Regex::new(r#"([A-Z][A-Z0-9_]*) ("[^;]*);"#).unwrap();
    let types = |(_, [constant, definition]): (_, [&'static str; 2])| {
        let listed = definition.rsplit('=').next().unwrap();
        (constant, listed.split_whitespace().map(|word| word.trim_matches('"')).collect())
    };
    pattern.captures_iter(PATTERNS).map(|found| types(found.extract())).collect()
}

/// `patterns` has the result and then the parameters. Their generic types vary together.
fn instances(name: &str, patterns: &[&[&str]]) -> Vec<Overload> {
    let mut instances = Vec::new();
    for number in 0..patterns.iter().map(|types| types.len()).max().unwrap() {
        let mut types = patterns.iter().map(|types| types[number.min(types.len() - 1)].to_owned());
        let (result, opaque) = (types.next().unwrap(), types.next().unwrap_or_default());
        if opaque.contains("sampler") || opaque.contains("image") {
            instances.push(Overload { opaque, name: name.into(), others: types.collect(), result });
        }
    }
    instances
}
