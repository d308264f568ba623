// What the first release declared. It is never refreshed.

#ifndef USC_H
#define USC_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
typedef struct UscProgram UscProgram;
typedef struct UscRegistry UscRegistry;
typedef struct UscReply UscReply;
typedef struct UscVm UscVm;
typedef struct UscFrame {
    const char *function;
    const char *file;
    uint32_t line;
} UscFrame;
typedef uint32_t UscCause;
typedef uint32_t UscEngine;
typedef struct UscError {
    const char *message;
    const char *report;
    const struct UscFrame *const *frames;
    size_t frame_count;
    UscCause cause;
} UscError;
typedef uint64_t UscObject;
typedef struct UscBuffer {
    const float *floats;
    const uint32_t *indices;
    size_t count;
} UscBuffer;
typedef void (*UscDestructor)(void *pointer);
typedef uint32_t UscType;
typedef struct UscValue {
    UscType type;
    int32_t integer;
    float real;
    UscObject object;
    const char *text;
    const struct UscValue *items;
    size_t length;
} UscValue;
typedef struct UscCall {
    const struct UscValue *arguments;
    size_t count;
    void *game;
    const struct UscVm *vm;
    UscObject self_object;
    const struct UscValue *waiting;
    size_t waiting_count;
    const struct UscReply *reply;
} UscCall;
typedef struct UscError *(*UscSaveHook)(void *user, void *pointer, const struct UscCall *call);
typedef struct UscBytes {
    const void *data;
    size_t length;
} UscBytes;
typedef struct UscError *(*UscLoadHook)(void *user, struct UscBytes bytes, void **pointer, UscDestructor *destroy);
typedef struct UscError *(*UscCallback)(void *user, const struct UscCall *call);
typedef struct UscConstantKind {
    size_t size;
    const char *keyword;
    const char *script_type;
    const char *components;
    uint8_t opcode;
    bool asks_host;
    bool is_portable;
    UscCallback parse;
    const char *layout;
    UscCallback handler;
    const char *mnemonic;
    void *user;
} UscConstantKind;
typedef uint32_t UscFit;
typedef struct UscRestored {
    size_t size;
    UscFit fit;
    const char *const *remarks;
    size_t remark_count;
    const UscObject *kept;
    size_t kept_count;
    struct UscBytes note;
} UscRestored;
typedef struct UscLine {
    const char *speaker;
    const char *text;
    const char *id;
    bool is_choice;
} UscLine;
typedef struct UscPrompt {
    size_t size;
    const struct UscLine *const *lines;
    size_t count;
    bool has_ended;
    bool can_undo;
} UscPrompt;
typedef struct UscError *(*UscLog)(void *user, const char *text, const char *tag);
typedef struct UscError *(*UscWarn)(void *user, const struct UscError *warning);
typedef struct UscSettingsFile {
    const char *path;
    const char *text;
} UscSettingsFile;
typedef struct UscOptions {
    size_t size;
    uint64_t fuel;
    uint64_t memory;
    uint64_t seed;
    uint32_t call_depth;
    uint32_t collector_budget;
    UscEngine engine;
    bool plays_stories;
    bool skips_undo;
    void *game;
    UscLog log;
    UscWarn warn;
    const struct UscSettingsFile *settings;
    size_t settings_count;
} UscOptions;
#define USC_CAUSE_OTHER 0
#define USC_CAUSE_ACCESSED_NONE 1
#define USC_CAUSE_OUT_OF_BOUNDS 2
#define USC_CAUSE_DIVIDE_BY_ZERO 3
#define USC_CAUSE_ASSERTION_FAILED 4
#define USC_CAUSE_UNBOUND_NATIVE 5
#define USC_CAUSE_TOO_DEEP 6
#define USC_CAUSE_OUT_OF_FUEL 7
#define USC_CAUSE_OUT_OF_MEMORY 8
#define USC_ENGINE_AUTO 0
#define USC_ENGINE_INTERPRETER 1
#define USC_ENGINE_JIT 2
#define USC_FIT_EXACT 0
#define USC_FIT_RELOCATED 1
#define USC_FIT_RESTARTED 2
#define USC_VOID 0
#define USC_BOOL 1
#define USC_BYTE 2
#define USC_INT 3
#define USC_FLOAT 4
#define USC_STRING 5
#define USC_NAME 6
#define USC_OBJECT 7
#define USC_ARRAY 8
#define USC_STRUCT 9
#define USC_BYTES 10
#ifdef __cplusplus
extern "C" {
#endif // __cplusplus
struct UscError *usc_find_asset(const struct UscVm *vm, const char *path, UscObject *node);
struct UscError *usc_buffer(const struct UscVm *vm, UscObject node, struct UscBuffer *buffer);
struct UscError *usc_attach(const struct UscVm *vm, UscObject object, void *pointer, UscDestructor destroy);
struct UscError *usc_attached(const struct UscVm *vm, UscObject object, void **pointer);
struct UscError *usc_set_save_hooks(struct UscRegistry *registry, UscSaveHook save, UscLoadHook load, void *user);
struct UscError *usc_return(const struct UscCall *call, struct UscValue value);
struct UscError *usc_set_out(const struct UscCall *call, size_t index, struct UscValue value);
struct UscError *usc_wait(const struct UscCall *call, float seconds, const struct UscValue *state, size_t count);
struct UscError *usc_main(const struct UscRegistry *registry, const char *const *words, size_t count, int *status);
struct UscError *usc_add_constant_kind(struct UscRegistry *registry, const struct UscConstantKind *kind);
struct UscError *usc_error_new(const char *message);
void usc_error_free(struct UscError *error);
struct UscError *usc_add_native(struct UscRegistry *registry,
                                const char *class_name,
                                const char *declaration,
                                UscCallback function,
                                void *user);
struct UscError *usc_spawn(const struct UscVm *vm, const char *class_path, UscObject *object);
struct UscError *usc_new_object(const struct UscVm *vm, const char *class_path, UscObject *object);
struct UscError *usc_defaults(const struct UscVm *vm, const char *class_path, UscObject *object);
struct UscError *usc_find_class(const struct UscVm *vm, const char *class_path, UscObject *object);
struct UscError *usc_path(const struct UscVm *vm, UscObject object, struct UscValue *path);
struct UscError *usc_same(const struct UscVm *vm, UscObject one, UscObject other, bool *is_same);
struct UscError *usc_keep(const struct UscVm *vm, UscObject object, UscObject *kept);
struct UscError *usc_call(const struct UscVm *vm,
                          UscObject object,
                          const char *function,
                          const struct UscValue *arguments,
                          size_t count,
                          struct UscValue *result);
struct UscError *usc_notify(const struct UscVm *vm,
                            UscObject object,
                            const char *event,
                            const struct UscValue *arguments,
                            size_t count);
struct UscError *usc_get(const struct UscVm *vm, UscObject object, const char *variable, struct UscValue *value);
struct UscError *usc_set(const struct UscVm *vm, UscObject object, const char *variable, struct UscValue value);
struct UscError *usc_program_load(const struct UscRegistry *registry,
                                  const struct UscBytes *packages,
                                  size_t count,
                                  struct UscProgram **program);
void usc_program_free(struct UscProgram *program);
struct UscRegistry *usc_registry_new(void);
void usc_registry_free(struct UscRegistry *registry);
struct UscError *usc_add_type(struct UscRegistry *registry, const char *class_name, const char *declaration);
struct UscError *usc_tolerate_unregistered(struct UscRegistry *registry);
struct UscError *usc_declarations(struct UscRegistry *registry, const char *class_name, const char **source);
struct UscError *usc_save(const struct UscVm *vm, const struct UscBytes *note, struct UscBytes *save);
void usc_save_free(struct UscBytes save);
struct UscError *usc_load(const struct UscVm *vm, struct UscBytes save, struct UscRestored *restored);
struct UscError *usc_reload(const struct UscVm *vm, const struct UscProgram *program, struct UscRestored *restored);
struct UscError *usc_story_start(const struct UscVm *vm, const char *class_path);
struct UscError *usc_story_prompt(const struct UscVm *vm, struct UscPrompt *prompt);
struct UscError *usc_story_answer(const struct UscVm *vm, size_t index);
struct UscError *usc_story_history(const struct UscVm *vm, const struct UscLine *const **lines, size_t *count);
struct UscError *usc_story_undo(const struct UscVm *vm, struct UscRestored *restored);
struct UscError *usc_story_set_language(const struct UscVm *vm, const char *code, bool *is_translated);
struct UscValue usc_bool(bool value);
struct UscValue usc_byte(uint8_t value);
struct UscValue usc_int(int32_t value);
struct UscValue usc_float(float value);
struct UscValue usc_string(const char *text);
struct UscValue usc_name(const char *text);
struct UscValue usc_object(UscObject object);
struct UscValue usc_array(const struct UscValue *items, size_t length);
struct UscValue usc_struct(const struct UscValue *members, size_t length);
struct UscValue usc_bytes(const void *bytes, size_t length);
struct UscError *usc_vm_new(const struct UscProgram *program, const struct UscOptions *options, struct UscVm **vm);
void usc_vm_free(struct UscVm *vm);
struct UscError *usc_tick(const struct UscVm *vm, double seconds);
struct UscError *usc_flush(const struct UscVm *vm);
struct UscError *usc_is_idle(const struct UscVm *vm, bool *is_idle);
struct UscError *usc_fuel(const struct UscVm *vm, uint64_t *steps);
struct UscError *usc_set_fuel(const struct UscVm *vm, uint64_t steps);
struct UscError *usc_release(const struct UscVm *vm, UscObject object);
#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
#endif  /* USC_H */
