//! The natives of `Engine` that have nothing to do with the level.

mod http;
mod json;
mod play_info;

use crate::schema::CONTROLLER_INFO;
use usc_derive::ScriptValue;
use usc_runtime::Registry;

#[derive(Default, PartialEq, ScriptValue)]
struct QWord {
    #[script(name = "A")]
    low: u32,
    #[script(name = "B")]
    high: u32,
}

#[derive(Default, PartialEq, ScriptValue)]
struct UniqueNetId {
    #[script(name = "Uid")]
    number: QWord,
}

pub(crate) fn register(registry: &mut Registry) {
    http::register(registry);
    json::register(registry);
    play_info::register(registry);
    registry.function("OnlineSubsystem.UniqueNetIdToString", |UniqueNetId { number }: UniqueNetId| {
        format!("0x{:08X}{:08X}", number.high, number.low)
    });
    registry.function("OnlineSubsystem.StringToUniqueNetId", |text: &str, id: &mut UniqueNetId| {
        let number = text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map(|number| id.number = QWord { low: number as u32, high: (number >> 32) as u32 }).is_some()
    });
    native!(registry, "PlayerController.GetPlayerControllerFromNetId", |engine, _, id: UniqueNetId| {
        Ok(engine.controllers().into_iter().find(|&controller| {
            let info = engine.get(controller, CONTROLLER_INFO);
            engine.is_a(controller, engine.schema.classes.player)
                && engine.get_named::<UniqueNetId>(info, "UniqueId") == id
        }))
    });
    // Its settings are all that there is of it.
    native!(registry, "Engine.GetEngine", |engine, _| {
        let class = engine.find_class("Engine.GameEngine");
        engine.defaults(class)
    });
}
