//! Finds the rows that no path leads to.

use crate::story::flow::statements;
use crate::story::jumps::Target;
use crate::story::names::identifier;
use crate::story::row::Row;
use crate::story::whole::Story;
use std::collections::HashSet;
use usc_compiler::Code;
use usc_compiler::import::Output;

pub fn check(story: &Story<'_, '_>, output: &mut Output<'_>) {
    let steps = Vec::from_iter(story.sheets.iter().map(|sheet| Vec::from_iter(sheet.steps())));
    let mut is_reached = Vec::from_iter(steps.iter().map(|steps| vec![false; steps.len()]));
    let mut pending = entrances(story, output);
    while let Some((sheet, step)) = pending.pop() {
        let Some(rows) = steps[sheet].get(step).filter(|_| !is_reached[sheet][step]) else { continue };
        is_reached[sheet][step] = true;
        let ways = story.ways_from(sheet, rows);
        pending.extend(ways.goes_on.then_some((sheet, step + 1)));
        pending.extend(ways.exits.iter().filter_map(|exit| match exit.target {
            Target::Place(place) | Target::Call(place) => Some(place.step()),
            Target::End | Target::Return => None,
        }));
    }
    for (steps, is_reached) in steps.iter().zip(is_reached) {
        let marked = Vec::from_iter(steps.iter().zip(is_reached));
        for run in marked.chunk_by(|one, other| one.1 == other.1).filter(|run| !run[0].1) {
            report(run.iter().flat_map(|(rows, _)| rows.iter()), output);
        }
    }
}

/// The start, and each label or sheet that code names in quotes, as in `GotoState('Quay', 'Ask')`.
fn entrances(story: &Story<'_, '_>, output: &Output<'_>) -> Vec<(usize, usize)> {
    let cells = story.sheets.iter().flat_map(|sheet| &sheet.rows).filter_map(statements).map(|cell| cell.text);
    let is_word = |text: &&str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    let quoted = cells.chain(output.scripts()).flat_map(|code| code.split('\'').skip(1).filter(is_word));
    let names = HashSet::<String>::from_iter(quoted.map(str::to_ascii_lowercase));
    let is_named = |name: &str| !names.is_empty() && names.contains(&identifier(name).to_ascii_lowercase());
    let mut entrances = vec![(story.start(), 0)];
    for (index, sheet) in story.sheets.iter().enumerate() {
        entrances.extend(is_named(sheet.name).then_some((index, 0)));
        let labels = sheet.rows.iter().filter_map(|row| row.label).filter(|label| is_named(label.text));
        entrances.extend(labels.filter_map(|label| story.jumps.declared_by(index, label)).map(|place| place.step()));
    }
    entrances
}

fn report<'r, 'a: 'r>(rows: impl Iterator<Item = &'r Row<'a>> + Clone, output: &mut Output<'_>) {
    let count = rows.clone().filter(|row| row.does_anything()).count();
    let Some(first) = rows.into_iter().find(|row| row.label.is_some() || row.does_anything()) else { return };
    let cells = [first.label, first.choice.original, first.text.original, first.action, first.goto];
    let Some(cell) = cells.into_iter().flatten().next().filter(|_| count > 0) else { return };
    let message = match count {
        1 => "no path leads to this row".to_owned(),
        _ => format!("no path leads to the {count} rows from here on"),
    };
    let help = match first.label {
        Some(label) => format!("no `Goto` that can be reached names `{}`", label.text),
        None => "give it a label, and go there".to_owned(),
    };
    output.report(Code::UnreachableCode, cell.excerpt(), message).help(help);
}
