//! The fakes and the recorded calls of a test.
//!
//! The driver puts a script function in front of each native that a test names. That records the call, and asks here
//! what is to run. All state is in script variables, so it is part of a save like any other.

use crate::Result;
use crate::testing::{check, contrast};
use usc_runtime::reflect::Declaration;
use usc_runtime::{Class, Context, Name, Object, Registry, ScriptError, script_struct};

/// An assertion that fails lists the last so many calls.
const CALLS_SHOWN: usize = 5;

#[derive(Default)]
struct Fake {
    class: Class,
    native: Name,
    body: Name,
}
script_struct!(Fake as "FakedNative" { class: Class = "OfClass", native: Name = "NativeName", body: Name = "Body" });

#[derive(Default)]
struct Call {
    class: Class,
    native: Name,
    target: String,
    arguments: Vec<String>,
}
script_struct!(Call as "RecordedNativeCall" {
    class: Class = "OfClass", native: Name = "NativeName", target: String = "Target", arguments: Vec<String> = "Arguments"
});

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("TestCase.Fake", fake)
        .function("TestCase.Unfake", |context: &mut Context, path: &str| Native::find(context, path)?.unfake(context))
        .function("TestCase.AssertCalled", assert_called)
        .function("TestCase.CallCount", |context: &mut Context, path: &str| {
            Ok(Native::find(context, path)?.calls(context)?.len() as i32)
        })
        .function("TestCase.CallArgument", argument)
        .function("TestCase.RecordNativeCall", record)
        .function("TestCase.FindFakeBody", find_body)
        .function("TestCase.CountFakeRound", |cursor: &mut i32| std::mem::replace(cursor, cursor.wrapping_add(1)));
}

fn holder(context: &mut Context) -> Result<Object> {
    context.defaults(context.find_class("Testing.TestCase"))
}

fn fakes(context: &mut Context) -> Result<Vec<Fake>> {
    let holder = holder(context)?;
    context.get(holder, "FakedNatives")
}

/// What a test names.
struct Native<'a> {
    class: Class,
    name: Name,
    declaration: Declaration<'a>,
}

impl<'a> Native<'a> {
    fn find(context: &mut Context<'a>, path: &str) -> Result<Native<'a>> {
        let (class, name) = path.rsplit_once('.').unwrap_or_default();
        let class = context.find_class(class);
        let mut functions = context.declaration(class).into_iter().flat_map(Declaration::functions);
        let declaration = functions.find(|function| function.name().eq_ignore_ascii_case(name));
        match declaration.filter(|it| !it.modifiers().iter().any(|word| word == "native")) {
            Some(declaration) => Ok(Native { class, name: context.name(name), declaration }),
            None => Err(ScriptError::new(format!("only `usc test` can fake {path}, or record its calls"))),
        }
    }

    fn unfake(&self, context: &mut Context) -> Result<()> {
        let mut fakes = fakes(context)?;
        fakes.retain(|fake| (fake.class, fake.native) != (self.class, self.name));
        let holder = holder(context)?;
        context.set(holder, "FakedNatives", fakes)
    }

    fn calls(&self, context: &mut Context) -> Result<Vec<Call>> {
        let holder = holder(context)?;
        let mut calls: Vec<Call> = context.get(holder, "RecordedNativeCalls")?;
        calls.retain(|call| call.native == self.name && context.is_child_of(call.class, self.class));
        Ok(calls)
    }
}

fn fake(context: &mut Context, path: &str, body: Name) -> Result<()> {
    let native = Native::find(context, path)?;
    native.unfake(context)?;
    let (holder, test) = (holder(context)?, context.this());
    context.set(holder, "FakingTest", test)?;
    context.push(holder, "FakedNatives", Fake { class: native.class, native: native.name, body })
}

fn assert_called(context: &mut Context, path: &str, times: Option<i32>, message: &str) -> Result<()> {
    let native = Native::find(context, path)?;
    let calls = native.calls(context)?;
    let describe = || {
        let expected = match times {
            None | Some(1) => format!("a call of {path}"),
            Some(times) => format!("{times} calls of {path}"),
        };
        let name = native.declaration.name();
        let last = calls[calls.len().saturating_sub(CALLS_SHOWN)..].iter();
        let lines = last.map(|call| format!("\n  {}.{name}({})", call.target, call.arguments.join(", ")));
        contrast(expected, calls.len()) + &String::from_iter(lines)
    };
    check(times.map_or(!calls.is_empty(), |times| calls.len() as i64 == times.into()), describe, message)
}

fn argument(context: &mut Context, path: &str, parameter: Name, index: Option<i32>) -> Result<String> {
    let native = Native::find(context, path)?;
    let calls = native.calls(context)?;
    let parameter = context.text(parameter);
    let names = Vec::from_iter(native.declaration.parameters().map(Declaration::name));
    let position = names.iter().position(|name| name.eq_ignore_ascii_case(parameter));
    if position.is_none() && !parameter.eq_ignore_ascii_case("Self") {
        return Err(ScriptError::new(format!("{path} has no parameter {parameter}, only ({})", names.join(", "))));
    }
    let call = index.map_or(calls.last(), |index| calls.get(usize::try_from(index).ok()?)).ok_or_else(|| {
        let expected = index.map_or_else(|| "a call".to_owned(), |index| format!("a call with the index {index}"));
        ScriptError::assertion(contrast(format!("{expected} of {path}"), calls.len()))
    })?;
    Ok(position.map_or(Some(&call.target), |at| call.arguments.get(at)).cloned().unwrap_or_default())
}

/// The latest fake for the native in front of which the caller stands.
fn fake_for(context: &mut Context, target: Object) -> Result<Option<Fake>> {
    let (class, native) = (context.class_of(target)?, context.caller_name());
    Ok(fakes(context)?.into_iter().rfind(|fake| fake.native == native && context.is_child_of(class, fake.class)))
}

/// Such a call goes to the real native.
fn is_called_by_body(context: &Context, fake: &Fake) -> bool {
    // This native and the function in front of the faked one come first.
    let is_body =
        |path: &str| path.rsplit('.').next().is_some_and(|it| it.eq_ignore_ascii_case(context.text(fake.body)));
    fake.body != Name::NONE && context.stack().get(2).is_some_and(|call| is_body(&call.function))
}

fn record(context: &mut Context, target: Object, target_text: String, arguments: Vec<String>) -> Result<()> {
    if fake_for(context, target)?.is_some_and(|fake| is_called_by_body(context, &fake)) {
        return Ok(());
    }
    let (class, native) = (context.class_of(target)?, context.caller_name());
    let call = Call { class, native, target: target_text, arguments };
    let holder = holder(context)?;
    context.push(holder, "RecordedNativeCalls", call)
}

/// Empty for the real native, and `None` for nothing at all.
fn find_body(context: &mut Context, target: Object) -> Result<String> {
    let fake = fake_for(context, target)?.filter(|fake| !is_called_by_body(context, fake));
    Ok(fake.map(|fake| context.text(fake.body).to_owned()).unwrap_or_default())
}
