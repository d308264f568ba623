//! Matches a package's `native` declarations with a registry's natives.

use super::Registry;
use super::mismatch::variable;
use super::registry::{Candidate, Implementation, Style};
use crate::error::{LoadError, load_error};
use crate::package::{ClassId, Function, FunctionFlags, FunctionId, FunctionKind, PackageTables, ParameterFlags};
use crate::vm::debug::recorded_native;
use crate::vm::exec::{Binder, BoundNative};
use crate::vm::parts::lookup::{find_class, find_variable};

impl Candidate {
    /// Whether the declaration agrees in all but its types.
    fn suits(&self, binder: &Binder, function: &Function) -> bool {
        let package = &binder.schema().package;
        let is_iterator = function.is(FunctionFlags::ITERATOR);
        let declared = function.parameters.iter().skip(is_iterator.into()).map(|parameter| &package[parameter.name]);
        let names =
            self.parameters.iter().filter_map(|listed| listed.split('[').next()?.split_whitespace().next_back());
        names.zip(declared).all(|(listed, declared)| listed.eq_ignore_ascii_case(declared))
            && (self.is_library || is_iterator == (self.style == Style::Iterator))
            && self.condition.is_none_or(|holds| holds(package.conventions))
            && self.needs.as_ref().is_none_or(|variable| declares(binder, variable))
    }
}

impl Registry {
    fn candidates_for(&self, package: &PackageTables, class: ClassId, name: &str) -> &[Candidate] {
        let mut path = [&package[package[class].name], name].join(".");
        path.make_ascii_lowercase();
        self.candidates.get(&path).map_or(&[], Vec::as_slice)
    }

    /// Tries the class's `*`, and then the open natives of the functions that this one overrides.
    fn bind_broadly(&self, binder: &mut Binder, id: FunctionId) {
        let package = &binder.schema().package;
        let function = &package[id];
        let inherited = package.lineage(function.class).skip(1).map(|class| (class, &package[function.name]));
        for (class, name) in [(function.class, "*")].into_iter().chain(inherited) {
            bind_one(binder, id, self.candidates_for(package, class, name).iter().filter(|it| it.is_open));
            if binder.is_bound(id) {
                break;
            }
        }
    }

    /// Binds every native, or lists all that cannot be bound.
    pub(super) fn bind(&self, binder: &mut Binder) -> Result<(), LoadError> {
        let package = &binder.schema().package;
        let mut problems = Vec::new();
        for id in package.function_ids().filter(|&id| package[id].is(FunctionFlags::NATIVE)) {
            let function = &package[id];
            let candidates = self.candidates_for(package, function.class, &package[function.name]);
            bind_one(binder, id, candidates.iter());
            if !binder.is_bound(id) {
                self.bind_broadly(binder, id);
            }
            // `&&` and `||` are opcodes, and a `native event` with no body is there for scripts to override.
            let needs_none = function.is(FunctionFlags::EVENT)
                || function.parameters.iter().any(|it| it.flags.contains(ParameterFlags::SKIP));
            if !binder.is_bound(id) {
                let own: Vec<_> =
                    candidates.iter().filter(|it| !it.is_library).filter_map(Candidate::declaration).collect();
                if !own.is_empty() || !(self.tolerates_unregistered || needs_none) {
                    let registered = if own.is_empty() { "nothing".to_owned() } else { own.join("\n            or: ") };
                    let path = package.function_path(id);
                    let declared = declaration_of(package, function);
                    let causes = String::from_iter(
                        (candidates.iter().filter(|it| !it.is_library))
                            .filter_map(|it| it.hidden_difference(binder.schema(), function))
                            .map(|cause| format!("\n           but: {cause}")),
                    );
                    problems
                        .push(format!("  {path}\n      declared: {declared}\n    registered: {registered}{causes}"));
                }
            }
        }
        if problems.is_empty() {
            return Ok(());
        }
        Err(load_error(format!("the scripts' natives do not match the host's:\n{}", problems.join("\n"))))
    }
}

fn declares(binder: &Binder, variable: &str) -> bool {
    let (schema, names) = (binder.schema(), binder.names());
    let Some((class, name)) = variable.rsplit_once('.') else { return false };
    find_class(schema, names, class).is_some_and(|class| find_variable(schema, names, class, name).is_some())
}

/// The later candidates come first, up to the first function that matches.
fn bind_one<'a>(binder: &mut Binder, id: FunctionId, candidates: impl DoubleEndedIterator<Item = &'a Candidate>) {
    let schema = binder.schema();
    let function = &schema.package[id];
    for candidate in candidates.rev() {
        if !candidate.suits(binder, function) {
            continue;
        }
        match &candidate.implementation {
            Implementation::Intrinsic(intrinsic) => binder.offer_intrinsic(id, *intrinsic),
            Implementation::Sleep if binder.offer_sleep(id) => break,
            Implementation::Sleep => {}
            Implementation::Function(native) => {
                if let Some(bound) = native.bind(schema, function, candidate.is_library, candidate.is_open) {
                    if !candidate.is_library {
                        binder.bind_recorder(id, recorded_native(id, &bound));
                    }
                    binder.bind(id, BoundNative { keeps_names: candidate.keeps_names, ..bound });
                    break;
                }
            }
        }
    }
}

/// The parts of a declaration that binding looks at, in the form that the registry writes.
fn declaration_of(package: &PackageTables, function: &Function) -> String {
    let is_iterator = function.is(FunctionFlags::ITERATOR);
    let flags = [
        (FunctionFlags::STATIC, "static "),
        (FunctionFlags::FINAL, "final "),
        (FunctionFlags::LATENT, "latent "),
        (FunctionFlags::ITERATOR, "iterator "),
    ];
    let flags: String = flags.iter().filter(|(flag, _)| function.is(*flag)).map(|(_, word)| *word).collect();
    let keyword = match function.kind {
        FunctionKind::Operator(precedence) => format!("operator({precedence})"),
        FunctionKind::Prefix => "preoperator".to_owned(),
        FunctionKind::Postfix => "postoperator".to_owned(),
        _ => "function".to_owned(),
    };
    let result = function.result.filter(|_| !is_iterator).map_or(String::new(), |ty| package.type_name(ty) + " ");
    let parameters = function.parameters.iter().skip(is_iterator.into()).map(|it| {
        let optional = if it.is_optional() { "optional " } else { "" };
        let out = if it.is_out() { "out " } else { "" };
        format!("{optional}{out}{}", variable(package, it.ty, &package[it.name]))
    });
    format!(
        "native {flags}{keyword} {result}{}({});",
        &package[function.name],
        parameters.collect::<Vec<_>>().join(", ")
    )
}
