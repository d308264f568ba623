//! What the engine does at the end of an actor's turn.

use crate::Result;
use crate::engine::Engine;
use crate::physics::Physics;
use crate::schema::*;
use usc_runtime::{Context, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    registry.before_tick(|context, _| start_tick(context));
    registry.after_turn(|context, actor, seconds| Engine::new(context)?.finish_turn(actor, seconds));
}

fn start_tick(context: &mut Context) -> Result<()> {
    if !context.per_program(Schema::new).is_of_a_game {
        return Ok(());
    }
    let mut engine = Engine::new(context)?;
    // The host may have spawned some.
    engine.enrol_newcomers()?;
    engine.tick_clients()
}

impl Engine<'_, '_> {
    /// Gives the actor a turn in every tick for as long as the engine has something to do for it.
    pub fn update_driven(&mut self, actor: Object) -> Result<()> {
        let classes = &self.schema.classes;
        let is_driven = !matches!(self.physics(actor), Physics::None | Physics::Other)
            || self.is_a(actor, classes.pawn)
            || self.is_a(actor, classes.controller)
            || self.has_running_animation(actor);
        // Such an actor never ticks.
        let is_static = self.get(actor, STATIC);
        self.set_driven(actor, is_driven && !is_static)
    }

    fn finish_turn(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let classes = &self.schema.classes;
        self.animate(actor, seconds)?;
        if self.is_a(actor, classes.player) {
            self.play_clients_part(actor, seconds)?;
        } else if self.is_a(actor, classes.controller) {
            self.think(actor, seconds)?;
        }
        if self.is_a(actor, classes.pawn) {
            for (timer, event) in [(PAIN_TIME, "PainTimer"), (SPEECH_TIME, "SpeechTimer"), (BREATH_TIME, "BreathTimer")]
            {
                self.count_down(actor, timer, event, seconds)?;
            }
            self.tick_weapon(actor, seconds)?;
        }
        if self.is_gone(actor) { Ok(()) } else { self.perform_physics(actor, seconds) }
    }

    /// Calls an event when a variable that is above zero has run out.
    pub fn count_down(&mut self, actor: Object, timer: Var<f32>, event: &str, seconds: f32) -> Result<()> {
        let left = self.get(actor, timer);
        if left <= 0.0 {
            return Ok(());
        }
        self.set(actor, timer, (left - seconds).max(0.0))?;
        if left <= seconds { self.send(actor, event, ()) } else { Ok(()) }
    }
}
