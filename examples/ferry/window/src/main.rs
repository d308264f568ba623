//! The ferry as a visual novel. The keys are listed at the top of its window.
//!
//! With a file name as its argument, it plays itself up to a menu, saves a screenshot there and ends.

mod art;
mod game;
#[path = "../../natives.rs"]
mod natives;
mod view;

use game::{Game, Outcome};
use macroquad::prelude::*;
use std::time::Duration;
use usc_stdlib::story::Prompt;

/// The picks that lead the demonstration to a cross ferrywoman and a fare that cannot be paid.
const DEMO_PICKS: [usize; 3] = [1, 2, 0];
const DEMO_TICK: Duration = Duration::from_millis(100);

fn window() -> Conf {
    Conf {
        window_title: "The Last Ferry".to_owned(),
        window_width: view::SIZE.x as i32,
        window_height: view::SIZE.y as i32,
        window_resizable: false,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let outcome = match std::env::args().nth(1) {
        Some(screenshot) => demonstrate(&screenshot),
        None => play().await,
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

async fn play() -> Outcome {
    let mut game = Game::new(Some(std::env::temp_dir().join("usc-ferry")))?;
    prevent_quit();
    while !is_key_pressed(KeyCode::Escape) && !is_quit_requested() {
        game.tick(Duration::from_secs_f32(get_frame_time()))?;
        view::draw(&game);
        if let Err(error) = obey(&mut game) {
            game.notice = error.to_string();
        }
        next_frame().await;
    }
    game.remember()
}

fn obey(game: &mut Game) -> Outcome {
    let typed = Vec::from_iter(std::iter::from_fn(get_char_pressed));
    let is_clicked = is_mouse_button_pressed(MouseButton::Left);
    let is_skipping = is_key_down(KeyCode::Tab) && game.player.has_seen(0);
    let goes_on = is_clicked || is_key_pressed(KeyCode::Enter);
    match (get_last_key_pressed(), game.player.prompt()) {
        (Some(KeyCode::PageUp), _) => game.undo(),
        (Some(KeyCode::F2), _) => game.switch_language(),
        (Some(KeyCode::F5), _) => game.save(),
        (Some(KeyCode::F9), _) => game.load(),
        (Some(KeyCode::Backspace), Some(Prompt::Input(_))) => {
            game.typed.pop();
            Ok(())
        }
        (_, Some(Prompt::Input(_))) if !goes_on => {
            // The newest comes first.
            game.typed.extend(typed.into_iter().rev().filter(|it| !it.is_control()));
            Ok(())
        }
        (_, Some(Prompt::Menu(choices))) => {
            let numbered = typed.iter().find_map(|it| it.to_digit(10)?.checked_sub(1)).map(|it| it as usize);
            let picked = view::pointed_choice(choices.len()).filter(|_| is_clicked).or(numbered);
            picked.filter(|&it| choices.get(it).is_some_and(|it| !it.is_disabled)).map_or(Ok(()), |it| game.choose(it))
        }
        _ if goes_on || is_skipping => game.go_on(),
        _ => Ok(()),
    }
}

fn demonstrate(screenshot: &str) -> Outcome {
    let mut game = Game::new(None)?;
    let mut picks = DEMO_PICKS.into_iter();
    while !game.has_ended {
        game.tick(DEMO_TICK)?;
        match game.player.prompt() {
            Some(Prompt::Menu(_)) => match picks.next() {
                Some(index) => game.choose(index)?,
                None => break,
            },
            Some(_) => {
                println!("{}", game.line().map_or("", |line| &line.text));
                game.go_on()?;
            }
            None => {}
        }
    }
    view::draw(&game);
    get_screen_data().export_png(screenshot);
    Ok(())
}
