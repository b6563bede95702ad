//! The minifier: from a text to a shorter one that means the same in every build.
//!
//! ```text
//! text ─▶ tokens ─▶ directives ─▶ syntax ─▶ symbols ─▶ simplify ─▶ names ─▶ print
//! ```
//!
//! A step that cannot be sure of itself gives nothing, and the tokens are written as they are then.

mod directives;
mod names;
mod numbers;
mod setting;
mod simplify;
mod symbols;
mod syntax;
mod tokens;
mod writer;

use self::directives::{Given, Macro};
pub use self::setting::{Setting, Tools};
pub use self::tokens::comments;
use self::tokens::{Kind, LINE_ENDS, Token, is_balanced};
use self::writer::{written, written_on_their_lines};
use crate::source::Splices;

/// The macros whose values depend on where they stand.
const POSITIONAL: [&str; 2] = ["__LINE__", "__FILE__"];
/// Engines define these to carry a shader from one version to the other.
const KEYWORDS_FOR_MACROS: [&str; 4] = ["attribute", "varying", "in", "out"];

/// How far to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only comments and white space go.
    Spacing,
    Full,
}

pub fn minify(text: &str, setting: &Setting, depth: Depth) -> String {
    let spliced = Splices::default().cut(text, 0);
    let given = Given::new(setting);
    let read = tokens::read(&spliced, setting.tools.sought_in(&spliced));
    // To cut a continuation may make another, which is then no continuation.
    let is_stable = Splices::default().cut(&spliced, 0).len() == spliced.len();
    let Some(mut tokens) = read.filter(|_| is_stable) else {
        return given.put_before(text, setting);
    };

    let is_positional = |token: Token| token.words().iter().any(|word| POSITIONAL.contains(word));
    if tokens.iter().copied().chain(given.definitions()).any(is_positional) {
        let has_all_lines = spliced.len() == text.len();
        let on_their_lines = written_on_their_lines(&tokens).filter(|_| has_all_lines);
        return given.put_before(on_their_lines.as_deref().unwrap_or(text), setting);
    }
    let minified = if depth == Depth::Full
        && let Some(live) = directives::simplify(&tokens, &given, setting)
    {
        rewritten(&live, setting).unwrap_or_else(|| written(&live))
    } else {
        given.insert(&mut tokens, setting, |_| true);
        written(&tokens)
    };
    if setting.is_final { minified } else { with_margins(&minified, text) }
}

fn rewritten(tokens: &[Token], setting: &Setting) -> Option<String> {
    if tokens.iter().filter_map(Macro::defined_by).any(|found| hides_structure(&found)) {
        return None;
    }
    let mut items = syntax::parse(tokens)?;
    let mut symbols = symbols::resolve(&mut items, setting);
    simplify::simplify(&mut items, &mut symbols, setting);
    let names = names::choose(&mut items, &symbols, setting);
    Some(syntax::print(&items, &names, setting.is_final))
}

fn hides_structure(found: &Macro) -> bool {
    let is_keyword =
        syntax::keyword(found.name).is_some() && !KEYWORDS_FOR_MACROS.contains(&found.name);
    is_keyword
        || !is_balanced(&found.body)
        || found.body.iter().any(|token| token.kind == Kind::Foreign)
}

/// A text that is joined with others may owe a directive's line to its first or last line end.
fn with_margins(minified: &str, original: &str) -> String {
    let margin = |blanks: &str| match blanks {
        "" => "",
        _ if blanks.contains(LINE_ENDS) => "\n",
        _ => " ",
    };
    let trimmed = original.trim_start();
    let before = match minified.strip_prefix('#') {
        Some(directive) if directive.starts_with("version") => "",
        // A comment came first, and had the line end.
        Some(_) if !trimmed.starts_with('#') => "\n",
        _ => margin(&original[..original.len() - trimmed.len()]),
    };
    let after =
        if minified.ends_with('\n') { "" } else { margin(&original[original.trim_end().len()..]) };
    [before, minified, after].concat()
}
