//! UE2's `PlayInfo`: the settings that game types and mutators offer to an admin.

use crate::Result;
use usc_derive::ScriptValue;
use usc_runtime::{Class, Context, Object, Registry};

/// The values of `EPlayInfoType`, as `AddSetting` names them.
const RENDER_TYPES: [&str; 4] = ["Check", "Select", "Text", "Custom"];

#[derive(Default, ScriptValue)]
struct Setting {
    #[script(name = "ThisProp")]
    property: Object,
    #[script(name = "ClassFrom")]
    class: Class,
    /// `Class.Variable`.
    #[script(name = "SettingName")]
    name: String,
    #[script(name = "DisplayName")]
    title: String,
    description: String,
    #[script(name = "Grouping")]
    group: String,
    data: String,
    #[script(name = "ExtraPriv")]
    privileges: String,
    value: String,
    render_type: u8,
    #[script(name = "SecLevel")]
    security: u8,
    weight: u8,
    #[script(name = "bMPOnly")]
    is_for_network: bool,
    #[script(name = "bAdvanced")]
    is_advanced: bool,
    #[script(name = "bGlobal")]
    is_global: bool,
    #[script(name = "bStruct")]
    is_struct: bool,
    #[script(name = "ArrayDim")]
    length: i32,
}

impl Setting {
    fn variable(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .function("PlayInfo.AddClass", add_class)
        .function("PlayInfo.PopClass", |context: &mut Context| {
            edit(context, "ClassStack", |stack: &mut Vec<i32>| stack.pop().is_some())
        })
        .function("PlayInfo.RemoveClass", |context: &mut Context, class: Class| {
            edit(context, "Settings", |settings: &mut Vec<Setting>| settings.retain(|it| it.class != class))?;
            edit(context, "InfoClasses", |classes: &mut Vec<Class>| {
                classes.extract_if(.., |it| *it == class).count() > 0
            })
        })
        .function("PlayInfo.Clear", |context: &mut Context| {
            edit(context, "Settings", Vec::<Setting>::clear)?;
            edit(context, "InfoClasses", Vec::<Class>::clear)?;
            edit(context, "ClassStack", Vec::<i32>::clear)?;
            edit(context, "Groups", Vec::<String>::clear).map(|()| true)
        })
        .function("PlayInfo.AddSetting(..)", add_setting)
        .function("PlayInfo.FindIndex", |context: &mut Context, name: &str| {
            let is_named =
                |it: &Setting| it.name.eq_ignore_ascii_case(name) || it.variable().eq_ignore_ascii_case(name);
            Ok(settings(context)?.iter().position(is_named).map_or(-1, |index| index as i32))
        })
        .function("PlayInfo.GetSettings", |context: &mut Context, group: &str, found: &mut Vec<Setting>| {
            *found = settings(context)?;
            found.retain(|setting| setting.group.eq_ignore_ascii_case(group));
            Ok(!found.is_empty())
        })
        .function("PlayInfo.StoreSetting(..)", |context: &mut Context, index: i32, value: String| {
            edit(context, "Settings", |settings: &mut Vec<Setting>| {
                settings.get_mut(index as usize).map(|it| it.value = value).is_some()
            })
        })
        .function("PlayInfo.SaveSettings", |context: &mut Context| {
            for setting in settings(context)? {
                let defaults = context.defaults(setting.class)?;
                context.set_variable_text(defaults, setting.variable(), &setting.value)?;
                context.save_config(defaults)?;
            }
            Ok(true)
        });
}

fn settings(context: &mut Context) -> Result<Vec<Setting>> {
    let this = context.this();
    context.get(this, "Settings")
}

fn edit<T: usc_runtime::ScriptValue, R>(
    context: &mut Context,
    name: &str,
    edit: impl FnOnce(&mut T) -> R,
) -> Result<R> {
    let this = context.this();
    let mut value = context.get(this, name)?;
    let result = edit(&mut value);
    context.set(this, name, value).map(|()| result)
}

fn add_class(context: &mut Context, class: Class) -> Result<bool> {
    let index = edit(context, "InfoClasses", |classes: &mut Vec<Class>| {
        classes.iter().position(|&other| other == class).unwrap_or_else(|| {
            classes.push(class);
            classes.len() - 1
        })
    })?;
    edit(context, "ClassStack", |stack: &mut Vec<i32>| stack.push(index as i32)).map(|()| true)
}

#[expect(clippy::too_many_arguments, reason = "the signature is the script's")]
fn add_setting(
    context: &mut Context,
    group: String,
    variable: String,
    title: String,
    security: u8,
    weight: u8,
    kind: &str,
    data: String,
    privileges: String,
) -> Result<bool> {
    let this = context.this();
    let (classes, stack): (Vec<Class>, Vec<i32>) =
        (context.get(this, "InfoClasses")?, context.get(this, "ClassStack")?);
    let Some(&class) = stack.last().and_then(|&index| classes.get(index as usize)).filter(|it| !it.is_none()) else {
        return context.warn("AddSetting needs a class, from AddClass").map(|()| false);
    };
    let defaults = context.defaults(class)?;
    let name = format!("{}.{variable}", context.text(context.class_name(class)));
    let Some(value) = context.variable_text(defaults, &variable)? else {
        return context.warn(&format!("AddSetting: there is no variable {name}")).map(|()| false);
    };
    edit(context, "Groups", |groups: &mut Vec<String>| {
        if !groups.contains(&group) {
            groups.push(group.clone());
        }
    })?;
    let setting = Setting {
        description: context.ask(defaults, "GetDescriptionText", (variable,))?,
        render_type: RENDER_TYPES.iter().position(|it| it.eq_ignore_ascii_case(kind)).unwrap_or(0) as u8,
        length: -1,
        class,
        name,
        title,
        group,
        data,
        privileges,
        value,
        security,
        weight,
        ..Setting::default()
    };
    context.push(this, "Settings", setting).map(|()| true)
}
