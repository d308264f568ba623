//! The warnings that a real game would stop, which only a run on a game's own classes gives.

use usc_tests::Folder;

const OBJECT: &str = "class Object native;
    native static final operator(20) int - (int A, int B);
    native static final operator(24) bool > (int A, int B);
    native static final postoperator int -- (out int A);
    native static final function Log(coerce string S, optional name Tag);";

const DEMO: &str = "class Demo extends Object;
    function Descend(int Calls) { if (Calls > 1) Descend(Calls - 1); }
    function Count(int Rounds) { while (Rounds > 0) Rounds--; }
    exec function Deep(int Calls) { Descend(Calls - 1); Descend(Calls - 1); Log(\"done\"); }
    exec function Long(int Rounds) { Count(Rounds); Count(Rounds); Log(\"done\"); }";

fn game() -> Folder {
    Folder::with(&[("Core/Object.uc", OBJECT), ("Game/Demo.uc", DEMO)])
}

/// The standard error of a run that gets to its end, and is the same on both engines.
fn warnings(folder: &Folder, paths: &[&str], call: &str) -> String {
    let [interpreted, compiled] = ["interp", "jit"].map(|engine| {
        let paths = paths.iter().map(|path| folder.path().join(path).to_str().unwrap().to_owned());
        let flags = ["--dialect", "ue1", "--message-format", "short", "--engine", engine, "--exec", call];
        let outcome = usc_tests::usc(["run".to_owned()].into_iter().chain(paths).chain(flags.map(String::from)));
        assert_eq!((outcome.status, outcome.out.as_str()), (0, "done\n"), "{}", outcome.err);
        outcome.err
    });
    assert_eq!(interpreted, compiled);
    compiled
}

#[test]
fn deep_calls_warn_once_and_go_on() {
    let folder = game();
    assert_eq!(warnings(&folder, &["Core", "Game"], "Deep 250"), "");
    for call in ["Deep 251", "Deep 9000"] {
        let warned = warnings(&folder, &["Core", "Game"], call);
        assert_eq!(warned, "Game/Demo.uc:2: warning: the game would stop here: more than 250 nested calls\n");
    }
    assert_eq!(warnings(&folder, &["Game"], "Deep 9000"), "");
}

#[test]
fn the_limit_on_depth_still_holds() {
    let folder = game();
    folder.write("Game/Loop.uc", b"class Loop extends Object; function Go() { Go(); }");
    let outcome = folder.usc("run @/Core @/Game --dialect ue1 --exec Loop.Go");
    assert!(outcome.status == 1 && outcome.err.contains("more than 10000 nested calls"), "{outcome:?}");
}

/// The rounds of both calls add up.
#[test]
fn long_loops_warn_once_and_go_on() {
    let folder = game();
    assert_eq!(warnings(&folder, &["Core", "Game"], "Long 100000"), "");
    assert_eq!(
        warnings(&folder, &["Core", "Game"], "Long 2600000"),
        "Game/Demo.uc:3: warning: the game would stop here: a runaway loop, of more than 10 million jumps\n"
    );
}
