//! Literals that name a declaration, such as `Function'Main'`.

use super::tables::Model;
use usc_format::package::{ClassId, FunctionId, StateId, StructId};

/// What UT99 makes of such a literal.
pub enum Declared {
    /// The whole path.
    At(String),
    Nowhere,
}

impl Model {
    /// `None` unless `stated` is `Function`, `State` or `Struct`. A path must start with a package, but unless it is
    /// exact, any declaration with its last name will do. Among several the engine's choice follows no known rule.
    pub fn declaration_at(&self, stated: ClassId, path: &str) -> Option<Declared> {
        let parts = Vec::from_iter(path.split('.'));
        let symbol = self.symbols.get(parts.last()?);
        let in_class = |class: ClassId, name: &str| format!("{}.{}.{name}", self[class].package, self[class].name);
        let paths: Vec<String> = match &*self[stated].name.text {
            _ if !self[stated].origin.is_generated => return None,
            "Function" => {
                let all = (0..self.declared.functions.len() as u32).map(|id| &self[FunctionId(id)]);
                let path = |function: &super::FunctionInfo| match function.state {
                    Some(state) => in_class(function.class, &format!("{}.{}", self[state].name, function.name)),
                    None => in_class(function.class, &function.name.text),
                };
                all.filter(|it| Some(it.name.symbol) == symbol).map(path).collect()
            }
            "State" => {
                let all = (0..self.declared.states.len() as u32).map(|id| &self[StateId(id)]);
                all.filter(|it| Some(it.name.symbol) == symbol).map(|it| in_class(it.class, &it.name.text)).collect()
            }
            "Struct" => {
                let all = (0..self.declared.structs.len() as u32).map(|id| &self[StructId(id)]);
                all.filter(|it| Some(it.name.symbol) == symbol).map(|it| in_class(it.class, &it.name.text)).collect()
            }
            _ => return None,
        };
        // A class is a state and a struct too.
        if paths.is_empty() && symbol.is_some_and(|it| self.scopes.all_classes.contains_key(&it)) {
            return None;
        }
        let has_package = parts.len() == 1 || self.scopes.packages.contains(&parts[0].to_ascii_lowercase());
        let found = paths.iter().find(|it| it.eq_ignore_ascii_case(path)).or(paths.first());
        Some(found.filter(|_| has_package).cloned().map_or(Declared::Nowhere, Declared::At))
    }
}
