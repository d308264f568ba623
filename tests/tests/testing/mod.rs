//! `usc test` beyond its assertions, which `running` has.

mod failures;
mod fakes;
mod network;
