//! Work that goes on for good stays in flat memory, and what would pass the limit ends in a script error.

use crate::game::{Game, TICK, program_of};
use std::sync::{Arc, Mutex};
use usc_runtime::{Cause, Context, Engine, Name, Object, Options, Registry, inspect};

const MEGABYTE: u64 = 1 << 20;

fn hero_with(registry: &Registry, members: &str, options: Options) -> (Game, Object) {
    let hero = format!("class Hero extends Actor;\n{members}");
    let program = program_of(registry, &[("Game.Hero", &hero), ("Game.Crate", "class Crate extends Actor;")]);
    let mut game = Game::new(&program, options);
    let hero = game.spawn("Hero");
    (game, hero)
}

fn hero(members: &str, options: Options) -> (Game, Object) {
    hero_with(&usc_stdlib::registry(), members, options)
}

#[test]
fn an_array_is_not_copied_because_a_function_has_read_it() {
    let members = "struct Shelf { var int Size; var array<int> Items; };
        var array<int> Totals;
        var array<Shelf> Shelves;
        var map<int, int> Prices;
        function int Inlined(array<int> List) { return List[0]; }
        function int Deep(array<int> List, int Depth) { return Depth > 0 ? Deep(List, Depth - 1) : List[0]; }
        singular function int OnShelf(Shelf Given) { return Given.Items[0]; }
        singular function int Count(map<int, int> Given) { return Given.Length; }
        function Fill() { Totals.Length = 100; Shelves.Length = 1; Shelves[0].Items.Length = 100; Prices[0] = 1; }
        function int Work(int Rounds)
        {
            local array<int> Own;
            local int I;
            Own.Length = 100;
            for (I = 0; I < Rounds; I++)
            {
                Totals[1] = Inlined(Totals) + Deep(Totals, 2);
                Own[1] = Deep(Own, 2);
                Shelves[0].Items[1] = OnShelf(Shelves[0]) + Deep(Shelves[0].Items, 1);
                Prices[0] = Count(Prices);
            }
            return I;
        }";
    for engine in [Engine::Interpreter, Engine::Jit] {
        let (mut game, hero) = hero(members, Options::default().engine(engine));
        game.call::<()>(hero, "Fill").unwrap();
        let mut cost = |rounds: i32| {
            let before = inspect::used_bytes(&game.vm);
            assert_eq!(game.vm.enter(|context| context.call(hero, "Work", (rounds,))), Ok(rounds));
            inspect::used_bytes(&game.vm) - before
        };
        assert_eq!(cost(50), cost(0), "{engine:?}");
    }
}

/// Far more names than the limit has room for.
const CHURN: &str = "function Churn()
    {
        local int I;
        local name Last;
        for (I = 0; I < 6000; I++)
            Last = name(\"Passing\" $ Serial++ $ \"_with_a_long_tail_that_takes_up_some_of_the_room_that_there_is\");
    }
    var int Serial;";

#[test]
fn names_that_nothing_has_are_forgotten_and_the_others_are_not() {
    let members = format!(
        "{CHURN}
        struct Pair {{ var int Number; var name Word; }};
        var name InField;
        var array<Pair> InArray;
        var map<name, int> AsKey;
        var Object Named;
        var string Report;
        function name Make(string Text) {{ return name(Text $ \"Made\"); }}
        function string Pending(name Argument, int Ignored) {{ return string(Argument); }}
        function int Churned() {{ Churn(); return 0; }}
        latent function Wait()
        {{
            local name InLocal;
            InLocal = Make(\"Waiting\");
            Sleep(0.05);
            Report = string(InLocal);
        }}
        function string Work()
        {{
            local name InLocal, Key;
            local int Value;
            local string Text;
            InLocal = Make(\"Local\");
            InField = Make(\"Field\");
            InArray.Length = 2;
            InArray[1].Word = Make(\"Array\");
            AsKey[Make(\"Key\")] = 1;
            Named = new(None, \"Object\" $ \"Made\") class'Box';
            SetTimer(100, false, Make(\"Timer\"));
            Text = Pending(Make(\"Argument\"), Churned());
            Churn();
            foreach AsKey(Key, Value)
                Text @= Key;
            return Text @ InLocal @ InField @ InArray[1].Word @ Named.Name @ IsTimerActive(Make(\"TIMER\"));
        }}"
    );
    let program = program_of(
        &usc_stdlib::registry(),
        &[("Game.Hero", &format!("class Hero extends Actor;\n{members}")), ("Game.Box", "class Box extends Object;")],
    );
    for engine in [Engine::Interpreter, Engine::Jit] {
        let mut game = Game::new(&program, Options::default().engine(engine).memory(MEGABYTE / 2));
        let hero = game.spawn("Hero");
        game.vm.enter(|context| context.start(hero, "Wait")).unwrap();
        game.vm.tick(TICK).unwrap();
        let expected = "ArgumentMade KeyMade LocalMade FieldMade ArrayMade ObjectMade True";
        assert_eq!(game.call::<String>(hero, "Work").unwrap(), expected);
        let save = game.vm.save().unwrap();
        assert!(save.len() < 5000, "it has names that nothing uses");
        let hero = game.vm.load(&save).unwrap().kept()[0];
        game.call::<()>(hero, "Churn").unwrap();
        (0..5).for_each(|_| game.vm.tick(TICK).unwrap());
        assert_eq!(game.get::<String>(hero, "Report"), "WaitingMade");
    }
}

#[test]
fn a_name_that_the_host_has_seen_stays() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let mut registry = usc_stdlib::registry();
    let heard = Arc::clone(&seen);
    registry.function("Hero.Tell", move |word: Name| heard.lock().unwrap().push(word));
    let members = format!(
        "{CHURN} native function Tell(name Word);
        function name Work() {{ Tell(name(\"Told\" $ Serial)); return name(\"Given\" $ Serial); }}"
    );
    let (mut game, hero) = hero_with(&registry, &members, Options::default().memory(MEGABYTE / 2));
    let given: Name = game.call(hero, "Work").unwrap();
    let own = game.vm.enter(|context| Ok(context.name("OfTheHost"))).unwrap();
    game.call::<()>(hero, "Churn").unwrap();
    let save = game.vm.save().unwrap();
    game.vm.load(&save).unwrap();
    let names = [seen.lock().unwrap()[0], given, own];
    let texts = |context: &mut Context| Ok(names.map(|name| context.text(name).to_owned()));
    assert_eq!(game.vm.enter(texts).unwrap(), ["Told0", "Given0", "OfTheHost"]);
}

#[test]
fn the_names_of_short_lived_actors_take_no_room() {
    let members = "function Work()
        {
            local int I;
            local Crate Made;
            for (I = 0; I < 6000; I++)
            {
                Made = Spawn(class'Crate', self, Tag);
                Tag = Made.Name;
                Made.Destroy();
            }
        }";
    let (mut game, hero) = hero(members, Options::default().memory(MEGABYTE / 4));
    game.call::<()>(hero, "Work").unwrap();
    assert_eq!(game.vm.enter(|context| context.variable_text(hero, "Tag")).unwrap().unwrap(), "Crate_5999");
}

#[test]
fn the_calendar_drops_the_visits_that_were_booked_again() {
    let members = "var int Cooled;
        event PostBeginPlay() { SetTimer(30, false, 'Retire'); }
        function Retire() { Destroy(); }
        function Cool() { Cooled++; }
        event Tick(float Seconds)
        {
            local Crate Made;
            Made = Spawn(class'Crate');
            Made.SetTimer(1000);
            Made.Destroy();
            if (!IsTimerActive('Cool'))
                SetTimer(0.01, false, 'Cool');
        }";
    let (mut game, hero) = hero(members, Options::default());
    for _ in 0..1500 {
        assert!(!game.vm.is_idle());
        game.vm.tick(TICK).unwrap();
        assert!(inspect::bookings(&game.vm) < 300);
    }
    assert!(game.get::<bool>(hero, "bDeleteMe"));
    assert_eq!(game.get::<i32>(hero, "Cooled"), 750);
}

#[test]
fn timers_count_against_the_limit() {
    let members = "var array<Object> Targets; var array<name> Words;
        function Work()
        {
            local int I, J;
            for (I = 0; I < 200; I++) { Targets.AddItem(Spawn(class'Crate')); Words.AddItem(name(\"Word\" $ I)); }
            for (I = 0; I < 200; I++) for (J = 0; J < 200; J++) SetTimer(1, false, Words[I], Targets[J]);
        }";
    let (mut game, hero) = hero(members, Options::default().memory(MEGABYTE / 2));
    assert_eq!(game.call::<()>(hero, "Work").unwrap_err().cause(), Cause::OutOfMemory);
}

#[test]
fn a_string_function_checks_its_result_before_it_builds_that() {
    let members = "var string Commas;
        event PostBeginPlay() { for (Commas = \",\"; Len(Commas) < 100000; Commas $= Commas) {} }
        function int Removed() { return Len(Repl(Commas, \",\", \"\")); }
        function int Dropped() { return SplitString(Commas, \",\", true).Length; }
        function int Squared() { return Len(Repl(Commas, \",\", Commas)); }
        function int Parted() { return SplitString(Commas).Length; }
        function Joined() { JoinArray(SplitString(Left(Commas, 1000)), Commas, Commas, false); }";
    let (mut game, limited) = hero(members, Options::default().memory(MEGABYTE));
    for function in ["Removed", "Dropped"] {
        assert_eq!(game.call::<i32>(limited, function), Ok(0));
    }
    for function in ["Squared", "Parted", "Joined"] {
        assert_eq!(game.call::<()>(limited, function).unwrap_err().cause(), Cause::OutOfMemory, "{function}");
    }
    let (mut game, unlimited) = hero(members, Options::default());
    assert_eq!(
        game.call::<()>(unlimited, "Squared").unwrap_err().message(),
        "a string cannot have 17179869184 characters"
    );
}

#[test]
fn strings_that_share_a_buffer_share_it_in_a_save() {
    let members = "var array<string> Drafts;
        function Write(string Letter)
        {
            local string Text;
            local int I;
            for (I = 0; I < 1500; I++) { Text $= Letter $ I; Drafts.AddItem(Text); }
            for (I = 2000; I > 0; I -= 2) Drafts.AddItem(Mid(Text, I));
        }
        function WriteBoth() { Write(\"a\"); Write(\"я\"); }
        function int Sum()
        {
            local string Each;
            local int Hash;
            foreach Drafts(Each) Hash = Hash * 31 + Len(Each) + Asc(Each) + Asc(Right(Each, 1));
            return Hash;
        }";
    let (mut game, hero) = hero(members, Options::default().memory(MEGABYTE));
    game.call::<()>(hero, "WriteBoth").unwrap();
    let sum: i32 = game.call(hero, "Sum").unwrap();
    let save = game.vm.save().unwrap();
    assert!(save.len() < 200_000, "{}", save.len());
    let hero = game.vm.load(&save).unwrap().kept()[0];
    assert_eq!(game.call(hero, "Sum"), Ok(sum));
    assert!(game.vm.save().unwrap() == save);
}

#[test]
fn a_save_that_would_be_far_larger_than_the_limit_is_an_error() {
    let members = "var array<array<int> > Copies;
        function Work()
        {
            local array<int> Numbers;
            for (Numbers.Length = 10000; Copies.Length < 1000; Numbers.Length = Numbers.Length - 1) Copies.AddItem(Numbers);
        }";
    let (mut game, hero) = hero(members, Options::default().memory(MEGABYTE / 4));
    game.call::<()>(hero, "Work").unwrap();
    assert_eq!(game.vm.save().unwrap_err().cause(), Cause::OutOfMemory);
}

#[test]
fn a_long_switch_costs_the_fuel_of_the_cases_that_it_passes() {
    let cases = String::from_iter((0..20).map(|number| format!("case {}: ", number * 3)));
    let members = format!("function Pick(int N) {{ switch (N) {{ {cases} default: }} }}");
    let (mut game, hero) = hero(&members, Options::default().fuel(1_000_000));
    let mut cost = |subject: i32| {
        let before = game.vm.fuel().unwrap();
        game.vm.enter(|context| context.call::<(), _>(hero, "Pick", (subject,))).unwrap();
        before - game.vm.fuel().unwrap()
    };
    // A test is four opcodes, and the jump to `default` is one.
    let first = cost(0);
    assert_eq!([3, 30, 57, 1, 99].map(|subject| cost(subject) - first), [4, 40, 76, 77, 77]);
}
