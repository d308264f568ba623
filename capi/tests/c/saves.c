// Saves and hot reload, with a latent native that is waiting and a pointer behind an object.

#include "support.h"

static int living_nests;

static void destroy_nest(void *nest) {
    living_nests--;
    free(nest);
}

static int *make_nest(int straws) {
    int *nest = malloc(sizeof *nest);
    EXPECT(nest != NULL);
    *nest = straws;
    living_nests++;
    return nest;
}

static UscError *save_nest(void *user, void *nest, const UscCall *call) {
    (void)user;
    return usc_return(call, usc_bytes(nest, sizeof(int)));
}

static UscError *load_nest(void *is_refusing, UscBytes bytes, void **nest, UscDestructor *destroy) {
    int straws = 0;
    if (*(bool *)is_refusing || bytes.length != sizeof straws) {
        return usc_error_new("this is no nest");
    }
    memcpy(&straws, bytes.data, sizeof straws);
    *nest = make_nest(straws);
    *destroy = destroy_nest;
    return NULL;
}

// Counts its calls in its waiting state.
static UscError *brood(void *user, const UscCall *call) {
    (void)user;
    UscValue calls = usc_int(call->waiting ? call->waiting[0].integer + 1 : 1);
    return calls.integer < call->arguments[0].integer ? usc_wait(call, 0, &calls, 1) : usc_return(call, calls);
}

static UscProgram *program_of(const UscRegistry *registry, char **argv, const char *folder) {
    UscProgram *program = NULL;
    build_folder(registry, argv[1], folder, argv[2], NULL);
    OK(load(registry, argv, &program));
    return program;
}

// The hen has brooded for two of its three ticks.
static UscVm *farm(const UscProgram *program, UscObject *hen) {
    UscVm *vm = NULL;
    OK(usc_vm_new(program, NULL, &vm));
    OK(usc_spawn(vm, "Hen", hen));
    OK(usc_keep(vm, *hen, hen));
    OK(usc_attach(vm, *hen, make_nest(7), destroy_nest));
    OK(usc_tick(vm, 1));
    OK(usc_tick(vm, 1));
    return vm;
}

static void expect_hen(const UscVm *vm, UscObject hen, int32_t eggs_after_a_tick) {
    UscValue eggs;
    void *nest = NULL;
    OK(usc_tick(vm, 1));
    OK(usc_get(vm, hen, "Eggs", &eggs));
    OK(usc_attached(vm, hen, &nest));
    EXPECT(eggs.integer == eggs_after_a_tick && *(int *)nest == 7);
}

static void a_pointer_needs_hooks_to_be_saved_but_not_to_be_reloaded(const UscRegistry *registry, char **argv) {
    UscProgram *first = program_of(registry, argv, "first");
    UscProgram *patched = program_of(registry, argv, "patched");
    UscObject hen = 0;
    UscVm *vm = farm(first, &hen);
    UscBytes save = {NULL, 0};
    UscError *error = usc_save(vm, NULL, &save);
    EXPECT(error && strstr(error->message, "usc_set_save_hooks was not called") && !save.data);
    usc_error_free(error);

    UscRestored restored = {.size = sizeof restored};
    OK(usc_reload(vm, patched, &restored));
    usc_program_free(first);
    usc_program_free(patched);
    EXPECT(restored.fit == USC_FIT_RELOCATED && restored.kept_count == 1 && restored.kept[0] == hen);
    expect_hen(vm, hen, 103);
    usc_vm_free(vm);
}

static UscBytes a_save_loads_again(const UscProgram *program, bool *is_refusing) {
    UscObject hen = 0;
    UscObject lent = 0;
    UscVm *vm = farm(program, &hen);
    UscBytes save;
    OK(usc_new_object(vm, "Hen", &lent));
    OK(usc_save(vm, &(UscBytes){"slot 1", 7}, &save));

    UscRestored restored = {.size = sizeof restored};
    UscError *damaged = usc_load(vm, (UscBytes){save.data, save.length - 1}, &restored);
    *is_refusing = true;
    UscError *refused = usc_load(vm, save, &restored);
    *is_refusing = false;
    EXPECT(damaged && refused && strstr(refused->message, "this is no nest"));
    usc_error_free(damaged);
    usc_error_free(refused);
    expect_hen(vm, hen, 3);

    // The object that was only lent is not among the kept ones.
    OK(usc_load(vm, save, &restored));
    EXPECT(restored.fit == USC_FIT_EXACT && restored.remark_count == 0 && restored.kept_count == 1);
    EXPECT(living_nests == 1 && restored.note.length == 7);
    SAME_TEXT(restored.note.data, "slot 1");
    FAILS(usc_set(vm, hen, "Eggs", usc_int(1)), "the host used an object that it no longer holds");
    expect_hen(vm, restored.kept[0], 3);
    usc_vm_free(vm);
    return save;
}

static void a_save_loads_after_a_patch(const UscProgram *patched, UscBytes save) {
    UscVm *vm = NULL;
    UscRestored restored = {.size = sizeof restored};
    bool mentions_feathers = false;
    OK(usc_vm_new(patched, NULL, &vm));
    OK(usc_load(vm, save, &restored));
    for (size_t remark = 0; remark < restored.remark_count; remark++) {
        mentions_feathers |= strstr(restored.remarks[remark], "Feathers") != NULL;
    }
    EXPECT(restored.fit == USC_FIT_RELOCATED && mentions_feathers);
    expect_hen(vm, restored.kept[0], 103);
    usc_vm_free(vm);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    bool is_refusing = false;
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_native(registry, "Hen", "latent function int Brood(int Ticks)", brood, NULL));
    a_pointer_needs_hooks_to_be_saved_but_not_to_be_reloaded(registry, argv);

    OK(usc_set_save_hooks(registry, save_nest, load_nest, &is_refusing));
    UscProgram *first = program_of(registry, argv, "first");
    UscProgram *patched = program_of(registry, argv, "patched");
    UscBytes save = a_save_loads_again(first, &is_refusing);
    a_save_loads_after_a_patch(patched, save);
    EXPECT(living_nests == 0);
    usc_save_free(save);
    usc_program_free(first);
    usc_program_free(patched);
    usc_registry_free(registry);
    return 0;
}
