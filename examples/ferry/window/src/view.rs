//! Draws the stage, the line and the menu.

use crate::art;
use crate::game::Game;
use macroquad::prelude::*;
use usc_stdlib::story::{Choice, Prompt};

pub const SIZE: Vec2 = vec2(960.0, 540.0);

const KEYS: &str = "Enter: go on   Tab: skip what you have read   PgUp: back   F2: language   F5: save   F9: load";
const BOX: Rect = Rect { x: 30.0, y: 400.0, w: 900.0, h: 120.0 };
const TEXT_SIZE: u16 = 32;
const PANEL: Color = Color::new(0.04, 0.06, 0.11, 0.88);
const PAPER: Color = Color::from_hex(0xF2EBDD);
const FADED: Color = Color::from_hex(0x8A93A6);

pub fn draw(game: &Game) {
    let stage = game.player.stage();
    art::background(stage.get("Background").unwrap_or_default());
    if let Some(portrait) = stage.get("Portrait") {
        art::portrait(portrait, vec2(220.0, 215.0));
    }
    draw_text(KEYS, 14.0, 22.0, 16.0, FADED);
    draw_text(&game.notice, 14.0, 44.0, 16.0, GOLD);
    draw_rectangle(BOX.x, BOX.y, BOX.w, BOX.h, PANEL);
    if game.has_ended {
        return draw_wrapped("The end. Enter starts again.", FADED);
    }
    if let Some(line) = game.line() {
        draw_text(line.speaker.as_deref().unwrap_or_default(), BOX.x + 20.0, BOX.y + 32.0, TEXT_SIZE.into(), GOLD);
        draw_wrapped(&line.text, PAPER);
    }
    match game.player.prompt() {
        Some(Prompt::Menu(choices)) => draw_menu(choices, game),
        Some(Prompt::Input(input)) if game.typed.is_empty() => draw_button(choice_box(0, 1), &input.value, FADED),
        Some(Prompt::Input(_)) => draw_button(choice_box(0, 1), &format!("{}_", game.typed), PAPER),
        _ => {}
    }
}

fn draw_wrapped(text: &str, color: Color) {
    let mut at = BOX.point() + vec2(20.0, 68.0);
    for word in text.split_inclusive(' ') {
        let width = measure_text(word, None, TEXT_SIZE, 1.0).width;
        if at.x + width > BOX.right() - 20.0 {
            at = vec2(BOX.x + 20.0, at.y + 32.0);
        }
        draw_text(word, at.x, at.y, TEXT_SIZE.into(), color);
        at.x += width;
    }
}

fn draw_menu(choices: &[Choice], game: &Game) {
    for (index, choice) in choices.iter().enumerate() {
        let color = match index {
            _ if choice.is_disabled => DARKGRAY,
            _ if pointed_choice(choices.len()) == Some(index) => GOLD,
            _ if game.player.has_seen(index) => FADED,
            _ => PAPER,
        };
        draw_button(choice_box(index, choices.len()), &format!("{}  {}", index + 1, choice.text), color);
    }
}

fn draw_button(area: Rect, text: &str, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, PANEL);
    draw_rectangle_lines(area.x, area.y, area.w, area.h, 2.0, color);
    draw_text(text, area.x + 16.0, area.y + 30.0, TEXT_SIZE.into(), color);
}

fn choice_box(index: usize, count: usize) -> Rect {
    Rect::new(480.0, BOX.y - 6.0 - 54.0 * (count - index) as f32, 450.0, 44.0)
}

pub fn pointed_choice(count: usize) -> Option<usize> {
    (0..count).find(|&index| choice_box(index, count).contains(mouse_position().into()))
}
