// Texture reads. A texel's red byte is 29x + 53y + 97level + 41seed, modulo 256.
uniform highp sampler2D first;
uniform highp usampler2DArray second;

int red(vec4 texel) { return int(texel.r * 255.0 + 0.5); }
int through(sampler2D passed, vec2 at) { return red(textureLod(passed, at, 0.0)); }

void test() {
    vec2 at = vec2(1.5, 2.5) / 8.0;
    CHECK(red(texture(first, at)) == 176 && through(first, at) == 176);
    CHECK(red(textureProj(first, vec3(at * 2.0, 2))) == 176);
    CHECK(red(textureProj(first, vec4(at * 2.0, 77, 2))) == 176);
    CHECK(red(textureOffset(first, at, ivec2(1, -1))) == 152);
    CHECK(red(textureLod(first, at, 1.0)) == 191);
    CHECK(red(textureGrad(first, at, vec2(0.25, 0), vec2(0, 0.25))) == 191);
    CHECK(red(textureProjLodOffset(first, vec3(at, 1), 1.0, ivec2(1, 0))) == 220);
    CHECK(red(texelFetchOffset(first, ivec2(one, 0), 1, ivec2(0, 1))) == 220);
    CHECK(textureSize(first, one) == ivec2(4) && textureSize(second, 0) == ivec3(8, 8, 4));
    CHECK(texelFetchOffset(second, ivec3(one, 0, 1), 0, ivec2(-1, 0)).rg == uvec2(153, 214));
}
