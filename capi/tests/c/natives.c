// Natives of every form, and what happens when one breaks its own declaration.

#include "support.h"

static UscVm *owner;

static UscError *describe(void *user, const UscCall *call) {
    const UscValue *given = call->arguments;
    char text[80];
    EXPECT(call->count == 6 && given[3].type == USC_STRING && given[4].type == USC_NAME);
    (void)snprintf(text, sizeof text, "%s%d/%d/%g/%s/%s/%d", (const char *)user, (int)given[0].integer,
                   (int)given[1].integer, given[2].real, given[3].text, given[4].text,
                   given[5].type == USC_VOID ? -1 : (int)given[5].integer);
    return usc_return(call, usc_string(text));
}

static UscError *mirror(void *user, const UscCall *call) {
    (void)user;
    const UscValue *vector = call->arguments[0].items;
    const UscValue *rotator = call->arguments[1].items;
    UscValue mirrored[] = {vector[2], vector[1], vector[0]};
    UscValue turned[] = {rotator[1], rotator[0], rotator[2]};
    FAILS(usc_set_out(call, 0, usc_struct(mirrored, 3)), "argument 0 is not `out`");
    FAILS(usc_set_out(call, 2, usc_struct(mirrored, 3)), "argument 2 is not `out`");
    OK(usc_set_out(call, 1, usc_struct(turned, 3)));
    return usc_return(call, usc_struct(mirrored, 3));
}

static UscError *enrich(void *user, const UscCall *call) {
    (void)user;
    const UscValue *loot = call->arguments[0].items;
    EXPECT(loot[1].type == USC_ARRAY && loot[1].length == 1 && call->arguments[1].integer == 0);
    UscValue tags[] = {loot[1].items[0], usc_name("New")};
    UscValue richer[] = {usc_int(loot[0].integer * 10), usc_array(tags, 2)};
    OK(usc_set_out(call, 0, usc_struct(richer, 2)));
    return usc_return(call, usc_byte(1));
}

static UscError *add(void *user, const UscCall *call) {
    (void)user;
    return usc_return(call, usc_int(call->arguments[0].items[0].integer + call->arguments[1].integer));
}

static UscError *upto(void *user, const UscCall *call) {
    (void)user;
    UscValue next = usc_int(call->arguments[0].integer + 1);
    OK(usc_set_out(call, 0, next));
    OK(usc_set_out(call, 2, next));
    return usc_return(call, usc_bool(next.integer <= call->arguments[1].integer));
}

static UscError *relay(void *user, const UscCall *call) {
    (void)user;
    FAILS(usc_flush(owner), "this UscVm is busy; a native must use the one in its UscCall");
    FAILS(usc_tick(call->vm, 1), "only the owner of the VM can do this, and not a native");
    usc_vm_free(owner);
    UscValue result;
    UscError *error = usc_call(call->vm, call->self_object, call->arguments[0].text, &call->arguments[1], 1, &result);
    return error ? error : usc_return(call, result);
}

static UscError *misbehave(void *user, const UscCall *call) {
    (void)user;
    switch (call->arguments[0].integer) {
    case 0:
        return usc_return(call, usc_string("seven"));
    case 1:
        return usc_wait(call, 1, NULL, 0);
    default:
        return NULL;
    }
}

static UscError *rest(void *user, const UscCall *call) {
    (void)user;
    UscValue self = usc_object(call->self_object);
    UscValue state = usc_bytes("awake", 5);
    FAILS(usc_wait(call, 1, &self, 1), "the host gave object, and only plain data fits here");
    return call->waiting ? usc_return(call, usc_string(call->waiting[0].text)) : usc_wait(call, 2, &state, 1);
}

static UscRegistry *make_registry(void) {
    static char prefix[] = "#";
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_type(registry, "Probe", "enum EMood { Calm, Wild };"));
    OK(usc_add_type(registry, "Probe", "struct Loot { var int Gold; var array<name> Tags; }"));
    OK(usc_add_native(registry, "Probe",
                      "function string Describe(bool B, byte Y, float F, string S, name N, optional int I)", describe,
                      prefix));
    OK(usc_add_native(registry, "Probe", "static function vector Mirror(vector V, out Rotator R)", mirror, NULL));
    OK(usc_add_native(registry, "Probe", "native final function EMood Enrich(out Loot L, EMood M);", enrich, NULL));
    OK(usc_add_native(registry, "Probe", "static operator(20) int + (Loot L, int Coins)", add, NULL));
    OK(usc_add_native(registry, "Probe", "iterator function Upto(int Last, out int N)", upto, NULL));
    OK(usc_add_native(registry, "Probe", "function Probe Relay(name Callee, class<Actor> Kind)", relay, NULL));
    OK(usc_add_native(registry, "Probe", "latent function string Rest()", rest, NULL));
    return registry;
}

static void declarations_are_written(void) {
    UscRegistry *registry = make_registry();
    const char *source = NULL;
    OK(usc_declarations(registry, "Probe", &source));
    SAME_TEXT(source, "enum EMood { Calm, Wild };\n"
                      "struct Loot { var int Gold; var array<name> Tags; };\n"
                      "native final function string Describe(bool B, byte Y, float F, string S, name N, "
                      "optional int I);\n"
                      "native static final function vector Mirror(vector V, out Rotator R);\n"
                      "native final function EMood Enrich(out Loot L, EMood M);\n"
                      "native static final operator(20) int +(Loot L, int Coins);\n"
                      "native final iterator function Upto(int Last, out int N);\n"
                      "native final function Probe Relay(name Callee, class<Actor> Kind);\n"
                      "native final latent function string Rest();\n");
    usc_registry_free(registry);
}

static void loading_checks_declarations(char **argv) {
    UscRegistry *registry = make_registry();
    UscProgram *program = NULL;
    OK(usc_tolerate_unregistered(registry));
    OK(load(registry, argv, &program));
    usc_program_free(program);
    OK(usc_add_native(registry, "Probe", "function int Misbehave(float How)", misbehave, NULL));
    FAILS(load(registry, argv, &program), "the scripts' natives do not match the host's:\n"
                                          "  Probe.Misbehave\n"
                                          "      declared: native function int Misbehave(int How);\n"
                                          "    registered: native final function int Misbehave(float How);");
    usc_registry_free(registry);
}

static void a_wrong_answer_is_an_error(UscObject probe) {
    UscValue how = usc_int(0);
    FAILS(usc_call(owner, probe, "Misbehave", &how, 1, NULL), "the host gave string, and the script needs int");
    how = usc_int(1);
    FAILS(usc_call(owner, probe, "Misbehave", &how, 1, NULL), "only a native that is declared latent can wait");
    how = usc_int(2);
    OK(usc_call(owner, probe, "Misbehave", &how, 1, &how));
    EXPECT(how.type == USC_INT && how.integer == 0);
}

static void an_error_passes_through_a_native(UscObject probe) {
    UscError *error = usc_call(owner, probe, "FailsInside", NULL, 0, NULL);
    EXPECT(error && error->cause == USC_CAUSE_ASSERTION_FAILED && error->frame_count == 3);
    SAME_TEXT(error->frames[0]->function, "Probe.Refuses");
    SAME_TEXT(error->frames[1]->function, "Probe.Relay");
    EXPECT(strstr(error->frames[0]->file, "Probe.uc") && error->frames[0]->line == 52 && !error->frames[1]->file);
    usc_error_free(error);
}

static void a_latent_native_waits(UscObject probe) {
    const char *after_each_second[] = {"", "", "awake"};
    for (int tick = 0; tick < 3; tick++) {
        UscValue rested;
        OK(usc_tick(owner, 1));
        OK(usc_get(owner, probe, "Rested", &rested));
        SAME_TEXT(rested.text, after_each_second[tick]);
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscRegistry *registry = make_registry();
    OK(usc_add_native(registry, "Probe", "function int Misbehave(int How)", misbehave, NULL));
    owner = start(registry, argv, NULL);
    UscObject probe = 0;
    OK(usc_spawn(owner, "Probe", &probe));
    OK(usc_keep(owner, probe, &probe));

    SHOWS(owner, probe, "Scalars", "#1/200/1.5/é/Bob/-1 #0/0/0//None/7");
    SHOWS(owner, probe, "Geometry", "3.00,2.00,1.00 5 0");
    SHOWS(owner, probe, "Structs", "Wild 21 Old New");
    SHOWS(owner, probe, "Iterates", "123");
    SHOWS(owner, probe, "CallsBack", "True");
    a_wrong_answer_is_an_error(probe);
    an_error_passes_through_a_native(probe);
    a_latent_native_waits(probe);
    usc_vm_free(owner);

    declarations_are_written();
    loading_checks_declarations(argv);
    return 0;
}
