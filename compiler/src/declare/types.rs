//! Gives each declaration its type, now that all names are known.

use super::{lineages, modifiers};
use crate::diagnostic::{Code, Problem};
use crate::dialect::{Feature, is_variable_modifier};
use crate::model::{Model, Name, ParameterInfo, ROOT, Ty, reported};
use crate::syntax::{Member, Path, Symbol, sym};
use rustc_hash::FxHashMap;
use usc_format::package::*;

pub fn resolve(model: &mut Model, problems: &mut Vec<Problem>) {
    struct_parents(model, problems);
    refuse_repeated_members(model, problems);
    unknown_modifiers(model, problems);
    let component = model.find_class(ROOT, Some(&model[ROOT].package), sym::COMPONENT);
    for id in (0..model.declared.fields.len() as u32).map(FieldId) {
        let Some((ty, length)) = model.field_syntax(id) else { continue };
        let resolved = model.resolve_variable_type(model[id].class, ty, length);
        // A game may lack a class that a source-less one mentions.
        let resolved = if model[model[id].class].origin.is_generated {
            resolved.or(Ok(Type::of(Base::Object(ROOT))))
        } else {
            resolved
        };
        let Some(ty) = reported(resolved, problems) else { continue };
        if matches!((ty.base.innermost(), component), (Base::Object(class), Some(component)) if model.descends(class, component))
        {
            model[id].flags |= FieldFlags::INSTANCED;
        }
        model[id].ty = ty.into();
    }
    check_keys(model, problems);
    for id in (0..model.declared.functions.len() as u32).map(FunctionId) {
        signature(model, id, problems);
    }
    unify_delegates(model);
    drop_self_members(model, problems);
    refuse_structs_inside_themselves(model, problems);
}

/// A constant can be a literal of any kind, so this comes after the kinds have their types.
pub fn evaluate_consts(model: &mut Model, problems: &mut Vec<Problem>) {
    for index in 0..model.declared.consts.len() {
        model.declared.consts[index].value = reported(model.evaluate_const(index), problems);
    }
}

/// Only now that all members have types is it known which structs can be keys.
fn check_keys(model: &mut Model, problems: &mut Vec<Problem>) {
    let has_map = |ty: Type| ty.base.layers().any(|layer| matches!(layer, Base::Map(_)));
    let fields = (0..model.declared.fields.len() as u32).map(FieldId);
    let mut refused = Vec::from_iter(fields.filter(|&id| model[id].ty.known().is_some_and(has_map)));
    refused.retain(|&id| {
        let again = model.field_syntax(id).map(|(ty, _)| model.resolve_type(model[id].class, ty));
        again.is_some_and(|found| reported(found, problems).is_none())
    });
    for id in refused {
        model[id].ty = Ty::Unknown;
    }
}

/// A word before a variable's type is some engine's own modifier, unless it turns out to be the type.
fn unknown_modifiers(model: &mut Model, problems: &mut Vec<Problem>) {
    let of_classes = model.class_ids().filter_map(|class| Some((class, &model.source(class)?.unit().tree.members)));
    let structs = (0..model.declared.structs.len() as u32).map(StructId);
    let of_structs = structs.filter_map(|id| Some((model[id].class, &model.struct_syntax(id)?.members)));
    let mut doubtful = Vec::new();
    for (class, members) in of_classes.chain(of_structs) {
        let unit = model.unit(class);
        for member in members {
            let Member::Variables(variables) = member else { continue };
            if let Some((problem, names)) = model.missing_comma(class, variables) {
                problems.push(problem);
                doubtful.extend(names);
                continue;
            }
            let unknown = variables.modifiers.words().filter(|word| !is_variable_modifier(unit.spelling(word.span)));
            problems.extend(unknown.map(|word| modifiers::unknown(unit, word, "variable")));
        }
    }
    model.scopes.doubtful.extend(doubtful);
}

fn refuse_repeated_members(model: &Model, problems: &mut Vec<Problem>) {
    for declared in &model.declared.structs {
        for name in declared.fields.iter().map(|&field| &model[field].name) {
            let inherited = declared.parent.and_then(|parent| model.struct_member(parent, name.symbol));
            problems.extend(inherited.map(|earlier| model.duplicate(name, &model[earlier].name)));
        }
    }
}

/// Versions of one function can name different delegates with one signature, as an interface and its classes do. They
/// get the same type, so that they still override one another.
fn unify_delegates(model: &mut Model) {
    let mut distinct = FxHashMap::<(Symbol, usize), Vec<FunctionId>>::default();
    for function in (0..model.declared.functions.len() as u32).map(FunctionId) {
        for index in 0..model[function].parameters.len() {
            let Ty::Of(Type { base: Base::Delegate(own), shape }) = model[function].parameters[index].ty else {
                continue;
            };
            let earlier = distinct.entry((model[function].name.symbol, index)).or_default();
            match earlier.iter().find(|&&other| model.same_signature(own, other)) {
                Some(&twin) => {
                    model[function].parameters[index].ty = Ty::Of(Type { base: Base::Delegate(twin), shape })
                }
                None => earlier.push(own),
            }
        }
    }
}

/// The older engines give a struct's member of its own type no room, and say nothing.
fn drop_self_members(model: &mut Model, problems: &mut Vec<Problem>) {
    for id in (0..model.declared.fields.len() as u32).map(FieldId) {
        let field = &model[id];
        if matches!(field.owner, Owner::Struct(owner) if field.ty == Base::Struct(owner).into())
            && !model[field.class].dialect.has(Feature::StrictStructNesting)
        {
            let message = format!("a struct cannot hold itself, so `{}` is only a placeholder", field.name);
            problems.push(model.problem_at(&field.name, Code::IgnoredDeclaration, message));
            model[id].ty = Type::INT.into();
        }
    }
}

fn struct_parents(model: &mut Model, problems: &mut Vec<Problem>) {
    let structs = (0..model.declared.structs.len() as u32).map(StructId);
    let written = |id| model.struct_syntax(id)?.parent.as_ref();
    let names_parent = Vec::from_iter(structs.clone().map(|id| written(id).is_some()));
    let mut parents = Vec::from_iter(structs.map(|id| match written(id) {
        Some(path) => struct_named(model, model[id].class, path, problems).map(StructId::index),
        None => model[id].parent.map(StructId::index),
    }));
    for (index, fault) in lineages::cut(&mut parents) {
        let name = &model.declared.structs[index].name;
        let (code, message) = fault.describe(&name.text);
        problems.push(model.problem_at(name, code, message));
    }
    for (index, declared) in model.declared.structs.iter_mut().enumerate() {
        declared.parent = parents[index].map(|parent| StructId(parent as u32));
        declared.is_incomplete = names_parent[index] && declared.parent.is_none();
    }
}

fn struct_named(model: &Model, from: ClassId, path: &Path, problems: &mut Vec<Problem>) -> Option<StructId> {
    match reported(model.resolve_named_type(from, path), problems)? {
        Base::Struct(id) => Some(id),
        other => {
            let message = format!("a struct can only extend a struct, and `{}` is none", model.describe(other));
            problems.push(model.problem(from, Code::BadDeclaration, path.span(), message));
            None
        }
    }
}

fn signature(model: &mut Model, id: FunctionId, problems: &mut Vec<Problem>) {
    let Some(syntax) = model.function_syntax(id) else { return };
    let class = model[id].class;
    let mut resolve =
        |ty, length| reported(model.resolve_variable_type(class, ty, length), problems).map_or(Ty::Unknown, Ty::Of);
    let result = syntax.result.as_ref().map_or(Ty::Void, |result| resolve(result, None));
    let mut parameters = Vec::with_capacity(syntax.parameters.len());
    for (index, parameter) in syntax.parameters.iter().enumerate() {
        let mut flags = modifiers::parameter_flags(&parameter.modifiers);
        if parameter.default.is_some() {
            flags |= ParameterFlags::OPTIONAL;
        }
        let word = parameter.declarator.name;
        let anchor = model[id].name.anchor.and_then(|function| function.of_parameter(index));
        let name = Name { symbol: word.symbol, text: model.spelling(class, word.span).into(), anchor };
        parameters.push(ParameterInfo {
            name,
            ty: resolve(&parameter.ty, parameter.declarator.length.as_deref()),
            flags,
        });
    }
    let dialect = model[class].dialect;
    let function = &mut model[id];
    function.parameters = parameters;
    function.result = result;
    if !dialect.has(Feature::PrivateFunctions) {
        function.flags.remove(FunctionFlags::PRIVATE | FunctionFlags::PROTECTED);
    }
    if dialect.functions_with_coerced_results().iter().any(|known| known.eq_ignore_ascii_case(&function.name.text)) {
        function.flags |= FunctionFlags::COERCE_RESULT;
    }
}

/// A struct lies inline in its owner, so one that holds itself would have no size. A dynamic array breaks the circle.
fn refuse_structs_inside_themselves(model: &Model, problems: &mut Vec<Problem>) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        Open,
        Done,
    }
    let parts = |id: StructId| {
        let members = model[id].fields.iter().filter_map(|&field| match model[field].ty.known()? {
            Type { base: Base::Struct(inner), shape: Shape::Single | Shape::Fixed(_) } => {
                Some((inner, &model[field].name))
            }
            _ => None,
        });
        members.chain(model[id].parent.map(|parent| (parent, &model[id].name)))
    };
    let mut marks = vec![Mark::Unseen; model.declared.structs.len()];
    for start in (0..marks.len() as u32).map(StructId) {
        let mut path = Vec::from_iter((marks[start.index()] == Mark::Unseen).then(|| (start, parts(start))));
        while let Some((id, remaining)) = path.last_mut() {
            marks[id.index()] = Mark::Open;
            match remaining.next().map(|(inner, name)| (inner, name, marks[inner.index()])) {
                Some((inner, _, Mark::Unseen)) => path.push((inner, parts(inner))),
                Some((inner, name, Mark::Open)) => {
                    problems.push(model.problem_at(
                        name,
                        Code::Cycle,
                        format!("this makes `{}` hold itself", model[inner].name),
                    ));
                }
                Some(_) => {}
                None => {
                    marks[id.index()] = Mark::Done;
                    path.pop();
                }
            }
        }
    }
}
