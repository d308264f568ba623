//! Makes a literal of `keyword(components)`, wherever that is written.

use super::entities::Ty;
use super::literals::Literal;
use super::lookup::{Found, failure};
use super::tables::Model;
use crate::diagnostic::Code;
use crate::limits::{MAX_LITERAL_DEPTH, MAX_LITERAL_PARTS};
use crate::source::{Role, Span};
use crate::syntax::{Constant, fit, signed};
use usc_format::constant::{GAME_OPCODES, Handler, handler_of, is_packed, make_payload, scalar_type_of};
use usc_format::package::*;
use usc_format::value_text::number;
use usc_format::{ConstantKind, Scalar, ScalarType};

/// A constant kind, with the types that it has in this program.
#[derive(Clone, Debug)]
pub struct KindInfo {
    pub ty: Type,
    pub signature: KindSignature,
    /// Whether the game that this is a mod of already lists it.
    pub is_of_game: bool,
}

impl KindInfo {
    /// The payload of a literal that has one, unless the kind has a parse step.
    pub fn scalar_layout(&self) -> Option<Vec<usc_format::Component>> {
        let part = |it: &KindComponent| Some(usc_format::Component::new(&it.name, scalar_type_of(it.ty.single()?)?));
        self.signature.components.iter().map(part).collect::<Option<_>>().filter(|_| !self.signature.repeats)
    }
}

/// What is written between two commas.
pub enum Component {
    Absent,
    /// Something that is only known when the code runs.
    Variable(Span),
    /// Text in defaults that is no value.
    Unreadable(Span),
    Literal(Literal, Span),
}

/// Whether the kind's handler is a function of a script or of the host.
pub fn has_function_handler(kind: &ConstantKind) -> bool {
    matches!(handler_of(kind), Some(Handler::Script(_) | Handler::Function(_)))
}

/// Whether the real engines have the kind, as they have `vect`.
pub fn is_of_an_engine(kind: &ConstantKind) -> bool {
    kind.engine_opcode().is_some() && !GAME_OPCODES.contains(&kind.opcode())
}

impl Literal {
    /// How many literals it is made of, and how deep they lie.
    pub fn extent(&self) -> (usize, usize) {
        let Literal::Composed(_, components) = self else { return (1, 0) };
        let extents = components.iter().map(Literal::extent);
        extents.fold((1, 1), |(parts, depth), inner| (parts + inner.0, depth.max(inner.1 + 1)))
    }
}

impl Model {
    pub fn kind_info(&self, opcode: u8) -> Option<&KindInfo> {
        self.kinds.get(&opcode)?.as_ref().ok()
    }

    /// The type of the component at this position.
    pub fn component_type(&self, kind: &ConstantKind, position: usize) -> Option<Type> {
        Some(self.kind_info(kind.opcode())?.signature.component(position)?.ty)
    }

    /// Each as in `Vector2D... Points`.
    pub fn components_text(&self, signature: &KindSignature) -> Vec<String> {
        signature.components_text(|ty| self.describe(ty))
    }

    /// Whether a value of one type is one of the other as it is. Unlike code, it keeps enums apart.
    pub fn stands_for(&self, from: Type, to: Type) -> bool {
        from.shape == to.shape
            && self.cost_unchanged(from.base, to.base).is_some()
            && (from == to || !matches!(to.base, Base::Enum(_)))
    }

    /// Whether `keyword(...)` calls this function of its name. The real engines' own keywords never do.
    pub fn hides_keyword(&self, function: FunctionId, kind: &ConstantKind) -> bool {
        !is_of_an_engine(kind) && self[self[function].class].origin.role != Role::BuiltIn
    }

    /// Whether the test holds for the kind of the literal, or for that of a part of it.
    pub fn has_kind(&self, literal: &Literal, test: fn(&ConstantKind) -> bool) -> bool {
        let holds = |opcode| self.table.by_opcode(opcode).is_some_and(test);
        match literal {
            Literal::Constant(constant) => holds(constant.opcode),
            Literal::Composed(opcode, parts) => holds(*opcode) || parts.iter().any(|part| self.has_kind(part, test)),
            _ => false,
        }
    }

    /// The value of a literal that has no keyword.
    fn scalar_in<'l>(&self, literal: &'l Literal) -> Option<&'l Scalar> {
        let Literal::Constant(constant) = literal else { return None };
        constant.scalar(&self.table)
    }

    /// A number, or a constant that is one, with a `-` before it.
    pub fn negated(&self, literal: &Literal) -> Option<Literal> {
        Some(self.bare(signed(self.scalar_in(literal)?, true)?))
    }

    pub fn keyword_literal(
        &self,
        from: ClassId,
        kind: &ConstantKind,
        written: &[Component],
        span: Span,
    ) -> Found<Literal> {
        let keyword = kind.keyword();
        let problem = |span, message: String| self.problem(from, Code::BadLiteral, span, message);
        let info = match self.kinds.get(&kind.opcode()) {
            Some(Ok(info)) => info,
            Some(Err(None)) => return Err(None),
            Some(Err(Some(fault))) => return failure(self.problem(from, Code::BadConstantKind, span, fault)),
            None => return failure(problem(span, format!("a `{keyword}` cannot be the length of an array"))),
        };
        let signature = &info.signature;
        let form = || format!("write `{keyword}({})`", self.components_text(signature).join(", "));
        if let Some(message) = signature.count_problem(keyword, written.len(), |ty| self.describe(ty)) {
            return failure(problem(span, message).help(form()));
        }
        let mut components = Vec::new();
        for (given, KindComponent { name, ty }) in written.iter().zip((0..).map_while(|at| signature.component(at))) {
            let wanted = self.describe(*ty);
            let misfit = |span| {
                let given = self.spelling(from, span);
                let message =
                    format!("the component `{name}` of `{keyword}` is `{wanted}`, and `{given}` does not fit that");
                failure(problem(span, message).help(form()))
            };
            components.push(match *given {
                Component::Unreadable(span) => return misfit(span),
                Component::Absent => {
                    let message = format!("this `{keyword}` lacks the component `{wanted} {name}`");
                    return failure(problem(span, message).help(form()));
                }
                Component::Variable(span) => {
                    let message = format!("the component `{name}` of `{keyword}` must be a literal or a constant");
                    let help = format!("to build the value from variables, {}", self.way_from_variables(kind));
                    return failure(problem(span, message).help(help));
                }
                Component::Literal(ref literal, _) if self.type_of_literal(literal) == Ty::Unknown => return Err(None),
                Component::Literal(ref literal, span) => {
                    let fitted = self.wide_number(from, span, *ty).or_else(|| self.fitted(literal, *ty));
                    let Some(fitted) = fitted else { return misfit(span) };
                    if signature.is_parsed && self.scalar_in(&fitted).is_none() {
                        let message = format!("`{keyword}` has a parse step, so `{name}` must be a plain `{wanted}`");
                        return failure(problem(span, message));
                    }
                    fitted
                }
            });
        }
        self.assembled(kind, info, components).map_err(|message| Some(Box::new(problem(span, message))))
    }

    /// Scalars are packed into a payload, and anything else stays a list of literals.
    fn assembled(&self, kind: &ConstantKind, info: &KindInfo, components: Vec<Literal>) -> Result<Literal, String> {
        let scalar = |component| self.scalar_in(component).cloned();
        let is_whole = info.scalar_layout().is_some_and(|layout| layout.len() == components.len());
        if let Some(scalars) = components.iter().map(scalar).collect::<Option<_>>().filter(|_| is_whole) {
            let payload = if is_packed(kind) { make_payload(kind, scalars) } else { Ok(scalars) };
            let payload = payload.map_err(|reason| format!("this is no valid `{}`: {reason}", kind.keyword()))?;
            return Ok(Literal::Constant(Constant { opcode: kind.opcode(), payload: payload.into(), is_bits: false }));
        }
        let literal = Literal::Composed(kind.opcode(), components);
        match literal.extent() {
            (parts, _) if parts > MAX_LITERAL_PARTS => Err(format!("a literal has at most {MAX_LITERAL_PARTS} parts")),
            (_, depth) if depth > MAX_LITERAL_DEPTH => Err(format!("literals nest at most {MAX_LITERAL_DEPTH} deep")),
            _ => Ok(literal),
        }
    }

    /// A number for a component of 64 bits keeps all its digits, with or without a suffix.
    fn wide_number(&self, from: ClassId, span: Span, ty: Type) -> Option<Literal> {
        let base = ty.single().filter(|base| matches!(base, Base::Int64 | Base::Double))?;
        let text = Some(self.spelling(from, span)).filter(|text| !text.starts_with(char::is_alphabetic))?;
        let (value, None) = number(text, base)? else { return None };
        Some(self.bare(value))
    }

    /// The literal as a value of the type, if that loses nothing.
    fn fitted(&self, literal: &Literal, ty: Type) -> Option<Literal> {
        let scalar = match *literal {
            Literal::Constant(ref constant) => constant.scalar(&self.table).cloned(),
            Literal::EnumValue(_, value) => Some(Scalar::Int(value.into())),
            Literal::Enum(_) => return None,
            _ => None,
        };
        if let Some((scalar, wanted)) = scalar.zip(ty.single().and_then(scalar_type_of)) {
            let fitted = match (scalar, wanted) {
                (Scalar::Float(float), ScalarType::Double) => Scalar::Double(float.into()),
                (scalar, _) => fit(&scalar, wanted)?,
            };
            return Some(self.bare(fitted));
        }
        let fits = match self.type_of_literal(literal) {
            Ty::Of(own) => self.stands_for(own, ty),
            own => self.cost(own, ty).is_some(),
        };
        fits.then(|| literal.clone())
    }

    /// What to do in place of a literal, such as "use `vect2d(x, y)`".
    pub fn way_from_variables(&self, kind: &ConstantKind) -> String {
        match (kind.constructor(), self.kind_info(kind.opcode()).and_then(|info| info.signature.handler)) {
            (Some(call), _) => format!("use `{call}`"),
            (None, Some(it)) => format!("call `class'{}'.static.{}`", self[it.class].name, self[it.function].name),
            (None, None) if handler_of(kind).is_some() => "call a function".to_owned(),
            (None, None) => "assign the members one by one".to_owned(),
        }
    }
}
