//! Gives each constant kind its script type.

use crate::diagnostic::{Code, Problem};
use crate::model::{Model, ROOT};
use rustc_hash::FxHashMap;
use usc_format::constant::{handler_of, primitive_kind};
use usc_format::package::{Base, Type};
use usc_format::{ConstantKind, ScalarType};

/// A library's kind may name a struct that this game lacks, so only its use is an error. A game's own must resolve.
const FIRST_GAME_OPCODE: u8 = 0xC0;

pub fn resolve(model: &mut Model, problems: &mut Vec<Problem>) {
    let mut literal_types = FxHashMap::default();
    for kind in model.table.kinds() {
        let ty = script_type(model, kind);
        match ty.map_err(|cause| format!("the constant kind `{}` cannot be used: {cause}", kind.keyword())) {
            Err(message) if kind.opcode() >= FIRST_GAME_OPCODE => {
                problems.push(Problem::new(Code::BadConstantKind, None, message));
            }
            outcome => _ = literal_types.insert(kind.opcode(), outcome),
        }
    }
    model.literal_types = literal_types;
}

fn script_type(model: &Model, kind: &ConstantKind) -> Result<Type, String> {
    let path = kind.script_type();
    let primitive = |ty| primitive_kind(&model.table, ty).is_some_and(|it| it.opcode() == kind.opcode());
    let find = || match path.rsplit_once('.') {
        Some((class, name)) => model.scopes.types.get(model.find_class_by_text(ROOT, class)?, model.symbols.get(name)?),
        // These two are types of their own kinds in every dialect.
        None if primitive(ScalarType::Int64) => Some(Base::Int64),
        None if primitive(ScalarType::Double) => Some(Base::Double),
        None => model.find_type(ROOT, model.symbols.get(path)?),
    };
    let base = find().ok_or_else(|| format!("there is no type `{path}`"))?;
    match (base, kind.layout()) {
        _ if handler_of(kind).is_some() => {}
        (Base::Struct(id), layout) => {
            for part in layout {
                let member = model.symbols.get(part.name()).and_then(|name| model.struct_member(id, name));
                let member = member.ok_or_else(|| format!("`{path}` has no member `{}`", part.name()))?;
                if !model[member].ty.single().is_some_and(|base| holds(base, part.ty())) {
                    return Err(format!(
                        "`{path}.{}` is `{}`, not `{}`",
                        part.name(),
                        model.describe(model[member].ty),
                        part.ty()
                    ));
                }
            }
        }
        (_, [only]) if holds(base, only.ty()) => {}
        _ => return Err(format!("`{path}` is no struct, so it takes one component of its own type")),
    }
    Ok(Type::of(base))
}

fn holds(base: Base, scalar: ScalarType) -> bool {
    matches!(
        (base, scalar),
        (Base::Bool, ScalarType::Bool)
            | (Base::Byte | Base::Enum(_), ScalarType::Byte)
            | (Base::Int, ScalarType::Int)
            | (Base::Float, ScalarType::Float)
            | (Base::Int64, ScalarType::Int64)
            | (Base::Double, ScalarType::Double)
            | (Base::String, ScalarType::String)
            | (Base::Name, ScalarType::Name)
    )
}
