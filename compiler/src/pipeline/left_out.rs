//! Tells of an unknown name that it is declared in text which an `if` left out.

use crate::diagnostic::{Among, Code, Problem};
use crate::model::Model;
use crate::preprocess::Skipped;
use crate::source::{FileSpan, Source, scan};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::sync::Arc;
use usc_format::package::ClassId;

pub struct LeftOut<'a> {
    model: &'a Model,
    sources: &'a [Arc<Source>],
    /// By name, in lower case. It is made for the first unknown name.
    declarations: OnceCell<FxHashMap<String, Vec<Declaration<'a>>>>,
}

struct Declaration<'a> {
    class: ClassId,
    place: FileSpan,
    is_local: bool,
    within: &'a Skipped,
}

impl<'a> LeftOut<'a> {
    pub fn new(model: &'a Model, sources: &'a [Arc<Source>]) -> LeftOut<'a> {
        LeftOut { model, sources, declarations: OnceCell::new() }
    }

    /// The hint takes the place of any guess at a misspelling.
    pub fn explain(&self, problem: Problem) -> Problem {
        let Some(found) = self.declaration_for(&problem) else { return problem };
        let tested = &self.sources[found.place.file].text[found.within.tested.range()];
        let help = match found.within.is_defined {
            true => format!("it is declared in text that is left out because of the macro `{tested}`"),
            false => format!("it is declared in text that needs the macro `{tested}`: try `--define {tested}`"),
        };
        Problem { misspelt: None, ..problem }.help(help).note(found.place, "left out here")
    }

    fn declaration_for(&self, problem: &Problem) -> Option<&Declaration<'a>> {
        use Code::{BrokenDependency, UnknownMember, UnknownName, UnknownParent, UnknownType};
        let is_unknown = matches!(problem.code, UnknownName | UnknownMember | UnknownType | UnknownParent)
            || (problem.code == BrokenDependency && problem.misspelt.is_some());
        let place = problem.place.filter(|_| is_unknown)?;
        let name = match &problem.misspelt {
            Some((name, _)) => name,
            None => scan::words(self.sources[place.file].text.get(place.span.range())?).last()?.1,
        };
        let namesakes = self.declarations.get_or_init(|| self.find_all()).get(&name.to_ascii_lowercase())?;
        let is_near = |it: &Declaration| match problem.misspelt {
            _ if it.is_local => it.place.file == place.file && problem.code != UnknownMember,
            Some((_, Among::Members(class) | Among::Callables(class) | Among::States(class))) => {
                self.model.outers(class).any(|class| self.model.descends(class, it.class))
            }
            // Types and the values of enums are visible everywhere.
            _ => true,
        };
        namesakes.iter().filter(|it| is_near(it)).min_by_key(|it| it.place.file != place.file)
    }

    fn find_all(&self) -> FxHashMap<String, Vec<Declaration<'a>>> {
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for class in self.model.class_ids() {
            for within in self.model.source(class).map_or(&[][..], |source| source.unit().text.skipped()) {
                let file = within.text.file;
                for declared in within.declared(&self.sources[file].text) {
                    let place = FileSpan { file, span: declared.span };
                    let declaration = Declaration { class, place, is_local: declared.is_local, within };
                    all.entry(declared.name.to_ascii_lowercase()).or_default().push(declaration);
                }
            }
        }
        all
    }
}
