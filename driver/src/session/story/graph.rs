//! The situations that paths have reached, and which of them lead to no ending.

use std::collections::HashMap;

/// `P` is a path.
pub struct Graph<P> {
    nodes: Vec<Node<P>>,
    indexes: HashMap<u64, usize>,
}

struct Node<P> {
    /// The first that came here, and the situation that it came from.
    path: P,
    first_predecessor: Option<usize>,
    predecessors: Vec<usize>,
    /// Whether a path goes from here straight to an ending or an error, or has not been followed.
    is_way_out: bool,
    /// Whether chance, a command or the player's own words have a say in what comes next.
    is_open: bool,
}

impl<P> Graph<P> {
    pub fn new() -> Graph<P> {
        Graph { nodes: Vec::new(), indexes: HashMap::new() }
    }

    /// Gives its index, and whether it is new. `None` is like no other situation.
    pub fn arrive(&mut self, situation: Option<u64>, from: Option<usize>, path: impl FnOnce() -> P) -> (usize, bool) {
        let next = self.nodes.len();
        let index = situation.map_or(next, |situation| *self.indexes.entry(situation).or_insert(next));
        if index == next {
            let predecessors = Vec::new();
            self.nodes.push(Node {
                path: path(),
                first_predecessor: from,
                predecessors,
                is_way_out: false,
                is_open: false,
            });
        }
        self.nodes[index].predecessors.extend(from);
        (index, index == next)
    }

    pub fn mark_way_out(&mut self, node: Option<usize>) {
        if let Some(node) = node {
            self.nodes[node].is_way_out = true;
        }
    }

    pub fn mark_open(&mut self, node: Option<usize>) {
        if let Some(node) = node {
            self.nodes[node].is_open = true;
        }
    }

    /// The paths that enter a part from which no ending was reached, each with whether it is sure that there is none.
    pub fn traps(&self) -> Vec<(&P, bool)> {
        let has_way_out = self.leading_to(|node| node.is_way_out);
        let may_have_one = self.leading_to(|node| node.is_way_out || node.is_open);
        let enters = |index: usize, is_free: &[bool]| {
            !is_free[index] && self.nodes[index].first_predecessor.is_none_or(|from| is_free[from])
        };
        let entrances = (0..self.nodes.len()).filter(|&it| enters(it, &has_way_out) || enters(it, &may_have_one));
        entrances.map(|index| (&self.nodes[index].path, !may_have_one[index])).collect()
    }

    fn leading_to(&self, is_goal: impl Fn(&Node<P>) -> bool) -> Vec<bool> {
        let mut leads = Vec::from_iter(self.nodes.iter().map(is_goal));
        let mut pending = Vec::from_iter((0..self.nodes.len()).filter(|&index| leads[index]));
        while let Some(index) = pending.pop() {
            let predecessors = self.nodes[index].predecessors.iter().copied();
            pending.extend(predecessors.filter(|&it| !std::mem::replace(&mut leads[it], true)));
        }
        leads
    }
}
