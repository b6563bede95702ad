// Operators, conversions and built-ins, on values that the folder cannot see.
void test() {
    float x = float(one);
    uint u = uint(one);
    CHECK(-7 * one / 2 == -3 && 7 * one % 4 == 3 && 0xFFFFFFFFu / (2u * u) == 0x7FFFFFFFu);
    CHECK(-8 * one >> 1 == -4 && 0x80000000u * u >> 31 == 1u && ivec2(1, 2) << u == ivec2(2, 4));
    CHECK((~one & 7 | 8) == 14 && (5 ^ one) == 4 && -one < 0 && uint(-one) > 0u);
    CHECK(int(-1.9 * x) == -1 && float(uint(-one)) > 4e9 && bvec3(0.0, x, -0.5) == bvec3(0, 1, 1));
    CHECK(vec2(bvec2(one, zero)) == vec2(1, 0) && uvec2(x > 0.0) == uvec2(1));

    CHECK(NEAR(mod(-x, 3.0), 2.0) && NEAR(mod(vec2(5, 7) * x, 4.0), vec2(1, 3)));
    float whole, part = modf(-2.25 * x, whole);
    CHECK(whole == -2.0 && part == -0.25);
    CHECK(roundEven(2.5 * x) == 2.0 && trunc(-1.5 * x) == -1.0 && sign(-one) == -1);
    CHECK(min(uvec2(0xFFFFFFFFu, 0), u) == uvec2(1, 0) && clamp(ivec2(-5, 5), -one, one) == ivec2(-1, 1));
    CHECK(mix(vec2(1, 2), vec2(3, 4), bvec2(one, zero)) == vec2(3, 2) && step(x, vec2(0, 1)) == vec2(0, 1));
    CHECK(NEAR(atan(x, -x), 2.35619) && NEAR(atan(x), 0.785398) && dot(2.0 * x, 3.0) == 6.0);
    CHECK(NEAR(inverse(mat2(x, 2, 3, 4))[0], vec2(-2, 1)) && determinant(mat2(x, 2, 3, 4)) == -2.0);
    CHECK(outerProduct(vec3(x, 2, 3), vec2(1, 10))[1] == vec3(10, 20, 30));

    float nan = uintBitsToFloat(0x7FC00000u * u);
    CHECK(isnan(nan) && isinf(intBitsToFloat(0x7F800000 * one)) && floatBitsToUint(x) == 0x3F800000u);
    CHECK(packHalf2x16(vec2(x, -2)) == 0xC0003C00u && unpackUnorm2x16(0xFFFFu * u) == vec2(1, 0));
    CHECK(any(lessThan(uvec2(0, 5), uvec2(u))) && all(not(equal(bvec2(one), bvec2(zero)))));
    CHECK(dFdx(gl_FragCoord.x) == 1.0 && dFdy(gl_FragCoord.y) == 1.0);
}
