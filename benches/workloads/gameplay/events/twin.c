// Function pointers: targets of unrelated kinds take damage, and tell listeners on an event bus.
#include <stdbool.h>
#include <stdio.h>

enum { NUM_TARGETS = 500, NUM_VOLLEYS = 1500, MAX_LISTENERS = 8 };

typedef struct Target Target;

typedef struct {
    int total, streak;
    const Target *last_victim;
} Scoreboard;

typedef struct {
    void (*call)(Scoreboard *, const Target *, int);
    Scoreboard *board;
} Listener;

typedef struct {
    Listener listeners[MAX_LISTENERS];
    int count;
} Bus;

typedef struct {
    void (*take_damage)(Target *, int);
    bool (*is_broken)(const Target *);
    void (*repair)(Target *, int);
} Methods;

struct Target {
    const Methods *methods;
    const Bus *bus;
    int (*absorb)(int);
    int hits, health;
};

static Target targets[NUM_TARGETS];
static int seed = 42, armour = 6, repairs, wrecks;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static void subscribe(Bus *bus, Listener listener) { bus->listeners[bus->count++] = listener; }

static void publish(const Bus *bus, const Target *victim, int amount) {
    for (int i = 0; i < bus->count; i++) {
        bus->listeners[i].call(bus->listeners[i].board, victim, amount);
    }
}

static void count_damage(Scoreboard *board, const Target *victim, int amount) {
    (void)victim;
    board->total = (board->total + amount) % 1000003;
}

static void count_streak(Scoreboard *board, const Target *victim, int amount) {
    if (victim != board->last_victim && amount > 10) {
        board->streak++;
    }
    board->last_victim = victim;
}

static void crate_take_damage(Target *self, int amount) {
    self->hits++;
    publish(self->bus, self, amount);
}

static void turret_take_damage(Target *self, int amount) {
    amount = self->absorb(amount);
    self->health -= amount;
    publish(self->bus, self, amount);
}

static bool crate_is_broken(const Target *self) { return self->hits % 8 == 0; }
static bool turret_is_broken(const Target *self) { return self->health <= 0; }
static void turret_repair(Target *self, int amount) { self->health += amount; }
static int bare(int amount) { return amount; }
static int armoured(int amount) { return amount > armour ? amount - armour : 1; }

static const Methods crate = {crate_take_damage, crate_is_broken, NULL};
static const Methods turret = {turret_take_damage, turret_is_broken, turret_repair};

static void volley(void) {
    for (int i = 0; i < NUM_TARGETS; i++) {
        Target *target = &targets[i];
        target->methods->take_damage(target, next_random(29) + 1);
        if (target->methods->is_broken(target)) {
            if (target->methods->repair) {
                target->methods->repair(target, 100);
                repairs++;
            } else {
                wrecks++;
            }
        }
    }
}

int main(void) {
    static Bus bus;
    static Scoreboard match, career = {5000, 0, NULL};
    subscribe(&bus, (Listener){count_damage, &match});
    subscribe(&bus, (Listener){count_streak, &match});
    subscribe(&bus, (Listener){count_damage, &career});
    for (int i = 0; i < NUM_TARGETS; i++) {
        int kind = next_random(3);
        targets[i] = (Target){kind == 0 ? &crate : &turret, &bus, kind == 2 ? armoured : bare, 0, 0};
    }
    for (int i = 0; i < NUM_VOLLEYS; i++) {
        volley();
    }
    printf("%d %d\n%d %d %d\n", repairs, wrecks, match.total, match.streak, career.total);
    return 0;
}
