//! The call hierarchy. An item is found again by the place of its name.

use super::requests::Handler;
use super::translation::Translator;
use lsp_types::*;
use usc_compiler::editor::{Calls, Cursor, Program};

impl Handler<'_, '_> {
    pub fn callable(&mut self, place: &TextDocumentPositionParams) -> Option<Vec<CallHierarchyItem>> {
        let item = self.at(place, |program, cursor, translator| translator.call_item(program.callable_at(cursor)?))?;
        Some(vec![self.with_project(item)])
    }

    pub fn incoming_calls(&mut self, item: &CallHierarchyItem) -> Option<Vec<CallHierarchyIncomingCall>> {
        let calls = self.calls(item, true)?.into_iter();
        Some(calls.map(|(from, from_ranges)| CallHierarchyIncomingCall { from, from_ranges }).collect())
    }

    pub fn outgoing_calls(&mut self, item: &CallHierarchyItem) -> Option<Vec<CallHierarchyOutgoingCall>> {
        let calls = self.calls(item, false)?.into_iter();
        Some(calls.map(|(to, from_ranges)| CallHierarchyOutgoingCall { to, from_ranges }).collect())
    }

    /// Two mods can share a game, so an item remembers in which project it was found.
    fn with_project(&self, item: CallHierarchyItem) -> CallHierarchyItem {
        CallHierarchyItem { data: self.root.as_ref().and_then(|root| root.to_str()).map(Into::into), ..item }
    }

    fn calls(&mut self, item: &CallHierarchyItem, are_incoming: bool) -> Option<Vec<(CallHierarchyItem, Vec<Range>)>> {
        self.root = item.data.as_ref().and_then(|root| root.as_str()).map(Into::into);
        let file = TextDocumentIdentifier::new(item.uri.clone());
        let ask = |program: &Program, cursor: Cursor<'_>, translator: &mut Translator<'_>| {
            let all = if are_incoming { program.incoming_calls(cursor) } else { program.outgoing_calls(cursor) };
            let translate = |Calls { other, places }| {
                // The ranges are in the caller's file, so those in a file that it includes are left out.
                let caller = if are_incoming { other.location.path() } else { cursor.path };
                let ranges = places.iter().filter(|it| it.path() == caller).map(|it| translator.range(it)).collect();
                Some((translator.call_item(other)?, ranges))
            };
            Some(Vec::from_iter(all.into_iter().filter_map(translate)))
        };
        let found = self.at(&TextDocumentPositionParams::new(file, item.selection_range.start), ask)?;
        Some(found.into_iter().map(|(other, ranges)| (self.with_project(other), ranges)).collect())
    }
}
