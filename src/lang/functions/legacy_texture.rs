//! The texture functions that have the sampler's shape in their names (GLSL 4.60, section 8.9.5).
//! [`table`] says how to read a row.

use super::patterns::*;
use super::texture::{SAMPLER, plain, projective};
use super::{BuiltinFunction, table};
use crate::lang::Level::{Explicit, Gradient, Implicit};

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

    "texture1D" plain(Implicit), SAMPLER, "Samples a 1D texture." {
        LegacyDesktop => VEC4(FLOAT_1D, FLOAT); LegacyDesktopBias => VEC4(FLOAT_1D, FLOAT, FLOAT);
    }
    "texture1DLod" plain(Explicit), SAMPLER, "texture1D at a given level." {
        LegacyDesktopLod => VEC4(FLOAT_1D, FLOAT, FLOAT);
    }
    "texture1DGradARB" plain(Gradient), SAMPLER, "texture1D with given gradients." {
        LegacyGradArb => VEC4(FLOAT_1D, FLOAT, FLOAT, FLOAT);
    }
    "texture1DProj" projective(Implicit), SAMPLER, "texture1D, divided by the last coordinate." {
        LegacyDesktop => VEC4(FLOAT_1D, VEC2); LegacyDesktopBias => VEC4(FLOAT_1D, VEC2, FLOAT);
        LegacyDesktop => VEC4(FLOAT_1D, VEC4); LegacyDesktopBias => VEC4(FLOAT_1D, VEC4, FLOAT);
    }
    "texture1DProjLod" projective(Explicit), SAMPLER, "texture1DProj at a given level." {
        LegacyDesktopLod => VEC4(FLOAT_1D, VEC2, FLOAT);
        LegacyDesktopLod => VEC4(FLOAT_1D, VEC4, FLOAT);
    }
    "texture1DProjGradARB" projective(Gradient), SAMPLER, "texture1DProj with given gradients." {
        LegacyGradArb => VEC4(FLOAT_1D, VEC2, FLOAT, FLOAT);
        LegacyGradArb => VEC4(FLOAT_1D, VEC4, FLOAT, FLOAT);
    }
    "texture3D" plain(Implicit), SAMPLER, "Samples a 3D texture." {
        Legacy3D => VEC4(FLOAT_3D, VEC3); Legacy3DBias => VEC4(FLOAT_3D, VEC3, FLOAT);
    }
    "texture3DLod" plain(Explicit), SAMPLER, "texture3D at a given level." {
        Legacy3DLod => VEC4(FLOAT_3D, VEC3, FLOAT);
    }
    "texture3DGradARB" plain(Gradient), SAMPLER, "texture3D with given gradients." {
        LegacyGradArb => VEC4(FLOAT_3D, VEC3, VEC3, VEC3);
    }
    "texture3DProj" projective(Implicit), SAMPLER, "texture3D, divided by the last coordinate." {
        Legacy3D => VEC4(FLOAT_3D, VEC4); Legacy3DBias => VEC4(FLOAT_3D, VEC4, FLOAT);
    }
    "texture3DProjLod" projective(Explicit), SAMPLER, "texture3DProj at a given level." {
        Legacy3DLod => VEC4(FLOAT_3D, VEC4, FLOAT);
    }
    "texture3DProjGradARB" projective(Gradient), SAMPLER, "texture3DProj with given gradients." {
        LegacyGradArb => VEC4(FLOAT_3D, VEC4, VEC3, VEC3);
    }
    "shadow1D" plain(Implicit), SAMPLER, "Compares with a 1D depth texture." {
        LegacyDesktop => VEC4(SHADOW_1D, VEC3); LegacyDesktopBias => VEC4(SHADOW_1D, VEC3, FLOAT);
    }
    "shadow1DLod" plain(Explicit), SAMPLER, "shadow1D at a given level." {
        LegacyDesktopLod => VEC4(SHADOW_1D, VEC3, FLOAT);
    }
    "shadow1DGradARB" plain(Gradient), SAMPLER, "shadow1D with given gradients." {
        LegacyGradArb => VEC4(SHADOW_1D, VEC3, FLOAT, FLOAT);
    }
    "shadow1DProj" projective(Implicit), SAMPLER, "shadow1D, divided by the last coordinate." {
        LegacyDesktop => VEC4(SHADOW_1D, VEC4); LegacyDesktopBias => VEC4(SHADOW_1D, VEC4, FLOAT);
    }
    "shadow1DProjLod" projective(Explicit), SAMPLER, "shadow1DProj at a given level." {
        LegacyDesktopLod => VEC4(SHADOW_1D, VEC4, FLOAT);
    }
    "shadow1DProjGradARB" projective(Gradient), SAMPLER, "shadow1DProj with given gradients." {
        LegacyGradArb => VEC4(SHADOW_1D, VEC4, FLOAT, FLOAT);
    }
    "shadow2D" plain(Implicit), SAMPLER, "Compares with a 2D depth texture." {
        LegacyDesktop => VEC4(SHADOW_2D, VEC3); LegacyDesktopBias => VEC4(SHADOW_2D, VEC3, FLOAT);
    }
    "shadow2DLod" plain(Explicit), SAMPLER, "shadow2D at a given level." {
        LegacyDesktopLod => VEC4(SHADOW_2D, VEC3, FLOAT);
    }
    "shadow2DGradARB" plain(Gradient), SAMPLER, "shadow2D with given gradients." {
        LegacyGradArb => VEC4(SHADOW_2D, VEC3, VEC2, VEC2);
    }
    "shadow2DProj" projective(Implicit), SAMPLER, "shadow2D, divided by the last coordinate." {
        LegacyDesktop => VEC4(SHADOW_2D, VEC4); LegacyDesktopBias => VEC4(SHADOW_2D, VEC4, FLOAT);
    }
    "shadow2DProjLod" projective(Explicit), SAMPLER, "shadow2DProj at a given level." {
        LegacyDesktopLod => VEC4(SHADOW_2D, VEC4, FLOAT);
    }
    "shadow2DProjGradARB" projective(Gradient), SAMPLER, "shadow2DProj with given gradients." {
        LegacyGradArb => VEC4(SHADOW_2D, VEC4, VEC2, VEC2);
    }
    "texture2DRect" plain(Implicit), SAMPLER, "Samples a rectangle texture." {
        LegacyDesktop => VEC4(FLOAT_RECT, VEC2);
    }
    "texture2DRectGradARB" plain(Gradient), SAMPLER, "texture2DRect with given gradients." {
        LegacyGradArb => VEC4(FLOAT_RECT, VEC2, VEC2, VEC2);
    }
    "texture2DRectProj" projective(Implicit), SAMPLER, "texture2DRect, divided by the last coordinate." {
        LegacyDesktop => VEC4(FLOAT_RECT, VEC3); LegacyDesktop => VEC4(FLOAT_RECT, VEC4);
    }
    "texture2DRectProjGradARB" projective(Gradient), SAMPLER, "texture2DRectProj with given gradients." {
        LegacyGradArb => VEC4(FLOAT_RECT, VEC3, VEC2, VEC2);
        LegacyGradArb => VEC4(FLOAT_RECT, VEC4, VEC2, VEC2);
    }
    "shadow2DRect" plain(Implicit), SAMPLER, "Compares with a rectangle depth texture." {
        LegacyDesktop => VEC4(SHADOW_RECT, VEC3);
    }
    "shadow2DRectGradARB" plain(Gradient), SAMPLER, "shadow2DRect with given gradients." {
        LegacyGradArb => VEC4(SHADOW_RECT, VEC3, VEC2, VEC2);
    }
    "shadow2DRectProj" projective(Implicit), SAMPLER, "shadow2DRect, divided by the last coordinate." {
        LegacyDesktop => VEC4(SHADOW_RECT, VEC4);
    }
    "shadow2DRectProjGradARB" projective(Gradient), SAMPLER, "shadow2DRectProj with given gradients." {
        LegacyGradArb => VEC4(SHADOW_RECT, VEC4, VEC2, VEC2);
    }
    "texture2DGradARB" plain(Gradient), SAMPLER, "texture2D with given gradients." {
        LegacyGradArb => VEC4(FLOAT_2D, VEC2, VEC2, VEC2);
    }
    "texture2DProjGradARB" projective(Gradient), SAMPLER, "texture2DProj with given gradients." {
        LegacyGradArb => VEC4(FLOAT_2D, VEC3, VEC2, VEC2);
        LegacyGradArb => VEC4(FLOAT_2D, VEC4, VEC2, VEC2);
    }
    "textureCubeGradARB" plain(Gradient), SAMPLER, "textureCube with given gradients." {
        LegacyGradArb => VEC4(FLOAT_CUBE, VEC3, VEC3, VEC3);
    }
    "texture1DArray" plain(Implicit), SAMPLER, "Samples a layer of a 1D array texture." {
        LegacyArrays => VEC4(FLOAT_1D_ARRAY, VEC2);
        LegacyArrayBias => VEC4(FLOAT_1D_ARRAY, VEC2, FLOAT);
    }
    "texture1DArrayLod" plain(Explicit), SAMPLER, "texture1DArray at a given level." {
        LegacyArrayLod => VEC4(FLOAT_1D_ARRAY, VEC2, FLOAT);
    }
    "texture2DArray" plain(Implicit), SAMPLER, "Samples a layer of a 2D array texture." {
        LegacyArrays => VEC4(FLOAT_ARRAY, VEC3); LegacyArrayBias => VEC4(FLOAT_ARRAY, VEC3, FLOAT);
    }
    "texture2DArrayLod" plain(Explicit), SAMPLER, "texture2DArray at a given level." {
        LegacyArrayLod => VEC4(FLOAT_ARRAY, VEC3, FLOAT);
    }
    "shadow1DArray" plain(Implicit), SAMPLER, "Compares with a layer of a 1D depth texture." {
        LegacyArrays => VEC4(SHADOW_1D_ARRAY, VEC3);
        LegacyArrayBias => VEC4(SHADOW_1D_ARRAY, VEC3, FLOAT);
    }
    "shadow1DArrayLod" plain(Explicit), SAMPLER, "shadow1DArray at a given level." {
        LegacyArrayLod => VEC4(SHADOW_1D_ARRAY, VEC3, FLOAT);
    }
    "shadow2DArray" plain(Implicit), SAMPLER, "Compares with a layer of a 2D depth texture." {
        LegacyArrays => VEC4(SHADOW_ARRAY, VEC4);
    }
    "shadow2DEXT" plain(Implicit), SAMPLER, "Compares with a 2D depth texture." {
        LegacyShadowsExt => FLOAT(SHADOW_2D, VEC3);
    }
    "shadow2DProjEXT" projective(Implicit), SAMPLER, "shadow2DEXT, divided by the last coordinate." {
        LegacyShadowsExt => FLOAT(SHADOW_2D, VEC4);
    }
};
