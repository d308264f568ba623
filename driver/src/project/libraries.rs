//! Tells from a script's text which of the optional built-in packages it needs.

use memchr::memchr2_iter;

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
        let mut libraries = Libraries { storytelling: mentions_story(text), ..Libraries::default() };
        let mut done = 0;
        // Both names have this in them, and one search of a whole game is long enough.
        while let Some(at) = usc_compiler::find_in_any_case(&text[done..], "Test").map(|at| done + at) {
            libraries.matches |= at.checked_sub("Match".len()).is_some_and(|start| names_match_test(text, start));
            libraries.testing |= libraries.matches || has_at(text, at, "TestCase");
            done = at + 1;
        }
        libraries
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

fn has_at(text: &str, start: usize, part: &str) -> bool {
    text.get(start..start + part.len()).is_some_and(|found| found.eq_ignore_ascii_case(part))
}

/// Whether the name is there as a word of its own, and not the end of one such as `DeathMatchTest`.
fn names_match_test(text: &str, start: usize) -> bool {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    has_at(text, start, MATCH_TEST)
        && !text[..start].ends_with(is_in_word)
        && !text[start + MATCH_TEST.len()..].starts_with(is_in_word)
}

/// Whether a script imports a sheet, or uses the class `Story` itself.
fn mentions_story(text: &str) -> bool {
    let imports = |at: usize| {
        let mut words = text[at + 1..].split_whitespace();
        ["exec", "story"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
    };
    let names_class = |at: usize| has_at(text, at + 1, "Storytelling.Story'");
    memchr2_iter(b'#', b'\'', text.as_bytes())
        .any(|at| if text[at..].starts_with('#') { imports(at) } else { names_class(at) })
}
