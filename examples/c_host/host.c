// A game in C. It adds two natives and a kind of literal, compiles its scripts with them, and runs those.
//
// Usage: host SCRIPTS PACKAGE.usp

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <usc.h>

// A build for a console would define this as USC_ENGINE_INTERPRETER.
#ifndef ENGINE
#define ENGINE USC_ENGINE_JIT
#endif

typedef struct {
    float wind;
} Game;

static void check(UscError *error) {
    if (error) {
        (void)fprintf(stderr, "%s\n", error->report);
        exit(EXIT_FAILURE);
    }
}

static UscError *fare(void *user, const UscCall *call) {
    const int32_t *price = user;
    int32_t passengers = call->arguments[0].integer;
    bool at_night = call->arguments[1].integer;
    if (passengers < 0) {
        return usc_error_new("a fare needs passengers");
    }
    return usc_return(call, usc_int(passengers * *price * (at_night ? 2 : 1)));
}

// The distance so far is its waiting state.
static UscError *sail_to(void *user, const UscCall *call) {
    (void)user;
    const Game *game = call->game;
    UscValue sailed = usc_float(call->waiting ? call->waiting[0].real + game->wind : 0);
    return sailed.real < call->arguments[0].real ? usc_wait(call, 0, &sailed, 1) : usc_return(call, sailed);
}

// It runs in the compiler, so the package holds three bytes and no text.
static UscError *parse_hex(void *user, const UscCall *call) {
    (void)user;
    const UscValue *digits = &call->arguments[0];
    if (digits->length != 7 || digits->text[0] != '#' || strspn(digits->text + 1, "0123456789abcdefABCDEF") != 6) {
        return usc_error_new("expected \"#rrggbb\"");
    }
    unsigned long rgb = strtoul(digits->text + 1, NULL, 16);
    UscValue channels[] = {usc_byte((uint8_t)(rgb >> 16)), usc_byte((uint8_t)(rgb >> 8)), usc_byte((uint8_t)rgb)};
    return usc_return(call, usc_struct(channels, 3));
}

static UscError *print_log(void *user, const char *text, const char *tag) {
    (void)user;
    (void)tag;
    printf("script: %s\n", text);
    return NULL;
}

static UscRegistry *make_registry(void) {
    static int32_t price = 3;
    UscConstantKind hex = {
        .size = sizeof hex,
        .keyword = "hex",
        .script_type = "Color",
        .components = "string Digits",
        .opcode = 0xC0,
        .parse = parse_hex,
        .layout = "byte R, byte G, byte B",
    };
    UscRegistry *registry = usc_registry_new();
    check(usc_add_native(registry, "Ferry", "static function int Fare(int Passengers, optional bool bAtNight)", fare,
                         &price));
    check(usc_add_native(registry, "Ferry", "latent function float SailTo(float Distance)", sail_to, NULL));
    check(usc_add_constant_kind(registry, &hex));
    return registry;
}

static UscProgram *load(const UscRegistry *registry, const char *path) {
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    UscBytes package = {bytes, fread(bytes, 1, sizeof bytes, file)};
    (void)fclose(file);

    UscProgram *program = NULL;
    check(usc_program_load(registry, &package, 1, &program));
    return program;
}

static void play(const UscProgram *program) {
    Game game = {.wind = 0};
    UscOptions options = {.size = sizeof options, .game = &game, .log = print_log, .fuel = 100000, .engine = ENGINE};
    UscVm *vm = NULL;
    check(usc_vm_new(program, &options, &vm));

    // A handle lasts until the next tick, unless it is kept.
    UscObject ferry = 0;
    check(usc_spawn(vm, "Ferry", &ferry));
    check(usc_keep(vm, ferry, &ferry));

    UscValue count = usc_int(4);
    UscValue takings;
    check(usc_call(vm, ferry, "Board", &count, 1, &takings));
    printf("the fares come to %d\n", (int)takings.integer);

    for (bool is_idle = false; !is_idle; check(usc_is_idle(vm, &is_idle))) {
        game.wind += 4;
        printf("tick, with a wind of %g\n", game.wind);
        check(usc_tick(vm, 0.1));
    }

    UscError *error = usc_call(vm, ferry, "Refund", NULL, 0, NULL);
    if (error) {
        printf("error: %s\n", error->report);
        usc_error_free(error);
    }
    usc_vm_free(vm);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fprintf(stderr, "usage: host SCRIPTS PACKAGE.usp\n");
        return EXIT_FAILURE;
    }
    UscRegistry *registry = make_registry();

    // A shipped game has its package already, and needs no compiler.
    const char *build[] = {"host", "build", argv[1], "-o", argv[2]};
    int status = 0;
    check(usc_main(registry, build, 5, &status));
    if (status == 0) {
        UscProgram *program = load(registry, argv[2]);
        play(program);
        usc_program_free(program);
    }
    usc_registry_free(registry);
    return status;
}
