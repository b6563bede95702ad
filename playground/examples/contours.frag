#version 300 es
// A contour map of drifting noise. Change a number, or drag a uniform.
precision highp float;

uniform float time;
uniform vec2 resolution;

uniform vec3 lowColor, highColor;
uniform float zoom;
uniform int levels;
uniform bool outlined;

out vec4 color;

float hash(ivec2 cell) {
    uvec2 mixed = uvec2(cell) * uvec2(1664525u, 22695477u);
    uint bits = (mixed.x ^ mixed.y) * 747796405u;
    return float(bits >> 16) / 65535.0;
}

float noise(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 t = smoothstep(0.0, 1.0, fract(at));
    float below = mix(hash(cell), hash(cell + ivec2(1, 0)), t.x);
    float above = mix(hash(cell + ivec2(0, 1)), hash(cell + 1), t.x);
    return mix(below, above, t.y);
}

void main() {
    vec2 at = gl_FragCoord.xy / resolution.y * zoom + 20.0;
    vec2 drift = vec2(noise(at + time * 0.1), noise(at.yx - time * 0.1));
    float height = noise(at + drift) * float(levels);

    vec3 fill = mix(lowColor, highColor, floor(height) / float(levels));
    float gap = abs(fract(height + 0.5) - 0.5) / fwidth(height);
    float line = outlined ? 1.0 - smoothstep(0.0, 1.2, gap) : 0.0;
    color = vec4(fill + 0.25 * line, 1.0);
}
