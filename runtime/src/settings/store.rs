//! The settings of one VM: its files, and what its scripts have stored in them.

use super::file::{Edit, File, Section, Setting, Syntax};
use super::{Layer, Settings};
use crate::package::Conventions;
use crate::wire::wire_struct;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::sync::Arc;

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
            Files::Config(name) => {
                let name = name.to_ascii_lowercase();
                !self.is_localization && self.stems.iter().any(|stem| stem.ends_with(&name))
            }
            Files::Localization(package) => self.is_localization && self.stems[0].eq_ignore_ascii_case(package),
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

#[derive(Debug)]
pub(crate) struct Store {
    conventions: Conventions,
    files: Vec<Arc<File>>,
    /// The files that a game's first run copies its settings from, as they were before any change.
    shipped: Vec<Arc<File>>,
    /// The last change of each key and section, with its place in the order of all changes.
    changes: FxHashMap<(String, String, Option<String>), (u64, Change)>,
    change_count: u64,
    warnings_given: FxHashSet<String>,
}

impl Store {
    pub fn new(settings: &Settings, conventions: Conventions) -> Store {
        let files = settings.files(Syntax::of(conventions));
        let is_shipped = |file: &&Arc<File>| matches!(file.stems[0].as_str(), "default" | "defuser");
        let shipped = files.iter().filter(is_shipped).cloned().collect();
        Store {
            conventions,
            files,
            shipped,
            changes: Default::default(),
            change_count: 0,
            warnings_given: Default::default(),
        }
    }

    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    pub fn syntax(&self) -> Syntax {
        Syntax::of(self.conventions)
    }

    fn sections<'a>(&'a self, files: Files<'a>, title: &str) -> impl Iterator<Item = &'a Section> {
        let title = title.to_ascii_lowercase();
        self.files.iter().filter(move |file| file.is_among(files)).filter_map(move |file| file.sections.get(&title))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// In lower case. A key comes once for each file that has it.
    pub fn keys<'a>(&'a self, files: Files<'a>, title: &str) -> impl Iterator<Item = &'a str> {
        let sections = self.sections(files, title);
        sections.flat_map(|section| section.lines.keys().chain(section.ignored.keys())).map(String::as_str)
    }

    /// The warnings for the lines that are meant for this key but do not count.
    pub fn ignored<'a>(&'a self, files: Files<'a>, title: &str, key: &str) -> impl Iterator<Item = &'a String> {
        let key = key.to_ascii_lowercase();
        self.sections(files, title).filter_map(move |section| section.ignored.get(&key)).flatten()
    }

    /// The warnings that concern whole files.
    pub fn file_warnings<'a>(&'a self, files: Files<'a>) -> impl Iterator<Item = &'a String> {
        self.files.iter().filter(move |file| file.warning.is_some() && file.is_among(files)).flat_map(|it| &it.warning)
    }

    /// Whether the warning has not been given yet. Every subclass reads its ancestors' lines again.
    pub fn is_new_warning(&mut self, warning: &str) -> bool {
        self.warnings_given.insert(warning.to_owned())
    }

    /// The key's lines in `Default.ini` or `DefUser.ini`.
    pub fn shipped_values(&self, files: Files, title: &str, key: &str) -> Option<Vec<Setting>> {
        let mut shipped = self.shipped.iter().rev().filter(|file| file.is_among(files));
        let title = title.to_ascii_lowercase();
        let lines = shipped.find_map(|file| file.sections.get(&title)?.lines.get(&key.to_ascii_lowercase()))?;
        Some(lines.iter().map(|(_, setting)| setting.clone()).collect())
    }

    /// The key's values after all files' edits, or `None` if no file has the key.
    pub fn values(&self, files: Files, title: &str, key: &str) -> Option<Vec<Setting>> {
        let key = key.to_ascii_lowercase();
        let mut files = self.sections(files, title).filter_map(|section| section.lines.get(&key)).peekable();
        files.peek()?;
        let mut lines = Vec::new();
        for of_file in files {
            if of_file.first().is_some_and(|(edit, first)| *edit == Edit::Set && first.is_plain()) {
                lines.clear();
            }
            lines.extend(of_file);
        }
        let start = lines.iter().rposition(|(edit, _)| *edit == Edit::Clear).unwrap_or(0);
        Some(after_edits(&lines[start..]))
    }

    /// The titles of all sections in these files, each once.
    pub fn titles(&self, files: Files) -> Vec<String> {
        let sections = self.files.iter().filter(|file| file.is_among(files)).flat_map(|file| &file.sections);
        sections.collect::<IndexMap<_, _, FxBuildHasher>>().into_values().map(|section| section.title.clone()).collect()
    }

    /// Gives about how many bytes it takes.
    pub fn apply(&mut self, change: Change) -> u64 {
        let Change { config, title, key, values } = &change;
        let setting = |text: &String| Setting {
            index: None,
            members: String::new(),
            text: text.clone(),
            origin: Setting::SAVED.to_owned(),
        };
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

    pub fn is_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Oldest first.
    pub fn changes(&self) -> Vec<Change> {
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
    pub fn stored_bytes(&self) -> u64 {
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
            let layer = Layer { path: format!("{config}.ini"), ..Layer::default() };
            self.files.push(Arc::new(File::parse(&layer, self.syntax())));
        }
        if let Some(file) = self.files.iter_mut().rfind(|file| file.is_among(files)) {
            let file = Arc::make_mut(file);
            file.is_changed = true;
            let section = file.section(title);
            let lines = values.into_iter().map(|value| (Edit::Set, value)).collect();
            file.sections[section].lines.insert(key.to_ascii_lowercase(), lines);
        }
    }
}

/// The values that these lines add and do not remove again.
fn after_edits(lines: &[&(Edit, Setting)]) -> Vec<Setting> {
    let (mut values, mut places) = (Vec::new(), FxHashMap::<_, Vec<usize>>::default());
    for (edit, setting) in lines {
        let equals = places
            .entry((&setting.index, &setting.members, setting.text.trim_matches('"').to_ascii_lowercase()))
            .or_default();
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
