//! The words for the library's choices, the same on the command line and in `batch`.

use chamfer::{Spec, Stage, Target};

/// One of a fixed set of values, each with a name.
pub trait Named: Copy + Send + Sync + 'static {
    fn choices() -> impl Iterator<Item = (&'static str, Self)>;

    /// The value called `name`, or a message that lists the names there are.
    fn named(name: &str) -> Result<Self, String> {
        Self::choices().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = Self::choices().map(|choice| choice.0).collect();
            format!("{name:?} is not one of {}", names.join(", "))
        })
    }
}

impl Named for Spec {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&spec| (spec.name(), spec))
    }
}

impl Named for Stage {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [Self::Vertex, Self::Fragment].into_iter().map(|stage| (stage.name(), stage))
    }
}

/// What a shader can be turned into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Needs the preprocessor alone, so the rest of the shader may be wrong.
    Preprocessed,
    Translated(Target),
}

impl Named for Form {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("spirv", Self::Translated(Target::Spirv)),
            ("spvasm", Self::Translated(Target::SpirvAssembly)),
            ("preprocessed", Self::Preprocessed),
            ("tree", Self::Translated(Target::Tree)),
            ("ir", Self::Translated(Target::Ir)),
        ]
        .into_iter()
    }
}
