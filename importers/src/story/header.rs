//! Finds the row that names a sheet's columns.

use super::cell::{is_blank, key};

/// A title and notes may come first. The search ends here, so that a line of the story is never taken for the header.
pub const MAX_ROWS_ABOVE_HEADER: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Label,
    If,
    Do,
    Speaker,
    Text,
    Choice,
    Goto,
    Id,
}

pub const PURPOSES: [(&str, Purpose); 8] = [
    ("Label", Purpose::Label),
    ("If", Purpose::If),
    ("Do", Purpose::Do),
    ("Speaker", Purpose::Speaker),
    ("Text", Purpose::Text),
    ("Choice", Purpose::Choice),
    ("Goto", Purpose::Goto),
    ("Id", Purpose::Id),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub purpose: Purpose,
    /// In lower case, and absent for the original.
    pub language: Option<String>,
}

impl Heading {
    pub fn read(text: &str) -> Option<Heading> {
        let (word, language) = text.split_once([':', '：']).unwrap_or((text, ""));
        let word = word.trim_matches(is_blank);
        let (_, purpose) = *PURPOSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
        let language = Some(key(language).replace('_', "-")).filter(|code| !code.is_empty());
        let is_code = |code: &String| code.chars().all(|it| it.is_alphanumeric() || it == '-');
        let is_translatable = matches!(purpose, Purpose::Speaker | Purpose::Text | Purpose::Choice);
        language.as_ref().is_none_or(|code| is_translatable && is_code(code)).then_some(Heading { purpose, language })
    }
}

/// How many different headings a row has, or 0 if none of them could make a story.
pub fn score<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let mut headings = Vec::from_iter(cells.filter_map(Heading::read));
    headings.sort_by(|one, other| (one.purpose as u8, &one.language).cmp(&(other.purpose as u8, &other.language)));
    headings.dedup();
    let tells = |it: &Heading| matches!(it.purpose, Purpose::Text | Purpose::Choice | Purpose::Do);
    if headings.iter().any(tells) { headings.len() } else { 0 }
}

/// The heading that an unknown one is a slip of the pen away from, or that it spells in another way, as `Text (fr)` does.
pub fn misspelling_of(text: &str) -> Option<String> {
    let typed = key(text);
    let is_near = |name: &str| {
        let name = name.to_lowercase();
        // Too many words are one letter away from a name of two.
        let is_plausible = name.len() > 2 || name == "if" && typed.starts_with("if");
        is_plausible && typed.len() < 10 && strsim::osa_distance(&typed, &name) == 1
    };
    let near = PURPOSES.into_iter().find(|(name, _)| is_near(name)).map(|(name, _)| name.to_owned());
    near.or_else(|| {
        let (word, code) = typed.split_once([' ', '_', '-', '.', '(', '['])?;
        let (name, _) = PURPOSES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
        let code = code.trim_matches([' ', '(', ')', '[', ']']);
        let language = code.split(['-', '_']).next()?;
        let is_code = language.len() == 2 && language.bytes().all(|it| it.is_ascii_alphabetic());
        // These are languages too, but hardly here.
        (is_code && !matches!(language, "id" | "no" | "nr" | "bg" | "fx")).then(|| format!("{name}:{code}"))
    })
}
