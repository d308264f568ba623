//! Tells whether a watch can change anything, from its code and that of all it can call.

use crate::bytecode::Op;
use crate::code::is_writable;
use crate::lower::callee_of;
use crate::package::{Function, FunctionFlags, FunctionId, FunctionKind, PackageTables};
use crate::verify::{Node, verify_function};
use crate::vm::exec::Machine;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

/// The natives of `Object` are mostly arithmetic and text. These are the others.
const CHANGING_OF_OBJECT: [&str; 6] = ["GotoState", "PushState", "PopState", "Enable", "Disable", "SetPropertyText"];
/// In the library's other classes, only natives whose names start so are known to leave the world alone.
const ASKING: [&str; 9] = ["Is", "Get", "Has", "All", "Child", "Exists", "FindBy", "Trace", "FastTrace"];

/// What the watch may change, if anything, as the rest of a sentence that starts with "it".
pub(super) fn effect_of(machine: &Machine, watch: &Function, statements: &[Node]) -> Option<String> {
    let schema = machine.schema();
    let mut search = Search { machine, callees: IndexSet::new(), expanded: FxHashSet::default() };
    // The watch's `out` parameters are the variables of the call that it runs in.
    let is_own = |index: usize| watch.parameters.get(index).is_none_or(|it| !it.is_out());
    if let Some(effect) = search.effect(statements, &is_own) {
        return Some(effect.to_owned());
    }
    let mut next = 0;
    while let Some(&id) = search.callees.get_index(next) {
        next += 1;
        let effect = if schema.package[id].is(FunctionFlags::NATIVE) {
            (!search.is_harmless_native(id)).then_some("may change the game")
        } else {
            // What a function does to an `out` argument counts for its caller.
            search.effect(&verify_function(schema, id).unwrap_or_default(), &|_| true)
        };
        if let Some(effect) = effect {
            return Some(format!("calls {}, which {effect}", schema.package.function_path(id)));
        }
    }
    None
}

struct Search<'a> {
    machine: &'a Machine<'a>,
    callees: IndexSet<FunctionId>,
    /// The functions whose overrides are among the callees.
    expanded: FxHashSet<FunctionId>,
}

impl Search<'_> {
    fn effect(&mut self, nodes: &[Node], is_own: &dyn Fn(usize) -> bool) -> Option<&'static str> {
        nodes.iter().find_map(|node| self.own_effect(node, is_own).or_else(|| self.effect(&node.inputs, is_own)))
    }

    fn own_effect(&mut self, node: &Node, is_own: &dyn Fn(usize) -> bool) -> Option<&'static str> {
        use Op::*;
        match node.op()? {
            New => return Some("makes an object"),
            CallDelegate(_) | CallDelegateOn(..) | Sort => return Some("calls a delegate"),
            Call(id, _) | CallOn(id, _) => self.add_callee(id, false),
            CallVirtual(id, _) | CallVirtualOn(id, _) | CallGlobal(id, _) => self.add_callee(id, true),
            _ => {}
        }
        let outlasts_call = |variable: &Node| match variable.op() {
            Some(Local(variable)) => !is_own(variable.0 as usize),
            op => matches!(op, Some(Field(_) | FieldOf(_))),
        };
        written_by(&self.machine.schema().package, node).any(outlasts_call).then_some("sets a variable")
    }

    fn add_callee(&mut self, id: FunctionId, is_virtual: bool) {
        let schema = self.machine.schema();
        self.callees.insert(id);
        if is_virtual && schema.selectors.is_overridden(id) && self.expanded.insert(id) {
            let overrides = |&other: &FunctionId| {
                schema.selectors.of(other) == schema.selectors.of(id)
                    && (schema.is_a(schema.package[other].class, schema.package[id].class)
                        || schema.package.is_interface(schema.package[id].class))
            };
            self.callees.extend(schema.package.function_ids().filter(overrides));
        }
    }

    fn is_harmless_native(&self, id: FunctionId) -> bool {
        let schema = self.machine.schema();
        let function = &schema.package[id];
        let name = &schema.package[function.name];
        let starts_with = |start: &&str| name.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
        if self.machine.is_game_native(id) {
            false
        } else if !self.machine.has_context(id) || function.kind != FunctionKind::Plain {
            true
        } else if function.class == schema.hierarchy.root {
            !CHANGING_OF_OBJECT.iter().any(starts_with) && !name.to_ascii_lowercase().ends_with("config")
        } else {
            function.is(FunctionFlags::ITERATOR) || ASKING.iter().any(starts_with)
        }
    }
}

/// Whether the node, or any below it, writes to one of these parameters or locals.
pub(super) fn writes_local(package: &PackageTables, node: &Node, is_meant: &dyn Fn(usize) -> bool) -> bool {
    let is_it = |variable: &Node| matches!(variable.op(), Some(Op::Local(it)) if is_meant(it.0 as usize));
    node.any(&mut |node| written_by(package, node).any(is_it))
}

/// The variables that the node itself writes to, whole or in part.
fn written_by<'n>(package: &PackageTables, node: &'n Node) -> impl Iterator<Item = &'n Node> {
    use Op::*;
    let places = match (node.op(), callee_of(package, node)) {
        (_, Some(callee)) => {
            let parameters = &package[callee].parameters;
            let arguments = &node.inputs[node.inputs.len() - parameters.len()..];
            parameters.iter().zip(arguments).filter(|it| is_writable(it.0)).map(|it| it.1).collect()
        }
        (Some(Let | SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | RemoveKey | Sort), _) => {
            vec![&node.inputs[0]]
        }
        (Some(NextEntry), _) => node.inputs[1..].iter().collect(),
        _ => Vec::new(),
    };
    places.into_iter().map(|mut place| {
        while let Some(Member(_) | Element) = place.op() {
            place = &place.inputs[0];
        }
        place
    })
}
