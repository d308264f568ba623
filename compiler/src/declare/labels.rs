//! Lists the labels of state code, to which other states and classes can go.

use crate::model::Model;
use crate::syntax::{Statement, StatementKind, Symbol};
use rustc_hash::FxHashMap;
use usc_format::package::{ClassId, StateId};

pub fn owners(model: &Model<'_>) -> FxHashMap<Symbol, Vec<ClassId>> {
    let mut owners = FxHashMap::<_, Vec<_>>::default();
    for class in model.class_ids() {
        let mut add = |label: &Symbol| owners.entry(*label).or_default().push(class);
        let mut look = |statement: &Statement| match &statement.kind {
            StatementKind::Label(name) => add(&name.symbol),
            StatementKind::Broken(words) => words.iter().for_each(&mut add),
            _ => {}
        };
        let code = model[class].states.clone().flat_map(|state| &model[StateId(state)].syntax.code);
        code.for_each(|statement| statement.walk(&mut look));
    }
    owners
}
