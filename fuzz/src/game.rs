//! A small game on a small library, so that an input is quick to compile and most changes to it meet the game's code.

use std::sync::LazyLock;
use std::time::Duration;
use usc_compiler::{Compilation, Dialect, Role, Source, compile, decode_text};
use usc_runtime::{ConstantKind, Engine, Options, Package, Program, Registry, Vm};

pub const SOURCE: &[u8] = include_bytes!("../seeds/source/features");
pub const FUEL: u64 = 5000;
const HEADER_BYTES: usize = 16;

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let slot = ConstantKind::composed("slot", 0xC0, "Slot", "string Label, Item Held, int... Counts").unwrap();
    let mut registry = usc_stdlib::registry();
    for kind in [slot.portable(), ConstantKind::scripted("fee", 0xC1, "Item.Fee")] {
        registry.constants_mut().register(kind).unwrap();
    }
    registry
});
pub static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::load(build(SOURCE, Dialect::default()).package.unwrap(), &REGISTRY).unwrap());

/// A form feed starts the next file: two classes, an interface and an include file.
pub fn build(bytes: &[u8], dialect: Dialect) -> Compilation {
    let library = [("Core", "Object.uc", include_str!("Object.uc")), ("Engine", "Actor.uc", include_str!("Actor.uc"))];
    let library = library.map(|(package, path, text)| Source::new(package, path, text).with_role(Role::BuiltIn));
    let own =
        ["Hero.uc", "Item.uc", "Usable.uc", "Shared.uci"].into_iter().zip(bytes.splitn(4, |&byte| byte == b'\x0C'));
    let mut sources: Vec<_> = own.map(|(path, text)| Source::new("Game", path, &decode_text(text))).collect();
    sources.extend(library);
    sources.push(Source::new("Core", "Interface.uc", "interface Interface;").with_role(Role::BuiltIn));
    let mut options = usc_compiler::Options::default();
    options.dialect = dialect;
    options.constants = REGISTRY.constants().clone();
    compile(sources, &options)
}

/// Shows the first diagnostics, and writes, reads and loads the package if there is one.
pub fn load(compilation: Compilation) -> Option<Program> {
    for diagnostic in compilation.diagnostics.iter().take(3) {
        assert!(!diagnostic.render(false).is_empty());
    }
    assert_ne!(compilation.has_errors(), compilation.package.is_some());
    let program = Program::load(Package::from_bytes(&compilation.package?.to_bytes()).unwrap(), &REGISTRY);
    // A native may have no match, but the compiler's own code must get past the verifier.
    program.inspect_err(|cause| assert!(!cause.to_string().starts_with("the package is not valid"), "{cause}")).ok()
}

/// Debug builds check each use of a cell, so running is the test. It interprets if the build has no JIT.
pub fn vm(program: &Program) -> Option<Vm> {
    Vm::new(program, Options::default().engine(Engine::Jit).fuel(FUEL).memory(1 << 20)).ok()
}

/// Gives whether the hero was spawned with no error.
pub fn start(vm: &mut Vm) -> bool {
    vm.enter(|context| usc_stdlib::spawn(context, context.find_class("Hero"))).is_ok_and(|hero| !hero.is_none())
}

/// Gives whether no tick failed.
pub fn play(vm: &mut Vm) -> bool {
    (0..3).filter(|_| vm.tick(Duration::from_millis(100)).is_err()).count() == 0
}

/// A package or a save without its header.
pub fn contents(file: &[u8]) -> Vec<u8> {
    file[HEADER_BYTES..].to_vec()
}

/// Gives these contents the magic number and the version of `model`, and their own length and checksum.
pub fn sealed(model: &[u8], contents: &[u8]) -> Vec<u8> {
    let words = [contents.len() as u32, crc32fast::hash(contents)].map(u32::to_le_bytes);
    [&model[..HEADER_BYTES / 2], words.as_flattened(), contents].concat()
}
