//! Works out how the calls that waited at one place go on in this build.

use super::counterparts::Counterparts;
use super::input::{Outcome, failed, listed};
use super::plan::{Plan, Planner, Target};
use crate::package::{FunctionFlags, FunctionKind};
use crate::save::{Resume, SavedFrame};
use crate::vm::exec::Lowerer;
use crate::vm::frames::{FrameValue, ResumeAt, WaitingCode};
use crate::vm::host::Loaded;
use crate::vm::snapshot::frame_values::{NamedValue, nameless_values, restart_offset, stop_of, variables};
use crate::vm::snapshot::restored::Fit;
use std::ops::Range;

pub(super) struct FramePlan<'p> {
    /// `Class.Function`, as the save has it.
    pub path: String,
    /// Passes over the values.
    pub skip: Range<u32>,
    /// `None` if the function is gone, or can no longer wait.
    pub successor: Option<Successor<'p>>,
}

/// What the function has become.
pub(super) struct Successor<'p> {
    pub code: WaitingCode<'p>,
    /// For each parameter, its bit in the save's mask of arguments that were left out.
    saved_parameters: Vec<Option<usize>>,
    /// At the same place, and from the label above or the start.
    pub resume: Option<Way>,
    pub restart: Option<Way>,
}

impl Successor<'_> {
    /// The mask of the arguments that are left out. A new parameter is among them.
    pub fn omitted(&self, saved_mask: u32) -> u32 {
        let is_omitted = |bit: Option<usize>| bit.is_none_or(|bit| saved_mask >> bit & 1 != 0);
        (0..).zip(&self.saved_parameters).map(|(index, &bit)| u32::from(is_omitted(bit)) << index).sum()
    }
}

/// One way for a call to go on.
pub(super) struct Way {
    pub at: ResumeAt,
    pub steps: Range<u32>,
    /// The targets of those steps.
    pub values: Vec<FrameValue>,
    pub fit: Fit,
    pub remark: Option<String>,
}

impl<'p> FramePlan<'p> {
    pub fn new(
        program: &'p Loaded,
        lowerer: Lowerer<'p>,
        counterparts: &Counterparts,
        planner: &mut Planner,
        saved: &SavedFrame,
    ) -> Outcome<FramePlan<'p>> {
        let function = listed(&counterparts.tables.functions, saved.function)?;
        let class = listed(&counterparts.tables.classes, function.class)?;
        let parts = [Some(class.name.as_str()), function.state.as_deref(), function.name.as_deref()];
        let path = Vec::from_iter(parts.into_iter().flatten()).join(".");
        let mut successor = None;
        if let Some(id) = counterparts.functions[saved.function as usize]
            && program.schema().package[id].may_suspend()
        {
            let code = lowerer.waiting_code(id).map_err(failed)?;
            successor = Some(Matching { program, path: &path, saved, code }.successor(planner)?);
        }
        let skip = planner.plan(&path, &saved.variables, &[])?.steps;
        Ok(FramePlan { path, skip, successor })
    }
}

/// A saved frame, and the code that its function has now.
struct Matching<'a, 'p> {
    program: &'p Loaded,
    path: &'a str,
    saved: &'a SavedFrame,
    code: WaitingCode<'p>,
}

impl<'p> Matching<'_, 'p> {
    fn successor(&self, planner: &mut Planner) -> Outcome<Successor<'p>> {
        let package = &self.program.schema().package;
        let function = &package[self.code.function()];
        let saved_parameters = function.parameters.iter().map(|parameter| {
            let mut names = self.saved.parameters.iter().take(u32::BITS as usize);
            names.position(|name| name.eq_ignore_ascii_case(&package[parameter.name]))
        });
        Ok(Successor {
            code: self.code,
            saved_parameters: saved_parameters.collect(),
            resume: self.resume(planner)?,
            restart: if function.is(FunctionFlags::NATIVE) { None } else { self.restart(planner)? },
        })
    }

    fn plan(&self, planner: &mut Planner, values: &[NamedValue]) -> Outcome<Plan> {
        let targets = Vec::from_iter(values.iter().map(|value| Target { name: &value.name, ty: value.ty }));
        planner.plan(self.path, &self.saved.variables, &targets)
    }

    /// The index of the wait that is the saved place, and whether the function is unchanged.
    fn find_wait(&self) -> Option<(usize, bool)> {
        let package = &self.program.schema().package;
        let waits = &self.code.waits().list;
        match (&self.saved.resume, package[self.code.function()].is(FunctionFlags::NATIVE)) {
            (Resume::InNative, true) => waits.first().map(|_| (0, true)),
            (Resume::At(bookmark), false) => {
                let (stop, is_exact) = self.program.outline(self.code.function()).find(package, bookmark)?;
                Some((waits.iter().position(|wait| stop_of(wait) == stop)?, is_exact))
            }
            _ => None,
        }
    }

    fn resume(&self, planner: &mut Planner) -> Outcome<Option<Way>> {
        let Some((index, is_exact)) = self.find_wait() else { return Ok(None) };
        let wait = &self.code.waits().list[index];
        let mut values = variables(self.program, self.code, wait.offset);
        values.extend(nameless_values(self.program, self.code, wait));
        let Plan { steps, unfilled } = self.plan(planner, &values)?;
        // With no value for the subject of a `switch` or for half of an expression, going on would be a guess.
        if unfilled.iter().any(|&index| values[index as usize].name.starts_with('#')) {
            return Ok(None);
        }
        let (fit, remark) = if is_exact {
            (Fit::Exact, None)
        } else {
            let package = &self.program.schema().package;
            let line = package[self.code.function()].body.line_at(wait.offset);
            let source = line.map_or(String::new(), |line| format!(" at {}:{}", &package[line.file], line.number));
            (Fit::Relocated, Some(format!("{} has changed, and goes on{source}", self.path)))
        };
        let values = values.iter().map(|named| named.value).collect();
        Ok(Some(Way { at: ResumeAt::Wait(index), steps, values, fit, remark }))
    }

    fn restart(&self, planner: &mut Planner) -> Outcome<Option<Way>> {
        let function = &self.program.schema().package[self.code.function()];
        let labels = match &self.saved.resume {
            Resume::At(bookmark) => &bookmark.labels[..],
            Resume::Restart(label) => label.as_slice(),
            Resume::InNative => &[],
        };
        let label = labels.iter().find_map(|text| {
            let name = self.program.executable.names().find(text)?;
            self.code.has_label(name).then_some((text, name))
        });
        let offset = restart_offset(self.program, self.code, label.map(|(_, name)| name));
        let mut values = variables(self.program, self.code, offset);
        let (at, from) = match label {
            Some((text, name)) => (ResumeAt::Label(name), format!("the label {text}")),
            None if function.kind == FunctionKind::StateCode => return Ok(None),
            None => {
                values.truncate(function.parameters.iter().filter(|parameter| !parameter.is_out()).count());
                (ResumeAt::Start, "its start".to_owned())
            }
        };
        let steps = self.plan(planner, &values)?.steps;
        if label.is_none() {
            planner.drop_remarks(steps.clone());
        }
        let (fit, remark) = match &self.saved.resume {
            Resume::Restart(wanted) if wanted.is_some() == label.is_some() => (Fit::Exact, None),
            _ => (
                Fit::Restarted,
                Some(format!("the place where {} waited is gone, so it goes on from {from}", self.path)),
            ),
        };
        let values = values.iter().map(|named| named.value).collect();
        Ok(Some(Way { at, steps, values, fit, remark }))
    }
}
