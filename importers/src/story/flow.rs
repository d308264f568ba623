//! Where play can go from each step, whatever the variables are.

use super::action::Action;
use super::cell::Cell;
use super::jumps::Target;
use super::row::Row;
use super::whole::Story;

/// A way out of a step, other than to the next one.
pub struct Exit<'a> {
    pub target: Target<'a>,
    pub choice: Option<Cell<'a>>,
    pub is_conditional: bool,
}

pub struct Ways<'a> {
    pub exits: Vec<Exit<'a>>,
    /// The choices after which play can go on below.
    pub choices_going_on: Vec<Cell<'a>>,
    pub goes_on: bool,
}

impl<'a> Story<'_, 'a> {
    pub fn ways_from(&self, sheet: usize, step: &[Row<'a>]) -> Ways<'a> {
        let mut ways = Ways { exits: Vec::new(), choices_going_on: Vec::new(), goes_on: false };
        for branch in step.chunk_by(|_, next| next.follows_choice) {
            let choice = branch[0].choice.original;
            let mut has_left = false;
            for row in branch {
                let is_sure = row.condition.is_none() || row.always_jumps;
                let Some(goto) = row.goto.filter(|_| !has_left) else { continue };
                // A label that is missing has its own error, and nothing should follow from that.
                let Some(target) = self.jumps.target(sheet, goto) else { continue };
                ways.exits.push(Exit { target, choice, is_conditional: !is_sure });
                has_left |= (is_sure || row.is_choice()) && !matches!(target, Target::Call(_));
            }
            ways.choices_going_on.extend(choice.filter(|_| !has_left));
            ways.goes_on |= !has_left;
        }
        let can_be_passed_over = step.iter().filter(|row| row.is_choice()).all(|row| row.condition.is_some());
        ways.goes_on |= step[0].is_choice() && can_be_passed_over;
        ways
    }
}

/// The statements of a row, which may jump by themselves.
pub fn statements<'a>(row: &Row<'a>) -> Option<Cell<'a>> {
    Action::read(row.action?).ok()?.statements
}
