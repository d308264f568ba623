//! Draws a graph that has been laid out. A writer's words are only ever text in it.

use super::layout::{Frame, Layout};
use super::{Graph, Node, Shape, Stroke};
use quick_xml::escape::escape;
use std::fmt::Write;

/// In columns, of which a Chinese or Japanese character takes two. A tooltip has the whole text.
const MOST_COLUMNS: usize = 34;
const COLUMN_WIDTH: f32 = 7.3;
const LINE_HEIGHT: f32 = 16.0;
const PADDING: f32 = 10.0;

const STYLE: &str = "text { font: 12px monospace; text-anchor: middle; fill: #1d232b } \
    .title { font-weight: bold } .detail { fill: #566070 } \
    rect { stroke: #566070; fill: #fff } .choice rect { fill: #e3edfb; stroke: #4a78b8 } \
    .exit rect { fill: #fbe9d9; stroke: #b8753a } .link rect { stroke-dasharray: 2 2 } :target rect { stroke-width: 3 } \
    .arrow { fill: none; stroke: #566070; marker-end: url(#head) } .back { stroke: #a9b1bd } \
    .conditional { stroke-dasharray: 5 4 } .call { stroke: #3d8b5f; stroke-width: 2 }";

fn columns(character: char) -> usize {
    if character < '\u{1100}' || ('\u{1E00}'..'\u{2600}').contains(&character) { 1 } else { 2 }
}

/// XML has no way to write most control characters.
fn on_one_line(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ")
}

fn shortened(text: &str) -> String {
    let mut used = 0;
    let start = String::from_iter(text.chars().take_while(|&character| {
        used += columns(character);
        used <= MOST_COLUMNS
    }));
    on_one_line(&start) + if start.len() < text.len() { "…" } else { "" }
}

/// Each with its class.
fn lines(node: &Node) -> Vec<(&'static str, String)> {
    let title = if matches!(node.shape, Shape::Link(_)) { format!("→ {}", node.title) } else { node.title.clone() };
    let all = [(if node.shape == Shape::Scene { "title" } else { "words" }, &title), ("detail", &node.detail)];
    all.into_iter().filter(|(_, text)| !text.is_empty()).map(|(class, text)| (class, shortened(text))).collect()
}

pub fn size(node: &Node) -> (f32, f32) {
    let lines = lines(node);
    let widest = lines.iter().map(|(_, text)| text.chars().map(columns).sum::<usize>()).max().unwrap_or(0);
    (widest as f32 * COLUMN_WIDTH + 2.0 * PADDING, lines.len() as f32 * LINE_HEIGHT + PADDING)
}

pub fn write(graph: &Graph, layout: &Layout) -> String {
    let extent = |edge: fn(&Frame) -> f32| layout.frames.iter().map(edge).fold(0.0, f32::max) + 2.0 * PADDING;
    let (left, top) = (-extent(|it| it.width / 2.0 - it.x), -2.0 * PADDING);
    let (width, height) = (extent(|it| it.x + it.width / 2.0) - left, extent(|it| it.y + it.height / 2.0) - top);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left:.0} {top:.0} {width:.0} {height:.0}\" \
        width=\"{width:.0}\" height=\"{height:.0}\">\n<style>{STYLE}</style>\n\
        <marker id=\"head\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" markerWidth=\"8\" markerHeight=\"8\" \
        markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 0L8 4L0 8z\" fill=\"#566070\"/></marker>\n\
        <path d=\"M{left:.0} {top:.0}h{width:.0}v{height:.0}H{left:.0}z\" fill=\"#fafaf7\"/>\n"
    );
    for (edge, route) in graph.edges.iter().zip(&layout.routes) {
        write_arrow(&Vec::from_iter(route.iter().map(|&it| layout.frames[it])), edge.stroke, &mut svg);
    }
    for (index, (node, frame)) in graph.nodes.iter().zip(&layout.frames).enumerate() {
        write_node(index, node, frame, &mut svg);
    }
    svg + "</svg>\n"
}

fn write_arrow(route: &[Frame], stroke: Stroke, svg: &mut String) {
    let is_back = route[1].y < route[0].y;
    let down = if is_back { -1.0 } else { 1.0 };
    // An arrow that leads back keeps to the side, so that it does not hide the one that came down.
    let x_of = |frame: &Frame| frame.x + if is_back { (frame.width / 4.0).min(16.0) } else { 0.0 };
    let mut path = String::new();
    for pair in route.windows(2) {
        let (x0, y0) = (x_of(&pair[0]), pair[0].y + down * pair[0].height / 2.0);
        let (x1, y1) = (x_of(&pair[1]), pair[1].y - down * pair[1].height / 2.0);
        let (start, middle) = (if path.is_empty() { 'M' } else { 'L' }, f32::midpoint(y0, y1));
        _ = write!(path, "{start}{x0:.0} {y0:.0}C{x0:.0} {middle:.0} {x1:.0} {middle:.0} {x1:.0} {y1:.0}");
    }
    let class = match stroke {
        Stroke::Plain => "",
        Stroke::Conditional => " conditional",
        Stroke::Call => " call",
    };
    _ = writeln!(svg, "<path class=\"arrow{}{class}\" d=\"{path}\"/>", if is_back { " back" } else { "" });
}

fn write_node(index: usize, node: &Node, &Frame { x, y, width, height }: &Frame, svg: &mut String) {
    let (opening, radius, closing) = match node.shape {
        Shape::Scene => (format!("<g id=\"scene{index}\">"), 3.0, "</g>"),
        Shape::Choice => ("<g class=\"choice\">".to_owned(), height / 2.0, "</g>"),
        Shape::Exit => ("<g class=\"exit\">".to_owned(), 3.0, "</g>"),
        Shape::Link(scene) => (format!("<a class=\"link\" href=\"#scene{scene}\">"), 3.0, "</a>"),
    };
    let whole = on_one_line(if node.detail.is_empty() { &node.title } else { &node.detail });
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    _ = write!(svg, "{opening}<title>{}</title>", escape(&whole));
    _ = write!(
        svg,
        "<rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" rx=\"{radius}\"/>"
    );
    for (number, (class, text)) in (1u8..).zip(lines(node)) {
        let baseline = top + f32::from(number) * LINE_HEIGHT + 1.0;
        _ = write!(svg, "<text class=\"{class}\" x=\"{x:.0}\" y=\"{baseline:.0}\">{}</text>", escape(&text));
    }
    _ = writeln!(svg, "{closing}");
}
