//! Breakpoints on the change of a variable. While there are any, the VM halts at every point to compare values.

use super::trigger::{Trigger, Wishes};
use crate::Outcome;
use crate::control::Stop;
use crate::session::Session;
use serde_json::{Value, json};
use usc_runtime::debug::{Call, Event, Halt, Moment, Place, PointKind};

#[derive(Default)]
pub struct DataBreakpoints {
    /// The places that the editor has asked about, with their names. A `dataId` is an index.
    known: Vec<(Place, String)>,
    watched: Vec<Watched>,
    /// The last line that each open call has started, outermost first.
    lines: Vec<(Call, Moment)>,
}

struct Watched {
    trigger: Trigger,
    /// Its index among the known places.
    place: usize,
    /// The fingerprint and the text of its value, unless the variable did not exist at the last halt.
    last: Option<(u64, String)>,
}

impl DataBreakpoints {
    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    pub(super) fn triggers(&mut self) -> impl Iterator<Item = &mut Trigger> {
        self.watched.iter_mut().map(|it| &mut it.trigger)
    }

    /// Takes the values as they are now for granted: after a jump in time, or after the user has set one.
    pub fn start_afresh(&mut self, halt: &mut Halt, event: &Event) {
        for watched in &mut self.watched {
            watched.last = read(halt, &self.known[watched.place].0);
        }
        self.lines.clear();
        self.follow(halt.moment(), event);
    }

    /// Places have the numbers of one program.
    #[cfg(feature = "attach")]
    pub fn clear(&mut self) -> Vec<i64> {
        std::mem::take(self).watched.into_iter().map(|it| it.trigger.id).collect()
    }

    /// Gives the line that was running up to this event. It has made any change that shows now.
    fn follow(&mut self, moment: Moment, event: &Event) -> Option<(Call, Moment)> {
        let point = match event {
            Event::Point(point) => point,
            Event::Warning(_) | Event::Error(_) => return self.lines.last().copied(),
            Event::Idle | Event::Replaced => return self.lines.drain(..).next(),
        };
        let is_entry = matches!(point.kind, PointKind::FirstLine | PointKind::Entry);
        let has_ended = |call: &Call| {
            call.actor != point.call.actor
                || call.depth > point.call.depth
                || is_entry && (point.is_outermost || call.depth == point.call.depth)
        };
        while self.lines.pop_if(|(call, _)| has_ended(call)).is_some() {}
        let running = self.lines.last().copied();
        if matches!(point.kind, PointKind::FirstLine | PointKind::Line) {
            self.lines.pop_if(|(call, _)| call.depth == point.call.depth);
            self.lines.push((point.call, moment));
        }
        running
    }
}

fn read(halt: &mut Halt, place: &Place) -> Option<(u64, String)> {
    Some((halt.fingerprint(place)?, halt.show("", place)?.text))
}

impl Session {
    pub fn data_breakpoint_info(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let name = arguments["name"].as_str().ok_or("the request has no `name`")?;
        let found = match arguments["variablesReference"].as_u64() {
            Some(reference @ 1..) => self.variable_in(halt, reference, name),
            _ => self.variable_by_path(halt, &arguments["frameId"], name),
        };
        let place = match found {
            Ok(variable) if variable.place.is_variable() => variable.place,
            Ok(_) => {
                return Ok(json!({ "dataId": null, "description": format!("`{name}` is a copy, and never changes") }));
            }
            Err(cause) => return Ok(json!({ "dataId": null, "description": cause })),
        };
        let description = halt.name_of(&place).unwrap_or_else(|| name.to_owned());
        let known = &mut self.breakpoints.of_data.known;
        let index = known.iter().position(|(own, _)| *own == place).unwrap_or(known.len());
        if index == known.len() {
            known.push((place, description.clone()));
        }
        Ok(json!({ "dataId": index.to_string(), "description": description, "accessTypes": ["write"] }))
    }

    pub fn set_data_breakpoints(&mut self, arguments: &Value) -> Outcome {
        let list = arguments["breakpoints"].as_array().ok_or("the request has no `breakpoints`")?;
        let mut old = std::mem::take(&mut self.breakpoints.of_data.watched);
        let mut set = |asked: &Value| {
            let place = asked["dataId"].as_str().and_then(|id| id.parse().ok());
            let place = place.filter(|&it: &usize| it < self.breakpoints.of_data.known.len());
            let place = place.ok_or("This variable is not of this run.")?;
            if asked["accessType"].as_str().is_some_and(|access| access != "write") {
                return Err("Only a change can stop a run, and a read cannot.".to_owned());
            }
            let wishes = Wishes::read(asked);
            wishes.wants_hit(1)?;
            let watched = match old.iter().position(|it| it.place == place && it.trigger.wishes == wishes) {
                Some(same) => old.remove(same),
                None => Watched { trigger: self.breakpoints.new_trigger(wishes, self.moment), place, last: None },
            };
            Ok(self.breakpoints.of_data.watched.push_mut(watched).trigger.id)
        };
        let answer = |asked| match set(asked) {
            Ok(id) => json!({ "id": id, "verified": true }),
            Err(message) => json!({ "verified": false, "message": message }),
        };
        Ok(json!({ "breakpoints": Value::from_iter(list.iter().map(answer)) }))
    }

    pub(super) fn changed_data(&mut self, halt: &mut Halt, event: &Event) -> Option<Stop> {
        if self.breakpoints.of_data.is_empty() {
            return None;
        }
        let writer = self.breakpoints.of_data.follow(halt.moment(), event);
        let point = if let Event::Point(point) = event { Some(point) } else { None };
        let mut stop: Option<Stop> = None;
        for index in 0..self.breakpoints.of_data.watched.len() {
            let DataBreakpoints { known, watched, .. } = &mut self.breakpoints.of_data;
            let watched = &mut watched[index];
            let (place, name) = &known[watched.place];
            let now = halt.fingerprint(place);
            if now == watched.last.as_ref().map(|(fingerprint, _)| *fingerprint) {
                continue;
            }
            let before = std::mem::replace(&mut watched.last, read(halt, place));
            // A local is another variable in each call.
            let is_new_call = point.zip(place.call()).is_some_and(|(point, call)| {
                matches!(point.kind, PointKind::FirstLine | PointKind::Entry) && point.call.is_at_level_of(call)
            });
            let (Some((_, old)), Some((_, new)), false) = (before, &watched.last, is_new_call) else { continue };
            let (id, change) = (watched.trigger.id, format!("{name} from {old} to {new}"));
            let call = halt.calls().first().copied();
            if self.fire(halt, call.as_ref(), |all| &mut all.of_data.watched[index].trigger) {
                let line = writer.and_then(|(call, _)| self.target.as_ref()?.place_text((call.function, call.offset)));
                let text = format!("{} changes {change}", line.as_deref().unwrap_or("The game"));
                let new_stop =
                    || Stop { cause: writer.map(|(_, moment)| moment), ..Stop::new("data breakpoint").saying(&text) };
                stop.get_or_insert_with(new_stop).breakpoints.push(id);
            }
        }
        stop
    }
}
