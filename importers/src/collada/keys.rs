//! The keys of an animation's `<sampler>`, with every kind of curve as steps, lines or Bézier curves.

use super::document::Document;
use super::fault::{Result, quoted};
use super::source::Sources;
use super::xml::Element;
use usc_stdlib::scene::math::{BEZIER, LINEAR, STEP};

/// A Hermite curve's tangent is this many times the way from its key to the matching control point.
const TANGENT_PER_CONTROL: f32 = 3.0;

#[derive(Default)]
pub struct Keys {
    pub times: Vec<f32>,
    /// `width` for each time.
    pub values: Vec<f32>,
    pub width: usize,
    /// For each key, or empty if all are linear.
    pub interpolation: Vec<u32>,
    /// A time and a value for each value, or empty if there is no curve.
    pub in_controls: Vec<f32>,
    pub out_controls: Vec<f32>,
}

impl Keys {
    pub fn read<'a>(document: &Document<'a>, sources: &mut Sources<'a>, sampler: Element<'a>) -> Result<Keys> {
        document.spend(sampler, sampler.size())?;
        let times = sources.require(document, sampler, "INPUT")?.numbers(document)?;
        let values = sources.require(document, sampler, "OUTPUT")?.numbers(document)?;
        let Some(width) = values.len().checked_div(times.len()) else { return Ok(Keys::default()) };
        if width == 0 || !values.len().is_multiple_of(times.len()) {
            return Err(sampler.fault(format!("this sampler has {} values for {} times", values.len(), times.len())));
        }
        if !times.is_sorted() {
            return Err(sampler.fault("the times of this sampler go backwards"));
        }
        let mut keys = Keys { times, values, width, ..Keys::default() };
        if let Some(names) = sources.optional(document, sampler, "INTERPOLATION")? {
            keys.read_curves(document, sources, sampler, &names.names(document)?)?;
        }
        Ok(keys)
    }

    fn read_curves<'a>(
        &mut self,
        document: &Document<'a>,
        sources: &mut Sources<'a>,
        sampler: Element<'a>,
        names: &[&str],
    ) -> Result<()> {
        // A list that is too short holds its last name.
        let name_at = |key: usize| names.get(key).or(names.last()).copied().unwrap_or("LINEAR");
        let is_curved = |key| matches!(name_at(key), "BEZIER" | "HERMITE");
        if (0..self.times.len()).any(is_curved) {
            let mut tangents = |semantic| -> Result<_> {
                let found =
                    sources.optional(document, sampler, semantic)?.map(|it| it.numbers(document)).transpose()?;
                Ok(found.filter(|tangents| [1, 2].map(|size| size * self.values.len()).contains(&tangents.len())))
            };
            if let (Some(arriving), Some(leaving)) = (tangents("IN_TANGENT")?, tangents("OUT_TANGENT")?) {
                self.in_controls = self.controls(&arriving, -1, name_at);
                self.out_controls = self.controls(&leaving, 1, name_at);
            }
        }
        let manner = |key| match name_at(key) {
            "LINEAR" => Ok(LINEAR),
            "STEP" => Ok(STEP),
            _ if is_curved(key) && !self.in_controls.is_empty() => Ok(BEZIER),
            name => Err(name),
        };
        if let Some(name) = (0..self.times.len() - 1).find_map(|key| manner(key).err()) {
            let lack = if matches!(name, "BEZIER" | "HERMITE") { "lacks its tangents" } else { "is not supported" };
            document.warn(
                sampler.fault(format!("{} interpolation {lack}, so these keys are joined by lines", quoted(name))),
            );
        }
        let manners = Vec::from_iter((0..self.times.len()).map(|key| manner(key).unwrap_or(LINEAR)));
        self.interpolation = if manners.iter().all(|&manner| manner == LINEAR) { Vec::new() } else { manners };
        Ok(())
    }

    /// The control points before each key for a `side` of -1, and after it for 1. Older files give a tangent no time.
    fn controls<'n>(&self, tangents: &[f32], side: isize, name_at: impl Fn(usize) -> &'n str) -> Vec<f32> {
        let control = |(at, tangent): (usize, &[f32])| {
            let key = at / self.width;
            let neighbour = key.saturating_add_signed(side).min(self.times.len() - 1);
            let time = self.times[key];
            let value = self.values[at];
            let even = time + (self.times[neighbour] - time) / TANGENT_PER_CONTROL;
            let from = |end: f32, tangent: f32| end + side as f32 * tangent / TANGENT_PER_CONTROL;
            match (name_at(key.min(neighbour)) == "HERMITE", tangent) {
                (true, &[of_time, of_value]) => [from(time, of_time), from(value, of_value)],
                (true, _) => [even, from(value, tangent[0])],
                (false, &[time, value]) => [time, value],
                (false, _) => [even, tangent[0]],
            }
        };
        tangents.chunks_exact(tangents.len() / self.values.len()).enumerate().flat_map(control).collect()
    }

    pub fn bytes(&self) -> usize {
        let lists = [&self.times, &self.values, &self.in_controls, &self.out_controls];
        (lists.iter().map(|list| list.len()).sum::<usize>() + self.interpolation.len()) * size_of::<f32>()
    }
}
