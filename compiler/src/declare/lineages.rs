//! Makes sure that every line of classes or structs ends, and soon.

use crate::diagnostic::{Code, Problem};
use crate::model::Name;
use usc_format::package::MAX_ANCESTORS;

/// Removes the links that close a circle or make a line too long, and reports them.
pub fn cut<'a>(parents: &mut [Option<usize>], name_of: impl Fn(usize) -> Name<'a>, problems: &mut Vec<Problem>) {
    let circles = break_circles(parents);
    let too_deep = shorten(parents);
    // A long circle is one mistake.
    let too_deep = too_deep.into_iter().take(usize::from(circles.is_empty())).map(&name_of);
    problems.extend(
        too_deep.map(|it| it.problem(Code::LimitExceeded, format!("`{it}` has more than {MAX_ANCESTORS} ancestors"))),
    );
    let circles = circles.into_iter().map(&name_of);
    problems.extend(circles.map(|name| name.problem(Code::Cycle, format!("`{name}` is its own ancestor"))));
}

/// Gives the things that lost their parent. Such a class goes under the root, so it starts anew with one ancestor.
fn shorten(parents: &mut [Option<usize>]) -> Vec<usize> {
    let (mut depths, mut orphans) = (vec![None; parents.len()], Vec::new());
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
