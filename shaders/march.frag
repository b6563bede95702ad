// Rounded boxes on a plane, by ray marching.
#extension GL_OES_standard_derivatives : enable
precision highp float;

uniform vec2 resolution;
uniform float time;

const int STEPS = 64;
const float FAR = 40.0;

mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

float scene(vec3 point) {
    vec3 cell = vec3(mod(point.x, 4.0) - 2.0, point.y - 0.8, mod(point.z, 4.0) - 2.0);
    cell.xz *= rotation(time);
    float box = length(max(abs(cell) - 0.6, 0.0)) - 0.15;
    return min(box, point.y);
}

bool march(vec3 origin, vec3 direction, out vec3 hit) {
    float travelled = 0.0;
    for (int i = 0; i < STEPS; i++) {
        hit = origin + direction * travelled;
        float gap = scene(hit);
        if (gap < 0.001 * travelled) return true;
        travelled += gap;
        if (travelled > FAR) break;
    }
    return false;
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 eye = vec3(0.0, 3.0, time), hit;
    vec3 direction = normalize(vec3(screen.x, screen.y - 0.5, 1.5));
    bool found = march(eye, direction, hit);

    vec3 normal = normalize(cross(dFdy(hit), dFdx(hit)));
    vec3 sky = vec3(0.6, 0.7, 0.9);
    vec3 lit = vec3(0.9, 0.6, 0.4) * (0.3 + 0.7 * max(dot(normal, vec3(0.48, 0.8, -0.36)), 0.0));
    gl_FragColor = vec4(found ? mix(lit, sky, distance(eye, hit) / FAR) : sky, 1.0);
}
