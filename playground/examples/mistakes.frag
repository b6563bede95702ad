// This shader has four mistakes, and each has a fix in the list below.
// F8 goes to the next problem, and Ctrl+. applies its fix.
precision mediump float;

uniform float time;
uniform vec2 resolution;
uniform vec3 skyColor, sunColor;

void main() {
    vec2 at = (gl_FragCoord.xy - 0.5 * resolution) / resolutoin.y;
    float radius = length(at) * 3;
    float rays = 0.06 * sin(12.0 * atan(at.y, at.x) + time);
    float sun = smoothstep(0.0, 0.05, 0.9 + rays - radius);
    float glow = frac(time * 0.2 - radius) * 0.1;
    gl_FragColor = vec4(lerp(skyColor + glow, sunColor, sun), 1.0);
}
