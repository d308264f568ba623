//! Breakpoints on lines and on functions.

use super::trigger::{Trigger, Wishes};
use crate::Outcome;
use crate::control::Stop;
use crate::session::Session;
use crate::sources::{Lines, SourceName, Target};
use serde_json::{Value, json};
use usc_format::package::Type;
use usc_runtime::debug::{CodePlace, Halt, Point, PointKind, points_of};

pub struct CodeBreakpoint {
    pub trigger: Trigger,
    wanted: Wanted,
    /// Its points, or why it has none.
    points: Outcome<Vec<CodePlace>>,
    is_pending: bool,
}

/// What the editor has asked for.
#[derive(Clone, PartialEq)]
enum Wanted {
    Line(SourceName, Option<u32>),
    Function(String),
}

fn points_of_line(target: &Target, lines: &Lines, line: Option<u32>) -> Outcome<Vec<CodePlace>> {
    let line = line.ok_or("There is no such line.")?;
    let start = (!lines.points.contains_key(&line)).then(|| target.start_of_statement(lines, line)).flatten();
    Ok(lines.points[&start.map_or_else(|| lines.nearest(line), Ok)?].clone())
}

/// The name is `Function`, `Class.Function` or `Class.State.Function`.
fn points_of_function(target: &Target, name: &str) -> Outcome<Vec<CodePlace>> {
    let package = target.package();
    let ending = format!(".{}", name.trim().to_ascii_lowercase());
    let is_named = |&id: &_| format!(".{}", package.function_path(id)).to_ascii_lowercase().ends_with(&ending);
    let first_point = |id| Some((id, *points_of(&target.program, id).first()?));
    let points = Vec::from_iter(package.function_ids().filter(is_named).filter_map(first_point));
    if points.is_empty() { Err(format!("No function `{name}` has code.")) } else { Ok(points) }
}

impl Session {
    pub fn set_breakpoints(&mut self, arguments: &Value) -> Outcome {
        let source = SourceName::read(&arguments["source"])?;
        let line = |line| Wanted::Line(source.clone(), self.client.read_line(line));
        let wanted = match (arguments["breakpoints"].as_array(), arguments["lines"].as_array()) {
            (Some(list), _) => list.iter().map(|it| (line(&it["line"]), Wishes::read(it))).collect(),
            (None, lines) => lines.into_iter().flatten().map(|it| (line(it), Wishes::default())).collect(),
        };
        Ok(self.replace_breakpoints(wanted, |it| matches!(it, Wanted::Line(own, _) if *own == source)))
    }

    pub fn set_function_breakpoints(&mut self, arguments: &Value) -> Outcome {
        let list = arguments["breakpoints"].as_array().ok_or("the request has no `breakpoints`")?;
        let name = |it: &Value| Wanted::Function(it["name"].as_str().unwrap_or_default().to_owned());
        let wanted = list.iter().map(|it| (name(it), Wishes::read(it))).collect();
        Ok(self.replace_breakpoints(wanted, |it| matches!(it, Wanted::Function(_))))
    }

    pub fn breakpoint_locations(&mut self, arguments: &Value) -> Outcome {
        let source = SourceName::read(&arguments["source"])?;
        let first = self.client.read_line(&arguments["line"]).ok_or("the request has no `line`")?;
        let last = self.client.read_line(&arguments["endLine"]).unwrap_or(first).max(first);
        let lines = self.target.as_mut().map(|target| target.lines_of(&source).points).unwrap_or_default();
        let found = lines.range(first..=last).map(|(&line, _)| json!({ "line": self.client.line(line) }));
        Ok(json!({ "breakpoints": Value::from_iter(found) }))
    }

    /// One that is asked for again keeps its id and its count.
    fn replace_breakpoints(&mut self, wanted: Vec<(Wanted, Wishes)>, is_replaced: impl Fn(&Wanted) -> bool) -> Value {
        let mut old = Vec::from_iter(self.breakpoints.of_code.extract_if(.., |it| is_replaced(&it.wanted)));
        let first = self.breakpoints.of_code.len();
        for (wanted, wishes) in wanted {
            let trigger = match old.iter().position(|it| it.wanted == wanted && it.trigger.wishes == wishes) {
                Some(same) => old.remove(same).trigger,
                None => self.breakpoints.new_trigger(wishes, self.moment),
            };
            let points = Err("The program is not loaded yet.".to_owned());
            self.breakpoints.of_code.push(CodeBreakpoint { trigger, wanted, points, is_pending: true });
        }
        self.place_breakpoints(first);
        json!({ "breakpoints": Value::from_iter(self.breakpoints.of_code[first..].iter().map(|it| self.describe(it))) })
    }

    /// For a program that has just been loaded.
    pub fn place_all_breakpoints(&mut self) {
        self.place_breakpoints(0);
        for breakpoint in &self.breakpoints.of_code {
            let body = json!({ "reason": "changed", "breakpoint": self.describe(breakpoint) });
            self.client.outbox.event("breakpoint", body);
        }
    }

    /// Finds the points of the breakpoints from this index on.
    fn place_breakpoints(&mut self, first: usize) {
        let mut file: Option<(SourceName, Lines)> = None;
        for index in first..self.breakpoints.of_code.len() {
            let Some(target) = &mut self.target else { break };
            let CodeBreakpoint { wanted, trigger, .. } = &self.breakpoints.of_code[index];
            let points = match wanted {
                Wanted::Function(name) => points_of_function(target, name),
                Wanted::Line(source, line) => {
                    file.take_if(|(known, _)| known != source);
                    let (_, lines) = file.get_or_insert_with(|| (source.clone(), target.lines_of(source)));
                    points_of_line(target, lines, *line)
                }
            };
            let points = points.and_then(|points| {
                trigger.wishes.wants_hit(1)?;
                if let Some(condition) = &trigger.wishes.condition {
                    let compiled = crate::expressions::compile(target, Some(points[0]), condition, Some(Type::BOOL));
                    compiled.map_err(|cause| format!("In the condition: {cause}"))?;
                }
                for (text, _) in trigger.wishes.message_parts().iter().filter(|(_, is_expression)| *is_expression) {
                    let compiled = crate::expressions::compile(target, Some(points[0]), text, None);
                    compiled.map_err(|cause| format!("In the log message: {cause}"))?;
                }
                Ok(points)
            });
            let breakpoint = &mut self.breakpoints.of_code[index];
            (breakpoint.points, breakpoint.is_pending) = (points, false);
        }
        self.breakpoints.by_point.clear();
        for (index, breakpoint) in self.breakpoints.of_code.iter().enumerate() {
            for &point in breakpoint.points.iter().flatten() {
                self.breakpoints.by_point.entry(point).or_default().push(index);
            }
        }
        self.has_sent_points = false;
    }

    fn describe(&self, breakpoint: &CodeBreakpoint) -> Value {
        let id = breakpoint.trigger.id;
        match (&breakpoint.points, &self.target) {
            (Ok(points), Some(target)) => {
                let line = target.line_at(points[0]);
                let (source, line) =
                    line.map(|it| (target.source(&self.client, it.file), self.client.line(it.number))).unzip();
                json!({ "id": id, "verified": true, "source": source, "line": line })
            }
            (points, _) => {
                let reason = if breakpoint.is_pending { "pending" } else { "failed" };
                let line = if let Wanted::Line(_, line) = breakpoint.wanted {
                    line.map(|it| self.client.line(it))
                } else {
                    None
                };
                json!({ "id": id, "verified": false, "message": points.as_ref().err(), "reason": reason, "line": line })
            }
        }
    }

    pub(super) fn hit_in_code(&mut self, halt: &mut Halt, Point { kind, call, .. }: Point) -> Option<Stop> {
        let mut stop: Option<Stop> = None;
        for index in self.breakpoints.by_point.get(&(call.function, call.offset))?.clone() {
            let CodeBreakpoint { wanted, trigger: Trigger { id, .. }, .. } = &self.breakpoints.of_code[index];
            let (id, is_state_code) = (*id, call.depth == 0 && call.actor.is_some());
            let (reason, is_meant) = match wanted {
                Wanted::Line(..) => ("breakpoint", matches!(kind, PointKind::FirstLine | PointKind::Line)),
                // A function's first line can be in a loop.
                Wanted::Function(_) if is_state_code => ("function breakpoint", kind != PointKind::Exit),
                Wanted::Function(_) => ("function breakpoint", matches!(kind, PointKind::FirstLine | PointKind::Entry)),
            };
            if is_meant && self.fire(halt, Some(&call), |all| &mut all.of_code[index].trigger) {
                stop.get_or_insert_with(|| Stop::new(reason)).breakpoints.push(id);
            }
        }
        stop
    }
}
