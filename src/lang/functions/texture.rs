//! The built-in functions that read a texture (ESSL 1.00, section 8.7; ESSL 3.00, section 8.8).
//! [`table`] says how to read a row.

use super::patterns::*;
use super::{BuiltinFunction, table};
use crate::lang::Level::{self, Explicit, Fetch, Gradient, Implicit};
use crate::lang::{Builtin, Precision, ResultPrecision, Texture};

/// A texel has the precision of its sampler, whatever that of the coordinate is.
const SAMPLER: ResultPrecision = ResultPrecision::FirstArgument;
const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);

const fn plain(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: false, offset: false })
}
const fn offset(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: false, offset: true })
}
const fn projective(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: true, offset: false })
}
const fn projective_offset(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: true, offset: true })
}

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "texture2D" plain(Implicit), SAMPLER, "Samples a 2D texture, with an optional bias." {
        LegacyTextures => VEC4(FLOAT_2D, VEC2); LegacyBias => VEC4(FLOAT_2D, VEC2, FLOAT);
        LegacyExternal => VEC4(EXTERNAL, VEC2);
    }
    "texture2DProj" projective(Implicit), SAMPLER, "texture2D, divided by the last coordinate." {
        LegacyTextures => VEC4(FLOAT_2D, VEC3); LegacyBias => VEC4(FLOAT_2D, VEC3, FLOAT);
        LegacyTextures => VEC4(FLOAT_2D, VEC4); LegacyBias => VEC4(FLOAT_2D, VEC4, FLOAT);
        LegacyExternal => VEC4(EXTERNAL, VEC3); LegacyExternal => VEC4(EXTERNAL, VEC4);
    }
    "textureCube" plain(Implicit), SAMPLER, "Samples a cube map, with an optional bias." {
        LegacyTextures => VEC4(FLOAT_CUBE, VEC3); LegacyBias => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DLod" plain(Explicit), SAMPLER, "texture2D at a given level." {
        LegacyLod => VEC4(FLOAT_2D, VEC2, FLOAT);
    }
    "texture2DProjLod" projective(Explicit), SAMPLER, "texture2DProj at a given level." {
        LegacyLod => VEC4(FLOAT_2D, VEC3, FLOAT); LegacyLod => VEC4(FLOAT_2D, VEC4, FLOAT);
    }
    "textureCubeLod" plain(Explicit), SAMPLER, "textureCube at a given level." {
        LegacyLod => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DLodEXT" plain(Explicit), SAMPLER, "texture2D at a given level." {
        LegacyLodExt => VEC4(FLOAT_2D, VEC2, FLOAT);
    }
    "texture2DProjLodEXT" projective(Explicit), SAMPLER, "texture2DProj at a given level." {
        LegacyLodExt => VEC4(FLOAT_2D, VEC3, FLOAT); LegacyLodExt => VEC4(FLOAT_2D, VEC4, FLOAT);
    }
    "textureCubeLodEXT" plain(Explicit), SAMPLER, "textureCube at a given level." {
        LegacyLodExt => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DGradEXT" plain(Gradient), SAMPLER, "texture2D with given gradients." {
        LegacyGradExt => VEC4(FLOAT_2D, VEC2, VEC2, VEC2);
    }
    "texture2DProjGradEXT" projective(Gradient), SAMPLER, "texture2DProj with given gradients." {
        LegacyGradExt => VEC4(FLOAT_2D, VEC3, VEC2, VEC2);
        LegacyGradExt => VEC4(FLOAT_2D, VEC4, VEC2, VEC2);
    }
    "textureCubeGradEXT" plain(Gradient), SAMPLER, "textureCube with given gradients." {
        LegacyGradExt => VEC4(FLOAT_CUBE, VEC3, VEC3, VEC3);
    }

    "textureSize" Builtin::TextureSize, HIGH, "The size of one level of a texture." {
        Textures => IVEC2(G_2D, INT); Textures => IVEC3(G_3D, INT);
        Textures => IVEC2(G_CUBE, INT); Textures => IVEC3(G_ARRAY, INT);
        Textures => IVEC2(SHADOW_2D, INT); Textures => IVEC2(SHADOW_CUBE, INT);
        Textures => IVEC3(SHADOW_ARRAY, INT); ExternalTextures => IVEC2(EXTERNAL, INT);
    }
    "texture" plain(Implicit), SAMPLER, "Samples a texture, with an optional bias." {
        Textures => TEXEL(G_2D, VEC2); TextureBias => TEXEL(G_2D, VEC2, FLOAT);
        Textures => TEXEL(G_3D, VEC3); TextureBias => TEXEL(G_3D, VEC3, FLOAT);
        Textures => TEXEL(G_CUBE, VEC3); TextureBias => TEXEL(G_CUBE, VEC3, FLOAT);
        Textures => TEXEL(G_ARRAY, VEC3); TextureBias => TEXEL(G_ARRAY, VEC3, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC3); TextureBias => FLOAT(SHADOW_2D, VEC3, FLOAT);
        Textures => FLOAT(SHADOW_CUBE, VEC4); TextureBias => FLOAT(SHADOW_CUBE, VEC4, FLOAT);
        Textures => FLOAT(SHADOW_ARRAY, VEC4);
        ExternalTextures => VEC4(EXTERNAL, VEC2); ExternalBias => VEC4(EXTERNAL, VEC2, FLOAT);
    }
    "textureProj" projective(Implicit), SAMPLER, "texture, divided by the last coordinate." {
        Textures => TEXEL(G_2D, VEC3); TextureBias => TEXEL(G_2D, VEC3, FLOAT);
        Textures => TEXEL(G_2D, VEC4); TextureBias => TEXEL(G_2D, VEC4, FLOAT);
        Textures => TEXEL(G_3D, VEC4); TextureBias => TEXEL(G_3D, VEC4, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC4); TextureBias => FLOAT(SHADOW_2D, VEC4, FLOAT);
        ExternalTextures => VEC4(EXTERNAL, VEC3); ExternalBias => VEC4(EXTERNAL, VEC3, FLOAT);
        ExternalTextures => VEC4(EXTERNAL, VEC4); ExternalBias => VEC4(EXTERNAL, VEC4, FLOAT);
    }
    "textureLod" plain(Explicit), SAMPLER, "texture at a given level." {
        Textures => TEXEL(G_2D, VEC2, FLOAT); Textures => TEXEL(G_3D, VEC3, FLOAT);
        Textures => TEXEL(G_CUBE, VEC3, FLOAT); Textures => TEXEL(G_ARRAY, VEC3, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC3, FLOAT);
    }
    "textureOffset" offset(Implicit), SAMPLER, "texture, moved by a constant number of texels." {
        Textures => TEXEL(G_2D, VEC2, IVEC2); TextureBias => TEXEL(G_2D, VEC2, IVEC2, FLOAT);
        Textures => TEXEL(G_3D, VEC3, IVEC3); TextureBias => TEXEL(G_3D, VEC3, IVEC3, FLOAT);
        Textures => TEXEL(G_ARRAY, VEC3, IVEC2); TextureBias => TEXEL(G_ARRAY, VEC3, IVEC2, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC3, IVEC2);
        TextureBias => FLOAT(SHADOW_2D, VEC3, IVEC2, FLOAT);
    }
    "texelFetch" plain(Fetch), SAMPLER, "One texel of one level, unfiltered." {
        Textures => TEXEL(G_2D, IVEC2, INT); Textures => TEXEL(G_3D, IVEC3, INT);
        Textures => TEXEL(G_ARRAY, IVEC3, INT); ExternalTextures => VEC4(EXTERNAL, IVEC2, INT);
    }
    "texelFetchOffset" offset(Fetch), SAMPLER, "texelFetch with a constant offset." {
        Textures => TEXEL(G_2D, IVEC2, INT, IVEC2); Textures => TEXEL(G_3D, IVEC3, INT, IVEC3);
        Textures => TEXEL(G_ARRAY, IVEC3, INT, IVEC2);
    }
    "textureProjOffset" projective_offset(Implicit), SAMPLER, "textureProj with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, IVEC2); TextureBias => TEXEL(G_2D, VEC3, IVEC2, FLOAT);
        Textures => TEXEL(G_2D, VEC4, IVEC2); TextureBias => TEXEL(G_2D, VEC4, IVEC2, FLOAT);
        Textures => TEXEL(G_3D, VEC4, IVEC3); TextureBias => TEXEL(G_3D, VEC4, IVEC3, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC4, IVEC2);
        TextureBias => FLOAT(SHADOW_2D, VEC4, IVEC2, FLOAT);
    }
    "textureLodOffset" offset(Explicit), SAMPLER, "textureLod with a constant offset." {
        Textures => TEXEL(G_2D, VEC2, FLOAT, IVEC2); Textures => TEXEL(G_3D, VEC3, FLOAT, IVEC3);
        Textures => TEXEL(G_ARRAY, VEC3, FLOAT, IVEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, FLOAT, IVEC2);
    }
    "textureProjLod" projective(Explicit), SAMPLER, "textureProj at a given level." {
        Textures => TEXEL(G_2D, VEC3, FLOAT); Textures => TEXEL(G_2D, VEC4, FLOAT);
        Textures => TEXEL(G_3D, VEC4, FLOAT); Textures => FLOAT(SHADOW_2D, VEC4, FLOAT);
    }
    "textureProjLodOffset" projective_offset(Explicit), SAMPLER, "textureProjLod with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, FLOAT, IVEC2); Textures => TEXEL(G_2D, VEC4, FLOAT, IVEC2);
        Textures => TEXEL(G_3D, VEC4, FLOAT, IVEC3);
        Textures => FLOAT(SHADOW_2D, VEC4, FLOAT, IVEC2);
    }
    "textureGrad" plain(Gradient), SAMPLER, "texture with given gradients." {
        Textures => TEXEL(G_2D, VEC2, VEC2, VEC2); Textures => TEXEL(G_3D, VEC3, VEC3, VEC3);
        Textures => TEXEL(G_CUBE, VEC3, VEC3, VEC3); Textures => TEXEL(G_ARRAY, VEC3, VEC2, VEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2);
        Textures => FLOAT(SHADOW_CUBE, VEC4, VEC3, VEC3);
        Textures => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2);
    }
    "textureGradOffset" offset(Gradient), SAMPLER, "textureGrad with a constant offset." {
        Textures => TEXEL(G_2D, VEC2, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_3D, VEC3, VEC3, VEC3, IVEC3);
        Textures => TEXEL(G_ARRAY, VEC3, VEC2, VEC2, IVEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2, IVEC2);
        Textures => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2, IVEC2);
    }
    "textureProjGrad" projective(Gradient), SAMPLER, "textureProj with given gradients." {
        Textures => TEXEL(G_2D, VEC3, VEC2, VEC2); Textures => TEXEL(G_2D, VEC4, VEC2, VEC2);
        Textures => TEXEL(G_3D, VEC4, VEC3, VEC3); Textures => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2);
    }
    "textureProjGradOffset" projective_offset(Gradient), SAMPLER, "textureProjGrad with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_2D, VEC4, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_3D, VEC4, VEC3, VEC3, IVEC3);
        Textures => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2, IVEC2);
    }
};
