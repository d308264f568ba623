//! Variables and calls as text, as a `Context` shows them.

use super::{Context, Object};
use crate::error::{Result, ScriptError};
use crate::heap::Address;
use crate::package::{Base, FunctionFlags, Type};
use crate::vm::property_text::split_outside;

impl Context<'_> {
    fn text_of(&self, value: Address, ty: Type) -> Result<String> {
        self.machine.check_expansion(value, ty).map(|()| self.machine.export(value, ty, 0))
    }

    /// A variable as text, such as `(Pitch=1,Yaw=2,Roll=0)`, or `None` if the object has none of that name.
    pub fn variable_text(&self, object: Object, name: &str) -> Result<Option<String>> {
        self.find_variable(object, name)?.map(|(value, ty)| self.text_of(value, ty)).transpose()
    }

    /// Sets a variable from text. Members that the text leaves out keep their values. False if the object has no such
    /// variable, or if the text names a member, enum value or object that does not fit.
    pub fn set_variable_text(&mut self, object: Object, name: &str, text: &str) -> Result<bool> {
        self.find_variable(object, name)?.map_or(Ok(false), |(value, ty)| self.machine.import(value, ty, text, 0))
    }

    /// Calls a function as a console does. Spaces part the arguments, and a last string takes the rest of the line.
    /// It gives the result as text, if there is one.
    pub fn call_with_text(&mut self, object: Object, function: &str, arguments: &str) -> Result<Option<String>> {
        let (target, entry) =
            self.find_function(object, function)?.ok_or_else(|| self.missing(object, "function", function))?;
        let schema = self.machine.schema;
        if schema.package[entry.function].is(FunctionFlags::LATENT) {
            return Err(self.machine.not_callable(entry.function));
        }
        let declared = &schema.package[entry.function];
        let refuse =
            |problem: String| ScriptError::new(format!("{}: {problem}", schema.package.function_path(entry.function)));
        let mut words = Vec::new();
        let mut rest = arguments.trim();
        for (index, parameter) in declared.parameters.iter().enumerate() {
            let takes_rest = index + 1 == declared.parameters.len() && parameter.ty == Type::STRING;
            let word =
                if takes_rest { rest } else { split_outside(rest, char::is_whitespace).next().unwrap_or_default() };
            rest = rest[word.len()..].trim_start();
            words.push(word);
        }
        if !rest.is_empty() {
            return Err(refuse(format!("there is no parameter for `{rest}`")));
        }
        let called = self.machine.call(entry, target, |machine, index, ty, value| {
            let (word, name) = (words[index], &schema.package[declared.parameters[index].name]);
            let is_number = matches!(ty.single(), Some(Base::Byte | Base::Int | Base::Float));
            if !word.is_empty() && (is_number && word.parse::<f64>().is_err() || !machine.import(value, ty, word, 1)?) {
                return Err(refuse(format!("`{word}` is no {} for {name}", schema.package.type_name(ty))));
            }
            Ok(!word.is_empty())
        });
        called.and_then(|result| declared.result.map(|ty| self.text_of(result, ty)).transpose())
    }
}
