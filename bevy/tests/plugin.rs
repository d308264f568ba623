//! Entities and actors, and the ways in which scripts load. The manual's examples stand here word for word.

mod support;

use bevy_app::App;
use bevy_ecs::prelude::*;
use std::sync::Arc;
use usc_bevy::{Actor, ScriptEvent, ScriptPlugin};
use usc_driver::{Driver, MemoryFileSystem};
use usc_runtime::{Context, Registry, ScriptError};

fn script_of_the_manual() -> &'static str {
    let (_, rest) = include_str!("../../docs/bevy.md").split_once("```unrealscript\n").unwrap();
    rest.split("```").next().unwrap()
}

#[derive(Component)]
struct Health(i32);

fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.function("Tower.Weakest", |context: &mut Context| {
        let world = usc_bevy::world(context)?;
        let mut creeps = world.query::<(Entity, &Health)>();
        Ok(creeps.iter(world).min_by_key(|(_, health)| health.0).map(|(creep, _)| creep))
    });
    registry.function("Tower.Hurt(Creep, Damage)", |context: &mut Context, creep: Entity, damage: i32| {
        if let Some(mut health) = usc_bevy::world(context)?.get_mut::<Health>(creep) {
            health.0 -= damage;
        }
        Ok(())
    });
    registry
}

fn upgrade(world: &mut World, tower: Entity) -> Result<i32, ScriptError> {
    usc_bevy::enter(world, |context| {
        let tower = usc_bevy::actor_of(context, tower)?;
        context.call(tower, "Upgrade", (5,))
    })
}

fn events(app: &mut App) -> Vec<ScriptEvent> {
    app.world_mut().resource_mut::<Messages<ScriptEvent>>().drain().collect()
}

/// Runs frames until something happens to the scripts.
fn next_events(app: &mut App) -> Vec<ScriptEvent> {
    loop {
        app.update();
        if let events @ [_, ..] = &events(app)[..] {
            return events.to_vec();
        }
    }
}

fn start(app: &mut App) {
    let events = next_events(app);
    assert!(matches!(events[..], [ScriptEvent::Started]), "{events:?}");
}

#[test]
fn the_manuals_tower_shoots() {
    let (mut app, _) = support::app_with(&[
        ("scripts/usc.toml", b"dialect = \"usc\""),
        ("scripts/Defence/Tower.uc", script_of_the_manual().as_bytes()),
        ("scripts/Config/DefaultGame.ini", b"[Defence.Tower]\nDamage=3"),
    ]);

    app.add_plugins(ScriptPlugin::new("scripts/usc.toml", registry()).options(|options| options.actor_fuel(10_000)));
    let tower = app.world_mut().spawn(Actor::new("Tower")).id();

    let creeps = [50, 20].map(|health| app.world_mut().spawn(Health(health)).id());
    assert_eq!(upgrade(app.world_mut(), tower).unwrap_err().message(), "the scripts have not started, or are running");
    start(&mut app);
    assert_eq!(upgrade(app.world_mut(), tower), Ok(8));
    for _ in 0..45 {
        app.update();
    }
    assert_eq!(creeps.map(|creep| app.world().get::<Health>(creep).unwrap().0), [50, 20 - 3 - 8]);
}

#[derive(Component)]
struct Marked;

#[derive(Resource, Default)]
struct Funerals(u32);

const NEST: &str = "class Nest extends Actor;
    `include(Natives/Nest.uci)
    var bool bBroken;
    event PostBeginPlay() { Mark(); }
    event PostLoadSavedGame() { Mark(); }
    event Destroyed() { Mourn(); }
    event Tick(float Delta) { Assert(!bBroken); }
    function Breed() { Spawn(class'Nest'); }";

fn nest_registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.function("Nest.Mark", |context: &mut Context| {
        let entity = usc_bevy::entity(context)?;
        usc_bevy::world(context).map(|world| _ = world.entity_mut(entity).insert(Marked))
    });
    registry.function("Nest.Mourn", |context: &mut Context| {
        usc_bevy::world(context).map(|world| world.get_resource_or_init::<Funerals>().0 += 1)
    });
    registry
}

fn nest_app(path: &'static str, bytes: &[u8]) -> (App, support::Files) {
    let (mut app, files) = support::app_with(&[(path, bytes)]);
    app.add_plugins(ScriptPlugin::new(path, nest_registry()));
    (app, files)
}

fn nests(app: &mut App) -> Vec<Entity> {
    let mut marked = app.world_mut().query_filtered::<(Entity, &Actor), With<Marked>>();
    marked.iter(app.world()).filter(|(_, actor)| actor.class() == "Nest").map(|(entity, _)| entity).collect()
}

fn call(app: &mut App, entity: Entity, function: &str) {
    let call = |context: &mut Context| {
        usc_bevy::actor_of(context, entity).and_then(|it| context.call::<(), _>(it, function, ()))
    };
    usc_bevy::enter(app.world_mut(), call).unwrap();
    app.update();
}

#[test]
fn an_entity_and_its_actor_begin_and_end_together() {
    let (mut app, _) = nest_app("Game/Nest.uc", NEST.as_bytes());
    let first = app.world_mut().spawn(Actor::new("Nest")).id();
    start(&mut app);
    assert_eq!(nests(&mut app), [first]);
    call(&mut app, first, "Breed");
    call(&mut app, first, "Breed");
    call(&mut app, first, "Destroy");
    assert!(app.world().get_entity(first).is_err());
    let [second, third] = nests(&mut app)[..] else { panic!("two were bred") };

    app.world_mut().despawn(second);
    app.world_mut().entity_mut(third).insert(Actor::new("Nest"));
    app.update();
    assert_eq!((nests(&mut app), app.world().resource::<Funerals>().0), (vec![third], 3));
    app.world_mut().entity_mut(third).remove::<Actor>();
    app.update();
    assert!(app.world().get_entity(third).is_ok() && app.world().resource::<Funerals>().0 == 4);
    assert!(events(&mut app).is_empty());
}

#[test]
fn an_error_names_its_entity() {
    let (mut app, _) = nest_app("Game/Nest.uc", NEST.as_bytes());
    start(&mut app);
    let [ghost, one, _, two] =
        ["Ghost", "Nest", "Nest", "Nest"].map(|class| app.world_mut().spawn(Actor::new(class)).id());
    for entity in [one, two] {
        let set =
            |context: &mut Context| usc_bevy::actor_of(context, entity).and_then(|it| context.set(it, "bBroken", true));
        usc_bevy::enter(app.world_mut(), set).unwrap();
    }
    let culprit = |event| if let ScriptEvent::Failed { entity, .. } = event { entity } else { None };
    assert_eq!(Vec::from_iter(next_events(&mut app).into_iter().map(culprit)), [ghost, one, two].map(Some));
}

#[test]
fn a_load_gives_each_actor_a_new_entity() {
    let (mut app, _) = nest_app("Game/Nest.uc", NEST.as_bytes());
    let old = app.world_mut().spawn(Actor::new("Nest")).id();
    start(&mut app);
    let save = usc_bevy::with_vm(app.world_mut(), |vm| vm.save()).unwrap();
    call(&mut app, old, "Breed");
    assert!(usc_bevy::load(app.world_mut(), b"no save").is_err());
    call(&mut app, old, "Breed");
    assert_eq!(nests(&mut app).len(), 3);
    usc_bevy::load(app.world_mut(), &save).unwrap();
    app.update();
    assert!(matches!(nests(&mut app)[..], [new] if new != old));
}

#[test]
fn a_built_package_loads() {
    let registry = nest_registry();
    let driver = Driver::new(Arc::new(MemoryFileSystem::default().with("Game/Nest.uc", NEST)), &registry);
    let (mut app, _) =
        nest_app("game.usp", &driver.open(&["Game".into()], &[]).unwrap().build(&mut Vec::new()).unwrap());
    let nest = app.world_mut().spawn(Actor::new("Nest")).id();
    start(&mut app);
    assert_eq!(nests(&mut app), [nest]);
}

#[test]
fn scripts_that_are_broken_at_first_start_once_they_are_mended() {
    let (mut app, files) = support::app_with(&[("usc.toml", b""), ("Game/Nest.uc", b"class Nest extends Nothing;")]);
    app.add_plugins(ScriptPlugin::new("usc.toml", nest_registry()));
    assert!(matches!(&next_events(&mut app)[..], [ScriptEvent::Refused(reason)] if reason.contains("Nothing")));
    files.change("Game/Nest.uc", NEST);
    start(&mut app);

    let (mut app, _) = support::app_with(&[]);
    app.add_plugins(ScriptPlugin::new("absent.usp", nest_registry()));
    assert!(matches!(&next_events(&mut app)[..], [ScriptEvent::Refused(reason)] if reason.contains("absent.usp")));
}
