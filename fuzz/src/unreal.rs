//! Any bytes, as a package of the real engine, are refused, or can be listed, built and made into a mod's game.

use std::sync::Arc;
use usc_compiler::unreal::{Detail, Game, dialect_of, make};
use usc_compiler::{Options, Source, compile};
use usc_unreal::{Engine, Image, Library, PackageFile};

const OBJECT: &str = "class Object;
enum EMood { Calm, Angry };
struct Pair { var string Key; var byte Marks[2]; };
const Most = 3;
var Pair First;
var array<Pair> Rest;
var EMood Mood;
var class<Object> Kind;
native(146) static final operator(20) int +(int A, int B);
function int Add(int N) { switch (N) { case 1: return Kind.default.Mood + Most; } return N; }
auto state Idle { Begin: Add(2); }
defaultproperties
{
First=(Key=\"A\")
Mood=Angry
Kind=Class'Object'
}";

fn options(engine: Engine) -> Options {
    let mut options = Options::default();
    options.dialect = dialect_of(engine);
    options
}

/// A `Core` for each engine.
pub fn seeds() -> [Vec<u8>; 3] {
    Engine::ALL.map(|engine| {
        let made = make(vec![Source::new("Core", "Object.uc", OBJECT)], "Core", &options(engine));
        made.bytes.unwrap_or_else(|| panic!("{:?}", made.diagnostics))
    })
}

/// Gives whether a mod could be made against it.
pub fn check(bytes: &[u8]) -> bool {
    // Such a file is as likely to be damaged as a package is.
    _ = Image::decode(bytes);
    let Ok(file) = PackageFile::parse("Core", bytes.to_vec()).map(Arc::new) else { return false };
    let mut library = Library::default();
    library.add(file.clone());
    _ = library.dump(&file);

    let mut options = options(file.version.engine);
    options.game = Some(Arc::new(Game { library, ..Game::default() }));
    if let Ok(sources) = Game::sources(&file, "Core.u", Detail::Bodies) {
        compile(sources, &options);
    }
    let Ok(mut sources) = Game::sources(&file, "Core.u", Detail::Declarations) else { return false };
    sources.push(Source::new("Mod", "Heir.uc", "class Heir extends Object; var Pair Own; function F() { Add(Most); }"));
    make(sources, "Mod", &options).bytes.is_some()
}
