//! Plays a story in the debug console. Lines go on by themselves, an input keeps its value, and a menu stops the program.

use crate::client::Client;
use crate::session::{Menu, Session};
use std::sync::atomic::Ordering::Relaxed;
use usc_driver::TICK;
use usc_runtime::debug::{Moment, observer_of, visit};
use usc_runtime::{ScriptError, Vm};
use usc_stdlib::story::{Choice, Player, Prompt};

pub struct Story {
    pub class: String,
    pub language: Option<String>,
    /// The numbers to pick at the first menus, from 1.
    pub planned: Vec<usize>,
    /// The user's own picks so far, from 0. A run that starts again makes them again.
    pub picked: Vec<(Moment, usize)>,
}

impl Story {
    pub fn play(&mut self, vm: &mut Vm, client: &Client) -> Result<(), ScriptError> {
        let is_muted = session_of(vm)?.is_muted.clone();
        let print = |text: &str| {
            if !is_muted.load(Relaxed) {
                client.print("stdout", text);
            }
        };
        let mut player = Player::default().with_undo_steps(0);
        if let Some(code) = &self.language {
            player.set_language(vm, code)?;
        }
        player.start(vm, &self.class)?;
        let mut menus = 0;
        while !player.has_ended(vm)? {
            player.tick(vm, TICK)?;
            match player.prompt().cloned() {
                Some(Prompt::Line(line)) => {
                    print(&line.to_string());
                    player.advance(vm)?;
                }
                Some(Prompt::Input(input)) => {
                    print(&format!("{}\n  > {}", input.line, input.value));
                    player.advance(vm)?;
                }
                Some(Prompt::Menu(choices)) => {
                    for (number, choice) in (1..).zip(&choices) {
                        print(&format!(
                            "  {number}. {}{}",
                            choice.text,
                            if choice.is_disabled { " (disabled)" } else { "" }
                        ));
                    }
                    let index = self.pick(vm, client, menus, &choices)?;
                    print(&format!("  > {}", choices[index].text));
                    player.choose(vm, index)?;
                    menus += 1;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The index of the choice at the menu with this number.
    fn pick(&mut self, vm: &mut Vm, client: &Client, menu: usize, choices: &[Choice]) -> Result<usize, ScriptError> {
        if let Some(&number) = self.planned.get(menu) {
            let refusal = || ScriptError::new(format!("`choices` has {number} for a menu of {}", choices.len()));
            return number.checked_sub(1).filter(|&index| index < choices.len()).ok_or_else(refusal);
        }
        let earlier =
            self.picked.get(menu - self.planned.len()).map(|&(_, index)| index).filter(|&it| it < choices.len());
        if earlier.is_none() && !session_of(vm)?.is_muted.load(Relaxed) {
            client.say("Type the number of a choice. Going on without one picks the first.");
        }
        session_of(vm)?.menu = Some(Menu { choices: choices.len(), picked: earlier });
        let first = choices.iter().position(|choice| !choice.is_disabled).unwrap_or(0);
        let outcome = visit(vm);
        let session = session_of(vm)?;
        let index = session.menu.take().and_then(|menu| menu.picked).unwrap_or(first);
        outcome?;
        self.picked.extend(earlier.is_none().then_some((session.present, index)));
        Ok(index)
    }
}

fn session_of(vm: &mut Vm) -> Result<&mut Session, ScriptError> {
    observer_of(vm).ok_or_else(|| ScriptError::new("the debugger has gone"))
}
