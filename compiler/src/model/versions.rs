//! Which version of a function the engines' compilers find from a state, as they do for `Super`.

use super::Model;
use crate::limits::MAX_STATE_DEPTH;
use crate::syntax::Symbol;
use usc_format::package::{FunctionId, StateId};

/// A function, or the empty one that `ignores` puts in its place.
#[derive(Clone, Copy)]
pub struct Version {
    pub function: FunctionId,
    /// The state that ignores it.
    pub stand_in: Option<StateId>,
}

impl From<FunctionId> for Version {
    fn from(function: FunctionId) -> Version {
        Version { function, stand_in: None }
    }
}

impl Model {
    /// An ancestor's state of the same name, or else the one that it extends.
    pub fn parent_state(&self, id: StateId) -> Option<StateId> {
        let state = &self[id];
        let inherited = self[state.class].parent.and_then(|parent| self.scopes.states.get(parent, state.name.symbol));
        inherited.or_else(|| self.scopes.states.get(state.class, state.parent.as_ref()?.symbol)).filter(|&it| it != id)
    }

    /// The state, its parent, and so on.
    pub fn parent_states(&self, id: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(id), |&state| self.parent_state(state)).take(MAX_STATE_DEPTH)
    }

    /// The nearest in a state and its parents. A probe function has no stand-in, since `ignores` clears a bit for it.
    pub fn version_in_states(&self, id: StateId, name: Symbol, is_probe: bool) -> Option<Version> {
        self.parent_states(id).find_map(|id| {
            let (class, state) = (self[id].class, Some(self[id].name.symbol));
            let own = self.scopes.functions.get(class, (state, name)).filter(|&own| self[own].state == Some(id));
            own.map(Version::from).or_else(|| {
                self[id].ignores.iter().find(|it| it.symbol == name && !is_probe)?;
                Some(Version { function: self.find_function(class, state, name)?, stand_in: Some(id) })
            })
        })
    }
}
