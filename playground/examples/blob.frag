// A ShaderMaterial of three.js. The vertex shader moves the surface.
uniform vec3 colors[3];

varying vec3 vNormal;
varying float vHeight;

void main() {
    vec3 paint = mix(colors[0], colors[1], smoothstep(-0.6, 0.6, vHeight));
    float rim = pow(1.0 - abs(normalize(vNormal).z), 2.0);
    gl_FragColor = vec4(mix(paint, colors[2], rim), 1.0);
}
