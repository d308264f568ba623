//! What the editor asks as the visitor types. Projects are small here, so each answer starts from the files.

use crate::listing::Listed;
use crate::problems::Problem;
use crate::project::Project;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use usc_compiler::{Diagnostic, decode_text, editor};
use usc_driver::{Failure, Formatted, Session};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    problems: Vec<Problem>,
    /// Those of the constant kinds.
    keywords: Vec<String>,
    /// There is none after an error.
    listing: Option<Vec<Listed>>,
    has_main: bool,
    has_tests: bool,
}

pub fn check(project: &Project) -> Checked {
    let mut checked = Checked::default();
    let mut diagnostics = Vec::new();
    match compile(project, &mut checked, &mut diagnostics) {
        Ok(()) | Err(Failure::Reported) => {}
        Err(failure) => checked.problems.push(Problem::of_failure(&failure)),
    }
    checked.problems.extend(diagnostics.iter().map(Problem::of));
    checked
}

fn compile(project: &Project, checked: &mut Checked, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
    let driver = project.driver();
    let mut opened = driver.open(&project.paths, &[])?;
    checked.keywords = opened.options_mut().constants.kinds().iter().map(|kind| kind.keyword().to_owned()).collect();
    let program = opened.compile(diagnostics)?;
    let parts = program.dump_parts()?;
    let session = Session::new(program, &[])?;
    checked.listing = Some(parts.into_iter().map(Listed::from).collect());
    // Several commandlets are a mistake of usage, which running explains.
    checked.has_main = !matches!(session.main(None, ""), Err(Failure::Input(_)));
    checked.has_tests = session.tests("").is_ok();
    Ok(())
}

#[derive(Deserialize)]
pub struct Cursor {
    project: Project,
    path: String,
    /// In bytes of UTF-8.
    offset: usize,
}

impl Cursor {
    fn ask<T>(&self, question: impl FnOnce(&editor::Program, editor::Cursor) -> T) -> Result<T, Failure> {
        let (analysis, _) = self.project.driver().open(&self.project.paths, &[])?.analyse(|_| None)?;
        Ok(question(analysis.program(), editor::Cursor { path: &self.path, offset: self.offset }))
    }
}

#[derive(Serialize)]
pub struct Hover {
    code: String,
    notes: Vec<String>,
}

pub fn hover(cursor: &Cursor) -> Result<Option<Hover>, Failure> {
    Ok(cursor.ask(editor::Program::hover)?.map(|hover| Hover { code: hover.code, notes: hover.notes }))
}

#[derive(Serialize)]
pub struct Completion {
    label: String,
    detail: String,
}

/// The best first.
pub fn complete(cursor: &Cursor) -> Result<Vec<Completion>, Failure> {
    let items = cursor.ask(editor::Program::completions)?.unwrap_or_default().items;
    Ok(items.into_iter().map(|item| Completion { label: item.name, detail: item.detail }).collect())
}

/// The new text of each file that changes.
pub fn format(project: &Project) -> Result<BTreeMap<PathBuf, String>, Failure> {
    let mut texts = BTreeMap::new();
    for (path, formatted) in project.driver().format(&project.paths)? {
        match formatted {
            Formatted::Changed(bytes) => _ = texts.insert(path, decode_text(&bytes).into_owned()),
            Formatted::Refused(reason, _) => return Err(Failure::in_file(&path, reason)),
            _ => {}
        }
    }
    Ok(texts)
}
