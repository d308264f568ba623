//! Cuts polygons into triangles.

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec3};
use std::collections::BTreeMap;

/// The most corners of one polygon that is concave or has holes. The time to cut one up grows faster than its corners.
pub const MAX_CONCAVE_CORNERS: usize = 20_000;

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<DVec2>,
    corners: Vec<u32>,
}

impl Triangulator {
    /// Adds triangles that face as the polygon does, and that use all its edges: n - 2 for n corners, and two more for
    /// each hole. `holes` says where in `vertices` each starts. It gives false for a polygon that is over the limit.
    pub fn cut(&mut self, vertices: &[u32], holes: &[u32], positions: &[[f32; 3]], out: &mut Vec<u32>) -> bool {
        let outline = holes.first().map_or(vertices.len(), |&start| start as usize);
        if outline > 3 || !holes.is_empty() {
            self.flatten(vertices, outline, positions);
        }
        if outline < 3 || holes.is_empty() && (outline == 3 || fits_a_fan(&self.flat)) {
            fan(&vertices[..outline], out);
            return true;
        }
        if vertices.len() > MAX_CONCAVE_CORNERS {
            return false;
        }
        self.earcut.earcut(self.flat.iter().map(DVec2::to_array), holes, &mut self.corners);
        let whole = 3 * (vertices.len() + 2 * holes.len() - 2);
        if self.corners.len() < whole {
            self.close_seams(holes);
        }
        if holes.is_empty() && self.corners.len() != whole {
            // It crosses itself so that it has no front.
            fan(vertices, out);
        } else {
            out.extend(self.corners.iter().map(|&corner| vertices[corner as usize]));
        }
        true
    }

    /// Looks at the polygon along the main axis that it most faces, so that its outline runs anticlockwise. Dropping a
    /// coordinate rounds nothing, so points in a line stay in it.
    fn flatten(&mut self, vertices: &[u32], outline: usize, positions: &[[f32; 3]]) {
        let points = vertices.iter().map(|&vertex| Vec3::from(positions[vertex as usize]).as_dvec3());
        let origin = points.clone().next().unwrap_or_default();
        let spokes = points.clone().take(outline).map(|point| point - origin);
        let normal: DVec3 = spokes.clone().zip(spokes.skip(1)).map(|(one, next)| one.cross(next)).sum();
        let axis = normal.abs().max_position();
        let x = (axis + 1) % 3;
        let y = (axis + 2) % 3;
        let sign = normal[axis].signum();
        self.flat.clear();
        self.flat.extend(points.map(|point| DVec2::new(point[x] * sign, point[y])));
    }

    /// Earcut leaves out corners that lie in a line. Their neighbours would then crack apart when a skin bends, so the
    /// loops of edges that no triangle has are filled too.
    fn close_seams(&mut self, holes: &[u32]) {
        let mut open = BTreeMap::<[u32; 2], i32>::new();
        let mut add = |from: u32, to: u32| {
            *open.entry([from, to]).or_default() += 1;
            *open.entry([to, from]).or_default() -= 1;
        };
        let starts = std::iter::once(&0).chain(holes).copied();
        for (start, end) in starts.zip(holes.iter().copied().chain([self.flat.len() as u32])) {
            let edges = (start..end).map(|at| (at, if at + 1 == end { start } else { at + 1 }));
            let area: f64 = edges.clone().map(|(a, b)| self.flat[a as usize].perp_dot(self.flat[b as usize])).sum();
            // A hole runs the other way round than the outline, however it was written.
            for (from, to) in edges {
                if start > 0 && area > 0.0 { add(to, from) } else { add(from, to) }
            }
        }
        for &[a, b, c] in self.corners.as_chunks().0 {
            for (from, to) in [(b, a), (c, b), (a, c)] {
                add(from, to);
            }
        }
        let mut onward = vec![Vec::new(); self.flat.len()];
        for ([from, to], _) in open.into_iter().filter(|&(_, count)| count > 0) {
            onward[from as usize].push(to);
        }
        fill_loops(onward, &mut self.corners);
    }
}

/// Follows the edges that lead on from each corner, and fills a loop whenever the path meets itself.
fn fill_loops(mut onward: Vec<Vec<u32>>, out: &mut Vec<u32>) {
    let mut place_in_path = vec![None; onward.len()];
    for start in 0..onward.len() as u32 {
        let mut path = Vec::new();
        let mut next = Some(start);
        while let Some(corner) = next {
            if let Some(place) = place_in_path[corner as usize] {
                fan(&path[place..], out);
                for passed in path.drain(place..) {
                    place_in_path[passed as usize] = None;
                }
            }
            place_in_path[corner as usize] = Some(path.len());
            path.push(corner);
            next = onward[corner as usize].pop();
        }
        for passed in path {
            place_in_path[passed as usize] = None;
        }
    }
}

/// Whether all the triangles of a fan from the first corner face the front, within half a turn. A convex one's do.
fn fits_a_fan(points: &[DVec2]) -> bool {
    let spokes = || points[1..].iter().map(|&point| point - points[0]);
    let turns_left = spokes().zip(spokes().skip(1)).all(|(one, next)| one.perp_dot(next) >= 0.0);
    turns_left && spokes().all(|spoke| (points[1] - points[0]).perp_dot(spoke) >= 0.0)
}

pub fn fan(vertices: &[u32], out: &mut Vec<u32>) {
    out.extend(vertices.windows(2).skip(1).flat_map(|pair| [vertices[0], pair[0], pair[1]]));
}

/// Every second triangle of a strip is written the other way round.
pub fn strip(vertices: &[u32], out: &mut Vec<u32>) {
    let triangles = vertices.windows(3).enumerate();
    out.extend(triangles.flat_map(|(at, it)| if at % 2 == 0 { [it[0], it[1], it[2]] } else { [it[1], it[0], it[2]] }));
}
