//! UE2's fire modes, which the engine runs for the weapon that a pawn holds. The rules are inferred from the scripts.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    // The engine would note which of a fire mode's events are empty.
    registry.function("Weapon.InitWeaponFires", || ());
}

impl Engine<'_, '_> {
    /// No button is down yet for a new weapon, so none of its modes waits for a release.
    pub fn arm(&mut self, actor: Object) -> Result<()> {
        self.get(actor, FIRE_MODES).into_iter().try_for_each(|mode| self.set(mode, NOW_WAITING, false))
    }

    pub fn tick_weapon(&mut self, pawn: Object, seconds: f32) -> Result<()> {
        let weapon = if self.generation() == Generation::Ue2 { self.get(pawn, WEAPON) } else { Object::NONE };
        if self.is_gone(weapon) {
            return Ok(());
        }
        self.send(weapon, "WeaponTick", (seconds,))?;
        for (number, mode) in (0..).zip(self.get(weapon, FIRE_MODES)) {
            if !mode.is_none() && !self.is_gone(weapon) {
                // The button comes first, so that a mode which lets itself go fires before it is started again.
                self.follow_button(pawn, weapon, mode, number)?;
                self.tick_mode_timer(mode)?;
                self.send(mode, "ModeTick", (seconds,))?;
                self.catch_up(weapon, mode, number)?;
                self.fire_if_due(weapon, mode, seconds)?;
            }
        }
        Ok(())
    }

    fn now(&mut self) -> f32 {
        self.get(self.level, TIME_SECONDS)
    }

    fn tick_mode_timer(&mut self, mode: Object) -> Result<()> {
        let (interval, now) = (self.get(mode, TIMER_INTERVAL), self.now());
        if interval == 0.0 || self.get(mode, NEXT_TIMER_POP) > now {
            return Ok(());
        }
        if self.get(mode, TIMER_LOOP) {
            self.set(mode, NEXT_TIMER_POP, now + interval)?;
        } else {
            self.set(mode, TIMER_INTERVAL, 0.0)?;
        }
        self.send(mode, "Timer", ())
    }

    /// A player's client does this, or the server for a player who has none. There, a mode that a script has started
    /// stays on until a button is let go.
    fn follow_button(&mut self, pawn: Object, weapon: Object, mode: Object, number: u8) -> Result<()> {
        let controller = self.get(pawn, CONTROLLER);
        let connection = self.connection_of(controller);
        let player = self.get(controller, PLAYER);
        let is_at_screen = self.is_a(player, self.schema.classes.local_player);
        if connection.is_none() && !is_at_screen {
            return Ok(());
        }
        let (button, memory) = if number == 0 { (FIRE, WAS_FIRING) } else { (ALT_FIRE, WAS_ALT_FIRING) };
        let (is_down, was_down) = (self.get(controller, button) != 0, is_at_screen || self.get(connection, memory));
        self.set(connection, memory, is_down)?;
        match (is_down, self.get(mode, IS_FIRING)) {
            (true, false) if self.get(weapon, CLIENT_STATE) == READY_TO_FIRE => {
                self.send(weapon, "ClientStartFire", (i32::from(number),))
            }
            (false, true) if was_down => self.send(weapon, "ClientStopFire", (i32::from(number),)),
            _ => Ok(()),
        }
    }

    /// A start or a stop that came too early for the server is made up for.
    fn catch_up(&mut self, weapon: Object, mode: Object, number: u8) -> Result<()> {
        if self.get(mode, SERVER_DELAY_START_FIRE) {
            if self.get(mode, NEXT_FIRE_TIME) <= self.now() + self.get(mode, PRE_FIRE_TIME) {
                self.set(mode, SERVER_DELAY_START_FIRE, false)?;
                self.send(weapon, "ServerStartFire", (number,))?;
            }
        } else if self.get(mode, SERVER_DELAY_STOP_FIRE) {
            self.set(mode, SERVER_DELAY_STOP_FIRE, false)?;
            self.send(weapon, "StopFire", (i32::from(number),))?;
        }
        Ok(())
    }

    fn fire_if_due(&mut self, weapon: Object, mode: Object, seconds: f32) -> Result<()> {
        // A click that is shorter than a tick still fires.
        let (is_firing, has_just_stopped) = (self.get(mode, IS_FIRING), self.get(mode, INSTANT_STOP));
        if !is_firing && !has_just_stopped && self.get(mode, HOLD_TIME) == 0.0 {
            return self.set(mode, NOW_WAITING, false);
        }
        self.set(mode, INSTANT_STOP, false)?;
        let is_due = self.get(mode, NEXT_FIRE_TIME) <= self.now() && !self.get(mode, NOW_WAITING);
        let fires = match self.get(mode, FIRE_ON_RELEASE) {
            true if is_firing => is_due && self.hold_fire(mode, seconds)?,
            true => self.get(mode, HOLD_TIME) > 0.0 || is_due,
            false => is_due && (is_firing || has_just_stopped),
        };
        if fires && !self.is_gone(weapon) {
            self.send(mode, "ModeDoFire", ())?;
            let waits = self.get(mode, WAIT_FOR_RELEASE) && !self.get(mode, FIRE_ON_RELEASE);
            self.set(mode, NOW_WAITING, waits)?;
        }
        if !is_firing {
            self.set(mode, HOLD_TIME, 0.0)?;
        }
        Ok(())
    }

    /// True once the button has been held for as long as it can be.
    fn hold_fire(&mut self, mode: Object, seconds: f32) -> Result<bool> {
        if self.get(mode, HOLD_TIME) == 0.0 {
            self.send(mode, "ModeHoldFire", ())?;
        }
        let (held, longest) = (self.get(mode, HOLD_TIME) + seconds, self.get(mode, MAX_HOLD_TIME));
        self.set(mode, HOLD_TIME, held).map(|()| longest > 0.0 && held > longest)
    }
}

/// `WS_ReadyToFire`.
const READY_TO_FIRE: u8 = 4;
