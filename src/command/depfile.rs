//! The rule that tells make and ninja which files an output was made from.
//!
//! The two escape few characters alike, so a name that either would misread is refused.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::project::fault::Fault;

const ESCAPES: [(char, &str); 4] = [(' ', "\\ "), ('#', "\\#"), (':', "\\:"), ('$', "$$")];
/// To make these are syntax, patterns or wildcards, and at the rest ninja ends a name.
const UNWRITABLE: &str = "\\;|=%*?[<>&^`'\"";
/// At the head of a list, make takes these for the start of a variable's definition.
const KEYWORDS: [&str; 5] = ["define", "undefine", "export", "override", "private"];
/// Among the suffixes that make has built-in rules for, such as `.cpp`.
const LONGEST_SUFFIX: usize = 3;

/// `named` are the files that the build itself names. Each of the `found` gets an empty rule too,
/// so that the build goes on when it is removed.
pub fn rule(outputs: &[&Path], named: &[PathBuf], found: &[PathBuf]) -> Result<String, Fault> {
    let targets = outputs.iter().map(|path| escaped(path)).collect::<Result<Vec<_>, _>>()?;
    let mut text = targets.join(" ") + ":";
    for input in named.iter().chain(found) {
        text += &format!(" {}", escaped(input)?);
    }
    text.push('\n');
    for input in found {
        text += &format!("{}:\n", escaped(input)?);
    }
    Ok(text)
}

fn escaped(path: &Path) -> Result<String, Fault> {
    let refuse = |cause: &str| Fault(format!("a depfile cannot name {}: {cause}", path.display()));
    let name = path.to_str().ok_or_else(|| refuse("it is not UTF-8"))?;
    let mut name = name.replace(MAIN_SEPARATOR, "/");
    if let Some(c) = name.chars().find(|&c| c.is_control() || UNWRITABLE.contains(c)) {
        return Err(refuse(&format!("make and ninja have no common way to write {c:?}")));
    }
    if is_special(&name) {
        return Err(refuse("make or ninja would not take it for a file's name"));
    }
    for (plain, escape) in ESCAPES {
        name = name.replace(plain, escape);
    }
    Ok(name)
}

fn is_special(mut name: &str) -> bool {
    // make drops these before it looks at the name.
    while let Some(rest) = name.strip_prefix("./") {
        name = rest.trim_start_matches('/');
    }
    let is_capitals = |word: &str| word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_special_target = name.strip_prefix('.').is_some_and(is_capitals);
    // `.c` and `.c.o` name rules for suffixes, whose parts are short.
    let is_suffix = |part: &str| part.len() <= LONGEST_SUFFIX && !part.contains('/');
    let is_suffix_rule =
        name.strip_prefix('.').is_some_and(|rest| rest.splitn(2, '.').all(is_suffix));
    let is_archive_member = name.ends_with(')');
    is_special_target
        || is_suffix_rule
        || is_archive_member
        || name.starts_with('~')
        || name.ends_with([' ', ':'])
        || KEYWORDS.contains(&name)
}
