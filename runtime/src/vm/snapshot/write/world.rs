//! Writes an object's states, code and timers.

use super::frames::FrameWriter;
use super::values::ValueWriter;
use crate::error::Result;
use crate::heap::Heap;
use crate::vm::snapshot::progress_tag;
use crate::vm::world::{Activity, Counts, Progress, Record};
use crate::wire::Wire;

pub(super) fn record<'h>(
    values: &mut ValueWriter<'h>,
    frames: &mut FrameWriter,
    heap: &'h Heap,
    record: Option<&'h Record>,
) -> Result<()> {
    let out = &mut values.out;
    out.put(record.is_some());
    let Some(record) = record else { return Ok(()) };
    out.put(record.serial);
    out.put(record.is_tick_enabled);
    out.put(record.disabled_events.len() as u32);
    for &event in &record.disabled_events {
        out.name(event);
    }
    out.put(record.timers.len() as u32);
    for timer in record.timers.iter() {
        out.object(Some(timer.target.get(heap)));
        out.name(timer.function);
        out.put(timer.rate.to_bits());
        out.put(timer.loops);
        out.put(timer.time);
        out.put(timer.is_paused);
    }
    let has_counts = record.counts != Counts::default();
    out.put(has_counts);
    if has_counts {
        out.put(record.counts.life_span.to_bits());
        out.put(record.counts.timer.to_bits());
    }
    out.put(record.is_driven);
    out.put(record.paused.len() as u32);
    record.activities().try_for_each(|it| activity(values, frames, heap, it))
}

fn activity<'h>(
    values: &mut ValueWriter<'h>,
    frames: &mut FrameWriter,
    heap: &'h Heap,
    activity: &'h Activity,
) -> Result<()> {
    let out = &mut values.out;
    out.name(activity.state);
    match activity.progress {
        Progress::Stopped | Progress::Running => out.put(progress_tag::STOPPED),
        Progress::AtLabel(label) => {
            out.put(progress_tag::AT_LABEL);
            out.name(label);
        }
        Progress::AtFunction(callee) => {
            out.put(progress_tag::AT_FUNCTION);
            out.function(callee.function);
        }
        Progress::Suspended { wake } => {
            out.put(progress_tag::SUSPENDED);
            out.put(wake);
            activity.waiting.put(&mut out.body);
            frames.calls(values, activity.frames.calls(heap))?;
        }
    }
    Ok(())
}
