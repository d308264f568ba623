//! The words that qualify a declaration.

use super::expressions::{Ident, Path};
use super::symbol::Symbol;
use crate::source::Span;

/// Such as `abstract`, `within Actor` or `implements(A, B)`.
#[derive(Clone, Debug)]
pub struct ClassModifier {
    pub word: Ident,
    pub arguments: Vec<Path>,
    /// The text of each argument, in place of `arguments`, if they are not all names: `guid(1, 2, 3, 4)`.
    pub raw_arguments: Vec<Span>,
}

/// Those of anything but a class, in the order of the text.
#[derive(Clone, Debug, Default)]
pub struct Modifiers(pub Box<[Modifier]>);

impl Modifiers {
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Ident> {
        self.0.iter().map(|modifier| modifier.word)
    }

    pub fn has(&self, wanted: Symbol) -> bool {
        self.words().any(|word| word.symbol == wanted)
    }

    /// The first number that one of these words has, as in `native(256)`.
    pub fn number(&self, words: &[Symbol]) -> Option<i32> {
        self.0.iter().find_map(|modifier| match modifier.argument {
            Some(ModifierArgument::Number(number)) if words.contains(&modifier.word.symbol) => Some(number),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Modifier {
    pub word: Ident,
    pub argument: Option<ModifierArgument>,
}

impl Modifier {
    pub fn plain(word: Ident) -> Modifier {
        Modifier { word, argument: None }
    }
}

/// A span is that of the text between the brackets.
#[derive(Clone, Copy, Debug)]
pub enum ModifierArgument {
    /// `native(256)` or `operator(20)`.
    Number(i32),
    /// `config(Game)`, on a variable.
    SettingsFile(Span),
    /// `private{protected}`: what the engine's C++ header says instead.
    Cpp(Span),
}
