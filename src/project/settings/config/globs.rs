//! The patterns that say which files a `[[files]]` is for.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toml::Spanned;

use super::{Mistake, Word};

/// Patterns are matched as in `.gitignore`: one with no `/` fits a name in any folder, and one that
/// fits a folder fits all that is in it.
pub(super) fn matcher(patterns: &[Word]) -> Result<Gitignore, Mistake> {
    let mistake = |span, error| match error {
        ignore::Error::Glob { err, .. } => Mistake { span, message: err },
        other => Mistake { span, message: other.to_string() },
    };
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for pattern in patterns {
        let line = gitignore_line(pattern.get_ref());
        builder.add_line(None, &line).map_err(|error| mistake(pattern.span(), error))?;
    }
    let first = patterns.first().map(Spanned::span).unwrap_or_default();
    builder.build().map_err(|error| mistake(first, error))
}

/// Unlike a line of `.gitignore`, a pattern may start with `./`, is never a comment or an
/// exception, and keeps a space at its end.
fn gitignore_line(pattern: &str) -> String {
    let line = match pattern.trim_end_matches('/') {
        // It was `/`: the whole folder.
        "" => "**".to_owned(),
        rooted if rooted.contains('/') => {
            format!("/{}", rooted.trim_start_matches("./").trim_start_matches('/'))
        }
        marked if marked.starts_with(['#', '!']) => format!("\\{marked}"),
        plain => plain.to_owned(),
    };
    match line.strip_suffix(' ') {
        Some(start) if !start.ends_with('\\') => format!("{start}\\ "),
        _ => line,
    }
}
