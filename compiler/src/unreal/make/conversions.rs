//! Writes conversions and casts.

use super::code::Emitter;
use super::expressions::Access;
use crate::model::{Literal, Ty};
use crate::syntax::sym;
use crate::typed::{Conversion, ExprId, ExprKind};
use usc_format::Scalar;
use usc_format::package::Base;
use usc_unreal::{Cast, Name, Op, Reference, Token};

/// The types between which the engine converts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Byte,
    Int,
    Bool,
    Float,
    String,
    Name,
    Vector,
    Rotator,
    Object,
    Interface,
    Delegate,
    Other,
}

macro_rules! casts {
    ($($from:ident { $($to:ident $cast:ident),* })*) => {
        fn cast_between(from: Kind, to: Kind) -> Option<Cast> {
            match (from, to) {
                $($((Kind::$from, Kind::$to) => Some(Cast::$cast),)*)*
                _ => None,
            }
        }
    };
}

casts! {
    Byte { Int ByteToInt, Bool ByteToBool, Float ByteToFloat, String ByteToString }
    Int { Byte IntToByte, Bool IntToBool, Float IntToFloat, String IntToString }
    Bool { Byte BoolToByte, Int BoolToInt, Float BoolToFloat, String BoolToString }
    Float { Byte FloatToByte, Int FloatToInt, Bool FloatToBool, String FloatToString }
    String { Byte StringToByte, Int StringToInt, Bool StringToBool, Float StringToFloat, Name StringToName }
    String { Vector StringToVector, Rotator StringToRotator }
    Name { Bool NameToBool, String NameToString }
    Vector { Bool VectorToBool, Rotator VectorToRotator, String VectorToString }
    Rotator { Bool RotatorToBool, Vector RotatorToVector, String RotatorToString }
    Object { Bool ObjectToBool, String ObjectToString }
    Interface { Bool InterfaceToBool, String InterfaceToString, Object InterfaceToObject }
    Delegate { String DelegateToString }
}

impl Emitter<'_, '_> {
    fn kind(&self, ty: Ty) -> Kind {
        let model = self.maker.model;
        match ty.single() {
            None if ty == Ty::None => Kind::Object,
            None | Some(Base::Int64 | Base::Double | Base::Array(_) | Base::Map(_)) => Kind::Other,
            Some(Base::Byte | Base::Enum(_)) => Kind::Byte,
            Some(Base::Int) => Kind::Int,
            Some(Base::Bool) => Kind::Bool,
            Some(Base::Float) => Kind::Float,
            Some(Base::String) => Kind::String,
            Some(Base::Name) => Kind::Name,
            Some(Base::Object(class)) if model[class].is_interface() => Kind::Interface,
            Some(Base::Object(_) | Base::Class(_)) => Kind::Object,
            Some(Base::Delegate(_)) => Kind::Delegate,
            Some(Base::Struct(id)) => match model.struct_lineage(id).last().map(|root| model[root].name.symbol) {
                Some(sym::VECTOR) => Kind::Vector,
                Some(sym::ROTATOR) => Kind::Rotator,
                _ => Kind::Other,
            },
        }
    }

    /// `id` is the conversion itself.
    pub fn convert(&mut self, value: ExprId, conversion: Conversion, is_written: bool, id: ExprId, access: Access) {
        let wanted = self.expressions[id].ty;
        let value = match self.expressions[value].kind {
            // The checker takes an enum through `int`, so that our own VM prints its number.
            ExprKind::Convert { value: inner, is_written: false, .. }
                if wanted.single() == Some(Base::String)
                    && matches!(self.expressions[inner].ty.single(), Some(Base::Enum(_))) =>
            {
                inner
            }
            _ => value,
        };
        let own = self.expressions[value].ty;
        if self.is_ue3() && !is_written && self.retyped(value, id) {
            return;
        }
        let (from, to) = (self.kind(own), self.kind(wanted));
        let span = self.expressions[id].span;
        match (wanted.single(), from) {
            (Some(Base::Delegate(_)), Kind::Object) => {
                self.op_for(Op::DelegateProperty, id, "delegates");
                self.code.push(Token::Name(Name::default()));
                if self.is_ue3() {
                    self.code.push(Token::Object(Reference::NONE));
                }
                return;
            }
            (Some(Base::Name), Kind::Object) if own == Ty::None => {
                self.code.op(Op::NameConst);
                return self.code.push(Token::Name(Name::default()));
            }
            (Some(Base::Object(class)), Kind::Object | Kind::Interface) if is_written => {
                let class = self.maker.use_class(class, self.class, span);
                self.op_on(Op::DynamicCast, class);
                self.leave_interface(from);
            }
            (Some(Base::Class(limit)), Kind::Object | Kind::Interface) if is_written => {
                let limit = self.maker.use_class(limit, self.class, span);
                self.op_on(Op::MetaCast, limit);
                self.leave_interface(from);
            }
            (Some(Base::Object(interface)), Kind::Object) if to == Kind::Interface => {
                self.op_on(Op::InterfaceCast, self.maker.paths.class(interface));
            }
            _ if from == to && (conversion != Conversion::Computed || from != Kind::Other) => {
                return self.accessed(value, access);
            }
            _ => match cast_between(from, to).filter(|cast| cast.exists_in(self.maker.engine)) {
                Some(cast) => self.code.cast(cast),
                None => {
                    let [own, wanted] = [own, wanted].map(|ty| self.maker.model.describe(ty));
                    self.refuse(id, format!("the engine cannot convert `{own}` to `{wanted}`"));
                }
            },
        }
        self.accessed(value, Access::Variable);
    }

    /// Writes the value in the type of its conversion `id`, where UE3 needs no cast for that. Says whether it did.
    fn retyped(&mut self, value: ExprId, id: ExprId) -> bool {
        let (own, wanted) = (self.expressions[value].ty, self.expressions[id].ty);
        let written = &self.expressions[self.unconverted(value)];
        let is_float = matches!(written.kind, ExprKind::Literal(_)) && written.ty == wanted;
        match (&self.expressions[value].kind, own.single(), wanted.single()) {
            (&ExprKind::Literal(Literal::EnumValue(_, number)), _, Some(Base::Int)) => {
                self.scalar(&Scalar::Int(number.into()), id);
            }
            // A float that starts a longer expression stays one, though a byte is wanted in the end.
            (_, Some(Base::Byte), Some(Base::Float)) if is_float => self.expr(self.unconverted(value)),
            (ExprKind::Literal(_), Some(Base::Int), Some(Base::Byte)) if self.fits_byte(value) => self.as_byte(value),
            (&ExprKind::Conditional { condition, when_true, when_false }, Some(Base::Int), Some(Base::Byte))
                if self.fits_byte(when_true) && self.fits_byte(when_false) =>
            {
                self.conditional(condition, [when_true, when_false], Self::as_byte);
            }
            (.., Some(Base::Object(_))) if own == Ty::None => self.code.op(Op::NoObject),
            _ => return false,
        }
        true
    }

    fn int_literal(&self, id: ExprId) -> Option<i32> {
        let expr = &self.expressions[self.unconverted(id)];
        match &expr.kind {
            ExprKind::Literal(literal) if matches!(expr.ty.single(), Some(Base::Int | Base::Byte)) => {
                self.maker.model.int_of(literal)
            }
            _ => None,
        }
    }

    fn fits_byte(&self, id: ExprId) -> bool {
        self.int_literal(id).is_some() || self.kind(self.expressions[self.unconverted(id)].ty) == Kind::Byte
    }

    /// For what [fits](Self::fits_byte). UE3 keeps the low bits of any literal.
    fn as_byte(&mut self, id: ExprId) {
        match self.int_literal(id) {
            Some(int) => self.scalar(&Scalar::Byte(int as u8), id),
            None => self.expr(self.unconverted(id)),
        }
    }

    /// Writes a literal operand as UE3 does, which lets it follow the type of the `left` one. Says whether it did.
    pub fn literal_beside(&mut self, left: ExprId, operand: ExprId) -> bool {
        let (left, literal) = (self.unconverted(left), self.unconverted(operand));
        let (left_type, wanted) = (self.expressions[left].ty, self.expressions[operand].ty);
        let ExprKind::Literal(ref value) = self.expressions[literal].kind else { return false };
        match (self.kind(left_type), self.kind(wanted), left_type.single()) {
            _ if !self.is_ue3() => return false,
            (Kind::Byte, Kind::Int, _) => {
                // A named constant does not follow.
                let spelling = self.maker.model.spelling(self.class, self.expressions[literal].anchor);
                let is_number = spelling.starts_with(|it: char| it.is_ascii_digit());
                let number = match value {
                    Literal::EnumValue(_, number) => Some(*number),
                    _ => self.int_literal(literal).and_then(|int| u8::try_from(int).ok()).filter(|_| is_number),
                };
                let Some(number) = number else { return false };
                self.code.cast(Cast::ByteToInt);
                self.scalar(&Scalar::Byte(number), operand);
            }
            (Kind::Interface, Kind::Interface, Some(Base::Object(interface))) if matches!(value, Literal::None) => {
                self.op_on(Op::InterfaceCast, self.maker.paths.class(interface));
                self.code.op(Op::NoObject);
            }
            _ => return false,
        }
        true
    }

    fn leave_interface(&mut self, from: Kind) {
        if from == Kind::Interface {
            self.code.cast(Cast::InterfaceToObject);
        }
    }
}
