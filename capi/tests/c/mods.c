// A mod joins the game that it was built against, and a patch that breaks it is named.

#include "support.h"

static UscError *tax(void *user, const UscCall *call) {
    (void)user;
    return usc_return(call, usc_int(call->arguments[0].integer / 10));
}

static void the_mod_runs(const UscRegistry *registry, const UscBytes *packages) {
    UscProgram *program = NULL;
    UscVm *vm = NULL;
    UscObject hat = 0;
    OK(usc_program_load(registry, packages, 2, &program));
    OK(usc_vm_new(program, NULL, &vm));
    OK(usc_new_object(vm, "Hats.Hat", &hat));
    SHOWS(vm, hat, "Label", "costs 33");
    usc_vm_free(vm);
    usc_program_free(program);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    const char *game = argv[2];
    char mod[PATH_SIZE];
    (void)snprintf(mod, sizeof mod, "%s.hats.usp", game);
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_native(registry, "Item", "function int Tax(int Amount)", tax, NULL));
    build_folder(registry, argv[1], "first", game, NULL);
    build_folder(registry, argv[1], "Hats", mod, game);
    UscBytes packages[] = {read_file(game, 0), read_file(mod, 1)};
    the_mod_runs(registry, packages);

    UscProgram *program = NULL;
    build_folder(registry, argv[1], "patched", game, NULL);
    packages[0] = read_file(game, 0);
    FAILS(usc_program_load(registry, packages, 2, &program),
          "the mod Hats cannot be loaded:\n  the function Item.Price was `int Price()`, and is now `float Price()`");
    packages[1].length = 2;
    FAILS(usc_program_load(registry, packages, 2, &program), "package 1: this is not a usc package");
    usc_registry_free(registry);
    return 0;
}
