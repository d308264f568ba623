//! The animations of UE1 and UE2. There are no meshes, so every sequence has the same length, and only its time is kept.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Latent, Name, Object, Registry};

/// Half a second, at the rate 1.
const FRAMES: f32 = 16.0;
const FRAMES_A_SECOND: f32 = 30.0;
/// UE2 has no more than this, in practice.
const CHANNELS: i32 = 32;

#[derive(Clone, Default)]
pub(crate) struct Animation {
    pub sequence: String,
    /// From 0 to 1. It is negative during the tween to the first frame.
    pub frame: f32,
    /// The frame at which it ends.
    pub last: f32,
    /// What a second adds to `frame`, after the tween and during it.
    pub rate: f32,
    pub tween_rate: f32,
    pub loops: bool,
}

impl Animation {
    fn is_running(&self) -> bool {
        if self.frame < 0.0 { self.tween_rate != 0.0 } else { self.rate != 0.0 }
    }

    /// True if it passes its end.
    fn advance(&mut self, mut seconds: f32) -> bool {
        if self.frame < 0.0 {
            self.frame += self.tween_rate * seconds;
            if self.frame < 0.0 {
                return false;
            }
            seconds = std::mem::take(&mut self.frame) / self.tween_rate;
            if self.rate == 0.0 {
                return true;
            }
        }
        let before = self.frame;
        self.frame += self.rate.abs() * seconds;
        if self.frame < self.last {
            return false;
        } else if !self.loops {
            (self.frame, self.rate) = (self.last, 0.0);
            return true;
        }
        let has_passed = before < self.last || self.frame >= 1.0 + self.last;
        self.frame = self.frame.fract();
        has_passed
    }
}

pub(crate) fn register(registry: &mut Registry) {
    for (path, loops) in [("Actor.PlayAnim", false), ("Actor.LoopAnim", true)] {
        native!(registry, path, |engine,
                                 this,
                                 sequence: Name,
                                 rate: Option<f32>,
                                 tween: Option<f32>,
                                 channel: Option<i32>| {
            engine.play(this, channel, sequence, rate.unwrap_or(1.0), tween.unwrap_or(0.0), loops)
        });
    }
    native!(registry, "Actor.LoopAnim", |engine,
                                         this,
                                         sequence: Name,
                                         rate: Option<f32>,
                                         tween: f32,
                                         _least_rate: f32| {
        engine.play(this, None, sequence, rate.unwrap_or(1.0), tween, true)
    });
    native!(registry, "Actor.TweenAnim", |engine, this, sequence: Name, seconds: f32, channel: Option<i32>| {
        engine.play(this, channel, sequence, 0.0, seconds, false)
    });
    native!(registry, "Actor.IsAnimating", |engine, this, channel: Option<i32>| Ok(engine
        .animation(this, channel)
        .is_running()));
    native!(registry, "Actor.IsTweening", |engine, this, channel: i32| Ok(
        engine.animation(this, Some(channel)).frame < 0.0
    ));
    native!(registry, "Actor.HasAnim", |engine, this, sequence: Name| Ok(engine.can_play(this, sequence)));
    native!(registry, "Actor.FinishAnim", |engine, this, channel: Option<i32>| {
        if engine.waiting().is_none() {
            engine.change(this, channel, &|animation| animation.loops = false)?;
        }
        Ok(if engine.animation(this, channel).is_running() { Latent::next_tick([]) } else { Latent::done(()) })
    });
    native!(registry, "Actor.AnimStopLooping", |engine, this, channel: Option<i32>| {
        engine.change(this, channel, &|animation| animation.loops = false)
    });
    native!(registry, "Actor.FreezeAnimAt", |engine, this, frame: f32, channel: Option<i32>| {
        engine.change(this, channel, &|animation| (animation.frame, animation.rate) = (frame / FRAMES, 0.0))
    });
    native!(registry, "Actor.SetAnimFrame", |engine, this, time: f32, channel: Option<i32>, counts_frames: i32| {
        engine
            .change(this, channel, &|animation| animation.frame = if counts_frames == 0 { time } else { time / FRAMES })
    });
    native!(registry, "Actor.StopAnimating", |engine, this, keeps_base: bool| {
        if let Some(body) = engine.body(this) {
            body.animations.truncate(keeps_base.into());
        }
        engine.update_driven(this)
    });
    native!(registry, "Actor.GetAnimParams", |engine,
                                              this,
                                              channel: i32,
                                              sequence: &mut Name,
                                              frame: &mut f32,
                                              rate: &mut f32| {
        let animation = engine.animation(this, Some(channel));
        (*sequence, *frame, *rate) = (engine.name(&animation.sequence), animation.frame, animation.rate);
        Ok(())
    });
}

impl Engine<'_, '_> {
    /// A channel that is left out is the first. The name of UE1's sequence stays in its variable.
    fn animation(&mut self, actor: Object, channel: Option<i32>) -> Animation {
        if !self.is_ue1() {
            let channel = channel.unwrap_or(0) as usize;
            return self.body(actor).and_then(|body| body.animations.get(channel).cloned()).unwrap_or_default();
        }
        let [frame, last, rate, tween_rate] =
            [ANIM_FRAME, ANIM_LAST, ANIM_RATE, TWEEN_RATE].map(|it| self.get(actor, it));
        Animation { sequence: String::new(), frame, last, rate, tween_rate, loops: self.get(actor, ANIM_LOOP) }
    }

    fn store(&mut self, actor: Object, channel: Option<i32>, animation: Animation) -> Result<()> {
        if self.is_ue1() {
            let Animation { frame, last, rate, tween_rate, loops, .. } = animation;
            for (variable, value) in
                [(ANIM_FRAME, frame), (ANIM_LAST, last), (ANIM_RATE, rate), (TWEEN_RATE, tween_rate)]
            {
                self.set(actor, variable, value)?;
            }
            self.set(actor, ANIM_LOOP, loops)?;
        } else if let (channel @ 0..CHANNELS, Some(body)) = (channel.unwrap_or(0), self.body(actor)) {
            let channel = channel as usize;
            body.animations.resize(body.animations.len().max(channel + 1), Animation::default());
            body.animations[channel] = animation;
        }
        Ok(())
    }

    fn change(&mut self, actor: Object, channel: Option<i32>, change: &dyn Fn(&mut Animation)) -> Result<()> {
        let mut animation = self.animation(actor, channel);
        change(&mut animation);
        self.store(actor, channel, animation)?;
        self.update_driven(actor)
    }

    fn can_play(&mut self, actor: Object, sequence: Name) -> bool {
        sequence != Name::NONE && !self.get(actor, MESH).is_none()
    }

    fn play(
        &mut self,
        actor: Object,
        channel: Option<i32>,
        sequence: Name,
        rate: f32,
        tween: f32,
        loops: bool,
    ) -> Result<bool> {
        if !self.can_play(actor, sequence) {
            return Ok(false);
        }
        let old = self.animation(actor, channel);
        let is_same = self.get(actor, ANIM_SEQUENCE) == sequence || old.sequence == self.text(sequence);
        let mut animation = Animation {
            sequence: if self.is_ue1() { String::new() } else { self.text(sequence).to_owned() },
            last: 1.0 - 1.0 / FRAMES,
            rate: rate * FRAMES_A_SECOND / FRAMES,
            loops,
            ..Animation::default()
        };
        if is_same && loops && old.loops && old.is_running() {
            (animation.frame, animation.tween_rate) = (old.frame, old.tween_rate);
        } else if tween > 0.0 {
            (animation.frame, animation.tween_rate) = (-1.0 / FRAMES, 1.0 / (tween * FRAMES));
        }
        self.set(actor, ANIM_SEQUENCE, sequence)?;
        self.set(actor, ANIM_FINISHED, false)?;
        self.store(actor, channel, animation)?;
        self.update_driven(actor).map(|()| true)
    }

    pub fn has_running_animation(&mut self, actor: Object) -> bool {
        if self.is_ue1() {
            return self.animation(actor, None).is_running();
        }
        self.body(actor).is_some_and(|body| body.animations.iter().any(Animation::is_running))
    }

    pub fn animate(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let mut ended = Vec::new();
        if self.is_ue1() {
            if self.get(actor, ANIM_RATE) == 0.0 && self.get(actor, ANIM_FRAME) >= 0.0 {
                return Ok(());
            }
            let mut animation = self.animation(actor, None);
            if animation.is_running() {
                if animation.advance(seconds) {
                    ended.push(0);
                    self.set(actor, ANIM_FINISHED, !animation.loops)?;
                    self.set(actor, ANIM_RATE, animation.rate)?;
                }
                self.set(actor, ANIM_FRAME, animation.frame)?;
            }
        } else if self.generation() == Generation::Ue2
            && let Some(body) = self.body(actor)
        {
            for (channel, animation) in (0..).zip(&mut body.animations) {
                if animation.is_running() && animation.advance(seconds) {
                    ended.push(channel);
                }
            }
        }
        for channel in ended {
            self.update_driven(actor)?;
            self.send::<(i32,)>(actor, "AnimEnd", (channel,))?;
        }
        Ok(())
    }
}
