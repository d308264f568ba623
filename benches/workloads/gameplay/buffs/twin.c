// Status effects: pointers to array elements, and switches on enums.
#include <stdio.h>
#include <string.h>

enum { NUM_FIGHTERS = 300, NUM_ROUNDS = 1200, MAX_AURAS = 6 };
typedef enum { NEUTRAL, GUARDED, RECKLESS } Stance;
typedef enum { POISON, BURN, BLEED, REGENERATE, WARD, FOCUS, NUM_KINDS } Kind;
typedef enum { HUMAN, ORC, UNDEAD, NUM_FACTIONS } Faction;

typedef struct {
    Kind kind;
    int power;
} Buff;

typedef struct {
    Faction faction;
    Stance stance;
    int health, mana, shield;
} Fighter;

static Fighter fighters[NUM_FIGHTERS];
static Buff auras[MAX_AURAS + 1];
static int deaths[NUM_FACTIONS];
static int seed = 42, aura_count;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static int min(int a, int b) { return a < b ? a : b; }

static void drain(int *pool, int *amount) {
    int taken = min(*pool, *amount);
    *pool -= taken;
    *amount -= taken;
}

static void hurt(Fighter *victim, int amount) {
    if (victim->stance == GUARDED) {
        amount -= 1;
    } else if (victim->stance == RECKLESS) {
        amount *= 2;
    }
    drain(&victim->shield, &amount);
    drain(&victim->health, &amount);
}

static void apply(Fighter *target, const Buff *aura) {
    switch (aura->kind) {
    case POISON:
        if (target->faction != UNDEAD) {
            hurt(target, aura->power);
        }
        break;
    case BURN:
    case BLEED:
        hurt(target, aura->power + 2);
        break;
    case REGENERATE:
        target->health = min(target->health + aura->power, 200);
        break;
    case WARD:
        target->shield += aura->power;
        break;
    default:
        target->mana = (target->mana + aura->power) % 100;
    }
}

static void revive(Fighter *fallen, int *toll) {
    fallen->health = 100 + fallen->mana;
    fallen->stance = next_random(3);
    ++*toll;
}

int main(void) {
    for (int i = 0; i < NUM_FIGHTERS; i++) {
        fighters[i].faction = next_random(NUM_FACTIONS);
    }
    for (int turn = 0; turn < NUM_ROUNDS; turn++) {
        auras[aura_count].kind = next_random(NUM_KINDS);
        auras[aura_count++].power = next_random(11) + 1;
        if (aura_count > MAX_AURAS) {
            memmove(auras, auras + 1, --aura_count * sizeof *auras);
        }
        for (int i = 0; i < NUM_FIGHTERS; i++) {
            for (int a = 0; a < aura_count; a++) {
                apply(&fighters[i], &auras[a]);
            }
            if (fighters[i].health == 0) {
                revive(&fighters[i], &deaths[fighters[i].faction]);
            }
        }
    }
    int checksum = 0;
    for (int i = 0; i < NUM_FIGHTERS; i++) {
        checksum = (checksum * 31 + fighters[i].health + fighters[i].mana + fighters[i].shield) % 1000003;
    }
    printf("%d %d %d\n%d\n", deaths[HUMAN], deaths[ORC], deaths[UNDEAD], checksum);
    return 0;
}
