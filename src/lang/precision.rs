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
    /// The qualifier as a shader writes it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}
