//! The story player of a VM that was made with `plays_stories`.

use crate::Result;
use crate::error::{UscError, guard, plain};
use crate::growing::{HostStruct, growing};
use crate::pointers::{UscBytes, output, required, text};
use crate::saves::{UscRestored, restore};
use crate::value::Loans;
use crate::vm::{Owned, UscVm, own};
use std::ffi::c_char;
use std::ptr;
use usc_runtime::Vm;
use usc_stdlib::story::{Choice, Entry, Line, Memory, Player, Prompt, Staging};

/// A line or a choice, in the player's language. Only usc makes one.
#[repr(C)]
pub struct UscLine {
    /// NULL for narration and for a choice.
    pub speaker: *const c_char,
    pub text: *const c_char,
    /// The row's `Id`, or NULL.
    pub id: *const c_char,
    pub is_choice: bool,
    /// Whether the choice is shown, but cannot be picked.
    pub is_disabled: bool,
    /// Whether it has been read or picked before, in any playthrough.
    pub is_seen: bool,
    /// Whether this is what the player typed, in a history.
    pub is_typed: bool,
    /// For a line that asks for input, the value so far, and otherwise NULL. Answer with `usc_story_type`.
    pub input: *const c_char,
    /// The row's cells in the columns that are for the game. `usc_story_cell` finds one.
    pub cells: *const *const UscCell,
    pub cell_count: usize,
}

/// A cell of a column that is for the game, such as `Portrait`. Only usc makes one.
#[repr(C)]
pub struct UscCell {
    pub heading: *const c_char,
    pub text: *const c_char,
}

/// What a story shows now. What it points to is lent.
#[repr(C)]
pub struct UscPrompt {
    /// Set it to `sizeof(UscPrompt)` before the call.
    pub size: usize,
    /// One line, or the choices of a menu. There are none while the story waits on something else, such as `Sleep`.
    pub lines: *const *const UscLine,
    pub count: usize,
    /// Whether nothing waits for the player, and no story has code left to run.
    pub has_ended: bool,
    pub can_undo: bool,
    /// The last cell that has been played in each column that is for the game.
    pub stage: *const *const UscCell,
    pub stage_count: usize,
}
growing!(UscPrompt, first ends with can_undo: bool);

fn lend_cells(staging: &Staging, loans: &mut Loans) -> (*const *const UscCell, usize) {
    let lend = |(heading, text)| UscCell { heading: loans.texts.lend(heading), text: loans.texts.lend(text) };
    let cells = Vec::from_iter(staging.iter().map(lend));
    let count = cells.len();
    (loans.lend_each(cells), count)
}

impl UscLine {
    fn lend(speaker: Option<&str>, text: &str, id: Option<&str>, staging: &Staging, loans: &mut Loans) -> UscLine {
        let [speaker, text, id] = [speaker, Some(text), id].map(|it| it.map_or(ptr::null(), |it| loans.texts.lend(it)));
        let (cells, cell_count) = lend_cells(staging, loans);
        let (is_choice, is_disabled, is_typed) = Default::default();
        UscLine {
            speaker,
            text,
            id,
            is_choice,
            is_disabled,
            is_seen: true,
            is_typed,
            input: ptr::null(),
            cells,
            cell_count,
        }
    }

    fn of_line(line: &Line, loans: &mut Loans) -> UscLine {
        UscLine::lend(line.speaker.as_deref(), &line.text, line.id.as_deref(), &line.staging, loans)
    }

    fn of_choice(choice: &Choice, loans: &mut Loans) -> UscLine {
        let line = UscLine::lend(None, &choice.text, choice.id.as_deref(), &choice.staging, loans);
        UscLine { is_choice: true, is_disabled: choice.is_disabled, ..line }
    }
}

fn player_of(owned: &mut Owned) -> Result<(&mut Player, &mut Vm)> {
    let player = owned.player.as_mut().ok_or_else(|| plain("this VM was made without `plays_stories`"))?;
    Ok((player, &mut owned.vm))
}

fn play<T>(vm: Option<&UscVm>, visit: impl FnOnce(&mut Player, &mut Vm, &mut Loans) -> Result<T>) -> Result<T> {
    own(vm, |owned, loans| player_of(owned).and_then(|(player, vm)| visit(player, vm, loans)))
}

/// Spawns an actor of a class that has story sheets, and sends it to the first. A story goes on only in `usc_tick`.
/// No `usc_story_` function is for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_start(vm: Option<&UscVm>, class_path: *const c_char) -> *mut UscError {
    guard(|| play(vm, |player, vm, _| player.start(vm, unsafe { text(class_path, "class_path") }?)))
}

/// Gives what waits for the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_prompt(vm: Option<&UscVm>, prompt: *mut UscPrompt) -> *mut UscError {
    guard(|| {
        let out = required(unsafe { HostStruct::at(prompt) }?, "prompt")?;
        let prompt = play(vm, |player, vm, loans| {
            let mut lines = match player.prompt() {
                Some(Prompt::Line(line)) => vec![UscLine::of_line(line, loans)],
                Some(Prompt::Menu(choices)) => choices.iter().map(|it| UscLine::of_choice(it, loans)).collect(),
                Some(Prompt::Input(it)) => {
                    vec![UscLine { input: loans.texts.lend(&it.value), ..UscLine::of_line(&it.line, loans) }]
                }
                _ => Vec::new(),
            };
            for (index, line) in lines.iter_mut().enumerate() {
                line.is_seen = player.has_seen(index);
            }
            let (stage, stage_count) = lend_cells(player.stage(), loans);
            let has_ended = player.has_ended(vm)?;
            let can_undo = player.can_undo();
            Ok(UscPrompt {
                size: size_of::<UscPrompt>(),
                count: lines.len(),
                lines: loans.lend_each(lines),
                has_ended,
                can_undo,
                stage,
                stage_count,
            })
        })?;
        out.write(&prompt);
        Ok(())
    })
}

/// Picks one of the prompt's `lines`: a choice, or 0 to go on from a line.
#[unsafe(no_mangle)]
pub extern "C" fn usc_story_answer(vm: Option<&UscVm>, index: usize) -> *mut UscError {
    guard(|| {
        play(vm, |player, vm, _| match player.prompt() {
            Some(Prompt::Line(_) | Prompt::Input(_)) if index == 0 => player.advance(vm),
            _ => player.choose(vm, index),
        })
    })
}

/// Answers a line that asks for input. An empty text keeps the value. It fails if a number is needed and this is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_type(vm: Option<&UscVm>, typed: *const c_char) -> *mut UscError {
    guard(|| play(vm, |player, vm, _| player.type_text(vm, unsafe { text(typed, "typed") }?)))
}

/// Gives the text under a heading, in any letter case, among a line's `cells` or a prompt's `stage`, or else NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_cell(
    cells: *const *const UscCell,
    count: usize,
    heading: *const c_char,
) -> *const c_char {
    let lower = |heading| unsafe { text(heading, "heading") }.ok().map(str::to_lowercase);
    let mut cells =
        (0..count).filter(|_| !cells.is_null()).filter_map(|index| unsafe { cells.add(index).read().as_ref() });
    cells.find(|cell| lower(cell.heading) == lower(heading)).map_or(ptr::null(), |cell| cell.text)
}

/// Gives what is to be remembered between playthroughs, for a file of its own. Free it with `usc_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_memory(vm: Option<&UscVm>, memory: *mut UscBytes) -> *mut UscError {
    guard(|| {
        let out = output(memory, "memory")?;
        let bytes = play(vm, |player, _, _| Ok(player.memory().to_bytes()))?;
        unsafe { out.write(UscBytes::give(bytes)) };
        Ok(())
    })
}

/// Takes what `usc_story_memory` once gave. Call it before the story starts. Damaged bytes are an error, and change nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_set_memory(vm: Option<&UscVm>, memory: UscBytes) -> *mut UscError {
    guard(|| {
        let memory = Memory::from_bytes(unsafe { memory.read() }?).map_err(plain)?;
        play(vm, |player, _, _| {
            player.set_memory(memory);
            Ok(())
        })
    })
}

/// Lends the lines that were read and the choices that were picked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_history(
    vm: Option<&UscVm>,
    lines: *mut *const *const UscLine,
    count: *mut usize,
) -> *mut UscError {
    guard(|| {
        let lines = output(lines, "lines")?;
        let count = output(count, "count")?;
        play(vm, |player, _, loans| {
            let history = Vec::from_iter(player.history().iter().filter_map(|entry| match entry {
                Entry::Line(line) => Some(UscLine::of_line(line, loans)),
                Entry::Choice(choice) => Some(UscLine::of_choice(choice, loans)),
                Entry::Typed(text) => {
                    Some(UscLine { is_typed: true, ..UscLine::lend(None, text, None, &Staging::default(), loans) })
                }
                _ => None,
            }));
            unsafe { count.write(history.len()) };
            unsafe { lines.write(loans.lend_each(history)) };
            Ok(())
        })
    })
}

/// Takes the whole VM back to the last line or menu, as `usc_load` would. `restored` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_undo(vm: Option<&UscVm>, restored: *mut UscRestored) -> *mut UscError {
    let undo = |owned: &mut Owned| {
        let (player, vm) = player_of(owned)?;
        player.undo(vm).map_err(plain)?.ok_or_else(|| plain("there is no step to undo"))
    };
    unsafe { restore(vm, restored, undo) }
}

/// Sets the language, such as `fr-CA`. `is_translated` may be NULL. If it is false, the story is in the original.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_story_set_language(
    vm: Option<&UscVm>,
    code: *const c_char,
    is_translated: *mut bool,
) -> *mut UscError {
    guard(|| {
        let is_found = play(vm, |player, vm, _| player.set_language(vm, unsafe { text(code, "code") }?))?;
        if !is_translated.is_null() {
            unsafe { is_translated.write(is_found) };
        }
        Ok(())
    })
}
