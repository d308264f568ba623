//! The index lists of one `<triangles>`, `<polylist>` or the like, and the shapes that they make.

use super::document::Document;
use super::fault::{Fault, Result};
use super::numbers::{count, extend_indices, fault_at_nth, indices};
use super::polygon::{MAX_CONCAVE_CORNERS, Triangulator, fan, strip};
use super::xml::Element;
use std::ops::Range;

pub fn is_primitive(element: &Element<'_>) -> bool {
    has_lines(*element) || matches!(element.tag(), "triangles" | "polylist" | "polygons" | "tristrips" | "trifans")
}

pub fn has_lines(element: Element<'_>) -> bool {
    matches!(element.tag(), "lines" | "linestrips")
}

/// The indices for each corner or influence of `owner`. Its inputs can share one, or leave one out.
pub fn stride_of(owner: Element<'_>) -> Result<usize> {
    owner.all("input").try_fold(1, |stride, input| Ok(stride.max(offset_of(input)? + 1)))
}

pub fn offset_of(input: Element<'_>) -> Result<usize> {
    count(input, "offset").map(Option::unwrap_or_default)
}

pub struct Primitive<'a> {
    element: Element<'a>,
    pub stride: usize,
    /// Those of all its lists, one after another.
    pub indices: Vec<u32>,
    /// Each `<p>` and `<h>`, with its corners.
    lists: Vec<(Element<'a>, Range<usize>)>,
}

impl<'a> Primitive<'a> {
    pub fn read(element: Element<'a>) -> Result<Primitive<'a>> {
        let stride = stride_of(element)?;
        let mut indices = Vec::new();
        let mut lists = Vec::new();
        let own = element.children().flat_map(|child| std::iter::once(child).chain(child.children()));
        for list in own.filter(|list| matches!(list.tag(), "p" | "h")) {
            let start = indices.len();
            extend_indices(list, &mut indices)?;
            let length = indices.len() - start;
            if length % stride != 0 {
                return Err(list.fault(format!("each corner needs {stride} indices, and this list has {length}")));
            }
            lists.push((list, start / stride..indices.len() / stride));
        }
        Ok(Primitive { element, stride, indices, lists })
    }

    /// A fault at one index of a corner.
    pub fn fault_at(&self, corner: usize, offset: usize, message: impl FnOnce(&str) -> String) -> Fault {
        let (list, corners) = &self.lists[self.lists.partition_point(|(_, corners)| corners.end <= corner)];
        fault_at_nth(*list, (corner - corners.start) * self.stride + offset, message)
    }

    /// The index buffer, given the vertex at each corner.
    pub fn assemble(&self, document: &Document<'a>, vertices: Vec<u32>, positions: &[[f32; 3]]) -> Result<Vec<u32>> {
        let mut out = Vec::new();
        let runs = self.lists.iter().map(|(_, corners)| &vertices[corners.clone()]);
        match self.element.tag() {
            "triangles" => return self.whole_shapes(document, vertices, 3),
            "lines" => return self.whole_shapes(document, vertices, 2),
            "linestrips" => {
                for run in runs {
                    out.extend(run.windows(2).flatten());
                }
            }
            "tristrips" => {
                for run in runs {
                    strip(run, &mut out);
                }
            }
            "trifans" => {
                for run in runs {
                    fan(run, &mut out);
                }
            }
            _ => {
                let mut triangulator = Triangulator::default();
                self.each_polygon(|element, corners, holes| {
                    let too_many = || format!("a concave or holed polygon has more than {MAX_CONCAVE_CORNERS} corners");
                    let is_cut = triangulator.cut(&vertices[corners], holes, positions, &mut out);
                    is_cut.then_some(()).ok_or_else(|| element.fault(too_many()).help("export it as triangles"))
                })?;
            }
        }
        Ok(out)
    }

    fn whole_shapes(&self, document: &Document<'a>, vertices: Vec<u32>, size: usize) -> Result<Vec<u32>> {
        let element = self.element;
        let tag = self.element.tag();
        let found = vertices.len() / size;
        if !vertices.len().is_multiple_of(size) {
            return Err(element.fault(format!("{} corners do not make whole {tag}", vertices.len())));
        }
        let declared = count(element, "count")?.unwrap_or(found);
        let mismatch = || element.fault(format!("this counts {declared} {tag}, and has the indices of {found}"));
        match tag {
            // SketchUp counts the ends of its lines.
            "lines" => {}
            _ if declared > 0 && found == 0 => return Err(mismatch()),
            _ if declared != found => document.warn(mismatch()),
            _ => {}
        }
        Ok(vertices)
    }

    /// Visits the corners of each polygon, with the places among them where its holes start.
    fn each_polygon(&self, mut visit: impl FnMut(Element<'a>, Range<usize>, &[u32]) -> Result<()>) -> Result<()> {
        if let Some(list) = self.element.child("vcount") {
            let sizes = indices(list)?;
            let found = self.indices.len() / self.stride;
            let needed: u64 = sizes.iter().map(|&size| u64::from(size)).sum();
            if needed != found as u64 {
                return Err(
                    list.fault(format!("these polygons have {needed} corners, and <p> has the indices of {found}"))
                );
            }
            let mut end = 0;
            return sizes.into_iter().try_for_each(|size| {
                end += size as usize;
                visit(list, end - size as usize..end, &[])
            });
        }
        if self.element.tag() == "polylist" && !self.indices.is_empty() {
            self.element.require("vcount")?;
        }
        self.lists.chunk_by(|_, (next, _)| next.tag() == "h").try_for_each(|rings| {
            let ((outline, first), holes) = (&rings[0], rings[1..].iter().filter(|(_, hole)| !hole.is_empty()));
            let starts = Vec::from_iter(holes.map(|(_, hole)| (hole.start - first.start) as u32));
            visit(*outline, first.start..rings[rings.len() - 1].1.end, &starts)
        })
    }
}
