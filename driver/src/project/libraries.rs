//! Tells from a script's text which of the optional built-in packages it needs.

use memchr::memchr_iter;

/// The built-in packages that a program only has if one of its scripts asks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Libraries {
    pub(super) testing: bool,
    pub(super) matches: bool,
    pub(super) storytelling: bool,
}

impl Libraries {
    /// Whether a script with this text asks for no others.
    pub fn suffice_for(self, text: &str) -> bool {
        self.with(Libraries::asked_for_by(text)) == self
    }

    pub(super) fn asked_for_by(text: &str) -> Libraries {
        let matches = names_match_test(text);
        let testing = matches || usc_compiler::find_in_any_case(text, "TestCase").is_some();
        Libraries { testing, matches, storytelling: mentions_story(text) }
    }

    pub(super) fn with(self, other: Libraries) -> Libraries {
        Libraries {
            testing: self.testing || other.testing,
            matches: self.matches || other.matches,
            storytelling: self.storytelling || other.storytelling,
        }
    }
}

/// The parent of the tests that play a match.
pub(super) const MATCH_TEST: &str = "MatchTest";

/// Whether the name is a word of its own, and not the end of one such as `DeathMatchTest`.
fn names_match_test(mut text: &str) -> bool {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    while let Some(at) = usc_compiler::find_in_any_case(text, MATCH_TEST) {
        let (before, after) = (&text[..at], &text[at + MATCH_TEST.len()..]);
        if !before.ends_with(is_in_word) && !after.starts_with(is_in_word) {
            return true;
        }
        text = after;
    }
    false
}

/// Whether a script imports a sheet, or uses the class `Story` itself.
fn mentions_story(text: &str) -> bool {
    let imports = |at: usize| {
        let mut words = text[at + 1..].split_whitespace();
        ["exec", "story"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
    };
    let names_class = |at: usize| {
        let starts = |name: &str| text.get(at + 1..at + 1 + name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        starts("Storytelling.Story'")
    };
    memchr_iter(b'#', text.as_bytes()).any(imports) || memchr_iter(b'\'', text.as_bytes()).any(names_class)
}
