//! Variables and calls as text, as a `Context` shows them.

use super::{Context, Object};
use crate::error::{Result, ScriptError};
use crate::heap::ValueRef;
use crate::package::{Base, Type};
use crate::vm::parts::NameTable;
use crate::vm::values::{Importer, check_expansion, export, split_outside};

fn text_of(names: &NameTable, value: ValueRef) -> Result<String> {
    check_expansion(value)?;
    Ok(export(names, value, 0))
}

impl Context<'_> {
    /// A variable as text, such as `(Pitch=1,Yaw=2,Roll=0)`, or `None` if the object has none of that name.
    pub fn variable_text(&self, object: Object, name: &str) -> Result<Option<String>> {
        let Some(field) = self.find_variable(object, name)? else { return Ok(None) };
        text_of(&self.machine.parts().names, self.require(object)?.variable(field).read_only()).map(Some)
    }

    /// Sets a variable from text. Members that the text leaves out keep their values. False if the object has no such
    /// variable, or if the text names a member, enum value or object that does not fit.
    pub fn set_variable_text(&mut self, object: Object, name: &str, text: &str) -> Result<bool> {
        let Some(field) = self.find_variable(object, name)? else { return Ok(false) };
        let (variable, parts) = self.variable(object, field)?;
        Importer::new(parts).import(variable, text, 0)
    }

    /// Calls a function as a console does. Spaces part the arguments, and a last string takes the rest of the line.
    /// It gives the result as text, if there is one.
    pub fn call_with_text(&mut self, object: Object, function: &str, arguments: &str) -> Result<Option<String>> {
        let package = &self.machine.schema().package;
        let callee = self.require_function(object, function)?;
        let mut call = self.prepare_call(object, callee)?;
        let parameters = &package[callee.function].parameters;
        let refuse =
            |problem: String| ScriptError::new(format!("{}: {problem}", package.function_path(callee.function)));
        let mut words = Vec::new();
        let mut rest = arguments.trim();
        for (index, parameter) in parameters.iter().enumerate() {
            let takes_rest = index + 1 == parameters.len() && parameter.ty == Type::STRING;
            let word =
                if takes_rest { rest } else { split_outside(rest, char::is_whitespace).next().unwrap_or_default() };
            rest = rest[word.len()..].trim_start();
            words.push(word);
        }
        if !rest.is_empty() {
            return Err(refuse(format!("there is no parameter for `{rest}`")));
        }
        for (index, word) in words.into_iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            let (value, parts) = call.argument(index);
            let is_number = matches!(value.ty().single(), Some(Base::Byte | Base::Int | Base::Float));
            if is_number && word.parse::<f64>().is_err() || !Importer::new(parts).import(value, word, 1)? {
                let name = &package[parameters[index].name];
                return Err(refuse(format!("`{word}` is no {} for {name}", package.type_name(value.ty()))));
            }
        }
        let (result, parts) = call.run()?;
        result.map(|result| text_of(&parts.names, result)).transpose()
    }
}
