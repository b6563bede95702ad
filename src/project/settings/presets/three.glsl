#define HIGH_PRECISION
#define texture2D texture

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp usampler2D;
precision highp sampler3D;
precision highp isampler3D;
precision highp usampler3D;
precision highp samplerCube;
precision highp isamplerCube;
precision highp usamplerCube;
precision highp sampler2DArray;
precision highp isampler2DArray;
precision highp usampler2DArray;
precision highp sampler2DShadow;
precision highp samplerCubeShadow;
precision highp sampler2DArrayShadow;

uniform vec3 cameraPosition;
uniform mat4 viewMatrix;
uniform bool isOrthographic;
