//! What only `usc check` says of a story. A draft has much of it, so playing does not.

mod reach;
mod translations;

use super::whole::Story;
use usc_compiler::import::Output;

pub fn run(story: &Story<'_, '_>, output: &mut Output<'_>) {
    reach::check(story, output);
    translations::check(story, output);
}
