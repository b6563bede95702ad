//! Finds the shaders in a page: its `x-shader` scripts, and the templates in its other scripts.

use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::{Snippet, script};
use crate::project::files::{Text, stage};

/// A script's content is raw text up to its end tag, so no more of HTML needs to be read.
static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"<!--.*?-->|<script(?<attributes>(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?)>(?<content>.*?)(?:</script|\z)"#,
    )
});
static SHADER_TYPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\stype\s*=\s*["']?x-shader/([\w-]*)"#));

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?is-u){text}")).expect("the pattern is valid")
}

pub(super) fn snippets(file: &Arc<Text>) -> Vec<Snippet> {
    let mut all = Vec::new();
    for element in SCRIPT.captures_iter(file.content.as_bytes()) {
        let Some(content) = element.name("content").map(|it| it.range()) else { continue };
        match SHADER_TYPE.captures(&element["attributes"]) {
            Some(kind) => {
                let stage = stage::from_identifier(&String::from_utf8_lossy(&kind[1]));
                let mut snippet = Snippet::embedded(file, stage, content.start);
                snippet.copy(content);
                all.push(snippet);
            }
            None => all.extend(script::snippets(file, content)),
        }
    }
    all
}
