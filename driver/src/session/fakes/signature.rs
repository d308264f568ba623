//! What the body of a fake must look like.

use usc_format::package::*;
use usc_format::schema::Schema;

/// Where one of the arguments for a body comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// The object that the native is called on.
    Target,
    /// How many items an iterator has given.
    Round,
    Parameter(usize),
}

/// All that a body can take, in order. It may leave out the last ones.
pub fn sources(native: &Function) -> impl Iterator<Item = Source> {
    let is_iterator = native.is(FunctionFlags::ITERATOR);
    let target = (!native.is(FunctionFlags::STATIC)).then_some(Source::Target);
    let parameters = (usize::from(is_iterator)..native.parameters.len()).map(Source::Parameter);
    target.into_iter().chain(is_iterator.then_some(Source::Round)).chain(parameters)
}

/// `class` is the one for whose objects the native is faked.
pub fn check(schema: &Schema, class: ClassId, native_id: FunctionId, body_id: FunctionId) -> Result<(), String> {
    let package = &schema.package;
    let (native, body) = (&package[native_id], &package[body_id]);
    let name = &package[body.name];
    let fits = |source: Source, own: &Parameter| match source {
        Source::Target => !own.is_out() && schema.stands_for(Type::of(Base::Object(class)), own.ty),
        Source::Round => !own.is_out() && own.ty == Type::INT,
        Source::Parameter(at) if is_written(own) => {
            is_written(&native.parameters[at]) && schema.refers_as(native.parameters[at].ty, own.ty)
        }
        Source::Parameter(at) => schema.stands_for(native.parameters[at].ty, own.ty),
    };
    let mut sources = sources(native);
    let misfit = body.parameters.iter().find(|own| !sources.next().is_some_and(|source| fits(source, own)));
    let has_result = match (body.result, native.result) {
        (Some(own), Some(wanted)) => schema.stands_for(own, wanted),
        (own, wanted) => own == wanted,
    };
    let problem = match misfit {
        Some(parameter) => format!("its parameter `{}` does not fit", &package[parameter.name]),
        None if !has_result => "its result does not fit".to_owned(),
        None if body.is(FunctionFlags::LATENT) && !native.is(FunctionFlags::LATENT) => "it is latent".to_owned(),
        None => return Ok(()),
    };
    Err(format!(
        "`{name}` cannot be the body of `{}`, as {problem}. Declare it so, or with only the first of these parameters:\n    {}",
        package.function_path(native_id),
        declaration(package, class, native, name)
    ))
}

fn is_written(parameter: &Parameter) -> bool {
    parameter.is_out() && !parameter.flags.contains(ParameterFlags::CONST)
}

fn declaration(package: &PackageTables, class: ClassId, native: &Function, name: &str) -> String {
    let parameter = |source| match source {
        Source::Target => format!("{} This", &package[package[class].name]),
        Source::Round => "int Round".to_owned(),
        Source::Parameter(at) => {
            let parameter = &native.parameters[at];
            let optional = if parameter.is_optional() { "optional " } else { "" };
            let out = if is_written(parameter) { "out " } else { "" };
            let (ty, length) = match parameter.ty.shape {
                Shape::Fixed(length) => (Type::of(parameter.ty.base), format!("[{length}]")),
                _ => (parameter.ty, String::new()),
            };
            format!("{optional}{out}{} {}{length}", package.type_name(ty), &package[parameter.name])
        }
    };
    let latent = if native.is(FunctionFlags::LATENT) { "latent " } else { "" };
    let result = native.result.map(|ty| package.type_name(ty) + " ").unwrap_or_default();
    format!("{latent}function {result}{name}({})", Vec::from_iter(sources(native).map(parameter)).join(", "))
}
