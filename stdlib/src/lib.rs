//! The `Core` and `Engine` packages, their natives and their constant kinds.
