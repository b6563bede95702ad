// Variables start as zero, and subscripts stay in range.
struct Mixed { vec3 direction; bool flag; int counts[40]; };

Mixed global;
void leavesUnwritten(out vec2 result) {}

void test() {
    Mixed local;
    mat3 matrix;
    CHECK(global == local && local.counts[39 * one] == 0 && !local.flag && matrix == mat3(0));
    for (int i = 0; i < 3; i++) {
        int fresh;
        CHECK(fresh == 0);
        fresh = one;
    }
    vec2 pair = vec2(one);
    leavesUnwritten(pair);
    CHECK(pair == vec2(0));

    int numbers[3] = int[](1, 2, 3);
    CHECK(numbers[-one] == 1 && numbers[1000 * one] == 3 && numbers[uint(-one)] == 3);
    numbers[3 * one] = 9;
    CHECK(numbers == int[](1, 2, 9));
    CHECK(vec3(4, 5, 6)[7 * one] == 6.0 && mat2(1, 2, 3, 4)[-one][2 * one] == 2.0);
}
