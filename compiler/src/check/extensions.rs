//! The expressions that only Unreal 227 has.

use super::callees::Callee;
use super::checker::{Checker, Value};
use crate::diagnostic::{Code, did_you_mean};
use crate::dialect::Feature;
use crate::model::{Definition, Literal, ROOT, Ty};
use crate::source::Span;
use crate::syntax::{Call, Constant, Expr, Ident, Symbol, sym};
use crate::typed::{ArrayMethod, Dispatch, ExprKind, Extension, LocalId};
use usc_format::Scalar;
use usc_format::package::*;

/// The units of a rotator in one degree.
const UNITS_IN_A_DEGREE: f64 = 65536.0 / 360.0;

impl<'a> Checker<'a> {
    pub fn has_extensions(&self) -> bool {
        self.unit.dialect.has(Feature::Extensions)
    }

    pub fn extension(&mut self, form: Extension, operands: &[Value], ty: impl Into<Ty>, span: Span) -> Value {
        self.value(ExprKind::Extension { form, operands: operands.iter().map(|it| it.id).collect() }, ty, span)
    }

    /// A call that is built in, unless a script declares a function of its name.
    pub fn extension_call(&mut self, call: &'a Call, span: Span) -> Option<Value> {
        let declared = self.model.find_function(self.class, self.state_name(), call.name.symbol);
        if declared.is_some_and(|id| self.model[id].class != ROOT || !self.model[id].is(FunctionFlags::NATIVE)) {
            return None;
        }
        let method = match (call.name.symbol, &call.arguments[..]) {
            (sym::ROTANG, _) => return Some(self.rotation_in_degrees(call, span)),
            (sym::ISVALID, [Some(parameter)]) => return Some(self.is_given(parameter, span)),
            (sym::ARRAY_SIZE, [Some(_)]) => sym::SIZE,
            (sym::ARRAY_SIZE, [Some(_), ..]) => sym::SETSIZE,
            (sym::ARRAY_INSERT, [Some(_), ..]) => sym::INSERT,
            (sym::ARRAY_REMOVE, [Some(_), ..]) => sym::REMOVE,
            _ => return None,
        };
        let array = self.expr(call.arguments[0].as_ref()?);
        if array.ty.item().is_none() && !array.is_unknown() {
            let message = format!("expected a dynamic array, found {}", self.quoted(array.ty));
            return Some(self.fail(Code::TypeMismatch, array.span, message));
        }
        self.effects += 1;
        Some(self.extension_method(array, method, call.name, &call.arguments[1..]))
    }

    /// `name` is what was typed for the method.
    pub fn extension_method(&mut self, array: Value, method: Symbol, name: Ident, given: &'a [Option<Expr>]) -> Value {
        let span = name.span;
        let Some(element) = array.ty.item() else { return self.unknown(span) };
        let usage = match method {
            sym::SIZE | sym::EMPTY => "no arguments",
            sym::SETSIZE => "a length",
            sym::ADD | sym::ADDUNIQUE | sym::REMOVEVALUE => "an item",
            sym::INSERT | sym::REMOVE => "an index, and at most a count",
            sym::FIND => "an item, or a member and its value",
            sym::SORT => "a function",
            _ => {
                let methods =
                    ["Size", "SetSize", "Empty", "Add", "AddUnique", "RemoveValue", "Insert", "Remove", "Find", "Sort"];
                let message = format!("{} has no method `{}`", self.quoted(array.ty), self.text(span));
                let help = did_you_mean(self.text(span), methods)
                    .unwrap_or_else(|| format!("there are {}", methods.join(", ")));
                return self.fail_with(Code::UnknownMember, span, message, Some(help));
            }
        };
        if !matches!(method, sym::SIZE | sym::FIND) {
            self.write_to(array, "this method");
        }
        let int = |checker: &mut Self, given: Option<&'a Expr>, otherwise: i32| match given {
            Some(given) => checker.expr_as(given, Type::INT),
            None => checker.scalar(Scalar::Int(otherwise), span),
        };
        match (method, given) {
            (sym::SIZE, []) => self.value(ExprKind::Length(array.id), Type::INT, span),
            (sym::EMPTY, []) | (sym::SETSIZE, [Some(_)]) => {
                let length = int(self, given.first().and_then(Option::as_ref), 0);
                self.extension(Extension::SetSize, &[array, length], Type::INT, span)
            }
            (sym::INSERT | sym::REMOVE, [index @ Some(_)] | [index @ Some(_), _]) => {
                let index = int(self, index.as_ref(), 0);
                let count = int(self, given.get(1).and_then(Option::as_ref), 1);
                let form = if method == sym::INSERT { Extension::Insert } else { Extension::Remove };
                self.extension(form, &[array, index, count], Type::BOOL, span)
            }
            (sym::ADDUNIQUE, [Some(item)]) => {
                let item = self.method_argument(ArrayMethod::AddItem, item, element);
                self.extension(Extension::AddUnique, &[array, item], Ty::Void, span)
            }
            (sym::ADD | sym::REMOVEVALUE | sym::FIND, [Some(item)]) => {
                let method = match method {
                    sym::ADD => ArrayMethod::AddItem,
                    sym::FIND => ArrayMethod::Find,
                    _ => ArrayMethod::RemoveItem,
                };
                let item = self.method_argument(method, item, element);
                self.array_call(array, method, &[item], Type::INT.into(), span)
            }
            (sym::FIND, [Some(member), Some(value)])
                if let (Base::Struct(id), Some(member)) = (element.base, member.as_name()) =>
            {
                let Some((field, ty)) = self.member_in(id, member) else { return self.unknown(span) };
                let value = self.method_argument(ArrayMethod::FindMember(field), value, ty);
                self.array_call(array, ArrayMethod::FindMember(field), &[value], Type::INT.into(), span)
            }
            (sym::SORT, [Some(comparer)]) => self.sort_by_test(array, element, comparer, span),
            _ => self.fail(Code::ArgumentCount, span, format!("`{}` takes {usage} here", self.text(span))),
        }
    }

    pub fn member_in(&mut self, id: StructId, name: Ident) -> Option<(FieldId, Type)> {
        let Some(field) = self.model.struct_member(id, name.symbol) else {
            self.unknown_member(Base::Struct(id).into(), name, "member");
            return None;
        };
        self.mention(name.span, |_| Some(Definition::Field(field)));
        Some((field, self.model[field].ty.known()?))
    }

    fn sort_by_test(&mut self, array: Value, element: Type, comparer: &'a Expr, span: Span) -> Value {
        let model = self.model;
        let comparer = self.expr(comparer);
        let takes_element = |ty: Ty| ty.single().is_some_and(|base| model.cost_unchanged(element.base, base).is_some());
        if let ExprKind::Delegate { object, function } = *self.kind(comparer)
            && matches!(self.expressions[object].kind, ExprKind::This { .. })
            && let [one, other] = &model[function].parameters[..]
            && takes_element(one.ty)
            && takes_element(other.ty)
            && model[function].result == Type::BOOL.into()
        {
            let comparer = self.extension(Extension::Comparer(function), &[], comparer.ty, comparer.span);
            return self.array_call(array, ArrayMethod::Sort, &[comparer], Ty::Void, span);
        } else if comparer.is_unknown() {
            return comparer;
        }
        let element = model.describe(element);
        self.fail(
            Code::TypeMismatch,
            comparer.span,
            format!("expected this class's function `bool ({element}, {element})`"),
        )
    }

    fn is_given(&mut self, parameter: &'a Expr, span: Span) -> Value {
        let value = self.expr(parameter);
        let is_optional = |id: LocalId| {
            self.function
                .and_then(|it| it.parameters.get(id.0 as usize))
                .is_some_and(|it| it.is(ParameterFlags::OPTIONAL))
        };
        match *self.kind(value) {
            ExprKind::Local(id) if is_optional(id) => self.extension(Extension::IsGiven(id), &[], Type::BOOL, span),
            _ if value.is_unknown() => value,
            _ => self.fail(Code::TypeMismatch, value.span, "`IsValid` takes an `optional` parameter"),
        }
    }

    fn rotation_in_degrees(&mut self, call: &'a Call, span: Span) -> Value {
        let units = |degrees: &Option<Expr>| {
            let degrees = match self.component(degrees.as_ref()?)? {
                Scalar::Int(int) => f64::from(int),
                Scalar::Float(float) => f64::from(float),
                _ => return None,
            };
            Some(Scalar::Int((degrees * UNITS_IN_A_DEGREE).round() as i32))
        };
        let components = Vec::from_iter(call.arguments.iter().map(units));
        match self.model.table.by_keyword("rot").and_then(|kind| Constant::of_kind(kind, &components)) {
            Some(constant) => self.literal(Literal::Constant(constant), span),
            None => self.fail(Code::BadLiteral, span, "`rotang` takes three angles in degrees, each a literal"),
        }
    }

    /// A `static invariant` function can be called from any class, with no class before it.
    pub fn invariant_callee(&mut self, name: Ident) -> Option<Callee> {
        let model = self.model;
        let is_invariant = |&id: &FunctionId| {
            model[id].name.symbol == name.symbol
                && model[id].is(FunctionFlags::STATIC)
                && model.function_syntax(id).is_some_and(|syntax| syntax.modifiers.has(sym::INVARIANT))
        };
        let count = if self.has_extensions() { model.declared.functions.len() as u32 } else { 0 };
        let function = (0..count).map(FunctionId).find(is_invariant)?;
        let owner = model[function].class;
        let class = self.value(ExprKind::Literal(Literal::Class(owner)), Base::Class(owner), name.span);
        let defaults = self.value(ExprKind::DefaultsOf(class.id), Base::Object(owner), name.span);
        Some(Callee { function, receiver: Some(defaults), dispatch: Dispatch::Virtual })
    }

    /// A constant of any class.
    pub fn foreign_constant(&mut self, name: Ident) -> Option<Value> {
        let index = *self.model.scopes.all_consts.get(&name.symbol).filter(|_| self.has_extensions())?;
        self.mention(name.span, |_| Some(Definition::Const(index)));
        Some(match self.model.declared.consts[index].value.clone() {
            Some(literal) => self.literal(literal, name.span),
            None => self.unknown(name.span),
        })
    }

    /// In Unreal 227, whatever can be cast to `bool` is a condition.
    pub fn as_condition(&mut self, value: Value) -> Value {
        if self.has_extensions() {
            self.coerce(value, Type::BOOL.into())
        } else {
            self.convert(value, Type::BOOL.into())
        }
    }
}
