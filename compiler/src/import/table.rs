//! The importers that a compiler knows.

use super::output::Output;
use super::request::Request;
use crate::diagnostic::NameError;
use crate::source::scan;
use std::fmt;
use std::sync::Arc;

type Importer = Arc<dyn Fn(&[Request], &mut Output<'_>) + Send + Sync>;

#[derive(Clone)]
pub(super) struct Row {
    kinds: Vec<String>,
    pub importer: Importer,
}

impl Row {
    pub fn has_kind(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own.eq_ignore_ascii_case(kind))
    }
}

/// The importers, by the `KIND` in `#exec KIND IMPORT`. Any other `#exec` line speaks to an engine, and is ignored.
#[derive(Clone, Default)]
pub struct ImporterTable(Vec<Row>);

impl ImporterTable {
    /// Adds an importer, unless one of its kinds is taken or is not a word. Kinds match in any letter case.
    ///
    /// It is called once in a compilation, with all the requests of its kinds, so that their files can refer to each
    /// other. They are in a fixed order: by package, class and line.
    pub fn register(
        &mut self,
        kinds: &[&str],
        importer: impl Fn(&[Request], &mut Output<'_>) + Send + Sync + 'static,
    ) -> Result<(), NameError> {
        for kind in kinds {
            if kind.is_empty() || !kind.bytes().all(scan::is_word_part) {
                return Err(NameError(format!("`{kind}` cannot be a kind of import: use letters, digits and `_`")));
            }
            if self.has_kind(kind) {
                return Err(NameError(format!("`#exec {kind} IMPORT` already has an importer")));
            }
        }
        self.0.push(Row { kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(), importer: Arc::new(importer) });
        Ok(())
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.0
    }

    pub(super) fn has_kind(&self, kind: &str) -> bool {
        self.0.iter().any(|row| row.has_kind(kind))
    }
}

impl fmt::Debug for ImporterTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().flat_map(|row| &row.kinds)).finish()
    }
}
