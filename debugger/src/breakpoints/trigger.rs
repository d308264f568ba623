//! What any breakpoint can have: a condition, a count of hits, and a message to log in place of stopping.

use crate::Outcome;
use serde_json::Value;
use usc_runtime::debug::Moment;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wishes {
    pub condition: Option<String>,
    pub hit_condition: Option<String>,
    pub log_message: Option<String>,
}

/// A moment can be passed many times, and must count only once.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub id: i64,
    pub wishes: Wishes,
    hits: u64,
    /// The hits up to here are counted, and their messages logged.
    seen_until: Moment,
    /// When the count was right, each with that count.
    passed: Vec<(Moment, u64)>,
}

impl Wishes {
    pub fn read(breakpoint: &Value) -> Wishes {
        let text = |key: &str| breakpoint[key].as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned);
        Wishes { condition: text("condition"), hit_condition: text("hitCondition"), log_message: text("logMessage") }
    }

    /// Whether the hit with this number, from 1, is wanted.
    pub fn wants_hit(&self, hit: u64) -> Outcome<bool> {
        let Some(text) = &self.hit_condition else { return Ok(true) };
        let refusal = || format!("`{text}` is no hit count; write one such as `5`, `>= 5` or `% 5`");
        let (operator, number) = text.split_at(text.find(|it: char| it.is_ascii_digit()).ok_or_else(refusal)?);
        let number: u64 = number.trim().parse().map_err(|_| refusal())?;
        Ok(match operator.trim() {
            "" | "=" | "==" => hit == number,
            ">" => hit > number,
            ">=" => hit >= number,
            "<" => hit < number,
            "<=" => hit <= number,
            "%" if number > 0 => hit.is_multiple_of(number),
            _ => return Err(refusal()),
        })
    }

    /// The parts of the message, each with whether it is an expression. `{{` and `}}` stand for braces.
    pub fn message_parts(&self) -> Vec<(String, bool)> {
        let mut parts = Vec::new();
        let mut rest = self.log_message.as_deref().unwrap_or_default();
        while let Some(first) = rest.chars().next() {
            let (text, is_expression, length) = if rest.starts_with("{{") || rest.starts_with("}}") {
                (&rest[..1], false, 2)
            } else if let Some((expression, _)) = rest.strip_prefix('{').and_then(|after| after.split_once('}')) {
                (expression, true, expression.len() + 2)
            } else {
                let skipped = first.len_utf8();
                let length = rest[skipped..].find(['{', '}']).map_or(rest.len(), |at| at + skipped);
                (&rest[..length], false, length)
            };
            parts.push((text.to_owned(), is_expression));
            rest = &rest[length..];
        }
        parts
    }
}

impl Trigger {
    /// Its hits count from `now`.
    pub fn new(id: i64, wishes: Wishes, now: Moment) -> Trigger {
        Trigger { id, wishes, hits: 0, seen_until: now, passed: Vec::new() }
    }

    pub fn is_new(&self, moment: Moment) -> bool {
        moment > self.seen_until
    }

    /// For a moment at which the condition holds. Says whether the count is right too.
    pub fn count(&mut self, moment: Moment) -> bool {
        let is_new = self.is_new(moment);
        self.seen_until = self.seen_until.max(moment);
        if self.wishes.hit_condition.is_none() {
            return true;
        } else if !is_new {
            return self.passed.binary_search_by_key(&moment, |&(at, _)| at).is_ok();
        }
        self.hits += 1;
        let is_wanted = self.wishes.wants_hit(self.hits).unwrap_or(true);
        if is_wanted && self.wishes.log_message.is_none() {
            self.passed.push((moment, self.hits));
        }
        is_wanted
    }

    /// The run goes another way after this moment. The count starts from the last hit that stopped it.
    pub fn forget_after(&mut self, moment: Moment) {
        if self.seen_until > moment {
            self.passed.retain(|&(at, _)| at <= moment);
            (self.seen_until, self.hits) = (moment, self.passed.last().map_or(0, |&(_, hits)| hits));
        }
    }
}
