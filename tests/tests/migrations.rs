//! Saves that follow a rename, the event after a load, and `usc saves check --deny notes`.

use usc_tests::Folder;

const MAIN: &str = "class Demo extends Commandlet; event int Main(string Params) { Spawn(class'Turret'); return 0; }";

const OLD: &str = "class Turret extends Actor;
enum EAmmo { Stone, Bolt };
struct Load { var EAmmo Ammo; var int Count; };
var int HP, Shots;
var Load Loaded[2];
var class<Actor> Kind;
delegate OnHit();
function Ping() { `log(\"ping\"); }
latent function Reload() { Sleep(1); }
auto state Watching
{
Begin:
    HP = 7; Shots = 3; Loaded[1].Ammo = Bolt; Loaded[1].Count = 2; Kind = Class; OnHit = Ping;
    SetTimer(0.5, false, 'Ping');
    Reload();
}";

const NEW: &str = "/** A tower.
 * @formerly Cannon, Turret */
class Tower extends Actor;
// @formerly EAmmo
enum EShot { Arrow<Formerly=Bolt>, Stone };
/** @formerly Load */ struct Stock { var EShot Ammo; var int Amount<Formerly=Count>; };
var int Health; // What is left. @formerly HP
var int HP, Shots;
var float Share;
var Stock Loaded[2];
var class<Actor> Kind;
delegate OnHit();
/** @formerly Ping */
function Chime() { `log(\"chime\"); }
latent function Reload() { Sleep(1); }
event PostLoadSavedGame() { if (Share == 0) Share = Health / 10.0; `log(\"loaded\"); }
/** @formerly Watching */
auto state Guarding
{
Begin:
    SetTimer(0.5, false, 'Chime');
    Reload();
    `log(GetStateName() @ Health @ HP @ Shots @ Share @ Loaded[1].Ammo @ Loaded[1].Amount @ Kind);
    OnHit();
}";

/// With `old.sav`, from the old scripts.
fn patched(tower: &str) -> Folder {
    let folder = Folder::with(&[
        ("Old/Game/Demo.uc", MAIN),
        ("Old/Game/Turret.uc", OLD),
        ("New/Game/Demo.uc", &MAIN.replace("Turret", "Tower")),
        ("New/Game/Tower.uc", tower),
    ]);
    folder.output("run @/Old --ticks 2 --save @/old.sav");
    folder
}

#[test]
fn a_save_follows_each_rename() {
    let folder = patched(NEW);
    let expected = "loaded\nchime\nGuarding 7 0 3 0.7000 Arrow 2 Tower\nchime\n";
    assert_eq!(folder.usc("run @/New --load @/old.sav").out, expected);
    let checked = folder.usc("saves check @/New @/old.sav --deny notes");
    assert_eq!((checked.status, checked.err.as_str()), (0, ""), "{}", checked.out);
    assert!(checked.out.contains("relocated"));

    // A newer save has the new names, so `HP` is no longer the old `Health`.
    folder.usc("run @/New --load @/old.sav --ticks 1 --save @/new.sav");
    assert_eq!(folder.usc("run @/New --load @/new.sav").out, expected);
}

#[test]
fn a_loss_fails_the_check_if_notes_are_denied() {
    for (from, to, note) in [
        ("<Formerly=Count>", "", "Load.Count is gone"),
        ("<Formerly=Bolt>", "", "EAmmo.Bolt is gone"),
        ("HP, Shots;", "HP; var string Shots;", "Turret.Shots is now string"),
        ("if (Share == 0)", "Assert(false);", "PostLoadSavedGame failed at Game/Tower.uc:16"),
    ] {
        let folder = patched(&NEW.replace(from, to));
        let allowed = folder.usc("saves check @/New @/old.sav");
        assert!(allowed.status == 0 && allowed.out.contains(note), "{}{}", allowed.out, allowed.err);
        let denied = folder.usc("saves check @/New @/old.sav --deny notes");
        assert_eq!((denied.status, denied.out), (1, allowed.out));
        assert!(denied.err.contains("something is lost from"), "{}", denied.err);
    }
    assert_eq!(patched(NEW).usc("check @/New --deny notes").status, 2);
}

#[test]
fn a_changed_default_of_a_class_that_is_gone_is_a_loss() {
    let main = |body| format!("class Demo extends Commandlet; event int Main(string Params) {{ {body} return 0; }}");
    let folder = Folder::with(&[
        ("Old/Game/Demo.uc", &main("class'Tally'.default.Wins = 4;")),
        ("Old/Game/Tally.uc", "class Tally extends Object; var int Wins;"),
        ("New/Game/Demo.uc", &main("")),
    ]);
    folder.output("run @/Old --save @/old.sav --allow warnings");
    let checked = folder.usc("saves check @/New @/old.sav --deny notes");
    assert!(checked.status == 1 && checked.out.contains("the default of Tally.Wins is lost"), "{}", checked.out);
}
