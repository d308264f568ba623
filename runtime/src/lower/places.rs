//! Variables, members and elements: how they are found, read, written and passed as `out`.

use super::builder::at_offset;
use super::calls::callee_of;
use super::{Lowering, Storage};
use crate::bytecode::Op;
use crate::code::*;
use crate::package::{Function, NameId, PackageTables, Shape, Type};
use crate::schema::{ARRAY_LENGTH, POINTER_WORDS, Traits};
use crate::verify::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    Write,
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub register: Reg,
    kind: PointerKind,
    name: NameId,
}

#[derive(Clone, Copy)]
enum Start {
    /// A register, one that points to it if there is one, and its type.
    Frame(Reg, Option<Reg>, Type),
    Behind(Pointer),
}

/// An index into the array, or a key into the map, that lies at `offset` in what came before.
#[derive(Clone, Copy)]
pub(super) struct Step {
    offset: u32,
    index: Reg,
    array: Type,
    name: NameId,
}

/// A place whose objects and indexes are evaluated.
#[derive(Clone)]
pub(super) struct Place {
    start: Start,
    steps: Vec<Step>,
    offset: u32,
    pub ty: Type,
    watched: Option<Watched>,
}

impl Place {
    pub fn of_temporary(register: Reg, ty: Type) -> Place {
        Place { start: Start::Frame(register, None, ty), steps: Vec::new(), offset: 0, ty, watched: None }
    }

    /// The actor, if this is one of its variables that the world watches.
    fn watched_actor(&self) -> Option<(Pointer, Watched)> {
        match self.start {
            Start::Behind(actor) => Some((actor, self.watched?)),
            Start::Frame(..) => None,
        }
    }

    /// As a reference to it would warn.
    pub fn without_names(mut self) -> Place {
        for step in &mut self.steps {
            step.name = NameId::NONE;
        }
        self
    }

    /// The place's own register, if it is simply a part of the frame.
    pub fn register(&self) -> Option<Reg> {
        match self.start {
            Start::Frame(register, ..) if self.steps.is_empty() => Some(at_offset(register, self.offset)),
            _ => None,
        }
    }
}

/// A place that one instruction can reach: the last index, if any, and then an offset.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Frame(Reg),
    Memory { pointer: Pointer, step: Option<Step>, offset: u32, usage: Use },
}

/// A value on its way between a register and memory.
#[derive(Clone, Copy)]
struct Transfer {
    value: Reg,
    ty: Type,
    direction: Use,
}

/// Finds the locals whose arrays are indexed or changed.
pub(super) fn mark_indexed_locals(node: &Node, indexed: &mut [bool]) {
    use Op::*;
    if let Some(
        Element | SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | Find | FindMember(_)
        | Contains | RemoveKey | NextEntry,
    ) = node.op()
    {
        let mut array = &node.inputs[0];
        while let Some(Member(_)) = array.op() {
            array = &array.inputs[0];
        }
        if let Some(Local(variable)) = array.op() {
            indexed[variable.0 as usize] = true;
        }
    }
    for input in &node.inputs {
        mark_indexed_locals(input, indexed);
    }
}

/// For each parameter and local, whether the code may change it or hands out a reference to it.
pub(super) fn written_variables(package: &PackageTables, function: &Function, statements: &[Node]) -> Vec<bool> {
    use Op::*;
    let mut is_written = vec![false; function.parameters.len() + function.body.locals.len()];
    let mut pending = Vec::from_iter(statements);
    while let Some(node) = pending.pop() {
        let changes_first = matches!(
            node.op(),
            Some(Let | SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | Sort | RemoveKey)
        );
        let parameters = callee_of(package, node).map_or(&[][..], |callee| &package[callee].parameters);
        let references =
            node.inputs.iter().rev().zip(parameters.iter().rev()).filter(|(_, parameter)| parameter.is_out());
        let of_loop = node.inputs.iter().skip(1).filter(|_| node.op() == Some(NextEntry));
        let changed = node.inputs.first().filter(|_| changes_first).into_iter().chain(of_loop);
        for mut place in references.map(|(argument, _)| argument).chain(changed) {
            while let Some(Member(_) | Element) = place.op() {
                place = &place.inputs[0];
            }
            if let Some(Local(variable)) = place.op() {
                is_written[variable.0 as usize] = true;
            }
        }
        pending.extend(&node.inputs);
    }
    is_written
}

impl Lowering<'_> {
    /// What a warning calls the value of this node.
    pub(super) fn name_of(&self, node: &Node) -> NameId {
        match node.op() {
            Some(Op::Local(variable)) => self.function.variable(variable.0 as usize).map_or(NameId::NONE, |it| it.0),
            Some(Op::Field(field) | Op::FieldOf(field) | Op::Member(field)) => self.package[field].name,
            Some(Op::Element | Op::Cast(_) | Op::DefaultsOf) => self.name_of(&node.inputs[0]),
            Some(Op::Call(id, _) | Op::CallOn(id, _) | Op::CallVirtual(id, _) | Op::CallVirtualOn(id, _)) => {
                self.package[id].name
            }
            _ => NameId::NONE,
        }
    }

    /// The register of a local or of a fixed part of one.
    pub(super) fn frame_register(&self, node: &Node) -> Option<Reg> {
        let offset = match node.op()? {
            Op::Local(variable) => {
                return match &self.variables[variable.0 as usize] {
                    Storage::Frame(register, _) => Some(*register),
                    Storage::Alias(place) => place.register(),
                    Storage::Reference(_) | Storage::Constant(_) => None,
                };
            }
            Op::Member(field) => self.schema.layouts.offset(field),
            Op::Element => self.constant_element(node)?,
            Op::Length => ARRAY_LENGTH,
            _ => return None,
        };
        Some(at_offset(self.frame_register(&node.inputs[0])?, offset))
    }

    /// The offset of an element of a static array, if its index is a constant in range.
    fn constant_element(&self, element: &Node) -> Option<u32> {
        let Shape::Fixed(length) = element.inputs[0].value_type().shape else { return None };
        let index = self.fold(&element.inputs[1]).filter(|&index| index < length)?;
        index.checked_mul(self.words(element.value_type()))
    }

    /// As `place`, with an array's length as one of its words. Nothing may write to that.
    pub(super) fn readable_place(&mut self, node: &Node) -> Place {
        if node.op() != Some(Op::Length) {
            return self.place(node, false);
        }
        let array = self.place(&node.inputs[0], false);
        Place { offset: array.offset.wrapping_add(ARRAY_LENGTH), ty: Type::INT, ..array }
    }

    /// `locals_change` says that locals may be written before the place is used.
    pub(super) fn place(&mut self, node: &Node, locals_change: bool) -> Place {
        let ty = node.value_type();
        let rules = &self.inputs.image.rules;
        let watched =
            if let Some(Op::Field(field) | Op::FieldOf(field)) = node.op() { rules.watched(field) } else { None };
        let at = |start, offset| Place { start, steps: Vec::new(), offset, ty, watched };
        let behind = |register, kind, name| Start::Behind(Pointer { register, kind, name });
        let layouts = &self.schema.layouts;
        match node.op() {
            Some(Op::Local(variable)) => match self.variables[variable.0 as usize] {
                Storage::Reference(register) => at(behind(register, PointerKind::Reference, self.name_of(node)), 0),
                Storage::Frame(register, address) => at(Start::Frame(register, address, ty), 0),
                Storage::Alias(ref place) => Place { ty, ..place.clone() },
                Storage::Constant(_) => at(Start::Frame(self.copy_of(node), None, ty), 0),
            },
            Some(Op::Field(field)) => at(behind(self.this, PointerKind::Sure, NameId::NONE), layouts.offset(field)),
            Some(Op::FieldOf(field)) => {
                let object = self.stable(&node.inputs[0], locals_change);
                at(behind(object, PointerKind::Object, self.name_of(&node.inputs[0])), layouts.offset(field))
            }
            Some(Op::Member(field)) => {
                let whole = self.place(&node.inputs[0], locals_change);
                Place { offset: whole.offset.wrapping_add(layouts.offset(field)), ty, ..whole }
            }
            Some(Op::Element) => {
                let array = &node.inputs[0];
                let index = &node.inputs[1];
                if let Some(offset) = self.constant_element(node) {
                    let whole = self.place(array, locals_change);
                    return Place { offset: whole.offset.wrapping_add(offset), ty, ..whole };
                }
                let (mut whole, index) = if self.package.conventions.evaluates_indexes_first() {
                    let index = self.stable(index, locals_change || array.writes_locals);
                    (self.place(array, locals_change), index)
                } else {
                    (self.place(array, locals_change || index.writes_locals), self.stable(index, locals_change))
                };
                whole.steps.push(Step { offset: whole.offset, index, array: whole.ty, name: self.name_of(array) });
                Place { offset: whole.ty.map().map_or(0, |map| layouts.value_offset(map)), ty, ..whole }
            }
            _ => at(Start::Frame(self.copy_of(node), None, ty), 0),
        }
    }

    fn start_pointer(&mut self, start: Start) -> Pointer {
        let register = match start {
            Start::Behind(pointer) => return pointer,
            Start::Frame(_, Some(address), _) => address,
            Start::Frame(register, None, ty) => {
                let address = self.code.reserve(POINTER_WORDS);
                self.code.emit(Inst::FrameAddress { to: address, local: register }).ty = Some(ty);
                address
            }
        };
        Pointer { register, kind: PointerKind::Sure, name: NameId::NONE }
    }

    /// Follows all of a place but its last index.
    pub(super) fn locate(&mut self, place: &Place, usage: Use) -> Location {
        if let Some(register) = place.register() {
            return Location::Frame(register);
        }
        self.watch(place.watched_actor(), usage);
        let Some((last, earlier)) = place.steps.split_last() else {
            return Location::Memory {
                pointer: self.start_pointer(place.start),
                step: None,
                offset: place.offset,
                usage,
            };
        };
        let (pointer, carried) = self.follow(place.start, earlier, usage);
        let step = Step { offset: last.offset.wrapping_add(carried), ..*last };
        Location::Memory { pointer, step: Some(step), offset: place.offset, usage }
    }

    /// Follows all of a place, to a pointer and an offset.
    pub(super) fn address(&mut self, place: &Place, usage: Use) -> (Pointer, u32) {
        self.watch(place.watched_actor(), usage);
        let (pointer, carried) = self.follow(place.start, &place.steps, usage);
        (pointer, place.offset.wrapping_add(carried))
    }

    /// A place to read and then write, so that a fault on the way to it is reported once.
    pub(super) fn locate_twice(&mut self, place: &Place) -> [Location; 2] {
        if let Some(register) = place.register() {
            return [Location::Frame(register); 2];
        }
        let (pointer, offset) = self.address(place, Use::Write);
        let kind = if pointer.kind == PointerKind::Object { PointerKind::Address } else { pointer.kind };
        [Pointer { kind, ..pointer }, pointer].map(|pointer| Location::Memory {
            pointer,
            step: None,
            offset,
            usage: Use::Write,
        })
    }

    fn follow(&mut self, start: Start, steps: &[Step], usage: Use) -> (Pointer, u32) {
        let start = (self.start_pointer(start), 0);
        steps.iter().fold(start, |(pointer, carried), step| {
            self.index(pointer, Step { offset: step.offset.wrapping_add(carried), ..*step }, usage)
        })
    }

    /// Gives a pointer and an offset for the element.
    fn index(&mut self, pointer: Pointer, step: Step, usage: Use) -> (Pointer, u32) {
        let to = self.code.reserve(POINTER_WORDS);
        let stride = self.words(Type::of(step.array.base));
        let index = step.index;
        let (instruction, offset) = match (step.array.shape, usage) {
            _ if let Some(map) = step.array.map() => {
                let lookup = if usage == Use::Write { Lookup::Write } else { Lookup::Read };
                (
                    self.find_entry(
                        map,
                        to,
                        index,
                        lookup,
                        Indirect { pointer: pointer.register, offset: step.offset },
                    ),
                    0,
                )
            }
            (Shape::Fixed(length), _) => {
                (Inst::FixedAddress { to, pointer: pointer.register, index, length, stride }, step.offset)
            }
            (_, Use::Read) => {
                (Inst::ElementAddress { to, pointer: pointer.register, index, offset: step.offset, stride }, 0)
            }
            (_, Use::Write) => {
                (Inst::WritableElementAddress { to, pointer: pointer.register, index, offset: step.offset, stride }, 0)
            }
        };
        describe(self.code.emit(instruction), pointer, Some(step), usage);
        (Pointer { register: to, kind: PointerKind::Address, name: NameId::NONE }, offset)
    }

    pub(super) fn load(&mut self, location: Location, to: Reg, ty: Type) {
        match location {
            Location::Frame(from) => self.copy_value(to, from, ty),
            Location::Memory { pointer, step, offset, usage } => {
                self.access(pointer, step, offset, usage, Transfer { value: to, ty, direction: Use::Read })
            }
        }
    }

    /// Reads what lies at `offset` behind an address that is not null.
    pub(super) fn load_behind(&mut self, address: Reg, offset: u32, to: Reg, ty: Type) {
        let pointer = Pointer { register: address, kind: PointerKind::Sure, name: NameId::NONE };
        self.load(Location::Memory { pointer, step: None, offset, usage: Use::Read }, to, ty);
    }

    /// The value's arrays must already be shared, or belong to a temporary.
    pub(super) fn store(&mut self, location: Location, from: Reg, ty: Type) {
        match location {
            Location::Frame(to) => self.code.copy(to, from, ty),
            Location::Memory { pointer, step, offset, usage } => {
                self.access(pointer, step, offset, usage, Transfer { value: from, ty, direction: Use::Write })
            }
        }
    }

    pub(super) fn store_in(&mut self, place: &Place, value: Reg) {
        let location = self.locate(place, Use::Write);
        self.store(location, value, place.ty);
    }

    fn access(&mut self, pointer: Pointer, step: Option<Step>, offset: u32, usage: Use, transfer: Transfer) {
        let Transfer { value, ty, direction } = transfer;
        let needs_care = self.has(ty, if direction == Use::Read { Traits::ARRAYS } else { Traits::POINTERS });
        let words = self.words(ty) as u16;
        if let Some(step) = step {
            let direct = self.indexed_access(pointer.register, step, offset, transfer);
            if let Some(instruction) = direct.filter(|_| !needs_care && step.array.map().is_none()) {
                let site = self.code.emit(instruction);
                site.ty = Some(ty);
                return describe(site, pointer, Some(step), usage);
            }
            let (element, carried) = self.index(pointer, step, usage);
            return self.access(element, None, offset.wrapping_add(carried), usage, transfer);
        }
        let at = Indirect { pointer: pointer.register, offset };
        let site = match (direction, needs_care, words) {
            (Use::Read, true, _) => {
                self.code.routine(Routine::LoadShared { to: value, pointer: at.pointer, offset, ty })
            }
            (Use::Read, _, 1) => self.code.emit(Inst::Load1 { to: value, from: at }),
            (Use::Read, _, 2) => self.code.emit(Inst::Load2 { to: value, from: at }),
            (Use::Read, _, 3) => self.code.emit(Inst::Load3 { to: value, from: at }),
            (Use::Read, _, 4) => self.code.emit(Inst::Load4 { to: value, from: at }),
            (Use::Read, ..) => self.code.emit(Inst::Load { to: value, from: at, words }),
            (Use::Write, true, 2) => self.code.emit(Inst::StoreObject { from: value, to: at }),
            (Use::Write, true, _) => self.code.emit(Inst::StoreTraced { from: value, to: at, words }),
            (Use::Write, _, 1) => self.code.emit(Inst::Store1 { from: value, to: at }),
            (Use::Write, _, 3) => self.code.emit(Inst::Store3 { from: value, to: at }),
            (Use::Write, ..) => self.code.emit(Inst::Store { from: value, to: at, words }),
        };
        site.ty = Some(ty);
        describe(site, pointer, None, usage);
    }

    /// One instruction that indexes and moves, if the operands fit in one.
    fn indexed_access(&self, pointer: Reg, step: Step, member: u32, transfer: Transfer) -> Option<Inst> {
        let Transfer { value, ty, direction } = transfer;
        let words = self.words(ty) as u16;
        let index = step.index;
        let stride = u16::try_from(self.words(Type::of(step.array.base))).ok()?;
        if let Shape::Fixed(length) = step.array.shape {
            let at = FixedElement { pointer, index, length: length.try_into().ok()?, offset: step.offset };
            return (stride == 1).then_some(match direction {
                Use::Read => Inst::GetFixed { to: value, from: at },
                Use::Write => Inst::SetFixed { from: value, to: at },
            });
        }
        let offset = step.offset.try_into().ok()?;
        let at = DynamicElement { pointer, index, offset, stride, member: member.try_into().ok()? };
        Some(match (direction, words) {
            (Use::Read, 1) => Inst::GetElement1 { to: value, from: at },
            (Use::Read, 2) => Inst::GetElement2 { to: value, from: at },
            (Use::Read, 3) => Inst::GetElement3 { to: value, from: at },
            (Use::Read, 4) => Inst::GetElement4 { to: value, from: at },
            (Use::Read, _) => Inst::GetElement { to: value, from: at, words },
            (Use::Write, 1) => Inst::SetElement1 { from: value, to: at },
            (Use::Write, 3) => Inst::SetElement3 { from: value, to: at },
            (Use::Write, 4) => Inst::SetElement4 { from: value, to: at },
            (Use::Write, _) => Inst::SetElement { from: value, to: at, words },
        })
    }

    /// Whether `refer` can pass this place with no temporaries, which would have to outlive the call.
    pub(super) fn refers_directly(&self, node: &Node) -> bool {
        match node.op() {
            Some(Op::Member(_)) => self.refers_directly(&node.inputs[0]),
            Some(Op::Local(variable)) => match &self.variables[variable.0 as usize] {
                Storage::Alias(place) => place.steps.is_empty(),
                storage => storage.register().is_some(),
            },
            op => matches!(op, Some(Op::Field(_))),
        }
    }

    /// Makes an `out` argument. It holds a step into a dynamic array as an index, so it survives a resize,
    /// unless the arrays on its way are steady.
    pub(super) fn refer(&mut self, node: &Node, to: Reg, is_steady: bool) {
        // The callee may change any local, and the place's object has to stay alive all the same.
        let place = self.place(node, true);
        self.watch(place.watched_actor(), Use::Write);
        let start = self.code.next_index();
        let mut offsets = place.steps.iter().map(|step| step.offset).chain([place.offset]);
        match (place.start, offsets.next().unwrap_or_default()) {
            (Start::Frame(register, ..), offset) => {
                _ = self.code.emit(Inst::ReferToLocal { to, local: at_offset(register, offset) })
            }
            (Start::Behind(Pointer { register, kind: PointerKind::Reference, .. }), 0) => {
                self.code.copy(to, register, None);
            }
            (Start::Behind(pointer), offset) => {
                let site = self.code.emit(Inst::ReferTo { to, target: Indirect { pointer: pointer.register, offset } });
                describe(site, pointer, None, Use::Read);
            }
        }
        for (step, offset) in place.steps.iter().zip(offsets) {
            let index = step.index;
            let stride = self.words(Type::of(step.array.base));
            let site = match (step.array.shape, u16::try_from(stride)) {
                (Shape::Fixed(length), _) => {
                    self.code.routine(Routine::ReferToFixed { reference: to, index, length, stride, offset })
                }
                (Shape::Single, _) => {
                    let path = self.code.reserve(PATH_WORDS);
                    self.code.routine(Routine::ReferToEntry { reference: to, path, key: index, offset })
                }
                (_, stride) => {
                    let path = self.code.reserve(PATH_WORDS);
                    match stride.ok().filter(|_| is_steady) {
                        Some(stride) => {
                            self.code.emit(Inst::ReferToSteadyElement { reference: to, path, index, stride, offset })
                        }
                        None => self.code.routine(Routine::ReferToElement { reference: to, path, index, offset }),
                    }
                }
            };
            (site.element, site.array_name) = (step.array.base, step.name);
        }
        self.code.rerun(start..self.code.next_index());
    }
}

pub(super) fn describe(site: &mut Site, pointer: Pointer, step: Option<Step>, usage: Use) {
    site.pointer = pointer.kind;
    site.object_name = pointer.name;
    site.writes = usage == Use::Write;
    if let Some(step) = step {
        (site.element, site.array_name) = (step.array.base, step.name);
    }
}
