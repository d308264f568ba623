//! Upright cylinders, and a grid that finds those near a line. Nothing here knows of scripts.

use crate::engine::Id;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use usc_runtime::Vector;

pub(crate) const ZERO: Vector = Vector::new(0.0, 0.0, 0.0);
pub(crate) const UP: Vector = Vector::new(0.0, 0.0, 1.0);

/// The side of a cell: about five pawns.
const CELL: f32 = 256.0;
/// A cylinder that is wider than this would be in too many cells, so every search looks at it.
const MAX_GRIDDED_RADIUS: f32 = 4.0 * CELL;

/// The part of a vector that lies along the floor.
pub(crate) fn flat(vector: Vector) -> Vector {
    Vector { z: 0.0, ..vector }
}

pub(crate) fn at_most(vector: Vector, length: f32) -> Vector {
    if vector.dot(vector) > length * length { vector.normal() * length } else { vector }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cylinder {
    pub center: Vector,
    pub radius: f32,
    /// From the center to the top.
    pub height: f32,
}

/// Where a moving cylinder first meets something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The share of the move that comes before it.
    pub time: f32,
    pub normal: Vector,
}

impl Cylinder {
    /// What a trace with this extent sweeps.
    pub fn of_extent(center: Vector, extent: Vector) -> Cylinder {
        Cylinder { center, radius: extent.x.max(extent.y), height: extent.z }
    }

    pub fn overlaps(self, other: Cylinder) -> bool {
        let offset = self.center - other.center;
        let reach = self.radius + other.radius;
        offset.z.abs() < self.height + other.height && flat(offset).dot(flat(offset)) < reach * reach
    }

    /// One that starts inside the other meets it at once if it moves towards its axis, and otherwise not at all.
    #[inline]
    pub fn sweep(self, delta: Vector, other: Cylinder) -> Option<Contact> {
        let offset = self.center - other.center;
        let (radius, height) = (self.radius + other.radius, self.height + other.height);
        // Most of what shares a cell is out of reach.
        if offset.x.abs() > radius + delta.x.abs() || offset.y.abs() > radius + delta.y.abs() {
            return None;
        }
        let (across, along) = (flat(offset), flat(delta));
        let approach = across.dot(along);
        if self.overlaps(other) {
            return (approach < 0.0).then(|| Contact { time: 0.0, normal: across.normal() });
        }
        let (top_in, top_out) = match delta.z {
            0.0 if offset.z.abs() < height => (f32::NEG_INFINITY, f32::INFINITY),
            0.0 => return None,
            speed => ((-height.copysign(speed) - offset.z) / speed, (height.copysign(speed) - offset.z) / speed),
        };
        let (side_in, side_out) = match along.dot(along) {
            0.0 if across.dot(across) < radius * radius => (f32::NEG_INFINITY, f32::INFINITY),
            0.0 => return None,
            square => {
                // From the nearest point, since the usual formula loses a far target in its rounding.
                let nearest = -approach / square;
                let miss = across + along * nearest;
                let half = ((radius * radius - miss.dot(miss)) / square).sqrt();
                if half.is_nan() {
                    return None;
                }
                (nearest - half, nearest + half)
            }
        };
        let (time, end) = (top_in.max(side_in), top_out.min(side_out));
        let normal = if top_in > side_in { UP * -delta.z.signum() } else { (across + along * time).normal() };
        (time < end && end > 0.0 && time <= 1.0).then_some(Contact { time: time.max(0.0), normal })
    }

    /// The floor is at height 0.
    pub fn sweep_floor(self, delta: Vector) -> Option<Contact> {
        let gap = self.center.z - self.height;
        (delta.z < 0.0 && gap + delta.z < 0.0).then(|| Contact { time: (gap / -delta.z).max(0.0), normal: UP })
    }

    /// The columns and rows that it is in, unless it is too wide for the grid.
    fn cells(self) -> Option<[RangeInclusive<i32>; 2]> {
        let span = |middle: f32| cell(middle - self.radius)..=cell(middle + self.radius);
        (self.radius <= MAX_GRIDDED_RADIUS).then(|| [span(self.center.x), span(self.center.y)])
    }
}

/// `floor` is a call into the C library on most builds.
fn cell(position: f32) -> i32 {
    let share = position / CELL;
    (share as i32).saturating_sub(i32::from(share < share as i32 as f32))
}

/// The actors that others can run into, by the squares of the floor that they are over.
#[derive(Default)]
pub(crate) struct Grid {
    /// Each actor's index in `shapes`, which is what the other lists hold.
    slots: FxHashMap<Id, u32>,
    shapes: Vec<Option<(Id, Cylinder)>>,
    free_slots: Vec<u32>,
    cells: FxHashMap<(i32, i32), Vec<u32>>,
    wide: Vec<u32>,
}

impl Grid {
    /// Adds or moves an actor, or with no shape removes it.
    pub fn put(&mut self, id: Id, shape: Option<Cylinder>) {
        let slot = match shape {
            Some(_) => Some(*self.slots.entry(id).or_insert_with(|| {
                self.free_slots.pop().unwrap_or_else(|| {
                    self.shapes.push(None);
                    self.shapes.len() as u32 - 1
                })
            })),
            None => self.slots.remove(&id).inspect(|&slot| self.free_slots.push(slot)),
        };
        if let Some(slot) = slot {
            self.fill(slot, shape.map(|shape| (id, shape)));
        }
    }

    fn fill(&mut self, slot: u32, entry: Option<(Id, Cylinder)>) {
        let old = std::mem::replace(&mut self.shapes[slot as usize], entry);
        let [old, new] = [old, entry].map(|entry| entry.map(|(_, shape)| shape.cells()));
        if old == new {
            return;
        }
        match old {
            Some(Some(cells)) => {
                for key in each(cells) {
                    let list = self.cells.entry(key).or_default();
                    list.retain(|&other| other != slot);
                    if list.is_empty() {
                        self.cells.remove(&key);
                    }
                }
            }
            Some(None) => self.wide.retain(|&other| other != slot),
            None => {}
        }
        match new {
            Some(Some(cells)) => {
                for key in each(cells) {
                    self.cells.entry(key).or_default().push(slot);
                }
            }
            Some(None) => self.wide.push(slot),
            None => {}
        }
    }

    /// Follows an actor's move, if it is in the grid.
    pub fn shift(&mut self, id: Id, center: Vector) {
        if let Some(&slot) = self.slots.get(&id) {
            self.fill(slot, self.shapes[slot as usize].map(|(id, shape)| (id, Cylinder { center, ..shape })));
        }
    }

    /// What a moving cylinder meets, from the first.
    pub fn sweep(&self, shape: Cylinder, delta: Vector) -> Vec<(Id, Contact)> {
        let mut met = Vec::new();
        self.visit_near(shape, delta, |id, other| met.extend(shape.sweep(delta, other).map(|it| (id, it))));
        met.sort_by(|one, other| one.1.time.total_cmp(&other.1.time).then(one.0.cmp(&other.0)));
        met.dedup_by_key(|&mut (id, _)| id);
        met
    }

    /// What a cylinder overlaps, in the order of spawning.
    pub fn overlapping(&self, shape: Cylinder) -> Vec<Id> {
        let mut found = Vec::new();
        self.visit_near(shape, ZERO, |id, other| found.extend(shape.overlaps(other).then_some(id)));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// It may visit an actor several times.
    fn visit_near(&self, shape: Cylinder, delta: Vector, mut visit: impl FnMut(Id, Cylinder)) {
        let Cylinder { center: start, radius, .. } = shape;
        let width = 2.0 * radius / CELL + 1.0;
        let cell_count = width * (width + (delta.x.abs() + delta.y.abs()) / CELL);
        // A search that reaches far is quicker through all of the shapes, and one that is not finite must be.
        if cell_count.is_nan() || cell_count > self.shapes.len() as f32 {
            for &(id, other) in self.shapes.iter().flatten() {
                visit(id, other);
            }
            return;
        }
        let mut visit_all = |slots: &[u32]| {
            for (id, other) in slots.iter().filter_map(|&slot| self.shapes[slot as usize]) {
                visit(id, other);
            }
        };
        visit_all(&self.wide);
        for column in cell(start.x + delta.x.min(0.0) - radius)..=cell(start.x + delta.x.max(0.0) + radius) {
            // The part of the line from which the cylinder reaches into this column.
            let left = column as f32 * CELL - start.x;
            let times = match delta.x {
                0.0 => [0.0, 1.0],
                speed => [left - radius, left + CELL + radius].map(|edge| (edge / speed).clamp(0.0, 1.0)),
            };
            let [one, other] = times.map(|time| start.y + delta.y * time);
            for row in cell(one.min(other) - radius)..=cell(one.max(other) + radius) {
                visit_all(self.cells.get(&(column, row)).map_or(&[], Vec::as_slice));
            }
        }
    }
}

fn each([columns, rows]: [RangeInclusive<i32>; 2]) -> impl Iterator<Item = (i32, i32)> {
    columns.flat_map(move |column| rows.clone().map(move |row| (column, row)))
}
