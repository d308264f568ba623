//! The table that `usc test --coverage` prints.

use usc_driver::{ClassCoverage, Tally};

pub fn table(classes: &[ClassCoverage]) -> String {
    let mut rows = vec![["Class", "Lines", "Functions", "Branches"].map(str::to_owned)];
    rows.extend(classes.iter().map(|class| row(&class.class, &[class])));
    rows.push(row("Total", &Vec::from_iter(classes)));
    let tested = Vec::from_iter(classes.iter().filter(|class| !class.is_test));
    if !tested.is_empty() && tested.len() < classes.len() {
        rows.push(row("Without tests", &tested));
    }
    let widths = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; 4]| {
        let cells = String::from_iter(row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}   ")));
        cells.trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn row(title: &str, classes: &[&ClassCoverage]) -> [String; 4] {
    [
        title.to_owned(),
        cell(classes.iter().map(|class| class.lines).sum()),
        cell(classes.iter().map(|class| class.functions).sum()),
        cell(classes.iter().map(|class| class.branches).sum()),
    ]
}

/// The share is rounded down, so that 100% means all.
fn cell(Tally { hit, found }: Tally) -> String {
    (100 * hit).checked_div(found).map_or("   -".to_owned(), |percent| format!("{percent:3}% {hit}/{found}"))
}
