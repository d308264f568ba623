//! Makes sure that every line of classes or structs ends, and soon.

use crate::diagnostic::Code;
use usc_format::package::MAX_ANCESTORS;

/// Why a class or a struct lost its parent.
#[derive(Clone, Copy)]
pub enum Fault {
    Circle,
    TooDeep,
}

impl Fault {
    pub fn describe(self, name: &str) -> (Code, String) {
        match self {
            Fault::Circle => (Code::Cycle, format!("`{name}` is its own ancestor")),
            Fault::TooDeep => (Code::LimitExceeded, format!("`{name}` has more than {MAX_ANCESTORS} ancestors")),
        }
    }
}

/// Removes the links that close a circle or make a line too long, and gives those to report.
pub fn cut(parents: &mut [Option<usize>]) -> Vec<(usize, Fault)> {
    let circles = break_circles(parents);
    let too_deep = shorten(parents);
    // A long line is one mistake, and so is a long circle.
    match too_deep.first() {
        Some(&first) if circles.is_empty() => vec![(first, Fault::TooDeep)],
        _ => circles.into_iter().map(|index| (index, Fault::Circle)).collect(),
    }
}

/// Gives the things that lost their parent. Such a class goes under the root, so it starts anew with one ancestor.
fn shorten(parents: &mut [Option<usize>]) -> Vec<usize> {
    let mut depths = vec![None; parents.len()];
    let mut orphans = Vec::new();
    for start in 0..parents.len() {
        let line = std::iter::successors(Some(start), |&index| parents[index]);
        for index in Vec::from_iter(line.take_while(|&index| depths[index].is_none())).into_iter().rev() {
            let mut depth = parents[index].and_then(|parent| depths[parent]).map_or(0, |above| above + 1);
            if depth > MAX_ANCESTORS {
                (parents[index], depth) = (None, 1);
                orphans.push(index);
            }
            depths[index] = Some(depth);
        }
    }
    orphans
}

/// Removes one link from each circle, and gives the things that lost their parent.
fn break_circles(parents: &mut [Option<usize>]) -> Vec<usize> {
    let mut first_seen_from = vec![None; parents.len()];
    let mut orphans = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| first_seen_from[index].is_none()) {
            first_seen_from[index] = Some(start);
            next = parents[index];
        }
        if let Some(index) = next.filter(|&index| first_seen_from[index] == Some(start) && parents[index].is_some()) {
            parents[index] = None;
            orphans.push(index);
        }
    }
    orphans
}
