#version 300 es
precision highp float;

uniform float time;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(uv, 0.5 + 0.5 * sin(time), 1.0);
}
