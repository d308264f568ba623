//! Any bytes, as settings files, load into variables of every type, and can be saved and read again.

use std::sync::LazyLock;
use usc_compiler::{Role, Source, compile, decode_text};
use usc_runtime::{ConstantKind, Object, Options, Program, Settings, Vm};

const CLASS: &str = r#"class C extends Object config(Game);
const Most = -3;
enum EKind { K_A, K_B };
struct Part { var int I; var string S; var name N[2]; var Vector V; var array<Part> P; var Object O; };
var config bool B;
var config byte Y;
var config int I, Fixed[3];
var config float F;
var config name N;
var config string S;
var config EKind E;
var config Rotator R;
var config class<Object> K;
var config Part P;
var config array<int> Ints;
var config array<string> Strings;
var config array<Part> Parts;
var localized string L;
function int Use()
{
    SaveConfig();
    SetPropertyText("Parts", GetPropertyText("Parts"));
    L = Localize("C", "L", "P");
    return Ints.Length + Strings.Length + Parts.Length;
}"#;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let mut options = usc_compiler::Options::default();
    options.constants = usc_stdlib::registry().constants().clone();
    let part = ConstantKind::composed("part", 0xC0, "Part", "int I, Vector V, Object O, Part... P").unwrap();
    options.constants.register(part.portable()).unwrap();
    let compilation = compile(library.chain([Source::new("P", "C.uc", CLASS)]).collect(), &options);
    Program::load(compilation.package.unwrap(), &usc_stdlib::registry()).unwrap()
});

/// A `~` starts the next file. The VM has no memory limit. Gives the number of elements that the arrays got.
pub fn check(bytes: &[u8]) -> i32 {
    let mut settings = Settings::default();
    for (name, text) in ["DefaultGame.ini", "Game.ini", "P.int"].into_iter().zip(bytes.splitn(3, |&byte| byte == b'~'))
    {
        settings.add_file(name, &decode_text(text));
    }
    let use_all = PROGRAM.function::<(), i32>("C.Use").unwrap();
    let outcome = Vm::new(&PROGRAM, Options::default().settings(settings)).unwrap().enter(|context| {
        let object = context.new_object(context.find_class("C"), Object::NONE, Object::NONE)?;
        use_all.call_in(context, object, ())
    });
    outcome.unwrap()
}
