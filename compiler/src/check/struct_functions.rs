//! The functions of structs. One has no object: its first parameter is a reference to the struct, which is `self`.

use super::callees::{Callee, super_qualifier};
use super::checker::{Access, Checker, Value};
use crate::diagnostic::Code;
use crate::model::{Definition, FunctionInfo, Ty};
use crate::source::Span;
use crate::syntax::{Expr, Ident, sym};
use crate::typed::{Dispatch, ExprKind, Local, LocalId, Parameter};
use usc_format::package::{Base, FunctionId};

impl<'a> Checker<'a> {
    /// Starts the body of a function. Gives the parameter that stands for its struct, if it has one.
    pub(super) fn enter_struct(&mut self, function: &FunctionInfo, span: Span) -> Option<Parameter> {
        let access = if function.is_const { Access::ConstStruct } else { Access::Writable };
        self.own_struct = function.structure.map(|id| (id, function.receiver().map(|_| access)));
        self.locals.push(Local { name: "self".to_owned(), span, ty: Base::Struct(function.receiver()?).into() });
        Some(Parameter { default: None, is_private_copy: false })
    }

    /// The struct that the function is called on. `name` is the word that needs it.
    fn own_value(&mut self, name: Ident) -> Value {
        let Some((id, Some(access))) = self.own_struct else {
            let message = format!("a static function has no struct, so it cannot use `{}`", self.text(name.span));
            return self.fail(Code::NeedsInstance, name.span, message);
        };
        self.value(ExprKind::Local(LocalId(0)), Base::Struct(id), name.span).with(access)
    }

    /// `self`, or a member with nothing before it.
    pub(super) fn of_own_struct(&mut self, name: Ident) -> Option<Value> {
        let (id, _) = self.own_struct?;
        if name.symbol == sym::SELF {
            return Some(self.own_value(name));
        }
        self.model.struct_member(id, name.symbol)?;
        let own = self.own_value(name);
        Some(self.member_of(own, name, name.span))
    }

    /// For a call with nothing before it, inside a function of the same struct.
    pub(super) fn own_struct_callee(&mut self, function: FunctionId, name: Ident) -> Option<Callee> {
        if self.model[function].receiver().is_none() {
            return Some(Callee { function, receiver: None, dispatch: Dispatch::Struct });
        }
        let own = Some(self.own_value(name)).filter(|own| !own.is_unknown())?;
        self.struct_callee(own, function, name)
    }

    pub(super) fn struct_callee(&mut self, holder: Value, function: FunctionId, name: Ident) -> Option<Callee> {
        let declared = &self.model[function];
        let typed = self.text(name.span);
        if declared.receiver().is_none() {
            let help = Some(format!("write `{}.{typed}(...)`", self.model.describe(holder.ty)));
            self.fail_with(Code::BadCall, name.span, format!("`{typed}` is static, so it needs no value"), help);
            return None;
        }
        // On a mere value it changes only a copy, which has a point if it gives a result.
        let is_mere_value = matches!(holder.access, Access::Temporary | Access::Constant);
        let is_free = declared.is_const || is_mere_value && declared.result != Ty::Void;
        if !is_free
            && !self.write_to(holder, &format!("`{typed}`"))
            && let Some(problem) = self.problems.pop()
        {
            self.problems.push(problem.help(format!("if `{typed}` changes nothing, put `const` after its parameters")));
        }
        Some(Callee { function, receiver: Some(holder), dispatch: Dispatch::Struct })
    }

    /// `Purse.Make()`, or `Super.Earn()` in a struct's function. `None` if the receiver is neither.
    pub(super) fn callee_after_struct_name(&mut self, receiver: &'a Expr, name: Ident) -> Option<Option<Callee>> {
        let model = self.model;
        if model.scopes.struct_functions.is_empty() {
            return None;
        }
        if let Some((id, _)) = self.own_struct.filter(|_| matches!(super_qualifier(receiver), Some(None))) {
            let Some(function) = model[id].parent.and_then(|parent| model.struct_function(parent, name.symbol)) else {
                let message =
                    format!("no struct that `{}` extends has a function `{}`", model[id].name, self.text(name.span));
                return Some(self.refuse(Code::UnknownMember, name.span, message));
            };
            return Some(self.own_struct_callee(function, name));
        }
        let word = receiver.as_name().filter(|word| !self.is_variable(word.symbol))?;
        let Base::Struct(id) = model.find_type(self.class, word.symbol)? else { return None };
        self.mention(word.span, |_| Some(Definition::Struct(id)));
        let Some(function) = model.struct_function(id, name.symbol) else {
            self.unknown_member(Base::Struct(id).into(), name, "function");
            return Some(None);
        };
        if model[function].receiver().is_some() {
            let message = format!("`{}` is not static, so it needs a value and not a type", self.text(name.span));
            return Some(self.refuse(Code::NeedsInstance, name.span, message));
        }
        Some(Some(Callee { function, receiver: None, dispatch: Dispatch::Struct }))
    }
}
