//! Where a text has the names that its pragmas export, bind or map.

use std::ops::Range;

use super::pragma::{Pragma, START};
use super::scopes::Scopes;
use crate::lang::words::is_in_word;
use crate::project::files::directives;

/// The offset of a pragma that exports, binds or maps a name. The text may be a script.
pub fn pragma_naming(text: &str, name: &str) -> Option<usize> {
    let has_name = |names: &str| names.split(|c| !is_in_word(c)).any(|word| word == name);
    let mut starts = text.match_indices(START).map(|(start, _)| start);
    starts.find(|&start| match Pragma::starting(&text[start..]) {
        Some(Pragma::Export(exported)) => has_name(exported),
        Some(Pragma::Require { name: bound, mappings, .. }) => {
            has_name(bound)
                || mappings.iter().any(|each| has_name(each.name) || has_name(each.value))
        }
        Some(Pragma::Import(_)) | None => false,
    })
}

/// Each place at which a module has a name that it exports or binds. Other modules have names of
/// their own for the same thing. It is empty for any other name.
pub fn linked_words(text: &str, name: &str) -> Vec<Range<usize>> {
    let mut linking = Vec::new();
    let mut given = Vec::new();
    for directive in directives(text) {
        match Pragma::parse(&text[directive]) {
            Some(Pragma::Export(exported)) => linking.push(exported),
            Some(Pragma::Require { name: bound, mappings, .. }) => {
                linking.push(bound);
                given.extend(
                    mappings.iter().filter_map(|each| each.value.split(|c| !is_in_word(c)).next()),
                );
            }
            Some(Pragma::Import(_)) | None => {}
        }
    }
    if !linking.contains(&name) {
        return Vec::new();
    }
    let starts = linking.iter().chain(&given).filter(|&&word| word == name);
    let starts = starts.map(|word| word.as_ptr().addr() - text.as_ptr().addr());
    let mut words: Vec<_> = starts.map(|start| start..start + name.len()).collect();
    let in_code = Scopes::of(text).words.into_iter().filter(|word| word.is_global);
    words.extend(in_code.map(|word| word.range).filter(|range| text[range.clone()] == *name));
    words
}
