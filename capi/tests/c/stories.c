// Plays the example story: lines, a menu, undo, and a save that holds the history.

#include "support.h"

static UscPrompt next_prompt(const UscVm *vm) {
    UscPrompt prompt = {.size = sizeof prompt};
    OK(usc_tick(vm, 0.1));
    OK(usc_story_prompt(vm, &prompt));
    return prompt;
}

static UscPrompt answer(const UscVm *vm, size_t index) {
    OK(usc_story_answer(vm, index));
    return next_prompt(vm);
}

static UscBytes play_to_the_soup(const UscVm *vm) {
    OK(usc_story_start(vm, "Inn"));
    UscPrompt prompt = next_prompt(vm);
    EXPECT(prompt.count == 1 && !prompt.lines[0]->speaker && !prompt.has_ended && !prompt.can_undo);
    SAME_TEXT(prompt.lines[0]->text, "Rain drums on the roof of the inn.");
    FAILS(usc_story_answer(vm, 1), "no menu with a choice 1 is waiting");
    FAILS(usc_story_undo(vm, NULL), "there is no step to undo");

    prompt = answer(vm, 0);
    SAME_TEXT(prompt.lines[0]->speaker, "Odo");
    prompt = answer(vm, 0);
    EXPECT(prompt.count == 2 && prompt.lines[1]->is_choice && prompt.can_undo);
    SAME_TEXT(answer(vm, 1).lines[0]->text, "Then mind the step on your way out.");
    FAILS(usc_story_undo(vm, &(UscRestored){.size = 0}),
          "the `size` of a UscRestored is 0, and must be sizeof(UscRestored)");
    OK(usc_story_undo(vm, NULL));
    SAME_TEXT(answer(vm, 0).lines[0]->text, "It is hot, and mostly turnip.");

    UscBytes save;
    FAILS(usc_save(vm, &(UscBytes){"", 0}, &save), "a VM that plays stories takes no note");
    OK(usc_save(vm, NULL, &save));
    return save;
}

static void play_on_without_undo(const UscVm *vm, UscBytes save) {
    const UscLine *const *history = NULL;
    size_t count = 0;
    bool is_translated = true;
    OK(usc_load(vm, save, NULL));
    OK(usc_story_history(vm, &history, &count));
    EXPECT(count == 3 && history[2]->is_choice && !history[1]->is_choice);
    SAME_TEXT(history[2]->text, "Soup, for two coins");
    OK(usc_story_set_language(vm, "fr", &is_translated));
    EXPECT(!is_translated);

    SAME_TEXT(answer(vm, 0).lines[0]->text, "You have 1 coins. What will it be?");
    EXPECT(answer(vm, 0).count == 1);
    answer(vm, 0);
    UscPrompt prompt = answer(vm, 0);
    EXPECT(prompt.count == 0 && prompt.has_ended && !prompt.can_undo);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscOptions options = {.size = sizeof options, .plays_stories = true};
    UscVm *first = start(usc_registry_new(), argv, &options);
    options.skips_undo = true;
    UscVm *second = start(usc_registry_new(), argv, &options);
    UscVm *plain = start(usc_registry_new(), argv, NULL);
    UscBytes save = play_to_the_soup(first);
    play_on_without_undo(second, save);
    FAILS(usc_story_start(plain, "Inn"), "this VM was made without `plays_stories`");
    usc_save_free(save);
    usc_vm_free(first);
    usc_vm_free(second);
    usc_vm_free(plain);
    return 0;
}
