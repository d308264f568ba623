//! The columns of a sheet that are for the game, such as `Portrait`.

/// In a script, staging is one string. Each cell is its heading, its language and its text, and this ends each of those.
#[doc(hidden)]
pub const SEPARATOR: char = '\u{1F}';

/// The text of a cell that takes its column off the stage. A spreadsheet may replace a hyphen with a dash.
#[doc(hidden)]
pub const DASHES: [&str; 4] = ["-", "–", "—", "－"];

/// Cells of the columns that are for the game, in the player's language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Staging(pub(super) Vec<(String, String)>);

impl Staging {
    /// The cell under this heading, in any letter case, unless it is empty.
    pub fn get(&self, heading: &str) -> Option<&str> {
        self.iter().find(|(own, _)| is_same(own, heading)).map(|(_, text)| text)
    }

    /// Each heading with its cell.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(heading, text)| (heading.as_str(), text.as_str()))
    }

    pub(super) fn unpack(packed: &str, language: &str) -> Staging {
        let mut staging = Vec::<(String, String)>::new();
        let is_spoken = |code: &str| code.is_empty() || code == language;
        for [heading, code, text] in triples(packed).filter(|[_, code, _]| is_spoken(code)) {
            match staging.iter_mut().find(|(own, _)| is_same(own, heading)) {
                Some((_, earlier)) if !code.is_empty() => *earlier = text.to_owned(),
                Some(_) => {}
                None => staging.push((heading.to_owned(), text.to_owned())),
            }
        }
        staging.retain(|(_, text)| !DASHES.contains(&text.as_str()));
        Staging(staging)
    }
}

/// A new cell replaces its column in every language.
pub(super) fn restage(stage: &str, cells: &str) -> String {
    let is_kept = |[heading, ..]: &[&str; 3]| triples(cells).all(|[new, ..]| !is_same(new, heading));
    let kept = triples(stage).filter(is_kept).flatten();
    String::from_iter(kept.map(|part| format!("{part}{SEPARATOR}"))) + cells
}

pub(super) fn triples(packed: &str) -> impl Iterator<Item = [&str; 3]> {
    let mut parts = packed.split_terminator(SEPARATOR);
    std::iter::from_fn(move || Some([parts.next()?, parts.next()?, parts.next()?]))
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}
