//! Renames a definition everywhere, or says why that would break the program.

use super::analysis::Analysis;
use super::answers::Cursor;
use super::program::Program;
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::model::{Definition, Fixity};
use crate::source::{FileSpan, Role, scan};
use rustc_hash::FxHashSet;

const NO_NAME: &str = "there is no name here";

#[derive(Clone, Debug)]
pub struct Renaming {
    /// In the order of files, then of positions.
    pub names: Vec<Location>,
    /// The path of the file that is named after the class.
    pub class_file: Option<String>,
}

impl Program {
    /// The name at the cursor, unless it is of a kind that cannot be renamed.
    pub fn renamable(&self, cursor: Cursor<'_>) -> Result<Location, String> {
        self.family_to_rename(cursor).map(|(typed, _)| self.locate(typed))
    }

    fn family_to_rename(&self, cursor: Cursor<'_>) -> Result<(FileSpan, Vec<Definition>), String> {
        let ((typed, definition), model) = self.named_at(cursor).zip(self.model()).ok_or(NO_NAME)?;
        let refusal = match definition {
            Definition::Macro(_) | Definition::File(_) => "it may be used in text that is switched off",
            Definition::StateLabel(_) | Definition::Subobject(_) | Definition::Asset(_) => {
                "it is looked up by its name when the game runs"
            }
            Definition::Function(id) if Fixity::of(model[id].kind).is_some() => "it is an operator",
            Definition::EnumValue(id, value) if usize::from(value) >= model[id].values.len() => "it is generated",
            _ => {
                let family = self.family(definition);
                family.iter().try_for_each(|&member| self.check_editable(self.place_of(member), definition))?;
                return Ok((typed, family));
            }
        };
        Err(format!("`{}` cannot be renamed: {refusal}", self.typed(typed)))
    }

    fn check_editable(&self, place: FileSpan, definition: Definition) -> Result<(), String> {
        let source = &self.sources[place.file];
        let name = self.name_of(definition);
        let refusal = if source.role != Role::Project {
            "which is not part of the project"
        } else if !source.origins.is_empty() {
            "which is imported"
        } else if !self.typed(place).eq_ignore_ascii_case(name) {
            "in the text of a macro"
        } else {
            return Ok(());
        };
        let location = self.locate(place);
        Err(format!("`{name}` cannot be renamed: it is at {}:{}, {refusal}", location.path(), location.start().0))
    }

    /// The path and the new text of each file that has some of the places.
    fn with_replaced(&self, places: &[FileSpan], name: &str) -> Vec<(&str, String)> {
        let in_file = |places: &[FileSpan]| {
            let source = &self.sources[places[0].file];
            let mut text = String::new();
            let mut copied = 0;
            for place in places {
                text.extend([&source.text[copied..place.span.start as usize], name]);
                copied = place.span.end as usize;
            }
            (source.shown_path(), text + &source.text[copied..])
        };
        places.chunk_by(|one, other| one.file == other.file).map(in_file).collect()
    }
}

/// The renamed program is checked on a copy, so that no name comes to mean something else.
pub fn rename(analysis: &mut Analysis, cursor: Cursor<'_>, new_name: &str) -> Result<Renaming, String> {
    if !new_name.bytes().next().is_some_and(scan::is_word_start) || !new_name.bytes().all(scan::is_word_part) {
        return Err(format!("`{new_name}` cannot be a name: use letters, digits and `_`, with no digit first"));
    }
    let program = &analysis.program().clone();
    let (_, family) = program.family_to_rename(cursor)?;
    let places = program.uses(&family, None);
    let old_name = program.name_of(family[0]);
    places.iter().try_for_each(|&place| program.check_editable(place, family[0]))?;
    let first = places.first().ok_or(NO_NAME)?;
    let texts = program.with_replaced(&places, new_name);

    let line_of = |it: &Diagnostic| (it.code(), it.location().map(|at| (at.path().to_owned(), at.start().0)));
    let known = FxHashSet::from_iter(errors(analysis).iter().map(line_of));
    let mut trial = analysis.clone();
    trial.edit(texts.iter().map(|(path, text)| (*path, text.as_str())));
    if let Some(error) = errors(&mut trial).iter().find(|error| !known.contains(&line_of(error))) {
        return Err(format!("renaming `{old_name}` to `{new_name}` would give {error}"));
    }
    let renamed = Cursor { path: texts[0].0, offset: first.span.start as usize };
    if trial.program().references(renamed, false).len() != places.len() {
        return Err(format!("renaming `{old_name}` to `{new_name}` would mix it up with another `{new_name}`"));
    }

    let declarer = &program.sources[program.place_of(family[0]).file];
    let is_named_after = matches!(family[0], Definition::Class(_))
        && declarer.class_name().is_some_and(|name| name.eq_ignore_ascii_case(old_name));
    let class_file = is_named_after.then(|| declarer.shown_path().to_owned());
    Ok(Renaming { names: places.iter().map(|&place| program.locate(place)).collect(), class_file })
}

fn errors(analysis: &mut Analysis) -> Vec<Diagnostic> {
    while analysis.advance() {}
    let paths = Vec::from_iter(analysis.program().paths().map(str::to_owned));
    let mut diagnostics = analysis.diagnostics(&paths);
    diagnostics.retain(|it| it.severity() == Severity::Error && it.code() != Code::FileName);
    diagnostics
}
