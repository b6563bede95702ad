#define varying in
#define textureCube texture
#define texture2DLodEXT textureLod
#define textureCubeLodEXT textureLod
#define texture2DGradEXT textureGrad
#define textureCubeGradEXT textureGrad
#define texture2DProj textureProj
#define texture2DProjLodEXT textureProjLod
#define texture2DProjGradEXT textureProjGrad
#define gl_FragDepthEXT gl_FragDepth

// Under `glslVersion: GLSL3` the shader declares its own.
#ifndef CHAMFER_OWN_OUTPUTS
#define gl_FragColor pc_fragColor
layout(location = 0) out vec4 pc_fragColor;
#endif

// What these compute depends on the renderer's colour spaces and tone mapping.
float luminance(const in vec3 rgb) { return rgb.g; }
vec4 linearToOutputTexel(vec4 value) { return value; }
#include <colorspace_pars_fragment>
#ifdef TONE_MAPPING
#include <tonemapping_pars_fragment>
vec3 toneMapping(vec3 color) { return color; }
#endif
