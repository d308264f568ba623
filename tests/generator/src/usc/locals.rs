//! Locals that are declared among the statements, or by a loop.

use crate::body::Body;
use crate::types::{Type, Variable};

impl Body<'_> {
    /// Ends the scope of the locals that `write` declares, after folding them into the checksum.
    pub fn scoped(&mut self, write: impl FnOnce(&mut Self) -> Option<String>) -> Option<String> {
        let outer = self.locals.len();
        let text = write(self).map(|text| text + &self.folding(outer));
        self.locals.truncate(outer);
        text
    }

    /// Blocks that follow one another use the same names.
    fn declare(&mut self, ty: &Type) -> Variable {
        let local = Variable::new(format!("N{}", self.locals.len()), ty.clone());
        self.locals.push(local.clone());
        local
    }

    pub fn declaration(&mut self, ty: &Type) -> Option<String> {
        if self.one_in(3) {
            return Some(self.fresh_local(ty));
        }
        let value = self.expression(ty)?;
        Some(format!("local {} = {value};", self.declare(ty)))
    }

    /// The lines before the first label of a state.
    pub fn leading_locals(&mut self) -> String {
        // They have no way to wait, and the state's other locals are not yet set.
        let could_suspend = std::mem::replace(&mut self.can_suspend, false);
        let ty = Type::common(self.random);
        let line = self.expression(&ty).map(|value| format!("local {} = {value};\n", self.declare(&ty)));
        self.can_suspend = could_suspend;
        line.unwrap_or_default()
    }

    /// A local with no value, and a test that nothing is left in it from an earlier round.
    fn fresh_local(&mut self, ty: &Type) -> String {
        let local = self.declare(ty);
        let name = &local.name;
        let is_fresh = match (ty, ty.word().as_str()) {
            (Type::Struct(_), word) => format!("Hash_{word}({name}) == Hash_{word}({word}{{}})"),
            (_, "name") => format!("{name} == ''"),
            (_, "class" | "delegate") => format!("{name} == None"),
            (_, "double") => format!("{name} == 0"),
            (_, "float" | "vector") => format!("!bool({name})"),
            (_, word) => format!("Hash_{word}({name}) == 0"),
        };
        self.spend(self.declared.size(&local));
        format!("local {local};\nExpect({is_fresh});")
    }

    /// `also` is the rest of the condition, and `more` is for `loop_body`.
    pub fn declaring_for(&mut self, rounds: u64, also: &str, more: usize) -> Option<String> {
        let counter = format!("J{}", self.counters.len());
        *self.counters.last_mut()? = counter.clone();
        let block = self.loop_body(more)?;
        Some(format!("for (local int {counter} = 0; {counter} < {rounds}{also}; {counter}++)\n{{\n{block}\n}}"))
    }

    /// The block may change the array or map, so `counter` bounds the loop.
    pub fn declaring_foreach(&mut self, container: &Type, counter: &str) -> Option<String> {
        // With no type wanted, an array literal might get another one.
        let place = match self.one_in(4) {
            true => format!("({})", self.expression(container).filter(|value| !value.contains('['))?),
            false => self.place(container, false)?,
        };
        let types = match container {
            Type::Map(key, value) => [(**key).clone(), (**value).clone()],
            _ => [container.element()?.clone(), Type::called("int")],
        };
        let text = self.scoped(|body| {
            let count = body.random.usize(1..=types.len());
            let variables = Vec::from_iter(types[..count].iter().map(|ty| format!("local {}", body.declare(ty))));
            let heading = format!("foreach {place}({})", variables.join(", "));
            Some(format!("{counter} = 0;\n{heading}\n{{\nif (++{counter} > 5) break;\n{}\n", body.block()?))
        });
        Some(text? + "}")
    }
}
