//! Reflection by name, and logging.

use crate::Result;
use usc_runtime::{Class, Context, Name, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    for (log, warn) in [("Object.LogInternal", "Object.WarnInternal"), ("Object.Log", "Object.Warn")] {
        registry.function(log, |context: &mut Context, text: &str, tag: Name| context.log(text, tag));
        registry.function(warn, |context: &mut Context, text: &str| context.warn(text));
    }
    registry
        .function("Object.IsA", is_a)
        .function("Object.ClassIsChildOf", |context: &mut Context, class: Class, ancestor: Class| {
            context.is_child_of(class, ancestor)
        })
        .function("Object.PathName", |context: &mut Context, object: Object| context.path_of(object))
        .function("Object.GetPackageName", package_name)
        .function("Object.IsPendingKill", |context: &mut Context| {
            let this = context.this();
            context.is_removed(this)
        })
        .function("Object.GetEnum", |context: &mut Context, declared: Object, index: i32| {
            Ok(context.enum_values(declared)?.nth(index as usize).unwrap_or_default())
        })
        .function("Object.EnumFromString", |context: &mut Context, declared: Object, name: Name| {
            Ok(context.enum_values(declared)?.position(|value| value == name).map_or(-1, |index| index as i32))
        })
        .function("Object.FindObject", find)
        .function("Object.DynamicLoadObject", load)
        .function("Object.IsUTracing", || false)
        .function("Object.SetUTracing", |context: &mut Context, traces: bool| {
            if traces {
                context.warn("usc does not trace calls. `--profile` shows which functions ran.")
            } else {
                Ok(())
            }
        })
        .function("Object.GetPropertyText", property_text)
        .function("Object.SetPropertyText", |context: &mut Context, name: &str, text: &str| {
            let this = context.this();
            context.set_property_text(this, name, text)
        })
        .function("Object.GetFuncName", |context: &mut Context| context.caller_name())
        .function("Object.GetScriptTrace", trace)
        .function("Object.ScriptTrace", |context: &mut Context| {
            let text = trace(context);
            context.log(&text, Name::NONE)
        });
}

pub(crate) fn is_a(context: &mut Context, name: Name) -> Result<bool> {
    let this = context.this();
    let mut lineage = std::iter::successors(Some(context.class_of(this)?), |&class| {
        Some(context.parent_of(class)).filter(|it| !it.is_none())
    });
    Ok(lineage.any(|class| context.class_name(class) == name))
}

/// The outermost object's name. An object with no outer is in no package, and gives its class's.
fn package_name(context: &mut Context) -> Result<Name> {
    let mut outermost = context.this();
    while let Some(outer) = Some(context.outer_of(outermost)?).filter(|outer| !outer.is_none()) {
        outermost = outer;
    }
    let class = context.class_of(outermost)?;
    if class == context.find_class("Core.Package") {
        context.name_of(outermost)
    } else {
        Ok(context.package_name(class))
    }
}

/// `DynamicLoadObject`, as the program's engine has it.
pub fn load_object(context: &mut Context, path: &str, class: Class, may_fail: Option<bool>) -> Result<Object> {
    if context.follows_ue1() {
        crate::ue1::load(context, path, class, may_fail)
    } else {
        load(context, path, class, may_fail)
    }
}

pub(crate) fn load(context: &mut Context, path: &str, class: Class, may_fail: Option<bool>) -> Result<Object> {
    let object = find(context, path, class)?;
    if object.is_none() && may_fail != Some(true) {
        context.warn(&format!("Failed to load '{path}'"))?;
    }
    Ok(object)
}

/// `FindObject`.
pub fn find(context: &mut Context, path: &str, class: Class) -> Result<Object> {
    let class_name = context.text(context.class_name(class));
    let asset = context.assets().get(class_name, path).map(|asset| asset.root().path());
    let object = asset.map_or(Ok(Object::NONE), |asset| context.asset_object(&asset))?;
    let object = if object.is_none() { context.find_object(path)? } else { object };
    Ok(if class.is_none() || context.is_child_of(context.class_of(object)?, class) { object } else { Object::NONE })
}

/// The root class's three variables are part of the VM, so it does not find them by name.
fn property_text(context: &mut Context, name: &str) -> Result<String> {
    let this = context.this();
    Ok(match name.to_ascii_lowercase().as_str() {
        "name" => context.name_of(this).map(|name| context.text(name).to_owned())?,
        "outer" => {
            let outer = context.outer_of(this)?;
            let path = context.path_of(outer)?;
            if context.follows_ue1() && !outer.is_none() {
                format!("{}'{path}'", context.text(context.class_name(context.class_of(outer)?)))
            } else {
                path
            }
        }
        "class" => {
            let class = context.class_of(this)?;
            format!("Class'{}.{}'", context.text(context.package_name(class)), context.text(context.class_name(class)))
        }
        _ => context.property_text(this, name)?.unwrap_or_default(),
    })
}

fn trace(context: &mut Context) -> String {
    context.stack().iter().skip(1).fold("Script call stack:".to_owned(), |text, frame| format!("{text}\n\t{frame}"))
}
