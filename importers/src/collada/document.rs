//! A file as its readers share it: references, reports, and the limit on what it may grow to.

use super::fault::{Fault, Result, quoted};
use super::numbers;
use super::xml::Element;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// Instances and shared sources let a small file describe a vast scene. It may grow to this many bytes,
const BASE_ALLOWANCE: usize = 256 << 20;
/// and this many more for each of its own, which is more than any file takes that repeats nothing.
const ALLOWANCE_PER_BYTE: usize = 16;

/// The errors that are reported for one file, and the warnings. An exporter makes the same mistake throughout.
const MAX_REPORTS: usize = 20;

#[derive(Default)]
pub struct Reports {
    pub errors: RefCell<Vec<Fault>>,
    pub warnings: RefCell<Vec<Fault>>,
}

impl Reports {
    pub fn error(&self, fault: Fault) {
        add(&self.errors, fault);
    }
}

fn add(reports: &RefCell<Vec<Fault>>, fault: Fault) {
    let mut reports = reports.borrow_mut();
    if reports.len() < MAX_REPORTS && !reports.iter().any(|earlier| earlier.place == fault.place) {
        reports.push(fault);
    }
}

pub struct Document<'a> {
    pub root: Element<'a>,
    file_name: &'a str,
    /// Each id's first element of each tag, and under the tag "" its first of any. Exporters do repeat ids.
    firsts: FxHashMap<(&'a str, &'a str), Element<'a>>,
    /// The later elements of a repeated id, by their parent's index.
    repeats: FxHashMap<(usize, &'a str, &'a str), Element<'a>>,
    reports: &'a Reports,
    failures: Cell<usize>,
    /// `None` once it has run out.
    bytes_left: Cell<Option<usize>>,
}

/// The arrays are one kind of thing to whatever refers to them.
fn kind_of(element: Element<'_>) -> &str {
    if element.tag().ends_with("_array") { "array" } else { element.tag() }
}

impl<'a> Document<'a> {
    pub fn new(root: Element<'a>, file_name: &'a str, reports: &'a Reports) -> Result<Document<'a>> {
        if root.tag() != "COLLADA" {
            return Err(root.fault(format!("this is not a COLLADA file, since it starts with {}", quoted(root.tag()))));
        }
        let (mut firsts, mut repeats) = (FxHashMap::default(), FxHashMap::default());
        for element in root.descendants().filter(|element| !element.id().is_empty()) {
            let id = element.id();
            let kind = kind_of(element);
            firsts.entry((id, "")).or_insert(element);
            if firsts.entry((id, kind)).or_insert(element).index != element.index {
                repeats.entry((element.parent().map_or(0, |it| it.index), id, kind)).or_insert(element);
            }
        }
        Ok(Document {
            root,
            file_name,
            firsts,
            repeats,
            reports,
            failures: Cell::new(0),
            bytes_left: Cell::new(Some(allowance(root))),
        })
    }

    /// The entries of all libraries of one kind.
    pub fn library(&self, library: &'a str, tag: &'a str) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.root.all(library).flat_map(move |library| library.all(tag))
    }

    /// The element of this kind that has the id, or of any kind for "". Of several, it is the nearest to `from`.
    pub fn find(&self, from: Element<'a>, id: &str, kind: &str) -> Option<Element<'a>> {
        /// From an `<input>` up to its `<mesh>`, or from an `<accessor>` up to its `<source>`.
        const NEAR: usize = 3;
        let nearby = from.lineage().take(NEAR).find_map(|around| self.repeats.get(&(around.index, id, kind)));
        nearby.or_else(|| self.firsts.get(&(id, kind))).copied()
    }

    /// Robots' exporters call every `<vertices>` the same, and write `geometry/vertices` for the one in that geometry.
    fn find_inside(&self, path: &str, kind: &str) -> Option<Element<'a>> {
        let (outer, name) = path.rsplit_once('/')?;
        let outer = self.firsts.get(&(outer, "geometry")).or_else(|| self.firsts.get(&(outer, "")))?;
        // A path may be followed many times, and into a large element.
        self.spend(*outer, outer.descendants().count()).ok()?;
        let is_named = |it: &Element<'a>| it.id() == name || it.attribute("sid") == Some(name);
        let mut candidates = outer.descendants().filter(|it| kind_of(*it) == kind);
        let first = candidates.next()?;
        std::iter::once(first)
            .chain(candidates)
            .find(is_named)
            .or((name == kind && kind == "vertices").then_some(first))
    }

    /// Follows a URL that `from` holds.
    pub fn locate(&self, from: Element<'a>, url: &str, kind: &str) -> Result<Element<'a>> {
        let (file, id) = url.split_once('#').unwrap_or(("", url));
        if !file.is_empty() && file.rsplit('/').next() != Some(self.file_name) {
            let fault = from.fault_at(url, format!("{} is in another file, which is not followed", quoted(url)));
            return Err(fault.help("export the scene as one file"));
        }
        let find = |id: &str| self.find(from, id, kind).or_else(|| self.find_inside(id, kind));
        let found = find(id).or_else(|| find(&percent_decode_str(id).decode_utf8_lossy()));
        found.ok_or_else(|| {
            let fault = from.fault_at(url, format!("no {kind} has the id {}", quoted(id)));
            match self.find(from, id, "") {
                Some(other) => fault.help(format!("a <{}> has it", other.tag())),
                None => fault,
            }
        })
    }

    /// Follows the URL in an attribute.
    pub fn follow(&self, from: Element<'a>, attribute: &str, kind: &str) -> Result<Element<'a>> {
        self.locate(from, required(from, attribute)?, kind)
    }

    pub fn floats(&self, element: Element<'a>) -> Result<Vec<f32>> {
        let (floats, warning) = numbers::floats(element)?;
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Ok(floats)
    }

    /// The numbers of an element that must have so many.
    pub fn exactly(&self, element: Element<'a>, count: usize) -> Result<Vec<f32>> {
        let floats = self.floats(element)?;
        let tag = element.tag();
        let found = floats.len();
        (found == count)
            .then_some(floats)
            .ok_or_else(|| element.fault(format!("<{tag}> needs {count} numbers, and has {found}")))
    }

    /// Counts bytes that are about to be made or read again on account of `element`.
    pub fn spend(&self, element: Element<'a>, bytes: usize) -> Result<()> {
        self.bytes_left.set(self.bytes_left.get().and_then(|left| left.checked_sub(bytes)));
        self.bytes_left.get().map(drop).ok_or_else(|| {
            let fault = element.fault(format!("the scene grows to more than {} MiB here", allowance(self.root) >> 20));
            fault.help("it repeats too much through instances or shared sources; split it into several files")
        })
    }

    pub fn warn(&self, fault: Fault) {
        add(&self.reports.warnings, fault);
    }

    /// Reports an error and lets the reading go on, so that one run finds them all. It stops once that is pointless.
    pub fn recover<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        let Err(fault) = outcome else { return Ok(outcome.ok()) };
        self.failures.set(self.failures.get() + 1);
        if self.bytes_left.get().is_none() || self.failures.get() >= MAX_REPORTS {
            return Err(fault);
        }
        self.reports.error(fault);
        Ok(None)
    }

    pub fn has_failed(&self) -> bool {
        self.failures.get() > 0
    }
}

fn allowance(root: Element<'_>) -> usize {
    root.size().saturating_mul(ALLOWANCE_PER_BYTE).saturating_add(BASE_ALLOWANCE)
}

pub fn required<'a>(element: Element<'a>, attribute: &str) -> Result<&'a str> {
    element.attribute(attribute).ok_or_else(|| element.fault(format!("this <{}> has no `{attribute}`", element.tag())))
}
