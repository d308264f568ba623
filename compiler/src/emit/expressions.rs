//! Writes expressions, each as an opcode and then its inputs.

use super::bodies::{Emitter, Operand, known};
use crate::limits::with_stack;
use crate::model::{Literal, ROOT, has_function_handler};
use crate::syntax::sym;
use crate::typed::{ArrayMethod, Call, Conversion, Dispatch, ExprId, ExprKind, New};
use usc_format::Scalar;
use usc_format::bytecode::{Count, Items, Op};
use usc_format::package::*;

impl Emitter<'_> {
    pub fn expr(&mut self, id: ExprId) {
        with_stack(|| match self.holder_of_constant(id) {
            Some(holder) => self.constant_of(holder, id),
            None => self.any_expr(id),
        });
    }

    /// The other object in `Other.MaxHealth`, if the expression is such a constant.
    fn holder_of_constant(&self, id: ExprId) -> Option<ExprId> {
        let expr = &self.expressions[id];
        match expr.kind {
            ExprKind::Literal(_) if expr.ty.known().is_some() => {
                let holder = *self.holders_of_constants.get(&expr.anchor)?;
                (!matches!(self.expressions[holder].kind, ExprKind::This { .. })).then_some(holder)
            }
            ExprKind::Convert { value, conversion: Conversion::Exact, .. } => self.holder_of_constant(value),
            _ => None,
        }
    }

    /// The engines read a constant through its object, so `None` warns and gives zero, as for a variable.
    fn constant_of(&mut self, holder: ExprId, constant: ExprId) {
        let (ty, at) = (known(self.expressions[constant].ty), self.expressions[constant].anchor.start);
        self.op(Op::Conditional(ty), at);
        self.op(Op::Convert(Type::BOOL), at);
        self.apply(Op::ClassOf, &[holder], at);
        self.any_expr(constant);
        self.op(Op::Zero(ty), at);
    }

    fn any_expr(&mut self, id: ExprId) {
        let expr = &self.expressions[id];
        let at = expr.anchor.start;
        match expr.kind {
            ExprKind::Literal(Literal::Asset(class, _)) => self.op(Op::Asset(class, self.asset_paths[&id]), at),
            ExprKind::Literal(ref literal) => self.literal(literal, at),
            ExprKind::This { .. } => self.op(Op::SelfObject, at),
            ExprKind::Local(local) => self.op(Op::Local(self.variables[local.0 as usize]), at),
            ExprKind::Field { object: None, field } => self.op(Op::Field(field), at),
            ExprKind::Field { object: Some(object), field } => self.apply(Op::FieldOf(field), &[object], at),
            ExprKind::Member { structure, field } => self.apply(Op::Member(field), &[structure], at),
            ExprKind::Element { array, index } => self.apply(Op::Element, &[array, index], at),
            ExprKind::Length(array) => self.apply(Op::Length, &[array], at),
            ExprKind::NameOf(object) => self.apply(Op::NameOf, &[object], at),
            ExprKind::ClassOf(object) => self.apply(Op::ClassOf, &[object], at),
            ExprKind::OuterOf(object) => self.apply(Op::OuterOf, &[object], at),
            ExprKind::DefaultsOf(class) => self.apply(Op::DefaultsOf, &[class], at),
            // The flags speak to the engine's editor and its packages, so they are not even evaluated.
            ExprKind::New(New { outer, name, flags: _, class, template }) => {
                self.apply(Op::New, &[outer, name, class, template], at);
            }
            ExprKind::Call(ref call) if call.dispatch == Dispatch::Struct => self.call_of_struct(call, at),
            ExprKind::Call(ref call) => {
                if self.call_with_copies(call, at) {
                    return;
                }
                let op = self.call_op(call, call.arguments.len());
                self.op(op, at);
                for operand in call.operands() {
                    self.expr(operand);
                }
            }
            ExprKind::Skipped => self.op(Op::Omitted, at),
            ExprKind::ArrayCall { array, method, ref arguments } => {
                self.apply(array_op(method), &[array], at);
                for &argument in arguments {
                    self.expr(argument);
                }
            }
            ExprKind::Unary { operator, operand } => self.apply(Op::Call(operator, Count(1)), &[operand], at),
            ExprKind::Binary { operator, left, right } => self.apply(self.binary_op(operator), &[left, right], at),
            ExprKind::Compare { is_negated, left, right } => {
                self.apply(if is_negated { Op::NotEqual } else { Op::Equal }, &[left, right], at);
            }
            ExprKind::Conditional { condition, when_true, when_false } => {
                self.apply(Op::Conditional(known(expr.ty)), &[condition, when_true, when_false], at);
            }
            ExprKind::Convert { value, conversion, .. } => {
                self.convert(Operand::Expr(value), conversion, known(expr.ty), at);
            }
            ExprKind::Delegate { object, function } => self.apply(Op::MakeDelegate(function), &[object], at),
            ExprKind::DelegateOrBody { variable, function } => {
                self.op(Op::Conditional(known(expr.ty)), at);
                self.apply(Op::Convert(Type::BOOL), &[variable], at);
                self.expr(variable);
                self.op(Op::MakeDelegate(function), at);
                self.op(Op::SelfObject, at);
            }
            ExprKind::Fresh => self.fresh(known(expr.ty), at),
            ExprKind::Struct(ref members) => {
                for &(member, value) in members.iter().rev() {
                    self.op(Op::WithMember(member), self.start_of(value));
                }
                self.fresh(known(expr.ty), at);
                for &(_, value) in members {
                    self.expr(value);
                }
            }
            ExprKind::Array(ref items) => self.apply(Op::ArrayOf(known(expr.ty), Items(items.len() as u32)), items, at),
            ExprKind::Format { value, ref style } => {
                self.apply(Op::Format, &[value], at);
                self.scalar(Scalar::String(style.clone()), at);
            }
            ExprKind::Extension { ref form, ref operands } => self.extension(form, operands, expr.ty, at),
            ExprKind::Opaque => unreachable!("only code with no errors is emitted"),
        }
    }

    fn fresh(&mut self, ty: Type, anchor: u32) {
        self.op(if matches!(ty.base, Base::Struct(_)) { Op::Fresh(ty) } else { Op::Zero(ty) }, anchor);
    }

    /// In a package, a struct's function is a static one of the struct's class.
    fn call_of_struct(&mut self, call: &Call, anchor: u32) {
        let class = self.model[call.function].class;
        let arguments = Vec::from_iter(call.operands());
        let count = Count(arguments.len() as u8);
        if self.model.descends(self.class, class) {
            return self.apply(Op::Call(call.function, count), &arguments, anchor);
        }
        self.op(Op::CallOn(call.function, count), anchor);
        self.op(Op::DefaultsOf, anchor);
        self.apply(Op::ClassObject(class), &arguments, anchor);
    }

    pub fn apply(&mut self, op: Op, inputs: &[ExprId], anchor: u32) {
        self.op(op, anchor);
        for &input in inputs {
            self.expr(input);
        }
    }

    pub fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Expr(id) => self.expr(id),
            Operand::Temporary(temporary) => self.read(temporary),
        }
    }

    /// Evaluates an expression now, and gives a way to read its value any number of times.
    pub fn hold(&mut self, id: ExprId) -> Operand {
        if self.is_fixed(id) {
            return Operand::Expr(id);
        }
        let temporary = self.temporary(known(self.expressions[id].ty), self.start_of(id));
        self.start_store(temporary);
        self.expr(id);
        Operand::Temporary(temporary)
    }

    /// Whether it has one value throughout a call, and costs no more to evaluate than a variable.
    pub fn is_fixed(&self, id: ExprId) -> bool {
        match self.expressions[id].kind {
            ExprKind::Literal(Literal::Enum(_) | Literal::Asset(..)) => false,
            ExprKind::Literal(ref literal) if self.model.has_kind(literal, has_function_handler) => false,
            _ if self.holder_of_constant(id).is_some() => false,
            ExprKind::Literal(_) | ExprKind::This { .. } | ExprKind::Skipped => true,
            ExprKind::Convert { value, conversion: Conversion::Unchanged | Conversion::Exact, .. } => {
                self.is_fixed(value)
            }
            _ => false,
        }
    }

    pub fn literal(&mut self, literal: &Literal, anchor: u32) {
        let op = match *literal {
            Literal::Constant(ref constant) => return self.constant(constant, anchor),
            Literal::Composed(opcode, ref components) => return self.composed(opcode, components, anchor),
            Literal::None => Op::Zero(Type::of(Base::Object(ROOT))),
            Literal::Class(class) => Op::ClassObject(class),
            Literal::Enum(id) => Op::EnumObject(id),
            Literal::EnumValue(id, value) => Op::EnumValue(id, value),
            Literal::Asset(class, ref path) => Op::Asset(class, self.name(path, anchor)),
        };
        self.op(op, anchor);
    }

    pub fn convert(&mut self, operand: Operand, conversion: Conversion, to: Type, anchor: u32) {
        match (conversion, operand) {
            (Conversion::Exact, Operand::Expr(literal)) => self.retyped_literal(literal, to, anchor),
            (Conversion::Adapted, Operand::Expr(delegate)) => self.adapted_delegate(delegate, to, anchor),
            _ => {
                self.start_conversion(conversion, to, anchor);
                self.operand(operand);
            }
        }
    }

    /// For a value that is only known when it runs, and that comes next.
    pub fn start_conversion(&mut self, conversion: Conversion, to: Type, anchor: u32) {
        match conversion {
            Conversion::Unchanged => {}
            Conversion::Computed => self.op(Op::Convert(to), anchor),
            Conversion::Checked => self.op(Op::Cast(to), anchor),
            Conversion::Exact | Conversion::Adapted => unreachable!("only a literal or a named function converts so"),
        }
    }

    /// As `start_conversion`, for the conversion that the two types imply.
    pub fn start_implied_conversion(&mut self, from: Type, to: Type, anchor: u32) {
        if self.model.cost_unchanged(from.base, to.base).is_none() {
            self.op(Op::Convert(to), anchor);
        }
    }

    fn retyped_literal(&mut self, literal: ExprId, to: Type, anchor: u32) {
        match self.expressions.exactly_as(literal, to.base, &self.model.table) {
            Some(number) => self.scalar(number, anchor),
            // What is left is `None`.
            None if to == Type::STRING => self.scalar(Scalar::String("None".to_owned()), anchor),
            None => self.op(Op::Zero(to), anchor),
        }
    }

    fn adapted_delegate(&mut self, delegate: ExprId, to: Type, anchor: u32) {
        let (&ExprKind::Delegate { object, function }, Base::Delegate(signature)) =
            (&self.expressions[delegate].kind, to.base)
        else {
            unreachable!("only a named function is adapted, and only to a delegate")
        };
        let adapter = self.delegate_adapter(function, signature);
        self.apply(Op::MakeDelegate(adapter), &[object], anchor);
    }

    /// `count` is that of the arguments in the bytecode.
    pub fn call_op(&mut self, call: &Call, count: usize) -> Op {
        let id = call.function;
        let count = Count(count as u8);
        let function = &self.model[id];
        let is_exact = call.dispatch == Dispatch::Super || function.is(FunctionFlags::FINAL);
        match (call.dispatch, function.variable, call.receiver) {
            (Dispatch::Delegate, ..) => Op::CallDelegate(count),
            (Dispatch::Ignored(_), ..) => Op::Call(self.stand_in(id), count),
            (Dispatch::Virtual, Some(variable), _) => Op::CallDelegateOn(variable, count),
            (.., None) if is_exact => Op::Call(id, count),
            (.., Some(_)) if is_exact => Op::CallOn(id, count),
            (Dispatch::Global, ..) => Op::CallGlobal(id, count),
            (.., None) => Op::CallVirtual(id, count),
            (.., Some(_)) => Op::CallVirtualOn(id, count),
        }
    }

    fn binary_op(&self, id: FunctionId) -> Op {
        let operator = &self.model[id];
        let skips =
            operator.is(FunctionFlags::NATIVE) && operator.parameters.iter().any(|it| it.is(ParameterFlags::SKIP));
        match operator.name.symbol {
            sym::AND if skips => Op::And,
            sym::OR if skips => Op::Or,
            _ => Op::Call(id, Count(2)),
        }
    }
}

fn array_op(method: ArrayMethod) -> Op {
    match method {
        ArrayMethod::Add => Op::Add,
        ArrayMethod::AddItem => Op::AddItem,
        ArrayMethod::Insert => Op::Insert,
        ArrayMethod::InsertItem => Op::InsertItem,
        ArrayMethod::Remove => Op::Remove,
        ArrayMethod::RemoveItem => Op::RemoveItem,
        ArrayMethod::Find => Op::Find,
        ArrayMethod::FindMember(member) => Op::FindMember(member),
        ArrayMethod::Sort => Op::Sort,
        ArrayMethod::Contains => Op::Contains,
        ArrayMethod::RemoveKey => Op::RemoveKey,
    }
}
