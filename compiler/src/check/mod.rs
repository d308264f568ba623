//! Checks the bodies of a class against the model. Each stands alone, so they can be checked in any order or singly.

mod arrays;
mod bodies;
mod built_ins;
mod callees;
mod calls;
mod checker;
mod conversions;
mod defaults;
mod excused;
mod expressions;
mod extensions;
mod foreach;
mod foreach_copies;
mod labels;
mod lints;
mod mentions;
mod names;
mod operators;
mod package_order;
mod probe;
mod refusals;
mod statements;
mod switch;
mod tolerated;
mod unchecked_names;
mod wanted;
mod wide_numbers;

pub use bodies::{bodies, check};
pub use callees::super_qualifier;
pub use mentions::{Named, named_by};
pub use names::{ARRAY_MEMBERS, class_qualifier};
pub use probe::Probe;
