//! Marks in a shader that a script fills in, such as `{COUNT}`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::catalog::Catalog;
use crate::preprocess::HOLE;
use crate::project::files::Language;
use crate::project::passage::Passage;
use crate::project::snippet::{Destination, Snippet};

/// The forms in use. None has a meaning in GLSL, but for a lone macro in braces and a remainder twice.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let forms = concat!(
        r"(?-u)\{\w+\{(\w+)\}\w*\}|\{\{ *(\w+) *\}\}|\$?\{(\w+)\}|\$(\w+)\$?|%(\w+)%|@(\w+)@",
        r"|(?m:^[ \t]*(__\w+__)[ \t\r]*$)",
    );
    Regex::new(forms).expect("the pattern is valid")
});

/// Each that has the form of one, with its name.
pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    PLACEHOLDER.captures_iter(text.as_bytes()).filter_map(|found| {
        let mut groups = found.iter().flatten();
        Some((groups.next()?.range(), &text[groups.next()?.range()]))
    })
}

/// With a hole for each whose name a script of the project has. A string that nothing in sight takes
/// may be a template for other people's scripts, so there one in braces needs no such name.
pub fn hide_placeholders(passage: Passage, snippet: &Snippet, catalog: &Catalog) -> Passage {
    let is_template =
        snippet.file.language != Language::Shader && snippet.destination == Destination::Unknown;
    if !is_template && catalog.words.is_empty() && catalog.macros.is_empty() {
        return passage;
    }
    let text = passage.text();
    let mut edits = Vec::new();
    for (range, name) in placeholders(text) {
        if catalog.is_named_by_script(name) || is_template && is_plainly_one(&text[range.clone()]) {
            edits.push((range, HOLE.to_string()));
        }
    }
    if edits.is_empty() { passage } else { passage.edited(edits) }
}

/// `{{name}}`, `${name}` or `{NAME}`. `{name}` may be a block that lacks its `;`.
fn is_plainly_one(mark: &str) -> bool {
    let is_in_capitals = || mark.starts_with('{') && !mark.contains(char::is_lowercase);
    mark.starts_with("{{") || mark.starts_with("${") || is_in_capitals()
}
