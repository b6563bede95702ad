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
use crate::host::Host;
use crate::project::files::{Language, Text, nesting, stack};

/// Of what a build makes from other scripts.
const OUTPUT_ENDINGS: [&str; 4] = [".min.js", ".d.ts", ".d.mts", ".d.cts"];
/// Nobody writes this many `return`s on one line.
const MOST_RETURNS_IN_A_LINE: usize = 200;

pub fn table(host: &dyn Host, file: &Text) -> Table {
    let mut lowerer = Lowerer::new(&file.content);
    if file.language == Language::Html {
        add_page(host, &mut lowerer, &file.content);
    } else if is_output(file) {
        lowerer.table.outputs.push(0..file.content.len());
    } else {
        let extension = file.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let source_type = source_type(&extension);
        add(
            host,
            &mut lowerer,
            &Code { text: &file.content, start: 0, source_type, has_own_scope: false },
        );
    }
    lowerer.finish()
}

/// A script's file, or one element of a page.
struct Code<'t> {
    text: &'t str,
    /// Where it is in the file.
    start: usize,
    source_type: SourceType,
    has_own_scope: bool,
}

impl Code<'_> {
    fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

fn is_output(file: &Text) -> bool {
    let path = file.path.to_string_lossy();
    OUTPUT_ENDINGS.iter().any(|ending| path.ends_with(ending)) || origins::is_copy(file)
}

fn add_page(host: &dyn Host, lowerer: &mut Lowerer, page: &str) {
    for element in page::scripts(page) {
        let source = element.attribute("src");
        if !source.is_empty() {
            lowerer.table.loaded.push(source.to_owned());
        }
        if element.is_code() {
            let code = Code {
                text: &page[element.content.clone()],
                start: element.content.start,
                source_type: source_type(dialect(&element)),
                has_own_scope: element.attribute("type") == "module",
            };
            add(host, lowerer, &code);
        } else if element.attribute("type").starts_with("importmap") {
            lowerer.table.loaded.extend(mapped_imports(&page[element.content]));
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

fn source_type(extension: &str) -> SourceType {
    match extension {
        "ts" | "mts" | "cts" | "typescript" => SourceType::ts(),
        "tsx" => SourceType::tsx(),
        _ => SourceType::jsx(),
    }
}

fn add(host: &dyn Host, lowerer: &mut Lowerer, code: &Code) {
    if is_minified(code.text) {
        lowerer.table.outputs.push(code.range());
    } else if nesting::is_too_deep(code.text, code.source_type) {
        lowerer.table.failures.push((code.range(), nesting::refusal()));
    } else if let Err(reason) = stack::with_room_for(host, code.text, || lower(lowerer, code)) {
        lowerer.table.failures.push((code.range(), reason));
    }
}

fn lower(lowerer: &mut Lowerer, code: &Code) {
    let Code { text, source_type, .. } = *code;
    let range = code.range();
    let options = ParseOptions {
        allow_return_outside_function: true,
        preserve_parens: false,
        ..ParseOptions::default()
    };
    let allocator = Allocator::default();
    let parse =
        |source_type| Parser::new(&allocator, text, source_type).with_options(options).parse();
    let mut parsed = parse(source_type.with_module(true));
    // Only a classic script may have `<!--` or a variable `await`, and most of Flow is TypeScript.
    for other in [source_type.with_script(true), SourceType::tsx()] {
        if parsed.panicked && !nesting::is_too_deep(text, other) {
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
    lowerer.add_program(&parsed.program, range.start, code.has_own_scope);
}

fn cannot_parse(cause: impl Display) -> String {
    format!("the script cannot be parsed: {cause}")
}
