// The C API of usc, for C99 and C++. The manual is docs/c-api.md.
//
// Errors     A function that gives a `UscError *` gives NULL on success. You own the error: free it, or return it from
//            a callback. After an error, the function's outputs are unchanged.
// Pointers   NULL is an error, except where a comment allows it and for a list of length zero. Any other pointer must
//            be valid for its type and length.
// Inputs     usc copies the text, bytes and values that you pass before it returns. Text is UTF-8.
// Loans      The text, items and objects in a value from usc are lent. In a callback they last until it returns.
//            Elsewhere they last until the VM next ticks, flushes, saves or loads. `usc_keep` holds an object longer.
// Callbacks  A callback must return: no `longjmp` and no exception may leave it. Its `user` pointer must stay valid
//            until the registry, and every program and VM that came from it, is freed. It must not change or free the
//            registry.
// Threads    Any number of threads can share a program, or a registry that none of them changes. A VM can move between
//            threads, and is used by one at a time.
// Versions   A host that is built with this header works with every later library. A struct that starts with `size`,
//            or that only usc makes, may gain fields at its end: set the `size` of the first kind, and pass the second
//            only by the pointer that you were given. The other structs never change.

#ifndef USC_H
#define USC_H

// Generated from capi/src. To refresh it, run: UPDATE_HEADER=1 cargo test -p usc-capi --test header

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A verified game and its mods, bound to a registry's natives and constant kinds.
typedef struct UscProgram UscProgram;

// The natives, types and constant kinds of a host.
typedef struct UscRegistry UscRegistry;

// Where usc collects a callback's answer.
typedef struct UscReply UscReply;

// One running instance of a program, with its own objects, clock and random numbers.
//
// While it runs it is busy, and using it is an error. A native uses the one in its `UscCall` instead.
typedef struct UscVm UscVm;

// One call on the script stack. Only usc makes one.
typedef struct UscFrame {
    // `Class.Function`, `Class.State.Function`, or `Class.State` for state code.
    const char *function;
    // NULL for a native.
    const char *file;
    // From 1, or 0 for a native.
    uint32_t line;
} UscFrame;

// What kind of problem an error is: one of `USC_CAUSE_*`. Later versions may add more.
typedef uint32_t UscCause;

// An error or a warning. Only usc makes one, and what it points to lives as long as it does.
typedef struct UscError {
    // What happened.
    const char *message;
    // The message, then a line for each call.
    const char *report;
    // The script calls that were running, innermost first.
    const struct UscFrame *const *frames;
    size_t frame_count;
    UscCause cause;
    // The name of the object whose code was running, or NULL.
    const char *object_name;
    // 1, or for a warning that stands for its repeats, how often it has come in all.
    uint64_t count;
    // For the error of a tick: the later errors of that tick. Do not free them.
    const struct UscError *const *others;
    size_t other_count;
    // For `usc_find_actor`: the actor whose turn it was, or else the first that the host's call reached. 0 if none.
    uint32_t actor_id;
} UscError;

// A handle to a script object or class. Zero is `None`. Using one that has run out is an error, and never a crash.
// One object can have many handles, so compare them with `usc_same`.
typedef uint64_t UscObject;

// The numbers of an asset's buffer. One of the two pointers is NULL. They last until the VM is freed or reloaded.
typedef struct UscBuffer {
    const float *floats;
    const uint32_t *indices;
    size_t count;
} UscBuffer;

// Destroys a pointer that was attached to an object. It must not use the VM.
typedef void (*UscDestructor)(void *pointer);

// Which fields of a `UscValue` count. Later versions may add more, for values that cannot pass today.
typedef uint32_t UscType;

// A value of any type. It owns nothing. In one that usc makes, the fields that do not count are zero.
typedef struct UscValue {
    UscType type;
    int32_t integer;
    float real;
    UscObject object;
    // Text from usc also ends in a zero byte, which `length` does not count.
    const char *text;
    const struct UscValue *items;
    // The number of bytes or items.
    size_t length;
} UscValue;

// One call of a callback. Only usc makes one. It lasts until the callback returns, as does all that it points to.
typedef struct UscCall {
    // They have the declared types, but for an `optional` one that is left out, which is `USC_VOID`.
    const struct UscValue *arguments;
    size_t count;
    // The `game` of the VM's options. It is NULL under `usc_main`, and where no VM runs.
    void *game;
    // In a native, or in a handler that may take or give an object: its access to the VM.
    const struct UscVm *vm;
    // In a native: the object that it was called on.
    UscObject self_object;
    // In a latent native: the state that it gave to `usc_wait`, or NULL in its first call.
    const struct UscValue *waiting;
    size_t waiting_count;
    // Private to usc.
    const struct UscReply *reply;
} UscCall;

// Writes down an attached pointer, with `usc_return(call, usc_bytes(...))`. An error fails the save.
typedef struct UscError *(*UscSaveHook)(void *user, void *pointer, const struct UscCall *call);

// Some bytes, such as those of a file.
typedef struct UscBytes {
    const void *data;
    size_t length;
} UscBytes;

// Makes a pointer anew from its bytes, which are as untrusted as their save. An error refuses the save, and then the
// pointers that were made for it are destroyed.
typedef struct UscError *(*UscLoadHook)(void *user, struct UscBytes bytes, void **pointer, UscDestructor *destroy);

// A file of a project.
typedef struct UscFile {
    // From the project's folder, as in `usc.toml` or `Game/Tower.uc`. usc opens no file.
    const char *path;
    struct UscBytes contents;
} UscFile;

// A native, or a step of a constant kind. It returns NULL, or an error that usc then owns.
typedef struct UscError *(*UscCallback)(void *user, const struct UscCall *call);

// A kind of literal, written `keyword(components)`. All after `opcode` may be zero.
typedef struct UscConstantKind {
    // Set it to `sizeof(UscConstantKind)`.
    size_t size;
    const char *keyword;
    // The literal's type as a script names it, such as `int` or `Color`.
    const char *script_type;
    // What goes between the parentheses, such as `EElement Element, Vector... Points`, where the last one repeats.
    // With `parse`, each is a bool, a number, a string or a name.
    const char *components;
    // The byte that starts the literal in bytecode. Those from 0xC0 are for games.
    uint8_t opcode;
    // Whether `handler` runs at each evaluation, with the VM's `game`, and not at load.
    bool asks_host;
    // Whether a host that lacks the kind can load packages that use it. A kind with a handler never is.
    bool is_portable;
    // Runs in the compiler, on any thread. It returns the payload as a `USC_STRUCT` of `layout`, or a compile error.
    // Without it, the components are the payload.
    UscCallback parse;
    // The parts of the payload, such as `byte R, byte G`. A part may be `bytes`. It goes with `parse`.
    const char *layout;
    // Takes the payload and returns the value, once for each distinct payload when a package loads. A component that
    // repeats is one `USC_ARRAY`. Without it, each part goes into the member of its name.
    UscCallback handler;
    // The name in dumps.
    const char *mnemonic;
    // Passed to `parse` and `handler`.
    void *user;
    // A static script function, such as `Clock.Millis`, whose declaration takes the place of `script_type` and
    // `components`. It is the handler, and any runtime loads the kind.
    const char *script_handler;
} UscConstantKind;

// How scripts are run: one of `USC_ENGINE_*`.
typedef uint32_t UscEngine;

// Takes a line of the log, with no line end. `tag` may be NULL. Returning an error stops the script.
typedef struct UscError *(*UscLog)(void *user, const char *text, const char *tag);

// Takes a warning, which is lent until it returns. Returning a new error stops the script.
typedef struct UscError *(*UscWarn)(void *user, const struct UscError *warning);

// An `.ini` or `.int` file, with values for `config` or `localized` variables.
typedef struct UscSettingsFile {
    // Its name. usc opens no file.
    const char *path;
    const char *text;
} UscSettingsFile;

// The most steps that the actors of one script package take together in each tick.
typedef struct UscPackageFuel {
    const char *name;
    uint64_t steps;
} UscPackageFuel;

// The limits and the output of a VM. Zero in any field after `size` is the default.
typedef struct UscOptions {
    // Set it to `sizeof(UscOptions)`.
    size_t size;
    // The most steps until `usc_set_fuel` gives more. By default none are counted.
    uint64_t fuel;
    // The most bytes of reachable heap. By default there is no limit.
    uint64_t memory;
    // The seed of the random numbers.
    uint64_t seed;
    // The most nested calls. The default is 10,000.
    uint32_t call_depth;
    // The microseconds that a collection gets at the end of each tick. By default it runs all at once.
    uint32_t collector_budget;
    // A library with no machine code interprets, whichever it is.
    UscEngine engine;
    // Whether the `usc_story_` functions work. Ticks then look for a prompt, and saves hold the history.
    bool plays_stories;
    // Whether a story keeps no steps to undo, each of which costs a save.
    bool skips_undo;
    // The `game` of each `UscCall`, and the `user` of `log` and `warn`. It must outlive the VM.
    void *game;
    // By default the log is dropped.
    UscLog log;
    // By default warnings are dropped.
    UscWarn warn;
    const struct UscSettingsFile *settings;
    size_t settings_count;
    // The most steps of each actor's `Tick`, state code and timers in each tick. State code then pauses until the next.
    uint64_t actor_fuel;
    // Whether a tick ends at its first error. By default every actor gets its turn.
    bool stops_at_first_error;
    // Whether `warn` gets every warning. By default it gets the first five of a kind, the 10th, the 100th and so on.
    bool sends_every_warning;
    const struct UscPackageFuel *package_fuel;
    size_t package_fuel_count;
} UscOptions;

// What sort of thing is declared: one of `USC_KIND_*`. Later versions may add more.
typedef uint32_t UscKind;

// The type of a variable, a parameter or a result. Only usc makes one.
typedef struct UscTypeInfo {
    // As a script writes it, such as `array<Upgrade>`.
    const char *name;
    // For `usc_describe`: its enum, struct, class or delegate's signature. NULL for any other type.
    const char *declaration;
    // The elements of an array, or the values of a map. NULL for any other type.
    const struct UscTypeInfo *element;
    // The keys of a map, or NULL.
    const struct UscTypeInfo *key;
    // The `type` of its `UscValue`.
    UscType value_type;
    // Of a static array, or 0.
    uint32_t length;
    // Whether it is a `class<>`, and not an object of that class.
    bool is_class;
} UscTypeInfo;

// One part of `<ClampMin=0|Hidden>`, or a class's modifier that has arguments.
typedef struct UscMetadata {
    const char *key;
    const char *value;
} UscMetadata;

// A class, or anything in one. Only usc makes one.
typedef struct UscDeclaration {
    UscKind kind;
    // Of an enum's value, or 0.
    uint32_t number;
    const char *name;
    // Such as `Game.Tower.Range`.
    const char *path;
    // The path of what a class or a struct extends, or NULL.
    const char *parent;
    // Its doc comment, without the marks. It may be empty.
    const char *doc;
    // That of a variable or a parameter, a function's result, or NULL.
    const struct UscTypeInfo *type;
    // Where an editor shows a variable. `var()` has the name of its class or struct, and a plain `var` has none.
    const char *const *categories;
    size_t category_count;
    // In lower case, such as `editconst`, `placeable`, `static` or `out`.
    const char *const *modifiers;
    size_t modifier_count;
    const struct UscMetadata *metadata;
    size_t metadata_count;
    // The paths of a class's interfaces.
    const char *const *interfaces;
    size_t interface_count;
    // The classes in the whole program's list have none. Describe each by its path.
    const struct UscDeclaration *const *members;
    size_t member_count;
} UscDeclaration;

// How well the code that was waiting fits the build that it is now in: one of `USC_FIT_*`. Later versions may add more.
typedef uint32_t UscFit;

// What a load has to say. What it points to is lent, but the handles in `kept` last until `usc_release`.
typedef struct UscRestored {
    // Set it to `sizeof(UscRestored)` before the call.
    size_t size;
    UscFit fit;
    // A sentence for each place that moved, and for each thing that was lost.
    const char *const *remarks;
    size_t remark_count;
    // The objects that were kept, in the order of their `usc_keep`. One whose class is gone is `None`.
    const UscObject *kept;
    size_t kept_count;
    // What was given to `usc_save`.
    struct UscBytes note;
    // Whether any remark is of something that is lost, and not only of code that moved.
    bool has_losses;
} UscRestored;

// A cell of a column that is for the game, such as `Portrait`. Only usc makes one.
typedef struct UscCell {
    const char *heading;
    const char *text;
} UscCell;

// A line or a choice, in the player's language. Only usc makes one.
typedef struct UscLine {
    // NULL for narration and for a choice.
    const char *speaker;
    const char *text;
    // The row's `Id`, or NULL.
    const char *id;
    bool is_choice;
    // Whether the choice is shown, but cannot be picked.
    bool is_disabled;
    // Whether it has been read or picked before, in any playthrough.
    bool is_seen;
    // Whether this is what the player typed, in a history.
    bool is_typed;
    // For a line that asks for input, the value so far, and otherwise NULL. Answer with `usc_story_type`.
    const char *input;
    // The row's cells in the columns that are for the game. `usc_story_cell` finds one.
    const struct UscCell *const *cells;
    size_t cell_count;
} UscLine;

// What a story shows now. What it points to is lent.
typedef struct UscPrompt {
    // Set it to `sizeof(UscPrompt)` before the call.
    size_t size;
    // One line, or the choices of a menu. There are none while the story waits on something else, such as `Sleep`.
    const struct UscLine *const *lines;
    size_t count;
    // Whether nothing waits for the player, and no story has code left to run.
    bool has_ended;
    bool can_undo;
    // The last cell that has been played in each column that is for the game.
    const struct UscCell *const *stage;
    size_t stage_count;
} UscPrompt;

// Anything else, such as a native's own error, a refused package or a wrong argument.
#define USC_CAUSE_OTHER 0

// A read, write or call through `None`.
#define USC_CAUSE_ACCESSED_NONE 1

// An index or range outside an array.
#define USC_CAUSE_OUT_OF_BOUNDS 2

// A division or remainder by zero.
#define USC_CAUSE_DIVIDE_BY_ZERO 3

// A false `assert`.
#define USC_CAUSE_ASSERTION_FAILED 4

// A call of a native that nobody registered.
#define USC_CAUSE_UNBOUND_NATIVE 5

// More nested calls than the limit.
#define USC_CAUSE_TOO_DEEP 6

// More steps than the limit.
#define USC_CAUSE_OUT_OF_FUEL 7

// More heap than the limit, or than the system has.
#define USC_CAUSE_OUT_OF_MEMORY 8

// What runs often becomes machine code.
#define USC_ENGINE_AUTO 0

// No machine code is made.
#define USC_ENGINE_INTERPRETER 1

// Each function becomes machine code at its first call.
#define USC_ENGINE_JIT 2

// As `USC_ENGINE_AUTO`, but a thread of the VM's own makes the machine code, so that no frame waits for it.
#define USC_ENGINE_BACKGROUND 3

// The whole program, whose members are its classes.
#define USC_KIND_PROGRAM 0

// A class or an interface. Its members are its types, and the variables, functions and states that it has or inherits.
#define USC_KIND_CLASS 1

// Its members are variables.
#define USC_KIND_STRUCT 2

// Its members are its values.
#define USC_KIND_ENUM 3

#define USC_KIND_ENUM_VALUE 4

#define USC_KIND_VARIABLE 5

// Its members are functions.
#define USC_KIND_STATE 6

// Its members are parameters.
#define USC_KIND_FUNCTION 7

#define USC_KIND_PARAMETER 8

// It goes on in functions that have not changed.
#define USC_FIT_EXACT 0

// It goes on at the same place, in a function that has changed.
#define USC_FIT_RELOCATED 1

// Its place is gone, so it starts again from the label above, or from the start of its function.
#define USC_FIT_RESTARTED 2

// No result, or an `optional` argument that is left out.
#define USC_VOID 0

// `integer`, as 0 or 1.
#define USC_BOOL 1

// `integer`, from 0 to 255. An enum is a byte.
#define USC_BYTE 2

// `integer`.
#define USC_INT 3

// `real`.
#define USC_FLOAT 4

// `text` and `length`.
#define USC_STRING 5

// `text` and `length`.
#define USC_NAME 6

// `object`.
#define USC_OBJECT 7

// `items` and `length`, for a dynamic or a static array. A map is an array of structs, each a key and its value.
#define USC_ARRAY 8

// `items` and `length`: every member, in the order of declaration. A vector is three floats and a rotator three ints.
#define USC_STRUCT 9

// `text` and `length`, with any bytes. It is for payloads and waiting states, and scripts have no such type.
#define USC_BYTES 10

// Read it with `usc_int64_of`.
#define USC_INT64 11

// Read it with `usc_double_of`.
#define USC_DOUBLE 12

// `object`, and the function's name in `text` and `length`. `usc_call` calls it, and `usc_keep` keeps it.
#define USC_DELEGATE 13

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the number of an actor, or 0 for any other object and for one that is destroyed. It is never used again, and
// stays through saves and reloads, so it can tie the actor to something of the game's.
struct UscError *usc_actor_id(const struct UscVm *vm, UscObject actor, uint32_t *id);

// Gives the actor with this id, or `None` once it is destroyed.
struct UscError *usc_find_actor(const struct UscVm *vm, uint32_t id, UscObject *actor);

// Runs a function that has no parameters and no result in place of the actor's state code, from its next turn. That is
// how a host calls a `latent` function.
struct UscError *usc_start(const struct UscVm *vm, UscObject actor, const char *function);

// Tells whether the actor's state code, or a function that was started, has yet to end.
struct UscError *usc_has_unfinished_code(const struct UscVm *vm, UscObject actor, bool *answer);

// Gives the object of an asset or of one of its nodes, by a path such as `Scene'Arm'` or `Scene'Arm'.mesh Sleeve`.
struct UscError *usc_find_asset(const struct UscVm *vm, const char *path, UscObject *node);

// Gives the numbers of a node that is a buffer, such as a mesh's `positions`.
struct UscError *usc_buffer(const struct UscVm *vm, UscObject node, struct UscBuffer *buffer);

// Puts a pointer behind an object. `destroy` may be NULL. Otherwise it is called once: when the object is collected,
// the pointer is replaced or the VM is freed, or at once if this fails.
struct UscError *usc_attach(const struct UscVm *vm, UscObject object, void *pointer, UscDestructor destroy);

// Gives the pointer behind an object, or NULL if it has none.
struct UscError *usc_attached(const struct UscVm *vm, UscObject object, void **pointer);

// Says how to save and load all attached pointers. Without this, a VM that has one cannot be saved.
struct UscError *usc_set_save_hooks(struct UscRegistry *registry, UscSaveHook save, UscLoadHook load, void *user);

// Sets the callback's result. Without it, a native's result is zero. The type is checked when the callback returns.
struct UscError *usc_return(const struct UscCall *call, struct UscValue value);

// Sets the `out` argument at `index`, for when the native returns.
struct UscError *usc_set_out(const struct UscCall *call, size_t index, struct UscValue value);

// In a latent native: makes the script wait. The native is called again, with the same arguments, in the first later
// tick at which `seconds` have passed. `state` holds no objects, arrays or structs, and is dropped if the actor leaves
// its state meanwhile.
struct UscError *usc_wait(const struct UscCall *call, float seconds, const struct UscValue *state, size_t count);

// Runs a `usc` command line, whose first word is the program's name, and gives its exit status. It writes to the
// standard streams past C's buffers, so flush those first. A library that is built without the `cli` feature lacks it.
struct UscError *usc_main(const struct UscRegistry *registry, const char *const *words, size_t count, int *status);

// Does what `usc build` does with a folder of these files, and gives the `.usp`. If any of them is a `.usp`, the others
// are a mod of it. The error has a line for each diagnostic. After a success, `warnings` has those lines, as text that
// ends in a zero byte; it may be NULL. Free both with `usc_bytes_free`.
// A library that is built without the `compiler` feature lacks it.
struct UscError *usc_compile(const struct UscRegistry *registry,
                             const struct UscFile *files,
                             size_t count,
                             struct UscBytes *package,
                             struct UscBytes *warnings);

// Adds a constant kind. It fails if the keyword or the opcode is taken.
struct UscError *usc_add_constant_kind(struct UscRegistry *registry, const struct UscConstantKind *kind);

// As `usc_vm_new`, for a VM to which an editor can attach until it is freed. It listens on 127.0.0.1, at `*port` or for
// 0 at any port that is free, which it puts there. With `waits`, it returns once an editor has set its breakpoints.
// Any program on this machine can connect and call the scripts, so leave it out of the builds that players get.
// Only a library that is built with the `attach` feature has it.
struct UscError *usc_vm_new_debugged(const struct UscRegistry *registry,
                                     const struct UscProgram *program,
                                     const struct UscOptions *options,
                                     uint16_t *port,
                                     bool waits,
                                     struct UscVm **vm);

// Makes an error for a callback to return. The VM adds the script stack.
struct UscError *usc_error_new(const char *message);

// Frees an error. NULL is allowed.
void usc_error_free(struct UscError *error);

// Adds a native to a class. Loading checks the scripts against `declaration`, which is UnrealScript such as:
//
//     static function int Roll(int Sides, optional int Bonus)
//     function Aim(Actor Target, out array<Vector> Path)
//     latent function bool WalkTo(Vector Goal)
//     iterator function Faces(int Sides, out int Face)
//     static operator(20) Loot + (Loot A, int B)
//
// A struct or an enum that is not from `usc_add_type` is the script's of that name, in the script's order.
// An iterator is called for each step, and returns whether it has an item. Before the declared arguments it gets an
// `out int` cursor, which starts at zero.
struct UscError *usc_add_native(struct UscRegistry *registry,
                                const char *class_name,
                                const char *declaration,
                                UscCallback function,
                                void *user);

// Spawns an actor of `Class` or `Package.Class`.
// It gives `None` if the class is abstract or the actor destroys itself.
struct UscError *usc_spawn(const struct UscVm *vm, const char *class_path, UscObject *object);

// Makes an object, as `new` does. It gives `None` if the class is abstract.
struct UscError *usc_new_object(const struct UscVm *vm, const char *class_path, UscObject *object);

// Gives the object that holds a class's defaults, on which its static functions can be called.
struct UscError *usc_defaults(const struct UscVm *vm, const char *class_path, UscObject *object);

// Gives the class itself, to pass where a script takes a `class`.
struct UscError *usc_find_class(const struct UscVm *vm, const char *class_path, UscObject *object);

// Gives a string with the names of the object's outers and its own. For a class that is `Package.Class`.
struct UscError *usc_path(const struct UscVm *vm, UscObject object, struct UscValue *path);

// Gives a string with the `Package.Class` of an object.
struct UscError *usc_class_path(const struct UscVm *vm, UscObject object, struct UscValue *path);

// Tells whether two handles are for one object, or both `None`.
struct UscError *usc_same(const struct UscVm *vm, UscObject one, UscObject other, bool *is_same);

// Gives a new handle that keeps the object alive until `usc_release`.
struct UscError *usc_keep(const struct UscVm *vm, UscObject object, UscObject *kept);

// Calls a function. An `optional` argument may be `USC_VOID`, or left off the end. `result` may be NULL.
struct UscError *usc_call(const struct UscVm *vm,
                          UscObject object,
                          const char *function,
                          const struct UscValue *arguments,
                          size_t count,
                          struct UscValue *result);

// As `usc_call`, and replaces each `out` argument with its new value. One that is `USC_VOID` starts as zero.
struct UscError *usc_call_out(const struct UscVm *vm,
                              UscObject object,
                              const char *function,
                              struct UscValue *arguments,
                              size_t count,
                              struct UscValue *result);

// Calls an event, unless the object has none of that name or has disabled it.
// It gets as many arguments as it declares.
struct UscError *usc_notify(const struct UscVm *vm,
                            UscObject object,
                            const char *event,
                            const struct UscValue *arguments,
                            size_t count);

// Reads a variable.
struct UscError *usc_get(const struct UscVm *vm, UscObject object, const char *variable, struct UscValue *value);

// Writes a variable, even a `const` or `private` one. After an error, a struct or an array may be partly written.
struct UscError *usc_set(const struct UscVm *vm, UscObject object, const char *variable, struct UscValue value);

// Gives a variable as a string, such as `(Pitch=1,Yaw=2,Roll=0)`.
struct UscError *usc_get_text(const struct UscVm *vm, UscObject object, const char *variable, struct UscValue *value);

// Sets a variable from such text. Members that it leaves out keep their values.
struct UscError *usc_set_text(const struct UscVm *vm, UscObject object, const char *variable, const char *value);

// Frees the bytes that a function says it gives for this, which must be unchanged. A NULL `data` is allowed.
void usc_bytes_free(struct UscBytes bytes);

// Links, verifies and binds `.usp` files: the game's first, then those of its mods in any order. The error lists every
// mod and every native that does not fit. The registry may be freed before the program.
struct UscError *usc_program_load(const struct UscRegistry *registry,
                                  const struct UscBytes *packages,
                                  size_t count,
                                  struct UscProgram **program);

// Frees a program. NULL is allowed.
void usc_program_free(struct UscProgram *program);

// Describes `Package.Class` or `Class`, or something in it, such as `Tower.Range`. With NULL for `path` it describes the
// whole program. Free the result with `usc_declaration_free`; all that it points to lasts until then.
struct UscError *usc_describe(const struct UscProgram *program,
                              const char *path,
                              const struct UscDeclaration **declaration);

// Frees what `usc_describe` gave, and not one of its members. NULL is allowed.
void usc_declaration_free(const struct UscDeclaration *declaration);

// Makes a registry that holds the standard library.
struct UscRegistry *usc_registry_new(void);

// Frees a registry. NULL is allowed.
void usc_registry_free(struct UscRegistry *registry);

// Adds a type for later natives and constant kinds to use, as `struct Loot { var int Gold; }` or
// `enum EMood { Calm, Wild }`. It becomes part of the declarations of `class_name`, which is NULL for a type that the
// scripts declare themselves.
struct UscError *usc_add_type(struct UscRegistry *registry, const char *class_name, const char *declaration);

// Lets a package load although it declares natives that are not registered. Calling one is then the error.
struct UscError *usc_tolerate_unregistered(struct UscRegistry *registry);

// Gives the UnrealScript that declares a class's types and natives. The registry owns it until it is freed.
struct UscError *usc_declarations(struct UscRegistry *registry, const char *class_name, const char **source);

// Ends all loans, and gives the whole running state as bytes, which you free with `usc_save_free`. `note` is NULL, or
// bytes of your own that a load gives back. A VM that plays stories keeps its history there. Not for natives.
struct UscError *usc_save(const struct UscVm *vm, const struct UscBytes *note, struct UscBytes *save);

// Frees what `usc_save` gave, which must be unchanged. A NULL `data` is allowed.
void usc_save_free(struct UscBytes save);

// Ends all loans, and replaces the running state with a save from this build or another one. Every handle runs out,
// and `restored`, which may be NULL, has new ones. A save that is refused changes nothing. Not for natives.
struct UscError *usc_load(const struct UscVm *vm, struct UscBytes save, struct UscRestored *restored);

// Ends all loans, and goes on in another build. Kept handles and attached pointers stay good, and need no hooks.
// `restored` may be NULL. A build that is refused changes nothing. Not for natives.
struct UscError *usc_reload(const struct UscVm *vm, const struct UscProgram *program, struct UscRestored *restored);

// Spawns an actor of a class that has story sheets, and sends it to the first. A story goes on only in `usc_tick`.
// No `usc_story_` function is for natives.
struct UscError *usc_story_start(const struct UscVm *vm, const char *class_path);

// Gives what waits for the player.
struct UscError *usc_story_prompt(const struct UscVm *vm, struct UscPrompt *prompt);

// Picks one of the prompt's `lines`: a choice, or 0 to go on from a line.
struct UscError *usc_story_answer(const struct UscVm *vm, size_t index);

// Answers a line that asks for input. An empty text keeps the value. It fails if a number is needed and this is none.
struct UscError *usc_story_type(const struct UscVm *vm, const char *typed);

// Gives the text under a heading, in any letter case, among a line's `cells` or a prompt's `stage`, or else NULL.
const char *usc_story_cell(const struct UscCell *const *cells, size_t count, const char *heading);

// Gives what is to be remembered between playthroughs, for a file of its own. Free it with `usc_bytes_free`.
struct UscError *usc_story_memory(const struct UscVm *vm, struct UscBytes *memory);

// Takes what `usc_story_memory` once gave. Call it before the story starts. Damaged bytes are an error, and change nothing.
struct UscError *usc_story_set_memory(const struct UscVm *vm,
                                      struct UscBytes memory);

// Lends the lines that were read and the choices that were picked.
struct UscError *usc_story_history(const struct UscVm *vm, const struct UscLine *const **lines, size_t *count);

// Takes the whole VM back to the last line or menu, as `usc_load` would. `restored` may be NULL.
struct UscError *usc_story_undo(const struct UscVm *vm, struct UscRestored *restored);

// Sets the language, such as `fr-CA`. `is_translated` may be NULL. If it is false, the story is in the original.
struct UscError *usc_story_set_language(const struct UscVm *vm, const char *code, bool *is_translated);

// A `bool`.
struct UscValue usc_bool(bool value);

// A `byte`, or the value of an enum.
struct UscValue usc_byte(uint8_t value);

// An `int`.
struct UscValue usc_int(int32_t value);

// A `float`.
struct UscValue usc_float(float value);

// An `int64`.
struct UscValue usc_int64(int64_t value);

// The number in a `USC_INT64`, or zero for any other value.
int64_t usc_int64_of(struct UscValue value);

// A `double`.
struct UscValue usc_double(double value);

// The number in a `USC_DOUBLE`, or zero for any other value.
double usc_double_of(struct UscValue value);

// A `string` that points to `text`, up to its zero byte.
struct UscValue usc_string(const char *text);

// A `name` that points to `text`, up to its zero byte.
struct UscValue usc_name(const char *text);

// An object or a class.
struct UscValue usc_object(UscObject object);

// A delegate for an object's function, whose name it points to. For `None`, that may be NULL.
struct UscValue usc_delegate(UscObject object, const char *function);

// An array that points to `items`.
struct UscValue usc_array(const struct UscValue *items, size_t length);

// A struct that points to `members`.
struct UscValue usc_struct(const struct UscValue *members, size_t length);

// Plain data that points to `bytes`.
struct UscValue usc_bytes(const void *bytes, size_t length);

// Makes a VM with no objects yet. `options` may be NULL. The program may be freed before the VM.
struct UscError *usc_vm_new(const struct UscProgram *program, const struct UscOptions *options, struct UscVm **vm);

// Frees a VM, and destroys what is attached to its objects. It ignores NULL, a busy VM and the VM of a `UscCall`.
void usc_vm_free(struct UscVm *vm);

// Ends all loans and advances the clock. Then actors run `Tick`, their state code and their timers. Not for natives.
// Every actor gets its turn, whichever fail. The error is the first, and has the `others`.
struct UscError *usc_tick(const struct UscVm *vm, double seconds);

// Ends all loans, for a host that makes many calls between ticks. Not for natives.
struct UscError *usc_flush(const struct UscVm *vm);

// Tells whether no actor has state code that can run or is waiting, or a timer that is running. Not for natives.
struct UscError *usc_is_idle(const struct UscVm *vm, bool *is_idle);

// Gives the steps that are left, in a VM that was made with fuel. Not for natives.
struct UscError *usc_fuel(const struct UscVm *vm, uint64_t *steps);

// Sets the steps that are left, in a VM that was made with fuel. Not for natives.
struct UscError *usc_set_fuel(const struct UscVm *vm, uint64_t steps);

// Sends each merged warning that has come again since it was last sent, with its count. Not for natives.
struct UscError *usc_flush_warnings(const struct UscVm *vm);

// Lets go of a handle from `usc_keep`. In a native, the handle lasts until the host's call or tick ends.
struct UscError *usc_release(const struct UscVm *vm, UscObject object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* USC_H */
