//! The assertions of `TestCase`.

use crate::Result;
use usc_runtime::{Context, Object, Registry, ScriptError};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("TestCase.Fail", |message: &str| check(false, String::new, message))
        .function("TestCase.AssertTrue", |holds: bool, message: &str| {
            check(holds, || contrast("True", "False"), message)
        })
        .function("TestCase.AssertFalse", |holds: bool, message: &str| {
            check(!holds, || contrast("False", "True"), message)
        })
        .function("TestCase.AssertEqual", |expected: &str, actual: &str, message: &str| {
            check(expected == actual, || contrast(format!("{expected:?}"), format!("{actual:?}")), message)
        })
        .function("TestCase.AssertNotEqual", |unwanted: &str, actual: &str, message: &str| {
            check(unwanted != actual, || contrast(format!("anything but {unwanted:?}"), format!("{actual:?}")), message)
        })
        .function("TestCase.AssertNear", |expected: f32, actual: f32, tolerance: Option<f32>, message: &str| {
            let tolerance = tolerance.unwrap_or(1e-4);
            let is_near = expected == actual || (expected - actual).abs() <= tolerance;
            check(is_near, || contrast(format!("{expected} within {tolerance}"), actual), message)
        })
        .function("TestCase.AssertSame", same)
        .function("TestCase.AssertNone", |context: &mut Context, actual: Object, message: &str| {
            same(context, Object::NONE, actual, message)
        })
        .function("TestCase.AssertNotNone", |actual: Object, message: &str| {
            check(!actual.is_none(), || contrast("an object", "None"), message)
        });
}

fn same(context: &mut Context, expected: Object, actual: Object, message: &str) -> Result<()> {
    let (expected_path, actual_path) = (context.path_of(expected)?, context.path_of(actual)?);
    check(context.same(expected, actual)?, || contrast(expected_path, actual_path), message)
}

pub(crate) fn contrast(expected: impl std::fmt::Display, actual: impl std::fmt::Display) -> String {
    format!("expected {expected}, found {actual}")
}

pub(crate) fn check(holds: bool, values: impl FnOnce() -> String, message: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(ScriptError::assertion(match (message, values()) {
        ("", values) => values,
        (message, values) if values.is_empty() => message.to_owned(),
        (message, values) => format!("{message}: {values}"),
    }))
}
