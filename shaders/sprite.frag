// WebGL 1 can pick a sampler only with a loop index. Chamfer unrolls such a loop.
precision mediump float;

#define TEXTURES 4

uniform sampler2D textures[TEXTURES];

varying vec2 vTexCoord;
varying vec4 vTint;
varying float vTextureIndex;

void main() {
    vec4 texel = vec4(0.0);
    for (int i = 0; i < TEXTURES; i++) {
        if (vTextureIndex < float(i) + 0.5) {
            texel = texture2D(textures[i], vTexCoord);
            break;
        }
    }
    gl_FragColor = texel * vTint;
}
