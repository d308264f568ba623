// What the C tests share. Each is run as `test SCRIPTS PACKAGE.usp`, and exits at its first failure.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <usc.h>

#define EXPECT(condition) expect(__LINE__, (condition), #condition)
#define OK(error) expect_success(__LINE__, (error))
#define FAILS(error, message) expect_error(__LINE__, (error), (message))
#define SAME_TEXT(found, wanted) expect_text(__LINE__, (found), (wanted))
#define SHOWS(vm, object, function, wanted) expect_shown(__LINE__, (vm), (object), (function), (wanted))

enum { PATH_SIZE = 4096 };

static inline void expect(int line, bool holds, const char *problem) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s\n", line, problem);
        exit(EXIT_FAILURE);
    }
}

static inline void expect_text(int line, const char *found, const char *wanted) {
    expect(line, found != NULL, "there is no text");
    expect(line, strcmp(found, wanted) == 0, found);
}

static inline void expect_success(int line, const UscError *error) {
    expect(line, !error, error ? error->report : "");
}

static inline void expect_error(int line, UscError *error, const char *message) {
    expect(line, error != NULL, "there is no error");
    expect_text(line, error->message, message);
    usc_error_free(error);
}

static inline void expect_shown(int line, const UscVm *vm, UscObject object, const char *function, const char *wanted) {
    UscValue shown;
    expect_success(line, usc_call(vm, object, function, NULL, 0, &shown));
    expect_text(line, shown.text, wanted);
}

static inline int build(const UscRegistry *registry, char **argv) {
    const char *words[] = {"test", "build", argv[1], "-o", argv[2]};
    int status = -1;
    OK(usc_main(registry, words, 5, &status));
    return status;
}

// Builds a folder of the scripts. With a game to build against, that gives a mod.
static inline void build_folder(const UscRegistry *registry, const char *scripts, const char *folder,
                                const char *package, const char *game) {
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", scripts, folder);
    const char *words[] = {"test", "build", path, "-o", package, "--against", game};
    int status = -1;
    OK(usc_main(registry, words, game ? 7 : 5, &status));
    EXPECT(status == 0);
}

// The bytes last until the next call with the same slot.
static inline UscBytes read_file(const char *path, int slot) {
    static char slots[2][1 << 20];
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    UscBytes contents = {slots[slot], fread(slots[slot], 1, sizeof slots[slot], file)};
    EXPECT(fclose(file) == 0);
    return contents;
}

static inline UscError *load(const UscRegistry *registry, char **argv, UscProgram **program) {
    UscBytes package = read_file(argv[2], 0);
    return usc_program_load(registry, &package, 1, program);
}

// It frees the registry and the program, which the VM must outlive unharmed.
static inline UscVm *start(UscRegistry *registry, char **argv, const UscOptions *options) {
    UscProgram *program = NULL;
    UscVm *vm = NULL;
    EXPECT(build(registry, argv) == 0);
    OK(load(registry, argv, &program));
    usc_registry_free(registry);
    OK(usc_vm_new(program, options, &vm));
    usc_program_free(program);
    return vm;
}

#endif
