//! The examples of embedding that go beyond a first host, word for word.

use super::page::blocks;
use crate::game::{Game, TICK, program_of};
use std::time::Duration;
use usc_runtime::*;

#[derive(Default, usc_derive::ScriptValue)]
struct Seconds(f32);

impl ScriptAs<Seconds> for Duration {
    fn to_script(&self) -> Seconds {
        Seconds(self.as_secs_f32())
    }

    fn from_script(seconds: Seconds) -> Duration {
        Duration::try_from_secs_f32(seconds.0).unwrap_or_default()
    }
}

#[derive(Default)]
struct World {
    echoes: Vec<(Duration, Delegate)>,
}

#[test]
fn lending_state() -> Result<(), ScriptError> {
    let mut registry = usc_stdlib::registry();
    fn shout(context: &mut Context, delay: Duration, reply: Delegate) -> Result<(), ScriptError> {
        let reply = reply.keep(context)?;
        context.state::<World>()?.echoes.push((delay, reply));
        Ok(())
    }
    registry.function("Guard.Shout(Delay, delegate<OnHeard> Reply)", shout);
    let script = format!(
        "class Guard extends Actor; var string Heard; delegate OnHeard(string Words); {}
        function Hear(string Words) {{ Heard = Words; }} event Tick(float Delta) {{ Shout(0.5, Hear); }}",
        registry.declarations("Guard")
    );
    let mut game = Game::new(&program_of(&registry, &[("Game.Guard", &script)]), Options::default());
    let guard = game.spawn("Guard");
    let (vm, mut world, elapsed) = (&mut game.vm, World::default(), TICK);

    vm.lend(&mut world, |vm| vm.tick(elapsed))?;
    for (_, reply) in world.echoes.drain(..) {
        vm.enter(|context| reply.call::<(), _>(context, ("Who goes there?".to_owned(),)))?;
        vm.release(reply.object())?;
    }

    assert_eq!(game.get::<String>(guard, "Heard"), "Who goes there?");
    Ok(())
}

#[test]
fn destroying_whoever_fails() -> Result<(), ScriptError> {
    let script = "class Guard extends Actor; event Tick(float Delta) { Assert(false); }";
    let mut game = Game::new(&program_of(&usc_stdlib::registry(), &[("Game.Guard", script)]), Options::default());
    game.spawn("Guard");
    game.spawn("Guard");
    let (vm, elapsed) = (&mut game.vm, TICK);

    if let Err(first) = vm.tick(elapsed) {
        for error in [&first].into_iter().chain(first.others()) {
            eprintln!("{}: {}", error.object().unwrap_or("the world"), error.message());
            let Some(id) = error.actor_id() else { continue };
            vm.enter(|context| {
                let culprit = context.find_actor(id);
                if culprit.is_none() { Ok(()) } else { context.call(culprit, "Destroy", ()) }
            })?;
        }
    }

    vm.tick(elapsed)
}

#[test]
fn a_property_panel() -> Result<(), ScriptError> {
    let (_, script) = blocks("unrealscript").into_iter().find(|(_, it)| it.starts_with("class Lookout")).unwrap();
    let mut game = Game::new(&program_of(&usc_stdlib::registry(), &[("Game.Lookout", &script)]), Options::default());
    let lookout = game.spawn("Lookout");
    let mut rows = Vec::new();
    game.vm.enter(|context| {
        let class = context.declaration(context.class_of(lookout)?).expect("it is not None");
        for variable in class.variables() {
            let (Some(category), Some(ty)) = (variable.categories().next(), variable.ty()) else { continue };
            let value = context.variable_text(lookout, variable.name())?.unwrap_or_default();
            let least = variable.metadata_for("ClampMin").unwrap_or("anything");
            rows.push(format!("{category}: {ty} {} = {value}, at least {least}. {}", variable.name(), variable.doc()));
        }
        Ok(())
    })?;
    let row = rows.last().unwrap();
    assert!(include_str!("../../../docs/embedding.md").contains(&format!("this lists `{row}`")), "{row}");
    Ok(())
}
