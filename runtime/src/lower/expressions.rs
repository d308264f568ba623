//! Expressions: where their values go, and those that are no place, call, array or condition.

use super::Lowering;
use super::builder::at_offset;
use super::places::Use;
use super::pool::Literal;
use crate::bytecode::Op;
use crate::code::{Inst, ObjectOp, Reg, Routine, Site};
use crate::heap::Text;
use crate::numbers::wide_words;
use crate::package::{Base, ClassFlags, Type};
use crate::schema::Traits;
use crate::verify::{Conversion, Node};

impl Lowering<'_> {
    /// A register that holds the value, for reading. It may be a local, which later code can change.
    pub(super) fn value(&mut self, node: &Node) -> Reg {
        self.existing_register(node).unwrap_or_else(|| self.copy_of(node))
    }

    /// As `value`, but a copy if the code between here and the use may write to locals.
    pub(super) fn stable(&mut self, node: &Node, locals_change: bool) -> Reg {
        if locals_change && node.op() != Some(Op::SelfObject) { self.copy_of(node) } else { self.value(node) }
    }

    /// A register whose words can be stored elsewhere as they are.
    pub(super) fn owned(&mut self, node: &Node) -> Reg {
        if self.has(node.value_type(), Traits::ARRAYS) { self.copy_of(node) } else { self.value(node) }
    }

    pub(super) fn copy_of(&mut self, node: &Node) -> Reg {
        let register = self.code.temporary(node.value_type());
        let start = self.code.next_index();
        self.evaluate(node, Some(register));
        if self.may_suspend && self.is_constant(node) {
            self.code.rerun(start..self.code.next_index());
            return self.code.hold(register, node.value_type());
        }
        self.code.hold_pending(register, node.value_type(), node.offset)
    }

    fn is_constant(&self, node: &Node) -> bool {
        matches!(self.inputs.pool.literal(node), Some(Literal::Words(_))) || self.fold(node).is_some()
    }

    fn existing_register(&self, node: &Node) -> Option<Reg> {
        match node.op()? {
            Op::SelfObject => Some(self.this),
            Op::Convert(_) if self.conversion(node) == Conversion::Prefix => self.existing_register(&node.inputs[0]),
            _ if self.may_read_destroyed(node) => None,
            _ => self.frame_register(node),
        }
    }

    pub(super) fn conversion(&self, node: &Node) -> Conversion {
        let conversion = Conversion::between(self.schema, node.inputs[0].value_type(), node.value_type());
        conversion.expect("the verifier found it")
    }

    /// Evaluates a node into a register, or for its effects alone.
    pub(super) fn evaluate(&mut self, node: &Node, to: Option<Reg>) {
        use Op::*;
        let scope = self.code.scope();
        let outer_offset = self.code.offset;
        self.code.offset = node.offset;
        if let Some((intrinsic, form)) = self.intrinsic_of(node) {
            self.intrinsic(node, intrinsic, form, to);
        } else if let Some(op @ (SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | Sort)) =
            node.op()
        {
            self.change_array(op, node, to);
        } else {
            let to = to.unwrap_or_else(|| self.code.reserve(node.ty.map_or(0, |ty| self.words(ty))));
            self.compute(node, to);
        }
        self.code.restore(scope);
        self.code.offset = outer_offset;
    }

    fn compute(&mut self, node: &Node, to: Reg) {
        use Op::*;
        let Some(op) = node.op() else {
            return match *self.inputs.pool.literal(node).expect("loading has seen every literal") {
                Literal::Words(ref words) => self.literal(to, words, node.value_type()),
                Literal::Made { index, .. } => _ = self.code.routine(Routine::Literal { to, index }),
            };
        };
        if let Some(word) = self.fold(node) {
            return self.code.set(to, &[word]);
        } else if let Some(bits) = self.fold_wide(node) {
            return self.code.set(to, &wide_words(bits));
        }
        match op {
            Local(_) | Field(_) | FieldOf(_) | Member(_) | Element | Length => {
                let place = self.readable_place(node);
                let location = self.locate(&place, Use::Read);
                self.load(location, to, place.ty);
                if self.may_read_destroyed(node) {
                    self.code.emit(Inst::UnlessDestroyed { to, object: to });
                }
            }
            SelfObject => self.code.copy(to, self.this, node.value_type()),
            Zero(ty) => self.code.zero(to, self.words(ty)),
            Call(..) | CallOn(..) | CallVirtual(..) | CallVirtualOn(..) | CallGlobal(..) | CallDelegate(_)
            | CallDelegateOn(..) => self.call(node, to),
            MakeDelegate(function) => {
                let object = self.value(&node.inputs[0]);
                self.code.routine(Routine::MakeDelegate { to, object, function });
            }
            And | Or | Equal | NotEqual | Contains | NextEntry => self.truth_value(node, to),
            RemoveKey => self.remove_key(node, to),
            Conditional(_) => self.conditional(node, to),
            Convert(_) => self.convert(node, to),
            Fresh(ty) => self.fresh(to, ty),
            WithMember(_) => self.structure(node, to),
            ArrayOf(..) => self.array_of(node, to),
            Format => self.format(node, to),
            Find | FindMember(_) => self.find(op, node, to),
            _ => self.object(op, node, to),
        }
    }

    fn literal(&mut self, to: Reg, words: &[u32], ty: Type) {
        match <[u32; 4]>::try_from(words) {
            Ok(words) if ty == Type::STRING => {
                let text = Text::from_words(words);
                self.code.emit(Inst::SetText { to, length: text.length, buffer: text.buffer_bits() });
            }
            _ => self.code.set(to, words),
        }
    }

    fn conditional(&mut self, node: &Node, to: Reg) {
        let otherwise = self.code.label();
        let done = self.code.label();
        self.branch(&node.inputs[0], false, otherwise);
        self.count_run(&node.inputs[1]);
        self.evaluate(&node.inputs[1], Some(to));
        self.code.emit(Inst::Jump { jump: done });
        self.code.bind(otherwise);
        self.count_run(&node.inputs[2]);
        self.evaluate(&node.inputs[2], Some(to));
        self.code.bind(done);
    }

    fn convert(&mut self, node: &Node, to: Reg) {
        let input = &node.inputs[0];
        let ty = node.value_type();
        match self.conversion(node) {
            Conversion::Prefix if self.words(input.value_type()) == self.words(ty) => self.evaluate(input, Some(to)),
            Conversion::Prefix => {
                let from = self.value(input);
                self.copy_value(to, from, ty);
            }
            Conversion::WordToBool | Conversion::PointerToBool => self.truth_value(node, to),
            conversion => {
                let from = self.value(input);
                self.convert_register(conversion, to, from);
            }
        }
    }

    pub(super) fn convert_register(&mut self, conversion: Conversion, to: Reg, from: Reg) {
        if let Conversion::Wide { from: source, to: target } = conversion {
            return self.convert_wide((to, target), (from, source));
        }
        let follows_ue1 = self.package.conventions.follows_ue1();
        match conversion {
            Conversion::FloatToInt if follows_ue1 => self.code.emit(Inst::Truncate { to, a: from, above: i32::MAX }),
            Conversion::FloatToByte if follows_ue1 => {
                self.code.emit(Inst::Truncate { to, a: from, above: i32::MIN });
                self.code.emit(Inst::AndK { to, a: to, k: 0xFF })
            }
            Conversion::IntToByte => self.code.emit(Inst::AndK { to, a: from, k: 0xFF }),
            Conversion::IntToFloat => self.code.emit(Inst::IntToFloat { to, a: from }),
            Conversion::FloatToInt => self.code.emit(Inst::FloatToInt { to, a: from }),
            Conversion::FloatToByte => {
                self.code.emit(Inst::FloatToInt { to, a: from });
                self.code.emit(Inst::AndK { to, a: to, k: 0xFF })
            }
            _ => self.code.routine(Routine::Convert { to, from, conversion }),
        };
    }

    pub(super) fn copy_value(&mut self, to: Reg, from: Reg, ty: Type) {
        if to != from && self.has(ty, Traits::ARRAYS) {
            self.code.routine(Routine::MoveShared { to, from, ty });
        } else {
            self.code.copy(to, from, ty);
        }
    }

    fn object(&mut self, op: Op, node: &Node, to: Reg) {
        let first = node.inputs.first();
        let is_own_class =
            |class: &Node| class.op() == Some(Op::ClassOf) && class.inputs[0].op() == Some(Op::SelfObject);
        let instruction = match (op, first) {
            (Op::ClassObject(class), _) => Some(Inst::ClassObject { to, class }),
            (Op::DefaultsOf, Some(class)) if let Some(Op::ClassObject(class)) = class.op() => {
                Some(Inst::Defaults { to, class })
            }
            (Op::DefaultsOf, Some(class)) if is_own_class(class) => Some(Inst::OwnDefaults { to, object: self.this }),
            (Op::DefaultsOf, Some(class)) => Some(Inst::DefaultsOf { to, class: self.value(class) }),
            _ => None,
        };
        if let Some(instruction) = instruction {
            self.code.emit(instruction);
            return;
        }
        let object = match (op, first) {
            (Op::EnumObject(id), _) => ObjectOp::Enum(id),
            (Op::Asset(class, path), _) => ObjectOp::Asset(class, path),
            (Op::New, _) => return self.new_object(&node.inputs, to),
            (_, Some(input)) => {
                let from = self.value(input);
                match op {
                    Op::ClassOf => ObjectOp::ClassOf(from),
                    Op::NameOf => ObjectOp::NameOf(from),
                    Op::OuterOf => ObjectOp::OuterOf(from),
                    Op::Subobject(class, name) => ObjectOp::Subobject { class, name, outer: from },
                    _ => return self.cast(to, from, node.value_type().base),
                }
            }
            _ => unreachable!("{op:?} has no value"),
        };
        let name = first.map(|input| self.name_of(input));
        let site: &mut Site = self.code.routine(Routine::Object { to, op: object });
        site.object_name = name.unwrap_or_default();
    }

    fn cast(&mut self, to: Reg, from: Reg, target: Base) {
        match target {
            Base::Object(class) if !self.package.is_interface(class) => {
                let family = self.schema.hierarchy.family(class);
                self.code.emit(Inst::Cast { to, object: from, first: family.start, count: family.len() as u32 })
            }
            _ => self.code.routine(Routine::Object { to, op: ObjectOp::Cast(from, target) }),
        };
    }

    fn new_object(&mut self, inputs: &[Node], to: Reg) {
        let is_absent = |input: &Node| matches!(input.op(), Some(Op::Omitted | Op::Zero(_)));
        if let Some(Op::ClassObject(class)) = inputs[2].op()
            && [0, 1, 3].iter().all(|&at| is_absent(&inputs[at]))
            && !self.package[class].flags.intersects(ClassFlags::ABSTRACT | ClassFlags::INTERFACE)
            && self.is_new_plain(class)
        {
            self.code.emit(Inst::New { to, class });
            return;
        }
        let locals_change = inputs.iter().any(|input| input.writes_locals);
        let mut given = |at: usize| (!inputs[at].is_omitted()).then(|| self.stable(&inputs[at], locals_change));
        let outer = given(0);
        let name = given(1);
        let class = given(2);
        let template = given(3);
        let outer = outer.or_else(|| self.default_outer());
        let class = class.expect("the verifier requires the class");
        self.code.routine(Routine::Object { to, op: ObjectOp::New { outer, name, class, template } });
    }

    /// The length of a string is one of its words.
    pub(super) fn text_length(&mut self, to: Reg, text: Reg) {
        self.code.copy(to, at_offset(text, Text::LENGTH_OFFSET.into()), Type::INT);
    }
}
