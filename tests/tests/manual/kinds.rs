//! The page on constant kinds, whose examples make up two projects.

use super::page::blocks;
use usc_runtime::{Context, RegisterError, Registry, ScriptError};
use usc_tests::Folder;

pub const KINDS: &str = "constant-kinds.md";

fn of_page(language: &str) -> Vec<String> {
    blocks(language).into_iter().filter(|(page, _)| page == KINDS).map(|(_, block)| block).collect()
}

#[test]
fn the_kinds_with_no_rust() {
    let folder = Folder::with(&[("usc.toml", &of_page("toml").concat())]);
    let [arena, clock] = &of_page("unrealscript")[..] else { panic!("the page has two classes") };
    folder.write("Game/Arena.uc", arena.as_bytes());
    folder.write("Game/Clock.uc", clock.as_bytes());
    assert_eq!(folder.output("run @"), "40 1500\n");
    folder.write("Game/Arena.uc", arena.replace("secs(1.5)", "secs(-1)").as_bytes());
    assert!(folder.usc("check @").err.contains("this is no valid `secs`: time cannot run backwards"));
}

#[test]
fn the_literal_of_the_readme() {
    let (_, manifest) = blocks("toml").into_iter().find(|(page, _)| page == "README.md").unwrap();
    let class = |literal| format!("class Paint extends Object; function Color Tint() {{ return {literal}; }}");
    let (good, bytes, bad) = ("rgba(255, 128, 0, 64)", "C0 FF 80 00 40", "rgba(300, 0, 0, 0)");
    assert!([good, bytes, bad].iter().all(|it| include_str!("../../../README.md").contains(it)));
    let folder = Folder::with(&[("usc.toml", &manifest), ("Game/Paint.uc", &class(good))]);
    assert!(folder.output("dump @").contains(bytes));
    folder.write("Game/Paint.uc", class(bad).as_bytes());
    assert!(folder.usc("check @").err.contains("bad_literal"));
}

#[derive(Default, usc_derive::ScriptValue)]
struct Guid {
    a: u32,
    b: u32,
    c: u32,
    d: u32,
}

#[derive(Default, usc_derive::ScriptValue)]
struct Key {
    time: f32,
    value: f32,
}

#[derive(Default, usc_derive::ScriptValue)]
struct Curve {
    keys: Vec<Key>,
}

#[derive(Default)]
struct Textures(Vec<String>);

fn guid(text: &str) -> Result<Guid, String> {
    let digits = Some(text.replace('-', "")).filter(|digits| digits.len() == 32).ok_or("expected 32 digits")?;
    let bits = u128::from_str_radix(&digits, 16).map_err(|error| error.to_string())?;
    Ok(Guid { a: (bits >> 96) as u32, b: (bits >> 64) as u32, c: (bits >> 32) as u32, d: bits as u32 })
}

fn texture(context: &mut Context, path: String) -> Result<i32, ScriptError> {
    let Textures(paths) = context.state()?;
    if !paths.contains(&path) {
        paths.push(path.clone());
    }
    Ok(paths.iter().take_while(|&known| *known != path).count() as i32)
}

fn registry() -> Result<Registry, RegisterError> {
    let mut registry = usc_stdlib::registry();
    registry.constant("guid(Text)", 0xC0, guid)?;
    registry.struct_constant::<Key>("key", 0xC1)?;
    registry.struct_constant::<Curve>("curve", 0xC2)?;
    registry.state(Textures::default).constant("tex(Path)", 0xC3, texture)?;
    registry.declare::<Key>("Lamp").declare::<Curve>("Lamp");
    Ok(registry)
}

const LAMP: &str = r#"class Lamp extends Commandlet config(Game);
`include(Natives/Lamp.uci)
var Guid Id;
var Curve Fade;
var int Shade;
var config Guid Owner;
var config Curve Flicker;
var config int Skin;

event int Main(string Params)
{
    `log(guid("00000001-0000-0002-0000-000300000004").C @ curve(key(0, 7)).Keys[0].Value @ tex("shade.png") @ tex("new.png"));
    `log(Id.A @ Fade.Keys.Length @ Shade);
    `log(Owner.D @ Flicker.Keys[1].Time @ Skin);
    return 0;
}

defaultproperties
{
    Id=guid("ffffffff-0000-0000-0000-000000000000")
    Fade=curve(key(0, 1), key(1, 0.5), key(2, 0))
    Shade=tex("shade.png")
}"#;

#[test]
fn the_kinds_in_rust() {
    let settings = of_page("ini").concat() + "Owner=guid(\"00000000-0000-0000-0000-000000000009\")";
    let folder = Folder::with(&[("usc.toml", ""), ("Game/Lamp.uc", LAMP), ("DefaultGame.ini", &settings)]);
    let registry = registry().unwrap();
    let outcome = folder.usc_with((&registry).into(), "run @");
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("3 7.0000 0 2\n-1 3 0\n9 0.5000 1\n", ""));
    folder.write("Game/Lamp.uc", LAMP.replace("ffffffff-", "").as_bytes());
    let errors = folder.usc_with((&registry).into(), "check @ --message-format short").err;
    assert_eq!(errors, "@/Game/Lamp.uc:20:8: error[bad_literal]: this is no valid `guid`: expected 32 digits\n");
}
