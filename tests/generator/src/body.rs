//! The state of one function while it is written, and how forms are filled in.

use super::Dialect;
use super::forms::{Forms, Grammar};
use super::types::{Declarations, Kind, Signature, Type, Variable};
use fastrand::Rng;

/// How often a part is tried again when its form does not fit, as when no variable has the type that it needs.
const ATTEMPTS: usize = 6;

pub struct Body<'a> {
    pub random: &'a mut Rng,
    pub declared: &'a Declarations,
    pub signature: &'a Signature,
    /// An index into `CLASSES`.
    pub class: usize,
    pub is_in_state: bool,
    /// Parameters too.
    pub locals: Vec<Variable>,
    /// The counters of the loops around this point, which nothing else writes.
    pub counters: Vec<String>,
    pub counters_declared: usize,
    pub can_suspend: bool,
    pub can_continue: bool,
    /// How often this point runs in one call, at most.
    pub rounds: u64,
    /// Forms that one call may evaluate, and has so far. Loops and calls are written only while they fit.
    pub budget: u64,
    pub spent: u64,
    /// How much deeper expressions may nest, and blocks.
    pub expression_room: u32,
    pub block_room: u32,
}

impl<'a> Body<'a> {
    /// One in the first class, outside its states, with no locals.
    pub fn new(random: &'a mut Rng, declared: &'a Declarations, signature: &'a Signature, budget: u64) -> Body<'a> {
        Body {
            random,
            declared,
            signature,
            class: 0,
            is_in_state: false,
            locals: Vec::new(),
            counters: Vec::new(),
            counters_declared: 0,
            can_suspend: signature.kind == Kind::Latent,
            can_continue: false,
            rounds: 1,
            budget,
            spent: 0,
            expression_room: 2,
            block_room: 1,
        }
    }

    pub fn grammar(&self) -> &'static Grammar {
        self.declared.dialect.grammar()
    }

    /// The `usc` dialect has all of UE3.
    pub fn is_ue3(&self) -> bool {
        self.declared.dialect != Dialect::Ue1
    }

    pub fn is_usc(&self) -> bool {
        self.declared.dialect == Dialect::Usc
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.random.u32(..chances) == 0
    }

    pub fn can_afford(&self, cost: u64) -> bool {
        self.spent + cost * self.rounds <= self.budget
    }

    pub fn spend(&mut self, cost: u64) {
        self.spent += cost * self.rounds;
    }

    pub fn has_self(&self) -> bool {
        !self.signature.kind.is_static()
    }

    /// Tries `write` until it gives something. What a failed attempt spent is given back.
    pub fn attempt(&mut self, mut write: impl FnMut(&mut Self) -> Option<String>) -> Option<String> {
        let spent = self.spent;
        (0..ATTEMPTS).find_map(|_| {
            self.spent = spent;
            write(self)
        })
    }

    /// Writes something one level deeper in an expression.
    pub fn nested(&mut self, write: impl FnOnce(&mut Self) -> Option<String>) -> Option<String> {
        self.expression_room = self.expression_room.checked_sub(1)?;
        let text = write(self);
        self.expression_room += 1;
        text
    }

    pub fn fill_one_of(&mut self, forms: &[&str], own: &Type) -> Option<String> {
        let form = self.random.choice(forms)?;
        self.fill(form, own)
    }

    pub fn fill_from(&mut self, pick: impl Fn(&Grammar) -> Forms, own: &Type) -> Option<String> {
        self.fill_one_of(&self.declared.dialect.forms(pick), own)
    }

    pub fn fill(&mut self, form: &str, own: &Type) -> Option<String> {
        self.spend(1);
        let form =
            self.grammar().holders.iter().fold(form.to_owned(), |form, (hole, holder)| form.replace(hole, holder));
        let mut pieces = form.split('#');
        let mut text = pieces.next()?.to_owned();
        let mut first_place = None;
        for piece in pieces {
            let (mark, piece) = piece.split_at(usize::from(piece.starts_with(['&', '.'])));
            let length = piece[1..].find(|it: char| !it.is_ascii_lowercase()).map_or(piece.len(), |at| at + 1);
            let (word, rest) = piece.split_at(length);
            text += &match word {
                "same" => first_place.clone()?,
                _ if mark.is_empty() => self.hole(word, own)?,
                _ => {
                    let place = self.place(&type_of(word, own), mark == "&")?;
                    first_place.get_or_insert(place.clone());
                    place
                }
            };
            text += rest;
        }
        Some(text)
    }

    fn hole(&mut self, word: &str, own: &Type) -> Option<String> {
        match word {
            "round" => self.random.choice(&self.counters).cloned(),
            "self" => self.has_self().then(|| ["self", "Root(self)"][self.class.min(1)].to_owned()),
            "own" => self.has_self().then(String::new),
            "block" => self.block(),
            "case" => {
                let could_continue = std::mem::replace(&mut self.can_continue, false);
                let block = self.block();
                self.can_continue = could_continue;
                // UT99 takes a statement that starts with this word for the last case.
                Some(format!("\n{}", block?).replace("\ndefault.", "\nclass'Leaf'.default."))
            }
            "K" => {
                let key = type_of(word, own);
                let part = key.word() + "key";
                self.attempt(|body| body.fill_from(|it| (it.parts)(&part), &key)).or_else(|| self.literal(&key))
            }
            _ if self.declared.dialect.forms(|it| (it.parts)(word)).is_empty() => self.expression(&type_of(word, own)),
            _ => self.attempt(|body| body.fill_from(|it| (it.parts)(word), own)),
        }
    }
}

fn type_of(word: &str, own: &Type) -> Type {
    match (word, own) {
        ("K", Type::Map(key, _)) => (**key).clone(),
        ("V", Type::Map(_, value)) => (**value).clone(),
        ("T", _) => own.clone(),
        ("Ts", _) => own.clone().array(),
        ("ints", _) => Type::called("int").array(),
        _ => Type::called(word),
    }
}
