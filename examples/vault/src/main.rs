//! Take the coins and keep out of the guards' sight. The arrow keys move.
//!
//! With a file name as its argument, it plays itself for a second, saves a screenshot there and ends.

mod natives;
mod room;

use macroquad::prelude::*;
use natives::TICK_SECONDS;
use room::{BODY_RADIUS, Room, SIZE, WALLS};
use std::error::Error;
use std::time::Duration;
use usc_runtime::{Context, Message, Options, Package, Program, ScriptError, Vector, Vm};

const SCRIPTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scripts.usp"));
const DEMO_TICKS: u32 = 62;

fn window() -> Conf {
    Conf {
        window_title: "Vault".to_owned(),
        window_width: SIZE.x as i32,
        window_height: SIZE.y as i32,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play(std::env::args().nth(1)).await {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

async fn play(screenshot: Option<String>) -> Result<(), Box<dyn Error>> {
    let program = Program::load(Package::from_bytes(SCRIPTS)?, &natives::registry())?;
    let mut vm = Vm::new(&program, Options::default().sink(print))?;
    vm.enter(|context| usc_stdlib::spawn(context, context.find_class("Watch")).map(drop))?;
    if let Some(path) = screenshot {
        (0..DEMO_TICKS).try_for_each(|_| advance(&mut vm, Vector::new(1.0, 0.0, 0.0)))?;
        vm.enter(draw)?;
        get_screen_data().export_png(&path);
        return Ok(());
    }
    let mut unplayed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        unplayed = f32::min(unplayed + get_frame_time(), 0.25);
        while unplayed >= TICK_SECONDS {
            advance(&mut vm, Vector::new(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down), 0.0))?;
            unplayed -= TICK_SECONDS;
        }
        vm.enter(draw)?;
        next_frame().await;
    }
    Ok(())
}

fn print(message: Message) -> Result<(), ScriptError> {
    match message {
        Message::Log { text, .. } => println!("{text}"),
        Message::Warning(warning) => eprintln!("warning: {warning}"),
        _ => {}
    }
    Ok(())
}

fn advance(vm: &mut Vm, direction: Vector) -> Result<(), ScriptError> {
    vm.enter(|context| context.state::<Room>().map(|room| room.move_thief(direction, TICK_SECONDS)))?;
    vm.tick(Duration::from_secs_f32(TICK_SECONDS))
}

fn draw(context: &mut Context) -> Result<(), ScriptError> {
    clear_background(Color::from_hex(0x20242C));
    let class = context.find_class("Guard");
    let mut cursor = 0;
    while let Some(actor) = Some(context.next_actor(&mut cursor)).filter(|actor| !actor.is_none()) {
        if context.is_child_of(context.class_of(actor)?, class) {
            let (at, sight): (Vector, f32) = (context.get(actor, "Location")?, context.get(actor, "Sight")?);
            let state = context.state_stack(actor)?.next().map_or("", |state| context.text(state));
            let color = if state == "Chasing" { RED } else { SKYBLUE };
            draw_circle_lines(at.x, at.y, sight, 1.0, Color::from_hex(0x3A4250));
            draw_circle(at.x, at.y, BODY_RADIUS, color);
            draw_text(state, at.x - 36.0, at.y - 20.0, 18.0, color);
        }
    }
    for [x, y, width, height] in WALLS {
        draw_rectangle(x, y, width, height, GRAY);
    }
    let room = context.state::<Room>()?;
    for coin in &room.coins {
        draw_circle(coin.x, coin.y, 6.0, GOLD);
    }
    draw_circle(room.thief.x, room.thief.y, BODY_RADIUS, GREEN);
    let goal = if room.coins.is_empty() {
        "The vault is empty!".to_owned()
    } else {
        format!("Coins left: {}", room.coins.len())
    };
    draw_text(format!("{goal}   Caught: {}", room.times_caught), 12.0, 24.0, 24.0, WHITE);
    Ok(())
}
