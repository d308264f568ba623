//! Gives each constant kind the types of its value and of its components.

use crate::diagnostic::{Code, Problem};
use crate::model::{KindInfo, Model, ROOT, Ty};
use crate::pipeline::Options;
use crate::source::Role;
use rustc_hash::FxHashMap;
use usc_format::ConstantKind;
use usc_format::constant::{
    GAME_OPCODES, Handler, base_of, component_texts, handler_of, has_parse_step, is_packed, scalar_type_named,
    split_list,
};
use usc_format::package::*;

enum Fault {
    /// It names something that this program lacks. One table serves many programs, so only its use is an error.
    Missing(String),
    Wrong(String),
}

pub fn resolve(model: &mut Model, options: &Options, problems: &mut Vec<Problem>) {
    let of_game = options.built_game.as_deref().map_or(&[][..], |game| &PackageTables::of(game).kinds);
    let mut kinds = FxHashMap::default();
    for kind in model.table.kinds() {
        let is_of_game = of_game.iter().any(|it| it.keyword.eq_ignore_ascii_case(kind.keyword()));
        let explained = |cause| format!("the constant kind `{}` cannot be used: {cause}", kind.keyword());
        let outcome = match handler_of(kind) {
            Some(Handler::Script(path)) => of_function(model, path),
            _ => of_row(model, kind),
        };
        let outcome = match outcome {
            Ok((ty, signature)) => Ok(KindInfo { ty, signature, is_of_game }),
            Err(Fault::Wrong(cause)) if GAME_OPCODES.contains(&kind.opcode()) => {
                problems.push(Problem::new(Code::BadConstantKind, None, explained(cause)));
                Err(None)
            }
            Err(Fault::Wrong(cause) | Fault::Missing(cause)) => Err(Some(explained(cause))),
        };
        kinds.insert(kind.opcode(), outcome);
    }
    model.kinds = kinds;
    warn_of_hidden_keywords(model, problems);
}

fn of_function(model: &Model, path: &str) -> Result<(Type, KindSignature), Fault> {
    let wrong = |problem: &str| Fault::Wrong(format!("its handler `{path}` {problem}"));
    let (class, name) = path.rsplit_once('.').ok_or_else(|| wrong("is not written as `Class.Function`"))?;
    let missing = || Fault::Missing(format!("there is no function `{path}`"));
    let class = model.find_class_by_text(ROOT, class).ok_or_else(missing)?;
    let id = model.symbols.get(name).and_then(|name| model.find_function(class, None, name)).ok_or_else(missing)?;
    let function = &model[id];
    if function.kind != FunctionKind::Plain || !function.is(FunctionFlags::STATIC) {
        return Err(wrong("is no static function"));
    } else if function.result == Ty::Void || function.flags.intersects(FunctionFlags::LATENT | FunctionFlags::ITERATOR)
    {
        return Err(wrong("must return a value at once"));
    } else if function.parameters.iter().any(|parameter| parameter.is_written()) {
        return Err(wrong("has an `out` parameter"));
    }
    let known = |ty: Ty| ty.known().ok_or_else(|| Fault::Missing(format!("the declaration of `{path}` has an error")));
    let mut components = Vec::new();
    for parameter in &function.parameters {
        components.push(KindComponent { name: parameter.name.to_string(), ty: known(parameter.ty)? });
    }
    let repeated = components.last_mut().filter(|last| last.ty.shape == Shape::Dynamic);
    let repeats = repeated.map(|last| last.ty = Type::of(last.ty.base)).is_some();
    let singles = &function.parameters[..components.len() - usize::from(repeats)];
    let required = singles.iter().rposition(|it| !it.is(ParameterFlags::OPTIONAL)).map_or(0, |last| last as u32 + 1);
    let handler = Some(ScriptHandler { class, function: id });
    Ok((known(function.result)?, KindSignature { components, required, repeats, is_parsed: false, handler }))
}

fn of_row(model: &Model, kind: &ConstantKind) -> Result<(Type, KindSignature), Fault> {
    let ty = type_named(model, ROOT, kind.script_type())?;
    // A component's type means what it would in the struct.
    let from = if let Base::Struct(id) = ty.base { model[id].class } else { ROOT };
    let texts = component_texts(kind);
    let mut components = Vec::new();
    for text in &texts {
        let ty = type_named(model, from, &text.ty)?;
        components.push(KindComponent { name: text.name.clone(), ty });
    }
    let repeats = texts.last().is_some_and(|last| last.repeats);
    let required = components.len() as u32 - u32::from(repeats);
    let signature = KindSignature { components, required, repeats, is_parsed: has_parse_step(kind), handler: None };
    if handler_of(kind).is_none() {
        check_members(model, kind, ty, &signature).map_err(Fault::Wrong)?;
    }
    Ok((ty, signature))
}

/// With no handler, each part fills the member of its name, or the only one is the value.
fn check_members(model: &Model, kind: &ConstantKind, ty: Type, signature: &KindSignature) -> Result<(), String> {
    let mut parts = Vec::new();
    if is_packed(kind) {
        for part in kind.layout() {
            let base = base_of(part.ty()).ok_or_else(|| format!("only a handler can take `{part}`"))?;
            parts.push((part.name(), Type::of(base)));
        }
    } else {
        parts.extend(signature.components.iter().map(|it| (it.name.as_str(), it.ty)));
    }
    if let Some((_, last)) = parts.last_mut().filter(|_| signature.repeats) {
        *last = last.array_of().expect("no component is named as a static array");
    }
    let holds = |whole: Type, part: Type| {
        model.stands_for(part, whole) || part == Type::BYTE && matches!(whole.single(), Some(Base::Enum(_)))
    };
    let path = kind.script_type();
    match (ty.single(), &parts[..]) {
        (_, &[(_, only)]) if holds(ty, only) => Ok(()),
        (Some(Base::Struct(id)), _) => parts.iter().try_for_each(|&(name, part)| {
            let member = model.symbols.get(name).and_then(|name| model.struct_member(id, name));
            let member = model[member.ok_or_else(|| format!("`{path}` has no member `{name}`"))?].ty;
            match member.known().is_some_and(|member| holds(member, part)) {
                true => Ok(()),
                false => {
                    Err(format!("`{path}.{name}` is `{}`, not `{}`", model.describe(member), model.describe(part)))
                }
            }
        }),
        _ => Err(format!("`{path}` is no struct, so it takes one component of its own type")),
    }
}

fn type_named(model: &Model, from: ClassId, text: &str) -> Result<Type, Fault> {
    find_type(model, from, text).ok_or_else(|| Fault::Missing(format!("there is no type `{text}`")))
}

fn find_type(model: &Model, from: ClassId, text: &str) -> Option<Type> {
    let text = text.trim();
    if let Some(base) = scalar_type_named(text).and_then(base_of) {
        return Some(Type::of(base));
    }
    if let Some((word, argument)) = text.strip_suffix('>').and_then(|text| text.split_once('<')) {
        return match word.trim().to_ascii_lowercase().as_str() {
            _ if text.matches('<').count() >= MAX_TYPE_NESTING => None,
            "array" => find_type(model, from, argument)?.array_of(),
            "map" => {
                let [key, value] = Vec::from_iter(split_list(argument))[..] else { return None };
                let key = find_type(model, from, key).filter(|&key| model.part_that_is_no_key(key).is_none())?;
                Some(Type::of(Base::Map(MapType::new(key.base, find_type(model, from, value)?.to_base()?))))
            }
            "class" => Some(Type::of(Base::Class(model.find_class_by_text(from, argument)?))),
            _ => None,
        };
    }
    let Some((owner, name)) = text.rsplit_once('.') else {
        return model.find_type(from, model.symbols.get(text)?).map(Type::of);
    };
    let member = || model.scopes.types.get(model.find_class_by_text(from, owner)?, model.symbols.get(name)?);
    member().or_else(|| model.find_class_by_text(from, text).map(Base::Object)).map(Type::of)
}

fn warn_of_hidden_keywords(model: &Model, problems: &mut Vec<Problem>) {
    for kind in model.table.kinds().iter().filter(|kind| GAME_OPCODES.contains(&kind.opcode())) {
        let (Some(keyword), Some(Ok(info))) = (model.symbols.get(kind.keyword()), model.kinds.get(&kind.opcode()))
        else {
            continue;
        };
        for (id, function) in (0..).map(FunctionId).zip(&model.declared.functions) {
            // A call of the handler gives what the literal would.
            let is_handler = info.signature.handler.is_some_and(|handler| handler.function == id);
            if function.name.symbol == keyword
                && model[function.class].origin.role == Role::Project
                && model.overridden(id).is_none()
                && !is_handler
            {
                let message =
                    format!("where this function is in scope, `{}(...)` calls it and is no literal", kind.keyword());
                let problem = model.problem_at(&function.name, Code::ShadowedLiteral, message);
                problems.push(problem.help("rename the function, or give the constant kind another keyword"));
            }
        }
    }
}
