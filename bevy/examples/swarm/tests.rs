#[path = "../../tests/support/mod.rs"]
mod support;

use super::*;

const PATH: &str = "scripts/Swarm/Creep.uc";
const CREEP: &str = include_str!("scripts/Swarm/Creep.uc");

/// How far each creep has come.
fn distances(app: &mut App) -> Vec<f32> {
    app.world_mut().query::<&Position>().iter(app.world()).map(|position| position.0.x).collect()
}

fn assert_speed(app: &mut App, speed: f32) {
    let before = distances(app);
    app.update();
    let after = distances(app);
    assert_eq!(after.len(), CREEPS);
    assert!(before.iter().zip(after).all(|(before, after)| ((after - before) * 60.0 - speed).abs() < 1e-3));
}

#[test]
fn a_script_changes_while_they_all_run() {
    let files = [("scripts/usc.toml", &include_bytes!("scripts/usc.toml")[..]), (PATH, CREEP.as_bytes())];
    let (mut app, files) = support::app_with(&files);
    add_swarm(&mut app);
    let event = next_event(&mut app);
    assert!(matches!(event, ScriptEvent::Started), "{event:?}");
    assert_speed(&mut app, 2.0);

    files.change(PATH, &CREEP.replace("return 2.0;", "return Fast;"));
    let event = next_event(&mut app);
    assert!(matches!(&event, ScriptEvent::Refused(reason) if reason.contains("Fast")), "{event:?}");
    assert_speed(&mut app, 2.0);

    let before = distances(&mut app);
    files.change(PATH, &CREEP.replace("return 2.0;", "return 0.5;"));
    let event = next_event(&mut app);
    assert!(matches!(&event, ScriptEvent::Reloaded(restored) if restored.remarks().is_empty()), "{event:?}");
    assert!(before.iter().zip(distances(&mut app)).all(|(&before, after)| after > before));
    assert_speed(&mut app, 0.5);
}
