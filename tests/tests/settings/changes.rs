//! What `SaveConfig`, `ClearConfig`, `ResetConfig` and `SetPropertyText` do in each dialect. `scripts/settings` has the results of UE1.

use super::{demo, folder};
use usc_runtime::{Object, Options, Settings, Vm};

const RULES: (&str, &str) = (
    "Demo/Classes/Rules.uc",
    "class Rules extends Object config(Game); var config int Seats, Laps;\ndefaultproperties\n{\nSeats=2\nLaps=3\n}",
);

#[test]
fn clearing_goes_back_to_the_defaults_in_ue2() {
    let statements = "local Rules R;
        R = new class'Rules';
        R.Laps = 9;
        R.SaveConfig();
        R.ClearConfig(\"Seats\");
        Log(R.Seats @ R.Laps @ R.default.Seats @ R.default.Laps);
        R.ClearConfig();
        Log(R.Seats @ R.Laps @ R.default.Seats @ R.default.Laps);";
    let folder = folder(demo("", statements), &[RULES]);
    assert_eq!(folder.output("run @ --dialect ue2"), "2 9 2 9\n2 3 2 3\n");
    folder.write("Game.ini", b"[Demo.Rules]\nSeats=8");
    assert_eq!(folder.output("run @ --dialect ue2 --stress-collector"), "2 9 2 9\n2 3 2 3\n");
    assert_eq!(folder.output("run @ --dialect ue1"), "8 9 8 9\n8 9 8 9\n");
}

#[test]
fn a_script_cannot_set_a_const_in_the_older_engines() {
    let folder = folder(demo("var const int Seats;", "SetPropertyText(\"Seats\", \"4\"); return Seats;"), &[]);
    let seats = ["ue1", "ue2", "ue3"].map(|dialect| folder.usc(&format!("run @ --dialect {dialect}")).status);
    assert_eq!(seats, [0, 0, 4]);
}

#[test]
fn resetting_goes_back_to_the_shipped_file() {
    let rules = "class Rules extends Object config; var config int Seats, Laps;";
    let folder = folder(demo("", ""), &[(RULES.0, rules)]);
    folder.output("build @ --dialect ue1 -o @/game.usp");
    let package = usc_runtime::Package::from_bytes(&folder.read("game.usp")).unwrap();
    let program = usc_runtime::Program::load(package, usc_stdlib::registry().tolerate_unregistered()).unwrap();
    let mut settings = Settings::default();
    settings.add_file("Default.ini", "[Demo.Rules]\nSeats=2");
    settings.add_file("Players.ini", "[Demo.Rules]\nSeats=8\nLaps=9");
    let values = Vm::new(&program, Options::default().settings(settings)).unwrap().enter(|context| {
        let rules = context.new_object(context.find_class("Rules"), Object::NONE, Object::NONE)?;
        context.save_config(rules)?;
        context.reset_config(rules, None)?;
        Ok([context.get::<i32>(rules, "Seats")?, context.get(rules, "Laps")?])
    });
    assert_eq!(values.unwrap(), [2, 9]);
}

#[test]
fn saved_maps_are_read_back_whole() {
    let profile = "class Profile extends Object perobjectconfig config(Game);
        struct Cell { var int X; var string Note; };
        var config map<string, int64> Scores;
        var config map<Cell, array<double>> Routes;
        var config map<name, int> Emptied;
        defaultproperties\n{\nScores=(Dropped=1)\nEmptied=(Rope=2)\n}";
    let statements = r#"local Profile Saved = new(None, "Odo") class'Profile';
        Saved.Scores.Length = 0;
        Saved.Scores["z, \"y\")=\n"] = 1L << 40;
        Saved.Scores[""] = -1;
        Saved.Routes[Cell{X=2, Note="é\\"}] = [0.1d, 1e300d];
        Saved.Routes[Cell{}] = [];
        Saved.Emptied.Remove('Rope');
        Saved.SaveConfig();
        local Profile Loaded = new(self, "Odo") class'Profile';
        `log(Loaded.Scores @ Loaded.Routes @ Loaded.Emptied.Length @ Loaded.default.Scores);"#;
    let folder = folder(demo("", statements), &[("Demo/Classes/Profile.uc", profile)]);
    let scores = r#"(("z, \"y\")=\n",1099511627776),("",-1))"#;
    let routes = r#"(((X=2,Note="é\\"),(0.1,1e300)),((X=0,Note=""),()))"#;
    assert_eq!(folder.output("run @ --dialect usc"), format!("{scores} {routes} 0 ((\"Dropped\",1))\n"));
}
