//! Draws a scene from four sides, so that a wrong axis or scale can be seen.

mod canvas;
mod view;

use crate::bounds::Bounds;
use crate::conversion::UpAxis;
use canvas::{Canvas, GLYPH};
use glam::{DVec3, Vec3};
use usc_runtime::{Asset, Node};
use usc_stdlib::scene::{Moment, referent};
use view::{INK, SIZE, View};

/// The title of each view, with its yaw and pitch.
const VIEWS: [(&str, [f64; 2]); 4] =
    [("from above", [35.0, 25.0]), ("front", [0.0, 0.0]), ("right", [90.0, 0.0]), ("top", [0.0, 90.0])];

const CAPTION_HEIGHT: usize = 3 * GLYPH;

/// The pixels that drawing may look at, which takes some seconds. Instances and overdraw could make it take days.
const MAX_WORK: usize = 2_000_000_000;

/// What placing a vertex, a shape or a node costs, in pixels.
const PLACING_WORK: usize = 10;

/// For a part with no colour, and for one whose colour would not show.
const PLAIN: Vec3 = Vec3::splat(0.8);
const DARKEST: Vec3 = Vec3::splat(0.15);

/// The bytes of a PNG file that shows a `Scene` at a moment, on a grid that is measured in metres.
pub fn preview(scene: &Asset, moment: Moment) -> Result<Vec<u8>, String> {
    let root = scene.root();
    let property = |kind| root.child(kind).and_then(|node| node.value(0)).unwrap_or_default();
    let up = property("up_axis").parse::<UpAxis>()?;
    let unit = property("unit_meter").parse().unwrap_or(1.0);
    let instances = root.descendants().filter(|node| node.kind() == "instance");
    let mut work = Work(0);
    let instances = Vec::from_iter(instances);
    instances.iter().try_for_each(|&instance| work.add(PLACING_WORK * placing(instance)))?;
    let points = instances.iter().flat_map(|&instance| positions(instance, moment));
    let bounds = Bounds::around(points.filter(|point| point.is_finite())).ok_or("the scene has nothing to draw")?;

    let mut views = VIEWS.map(|(_, angles)| View::new(up.basis(), angles, bounds));
    for instance in instances {
        draw(instance, &positions(instance, moment), &mut views, &mut work)?;
    }
    let size = (bounds.max - bounds.min) * unit;
    let cell = grid_cell(size.max_element());
    let mut picture = Canvas::new(2 * SIZE + 1, 2 * SIZE + 1 + CAPTION_HEIGHT, [0; 3]);
    for (place, (view, (title, _))) in views.iter_mut().zip(VIEWS).enumerate() {
        view.grid(bounds, if place == 0 { up.basis().y_axis } else { view.nearwards() }, cell / unit);
        view.label(title);
        picture.paste(place % 2 * (SIZE + 1), place / 2 * (SIZE + 1), &view.canvas);
    }
    let [x, y, z, unit, cell] = [size.x, size.y, size.z, unit, cell].map(rounded);
    let caption = format!("{up}, unit {unit} m.   Size: X {x} m, Y {y} m, Z {z} m.   Grid: {cell} m.");
    picture.text(GLYPH, 2 * SIZE + 1 + GLYPH, &caption, INK);
    picture.to_png().map_err(|cause| cause.to_string())
}

struct Work(usize);

impl Work {
    fn add(&mut self, pixels: usize) -> Result<(), String> {
        self.0 = self.0.saturating_add(pixels);
        if self.0 > MAX_WORK { Err("the scene has too much in it to draw".to_owned()) } else { Ok(()) }
    }
}

fn mesh_of(instance: Node<'_>) -> Option<Node<'_>> {
    referent(instance.child("mesh")?)
}

/// How many things an instance places, with the nodes above it for each joint.
fn placing(instance: Node<'_>) -> usize {
    let length = |buffer: Node<'_>| buffer.floats().map(<[_]>::len).or(buffer.indices().map(<[_]>::len)).unwrap_or(0);
    let owners = [mesh_of(instance), instance.child("skin").and_then(referent), Some(instance)];
    let depth = std::iter::successors(Some(instance), |node| node.parent()).count();
    depth + owners.into_iter().flatten().flat_map(Node::descendants).map(length).sum::<usize>()
}

fn positions(instance: Node<'_>, moment: Moment) -> Vec<DVec3> {
    moment.positions(instance).into_iter().flatten().map(|point| Vec3::from(point).as_dvec3()).collect()
}

fn draw(instance: Node<'_>, points: &[DVec3], views: &mut [View], work: &mut Work) -> Result<(), String> {
    let Some(mesh) = mesh_of(instance) else { return Ok(()) };
    let colors = mesh.child("colors").and_then(Node::floats).unwrap_or_default().as_chunks::<4>().0;
    let bindings = instance.children().filter(|child| child.kind() == "binding");
    for (part, binding) in mesh.children().filter(|child| child.kind() == "part").zip(bindings) {
        let Some(buffer) = part.children().next() else { continue };
        let size = if buffer.kind() == "lines" { 2 } else { 3 };
        let tint = diffuse(binding).unwrap_or(PLAIN);
        for shape in buffer.indices().unwrap_or_default().chunks_exact(size) {
            let corners = [0, 1, size - 1].map(|at| points.get(shape[at] as usize).copied().unwrap_or(DVec3::NAN));
            let color = colors.get(shape[0] as usize).map_or(tint, |color| tint * Vec3::from_slice(color));
            work.add(views.iter_mut().map(|view| view.draw(&corners[..size], color.max(DARKEST))).sum())?;
        }
    }
    Ok(())
}

fn diffuse(binding: Node<'_>) -> Option<Vec3> {
    let color = referent(binding.child("material")?)?.child("diffuse")?;
    let channel = |index| color.value(index)?.parse().ok();
    Some(Vec3::new(channel(0)?, channel(1)?, channel(2)?))
}

/// A round length that goes into the scene's between four and ten times.
fn grid_cell(length: f64) -> f64 {
    let least = if length > 0.0 { length / 10.0 } else { 1.0 };
    let power = 10f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= least).unwrap_or(10.0)
}

/// To three digits.
fn rounded(length: f64) -> f64 {
    format!("{length:.2e}").parse().unwrap_or(length)
}
