//! Reads a save into an empty VM. The save is untrusted: each value is checked against the variable that gets it.
//!
//! It goes in three stages, of which only the first and the last run code. The objects are made, from this build's
//! defaults. Then they are filled in. Last, the frames of waiting code are completed.
//!
//! Each of these modules uses only those before it: `input`, `report` and `renames`, `counterparts`, `plan`, `texts`,
//! `values`, `frame_plan`, `frames`, `world`.

mod counterparts;
mod frame_plan;
mod frames;
mod input;
mod plan;
mod renames;
mod report;
mod texts;
mod values;
mod world;

pub(super) use input::failed;

use super::restored::Restored;
use crate::container;
use crate::error::load_error;
use crate::heap::{ObjectRef, StoredObject};
use crate::package::Owner;
use crate::save::{SavedObject, Tables, Tallies};
use crate::vm::exec::Machine;
use crate::vm::host::Loaded;
use crate::vm::parts::{HostValue, Parts, catch_panic};
use crate::vm::values::bind_to_owner;
use crate::wire::{Wire, get_bytes};
use counterparts::Counterparts;
use frames::FrameReader;
use input::{Input, Outcome, damaged, listed, object_index};
use plan::Plan;
use report::Report;
use texts::TextReader;
use values::{Destination, ValueReader};
use world::{PendingFrames, WorldReader};

pub(super) struct Contents {
    /// It has no handles yet.
    pub restored: Restored,
    /// What each of the save's objects has become. They go stale with the next collection.
    pub objects: Vec<Option<StoredObject>>,
    /// The indexes there of the objects that the host had kept.
    pub kept: Vec<Option<usize>>,
    /// Those that were made as the game ran, and are not destroyed.
    pub instances: Vec<usize>,
}

/// The game's state is replaced only on success, and only if the save has one.
pub(super) fn read<'p>(machine: &mut Machine<'p>, program: &'p Loaded, file: &[u8]) -> Outcome<Contents> {
    let (version, mut body) = container::SAVE.open(file).map_err(|cause| load_error(cause.to_string()))?;
    let note = get_bytes(&mut body)?.to_vec();
    let tables = Tables::get(&mut body)?;
    let tallies = match version {
        1 => Tallies { real_time: tables.clock.now, destroyed: 0 },
        _ => Tallies::get(&mut body)?,
    };
    let buffers = if version == 1 { &[] } else { get_bytes(&mut body)? };
    let world = &mut machine.parts_mut().world;
    (world.real_now, world.destroyed) = (tallies.real_time, tallies.destroyed);
    let mut report = Report::default();
    machine.heap().budget().postpone_collection();
    machine.make_struct_templates().map_err(failed)?;
    let counterparts = Counterparts::new(machine, &tables, &mut report)?;

    let (pending, state) =
        fill_objects(machine, program, version, [buffers, body].map(Input::new), &counterparts, &mut report)?;
    for PendingFrames { record, activity, draft } in pending {
        let frames = machine.complete(&draft).map_err(failed)?;
        let mut activities = machine.parts_mut().world.record_mut(record).activities_mut();
        activities.rfind(|it| it.id == activity).expect("the activity is in its record").frames = frames;
    }

    let (heap, parts) = machine.split();
    for (saved, class) in tables.classes.iter().zip(&counterparts.classes) {
        if let Some(class) = *class {
            heap.set_next_number(class, saved.next_number);
        }
    }
    for change in &tables.settings {
        heap.budget().charge(parts.settings.apply(change.clone()));
    }
    heap.budget().check_growth().map_err(failed)?;
    heap.budget().schedule_collection();
    let mut kept = Vec::new();
    for index in tables.kept.iter().map(|&number| object_index(number)) {
        if let Some(index) = index {
            listed(&counterparts.objects, index)?;
        }
        kept.push(index.map(|index| index as usize));
    }
    parts.host.state = state.or(parts.host.state.take());
    let Report { fit, remarks, has_losses } = report;
    let restored = Restored { fit, remarks: remarks.into_iter().collect(), has_losses, ..Restored::default() };
    let is_instance = |&index: &usize| !tables.objects[index].origin.is_static() && !tables.objects[index].is_destroyed;
    let instances = (0..tables.objects.len()).filter(is_instance).collect();
    Ok(Contents { restored: Restored { note, ..restored }, objects: counterparts.objects, kept, instances })
}

/// Reads all of the body. Gives the frames that are yet to be completed, and the game's state if the save has it.
fn fill_objects<'p>(
    machine: &mut Machine<'p>,
    program: &'p Loaded,
    version: u32,
    [buffers, input]: [Input; 2],
    counterparts: &Counterparts,
    report: &mut Report,
) -> Outcome<(Vec<PendingFrames<'p>>, Option<HostValue>)> {
    let tables = counterparts.tables;
    let frames = FrameReader::new(program, machine.lowerer(), tables.frames.len(), failed(machine.stack_overflow()));
    let (heap, Parts { world, names, host, random, .. }) = machine.split();
    world.now = tables.clock.now;
    world.last_serial = tables.clock.last_serial;
    random.state = tables.random_state;

    let mut values = ValueReader::new(input, TextReader::new(heap, buffers)?, heap, counterparts, report);
    let mut world = WorldReader { version, world, names, frames, pending: Vec::new() };
    let mut class_plans = Vec::from_iter(tables.classes.iter().map(|_| None));
    let mut class_of_lost_code = None;
    for (saved, object) in tables.objects.iter().zip(&counterparts.objects) {
        let object = object.as_ref().map(|object| object.get(heap));
        let class = &tables.classes[saved.class as usize];
        let counterpart = counterparts.classes[saved.class as usize];
        let plan = match &mut class_plans[saved.class as usize] {
            Some(plan) => plan,
            none => {
                none.insert(values.planner.plan_fields(&class.name, &class.variables, counterpart.map(Owner::Class))?)
            }
        };
        // A subobject may be of another class now, and its variables are then others.
        variables(&mut values, saved, plan, object.filter(|object| Some(object.class()) == counterpart))?;
        let was_waiting = world.record(&mut values, object)?;
        if was_waiting && object.is_none() {
            class_of_lost_code.get_or_insert(&class.name);
        }
        if let Some((value, object)) = host_value(program, &mut values.input, &class.name)?.zip(object) {
            host.attach(object, value);
        }
    }

    world.finish(heap);
    let state = host_value(program, &mut values.input, "the game's state")?;
    if values.input.bytes_left() > 0 {
        return Err(damaged("bytes follow its end"));
    }
    if let Some(name) = class_of_lost_code
        && world.pending.is_empty()
    {
        return Err(load_error(format!("the class {name} is gone, and nothing else in the save was running")));
    }
    Ok((world.pending, state))
}

/// A static object has only the variables that scripts have changed.
fn variables(values: &mut ValueReader, saved: &SavedObject, plan: &Plan, object: Option<ObjectRef>) -> Outcome<()> {
    let is_static = saved.origin.is_static();
    // A variable that is new in this build keeps its default, which must be tied to the object as a new one's is.
    if let Some(object) = object.filter(|_| !is_static && !plan.unfilled.is_empty()) {
        bind_to_owner(object, object.heap().defaults(object.class())).map_err(failed)?;
    }
    let variables = object.map(ObjectRef::variables);
    for step in plan.steps.clone() {
        if !is_static || values.input.get::<bool>()? {
            if is_static && object.is_none() {
                let path = values.planner.path(step);
                values
                    .report
                    .remark(format!("a script's change to the default of {path} is lost, since its object is gone"));
            }
            values.value(step, Destination::of(variables, values.planner.step(step).target))?;
        }
    }
    Ok(())
}

fn host_value(program: &Loaded, input: &mut Input, owner: &str) -> Outcome<Option<HostValue>> {
    if !input.get::<bool>()? {
        return Ok(None);
    }
    let name = input.get::<String>()?;
    let bytes = input.bytes()?;
    let refuse = |why: &str| load_error(format!("the host's {name} in {owner} cannot be loaded: {why}"));
    let hook = program.hooks.saved.iter().rfind(|hook| hook.name == name);
    let hook = hook.ok_or_else(|| refuse("this host has no hook for it"))?;
    catch_panic(|| (hook.load)(bytes)).map(Some).map_err(|error| refuse(error.message()))
}
