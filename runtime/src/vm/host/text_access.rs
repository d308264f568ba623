//! Variables and calls as text, as a `Context` shows them.

use super::{Context, Object};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{ValueMut, ValueRef};
use crate::package::{Base, FieldFlags, FieldId, Generation, Type};
use crate::vm::parts::NameTable;
use crate::vm::values::{Importer, Search, check_expansion, export, export_as_ue1};
use usc_format::value_text::Quoting;

fn text_of(names: &NameTable, value: ValueRef) -> Result<String> {
    check_expansion(value)?;
    Ok(export(names, value, 0))
}

/// The text up to the first space that is outside parentheses and quotes.
fn first_word(text: &str) -> &str {
    let mut depth = 0u32;
    let mut in_quotes = false;
    let mut is_escaped = false;
    let end = text.find(|character: char| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' if in_quotes => is_escaped = true,
            '"' => in_quotes = !in_quotes,
            '(' if !in_quotes => depth += 1,
            ')' if !in_quotes => depth = depth.saturating_sub(1),
            _ => return depth == 0 && !in_quotes && character.is_whitespace(),
        }
        false
    });
    &text[..end.unwrap_or(text.len())]
}

impl Context<'_> {
    /// A variable as text, such as `(Pitch=1,Yaw=2,Roll=0)`, or `None` if the object has none of that name.
    pub fn variable_text(&self, object: Object, name: &str) -> Result<Option<String>> {
        let Some(field) = self.find_variable(object, name)? else { return Ok(None) };
        text_of(&self.machine.parts().names, self.value_of(object, field)?).map(Some)
    }

    fn value_of(&self, object: Object, field: FieldId) -> Result<ValueRef<'_>> {
        let object = self.require(object)?;
        self.machine.parts().world.update_children(object)?;
        Ok(object.variable(field).read_only())
    }

    /// Sets a variable from text. Members that the text leaves out keep their values. False if the object has no such
    /// variable, or if the text names a member, enum value or object that does not fit.
    pub fn set_variable_text(&mut self, object: Object, name: &str, text: &str) -> Result<bool> {
        let Some(field) = self.find_variable(object, name)? else { return Ok(false) };
        self.import(object, field, |importer, variable| importer.import_unquoted(variable, text))
    }

    /// What a script's `GetPropertyText` gives, which in UE1 differs from [`variable_text`](Self::variable_text).
    pub fn property_text(&self, object: Object, name: &str) -> Result<Option<String>> {
        if !self.machine.schema().package.conventions.follows_ue1() {
            return self.variable_text(object, name);
        }
        let Some(field) = self.variable_without(object, name, FieldFlags::PRIVATE)? else { return Ok(None) };
        let value = self.value_of(object, field)?;
        check_expansion(value)?;
        Ok(Some(export_as_ue1(&self.machine.parts().names, value)))
    }

    /// What a script's `SetPropertyText` does. Unlike [`set_variable_text`](Self::set_variable_text), it refuses a
    /// `const` in UE1 and UE2. In UE1 it is true whatever the text is.
    pub fn set_property_text(&mut self, object: Object, name: &str, text: &str) -> Result<bool> {
        let conventions = self.machine.schema().package.conventions;
        let barred = match conventions.generation {
            _ if conventions.is_unmeasured => FieldFlags::empty(),
            Generation::Ue1 => FieldFlags::CONST | FieldFlags::PRIVATE,
            Generation::Ue2 => FieldFlags::CONST,
            _ => FieldFlags::empty(),
        };
        let Some(field) = self.variable_without(object, name, barred)? else { return Ok(false) };
        if !conventions.follows_ue1() {
            return self.set_variable_text(object, name, text);
        }
        self.import(object, field, |importer, variable| importer.import_as_ue1(variable, text, Quoting::Absent))?;
        Ok(true)
    }

    /// Says whether all of the text was stored.
    fn import(
        &mut self,
        object: Object,
        field: FieldId,
        read: impl for<'h> Fn(&mut Importer<'_, 'h>, ValueMut<'h>) -> Result<()>,
    ) -> Result<bool> {
        let (is_stored, doubts) = self.machine.reading_text(|machine| {
            let mut context = Context { machine: machine.reborrow() };
            let (variable, parts) = context.variable(object, field)?;
            let object = parts.handles.require(variable.heap(), object)?;
            let mut importer = Importer::new(parts, object.class(), Search::Around(object));
            read(&mut importer, variable)?;
            Ok((!importer.has_refused, importer.doubts))
        })?;
        for doubt in doubts {
            self.machine.warn(Cause::Other, doubt)?;
        }
        Ok(is_stored)
    }

    fn variable_without(&self, object: Object, name: &str, flags: FieldFlags) -> Result<Option<FieldId>> {
        let package = &self.machine.schema().package;
        Ok(self.find_variable(object, name)?.filter(|&field| !package[field].flags.intersects(flags)))
    }

    /// Calls a function as a console does. Spaces part the arguments, and a last string takes the rest of the line.
    /// It gives the result as text, if there is one.
    pub fn call_with_text(&mut self, object: Object, function: &str, arguments: &str) -> Result<Option<String>> {
        self.machine
            .reading_text(|machine| Context { machine: machine.reborrow() }.try_call(object, function, arguments))
    }

    /// It makes no call while a literal among the arguments is still to be evaluated.
    fn try_call(&mut self, object: Object, function: &str, arguments: &str) -> Result<Option<String>> {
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
            let word = if takes_rest { rest } else { first_word(rest) };
            rest = rest[word.len()..].trim_start();
            words.push(word);
        }
        if !rest.is_empty() {
            return Err(refuse(format!("there is no parameter for `{rest}`")));
        }
        let mut is_ready = true;
        for (index, word) in words.into_iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            let (value, parts) = call.argument(index);
            let base = value.ty().single();
            let is_number = matches!(base, Some(Base::Byte | Base::Int | Base::Int64 | Base::Float | Base::Double));
            let is_literal = word.ends_with(')') && word.starts_with(char::is_alphabetic);
            let mut importer = Importer::new(parts, package[callee.function].class, Search::Declared);
            importer.import(value, word)?;
            if is_number && !is_literal && word.parse::<f64>().is_err() || importer.has_refused {
                let name = &package[parameters[index].name];
                let reason =
                    importer.flaws.first().filter(|_| is_literal).map_or(String::new(), |it| format!(": {it}"));
                return Err(refuse(format!("`{word}` is no {} for {name}{reason}", package.type_name(value.ty()))));
            }
            is_ready = parts.text_literals.wanted.is_empty();
        }
        if !is_ready {
            return Ok(None);
        }
        let (result, parts) = call.run()?;
        result.map(|result| text_of(&parts.names, result)).transpose()
    }
}
