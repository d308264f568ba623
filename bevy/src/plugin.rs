//! The plugin, and its systems, which take up new scripts and tick.

use crate::actors::{Ties, follow_actors, follow_entities};
use crate::loader::{Build, ScriptLoader, Scripts};
use crate::vm::{VmSlot, enter, slot, with_vm};
use bevy_app::{App, Plugin, Update};
use bevy_asset::{AssetApp, AssetPath, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;
use std::sync::Arc;
use std::time::Duration;
use usc_runtime::{Options, Registry, Restored, ScriptError, Vm};

/// The length of a tick in an app with no `TimePlugin`.
const DEFAULT_TICK: Duration = Duration::from_nanos(16_666_667);

type Configure = Arc<dyn Fn(Options) -> Options + Send + Sync>;

/// Runs one program's scripts. Add it after Bevy's `AssetPlugin`.
pub struct ScriptPlugin {
    path: AssetPath<'static>,
    registry: Registry,
    configure: Configure,
    schedule: InternedScheduleLabel,
}

impl ScriptPlugin {
    /// For the [`Scripts`] at this path among the assets, with these natives.
    pub fn new(path: impl Into<AssetPath<'static>>, registry: Registry) -> ScriptPlugin {
        ScriptPlugin { path: path.into(), registry, configure: Arc::new(|it| it), schedule: Update.intern() }
    }

    /// Changes the VM's options, which at first have the project's settings and write to Bevy's log.
    pub fn options(self, configure: impl Fn(Options) -> Options + Send + Sync + 'static) -> ScriptPlugin {
        ScriptPlugin { configure: Arc::new(configure), ..self }
    }

    /// Ticks in another schedule than `Update`, such as `FixedUpdate`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> ScriptPlugin {
        ScriptPlugin { schedule: schedule.intern(), ..self }
    }
}

/// The set in which the scripts tick.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScriptSystems;

/// What has happened to the scripts. Each is in the log too.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum ScriptEvent {
    /// The VM is there.
    Started,
    /// It goes on in changed scripts.
    Reloaded(Restored),
    /// The scripts cannot be read, compiled or taken up, for this reason. Any older ones go on.
    Refused(String),
    /// An event or some state code has ended in an error.
    #[non_exhaustive]
    Failed {
        /// That of the actor to which it is owed.
        entity: Option<Entity>,
        /// What went wrong.
        error: ScriptError,
    },
}

#[derive(Resource)]
struct Driver {
    scripts: Handle<Scripts>,
    configure: Configure,
    /// The last that was tried.
    build: Option<Arc<Result<Build, String>>>,
    has_reported_load: bool,
    /// A script that fails does so in every frame, and the log needs that once.
    last_logged: String,
}

impl Plugin for ScriptPlugin {
    fn build(&self, app: &mut App) {
        let server = app.world().get_resource::<AssetServer>().expect("add AssetPlugin before ScriptPlugin").clone();
        app.init_asset::<Scripts>().register_asset_loader(ScriptLoader {
            registry: self.registry.clone(),
            #[cfg(feature = "compiler")]
            server: server.clone(),
        });
        let driver = Driver {
            scripts: server.load(self.path.clone()),
            configure: Arc::clone(&self.configure),
            build: None,
            has_reported_load: false,
            last_logged: String::new(),
        };
        app.insert_resource(driver).init_resource::<VmSlot>().init_resource::<Ties>().add_message::<ScriptEvent>();
        app.add_systems(self.schedule, (take_up_scripts, tick).chain().in_set(ScriptSystems));
    }
}

fn take_up_scripts(world: &mut World) {
    let driver = world.resource::<Driver>();
    let Some(Scripts(build)) = world.resource::<Assets<Scripts>>().get(&driver.scripts) else {
        if let LoadState::Failed(error) = world.resource::<AssetServer>().load_state(&driver.scripts)
            && !std::mem::replace(&mut world.resource_mut::<Driver>().has_reported_load, true)
        {
            world.write_message(ScriptEvent::Refused(error.to_string()));
        }
        return;
    };
    if driver.build.as_ref().is_some_and(|tried| Arc::ptr_eq(tried, build)) {
        return;
    }
    let build = Arc::clone(build);
    world.resource_mut::<Driver>().build = Some(Arc::clone(&build));
    let outcome =
        (*build).as_ref().map_err(String::clone).and_then(|it| run(world, it).map_err(|error| error.to_string()));
    world.write_message(outcome.unwrap_or_else(|reason| {
        tracing::error!("the scripts are refused:\n{reason}");
        ScriptEvent::Refused(reason)
    }));
}

/// Starts the VM, or moves it to this build.
fn run(world: &mut World, build: &Build) -> crate::Result<ScriptEvent> {
    let configure = Arc::clone(&world.resource::<Driver>().configure);
    if let Some(empty @ None) = slot(world) {
        *empty =
            Some(Vm::new(&build.program, configure(Options::default().settings(build.settings.clone()).sink(log)))?);
        tracing::info!("the scripts have started");
        return Ok(ScriptEvent::Started);
    }
    let restored = with_vm(world, |vm| vm.reload(&build.program).map_err(|error| ScriptError::new(error.to_string())))?;
    tracing::info!("the scripts are reloaded: {}", restored.fit());
    for remark in restored.remarks() {
        tracing::info!("{remark}");
    }
    world.resource_mut::<Driver>().last_logged.clear();
    Ok(ScriptEvent::Reloaded(restored))
}

fn log(message: usc_runtime::Message) -> crate::Result<()> {
    match message {
        usc_runtime::Message::Log { text, .. } => tracing::info!(target: "script", "{text}"),
        usc_runtime::Message::Warning(warning) => tracing::warn!(target: "script", "{warning}"),
        _ => {}
    }
    Ok(())
}

fn tick(world: &mut World) {
    if slot(world).is_none_or(|vm| vm.is_none()) {
        return;
    }
    let elapsed = world.get_resource::<Time>().map_or(DEFAULT_TICK, Time::delta);
    let mut step = |run: &dyn Fn(&mut World) -> crate::Result<()>| {
        if let Err(error) = run(world) {
            report(world, &error, None);
        }
    };
    step(&|world| enter(world, follow_entities));
    step(&|world| with_vm(world, |vm| vm.tick(elapsed)));
    step(&|world| enter(world, follow_actors));
}

/// `entity` is that of an error that names no actor.
pub(crate) fn report(world: &mut World, error: &ScriptError, entity: Option<Entity>) {
    let text = error.to_string();
    let mut driver = world.resource_mut::<Driver>();
    if driver.last_logged != text {
        tracing::error!(target: "script", "{text}");
        driver.last_logged = text;
    }
    for error in [error].into_iter().chain(error.others()) {
        let entity = error.actor_id().and_then(|id| world.resource::<Ties>().entity(id)).or(entity);
        world.write_message(ScriptEvent::Failed { entity, error: error.clone() });
    }
}
