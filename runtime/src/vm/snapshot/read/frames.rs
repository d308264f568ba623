//! Reads suspended calls into drafts of their frames.

use super::frame_plan::{FramePlan, Way};
use super::input::{Outcome, damaged, listed};
use super::values::{Destination, ValueReader};
use crate::error::{LoadError, load_error};
use crate::heap::ObjectRef;
use crate::vm::exec::Lowerer;
use crate::vm::frames::{Draft, DraftCall};
use crate::vm::host::Loaded;
use crate::vm::snapshot::restored::Fit;
use std::rc::Rc;

struct SavedCall<'p, 'h> {
    plan: Rc<FramePlan<'p>>,
    this: Option<ObjectRef<'h>>,
    omitted: u32,
}

impl<'p, 'h> SavedCall<'p, 'h> {
    /// The call as it would be if it restarted, or else if it resumed.
    fn going_on(&self, restarts: bool) -> Option<(DraftCall<'p, 'h>, &Way)> {
        let successor = self.plan.successor.as_ref()?;
        let way = if restarts { &successor.restart } else { &successor.resume }.as_ref()?;
        let omitted = successor.omitted(self.omitted);
        Some((DraftCall { code: successor.code, this: self.this?, omitted, resume_at: way.at }, way))
    }
}

pub(super) struct ResumedCode<'p> {
    pub draft: Draft<'p>,
    /// Then it waits for nothing.
    pub is_restarted: bool,
}

pub(super) struct FrameReader<'p> {
    program: &'p Loaded,
    lowerer: Lowerer<'p>,
    /// One for each of the save's table of frames, once it is needed.
    plans: Vec<Option<Rc<FramePlan<'p>>>>,
    /// For frames that do not fit on the stack.
    overflow: LoadError,
}

impl<'p> FrameReader<'p> {
    pub fn new(program: &'p Loaded, lowerer: Lowerer<'p>, frames: usize, overflow: LoadError) -> FrameReader<'p> {
        FrameReader { program, lowerer, plans: vec![None; frames], overflow }
    }

    /// Reads the calls of an actor's code. With no actor it passes over them.
    pub fn calls(&mut self, values: &mut ValueReader, actor: Option<ObjectRef>) -> Outcome<Option<ResumedCode<'p>>> {
        let mut calls = Vec::new();
        for _ in 0..values.input.get::<u32>()? {
            let plan = self.plan(values)?;
            calls.push(SavedCall { plan, this: values.object()?, omitted: values.input.get()? });
        }
        let first = calls.first().ok_or_else(|| damaged("code waits in no function"))?;
        let mut dropped = &calls[..];
        let mut resumed = None;
        if let Some(actor) = actor {
            let (usable, is_restarted) = usable_calls(actor, &calls).ok_or_else(|| {
                load_error(format!("the place where {} waited is gone, and so is any label above it", first.plan.path))
            })?;
            let draft = self.draft(values, &calls[..usable], is_restarted)?;
            resumed = Some(ResumedCode { draft, is_restarted });
            dropped = &calls[usable..];
        }
        for step in dropped.iter().flat_map(|call| call.plan.skip.clone()) {
            values.value(step, Destination::Nowhere)?;
        }
        Ok(resumed)
    }

    fn plan(&mut self, values: &mut ValueReader) -> Outcome<Rc<FramePlan<'p>>> {
        let index = values.input.get()?;
        if let Some(plan) = listed(&self.plans, index)? {
            return Ok(Rc::clone(plan));
        }
        let saved = &values.counterparts.tables.frames[index as usize];
        let plan = FramePlan::new(self.program, self.lowerer, values.counterparts, &mut values.planner, saved)?;
        Ok(Rc::clone(self.plans[index as usize].insert(Rc::new(plan))))
    }

    /// A variable that the save lacks starts as in a new call.
    fn draft(&self, values: &mut ValueReader, calls: &[SavedCall<'p, '_>], is_restarted: bool) -> Outcome<Draft<'p>> {
        let chosen = (1..)
            .zip(calls)
            .map(|(depth, call)| call.going_on(is_restarted && depth == calls.len()).expect("the call is usable"));
        let mut draft =
            Draft::new(values.heap, chosen.clone().map(|(call, _)| call)).ok_or_else(|| self.overflow.clone())?;
        for (depth, (_, way)) in chosen.enumerate() {
            for step in way.steps.clone() {
                let destination = match values.planner.step(step).target {
                    Some(index) => Destination::Variable(draft.value(values.heap, depth, way.values[index as usize])),
                    None => Destination::Lost,
                };
                values.value(step, destination)?;
            }
            values.report.fit = values.report.fit.max(way.fit);
            if let Some(remark) = &way.remark {
                values.report.remarks.insert(remark.clone());
                values.report.has_losses |= way.fit == Fit::Restarted;
            }
        }
        Ok(draft)
    }
}

/// How many of the calls go on, and whether the last of those restarts. Each must be one that its caller can make.
fn usable_calls(actor: ObjectRef, calls: &[SavedCall]) -> Option<(usize, bool)> {
    let mut declared = None;
    let mut restart = None;
    for (depth, call) in (1..).zip(calls) {
        let Some((successor, this)) = call.plan.successor.as_ref().zip(call.this) else { break };
        if !successor.code.can_answer(declared, this) || depth == 1 && this != actor {
            break;
        }
        if successor.restart.is_some() {
            restart = Some((depth, true));
        }
        match call.going_on(false).and_then(|(call, _)| call.wait()).map(|wait| wait.call) {
            Some(Some((callee, _))) => declared = Some(callee),
            Some(None) if depth == calls.len() => return Some((depth, false)),
            _ => break,
        }
    }
    restart
}
