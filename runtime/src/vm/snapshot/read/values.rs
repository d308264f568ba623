//! Reads values into the variables that have their names in this build, and passes over those that have none.

use super::counterparts::Counterparts;
use super::input::{Input, Outcome, damaged, failed, listed};
use super::plan::{Planner, Step};
use super::report::Report;
use super::texts::TextReader;
use crate::heap::{DelegateRef, Elements, Heap, Members, ObjectRef, SharedArray, ValueMut, Write};
use crate::package::{Base, FunctionId, NameId, Shape, Type};
use crate::save::{SavedBase, array_tag};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Where a saved value goes.
#[derive(Clone, Copy)]
pub(super) enum Destination<'v> {
    Variable(ValueMut<'v>),
    /// Its owner has no variable for it, which is worth a remark.
    Lost,
    /// Its owner is gone too.
    Nowhere,
}

impl<'v> Destination<'v> {
    /// For a step with this target, whose owner has these members.
    #[inline(always)]
    pub fn of(members: Option<Members<'v, Write>>, target: Option<u32>) -> Destination<'v> {
        match (members, target) {
            (Some(members), Some(target)) => Destination::Variable(members.at(target as usize)),
            (Some(_), None) => Destination::Lost,
            (None, _) => Destination::Nowhere,
        }
    }

    #[inline(always)]
    fn variable(self) -> Option<ValueMut<'v>> {
        match self {
            Destination::Variable(variable) => Some(variable),
            Destination::Lost | Destination::Nowhere => None,
        }
    }
}

/// Saved values that lie side by side, and the elements that get as many as they have room for.
#[derive(Clone, Copy)]
struct Run<'v> {
    count: u32,
    elements: Option<Elements<'v, Write>>,
}

impl<'v> Run<'v> {
    #[inline(always)]
    fn get(self, index: u32) -> Option<ValueMut<'v>> {
        self.elements?.get(index)
    }
}

/// Structs that are being read.
struct Structs<'v> {
    /// The step that they belong to.
    step: u32,
    run: Run<'v>,
    /// How many have been started, and the steps that are left of the last of those.
    started: u32,
    member_steps: Range<u32>,
    /// If they are the entries of a map that is kept.
    map: Option<Filling<'v>>,
}

#[derive(Clone, Copy)]
struct Filling<'v> {
    map: ValueMut<'v>,
    /// Room for the key that is being read, and the reader's count of losses from before it.
    key: ValueMut<'v>,
    losses: u64,
}

/// What is left to do of a value. Arrays can nest to any depth, so a list of these takes the place of recursion.
enum Task<'v> {
    Structs(Structs<'v>),
    /// Only from here on can others refer to the array, so none can contain itself.
    EndSharedArray {
        position: u32,
        saved: SavedBase,
        variable: Option<ValueMut<'v>>,
    },
    GoBack(usize),
}

pub(super) struct ValueReader<'a> {
    pub input: Input<'a>,
    pub planner: Planner<'a>,
    pub report: &'a mut Report,
    pub heap: &'a Heap,
    pub counterparts: &'a Counterparts<'a>,
    texts: TextReader<'a>,
    /// Counts the values that this build cannot hold.
    losses: u64,
    /// The shared arrays by position: their saved types, and what they became in variables of each type.
    finished: FxHashMap<u32, SavedBase>,
    arrays: FxHashMap<(u32, Type), SharedArray<'a>>,
}

impl<'a> ValueReader<'a> {
    pub fn new(
        input: Input<'a>,
        texts: TextReader<'a>,
        heap: &'a Heap,
        counterparts: &'a Counterparts,
        report: &'a mut Report,
    ) -> Self {
        ValueReader {
            input,
            planner: Planner::new(heap.schema(), counterparts.tables),
            report,
            heap,
            counterparts,
            texts,
            losses: 0,
            finished: FxHashMap::default(),
            arrays: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn name(&mut self) -> Outcome<NameId> {
        self.counterparts.name(self.input.get()?)
    }

    pub fn function(&mut self) -> Outcome<Option<FunctionId>> {
        listed(&self.counterparts.functions, self.input.get()?).copied()
    }

    #[inline]
    pub fn object(&mut self) -> Outcome<Option<ObjectRef<'a>>> {
        let number = self.input.get()?;
        self.numbered_object(number)
    }

    #[inline]
    fn numbered_object(&self, number: u32) -> Outcome<Option<ObjectRef<'a>>> {
        Ok(self.counterparts.object(number)?.map(|object| object.get(self.heap)))
    }

    /// Reads the value of one step.
    #[inline(always)]
    pub fn value(&mut self, step: u32, destination: Destination) -> Outcome<()> {
        if self.is_leaf(step) { self.whole_leaf(step, destination) } else { self.compound(step, destination) }
    }

    #[inline(always)]
    fn is_leaf(&self, step: u32) -> bool {
        let step = self.planner.step(step);
        step.shape == Shape::Single && step.base.as_struct().is_none()
    }

    #[inline(always)]
    fn whole_leaf(&mut self, step: u32, destination: Destination) -> Outcome<()> {
        self.remark_on(step, destination);
        self.leaf(step, self.planner.step(step).base, destination.variable())
    }

    #[inline(always)]
    fn remark_on(&mut self, step: u32, destination: Destination) {
        if self.planner.step(step).has_remark && !matches!(destination, Destination::Nowhere) {
            self.report.remark(self.planner.take_remark(step));
        }
    }

    fn compound(&mut self, step: u32, destination: Destination) -> Outcome<()> {
        // Most structs, such as vectors, need no list of tasks.
        if let Step { base: SavedBase::Struct(_), shape: Shape::Single, .. } = self.planner.step(step)
            && let mut member_steps = self.planner.member_steps(step)?
            && member_steps.clone().all(|member| self.is_leaf(member))
        {
            self.remark_on(step, destination);
            self.input.get::<u8>()?;
            let members = destination.variable().map(ValueMut::members);
            return member_steps.try_for_each(|member| {
                self.whole_leaf(member, Destination::of(members, self.planner.step(member).target))
            });
        }
        let mut tasks = Vec::new();
        let mut next = self.start(step, destination, &mut tasks)?;
        while let Some(task) = next.take().map(Task::Structs).or_else(|| tasks.pop()) {
            match task {
                Task::Structs(structs) => next = self.structs(structs, &mut tasks)?,
                Task::EndSharedArray { position, saved, variable } => {
                    self.finished.insert(position, saved);
                    if let Some(variable) = variable {
                        self.arrays.insert((position, variable.ty()), variable.share(self.heap));
                    }
                }
                Task::GoBack(position) => self.input.go_to(position),
            }
        }
        Ok(())
    }

    /// Reads on until the structs end, or until it has started a member that is no leaf.
    fn structs<'v>(&mut self, mut structs: Structs<'v>, tasks: &mut Vec<Task<'v>>) -> Outcome<Option<Structs<'v>>> {
        loop {
            let current = structs.started.checked_sub(1).and_then(|index| structs.run.get(index));
            let is_nested = matches!(self.planner.step(structs.step).base, SavedBase::Nested(_));
            let members = current.filter(|_| !is_nested).map(ValueMut::members);
            while let Some(step) = structs.member_steps.next() {
                let destination = match (&mut structs.map, current) {
                    (Some(filling), _) => self.part_of_entry(structs.step, step, filling)?,
                    (_, Some(element)) if is_nested => Destination::Variable(element),
                    _ => Destination::of(members, self.planner.step(step).target),
                };
                if !self.is_leaf(step) {
                    tasks.push(Task::Structs(structs));
                    return self.start(step, destination, tasks);
                }
                self.whole_leaf(step, destination)?;
            }
            if structs.started == structs.run.count {
                return Ok(None);
            }
            self.input.get::<u8>()?;
            structs.member_steps = self.planner.member_steps(structs.step)?;
            structs.started += 1;
        }
    }

    /// Where an entry's key or value goes. An entry is dropped if its key no longer means what it did.
    fn part_of_entry<'v>(&mut self, whole: u32, part: u32, filling: &mut Filling<'v>) -> Outcome<Destination<'v>> {
        let Filling { map, key, losses } = *filling;
        let fate = if self.planner.step(part).target == Some(0) {
            key.clear();
            key.apply_struct_defaults();
            filling.losses = self.losses;
            return Ok(Destination::Variable(key));
        } else if self.losses != losses {
            "loses the entries whose keys are gone"
        } else if map.value_for(key.read_only()).is_some() {
            "has keys that are now equal, and keeps the first entry for each"
        } else {
            return map.entry(key.read_only()).map(Destination::Variable).map_err(failed);
        };
        self.remark(whole, fate);
        Ok(Destination::Nowhere)
    }

    /// Reads a value up to its structs, and gives those.
    fn start<'v>(
        &mut self,
        step: u32,
        destination: Destination<'v>,
        tasks: &mut Vec<Task<'v>>,
    ) -> Outcome<Option<Structs<'v>>> {
        self.remark_on(step, destination);
        let saved = self.planner.step(step);
        let count = match saved.shape {
            Shape::Single => 1,
            Shape::Fixed(count) => count,
            Shape::Dynamic => match self.array_header(saved.base, destination.variable(), tasks)? {
                Some(count) => count,
                None => return Ok(None),
            },
        };
        if let (SavedBase::Entry(_), Some(map)) = (saved.base, destination.variable()) {
            let map = Some(Filling { map, key: map.new_key().map_err(failed)?, losses: 0 });
            return Ok(Some(Structs { step, run: Run { count, elements: None }, started: 0, member_steps: 0..0, map }));
        }
        let elements = destination.variable().map(ValueMut::elements_mut).transpose().map_err(failed)?;
        let run = Run { count, elements };
        if saved.base.as_struct().is_some() {
            return Ok(Some(Structs { step, run, started: 0, member_steps: 0..0, map: None }));
        }
        for index in 0..count {
            self.leaf(step, saved.base, run.get(index))?;
        }
        Ok(None)
    }

    /// Gives the variable as many elements as follow, and gives their count. `None` if the array is an earlier one.
    fn array_header<'v>(
        &mut self,
        saved: SavedBase,
        variable: Option<ValueMut<'v>>,
        tasks: &mut Vec<Task<'v>>,
    ) -> Outcome<Option<u32>> {
        let mut position = self.input.position() as u32;
        let mut tag = self.input.get::<u8>()?;
        if tag == array_tag::AGAIN {
            position = self.input.get()?;
            if self.finished.get(&position) != Some(&saved) {
                return Err(damaged("an array refers to none before it"));
            }
            let Some(variable) = variable else { return Ok(None) };
            if let Some(&earlier) = self.arrays.get(&(position, variable.ty())) {
                variable.set_array(earlier);
                return Ok(None);
            }
            // Its first variable is gone or has another type, so it is read once more.
            tasks.push(Task::GoBack(self.input.position()));
            self.input.go_to(position as usize);
            tag = self.input.get()?;
        }
        match tag {
            array_tag::OWN => {}
            array_tag::SHARED => tasks.push(Task::EndSharedArray { position, saved, variable }),
            _ => return Err(damaged("an array has an unknown form")),
        }
        let count = self.input.get::<u32>()?;
        if count as usize > self.input.bytes_left() {
            return Err(damaged("an array is longer than the save"));
        }
        if let Some(variable) = variable {
            variable.clear();
            if variable.ty().shape == Shape::Dynamic {
                variable.extend(count).map_err(failed)?;
            }
        }
        Ok(Some(count))
    }

    /// The plan has checked that the variable is of the saved type, or is a number of another width.
    #[inline(always)]
    fn leaf(&mut self, step: u32, saved: SavedBase, variable: Option<ValueMut>) -> Outcome<()> {
        fn put<'v, T>(variable: Option<ValueMut<'v>>, set: impl FnOnce(ValueMut<'v>, T), value: T) {
            if let Some(variable) = variable {
                set(variable, value);
            }
        }
        match saved {
            SavedBase::Bool => put(variable, ValueMut::set_bool, self.input.get()?),
            SavedBase::Byte => {
                let saved = self.input.get::<u8>()?;
                self.whole(step, saved.into(), variable)
            }
            SavedBase::Int => {
                let saved = self.input.word()?.cast_signed();
                self.whole(step, saved.into(), variable)
            }
            SavedBase::Int64 => {
                let saved = self.input.get::<u64>()?.cast_signed();
                self.whole(step, saved, variable)
            }
            SavedBase::Float => match (f32::from_bits(self.input.word()?), variable) {
                (saved, Some(wider)) if wider.ty().base == Base::Double => wider.set_double(saved.into()),
                (saved, _) => put(variable, ValueMut::set_float, saved),
            },
            SavedBase::Double => {
                let saved = f64::from_bits(self.input.get()?);
                self.double(step, saved, variable)
            }
            SavedBase::Name => put(variable, ValueMut::set_name, self.name()?),
            SavedBase::String => put(variable, ValueMut::set_text, self.texts.text(&mut self.input)?),
            SavedBase::Enum(index) => self.enum_value(index, variable)?,
            SavedBase::Object => self.reference(step, variable)?,
            SavedBase::Delegate => self.delegate(step, variable)?,
            SavedBase::Struct(_) | SavedBase::Nested(_) | SavedBase::Entry(_) => unreachable!("this is no leaf"),
        }
        Ok(())
    }

    #[inline(always)]
    fn whole(&mut self, step: u32, saved: i64, variable: Option<ValueMut>) {
        let Some(variable) = variable else { return };
        match (variable.ty().base, i32::try_from(saved)) {
            (Base::Int, Ok(int)) => variable.set_int(int),
            (Base::Int, Err(_)) => {
                self.losses += 1;
                self.remark(step, "is now int and cannot hold what it had, so it has its default")
            }
            (Base::Int64, _) => variable.set_int64(saved),
            (Base::Double, _) => variable.set_double(saved as f64),
            _ => variable.set_byte(saved as u8),
        }
    }

    fn double(&mut self, step: u32, saved: f64, variable: Option<ValueMut>) {
        let Some(variable) = variable else { return };
        if variable.ty().base == Base::Double {
            return variable.set_double(saved);
        }
        variable.set_float(saved as f32);
        if f64::from(variable.float()) != saved && !saved.is_nan() {
            self.remark(step, "is now float, so what it had is rounded");
        }
    }

    #[cold]
    fn remark(&mut self, step: u32, fate: &str) {
        self.report.remark(format!("{} {fate}", self.planner.path(step)));
    }

    fn enum_value(&mut self, index: u32, variable: Option<ValueMut>) -> Outcome<()> {
        let saved = self.input.get()?;
        if let Some(variable) = variable
            && let Base::Enum(id) = variable.ty().base
        {
            match self.planner.enum_value(index, id, saved, self.report)? {
                Some(value) => variable.set_byte(value),
                None => self.losses += 1,
            }
        }
        Ok(())
    }

    #[inline]
    fn reference(&mut self, step: u32, variable: Option<ValueMut>) -> Outcome<()> {
        let number = self.input.get()?;
        let object = self.numbered_object(number)?;
        let Some(variable) = variable else { return Ok(()) };
        if variable.set_object(object).is_err() {
            variable.clear();
            let ty = self.heap.schema().package.type_name(variable.ty());
            self.became_none(step, &format!("it cannot hold what it had, since it is now {ty}"));
        } else if object.is_none()
            && number != 0
            && let Some(lost) = self.counterparts.lost_object(number)?
        {
            self.became_none(step, &format!("{lost} is gone"));
        }
        self.losses += u64::from(number != 0 && variable.object().is_none());
        Ok(())
    }

    fn delegate(&mut self, step: u32, variable: Option<ValueMut>) -> Outcome<()> {
        let number = self.input.get()?;
        let function = if number == 0 { None } else { self.function()? };
        let object = self.numbered_object(number)?;
        let Some(variable) = variable else { return Ok(()) };
        variable.clear();
        if let Some(object) = object
            && function.is_none_or(|function| variable.set_delegate(DelegateRef { object, function }).is_err())
        {
            self.became_none(step, "its function is gone or has changed");
        }
        Ok(())
    }

    fn became_none(&mut self, step: u32, cause: &str) {
        self.report.remark(format!("{} is None: {cause}", self.planner.path(step)));
    }
}
