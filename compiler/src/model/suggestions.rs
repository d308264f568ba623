//! Finds the declared name that a misspelt one was meant to be.

use super::tables::Model;
use crate::diagnostic::{Among, did_you_mean};
use usc_format::Asset;

impl Model {
    pub fn suggest(&self, typed: &str, among: Among) -> Option<String> {
        let (declared, scopes) = (&self.declared, &self.scopes);
        let classes = declared.classes.iter().map(|class| &*class.name.text);
        let functions = |class| scopes.functions.visible(class).map(|function| &*self[function].name.text);
        let variables =
            |class| scopes.variables.visible(class).filter_map(|it| self.variable_name(it)).map(|name| &*name.text);
        match among {
            Among::Classes => did_you_mean(typed, classes),
            Among::Assets(class) => did_you_mean(typed, self.assets_of(class).map(Asset::name)),
            Among::Types => {
                let others = declared
                    .structs
                    .iter()
                    .map(|it| &*it.name.text)
                    .chain(declared.enums.iter().map(|it| &*it.name.text));
                did_you_mean(typed, classes.chain(others).chain(["bool", "byte", "int", "float", "string", "name"]))
            }
            Among::Variables(class) => {
                let values = scopes
                    .enum_values
                    .visible(class)
                    .filter_map(|(id, value)| self[id].value_names().nth(value.into()));
                did_you_mean(typed, variables(class).chain(values))
            }
            Among::Callables(class) => did_you_mean(typed, functions(class).chain(classes)),
            Among::Members(class) => did_you_mean(typed, variables(class).chain(functions(class))),
            Among::States(class) => {
                did_you_mean(typed, scopes.states.visible(class).map(|state| &*self[state].name.text))
            }
        }
    }
}
