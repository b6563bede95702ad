//! Precision qualifiers. They belong to variables and operations, and are no part of a type.

/// A precision qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Precision {
    /// `lowp`
    #[cfg_attr(feature = "serde", serde(rename = "lowp"))]
    Low,
    /// `mediump`
    #[cfg_attr(feature = "serde", serde(rename = "mediump"))]
    Medium,
    /// `highp`
    #[cfg_attr(feature = "serde", serde(rename = "highp"))]
    High,
}

impl Precision {
    /// What `Option::max` gives, in a form that compiles to no branch: every operator asks.
    #[inline]
    pub(crate) fn higher(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let rank = |precision: Option<Self>| precision.map_or(0, |precision| precision as u8 + 1);
        if rank(second) > rank(first) { second } else { first }
    }

    /// The qualifier as a shader writes it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}
