//! The answers that are yet to be tried. Those tried least come first, so a small budget still sees most of a story.

use std::collections::{BTreeSet, HashMap, VecDeque};

pub struct Frontier<T> {
    /// For each answer of the story, how often it has been tried, and where it waits to be.
    queues: Vec<(u64, VecDeque<T>)>,
    indexes: HashMap<String, usize>,
    /// The tries and the index of each queue that is not empty.
    order: BTreeSet<(u64, usize)>,
}

impl<T> Frontier<T> {
    pub fn new() -> Frontier<T> {
        Frontier { queues: Vec::new(), indexes: HashMap::new(), order: BTreeSet::new() }
    }

    /// `answer` is the same wherever one choice of the story comes up.
    pub fn push(&mut self, answer: String, task: T) {
        let index = *self.indexes.entry(answer).or_insert(self.queues.len());
        if index == self.queues.len() {
            self.queues.push((0, VecDeque::new()));
        }
        let (tries, queue) = &mut self.queues[index];
        queue.push_back(task);
        self.order.insert((*tries, index));
    }

    pub fn pop(&mut self) -> Option<T> {
        let (_, index) = self.order.pop_first()?;
        let (tries, queue) = &mut self.queues[index];
        let task = queue.pop_front();
        *tries += 1;
        if !queue.is_empty() {
            self.order.insert((*tries, index));
        }
        task
    }

    pub fn tasks(&self) -> impl Iterator<Item = &T> {
        self.queues.iter().flat_map(|(_, queue)| queue)
    }
}
