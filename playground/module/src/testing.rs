//! Runs a project's unit tests.

use crate::log::{Kind, Line, Log};
use crate::project::Project;
use serde::Serialize;
use usc_driver::{Failure, Session};

#[derive(Default, Serialize)]
pub struct Tally {
    passed: usize,
    failed: usize,
}

pub fn run(project: &Project, log: Log) -> Result<Tally, Failure> {
    let session = Session::for_tests(project.compile(log)?, &[])?;
    let mut tally = Tally::default();
    for test in session.tests("")? {
        match session.vm(log.vm_options()).and_then(|mut vm| test.run(&mut vm).and(vm.flush_warnings())) {
            Ok(()) => {
                tally.passed += 1;
                log.line(Line::new(Kind::Pass, test.title()));
            }
            Err(error) => {
                tally.failed += 1;
                log.line(Line::new(Kind::Fail, test.title()));
                log.line(Line::of_script(Kind::Error, &error));
            }
        }
    }
    Ok(tally)
}
