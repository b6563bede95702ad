//! The built-in functions that read a texture.

use super::patterns::*;
use super::{BuiltinFunction, V100, V300, table};
use crate::lang::Level::{self, Explicit, Fetch, Gradient, Implicit};
use crate::lang::{Availability, Builtin, Extension, Precision, ResultPrecision, Texture};

const SAMPLER: ResultPrecision = ResultPrecision::FirstArgument;
const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);

const FRAGMENT_100: Availability = V100.fragment();
const VERTEX_100: Availability = V100.vertex();
const GRAD_EXT: Availability = V100.with(Extension::ShaderTextureLod);
const LOD_EXT: Availability = GRAD_EXT.fragment();
const FRAGMENT_300: Availability = V300.fragment();
const EXTERNAL_100: Availability = V100.with(Extension::ImageExternal);
const EXTERNAL_300: Availability = V300.with(Extension::ImageExternalEssl3);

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
        V100 => VEC4(FLOAT_2D, VEC2); FRAGMENT_100 => VEC4(FLOAT_2D, VEC2, FLOAT);
        EXTERNAL_100 => VEC4(EXTERNAL, VEC2);
    }
    "texture2DProj" projective(Implicit), SAMPLER, "texture2D, divided by the last coordinate." {
        V100 => VEC4(FLOAT_2D, VEC3); FRAGMENT_100 => VEC4(FLOAT_2D, VEC3, FLOAT);
        V100 => VEC4(FLOAT_2D, VEC4); FRAGMENT_100 => VEC4(FLOAT_2D, VEC4, FLOAT);
        EXTERNAL_100 => VEC4(EXTERNAL, VEC3); EXTERNAL_100 => VEC4(EXTERNAL, VEC4);
    }
    "textureCube" plain(Implicit), SAMPLER, "Samples a cube map, with an optional bias." {
        V100 => VEC4(FLOAT_CUBE, VEC3); FRAGMENT_100 => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DLod" plain(Explicit), SAMPLER, "texture2D at a given level." {
        VERTEX_100 => VEC4(FLOAT_2D, VEC2, FLOAT);
    }
    "texture2DProjLod" projective(Explicit), SAMPLER, "texture2DProj at a given level." {
        VERTEX_100 => VEC4(FLOAT_2D, VEC3, FLOAT); VERTEX_100 => VEC4(FLOAT_2D, VEC4, FLOAT);
    }
    "textureCubeLod" plain(Explicit), SAMPLER, "textureCube at a given level." {
        VERTEX_100 => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DLodEXT" plain(Explicit), SAMPLER, "texture2D at a given level." {
        LOD_EXT => VEC4(FLOAT_2D, VEC2, FLOAT);
    }
    "texture2DProjLodEXT" projective(Explicit), SAMPLER, "texture2DProj at a given level." {
        LOD_EXT => VEC4(FLOAT_2D, VEC3, FLOAT); LOD_EXT => VEC4(FLOAT_2D, VEC4, FLOAT);
    }
    "textureCubeLodEXT" plain(Explicit), SAMPLER, "textureCube at a given level." {
        LOD_EXT => VEC4(FLOAT_CUBE, VEC3, FLOAT);
    }
    "texture2DGradEXT" plain(Gradient), SAMPLER, "texture2D with given gradients." {
        GRAD_EXT => VEC4(FLOAT_2D, VEC2, VEC2, VEC2);
    }
    "texture2DProjGradEXT" projective(Gradient), SAMPLER, "texture2DProj with given gradients." {
        GRAD_EXT => VEC4(FLOAT_2D, VEC3, VEC2, VEC2); GRAD_EXT => VEC4(FLOAT_2D, VEC4, VEC2, VEC2);
    }
    "textureCubeGradEXT" plain(Gradient), SAMPLER, "textureCube with given gradients." {
        GRAD_EXT => VEC4(FLOAT_CUBE, VEC3, VEC3, VEC3);
    }

    "textureSize" Builtin::TextureSize, HIGH, "The size of one level of a texture." {
        V300 => IVEC2(G_2D, INT); V300 => IVEC3(G_3D, INT);
        V300 => IVEC2(G_CUBE, INT); V300 => IVEC3(G_ARRAY, INT);
        V300 => IVEC2(SHADOW_2D, INT); V300 => IVEC2(SHADOW_CUBE, INT);
        V300 => IVEC3(SHADOW_ARRAY, INT); EXTERNAL_300 => IVEC2(EXTERNAL, INT);
    }
    "texture" plain(Implicit), SAMPLER, "Samples a texture, with an optional bias." {
        V300 => TEXEL(G_2D, VEC2); FRAGMENT_300 => TEXEL(G_2D, VEC2, FLOAT);
        V300 => TEXEL(G_3D, VEC3); FRAGMENT_300 => TEXEL(G_3D, VEC3, FLOAT);
        V300 => TEXEL(G_CUBE, VEC3); FRAGMENT_300 => TEXEL(G_CUBE, VEC3, FLOAT);
        V300 => TEXEL(G_ARRAY, VEC3); FRAGMENT_300 => TEXEL(G_ARRAY, VEC3, FLOAT);
        V300 => FLOAT(SHADOW_2D, VEC3); FRAGMENT_300 => FLOAT(SHADOW_2D, VEC3, FLOAT);
        V300 => FLOAT(SHADOW_CUBE, VEC4); FRAGMENT_300 => FLOAT(SHADOW_CUBE, VEC4, FLOAT);
        V300 => FLOAT(SHADOW_ARRAY, VEC4);
        EXTERNAL_300 => VEC4(EXTERNAL, VEC2); EXTERNAL_300.fragment() => VEC4(EXTERNAL, VEC2, FLOAT);
    }
    "textureProj" projective(Implicit), SAMPLER, "texture, divided by the last coordinate." {
        V300 => TEXEL(G_2D, VEC3); FRAGMENT_300 => TEXEL(G_2D, VEC3, FLOAT);
        V300 => TEXEL(G_2D, VEC4); FRAGMENT_300 => TEXEL(G_2D, VEC4, FLOAT);
        V300 => TEXEL(G_3D, VEC4); FRAGMENT_300 => TEXEL(G_3D, VEC4, FLOAT);
        V300 => FLOAT(SHADOW_2D, VEC4); FRAGMENT_300 => FLOAT(SHADOW_2D, VEC4, FLOAT);
        EXTERNAL_300 => VEC4(EXTERNAL, VEC3); EXTERNAL_300.fragment() => VEC4(EXTERNAL, VEC3, FLOAT);
        EXTERNAL_300 => VEC4(EXTERNAL, VEC4); EXTERNAL_300.fragment() => VEC4(EXTERNAL, VEC4, FLOAT);
    }
    "textureLod" plain(Explicit), SAMPLER, "texture at a given level." {
        V300 => TEXEL(G_2D, VEC2, FLOAT); V300 => TEXEL(G_3D, VEC3, FLOAT);
        V300 => TEXEL(G_CUBE, VEC3, FLOAT); V300 => TEXEL(G_ARRAY, VEC3, FLOAT);
        V300 => FLOAT(SHADOW_2D, VEC3, FLOAT);
    }
    "textureOffset" offset(Implicit), SAMPLER, "texture, moved by a constant number of texels." {
        V300 => TEXEL(G_2D, VEC2, IVEC2); FRAGMENT_300 => TEXEL(G_2D, VEC2, IVEC2, FLOAT);
        V300 => TEXEL(G_3D, VEC3, IVEC3); FRAGMENT_300 => TEXEL(G_3D, VEC3, IVEC3, FLOAT);
        V300 => TEXEL(G_ARRAY, VEC3, IVEC2); FRAGMENT_300 => TEXEL(G_ARRAY, VEC3, IVEC2, FLOAT);
        V300 => FLOAT(SHADOW_2D, VEC3, IVEC2); FRAGMENT_300 => FLOAT(SHADOW_2D, VEC3, IVEC2, FLOAT);
    }
    "texelFetch" plain(Fetch), SAMPLER, "One texel of one level, unfiltered." {
        V300 => TEXEL(G_2D, IVEC2, INT); V300 => TEXEL(G_3D, IVEC3, INT);
        V300 => TEXEL(G_ARRAY, IVEC3, INT); EXTERNAL_300 => VEC4(EXTERNAL, IVEC2, INT);
    }
    "texelFetchOffset" offset(Fetch), SAMPLER, "texelFetch with a constant offset." {
        V300 => TEXEL(G_2D, IVEC2, INT, IVEC2); V300 => TEXEL(G_3D, IVEC3, INT, IVEC3);
        V300 => TEXEL(G_ARRAY, IVEC3, INT, IVEC2);
    }
    "textureProjOffset" projective_offset(Implicit), SAMPLER, "textureProj with a constant offset." {
        V300 => TEXEL(G_2D, VEC3, IVEC2); FRAGMENT_300 => TEXEL(G_2D, VEC3, IVEC2, FLOAT);
        V300 => TEXEL(G_2D, VEC4, IVEC2); FRAGMENT_300 => TEXEL(G_2D, VEC4, IVEC2, FLOAT);
        V300 => TEXEL(G_3D, VEC4, IVEC3); FRAGMENT_300 => TEXEL(G_3D, VEC4, IVEC3, FLOAT);
        V300 => FLOAT(SHADOW_2D, VEC4, IVEC2); FRAGMENT_300 => FLOAT(SHADOW_2D, VEC4, IVEC2, FLOAT);
    }
    "textureLodOffset" offset(Explicit), SAMPLER, "textureLod with a constant offset." {
        V300 => TEXEL(G_2D, VEC2, FLOAT, IVEC2); V300 => TEXEL(G_3D, VEC3, FLOAT, IVEC3);
        V300 => TEXEL(G_ARRAY, VEC3, FLOAT, IVEC2); V300 => FLOAT(SHADOW_2D, VEC3, FLOAT, IVEC2);
    }
    "textureProjLod" projective(Explicit), SAMPLER, "textureProj at a given level." {
        V300 => TEXEL(G_2D, VEC3, FLOAT); V300 => TEXEL(G_2D, VEC4, FLOAT);
        V300 => TEXEL(G_3D, VEC4, FLOAT); V300 => FLOAT(SHADOW_2D, VEC4, FLOAT);
    }
    "textureProjLodOffset" projective_offset(Explicit), SAMPLER, "textureProjLod with a constant offset." {
        V300 => TEXEL(G_2D, VEC3, FLOAT, IVEC2); V300 => TEXEL(G_2D, VEC4, FLOAT, IVEC2);
        V300 => TEXEL(G_3D, VEC4, FLOAT, IVEC3); V300 => FLOAT(SHADOW_2D, VEC4, FLOAT, IVEC2);
    }
    "textureGrad" plain(Gradient), SAMPLER, "texture with given gradients." {
        V300 => TEXEL(G_2D, VEC2, VEC2, VEC2); V300 => TEXEL(G_3D, VEC3, VEC3, VEC3);
        V300 => TEXEL(G_CUBE, VEC3, VEC3, VEC3); V300 => TEXEL(G_ARRAY, VEC3, VEC2, VEC2);
        V300 => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2); V300 => FLOAT(SHADOW_CUBE, VEC4, VEC3, VEC3);
        V300 => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2);
    }
    "textureGradOffset" offset(Gradient), SAMPLER, "textureGrad with a constant offset." {
        V300 => TEXEL(G_2D, VEC2, VEC2, VEC2, IVEC2); V300 => TEXEL(G_3D, VEC3, VEC3, VEC3, IVEC3);
        V300 => TEXEL(G_ARRAY, VEC3, VEC2, VEC2, IVEC2);
        V300 => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2, IVEC2);
        V300 => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2, IVEC2);
    }
    "textureProjGrad" projective(Gradient), SAMPLER, "textureProj with given gradients." {
        V300 => TEXEL(G_2D, VEC3, VEC2, VEC2); V300 => TEXEL(G_2D, VEC4, VEC2, VEC2);
        V300 => TEXEL(G_3D, VEC4, VEC3, VEC3); V300 => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2);
    }
    "textureProjGradOffset" projective_offset(Gradient), SAMPLER, "textureProjGrad with a constant offset." {
        V300 => TEXEL(G_2D, VEC3, VEC2, VEC2, IVEC2); V300 => TEXEL(G_2D, VEC4, VEC2, VEC2, IVEC2);
        V300 => TEXEL(G_3D, VEC4, VEC3, VEC3, IVEC3);
        V300 => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2, IVEC2);
    }
};
