// ESSL 1.00: initialisers that run, scopes, and loops of the limited form.
int seed = one + 1;
int doubled = seed * 2;
int calls;

int next() { return ++calls; }
float pick(float x) { return 1.0; }
float pick(vec2 x) { return 2.0; }

void test() {
    CHECK(doubled == 4);
    CHECK(next() == 1 && next() == 2);
    CHECK(pick(0.0) + pick(vec2(0)) * 10.0 == 21.0);

    int seed = seed + 1;
    { int seed = 10; doubled = seed; }
    CHECK(seed == 3 && doubled == 10);

    float sum = 0.0, weights[3];
    for (float x = 1.0; x > 0.0; x -= 0.25) sum += x;
    for (int i = 2; i >= 0; --i) weights[i] = float(i * one);
    CHECK(sum == 2.5 && weights[2] == 2.0);
}
