//! Names a node in a way that survives a patch, such as `Material'Rock/Wet'.technique.pass Main.diffuse#2`.
//!
//! Each step is a type and a name, and counts only among the siblings that have the same.

use super::node::Node;
use super::table::Assets;
use super::tree::Steps;
use rustc_hash::FxHashMap;

impl<'a> Node<'a> {
    /// Text that [`Assets::node`] takes back to this node, also in a build in which other nodes came or went.
    pub fn path(self) -> String {
        let upwards = std::iter::successors(Some(self), |node| node.parent()).take_while(|node| node.index != 0);
        let steps = Vec::from_iter(upwards.map(|node| &self.steps().of_node[node.index as usize]));
        let start = format!("{}'{}'", self.asset.class(), self.asset.name());
        steps.into_iter().rev().fold(start, |path, step| path + "." + step)
    }

    fn steps(self) -> &'a Steps {
        self.asset.0.steps.get_or_init(|| Box::new(steps_under(self.at(0))))
    }

    fn take_step(self, step: &str) -> Option<Node<'a>> {
        self.steps().children.get(&(self.index, step.to_ascii_lowercase())).map(|&child| self.at(child))
    }
}

impl Assets {
    /// The node that has this [path](Node::path), in any letter case.
    pub fn node(&self, path: &str) -> Option<Node<'_>> {
        let (class, rest) = path.split_once('\'')?;
        let (name, steps) = rest.rsplit_once('\'')?;
        let mut steps = steps.split('.');
        steps.next().filter(|before| before.is_empty())?;
        steps.try_fold(self.get(class, name)?.root(), Node::take_step)
    }
}

fn steps_under(root: Node<'_>) -> Steps {
    let mut steps = Steps { of_node: vec![String::new()], ..Steps::default() };
    let mut counts = FxHashMap::<(u32, String), u32>::default();
    for node in root.descendants() {
        let mut step =
            if node.name().is_empty() { node.kind().to_owned() } else { [node.kind(), node.name()].join(" ") };
        step = step.replace(['.', '\'', '#'], "_");
        let count = counts.entry((node.record().parent, step.to_ascii_lowercase())).or_default();
        *count += 1;
        if *count > 1 {
            step = format!("{step}#{count}");
        }
        steps.children.insert((node.record().parent, step.to_ascii_lowercase()), node.index);
        steps.of_node.push(step);
    }
    steps
}
