//! Evaluates what is known without running anything: literals, constants and the lengths of arrays.

use super::entities::*;
use super::kinds::Component;
use super::lookup::{Found, failure};
use super::tables::{Model, ROOT};
use crate::diagnostic::{Among, Code};
use crate::dialect::Feature;
use crate::limits::MAX_ARRAY_LENGTH;
use crate::limits::with_stack;
use crate::source::Span;
use crate::syntax::{Call, Constant, Expr, ExprKind, Ident, Path, TypeExpr, signed, sym};
use usc_format::package::*;
use usc_format::{ConstantKind, Scalar};

/// How many constants may name one another in a row. A circle of them ends here.
const MAX_INDIRECTIONS: u32 = 32;

#[derive(Clone, Debug)]
pub enum Literal {
    Constant(Constant),
    /// The opcode of a kind, and components that are not all scalars.
    Composed(u8, Vec<Literal>),
    None,
    Class(ClassId),
    Enum(EnumId),
    EnumValue(EnumId, u8),
    Asset(ClassId, String),
}

impl Model {
    /// The meaning of `Class'Path'`.
    pub fn object_literal(&self, from: ClassId, class: Ident, path_span: Span) -> Found<Literal> {
        let path = self.spelling(from, path_span).trim();
        let name = path.rsplit('.').next().unwrap_or_default();
        let symbol = self.symbols.get(name);
        let (found, what) = match class.symbol {
            _ if path.eq_ignore_ascii_case("None") => return Ok(Literal::None),
            sym::CLASS | sym::ENUM if symbol == Some(sym::NONE) => return Ok(Literal::None),
            sym::CLASS => (self.class_of_literal(from, path).map(Literal::Class), "class"),
            sym::ENUM => (symbol.and_then(|name| self.enum_of_literal(from, path, name)).map(Literal::Enum), "enum"),
            _ => {
                let stated = self.resolve_class(from, &Path { qualifiers: Vec::new(), name: class })?;
                return Ok(match self.is_asset_class(stated) {
                    true => Literal::Asset(self.find_asset(from, stated, path, path_span)?, path.to_owned()),
                    false if symbol == Some(sym::NONE) => Literal::None,
                    false => Literal::Asset(stated, path.to_owned()),
                });
            }
        };
        found.ok_or_else(|| {
            let problem = self.problem(from, Code::UnknownType, path_span, format!("there is no {what} `{path}`"));
            let is_explained =
                self[from].is_incomplete || symbol.is_some_and(|symbol| self.may_be_hidden(from, symbol));
            (!is_explained).then(|| Box::new(problem.misspelt(name, Among::Types)))
        })
    }

    /// Of several enums with one name, UT99 takes the first that it has read, however near another is.
    fn enum_of_literal(&self, from: ClassId, path: &str, name: crate::syntax::Symbol) -> Option<EnumId> {
        let stated = path.rsplit_once('.').and_then(|(class, _)| self.find_class_by_text(from, class));
        if let Some(Base::Enum(id)) = stated.and_then(|class| self.scopes.types.get(class, name)) {
            return Some(id);
        }
        let nearest = self.find_enum(from, name)?;
        if !self[from].dialect.has(Feature::Laxity) {
            return Some(nearest);
        }
        let is_own = |class: ClassId| self[class].package == self[from].package;
        let order_of_reading = |&id: &EnumId| {
            let steps = self.lineage(self[id].class).map(|it| (is_own(it), self[it].name.text.to_ascii_lowercase()));
            (is_own(self[id].class), Vec::from_iter(Vec::from_iter(steps).into_iter().rev()))
        };
        let is_read = |class: ClassId| is_own(class) || self[class].origin.role == crate::source::Role::Dependency;
        let rivals = self.scopes.all_types.get(&name)?.iter().filter_map(|&base| match base {
            Base::Enum(id) if is_read(self[id].class) => Some(id),
            _ => None,
        });
        [nearest].into_iter().chain(rivals).min_by_key(order_of_reading)
    }

    /// UT99 needs the package of a path to exist, but then takes a class of that name from any package.
    fn class_of_literal(&self, from: ClassId, path: &str) -> Option<ClassId> {
        self.find_class_by_text(from, path).or_else(|| {
            let (package, name) = path.split_once('.').filter(|_| self[from].dialect.has(Feature::Laxity))?;
            self.find_class_by_text(from, name).filter(|_| self.scopes.packages.contains(&package.to_ascii_lowercase()))
        })
    }

    /// `Unknown` for a literal of a kind that this program cannot use.
    pub fn type_of_literal(&self, literal: &Literal) -> Ty {
        match *literal {
            Literal::Constant(Constant { opcode, .. }) | Literal::Composed(opcode, _) => {
                self.kind_info(opcode).map_or(Ty::Unknown, |kind| kind.ty.into())
            }
            Literal::None => Ty::None,
            Literal::Class(class) => Base::Class(class).into(),
            Literal::Enum(_) => Base::Object(ROOT).into(),
            Literal::EnumValue(id, _) => Base::Enum(id).into(),
            Literal::Asset(class, _) => Base::Object(class).into(),
        }
    }

    /// Why the program cannot use the constant's kind, unless that is already reported.
    pub fn fault_of_kind(&self, constant: &Constant) -> Option<&String> {
        self.kinds.get(&constant.opcode)?.as_ref().err()?.as_ref()
    }

    /// A constant's value, from its source. The error is the constant's own.
    pub fn evaluate_const(&self, index: usize) -> Found<Literal> {
        self.const_at_depth(index, 0)
    }

    fn const_at_depth(&self, index: usize, depth: u32) -> Found<Literal> {
        let declared = &self.declared.consts[index];
        match self.const_syntax(index) {
            _ if let Some(value) = declared.early_value.get() => Ok(value.clone()),
            Some(value) => {
                let value = self.evaluate(declared.class, value, depth)?;
                Ok(declared.early_value.get_or_init(|| value).clone())
            }
            None => declared.value.clone().ok_or(None),
        }
    }

    /// The type of a variable, with its length if it is a static array.
    pub fn resolve_variable_type(&self, from: ClassId, ty: &TypeExpr, length: Option<&Expr>) -> Found<Type> {
        let element = self.resolve_type(from, ty)?;
        let Some(length) = length else { return Ok(element) };
        let unit = self.unit(from);
        let refusal = match (self.array_length(from, length)?, element.single()) {
            (count @ 1..=MAX_ARRAY_LENGTH, None) if unit.dialect.has(Feature::NestedArrays) => {
                return Ok(Type { base: self.resolve_held(from, ty)?, shape: Shape::Fixed(count as u32) });
            }
            (_, None)
                if unit.dialect.has(Feature::StrictArrayNesting)
                    && !unit.is_lenient
                    && let Some(problem) = unit.lacks(Feature::NestedArrays, length.span) =>
            {
                return failure(problem);
            }
            (_, Some(Base::Bool)) => "there are no static arrays of `bool`; use `byte`".to_owned(),
            (count @ 1..=MAX_ARRAY_LENGTH, _) => return Ok(Type { shape: Shape::Fixed(count as u32), ..element }),
            (count, _) => format!("a static array has from 1 to {MAX_ARRAY_LENGTH} elements, not {count}"),
        };
        failure(self.problem(from, Code::BadDeclaration, length.span, refusal))
    }

    pub fn array_length(&self, from: ClassId, length: &Expr) -> Found<i32> {
        self.length(from, length, 0)
    }

    fn length(&self, from: ClassId, length: &Expr, depth: u32) -> Found<i32> {
        if let Some(count) = length.last_name().and_then(|name| self.enum_count(self.find_enum(from, name.symbol)?)) {
            return Ok(count);
        }
        let int = self.int_of(&self.evaluate(from, length, depth)?);
        int.map_or_else(
            || failure(self.problem(from, Code::TypeMismatch, length.span, "an array's length must be an `int`")),
            Ok,
        )
    }

    pub fn int_of(&self, literal: &Literal) -> Option<i32> {
        match literal {
            Literal::EnumValue(_, value) => Some(i32::from(*value)),
            Literal::Constant(constant) => match constant.scalar(&self.table)? {
                Scalar::Int(int) => Some(*int),
                Scalar::Float(float) if float.fract() == 0.0 => Some(*float as i32),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn bare(&self, value: Scalar) -> Literal {
        Literal::Constant(Constant::bare(&self.table, value))
    }

    /// One more than the highest number. An enum has none until its values are numbered.
    fn enum_count(&self, id: EnumId) -> Option<i32> {
        Some(self[id].values.len() as i32).filter(|&count| count > 0)
    }

    /// `E.VALUE` or `E.EnumCount`.
    pub fn enum_member(&self, from: ClassId, owner: &Expr, member: Ident) -> Option<Literal> {
        let id = self.find_enum(from, owner.last_name()?.symbol)?;
        if member.symbol == sym::ENUMCOUNT {
            return Some(self.bare(Scalar::Int(self.enum_count(id)?)));
        }
        self[id].value(self.spelling(from, member.span)).map(|value| Literal::EnumValue(id, value))
    }

    /// The value of a constant expression.
    pub fn constant_value(&self, from: ClassId, expr: &Expr) -> Found<Literal> {
        self.evaluate(from, expr, 0)
    }

    pub(super) fn evaluate(&self, from: ClassId, expr: &Expr, depth: u32) -> Found<Literal> {
        if depth > MAX_INDIRECTIONS {
            let message =
                format!("this value depends on itself, or on more than {MAX_INDIRECTIONS} constants in a row");
            return failure(self.problem(from, Code::Cycle, expr.span, message));
        }
        let value = match &expr.kind {
            ExprKind::Broken => Some(Err(None)),
            ExprKind::Constant(id) => Some(Ok(Literal::Constant(self.unit(from).constant_at(*id, expr.span)))),
            ExprKind::Object(class, path) => Some(self.object_literal(from, *class, *path)),
            ExprKind::Name(name) if name.symbol == sym::NONE => Some(Ok(Literal::None)),
            ExprKind::Name(name) => self.named_constant(from, *name, depth).or_else(|| {
                let typed = self.spelling(from, name.span);
                let problem =
                    self.problem(from, Code::UnknownName, name.span, format!("there is no constant `{typed}`"));
                Some(failure(problem.misspelt(typed, Among::Variables(from))))
            }),
            ExprKind::Member(owner, name) => {
                self.enum_member(from, owner, *name).map(Ok).or_else(|| match self.holder(from, owner)? {
                    Base::Object(class) | Base::Class(class) => self.named_constant(class, *name, depth),
                    _ => None,
                })
            }
            ExprKind::Prefix(sign, number) => self.signed_number(from, *sign, number).map(|value| Ok(self.bare(value))),
            ExprKind::Call(call) if let Some(kind) = self.table.by_keyword(self.spelling(from, call.name.span)) => {
                call.receiver.is_none().then(|| self.literal_of_call(from, kind, call, expr.span, depth))
            }
            ExprKind::Call(call) => self.built_in(from, call, depth),
            _ => None,
        };
        value.unwrap_or_else(|| with_stack(|| self.computed(from, expr, depth)))
    }

    fn literal_of_call(
        &self,
        from: ClassId,
        kind: &ConstantKind,
        call: &Call,
        span: Span,
        depth: u32,
    ) -> Found<Literal> {
        let mut components = Vec::new();
        for argument in &call.arguments {
            components.push(match argument {
                None => Component::Absent,
                Some(Expr { kind: ExprKind::Prefix(sign, operand), span, .. }) if sign.symbol == sym::MINUS => {
                    let negated = self.negated(&self.evaluate(from, operand, depth + 1)?);
                    negated.map_or(Component::Variable(*span), |negated| Component::Literal(negated, *span))
                }
                Some(value) => Component::Literal(self.evaluate(from, value, depth + 1)?, value.span),
            });
        }
        self.keyword_literal(from, kind, &components, span)
    }

    fn named_constant(&self, class: ClassId, name: Ident, depth: u32) -> Option<Found<Literal>> {
        if let Some(Variable::Const(index)) = self.find_variable(class, name.symbol) {
            return Some(self.const_at_depth(index, depth + 1));
        }
        let value = self.find_enum_value(class, name.symbol).map(|(id, value)| Ok(Literal::EnumValue(id, value)));
        value.or_else(|| self.may_be_hidden(class, name.symbol).then_some(Err(None)))
    }

    fn built_in(&self, from: ClassId, call: &Call, depth: u32) -> Option<Found<Literal>> {
        let [Some(argument)] = &call.arguments[..] else { return None };
        match call.name.symbol {
            sym::ENUMCOUNT => self.enum_member(from, argument, call.name).map(Ok),
            sym::NAMEOF => {
                Some(Ok(self.bare(Scalar::Name(self.spelling(from, argument.last_name()?.span).to_owned()))))
            }
            sym::ARRAYCOUNT => {
                let length = self.length_of_field(self.field_named_by(from, argument)?, depth + 1)?;
                Some(length.map(|length| self.bare(Scalar::Int(length))))
            }
            _ => None,
        }
    }

    /// Lengths are needed before the variables have their types, so one with a source is worked out from that.
    fn length_of_field(&self, field: FieldId, depth: u32) -> Option<Found<i32>> {
        match (self.field_syntax(field), self[field].ty) {
            (Some((_, length)), _) => Some(self.length(self[field].class, length?, depth)),
            (None, Ty::Of(Type { shape: Shape::Fixed(length), .. })) => Some(Ok(length as i32)),
            (None, _) => None,
        }
    }

    fn base_of_field(&self, field: FieldId) -> Option<Base> {
        match self.field_syntax(field) {
            Some((ty, _)) => Some(self.resolve_type(self[field].class, ty).ok()?.base),
            None => Some(self[field].ty.known()?.base),
        }
    }

    /// The value of a sign that stands directly on a number.
    pub fn signed_number(&self, from: ClassId, sign: Ident, number: &Expr) -> Option<Scalar> {
        let ExprKind::Constant(id) = number.kind else { return None };
        let value = self.unit(from).constant(id).scalar(&self.table)?;
        // Its digits alone need more than 32 bits.
        if sign.symbol == sym::MINUS
            && self.spelling(from, number.span) == "2147483648"
            && *value == Scalar::Int64(1 << 31)
        {
            return Some(Scalar::Int(i32::MIN));
        }
        signed(value, sign.symbol == sym::MINUS).filter(|_| matches!(sign.symbol, sym::MINUS | sym::PLUS))
    }

    /// The variable that a path such as `Owner.Slots` or `class'Pawn'.default.Slots` ends in.
    fn field_named_by(&self, from: ClassId, path: &Expr) -> Option<FieldId> {
        let (holder, name) = match &path.kind {
            ExprKind::Name(name) => (Base::Object(from), name),
            ExprKind::Member(owner, name) => (self.holder(from, owner)?, name),
            _ => return None,
        };
        match holder {
            Base::Struct(id) => self.struct_member(id, name.symbol),
            Base::Object(class) | Base::Class(class) => match self.scopes.variables.get(class, name.symbol)? {
                Variable::Field(field) => Some(field),
                _ => None,
            },
            _ => None,
        }
    }

    /// The type whose members come after the start of such a path.
    fn holder(&self, from: ClassId, path: &Expr) -> Option<Base> {
        match &path.kind {
            ExprKind::Member(owner, word) if matches!(word.symbol, sym::DEFAULT | sym::CONST) => {
                self.holder(from, owner)
            }
            ExprKind::Name(word) if matches!(word.symbol, sym::DEFAULT | sym::CONST) => Some(Base::Object(from)),
            ExprKind::Index(array, _) => self.holder(from, array),
            ExprKind::Object(_, class) => self.find_class_by_text(from, self.spelling(from, *class)).map(Base::Class),
            _ => match self.field_named_by(from, path) {
                Some(field) => self.base_of_field(field),
                None => self.find_type(from, path.as_name()?.symbol),
            },
        }
    }
}
