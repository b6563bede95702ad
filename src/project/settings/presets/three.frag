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

// The colour of an instance comes to this stage as that of a vertex.
#if defined USE_INSTANCING_COLOR && !defined USE_COLOR
#define USE_COLOR
#endif
#if defined USE_BATCHING_COLOR && !defined USE_COLOR_ALPHA
#define USE_COLOR_ALPHA
#endif

// The weights are those of Rec. 709, whose primaries three.js works in.
float luminance(const in vec3 rgb) { return dot(vec3(0.2126, 0.7152, 0.0722), rgb); }

// What these compute depends on the renderer, and on what it draws to.
#include <colorspace_pars_fragment>
#ifdef CHAMFER_OUTPUT_TRANSFER
vec4 linearToOutputTexel(vec4 value) { return CHAMFER_OUTPUT_TRANSFER(value); }
#endif
#if defined CHAMFER_TONE_MAPPING && !defined TONE_MAPPING
#define TONE_MAPPING
#endif
#ifdef TONE_MAPPING
#include <tonemapping_pars_fragment>
#endif
#ifdef CHAMFER_TONE_MAPPING
vec3 toneMapping(vec3 color) { return CHAMFER_TONE_MAPPING(color); }
#endif
