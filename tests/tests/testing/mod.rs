//! `usc test` beyond its assertions, which `running` has.

mod coverage;
mod failures;
mod fakes;
mod network;
