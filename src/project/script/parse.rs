//! From a script or a page to its [`Table`].

use std::fmt::Display;
use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::lower::Lowerer;
use super::origins;
use super::page::{self, Element};
use super::table::Table;
use crate::project::files::nesting;
use crate::project::files::{Language, Text};

/// Of what a build makes from other scripts.
const OUTPUT_ENDINGS: [&str; 4] = [".min.js", ".d.ts", ".d.mts", ".d.cts"];
/// Nobody writes this many `return`s on one line.
const MOST_RETURNS_IN_A_LINE: usize = 200;

pub fn table(file: &Text) -> Table {
    let extension = file.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut lowerer = Lowerer::new(&file.content);
    if file.language != Language::Html {
        let path = file.path.to_string_lossy();
        if !OUTPUT_ENDINGS.iter().any(|ending| path.ends_with(ending)) && !origins::is_copy(file) {
            add(&mut lowerer, &file.content, 0..file.content.len(), &extension, false);
        }
        return lowerer.finish();
    }
    for element in page::scripts(&file.content) {
        let source = element.attribute("src");
        if !source.is_empty() {
            lowerer.table.loaded.push(source.to_owned());
        }
        if element.is_code() {
            let is_module = element.attribute("type") == "module";
            add(&mut lowerer, &file.content, element.content.clone(), dialect(&element), is_module);
        } else if element.attribute("type").starts_with("importmap") {
            lowerer.table.loaded.extend(mapped_imports(&file.content[element.content]));
        } else if source.is_empty() {
            let table = &mut lowerer.table;
            table
                .element_ids
                .entry(element.attribute("id").to_owned())
                .or_insert(table.elements.len());
            table.elements.push(element);
        }
    }
    lowerer.table.element_ids.remove("");
    lowerer.finish()
}

/// As the extension of a file.
fn dialect(element: &Element) -> &str {
    if element.attribute("type") == "text/typescript" { "ts" } else { element.attribute("lang") }
}

fn mapped_imports(map: &str) -> Vec<String> {
    let map: serde_json::Value = serde_json::from_str(map).unwrap_or_default();
    map["imports"].as_object().into_iter().flat_map(|imports| imports.keys().cloned()).collect()
}

/// A bundle is a build's output: its shaders are checked where they are written.
fn is_minified(code: &str) -> bool {
    let may_hold = |line: &&str| line.len() > MOST_RETURNS_IN_A_LINE * "return".len();
    let has_too_many = |line: &str| line.matches("return").count() > MOST_RETURNS_IN_A_LINE;
    code.lines().filter(may_hold).any(has_too_many)
}

fn add(lowerer: &mut Lowerer, text: &str, range: Range<usize>, dialect: &str, is_module: bool) {
    let code = &text[range.clone()];
    let source_type = match dialect {
        "ts" | "mts" | "cts" | "typescript" => SourceType::ts(),
        "tsx" => SourceType::tsx(),
        _ => SourceType::jsx(),
    };
    if is_minified(code) {
        return;
    }
    if nesting::is_too_deep(code, source_type) {
        return lowerer.table.failures.push((range, nesting::refusal()));
    }
    let options = ParseOptions {
        allow_return_outside_function: true,
        preserve_parens: false,
        ..ParseOptions::default()
    };
    let allocator = Allocator::default();
    let parse =
        |source_type| Parser::new(&allocator, code, source_type).with_options(options).parse();
    let mut parsed = parse(source_type.with_module(true));
    // Only a classic script may have `<!--` or a variable `await`, and most of Flow is TypeScript.
    for other in [source_type.with_script(true), SourceType::tsx()] {
        if parsed.panicked && !nesting::is_too_deep(code, other) {
            let again = parse(other);
            if !again.panicked {
                parsed = again;
            }
        }
    }
    if parsed.panicked {
        let reason =
            parsed.errors.last().map_or_else(|| cannot_parse("it ends too soon"), cannot_parse);
        return lowerer.table.failures.push((range, reason));
    }
    // At a character that no token has, the parser takes the script to end.
    let end = parsed.program.body.last().map_or(0, |last| last.span().end as usize);
    if let Some(error) = parsed.errors.last() {
        lowerer.table.failures.push((range.start + end..range.end, cannot_parse(error)));
    }
    lowerer.add_program(&parsed.program, range.start, is_module);
}

fn cannot_parse(cause: impl Display) -> String {
    format!("the script cannot be parsed: {cause}")
}
