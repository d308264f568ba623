// Hashing with 64 bits: ids from SplitMix64's mixer go through a Bloom filter, and into a checksum.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

enum { NUM_IDS = 1500000 };

static int filter[65536];

static uint64_t mix(uint64_t a, uint64_t b) {
    uint64_t z = (a ^ b) + 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

// Marks a slot for this round, and tells whether it was marked.
static bool mark(uint64_t slot, int round) {
    bool was_marked = filter[slot] == round;
    filter[slot] = round;
    return was_marked;
}

int main(void) {
    uint64_t id = 0;
    uint64_t checksum = 0;
    int repeats = 0;
    for (int i = 0; i < NUM_IDS; i++) {
        int round = i / 10000 + 1;
        id = mix(id, i);
        bool first = mark(id & 0xFFFF, round);
        bool second = mark(id >> 48, round);
        repeats += first && second;
        checksum = mix(checksum, id);
    }
    printf("%d\n%016" PRIX64 "\n", repeats, checksum);
    return 0;
}
