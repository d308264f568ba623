//! Gives each declaration its type, now that all names are known.

use super::{lineages, modifiers};
use crate::diagnostic::{Code, Problem};
use crate::dialect::{Feature, is_variable_modifier};
use crate::model::{Model, Name, ParameterInfo, ROOT, Ty, reported};
use crate::syntax::{Member, Symbol, sym};
use rustc_hash::FxHashMap;
use usc_format::package::*;

pub fn resolve(model: &mut Model<'_>, problems: &mut Vec<Problem>) {
    struct_parents(model, problems);
    refuse_repeated_members(model, problems);
    unknown_modifiers(model, problems);
    let component = model.find_class(ROOT, Some(model[ROOT].package()), sym::COMPONENT);
    for id in (0..model.declared.fields.len() as u32).map(FieldId) {
        let Some((ty, length)) = model[id].syntax else { continue };
        let resolved = model.resolve_variable_type(model[id].class, ty, length);
        // A game may lack a class that a source-less one mentions.
        let resolved = if model[id].name.unit.source.is_generated {
            resolved.or(Ok(Type::of(Base::Object(ROOT))))
        } else {
            resolved
        };
        let Some(ty) = reported(resolved, problems) else { continue };
        if matches!((ty.base, component), (Base::Object(class), Some(component)) if model.descends(class, component)) {
            model[id].flags |= FieldFlags::INSTANCED;
        }
        model[id].ty = ty.into();
    }
    for id in (0..model.declared.functions.len() as u32).map(FunctionId) {
        signature(model, id, problems);
    }
    unify_delegates(model);
    for index in 0..model.declared.consts.len() {
        reported(model.const_value(index), problems);
    }
    drop_self_members(model, problems);
    refuse_structs_inside_themselves(model, problems);
}

/// A word before a variable's type is some engine's own modifier, unless it turns out to be the type.
fn unknown_modifiers(model: &mut Model<'_>, problems: &mut Vec<Problem>) {
    let of_classes = model.class_ids().map(|class| (class, &model[class].name.unit.tree.members));
    let of_structs = model.declared.structs.iter().map(|declared| (declared.class, &declared.syntax.members));
    let mut doubtful = Vec::new();
    for (class, members) in of_classes.chain(of_structs) {
        let unit = model[class].name.unit;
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

fn refuse_repeated_members(model: &Model<'_>, problems: &mut Vec<Problem>) {
    for declared in &model.declared.structs {
        for name in declared.fields.iter().map(|&field| model[field].name) {
            let inherited = declared.parent.and_then(|parent| model.struct_member(parent, name.symbol));
            problems.extend(inherited.map(|earlier| name.duplicates(model[earlier].name)));
        }
    }
}

/// Versions of one function can name different delegates with one signature, as an interface and its classes do. They
/// get the same type, so that they still override one another.
fn unify_delegates(model: &mut Model<'_>) {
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
fn drop_self_members(model: &mut Model<'_>, problems: &mut Vec<Problem>) {
    for field in &mut model.declared.fields {
        if matches!(field.owner, Owner::Struct(owner) if field.ty == Base::Struct(owner).into())
            && !field.name.unit.dialect.has(Feature::StrictStructNesting)
        {
            problems.push(field.name.problem(
                Code::IgnoredDeclaration,
                format!("a struct cannot hold itself, so `{}` is only a placeholder", field.name),
            ));
            field.ty = Type::INT.into();
        }
    }
}

fn struct_parents(model: &mut Model<'_>, problems: &mut Vec<Problem>) {
    let mut parents = Vec::new();
    for declared in &model.declared.structs {
        parents.push(declared.syntax.parent.as_ref().and_then(|path| {
            let parent = reported(model.resolve_named_type(declared.class, path), problems)?;
            if let Base::Struct(parent) = parent {
                return Some(parent.index());
            }
            let message = format!("a struct can only extend a struct, and `{}` is none", model.describe(parent));
            problems.push(model.problem(declared.class, Code::BadDeclaration, path.span(), message));
            None
        }));
    }
    lineages::cut(&mut parents, |index| model.declared.structs[index].name, problems);
    for (declared, parent) in model.declared.structs.iter_mut().zip(parents) {
        declared.parent = parent.map(|parent| StructId(parent as u32));
        declared.is_incomplete = declared.syntax.parent.is_some() && parent.is_none();
    }
}

fn signature(model: &mut Model<'_>, id: FunctionId, problems: &mut Vec<Problem>) {
    let (class, syntax, name) = (model[id].class, model[id].syntax, model[id].name);
    let mut resolve =
        |ty, length| reported(model.resolve_variable_type(class, ty, length), problems).map_or(Ty::Unknown, Ty::Of);
    let result = syntax.result.as_ref().map_or(Ty::Void, |result| resolve(result, None));
    let parameters = syntax.parameters.iter().map(|parameter| {
        let mut flags = modifiers::parameter_flags(&parameter.modifiers);
        if parameter.default.is_some() {
            flags |= ParameterFlags::OPTIONAL;
        }
        let ty = resolve(&parameter.ty, parameter.declarator.length.as_deref());
        ParameterInfo { name: Name::new(name.unit, parameter.declarator.name), ty, flags }
    });
    let parameters = parameters.collect();
    let function = &mut model[id];
    (function.parameters, function.result) = (parameters, result);
    if !name.unit.dialect.has(Feature::PrivateFunctions) {
        function.flags.remove(FunctionFlags::PRIVATE | FunctionFlags::PROTECTED);
    }
    let coerced = name.unit.dialect.functions_with_coerced_results();
    if coerced.iter().any(|known| known.eq_ignore_ascii_case(name.text)) {
        function.flags |= FunctionFlags::COERCE_RESULT;
    }
}

/// A struct lies inline in its owner, so one that holds itself would have no size. A dynamic array breaks the circle.
fn refuse_structs_inside_themselves(model: &Model<'_>, problems: &mut Vec<Problem>) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        Open,
        Done,
    }
    let parts = |id: StructId| {
        let members = model[id].fields.iter().filter_map(|&field| match model[field].ty.known()? {
            Type { base: Base::Struct(inner), shape: Shape::Single | Shape::Fixed(_) } => {
                Some((inner, model[field].name))
            }
            _ => None,
        });
        members.chain(model[id].parent.map(|parent| (parent, model[id].name)))
    };
    let mut marks = vec![Mark::Unseen; model.declared.structs.len()];
    for start in (0..marks.len() as u32).map(StructId) {
        let mut path = Vec::from_iter((marks[start.index()] == Mark::Unseen).then(|| (start, parts(start))));
        while let Some((id, remaining)) = path.last_mut() {
            marks[id.index()] = Mark::Open;
            match remaining.next().map(|(inner, name)| (inner, name, marks[inner.index()])) {
                Some((inner, _, Mark::Unseen)) => path.push((inner, parts(inner))),
                Some((inner, name, Mark::Open)) => {
                    problems.push(name.problem(Code::Cycle, format!("this makes `{}` hold itself", model[inner].name)));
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
