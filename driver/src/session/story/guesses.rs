//! The answers to an `input` that make a difference: what its variable is compared with, and something else.

use super::code::{StoryCode, Tree};
use super::outline::COMPARISONS;
use indexmap::IndexSet;
use std::collections::HashMap;
use usc_format::Scalar;
use usc_format::bytecode::{Op, Operation};
use usc_stdlib::story::{Input, InputKind, Variable};

/// Each answer to an input is another path.
const MOST_GUESSES: usize = 32;

/// By the lower case of each variable's name.
pub struct Guesses(HashMap<String, Compared>);

#[derive(Default)]
struct Compared {
    values: IndexSet<String>,
    /// In lower case.
    variables: IndexSet<String>,
}

impl Guesses {
    pub fn of(code: &StoryCode<'_>) -> Guesses {
        let package = code.package;
        let mut all = HashMap::<String, Compared>::new();
        let is_comparison =
            |call: &Tree<'_>| call.callee().is_some_and(|id| COMPARISONS.contains(&&package[package[id].name]));
        for call in code.statements().flat_map(|(_, tree)| tree.calls()).filter(is_comparison) {
            let constants = (0..call.0.len()).filter_map(|at| Tree(&call.0[at..]).constant());
            let values = Vec::from_iter(constants.filter_map(|constant| match constant {
                Scalar::String(text) => Some(text.clone()),
                Scalar::Byte(number) => Some(number.to_string()),
                Scalar::Int(number) => Some(number.to_string()),
                Scalar::Float(number) => Some(number.to_string()),
                _ => None,
            }));
            let variables = Vec::from_iter(call.0.iter().filter_map(|instruction| match instruction.operation {
                Operation::Op(Op::Field(field)) => Some(package[package[field].name].to_lowercase()),
                _ => None,
            }));
            for variable in &variables {
                let compared = all.entry(variable.clone()).or_default();
                compared.values.extend(values.iter().cloned());
                compared.variables.extend(variables.iter().filter(|other| *other != variable).cloned());
            }
        }
        Guesses(all)
    }

    /// The first is the empty answer. `variables` are the story's as they now stand.
    pub fn for_input(&self, input: &Input, variables: &[Variable]) -> Vec<String> {
        let compared = self.0.get(&input.variable.to_lowercase());
        let is_compared =
            |it: &&Variable| compared.is_some_and(|all| all.variables.contains(&it.identifier.to_lowercase()));
        let others = variables.iter().filter(is_compared).map(|it| &it.value);
        let values = Vec::from_iter(compared.into_iter().flat_map(|it| &it.values).chain(others).cloned());
        let guesses = match input.kind {
            InputKind::Text => ["something else".to_owned()].into_iter().chain(values).collect(),
            _ => numbers_around(&values),
        };
        // What starts with a colon would be a command when it is played.
        let fits = |text: &String| !text.contains('\n') && !text.starts_with(':') && input.value_for(text).is_some();
        let guesses = IndexSet::<_>::from_iter([String::new()].into_iter().chain(guesses).filter(fits));
        guesses.into_iter().take(MOST_GUESSES).collect()
    }
}

/// Each number, one in each gap between them, and one on either side. With none, 0 stands for them.
fn numbers_around(values: &[String]) -> Vec<String> {
    let mut numbers = Vec::from_iter(values.iter().filter_map(|value| value.parse::<f64>().ok()));
    numbers.extend(numbers.is_empty().then_some(0.0));
    numbers.sort_by(f64::total_cmp);
    let between = numbers.array_windows().map(|[low, high]| low.midpoint(*high)).filter(|it| it.fract() != 0.0);
    let near = numbers.iter().flat_map(|number| [number.floor() - 1.0, *number, number.floor() + 1.0]);
    near.chain(between).map(|number| number.to_string()).collect()
}
