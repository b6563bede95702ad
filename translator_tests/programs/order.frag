// What is evaluated, how often, and in which order.
int trace = 0;
int note(int digit) { trace = trace * 10 + digit; return digit; }
bool noted(int digit, bool result) { note(digit); return result; }
int took() { int was = trace; trace = 0; return was; }

int shared_ = 1;
int bump() { shared_ += 10; return 1; }
void swap(inout int a, inout int b) { int kept = a; a = b; b = kept; }
void writeBoth(out int a, out int b) { a = 1; b = 2; }
int readsGlobal(inout int copy) { copy = 50; return shared_; }
int changesOwnCopy(int copy) { copy += 1; return copy; }

void test() {
    bool yes = one == 1, no = one == 0;
    bool unused = noted(1, no) && noted(2, yes) || noted(3, yes) || noted(4, yes);
    CHECK(took() == 13);
    unused = noted(1, yes) ^^ noted(2, yes);
    CHECK(took() == 12 && !unused);
    int picked = yes ? note(1) : note(2);
    CHECK(took() == 1 && picked == 1);
    ivec3 built = ivec3(note(3), note(1), note(2));
    CHECK(took() == 312 && built == ivec3(3, 1, 2));
    picked = (note(4), note(5));
    CHECK(took() == 45 && picked == 5);

    int slots[4] = int[](10, 20, 30, 40);
    slots[note(1)] += note(2);
    CHECK(took() == 12 && slots[1] == 22);
    int at = zero;
    slots[at++]++;
    CHECK(at == 1 && slots[0] == 11);
    swap(slots[note(2)], slots[note(3)]);
    CHECK(took() == 23 && slots[2] == 40 && slots[3] == 30);

    CHECK(shared_ + bump() == 2 && shared_ == 11);
    CHECK(readsGlobal(shared_) == 11 && shared_ == 50);
    writeBoth(at, slots[at]);
    CHECK(at == 1 && slots[1] == 2);
    CHECK(changesOwnCopy(at) == 2 && at == 1);
    CHECK(at++ == 1 && ++at == 3 && at-- == 3 && at == 2);
}
