// Objects with vector fields: drones steer to waypoints, or keep formation behind a leader. Steering damps
// rounding errors, and positions are reported in whole cells, so 32 bits and 64 print the same.
#include <math.h>
#include <stdio.h>

enum { NUM_DRONES = 200, WING_SIZE = 5, NUM_FRAMES = 3000 };
static const float CELL_SIZE = 64.0f, MAX_SPEED = 300.0f, MAX_FORCE = 900.0f, SPACING = 40.0f;

typedef struct {
    float x, y, z;
} Vector;

typedef struct Drone {
    const struct Drone *leader;
    Vector position, velocity, facing, waypoint, offset;
    float odometer;
} Drone;

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector sub(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vector scale(Vector a, float s) { return (Vector){a.x * s, a.y * s, a.z * s}; }
static Vector divide(Vector a, float s) { return (Vector){a.x / s, a.y / s, a.z / s}; }
static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static float size(Vector a) { return sqrtf(dot(a, a)); }
static Vector normal(Vector a) { return dot(a, a) < 1e-8f ? (Vector){0, 0, 0} : divide(a, size(a)); }
static float min(float a, float b) { return a < b ? a : b; }
static float max(float a, float b) { return a > b ? a : b; }

static Drone drones[NUM_DRONES];
static int seed = 42;

static int next_random(int bound) {
    seed = (seed * 1366 + 150889) % 714025;
    return seed % bound;
}

static Vector random_vector(int reach) {
    Vector v;
    v.x = (float)(next_random(2 * reach + 1) - reach);
    v.y = (float)(next_random(2 * reach + 1) - reach);
    v.z = (float)(next_random(2 * reach + 1) - reach);
    return v;
}

static Vector destination(const Drone *self) {
    if (!self->leader) {
        return self->waypoint;
    }
    return add(sub(self->leader->position, scale(self->leader->facing, SPACING)), self->offset);
}

static void steer(Drone *self, float delta) {
    Vector to_goal = sub(destination(self), self->position);
    float speed = max(0.0f, min(size(to_goal) * 2.0f, MAX_SPEED));
    Vector force = scale(sub(scale(normal(to_goal), speed), self->velocity), 8.0f);
    if (size(force) > MAX_FORCE) {
        force = scale(normal(force), MAX_FORCE);
    }
    self->velocity = add(self->velocity, scale(force, delta));
    self->position = add(self->position, scale(self->velocity, delta));
    self->facing = add(self->facing, scale(sub(divide(self->velocity, MAX_SPEED), self->facing), 0.125f));
    self->odometer += max(dot(self->velocity, self->facing), 0.0f) * delta;
}

int main(void) {
    for (int i = 0; i < NUM_DRONES; i++) {
        drones[i].position = random_vector(500);
        drones[i].offset = random_vector(30);
        drones[i].leader = i % WING_SIZE != 0 ? &drones[i - i % WING_SIZE] : NULL;
    }
    for (int frame = 0; frame < NUM_FRAMES; frame++) {
        for (int i = 0; i < NUM_DRONES; i++) {
            if (!drones[i].leader && frame % 100 == 0) {
                drones[i].waypoint = random_vector(500);
            }
            steer(&drones[i], 0.03125f);
        }
    }
    int checksum = 0;
    int travelled = 0;
    for (int i = 0; i < NUM_DRONES; i++) {
        checksum = (checksum * 31 + (int)(size(drones[i].position) / CELL_SIZE)) % 1000003;
        travelled += (int)(drones[i].odometer / (CELL_SIZE * 16.0f));
    }
    printf("%d\n%d\n", travelled, checksum);
    return 0;
}
