//! The values of maps, their methods, and loops over them.

use super::checker::{Checker, Enclosure, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::Ty;
use crate::syntax::{Call, Expr, Statement, sym};
use crate::typed::{ArrayMethod, ExprId, ExprKind, LocalId, LoopHead, MapLoop, StatementKind};
use usc_format::Scalar;
use usc_format::package::{Base, FunctionFlags, MapType, ParameterFlags, Type};

pub const MAP_MEMBERS: [&str; 3] = ["Contains", "Length", "Remove"];

impl<'a> Checker<'a> {
    pub fn map_value(&mut self, map: Value, ty: MapType, key: &'a Expr) -> Value {
        let key = self.expr_as(key, ty.key());
        self.value(ExprKind::Element { array: map.id, index: key.id }, ty.value(), key.span).with(map.access)
    }

    pub fn map_method(&mut self, map: Value, ty: MapType, call: &'a Call) -> Value {
        let name = call.name;
        let method = match name.symbol {
            sym::CONTAINS => ArrayMethod::Contains,
            sym::REMOVE => ArrayMethod::RemoveKey,
            _ => {
                self.unknown_member(map.ty, name, "method");
                return self.abandon(call);
            }
        };
        let [Some(key)] = &call.arguments[..] else {
            self.fail(Code::ArgumentCount, name.span, format!("`{}` of a map takes one key", self.text(name.span)));
            return self.abandon(call);
        };
        if method == ArrayMethod::RemoveKey {
            self.write_to(map, "this method");
        }
        let key = self.expr_as(key, ty.key());
        self.array_call(map, method, &[key], Type::BOOL.into(), name.span)
    }

    /// `Map.Length = 0;`
    pub fn empty_map(&mut self, map: Value, length: &'a Expr) -> StatementKind {
        self.write_to(map, "`=`");
        let length = self.expr(length);
        if self.scalar_of(length) != Some(&Scalar::Int(0)) && !length.is_unknown() {
            self.fail(Code::TypeMismatch, length.span, "the length of a map can only be set to 0, which empties it");
        }
        StatementKind::SetLength { array: map.id, length: length.id }
    }

    /// Reports a use of an engine's `map`, which only C++ can look into, and says whether it is one.
    pub fn refuses_native_map(&mut self, map: Value) -> bool {
        let is_one = match *self.kind(map) {
            ExprKind::Field { field, .. } | ExprKind::Member { field, .. } => self.model.scopes.maps.contains(&field),
            ExprKind::Local(local) => {
                let parameter = self.function.and_then(|it| self.model.parameter_syntax(it, local.0 as usize));
                parameter.is_some_and(|it| it.ty.is_map()) || self.local_maps().contains(&local)
            }
            _ => false,
        };
        let problem =
            (is_one && map.ty == Type::INT.into()).then(|| self.unit.lacks(Feature::Maps, map.span)).flatten();
        let is_refused = problem.is_some();
        self.problems.extend(problem);
        is_refused
    }

    /// Unlike the other loops of `foreach`, it can wait.
    pub fn map_loop(
        &mut self,
        map: Value,
        ty: MapType,
        call: &'a Call,
        head: LoopHead,
        body: &'a Statement,
    ) -> Option<StatementKind> {
        // Only this function can change a local, and `assigned` will show whether the loop does.
        let local = self.local_under(map.id).filter(|&local| !self.is_reference(local));
        let was_assigned = local.is_some_and(|local| self.assigned.remove(&local));
        let variables = match &call.arguments[..] {
            [Some(key)] => Some((key, None)),
            [Some(key), Some(value)] => Some((key, Some(value))),
            _ => {
                let message = "`foreach` over a map takes a variable for the key, and at most one for its value";
                self.fail(Code::ArgumentCount, head.name, message);
                self.abandon(call);
                None
            }
        };
        let mut variable = |place: &'a Expr, ty: Type| {
            let given = self.stand_in(ty, place.span);
            self.loop_variable(place, given)
        };
        let variables =
            variables.map(|(key, value)| (variable(key, ty.key()), value.map(|it| variable(it, ty.value()))));
        let body = self.loop_body(Enclosure::Loop, body);

        let is_steady = match local {
            Some(local) => !self.assigned.contains(&local),
            None => self.is_own_variable(map.id) && !self.may_change_maps_after(map.id),
        };
        self.assigned.extend(local.filter(|_| was_assigned));
        let (key, value) = variables?;
        self.check_room_around(map);
        Some(StatementKind::MapLoop(Box::new(MapLoop { head, map: map.id, is_steady, key, value, body })))
    }

    /// The variable of which a place is a member, at any depth.
    fn variable_under(&self, mut place: ExprId) -> &ExprKind {
        while let ExprKind::Member { structure, .. } = self.expressions[place].kind {
            place = structure;
        }
        &self.expressions[place].kind
    }

    fn local_under(&self, place: ExprId) -> Option<LocalId> {
        if let ExprKind::Local(local) = *self.variable_under(place) { Some(local) } else { None }
    }

    fn is_own_variable(&self, place: ExprId) -> bool {
        matches!(self.variable_under(place), ExprKind::Local(_) | ExprKind::Field { object: None, .. })
    }

    fn is_reference(&self, local: LocalId) -> bool {
        let parameter = self.function.and_then(|function| function.parameters.get(local.0 as usize));
        parameter.is_some_and(|parameter| parameter.is(ParameterFlags::OUT))
    }

    /// Whether the expressions since this one run other code, or mention a variable that others can reach and that may
    /// hold a map.
    fn may_change_maps_after(&self, start: ExprId) -> bool {
        let may_hold_map = |ty: Ty| {
            ty.known().is_none_or(|ty| ty.base.layers().any(|it| matches!(it, Base::Map(_) | Base::Struct(_))))
        };
        self.expressions.iter().rev().take_while(|&(id, _)| id != start).any(|(_, expr)| match expr.kind {
            ExprKind::Call(_) | ExprKind::New(_) | ExprKind::ArrayCall { method: ArrayMethod::Sort, .. } => true,
            ExprKind::Unary { operator, .. } | ExprKind::Binary { operator, .. } => {
                !self.model[operator].is(FunctionFlags::NATIVE)
            }
            ExprKind::Field { .. } => may_hold_map(expr.ty),
            ExprKind::Local(local) => self.is_reference(local) && may_hold_map(expr.ty),
            _ => false,
        })
    }
}
