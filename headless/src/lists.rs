//! The level's lists of pawns, controllers and navigation points, a pawn's inventory, and their iterators.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Class, Object, Registry, Vector};

/// A script can make a ring, so a walk along a list gives up at a length that no real one has.
const MAX_LINKS: usize = u16::MAX as usize;

/// The level's variable for the first actor, and each actor's for the next.
type List = [Var<Object>; 2];

const PAWNS: List = [PAWN_LIST, NEXT_PAWN];
const CONTROLLERS: List = [CONTROLLER_LIST, NEXT_CONTROLLER];
const NAVIGATION_POINTS: List = [NAVIGATION_POINT_LIST, NEXT_NAVIGATION_POINT];

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Pawn.AddPawn", |engine, this| engine.join(PAWNS, this));
    native!(registry, "Pawn.RemovePawn", |engine, this| engine.leave(PAWNS, this));
    native!(registry, "Controller.AddController", |engine, this| engine.join(CONTROLLERS, this));
    native!(registry, "Controller.RemoveController", |engine, this| engine.leave(CONTROLLERS, this));
    for (path, list) in
        [("WorldInfo.AllControllers", CONTROLLERS), ("WorldInfo.AllNavigationPoints", NAVIGATION_POINTS)]
    {
        native!(registry, path, |engine, _, cursor: &mut i32, class: Class, found: &mut Object| {
            Ok(engine.step_along(list, cursor, class, found, None))
        });
    }
    for (path, list) in [("WorldInfo.AllPawns", PAWNS), ("WorldInfo.RadiusNavigationPoints", NAVIGATION_POINTS)] {
        native!(registry, path, |engine,
                                 _,
                                 cursor: &mut i32,
                                 class: Class,
                                 found: &mut Object,
                                 center: Vector,
                                 radius: f32| {
            Ok(engine.step_along(list, cursor, class, found, (radius > 0.0).then_some((center, radius))))
        });
    }
    native!(
        registry,
        "InventoryManager.InventoryActors",
        |engine, this, cursor: &mut i32, class: Class, found: &mut Object| {
            let first = engine.get_named(this, "InventoryChain");
            let items = engine.chain(first, NEXT_ITEM);
            Ok(engine.step_through(items, cursor, class, found))
        }
    );
    native!(registry, "ZoneInfo.ZoneActors", |engine, this, cursor: &mut i32, class: Class, found: &mut Object| {
        loop {
            *found = if engine.is_level(this) { engine.next_actor(cursor) } else { Object::NONE };
            if found.is_none() || engine.is_a(*found, class) {
                return Ok(!found.is_none());
            }
        }
    });
}

impl Engine<'_, '_> {
    /// An object, the one that its variable refers to, and so on.
    pub fn chain(&mut self, first: Object, next: Var<Object>) -> Vec<Object> {
        let links = std::iter::successors(Some(first), |&link| Some(self.get(link, next)));
        links.take_while(|link| !link.is_none()).take(MAX_LINKS).collect()
    }

    /// Whether `wanted` is in that chain.
    pub fn leads_to(&mut self, mut link: Object, next: Var<Object>, wanted: Object) -> bool {
        for _ in 0..MAX_LINKS {
            if link.is_none() || self.is_same(link, wanted) {
                return !link.is_none();
            }
            link = self.get(link, next);
        }
        false
    }

    fn members(&mut self, [first, next]: List) -> Vec<Object> {
        let first = self.get(self.level, first);
        self.chain(first, next)
    }

    /// In UE1 these are the pawns.
    pub fn controllers(&mut self) -> Vec<Object> {
        self.members(if self.is_ue1() { PAWNS } else { CONTROLLERS })
    }

    pub fn navigation_points(&mut self) -> Vec<Object> {
        self.members(NAVIGATION_POINTS)
    }

    /// The newest comes first.
    fn join(&mut self, [first, next]: List, actor: Object) -> Result<()> {
        let head = self.get(self.level, first);
        if !self.leads_to(head, next, actor) {
            self.set(actor, next, head)?;
            self.set(self.level, first, actor)?;
        }
        Ok(())
    }

    /// The actor keeps its own link, for a loop that is at it.
    fn leave(&mut self, [first, next]: List, actor: Object) -> Result<()> {
        let after = self.get(actor, next);
        let (mut holder, mut variable) = (self.level, first);
        for _ in 0..MAX_LINKS {
            let link = self.get(holder, variable);
            if link.is_none() {
                break;
            } else if self.is_same(link, actor) {
                return self.set(holder, variable, after);
            }
            (holder, variable) = (link, next);
        }
        Ok(())
    }

    pub fn join_pawns(&mut self, pawn: Object) -> Result<()> {
        self.join(PAWNS, pawn)
    }

    pub fn join_controllers(&mut self, controller: Object) -> Result<()> {
        self.join(CONTROLLERS, controller)
    }

    /// Does nothing for another kind of actor.
    pub fn join_navigation_points(&mut self, actor: Object) -> Result<()> {
        if self.is_a(actor, self.schema.classes.navigation_point) {
            self.join(NAVIGATION_POINTS, actor)
        } else {
            Ok(())
        }
    }

    pub fn leave_lists(&mut self, actor: Object) -> Result<()> {
        let classes = &self.schema.classes;
        for (class, list) in
            [(classes.pawn, PAWNS), (classes.controller, CONTROLLERS), (classes.navigation_point, NAVIGATION_POINTS)]
        {
            if self.is_a(actor, class) {
                self.leave(list, actor)?;
            }
        }
        Ok(())
    }

    /// One step of an iterator over a list. The cursor is the last actor, and the list runs from the newest to the oldest,
    /// so it can go on even if that actor has been destroyed.
    fn step_along(
        &mut self,
        [first, next]: List,
        cursor: &mut i32,
        class: Class,
        found: &mut Object,
        sphere: Option<(Vector, f32)>,
    ) -> bool {
        let last = self.find_actor(cursor.cast_unsigned());
        *found = if last.is_none() { self.get(self.level, first) } else { self.get(last, next) };
        for _ in 0..MAX_LINKS {
            if found.is_none() {
                break;
            }
            if let Some(id) = self.id(*found).filter(|&id| *cursor == 0 || id < cursor.cast_unsigned())
                && self.is_a(*found, class)
                && sphere.is_none_or(|(center, radius)| (self.get(*found, LOCATION) - center).size() <= radius)
            {
                *cursor = id.cast_signed();
                return true;
            }
            *found = self.get(*found, next);
        }
        false
    }

    /// One step of an iterator over actors that may change meanwhile. It gives them in the order of spawning.
    pub fn step_through(&mut self, actors: Vec<Object>, cursor: &mut i32, class: Class, found: &mut Object) -> bool {
        let fitting = actors.into_iter().filter(|&actor| self.is_a(actor, class));
        let ids = fitting.filter_map(|actor| self.id(actor)).filter(|&id| id > cursor.cast_unsigned());
        let id = ids.min().unwrap_or(0);
        (*cursor, *found) = (id.cast_signed(), self.find_actor(id));
        id != 0
    }
}
