//! How a name of the source is spelled. It depends on nothing else in the shader, so that the
//! stages still link.
//!
//! What the printer makes up starts with `_` and a digit, and a source name that does so is escaped.

use super::{Dialect, TextFeature, reserved};
use crate::source::has_double_underscore;

/// How the source's names are spelled in ESSL and GLSL. Start from the default and set what differs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Naming {
    /// Goes in front of every name. It is empty by default.
    pub prefix: String,
    /// A name that would be longer than this is replaced by a hash of 18 characters.
    pub longest: Option<usize>,
    /// For a caller that spells names by itself, as ANGLE does: the prefix and the name, or the name
    /// alone if that would be too long. Nothing is escaped, so no reserved word may start with the prefix.
    pub(crate) is_predictable: bool,
}

/// Starts an escaped or hashed name, and stands for each `_` in an escaped one. No number that the
/// printer gives starts with a zero.
const ESCAPE: &str = "_0";
/// Stands for the dot in a name that a pass has made of two, such as `Block.member`.
const ESCAPED_DOT: &str = "_1";

impl Naming {
    pub(crate) fn spell(&self, name: &str, dialect: Dialect) -> String {
        let mut spelled = String::new();
        self.append(&mut spelled, name, 0, &dialect);
        spelled
    }

    /// `lead` is how many bytes of the same identifier `out` has already.
    pub(super) fn append(&self, out: &mut String, name: &str, lead: usize, dialect: &Dialect) {
        let start = out.len();
        out.push_str(&self.prefix);
        out.push_str(name);
        if !self.is_predictable && self.must_escape(&out[start..], dialect) {
            let escaped = out.split_off(start).replace('_', ESCAPE).replace('.', ESCAPED_DOT);
            out.extend([ESCAPE, &escaped]);
        }
        let longest = self.longest.unwrap_or(usize::MAX).min(dialect.longest_name());
        if lead + out.len() - start <= longest {
            return;
        }
        out.truncate(start);
        if self.is_predictable && lead + name.len() <= longest && self.can_go_bare(name, dialect) {
            out.push_str(name);
        } else {
            out.push_str(&format!("{ESCAPE}{:016x}", stable_hash(name)));
        }
    }

    /// Whether a name without the prefix is like no other in the text.
    fn can_go_bare(&self, name: &str, dialect: &Dialect) -> bool {
        !name.starts_with(&self.prefix) && !self.must_escape(name, dialect)
    }

    fn must_escape(&self, spelled: &str, dialect: &Dialect) -> bool {
        let is_desktop = dialect.has(TextFeature::DesktopWords);
        // The source's own names have passed the rules of its own version.
        let is_unchecked = is_desktop || !self.prefix.is_empty();
        let is_taken = match spelled.strip_prefix('_') {
            // No word of any language starts so, and a prefix usually does.
            Some(rest) => {
                rest.starts_with(|next: char| next.is_ascii_digit())
                    || (is_unchecked || dialect.is_ported)
                        && rest.starts_with(reserved::WEBGL_PREFIX)
            }
            None => {
                reserved::everywhere(spelled)
                    || is_unchecked && reserved::in_essl(spelled)
                    || dialect.is_ported && reserved::in_any_version(spelled)
                    || is_desktop && reserved::in_desktop_only(spelled)
            }
        };
        is_taken || has_double_underscore(spelled) || dialect.is_ported && spelled.contains('.')
    }
}

/// FNV-1a, which is the same in every release and on every machine.
fn stable_hash(name: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x100_0000_01B3;
    name.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
