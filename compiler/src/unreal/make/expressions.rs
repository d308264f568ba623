//! Writes variables, and what leads to them.

use super::code::Emitter;
use crate::limits::with_stack;
use crate::model::{MAX_ENGINE_SIZE, ROOT, Ty};
use crate::source::Span;
use crate::typed::{Conversion, ExprId, ExprKind, New};
use usc_format::package::{Base, FieldId, FunctionId, ParameterFlags, Shape};
use usc_unreal::{Blank, Engine, Op, Reference, Token};

/// The object whose variable or function is meant.
#[derive(Clone, Copy)]
pub enum Holder {
    Own,
    /// `default.X` and `static.F()`.
    OwnClass,
    Object(ExprId),
    /// `Object.default.X`.
    ClassOfObject(ExprId),
    /// `Class.default.X`.
    Class(ExprId),
}

/// What is done with a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Value,
    /// The variable of a `delegate` is meant, and not the function that it holds.
    Variable,
}

impl Emitter<'_, '_> {
    pub fn expr(&mut self, id: ExprId) {
        self.accessed(id, Access::Value);
    }

    /// A variable that is changed. UE3 marks the first member of a struct on the way to it.
    pub fn place(&mut self, id: ExprId) {
        let path = std::iter::successors(Some(id), |&step| match self.expressions[step].kind {
            ExprKind::Member { structure: before, .. }
            | ExprKind::Element { array: before, .. }
            | ExprKind::Convert { value: before, is_written: false, .. } => Some(before),
            ExprKind::Field { object, .. } => object,
            _ => None,
        });
        let first_member = path.filter(|&step| matches!(self.expressions[step].kind, ExprKind::Member { .. })).last();
        self.changed_members.extend(first_member);
        self.accessed(id, Access::Variable);
    }

    pub fn accessed(&mut self, id: ExprId, access: Access) {
        with_stack(|| self.any_expr(id, access));
    }

    fn any_expr(&mut self, id: ExprId, access: Access) {
        let expr = &self.expressions[id];
        match expr.kind {
            ExprKind::Literal(ref literal) => {
                let object = self.holders_of_constants.get(&expr.anchor).copied();
                let property = object.filter(|_| self.is_ue3()).map(|it| self.property_of(it)).unwrap_or_default();
                self.within(self.holder(object), expr.ty, &property, expr.anchor, |emitter| {
                    emitter.literal(literal, id)
                });
            }
            ExprKind::This { .. } => self.code.op(Op::SelfObject),
            ExprKind::Local(local) => self.local(local.0 as usize, expr.ty),
            ExprKind::Field { object, field } => self.field(object, field, id, access),
            ExprKind::NameOf(object) => self.identity(object, "Name", "NameProperty", id),
            ExprKind::ClassOf(object) => self.identity(object, "Class", "ClassProperty", id),
            ExprKind::OuterOf(object) => self.identity(object, "Outer", "ObjectProperty", id),
            ExprKind::Member { structure, field } => self.member(structure, field, id),
            ExprKind::Element { array, index } => {
                let is_dynamic = self.expressions[array].ty.known().is_some_and(|ty| ty.shape == Shape::Dynamic);
                self.code.op(if is_dynamic { Op::DynArrayElement } else { Op::ArrayElement });
                self.expr(index);
                self.accessed(array, access);
            }
            ExprKind::Length(array) => self.length(array),
            ExprKind::New(ref new) => self.new_object(new),
            ExprKind::Call(ref call) => self.call(call, expr.anchor),
            ExprKind::Skipped => self.code.op(if self.is_ue3() { Op::EmptyParmValue } else { Op::Nothing }),
            ExprKind::ArrayCall { array, method, ref arguments } => self.array_call(array, method, arguments, id),
            ExprKind::Unary { operator, operand } => self.operator(operator, &[operand]),
            ExprKind::Binary { operator, left, right } => self.operator(operator, &[left, right]),
            ExprKind::Compare { is_negated, left, right } => self.compare(is_negated, left, right, id),
            ExprKind::Conditional { condition, when_true, when_false } => {
                self.conditional(condition, [when_true, when_false], Self::expr)
            }
            ExprKind::Convert { value, conversion, is_written } => {
                self.convert(value, conversion, is_written, id, access)
            }
            ExprKind::Delegate { object, function } => {
                self.delegate(self.holder(Some(object)), function, Reference::NONE, id)
            }
            ExprKind::DelegateOrBody { variable, .. } => self.accessed(variable, access),
            ExprKind::Fresh
            | ExprKind::Struct(_)
            | ExprKind::Array(_)
            | ExprKind::Format { .. }
            | ExprKind::DefaultsOf(_)
            | ExprKind::Extension { .. }
            | ExprKind::Opaque => self.refuse(id, "the engine has no such value"),
        }
    }

    fn variable(&mut self, op: Op, property: Reference, ty: Ty) {
        if ty.single() == Some(Base::Bool) {
            self.code.op(Op::BoolVariable);
        }
        self.op_on(op, property);
    }

    fn local(&mut self, index: usize, ty: Ty) {
        let parameter = self.function.and_then(|function| self.maker.model[function].parameters.get(index));
        let op = match self.function {
            _ if !self.is_ue3() => Op::LocalVariable,
            None => Op::StateVariable,
            Some(_) if parameter.is_some_and(|parameter| parameter.is(ParameterFlags::OUT)) => Op::LocalOutVariable,
            Some(_) => Op::LocalVariable,
        };
        self.variable(op, self.locals[index].clone(), ty);
    }

    pub fn holder(&self, object: Option<ExprId>) -> Holder {
        let Some(object) = object else { return Holder::Own };
        let is_implied = |id: ExprId| matches!(self.expressions[id].kind, ExprKind::This { is_written: false });
        let ExprKind::DefaultsOf(class) = self.expressions[object].kind else {
            return if is_implied(object) { Holder::Own } else { Holder::Object(object) };
        };
        match self.expressions[class].kind {
            // The word `default` implies this step to the class, so it has no place of its own.
            ExprKind::ClassOf(instance) if self.expressions[class].anchor == self.expressions[object].anchor => {
                if is_implied(instance) {
                    Holder::OwnClass
                } else {
                    Holder::ClassOfObject(instance)
                }
            }
            _ => Holder::Class(class),
        }
    }

    /// Writes a variable or a call of the holder. If that is `None` the engine skips it, and gives a zero of type `ty`.
    pub fn within(&mut self, holder: Holder, ty: Ty, property: &Reference, span: Span, write: impl FnOnce(&mut Self)) {
        let (op, mut object) = match holder {
            Holder::Own | Holder::OwnClass => return write(self),
            Holder::Object(object) | Holder::ClassOfObject(object) => (Op::Context, object),
            Holder::Class(class) => (Op::ClassContext, class),
        };
        // Each `Outer` that `within` implies is a part of the member, and not of the object before it.
        let mut outers = 0;
        while let Some(inner) = self.inside_implied_outer(object, span) {
            (object, outers) = (inner, outers + 1);
        }
        let is_own = outers > 0 && matches!(self.holder(Some(object)), Holder::Own);
        let length = (!is_own).then(|| {
            self.start_context(op, object);
            self.skip_of_context(ty, property, span)
        });
        let start = self.code.offset();
        for _ in 0..outers {
            self.code.op(Op::Context);
            let before = self.code.offset();
            self.op_on(Op::InstanceVariable, self.maker.paths.class(ROOT).child("Outer", "Core", "ObjectProperty"));
            // The engines give the length of that variable here. It is never `None`.
            let own_length = self.code.offset().wrapping_sub(before);
            let length = self.skip_of_context(ty, property, span);
            self.code.fill(length, own_length);
        }
        write(self);
        self.last_context = length.map(|length| (length, start));
        if let Some(length) = length {
            self.code.fill(length, self.code.offset().wrapping_sub(start));
        }
    }

    fn start_context(&mut self, op: Op, object: ExprId) {
        let model = self.maker.model;
        self.code.op(op);
        let object_type = self.expressions[object].ty;
        if matches!(object_type.single(), Some(Base::Object(class)) if model[class].is_interface()) {
            self.op_for(Op::InterfaceContext, object, "interfaces");
        }
        self.expr(object);
        self.maker.known.used_classes.extend(model.class_of(object_type));
        if let (Op::ClassContext, Some(Base::Class(limit))) = (op, object_type.single()) {
            self.maker.known.used_classes.insert(limit);
        }
    }

    /// Writes what the engine needs to skip the member, and leaves that member's length blank.
    fn skip_of_context(&mut self, ty: Ty, property: &Reference, span: Span) -> Blank {
        let length = self.code.blank();
        if self.is_ue3() {
            self.code.push(Token::Object(property.clone()));
        }
        let size = if self.is_ue3() { 0 } else { self.maker.value_size(ty) };
        if size > MAX_ENGINE_SIZE {
            let message = format!("this has {size} bytes, and the engine reaches at most 255 in another object");
            self.maker.refuse(self.class, span, message);
        }
        self.code.push(Token::Byte(size as u8));
        length
    }

    /// If the object is an `Outer` that the code leaves out before this member, whose `Outer` it is.
    fn inside_implied_outer(&self, object: ExprId, member: Span) -> Option<ExprId> {
        let outer = &self.expressions[self.unconverted(object)];
        match outer.kind {
            ExprKind::OuterOf(inner) if outer.anchor == member => Some(inner),
            _ => None,
        }
    }

    fn variable_of(&mut self, holder: Holder, property: Reference, id: ExprId) {
        let expr = &self.expressions[id];
        let op =
            if matches!(holder, Holder::Own | Holder::Object(_)) { Op::InstanceVariable } else { Op::DefaultVariable };
        self.within(holder, expr.ty, &property, expr.anchor, |emitter| emitter.variable(op, property.clone(), expr.ty));
    }

    fn field(&mut self, object: Option<ExprId>, field: FieldId, id: ExprId, access: Access) {
        let (declared, holder) = (&self.maker.model[field], self.holder(object));
        let property = self.maker.field(field, self.class);
        let is_read_directly = !self.is_ue3() && !matches!(holder, Holder::Own);
        match declared.ty.single() {
            Some(Base::Delegate(function))
                if declared.is_of_delegate && access == Access::Value && !is_read_directly =>
            {
                self.delegate(holder, function, property, id);
            }
            _ => self.variable_of(holder, property, id),
        }
    }

    /// `Name`, `Class` or `Outer`.
    fn identity(&mut self, object: ExprId, name: &str, class: &str, id: ExprId) {
        self.variable_of(self.holder(Some(object)), self.maker.paths.class(ROOT).child(name, "Core", class), id);
    }

    /// A function as a value. `variable` is that of a `delegate`, which may hold another function.
    fn delegate(&mut self, holder: Holder, function: FunctionId, variable: Reference, id: ExprId) {
        let expr = &self.expressions[id];
        self.within(holder, expr.ty, &variable, expr.anchor, |emitter| {
            emitter.op_for(Op::DelegateProperty, id, "delegates");
            emitter.code.push(Token::Name((*emitter.maker.model[function].name.text).into()));
            if emitter.is_ue3() {
                emitter.code.push(Token::Object(variable.clone()));
            }
        });
    }

    fn member(&mut self, structure: ExprId, field: FieldId, member: ExprId) {
        let property = self.maker.field(field, self.class);
        self.variable(Op::StructMember, property, self.maker.model[field].ty);
        if let Some(Base::Struct(id)) = self.expressions[structure].ty.single().filter(|_| self.is_ue3()) {
            self.code.push(Token::Object(self.maker.paths.structure(id, self.class)));
            self.code.push(Token::Byte(self.is_temporary(structure).into()));
            self.code.push(Token::Byte(self.changed_members.contains(&member).into()));
        }
        self.expr(structure);
    }

    /// Whether a struct has no address, so that the engine must copy it to reach a member.
    fn is_temporary(&self, id: ExprId) -> bool {
        match self.expressions[id].kind {
            ExprKind::Local(_) | ExprKind::Field { .. } => false,
            ExprKind::Member { structure: inner, .. } | ExprKind::Element { array: inner, .. } => {
                self.is_temporary(inner)
            }
            _ => true,
        }
    }

    /// The property whose type a value has, if there is one.
    pub fn property_of(&mut self, id: ExprId) -> Reference {
        match self.expressions[id].kind {
            ExprKind::Local(local) => self.locals[local.0 as usize].clone(),
            ExprKind::Field { field, .. } | ExprKind::Member { field, .. } => self.maker.field(field, self.class),
            ExprKind::Element { array: inner, .. }
            | ExprKind::Convert { value: inner, conversion: Conversion::Unchanged, .. } => self.property_of(inner),
            ExprKind::Call(crate::typed::Call { function, .. })
            | ExprKind::Unary { operator: function, .. }
            | ExprKind::Binary { operator: function, .. } => {
                self.result_of(function, &self.maker.paths.function(function))
            }
            ExprKind::NameOf(_) => self.maker.paths.class(ROOT).child("Name", "Core", "NameProperty"),
            ExprKind::ClassOf(_) => self.maker.paths.class(ROOT).child("Class", "Core", "ClassProperty"),
            _ => Reference::NONE,
        }
    }

    fn new_object(&mut self, new: &New) {
        self.code.op(Op::New);
        let has_template = !matches!(self.expressions[new.template].kind, ExprKind::Skipped);
        if has_template && !self.is_ue3() {
            self.refuse(new.template, "this engine's `new` takes no template");
        }
        let name = match self.expressions[new.name].kind {
            ExprKind::Convert { value, is_written: false, .. } if self.maker.engine == Engine::Ue1 => value,
            _ => new.name,
        };
        for operand in [new.outer, name, new.flags, new.class].into_iter().chain(self.is_ue3().then_some(new.template))
        {
            match self.expressions[operand].kind {
                ExprKind::Skipped => self.code.op(Op::Nothing),
                _ => self.expr(operand),
            }
        }
    }

    pub fn conditional(&mut self, condition: ExprId, branches: [ExprId; 2], write: fn(&mut Self, ExprId)) {
        self.op_for(Op::Conditional, condition, "`? :` operator");
        self.expr(condition);
        for branch in branches {
            let length = self.code.blank();
            write(self, branch);
            self.code.measure(length);
        }
    }

    fn compare(&mut self, is_negated: bool, left: ExprId, right: ExprId, id: ExprId) {
        let pick = |equal, unequal| if is_negated { unequal } else { equal };
        if let Some(Base::Struct(structure)) = self.expressions[left].ty.single() {
            self.op_on(pick(Op::StructCmpEq, Op::StructCmpNe), self.maker.paths.structure(structure, self.class));
            self.expr(left);
            return self.expr(right);
        }
        if !self.is_ue3() {
            return self.refuse(id, "this engine cannot compare delegates");
        }
        let [left, right] = [left, right].map(|side| self.unconverted(side));
        self.code.op(match self.expressions[right].kind {
            ExprKind::Delegate { .. } => pick(Op::DelegateFunctionCmpEq, Op::DelegateFunctionCmpNe),
            _ => pick(Op::DelegateCmpEq, Op::DelegateCmpNe),
        });
        for side in [left, right] {
            let expr = &self.expressions[side];
            match expr.kind {
                _ if expr.ty == Ty::None => self.code.op(Op::EmptyDelegate),
                ExprKind::Delegate { object, function } => {
                    self.within(self.holder(Some(object)), expr.ty, &Reference::NONE, expr.anchor, |emitter| {
                        emitter.code.op(Op::InstanceDelegate);
                        emitter.code.push(Token::Name((*emitter.maker.model[function].name.text).into()));
                    });
                }
                _ => self.accessed(side, Access::Variable),
            }
        }
        self.code.op(Op::EndFunctionParms);
    }

    /// Without the conversions that the checker has added.
    pub fn unconverted(&self, id: ExprId) -> ExprId {
        match self.expressions[id].kind {
            ExprKind::Convert { value, is_written: false, .. } | ExprKind::DelegateOrBody { variable: value, .. } => {
                self.unconverted(value)
            }
            _ => id,
        }
    }
}
