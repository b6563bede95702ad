//! The built-in functions that read a texture of any shape (GLSL 4.60, section 8.9).
//! [`table`] says how to read a row.

use super::patterns::*;
use super::{BuiltinFunction, table};
use crate::lang::Level::{self, Explicit, Fetch, Gradient, Implicit};
use crate::lang::{Builtin, GatherOffsets, Precision, ResultPrecision, Texture};

/// A texel has the precision of its sampler, whatever that of the coordinate is.
pub(super) const SAMPLER: ResultPrecision = ResultPrecision::FirstArgument;
const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);

pub(super) const fn plain(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: false, offset: false })
}
const fn offset(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: false, offset: true })
}
pub(super) const fn projective(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: true, offset: false })
}
const fn projective_offset(level: Level) -> Builtin {
    Builtin::Texture(Texture { level, projective: true, offset: true })
}

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "textureSize" Builtin::TextureSize, HIGH, "The size of one level of a texture." {
        Textures => IVEC2(G_2D, INT); Textures => IVEC3(G_3D, INT);
        Textures => IVEC2(G_CUBE, INT); Textures => IVEC3(G_ARRAY, INT);
        Textures => IVEC2(SHADOW_2D, INT); Textures => IVEC2(SHADOW_CUBE, INT);
        Textures => IVEC3(SHADOW_ARRAY, INT); ExternalTextures => IVEC2(EXTERNAL, INT);
        DesktopTextures => INT(G_1D, INT); DesktopTextures => IVEC2(G_1D_ARRAY, INT);
        DesktopTextures => INT(SHADOW_1D, INT); DesktopTextures => IVEC2(SHADOW_1D_ARRAY, INT);
        DesktopTextures => IVEC2(G_RECT); DesktopTextures => IVEC2(SHADOW_RECT);
        CubeArraySamplers => IVEC3(G_CUBE_ARRAY, INT);
        CubeArraySamplers => IVEC3(SHADOW_CUBE_ARRAY, INT); BufferSamplers => INT(G_BUFFER);
        MultisampleSamplers => IVEC2(G_MS); MultisampleArraySamplers => IVEC3(G_MS_ARRAY);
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
        DesktopTextures => TEXEL(G_1D, FLOAT); DesktopBias => TEXEL(G_1D, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2); DesktopBias => TEXEL(G_1D_ARRAY, VEC2, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3); DesktopBias => FLOAT(SHADOW_1D, VEC3, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3);
        DesktopBias => FLOAT(SHADOW_1D_ARRAY, VEC3, FLOAT); DesktopTextures => TEXEL(G_RECT, VEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC3); CubeArraySamplers => TEXEL(G_CUBE_ARRAY, VEC4);
        CubeArrayBias => TEXEL(G_CUBE_ARRAY, VEC4, FLOAT);
        CubeArraySamplers => FLOAT(SHADOW_CUBE_ARRAY, VEC4, FLOAT);
    }
    "textureProj" projective(Implicit), SAMPLER, "texture, divided by the last coordinate." {
        Textures => TEXEL(G_2D, VEC3); TextureBias => TEXEL(G_2D, VEC3, FLOAT);
        Textures => TEXEL(G_2D, VEC4); TextureBias => TEXEL(G_2D, VEC4, FLOAT);
        Textures => TEXEL(G_3D, VEC4); TextureBias => TEXEL(G_3D, VEC4, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC4); TextureBias => FLOAT(SHADOW_2D, VEC4, FLOAT);
        ExternalTextures => VEC4(EXTERNAL, VEC3); ExternalBias => VEC4(EXTERNAL, VEC3, FLOAT);
        ExternalTextures => VEC4(EXTERNAL, VEC4); ExternalBias => VEC4(EXTERNAL, VEC4, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC2); DesktopBias => TEXEL(G_1D, VEC2, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC4); DesktopBias => TEXEL(G_1D, VEC4, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4); DesktopBias => FLOAT(SHADOW_1D, VEC4, FLOAT);
        DesktopTextures => TEXEL(G_RECT, VEC3); DesktopTextures => TEXEL(G_RECT, VEC4);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC4);
    }
    "textureLod" plain(Explicit), SAMPLER, "texture at a given level." {
        Textures => TEXEL(G_2D, VEC2, FLOAT); Textures => TEXEL(G_3D, VEC3, FLOAT);
        Textures => TEXEL(G_CUBE, VEC3, FLOAT); Textures => TEXEL(G_ARRAY, VEC3, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC3, FLOAT);
        DesktopTextures => TEXEL(G_1D, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3, FLOAT);
        CubeArraySamplers => TEXEL(G_CUBE_ARRAY, VEC4, FLOAT);
    }
    "textureOffset" offset(Implicit), SAMPLER, "texture, moved by a constant number of texels." {
        Textures => TEXEL(G_2D, VEC2, IVEC2); TextureBias => TEXEL(G_2D, VEC2, IVEC2, FLOAT);
        Textures => TEXEL(G_3D, VEC3, IVEC3); TextureBias => TEXEL(G_3D, VEC3, IVEC3, FLOAT);
        Textures => TEXEL(G_ARRAY, VEC3, IVEC2); TextureBias => TEXEL(G_ARRAY, VEC3, IVEC2, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC3, IVEC2);
        TextureBias => FLOAT(SHADOW_2D, VEC3, IVEC2, FLOAT);
        DesktopTextures => TEXEL(G_1D, FLOAT, INT); DesktopBias => TEXEL(G_1D, FLOAT, INT, FLOAT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2, INT);
        DesktopBias => TEXEL(G_1D_ARRAY, VEC2, INT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3, INT);
        DesktopBias => FLOAT(SHADOW_1D, VEC3, INT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3, INT);
        DesktopBias => FLOAT(SHADOW_1D_ARRAY, VEC3, INT, FLOAT);
        DesktopTextures => TEXEL(G_RECT, VEC2, IVEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC3, IVEC2);
        DesktopTextures => FLOAT(SHADOW_ARRAY, VEC4, IVEC2);
    }
    "texelFetch" plain(Fetch), SAMPLER, "One texel of one level, unfiltered." {
        Textures => TEXEL(G_2D, IVEC2, INT); Textures => TEXEL(G_3D, IVEC3, INT);
        Textures => TEXEL(G_ARRAY, IVEC3, INT); ExternalTextures => VEC4(EXTERNAL, IVEC2, INT);
        DesktopTextures => TEXEL(G_1D, INT, INT); DesktopTextures => TEXEL(G_1D_ARRAY, IVEC2, INT);
        DesktopTextures => TEXEL(G_RECT, IVEC2); BufferSamplers => TEXEL(G_BUFFER, INT);
        MultisampleSamplers => TEXEL(G_MS, IVEC2, INT);
        MultisampleArraySamplers => TEXEL(G_MS_ARRAY, IVEC3, INT);
    }
    "texelFetchOffset" offset(Fetch), SAMPLER, "texelFetch with a constant offset." {
        Textures => TEXEL(G_2D, IVEC2, INT, IVEC2); Textures => TEXEL(G_3D, IVEC3, INT, IVEC3);
        Textures => TEXEL(G_ARRAY, IVEC3, INT, IVEC2);
        DesktopTextures => TEXEL(G_1D, INT, INT, INT);
        DesktopTextures => TEXEL(G_1D_ARRAY, IVEC2, INT, INT);
        DesktopTextures => TEXEL(G_RECT, IVEC2, IVEC2);
    }
    "textureProjOffset" projective_offset(Implicit), SAMPLER, "textureProj with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, IVEC2); TextureBias => TEXEL(G_2D, VEC3, IVEC2, FLOAT);
        Textures => TEXEL(G_2D, VEC4, IVEC2); TextureBias => TEXEL(G_2D, VEC4, IVEC2, FLOAT);
        Textures => TEXEL(G_3D, VEC4, IVEC3); TextureBias => TEXEL(G_3D, VEC4, IVEC3, FLOAT);
        Textures => FLOAT(SHADOW_2D, VEC4, IVEC2);
        TextureBias => FLOAT(SHADOW_2D, VEC4, IVEC2, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC2, INT); DesktopBias => TEXEL(G_1D, VEC2, INT, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC4, INT); DesktopBias => TEXEL(G_1D, VEC4, INT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4, INT);
        DesktopBias => FLOAT(SHADOW_1D, VEC4, INT, FLOAT);
        DesktopTextures => TEXEL(G_RECT, VEC3, IVEC2); DesktopTextures => TEXEL(G_RECT, VEC4, IVEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC4, IVEC2);
    }
    "textureLodOffset" offset(Explicit), SAMPLER, "textureLod with a constant offset." {
        Textures => TEXEL(G_2D, VEC2, FLOAT, IVEC2); Textures => TEXEL(G_3D, VEC3, FLOAT, IVEC3);
        Textures => TEXEL(G_ARRAY, VEC3, FLOAT, IVEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, FLOAT, IVEC2);
        DesktopTextures => TEXEL(G_1D, FLOAT, FLOAT, INT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3, FLOAT, INT);
    }
    "textureProjLod" projective(Explicit), SAMPLER, "textureProj at a given level." {
        Textures => TEXEL(G_2D, VEC3, FLOAT); Textures => TEXEL(G_2D, VEC4, FLOAT);
        Textures => TEXEL(G_3D, VEC4, FLOAT); Textures => FLOAT(SHADOW_2D, VEC4, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC2, FLOAT); DesktopTextures => TEXEL(G_1D, VEC4, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4, FLOAT);
    }
    "textureProjLodOffset" projective_offset(Explicit), SAMPLER, "textureProjLod with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, FLOAT, IVEC2); Textures => TEXEL(G_2D, VEC4, FLOAT, IVEC2);
        Textures => TEXEL(G_3D, VEC4, FLOAT, IVEC3);
        Textures => FLOAT(SHADOW_2D, VEC4, FLOAT, IVEC2);
        DesktopTextures => TEXEL(G_1D, VEC2, FLOAT, INT);
        DesktopTextures => TEXEL(G_1D, VEC4, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4, FLOAT, INT);
    }
    "textureGrad" plain(Gradient), SAMPLER, "texture with given gradients." {
        Textures => TEXEL(G_2D, VEC2, VEC2, VEC2); Textures => TEXEL(G_3D, VEC3, VEC3, VEC3);
        Textures => TEXEL(G_CUBE, VEC3, VEC3, VEC3); Textures => TEXEL(G_ARRAY, VEC3, VEC2, VEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2);
        Textures => FLOAT(SHADOW_CUBE, VEC4, VEC3, VEC3);
        Textures => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2);
        DesktopTextures => TEXEL(G_1D, FLOAT, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2, FLOAT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3, FLOAT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_RECT, VEC2, VEC2, VEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC3, VEC2, VEC2);
        CubeArraySamplers => TEXEL(G_CUBE_ARRAY, VEC4, VEC3, VEC3);
    }
    "textureGradOffset" offset(Gradient), SAMPLER, "textureGrad with a constant offset." {
        Textures => TEXEL(G_2D, VEC2, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_3D, VEC3, VEC3, VEC3, IVEC3);
        Textures => TEXEL(G_ARRAY, VEC3, VEC2, VEC2, IVEC2);
        Textures => FLOAT(SHADOW_2D, VEC3, VEC2, VEC2, IVEC2);
        Textures => FLOAT(SHADOW_ARRAY, VEC4, VEC2, VEC2, IVEC2);
        DesktopTextures => TEXEL(G_1D, FLOAT, FLOAT, FLOAT, INT);
        DesktopTextures => TEXEL(G_1D_ARRAY, VEC2, FLOAT, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC3, FLOAT, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D_ARRAY, VEC3, FLOAT, FLOAT, INT);
        DesktopTextures => TEXEL(G_RECT, VEC2, VEC2, VEC2, IVEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC3, VEC2, VEC2, IVEC2);
    }
    "textureProjGrad" projective(Gradient), SAMPLER, "textureProj with given gradients." {
        Textures => TEXEL(G_2D, VEC3, VEC2, VEC2); Textures => TEXEL(G_2D, VEC4, VEC2, VEC2);
        Textures => TEXEL(G_3D, VEC4, VEC3, VEC3); Textures => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2);
        DesktopTextures => TEXEL(G_1D, VEC2, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_1D, VEC4, FLOAT, FLOAT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4, FLOAT, FLOAT);
        DesktopTextures => TEXEL(G_RECT, VEC3, VEC2, VEC2);
        DesktopTextures => TEXEL(G_RECT, VEC4, VEC2, VEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC4, VEC2, VEC2);
    }
    "textureProjGradOffset" projective_offset(Gradient), SAMPLER, "textureProjGrad with a constant offset." {
        Textures => TEXEL(G_2D, VEC3, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_2D, VEC4, VEC2, VEC2, IVEC2);
        Textures => TEXEL(G_3D, VEC4, VEC3, VEC3, IVEC3);
        Textures => FLOAT(SHADOW_2D, VEC4, VEC2, VEC2, IVEC2);
        DesktopTextures => TEXEL(G_1D, VEC2, FLOAT, FLOAT, INT);
        DesktopTextures => TEXEL(G_1D, VEC4, FLOAT, FLOAT, INT);
        DesktopTextures => FLOAT(SHADOW_1D, VEC4, FLOAT, FLOAT, INT);
        DesktopTextures => TEXEL(G_RECT, VEC3, VEC2, VEC2, IVEC2);
        DesktopTextures => TEXEL(G_RECT, VEC4, VEC2, VEC2, IVEC2);
        DesktopTextures => FLOAT(SHADOW_RECT, VEC4, VEC2, VEC2, IVEC2);
    }
    "textureGather" Builtin::Gather(GatherOffsets::None), SAMPLER, "One component of the four texels around a point." {
        Gathers => TEXEL(G_2D, VEC2); ComponentGathers => TEXEL(G_2D, VEC2, INT);
        ComponentGathers => VEC4(SHADOW_2D, VEC2, FLOAT); Gathers => TEXEL(G_ARRAY, VEC3);
        ComponentGathers => TEXEL(G_ARRAY, VEC3, INT);
        ComponentGathers => VEC4(SHADOW_ARRAY, VEC3, FLOAT); Gathers => TEXEL(G_CUBE, VEC3);
        ComponentGathers => TEXEL(G_CUBE, VEC3, INT);
        ComponentGathers => VEC4(SHADOW_CUBE, VEC3, FLOAT); Gathers => TEXEL(G_CUBE_ARRAY, VEC4);
        ComponentGathers => TEXEL(G_CUBE_ARRAY, VEC4, INT);
        ComponentGathers => VEC4(SHADOW_CUBE_ARRAY, VEC4, FLOAT);
        RectangleGathers => TEXEL(G_RECT, VEC2); RectangleGathers => TEXEL(G_RECT, VEC2, INT);
        RectangleGathers => VEC4(SHADOW_RECT, VEC2, FLOAT);
    }
    "textureGatherOffset" Builtin::Gather(GatherOffsets::One), SAMPLER, "textureGather, moved by a number of texels." {
        Gathers => TEXEL(G_2D, VEC2, IVEC2); ComponentGathers => TEXEL(G_2D, VEC2, IVEC2, INT);
        ComponentGathers => VEC4(SHADOW_2D, VEC2, FLOAT, IVEC2);
        Gathers => TEXEL(G_ARRAY, VEC3, IVEC2); ComponentGathers => TEXEL(G_ARRAY, VEC3, IVEC2, INT);
        ComponentGathers => VEC4(SHADOW_ARRAY, VEC3, FLOAT, IVEC2);
        RectangleGathers => TEXEL(G_RECT, VEC2, IVEC2);
        RectangleGathers => TEXEL(G_RECT, VEC2, IVEC2, INT);
        RectangleGathers => VEC4(SHADOW_RECT, VEC2, FLOAT, IVEC2);
    }
    "textureGatherOffsets" Builtin::Gather(GatherOffsets::Four), SAMPLER, "textureGather, with an offset for each texel." {
        ComputedGathers => TEXEL(G_2D, VEC2, FOUR_OFFSETS);
        ComputedGathers => TEXEL(G_2D, VEC2, FOUR_OFFSETS, INT);
        ComputedGathers => VEC4(SHADOW_2D, VEC2, FLOAT, FOUR_OFFSETS);
        ComputedGathers => TEXEL(G_ARRAY, VEC3, FOUR_OFFSETS);
        ComputedGathers => TEXEL(G_ARRAY, VEC3, FOUR_OFFSETS, INT);
        ComputedGathers => VEC4(SHADOW_ARRAY, VEC3, FLOAT, FOUR_OFFSETS);
        RectangleGathers => TEXEL(G_RECT, VEC2, FOUR_OFFSETS);
        RectangleGathers => TEXEL(G_RECT, VEC2, FOUR_OFFSETS, INT);
        RectangleGathers => VEC4(SHADOW_RECT, VEC2, FLOAT, FOUR_OFFSETS);
    }
    "textureQueryLod" Builtin::TextureQueryLod, HIGH, "The level that a read would take, and the one computed." {
        LodQueries => VEC2(G_1D, FLOAT); LodQueries => VEC2(G_2D, VEC2);
        LodQueries => VEC2(G_3D, VEC3); LodQueries => VEC2(G_CUBE, VEC3);
        LodQueries => VEC2(G_1D_ARRAY, FLOAT); LodQueries => VEC2(G_ARRAY, VEC2);
        LodQueries => VEC2(G_CUBE_ARRAY, VEC3); LodQueries => VEC2(SHADOW, SHADOW_PLACE);
    }
    "textureQueryLOD" Builtin::TextureQueryLod, HIGH, "The level that a read would take, and the one computed." {
        LodQueriesArb => VEC2(G_1D, FLOAT); LodQueriesArb => VEC2(G_2D, VEC2);
        LodQueriesArb => VEC2(G_3D, VEC3); LodQueriesArb => VEC2(G_CUBE, VEC3);
        LodQueriesArb => VEC2(G_1D_ARRAY, FLOAT); LodQueriesArb => VEC2(G_ARRAY, VEC2);
        LodQueriesArb => VEC2(G_CUBE_ARRAY, VEC3); LodQueriesArb => VEC2(SHADOW, SHADOW_PLACE);
    }
    "textureQueryLevels" Builtin::TextureLevels, HIGH, "How many mip levels a texture has." {
        LevelQueries => INT(G_1D); LevelQueries => INT(G_2D); LevelQueries => INT(G_3D);
        LevelQueries => INT(G_CUBE); LevelQueries => INT(G_1D_ARRAY); LevelQueries => INT(G_ARRAY);
        LevelQueries => INT(G_CUBE_ARRAY); LevelQueries => INT(SHADOW);
    }
    "textureSamples" Builtin::TextureSamples, HIGH, "How many samples a texel has." {
        SampleQueries => INT(G_MS); SampleQueries => INT(G_MS_ARRAY);
    }
};
