//! The names that a flag may give a library by.

use super::library::BuiltIn;
use crate::project::named::Named;

/// It names no library, so a shader is taken as it is.
const NONE: &str = "none";

#[derive(Clone, Copy)]
pub struct Preset(&'static str);

impl Named for Preset {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        BuiltIn::names().chain([NONE]).map(|name| (name, Self(name)))
    }
}

impl From<Preset> for String {
    fn from(Preset(name): Preset) -> Self {
        name.to_owned()
    }
}
