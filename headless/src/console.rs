//! Console commands: `exec` functions, and the engine's own `get` and `set`.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};
use usc_runtime::reflect::Declaration;
use usc_runtime::{Class, Name, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.ConsoleCommand(..)", |engine, this, line: &str| {
        let mut answer = String::new();
        for command in line.split('|') {
            answer += &engine.run_command(this, command)?;
        }
        Ok(answer)
    });
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl Engine<'_, '_> {
    fn run_command(&mut self, actor: Object, command: &str) -> Result<String> {
        let (verb, rest) = first_word(command);
        if verb.eq_ignore_ascii_case("get") || verb.eq_ignore_ascii_case("set") {
            return self.access_defaults(rest, verb.eq_ignore_ascii_case("set"));
        }
        if verb.eq_ignore_ascii_case("GetPing") {
            return Ok("0".to_owned());
        }
        for listener in self.listeners(actor) {
            if self.has_exec(listener, verb)? {
                // A console tells of a mistake, and the script goes on.
                return match self.call_with_text(listener, verb, rest) {
                    Err(error) if error.stack().is_empty() => self.warn(error.message()).map(|()| String::new()),
                    outcome => outcome.map(|_| String::new()),
                };
            }
        }
        // A game's scripts give commands to a client's engine too, so this is no warning.
        if !verb.is_empty() {
            self.log(&format!("Unrecognized command: {}", command.trim()), Name::NONE)?;
        }
        Ok(String::new())
    }

    /// Whose `exec` functions the actor's console reaches, in order. That of any but a player is the server's.
    fn listeners(&mut self, actor: Object) -> Vec<Object> {
        let game = self.get(self.level, GAME);
        if !self.is_a(actor, self.schema.classes.player) {
            return vec![game];
        }
        let pawn = self.pawn_of(actor);
        let [input, manager, hud, cheats] =
            [(actor, "PlayerInput"), (pawn, "InvManager"), (actor, "myHUD"), (actor, "CheatManager")]
                .map(|(holder, name)| self.get_named::<Object>(holder, name));
        let first_item = self.get_named::<Object>(manager, "InventoryChain").or(self.get_named(pawn, "Inventory"));
        let mut listeners = vec![input, actor, pawn, manager, self.get(pawn, WEAPON)];
        listeners.extend(self.chain(first_item, NEXT_ITEM));
        listeners.extend([hud, game, cheats]);
        listeners
    }

    fn has_exec(&mut self, object: Object, name: &str) -> Result<bool> {
        if self.is_gone(object) || !self.has_function(self.class_of(object)?, name) {
            return Ok(false);
        }
        let class = self.class_of(object)?;
        let mut known = self.per_program(|_| Execs::default()).0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(*known.entry((class, name.to_ascii_lowercase())).or_insert_with(|| is_exec(self.declaration(class), name)))
    }

    /// `get Class Variable` reads a default. `set Class Variable Value` writes it, and that of each actor of the class.
    fn access_defaults(&mut self, words: &str, writes: bool) -> Result<String> {
        let (class_name, rest) = first_word(words);
        let (variable, value) = first_word(rest);
        let class = self.find_class(class_name);
        if class.is_none() {
            return Ok(format!("Unrecognized class {class_name}"));
        }
        let defaults = self.defaults(class)?;
        let Some(text) = self.property_text(defaults, variable)? else {
            return Ok(format!("Unrecognized property {variable}"));
        };
        if !writes {
            return Ok(text);
        }
        for object in self.actors_of(class).into_iter().chain([defaults]) {
            self.set_variable_text(object, variable, value)?;
            self.update_shape(object);
        }
        Ok(String::new())
    }
}

/// By class and name. Listing a class's functions is too slow to do at each command.
#[derive(Default)]
struct Execs(Mutex<FxHashMap<(Class, String), bool>>);

fn is_exec<'p>(class: Option<Declaration<'p>>, name: &str) -> bool {
    let version_in =
        |class: Declaration<'p>| class.functions().find(|function| function.name().eq_ignore_ascii_case(name));
    // An override need not repeat the word.
    let mut versions = std::iter::successors(class.and_then(version_in), |it| version_in(it.owner()?.parent()?));
    versions.any(|function| function.modifiers().iter().any(|word| word == "exec"))
}
