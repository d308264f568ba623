//! The commands with which a playtester looks into a story and moves about in it.

use super::game::Game;
use usc_driver::{Failure, find_story_label};

impl Game<'_> {
    pub(super) fn show_variables(&mut self, part_of_name: &str) -> Result<(), Failure> {
        let wanted = part_of_name.to_lowercase();
        let Some(mut variables) = self.attempt(|player, vm| player.variables(vm)) else { return Ok(()) };
        variables.retain(|it| it.name.to_lowercase().contains(&wanted));
        if variables.is_empty() {
            let such = if wanted.is_empty() { "" } else { " such" };
            self.reporter.note(&format!("the story has no{such} variable"));
        }
        let mark = |is_persistent| if is_persistent { " (persistent)" } else { "" };
        let lines = variables.iter().map(|it| format!("{} = {}{}\n", it.name, it.value, mark(it.is_persistent)));
        self.screen.print(&String::from_iter(lines))
    }

    pub(super) fn set_variable(&mut self, name: &str, value: &str) {
        if self.attempt(|player, vm| player.set_variable(vm, name, value)).is_some() {
            self.show_again();
        }
    }

    pub(super) fn jump(&mut self, name: &str) {
        match find_story_label(self.vm.program(), name, self.player.label()) {
            Ok((sheet, label)) if self.attempt(|player, vm| player.jump(vm, &sheet, &label)).is_some() => {
                self.show_again()
            }
            Ok(_) => {}
            Err(mistake) => self.reporter.note(&mistake),
        }
    }

    pub(super) fn show_place(&mut self) -> Result<(), Failure> {
        let calls = self.attempt(|player, vm| player.calls(vm)).unwrap_or_default();
        let row = self.player.places().next().map_or_else(String::new, |place| format!(", {place}"));
        let mut text = format!("At {}{row}\n", self.player.label());
        text.extend(calls.iter().rev().map(|place| format!("Called from {place}\n")));
        text.extend(self.player.stage().iter().map(|(heading, cell)| format!("{heading}: {cell}\n")));
        self.screen.print(&text)
    }
}
