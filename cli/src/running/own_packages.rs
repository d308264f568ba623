//! Tells the modder's own code from the game's.

use std::sync::Arc;
use usc_driver::{Failure, Session};
use usc_runtime::{ScriptError, StackFrame};

#[derive(Clone)]
pub struct OwnPackages(Arc<[String]>);

impl OwnPackages {
    /// Those that are `named`, or if none is, those that the session takes for the mod's.
    pub fn new(session: &Session, named: &[String]) -> Result<OwnPackages, Failure> {
        let all = session.program().package().script_packages(|_| true);
        if let Some(unknown) = named.iter().find(|name| !all.iter().any(|it| it.eq_ignore_ascii_case(name))) {
            return Err(Failure::Usage(format!("`--own` names `{unknown}`, and there is no such package")));
        }
        Ok(OwnPackages(if named.is_empty() { session.mod_packages() } else { named }.into()))
    }

    pub fn has(&self, package: &str) -> bool {
        self.0.iter().any(|own| own.eq_ignore_ascii_case(package))
    }

    /// A file's path starts with its package.
    fn has_file(&self, path: &str) -> bool {
        path.split_once('/').is_some_and(|(package, _)| self.has(package))
    }

    /// Whether its line is in one of them. A warning with no line may be anyone's, and so counts too.
    pub fn has_warning(&self, warning: &ScriptError) -> bool {
        warning.location().is_none_or(|(file, _)| self.has_file(file))
    }

    pub fn innermost_call<'a>(&self, warning: &'a ScriptError) -> Option<&'a StackFrame> {
        warning.stack().iter().find(|call| call.source.as_ref().is_some_and(|(file, _)| self.has_file(file)))
    }
}
