//! The syntax tree of one file. Broken code has a tree too, with `Broken` nodes where the parser gave up.

mod annotations;
mod constant;
mod declarations;
mod defaults;
mod expressions;
mod lists;
mod modifiers;
mod outline;
mod symbol;

pub use annotations::*;
pub use constant::*;
pub use declarations::*;
pub use defaults::*;
pub use expressions::*;
pub use lists::tight;
pub use modifiers::*;
pub use outline::Declaration;
pub use symbol::*;
