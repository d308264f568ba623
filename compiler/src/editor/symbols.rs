//! The outline of a file, and the search for a declaration by its name.

use super::answers::Symbol;
use super::descriptions::{container_of, kind_of};
use super::mentions::declared_by;
use super::program::Program;
use crate::limits::with_stack;
use crate::model::{Definition, Model};
use crate::source::{FileSpan, Role, Span, scan};
use crate::syntax::Declaration;
use usc_format::package::*;

/// A short query matches thousands in a game, and an editor asks again at each letter.
const MOST_SYMBOLS: usize = 256;

impl Program {
    pub fn outline(&self, path: &str) -> Vec<Symbol> {
        let (Some(model), Some(&file)) = (self.model(), self.files.get(path)) else { return Vec::new() };
        let Some(class) = self.classes_with(file).next() else { return Vec::new() };
        let unit = model.unit(class);
        let children = self.symbols_of(model, (class, file), Declaration::among(&unit.tree.members), None);
        if model.place_of(&model[class].name).is_none_or(|place| place.file != file) {
            return children;
        }
        let location = self.locate(FileSpan { file, span: Span::new(0..self.sources[file].text.len()) });
        vec![Symbol { location, children, ..self.symbol(model, Definition::Class(class)) }]
    }

    fn symbols_of(
        &self,
        model: &Model,
        (class, file): (ClassId, usize),
        declarations: Vec<Declaration<'_>>,
        outer: Option<Definition>,
    ) -> Vec<Symbol> {
        let text = &model.unit(class).text;
        let describe = |declaration: Declaration<'_>| {
            let is_here = text.place(declaration.name().span).file == file;
            let definition = declared_by(model, class, declaration, outer).filter(|_| is_here)?;
            let children =
                with_stack(|| self.symbols_of(model, (class, file), declaration.children(), Some(definition)));
            Some(Symbol { children, ..self.declared_symbol(model, class, definition, declaration) })
        };
        declarations.into_iter().filter_map(describe).collect()
    }

    /// One whose location is the whole declaration, or as much of it as lies in the file of its name.
    pub(super) fn declared_symbol(
        &self,
        model: &Model,
        class: ClassId,
        definition: Definition,
        declaration: Declaration<'_>,
    ) -> Symbol {
        let text = &model.unit(class).text;
        let name = text.place(declaration.name().span);
        let whole = Some(text.place(declaration.span())).filter(|whole| whole.file == name.file).unwrap_or(name).span;
        let span = Span { start: whole.start.min(name.span.start), end: whole.end.max(name.span.end) };
        let location = self.locate(FileSpan { span, ..name });
        Symbol { name_location: self.locate(name), location, ..self.symbol(model, definition) }
    }

    fn symbol(&self, model: &Model, definition: Definition) -> Symbol {
        let location = self.locate(self.place_of(definition));
        Symbol {
            name: self.name_of(definition).to_owned(),
            kind: kind_of(model, definition),
            container: container_of(model, definition).unwrap_or_default(),
            name_location: location.clone(),
            location,
            children: Vec::new(),
        }
    }

    /// The declarations whose names have the query in them. Closer matches come first, and then the project's own.
    pub fn search(&self, query: &str) -> Vec<Symbol> {
        let Some(model) = self.model() else { return Vec::new() };
        let declared = &model.declared;
        let ids = |count: usize| 0..count as u32;
        let written_values = |id| model.values_of(id).take(model[id].values.iter().flatten().count());
        let all = (model.types())
            .chain(ids(declared.functions.len()).map(FunctionId).map(Definition::Function))
            .chain(ids(declared.states.len()).map(StateId).map(Definition::State))
            .chain(
                ids(declared.fields.len()).map(FieldId).filter(|&id| !model[id].is_of_delegate).map(Definition::Field),
            )
            .chain((0..declared.consts.len()).map(Definition::Const))
            .chain(ids(declared.enums.len()).map(EnumId).flat_map(written_values));
        let mut found = Vec::from_iter(all.filter_map(|definition| {
            let (name, class) = model.declaration_of(definition)?;
            let at = scan::find_in_any_case(&name.text, query)?;
            Some(((at > 0, name.text.len() > query.len(), model[class].origin.role != Role::Project), definition))
        }));
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().take(MOST_SYMBOLS).map(|(_, definition)| self.symbol(model, definition)).collect()
    }
}
