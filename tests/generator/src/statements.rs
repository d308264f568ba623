//! Statements, loops and whole bodies.

use super::body::Body;
use super::checksums::hashed;
use super::types::{Kind, Signature, Type, Variable};
use super::{forms, usc};

/// Enough for a loop to count as hot, with the rounds that the forms single out after that.
const HOT_ROUNDS: std::ops::Range<u64> = 7000..8000;
/// What a round of a loop is expected to cost, and the folding of one simple value into the checksum.
const ROUND_COST: u64 = 20;
const FOLD_COST: u64 = 6;

impl Body<'_> {
    pub fn statements(&mut self, count: usize) -> String {
        let mut statements: Vec<_> = (0..count).filter_map(|_| self.attempt(Self::statement)).collect();
        // UT99 empties an array before it copies into it, even from itself.
        let assigns_itself =
            |text: &str| text.split_once(" = ").is_some_and(|(to, from)| from.strip_suffix(';') == Some(to));
        statements.retain(|text| self.is_ue3() || !assigns_itself(text));
        statements.join("\n")
    }

    pub fn block(&mut self) -> Option<String> {
        self.block_room = self.block_room.checked_sub(1)?;
        let count = if self.can_afford(ROUND_COST) { self.random.usize(1..4) } else { 1 };
        let text = self.scoped(|body| Some(body.statements(count)));
        self.block_room += 1;
        text
    }

    fn statement(&mut self) -> Option<String> {
        self.expression_room = self.random.u32(1..4);
        let ty = self.type_in_reach();
        match (self.random.u8(..24), &ty) {
            (0..2, _) if self.can_afford(ROUND_COST) => self.fill_from(|it| it.branches, &ty),
            (2..4, _) => self.short_loop(),
            (4..8, _) => self.callee(|_| true).and_then(|callee| self.call_statement(&callee)),
            (8, _) => self.way_out(),
            (9, _) if self.rounds == 1 && self.budget > 500 => self.fill_from(|it| it.logs, &ty),
            (10 | 11, _) if self.can_suspend => Some("Sleep(0.02);".to_owned()),
            (10..13, Type::Array(element)) if self.is_ue3() => self.foreach(element),
            (13..22, Type::Array(element)) => {
                // Arrays and maps have no `==`, so they cannot be searched for.
                let searches = |statement: &String| [".Find(", ".RemoveItem("].iter().any(|it| statement.contains(it));
                self.fill_from(|it| it.array_statements, element)
                    .filter(|statement| element.element().is_none() || !searches(statement))
            }
            (10..13, Type::Map(..)) => self.foreach_entry(&ty),
            (13..22, Type::Map(..)) => self.fill_one_of(usc::MAP_STATEMENTS, &ty),
            (13..17, Type::Struct(_)) => self.fill_one_of(forms::STRUCT_STATEMENTS, &ty),
            (20.., _) if self.is_usc() => self.declaration(&ty),
            _ => self.fill_from(|it| it.statements, &ty),
        }
    }

    pub fn call_statement(&mut self, callee: &Signature) -> Option<String> {
        // UT99 crashes on a result that owns memory and has nowhere to go, unless it is a string.
        let owns_memory = |ty: &&Type| match ty {
            Type::Struct(_) => self.declared.holds(ty, &Type::called("string")),
            _ => matches!(ty, Type::Array(_)),
        };
        let store = match callee.result.as_ref().filter(owns_memory) {
            Some(ty) if !self.is_ue3() => self.fill("#&T = ", ty)?,
            _ => String::new(),
        };
        Some(format!("{store}{};", self.call(callee)?))
    }

    /// The type of some variable or member.
    fn type_in_reach(&mut self) -> Type {
        let fields = self.declared.fields.iter().map(|(_, field)| field).step_by(self.random.usize(2..7));
        let variables: Vec<_> = self.locals.iter().chain(fields).collect();
        let ty = &variables[self.random.usize(..variables.len())].ty;
        let member = self.random.choice(self.declared.members(ty)).filter(|_| self.random.bool());
        member.map_or(ty.clone(), |member| member.ty)
    }

    fn way_out(&mut self) -> Option<String> {
        let exit = match self.random.choice(["break;", "continue;", "return"])? {
            "return" if self.block_room < 2 => self.returning()?,
            "return" => return None,
            "continue;" if !self.can_continue => return None,
            jump => self.counters.first().map(|_| jump.to_owned())?,
        };
        // A hot loop that ended early would not get hot.
        let condition = if self.rounds < HOT_ROUNDS.start { "#bool" } else { "#round > 6900 && #bool" };
        Some(format!("if ({}) {exit}", self.fill(condition, &Type::called("bool"))?))
    }

    /// For the very start of a function, where machine code may try it in the caller.
    pub fn early_return(&mut self) -> Option<String> {
        self.expression_room = 1;
        let condition = self.fill("#bool", &Type::called("bool"))?;
        self.expression_room = 0;
        Some(format!("if ({condition}) {}\n", self.returning()?))
    }

    pub fn returning(&mut self) -> Option<String> {
        match &self.signature.result {
            _ if self.signature.name.is_empty() => Some("stop;".to_owned()),
            Some(ty) => Some(format!("return {};", self.expression(ty)?)),
            None => Some("return;".to_owned()),
        }
    }

    fn short_loop(&mut self) -> Option<String> {
        let rounds = self.random.u64(1..7);
        self.counted_loop(rounds)
    }

    pub fn hot_loop(&mut self) -> Option<String> {
        let rounds = self.random.u64(HOT_ROUNDS);
        self.counted_loop(rounds)
    }

    fn counted_loop(&mut self, rounds: u64) -> Option<String> {
        let is_short = rounds < HOT_ROUNDS.start;
        let also =
            if is_short && self.one_in(4) { self.fill(" && #bool", &Type::called("bool"))? } else { String::new() };
        self.looping(rounds, |body, counter| {
            if body.is_usc() && body.one_in(3) {
                return body.declaring_for(rounds, &also, if is_short { 0 } else { 4 });
            }
            let block = body.loop_body(if is_short { 0 } else { 4 })?;
            Some(match body.random.u8(..6) {
                0 => format!("{counter} = 0;\nwhile ({counter}++ < {rounds}{also})\n{{\n{block}\n}}"),
                1 => format!("{counter} = 0;\ndo\n{{\n{block}\n}} until (++{counter} >= {rounds});"),
                2 => format!("for ({counter} = {rounds}; {counter} > 0{also}; {counter}--)\n{{\n{block}\n}}"),
                _ => format!("for ({counter} = 0; {counter} < {rounds}{also}; {counter}++)\n{{\n{block}\n}}"),
            })
        })
    }

    /// A block, and `more` statements that can have blocks as deep as those beside the loop.
    pub fn loop_body(&mut self, more: usize) -> Option<String> {
        let block = self.block()?;
        let block = if self.is_usc() { format!("{{\n{block}\n}}") } else { block };
        Some(block + "\n" + &self.scoped(|body| Some(body.statements(more)))?)
    }

    /// The block may change the array, so the loop has a bound of its own.
    fn foreach(&mut self, element: &Type) -> Option<String> {
        let could_suspend = std::mem::replace(&mut self.can_suspend, false);
        let text = self.looping(5, |body, counter| {
            if body.is_usc() && body.random.bool() {
                return body.declaring_foreach(&element.clone().array(), counter);
            }
            let is_item = |it: &&Variable| it.ty == *element && it.count.is_none() && !it.is_const;
            let item = body.locals.iter().find(is_item).map(|item| item.name.clone());
            let array = body.place(&element.clone().array(), false)?;
            let block = body.block()?;
            let item = item.or_else(|| body.place(element, true))?;
            let bound = format!("if (++{counter} > 5) break;");
            let index = if body.random.bool() { body.fill(", #&int", element)? } else { String::new() };
            Some(format!("{counter} = 0;\nforeach {array}({item}{index})\n{{\n{bound}\n{block}\n}}"))
        });
        self.can_suspend = could_suspend;
        text
    }

    fn foreach_entry(&mut self, map: &Type) -> Option<String> {
        self.looping(5, |body, counter| {
            if body.random.bool() {
                return body.declaring_foreach(map, counter);
            }
            let form = *body.random.choice(&["#.T(#&K)", "#.T(#&K, #&V)"])?;
            let heading = body.fill(form, map)?;
            Some(format!("{counter} = 0;\nforeach {heading}\n{{\nif (++{counter} > 5) break;\n{}\n}}", body.block()?))
        })
    }

    fn looping(&mut self, rounds: u64, write: impl FnOnce(&mut Self, &str) -> Option<String>) -> Option<String> {
        if !self.can_afford(rounds * ROUND_COST) {
            return None;
        }
        let counter = format!("K{}", self.counters.len());
        self.counters.push(counter.clone());
        self.counters_declared = self.counters_declared.max(self.counters.len());
        self.rounds *= rounds;
        let could_continue = std::mem::replace(&mut self.can_continue, true);
        let text = write(self, &counter);
        self.can_continue = could_continue;
        self.rounds /= rounds;
        self.counters.pop();
        text
    }

    /// Gives most variables a value, or nearly every statement would meet `None` or an empty array.
    pub fn starting_values(&mut self, variables: &[Variable]) -> String {
        let lines = variables.iter().filter_map(|variable| match &variable.ty {
            Type::Array(_) if !self.is_ue3() => Some(format!("{}.Length = 4;\n", variable.name)),
            _ if self.one_in(10) || variable.count.is_some() => None,
            Type::Array(_) => Some(format!("{}.Length = 4;\n", variable.name)),
            Type::Map(..) => self.fill(&format!("{}[#K] = #V;\n", variable.name).repeat(3), &variable.ty),
            ty => Some(format!("{} = {};\n", variable.name, self.literal(ty)?)),
        });
        lines.collect()
    }

    /// Folds most locals from `first` on into the checksum. The others are dead after their last use, which is worth testing too.
    pub fn folding(&mut self, first: usize) -> String {
        let mut text = String::new();
        for local in Vec::from(&self.locals[first..]) {
            let cost = FOLD_COST * self.declared.size(&local);
            if cost < self.budget / 4 && !self.one_in(6) {
                self.spend(cost);
                text += &hashed(&local, "", |hash| format!("Fold({hash});"));
            }
        }
        text
    }

    /// The call that makes a function recursive, or an override's call of what it overrides.
    pub fn call_of_itself(&mut self, cost_of_overridden: Option<u64>) -> Option<String> {
        let signature = self.signature;
        let name = &self.signature.name;
        let (condition, target, depth) = match cost_of_overridden {
            _ if signature.kind == Kind::Recursive => ("if (P0 > 0) ", name.clone(), "P0 - 1"),
            Some(cost) if self.class > 0 && self.random.bool() => {
                self.spend(cost);
                ("", format!("Super.{name}"), "")
            }
            _ => return None,
        };
        let store = signature.result.as_ref().map_or(Some(String::new()), |ty| self.fill("#&T = ", ty));
        let store = if self.is_ue3() { store.unwrap_or_default() } else { store? };
        Some(format!("{condition}{store}{};", self.call_of(&target, signature, depth)?))
    }
}
