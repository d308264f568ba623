//! Writes literals. One of a kind such as `vect` has the opcode that its row or the project gives it.

use super::code::Emitter;
use crate::diagnostic::Code;
use crate::model::Literal;
use crate::pipeline::Options;
use crate::syntax::Constant;
use crate::typed::ExprId;
use crate::unreal::assets::Lookup;
use crate::unreal::paths::engine_of;
use usc_format::constant::{Handler, component_texts, handler_of, is_packed};
use usc_format::{ConstantKind, Scalar, ScalarType};
use usc_unreal::{AddedOpcode, Op, Operand, Reference, Token};

fn engine_opcode(kind: &ConstantKind, options: &Options) -> Option<u8> {
    let stated = options.engine_opcodes.iter().rfind(|(keyword, _)| keyword.eq_ignore_ascii_case(kind.keyword()));
    stated.map(|&(_, opcode)| opcode).or(kind.engine_opcode())
}

fn operands_of(kind: &ConstantKind) -> Vec<Operand> {
    let operand = |ty| match ty {
        ScalarType::Int => Operand::Int,
        ScalarType::Float => Operand::Float,
        ScalarType::String => Operand::Text,
        ScalarType::Name => Operand::Name,
        _ => Operand::Byte,
    };
    if is_packed(kind) {
        return kind.layout().iter().map(|part| operand(part.ty())).collect();
    }
    let other = |repeats| if repeats { Operand::Arguments } else { Operand::Expr };
    component_texts(kind).iter().map(|it| it.scalar().map_or(other(it.repeats), operand)).collect()
}

/// The opcodes that a studio has added to its engine, or why one of them cannot be.
pub fn added_opcodes(options: &Options) -> Result<Vec<AddedOpcode>, String> {
    if let Some((keyword, _)) = options.engine_opcodes.iter().find(|(it, _)| options.constants.by_keyword(it).is_none())
    {
        return Err(format!("`engine-opcodes` names `{keyword}`, which is no kind of constant"));
    }
    let engine = engine_of(options.dialect);
    let mut added = Vec::<AddedOpcode>::new();
    for kind in (0..=u8::MAX).filter_map(|opcode| options.constants.by_opcode(opcode)) {
        let (Some(code), operands) = (engine_opcode(kind, options), operands_of(kind)) else { continue };
        if let Some(Handler::Script(_)) = handler_of(kind) {
            return Err(format!(
                "`{}` cannot have an opcode in the engine, since its handler is a script",
                kind.keyword()
            ));
        }
        let stock =
            Op::decode(code, engine).filter(|op| [Op::VectorConst, Op::RotationConst, Op::RangeConst].contains(op));
        if stock.and_then(|op| op.encoding(engine)).is_some_and(|(_, own)| own == operands) {
            continue;
        }
        let rival = added.iter().find(|other| other.code == code).map(|other| format!("`{}`", other.mnemonic));
        if let Some(owner) = rival.or_else(|| Op::owner_of(code, engine)) {
            return Err(format!(
                "`{}` cannot have the opcode {code:#04X}, which the engine uses for {owner}",
                kind.keyword()
            ));
        }
        added.push(AddedOpcode { code, mnemonic: kind.mnemonic().to_owned(), operands });
    }
    Ok(added)
}

fn is_narrow(text: &str) -> bool {
    text.chars().all(|character| u8::try_from(character).is_ok())
}

impl Emitter<'_, '_> {
    pub fn literal(&mut self, literal: &Literal, id: ExprId) {
        let (model, span) = (self.maker.model, self.expressions[id].anchor);
        let object = match *literal {
            Literal::Constant(ref constant) => return self.constant(constant, id),
            Literal::Composed(opcode, ref components) => return self.composed(opcode, components, id),
            Literal::EnumValue(_, value) => return self.scalar(&Scalar::Byte(value), id),
            Literal::None => return self.code.op(Op::NoObject),
            Literal::Class(class) => self.maker.use_class(class, self.class, span),
            Literal::Enum(enumeration) => self.maker.paths.enumeration(enumeration),
            Literal::Asset(class, _) if model.is_asset_class(class) => self.maker.use_class(class, self.class, span),
            Literal::Asset(class, ref path) => match self.maker.assets.find(model, class, path) {
                Lookup::Found(object) | Lookup::Trusted(object) => object,
                Lookup::Missing(message, hint) => {
                    self.maker
                        .problems
                        .push(model.problem(self.class, Code::UnknownAsset, span, message).maybe_help(hint));
                    Reference::NONE
                }
            },
        };
        self.op_on(Op::ObjectConst, object);
    }

    fn constant(&mut self, constant: &Constant, id: ExprId) {
        let model = self.maker.model;
        if let Some(scalar) = constant.scalar(&model.table) {
            return self.scalar(scalar, id);
        }
        if self.start_literal(constant.opcode, id).is_some() {
            for part in constant.payload.iter() {
                self.part(part, id);
            }
        }
    }

    /// A scalar is written as in a payload, and any other component as an expression.
    fn composed(&mut self, opcode: u8, components: &[Literal], id: ExprId) {
        let Some(operands) = self.start_literal(opcode, id) else { return };
        let table = &self.maker.model.table;
        for (at, component) in components.iter().enumerate() {
            match (operands.get(at), component) {
                (None | Some(Operand::Expr | Operand::Arguments), _) => self.literal(component, id),
                (_, Literal::Constant(constant)) if let Some(scalar) = constant.scalar(table) => self.part(scalar, id),
                _ => self.refuse(id, "in the engine, a component that is a number or a text cannot be another literal"),
            }
        }
        if operands.last() == Some(&Operand::Arguments) {
            self.code.op(Op::EndFunctionParms);
        }
    }

    /// Writes the engine's opcode for a kind, if it has one, and says what must follow.
    fn start_literal(&mut self, opcode: u8, id: ExprId) -> Option<Vec<Operand>> {
        let model = self.maker.model;
        let kind = model.table.by_opcode(opcode)?;
        let Some(opcode) = engine_opcode(kind, self.maker.options) else {
            let mut help = model.way_from_variables(kind);
            if !matches!(handler_of(kind), Some(Handler::Script(_))) {
                help += "; or, if your engine has an opcode for it, put that under `[engine-opcodes]` in usc.toml";
            }
            let message = format!("a stock engine has no `{}` literal", kind.keyword());
            let problem = model.problem(self.class, Code::BadConstantKind, self.expressions[id].anchor, message);
            self.maker.problems.push(problem.help(help));
            return None;
        };
        self.code.push(Token::Byte(opcode));
        Some(operands_of(kind))
    }

    fn part(&mut self, part: &Scalar, id: ExprId) {
        if matches!(part, Scalar::String(text) if !is_narrow(text)) {
            self.refuse(id, "in the engine, a string in a constant has only the characters of Latin-1");
        }
        self.operand(part, id);
    }

    pub fn scalar(&mut self, scalar: &Scalar, id: ExprId) {
        match *scalar {
            Scalar::Bool(truth) => return self.code.op(if truth { Op::True } else { Op::False }),
            Scalar::Int(0) => return self.code.op(Op::IntZero),
            Scalar::Int(1) => return self.code.op(Op::IntOne),
            Scalar::Int(small @ 2..=255) => {
                self.code.op(Op::IntConstByte);
                return self.code.push(Token::Byte(small as u8));
            }
            Scalar::Int(_) => self.code.op(Op::IntConst),
            Scalar::Float(_) => self.code.op(Op::FloatConst),
            Scalar::String(ref text) => {
                self.code.op(if is_narrow(text) { Op::StringConst } else { Op::UnicodeStringConst })
            }
            Scalar::Name(_) => self.code.op(Op::NameConst),
            _ => self.code.op(Op::ByteConst),
        }
        self.operand(scalar, id);
    }

    fn operand(&mut self, scalar: &Scalar, id: ExprId) {
        let token = match *scalar {
            Scalar::Bool(truth) => Token::Byte(truth.into()),
            Scalar::Byte(byte) => Token::Byte(byte),
            Scalar::Int(int) => Token::Int(int),
            Scalar::Float(float) => Token::Float(float),
            Scalar::String(ref text) if text.contains('\0') => {
                return self.refuse(id, "the engine ends a string at a zero");
            }
            Scalar::String(ref text) if is_narrow(text) => Token::Text(text.clone()),
            Scalar::String(ref text) => Token::WideText(text.clone()),
            Scalar::Name(ref text) => Token::Name(if text.is_empty() { "None" } else { text }.into()),
            _ => return self.refuse(id, "the engine has no such constant"),
        };
        self.code.push(token);
    }
}
