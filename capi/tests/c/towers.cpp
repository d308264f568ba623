// A game in C++: it compiles from memory, passes every type, fills a property panel, and survives a bad mod.

#include "support.h"

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Game {
    UscObject listener = 0;
    std::string callback;
    UscObject tower = 0;
    std::vector<uint64_t> warnings;
};

Game &game_of(const UscCall *call) { return *static_cast<Game *>(call->game); }

UscError *turn(void * /*user*/, const UscCall *call) {
    const UscValue *old = call->arguments[0].items;
    const UscValue turned[] = {old[1], old[2], old[0]};
    return usc_set_out(call, 0, usc_array(turned, 3));
}

UscError *flip(void * /*user*/, const UscCall *call) {
    const UscValue flipped[] = {call->arguments[0].items[1], call->arguments[0].items[0]};
    return call->arguments[1].integer == 4 ? usc_return(call, usc_struct(flipped, 2)) : nullptr;
}

UscError *halve(void * /*user*/, const UscCall *call) {
    return usc_return(call, usc_int64(usc_int64_of(call->arguments[0]) / 2));
}

UscError *total(void * /*user*/, const UscCall *call) {
    const UscValue *entry = call->arguments[0].items[0].items;
    SAME_TEXT(entry[0].text, "gold");
    return usc_return(call, usc_int(static_cast<int32_t>(entry[1].integer / usc_double_of(call->arguments[1]))));
}

UscError *listen(void * /*user*/, const UscCall *call) {
    game_of(call).callback = call->arguments[0].text;
    return usc_keep(call->vm, call->arguments[0].object, &game_of(call).listener);
}

UscError *forget(void * /*user*/, const UscCall *call) { return usc_release(call->vm, game_of(call).tower); }

UscError *hear(void *game, const UscError *warning) {
    static_cast<Game *>(game)->warnings.push_back(warning->count);
    return nullptr;
}

UscRegistry *make_registry() {
    UscRegistry *registry = usc_registry_new();
    OK(usc_add_native(registry, "Tower", "function Turn(out int Slots[3])", turn, nullptr));
    OK(usc_add_native(registry, "Tower", "function Vector2D Flip(Vector2D Spot, EShot Shot)", flip, nullptr));
    OK(usc_add_native(registry, "Tower", "function int64 Halve(int64 Bits)", halve, nullptr));
    OK(usc_add_native(registry, "Tower", "function int Total(map<string, int> Prices, double Unit)", total, nullptr));
    OK(usc_add_native(registry, "Tower", "function Listen(delegate<OnWave> Callback)", listen, nullptr));
    OK(usc_add_native(registry, "Tower", "function Forget()", forget, nullptr));
    return registry;
}

std::string contents(const std::string &path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

UscFile file(const char *path, const char *text) { return {path, {text, strlen(text)}}; }

UscProgram *compile(const UscRegistry *registry, const std::string &scripts) {
    const std::string manifest = contents(scripts + "/usc.toml");
    const std::string tower = contents(scripts + "/Game/Tower.uc");
    const UscFile game[] = {file("usc.toml", manifest.c_str()), file("Game/Tower.uc", tower.c_str())};
    UscBytes packages[2];
    UscBytes warnings;
    OK(usc_compile(registry, game, 2, &packages[0], &warnings));
    SAME_TEXT(static_cast<const char *>(warnings.data), "");
    usc_bytes_free(warnings);

    const UscFile broken[] = {{"game.usp", packages[0]}, file("Mod/Hog.uc", "class Hog extends Towr;")};
    UscError *error = usc_compile(registry, broken, 2, &packages[1], nullptr);
    EXPECT(error != nullptr && strstr(error->message, "Hog.uc:1:19: error") != nullptr);
    usc_error_free(error);
    FAILS(usc_compile(registry, broken, 1, &packages[1], nullptr), "there is no file to compile");

    const UscFile mod[] = {
        {"game.usp", packages[0]},
        file("Mod/Hog.uc", "class Hog extends Tower; var Tower Gone;"
                           "event Tick(float Delta) { Gone.Ticks = 1; while (true) {} }"),
    };
    OK(usc_compile(registry, mod, 2, &packages[1], nullptr));
    UscProgram *program = nullptr;
    OK(usc_program_load(registry, packages, 2, &program));
    usc_bytes_free(packages[0]);
    usc_bytes_free(packages[1]);
    return program;
}

int32_t read_int(const UscVm *vm, UscObject object, const char *variable) {
    UscValue value;
    OK(usc_get(vm, object, variable, &value));
    return value.integer;
}

void every_type_passes(const UscVm *vm, const Game &game) {
    SHOWS(vm, game.tower, "Show", "7 549755813888 4 2 0");
    OK(usc_flush(vm));
    UscValue value = usc_int(3);
    OK(usc_call(vm, game.listener, game.callback.c_str(), &value, 1, &value));
    EXPECT(value.integer == 3);
    OK(usc_set(vm, game.tower, "OnWave", usc_delegate(game.listener, "Count")));
    OK(usc_get(vm, game.tower, "OnWave", &value));
    EXPECT(value.type == USC_DELEGATE && strcmp(value.text, "Count") == 0);

    const UscValue costs[] = {usc_int(10), usc_int(20)};
    UscValue members[] = {usc_array(costs, 2), usc_byte(4)};
    OK(usc_set(vm, game.tower, "Next", usc_struct(members, 2)));
    OK(usc_get(vm, game.tower, "Next", &value));
    EXPECT(value.items[0].length == 2 && value.items[0].items[1].integer == 20);
    members[0].length = 1;
    FAILS(usc_set(vm, game.tower, "Next", usc_struct(members, 2)),
          "Next: the host gave 1 elements, and the static array has 2");

    const UscValue spot[] = {usc_float(1), usc_float(2), usc_float(3)};
    UscValue arguments[] = {usc_int(4), usc_struct(spot, 3), UscValue()};
    OK(usc_call_out(vm, game.tower, "Aim", arguments, 3, &value));
    EXPECT(value.integer == 1 && arguments[0].integer == 4 && arguments[1].items[2].real == 7);
    SAME_TEXT(arguments[2].text, "level 4");
}

const UscDeclaration *member(const UscDeclaration *owner, const std::string &name) {
    for (size_t index = 0; index < owner->member_count; index++) {
        if (owner->members[index]->name == name) {
            return owner->members[index];
        }
    }
    EXPECT(false);
    return nullptr;
}

void a_panel_is_filled(const UscProgram *program, const UscVm *vm, UscObject tower) {
    UscValue text;
    const UscDeclaration *found = nullptr;
    OK(usc_class_path(vm, tower, &text));
    OK(usc_describe(program, text.text, &found));
    SAME_TEXT(found->doc, "Shoots at creeps.");
    SAME_TEXT(found->parent, "Engine.Actor");
    SAME_TEXT(found->modifiers[0], "placeable");
    const UscDeclaration *range = member(found, "Range");
    EXPECT(range->kind == USC_KIND_VARIABLE && range->type->value_type == USC_FLOAT);
    SAME_TEXT(range->doc, "In metres.");
    SAME_TEXT(range->categories[0], "Combat");
    SAME_TEXT(range->metadata[0].key, "ClampMin");
    SAME_TEXT(member(found, "Next")->type->declaration, "Game.Tower.Upgrade");
    EXPECT(member(member(found, "Upgrade"), "Costs")->type->length == 2);
    EXPECT(member(member(found, "EShot"), "Flame")->number == 4);
    const UscTypeInfo *kills = member(found, "Kills")->type;
    EXPECT(kills->key->value_type == USC_NAME && kills->element->element->value_type == USC_INT);
    SAME_TEXT(member(member(found, "Aim"), "Spot")->modifiers[0], "out");
    usc_declaration_free(found);

    OK(usc_describe(program, nullptr, &found));
    SAME_TEXT(member(found, "Hog")->path, "Mod.Hog");
    usc_declaration_free(found);
    FAILS(usc_describe(program, "Tower.Moat", &found), "nothing is declared as Tower.Moat");

    OK(usc_set_text(vm, tower, "Next", "(Shot=Stone)"));
    OK(usc_get_text(vm, tower, "Next", &text));
    SAME_TEXT(text.text, "(Costs=(10,20),Shot=Stone)");
    FAILS(usc_set_text(vm, tower, "Next", "(Shot=Ice)"), "`(Shot=Ice)` does not fit Next");
    FAILS(usc_set_text(vm, tower, "Moat", "1"), "the object has no variable Moat");
}

void a_latent_function_is_started(const UscVm *vm, UscObject tower) {
    bool is_building = true;
    OK(usc_start(vm, tower, "Build"));
    for (const int32_t stage : {1, 1, 2}) {
        OK(usc_tick(vm, 0.3));
        OK(usc_has_unfinished_code(vm, tower, &is_building));
        EXPECT(read_int(vm, tower, "Stage") == stage && is_building == (stage == 1));
    }
}

void a_mod_hurts_only_itself(const UscVm *vm, Game &game) {
    UscObject actor = 0;
    uint32_t ids[3];
    const char *classes[] = {"Hog", "Hog", "Tower"};
    for (int index = 0; index < 3; index++) {
        OK(usc_spawn(vm, classes[index], &actor));
        OK(usc_actor_id(vm, actor, &ids[index]));
    }
    for (int tick = 0; tick < 6; tick++) {
        UscError *error = usc_tick(vm, 0.1);
        EXPECT(error != nullptr && error->cause == USC_CAUSE_OUT_OF_FUEL && error->actor_id == ids[0]);
        EXPECT(error->other_count == 1 && error->others[0]->actor_id == ids[1]);
        SAME_TEXT(error->others[0]->object_name, "Hog_1");
        usc_error_free(error);
    }
    OK(usc_find_actor(vm, ids[2], &actor));
    EXPECT(read_int(vm, actor, "Ticks") == 6);
    OK(usc_flush_warnings(vm));
    EXPECT(game.warnings == std::vector<uint64_t>({1, 1, 1, 1, 1, 10, 12}));
}

} // namespace

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscRegistry *registry = make_registry();
    UscProgram *program = compile(registry, argv[1]);
    Game game;
    const UscPackageFuel budget = {"Mod", 5000};
    UscOptions options = UscOptions();
    options.size = sizeof options;
    options.game = &game;
    options.warn = hear;
    options.actor_fuel = 1000;
    options.package_fuel = &budget;
    options.package_fuel_count = 1;
    UscVm *vm = nullptr;
    OK(usc_vm_new(program, &options, &vm));
    OK(usc_spawn(vm, "Tower", &game.tower));
    OK(usc_keep(vm, game.tower, &game.tower));

    every_type_passes(vm, game);
    a_panel_is_filled(program, vm, game.tower);
    a_latent_function_is_started(vm, game.tower);
    a_mod_hurts_only_itself(vm, game);
    OK(usc_call(vm, game.tower, "Destroy", nullptr, 0, nullptr));
    FAILS(usc_release(vm, game.tower), "the host used an object that it no longer holds");

    usc_vm_free(vm);
    usc_program_free(program);
    usc_registry_free(registry);
    return 0;
}
