//! Decides when an `out` argument that is an element of a dynamic array can simply be its address.
//!
//! That holds if nothing can move or share an array on the way to it until the call returns.

use super::calls::callee_of;
use super::{Lowering, Storage};
use crate::bytecode::Op;
use crate::package::{Base, FunctionFlags, FunctionId, Type};
use crate::schema::Traits;
use crate::verify::{Node, verify_function};
use indexmap::IndexSet;

/// The most bytecode that is read to decide one call.
const MAX_BYTES: usize = 3000;

struct Search<'a> {
    lowering: &'a Lowering<'a>,
    /// The element types of the arrays that have to stay as they are.
    elements: Vec<Base>,
    /// The script functions that can be called, in the order in which they were found.
    functions: IndexSet<FunctionId>,
}

/// The same for any two types through which one array can be changed.
fn element_kind(array: Type) -> Base {
    match array.erased().base {
        Base::Delegate(_) => Base::Delegate(FunctionId::default()),
        base => base,
    }
}

/// The dynamic arrays and maps that a place leads through, by their bases, and the place's root.
pub(super) fn way_to(mut place: &Node) -> (Vec<Base>, &Node) {
    let mut elements = Vec::new();
    while let Some(op @ (Op::Member(_) | Op::Element)) = place.op() {
        place = &place.inputs[0];
        let ty = place.value_type();
        elements.extend((op == Op::Element && ty.is_container()).then_some(element_kind(ty)));
    }
    (elements, place)
}

impl Lowering<'_> {
    /// The index of the argument that can be an address. Writing to a second such one could grow the array of the first.
    pub(super) fn steady_argument(&self, call: &Node, arguments: &[Node]) -> Option<usize> {
        // Copying an argument in and back shares and replaces arrays, which the search does not look for. Nor
        // can it see what a debugger will do.
        if self.package.conventions.copies_out_arguments() || self.inputs.image.flavor.debugged {
            return None;
        }
        let parameters = &self.package[callee_of(self.package, call)?].parameters;
        let may_be_path = |(_, argument): &(usize, &Node)| match way_to(argument) {
            (elements, root) if let Some(Op::Local(variable)) = root.op() => {
                !elements.is_empty() || !matches!(self.variables[variable.0 as usize], Storage::Frame(..))
            }
            (elements, _) => !elements.is_empty(),
        };
        let mut paths = arguments.iter().enumerate().filter(|&(at, _)| parameters[at].is_out()).filter(may_be_path);
        let (steady, argument) = paths.next().filter(|_| paths.next().is_none())?;
        let (elements, root) = way_to(argument);
        let is_alias =
            matches!(root.op(), Some(Op::Local(it)) if matches!(self.variables[it.0 as usize], Storage::Alias(_)));
        let mut search = Search { lowering: self, elements, functions: IndexSet::new() };
        let mut later = arguments.iter().zip(parameters).skip(steady + 1);
        let is_steady = !is_alias
            && !search.elements.is_empty()
            && later.all(|(argument, parameter)| search.is_harmless(argument, parameter.is_out()))
            && search.is_harmless_call(call)
            && search.are_functions_harmless();
        is_steady.then_some(steady)
    }
}

impl Search<'_> {
    /// A value that holds arrays shares them, unless it is only a place to go on from.
    fn is_harmless(&mut self, node: &Node, is_place: bool) -> bool {
        use Op::*;
        let lowering = self.lowering;
        let is_variable = matches!(node.op(), Some(Local(_) | Field(_) | FieldOf(_) | Member(_) | Element));
        if !(is_place && is_variable) && node.ty.is_some_and(|ty| lowering.has(ty, Traits::ARRAYS)) {
            return false;
        }
        let callee = callee_of(lowering.package, node);
        let parameters = callee.map_or(&[][..], |callee| &lowering.package[callee].parameters);
        let receivers = node.inputs.len() - parameters.len();
        let resizes = matches!(
            node.op(),
            Some(SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | RemoveKey)
        );
        for (at, input) in node.inputs.iter().enumerate() {
            let is_out = at.checked_sub(receivers).is_some_and(|at| parameters[at].is_out());
            let is_written = is_out || at == 0 && (resizes || node.op() == Some(Let));
            let is_base =
                at == 0 && matches!(node.op(), Some(Member(_) | Element | Length | Find | FindMember(_) | Contains));
            let resized = input.ty.filter(|_| resizes && at == 0).map(element_kind);
            let mut changed = is_written.then(|| way_to(input).0).into_iter().flatten().chain(resized);
            if changed.any(|element| self.elements.contains(&element))
                || !self.is_harmless(input, is_written || is_base)
            {
                return false;
            }
        }
        let runs_unseen_code =
            matches!(node.op(), Some(New | DefaultsOf | Sort)) || lowering.inputs.pool.runs_handler(node);
        !runs_unseen_code && (callee.is_none() || self.is_harmless_call(node))
    }

    fn is_harmless_call(&mut self, call: &Node) -> bool {
        let lowering = self.lowering;
        let Some(id) = lowering.direct_callee(call) else { return false };
        let function = &lowering.package[id];
        if function.is(FunctionFlags::NATIVE) {
            let keeps_to_itself = lowering.inputs.bindings.get(&id).is_some_and(|binding| binding.keeps_to_itself);
            let has_arrays = function.parameters.iter().any(|parameter| lowering.has(parameter.ty, Traits::ARRAYS));
            return lowering.intrinsic_of(call).is_some() || keeps_to_itself && !has_arrays && !function.may_suspend();
        }
        self.functions.insert(id);
        !function.may_suspend()
    }

    fn are_functions_harmless(&mut self) -> bool {
        let lowering = self.lowering;
        let mut bytes = 0;
        let mut done = 0;
        while let Some(&id) = self.functions.get_index(done) {
            (bytes, done) = (bytes + lowering.package[id].body.code.len(), done + 1);
            let statements = (bytes <= MAX_BYTES).then(|| verify_function(lowering.schema, id).ok()).flatten();
            if !statements.is_some_and(|all| all.iter().all(|statement| self.is_harmless(statement, false))) {
                return false;
            }
        }
        true
    }
}
