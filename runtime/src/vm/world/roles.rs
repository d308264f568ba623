//! What an actor's role lets it do.

use super::World;
use crate::code::Roles;
use crate::heap::ObjectRef;

impl World {
    /// `None` unless it is an actor, in a program that has roles.
    fn role_of(&self, object: ObjectRef) -> Option<(u8, &Roles)> {
        let roles = self.rules.roles.as_ref().filter(|_| self.is_of_actor_class(object))?;
        Some((object.variable(roles.role).byte(), roles))
    }

    pub fn has_authority(&self, object: ObjectRef) -> bool {
        self.role_of(object).is_none_or(|(role, roles)| role >= roles.authority)
    }

    /// Whether only its `simulated` functions run.
    pub fn is_proxy(&self, object: ObjectRef) -> bool {
        self.role_of(object)
            .is_some_and(|(role, roles)| role <= roles.simulated_proxy && !self.is_standalone(object, roles))
    }

    /// Whether it gets `Tick` and its timers, and counts its `LifeSpan`.
    pub fn has_turns(&self, actor: ObjectRef) -> bool {
        self.role_of(actor).is_none_or(|(role, roles)| role >= roles.simulated_proxy)
    }

    pub fn runs_state_code(&self, actor: ObjectRef) -> bool {
        self.has_authority(actor) || self.has_turns(actor) && actor.dispatch().is_simulated
    }

    /// A level that is not in the world is only a stand-in, whose `NetMode` says nothing.
    fn is_standalone(&self, actor: ObjectRef, roles: &Roles) -> bool {
        roles.net_mode.is_some_and(|net_mode| {
            actor.variable(net_mode.level).object().is_some_and(|level| {
                self.record_of(level).is_some_and(|record| record.serial.is_some())
                    && level.variable(net_mode.mode).byte() == net_mode.standalone
            })
        })
    }
}
