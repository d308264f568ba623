//! UE3's `NavigationHandle`. The navigation mesh is the whole floor, so a path is the straight way to its goal.

use crate::engine::Engine;
use crate::schema::*;
use crate::space::flat;
use usc_runtime::{Object, Registry, Vector};

pub(super) fn register(registry: &mut Registry) {
    for (path, list, next) in [
        ("NavigationHandle.AddPathConstraint", "PathConstraintList", "NextConstraint"),
        ("NavigationHandle.AddGoalEvaluator", "PathGoalList", "NextEvaluator"),
        ("Pawn.AddPathConstraint", "PathConstraintList", "NextConstraint"),
        ("Pawn.AddGoalEvaluator", "PathGoalList", "NextEvaluator"),
    ] {
        native!(registry, path, |engine, this, item: Object| {
            let first: Object = engine.get_named(this, list);
            if !engine.is_same(first, item) {
                engine.set_named(item, next, first)?;
            }
            engine.set_named(this, list, item)
        });
    }
    for path in ["NavigationHandle.ClearConstraints", "Pawn.ClearConstraints"] {
        native!(registry, path, |engine, this| {
            ["PathConstraintList", "PathGoalList"]
                .iter()
                .try_for_each(|list| engine.set_named(this, list, Object::NONE))
        });
    }
    for path in
        ["WorldInfo.GetNavMeshPathConstraintFromCache(..)", "WorldInfo.GetNavMeshPathGoalEvaluatorFromCache(..)"]
    {
        native!(registry, path, |engine, this, class: usc_runtime::Class| engine.new_object(class, this, Object::NONE));
    }
    native!(registry, "NavigationHandle.FindPath(..)", |engine, this| {
        // An evaluator that names no goal, such as one for a random place, finds no path.
        let evaluator = engine.get_named(this, "PathGoalList");
        let actor: Object = engine.get_named(evaluator, "GoalActor");
        let has_point = !evaluator.is_none() && engine.has_variable::<Vector>(evaluator, "Goal")?;
        let goal = if actor.is_none() { engine.get_named(evaluator, "Goal") } else { engine.get(actor, LOCATION) };
        engine.set_named(this, "FinalDestination", BasedPosition::at(goal))?;
        engine.notify(this, "ClearConstraints", ()).map(|()| has_point || !actor.is_none())
    });
    native!(registry, "NavigationHandle.SetFinalDestination", |engine, this, goal: Vector| {
        engine.set_named(this, "FinalDestination", BasedPosition::at(goal)).map(|()| true)
    });
    native!(registry, "NavigationHandle.GetNextMoveLocation", |engine, this, next: &mut Vector, near_enough: f32| {
        *next = engine.get_named::<BasedPosition>(this, "FinalDestination").position;
        let walker = engine.walker_of(this)?;
        Ok(flat(*next - engine.get(walker, LOCATION)).size() > near_enough)
    });
    native!(registry, "NavigationHandle.PointReachable(..)", |engine, this, goal: Vector| {
        let walker = engine.walker_of(this)?;
        let start = engine.get(walker, LOCATION);
        Ok(engine.is_clear(start, goal))
    });
    native!(registry, "NavigationHandle.ActorReachable", |engine, this, goal: Object| {
        let walker = engine.walker_of(this)?;
        let (start, end) = (engine.get(walker, LOCATION), engine.get(goal, LOCATION));
        Ok(!goal.is_none() && engine.is_clear(start, end))
    });
    native!(registry, "NavigationHandle.LineCheck(..)", |engine, _, start: Vector, end: Vector| Ok(
        engine.is_clear(start, end)
    ));
}

impl Engine<'_, '_> {
    /// A handle belongs to a controller, or to the actor that walks.
    fn walker_of(&mut self, handle: Object) -> crate::Result<Object> {
        let owner = self.outer_of(handle)?;
        Ok(self.get(owner, PAWN).or(owner))
    }
}
