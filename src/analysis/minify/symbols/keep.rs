//! Which symbols keep their names.

use super::{Role, Symbols};
use crate::analysis::minify::Setting;

/// A swizzle takes its letters from one of these.
pub const SWIZZLE_SETS: [&str; 3] = ["xyzw", "rgba", "stpq"];
/// The language's own: the method of arrays, and the fields of `gl_DepthRange`.
const BUILT_IN_FIELDS: [&str; 4] = ["length", "near", "far", "diff"];

/// The set that a word's letters are from, if it could be a swizzle.
pub fn swizzle_set(word: &str) -> Option<&'static str> {
    let has_letters = |set: &&str| word.chars().all(|letter| set.contains(letter));
    SWIZZLE_SETS.into_iter().find(has_letters).filter(|set| word.len() <= set.len())
}

/// `has_all_users` says that whatever may use the text's globals is in it, or is known to the tools.
pub fn mark_kept(symbols: &mut Symbols, setting: &Setting, has_all_users: bool) {
    let Symbols { all, pinned } = symbols;
    for symbol in all.iter_mut() {
        let name = symbol.name;
        let is_shared = || !has_all_users || setting.tools.may_share(name);
        let is_the_languages = match symbol.role {
            Role::Function => name == "main",
            Role::Field => swizzle_set(name).is_some() || BUILT_IN_FIELDS.contains(&name),
            Role::Selector => swizzle_set(name).is_none(),
            Role::Variable | Role::Struct => name.starts_with("gl_"),
        };
        symbol.is_kept |= is_the_languages
            || pinned.contains(name)
            || setting.tools.may_define(name)
            || !symbol.is_local && is_shared();
    }

    let mut pending: Vec<_> = (0..all.len()).filter(|&id| all[id].is_kept).collect();
    while let Some(id) = pending.pop() {
        for part in all[id].parts.clone() {
            if !std::mem::replace(&mut all[part].is_kept, true) {
                pending.push(part);
            }
        }
    }
}
