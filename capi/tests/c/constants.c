// Constant kinds: plain, with a parse step, and with each sort of handler.

#include "support.h"

typedef struct {
    bool refuses_to_parse;
    bool refuses_to_load;
    int squares;
} Steps;

static UscError *square(void *user, const UscCall *call) {
    Steps *steps = user;
    UscValue sides[] = {call->arguments[0], call->arguments[0]};
    steps->squares++;
    return steps->refuses_to_load ? usc_error_new("no squares today") : usc_return(call, usc_struct(sides, 2));
}

static UscError *reverse(void *user, const UscCall *call) {
    const Steps *steps = user;
    const UscValue *text = &call->arguments[0];
    char bytes[16];
    if (steps->refuses_to_parse || text->length > sizeof bytes) {
        return usc_error_new("it cannot be reversed");
    }
    for (size_t at = 0; at < text->length; at++) {
        bytes[at] = text->text[text->length - 1 - at];
    }
    UscValue payload = usc_bytes(bytes, text->length);
    return usc_return(call, usc_struct(&payload, 1));
}

static UscError *as_string(void *user, const UscCall *call) {
    (void)user;
    EXPECT(call->arguments[0].type == USC_BYTES && !call->vm && !call->game);
    return usc_return(call, usc_string(call->arguments[0].text));
}

static UscError *ticket(void *user, const UscCall *call) {
    (void)user;
    int *left = call->game;
    char text[32];
    if (*left == 0) {
        return usc_error_new("sold out");
    }
    (void)snprintf(text, sizeof text, "%s%d", call->arguments[0].text, --*left);
    return usc_return(call, usc_string(text));
}

static UscError *heights(void *user, const UscCall *call) {
    (void)user;
    const UscValue *points = &call->arguments[1];
    EXPECT(call->count == 2 && call->arguments[0].integer == 1 && points->type == USC_ARRAY && points->length == 2);
    UscValue all[] = {points->items[0].items[1], points->items[1].items[1]};
    return usc_return(call, usc_array(all, 2));
}

static UscError *sized(void *user, const UscCall *call) {
    (void)user;
    UscObject made = 0;
    OK(usc_new_object(call->vm, "Probe", &made));
    OK(usc_set(call->vm, made, "Size", call->arguments[0]));
    return usc_return(call, usc_object(made));
}

static UscRegistry *make_registry(Steps *steps) {
    const size_t size = sizeof(UscConstantKind);
    UscConstantKind kinds[] = {
        {size, "span", "Vector2D", "float X, float Y", 0xC0, .is_portable = true},
        {size, "square", "Vector2D", "float Side", 0xC1, .handler = square, .user = steps},
        {size, "reversed", "string", "string Text", 0xC2, .parse = reverse, .layout = "bytes Reversed",
         .handler = as_string, .user = steps},
        {size, "ticket", "string", "string Prefix", 0xC3, .handler = ticket, .asks_host = true,
         .mnemonic = "Ticket"},
        {size, "route", "Route", "EPace Pace, Vector2D... Points", 0xC4, .is_portable = true},
        {size, "secs", .opcode = 0xC5, .script_handler = "Clock.Millis"},
        {size, "heights", "array<float>", "EPace Pace, Vector2D... Points", 0xC6, .handler = heights},
        {size, "sized", "Probe", "int Size", 0xC7, .handler = sized, .asks_host = true},
    };
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_type(registry, NULL, "struct Vector2D { var float X, Y; }"));
    for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++) {
        OK(usc_add_constant_kind(registry, &kinds[at]));
    }
    return registry;
}

static void steps_can_refuse(char **argv) {
    Steps steps = {.refuses_to_load = true};
    UscRegistry *registry = make_registry(&steps);
    UscProgram *program = NULL;
    FAILS(load(registry, argv, &program), "square: no squares today");
    steps = (Steps){.refuses_to_parse = true};
    EXPECT(build(registry, argv) == 1);
    usc_registry_free(registry);
}

static void a_missing_or_broken_kind_is_refused(char **argv) {
    UscRegistry *registry = usc_registry_new();
    UscProgram *program = NULL;
    FAILS(load(registry, argv, &program), "the package uses the constant kind `square`, which this host does not have\n"
          "the package uses the constant kind `reversed`, which this host does not have\n"
          "the package uses the constant kind `ticket`, which this host does not have\n"
          "the package uses the constant kind `heights`, which this host does not have\n"
          "the package uses the constant kind `sized`, which this host does not have");

    UscConstantKind kind = {sizeof kind, "dice", "int", "int Sides", 0x2B, .user = NULL};
    FAILS(usc_add_constant_kind(registry, &kind),
          "cannot add the constant kind `dice`: opcode 0x2B belongs to `vec2D`; opcode 0xC0 is free");
    kind.asks_host = true;
    FAILS(usc_add_constant_kind(registry, &kind), "`handler` is NULL");
    kind.parse = reverse;
    FAILS(usc_add_constant_kind(registry, &kind), "`layout` is NULL");
    kind.components = "Actor Who";
    FAILS(usc_add_constant_kind(registry, &kind), "a literal cannot have a part of the type `Actor`");
    usc_registry_free(registry);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    Steps steps = {.squares = 0};
    int tickets = 3;
    UscOptions options = {.size = sizeof options, .game = &tickets};
    UscVm *vm = start(make_registry(&steps), argv, &options);
    UscObject probe = 0;
    OK(usc_defaults(vm, "Probe", &probe));

    // Once in the build, and once in the load.
    EXPECT(steps.squares == 2);
    SHOWS(vm, probe, "Fixed", "2.0000 3.0000 3.0000");
    EXPECT(steps.squares == 2);
    SHOWS(vm, probe, "Variable", "desserts");
    SHOWS(vm, probe, "Composed", "3.0000 2000");
    SHOWS(vm, probe, "Listed", "2.0000 4.0000");
    SHOWS(vm, probe, "Made", "7");
    SHOWS(vm, probe, "Asked", "a2 a1");
    FAILS(usc_call(vm, probe, "Asked", NULL, 0, NULL), "ticket: sold out");
    usc_vm_free(vm);

    a_missing_or_broken_kind_is_refused(argv);
    steps_can_refuse(argv);
    return 0;
}
