//! The Rust types that pass to and from scripts, and the state that natives borrow.

use crate::game::{Game, TICK, package_of, program_of};
use std::net::Ipv4Addr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use usc_derive::ScriptValue;
use usc_runtime::*;

/// The class has the registry's declarations, and then these members.
fn tower_program(registry: &Registry, members: &str) -> Program {
    let source = format!("class Tower extends Actor; {members} {}", registry.declarations("Tower"));
    program_of(registry, &[("Game.Tower", &source)])
}

fn tower(registry: &Registry, members: &str) -> (Game, Object) {
    let mut game = Game::new(&tower_program(registry, members), Options::default().stress_collector());
    let tower = game.spawn("Tower");
    (game, tower)
}

fn shown(registry: &Registry, members: &str) -> String {
    let (mut game, tower) = tower(registry, members);
    game.call(tower, "Show").unwrap()
}

#[test]
fn state_is_lent_for_a_while() {
    let mut registry = usc_stdlib::registry();
    registry.state(|| 100).function("Tower.Shoot", |context: &mut Context| {
        *context.state::<i32>()? += 1;
        let shots = *context.state::<i32>()?;
        context.state::<Vec<i32>>().map(|log| log.push(shots))
    });
    let (mut game, _) = tower(&registry, "event Tick(float Delta) { Shoot(); }");
    let (mut other, _) = tower(&registry, "event Tick(float Delta) { Shoot(); }");
    let unlent = |vm: &mut Vm| assert!(vm.tick(TICK).unwrap_err().message().ends_with("and none is lent to it"));
    let mut log = Vec::<i32>::new();
    let mut shots = 0;
    game.vm.lend(&mut log, |vm| {
        vm.tick(TICK).unwrap();
        vm.lend(&mut shots, |vm| vm.tick(TICK)).unwrap();
        unlent(&mut other.vm);
        assert!(vm.load(b"no save").is_err());
        vm.load(&vm.save().unwrap()).unwrap();
        vm.tick(TICK).unwrap();
        // The VM that has the loan outlives it.
        std::mem::swap(vm, &mut other.vm);
    });
    assert_eq!((&log[..], shots), (&[101, 1, 102][..], 1));
    unlent(&mut other.vm);
    assert!(catch_unwind(AssertUnwindSafe(|| game.vm.lend(&mut log, |_| panic!("in the host")))).is_err());
    unlent(&mut game.vm);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptValue)]
struct Gold(i32);

#[test]
fn newtypes_and_options() {
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Halve(Price)", |price: Gold| (price.0 % 2 == 0).then_some(Gold(price.0 / 2)));
    registry
        .function("Tower.Find(bFound)", |context: &mut Context, is_found: bool| Ok(is_found.then(|| context.this())));
    assert!(registry.declarations("Tower").contains("function int Halve(int Price);"));
    let members = "function string Show() { return Halve(8) @ Halve(7) @ Find(true) @ Find(false); }";
    assert_eq!(shown(&registry, members), "4 0 Tower_0 None");
}

#[test]
fn unsigned_numbers_keep_their_bits() {
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Widen(Low)", |low: u32| u64::from(low) << 32 | u64::from(low));
    registry.function("Tower.Top(Bits)", |bits: u64| (bits >> 33) as u32);
    assert_eq!(shown(&registry, "function string Show() { return Widen(-1) @ Top(Widen(-1)); }"), "-1 2147483647");
}

#[test]
fn static_arrays() {
    #[derive(Default, ScriptValue)]
    struct Rack {
        labels: [String; 2],
    }
    let mut registry = usc_stdlib::registry();
    registry.declare::<Rack>("Tower");
    registry.function("Tower.Turn(Prices)", |prices: &mut [Gold; 3]| prices.rotate_left(1));
    registry.function("Tower.Swapped(Old)", |Rack { labels: [a, b] }: Rack| Rack { labels: [b, a] });
    assert!(registry.declarations("Tower").contains("Turn(out int Prices[3]);"));
    let members = r#"var int Costs[3], Long[40];
        function string Show()
        {
            local Rack R;
            R.Labels[0] = "a"; R.Labels[1] = "b"; R = Swapped(R); Turn(Costs);
            return Costs[0] @ Costs[2] @ R.Labels[0] $ R.Labels[1] @ Long[39];
        }"#;
    let (mut game, tower) = tower(&registry, members);
    game.vm
        .enter(|context| context.set(tower, "Costs", [1, 2, 3]).and(context.set(tower, "Long", vec![7; 40])))
        .unwrap();
    assert_eq!(game.call::<String>(tower, "Show").unwrap(), "2 1 ba 7");
    assert_eq!(game.get::<Vec<i32>>(tower, "Costs"), [2, 3, 1]);
    let mut refusal =
        |change: &dyn Fn(&mut Context) -> Result<(), ScriptError>| game.vm.enter(change).unwrap_err().to_string();
    assert_eq!(refusal(&|it| it.set(tower, "Costs", vec![1])), "the host gave 1 elements, and the static array has 3");
    assert_eq!(refusal(&|it| it.set(tower, "Costs", [1, 2])), "Costs has the type int[3], and the host uses int[2]");
    assert_eq!(refusal(&|it| it.push(tower, "Costs", 4)), "a static array cannot grow");
}

#[derive(Default, ScriptValue)]
struct Address(String);

impl ScriptAs<Address> for Ipv4Addr {
    fn to_script(&self) -> Address {
        Address(self.to_string())
    }

    fn from_script(address: Address) -> Ipv4Addr {
        address.0.parse().unwrap_or(Ipv4Addr::UNSPECIFIED)
    }
}

#[test]
fn another_crates_type_passes_as_one_of_the_hosts() {
    #[derive(ScriptValue)]
    struct Peer {
        #[script(as = Address, name = "Home")]
        address: Ipv4Addr,
    }
    impl Default for Peer {
        fn default() -> Peer {
            Peer { address: Ipv4Addr::UNSPECIFIED }
        }
    }
    let mut registry = usc_stdlib::registry();
    registry.declare::<Peer>("Tower").function("Tower.Inverted", |peer: Peer| Peer { address: !peer.address });
    registry
        .function("Tower.Mask", |address: &mut Ipv4Addr, mask: Option<Ipv4Addr>| *address &= mask.unwrap_or(*address));
    registry.function("Tower.Highest", |all: Vec<Ipv4Addr>| Ok(all.into_iter().max()));
    registry.function("Tower.Twice", |address: Ipv4Addr| vec![address; 2]);
    let members = r#"function string Show()
        {
            local Peer P;
            local array<string> Nothing;
            P.Home = "10.1.2.3"; Mask(P.Home); Mask(P.Home, "255.255.0.0");
            return P.Home @ Inverted(P).Home @ Highest(Twice("junk")) @ "[" $ Highest(Nothing) $ "]";
        }"#;
    assert_eq!(shown(&registry, members), "10.1.0.0 245.254.255.255 0.0.0.0 []");
}

#[test]
fn glams_vectors() {
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Raise", |flat: glam::Vec2, cell: glam::IVec2| flat.extend(cell.y as f32));
    registry.function("Tower.Flip", |turn: &mut glam::Quat| *turn = turn.conjugate());
    let members = "function string Show()
        {
            local IntPoint Cell;
            local Quat Q;
            Cell.Y = 3; Q.X = 1; Q.W = 2; Flip(Q);
            return Raise(vec2D(1, 2), Cell) @ int(Q.X) @ int(Q.W);
        }";
    assert_eq!(shown(&registry, members), "1.00,2.00,3.00 -1 2");
}

#[test]
fn a_delegate_is_kept_and_called_later() {
    let mut registry = usc_stdlib::registry();
    registry.state(Vec::<Delegate>::new);
    registry.function("Tower.Listen(delegate<OnWave> Callback)", |context: &mut Context, callback: Delegate| {
        let kept = callback.keep(context)?;
        context.state::<Vec<Delegate>>().map(|all| all.push(kept))
    });
    let build = |bonus: i32| {
        let tower = format!(
            "class Tower extends Actor; delegate int OnWave(int Number); {}
            function Show() {{ local Scout S; S = new class'Scout'; Listen(S.Count); Listen(None); }}
            function int Ask() {{ return OnWave(1); }}",
            registry.declarations("Tower")
        );
        let padding = if bonus > 0 { "function Earlier();" } else { "" };
        let scout = format!(
            "class Scout extends Object; var int Seen; {padding} function int Count(int N) {{ Seen += N; return Seen + {bonus}; }}"
        );
        program_of(&registry, &[("Game.Tower", &tower), ("Game.Scout", &scout)])
    };
    let mut game = Game::new(&build(0), Options::default().stress_collector());
    let tower = game.spawn("Tower");
    game.call::<()>(tower, "Show").unwrap();
    let [count, none] = game.vm.enter(|it| Ok(it.state::<Vec<Delegate>>()?.clone())).unwrap().try_into().unwrap();
    let call = |game: &mut Game, delegate: &Delegate| {
        game.vm.enter(|it| delegate.call::<i32, _>(it, (2,))).map_err(|it| it.to_string())
    };
    game.spawn("Tower");
    assert_eq!(call(&mut game, &count), Ok(2));
    assert_eq!(call(&mut game, &none), Err("the delegate is None".to_owned()));
    game.vm.reload(&build(100)).unwrap();
    assert_eq!(call(&mut game, &count), Ok(104));

    game.vm.enter(|it| it.set(tower, "OnWave", Delegate::new(count.object(), count.function()))).unwrap();
    assert_eq!(game.call::<i32>(tower, "Ask").unwrap(), 105);
    let misfit = game.vm.enter(|it| it.set(tower, "OnWave", Delegate::new(tower, "Ask"))).unwrap_err();
    assert_eq!(misfit.message(), "the host gave Tower.Ask, which is no delegate<OnWave>");
    game.vm.release(count.object()).unwrap();
    assert_eq!(call(&mut game, &count), Err("the host used an object that it no longer holds".to_owned()));
}

#[test]
fn a_native_can_release_what_its_caller_works_on() {
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Forget", |context: &mut Context| {
        let kept = *context.state::<Object>()?;
        context.release(kept)
    });
    let (mut game, tower) =
        tower(&registry, "auto state Idle { event EndState(name Next) { Forget(); } } state Busy {}");
    let leave = |context: &mut Context| {
        let busy = context.name("Busy");
        context.goto_state(tower, busy, Name::NONE, StateChange::default())
    };
    game.vm.lend(&mut { tower }, |vm| vm.enter(leave)).unwrap();
    assert!(game.vm.release(tower).is_err());
}

#[test]
fn a_mismatch_within_a_type_shows_both_definitions() {
    #[derive(Default, ScriptValue)]
    struct Vector2D {
        x: f32,
        y: i32,
    }
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Aim(Spots)", |_: Vec<Vector2D>| ());
    let package =
        package_of(&[("Game.Tower", "class Tower extends Object; native function Aim(array<Vector2D> Spots);")]);
    let refusal = Program::load(package, &registry).unwrap_err().to_string();
    let cause = "but: the script has `struct Vector2D { var float X; var float Y; };`, \
        and the host has `struct Vector2D { var float X; var int Y; };`";
    assert!(refusal.ends_with(cause), "{refusal}");
}

#[test]
fn rusts_compiler_names_what_cannot_be_bound() {
    let source = r#"pub fn register(registry: &mut usc_runtime::Registry) {
        registry.function("A.B", |_: &mut usc_runtime::Context, _: i32, _: std::fs::File| ());
        registry.method("A.C", |_: &mut std::fs::File, _: &mut usize| ());
        registry.function("A.D", |_: i32| std::io::stdin());
    }"#;
    let folder = usc_tests::Folder::with(&[("host.rs", source)]);
    // Cargo puts the libraries beside this test.
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let is_runtime = |name: &str| name.starts_with("libusc_runtime-") && name.ends_with(".rlib");
    let builds =
        libraries.read_dir().unwrap().map(Result::unwrap).filter(|it| is_runtime(&it.file_name().to_string_lossy()));
    let runtime = builds.max_by_key(|it| it.metadata().unwrap().modified().unwrap()).unwrap().path();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(folder.path());
    rustc.arg(format!("--extern=usc_runtime={}", runtime.display())).arg("-L").arg(libraries);
    let report = String::from_utf8(rustc.arg(folder.path().join("host.rs")).output().unwrap().stderr).unwrap();
    let expected = [
        "parameter 3 of this native has the type `File`, which cannot pass from a script",
        "parameter 2 of this native has the type `&mut usize`, which cannot pass from a script",
        "a native cannot return `Stdin`",
    ];
    let errors = report.lines().filter_map(|line| line.strip_prefix("error[E0277]: "));
    assert_eq!(Vec::from_iter(errors.filter(|it| !it.starts_with("this function cannot be a"))), expected, "{report}");
}
