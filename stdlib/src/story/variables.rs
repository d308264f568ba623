//! The variables of a story: listed for a playtester, and kept in step with the memory.

use super::memory::Memory;
use super::script::actors;
use super::staging::triples;
use crate::Result;
use usc_runtime::{Class, Context, Object};

/// A class whose sheets have variables that need a word of explanation has a static function of this name.
///
/// It gives each one's name in the code, its name in the sheet, and [`PERSISTENT`] or nothing, packed as staging is.
#[doc(hidden)]
pub const VARIABLE_LIST: &str = "StoryVariableList";
#[doc(hidden)]
pub const PERSISTENT: &str = "persistent";

/// A variable of the actor that tells the story.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// As the sheet spells it.
    pub name: String,
    /// As the code spells it, for [`Context::get`]. It differs for a name that is not in ASCII.
    pub identifier: String,
    /// As text.
    pub value: String,
    /// Whether it is a part of the [`Memory`].
    pub is_persistent: bool,
}

fn list_of(context: &mut Context, class: Class) -> Result<String> {
    if !context.has_function(class, VARIABLE_LIST) {
        return Ok(String::new());
    }
    let defaults = context.defaults(class)?;
    context.call(defaults, VARIABLE_LIST, ())
}

/// Those of its own classes, and not those of `Actor`.
pub(super) fn of(context: &mut Context, teller: Object) -> Result<Vec<Variable>> {
    let list = list_of(context, context.class_of(teller)?)?;
    let list = std::collections::HashMap::<_, _>::from_iter(triples(&list).map(|it| (it[0], it)));
    let lineage = std::iter::successors(context.declaration(context.class_of(teller)?), |class| class.parent());
    let mut own = Vec::from_iter(lineage.take_while(|class| !class.path().eq_ignore_ascii_case("Engine.Actor")));
    own.reverse();
    let mut variables = Vec::new();
    for declared in own
        .iter()
        .flat_map(|class| class.variables().filter(|it| it.owner().is_some_and(|it| it.path() == class.path())))
    {
        let identifier = declared.name();
        let [_, name, flag] = list.get(identifier).copied().unwrap_or([identifier, identifier, ""]);
        variables.push(Variable {
            name: name.to_owned(),
            identifier: identifier.to_owned(),
            value: context.variable_text(teller, identifier)?.unwrap_or_default(),
            is_persistent: flag == PERSISTENT,
        });
    }
    Ok(variables)
}

/// Copies `persistent` variables between the VM and the memory.
#[derive(Debug, Default)]
pub(super) struct Keeper {
    /// The path of each class that has any. They are looked up at the first use.
    classes: Option<Vec<(String, Vec<Kept>)>>,
}

#[derive(Debug)]
struct Kept {
    name: String,
    /// What the memory and the VM last had. They differ if a patch has changed the variable's type.
    in_memory: Option<String>,
    in_vm: String,
}

impl Keeper {
    /// After a load, the memory wins. Gives whether it has changed a variable in the VM.
    pub fn sync(&mut self, context: &mut Context, memory: &mut Memory, is_loaded: bool) -> Result<bool> {
        let classes = match &mut self.classes {
            Some(classes) => classes,
            None => self.classes.insert(find_all(context)?),
        };
        let mut has_changed = false;
        for (path, variables) in classes {
            let class = context.find_class(path);
            // An actor that is spawned later starts from the defaults.
            let mut holders = vec![context.defaults(class)?];
            holders.extend(actors(context).into_iter().filter(|&it| context.class_of(it).is_ok_and(|it| it == class)));
            for kept in variables.iter_mut().filter(|_| !holders[0].is_none()) {
                has_changed |= kept.sync(context, &holders, memory, is_loaded)?;
            }
        }
        Ok(has_changed)
    }
}

impl Kept {
    fn sync(
        &mut self,
        context: &mut Context,
        holders: &[Object],
        memory: &mut Memory,
        is_loaded: bool,
    ) -> Result<bool> {
        let values = holders.iter().map(|&it| context.variable_text(it, &self.name).map(Option::unwrap_or_default));
        let values = values.collect::<Result<Vec<_>>>()?;
        let remembered = memory.variables.get(&self.name);
        let is_recalled = remembered.is_some() && (is_loaded || remembered != self.in_memory.as_ref());
        let newest = if is_recalled { remembered } else { values.iter().rfind(|&value| *value != self.in_vm) };
        let Some(newest) = newest.cloned() else { return Ok(false) };
        for (&holder, _) in holders.iter().zip(&values).filter(|&(_, value)| *value != newest) {
            context.set_variable_text(holder, &self.name, &newest)?;
        }
        self.in_vm = context.variable_text(holders[0], &self.name)?.unwrap_or_default();
        self.in_memory = Some(newest.clone());
        memory.variables.insert(self.name.clone(), newest);
        Ok(is_recalled && values.iter().any(|value| *value != self.in_vm))
    }
}

fn find_all(context: &mut Context) -> Result<Vec<(String, Vec<Kept>)>> {
    let mut classes = Vec::new();
    for class in context.classes() {
        let mut variables = Vec::new();
        for [name, ..] in triples(&list_of(context, class)?).filter(|[.., flag]| *flag == PERSISTENT) {
            let defaults = context.defaults(class)?;
            let in_vm = context.variable_text(defaults, name)?.unwrap_or_default();
            variables.push(Kept { name: name.to_lowercase(), in_memory: None, in_vm });
        }
        if let Some(declared) = context.declaration(class).filter(|_| !variables.is_empty()) {
            classes.push((declared.path(), variables));
        }
    }
    Ok(classes)
}
