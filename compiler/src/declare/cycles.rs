//! Finds circles among things that each have at most one parent.

/// Removes one link from each circle, and gives the things that lost their parent.
pub fn break_all(parents: &mut [Option<usize>]) -> Vec<usize> {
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
