//! A game's own `usc`, with a native and a constant kind, for tests that need a process.

use usc_runtime::ConstantKind;
use usc_runtime::ScalarType::Float;

fn main() -> std::process::ExitCode {
    let mut registry = usc_stdlib::registry();
    let span = ConstantKind::new("span", 0xC7, "Vector", &[("X", Float), ("Y", Float)]);
    registry.constants_mut().register(span).expect("the keyword and the opcode are free");
    registry.function("Dice.Twice(Number)", |number: i32| 2 * number);
    registry.function("Dice.Announce(Words)", |words: &str| println!("{words}"));
    usc_cli::main(registry.tolerate_unregistered())
}
