//! A test's look at a client.

use super::client::Client;
use super::values::Value;
use crate::Result;
use crate::engine::{Engine, Id};
use usc_runtime::reflect::Declaration;
use usc_runtime::{Name, Object, ScriptError, dynamic};

/// Runs a function of the test on the client, between two copies of the test's own variables.
pub(super) fn call(server: &mut Engine, client: &mut Client, test: Object, function: Name) -> Result<()> {
    let class = server.declaration(server.class_of(test)?);
    let function = server.text(function).to_owned();
    let declared =
        class.into_iter().flat_map(Declaration::functions).find(|it| it.name().eq_ignore_ascii_case(&function));
    let Some(declared) = declared else {
        return Err(ScriptError::new(format!("{} has no function {function}", class.map_or("", Declaration::name))));
    };
    if declared.parameters().next().is_some() || declared.modifiers().iter().any(|word| word == "latent") {
        return Err(ScriptError::new(format!("OnClient cannot call {function}, which is latent or has parameters")));
    }
    let inherited = server.declaration(server.schema.classes.test).map_or(0, |base| base.variables().count());
    let names =
        Vec::from_iter(class.into_iter().flat_map(Declaration::variables).skip(inherited).map(Declaration::name));

    let (original, copy) = (server.id(test), client.machine.test);
    let before = read(server, test, &names)?;
    let changes = client.machine.enter(|engine, copies| {
        let twin = engine.find_actor(copy);
        let here = |id| if Some(id) == original { Some(copy) } else { copies.of(id) };
        write(engine, twin, names.iter().copied().zip(before), &here)?;
        let before = read(engine, twin, &names)?;
        dynamic::call(engine, twin, &function, &[], false)?;
        // The others may have lost an object on the way here.
        let after = names.iter().copied().zip(read(engine, twin, &names)?);
        Ok(Vec::from_iter(after.zip(before).filter(|((_, after), before)| after != before).map(|(after, _)| after)))
    })?;
    write(server, test, changes, &|id| if id == copy { original } else { client.machine.copies.original(id) })
}

fn read(engine: &mut Engine, test: Object, names: &[&str]) -> Result<Vec<Value>> {
    names.iter().map(|name| Value::read_variable(engine, test, name)).collect()
}

fn write<'a>(
    engine: &mut Engine,
    test: Object,
    values: impl IntoIterator<Item = (&'a str, Value)>,
    number_here: &impl Fn(Id) -> Option<Id>,
) -> Result<()> {
    values.into_iter().try_for_each(|(name, value)| {
        let value = value.renumbered(number_here).make(engine)?;
        dynamic::set(engine, test, name, &value)
    })
}

pub(super) fn has_copy(server: &mut Engine, client: &mut Client, actor: Object) -> Result<bool> {
    let Some(original) = server.id(actor) else { return Ok(false) };
    client.machine.enter(|engine, copies| Ok(!copies.find(engine, original).is_none()))
}

pub(super) fn text(server: &mut Engine, client: &mut Client, actor: Object, variable: Name) -> Result<String> {
    let (original, path, variable) = (server.id(actor), server.path_of(actor)?, server.text(variable));
    client.machine.enter(|engine, copies| {
        let copy = original.map(|id| copies.find(engine, id)).filter(|copy| !copy.is_none());
        let copy = copy.ok_or_else(|| ScriptError::assertion(format!("there is no copy of {path}")))?;
        engine
            .variable_text(copy, variable)?
            .ok_or_else(|| ScriptError::new(format!("{path} has no variable {variable}")))
    })
}
