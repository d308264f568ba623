use std::time::Duration;
use usc_cli::Streams;
use usc_runtime::{Options, Package, Program, Vm};
use usc_stdlib::story::{Player, Prompt};

const SCRIPTS: &str = "../examples/ferry/Ferry";

fn usc(words: &[&str], input: &str) -> String {
    let streams = Streams::in_memory().with_input(input);
    let status = usc_cli::run(&super::registry(), ["usc"].iter().chain(words), &streams);
    assert_eq!((status, streams.err.contents().as_str()), (0, ""));
    streams.out.contents()
}

#[test]
fn it_is_saved_in_one_language_and_resumed_in_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("ferry.sav");
    let save = save.to_str().unwrap();
    let english = usc(&["play", SCRIPTS], &format!("\nAda\n\n2\n\n\n\n2\n\n2\n\n:save {save}\n"));
    assert!(english.starts_with("♪ bell\n♪ bell\nThe last ferry lies at the quay.\n"), "{english}");
    assert!(english.ends_with("Ferrywoman: I make that 0.50 left in your purse.\n"), "{english}");
    let french = "Passeuse: Il vous reste 0.50 en poche.\nLa quille racle l'autre rive.\n\
        Votre lanterne trouve le sentier, et le sentier votre porte.\n";
    assert_eq!(usc(&["play", SCRIPTS, "--load", save, "--lang", "fr"], "\n\n\n"), french);
}

#[test]
fn a_game_plays_the_built_package_and_gets_the_ids_of_its_voice_files() {
    let folder = tempfile::tempdir().unwrap();
    let built = folder.path().join("ferry.usp");
    usc(&["build", SCRIPTS, "-o", built.to_str().unwrap()], "");
    let package = Package::from_bytes(&std::fs::read(built).unwrap()).unwrap();
    let vm = &mut Vm::new(&Program::load(package, &super::registry()).unwrap(), Options::default()).unwrap();
    let mut player = Player::default();
    let mut voices = Vec::new();
    player.start(vm, "Ferry").unwrap();
    while !player.has_ended(vm).unwrap() {
        player.tick(vm, Duration::from_millis(20)).unwrap();
        match player.prompt().cloned() {
            Some(Prompt::Line(line)) => {
                voices.extend(line.id);
                player.advance(vm).unwrap();
            }
            Some(Prompt::Menu(choices)) => player.choose(vm, choices.len() - 1).unwrap(),
            Some(Prompt::Input(input)) => {
                voices.extend(input.line.id);
                player.type_text(vm, "Ada").unwrap();
            }
            _ => {}
        }
    }
    assert_eq!(voices, ["quay_1", "quay_2", "quay_3", "quay_7"]);
}

#[test]
fn it_has_no_warning_and_each_line_is_on_some_path() {
    usc(&["check", SCRIPTS], "");
    let report = usc(&["play", SCRIPTS, "--explore"], "");
    assert!(report.starts_with("Endings reached: 3\n") && report.contains("Never shown: 0 of"), "{report}");
}
