//! Gives each declaration its type, now that all names are known.

use super::{cycles, modifiers};
use crate::diagnostic::{Code, Problem};
use crate::model::{Model, Name, ParameterInfo, ROOT, Ty, reported};
use crate::symbol::sym;
use usc_runtime::package::*;

pub fn resolve(model: &mut Model<'_>, problems: &mut Vec<Problem>) {
    struct_parents(model, problems);
    let component = model.find_class(ROOT, Some(model[ROOT].package()), sym::COMPONENT);
    for id in (0..model.declared.fields.len() as u32).map(FieldId) {
        let Some((ty, length)) = model[id].syntax else { continue };
        let Some(ty) = reported(model.resolve_variable_type(model[id].class, ty, length), problems) else { continue };
        if matches!((ty.base, component), (Base::Object(class), Some(component)) if model.descends(class, component)) {
            model[id].flags |= FieldFlags::INSTANCED;
        }
        model[id].ty = ty.into();
    }
    for id in (0..model.declared.functions.len() as u32).map(FunctionId) {
        signature(model, id, problems);
    }
    for index in 0..model.declared.consts.len() {
        reported(model.const_value(index), problems);
    }
    refuse_structs_inside_themselves(model, problems);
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
    for index in cycles::break_all(&mut parents) {
        let name = model.declared.structs[index].name;
        problems.push(name.problem(Code::Cycle, format!("`{name}` is its own ancestor")));
    }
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
    let coerced = name.unit.dialect.natives_with_coerced_results();
    if function.is(FunctionFlags::NATIVE) && coerced.iter().any(|known| known.eq_ignore_ascii_case(name.text)) {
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
