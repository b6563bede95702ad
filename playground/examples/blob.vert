// The three.js preset declares what a ShaderMaterial has.
uniform float time, swell;

varying vec3 vNormal;
varying float vHeight;

void main() {
    vec3 waves = sin(position * 5.0 + time * vec3(1.0, 1.3, 0.7));
    vHeight = waves.x * waves.y * waves.z;
    vNormal = normalMatrix * normal;
    vec3 moved = position + normal * vHeight * swell;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
}
