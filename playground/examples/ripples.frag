// WebGL 1. Two sources of ripples bend a texture, and one follows the pointer.
#extension GL_OES_standard_derivatives : enable
precision highp float;

uniform float u_time;
uniform vec2 u_resolution, u_mouse;
uniform sampler2D u_tiles;

uniform float frequency, depth;
uniform vec3 waterColor;

float ripple(vec2 at, vec2 source) {
    float away = distance(at, source);
    return sin(away * frequency - u_time * 3.0) / (1.0 + 6.0 * away);
}

void main() {
    vec2 at = gl_FragCoord.xy / u_resolution.y;
    float height = ripple(at, vec2(0.3)) + ripple(at, u_mouse / u_resolution.y);
    vec2 slope = vec2(dFdx(height), dFdy(height)) * u_resolution.y / frequency;

    vec3 tiles = texture2D(u_tiles, at + slope * depth * 0.1).rgb;
    float glint = max(dot(slope, vec2(-0.5, 0.5)), 0.0);
    gl_FragColor = vec4(mix(tiles, waterColor, 0.6) + glint, 1.0);
}
