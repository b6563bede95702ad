precision highp float;
precision highp int;
precision highp sampler3D;

uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;

// A channel's type follows what is plugged into it.
#ifndef CHANNEL0_TYPE
#define CHANNEL0_TYPE sampler2D
#endif
#ifndef CHANNEL1_TYPE
#define CHANNEL1_TYPE sampler2D
#endif
#ifndef CHANNEL2_TYPE
#define CHANNEL2_TYPE sampler2D
#endif
#ifndef CHANNEL3_TYPE
#define CHANNEL3_TYPE sampler2D
#endif
uniform CHANNEL0_TYPE iChannel0;
uniform CHANNEL1_TYPE iChannel1;
uniform CHANNEL2_TYPE iChannel2;
uniform CHANNEL3_TYPE iChannel3;

out vec4 shadertoy_color;
void mainImage(out vec4 fragColor, in vec2 fragCoord);
void main() { mainImage(shadertoy_color, gl_FragCoord.xy); }
