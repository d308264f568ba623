//! Finds the tests of every `TestCase`, and runs one.

use super::{Session, TICK, instance_of};
use crate::failure::Failure;
use std::collections::{HashMap, HashSet};
use usc_format::package::{Function, FunctionFlags, FunctionKind};
use usc_runtime::{Context, Object, ScriptError, Vm};

/// A function `Test...()` of a class that extends `TestCase`.
#[derive(Clone, Debug)]
pub struct Test {
    class: String,
    function: String,
    title: String,
    is_latent: bool,
}

impl Session {
    /// The user's own tests whose [titles](Test::title) contain `filter`, in any letter case. To find none is a failure.
    pub fn tests(&self, filter: &str) -> Result<Vec<Test>, Failure> {
        let filter = filter.to_lowercase();
        self.tests_that(|test| test.title.to_lowercase().contains(&filter), &format!("has `{filter}` in its name"))
    }

    /// As [`tests`](Self::tests), but only the one whose title is `name`, or those of the class of that name.
    pub fn tests_named(&self, name: &str) -> Result<Vec<Test>, Failure> {
        let is_named = |test: &Test| {
            let class = test.title.split_once('.').map_or("", |(class, _)| class);
            test.title.eq_ignore_ascii_case(name) || class.eq_ignore_ascii_case(name)
        };
        self.tests_that(is_named, &format!("is called `{name}`"))
    }

    fn tests_that(&self, is_wanted: impl Fn(&Test) -> bool, description: &str) -> Result<Vec<Test>, Failure> {
        let mut tests = self.all_tests();
        let count = tests.len();
        if count == 0 {
            let rule = "a test is a function Test...() with no parameters, in a class that extends TestCase";
            return Err(Failure::Input(format!("found no tests: {rule}")));
        }
        tests.retain(is_wanted);
        if tests.is_empty() {
            return Err(Failure::Input(format!("none of the {count} tests {description}")));
        }
        Ok(tests)
    }

    /// A class also has the tests that it inherits, so that several can share an abstract suite.
    fn all_tests(&self) -> Vec<Test> {
        let package = self.package();
        let mut declared = HashMap::<_, Vec<_>>::new();
        for function in package.functions.iter().filter(|function| is_test(&package[function.name], function)) {
            declared.entry(function.class).or_default().push(function);
        }
        let cases = self.descendants_of("Testing.TestCase");
        let mut tests = Vec::new();
        for &class in self.own_classes.iter().filter(|&&class| !self.is_abstract(class)) {
            let lineage = Vec::from_iter(package.lineage(class).take_while(|ancestor| cases.contains(ancestor)));
            let mut names = HashSet::new();
            for function in lineage.iter().rev().filter_map(|owner| declared.get(owner)).flatten() {
                if names.insert(function.name) {
                    let name = &package[function.name];
                    tests.push(Test {
                        class: self.path_of(class),
                        function: name.to_owned(),
                        title: format!("{}.{name}", &package[package[class].name]),
                        is_latent: function.flags.contains(FunctionFlags::LATENT),
                    });
                }
            }
        }
        tests.sort_by_cached_key(|test| test.class.to_lowercase());
        tests
    }
}

fn is_test(name: &str, function: &Function) -> bool {
    let has_prefix = name.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("Test"));
    let is_of_class = function.state.is_none() && !name.contains('.');
    has_prefix && is_of_class && function.kind == FunctionKind::Plain && function.parameters.is_empty()
}

impl Test {
    /// `Package.Class`.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The function's name.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// `Class.Function`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Runs it between `SetUp` and `TearDown`, in a [new VM](Session::vm) of a session [for tests](Session::for_tests).
    /// It also fails if that VM's sink gives an error.
    pub fn run(&self, vm: &mut Vm) -> Result<(), ScriptError> {
        let case = vm.enter(|context| {
            let case = instance_of(context, context.find_class(&self.class))?;
            context.keep(case)
        })?;
        let outcome = self.set_up_and_run(vm, case);
        let torn_down = vm.enter(|context| context.notify(case, "TearDown", ()));
        outcome.and(torn_down)
    }

    fn set_up_and_run(&self, vm: &mut Vm, case: Object) -> Result<(), ScriptError> {
        vm.enter(|context| {
            context.notify(case, "SetUp", ())?;
            if self.is_latent { context.start(case, &self.function) } else { context.notify(case, &self.function, ()) }
        })?;
        while vm.enter(|context| is_waiting(context, case))? {
            vm.tick(TICK)?;
        }
        Ok(())
    }
}

/// A test lasts as long as its latent function, or the code of a state that it went to.
fn is_waiting(context: &mut Context, case: Object) -> Result<bool, ScriptError> {
    let is_waiting = context.has_unfinished_code(case)?;
    let limit = context.get::<f32>(case, "TimeLimit")?;
    if is_waiting && context.time() > limit.into() {
        return Err(ScriptError::assertion(format!(
            "the test has not ended after its TimeLimit of {limit} simulated seconds"
        )));
    }
    Ok(is_waiting)
}
