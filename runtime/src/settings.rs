//! The contents of `.ini` and `.int` files, from which `config` and `localized` variables are loaded.

use crate::numbers::leading_int;
use crate::wire::wire_struct;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// One line's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    /// The number in `Key[2]=`.
    pub index: Option<i32>,
    pub text: String,
    /// The file and the line, for warnings.
    pub origin: String,
}

impl Setting {
    fn bytes(&self) -> u64 {
        (size_of::<Setting>() + self.text.len() + self.origin.len()) as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edit {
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
struct Section {
    /// As it was written.
    title: String,
    /// By key in lower case.
    lines: IndexMap<String, Vec<(Edit, Setting)>, FxBuildHasher>,
}

#[derive(Clone, Debug)]
struct File {
    /// The name without folders and extension, in lower case.
    stem: String,
    is_localization: bool,
    is_changed: bool,
    /// By title in lower case.
    sections: IndexMap<String, Section, FxBuildHasher>,
}

/// Which files a lookup reads.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Files<'a> {
    /// For `config(Game)`: `Game.ini`, and any with a prefix, such as `DefaultGame.ini`. No name means all.
    Config(&'a str),
    /// The `.int` file of this package.
    Localization(&'a str),
}

impl File {
    fn is_among(&self, files: Files) -> bool {
        match files {
            Files::Config(name) => !self.is_localization && self.stem.ends_with(&name.to_ascii_lowercase()),
            Files::Localization(package) => self.is_localization && self.stem.eq_ignore_ascii_case(package),
        }
    }
}

/// What a script did to the settings. A save holds these, and not the files.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub config: String,
    pub title: String,
    /// With no key, the whole section is dropped.
    pub key: Option<String>,
    /// With no values, the key is dropped.
    pub values: Option<Vec<String>>,
}
wire_struct!(Change { config, title, key, values });

/// A game's settings and localized texts. Clones are cheap.
///
/// ```
/// let mut settings = usc_runtime::Settings::default();
/// settings.add_file("Config/DefaultGame.ini", "[Shop.Merchant]\nMarkup=1.5\n+Wares=Rope\n");
/// let options = usc_runtime::Options::default().settings(settings);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Settings {
    files: Vec<Arc<File>>,
    /// The last change of each key and section, with its place in the order of all changes.
    changes: FxHashMap<(String, String, Option<String>), (u64, Change)>,
    change_count: u64,
}

impl Settings {
    /// Adds a file over the earlier ones. It holds settings if its name ends in `.ini`, and otherwise localized texts.
    ///
    /// As in the engine, a line that is neither a `[section]` nor a `key=value` in one is passed over.
    pub fn add_file(&mut self, path: &str, text: &str) {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let mut file = File {
            stem: stem.to_owned(),
            is_localization: extension != "ini",
            is_changed: false,
            sections: IndexMap::default(),
        };
        let mut current = None;
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines.map(str::trim)) {
            if let Some((title, _)) = line.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
                let title = title.trim();
                let entry = file.sections.entry(title.to_ascii_lowercase());
                current = Some(entry.index());
                entry.or_insert_with(|| Section { title: title.to_owned(), ..Section::default() });
            } else if let Some((section, (key, edit, setting))) =
                current.zip(parse_line(line, || format!("{path}:{number}")))
            {
                file.sections[section].lines.entry(key).or_default().push((edit, setting));
            }
        }
        self.files.push(Arc::new(file));
    }

    fn sections<'a>(&'a self, files: Files<'a>, title: &str) -> impl Iterator<Item = &'a Section> {
        let title = title.to_ascii_lowercase();
        self.files.iter().filter(move |file| file.is_among(files)).filter_map(move |file| file.sections.get(&title))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// In lower case. A key comes once for each file that has it.
    pub(crate) fn keys<'a>(&'a self, files: Files<'a>, title: &str) -> impl Iterator<Item = &'a str> {
        self.sections(files, title).flat_map(|section| section.lines.keys()).map(String::as_str)
    }

    /// The key's values after all files' edits, or `None` if no file has the key.
    pub(crate) fn values(&self, files: Files, title: &str, key: &str) -> Option<Vec<Setting>> {
        let key = key.to_ascii_lowercase();
        let mut files = self.sections(files, title).filter_map(|section| section.lines.get(&key)).peekable();
        files.peek()?;
        let mut lines = Vec::new();
        for of_file in files {
            if of_file.first().is_some_and(|(edit, first)| *edit == Edit::Set && first.index.is_none()) {
                lines.clear();
            }
            lines.extend(of_file);
        }
        let start = lines.iter().rposition(|(edit, _)| *edit == Edit::Clear).unwrap_or(0);
        Some(after_edits(&lines[start..]))
    }

    /// The titles of all sections in these files, each once.
    pub(crate) fn titles(&self, files: Files) -> Vec<String> {
        let sections = self.files.iter().filter(|file| file.is_among(files)).flat_map(|file| &file.sections);
        sections.collect::<IndexMap<_, _, FxBuildHasher>>().into_values().map(|section| section.title.clone()).collect()
    }

    /// Gives about how many bytes it takes.
    pub(crate) fn apply(&mut self, change: Change) -> u64 {
        let Change { config, title, key, values } = &change;
        let setting = |text: &String| Setting { index: None, text: text.clone(), origin: "SaveConfig".to_owned() };
        let settings = Vec::from_iter(values.iter().flatten().map(setting));
        let bytes = settings.iter().map(Setting::bytes).sum();
        match key.as_ref().filter(|_| values.is_some()) {
            Some(key) => self.store(config, title, key, settings),
            None => self.remove(Files::Config(config), title, key.as_deref()),
        }
        self.change_count += 1;
        self.changes.insert((config.clone(), title.clone(), key.clone()), (self.change_count, change));
        bytes
    }

    pub(crate) fn is_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Oldest first.
    pub(crate) fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::from_iter(self.changes.values());
        changes.sort_by_key(|&(order, _)| order);
        changes.into_iter().map(|(_, change)| change.clone()).collect()
    }

    /// Drops a key from a section or, with no key, the whole section.
    fn remove(&mut self, files: Files, title: &str, key: Option<&str>) {
        let title = title.to_ascii_lowercase();
        for file in self.files.iter_mut().filter(|file| file.is_among(files) && file.sections.contains_key(&title)) {
            let sections = &mut Arc::make_mut(file).sections;
            match key {
                Some(key) => drop(sections[&title].lines.shift_remove(&key.to_ascii_lowercase())),
                None => drop(sections.shift_remove(&title)),
            }
        }
    }

    /// The memory of the files that scripts have stored values in.
    pub(crate) fn stored_bytes(&self) -> u64 {
        let changed = self.files.iter().filter(|file| file.is_changed);
        let settings =
            changed.flat_map(|file| file.sections.values()).flat_map(|section| section.lines.values()).flatten();
        settings.map(|(_, setting)| setting.bytes()).sum()
    }

    /// Replaces a key's values, in the last file of this `config` name or in a new one.
    fn store(&mut self, config: &str, title: &str, key: &str, values: Vec<Setting>) {
        let files = Files::Config(config);
        self.remove(files, title, Some(key));
        if !self.files.iter().any(|file| file.is_among(files)) {
            self.add_file(&format!("{config}.ini"), "");
        }
        if let Some(file) = self.files.iter_mut().rfind(|file| file.is_among(files)) {
            let file = Arc::make_mut(file);
            file.is_changed = true;
            let section = file.sections.entry(title.to_ascii_lowercase());
            let section = section.or_insert_with(|| Section { title: title.to_owned(), ..Section::default() });
            section
                .lines
                .insert(key.to_ascii_lowercase(), values.into_iter().map(|value| (Edit::Set, value)).collect());
        }
    }
}

/// The values that these lines add and do not remove again.
fn after_edits(lines: &[&(Edit, Setting)]) -> Vec<Setting> {
    let (mut values, mut places) = (Vec::new(), FxHashMap::<_, Vec<usize>>::default());
    for (edit, setting) in lines {
        let equals = places.entry((setting.index, setting.text.to_ascii_lowercase())).or_default();
        match edit {
            Edit::Clear => {}
            Edit::AddUnique if !equals.is_empty() => {}
            Edit::Set | Edit::Add | Edit::AddUnique => {
                equals.push(values.len());
                values.push(Some(setting));
            }
            Edit::Remove => {
                for place in equals.drain(..) {
                    values[place] = None;
                }
            }
        }
    }
    values.into_iter().flatten().cloned().collect()
}

fn parse_line(line: &str, origin: impl FnOnce() -> String) -> Option<(String, Edit, Setting)> {
    let (edit, rest) = match line.as_bytes().first()? {
        b';' | b'#' | b'/' => return None,
        b'+' => (Edit::AddUnique, &line[1..]),
        b'.' => (Edit::Add, &line[1..]),
        b'-' => (Edit::Remove, &line[1..]),
        b'!' => (Edit::Clear, &line[1..]),
        _ => (Edit::Set, line),
    };
    let (key, text) = rest.split_once('=').or((edit == Edit::Clear).then_some((rest, "")))?;
    let (key, index) =
        key.split_once(['[', '(']).map_or((key, None), |(key, index)| (key, Some(leading_int(index.as_bytes()))));
    Some((key.trim().to_ascii_lowercase(), edit, Setting { index, text: text.trim().to_owned(), origin: origin() }))
}
