//! What the words before a declaration mean.

use crate::diagnostic::{Code, Problem};
use crate::model::Visibility;
use crate::syntax::{Function, Ident, Modifiers, sym};
use crate::unit::Unit;
use usc_format::package::{FieldFlags, FunctionFlags, FunctionKind, ParameterFlags, StateFlags};

/// Each game's engine adds modifiers of its own, so one that we do not know is no error.
pub fn unknown(unit: &Unit, word: Ident, what: &str) -> Problem {
    unit.problem(
        Code::UnknownModifier,
        word.span,
        format!("`{}` is not a known modifier of a {what}", unit.spelling(word.span)),
    )
}

pub fn field_flags(modifiers: &Modifiers) -> FieldFlags {
    let flag = |word: Ident| match word.symbol {
        sym::CONST => FieldFlags::CONST,
        sym::PRIVATE => FieldFlags::PRIVATE,
        sym::PROTECTED => FieldFlags::PROTECTED,
        sym::INSTANCED | sym::AUTOMATED => FieldFlags::INSTANCED,
        sym::CONFIG => FieldFlags::CONFIG,
        sym::GLOBALCONFIG => FieldFlags::CONFIG | FieldFlags::GLOBAL_CONFIG,
        sym::LOCALIZED => FieldFlags::LOCALIZED,
        sym::TRANSIENT => FieldFlags::TRANSIENT,
        sym::REPNOTIFY => FieldFlags::REPNOTIFY,
        _ => FieldFlags::empty(),
    };
    modifiers.words().map(flag).collect()
}

/// Who may read a variable, and who may write it.
pub fn visibility(modifiers: &Modifiers) -> (Visibility, Visibility) {
    let last = modifiers.words().rev().find_map(|word| match word.symbol {
        sym::PUBLIC => Some((Visibility::Public, Visibility::Public)),
        sym::PRIVATE => Some((Visibility::Private, Visibility::Private)),
        sym::PROTECTED => Some((Visibility::Protected, Visibility::Protected)),
        sym::PRIVATEWRITE => Some((Visibility::Public, Visibility::Private)),
        sym::PROTECTEDWRITE => Some((Visibility::Public, Visibility::Protected)),
        _ => None,
    });
    last.unwrap_or((Visibility::Public, Visibility::Public))
}

pub fn function_flags(modifiers: &Modifiers) -> FunctionFlags {
    let flag = |word: Ident| match word.symbol {
        sym::STATIC => FunctionFlags::STATIC,
        sym::FINAL => FunctionFlags::FINAL,
        sym::SINGULAR => FunctionFlags::SINGULAR,
        sym::NATIVE | sym::INTRINSIC | sym::DLLIMPORT => FunctionFlags::NATIVE,
        sym::LATENT => FunctionFlags::LATENT,
        sym::ITERATOR => FunctionFlags::ITERATOR,
        sym::EXEC => FunctionFlags::EXEC,
        sym::EVENT => FunctionFlags::EVENT,
        sym::PRIVATE => FunctionFlags::PRIVATE,
        sym::PROTECTED => FunctionFlags::PROTECTED,
        sym::COERCE => FunctionFlags::COERCE_RESULT,
        sym::SIMULATED => FunctionFlags::SIMULATED,
        sym::SERVER => FunctionFlags::SERVER,
        sym::CLIENT => FunctionFlags::CLIENT,
        _ => FunctionFlags::empty(),
    };
    let numbered = modifiers.number(&[sym::NATIVE, sym::INTRINSIC]).map(|_| FunctionFlags::NUMBERED);
    modifiers.words().map(flag).chain(numbered).collect()
}

pub fn state_flags(modifiers: &Modifiers) -> StateFlags {
    let flag = |word: Ident| match word.symbol {
        sym::AUTO => StateFlags::AUTO,
        sym::SIMULATED => StateFlags::SIMULATED,
        _ => StateFlags::empty(),
    };
    modifiers.words().map(flag).collect()
}

/// `None` if no word says what is declared.
pub fn function_kind(function: &Function) -> Option<FunctionKind> {
    let special = function.modifiers.words().find_map(|word| match word.symbol {
        sym::OPERATOR => Some(FunctionKind::Operator(function.precedence().unwrap_or(0).clamp(0, 255) as u8)),
        sym::PREOPERATOR => Some(FunctionKind::Prefix),
        sym::POSTOPERATOR => Some(FunctionKind::Postfix),
        sym::DELEGATE => Some(FunctionKind::Delegate),
        _ => None,
    });
    let is_plain = function.modifiers.has(sym::FUNCTION) || function.modifiers.has(sym::EVENT);
    special.or(is_plain.then_some(FunctionKind::Plain))
}

pub fn parameter_flags(modifiers: &Modifiers) -> ParameterFlags {
    let flag = |word: Ident| match word.symbol {
        sym::OUT | sym::REF => ParameterFlags::OUT,
        sym::OPTIONAL => ParameterFlags::OPTIONAL,
        sym::CONST => ParameterFlags::CONST,
        sym::COERCE => ParameterFlags::COERCE,
        sym::SKIP => ParameterFlags::SKIP,
        _ => ParameterFlags::empty(),
    };
    modifiers.words().map(flag).collect()
}
