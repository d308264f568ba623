//! The event with which a script brings an old save up to date.

use super::Restored;
use crate::heap::StoredObject;
use crate::vm::host::Vm;

/// UE2's actors have it for the same purpose, so no script uses the name for another.
const EVENT: &str = "PostLoadSavedGame";

impl Vm {
    /// Nothing has been collected since the objects were loaded.
    pub(super) fn announce_load<'a>(
        &mut self,
        objects: impl Iterator<Item = &'a StoredObject>,
        restored: &mut Restored,
    ) {
        let mut machine = self.instance.machine();
        let (heap, parts) = machine.split();
        let Some(event) = parts.names.declared().find(EVENT) else { return };
        let held = parts.handles.count();
        let listeners =
            objects.map(|it| it.get(heap)).filter(|it| it.dispatch().handler(&heap.schema().package, event).is_some());
        for listener in Vec::from_iter(listeners.map(|object| parts.handles.hold(Some(object)))) {
            let outcome =
                self.enter(
                    |context| if context.is_removed(listener)? { Ok(()) } else { context.notify(listener, EVENT, ()) },
                );
            let Err(error) = outcome else { continue };
            let place = error.location().map_or(String::new(), |(file, line)| format!(" at {file}:{line}"));
            let remark = format!("{EVENT} failed{place}: {}", error.message());
            restored.has_losses = true;
            if !restored.remarks.contains(&remark) {
                restored.remarks.push(remark);
            }
        }
        self.instance.parts_mut().handles.release_from(held);
    }
}
