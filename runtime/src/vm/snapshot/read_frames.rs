//! Builds suspended calls again, at the bottom of the stack, where state code runs.

use super::Fit;
use super::plan::Target;
use super::reader::{Outcome, Reader, damaged, entry, failed};
use super::write_frames::{FrameValue, named_values, nameless_values, stop_of};
use crate::code::{Code, Entry, OMITTED, Shared, Wait, Waits};
use crate::error::load_error;
use crate::heap::ObjectPtr;
use crate::package::{Function, FunctionFlags, FunctionId, FunctionKind};
use crate::save::{Resume, SavedFrame};
use crate::vm::stack::{Frame, Position, Stack};
use std::ops::Range;
use std::rc::Rc;

/// How the calls that waited at one place go on in this build.
pub(super) struct FramePlan {
    /// `Class.Function`, as the save has it.
    path: String,
    /// Passes over the values.
    skip: Range<u32>,
    /// `None` if the function is gone, or can no longer wait.
    target: Option<Successor>,
}

/// What the function has become.
struct Successor {
    entry: Shared<Entry>,
    code: Shared<Code>,
    /// For each parameter, its bit in the save's mask of arguments that were left out.
    saved_parameters: Vec<Option<usize>>,
    /// The index of its wait.
    resume: Option<(usize, Way)>,
    /// The instruction to restart at.
    restart: Option<(u32, Way)>,
}

struct Way {
    steps: Range<u32>,
    fit: Fit,
    remark: Option<String>,
}

impl Successor {
    fn waits(&self) -> &Waits {
        self.code.waits.as_ref().expect("the function can wait")
    }

    fn wait(&self) -> Option<&Wait> {
        self.resume.as_ref().map(|&(index, _)| &self.waits().list[index])
    }
}

struct SavedCall {
    plan: Rc<FramePlan>,
    this: Option<ObjectPtr>,
    omitted: u32,
}

/// Frames that are on the stack now.
pub(in crate::vm) struct Resumed {
    pub innermost: Position,
    pub calls: u32,
    /// Then it waits for nothing.
    pub is_restarted: bool,
}

impl Reader<'_> {
    pub fn function(&mut self) -> Outcome<Option<FunctionId>> {
        let index = self.get()?;
        entry(&self.functions, index).copied()
    }

    /// Reads the calls of an actor's code. With no actor it passes over them.
    pub fn frames(&mut self, actor: Option<ObjectPtr>) -> Outcome<Option<Resumed>> {
        let mut calls = Vec::new();
        for _ in 0..self.get::<u32>()? {
            let plan = self.get().and_then(|index| self.frame_plan(index))?;
            calls.push(SavedCall { plan, this: self.object()?, omitted: self.get()? });
        }
        let first = calls.first().ok_or_else(|| damaged("code waits in no function"))?;
        let (usable, is_restarted) = match actor {
            Some(actor) => self.usable_calls(actor, &calls).ok_or_else(|| {
                load_error(format!("the place where {} waited is gone, and so is any label above it", first.plan.path))
            })?,
            None => (0, false),
        };
        self.resumes_code |= actor.is_some();
        self.lost_code = self.lost_code.or(actor.is_none().then_some(self.class));
        let resumed = self.build(&calls[..usable], is_restarted)?;
        calls[usable..].iter().try_for_each(|call| self.values(None, call.plan.skip.clone()))?;
        Ok(resumed)
    }

    /// How many of the calls go on, and whether the last of those restarts. Each must be one that its caller can make.
    fn usable_calls(&self, actor: ObjectPtr, calls: &[SavedCall]) -> Option<(usize, bool)> {
        let schema = &*self.machine.schema;
        let (mut declared, mut restart) = (None, None);
        for (depth, call) in (1..).zip(calls) {
            let Some((target, this)) = call.plan.target.as_ref().zip(call.this) else { break };
            let function = &schema.package[target.entry.function];
            let is_callee = match declared {
                Some(declared) => schema.selectors.of(declared) == schema.selectors.of(target.entry.function),
                None => this == actor && function.parameters.is_empty() && function.result.is_none(),
            };
            if !is_callee || !schema.is_a(this.class(), function.class) {
                break;
            }
            restart = target.restart.as_ref().map_or(restart, |_| Some((depth, true)));
            match target.wait().map(|wait| wait.call) {
                Some(Some((callee, _))) => declared = Some(callee),
                Some(None) if depth == calls.len() => return Some((depth, false)),
                _ => break,
            }
        }
        restart
    }

    fn build(&mut self, calls: &[SavedCall], is_restarted: bool) -> Outcome<Option<Resumed>> {
        let (schema, bottom) = (self.machine.schema, self.machine.stack.bottom());
        let (mut caller, mut stubs) = (None::<(Position, &Wait)>, Vec::new());
        let mut innermost = None;
        for (depth, call) in (1..).zip(calls) {
            let (target, this) = call.plan.target.as_ref().zip(call.this).expect("the call is usable");
            let (code, link) = (target.code, caller.and_then(|(_, wait)| wait.call).map(|(_, link)| link));
            let frame =
                Frame(caller.map_or(bottom, |(position, _)| position.frame.0).add(link.map_or(0, |it| it.window)));
            if frame.0 > self.machine.stack.limit {
                return Err(failed(self.machine.stack.overflow()));
            }
            frame.0.zero(code.frame_words);
            match caller.zip(link) {
                Some(((position, _), link)) => frame.open(position.next, target.entry, link, this),
                None => Stack::open_outermost(frame, 0, target.entry, this),
            }
            self.start_variables(frame, &schema.package[target.entry.function], target, call.omitted);

            let wait = target.wait().filter(|_| depth < calls.len() || !is_restarted);
            let (next, way) = match (wait, &target.resume, &target.restart) {
                (Some(wait), Some((_, way)), _) => (wait.next, way),
                (_, _, Some((next, way))) => (*next, way),
                _ => unreachable!("the call is usable"),
            };
            self.values(Some(frame.0), way.steps.clone())?;
            self.fit = self.fit.max(way.fit);
            way.remark.iter().for_each(|remark| self.remark(remark.clone()));
            let rebuilds = [target.waits().rebuild, wait.and_then(|wait| wait.rebuild)].into_iter().flatten();
            stubs.extend(rebuilds.map(|start| Position { next: code.instruction(start), frame }));
            innermost = Some(Position { next: code.instruction(next), frame });
            caller = innermost.zip(wait);
        }
        // A caller's stub writes `out` arguments into its callee's frame, so these run once all the frames are there.
        stubs.into_iter().try_for_each(|stub| self.machine.run(stub, 0).map(drop)).map_err(failed)?;
        Ok(innermost.map(|innermost| Resumed { innermost, calls: calls.len() as u32, is_restarted }))
    }

    /// A variable that the save lacks starts as in a new call, and a new parameter counts as left out.
    fn start_variables(&self, frame: Frame, function: &Function, target: &Successor, saved_omitted: u32) {
        let is_omitted = |bit: Option<usize>| bit.is_none_or(|bit| saved_omitted >> bit & 1 != 0);
        let omitted = (0..).zip(&target.saved_parameters).map(|(index, &bit)| u32::from(is_omitted(bit)) << index);
        frame.set(OMITTED, omitted.sum::<u32>());
        let registers = target.waits().variables.iter().skip(function.parameters.len());
        function
            .body
            .locals
            .iter()
            .zip(registers)
            .for_each(|(local, &at)| self.machine.initialize(frame.at(at), local.ty));
    }

    fn frame_plan(&mut self, index: u32) -> Outcome<Rc<FramePlan>> {
        if let Some(plan) = entry(&self.frames, index)? {
            return Ok(Rc::clone(plan));
        }
        let (tables, schema) = (self.tables, self.machine.schema);
        let saved = &tables.frames[index as usize];
        let function = entry(&tables.functions, saved.function)?;
        let parts =
            [Some(&entry(&tables.classes, function.class)?.name), function.state.as_ref(), function.name.as_ref()];
        let path = Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join(".");
        let id = self.functions[saved.function as usize].filter(|&id| schema.package[id].may_suspend());
        let target = id.map(|id| self.plan_function(&path, saved, id)).transpose()?;
        let skip = self.plan(&path, &saved.variables, Vec::new())?.0;
        Ok(Rc::clone(self.frames[index as usize].insert(Rc::new(FramePlan { path, skip, target }))))
    }

    fn plan_function(&mut self, path: &str, saved: &SavedFrame, id: FunctionId) -> Outcome<Successor> {
        let (program, entry) = (self.machine.program, self.machine.image.entry(id));
        let (package, code) = (&program.schema.package, self.machine.code_of(entry).map_err(failed)?);
        let saved_parameters = package[id].parameters.iter().map(|parameter| {
            let mut names = saved.parameters.iter().take(u32::BITS as usize);
            names.position(|name| name.eq_ignore_ascii_case(&package[parameter.name]))
        });
        let mut target =
            Successor { entry, code, saved_parameters: saved_parameters.collect(), resume: None, restart: None };
        target.resume = self.plan_resume(path, saved, &target)?;
        if !package[id].is(FunctionFlags::NATIVE) {
            target.restart = self.plan_restart(path, saved, &target)?;
        }
        Ok(target)
    }

    fn plan_resume(&mut self, path: &str, saved: &SavedFrame, target: &Successor) -> Outcome<Option<(usize, Way)>> {
        let (program, id, waits) = (self.machine.program, target.entry.function, &target.waits().list);
        let package = &program.schema.package;
        let found = match (&saved.resume, package[id].is(FunctionFlags::NATIVE)) {
            (Resume::InNative, true) => waits.first().map(|_| (0, true)),
            (Resume::At(place), false) => program
                .outline(id)
                .find(package, place)
                .and_then(|(stop, is_exact)| Some((waits.iter().position(|wait| stop_of(wait) == stop)?, is_exact))),
            _ => None,
        };
        let Some((index, is_exact)) = found else { return Ok(None) };
        let mut values = named_values(&program, id, &target.code);
        values.extend(nameless_values(&program, id, &target.code, &waits[index]));
        let (steps, unfilled) = self.plan(path, &saved.variables, targets(values))?;
        // With no value for the subject of a `switch` or for half of an expression, going on would be a guess.
        if unfilled.iter().any(|target| target.name.starts_with('#')) {
            return Ok(None);
        }
        let line = package[id].body.line_at(waits[index].offset);
        let place = line.map_or(String::new(), |line| format!(" at {}:{}", &package[line.file], line.number));
        let (fit, remark) = match is_exact {
            true => (Fit::Exact, None),
            false => (Fit::Relocated, Some(format!("{path} has changed, and goes on{place}"))),
        };
        Ok(Some((index, Way { steps, fit, remark })))
    }

    fn plan_restart(&mut self, path: &str, saved: &SavedFrame, target: &Successor) -> Outcome<Option<(u32, Way)>> {
        let (program, id) = (self.machine.program, target.entry.function);
        let function = &program.schema.package[id];
        let labels = match &saved.resume {
            Resume::At(place) => &place.labels[..],
            Resume::Restart(label) => label.as_slice(),
            Resume::InNative => &[],
        };
        let label =
            labels.iter().find_map(|name| Some((name, target.code.labels.get(&self.machine.find_name(name)?)?)));
        let mut values = named_values(&program, id, &target.code);
        let (next, from) = match label {
            Some((name, label)) => (label.inside, format!("the label {name}")),
            None if function.kind == FunctionKind::StateCode => return Ok(None),
            None => {
                values.truncate(function.parameters.iter().filter(|parameter| !parameter.is_out()).count());
                (target.waits().start, "its start".to_owned())
            }
        };
        let steps = self.plan(path, &saved.variables, targets(values))?.0;
        if label.is_none() {
            self.values.plans.steps[steps.start as usize..].iter_mut().for_each(|step| step.has_remark = false);
        }
        let (fit, remark) = match &saved.resume {
            Resume::Restart(wanted) if wanted.is_some() == label.is_some() => (Fit::Exact, None),
            _ => (Fit::Restarted, Some(format!("the place where {path} waited is gone, so it goes on from {from}"))),
        };
        Ok(Some((next, Way { steps, fit, remark })))
    }
}

fn targets(values: Vec<FrameValue>) -> Vec<Target> {
    values.into_iter().map(|value| Target { name: value.name, offset: value.register.into(), ty: value.ty }).collect()
}
