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
    let row = Regex::new(r#"(?ms)^    "(\w+)" [^\n]*\{$(.*?)^    \}"#).unwrap();
    let signature = Regex::new(r"=> (\w+)\(([^)]*)\)").unwrap();
    let mut overloads = Vec::new();
    for (file, table) in crate::support::files_in(FOLDER) {
        let mut signatures = 0;
        for (_, [name, body]) in row.captures_iter(&table).map(|row| row.extract()) {
            for (_, [result, parameters]) in signature.captures_iter(body).map(|one| one.extract())
            {
                signatures += 1;
                let parameters =
                    parameters.split(',').map(str::trim).filter(|name| !name.is_empty());
                let types: Vec<_> = [result]
                    .into_iter()
                    .chain(parameters)
                    .map(|name| &patterns[name][..])
                    .collect();
                overloads.extend(instances(name, &types));
            }
        }
        let is_table = table.contains("= table! {");
        assert!(!is_table || signatures == table.matches("=>").count(), "{file} was read in part");
    }
    overloads.sort();
    overloads.dedup();
    overloads
}

/// By the name of its constant, the types that each pattern stands for.
fn patterns() -> HashMap<&'static str, Vec<&'static str>> {
    let pattern = Regex::new(r#"\b([A-Z][A-Z0-9_]*) ("[^;]*);"#).unwrap();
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
