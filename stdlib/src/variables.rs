//! What the natives of actors use of `Actor`, found once for each program.
//!
//! A game's own `Actor` has other variables than ours, so one that is missing reads as zero, and is not written.

use crate::Result;
use usc_runtime::{Class, Context, Name, Object, Rotator, ScriptValue, Variable, Vector};

/// Those of all generations, in order. Only the ones that `Actor` declares are events.
const BIRTH_EVENTS: [&str; 6] =
    ["Spawned", "PreBeginPlay", "BeginPlay", "PostBeginPlay", "SetInitialState", "PostNetBeginPlay"];
/// A server of UE1 calls these, whatever `Actor` declares.
const UE1_BIRTH_EVENTS: [&str; 5] = ["Spawned", "PreBeginPlay", "BeginPlay", "PostBeginPlay", "SetInitialState"];

/// A variable of each of some classes that has it.
pub(crate) struct Var<T>(Vec<Variable<T>>);

impl<T: ScriptValue + Clone> Var<T> {
    pub fn find(context: &Context, classes: &[Class], name: &str) -> Var<T> {
        Var(classes.iter().filter_map(|&class| Variable::find(context, class, name)).collect())
    }

    /// `None` if the object is `None`, or lacks the variable.
    #[inline]
    pub fn try_get(&self, context: &mut Context, object: Object) -> Result<Option<T>> {
        self.0.iter().find_map(|variable| variable.get(context, object).transpose()).transpose()
    }

    #[inline]
    pub fn get(&self, context: &mut Context, object: Object) -> Result<T> {
        self.try_get(context, object).map(Option::unwrap_or_default)
    }

    #[inline]
    pub fn set(&self, context: &mut Context, object: Object, value: T) -> Result<()> {
        self.0.iter().try_for_each(|variable| variable.set(context, object, value.clone()).map(drop))
    }
}

/// The natives bind to a class `Actor` in any package.
pub(crate) fn actor_classes(context: &Context) -> Vec<Class> {
    context.classes().filter(|&class| context.text(context.class_name(class)).eq_ignore_ascii_case("Actor")).collect()
}

macro_rules! actors {
    ($($field:ident: $ty:ty = $name:literal,)*) => {
        pub(crate) struct Actors {
            /// `Engine.Actor`.
            pub class: Class,
            pub birth_events: Vec<&'static str>,
            $(pub $field: Var<$ty>,)*
        }

        impl Actors {
            #[inline]
            pub fn of<'a>(context: &Context<'a>) -> &'a Actors {
                context.per_program(|context| {
                    let (class, classes) = (context.find_class("Engine.Actor"), actor_classes(context));
                    let birth_events = birth_events(context, class);
                    Actors { class, birth_events, $($field: Var::find(context, &classes, $name),)* }
                })
            }
        }
    };
}

actors! {
    location: Vector = "Location",
    rotation: Rotator = "Rotation",
    tag: Name = "Tag",
    owner: Object = "Owner",
    children: Vec<Object> = "Children",
    instigator: Object = "Instigator",
    creation_time: f32 = "CreationTime",
    collision_radius: f32 = "CollisionRadius",
    is_hidden: bool = "bHidden",
    is_tick_disabled: bool = "bTickIsDisabled",
    is_static: bool = "bStatic",
    is_undeletable: bool = "bNoDelete",
    is_net_temporary: bool = "bNetTemporary",
    is_pending_delete: bool = "bPendingDelete",
    is_deleted: bool = "bDeleteMe",
}

fn birth_events(context: &Context, actor: Class) -> Vec<&'static str> {
    if context.follows_ue1() {
        return UE1_BIRTH_EVENTS.into();
    }
    BIRTH_EVENTS.into_iter().filter(|event| context.has_function(actor, event)).collect()
}
