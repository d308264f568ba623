//! Lists the labels of state code, to which other states and classes can go.

use crate::model::Model;
use crate::syntax::{Statement, StatementKind, Symbol};
use rustc_hash::FxHashMap;
use usc_format::package::{ClassId, StateId};

pub fn declared_in(code: &[Statement]) -> Vec<Symbol> {
    let mut labels = Vec::new();
    for statement in code {
        statement.walk(&mut |inner| match &inner.kind {
            StatementKind::Label(name) => labels.push(name.symbol),
            StatementKind::Broken(words) => labels.extend(words),
            _ => {}
        });
    }
    labels
}

pub fn owners(model: &Model) -> FxHashMap<Symbol, Vec<ClassId>> {
    let mut owners = FxHashMap::<_, Vec<_>>::default();
    for class in model.class_ids() {
        for &label in model[class].states.clone().flat_map(|state| &model[StateId(state)].labels) {
            owners.entry(label).or_default().push(class);
        }
    }
    owners
}
