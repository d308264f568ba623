//! The Markdown tables.

use crate::measure::Row;
use crate::runner::{Language, Runner};
use std::iter::once;

pub fn times(runners: &[Runner], rows: &[Row]) -> String {
    let times = |label: &str, times: &[f64]| line(label, times.iter().map(|time| format!("{time:.0}")));
    let means = (0..runners.len()).map(|column| geometric_mean(rows.iter().map(|row| row.milliseconds[column])));
    let body: String = rows.iter().map(|row| times(&row.workload, &row.milliseconds)).collect();
    heading("Workload", runners.iter()) + &body + &times("Geometric mean", &means.collect::<Vec<_>>())
}

/// Each engine over each other runner: the geometric mean, and the workload on which the engine does worst.
pub fn ratios(runners: &[Runner], rows: &[Row]) -> String {
    let cell = |own: usize, other: usize| {
        let ratio = |row: &Row| row.milliseconds[own] / row.milliseconds[other];
        let worst = rows.iter().max_by(|a, b| ratio(a).total_cmp(&ratio(b))).filter(|_| own != other);
        let mean = geometric_mean(rows.iter().map(ratio));
        worst.map(|worst| format!("{mean:.2} ({:.2} on {})", ratio(worst), worst.workload)).unwrap_or_default()
    };
    let engines = || runners.iter().enumerate().filter(|(_, runner)| runner.language == Language::UnrealScript);
    let lines = (0..).zip(runners).map(|(other, it)| line(&it.name, engines().map(|(own, _)| cell(own, other))));
    once(heading("Mean ratio (and worst) to", engines().map(|(_, engine)| engine))).chain(lines).collect()
}

pub fn start_up(runners: &[Runner], row: &Row) -> String {
    heading("", runners.iter())
        + &line("Milliseconds", row.milliseconds.iter().map(|time| format!("{time:.2}")))
        + &line("Ratio of usc to it", row.milliseconds.iter().map(|time| format!("{:.2}", row.milliseconds[0] / time)))
}

fn heading<'a>(corner: &str, runners: impl Iterator<Item = &'a Runner> + Clone) -> String {
    line(corner, runners.clone().map(|runner| runner.name.clone())) + &line("---", runners.map(|_| "--:".to_owned()))
}

fn line(label: &str, cells: impl Iterator<Item = String>) -> String {
    format!("| {label} | {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
