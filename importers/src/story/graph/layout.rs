//! Puts a graph into layers from top to bottom, so that most arrows point down and few cross.

use super::{Graph, Node, Shape};

/// An arrow across more layers becomes a link. That keeps a large story's picture in proportion to its size.
const MOST_LAYERS_CROSSED: usize = 12;
const GAP_ACROSS: f32 = 18.0;
const GAP_DOWN: f32 = 34.0;
const SWEEPS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// Of its centre.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub struct Layout {
    /// The nodes first, and then the bends of arrows.
    pub frames: Vec<Frame>,
    /// For each edge, the frames that it goes through, from its start to its end.
    pub routes: Vec<Vec<usize>>,
}

pub fn arrange(graph: &mut Graph, size: fn(&Node) -> (f32, f32)) -> Layout {
    let mut layer_of = layers(graph);
    for index in 0..graph.edges.len() {
        let edge = graph.edges[index];
        if edge.from == edge.to || layer_of[edge.from].abs_diff(layer_of[edge.to]) > MOST_LAYERS_CROSSED {
            let Node { title, detail, .. } = &graph.nodes[edge.to];
            let title = if title.is_empty() { detail } else { title }.clone();
            graph.edges[index].to = graph.add(Shape::Link(edge.to), &title);
            layer_of.push(layer_of[edge.from] + 1);
        }
    }
    let frames = graph.nodes.iter().map(size).map(|(width, height)| Frame { width, height, ..Frame::default() });
    let mut layout = Layout { frames: frames.collect(), routes: Vec::new() };
    for edge in &graph.edges {
        let (from, to) = (layer_of[edge.from], layer_of[edge.to]);
        let mut bends = Vec::from_iter((from.min(to) + 1..from.max(to)).map(|layer| {
            layer_of.push(layer);
            layout.frames.push(Frame::default());
            layer_of.len() - 1
        }));
        if to < from {
            bends.reverse();
        }
        layout.routes.push([&[edge.from][..], &bends, &[edge.to]].concat());
    }
    layout.place(&layer_of);
    layout
}

/// Each node lies below all that lead to it, apart from those that close a loop.
fn layers(graph: &Graph) -> Vec<usize> {
    let mut successors = vec![Vec::new(); graph.nodes.len()];
    for edge in &graph.edges {
        successors[edge.from].push(edge.to);
    }
    let mut is_found = vec![false; graph.nodes.len()];
    let mut finished = Vec::new();
    for root in 0..graph.nodes.len() {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut is_found[root], true)).then(|| (root, successors[root].iter())));
        while let Some((node, rest)) = path.last_mut() {
            match rest.find(|&&next| !is_found[next]) {
                Some(&next) => {
                    is_found[next] = true;
                    path.push((next, successors[next].iter()));
                }
                None => {
                    finished.push(*node);
                    path.pop();
                }
            }
        }
    }
    let mut layer_of = vec![0; graph.nodes.len()];
    let mut is_placed = vec![false; graph.nodes.len()];
    for &node in finished.iter().rev() {
        is_placed[node] = true;
        for &next in successors[node].iter().filter(|&&next| !is_placed[next]) {
            layer_of[next] = layer_of[next].max(layer_of[node] + 1);
        }
    }
    layer_of
}

impl Layout {
    fn place(&mut self, layer_of: &[usize]) {
        let mut layers = vec![Vec::new(); layer_of.iter().max().map_or(0, |last| last + 1)];
        for (frame, &layer) in layer_of.iter().enumerate() {
            layers[layer].push(frame);
        }
        // For each frame, its neighbours in the layer above and in the layer below.
        let mut neighbours = [vec![Vec::new(); layer_of.len()], vec![Vec::new(); layer_of.len()]];
        for pair in self.routes.iter().flat_map(|route| route.windows(2)) {
            let (upper, lower) =
                if layer_of[pair[0]] < layer_of[pair[1]] { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            neighbours[0][lower].push(upper);
            neighbours[1][upper].push(lower);
        }
        for _ in 0..SWEEPS {
            for layer in &mut layers {
                self.align(layer, &neighbours[0]);
            }
            for layer in layers.iter_mut().rev() {
                self.align(layer, &neighbours[1]);
            }
        }
        let mut top = 0.0;
        for layer in &mut layers {
            self.align(layer, &neighbours[0]);
            let height = layer.iter().map(|&it| self.frames[it].height).fold(0.0, f32::max);
            for &index in layer.iter() {
                let frame = &mut self.frames[index];
                frame.y = top + height / 2.0;
                // A bend is as high as its layer, so that its arrow passes the boxes straight.
                frame.height = if frame.width == 0.0 { height } else { frame.height };
            }
            top += height + GAP_DOWN;
        }
    }

    /// Moves each frame of a layer towards the middle of its neighbours, as far as the others leave room.
    fn align(&mut self, layer: &mut [usize], neighbours: &[Vec<usize>]) {
        let wanted = |frame: usize| match &neighbours[frame][..] {
            [] => self.frames[frame].x,
            all => all.iter().map(|&it| self.frames[it].x).sum::<f32>() / all.len() as f32,
        };
        let mut wanted = Vec::from_iter(layer.iter().map(|&frame| (wanted(frame), frame)));
        wanted.sort_by(|one, other| one.0.total_cmp(&other.0));
        // Frames that would overlap move as one group. Each has the sum of the shifts that it wants, and its number.
        let mut groups = Vec::<(f32, usize)>::new();
        let mut right = 0.0;
        for (slot, &(x, frame)) in layer.iter_mut().zip(&wanted) {
            let width = self.frames[frame].width + GAP_ACROSS;
            (*slot, self.frames[frame].x) = (frame, right + width / 2.0);
            right += width;
            let mut group = (x - self.frames[frame].x, 1);
            while let Some(left) = groups.pop_if(|left| left.0 / left.1 as f32 > group.0 / group.1 as f32) {
                group = (group.0 + left.0, group.1 + left.1);
            }
            groups.push(group);
        }
        let shifts = groups.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f32, count));
        for (&frame, shift) in layer.iter().zip(shifts) {
            self.frames[frame].x += shift;
        }
    }
}
