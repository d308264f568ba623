//! The grammar, as data. In a form, `#` starts a hole:
//!
//! | Hole | Filled with |
//! |---|---|
//! | `#int`, `#object` and so on | An expression of that type |
//! | `#&int` | A place of that type that can be written. `#.int` is one that can be read. |
//! | `#T`, `#Ts` | An expression of the form's own type, or an array of it. These take `&` and `.` too. |
//! | `#K`, `#V` | A key or a value of the form's own type, which is a map |
//! | `#same` | The text of the form's first place again |
//! | `#index`, `#text`, `#state` | One of the forms of that name here |
//! | `#round` | The counter of a loop around the form |
//! | `#self` | `self` as a `Root`. `#own` is nothing. Both keep a form out of static functions. |
//! | `#block` | Some statements. `#case` is the same for a `switch` of UE1. |
//!
//! No form makes a string or an array more than a little longer than its inputs, so loops cannot blow them up.

use crate::{Dialect, ue1, ue3, usc};

pub type Forms = &'static [&'static str];

/// The functions take the word of a type or a part.
pub struct Grammar {
    /// Forms with nothing inside.
    pub literals: fn(&str) -> Forms,
    pub expressions: fn(&str) -> Forms,
    /// What the holes that are no types stand for.
    pub parts: fn(&str) -> Forms,
    pub statements: Forms,
    /// Here `T` is an element's type.
    pub array_statements: Forms,
    pub branches: Forms,
    /// They are for code that does not run often.
    pub logs: Forms,
    /// What to write in place of a hole before a `.`.
    pub holders: &'static [(&'static str, &'static str)],
    /// The function that writes a line.
    pub log: &'static str,
    /// The class that starts the program.
    pub demo: &'static str,
    /// The members of the first class that every program has.
    pub root: &'static str,
}

/// Here `T` is a struct.
pub const STRUCT_STATEMENTS: Forms = &["#&T = #T;", "#&bool = #.T == #T;", "Fold(int(#T != #.T));"];

impl Dialect {
    pub(crate) fn grammar(self) -> &'static Grammar {
        match self {
            Dialect::Ue1 => &ue1::GRAMMAR,
            Dialect::Ue3 => &ue3::GRAMMAR,
            Dialect::Usc => &usc::GRAMMAR,
        }
    }

    /// The dialect's own forms, after those of the dialect that it extends.
    pub(crate) fn forms(self, pick: impl Fn(&Grammar) -> Forms) -> Vec<&'static str> {
        let inherited = if self == Dialect::Usc { pick(&ue3::GRAMMAR) } else { &[] };
        [inherited, pick(self.grammar())].concat()
    }
}
