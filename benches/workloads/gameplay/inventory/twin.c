// Nested arrays in structs: heroes carry bags, and bags hold stacks of items.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUM_HEROES = 100, NUM_BAGS = 4, NUM_ITEMS = 24, NUM_TRADES = 160000, MAX_STACK = 20 };

typedef struct {
    int item, count;
} Stack;

typedef struct {
    int slots, stack_count;
    Stack *stacks;
} Bag;

typedef struct {
    int gold, bag_count;
    Bag *bags;
} Hero;

static Hero *heroes;
static int weights[NUM_ITEMS];
static int seed = 42;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static int min(int a, int b) { return a < b ? a : b; }

// Returns how many did not fit.
static int give(Hero *hero, int item, int count) {
    for (int b = 0; b < hero->bag_count && count > 0; b++) {
        Bag *bag = &hero->bags[b];
        for (int s = 0; s < bag->stack_count; s++) {
            if (bag->stacks[s].item == item) {
                int moved = min(count, MAX_STACK - bag->stacks[s].count);
                bag->stacks[s].count += moved;
                count -= moved;
            }
        }
        if (count > 0 && bag->stack_count < bag->slots) {
            bag->stacks[bag->stack_count++] = (Stack){item, count};
            count = 0;
        }
    }
    return count;
}

// Returns how many were taken.
static int take(Hero *hero, int item, int count) {
    for (int b = 0; b < hero->bag_count; b++) {
        Bag *bag = &hero->bags[b];
        for (int s = 0; s < bag->stack_count; s++) {
            Stack *stack = &bag->stacks[s];
            if (stack->item == item) {
                count = min(count, stack->count);
                stack->count -= count;
                if (stack->count == 0) {
                    memmove(stack, stack + 1, (--bag->stack_count - s) * sizeof *stack);
                }
                return count;
            }
        }
    }
    return 0;
}

static int burden(const Hero *hero) {
    int total = 0;
    for (int b = 0; b < hero->bag_count; b++) {
        const Bag *bag = &hero->bags[b];
        for (int s = 0; s < bag->stack_count; s++) {
            total += weights[bag->stacks[s].item] * bag->stacks[s].count;
        }
    }
    return total;
}

int main(void) {
    for (int i = 0; i < NUM_ITEMS; i++) {
        weights[i] = next_random(9) + 1;
    }
    heroes = calloc(NUM_HEROES, sizeof *heroes);
    for (int i = 0; i < NUM_HEROES; i++) {
        heroes[i] = (Hero){0, NUM_BAGS, calloc(NUM_BAGS, sizeof(Bag))};
        for (int b = 0; b < NUM_BAGS; b++) {
            int slots = next_random(6) + 3;
            heroes[i].bags[b] = (Bag){slots, 0, calloc(slots, sizeof(Stack))};
        }
    }
    int dropped = 0;
    int checksum = 0;
    for (int i = 0; i < NUM_TRADES; i++) {
        Hero *seller = &heroes[next_random(9973) % NUM_HEROES];
        Hero *buyer = &heroes[next_random(9973) % NUM_HEROES];
        int item = next_random(NUM_ITEMS);
        dropped += give(seller, next_random(NUM_ITEMS), 2);
        int sold = take(seller, item, next_random(MAX_STACK - 1) + 1);
        dropped += give(buyer, item, sold);
        seller->gold += sold;
        checksum = (checksum * 31 + burden(buyer) + buyer->gold) % 1000003;
    }
    printf("%d\n%d\n", dropped, checksum);
    return 0;
}
