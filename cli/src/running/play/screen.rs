//! Prints lines and menus: plainly, or wrapped and in colour for a person at a terminal.

use crate::streams::Stream;
use usc_driver::Failure;
use usc_stdlib::story::{Choice, Entry, Line, Prompt, Staging};

/// Longer lines are hard to read.
const MAX_WIDTH: usize = 100;

const DIM: &str = "2";
const ITALIC: &str = "3";
const BOLD: &str = "1";
/// Bold cyan, yellow, magenta, green, red and blue.
const SPEAKER_STYLES: [&str; 6] = ["1;36", "1;33", "1;35", "1;32", "1;31", "1;34"];

pub struct Screen {
    out: Stream,
    /// Whether someone types at the terminal that this writes to.
    is_watched: bool,
    has_colour: bool,
    /// Whether the cursor stands after a mark that asks for input.
    is_asking: bool,
    /// In the order in which they first spoke, which gives them their colours.
    speakers: Vec<String>,
}

impl Screen {
    pub fn new(out: &Stream, is_live: bool) -> Screen {
        let is_watched = is_live && out.is_terminal();
        let has_colour = is_watched && out.has_colour();
        Screen { out: out.clone(), is_watched, has_colour, is_asking: false, speakers: Vec::new() }
    }

    pub fn prompt(&mut self, prompt: &Prompt) -> Result<(), Failure> {
        let text = match prompt {
            Prompt::Line(line) => self.staging(&line.staging) + &self.line(line),
            Prompt::Input(input) if input.value.is_empty() => self.line(&input.line),
            Prompt::Input(input) => self.line(&input.line) + &self.aside(&format!("(Enter keeps {})", input.value)),
            Prompt::Menu(choices) => (1..).zip(choices).map(|(number, it)| self.choice(number, it)).collect(),
            _ => String::new(),
        };
        self.print(&text)
    }

    fn choice(&self, number: usize, Choice { text, is_disabled, .. }: &Choice) -> String {
        let text = if *is_disabled { self.styled(DIM, &format!("{text} (disabled)")) } else { text.clone() };
        match self.is_watched {
            true => self.wrapped(&format!("  {} {text}", self.styled(BOLD, &format!("{number})"))), "     "),
            false => format!("{number}) {text}\n"),
        }
    }

    fn staging(&self, staging: &Staging) -> String {
        let cells = Vec::from_iter(staging.iter().map(|(heading, cell)| format!("{heading}: {cell}")));
        if cells.is_empty() { String::new() } else { self.aside(&format!("[{}]", cells.join(", "))) }
    }

    /// The plain form has only the lines, unless the answers are asked for.
    pub fn history(&mut self, history: &[Entry], waiting: Option<&Prompt>, has_answers: bool) -> Result<(), Failure> {
        let mut text = self.aside("So far:");
        for entry in history {
            text += &match entry {
                Entry::Line(line) => self.line(line),
                Entry::Choice(Choice { text, .. }) | Entry::Typed(text) if has_answers || self.is_watched => {
                    self.styled(DIM, &format!("  > {text}")) + "\n"
                }
                _ => String::new(),
            };
        }
        self.print(&text)?;
        let is_listed = |prompt: &&Prompt| self.is_watched || !matches!(prompt, Prompt::Menu(_));
        waiting.filter(is_listed).map_or(Ok(()), |prompt| self.prompt(prompt))
    }

    /// Tells a person what is no part of the transcript.
    pub fn remark(&mut self, text: &str) -> Result<(), Failure> {
        self.print(&self.aside(text))
    }

    pub fn ask(&mut self, prompt: Option<&Prompt>) -> Result<(), Failure> {
        if self.is_watched && !self.is_asking {
            self.print(&self.styled(DIM, if matches!(prompt, Some(Prompt::Line(_))) { "▸ " } else { "> " }))?;
            self.is_asking = true;
        }
        Ok(())
    }

    /// Takes the mark and what was typed off the screen again, so that the story reads as one text.
    pub fn heard(&mut self) -> Result<(), Failure> {
        if std::mem::take(&mut self.is_asking) { self.print("\x1b[A\r\x1b[K") } else { Ok(()) }
    }

    fn line(&mut self, line: &Line) -> String {
        if !self.is_watched {
            return format!("{line}\n");
        }
        let Some(speaker) = &line.speaker else { return self.styled(ITALIC, &self.wrapped(&line.text, "")) };
        let index = self.speakers.iter().position(|known| known == speaker).unwrap_or_else(|| {
            self.speakers.push(speaker.clone());
            self.speakers.len() - 1
        });
        let name = self.styled(SPEAKER_STYLES[index % SPEAKER_STYLES.len()], &format!("{speaker}:"));
        self.wrapped(&format!("{name} {}", line.text), "  ")
    }

    fn aside(&self, text: &str) -> String {
        if self.is_watched { self.styled(DIM, text) + "\n" } else { String::new() }
    }

    fn wrapped(&self, text: &str, indent: &str) -> String {
        let options = textwrap::Options::new(textwrap::termwidth().min(MAX_WIDTH)).subsequent_indent(indent);
        textwrap::fill(text, options) + "\n"
    }

    fn styled(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// Anything that is printed while the player is being asked replaces the mark.
    pub fn print(&mut self, text: &str) -> Result<(), Failure> {
        let erasure = if std::mem::take(&mut self.is_asking) { "\r\x1b[K" } else { "" };
        self.out.deliver(&[erasure, text].concat())
    }
}
