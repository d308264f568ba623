//! Rust. Each block of the manual stands in this file word for word, with what it needs around it.

use super::page::blocks;
use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;
use usc_compiler::import::{Output, Request};
use usc_runtime::{Message, Options, Package, Program, Registry, ScriptError, Vm};
use usc_stdlib::scene::{Moment, referent};
use usc_stdlib::story::{Choice, Player, Prompt};
use usc_tests::Folder;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[test]
fn each_block_is_in_a_file_that_is_compiled() {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let files = [
        include_str!("hosts.rs"),
        include_str!("kinds.rs"),
        include_str!("embedding.rs"),
        include_str!("../../../bevy/tests/plugin.rs"),
        include_str!("../../../examples/hex/main.rs"),
        include_str!("../../../stdlib/src/constants.rs"),
    ];
    for (page, block) in blocks("rust") {
        assert!(files.iter().any(|file| squeezed(file).contains(&squeezed(&block))), "{page}:\n{block}");
    }
}

const GUARD: &str = "class Guard extends Actor;
    var float Sight;
    var int Health;
    event Alerted() { Health = Sight / 10; }
    function bool Hurt(int Damage) { return Health == 20 && Damage >= Health; }";

fn built(folder: &Folder, paths: &str) -> Vec<u8> {
    folder.output(&format!("build {paths} -o @/built.usp"));
    folder.read("built.usp")
}

fn program_of(path: &str, files: &[(&str, &str)]) -> Outcome<Program> {
    Ok(Program::load(Package::from_bytes(&built(&Folder::with(files), path))?, &usc_stdlib::registry())?)
}

#[test]
fn driving_scripts() -> Outcome {
    let (bytes, registry) = (built(&Folder::with(&[("Game/Guard.uc", GUARD)]), "@/Game"), usc_stdlib::registry());
    // A test has no build script.
    macro_rules! include_bytes {
        ($path:expr) => {
            &bytes
        };
    }
    fn print(message: Message) -> Result<(), ScriptError> {
        Err(ScriptError::new(format!("{message:?}")))
    }

    let package = Package::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/scripts.usp")))?;
    let program = Program::load(package, &registry)?;
    let hurt = program.function::<(i32,), bool>("Guard.Hurt")?; // checked once
    let mut vm = Vm::new(&program, Options::default().sink(print))?;

    let guard = vm.enter(|context| {
        let guard = usc_stdlib::spawn(context, context.find_class("Guard"))?;
        context.set(guard, "Sight", 200.0)?;
        context.notify(guard, "Alerted", ())?; // an event, if the guard has it
        context.keep(guard)
    })?;
    let is_dead = hurt.call(&mut vm, guard, (25,))?;
    vm.tick(Duration::from_secs_f32(1.0 / 60.0))?;
    vm.release(guard)?;

    assert!(is_dead);
    Ok(())
}

#[test]
fn loading_mods() -> Outcome {
    let folder = Folder::with(&[("Game/Guard.uc", GUARD), ("Hats/Hatted.uc", "class Hatted extends Guard;")]);
    folder.output("build @/Game -o @/game.usp");
    let (game, registry) = (Package::from_bytes(&folder.read("game.usp"))?, usc_stdlib::registry());
    let mods = [Package::from_bytes(&built(&folder, "@/Hats --against @/game.usp"))?];

    let linked = Package::link(game, mods)?;
    let program = Program::load(linked, &registry)?;

    program.function::<(i32,), bool>("Hatted.Hurt")?;
    Ok(())
}

#[test]
fn saving() -> Outcome {
    let patched_program = program_of("@/Game", &[("Game/Guard.uc", &GUARD.replace("Sight;", "Sight, Age;"))])?;
    let mut vm = Vm::new(&program_of("@/Game", &[("Game/Guard.uc", GUARD)])?, Options::default())?;
    vm.enter(|context| usc_stdlib::spawn(context, context.find_class("Guard")).and_then(|it| context.keep(it)))?;

    let bytes = vm.save()?; // or save_with(note), for bytes of the game's own
    let restored = vm.load(&bytes)?; // after an error, the VM is as it was
    println!("{}: {:?}", restored.fit(), restored.remarks());
    let hero = restored.kept()[0]; // a new handle for the first object that the game had kept

    vm.reload(&patched_program)?; // the game's handles stay good

    assert_eq!(vm.enter(|context| context.get::<f32>(hero, "Age"))?, 0.0);
    Ok(())
}

#[test]
fn reading_an_asset() -> Outcome {
    let program = program_of("../examples/Campfire", &[])?;

    let sparks = program.assets().get("ParticleSystem", "Campfire/Sparks").ok_or("no sparks")?.root();
    let quota: Option<&str> = sparks.child("quota").and_then(|node| node.value(0));

    assert_eq!(quota, Some("200"));
    Ok(())
}

#[test]
fn posing_a_scene() {
    let program = program_of("../examples/Campfire", &[]).unwrap();
    let pose = || {
        let arm = program.assets().get("Scene", "Arm")?;
        let instance = arm.root().find_by_kind("instance")?;
        let mesh = referent(instance.child("mesh")?)?;
        let positions: &[f32] = mesh.child("positions")?.floats()?;
        let triangles: &[u32] = mesh.child("part")?.child("triangles")?.indices()?;
        let hand: [f32; 16] = Moment::at(0.5).scene_matrix(arm.root().find_by_name("Hand")?)?;
        let skinned: Vec<[f32; 3]> = Moment::in_clip(arm, "Swing", 0.5)?.positions(instance)?;

        assert!(skinned.len() * 3 == positions.len() && triangles.iter().all(|&it| (it as usize) < skinned.len()));
        assert!((Moment::REST.local_matrix(arm.root().find_by_name("Hand")?)?[13] - 0.4).abs() < 1e-6);
        Some([hand[12], hand[13]].map(|metres| (metres * 100.0).round()))
    };
    assert_eq!(pose(), Some([28.0, 58.0]));
}

#[test]
fn playing_a_story() -> Outcome {
    let program = program_of("@/Ferry.csv", &[("Ferry.csv", "Speaker,Text,Text:fr\nOdo,Hello,Bonjour")])?;
    let (mut vm, elapsed, mut drawn) = (Vm::new(&program, Options::default())?, Duration::from_millis(16), None);
    let mut draw_line = |speaker: &Option<String>, text: &str| drawn = Some((speaker.clone(), text.to_owned()));
    let draw_menu = |choices: &[Choice]| panic!("{choices:?}");

    let mut player = Player::default();
    player.start(&mut vm, "Ferry")?;
    player.set_language(&mut vm, "fr")?;

    player.tick(&mut vm, elapsed)?; // each frame, in place of vm.tick
    match player.prompt() {
        Some(Prompt::Line(line)) => draw_line(&line.speaker, &line.text),
        Some(Prompt::Menu(choices)) => draw_menu(choices),
        _ => {}
    }

    assert_eq!(drawn, Some((Some("Odo".to_owned()), "Bonjour".to_owned())));
    Ok(())
}

#[test]
fn letting_an_editor_attach() -> Outcome {
    let (program, registry, port) = (program_of("@/Game", &[("Game/Guard.uc", GUARD)])?, usc_stdlib::registry(), 0);
    let debugger = usc_debugger::Debugger::listen(port, &registry)?; // .wait_for_editor() stops the game until one comes
    let mut vm = debugger.vm(&program, Options::default())?;
    Ok(vm.tick(Duration::from_millis(16))?)
}

#[expect(dead_code, reason = "it would take the test's own command line")]
fn adding_an_importer(registry: Registry, import_levels: fn(&[Request], &mut Output<'_>)) -> Outcome<ExitCode> {
    Ok({
        let mut toolchain = usc_cli::Toolchain::from(&registry);
        toolchain.importers.register(&["LEVEL"], import_levels)?;
        usc_cli::main(toolchain)
    })
}
