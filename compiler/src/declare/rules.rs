//! The rules that tie declarations to one another: overrides, interfaces, operators and states.

use crate::diagnostic::{Among, Code, FIRST_DECLARED, Problem};
use crate::dialect::Feature;
use crate::limits::MAX_STATE_DEPTH;
use crate::model::{Fixity, Model, Ty};
use rustc_hash::FxHashSet;
use usc_format::package::*;

pub fn enforce(model: &mut Model, problems: &mut Vec<Problem>) {
    let functions = (0..model.declared.functions.len() as u32).map(FunctionId);
    for class in model.class_ids() {
        pass_by_value_for_interfaces(model, class, problems);
    }
    let mut is_virtual = vec![false; functions.len()];
    for id in functions.clone() {
        problems.extend(malformed(model, id));
        if let Some(fixity) = Fixity::of(model[id].kind) {
            problems.extend(repeated_operator(model, id, fixity));
        } else if let Some(base) = model.overridden(id) {
            (is_virtual[id.index()], is_virtual[base.index()]) = (true, true);
            adopt_out_flags(model, id, base, problems);
            if let Some(problem) = bad_override(model, id, base).filter(|_| !keeps_to_the_original(model, id, base)) {
                model[id].is_doubtful |= problem.code == Code::BadOverride && !model.same_signature(id, base);
                problems.push(problem);
            }
        }
    }
    for class in model.class_ids() {
        check_implements(model, class, problems);
        check_auto_states(model, class, problems);
        for state in model[class].states.clone().map(StateId) {
            check_state(model, state, problems);
        }
    }
    // A subclass's function of the same name must not take the place of a private one.
    for id in functions.filter(|id| !is_virtual[id.index()]) {
        if model[id].is(FunctionFlags::PRIVATE) {
            model[id].flags |= FunctionFlags::FINAL;
        }
    }
}

fn malformed(model: &Model, id: FunctionId) -> Option<Problem> {
    let function = &model[id];
    let syntax = model.function_syntax(id)?;
    let count = function.parameters.len();
    let has_body = syntax.body.is_some();
    let is_iterator = function.is(FunctionFlags::ITERATOR);
    let message = match function.kind {
        _ if function.is_unreadable => return None,
        _ if count + usize::from(is_iterator || function.receiver().is_some()) > MAX_PARAMETERS => {
            let message = format!("a function has at most {MAX_PARAMETERS} parameters");
            return Some(model.problem_at(&function.name, Code::LimitExceeded, message));
        }
        _ if function.structure.is_some() && has_body => return None,
        _ if function.structure.is_some() => "a struct's function needs a body",
        FunctionKind::Operator(_) if syntax.precedence().is_none() => {
            "an operator needs its precedence, as in `operator(20)`"
        }
        FunctionKind::Operator(_) if count != 2 => "an `operator` has two parameters",
        FunctionKind::Prefix | FunctionKind::Postfix if count != 1 => {
            "a `preoperator` or `postoperator` has one parameter"
        }
        kind if kind != FunctionKind::Plain && !function.fits_in_delegate() => {
            "only a plain function can be `latent` or an `iterator`"
        }
        _ if is_iterator && (has_body || !function.is(FunctionFlags::NATIVE)) => "an iterator must be `native`",
        _ if has_body && function.is(FunctionFlags::NATIVE) && !function.is(FunctionFlags::EVENT) => {
            "a `native` function cannot have a body"
        }
        FunctionKind::Plain if has_body && model[function.class].is_interface() => {
            let code = model.unit(function.class).unless_tolerated(Code::BadDeclaration);
            return Some(model.problem_at(&function.name, code, "a function of an interface cannot have a body"));
        }
        _ => return None,
    };
    Some(model.problem_at(&function.name, Code::BadDeclaration, message))
}

fn repeated_operator(model: &Model, id: FunctionId, fixity: Fixity) -> Option<Problem> {
    let operator = &model[id];
    let types = |id: FunctionId| model[id].parameters.iter().map(|parameter| parameter.ty);
    let mut earlier = model.operators(operator.class, operator.name.symbol, fixity).take_while(|&other| other != id);
    let twin = earlier.find(|&other| model[other].class == operator.class && types(other).eq(types(id)))?;
    (!operator.is_doubtful && types(id).all(|ty| ty != Ty::Unknown))
        .then(|| model.duplicate(&operator.name, &model[twin].name))
}

/// Before UE3 an override can add or drop an `out`. Every version must still be called in one way: the first one's.
fn adopt_out_flags(model: &mut Model, id: FunctionId, base: FunctionId, problems: &mut Vec<Problem>) {
    if model[model[id].class].dialect.has(Feature::StrictOutOverrides)
        || model[id].parameters.len() != model[base].parameters.len()
    {
        return;
    }
    for index in 0..model[id].parameters.len() {
        let is_out = model[base].parameters[index].is(ParameterFlags::OUT);
        let parameter = &mut model[id].parameters[index];
        if is_out && !parameter.is(ParameterFlags::OUT) {
            parameter.flags |= ParameterFlags::OUT | ParameterFlags::CONST;
        } else if !is_out && parameter.is(ParameterFlags::OUT) {
            parameter.flags.remove(ParameterFlags::OUT);
            let name = &model[id].parameters[index].name;
            let message =
                format!("`{name}` is not `out` in the function that this one overrides, so it is passed by value");
            problems.push(model.problem_at(name, Code::IgnoredDeclaration, message));
        }
    }
}

fn bad_override(model: &Model, id: FunctionId, base: FunctionId) -> Option<Problem> {
    let (function, original) = (&model[id], &model[base]);
    let name = &function.name;
    let message = if original.is(FunctionFlags::FINAL) {
        format!("`{name}` is `final` in `{}`, so it cannot be overridden", model[original.class].name)
    } else if !model.same_signature(id, base) {
        return Some(other_signature(model, id, base));
    } else {
        let flags = [
            (FunctionFlags::STATIC, "static"),
            (FunctionFlags::LATENT, "latent"),
            (FunctionFlags::ITERATOR, "iterator"),
        ];
        let (_, word) = flags.into_iter().find(|&(flag, _)| function.is(flag) != original.is(flag))?;
        format!("`{name}` and the function that it overrides must both be `{word}`, or neither")
    };
    Some(model.problem_at(name, Code::BadOverride, message).note(model.place_of(&original.name), "the original"))
}

/// Whether the function fits an earlier version, so that the one in between is the mistake.
fn keeps_to_the_original(model: &Model, id: FunctionId, base: FunctionId) -> bool {
    // States that extend one another can make the chain a circle, and a mistake is seldom repeated for long.
    const LONGEST: usize = 16;
    let mut versions = std::iter::successors(Some(base), |&version| model.overridden(version)).take(LONGEST);
    !model[base].is(FunctionFlags::FINAL) && versions.any(|it| it != id && bad_override(model, id, it).is_none())
}

fn differ_only_in_delegates(model: &Model, one: FunctionId, other: FunctionId) -> bool {
    let types = |id: FunctionId| {
        let parameters = model[id].parameters.iter().map(|parameter| parameter.ty);
        parameters
            .chain([model[id].result])
            .map(|ty| Some(ty).filter(|ty| !matches!(ty.single(), Some(Base::Delegate(_)))))
    };
    model[one].parameters.iter().any(|it| matches!(it.ty.single(), Some(Base::Delegate(_))))
        && types(one).eq(types(other))
}

fn other_signature(model: &Model, id: FunctionId, base: FunctionId) -> Problem {
    let (own, original) = (model.describe_signature(id), model.describe_signature(base));
    let message = format!("`{own}` differs from `{original}` in `{}`", model[model[base].class].name);
    // The engine does not compare the types of delegates here, but a call could not safely pass one for the other.
    let problem = if differ_only_in_delegates(model, id, base) {
        model.problem_at(
            &model[id].name,
            Code::IgnoredDeclaration,
            format!("{message}, so calls of that one do not reach it"),
        )
    } else {
        model.problem_at(&model[id].name, Code::BadOverride, message)
    };
    problem.note(model.place_of(&model[base].name), "the original")
}

/// A `const out` parameter can stand for an interface's plain one, since the function cannot tell them apart.
fn pass_by_value_for_interfaces(model: &mut Model, class: ClassId, problems: &mut Vec<Problem>) {
    if !model.source(class).is_some_and(|source| source.unit().is_lenient) {
        return;
    }
    let interfaces = model[class].all_interfaces.iter().flat_map(|&named| model.lineage(named));
    let functions = interfaces.filter(|&it| model[it].is_interface()).flat_map(|it| model[it].functions.clone());
    for wanted in Vec::from_iter(functions.map(FunctionId)) {
        let found = model.find_function(class, None, model[wanted].name.symbol);
        let Some(own) = found.filter(|&own| model[own].class == class && model.same_types(own, wanted)) else {
            continue;
        };
        for index in 0..model[own].parameters.len() {
            let parameter = &model[own].parameters[index];
            if parameter.is(ParameterFlags::OUT | ParameterFlags::CONST)
                && !model[wanted].parameters[index].is(ParameterFlags::OUT)
            {
                let message = format!("`{}` is not `out` in the interface, so it is passed by value", parameter.name);
                problems.push(model.problem_at(&parameter.name, Code::Tolerated, message));
                model[own].parameters[index].flags.remove(ParameterFlags::OUT);
            }
        }
    }
}

fn check_implements(model: &Model, class: ClassId, problems: &mut Vec<Problem>) {
    if model.source(class).is_none() {
        return;
    }
    let mut missing = Vec::new();
    let interfaces =
        model[class].interfaces.iter().flat_map(|&named| model.lineage(named)).filter(|&it| model[it].is_interface());
    let functions = interfaces.flat_map(|interface| model[interface].functions.clone()).map(FunctionId);
    for wanted in functions.filter(|&id| model[id].structure.is_none()) {
        let name = &model[wanted].name;
        let is_static = |id: FunctionId| model[id].is(FunctionFlags::STATIC);
        match model.find_function(class, None, name.symbol) {
            _ if model[wanted].kind != FunctionKind::Plain => {}
            Some(found) if is_static(found) && !is_static(wanted) => {
                let blamed = if model[found].class == class { &model[found].name } else { &model[class].name };
                let message = format!("`{name}` is `static`, so it cannot stand for the function of an interface");
                let is_fit = model.same_signature(found, wanted);
                let code =
                    if is_fit { model.unit(class).unless_tolerated(Code::BadOverride) } else { Code::BadOverride };
                problems.push(model.problem_at(blamed, code, message).note(model.place_of(name), "the original"));
            }
            Some(found) if model.same_signature(found, wanted) => {}
            // No call through the interface reaches it, as a reference cannot stand for a value.
            Some(found)
                if model.unit(class).is_lenient
                    && model[found].is(FunctionFlags::NATIVE)
                    && model.same_types(found, wanted) =>
            {
                problems.push(Problem { code: Code::Tolerated, ..other_signature(model, found, wanted) })
            }
            Some(found) if model[found].class == class => problems.push(other_signature(model, found, wanted)),
            Some(found) if differ_only_in_delegates(model, found, wanted) => {}
            _ if model.may_be_hidden(class, name.symbol) => {}
            _ => {
                missing.push(format!("`{}` of `{}`", model.describe_signature(wanted), model[model[wanted].class].name))
            }
        }
    }
    let name = &model[class].name;
    if !missing.is_empty() {
        let message = format!("`{name}` does not implement {}", missing.join(", "));
        problems.push(model.problem_at(name, Code::IncompleteInterface, message));
    }
}

fn check_auto_states(model: &Model, class: ClassId, problems: &mut Vec<Problem>) {
    let states = model[class].states.clone().map(|id| &model[StateId(id)]);
    let mut automatic = states.filter(|state| state.is_auto());
    let (Some(first), Some(source)) = (automatic.next(), model.source(class)) else { return };
    for state in automatic {
        let message = format!("`{}` already has the `auto` state `{}`", model[class].name, first.name);
        let problem = model.problem_at(&state.name, source.unit().unless_lax(Code::Duplicate), message);
        problems.push(problem.note(model.place_of(&first.name), FIRST_DECLARED));
    }
}

fn check_state(model: &Model, id: StateId, problems: &mut Vec<Problem>) {
    let Some(syntax) = model.state_syntax(id) else { return };
    let state = &model[id];
    let class = state.class;
    let unit = model.unit(class);
    if let Some(parent) = syntax.parent {
        // A circle is reported at the last of its states.
        let mut earlier_ancestors =
            model.state_lineage(class, state.name.symbol).skip(1).take_while(|other| other.0 <= id.0);
        if model.scopes.states.get(class, parent.symbol).is_none() && !model.may_be_hidden(class, parent.symbol) {
            let typed = unit.spelling(parent.span);
            let problem =
                unit.problem(Code::UnknownParent, parent.span, format!("there is no state `{typed}` to extend"));
            problems.push(problem.misspelt(typed, Among::States(class)));
        } else if earlier_ancestors.any(|other| other == id) {
            problems.push(model.problem_at(&state.name, Code::Cycle, format!("`{}` is its own ancestor", state.name)));
        } else if FxHashSet::from_iter(model.state_lineage(class, state.name.symbol)).len() == MAX_STATE_DEPTH {
            let message = format!("a state has fewer than {} ancestors", MAX_STATE_DEPTH - 1);
            problems.push(model.problem_at(&state.name, Code::LimitExceeded, message));
        }
    }
    for ignored in &syntax.ignores {
        let typed = unit.spelling(ignored.span);
        match model.find_function(class, Some(state.name.symbol), ignored.symbol) {
            Some(function) if model[function].is(FunctionFlags::FINAL) => {
                problems.push(unit.problem(
                    Code::BadOverride,
                    ignored.span,
                    format!("`{typed}` is `final`, so no state can ignore it"),
                ));
            }
            None if !model.may_be_hidden(class, ignored.symbol) => {
                let code = if unit.dialect.has(Feature::StrictIgnores) {
                    unit.unless_tolerated(Code::UnknownName)
                } else {
                    Code::IgnoredDeclaration
                };
                let problem = unit.problem(code, ignored.span, format!("there is no function `{typed}` to ignore"));
                problems.push(problem.misspelt(typed, Among::Members(class)));
            }
            _ => {}
        }
    }
}
