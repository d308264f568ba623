// Maps with four kinds of key: units that come and go by id, a sparse grid, stats by name, and a count of words.
// A name is a number, and a word is interned, so that its address is its key.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUM_FRAMES = 400, NUM_STEPS = 1500, NUM_STATS = 9, LUCK = 2, NUM_WORDS = 997, BUCKET_BITS = 14 };

typedef struct Entry {
    struct Entry *next;
    int64_t key;
    int value, hits;
} Entry;

typedef struct {
    Entry *buckets[1 << BUCKET_BITS];
    int length;
} Map;

static char words[NUM_WORDS][32];
static Map units, heat, stats, uses;
static int seed = 42;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

// The link to the key's entry, or the null link at the end of its chain.
static Entry **find(Map *map, int64_t key) {
    Entry **link = &map->buckets[(uint64_t)key * 0x9E3779B97F4A7C15U >> (64 - BUCKET_BITS)];
    while (*link && (*link)->key != key) {
        link = &(*link)->next;
    }
    return link;
}

static int *place(Map *map, int64_t key) {
    Entry **link = find(map, key);
    if (!*link) {
        *link = calloc(1, sizeof **link);
        (*link)->key = key;
        map->length++;
    }
    return &(*link)->value;
}

static void hit(int id, int damage) {
    Entry **link = find(&units, id);
    Entry *unit = *link;
    if (!unit) {
        *place(&units, id) = 100;
    } else if (unit->value <= damage) {
        *link = unit->next;
        free(unit);
        units.length--;
    } else {
        unit->value -= damage;
        unit->hits++;
    }
}

static int census(void) {
    int sum = 0;
    for (int i = 0; i < 1 << BUCKET_BITS; i++) {
        for (const Entry *unit = units.buckets[i]; unit; unit = unit->next) {
            sum += (int)unit->key % 7 + unit->value + unit->hits;
        }
    }
    return sum;
}

int main(void) {
    int checksum = 0;
    for (int frame = 0; frame < NUM_FRAMES; frame++) {
        for (int i = 0; i < NUM_STEPS; i++) {
            int id = next_random(4001) * 7919;
            hit(id, next_random(61));
            int x = next_random(127) - 63;
            int warmth = ++*place(&heat, x * 65536 + next_random(131) - 65);
            *place(&stats, next_random(NUM_STATS)) += warmth % 5;
            ++*place(&uses, (intptr_t)words[next_random(NUM_WORDS)]);
        }
        checksum = (checksum * 31 + census() + *place(&stats, LUCK) + *place(&uses, (intptr_t)words[0])) % 1000003;
    }
    printf("%d %d %d %d\n%d\n", units.length, heat.length, stats.length, uses.length, checksum);
    return 0;
}
