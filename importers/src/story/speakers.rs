//! Who speaks, from one row to the next.

use super::cell::Cell;
use super::row::{Row, Translated};
use super::whole::Story;
use usc_stdlib::story::DASHES;

/// The speaker who was last named in a sheet.
#[derive(Default)]
pub struct Speaker<'a> {
    pub name: Translated<'a>,
    /// What the cast gives each of their lines.
    pub staging: Vec<(&'a str, Cell<'a>)>,
}

impl<'a> Speaker<'a> {
    pub fn pass(&mut self, row: &Row<'a>, story: &Story<'_, 'a>) {
        if let Some(name) = row.speaker.original {
            let cast = story.cast_row(name);
            if cast.is_some_and(|cast| std::ptr::eq(cast, row)) {
                return;
            }
            let translations = cast.map_or_else(Vec::new, |cast| cast.speaker.translations.clone());
            self.name = Translated { original: Some(name), translations };
            self.staging = cast.map_or_else(Vec::new, |cast| cast.staging.clone());
        }
        self.name.translations.retain(|&(language, _)| row.speaker.translation(language).is_none());
        self.name.translations.extend(&row.speaker.translations);
    }

    /// `None` for narration.
    pub fn name_in(&self, language: Option<usize>) -> Option<Cell<'a>> {
        self.name.in_language(language).filter(|cell| !DASHES.contains(&cell.text))
    }
}
