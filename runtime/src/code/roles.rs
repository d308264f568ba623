//! Which code an actor's `Role` keeps from running, and which calls may go to another machine.
//!
//! A program in which no script sets a role has none of this, and so pays nothing.

use crate::bytecode::{Op, Operation};
use crate::names::Names;
use crate::package::*;
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::verify::{Node, verify_function};
use rustc_hash::FxHashMap;

/// What decides whether a call is sent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    /// The condition of a replication rule.
    If(FunctionId),
    ToServer,
    ToClient,
}

/// How an actor finds out that its game is standalone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NetMode {
    pub level: FieldId,
    pub mode: FieldId,
    pub standalone: u8,
}

#[derive(Debug)]
pub(crate) struct Roles {
    pub actor: ClassId,
    pub role: FieldId,
    pub simulated_proxy: u8,
    pub authority: u8,
    pub net_mode: Option<NetMode>,
    /// By the class that first says so, and the function's name.
    routes: FxHashMap<(ClassId, NameId), Route>,
}

impl Roles {
    /// The functions must have been verified.
    pub fn find(schema: &Schema, names: &Names, actor: ClassId) -> Option<Roles> {
        let package = &schema.package;
        let variable = |class, name| schema.members.variable(class, names.find(name)?);
        let value = |field: FieldId, name| match package[field].ty.single()? {
            Base::Enum(id) => package.enum_value_named(id, name),
            _ => None,
        };
        // Format 1 does not say what is `simulated`.
        let role = variable(actor, "Role").filter(|_| !package.conventions.is_unmeasured)?;
        let authority = value(role, "ROLE_Authority")?;
        let simulated_proxy = value(role, "ROLE_SimulatedProxy")?;
        let net_mode = ["Level", "WorldInfo"].into_iter().find_map(|name| {
            let level = variable(actor, name)?;
            let Base::Object(class) = package[level].ty.single()? else { return None };
            let mode = variable(class, "NetMode")?;
            Some(NetMode { level, mode, standalone: value(mode, "NM_Standalone")? })
        });
        is_ever_lowered(schema, role, authority).then(|| Roles {
            actor,
            role,
            simulated_proxy,
            authority,
            net_mode,
            routes: routes(schema),
        })
    }

    /// Whether a proxy passes over the function.
    pub fn needs_authority(&self, schema: &Schema, function: &Function) -> bool {
        let conventions = schema.package.conventions;
        let acts = match function.is(FunctionFlags::NATIVE) {
            // The built-in library has no numbers.
            true => conventions.follows_ue1() && conventions.has_own_core && !function.is(FunctionFlags::NUMBERED),
            false => !function.body.code.is_empty(),
        };
        acts && !function.flags.intersects(FunctionFlags::SIMULATED | FunctionFlags::CLIENT)
            && self.may_run_on_actor(schema, function)
    }

    pub fn route(&self, schema: &Schema, function: &Function) -> Option<Route> {
        if !self.may_run_on_actor(schema, function) {
            return None;
        }
        schema.package.lineage(function.class).find_map(|class| self.routes.get(&(class, function.name)).copied())
    }

    /// What the compiler adds has no name, and is part of its caller.
    fn may_run_on_actor(&self, schema: &Schema, function: &Function) -> bool {
        let hierarchy = &schema.hierarchy;
        matches!(function.kind, FunctionKind::Plain | FunctionKind::Delegate)
            && function.name != NameId::NONE
            && !function.flags.intersects(FunctionFlags::STATIC | FunctionFlags::ITERATOR)
            && (hierarchy.descends(function.class, self.actor) || hierarchy.descends(self.actor, function.class))
    }
}

/// Whether any code can give the variable another value than authority.
fn is_ever_lowered(schema: &Schema, role: FieldId, authority: u8) -> bool {
    let is_role = |node: &Node| matches!(node.op(), Some(Op::Field(field) | Op::FieldOf(field)) if field == role);
    let is_authority = |node: &Node| match &node.operation {
        Operation::Op(Op::EnumValue(_, value)) => *value == authority,
        Operation::Constant { payload, .. } => payload[..] == [Scalar::Byte(authority)],
        _ => false,
    };
    let package = &schema.package;
    let mut lowers = |node: &Node| match node.op() {
        Some(Op::Let) => is_role(&node.inputs[0]) && !is_authority(&node.inputs[1]),
        Some(Op::Call(id, _) | Op::CallOn(id, _) | Op::CallVirtual(id, _) | Op::CallVirtualOn(id, _)) => {
            let mut pairs = package[id].parameters.iter().rev().zip(node.inputs.iter().rev());
            pairs.any(|(parameter, argument)| parameter.is_out() && is_role(argument))
        }
        _ => false,
    };
    let mut users = package.function_ids().filter(|&id| package[id].body.references.contains(&Reference::Field(role)));
    users.any(|id| verify_function(schema, id).is_ok_and(|all| all.iter().any(|statement| statement.any(&mut lowers))))
}

fn routes(schema: &Schema) -> FxHashMap<(ClassId, NameId), Route> {
    let package = &schema.package;
    let mut routes = FxHashMap::default();
    for rule in &package.replication {
        let class = package[rule.condition].class;
        let functions = rule.members.iter().filter(|&&name| schema.members.variable(class, name).is_none());
        routes.extend(functions.map(|&name| ((class, name), Route::If(rule.condition))));
    }
    for function in &package.functions {
        if function.is(FunctionFlags::SERVER) {
            routes.insert((function.class, function.name), Route::ToServer);
        } else if function.is(FunctionFlags::CLIENT) {
            routes.insert((function.class, function.name), Route::ToClient);
        }
    }
    routes
}
