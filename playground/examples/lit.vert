#version 300 es

in vec3 position, normal;
in vec2 uv;

// A uniform block, which the playground fills by the names of its members.
uniform Camera {
    mat4 modelViewMatrix, projectionMatrix;
    mat3 normalMatrix;
};

out vec3 viewPosition, viewNormal;
out vec2 surface;

void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    viewPosition = seen.xyz;
    viewNormal = normalMatrix * normal;
    surface = uv;
    gl_Position = projectionMatrix * seen;
}
