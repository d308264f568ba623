//! Channels, what each drives, and the clips that they belong to.

use super::document::{Document, required};
use super::fault::{Result, quoted};
use super::keys::Keys;
use super::numbers::number;
use super::source::Sources;
use super::xml::Element;
use rustc_hash::FxHashMap;
use usc_stdlib::scene::math::step_size;

/// About what the nodes of a channel take in the asset, without its keys.
const CHANNEL_BYTES: usize = 512;

pub struct Channel<'a> {
    /// The `<animation>` that holds it.
    pub animation: Element<'a>,
    pub target: &'a str,
    /// The first of its target's numbers that it drives.
    pub first: usize,
    /// Their places among the clips.
    pub clips: Vec<u32>,
    pub keys: Keys,
}

impl Channel<'_> {
    pub fn bytes(&self) -> usize {
        let texts = self.target.len() + self.animation.name().len() + self.animation.id().len();
        CHANNEL_BYTES + texts + size_of_val(&self.clips[..]) + self.keys.bytes()
    }
}

pub struct Clip<'a> {
    pub element: Element<'a>,
    pub start: f32,
    stated_end: Option<f32>,
    last_key: f32,
}

impl Clip<'_> {
    pub fn end(&self) -> f32 {
        self.stated_end.unwrap_or(self.last_key).max(self.start)
    }
}

#[derive(Default)]
pub struct Animations<'a> {
    /// The channels of each step of a transform, by the index of its element.
    pub of_steps: FxHashMap<usize, Vec<Channel<'a>>>,
    /// Those that drive anything else, such as a colour.
    pub others: Vec<Channel<'a>>,
    pub clips: Vec<Clip<'a>>,
    pub channel_count: usize,
    /// The time of the last key.
    pub duration: f32,
    /// The clips that name each `<animation>`, by the index of its element.
    memberships: FxHashMap<usize, Vec<u32>>,
}

impl<'a> Animations<'a> {
    pub fn read(document: &Document<'a>, sources: &mut Sources<'a>) -> Result<Animations<'a>> {
        let mut animations = Animations::default();
        for clip in document.library("library_animation_clips", "animation_clip") {
            document.recover(animations.add_clip(document, clip))?;
        }
        let mut steps = None;
        let elements = document.root.all("library_animations").flat_map(Element::descendants);
        for channel in elements.filter(|element| element.tag() == "channel") {
            let steps = steps.get_or_insert_with(|| Steps::index(document));
            document.recover(animations.add_channel(document, sources, steps, channel))?;
        }
        Ok(animations)
    }

    fn add_clip(&mut self, document: &Document<'a>, element: Element<'a>) -> Result<()> {
        let time = |name| element.attribute(name).map(|text| number(element, text).map(|it| it as f32)).transpose();
        let start = time("start")?.unwrap_or_default();
        let stated_end = time("end")?;
        let place = self.clips.len() as u32;
        self.clips.push(Clip { element, start, stated_end, last_key: 0.0 });
        for instance in element.all("instance_animation") {
            self.memberships.entry(document.follow(instance, "url", "animation")?.index).or_default().push(place);
        }
        Ok(())
    }

    fn add_channel(
        &mut self,
        document: &Document<'a>,
        sources: &mut Sources<'a>,
        steps: &Steps<'a>,
        element: Element<'a>,
    ) -> Result<()> {
        self.channel_count += 1;
        let target = required(element, "target")?;
        let animation = element.parent().unwrap_or(element);
        let sampler = document.follow(element, "source", "sampler")?;
        let step = steps.find(document, element, target)?;
        let keys = match Keys::read(document, sources, sampler) {
            // Exporters write odd channels for settings of their own.
            Err(fault) if step.is_none() => {
                document.warn(fault);
                return document.spend(element, CHANNEL_BYTES);
            }
            keys => keys?,
        };
        let Some(&last_key) = keys.times.last() else { return Ok(()) };
        let clips = element.lineage().filter_map(|around| self.memberships.get(&around.index)).flatten();
        let mut channel = Channel { animation, target, first: 0, clips: clips.copied().collect(), keys };
        document.spend(element, channel.bytes())?;
        self.duration = self.duration.max(last_key);
        for &clip in &channel.clips {
            let clip = &mut self.clips[clip as usize];
            clip.last_key = clip.last_key.max(last_key);
        }
        match step {
            Some((step, member)) => {
                channel.first = first_number(step.tag(), member, channel.keys.width).ok_or_else(|| {
                    let tag = step.tag();
                    let width = channel.keys.width;
                    element.fault_at(target, format!("keys of {width} numbers do not fit this part of a <{tag}>"))
                })?;
                self.of_steps.entry(step.index).or_default().push(channel);
            }
            None => self.others.push(channel),
        }
        Ok(())
    }
}

/// The steps of transforms and the nodes that have a sid, by that and the index of their parent.
struct Steps<'a>(FxHashMap<(usize, &'a str), Element<'a>>);

impl<'a> Steps<'a> {
    fn index(document: &Document<'a>) -> Steps<'a> {
        let mut steps = FxHashMap::default();
        for element in document.root.descendants().filter(|it| it.tag() == "node" || step_size(it.tag()).is_some()) {
            if let Some((parent, sid)) = element.parent().zip(element.attribute("sid")) {
                steps.entry((parent.index, sid)).or_insert(element);
            }
        }
        Steps(steps)
    }

    /// The step that a target such as `arm/rotateX.ANGLE` means, and the rest of the target. Others mean no step.
    fn find(
        &self,
        document: &Document<'a>,
        channel: Element<'a>,
        target: &'a str,
    ) -> Result<Option<(Element<'a>, &'a str)>> {
        let Some((id, path)) = target.split_once('/') else { return Ok(None) };
        let Some(owner) = ["node", "visual_scene", ""].into_iter().find_map(|kind| document.find(channel, id, kind))
        else {
            return Err(channel.fault_at(id, format!("nothing has the id {}", quoted(id))));
        };
        let mut sids = path.split('/');
        let mut parent = owner;
        let last = sids.next_back().unwrap_or_default();
        for sid in sids {
            let Some(inner) = self.below(document, parent, sid)? else { return Ok(None) };
            parent = inner;
        }
        let (sid, member) = last.split_at(last.find('(').or_else(|| last.rfind('.')).unwrap_or(last.len()));
        if let Some(&whole) = self.0.get(&(parent.index, last)) {
            return Ok(step_size(whole.tag()).map(|_| (whole, "")));
        }
        let step = self.below(document, parent, sid)?.filter(|step| step.tag() != "node");
        if step.is_none() && parent.tag() == "node" && !parent.descendants().any(|it| it.attribute("sid") == Some(sid))
        {
            document.warn(
                channel.fault_at(last, format!("the node has no {}, so this channel moves nothing", quoted(sid))),
            );
        }
        Ok(step.map(|step| (step, member)))
    }

    /// A sid is nearly always a child's, but may be deeper.
    fn below(&self, document: &Document<'a>, parent: Element<'a>, sid: &str) -> Result<Option<Element<'a>>> {
        if let Some(&child) = self.0.get(&(parent.index, sid)) {
            return Ok(Some(child));
        }
        document.spend(parent, parent.family().len())?;
        Ok(parent.descendants().find_map(|inner| self.0.get(&(inner.index, sid))).copied())
    }
}

/// Where keys of this width start among a step's numbers, for a member such as `.Y`, `(1)` or `(3)(0)`.
fn first_number(step: &str, member: &str, width: usize) -> Option<usize> {
    let first = match member.to_ascii_uppercase().as_str() {
        "" | ".ANGLE" if step == "rotate" && width == 1 => 3,
        "" | ".X" | ".ANGLE" => 0,
        ".Y" => 1,
        ".Z" => 2,
        ".W" => 3,
        indices => {
            let inside = indices.strip_prefix('(')?.strip_suffix(')')?;
            // Exporters put a matrix's column first, and its numbers are row by row.
            let (column, row) = inside.split_once(")(").unwrap_or((inside, "0"));
            usize::from(column.parse::<u8>().ok()?) + 4 * usize::from(row.parse::<u8>().ok()?)
        }
    };
    (first + width <= step_size(step)?).then_some(first)
}
