//! Puts a script function in front of each native that the tests fake, or whose calls they ask about.
//!
//! So a fake is ordinary bytecode, which can wait, be saved and become machine code, and no other native pays for it.

mod front;
mod requests;
mod signature;

use crate::failure::Failure;
use std::collections::HashMap;
use usc_format::package::*;
use usc_format::schema::Schema;

/// The members of `TestCase` that a front uses.
struct Support {
    class: ClassId,
    faking_test: FieldId,
    record: FunctionId,
    find_body: FunctionId,
    count_round: FunctionId,
}

impl Support {
    /// A package of the first release has its own `TestCase`, which lacks them.
    fn find(schema: &Schema) -> Option<Support> {
        let package = &schema.package;
        let class = package.class_ids().find(|&class| is_test_case(package, class))?;
        let function = |name| super::natives::function_of(package, class, name);
        Some(Support {
            class,
            faking_test: schema.field_named(Owner::Class(class), "FakingTest")?,
            record: function("RecordNativeCall")?,
            find_body: function("FindFakeBody")?,
            count_round: function("CountFakeRound")?,
        })
    }
}

/// The package may not be verified yet.
fn is_test_case(package: &PackageTables, class: ClassId) -> bool {
    let is = |name: NameId, text: &str| package.names.get(name.index()).is_some_and(|it| it.eq_ignore_ascii_case(text));
    package.classes.get(class.index()).is_some_and(|it| is(it.name, "TestCase") && is(it.package, "Testing"))
}

pub fn prepare(package: PackageTables) -> Result<PackageTables, Failure> {
    let askers = requests::askers(&package);
    if askers.is_empty() {
        return Ok(package);
    }
    let schema = Schema::new(package)?;
    let Some(support) = Support::find(&schema) else { return Ok(schema.package) };
    let requests = requests::gather(&schema, &askers)?;
    let fronts = Vec::from_iter(requests.iter().map(|(&id, request)| front::write(&schema, &support, id, request)));

    // Direct calls now lead to the front. So do virtual ones, since of two functions in a class the later counts.
    let mut package = schema.package;
    let new_ids = (package.functions.len() as u32..).map(FunctionId);
    let front_of: HashMap<_, _> = requests.keys().copied().zip(new_ids).collect();
    for reference in package.functions.iter_mut().flat_map(|function| &mut function.body.references) {
        if let Reference::Function(id) = reference {
            *id = *front_of.get(id).unwrap_or(id);
        }
    }
    package.functions.extend(fronts);
    Ok(package)
}
