//! What the player types.

use crate::streams::InputStream;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use usc_driver::Failure;

pub const HELP: &str = "\
Enter            go on from a line
NUMBER           pick a choice
:back            undo one step
:skip            go on to the next menu, or to a line that you have not read
:history         list the lines so far; `:history all` has your answers too
:save FILE       save, and stay here
:load FILE       go on from a save
:restart         start a new playthrough
:lang CODE       change the language; with no code, go back to the original
:vars [NAME]     show the variables
:set NAME VALUE  change one
:goto LABEL      jump to a label
:where           show the row, the calls that lead to it, and the stage
:quit            stop
";

#[derive(Debug, PartialEq, Eq)]
pub enum Answer<'a> {
    GoOn,
    /// As it is shown, from 1.
    Pick(usize),
    Type(&'a str),
    Back,
    Skip,
    /// Whether it is to have the answers too.
    History(bool),
    Restart,
    Variables(&'a str),
    Set(&'a str, &'a str),
    Goto(&'a str),
    Where,
    Save(&'a Path),
    Load(&'a Path),
    Language(&'a str),
    Help,
    Quit,
}

impl Answer<'_> {
    /// Where `takes_text`, whatever is no command is the text.
    pub fn read(line: &str, takes_text: bool) -> Result<Answer<'_>, String> {
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let Some(command) = line.strip_prefix([':', '：']) else {
            if takes_text {
                return Ok(Answer::Type(line));
            }
            // A keyboard that is set to Chinese or Japanese types wide digits.
            let narrow =
                |digit| ('０'..='９').position(|wide| wide == digit).map_or(digit, |it| char::from(b'0' + it as u8));
            let number = String::from_iter(line.trim_end_matches([')', '.']).chars().map(narrow)).parse();
            let unknown = |_| format!("`{line}` is no number or command; `:help` lists them");
            return if line.is_empty() { Ok(Answer::GoOn) } else { number.map(Answer::Pick).map_err(unknown) };
        };
        let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let argument = rest.trim().trim_matches('"');
        match (word.to_ascii_lowercase().as_str(), argument) {
            ("back" | "b" | "undo", "") => Ok(Answer::Back),
            ("skip", "") => Ok(Answer::Skip),
            ("history", which @ ("" | "all")) => Ok(Answer::History(which == "all")),
            ("restart", "") => Ok(Answer::Restart),
            ("vars", name) => Ok(Answer::Variables(name)),
            ("set", _) => read_assignment(rest.trim()),
            ("goto", "") => Err("`:goto` needs a label".to_owned()),
            ("goto", label) => Ok(Answer::Goto(label)),
            ("where", "") => Ok(Answer::Where),
            ("help" | "h" | "?", "") => Ok(Answer::Help),
            ("quit" | "q", "") => Ok(Answer::Quit),
            ("save" | "load", "") => Err(format!("`:{word}` needs the name of a file")),
            ("save", file) => Ok(Answer::Save(Path::new(file))),
            ("load", file) => Ok(Answer::Load(Path::new(file))),
            ("lang", code) => Ok(Answer::Language(code)),
            _ => Err(format!("`{line}` is no command; `:help` lists them")),
        }
    }
}

/// `Coins 3`, or `Coins = 3`.
fn read_assignment(text: &str) -> Result<Answer<'_>, String> {
    let parts = text.split_once('=').or_else(|| text.split_once(char::is_whitespace));
    let (name, value) = parts.ok_or("`:set` needs a variable and a value, as in `:set Coins 3`")?;
    let value = value.trim();
    Ok(Answer::Set(name.trim(), value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value)))
}

pub struct Answers {
    /// Whether a person types them, so that time passes meanwhile.
    pub is_live: bool,
    reader: Reader,
}

enum Reader {
    Blocking(InputStream),
    /// A thread reads them, so that the world can tick and the files be watched.
    Thread(Receiver<Result<String, Failure>>),
}

pub enum Heard {
    Line(Result<String, Failure>),
    NothingYet,
    End,
}

impl Answers {
    pub fn new(input: &InputStream, is_watching: bool) -> Answers {
        let (input, is_live) = (input.clone(), input.is_terminal());
        if !is_live && !is_watching {
            return Answers { is_live, reader: Reader::Blocking(input) };
        }
        let (sender, receiver) = mpsc::sync_channel(0);
        std::thread::spawn(move || std::iter::from_fn(|| input.read_line()).try_for_each(|line| sender.send(line)));
        Answers { is_live, reader: Reader::Thread(receiver) }
    }

    pub fn next(&self, patience: Duration) -> Heard {
        match &self.reader {
            Reader::Blocking(input) => input.read_line().map_or(Heard::End, Heard::Line),
            Reader::Thread(receiver) => match receiver.recv_timeout(patience) {
                Ok(line) => Heard::Line(line),
                Err(RecvTimeoutError::Timeout) => Heard::NothingYet,
                Err(RecvTimeoutError::Disconnected) => Heard::End,
            },
        }
    }
}
