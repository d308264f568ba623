//! Elements of arrays, and the methods of dynamic ones.

use super::checker::{Checker, Value};
use super::wanted::Wanted;
use crate::diagnostic::{Code, count_of, did_you_mean};
use crate::dialect::Feature;
use crate::model::{Definition, FunctionInfo, ParameterInfo, Ty};
use crate::source::Span;
use crate::syntax::{Call, Expr, sym};
use crate::typed::{ArrayMethod, Conversion, ExprKind};
use usc_format::Scalar;
use usc_format::package::*;

impl<'a> Checker<'a> {
    pub fn element(&mut self, array: &'a Expr, index: &'a Expr, span: Span) -> Value {
        let array = self.expr(array);
        if let Some(map) = array.ty.map() {
            return self.map_value(array, map, index);
        } else if array.is_unknown() || self.refuses_native_map(array) {
            self.expr(index);
            return self.unknown(span);
        }
        let index = self.expr_as(index, Type::INT);
        match array.ty.known().and_then(Type::element) {
            Some(element) => self
                .value(ExprKind::Element { array: array.id, index: index.id }, element, index.span)
                .with(array.access),
            None => self.fail(
                Code::TypeMismatch,
                array.span,
                format!("expected an array before `[`, found {}", self.quoted(array.ty)),
            ),
        }
    }

    pub fn array_method(&mut self, array: Value, element: Type, call: &'a Call) -> Value {
        let name = call.name;
        if self.has_extensions() {
            return self.extension_method(array, name.symbol, name, &call.arguments);
        }
        let int = Type::INT;
        let (method, parameters, result): (_, &[Type], Ty) = match name.symbol {
            sym::INSERT => (ArrayMethod::Insert, &[int, int], Ty::Void),
            sym::REMOVE => (ArrayMethod::Remove, &[int, int], Ty::Void),
            sym::ADD => (ArrayMethod::Add, &[int], int.into()),
            sym::ADDITEM => (ArrayMethod::AddItem, &[element], int.into()),
            sym::INSERTITEM => (ArrayMethod::InsertItem, &[int, element], int.into()),
            sym::REMOVEITEM => (ArrayMethod::RemoveItem, &[element], int.into()),
            sym::FIND => (ArrayMethod::Find, &[element], int.into()),
            sym::SORT => (ArrayMethod::Sort, &[element], Ty::Void),
            sym::RANDOMIZEORDER if let Some(shuffled) = self.shuffle(array, call) => return shuffled,
            _ => {
                self.unknown_member(array.ty, name, "method");
                return self.abandon(call);
            }
        };
        if !matches!(method, ArrayMethod::Insert | ArrayMethod::Remove) {
            self.require(Feature::ArrayMethods, name.span);
        }
        if method != ArrayMethod::Find {
            self.write_to(array, "this method");
        }
        match (method, &call.arguments[..], element.single()) {
            (ArrayMethod::Find, [Some(member), Some(value)], Some(Base::Struct(id))) => {
                self.find_by_member(array, id, member, value, name.span)
            }
            (ArrayMethod::Sort, [Some(comparer)], _) => self.sort(array, element, comparer, name.span),
            (ArrayMethod::Insert | ArrayMethod::Remove, [Some(index)], _) if self.unit.dialect.has(Feature::Laxity) => {
                let arguments = [self.expr_as(index, int), self.scalar(Scalar::Int(1), name.span)];
                self.array_call(array, method, &arguments, result, name.span)
            }
            (_, given, _) if given.len() == parameters.len() && given.iter().all(Option::is_some) => {
                let arguments = given.iter().flatten().zip(parameters);
                let arguments: Vec<_> =
                    arguments.map(|(argument, &ty)| self.method_argument(method, argument, ty)).collect();
                self.array_call(array, method, &arguments, result, name.span)
            }
            (_, given, _) => {
                let wanted = count_of(parameters.len(), "argument");
                let given = given.iter().flatten().count();
                self.fail(
                    Code::ArgumentCount,
                    name.span,
                    format!("`{}` takes {wanted}, not {given}", self.text(name.span)),
                );
                self.abandon(call)
            }
        }
    }

    pub fn array_call(
        &mut self,
        array: Value,
        method: ArrayMethod,
        arguments: &[Value],
        result: Ty,
        span: Span,
    ) -> Value {
        let arguments = arguments.iter().map(|argument| argument.id).collect();
        self.value(ExprKind::ArrayCall { array: array.id, method, arguments }, result, span)
    }

    /// The engine checks the class of an item only loosely. Any related object or any delegate can be looked for, and an
    /// object of the wrong class is stored as `None`.
    pub fn method_argument(&mut self, method: ArrayMethod, argument: &'a Expr, wanted: Type) -> Value {
        let value = self.expr_for(argument, Wanted::of(wanted));
        let only_compares = matches!(method, ArrayMethod::Find | ArrayMethod::RemoveItem | ArrayMethod::FindMember(_));
        match (value.ty.single(), wanted.single()) {
            _ if self.model.cost(value.ty, wanted).is_some() => self.convert(value, wanted.into()),
            (Some(Base::Delegate(_)), Some(Base::Delegate(_))) if only_compares => value,
            (_, Some(base)) if self.may_be(value.ty, base) => {
                if only_compares {
                    value
                } else {
                    self.implicitly(value, Conversion::Checked, wanted)
                }
            }
            _ => self.convert(value, wanted.into()),
        }
    }

    fn find_by_member(&mut self, array: Value, id: StructId, member: &'a Expr, value: &'a Expr, span: Span) -> Value {
        let model = self.model;
        let member = self.expr_as(member, Type::NAME);
        let Some(Scalar::Name(name)) = self.scalar_of(member).cloned() else {
            return if member.is_unknown() {
                member
            } else {
                self.fail(
                    Code::TypeMismatch,
                    member.span,
                    "expected the name of a member as a literal, such as `'Key'`",
                )
            };
        };
        let Some(field) = model.symbols.get(&name).and_then(|name| model.struct_member(id, name)) else {
            let help = did_you_mean(&name, model.struct_member_names(id));
            return self.fail_with(
                Code::UnknownMember,
                member.span,
                format!("`{}` has no member `{name}`", model[id].name),
                help,
            );
        };
        self.mention(member.span, |_| Some(Definition::Field(field)));
        let Some(ty) = model[field].ty.known() else { return self.unknown(span) };
        let value = self.method_argument(ArrayMethod::FindMember(field), value, ty);
        self.array_call(array, ArrayMethod::FindMember(field), &[value], Type::INT.into(), span)
    }

    fn sort(&mut self, array: Value, element: Type, comparer: &'a Expr, span: Span) -> Value {
        let model = self.model;
        let comparer = self.expr(comparer);
        let takes_element =
            |parameter: &ParameterInfo| {
                parameter.ty.known().is_some_and(|ty| {
                    ty.shape == element.shape && model.cost_unchanged(element.base, ty.base).is_some()
                }) || parameter.ty == Ty::Unknown
            };
        let compares = |it: &FunctionInfo| {
            it.result == Type::INT.into() && it.parameters.len() == 2 && it.parameters.iter().all(takes_element)
        };
        let found = match comparer.ty.single() {
            Some(Base::Delegate(id)) if compares(&model[id]) => {
                let comparer = self.convert(comparer, comparer.ty);
                return self.array_call(array, ArrayMethod::Sort, &[comparer], Ty::Void, span);
            }
            _ if comparer.is_unknown() => return comparer,
            Some(Base::Delegate(id)) => format!("`{}`", model.describe_signature(id)),
            _ => self.quoted(comparer.ty),
        };
        let element = model.describe(element);
        self.fail(
            Code::TypeMismatch,
            comparer.span,
            format!("expected a function `int ({element}, {element})`, found {found}"),
        )
    }
}
