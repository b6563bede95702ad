// Arrays, structs, matrices and swizzles, as values and as places.
struct Inner { bvec2 flags; mat2 turn; };
struct Outer { int count; Inner parts[2]; };

const vec2 TABLE[3] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));

Outer make(int n) {
    return Outer(n, Inner[](Inner(bvec2(n, 0), mat2(n)), Inner(bvec2(true), mat2(1, 2, 3, 4))));
}
int[3] rising(int from) { return int[](from, from + 1, from + 2); }
void fill(out vec2 pair) { pair = vec2(8, 9); }

void test() {
    Outer a = make(one), b = a;
    CHECK(a == b && a == make(1) && a != make(zero));
    b.parts[one].turn[one][zero] = 7.0;
    CHECK(a != b && b.parts[1].turn == mat2(1, 2, 7, 4));
    CHECK(make(one).parts[one].turn[one] == vec2(3, 4));
    CHECK(TABLE[one] == vec2(3, 4) && TABLE[one + 1][one] == 6.0);
    CHECK(rising(one)[one] == 2 && rising(one) == int[](1, 2, 3) && rising(one).length() == 3);

    float big[100], other[100];
    CHECK(big == other);
    big[99 * one] = 1.0;
    CHECK(big != other);

    vec4 v = vec4(one, 2, 3, 4);
    v.wx = v.xw;
    CHECK(v == vec4(4, 2, 3, 1));
    v.zyx.xy += vec2(10, 20);
    CHECK(v == vec4(4, 22, 13, 1));
    v.wzy[one] = 0.0;
    fill(v.yx);
    CHECK(v == vec4(9, 8, 0, 1));

    mat2x3 m = mat2x3(one, 2, 3, 4, 5, 6);
    CHECK(m * vec2(1, 10) == vec3(41, 52, 63) && vec3(1, 10, 100) * m == vec2(321, 654));
    CHECK(1.0 - m == -(m - 1.0) && m + m == 2.0 * m && matrixCompMult(m, m)[1].z == 36.0);
    CHECK(mat3(m) == mat3(1, 2, 3, 4, 5, 6, 0, 0, 1) && mat2(m) == mat2(1, 2, 4, 5));
    CHECK(vec3(mat2(m)) == vec3(1, 2, 4) && transpose(m) * m == mat2(14, 32, 32, 77));
    m++;
    CHECK(m[0] == vec3(2, 3, 4));
}
