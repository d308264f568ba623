//! The answers along every path, as `usc play --answers` takes them. Paths share their beginnings.

/// One item of a list.
#[derive(Debug)]
pub enum Given {
    Typed(String),
    Restart,
    /// This many random numbers are dropped, once that many lines have passed.
    Luck {
        draws: u32,
        lines: u32,
    },
}

#[derive(Debug, Default)]
pub struct Trails(Vec<(Trail, Given)>);

/// The default has no answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail {
    last: Option<usize>,
    /// Luck counts for more than any answers, so that a way without it is preferred.
    pub length: u64,
}

impl Trails {
    pub fn extend(&mut self, trail: Trail, given: Given) -> Trail {
        let length = trail.length + if matches!(given, Given::Luck { .. }) { 1 << 32 } else { 1 };
        self.0.push((trail, given));
        Trail { last: Some(self.0.len() - 1), length }
    }

    /// `None` if there are no answers.
    pub fn list(&self, trail: Trail) -> Option<String> {
        let indexes = std::iter::successors(Some(trail.last?), |&index| self.0[index].0.last);
        let mut all = Vec::from_iter(indexes.map(|index| &self.0[index].1));
        all.reverse();
        let spelling = |given: &&Given| match **given {
            Given::Typed(ref text) => text.replace('\\', r"\\").replace(',', r"\,").replace('/', r"\/"),
            Given::Luck { draws, lines: 0 } => format!(":luck {draws}"),
            Given::Luck { draws, lines } => format!(":luck {draws} after {lines}"),
            Given::Restart => String::new(),
        };
        let playthroughs = all.split(|given| matches!(given, Given::Restart));
        Some(Vec::from_iter(playthroughs.map(|it| Vec::from_iter(it.iter().map(spelling)).join(","))).join("/"))
    }
}
