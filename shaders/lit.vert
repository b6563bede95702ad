#version 300 es
// A skinned mesh, lit in world space.

#define JOINTS 32

layout(std140) uniform Camera {
    mat4 viewProjection;
    vec3 eye;
} camera;

uniform mat4 model;
uniform mat4 joints[JOINTS];
uniform mat4 shadowProjection;

in vec3 position;
in vec3 normal;
in vec2 texCoord;
in uvec4 jointIndices;
in vec4 jointWeights;

out vec3 vPosition;
out vec3 vNormal;
out vec3 vToEye;
out vec2 vTexCoord;
out vec4 vShadowCoord;

mat4 skin() {
    mat4 blended = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        blended += joints[jointIndices[i]] * jointWeights[i];
    }
    return blended;
}

void main() {
    mat4 toWorld = model * skin();
    vec4 world = toWorld * vec4(position, 1.0);
    vPosition = world.xyz;
    vNormal = transpose(inverse(mat3(toWorld))) * normal;
    vToEye = camera.eye - world.xyz;
    vTexCoord = texCoord;
    vShadowCoord = shadowProjection * world;
    gl_Position = camera.viewProjection * world;
}
