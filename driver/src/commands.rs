//! Stand-ins for the commands that a lone sheet declares, until a game supplies them.

use crate::project::SHEETS_PACKAGE;
use std::collections::HashSet;
use usc_format::Scalar;
use usc_format::package::{Base, Function, FunctionFlags, PackageTables, Type};
use usc_runtime::dynamic::{self, Dynamic, Form, Mode, Style};
use usc_runtime::{Latent, Pattern, Registry};

/// The tag of the log's line in which the stand-in for a story's command tells of its call.
pub const COMMAND_TAG: &str = "StoryCommand";

/// Each logs its call, and gives zero at once.
pub(crate) fn add_stand_ins(package: &PackageTables, registry: &mut Registry) {
    // The package is not yet verified, so an id may lead nowhere.
    let text = |name: usc_format::package::NameId| package.names.get(name.index()).map_or("", |it| &**it);
    for function in package.functions.iter().filter(|function| function.is(FunctionFlags::NATIVE)) {
        let class = package.classes.get(function.class.index()).filter(|class| text(class.package) == SHEETS_PACKAGE);
        let Some((class, form)) = class.zip(form_of(function)) else { continue };
        let (class, name) = (text(class.name), text(function.name).to_owned());
        if registry.declarations(class).to_lowercase().contains(&format!(" {}(", name.to_lowercase())) {
            continue;
        }
        dynamic::register(registry, &format!("{class}.{name}"), form, move |context, arguments| {
            let arguments = Vec::from_iter(arguments.iter().filter_map(shown)).join(", ");
            let tag = context.name(COMMAND_TAG);
            context.log(&format!("{name}({arguments})"), tag)?;
            Ok(Latent::done(Dynamic::Void))
        });
    }
}

/// The names of the commands that give a result or change an argument.
pub(crate) fn with_results(package: &PackageTables) -> HashSet<String> {
    let is_command =
        |it: &&Function| it.is(FunctionFlags::NATIVE) && &package[package[it.class].package] == SHEETS_PACKAGE;
    let gives = |it: &&Function| it.result.is_some() || it.parameters.iter().any(|parameter| parameter.is_out());
    package.functions.iter().filter(is_command).filter(gives).map(|it| package[it.name].to_owned()).collect()
}

/// `None` for a command that takes or gives more than plain values.
fn form_of(function: &Function) -> Option<Form> {
    let parameters = function.parameters.iter().map(|parameter| {
        let mode = if parameter.is_optional() { Mode::Optional } else { Mode::Value };
        Some((pattern_of(parameter.ty)?.0, if parameter.is_out() { Mode::Out } else { mode }))
    });
    Some(Form {
        style: Style::Function,
        parameters: parameters.collect::<Option<_>>()?,
        result: function.result.map_or(Some(None), |ty| pattern_of(ty).map(Some))?,
        is_latent: function.is(FunctionFlags::LATENT),
        is_static: false,
    })
}

fn pattern_of(ty: Type) -> Option<(Pattern, String)> {
    let (pattern, spelling) = match ty.single()? {
        Base::Bool => (Pattern::Bool, "bool"),
        Base::Byte => (Pattern::Byte, "byte"),
        Base::Int => (Pattern::Int, "int"),
        Base::Float => (Pattern::Float, "float"),
        Base::String => (Pattern::String, "string"),
        Base::Name => (Pattern::Name, "name"),
        _ => return None,
    };
    Some((pattern, spelling.to_owned()))
}

fn shown(argument: &Dynamic) -> Option<String> {
    let Dynamic::Scalar(scalar) = argument else { return None };
    Some(match scalar {
        Scalar::Bool(truth) => truth.to_string(),
        Scalar::Byte(number) => number.to_string(),
        Scalar::Int(number) => number.to_string(),
        Scalar::Float(number) => number.to_string(),
        Scalar::String(text) => format!("\"{text}\""),
        Scalar::Name(text) => format!("'{text}'"),
        _ => return None,
    })
}
