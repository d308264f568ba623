//! Numbers the values of each enum, and enters their names.
//!
//! A number can name any constant, so this waits until those are entered. It can name only the values of earlier enums.

use crate::diagnostic::{Code, Problem};
use crate::dialect::Feature;
use crate::limits::MAX_ENUM_VALUES;
use crate::model::{Model, Name, reported};
use crate::syntax::{self, Declaration, Expr, Symbol, sym};
use rustc_hash::FxHashMap;
use usc_format::package::EnumId;

pub fn number(model: &mut Model, problems: &mut Vec<Problem>) {
    for id in (0..model.declared.enums.len() as u32).map(EnumId) {
        let class = model[id].class;
        let Some(source) = model.sources[class.index()].clone() else { continue };
        let Some(Declaration::Enum(syntax, _)) = source.declaration_of(&model[id].name) else { continue };
        let names = Vec::from_iter(syntax.values.iter().map(|value| source.name(class, value.name)));
        number_values(model, id, syntax, &names, problems);
        if model[class].dialect.has(Feature::EnumMax) {
            add_max(model, id, &names);
        }
    }
    // A constant may have counted an enum that was not yet whole.
    for constant in &mut model.declared.consts {
        constant.early_value.take();
    }
}

fn number_values(model: &mut Model, id: EnumId, syntax: &syntax::Enum, names: &[Name], problems: &mut Vec<Problem>) {
    let is_countable = (1..=MAX_ENUM_VALUES).contains(&names.len());
    if !is_countable {
        let message = format!("an enum has from 1 to {MAX_ENUM_VALUES} values, not {}", names.len());
        problems.push(model.problem_at(&model[id].name, Code::BadDeclaration, message));
    }
    let has_gaps = model[model[id].class].dialect.has(Feature::NumberedEnums);
    let mut seen = FxHashMap::default();
    let mut next = 0;
    for (value, name) in syntax.values.iter().zip(names) {
        if let Some(earlier) = seen.insert(name.symbol, name) {
            problems.push(model.duplicate(name, earlier));
        } else if has_gaps && name.symbol == sym::NONE {
            problems.push(model.problem_at(name, Code::BadDeclaration, "`None` cannot be the name of a value"));
        }
        let written = value.number.as_ref().filter(|_| has_gaps).and_then(|it| written_number(model, id, it, problems));
        let mut number = written.unwrap_or(next);
        if let Some(fault) = fault_of(model, id, name, number) {
            problems.extend(is_countable.then_some(fault));
            // Any free number will do, so that its uses cause no more errors.
            let values = &model[id].values;
            number = values.iter().position(Option::is_none).unwrap_or(values.len()) as i32;
        }
        let values = &mut model[id].values;
        values.resize(values.len().max(number as usize + 1), None);
        values[number as usize] = Some(name.clone());
        enter(model, id, name.symbol, number as usize);
        next = number + 1;
    }
}

fn written_number(model: &Model, id: EnumId, number: &Expr, problems: &mut Vec<Problem>) -> Option<i32> {
    let class = model[id].class;
    let int = model.int_of(&reported(model.constant_value(class, number), problems)?);
    if int.is_none() {
        problems.push(model.problem(class, Code::TypeMismatch, number.span, "the number of a value must be an `int`"));
    }
    int
}

fn fault_of(model: &Model, id: EnumId, name: &Name, number: i32) -> Option<Problem> {
    let Some(index) = usize::try_from(number).ok().filter(|&index| index <= u8::MAX.into()) else {
        let message = format!("an enum is a byte, so `{name}` cannot be {number}");
        return Some(model.problem_at(name, Code::BadDeclaration, message).help("use a `const` for a larger number"));
    };
    let earlier = model[id].values.get(index)?.as_ref()?;
    let problem = model.problem_at(name, Code::Duplicate, format!("`{name}` and `{earlier}` are both {number}"));
    Some(problem.help(format!("for a second name, write `const {name} = {earlier};`")))
}

fn enter(model: &mut Model, id: EnumId, symbol: Symbol, number: usize) {
    let Ok(number) = u8::try_from(number) else { return };
    let class = model[id].class;
    let family = model[class].family.clone();
    model.scopes.enum_values.insert(family, symbol, (id, number));
    let earlier = model.scopes.all_enum_values.get(&symbol).map(|&(earlier, _)| &model[earlier]);
    if earlier.is_none_or(|it| model.is_gained_built_in(model[class].dialect, it.class, &it.name)) {
        model.scopes.all_enum_values.insert(symbol, (id, number));
    }
}

fn add_max(model: &mut Model, id: EnumId, names: &[Name]) {
    let max = max_name(&model[id].name, names);
    let number = model[id].values.len();
    if number > u8::MAX.into() || model[id].value(&max).is_some() {
        return;
    }
    if let Some(symbol) = model.symbols.get(&max) {
        enter(model, id, symbol, number);
    }
    model[id].max = Some(max);
}

/// What the values share before an underscore, or else the enum's name, and then `_MAX`.
fn max_name(name: &Name, values: &[Name]) -> String {
    let first = values.first().map_or("", |value| &value.text);
    let shared_with =
        |value: &Name| first.bytes().zip(value.text.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let shared = &first[..values.iter().map(shared_with).min().unwrap_or(0)];
    let prefix = shared.rsplit_once('_').map(|(prefix, _)| prefix).filter(|prefix| !prefix.is_empty());
    format!("{}_MAX", prefix.unwrap_or(&name.text))
}
