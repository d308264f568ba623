//! A story as a picture: a box for each label, and arrows through the choices between them.

mod layout;
mod svg;

use super::cell::Cell;
use super::jumps::{Place, Target};
use super::row::Row;
use super::whole::Story;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Scene,
    Choice,
    /// `End` or `Return`.
    Exit,
    /// It stands for a scene that is too far away for an arrow, and has its index.
    Link(usize),
}

struct Node {
    shape: Shape,
    title: String,
    /// The first words of a scene.
    detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stroke {
    Plain,
    Conditional,
    Call,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    from: usize,
    to: usize,
    stroke: Stroke,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

pub fn draw(story: &Story<'_, '_>) -> String {
    let steps = Vec::from_iter(story.sheets.iter().map(|sheet| Vec::from_iter(sheet.steps())));
    let mut builder = Builder { story, graph: Graph::default(), scenes: HashMap::new() };
    let sheets =
        Vec::from_iter((story.start()..steps.len()).filter(|&it| story.sheets[it].rows.iter().any(Row::does_anything)));
    for &sheet in &sheets {
        builder.add_scenes(sheet, &steps[sheet]);
    }
    for &sheet in &sheets {
        builder.add_edges(sheet, &steps[sheet]);
    }
    let mut graph = builder.graph;
    let mut seen = HashSet::new();
    graph.edges.retain(|&edge| seen.insert(edge));
    let layout = layout::arrange(&mut graph, svg::size);
    svg::write(&graph, &layout)
}

impl Graph {
    fn add(&mut self, shape: Shape, title: &str) -> usize {
        self.nodes.push(Node { shape, title: title.to_owned(), detail: String::new() });
        self.nodes.len() - 1
    }
}

struct Builder<'s, 'a> {
    story: &'s Story<'s, 'a>,
    graph: Graph,
    /// The node that starts at a sheet's step.
    scenes: HashMap<(usize, usize), usize>,
}

impl<'a> Builder<'_, 'a> {
    /// A scene starts at the top, at a label, and below a menu.
    fn add_scenes(&mut self, sheet: usize, steps: &[&[Row<'a>]]) {
        let jumps = &self.story.jumps;
        let mut scene = 0;
        for (index, rows) in steps.iter().enumerate() {
            let label = rows.iter().find_map(|row| row.label);
            if index == 0 || label.is_some() || steps[index - 1][0].is_choice() {
                let title = match label {
                    Some(label) if self.story.sheets.len() == 1 => label.text.to_owned(),
                    Some(label) => jumps.declared_by(sheet, label).map(|place| jumps.title(place)).unwrap_or_default(),
                    None if index == 0 => jumps.title(Place { sheet, label: None }),
                    None => String::new(),
                };
                scene = self.graph.add(Shape::Scene, &title);
                self.scenes.insert((sheet, index), scene);
            }
            let detail = &mut self.graph.nodes[scene].detail;
            if let Some(text) = rows[0].text.original.filter(|_| detail.is_empty() && !rows[0].is_choice()) {
                text.text.clone_into(detail);
            }
        }
    }

    fn add_edges(&mut self, sheet: usize, steps: &[&[Row<'a>]]) {
        let mut scene = 0;
        let mut is_reached = true;
        for (index, rows) in steps.iter().enumerate() {
            if let Some(&start) = self.scenes.get(&(sheet, index)) {
                (scene, is_reached) = (start, true);
            }
            if is_reached {
                is_reached = self.add_step(scene, (sheet, index), rows, index + 1 == steps.len());
            }
        }
    }

    /// Gives whether play can go on below.
    fn add_step(&mut self, scene: usize, (sheet, index): (usize, usize), rows: &[Row<'a>], is_last: bool) -> bool {
        let mut choices = HashMap::new();
        for (row, choice) in rows.iter().filter_map(|row| Some((row, row.choice.original?))) {
            let node = self.graph.add(Shape::Choice, choice.text);
            self.connect(scene, node, row.condition.is_some());
            choices.insert(choice.start, node);
        }
        let node_of = |choice: Option<Cell<'_>>| choice.and_then(|it| choices.get(&it.start).copied()).unwrap_or(scene);
        let ways = self.story.ways_from(sheet, rows);
        for exit in &ways.exits {
            let to = match exit.target {
                Target::End => self.graph.add(Shape::Exit, "End"),
                Target::Return => self.graph.add(Shape::Exit, "Return"),
                Target::Place(place) | Target::Call(place) => match self.scenes.get(&place.step()) {
                    Some(&node) => node,
                    None => self.add_bottom(),
                },
            };
            match exit.target {
                Target::Call(_) => self.graph.edges.push(Edge { from: node_of(exit.choice), to, stroke: Stroke::Call }),
                _ => self.connect(node_of(exit.choice), to, exit.is_conditional && exit.choice.is_none()),
            }
        }
        let below = match self.scenes.get(&(sheet, index + 1)) {
            None if is_last && ways.goes_on => Some(self.add_bottom()),
            below => below.copied().filter(|_| ways.goes_on),
        };
        if let Some(below) = below {
            for &choice in &ways.choices_going_on {
                self.connect(node_of(Some(choice)), below, false);
            }
            if ways.choices_going_on.is_empty() {
                self.connect(scene, below, rows[0].is_choice());
            }
        }
        ways.goes_on
    }

    /// What the bottom of a sheet leads to.
    fn add_bottom(&mut self) -> usize {
        self.graph.add(Shape::Exit, if self.story.has_calls { "Return or end" } else { "End" })
    }

    fn connect(&mut self, from: usize, to: usize, is_conditional: bool) {
        let stroke = if is_conditional { Stroke::Conditional } else { Stroke::Plain };
        self.graph.edges.push(Edge { from, to, stroke });
    }
}
