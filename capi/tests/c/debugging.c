// Prints the port that it listens at, and plays until an editor has set `bHasLeft`.

#include "support.h"

// It would give other numbers if a replay called it again.
static UscError *roll(void *rolls, const UscCall *call) { return usc_return(call, usc_int(++*(int *)rolls)); }

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    int rolls = 0;
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_native(registry, "Gambler", "static function int Roll()", roll, &rolls));
    UscProgram *program = NULL;
    EXPECT(build(registry, argv) == 0);
    OK(load(registry, argv, &program));

    UscVm *vm = NULL;
    UscVm *other = NULL;
    uint16_t port = 0;
    FAILS(usc_vm_new_debugged(registry, program, NULL, NULL, false, &vm), "`port` is NULL");
    OK(usc_vm_new_debugged(registry, program, NULL, &port, false, &vm));
    UscError *taken = usc_vm_new_debugged(registry, program, NULL, &port, false, &other);
    EXPECT(taken != NULL && strstr(taken->message, "cannot listen at port") != NULL);
    usc_error_free(taken);
    usc_program_free(program);
    usc_registry_free(registry);
    printf("%d\n", port);
    EXPECT(fflush(stdout) == 0);

    UscObject gambler = 0;
    OK(usc_spawn(vm, "Gambler", &gambler));
    OK(usc_keep(vm, gambler, &gambler));
    UscValue has_left = usc_bool(false);
    for (int games = 1; !has_left.integer; games++) {
        UscValue stake = usc_int(10);
        OK(usc_call(vm, gambler, "Play", &stake, 1, NULL));
        OK(usc_tick(vm, 1));
        OK(usc_get(vm, gambler, "bHasLeft", &has_left));
        EXPECT(rolls == 2 * games);
    }
    usc_vm_free(vm);
    return 0;
}
