//! Splits one file into sections and lines.

use super::Layer;
use crate::package::{Conventions, Generation};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The rules by which files and values are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// As measured: no marks before a key, and no spaces around one.
    Ue1,
    Ue2,
    /// Adds continued lines, and escapes in a quoted line.
    Ue3,
}

impl Syntax {
    pub fn of(conventions: Conventions) -> Syntax {
        match conventions.generation {
            _ if conventions.follows_ue1() => Syntax::Ue1,
            Generation::Ue1 | Generation::Ue2 => Syntax::Ue2,
            _ => Syntax::Ue3,
        }
    }
}

/// One line's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    /// The number or the enum value in `Key[2]=`.
    pub index: Option<String>,
    /// What follows the dot in `Key[2].Member=`, or nothing.
    pub members: String,
    pub text: String,
    /// The file and the line, for warnings.
    pub origin: String,
}

impl Setting {
    /// The origin of the values that scripts store. Their order gives their indexes.
    pub const SAVED: &str = "SaveConfig";

    /// Whether it is for all of a variable, or for the next element of an array.
    pub fn is_plain(&self) -> bool {
        self.index.is_none() && self.members.is_empty()
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of::<Setting>() + self.text.len() + self.origin.len()) as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// `Key=`. The first in a file drops what earlier files gave, and later ones add to an array.
    Set,
    /// `+Key=`.
    AddUnique,
    /// `.Key=`.
    Add,
    /// `-Key=`.
    Remove,
    /// `!Key=`.
    Clear,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Section {
    /// As it was written.
    pub title: String,
    /// By key in lower case.
    pub lines: IndexMap<String, Vec<(Edit, Setting)>, FxBuildHasher>,
    /// The warnings for lines that are meant for a key but do not count, by that key.
    pub ignored: IndexMap<String, Vec<String>, FxBuildHasher>,
}

#[derive(Clone, Debug)]
pub(super) struct File {
    /// Its own name and those of its heirs, without folders and extension, in lower case.
    pub stems: Vec<String>,
    pub is_localization: bool,
    pub is_changed: bool,
    pub warning: Option<String>,
    /// By title in lower case.
    pub sections: IndexMap<String, Section, FxBuildHasher>,
}

impl File {
    pub fn parse(layer: &Layer, syntax: Syntax) -> File {
        let mut file = File {
            stems: [&layer.path].into_iter().chain(&layer.heirs).map(|path| split_name(path).0).collect(),
            is_localization: split_name(&layer.path).1 != "ini",
            is_changed: false,
            warning: layer.warning.clone(),
            sections: IndexMap::default(),
        };
        let mut current = None;
        // A section whose title UE1 does not take for one, with the line of that title.
        let mut missed = None;
        for (number, line) in lines(&layer.text, syntax) {
            let origin = || format!("{}:{number}", layer.path);
            if let Some((title, _)) = line.trim_start().strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
                let section = file.section(title.trim());
                if syntax != Syntax::Ue1 || line.len() == title.trim().len() + 2 {
                    (current, missed) = (Some(section), None);
                    continue;
                }
                missed = Some((section, number));
                if line.len() == title.len() + 2 {
                    current = Some(file.section(title));
                }
            } else if let Some(line) = Line::parse(&line) {
                if let Some((section, title)) = missed.filter(|&(section, _)| Some(section) != current) {
                    let reason = format!("the title on line {title} has spaces or text beside its name");
                    file.ignore(section, &line, &origin(), &reason);
                }
                let Some(section) = current else { continue };
                match line.fault(syntax) {
                    Some(reason) => file.ignore(section, &line, &origin(), reason),
                    None => {
                        let lines = file.sections[section].lines.entry(line.key.to_ascii_lowercase()).or_default();
                        lines.push((line.edit, line.setting(syntax, origin())));
                    }
                }
            }
        }
        file
    }

    /// The index of the section with this title, which is added if it is new.
    pub fn section(&mut self, title: &str) -> usize {
        let entry = self.sections.entry(title.to_ascii_lowercase());
        let index = entry.index();
        entry.or_insert_with(|| Section { title: title.to_owned(), ..Section::default() });
        index
    }

    fn ignore(&mut self, section: usize, line: &Line, origin: &str, reason: &str) {
        let warnings = self.sections[section].ignored.entry(line.key.to_ascii_lowercase()).or_default();
        warnings.push(format!("{origin}: the engine ignores this line, since {reason}"));
    }
}

/// The stem and the extension, in lower case.
fn split_name(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    (stem.to_owned(), extension.to_owned())
}

/// Each line with its number. In UE3, one that ends in two backslashes goes on in the next.
fn lines(text: &str, syntax: Syntax) -> impl Iterator<Item = (u32, String)> {
    let mut lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')));
    std::iter::from_fn(move || {
        let (number, mut piece) = lines.next()?;
        let mut line = String::new();
        while let Some(start) = piece.trim_end().strip_suffix(r"\\").filter(|_| syntax == Syntax::Ue3) {
            line += start;
            piece = lines.next().map_or("", |(_, next)| next.trim_start());
        }
        Some((number, line + piece))
    })
}

/// Splits `Name[Index].Members`.
pub(crate) fn first_step(path: &str) -> (&str, Option<&str>, &str) {
    let (name, rest) = path.split_at(path.find(['[', '(', '.']).unwrap_or(path.len()));
    let (index, rest) = match rest.strip_prefix(['[', '(']) {
        Some(inside) => {
            let (index, rest) = inside.split_once([']', ')']).unwrap_or((inside, ""));
            (Some(index.trim()), rest.trim_start())
        }
        None => (None, rest),
    };
    (name.trim(), index, rest.strip_prefix('.').unwrap_or(rest))
}

/// A line with a key.
struct Line<'a> {
    edit: Edit,
    /// All that stands before the `=`.
    head: &'a str,
    key: &'a str,
    index: Option<&'a str>,
    members: &'a str,
    value: &'a str,
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Option<Line<'a>> {
        let edit = match line.trim_start().as_bytes().first()? {
            b';' | b'#' | b'/' => return None,
            b'+' => Edit::AddUnique,
            b'.' => Edit::Add,
            b'-' => Edit::Remove,
            b'!' => Edit::Clear,
            _ => Edit::Set,
        };
        let (head, value) = line.split_once('=').or((edit == Edit::Clear).then_some((line, "")))?;
        let name = &head.trim()[usize::from(edit != Edit::Set)..];
        let (key, index, members) = first_step(name);
        Some(Line { edit, head, key, index, members, value })
    }

    /// Why the engine does not take it for a line of its key.
    fn fault(&self, syntax: Syntax) -> Option<&'static str> {
        let is_plain = |index: &str| {
            let written = index.parse::<u32>().map(|number| format!("{}[{number}]", self.key));
            written.is_ok_and(|written| written == self.head)
        };
        if syntax != Syntax::Ue1 {
            None
        } else if self.edit != Edit::Set {
            Some("UE1 has no `+`, `-`, `.` or `!` before a key")
        } else if self.head.trim() != self.head {
            Some("it takes spaces for part of the key")
        } else if !self.members.is_empty() {
            Some("it sets a struct only as a whole, as in `Key=(Member=Value)`")
        } else if self.index.is_some_and(|index| !is_plain(index)) {
            Some("it needs an index as a plain number in square brackets")
        } else {
            None
        }
    }

    fn setting(&self, syntax: Syntax, origin: String) -> Setting {
        let text = if syntax == Syntax::Ue1 { self.value.trim_end_matches(' ') } else { self.value.trim() };
        Setting {
            index: self.index.map(str::to_owned),
            members: self.members.to_owned(),
            text: text.to_owned(),
            origin,
        }
    }
}
