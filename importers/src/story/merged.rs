//! What a cell means that is merged over several rows. At first, each of those rows has the very same cell.

use super::cell::Cell;
use super::row::{Row, Translated, are_one_step};
use usc_compiler::import::Output;

pub fn settle(rows: &mut [Row<'_>], output: &mut Output<'_>) {
    warn_of_wide_translations(rows, |row| &row.text, output);
    warn_of_wide_translations(rows, |row| &row.choice, output);
    for run in runs(rows, |row| row.choice.original) {
        for index in 1..run.len() {
            warn_of_lost(&std::mem::take(&mut run[index].choice), &run[0].choice, output);
            run[index].follows_choice = true;
        }
    }
    keep_staging_in_menus(rows);
    share_conditions(rows);
    for run in runs(rows, |row| row.action) {
        for index in repeats(run) {
            run[index].action = None;
        }
    }
    for run in runs(rows, |row| row.text.original) {
        for index in repeats(run) {
            warn_of_lost(&std::mem::take(&mut run[index].text), &run[0].text, output);
        }
    }
    for run in runs(rows, |row| row.goto) {
        jump_at_end(run);
    }
}

/// A merged original is shown once, with the translations of its first row.
fn warn_of_lost(dropped: &Translated<'_>, kept: &Translated<'_>, output: &mut Output<'_>) {
    for &(language, cell) in &dropped.translations {
        if kept.translation(language).is_none_or(|shown| shown.text != cell.text) {
            let message = "the original of this translation is merged with the row above, so it is never shown";
            output.warning(cell.excerpt(), message).help("merge the translation over the same rows");
        }
    }
}

fn warn_of_wide_translations<'a>(
    rows: &[Row<'a>],
    part: impl for<'r> Fn(&'r Row<'a>) -> &'r Translated<'a>,
    output: &mut Output<'_>,
) {
    for [above, below] in rows.array_windows().map(|rows: &[_; 2]| rows.each_ref().map(&part)) {
        let differ = above.original.zip(below.original).is_some_and(|(one, other)| one.text != other.text);
        for &(language, cell) in below.translations.iter().filter(|_| differ) {
            if is_same(above.translation(language), Some(cell)) {
                let message = "this translation is merged over rows whose originals differ, so it is shown for each";
                output.warning(cell.excerpt(), message).help("give each row its own");
            }
        }
    }
}

fn is_same(one: Option<Cell<'_>>, other: Option<Cell<'_>>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one.start == other.start)
}

/// The stretches of rows that share a cell.
fn runs<'r, 'a>(
    rows: &'r mut [Row<'a>],
    cell: impl Fn(&Row<'a>) -> Option<Cell<'a>>,
) -> impl Iterator<Item = &'r mut [Row<'a>]> {
    rows.chunk_by_mut(move |one, other| is_same(cell(one), cell(other))).filter(|run| run.len() > 1)
}

/// Between two choices, a row with nothing but staging does not end the menu.
fn keep_staging_in_menus(rows: &mut [Row<'_>]) {
    let mut last_in_menu = None;
    for index in 0..rows.len() {
        if rows[index].is_in_menu() {
            for between in &mut rows[last_in_menu.map_or(index, |last| last + 1)..index] {
                between.follows_choice = true;
            }
            last_in_menu = Some(index);
        } else if !rows[index].is_only_staging {
            last_in_menu = None;
        }
    }
}

/// A merged `If` is tested once, so that a `Do` under it does not cut the block short. A label tests it again.
fn share_conditions(rows: &mut [Row<'_>]) {
    let mut open = None;
    for step in rows.chunk_by_mut(are_one_step) {
        let is_covered = |row: &Row<'_>| row.label.is_none() && (row.follows_choice || is_same(row.condition, open));
        let shares = step.iter().all(is_covered);
        open = step[0].condition.filter(|_| shares || !step[0].is_choice());
        for branch in step.chunk_by_mut(|_, next| next.follows_choice) {
            branch[0].shares_condition = shares;
            for index in 1..branch.len() {
                if is_same(branch[index].condition, branch[0].condition) {
                    branch[index].condition = None;
                }
                branch[index].shares_condition = is_same(branch[index].condition, branch[index - 1].condition);
            }
        }
    }
}

/// A merged `Do` or `Text` runs once. Only among choices, or rows with an `If` each, does every row keep it.
fn repeats(run: &[Row<'_>]) -> Vec<usize> {
    let is_alternative = |row: &Row<'_>| match run[0].is_choice() {
        true => row.is_choice(),
        false => !row.is_choice() && run[0].has_own_condition() && row.has_own_condition(),
    };
    (1..run.len()).filter(|&index| !is_alternative(&run[index])).collect()
}

/// A merged `Goto` waits for the rows that follow one another. Each choice and each row with its own `If` jumps itself.
fn jump_at_end(run: &mut [Row<'_>]) {
    // Whether a row that is sure to have run has left its jump to a later one.
    let mut is_owed = false;
    for index in 0..run.len() {
        let (row, next) = (&run[index], run.get(index + 1));
        is_owed &= !row.is_choice();
        let leads_on = next.is_some_and(|next| !row.is_in_menu() || next.follows_choice);
        let is_sure = row.is_choice() || row.condition.is_none();
        if leads_on && (is_sure || is_owed || next.is_some_and(|next| next.shares_condition)) {
            is_owed |= is_sure;
            run[index].goto = None;
        } else {
            run[index].always_jumps = is_owed;
        }
    }
}
