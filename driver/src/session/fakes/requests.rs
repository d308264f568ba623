//! Reads the calls of `Fake`, `AssertCalled` and their kin, and checks what they name.

use super::super::natives;
use super::{is_test_case, signature};
use crate::failure::Failure;
use indexmap::{IndexMap, IndexSet};
use usc_format::Scalar;
use usc_format::bytecode::{Op, Operation};
use usc_format::package::*;
use usc_format::schema::Schema;
use usc_format::verify::{Node, verify_function};

/// What the tests want of one native.
#[derive(Default)]
pub struct Request {
    pub is_recorded: bool,
    pub bodies: IndexSet<FunctionId>,
    /// That of the literal which named it, so the package has that kind.
    pub string_opcode: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Fake,
    Unfake,
    Record,
}

/// What a call of this function asks for.
fn wish_of(package: &PackageTables, id: FunctionId) -> Option<Wish> {
    let function = package.functions.get(id.index())?;
    let wish = match package.names.get(function.name.index())?.to_ascii_lowercase().as_str() {
        "fake" => Wish::Fake,
        "unfake" => Wish::Unfake,
        "assertcalled" | "callcount" | "callargument" => Wish::Record,
        _ => return None,
    };
    is_test_case(package, function.class).then_some(wish)
}

/// The functions that have such calls. The package may not be verified yet.
pub fn askers(package: &PackageTables) -> Vec<FunctionId> {
    let of_test_case = package.function_ids().filter(|&id| is_test_case(package, package[id].class));
    let callees = Vec::from_iter(of_test_case.filter(|&id| wish_of(package, id).is_some()).map(Reference::Function));
    package.function_ids().filter(|&id| package[id].body.references.iter().any(|it| callees.contains(it))).collect()
}

/// The failure lists every call that is wrong.
pub fn gather(schema: &Schema, askers: &[FunctionId]) -> Result<IndexMap<FunctionId, Request>, Failure> {
    let package = &schema.package;
    let mut reader = Reader { schema, requests: IndexMap::new() };
    let mut problems = Vec::new();
    for &asker in askers {
        let statements = verify_function(schema, asker)?;
        let mut waiting = Vec::from_iter(statements.iter().rev());
        while let Some(node) = waiting.pop() {
            waiting.extend(node.inputs.iter().rev());
            if let Err(problem) = reader.read(package[asker].class, node) {
                let line = package[asker].body.line_at(node.offset);
                let place = line.map(|line| format!("{}:{}: ", &package[line.file], line.number));
                problems.push(place.unwrap_or_default() + &problem);
            }
        }
    }
    if problems.is_empty() { Ok(reader.requests) } else { Err(Failure::Input(problems.join("\n"))) }
}

struct Reader<'a> {
    schema: &'a Schema,
    requests: IndexMap<FunctionId, Request>,
}

impl Reader<'_> {
    /// The node is in the code of the class `this`.
    fn read(&mut self, this: ClassId, node: &Node) -> Result<(), String> {
        let schema = self.schema;
        let package = &schema.package;
        let (callee, test, arguments) = match node.op() {
            Some(Op::Call(callee, _)) => (callee, this, &node.inputs[..]),
            Some(Op::CallOn(callee, _)) if let Base::Object(test) = node.inputs[0].value_type().base => {
                (callee, test, &node.inputs[1..])
            }
            _ => return Ok(()),
        };
        let Some(wish) = wish_of(package, callee) else { return Ok(()) };
        let needs_literal = |what: &str| {
            format!("`{}` needs {what}, since usc reads it before the tests start", &package[package[callee].name])
        };
        let Some((kind, Scalar::String(path))) = arguments.first().and_then(literal) else {
            return Err(needs_literal("the native as a literal such as \"Actor.PlaySound\""));
        };
        let (class, native) = natives::named(package, path)?;
        if is_test_case(package, package[native].class) {
            return Err(format!("`{path}` belongs to the tests themselves"));
        }
        let body = match arguments.get(1).filter(|body| wish == Wish::Fake && !body.is_omitted()).map(literal) {
            None => None,
            Some(Some((_, Scalar::Name(name)))) if name.is_empty() || name.eq_ignore_ascii_case("None") => None,
            Some(Some((_, Scalar::Name(name)))) => Some(body_named(package, test, name)?),
            Some(_) => return Err(needs_literal("its body as a literal such as 'Quiet'")),
        };
        body.map_or(Ok(()), |body| signature::check(schema, class, native, body))?;

        // A subclass may declare the native again.
        let is_version = |&id: &FunctionId| {
            schema.selectors.of(id) == schema.selectors.of(native)
                && package[id].is(FunctionFlags::NATIVE)
                && (id == native || schema.hierarchy.descends(package[id].class, class))
        };
        for id in package.function_ids().filter(is_version) {
            let request = self.requests.entry(id).or_default();
            request.is_recorded |= wish == Wish::Record;
            request.bodies.extend(body);
            request.string_opcode = package.kinds[kind].opcode;
        }
        Ok(())
    }
}

fn literal(node: &Node) -> Option<(usize, &Scalar)> {
    if let Operation::Constant { kind, payload } = &node.operation { Some((*kind, payload.first()?)) } else { None }
}

fn body_named(package: &PackageTables, test: ClassId, name: &str) -> Result<FunctionId, String> {
    let own = || natives::functions_of(package, test).filter(|&id| !package[id].is(FunctionFlags::NATIVE));
    own().find(|&id| package[package[id].name].eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = natives::hint(name, own().map(|id| &package[package[id].name]));
        format!("`{}` has no function `{name}`{hint}", &package[package[test].name])
    })
}
