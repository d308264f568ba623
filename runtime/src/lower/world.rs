//! Where the rules of the world reach into a script's own code.

use super::Lowering;
use super::places::{Pointer, Use};
use crate::bytecode::Op;
use crate::code::{Forgetting, Indirect, Inst, Jump, PointerKind, Reg, Routine, Watched};
use crate::heap::ObjectFlags;
use crate::package::{Base, ClassId, FunctionFlags, NameId, Type};
use crate::verify::Node;

impl Lowering<'_> {
    /// Makes a probe function give zero at once, while its object has disabled it.
    pub(super) fn return_if_masked(&mut self) {
        if !self.inputs.image.rules.is_probe(self.function) {
            return;
        }
        let scope = self.code.scope();
        let start = self.code.label();
        self.jump_unless_flagged(self.this, ObjectFlags::MASKS_PROBES, start);
        let is_masked = self.code.reserve(1);
        self.code.routine(Routine::IsMasked { to: is_masked, probe: self.function.name });
        self.code.emit(Inst::JumpIfEqualK { a: is_masked, k: 0, jump: start });
        self.return_zero();
        self.code.restore(scope);
        self.code.bind(start);
    }

    /// Whether this node reads a variable that counts as `None` once its actor is destroyed.
    pub(super) fn may_read_destroyed(&self, node: &Node) -> bool {
        let rules = &self.inputs.image.rules;
        let hierarchy = &self.schema.hierarchy;
        let may_be_actor = |class| {
            rules.actor.is_some_and(|actor| hierarchy.descends(class, actor) || hierarchy.descends(actor, class))
        };
        rules.forgetting == Forgetting::AtOnce
            && matches!(node.op(), Some(Op::Local(_) | Op::Field(_) | Op::FieldOf(_) | Op::Member(_) | Op::Element))
            && matches!(node.ty.and_then(Type::single), Some(Base::Object(class)) if may_be_actor(class))
    }

    /// The register does not hold `None`.
    fn jump_unless_flagged(&mut self, object: Reg, flag: ObjectFlags, jump: Jump) {
        let header = self.code.reserve(1);
        let site = self.code.emit(Inst::Load1 { to: header, from: Indirect { pointer: object, offset: 0 } });
        (site.ty, site.pointer) = (Some(Type::INT), PointerKind::Sure);
        self.code.emit(Inst::AndK { to: header, a: header, k: flag.in_header_word() as _ });
        self.code.emit(Inst::JumpIfEqualK { a: header, k: 0, jump });
    }

    /// Tells the world of the use of a variable such as `LifeSpan`, so that it need not poll for one.
    pub(super) fn watch(&mut self, watched: Option<(Pointer, Watched)>, usage: Use) {
        let writes = usage == Use::Write;
        if let Some((actor, variable)) = watched.filter(|(_, variable)| variable.minds(writes)) {
            self.code.routine(Routine::Watch { actor: actor.register, variable, writes });
        }
    }

    /// In UE1, a new object lies in the one that makes it.
    pub(super) fn default_outer(&self) -> Option<Reg> {
        (self.inputs.image.rules.follows_ue1 && !self.function.is(FunctionFlags::STATIC)).then_some(self.this)
    }

    /// Whether `new` of the class is no more than a copy of its defaults, with no outer and no event.
    pub(super) fn is_new_plain(&self, class: ClassId) -> bool {
        let image = self.inputs.image;
        let created = image.rules.created_event;
        !image.rules.follows_ue1
            && (created == NameId::NONE || image.stateless(class).handler(self.package, created).is_none())
    }
}
