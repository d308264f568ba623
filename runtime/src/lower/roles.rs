//! What a function does before its own code, in a program whose actors have roles.

use super::Lowering;
use crate::code::{Indirect, Inst, Jump, PointerKind, Reg, Routine};
use crate::package::{FunctionId, Type};

impl Lowering<'_> {
    /// Whether a call of the function may go to another machine, for which it needs a frame.
    pub(super) fn is_routed(&self, id: FunctionId) -> bool {
        self.inputs
            .image
            .rules
            .roles
            .as_ref()
            .is_some_and(|roles| roles.route(self.schema, &self.package[id]).is_some())
    }

    /// Makes the function give zero at once, if the call is sent.
    pub(super) fn return_if_sent(&mut self, id: FunctionId) {
        if self.is_routed(id) {
            let start = self.code.label();
            let scope = self.code.scope();
            let result = self.code.reserve(self.function.result.map_or(0, |ty| self.words(ty)));
            self.return_if(|to| Routine::IsSent { to, result }, start);
            self.code.restore(scope);
        }
    }

    /// Makes the function, inlined or not, give zero at once on a proxy, unless it is `simulated`.
    pub(super) fn return_if_proxy(&mut self, function: FunctionId) {
        let roles = self.inputs.image.rules.roles.as_ref();
        let Some(roles) = roles.filter(|roles| roles.needs_authority(self.schema, self.function)) else { return };
        let start = self.code.label();
        self.code.offset = 0;
        if self.schema.hierarchy.descends(self.function.class, roles.actor) {
            let scope = self.code.scope();
            let role = self.code.reserve(1);
            let from = Indirect { pointer: self.this, offset: self.schema.layouts.offset(roles.role) };
            let site = self.code.emit(Inst::Load1 { to: role, from });
            (site.ty, site.pointer) = (Some(Type::INT), PointerKind::Sure);
            self.code.emit(Inst::JumpIfGreaterK { a: role, k: roles.simulated_proxy.into(), jump: start });
            self.code.restore(scope);
        }
        let object = self.this;
        self.return_if(|to| Routine::IsSkipped { to, object, function }, start);
    }

    /// Otherwise the code goes on at `start`, which comes next.
    fn return_if(&mut self, question: impl FnOnce(Reg) -> Routine, start: Jump) {
        let scope = self.code.scope();
        let answer = self.code.reserve(1);
        self.code.routine(question(answer));
        self.code.emit(Inst::JumpIfEqualK { a: answer, k: 0, jump: start });
        self.finish(None, false);
        self.code.restore(scope);
        self.code.bind(start);
    }
}
