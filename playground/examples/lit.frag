#version 300 es
// Two lights on a striped surface. Drag the picture to turn it.
precision highp float;

struct Light {
    vec3 color;
    vec3 direction;
};

uniform float shininess;
uniform int stripes;
uniform Light lights[2];

in vec3 viewPosition, viewNormal;
in vec2 surface;
out vec4 color;

vec3 shade(Light light, vec3 paint) {
    vec3 normal = normalize(viewNormal);
    vec3 toLight = normalize(light.direction);
    vec3 halfway = normalize(toLight - normalize(viewPosition));
    float diffuse = max(dot(normal, toLight), 0.0);
    float gloss = pow(max(dot(normal, halfway), 0.0), shininess);
    return light.color * diffuse * (paint + gloss);
}

void main() {
    float wave = sin(6.2832 * (surface.x * float(stripes) + surface.y * 2.0));
    vec3 paint = vec3(mix(0.12, 0.85, smoothstep(-0.1, 0.1, wave)));

    vec3 lit = 0.02 * paint;
    for (int i = 0; i < 2; i++) {
        lit += shade(lights[i], paint);
    }
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
