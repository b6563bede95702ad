// One triangle that covers the screen.
attribute vec2 position;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
}
