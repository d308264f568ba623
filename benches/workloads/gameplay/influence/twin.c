// Arrays of fixed size: threat spreads over a tile map, and scouts walk away from it.
#include <stdio.h>

enum { SIZE = 48, NUM_TILES = 2304, NUM_SCOUTS = 32, NUM_TURNS = 400 };

typedef struct {
    int x, y;
    int trail[4];
} Scout;

static const int step_x[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int step_y[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
static unsigned char roughness[NUM_TILES];
static int threat[NUM_TILES], next_threat[NUM_TILES];
static Scout scouts[NUM_SCOUTS];
static int seed = 42;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }

static void spread(void) {
    for (int y = 1; y < SIZE - 1; y++) {
        for (int x = 1; x < SIZE - 1; x++) {
            int tile = y * SIZE + x;
            int highest = 0;
            for (int d = 0; d < 8; d++) {
                highest = max(highest, threat[tile + step_y[d] * SIZE + step_x[d]]);
            }
            next_threat[tile] = max(highest - roughness[tile], 0);
        }
    }
    for (int tile = 0; tile < NUM_TILES; tile++) {
        threat[tile] = next_threat[tile];
    }
}

static void move_scout(Scout *scout, int turn) {
    int danger[8];
    int best = 0;
    for (int d = 0; d < 8; d++) {
        int tile = (scout->y + step_y[d]) * SIZE + scout->x + step_x[d];
        danger[d] = threat[tile];
        for (int t = 0; t < 4; t++) {
            if (scout->trail[t] == tile) {
                danger[d] += 50;
            }
        }
        if (danger[d] < danger[best]) {
            best = d;
        }
    }
    scout->trail[turn % 4] = scout->y * SIZE + scout->x;
    scout->x = max(1, min(scout->x + step_x[best], SIZE - 2));
    scout->y = max(1, min(scout->y + step_y[best], SIZE - 2));
}

int main(void) {
    for (int i = 0; i < NUM_TILES; i++) {
        roughness[i] = next_random(23) + 4;
    }
    for (int i = 0; i < NUM_SCOUTS; i++) {
        scouts[i].x = next_random(SIZE - 2) + 1;
        scouts[i].y = next_random(SIZE - 2) + 1;
    }
    int checksum = 0;
    for (int turn = 0; turn < NUM_TURNS; turn++) {
        threat[next_random(NUM_TILES)] = 400;
        spread();
        for (int i = 0; i < NUM_SCOUTS; i++) {
            move_scout(&scouts[i], turn);
            checksum = (checksum * 31 + threat[scouts[i].y * SIZE + scouts[i].x]) % 1000003;
        }
    }
    printf("%d\n", checksum);
    return 0;
}
