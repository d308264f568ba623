//! The plans for variables and functions that a host uses by name. Matching a struct takes longer than copying it.

use crate::error::Result;
use crate::package::{FunctionId, Type};
use crate::schema::Schema;
use crate::shape::{CallPlan, Pattern, Plan};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ptr;
use std::sync::Arc;

/// The Rust side of a call.
#[derive(Clone, Copy)]
pub(in crate::vm) struct CallForm {
    pub arguments: &'static [Pattern],
    pub result: &'static Option<Pattern>,
    pub is_event: bool,
}

/// `None` where the pattern does not fit the type.
type ValuePlans = FxHashMap<(usize, Type), Option<Arc<Plan>>>;

/// A constant pattern is known by its address. Equal ones at different addresses only get an entry each.
#[derive(Default)]
pub(in crate::vm) struct Plans {
    values: RefCell<ValuePlans>,
    calls: FxHashMap<(FunctionId, [usize; 3], bool), Arc<CallPlan>>,
}

impl Plans {
    pub fn of_value(&self, schema: &Schema, pattern: &'static Pattern, ty: Type) -> Option<Arc<Plan>> {
        let key = (ptr::from_ref(pattern).addr(), ty);
        self.values.borrow_mut().entry(key).or_insert_with(|| pattern.plan(schema, ty).map(Arc::new)).clone()
    }

    pub fn of_call(
        &mut self,
        function: FunctionId,
        form: CallForm,
        make: &dyn Fn() -> Result<CallPlan>,
    ) -> Result<Arc<CallPlan>> {
        let CallForm { arguments, result, is_event } = form;
        let key = (function, [arguments.as_ptr().addr(), arguments.len(), ptr::from_ref(result).addr()], is_event);
        if let Some(plan) = self.calls.get(&key) {
            return Ok(Arc::clone(plan));
        }
        let plan = Arc::new(make()?);
        self.calls.insert(key, Arc::clone(&plan));
        Ok(plan)
    }
}
