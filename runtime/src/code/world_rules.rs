//! How a program's world differs by its engine, and the variables and events of its `Actor` that the world uses.
//!
//! All of it is found once, when the program is loaded, so a tick looks nothing up by its text.

use super::{KnownField, Roles};
use crate::names::Names;
use crate::package::{Base, ClassId, FieldId, Function, Generation, NameId, Shape, Type};
use crate::schema::Schema;

/// The one timer of an older engine's actor is three variables, which scripts read and write.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimerFields {
    pub rate: KnownField,
    pub counter: KnownField,
    pub loops: KnownField,
}

/// A variable of `Actor` whose use the world has to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watched {
    /// A write can give the actor something to count in its turn.
    Counter,
    /// A write changes who owns whom.
    Owner,
    /// It has to be brought up to date before any use.
    Children,
}

impl Watched {
    #[inline]
    pub fn minds(self, writes: bool) -> bool {
        writes || self == Watched::Children
    }
}

/// When a reference to a destroyed actor becomes `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Forgetting {
    #[default]
    Never,
    /// At the end of a tick, once enough actors have been destroyed.
    InBatches,
    /// Whenever it is read. The batches then only free the memory.
    AtOnce,
    /// At the end of a tick, at a fixed interval.
    Periodically,
}

/// A name is `None` if the program has no such function.
#[derive(Debug, Default)]
pub(crate) struct WorldRules {
    pub follows_ue1: bool,
    pub forgetting: Forgetting,
    pub actor: Option<ClassId>,
    pub roles: Option<Roles>,
    pub life_span: Option<KnownField>,
    pub timer: Option<TimerFields>,
    pub owner: Option<KnownField>,
    pub children: Option<KnownField>,
    /// The functions that `Disable` also keeps scripts from calling.
    pub probes: Vec<NameId>,
    pub tick_event: NameId,
    pub timer_event: NameId,
    pub expired_event: NameId,
    pub begin_state_event: NameId,
    pub end_state_event: NameId,
    /// What `new` calls on its object.
    pub created_event: NameId,
    pub destroy: NameId,
    pub auto: NameId,
}

impl WorldRules {
    pub fn new(schema: &Schema, names: &Names) -> WorldRules {
        let package = &schema.package;
        let conventions = package.conventions;
        let follows_ue1 = conventions.follows_ue1();
        let follows_ue2 = conventions.generation == Generation::Ue2 && !conventions.is_unmeasured;
        let name = |text| names.find(text).unwrap_or_default();

        let mut namesakes = schema.members.classes_named(name("Actor")).iter().copied();
        let actor = namesakes.find(|&class| package[class].package == name("Engine"));
        let field = |text, ty| {
            let id = schema.members.variable(actor?, name(text)).filter(|&id| package[id].ty == ty)?;
            Some(KnownField::new(schema, actor?, id))
        };
        let typed = |text, base| field(text, Type::of(base));
        let timer = || {
            Some(TimerFields {
                rate: typed("TimerRate", Base::Float)?,
                counter: typed("TimerCounter", Base::Float)?,
                loops: typed("bTimerLoop", Base::Bool)?,
            })
        };
        let followed = match (follows_ue1, follows_ue2) {
            (true, _) => Generation::Ue1,
            (_, true) => Generation::Ue2,
            _ => Generation::Ue3,
        };
        let created = name("Created");
        let has_created = schema.members.functions(schema.hierarchy.root).iter().any(|&it| package[it].name == created);

        WorldRules {
            follows_ue1,
            forgetting: match conventions.generation {
                _ if !conventions.has_own_core => Forgetting::Never,
                Generation::Ue1 => Forgetting::InBatches,
                Generation::Ue2 => Forgetting::AtOnce,
                Generation::Ue3 => Forgetting::Periodically,
            },
            actor,
            roles: actor.and_then(|actor| Roles::find(schema, names, actor)),
            life_span: typed("LifeSpan", Base::Float),
            timer: timer().filter(|_| follows_ue1 || follows_ue2),
            owner: actor.and_then(|actor| typed("Owner", Base::Object(actor))),
            children: actor
                .and_then(|actor| field("Children", Type { base: Base::Object(actor), shape: Shape::Dynamic })),
            probes: followed.probes().filter_map(|probe| names.find(probe)).collect(),
            tick_event: name("Tick"),
            timer_event: name("Timer"),
            begin_state_event: name("BeginState"),
            end_state_event: name("EndState"),
            expired_event: if follows_ue1 { name("Expired") } else { NameId::NONE },
            created_event: if follows_ue2 && has_created { created } else { NameId::NONE },
            destroy: name("Destroy"),
            auto: name("Auto"),
        }
    }

    #[inline]
    pub fn is_actor(&self, schema: &Schema, class: ClassId) -> bool {
        self.actor.is_some_and(|actor| schema.hierarchy.descends(class, actor))
    }

    pub fn is_probe(&self, function: &Function) -> bool {
        self.probes.contains(&function.name)
    }

    #[inline]
    pub fn watched(&self, field: FieldId) -> Option<Watched> {
        let is = |known: Option<&KnownField>| known.is_some_and(|known| known.id() == field);
        match () {
            () if is(self.life_span.as_ref()) || is(self.timer.as_ref().map(|it| &it.rate)) => Some(Watched::Counter),
            () if is(self.owner.as_ref()) => Some(Watched::Owner),
            () if is(self.children.as_ref()) => Some(Watched::Children),
            () => None,
        }
    }
}
