// A host that drives scripts: calls, variables, handles, limits, output and wrong arguments.

#include "support.h"

static const char *const stale = "the host used an object that it no longer holds";

static UscVm *make_vm(const UscProgram *program, UscOptions options, UscObject *probe) {
    UscVm *vm = NULL;
    options.size = sizeof options;
    OK(usc_vm_new(program, &options, &vm));
    OK(usc_new_object(vm, "Driving.Probe", probe));
    return vm;
}

static int32_t read_int(const UscVm *vm, UscObject object, const char *variable) {
    UscValue value;
    OK(usc_get(vm, object, variable, &value));
    return value.integer;
}

static void calls_are_checked(const UscVm *vm, UscObject probe) {
    UscValue arguments[] = {usc_int(1), {.type = USC_VOID}, usc_int(3), usc_int(4)};
    UscValue sum;
    OK(usc_call(vm, probe, "Sum", arguments, 1, &sum));
    EXPECT(sum.integer == 111);
    OK(usc_call(vm, probe, "sum", arguments, 3, &sum));
    EXPECT(sum.integer == 14);
    FAILS(usc_call(vm, probe, "Sum", arguments, 0, &sum), "Probe.Sum takes 3 arguments, and the host gives 0");
    FAILS(usc_call(vm, probe, "Sum", arguments, 4, &sum), "Probe.Sum takes 3 arguments, and the host gives 4");
    FAILS(usc_call(vm, probe, "Sum", &arguments[1], 1, &sum),
          "A of Probe.Sum: the host gave nothing, and the script needs int");
    FAILS(usc_call(vm, probe, "Fly", NULL, 0, &sum), "Probe has no function Fly");
    EXPECT(sum.integer == 14);

    OK(usc_set(vm, probe, "Lives", usc_int(9)));
    OK(usc_notify(vm, probe, "Hit", &arguments[2], 2));
    OK(usc_notify(vm, probe, "Missed", NULL, 0));
    EXPECT(read_int(vm, probe, "Lives") == 6);
}

static void variables_are_checked(const UscVm *vm, UscObject probe) {
    UscValue members[] = {usc_int(4), usc_string("quay"), usc_object(probe)};
    UscValue stop = usc_struct(members, 3);
    UscValue value;
    bool is_same = false;
    OK(usc_set(vm, probe, "Route", usc_array(&stop, 1)));
    SHOWS(vm, probe, "Show", "4 quay True");
    OK(usc_get(vm, probe, "Route", &value));
    SAME_TEXT(value.items[0].items[1].text, "quay");
    OK(usc_same(vm, value.items[0].items[2].object, probe, &is_same));
    EXPECT(is_same);

    UscObject kind = 0;
    OK(usc_find_class(vm, "Probe", &kind));
    OK(usc_set(vm, probe, "Kind", usc_object(kind)));
    OK(usc_get(vm, probe, "Kind", &value));
    OK(usc_path(vm, value.object, &value));
    SAME_TEXT(value.text, "Driving.Probe");

    stop.length = 2;
    FAILS(usc_set(vm, probe, "Route", usc_array(&stop, 1)),
          "Route: the host gave struct of 2, and the script needs struct of 3");
    FAILS(usc_set(vm, probe, "Lives", usc_float(1)), "Lives: the host gave float, and the script needs int");
    FAILS(usc_set(vm, probe, "Target", usc_object(probe)), "Target: the host gave Probe_0, which is no Actor");
    FAILS(usc_get(vm, probe, "Oak", &value), "the type Tree cannot pass to or from the host");
    FAILS(usc_get(vm, probe, "Elm", &value), "Probe has no variable Elm");
}

static void broken_values_are_errors(const UscVm *vm, UscObject probe) {
    UscValue loop = {.type = USC_ARRAY, .items = &loop, .length = 1};
    FAILS(usc_set(vm, probe, "Hoard", loop), "the value is nested too deeply");
    FAILS(usc_set(vm, probe, "Hoard", usc_array(NULL, 1)), "`items` is NULL");
    FAILS(usc_set(vm, probe, "Lives", usc_string(NULL)), "`text` is NULL");
    FAILS(usc_set(vm, probe, "Lives", usc_string("\xFF")), "`text` is not UTF-8");
    FAILS(usc_set(vm, probe, "Lives", ((UscValue){.type = USC_BYTE, .integer = 256})), "256 is no byte");
    FAILS(usc_set(vm, probe, "Lives", ((UscValue){.type = 99})), "99 is no UscType");
    FAILS(usc_set(vm, UINT64_MAX, "Lives", usc_int(1)), stale);
    FAILS(usc_set(vm, 0, "Lives", usc_int(1)), "the host needs an object here, and has None");
    FAILS(usc_tick(vm, -1), "a tick cannot last -1 seconds");
    FAILS(usc_spawn(vm, "Ghost", &probe), "there is no class Ghost");
}

static void null_is_an_error(UscRegistry *registry, const UscProgram *program, const UscVm *vm, UscObject probe) {
    UscProgram *loaded = NULL;
    FAILS(usc_add_native(NULL, "A", "function F()", NULL, NULL), "`registry` is NULL");
    FAILS(usc_add_native(registry, "A", "function F()", NULL, NULL), "`function` is NULL");
    FAILS(usc_add_type(registry, "A", NULL), "`declaration` is NULL");
    FAILS(usc_add_constant_kind(registry, NULL), "`kind` is NULL");
    FAILS(usc_declarations(registry, "A", NULL), "`source` is NULL");
    FAILS(usc_program_load(registry, NULL, 1, &loaded), "`packages` is NULL");
    FAILS(usc_program_load(registry, &(UscBytes){NULL, 1}, 1, &loaded), "`data` is NULL");
    FAILS(usc_program_load(registry, NULL, 0, &loaded), "there is no package to load");
    FAILS(usc_vm_new(program, NULL, NULL), "`vm` is NULL");
    FAILS(usc_tick(NULL, 1), "`vm` is NULL");
    FAILS(usc_call(vm, probe, NULL, NULL, 0, NULL), "`function` is NULL");
    FAILS(usc_call(vm, probe, "Sum", NULL, 1, NULL), "`arguments` is NULL");
    FAILS(usc_get(vm, probe, "Lives", NULL), "`value` is NULL");
    FAILS(usc_return(NULL, usc_int(1)), "`call` is NULL");
    FAILS(usc_error_new(NULL), "`message` is NULL");
    usc_error_free(NULL);
    usc_vm_free(NULL);
    usc_program_free(NULL);
    usc_registry_free(NULL);
}

static void count(void *counter) { ++*(int *)counter; }

static void objects_live_while_they_are_held(const UscProgram *program) {
    UscObject lent = 0;
    UscObject kept = 0;
    UscObject loose = 0;
    int kept_ends = 0;
    int loose_ends = 0;
    void *found = &found;
    UscVm *vm = make_vm(program, (UscOptions){.memory = 1 << 20}, &lent);
    OK(usc_keep(vm, lent, &kept));
    OK(usc_new_object(vm, "Probe", &loose));
    OK(usc_attached(vm, kept, &found));
    EXPECT(found == NULL);
    OK(usc_attach(vm, lent, &kept_ends, count));
    OK(usc_attach(vm, loose, &loose_ends, count));
    OK(usc_call(vm, kept, "Litter", NULL, 0, NULL));
    EXPECT(loose_ends == 0);

    OK(usc_flush(vm));
    FAILS(usc_attached(vm, lent, &found), stale);
    OK(usc_call(vm, kept, "Litter", NULL, 0, NULL));
    OK(usc_attached(vm, kept, &found));
    EXPECT(loose_ends == 1 && kept_ends == 0 && found == &kept_ends);

    OK(usc_release(vm, kept));
    FAILS(usc_attach(vm, kept, &loose_ends, count), stale);
    usc_vm_free(vm);
    EXPECT(loose_ends == 2 && kept_ends == 1);
}

static UscCause cause_of(const UscVm *vm, UscObject probe, const char *function) {
    UscError *error = usc_call(vm, probe, function, NULL, 0, NULL);
    EXPECT(error != NULL);
    UscCause cause = error->cause;
    usc_error_free(error);
    return cause;
}

static void a_vm_works_on_after_each_limit(const UscProgram *program) {
    UscObject probe = 0;
    uint64_t fuel = 0;
    UscVm *vm = make_vm(program, (UscOptions){.fuel = 10000, .memory = 1 << 20, .call_depth = 20}, &probe);
    EXPECT(cause_of(vm, probe, "Recurse") == USC_CAUSE_TOO_DEEP);
    EXPECT(cause_of(vm, probe, "Grab") == USC_CAUSE_OUT_OF_MEMORY);
    EXPECT(cause_of(vm, probe, "Spin") == USC_CAUSE_OUT_OF_FUEL);
    OK(usc_set_fuel(vm, 100));
    OK(usc_call(vm, probe, "Roll", NULL, 0, NULL));
    OK(usc_fuel(vm, &fuel));
    EXPECT(fuel > 0 && fuel < 100);
    usc_vm_free(vm);
}

static int32_t first_roll(const UscProgram *program, uint64_t seed) {
    UscObject probe = 0;
    UscValue roll;
    UscVm *vm = make_vm(program, (UscOptions){.seed = seed}, &probe);
    OK(usc_call(vm, probe, "Roll", NULL, 0, &roll));
    usc_vm_free(vm);
    return roll.integer;
}

static UscError *hear(void *lines, const char *text, const char *tag) {
    SAME_TEXT(text, "hello");
    SAME_TEXT(tag, "Greeting");
    count(lines);
    return NULL;
}

static UscError *refuse(void *lines, const UscError *warning) {
    (void)lines;
    EXPECT(warning->cause == USC_CAUSE_ACCESSED_NONE);
    SAME_TEXT(warning->frames[0]->function, "Probe.Stumble");
    return usc_error_new("warnings are errors here");
}

static void options_reach_the_vm(const UscProgram *program) {
    int lines = 0;
    UscObject probe = 0;
    UscSettingsFile file = {"Game.ini", "[Driving.Probe]\nLives=5\n"};
    UscOptions options = {.game = &lines, .log = hear, .warn = refuse, .settings = &file, .settings_count = 1};
    UscVm *vm = make_vm(program, options, &probe);
    EXPECT(read_int(vm, probe, "Lives") == 5);
    OK(usc_call(vm, probe, "Speak", NULL, 0, NULL));
    EXPECT(lines == 1);
    FAILS(usc_call(vm, probe, "Stumble", NULL, 0, NULL), "warnings are errors here");
    usc_vm_free(vm);
    EXPECT(first_roll(program, 1) == first_roll(program, 1) && first_roll(program, 1) != first_roll(program, 2));
}

static void options_of_an_unknown_size_are_refused(const UscProgram *program) {
    UscVm *vm = NULL;
    struct {
        UscOptions known;
        uint64_t added;
    } newer = {{.size = 0}, 0};
    FAILS(usc_vm_new(program, &newer.known, &vm), "the `size` of a UscOptions is 0, and must be sizeof(UscOptions)");
    newer.known.size = sizeof newer;
    UscError *refusal = usc_vm_new(program, &newer.known, &vm);
    EXPECT(refusal && strstr(refusal->message, "this library knows only") && !vm);
    usc_error_free(refusal);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscRegistry *registry = usc_registry_new();
    UscProgram *program = NULL;
    UscError *refusal = usc_program_load(registry, &(UscBytes){"not a package", 13}, 1, &program);
    EXPECT(refusal && !program);
    usc_error_free(refusal);
    EXPECT(build(registry, argv) == 0);
    OK(load(registry, argv, &program));

    UscObject probe = 0;
    UscVm *vm = make_vm(program, (UscOptions){.seed = 0}, &probe);
    calls_are_checked(vm, probe);
    variables_are_checked(vm, probe);
    broken_values_are_errors(vm, probe);
    null_is_an_error(registry, program, vm, probe);
    usc_vm_free(vm);

    objects_live_while_they_are_held(program);
    a_vm_works_on_after_each_limit(program);
    options_reach_the_vm(program);
    options_of_an_unknown_size_are_refused(program);
    usc_program_free(program);
    usc_registry_free(registry);
    return 0;
}
