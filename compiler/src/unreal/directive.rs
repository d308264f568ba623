//! The `#exec` lines of a class, as the engine's editor reads them.

use super::paths::Paths;
use crate::source::Span;
use usc_format::package::ClassId;
use usc_unreal::Reference;

/// A line such as `#exec TEXTURE IMPORT NAME=Wall FILE="Art\Old Wall.pcx"`.
pub struct Command<'a> {
    pub class: ClassId,
    pub span: Span,
    /// The word after the `#`.
    pub directive: &'a str,
    /// Those before the first setting, in capitals: `TEXTURE IMPORT`.
    pub words: String,
    pub settings: Vec<(&'a str, &'a str)>,
    /// The words among the settings that have no `=` right after them.
    pub strays: Vec<&'a str>,
}

/// The commands that make an asset: the words, the setting that names it, and its class.
const IMPORTS: [(&str, &str, &str); 6] = [
    ("TEXTURE IMPORT", "NAME", "Texture"),
    ("AUDIO IMPORT", "NAME", "Sound"),
    ("FONT IMPORT", "NAME", "Font"),
    ("MESH IMPORT", "MESH", "LodMesh"),
    ("MESH MODELIMPORT", "MESH", "SkeletalMesh"),
    ("ANIM IMPORT", "ANIM", "Animation"),
];

impl<'a> Command<'a> {
    pub fn all(paths: Paths<'a>, class: ClassId) -> impl Iterator<Item = Command<'a>> {
        let unit = paths.model.unit(class);
        unit.tree.directives.iter().map(move |line| {
            let span = Span { start: line.word.start, end: line.arguments.end.max(line.word.end) };
            let mut command = Command {
                class,
                span,
                directive: unit.spelling(line.word),
                words: String::new(),
                settings: Vec::new(),
                strays: Vec::new(),
            };
            command.read(unit.spelling(line.arguments));
            command
        })
    }

    fn read(&mut self, mut rest: &'a str) {
        let is_gap = |it: char| it.is_whitespace() || it == ',';
        loop {
            rest = rest.trim_start_matches(is_gap);
            if rest.is_empty() || rest.starts_with("//") {
                return;
            }
            let (key, after) = rest.split_at(rest.find(|it: char| is_gap(it) || it == '=').unwrap_or(rest.len()));
            rest = after;
            if let Some(after) = after.strip_prefix('=') {
                let (value, after) = match after.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => {
                        let ends = [after.find(is_gap), after.find("//")];
                        after.split_at(ends.into_iter().flatten().min().unwrap_or(after.len()))
                    }
                };
                self.settings.push((key, value));
                rest = after;
            } else if self.settings.is_empty() {
                self.words += if self.words.is_empty() { "" } else { " " };
                self.words += &key.to_ascii_uppercase();
            } else {
                self.strays.push(key);
            }
        }
    }

    pub fn is(&self, words: &str) -> bool {
        ["exec", "forceexec", "alwaysexec"].iter().any(|word| self.directive.eq_ignore_ascii_case(word))
            && self.words == words
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.settings.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    /// The name of its file, with no folder or extension.
    pub fn file_stem(&self) -> Option<&'a str> {
        let name = self.get("FILE")?.rsplit(['/', '\\']).next()?;
        Some(name.split('.').next().unwrap_or(name))
    }

    /// The package or group that `PACKAGE=Mod.Group` names.
    pub fn package(&self) -> Option<Reference> {
        Some(Reference::NONE.group(self.get("PACKAGE").filter(|path| !path.is_empty())?))
    }

    /// The asset that it makes, if it is an import.
    pub fn asset(&self, paths: Paths<'_>) -> Option<Reference> {
        let &(_, key, class) = IMPORTS.iter().find(|(words, ..)| self.is(words))?;
        let name = self.get(key).or_else(|| self.file_stem())?;
        let mut outer = self.package().unwrap_or_else(|| Reference::package(paths.model[self.class].package.as_str()));
        if let Some(group) = self.get("GROUP").filter(|group| !group.is_empty() && !group.eq_ignore_ascii_case("None"))
        {
            outer = outer.group(group);
        }
        let class = if class == "LodMesh" && self.get("MLOD") == Some("0") { "Mesh" } else { class };
        Some(outer.child(name, "Engine", class))
    }
}
