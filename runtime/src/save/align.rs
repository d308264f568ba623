//! Finds a saved place in a function that has been edited, by lining up its neighbours as a diff would.
//!
//! Each position is scored twice: as the place, and as the gap that it left if it was deleted.

use super::fingerprint::likeness;
use super::outline::{LatentCall, NEIGHBOURS};
use super::{Bookmark, Fingerprint, Outline, Stop};
use crate::package::PackageTables;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The scores of a statement that is found again, one that stands in another's place, and one that came or went.
const UNIQUE_MATCH: i32 = 400;
const COMMON_MATCH: i32 = 200;
const CHANGED: i32 = -100;
const GAP: i32 = -150;
/// A statement that is no landmark counts this many times less, so that a menu or a block does not outweigh several lines.
const MINOR: i32 = 5;

/// A statement that occurs more often than this says nothing about where the place is.
const RARE: usize = 4;
/// How far from where a neighbour suggests it the place is looked for.
const REACH: usize = NEIGHBOURS / 2;
/// About the statements of one menu.
const NEAR: usize = 12;
/// Bounds the work for one place in a function with very many equal statements.
const MAX_GUESSES: usize = 16;
const MAX_COPIES: usize = 256;
/// Lines that share this percentage of their wording are taken for versions of one line.
const ALIKE: i32 = 30;

struct Candidate {
    statement: usize,
    stop: Stop,
    score: i32,
}

impl Outline {
    /// The place in this build, and whether the function is unchanged.
    pub fn find(&self, package: &PackageTables, bookmark: &Bookmark) -> Option<(Stop, bool)> {
        let statement = bookmark.statement as usize;
        if bookmark.body == self.body && self.statements.get(statement) == Some(&bookmark.own) {
            return self.stop_in(package, bookmark, statement).map(|stop| (stop, true));
        }
        self.by_id(package, bookmark).or_else(|| self.by_neighbours(package, bookmark)).map(|stop| (stop, false))
    }

    fn by_id(&self, package: &PackageTables, bookmark: &Bookmark) -> Option<Stop> {
        let mut named =
            self.calls.iter().filter(|it| it.id.is_some() && it.id == bookmark.id && is_like(package, it, bookmark));
        named.next().filter(|_| named.next().is_none()).map(|call| Stop { offset: call.offset, is_call: true })
    }

    /// Where this statement waits in the way that the place did. A call with another id is another place.
    fn stop_in(&self, package: &PackageTables, bookmark: &Bookmark, statement: usize) -> Option<Stop> {
        if bookmark.callee.is_none() {
            let is_real = (1..self.statements.len() - 1).contains(&statement);
            return is_real.then(|| Stop { offset: self.offsets[statement], is_call: false });
        }
        let call = self
            .calls_in(statement)
            .iter()
            .filter(|it| is_like(package, it, bookmark))
            .nth(bookmark.ordinal as usize)?;
        (call.id.is_none() || bookmark.id.is_none() || call.id == bookmark.id)
            .then_some(Stop { offset: call.offset, is_call: true })
    }

    fn by_neighbours(&self, package: &PackageTables, bookmark: &Bookmark) -> Option<Stop> {
        let mut candidates = Vec::new();
        let mut deleted = i32::MIN;
        for statement in self.worth_trying(bookmark) {
            let above = self.agreement(&bookmark.above, self.statements[..statement].iter().rev());
            deleted = deleted.max(above + GAP + self.agreement(&bookmark.below, self.statements[statement..].iter()));
            if let Some(stop) = self.stop_in(package, bookmark, statement)
                && let Some(own) = self.own_score(package, bookmark, statement)
            {
                let below = self.agreement(&bookmark.below, self.statements[statement + 1..].iter());
                candidates.push(Candidate { statement, stop, score: above + own + below });
            }
        }
        candidates.sort_by_key(|it| (Reverse(it.score), self.drift(bookmark, it.statement)));
        let is_same = |candidate: &Candidate| self.statements[candidate.statement] == bookmark.own;
        // Of equal statements with equal neighbours any will do, but two different ones leave the question open.
        let is_clear = |best: &&Candidate| {
            best.score >= deleted && (is_same(best) || candidates.get(1).is_none_or(|next| next.score < best.score))
        };
        let in_place = candidates.first().filter(is_clear);
        // The very same words count for more than others in their place, unless those are alike and these are far away.
        let outbids = |best: &Candidate, moved: &Candidate| {
            best.statement.abs_diff(moved.statement) > NEAR
                && likeness(&bookmark.sketch, &self.sketch(package, best.statement)) >= ALIKE
        };
        let moved = candidates.iter().find(|it| is_same(it) && self.is_only_one(bookmark));
        moved.filter(|moved| !in_place.is_some_and(|best| outbids(best, moved))).or(in_place).map(|found| found.stop)
    }

    /// Whether the place's statement is like no other, before and after. Then it can be followed when it moves.
    fn is_only_one(&self, bookmark: &Bookmark) -> bool {
        bookmark.is_unique && self.positions(bookmark.own).len() == 1
    }

    /// `None` if the statement differs, and neither its wording nor its neighbours say that it is the place.
    fn own_score(&self, package: &PackageTables, bookmark: &Bookmark, statement: usize) -> Option<i32> {
        let own = self.statements[statement];
        if own == bookmark.own {
            // The anchors may lie beyond the neighbours, and are then all that tells copies apart.
            let is_anchored = self.anchored(bookmark) == [Some(statement as i64); 2];
            return Some(self.match_score(own) + if is_anchored { UNIQUE_MATCH } else { 0 });
        }
        // If the neighbours account for all of its copies, it is one of them that has moved here.
        if bookmark.above.iter().chain(&bookmark.below).filter(|&&it| it == own).count() >= self.positions(own).len() {
            return None;
        }
        let likeness = likeness(&bookmark.sketch, &self.sketch(package, statement));
        let is_framed = self.begin_alike(&bookmark.above, self.statements[..statement].iter().rev())
            && self.begin_alike(&bookmark.below, self.statements[statement + 1..].iter());
        (likeness >= ALIKE || is_framed).then_some(CHANGED + 2 * likeness)
    }

    /// Whether two runs start with the same landmark. One that has copies proves little, so then the next must agree too.
    fn begin_alike<'a>(&self, old: &[Fingerprint], new: impl Iterator<Item = &'a Fingerprint>) -> bool {
        let mut old = old.iter().filter(|it| it.is_landmark());
        let mut new = new.take(NEIGHBOURS).filter(|it| it.is_landmark());
        let first = new.next();
        old.next() == first && (first.is_none_or(|&it| self.positions(it).len() == 1) || old.next() == new.next())
    }

    fn match_score(&self, fingerprint: Fingerprint) -> i32 {
        if self.positions(fingerprint).len() == 1 { UNIQUE_MATCH } else { COMMON_MATCH }
    }

    /// The best score of lining up two runs of statements from their starts, however far that goes.
    fn agreement<'a>(&self, old: &[Fingerprint], new: impl Iterator<Item = &'a Fingerprint>) -> i32 {
        let old = &old[..old.len().min(NEIGHBOURS)];
        let mut row = [0; NEIGHBOURS + 1];
        let mut best = 0;
        for (at, &other) in (1..).zip(old) {
            row[at] = row[at - 1] + weighed(GAP, other);
        }
        for &statement in new.take(2 * NEIGHBOURS) {
            let matched = weighed(self.match_score(statement), statement);
            let added = weighed(GAP, statement);
            let mut diagonal = row[0];
            row[0] += added;
            for (at, &other) in (1..).zip(old) {
                let removed = weighed(GAP, other);
                let changed = if added == removed { weighed(CHANGED, other) } else { added + removed };
                let paired = diagonal + if other == statement { matched } else { changed };
                diagonal = row[at];
                row[at] = paired.max(row[at] + added).max(row[at - 1] + removed);
                best = best.max(row[at]);
            }
        }
        best
    }

    /// The positions that a remembered statement puts the place at, if it is `distance` below that statement.
    fn suggested(&self, fingerprint: Fingerprint, distance: i64) -> impl Iterator<Item = i64> {
        let positions = Some(self.positions(fingerprint)).filter(|positions| positions.len() <= RARE);
        positions.into_iter().flatten().map(move |&position| position as i64 + distance)
    }

    fn anchored(&self, bookmark: &Bookmark) -> [Option<i64>; 2] {
        [(bookmark.anchor_above, 1), (bookmark.anchor_below, -1)]
            .map(|(anchor, sign)| self.suggested(anchor.fingerprint, sign * i64::from(anchor.distance)).next())
    }

    /// How far a statement is from where the anchors put the place, and from where it was.
    fn drift(&self, bookmark: &Bookmark, statement: usize) -> [u64; 3] {
        let [above, below] = self.anchored(bookmark).map(|at| at.map_or(0, |at| at.abs_diff(statement as i64)));
        [above + below, above, statement.abs_diff(bookmark.statement as usize) as u64]
    }

    /// The statements around the positions that most neighbours suggest, and the nearest copies of the place's own.
    fn worth_trying(&self, bookmark: &Bookmark) -> BTreeSet<usize> {
        let above = (1..).zip(&bookmark.above).take(NEIGHBOURS);
        let below = (1..).map(|distance: i64| -distance).zip(&bookmark.below).take(NEIGHBOURS);
        let mut votes = BTreeMap::<i64, u32>::new();
        for position in above.chain(below).flat_map(|(distance, &it)| self.suggested(it, distance)) {
            *votes.entry(position).or_default() += 1;
        }
        let mut guesses = Vec::from_iter(votes);
        guesses.sort_by_key(|&(_, votes)| Reverse(votes));
        let guesses = guesses.into_iter().take(MAX_GUESSES).map(|(position, _)| position);
        let around = guesses.chain(self.anchored(bookmark).into_iter().flatten()).flat_map(|guess| {
            let middle = guess.max(0) as usize;
            middle.saturating_sub(REACH)..=middle.saturating_add(REACH)
        });
        let mut copies = self.positions(bookmark.own).to_vec();
        copies.sort_by_cached_key(|&statement| self.drift(bookmark, statement));
        around.chain(copies.into_iter().take(MAX_COPIES)).filter(|at| (1..self.statements.len()).contains(at)).collect()
    }
}

fn weighed(score: i32, statement: Fingerprint) -> i32 {
    if statement.is_landmark() { score } else { score / MINOR }
}

fn is_like(package: &PackageTables, call: &LatentCall, bookmark: &Bookmark) -> bool {
    bookmark.callee.as_ref().is_some_and(|callee| package[call.callee].eq_ignore_ascii_case(callee))
}
