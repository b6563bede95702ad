// Branches, loops and switches, with each way to leave them.
int classify(int n) {
    int total = 0;
    switch (n) {
    case 0: total += 1;
    case 1:
    case 2: total += 10; break;
    default:
    case 3: total += 100;
    case 4: { if (total == 0) return -1; total += 1000; }
    }
    return total;
}

int declaredInAnEarlierCase(int n) {
    switch (n) {
    case 0: int late = 5;
    case 1: late += 2; return late;
    }
    return -1;
}

int bothReturn(bool which) { if (which) return 1; else return 2; }
int firstTripReturns(int n) { for (int i = n; i < 9; i++) { return i; } return -1; }
int fallsOffTheEnd(int n) { if (n > 5) return n; }

int find(int wanted) {
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            if (j > i) break;
            if (i * j == wanted) return i * 10 + j;
        }
    }
    return -1;
}

int indexAfterTheLoop(int wanted) {
    int i = 0;
    for (; i < 4; i++) { if (i == wanted) break; }
    return i;
}

void test() {
    CHECK(indexAfterTheLoop(one) == 1 && indexAfterTheLoop(-one) == 4);
    CHECK(classify(zero) == 11 && classify(one) == 10 && classify(one + 1) == 10);
    CHECK(classify(one + 2) == 1100 && classify(one + 3) == -1 && classify(-one) == 1100);
    CHECK(declaredInAnEarlierCase(zero) == 7 && declaredInAnEarlierCase(one + 1) == -1);
    CHECK(bothReturn(one == 1) == 1 && bothReturn(one == 0) == 2);
    CHECK(firstTripReturns(one) == 1 && firstTripReturns(one * 9) == -1);
    CHECK(fallsOffTheEnd(one) == 0);
    CHECK(find(6 * one) == 32 && find(5 * one) == -1);

    int sum = 0;
    for (int i = zero; i < 6; i++) {
        switch (i) {
        case 1: continue;
        case 2: break;
        default: sum += 100;
        }
        sum += i;
    }
    CHECK(sum == 414);

    int trail = 0;
    for (int i = one; i <= 6; i++) {
        switch (i) {
        case 2: switch (one) { case 1: continue; }
        case 3: switch (one) { default: switch (i) { case 3: if (one > 0) continue; } break; }
        case 4:
            switch (one) { case 0: continue; }
            switch (one) { case 1: for (int j = zero; j < 2; j++) switch (j) { default: continue; } }
            break;
        case 5: switch (i) { case 5: continue; }
        }
        trail = trail * 10 + i;
    }
    CHECK(trail == 146);

    int trips = 0;
    do { trips++; if (trips < 3) continue; trips += 10; } while (trips < 2 * one);
    CHECK(trips == 2);
    while (bool goesOn = trips < 5) { trips += goesOn ? one : 100; }
    CHECK(trips == 5);
    for (int i = zero, j = 9; i < j && trips < 99; i++, j -= i > 1 ? 2 : 1) trips++;
    CHECK(trips == 9);
}
