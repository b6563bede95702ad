// A batch of tinted sprites, each from one of four textures.
attribute vec2 position;
attribute vec2 texCoord;
attribute vec4 tint;
attribute float textureIndex;

uniform mat3 projection;

varying vec2 vTexCoord;
varying vec4 vTint;
varying float vTextureIndex;

void main() {
    vTexCoord = texCoord;
    vTint = vec4(tint.rgb * tint.a, tint.a);
    vTextureIndex = textureIndex;
    gl_Position = vec4((projection * vec3(position, 1.0)).xy, 0.0, 1.0);
}
