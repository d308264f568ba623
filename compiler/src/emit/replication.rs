//! The rules of a `replication` block. Each condition becomes a function of its own.

use super::bodies::{Assembled, Emitter};
use super::names::Names;
use crate::model::Model;
use crate::source::Source;
use crate::syntax::Member;
use crate::typed::{self, BodyOwner, Content};
use std::sync::Arc;
use usc_format::bytecode::Op;
use usc_format::package::*;

/// One for each rule, if this is the body of a class. It must have no errors.
pub fn conditions<'a>(
    model: &'a Model,
    class: ClassId,
    body: &'a typed::Body,
    sources: &'a [Arc<Source>],
) -> impl Iterator<Item = Assembled> {
    let rules = match &body.content {
        Content::Class { replication, .. } => of_last_block(replication, &model.unit(class).tree.members),
        _ => &[],
    };
    rules.iter().map(move |rule| {
        let mut emitter = Emitter::new(model, class, BodyOwner::Class, body, sources);
        emitter.number_asset_paths();
        emitter.apply(Op::ReturnValue, &[rule.condition], emitter.start_of(rule.condition));
        let declarations = rule.members.iter().filter_map(|&member| model.declaration_of(member));
        Assembled { replicated: Some(declarations.map(|(name, _)| name.to_string()).collect()), ..emitter.finish() }
    })
}

/// The engine ignores a class's earlier blocks.
fn of_last_block<'a>(rules: &'a [typed::ReplicationRule], members: &[Member]) -> &'a [typed::ReplicationRule] {
    let length = |member: &Member| if let Member::Replication(block) = member { Some(block.len()) } else { None };
    &rules[rules.len().saturating_sub(members.iter().rev().find_map(length).unwrap_or(0))..]
}

pub fn add_rule(package: &mut PackageTables, class: ClassId, body: Body, members: &[String], names: &mut Names) {
    let condition = FunctionId(package.functions.len() as u32);
    package.functions.push(Function {
        name: names.id("replication"),
        class,
        state: None,
        kind: FunctionKind::Replication,
        flags: FunctionFlags::empty(),
        parameters: Vec::new(),
        result: Some(Type::BOOL),
        body,
    });
    package.replication.push(ReplicationRule { condition, members: members.iter().map(|it| names.id(it)).collect() });
}
