//! What one shader has of the language. [`feature_table`](super::feature_table) has the rows.
//!
//! A keyword, a built-in or a rule names the feature that it needs, and never a version. An error
//! reads the same row to say which version, stage or extension would give the feature.

use super::feature_table::{WAYS, features_in_browsers};
use super::{Availability, ExtensionSet, Feature, HAS_NATIVE_SPECS, Spec, Version};
use crate::source::Stage;

/// By feature: whether a shader under one of a browser's specs can have it.
const IS_IN_BROWSERS: [bool; WAYS.len()] = {
    let mut by_feature = [false; WAYS.len()];
    let mut feature = 0;
    while feature < WAYS.len() {
        let mut at = 0;
        while at < WAYS[feature].len() {
            by_feature[feature] |= WAYS[feature][at].is_in_browsers();
            at += 1;
        }
        feature += 1;
    }
    by_feature
};

impl Feature {
    /// A shader has the feature if any one of these holds.
    pub fn ways(self) -> impl Iterator<Item = Availability> + Clone {
        WAYS[self as usize].iter().copied()
    }

    /// If not, only the native specs have it.
    #[inline(always)]
    pub const fn is_in_browsers(self) -> bool {
        IS_IN_BROWSERS[self as usize]
    }

    /// Whether any shader can have it in this build. What none can is left out of the tables, but
    /// for its name.
    #[inline(always)]
    pub const fn is_built(self) -> bool {
        HAS_NATIVE_SPECS || self.is_in_browsers()
    }

    /// The first version in which a stage has it with no extension, for a message to suggest: one of
    /// the language of `near` if there is any.
    pub fn first_version(self, near: Version, stage: Stage) -> Option<Version> {
        let gives = |version: &Version| {
            self.ways().any(|way| {
                way.extension.is_none() && way.has_version(*version) && way.has_stage(stage)
            })
        };
        let giving = Version::ALL.iter().copied().filter(gives);
        giving.min_by_key(|version| version.is_essl() != near.is_essl())
    }
}

/// The features that one shader has. It changes only at an `#extension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    /// A byte for each, since a test of one is a single instruction.
    by_feature: [bool; WAYS.len()],
}

impl Features {
    /// Those of a shader that has enabled these extensions.
    pub fn of(version: Version, spec: Spec, stage: Stage, enabled: ExtensionSet) -> Self {
        if !spec.is_native() {
            return Self { by_feature: features_in_browsers(version, spec, stage, enabled) };
        }
        let holds = |way: &Availability| way.holds(version, spec, stage, enabled);
        Self { by_feature: std::array::from_fn(|feature| WAYS[feature].iter().any(holds)) }
    }

    /// In a build without the native specs, this is a constant `false` for what only they have.
    #[inline(always)]
    pub fn has(&self, feature: Feature) -> bool {
        feature.is_built() && self.by_feature[feature as usize]
    }
}
