//! Finds the natives that a test or a manifest names as `Class.Function`.

use usc_compiler::did_you_mean;
use usc_format::package::*;

/// The class that the path names, and its nearest native of that name.
pub fn named(package: &PackageTables, path: &str) -> Result<(ClassId, FunctionId), String> {
    let (class, name) = split(package, path)?;
    let class_name = &package[package[class].name];
    let Some(id) = function_of(package, class, name) else {
        let natives = functions_of(package, class).filter(|&id| package[id].is(FunctionFlags::NATIVE));
        let hint = hint(name, natives.map(|id| &package[package[id].name]));
        return Err(format!("`{class_name}` has no function `{name}`{hint}"));
    };
    // An override in script may call the native through `Super`.
    let is_native = |&it: &FunctionId| package[it].name == package[id].name && package[it].is(FunctionFlags::NATIVE);
    let native = functions_of(package, class).find(is_native);
    Ok((
        class,
        native.ok_or_else(|| format!("`{}` is written in script, and is no native", package.function_path(id)))?,
    ))
}

/// The paths for an entry of `allow-unbound`, which may be `Class.*` for all that the class itself declares.
pub fn listed(package: &PackageTables, entry: &str) -> Result<Vec<String>, String> {
    let ids = match split(package, entry)? {
        (class, "*") => package.function_ids().filter(|&id| package[id].class == class).collect(),
        _ => vec![named(package, entry)?.1],
    };
    Ok(ids.into_iter().map(|id| package.function_path(id)).collect())
}

/// The nearest of that name, outside any state.
pub fn function_of(package: &PackageTables, class: ClassId, name: &str) -> Option<FunctionId> {
    functions_of(package, class).find(|&id| package[package[id].name].eq_ignore_ascii_case(name))
}

/// Those outside any state, from the class's own up.
pub fn functions_of(package: &PackageTables, class: ClassId) -> impl Iterator<Item = FunctionId> {
    package.lineage(class).flat_map(move |owner| {
        package.function_ids().filter(move |&id| {
            let function = &package[id];
            function.class == owner && function.state.is_none() && function.kind == FunctionKind::Plain
        })
    })
}

/// The end of a message, if one of the candidates is near.
pub fn hint<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(typed, candidates).map(|hint| format!("; {hint}")).unwrap_or_default()
}

fn split<'a>(package: &PackageTables, path: &'a str) -> Result<(ClassId, &'a str), String> {
    let (class, name) = path.rsplit_once('.').ok_or_else(|| format!("expected `Class.Function`, found `{path}`"))?;
    let (owner, class) = class.split_once('.').map_or((None, class), |(owner, class)| (Some(owner), class));
    let is_named = |&id: &ClassId| {
        package[package[id].name].eq_ignore_ascii_case(class)
            && owner.is_none_or(|owner| package[package[id].package].eq_ignore_ascii_case(owner))
    };
    let names = || package.classes.iter().map(|class| &package[class.name]);
    // Of two with one name, this is the one that a script finds as it runs.
    let found = package.class_ids().filter(is_named).max_by_key(|&id| !package.is_of_importers(&package[id]));
    Ok((found.ok_or_else(|| format!("there is no class `{class}`{}", hint(class, names())))?, name))
}
