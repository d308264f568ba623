//! The variables of actors. A game's own `Actor` has other ones than ours, so each is used only where it is declared.

use crate::Result;
use usc_runtime::{Context, Object, ScriptValue};

pub(crate) fn read<T: ScriptValue>(context: &mut Context, object: Object, name: &str) -> Result<T> {
    if !object.is_none() && context.has_variable::<T>(object, name)? {
        context.get(object, name)
    } else {
        Ok(T::default())
    }
}

pub(crate) fn write<T: ScriptValue>(context: &mut Context, object: Object, name: &str, value: T) -> Result<()> {
    if !object.is_none() && context.has_variable::<T>(object, name)? {
        context.set(object, name, value)
    } else {
        Ok(())
    }
}
