//! A game's own `usc`, with the literal `hex("#ff8000")` and two natives.

use usc_runtime::ScalarType::{self, Byte};
use usc_runtime::{ConstantKind, Registry, Scalar};

#[derive(Default, usc_derive::ScriptValue)]
struct Color {
    r: u8,
    g: u8,
    b: u8,
    a: u8,
}

fn parse_hex(components: &[Scalar]) -> Result<Vec<Scalar>, String> {
    let [Scalar::String(text)] = components else { unreachable!() };
    let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && it.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).ok_or("expected \"#rrggbb\"")?;
    Ok((value << 8 | 0xFF).to_be_bytes().map(Scalar::Byte).to_vec())
}

fn registry() -> Registry {
    let hex = ConstantKind::new("hex", 0xC0, "Color", &[("Digits", ScalarType::String)]);
    let hex = hex.with_parse_step(&[("R", Byte), ("G", Byte), ("B", Byte), ("A", Byte)], parse_hex);
    let mut registry = usc_stdlib::registry();
    registry.constants_mut().register(hex).expect("the keyword and the opcode are free");
    registry.function("Palette.Brightness(Tint)", |tint: Color| f32::from(tint.r.max(tint.g).max(tint.b)) / 255.0);
    registry.function("Palette.Css(Tint)", |tint: Color| format!("rgb({} {} {})", tint.r, tint.g, tint.b));
    registry
}

fn main() -> std::process::ExitCode {
    usc_cli::main(&registry())
}

#[cfg(test)]
mod tests;
