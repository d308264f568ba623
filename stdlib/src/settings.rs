//! The natives of `config` and `localized` variables.

use crate::Result;
use usc_runtime::{Class, Context, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    let own: fn(&mut Context) -> Result<Object> = |context| Ok(context.this());
    for (prefix, target) in [("", own), ("Static", defaults)] {
        registry.function(&format!("Object.{prefix}SaveConfig"), move |context: &mut Context| {
            target(context).and_then(|object| context.save_config(object))
        });
        registry.function(
            &format!("Object.{prefix}ClearConfig"),
            move |context: &mut Context, variable: Option<String>| {
                target(context)
                    .and_then(|object| context.clear_config(object, variable.as_deref().filter(|it| !it.is_empty())))
            },
        );
    }
    registry
        .function("Object.Localize", |context: &mut Context, section: &str, key: &str, package: &str| {
            let missing = || format!("<?{}?{package}.{section}.{key}?>", context.language());
            context.localized(package, section, key).unwrap_or_else(missing)
        })
        .function("Object.ResetConfig", |context: &mut Context, variable: Option<String>| {
            let this = context.this();
            context.reset_config(this, variable.as_deref().filter(|it| !it.is_empty()))
        })
        .function("Object.GetLanguage", |context: &mut Context| context.language().to_owned())
        .function(
            "Object.GetPerObjectNames",
            |context: &mut Context, config: &str, class: Option<String>, limit: Option<i32>| {
                let this = context.this();
                let class = class.map_or_else(|| context.class_of(this).map(|it| class_name(context, it)), Ok)?;
                let sections = sections_of(context, config, &class, limit);
                Ok(sections.iter().map(|title| title[..title.len() - class.len() - 1].to_owned()).collect::<Vec<_>>())
            },
        )
        .function(
            "Object.GetPerObjectConfigSections",
            |context: &mut Context, class: Class, titles: &mut Vec<String>, _outer: Object, limit: Option<i32>| {
                *titles = sections_of(context, "", &class_name(context, class), limit);
                !titles.is_empty()
            },
        );
}

fn defaults(context: &mut Context) -> Result<Object> {
    let this = context.this();
    context.defaults(context.class_of(this)?)
}

fn class_name(context: &Context, class: Class) -> String {
    context.text(context.class_name(class)).to_owned()
}

/// The sections of a class's objects, whose titles are `Name Class`.
fn sections_of(context: &Context, config: &str, class: &str, limit: Option<i32>) -> Vec<String> {
    let is_of_class = |title: &String| title.rsplit_once(' ').is_some_and(|(_, own)| own.eq_ignore_ascii_case(class));
    context
        .config_sections(config)
        .into_iter()
        .filter(is_of_class)
        .take(limit.unwrap_or(1024).max(0) as usize)
        .collect()
}
