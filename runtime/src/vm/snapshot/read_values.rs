//! Reads values into the variables that have their names in this build, and passes over those that have none.

use super::plan::{Plans, Step};
use super::reader::{Outcome, Reader, damaged, entry, failed};
use crate::heap::{Address, Array, Chars, Delegate, ObjectPtr, Text};
use crate::package::{Base, FunctionFlags, Shape, Type};
use crate::save::{SHARED_TEXT_LENGTH, SavedBase, array_tag, text_tag};
use crate::wire::{get_bytes, get_fixed};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Values that lie side by side. Those past `room` have nowhere to go.
#[derive(Clone, Copy)]
struct Run {
    start: Address,
    count: u32,
    room: u32,
}

enum Task {
    Steps(Option<Address>, Range<u32>),
    /// With the step that they belong to.
    Structs(Run, u32),
    /// Only from here on can others refer to the array, so none can contain itself.
    EndSharedArray {
        position: u32,
        saved: SavedBase,
        slot: Option<(Address, Base)>,
    },
    GoBack(usize),
}

#[derive(Default)]
pub(super) struct Values {
    pub plans: Plans,
    tasks: Vec<Task>,
    texts: Vec<Text>,
    /// Where the last of those ends in the input.
    texts_end: usize,
    /// The shared arrays by position: their saved types, and what they became in variables of each type.
    finished: FxHashMap<u32, SavedBase>,
    arrays: FxHashMap<(u32, Base), Array>,
}

impl Reader<'_> {
    /// Follows a run of steps, whose offsets count from `start`.
    pub(super) fn values(&mut self, start: Option<Address>, steps: Range<u32>) -> Outcome<()> {
        let mut next = Some(Task::Steps(start, steps));
        while let Some(task) = next.take().or_else(|| self.values.tasks.pop()) {
            match task {
                Task::Steps(start, mut steps) => {
                    while let Some(index) = steps.next() {
                        let step = self.values.plans.steps[index as usize];
                        let is_simple = step.shape != Shape::Dynamic && !matches!(step.base, SavedBase::Struct(_));
                        if !is_simple {
                            self.values.tasks.push(Task::Steps(start, steps.clone()));
                        }
                        self.step(start, index, step)?;
                        if !is_simple {
                            break;
                        }
                    }
                }
                Task::Structs(Run { count: 0, .. }, _) => {}
                Task::Structs(Run { start, count, room }, index) => {
                    let step = self.values.plans.steps[index as usize];
                    let rest = Run { start: start.add(step.stride), count: count - 1, room: room.saturating_sub(1) };
                    self.values.tasks.push(Task::Structs(rest, index));
                    self.get::<u8>()?;
                    next = Some(Task::Steps((room > 0).then_some(start), self.struct_plan(index)?));
                }
                Task::EndSharedArray { position, saved, slot } => {
                    self.values.finished.insert(position, saved);
                    if let Some((slot, element)) = slot {
                        slot.set(slot.get::<Array>().shared());
                        self.values.arrays.insert((position, element), slot.get());
                    }
                }
                Task::GoBack(position) => self.input = &self.body[position..],
            }
        }
        Ok(())
    }

    fn position(&self) -> usize {
        self.body.len() - self.input.len()
    }

    #[inline]
    fn step(&mut self, start: Option<Address>, index: u32, step: Step) -> Outcome<()> {
        if step.has_remark && start.is_some() {
            let remark = self.values.plans.take_remark(index);
            self.remark(remark);
        }
        let target = start.zip(step.target).map(|(start, (offset, ty))| (start.add(offset), ty));
        let run = match (step.shape, target) {
            (Shape::Dynamic, _) => self.array_header(step.base, target.map(|(slot, ty)| (slot, ty.base)))?,
            (shape, None) => Run { start: Address::NULL, count: length(shape), room: 0 },
            (shape, Some((start, ty))) => Run { start, count: length(shape), room: length(ty.shape) },
        };
        if let SavedBase::Struct(_) = step.base {
            self.values.tasks.push(Task::Structs(run, index));
            return Ok(());
        }
        (0..run.count).try_for_each(|at| {
            let target = target.filter(|_| at < run.room);
            let address = run.start.add(u64::from(at) * u64::from(step.stride));
            self.leaf(index, step.base, target.map(|(_, ty)| (address, ty.base)))
        })
    }

    fn array_header(&mut self, saved: SavedBase, slot: Option<(Address, Base)>) -> Outcome<Run> {
        let mut position = self.position() as u32;
        let mut tag = self.get::<u8>()?;
        if tag == array_tag::AGAIN {
            position = self.get()?;
            if self.values.finished.get(&position) != Some(&saved) {
                return Err(damaged("an array refers to none before it"));
            }
            let made = slot.map(|(slot, element)| self.values.arrays.get(&(position, element)).map(|&it| slot.set(it)));
            if made != Some(None) {
                return Ok(Run { start: Address::NULL, count: 0, room: 0 });
            }
            // Its first variable is gone or has another type, so it is read once more.
            self.values.tasks.push(Task::GoBack(self.position()));
            self.input = &self.body[position as usize..];
            tag = self.get()?;
        }
        match tag {
            array_tag::OWN => {}
            array_tag::SHARED => self.values.tasks.push(Task::EndSharedArray { position, saved, slot }),
            _ => return Err(damaged("an array has an unknown form")),
        }
        let count = self.get::<u32>()?;
        if count as usize > self.input.len() {
            return Err(damaged("an array is longer than the save"));
        }
        let Some((slot, element)) = slot else { return Ok(Run { start: Address::NULL, count, room: 0 }) };
        let schema = self.machine.schema;
        slot.set(Array::default());
        self.machine.insert_defaults(slot, schema.layouts.of(element), 0, count).map_err(failed)?;
        Ok(Run { start: slot.get::<Array>().element(0, 0), count, room: count })
    }

    #[inline]
    fn leaf(&mut self, step: u32, saved: SavedBase, target: Option<(Address, Base)>) -> Outcome<()> {
        let word = match saved {
            SavedBase::Bool => self.get::<bool>()?.into(),
            SavedBase::Byte => self.get::<u8>()?.into(),
            SavedBase::Int | SavedBase::Float => get_fixed(&mut self.input)?,
            SavedBase::Name => self.name()?.0,
            SavedBase::Enum(index) => match (self.get()?, target) {
                (value, Some((_, Base::Enum(id)))) if let Some(value) = self.enum_value(index, id, value)? => {
                    value.into()
                }
                _ => return Ok(()),
            },
            SavedBase::String => return self.text().map(|text| _ = target.map(|(at, _)| at.set(text))),
            SavedBase::Object => return self.reference(step, target),
            SavedBase::Delegate => return self.delegate(step, target),
            SavedBase::Struct(_) => unreachable!("a struct is a task of its own"),
        };
        target.inspect(|(at, _)| at.set(word));
        Ok(())
    }

    fn text(&mut self) -> Outcome<Text> {
        let position = self.position();
        let codes: Vec<u32>;
        let chars = match self.get()? {
            text_tag::AGAIN => return self.get().and_then(|number| entry(&self.values.texts, number).copied()),
            text_tag::ASCII
                if let bytes = get_bytes(&mut self.input)?
                    && bytes.is_ascii() =>
            {
                Chars::Ascii(bytes)
            }
            text_tag::WIDE => {
                codes = self.get()?;
                Chars::Wide(&codes)
            }
            _ => return Err(damaged("a string has an unknown form")),
        };
        let text = self.machine.heap.append(Text::default(), chars).map_err(failed)?;
        // A string in an array that is read once more already has its number.
        if text.length >= SHARED_TEXT_LENGTH && position >= self.values.texts_end {
            self.values.texts.push(text);
            self.values.texts_end = self.position();
        }
        Ok(text)
    }

    #[inline]
    fn reference(&mut self, step: u32, target: Option<(Address, Base)>) -> Outcome<()> {
        let number = self.get()?;
        let object = self.numbered_object(number)?;
        let Some((at, base)) = target else { return Ok(()) };
        let fitting = object.filter(|&object| self.machine.is_of_type(object, base));
        at.set(fitting);
        if fitting.is_none() && number != 0 {
            let cause = match object {
                Some(_) => Some(format!("it cannot hold what it had, since it is now {}", self.type_name(base))),
                None => self.lost_object(number)?.map(|lost| format!("{lost} is gone")),
            };
            cause.into_iter().for_each(|cause| self.became_none(step, &cause));
        }
        Ok(())
    }

    fn delegate(&mut self, step: u32, target: Option<(Address, Base)>) -> Outcome<()> {
        let number = self.get()?;
        let function = if number == 0 { None } else { *self.get().and_then(|index| entry(&self.functions, index))? };
        let (object, schema) = (self.numbered_object(number)?, self.machine.schema);
        let Some((at, Base::Delegate(signature))) = target else { return Ok(()) };
        let fits = |&(object, function): &(ObjectPtr, _)| {
            let declared: &crate::package::Function = &schema.package[function];
            schema.is_a(object.class(), declared.class)
                && declared.is_callable()
                && !declared.is(FunctionFlags::LATENT)
                && schema.selectors.same_signature(function, signature)
        };
        let bound = object.zip(function).filter(fits);
        at.set(Delegate { object: bound.map(|it| it.0), function: bound.map(|it| it.1).unwrap_or_default() });
        if bound.is_none() && object.is_some() {
            self.became_none(step, "its function is gone or has changed");
        }
        Ok(())
    }

    fn type_name(&self, base: Base) -> String {
        self.machine.schema.package.type_name(Type::of(base))
    }

    fn became_none(&mut self, step: u32, cause: &str) {
        self.remark(format!("{} is None: {cause}", self.values.plans.path(step)));
    }
}

fn length(shape: Shape) -> u32 {
    if let Shape::Fixed(count) = shape { count } else { 1 }
}
