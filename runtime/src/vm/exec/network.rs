//! Calls that a proxy passes over, and calls that go to another machine.

use super::core::Core;
use super::{BoundNative, Machine, NativeCall};
use crate::code::{Reg, Route};
use crate::error::{Result, ScriptError};
use crate::package::FunctionId;
use crate::vm::frames::Frame;
use crate::vm::options::Message;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Says whether it has taken the call, which then does not run here.
pub(in crate::vm) type Router = dyn Fn(&mut NativeCall, FunctionId, Route) -> Result<bool> + Send + Sync;

#[derive(Default)]
pub(super) struct Network {
    router: Option<Arc<(BoundNative, Box<Router>)>>,
    /// The functions of whose skipping the sink has heard.
    skipped: FxHashSet<FunctionId>,
}

impl Machine<'_> {
    pub fn set_router(&mut self, router: Box<Router>) {
        // It sees a call as a native with a context would.
        let native =
            BoundNative { body: Arc::new(|_| Ok(())), plan: Default::default(), has_context: true, keeps_names: true };
        self.core.network.router = Some(Arc::new((native, router)));
    }

    /// # Safety
    ///
    /// The frame is the running one, and has run none of its function's own code. The register is room for its result.
    pub(super) unsafe fn offer_to_router(mut self, frame: Frame, result: Reg) -> Result<bool> {
        let Some(shared) = self.core.network.router.clone() else { return Ok(false) };
        let (native, router) = &*shared;
        let (program, schema) = (self.program, self.schema());
        // SAFETY: the frame is live.
        let id = unsafe { frame.entry() }.function;
        let roles = program.executable.rules().roles.as_ref();
        let Some(route) = roles.and_then(|roles| roles.route(schema, &schema.package[id])) else { return Ok(false) };
        let layout = program.image.call_layout(program.image.entry(id));
        let held = self.parts().handles.count();
        // SAFETY: the caller's promise.
        let mut call = unsafe { NativeCall::new(self.reborrow(), (native, layout), frame, result) };
        let outcome = router(&mut call, id, route);
        self.parts_mut().handles.release_from(held);
        outcome
    }
}

impl Core {
    #[cold]
    pub fn note_skipped(&mut self, function: FunctionId) -> Result<()> {
        if !self.network.skipped.insert(function) {
            return Ok(());
        }
        let path = self.heap.schema().package.function_path(function);
        let note =
            self.with_stack(ScriptError::new(format!("{path} did not run on a proxy, as it is not `simulated`")));
        (self.parts.output.sink)(Message::Skipped(&note))
    }
}
