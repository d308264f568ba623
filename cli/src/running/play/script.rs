//! The list of `--answers`, as exploring a story prints it.

use usc_stdlib::story::Prompt;

enum Item {
    Typed(String),
    Restart,
    /// Drops this many random numbers, once that many lines have passed.
    Luck {
        draws: u16,
        lines: u32,
    },
}

/// What `--answers` has yet to give.
#[derive(Default)]
pub struct Script {
    /// The last is the next.
    items: Vec<Item>,
}

impl Script {
    pub fn read(list: &str) -> Script {
        let playthroughs = split(list);
        let has_several = playthroughs.len() > 1;
        let mut items = Vec::new();
        for (index, answers) in playthroughs.into_iter().enumerate() {
            items.extend((index > 0).then_some(Item::Restart));
            if !(has_several && answers == [""]) {
                items.extend(answers.into_iter().map(|answer| read_luck(&answer).unwrap_or(Item::Typed(answer))));
            }
        }
        items.reverse();
        Script { items }
    }

    /// What to type for the prompt, or at the end. Lines pass by themselves while answers are left.
    pub fn next(&mut self, prompt: Option<&Prompt>) -> Option<String> {
        let typed = match (prompt, self.items.last_mut()?) {
            (Some(Prompt::Line(_)), item) => {
                if let Item::Luck { lines, .. } = item {
                    *lines = lines.saturating_sub(1);
                }
                return Some(String::new());
            }
            (None, Item::Restart) => ":restart".to_owned(),
            (Some(_), Item::Typed(text)) => std::mem::take(text),
            _ => return None,
        };
        self.items.pop();
        Some(typed)
    }

    /// How many random numbers to drop before the story goes on.
    pub fn take_luck(&mut self) -> Option<u16> {
        let &Item::Luck { draws, lines: 0 } = self.items.last()? else { return None };
        self.items.pop();
        Some(draws)
    }

    pub fn has_more(&self) -> bool {
        !self.items.is_empty()
    }

    /// Gives whether any answer was left.
    pub fn abandon(&mut self) -> bool {
        !std::mem::take(&mut self.items).is_empty()
    }
}

/// The answers of each playthrough. After a backslash, a comma or a slash is text.
fn split(list: &str) -> Vec<Vec<String>> {
    let (mut playthroughs, mut answers, mut answer) = (Vec::new(), Vec::new(), String::new());
    let mut characters = list.chars().map(Some).chain([None]).peekable();
    while let Some(character) = characters.next() {
        match character {
            Some('\\') => {
                answer.push(characters.next_if(|it| matches!(it, Some(',' | '/' | '\\'))).flatten().unwrap_or('\\'))
            }
            Some(',') => answers.push(std::mem::take(&mut answer)),
            Some('/') | None => {
                answers.push(std::mem::take(&mut answer));
                playthroughs.push(std::mem::take(&mut answers));
            }
            Some(other) => answer.push(other),
        }
    }
    playthroughs
}

/// `:luck 5`, or `:luck 5 after 2`.
fn read_luck(answer: &str) -> Option<Item> {
    let numbers = answer.strip_prefix(":luck ")?;
    let (draws, lines) = numbers.split_once(" after ").unwrap_or((numbers, "0"));
    Some(Item::Luck { draws: draws.parse().ok()?, lines: lines.parse().ok()? })
}
