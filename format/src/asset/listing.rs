//! An asset as text for people: one line for each node.

use super::node::{Asset, Node};
use std::fmt;

/// Enough for a matrix. A longer buffer shows only its start.
const NUMBERS_SHOWN: usize = 16;

impl Asset {
    /// Every node in order, with the number of blocks around it.
    pub(super) fn levels(&self) -> impl Iterator<Item = (usize, Node<'_>)> {
        let mut ends = Vec::new();
        std::iter::once(self.root()).chain(self.root().descendants()).map(move |node| {
            while ends.pop_if(|end| *end <= node.index).is_some() {}
            ends.push(node.record().end);
            (ends.len() - 1, node)
        })
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}'{}'", self.class(), self.name())?;
        self.levels().try_for_each(|(depth, node)| {
            write!(f, "{:indent$}{}", "", Word(node.kind()), indent = 2 * depth + 2)?;
            rest_of_line(node, f)?;
            writeln!(f)
        })
    }
}

fn rest_of_line(node: Node<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (mark, word) in [("", node.name()), ("#", node.id())].into_iter().filter(|(_, word)| !word.is_empty()) {
        write!(f, " {mark}{}", Word(word))?;
    }
    if node.values().len() > 0 {
        f.write_str(" =")?;
    }
    node.values().try_for_each(|value| write!(f, " {}", Word(value)))?;
    node.floats().map_or(Ok(()), |floats| buffer("floats", floats, f))?;
    node.indices().map_or(Ok(()), |indices| buffer("indices", indices, f))
}

fn buffer(noun: &str, numbers: &[impl fmt::Display], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, " [{} {noun}]", numbers.len())?;
    numbers.iter().take(NUMBERS_SHOWN).try_for_each(|number| write!(f, " {number}"))?;
    f.write_str(if numbers.len() > NUMBERS_SHOWN { " ..." } else { "" })
}

/// In quotes, if it would not read as one word without them.
struct Word<'a>(&'a str);

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_odd =
            self.0.is_empty() || self.0.contains(|it: char| it.is_whitespace() || it.is_control() || it == '"');
        if is_odd { write!(f, "{:?}", self.0) } else { f.write_str(self.0) }
    }
}
