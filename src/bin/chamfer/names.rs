//! The words for the library's choices, the same on the command line and in `batch`.

use chamfer::{GlslVersion, Spec, Stage, Target, Unroll};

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

impl Named for Unroll {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [("sampler-index", Self::SamplerIndex), ("integer-index", Self::IntegerIndex)].into_iter()
    }
}

/// What a shader can be turned into.
#[derive(Clone, Copy)]
pub struct Form {
    /// `None` for the preprocessor's output, for which the rest of the shader may be wrong.
    pub target: Option<Target>,
    pub extension: &'static str,
    /// What starts a comment line; `None` for a binary form.
    pub comment: Option<&'static str>,
}

impl Named for Form {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        let glsl = |name, version| (name, Some(Target::Glsl(version)), "glsl", Some("//"));
        [
            ("spirv", Some(Target::Spirv), "spv", None),
            ("spvasm", Some(Target::SpirvAssembly), "spvasm", Some(";")),
            ("essl", Some(Target::Essl), "glsl", Some("//")),
            glsl("glsl", GlslVersion::Compatibility),
            glsl("glsl130", GlslVersion::V130),
            glsl("glsl140", GlslVersion::V140),
            glsl("glsl150", GlslVersion::V150),
            glsl("glsl330", GlslVersion::V330),
            glsl("glsl400", GlslVersion::V400),
            glsl("glsl410", GlslVersion::V410),
            glsl("glsl420", GlslVersion::V420),
            glsl("glsl430", GlslVersion::V430),
            glsl("glsl440", GlslVersion::V440),
            glsl("glsl450", GlslVersion::V450),
            #[cfg(feature = "naga")]
            ("wgsl", Some(Target::Wgsl), "wgsl", Some("//")),
            #[cfg(feature = "naga")]
            ("msl", Some(Target::Msl), "metal", Some("//")),
            #[cfg(feature = "naga")]
            ("hlsl", Some(Target::Hlsl), "hlsl", Some("//")),
            ("preprocessed", None, "glsl", Some("//")),
            ("tree", Some(Target::Tree), "tree", Some("//")),
            ("ir", Some(Target::Ir), "ir", Some("//")),
        ]
        .map(|(name, target, extension, comment)| (name, Self { target, extension, comment }))
        .into_iter()
    }
}
