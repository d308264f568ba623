// Staging, input, a disabled choice, and a memory that goes from one VM to another.

#include "support.h"

static UscPrompt next_prompt(const UscVm *vm) {
    UscPrompt prompt = {.size = sizeof prompt};
    OK(usc_tick(vm, 0.1));
    OK(usc_story_prompt(vm, &prompt));
    return prompt;
}

static const char *background(UscPrompt prompt) {
    return usc_story_cell(prompt.stage, prompt.stage_count, "background");
}

static void play(const UscVm *vm, bool is_seen, const char *last_line) {
    OK(usc_story_start(vm, "Staged"));
    UscPrompt prompt = next_prompt(vm);
    const UscLine *line = prompt.lines[0];
    EXPECT(line->is_seen == is_seen && line->cell_count == 1);
    SAME_TEXT(line->input, "Ines");
    SAME_TEXT(usc_story_cell(line->cells, line->cell_count, "Portrait"), "odo_calm");
    EXPECT(!usc_story_cell(line->cells, line->cell_count, "Background"));
    SAME_TEXT(background(prompt), "inn");

    OK(usc_story_type(vm, "Zed"));
    prompt = next_prompt(vm);
    EXPECT(prompt.lines[0]->is_disabled && !prompt.lines[1]->is_disabled && !prompt.lines[0]->input);
    SAME_TEXT(prompt.lines[0]->cells[0]->text, "bowl");
    FAILS(usc_story_answer(vm, 0), "the choice 0 is disabled");
    FAILS(usc_story_type(vm, "Zed"), "no input is waiting");
    OK(usc_story_answer(vm, 1));
    prompt = next_prompt(vm);
    SAME_TEXT(prompt.lines[0]->text, last_line);
    SAME_TEXT(background(prompt), "attic");
    OK(usc_story_undo(vm, NULL));
    SAME_TEXT(background(next_prompt(vm)), "inn");

    const UscLine *const *history = NULL;
    size_t count = 0;
    OK(usc_story_history(vm, &history, &count));
    EXPECT(count == 2 && history[0]->cell_count == 1 && history[1]->is_typed);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscOptions options = {.size = sizeof options, .plays_stories = true};
    UscVm *first = start(usc_registry_new(), argv, &options);
    UscVm *second = start(usc_registry_new(), argv, &options);
    play(first, false, "Night 1, Zed.");

    UscBytes memory;
    OK(usc_story_memory(first, &memory));
    FAILS(usc_story_set_memory(second, (UscBytes){"notes", 5}), "this is not a story's memory");
    OK(usc_story_set_memory(second, memory));
    play(second, true, "Night 2, Zed.");
    usc_bytes_free(memory);
    usc_vm_free(first);
    usc_vm_free(second);
    return 0;
}
