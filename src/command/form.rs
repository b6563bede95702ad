//! What `--to` can name.

use crate::project::named::Named;
use crate::{EsslVersion, GlslVersion, Target};

/// Forms that take the same options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Spirv,
    Essl,
    Glsl,
    /// WGSL, MSL and HLSL.
    Naga,
    Preprocessed,
    Tree,
    Ir,
}

/// What a shader can be turned into.
#[derive(Clone, Copy)]
pub struct Form {
    pub name: &'static str,
    pub family: Family,
    /// `None` for the preprocessor's output, for which the rest of the shader may be wrong.
    pub target: Option<Target>,
    pub extension: &'static str,
    /// What starts a comment line; `None` for a binary form.
    pub comment: Option<&'static str>,
}

impl Form {
    pub const SPIRV: Self = Self {
        name: "spirv",
        family: Family::Spirv,
        target: Some(Target::Spirv),
        extension: "spv",
        comment: None,
    };
    pub const ESSL: Self = Self::text("essl", Family::Essl, Target::Essl, "glsl");
    pub const PREPROCESSED: Self = Self {
        name: "preprocessed",
        family: Family::Preprocessed,
        target: None,
        extension: "glsl",
        comment: Some("//"),
    };

    const fn text(
        name: &'static str,
        family: Family,
        target: Target,
        extension: &'static str,
    ) -> Self {
        Self { name, family, target: Some(target), extension, comment: Some("//") }
    }

    /// Whether a pipeline joins the stages by locations and bindings, and not by names.
    pub fn has_locations(self) -> bool {
        matches!(self.family, Family::Spirv | Family::Naga)
    }
}

impl Named for Form {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        let glsl = |name, version| Self::text(name, Family::Glsl, Target::Glsl(version), "glsl");
        let essl =
            |name, version| Self::text(name, Family::Essl, Target::EsslVersion(version), "glsl");
        let assembly = Self::text("spvasm", Family::Spirv, Target::SpirvAssembly, "spvasm");
        [
            Self::SPIRV,
            Self { comment: Some(";"), ..assembly },
            Self::ESSL,
            essl("essl300", EsslVersion::V300),
            essl("essl310", EsslVersion::V310),
            essl("essl320", EsslVersion::V320),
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
            glsl("glsl460", GlslVersion::V460),
            #[cfg(feature = "naga")]
            Self::text("wgsl", Family::Naga, Target::Wgsl, "wgsl"),
            #[cfg(feature = "naga")]
            Self::text("msl", Family::Naga, Target::Msl, "metal"),
            #[cfg(feature = "naga")]
            Self::text("hlsl", Family::Naga, Target::Hlsl, "hlsl"),
            Self::PREPROCESSED,
            Self::text("tree", Family::Tree, Target::Tree, "tree"),
            Self::text("ir", Family::Ir, Target::Ir, "ir"),
        ]
        .map(|form| (form.name, form))
        .into_iter()
    }
}
