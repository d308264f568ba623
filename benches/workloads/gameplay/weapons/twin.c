// Small methods, with class defaults and tests of class. Only what is overridden goes through a table. Every float is a
// small multiple of 1/16, so the arithmetic is exact in 32 bits and in 64.
#include <stdbool.h>
#include <stdio.h>

enum { NUM_WEAPONS = 400, NUM_ROUNDS = 2500 };

typedef struct Weapon Weapon;

typedef struct {
    float scale;
    bool piercing;
} DamageKind;

typedef struct {
    int (*fire)(Weapon *, bool);
    int (*get_damage)(const Weapon *, float, bool);
    const DamageKind *kind;
    int ammo, base_damage;
} Class;

struct Weapon {
    const Class *class;
    int ammo;
    bool zoomed;
};

static Weapon weapons[NUM_WEAPONS];
static int seed = 42;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static float scale_against(const DamageKind *kind, bool armoured) {
    return armoured && !kind->piercing ? kind->scale * 0.5f : kind->scale;
}

static bool has_ammo(const Weapon *self, int amount) { return self->ammo >= amount; }
static void consume_ammo(Weapon *self, int amount) { self->ammo -= amount; }
static void reload(Weapon *self) { self->ammo = self->class->ammo; }

static int get_damage(const Weapon *self, float bonus, bool armoured) {
    return (int)((float)self->class->base_damage * bonus * scale_against(self->class->kind, armoured));
}

static int fire(Weapon *self, bool armoured) {
    consume_ammo(self, 1);
    return self->class->get_damage(self, 1.0f, armoured);
}

static int shotgun_fire(Weapon *self, bool armoured) {
    if (!has_ammo(self, 2)) {
        return fire(self, armoured);
    }
    consume_ammo(self, 2);
    return self->class->get_damage(self, 1.75f, armoured);
}

static int rifle_get_damage(const Weapon *self, float bonus, bool armoured) {
    return get_damage(self, self->zoomed ? bonus * 1.5f : bonus, armoured);
}

static const DamageKind plain = {1.0f, false}, piercing = {1.25f, true};
static const Class pistol = {fire, get_damage, &plain, 12, 14};
static const Class shotgun = {shotgun_fire, get_damage, &plain, 7, 30};
static const Class rifle = {fire, rifle_get_damage, &piercing, 5, 45};

int main(void) {
    const Class *catalogue[] = {&pistol, &shotgun, &rifle};
    for (int i = 0; i < NUM_WEAPONS; i++) {
        weapons[i].class = catalogue[next_random(3)];
        reload(&weapons[i]);
    }
    int reloads = 0;
    int checksum = 0;
    for (int turn = 0; turn < NUM_ROUNDS; turn++) {
        int dealt = 0;
        for (int i = 0; i < NUM_WEAPONS; i++) {
            Weapon *held = &weapons[i];
            if (has_ammo(held, 1)) {
                dealt += held->class->fire(held, (i + turn) % 3 == 0);
                continue;
            }
            reload(held);
            reloads++;
            if (held->class == &rifle) {
                held->zoomed = !held->zoomed;
            }
        }
        checksum = (checksum * 31 + dealt) % 1000003;
    }
    printf("%d\n%d\n", reloads, checksum);
    return 0;
}
