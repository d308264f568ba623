// Hashing strings character by character: a table that counts the uses of asset paths, and a checksum of each path.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUM_BUCKETS = 1024, NUM_LOOKUPS = 120000, MAX_PATH = 64 };

typedef struct Entry {
    struct Entry *next;
    int uses;
    char key[];
} Entry;

static const char *const folders[] = {"Castle.Textures", "Forest.Meshes", "UI.Icons", "Harbour.Sounds"};
static const char *const things[] = {"StoneWall", "Oak", "HealthPotion", "Gull", "IronGate", "Lantern"};
static Entry *buckets[NUM_BUCKETS];
static int seed = 42, entry_count;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

// Ignores the case of letters.
static unsigned hash_of(const char *text) {
    unsigned hash = 5381;
    for (; *text; text++) {
        hash = hash * 33 + *text + (*text >= 'A' && *text <= 'Z' ? 32 : 0);
    }
    return hash;
}

static int fletcher(const char *text) {
    int low = 0;
    int high = 0;
    for (; *text; text++) {
        low = (low + *text) % 255;
        high = (high + low) % 255;
    }
    return high * 256 + low;
}

// Returns how often the key has been used.
static int use(const char *key) {
    Entry **bucket = &buckets[hash_of(key) % NUM_BUCKETS];
    for (Entry *entry = *bucket; entry; entry = entry->next) {
        if (strcmp(entry->key, key) == 0) {
            return ++entry->uses;
        }
    }
    size_t size = strlen(key) + 1;
    Entry *fresh = malloc(sizeof *fresh + size);
    memcpy(fresh->key, key, size);
    fresh->uses = 1;
    fresh->next = *bucket;
    *bucket = fresh;
    entry_count++;
    return 1;
}

static char *append(char *end, const char *text, char separator) {
    while (*text) {
        *end++ = *text++;
    }
    *end = separator;
    return end + 1;
}

int main(void) {
    int checksum = 0;
    for (int i = 0; i < NUM_LOOKUPS; i++) {
        char path[MAX_PATH];
        char *end = append(path, folders[next_random(4)], '.');
        end = append(end, things[next_random(6)], '_');
        int number = next_random(97);
        if (number >= 10) {
            *end++ = (char)('0' + number / 10);
        }
        *end++ = (char)('0' + number % 10);
        *end = '\0';
        checksum = (checksum * 31 + use(path) + fletcher(path)) % 1000003;
    }
    printf("%d\n%d\n", entry_count, checksum);
    return 0;
}
