//! The Markdown tables.

use crate::measure::Row;
use crate::runner::{Language, Runner};
use std::iter::once;

/// A runner that lacks a workload has no mean, since that could not be compared with the others.
pub fn times(runners: &[Runner], rows: &[Row]) -> String {
    let mean = |column: usize| geometric_mean(rows.iter().map(|row| row.milliseconds[column]).collect::<Option<_>>()?);
    let means = Row { workload: "Geometric mean".into(), milliseconds: (0..runners.len()).map(mean).collect() };
    once(heading("Workload", runners.iter())).chain(rows.iter().chain([&means]).map(|row| times_of(row, 0))).collect()
}

/// Each engine over each other runner, on the workloads that both have: the geometric mean, and the engine's worst.
pub fn ratios(runners: &[Runner], rows: &[Row]) -> String {
    let cell = |own: usize, other: usize| {
        let ratio = |row: &Row| Some(row.milliseconds[own]? / row.milliseconds[other]?).filter(|_| own != other);
        let ratios = Vec::from_iter(rows.iter().filter_map(|row| Some((ratio(row)?, &row.workload))));
        let (worst, workload) = ratios.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mean = geometric_mean(ratios.iter().map(|it| it.0).collect())?;
        Some(format!("{mean:.2} ({worst:.2} on {workload})"))
    };
    let engines = || runners.iter().enumerate().filter(|(_, runner)| runner.language == Language::UnrealScript);
    let cells = |other| engines().map(move |(own, _)| cell(own, other).unwrap_or_default());
    let lines = (0..).zip(runners).map(|(other, it)| line(&it.name, cells(other)));
    once(heading("Mean ratio (and worst) to", engines().map(|(_, engine)| engine))).chain(lines).collect()
}

pub fn start_up(runners: &[Runner], row: &Row) -> String {
    heading("", runners.iter()) + &times_of(row, 2)
}

fn times_of(row: &Row, decimals: usize) -> String {
    let cell = |time: &Option<f64>| time.map(|time| format!("{time:.decimals$}")).unwrap_or_default();
    line(&row.workload, row.milliseconds.iter().map(cell))
}

fn heading<'a>(corner: &str, runners: impl Iterator<Item = &'a Runner> + Clone) -> String {
    line(corner, runners.clone().map(|runner| runner.name.clone())) + &line("---", runners.map(|_| "--:".to_owned()))
}

fn line(label: &str, cells: impl Iterator<Item = String>) -> String {
    format!("| {label} | {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn geometric_mean(values: Vec<f64>) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}
