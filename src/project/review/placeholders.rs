//! Marks in a shader that a script fills in, such as `{COUNT}`.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::catalog::Catalog;
use crate::preprocess::HOLE;
use crate::project::passage::Passage;

/// The forms in use. None has a meaning in GLSL, but for a lone macro in braces and a remainder twice.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let forms = concat!(
        r"(?-u)\{\w+\{(\w+)\}\w*\}|\{\{ *(\w+) *\}\}|\$?\{(\w+)\}|\$(\w+)\$?|%(\w+)%|@(\w+)@",
        r"|(?m:^[ \t]*(__\w+__)[ \t\r]*$)",
    );
    Regex::new(forms).expect("the pattern is valid")
});

/// With a hole for each whose name a script of the project has.
pub fn hide_placeholders(passage: Passage, catalog: &Catalog) -> Passage {
    if catalog.words.is_empty() && catalog.macros.is_empty() {
        return passage;
    }
    let text = passage.text();
    let mut edits = Vec::new();
    for found in PLACEHOLDER.captures_iter(text.as_bytes()) {
        let mut groups = found.iter().flatten();
        if let (Some(whole), Some(name)) = (groups.next(), groups.next())
            && catalog.is_named_by_script(&text[name.range()])
        {
            edits.push((whole.range(), HOLE.to_string()));
        }
    }
    if edits.is_empty() { passage } else { passage.edited(edits) }
}
