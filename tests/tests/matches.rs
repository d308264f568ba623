//! The headless engine, on the small games in `tests/matches` and `examples/Skirmish`.

use std::fs;
use std::sync::mpsc;
use usc_cli::Toolchain;
use usc_runtime::{Message, Options, Package, Program, ScriptError, Vm};
use usc_tests::{Folder, usc};

const GAMES: [&str; 3] = ["matches/ue1", "matches/ue2", "matches/ue3"];

fn all_pass(flags: &[&str]) {
    for game in GAMES {
        let outcome = usc(["test", game].iter().chain(flags));
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""), "{game}: {}", outcome.out);
    }
}

#[test]
fn plainly() {
    all_pass(&["--fail-on", "accessed-none"]);
}

#[test]
fn collecting_at_every_chance() {
    all_pass(&["--stress-collector"]);
}

/// Gives what the test logged. A load keeps only what the engine saves, and a reload keeps all of it.
fn run(program: &Program, (class, function): (&str, &str), reloads: bool) -> Result<Vec<String>, ScriptError> {
    let (sender, logged) = mpsc::channel();
    let sink = move |message: Message| {
        if let Message::Log { text, .. } = message {
            sender.send(text.to_owned()).unwrap();
        }
        Ok(())
    };
    let mut vm = Vm::new(program, Options::default().sink(sink))?;
    let mut test = vm.enter(|context| {
        let test = usc_stdlib::spawn(context, context.find_class(class))?;
        context.notify(test, "SetUp", ())?;
        context.start(test, function)?;
        context.keep(test)
    })?;
    for tick in 0.. {
        if !vm.enter(|context| context.has_unfinished_code(test))? {
            break;
        }
        if reloads && tick % 2 == 0 {
            test = vm.load(&vm.save()?).unwrap().kept()[0];
        } else if reloads {
            vm.reload(program).unwrap();
        }
        vm.tick(usc_driver::TICK)?;
    }
    Ok(logged.try_iter().collect())
}

#[test]
fn saved_and_loaded_before_every_tick() {
    let (folder, mut registry) = (Folder::with(&[]), usc_stdlib::registry());
    Toolchain::for_any_game(&mut registry);
    for game in GAMES {
        folder.output(&format!("build {game} -o @/game.usp"));
        let program = Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &registry).unwrap();
        let listed = usc(["test", game]).out;
        let tests = Vec::from_iter(listed.lines().filter_map(|line| line.strip_prefix("pass ")?.split_once('.')));
        assert!(tests.len() > 3);
        // A server with clients refuses to be saved.
        for test in tests.into_iter().filter(|(class, _)| !class.contains("Net")) {
            assert_eq!(run(&program, test, true).unwrap(), run(&program, test, false).unwrap(), "{test:?}");
        }
    }
}

#[test]
fn events_come_as_in_unreal_tournament() {
    let shown = usc(["test", "matches/ue1", "--filter", "ProbeTest", "--show-output"]).out;
    let logged = Vec::from_iter(shown.lines().filter_map(|line| line.strip_prefix("    ")));
    assert_eq!(logged, Vec::from_iter(fs::read_to_string("matches/ue1/Probe/expected.txt").unwrap().lines()));
}

#[test]
fn a_wrong_use_says_what_to_do() {
    let cases = [
        ("Login(\"Ana\");", "call StartGame first"),
        ("StartGame(None);", "no actor of the class None can be made"),
        ("StartGame(class'Deathmatch'); StartGame(class'Deathmatch');", "only one game"),
        ("StartGame(class'Deathmatch'); Place(class'Medkit', vect(0,0,0));", "it comes before StartGame"),
        ("StartGame(class'Deathmatch', \"Mutator=No.Such\");", "refuses to start: there is no such mutator"),
        ("StartGame(class'Lax', \"Mutator=Leech.Leech,No.Such\");", "the mutator No.Such, and there is no such class"),
    ];
    let tests = String::from_iter(
        cases.iter().enumerate().map(|(at, (body, _))| format!("function Test{at}() {{ {body} }}\n")),
    );
    let lax = "class Lax extends GameInfo;\nevent InitGame(string Options, out string Refusal);";
    let folder =
        Folder::with(&[("Mod/Wrong.uc", &format!("class Wrong extends MatchTest;\n{tests}")), ("Mod/Lax.uc", lax)]);
    let shown = folder.usc("test --dialect ue2 ../examples/Skirmish @/Mod --filter Wrong").out;
    let failures = Vec::from_iter(shown.split("FAIL ").skip(1));
    assert_eq!(failures.len(), cases.len(), "{shown}");
    for (failure, (_, message)) in failures.into_iter().zip(cases) {
        assert!(failure.contains(message), "{failure}");
    }
}

#[test]
fn a_scripts_own_class_of_that_name_wins() {
    let folder = Folder::with(&[
        ("Mod/MatchTest.uc", "class MatchTest extends TestCase abstract; function int Login() { return 3; }"),
        ("Mod/Mine.uc", "class Mine extends MatchTest; function TestIt() { AssertEqual(3, Login()); }"),
    ]);
    assert!(folder.output("test --dialect ue3 matches/ue3/Engine @/Mod").ends_with("1 passed, 0 failed\n"));
}

/// A mod is often tested against its built game.
#[test]
fn against_a_built_game() {
    let folder = Folder::with(&[]);
    folder.output(
        "build --dialect ue2 ../examples/Skirmish/Engine ../examples/Skirmish/Skirmish --allow warnings -o @/game.usp",
    );
    let shown = folder.output(
        "test --dialect ue2 @/game.usp ../examples/Skirmish/Leech ../examples/Skirmish/LeechTests --allow warnings",
    );
    assert!(shown.ends_with("1 passed, 0 failed\n"));
}
