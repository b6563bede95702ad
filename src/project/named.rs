//! The words for choices, the same in `chamfer.toml`, on the command line and in `batch`.

use crate::{Spec, Stage, Unroll};

/// One of a fixed set of values, each with a name.
pub trait Named: Copy + Send + Sync + 'static {
    fn choices() -> impl Iterator<Item = (&'static str, Self)>;

    fn names() -> impl Iterator<Item = &'static str> {
        Self::choices().map(|(name, _)| name)
    }

    /// The value called `wanted`, or a message that lists the names there are.
    fn named(wanted: &str) -> Result<Self, String> {
        if let Some((_, value)) = Self::choices().find(|&(name, _)| name == wanted) {
            return Ok(value);
        }
        let names: Vec<_> = Self::names().collect();
        Err(format!("{wanted:?} is not one of {}", names.join(", ")))
    }
}

impl Named for Spec {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&spec| (spec.name(), spec))
    }
}

impl Named for Stage {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&stage| (stage.name(), stage))
    }
}

impl Named for Unroll {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [("sampler-index", Self::SamplerIndex), ("integer-index", Self::IntegerIndex)].into_iter()
    }
}
