//! Which variables a class replicates, and what a value loses on the way.

use super::values::Value;
use crate::Result;
use crate::engine::Engine;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use usc_runtime::network::{Condition, Field, rules};
use usc_runtime::reflect::Type;
use usc_runtime::{Class, Object, Scalar};

/// What the engines' packets make of a type.
pub(super) enum Loss {
    Nothing,
    /// A component of a vector is sent as a whole number.
    Fraction,
    /// A component of a rotator is sent as one byte.
    LowBits,
    /// A dynamic array is not sent, and nor is a map.
    Contents,
    Elements(Box<Loss>),
    Members(Vec<Loss>),
}

impl Loss {
    pub fn of(ty: Option<Type>) -> Loss {
        match ty {
            Some(Type::Array(_) | Type::Map(..)) => Loss::Contents,
            Some(Type::Fixed(element, _)) => Loss::Elements(Box::new(Loss::of(Some(*element)))),
            Some(Type::Struct(declared)) => {
                let is = |name: &str| declared.name().eq_ignore_ascii_case(name);
                let members = declared.variables().map(|member| match member.ty() {
                    _ if is("Vector") || is("Plane") => Loss::Fraction,
                    _ if is("Rotator") => Loss::LowBits,
                    ty => Loss::of(ty),
                });
                Loss::Members(members.collect())
            }
            _ => Loss::Nothing,
        }
    }

    pub fn apply(&self, value: &mut Value) {
        match (self, value) {
            (Loss::Fraction, Value::Scalar(Scalar::Float(number))) => *number = number.round() + 0.0,
            (Loss::LowBits, Value::Scalar(Scalar::Int(angle))) => *angle &= 0xFF00,
            (Loss::Contents, Value::Array(items)) => items.clear(),
            (Loss::Contents, Value::Map(entries)) => entries.clear(),
            (Loss::Elements(loss), Value::Array(items)) => {
                for item in items {
                    loss.apply(item);
                }
            }
            (Loss::Members(losses), Value::Struct(members)) => {
                for (loss, member) in losses.iter().zip(members) {
                    loss.apply(member);
                }
            }
            _ => {}
        }
    }
}

pub(super) struct Replicated {
    pub field: Field,
    pub name: String,
    /// Its index among the layout's conditions.
    pub condition: usize,
    loss: Loss,
}

pub(super) struct Layout {
    pub conditions: Vec<Condition>,
    pub variables: Vec<Replicated>,
}

impl Layout {
    fn new(engine: &Engine, class: Class) -> Layout {
        let mut layout = Layout { conditions: Vec::new(), variables: Vec::new() };
        for (condition, fields) in rules(engine, class) {
            for field in fields {
                let declared = field.declaration(engine);
                let (name, loss) = (declared.name().to_owned(), Loss::of(declared.ty()));
                // A channel swaps the roles itself.
                let is_role = ["Role", "RemoteRole"].iter().any(|role| role.eq_ignore_ascii_case(&name));
                if !is_role && !matches!(loss, Loss::Contents) {
                    layout.variables.push(Replicated { field, name, condition: layout.conditions.len(), loss });
                }
            }
            layout.conditions.push(condition);
        }
        layout
    }

    /// Each variable as it would arrive.
    pub fn read(&self, engine: &mut Engine, actor: Object) -> Result<Vec<Value>> {
        let read = |variable: &Replicated| {
            let own = variable.field.get(engine, actor)?;
            let mut value = Value::read(engine, own)?;
            variable.loss.apply(&mut value);
            Ok(value)
        };
        self.variables.iter().map(read).collect()
    }

    /// The indexes of the variables that differ from what is `known`, and whose conditions hold. It updates `known`.
    pub fn changes(
        &self,
        engine: &mut Engine,
        actor: Object,
        now: &[Value],
        known: &mut [Value],
    ) -> Result<Vec<usize>> {
        let mut answers = vec![None; self.conditions.len()];
        let mut changes = Vec::new();
        for (index, variable) in self.variables.iter().enumerate() {
            if now[index] == known[index] {
                continue;
            }
            let holds = match answers[variable.condition] {
                Some(holds) => holds,
                None => *answers[variable.condition].insert(self.conditions[variable.condition].holds(engine, actor)?),
            };
            if holds {
                known[index] = now[index].clone();
                changes.push(index);
            }
        }
        Ok(changes)
    }
}

#[derive(Default)]
pub(super) struct Layouts(FxHashMap<Class, Arc<Layout>>);

impl Layouts {
    pub fn of(&mut self, engine: &Engine, class: Class) -> Arc<Layout> {
        self.0.entry(class).or_insert_with(|| Arc::new(Layout::new(engine, class))).clone()
    }
}
