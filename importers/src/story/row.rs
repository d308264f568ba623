//! One row of a sheet, with each cell under the heading of its column.

use super::cell::Cell;
use super::flow::statements;
use super::header::Purpose;
use super::wording::Wording;

#[derive(Default)]
pub struct Row<'a> {
    pub label: Option<Cell<'a>>,
    pub condition: Option<Cell<'a>>,
    pub action: Option<Cell<'a>>,
    pub speaker: Translated<'a>,
    pub text: Translated<'a>,
    pub choice: Translated<'a>,
    pub goto: Option<Cell<'a>>,
    pub id: Option<Cell<'a>>,
    /// The cells that are for the game, each with its heading.
    pub staging: Vec<(&'a str, Cell<'a>)>,
    pub is_only_staging: bool,
    /// Whether it runs after the choice above, which is merged over it.
    pub follows_choice: bool,
    /// Whether its `If` is the one above, which has been tested.
    pub shares_condition: bool,
    /// Whether its `Goto` holds even if its `If` is false, since it is also that of a row above.
    pub always_jumps: bool,
}

#[derive(Clone, Default)]
pub struct Translated<'a> {
    pub original: Option<Cell<'a>>,
    /// Each with the index of its language in the story.
    pub translations: Vec<(usize, Cell<'a>)>,
}

/// Rows run in steps: a whole menu, or any other row.
pub fn are_one_step(one: &Row<'_>, next: &Row<'_>) -> bool {
    one.is_in_menu() && next.is_in_menu()
}

impl<'a> Row<'a> {
    /// Gives false, and changes nothing, if the row has such a cell already.
    pub fn set(&mut self, purpose: Purpose, language: Option<usize>, cell: Cell<'a>) -> bool {
        let fill = |slot: &mut Option<Cell<'a>>| slot.get_or_insert(cell).start == cell.start;
        let translated = match purpose {
            Purpose::Label => return fill(&mut self.label),
            Purpose::If => return fill(&mut self.condition),
            Purpose::Do => return fill(&mut self.action),
            Purpose::Goto => return fill(&mut self.goto),
            Purpose::Id => return fill(&mut self.id),
            Purpose::Speaker => &mut self.speaker,
            Purpose::Text => &mut self.text,
            Purpose::Choice => &mut self.choice,
        };
        let Some(language) = language else { return fill(&mut translated.original) };
        let is_new = translated.translation(language).is_none();
        translated.translations.extend(is_new.then_some((language, cell)));
        is_new
    }

    pub fn is_choice(&self) -> bool {
        self.choice.original.is_some()
    }

    pub fn is_in_menu(&self) -> bool {
        self.is_choice() || self.follows_choice
    }

    pub fn has_own_condition(&self) -> bool {
        self.condition.is_some() && !self.shares_condition
    }

    /// Whether it shows, runs or jumps, and does not only declare or name something.
    pub fn does_anything(&self) -> bool {
        self.is_choice() || self.text.original.is_some() || self.goto.is_some() || statements(self).is_some()
    }

    /// Its `If`, its `Do`, and each `{...}` in any language.
    pub fn code(&self) -> impl Iterator<Item = Cell<'a>> {
        let cells = |part: &'_ Translated<'a>| {
            Vec::from_iter(
                part.original
                    .into_iter()
                    .chain(part.translations.iter().map(|it| it.1))
                    .filter(|it| it.text.contains('{')),
            )
        };
        let wordings = [&self.speaker, &self.text, &self.choice].into_iter().flat_map(cells).flat_map(Wording::read);
        self.condition.into_iter().chain(self.action).chain(wordings.flat_map(Wording::values))
    }
}

impl<'a> Translated<'a> {
    pub fn translation(&self, language: usize) -> Option<Cell<'a>> {
        self.translations.iter().find(|(own, _)| *own == language).map(|&(_, cell)| cell)
    }

    /// An empty cell falls back to the original.
    pub fn in_language(&self, language: Option<usize>) -> Option<Cell<'a>> {
        language.and_then(|it| self.translation(it)).or(self.original)
    }
}
