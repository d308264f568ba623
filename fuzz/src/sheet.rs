//! Any bytes, as a story sheet, give errors that can be shown or a story that can be played, saved and undone.

use super::game;
use std::io::{Cursor, Write};
use std::sync::Arc;
use std::time::Duration;
use usc_compiler::import::MemoryFiles;
use usc_compiler::{Goal, Role, Source};
use usc_runtime::Vm;
use usc_stdlib::story::{Player, Prompt};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const CLASS: &str = "class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\n";

/// Bytes that start with a form feed are packed into a workbook, to get past its checksums. Gives whether the story played.
pub fn check(bytes: &[u8]) -> bool {
    let file = bytes.strip_prefix(b"\x0C").map_or_else(|| bytes.to_vec(), zipped);
    let mut options = usc_compiler::Options::default();
    options.constants = game::REGISTRY.constants().clone();
    options.importers = usc_importers::standard();
    options.files = Some(Arc::new(MemoryFiles::default().with("P", "Tale.csv", file)));
    // Most inputs end here, which is much quicker than compiling the library.
    options.goal = Goal::Syntax;
    let tale = || Source::new("P", "Tale.uc", CLASS);
    let alone = usc_compiler::compile(vec![tale()], &options);
    if alone.has_errors() {
        return game::load(alone).is_some();
    }
    options.goal = Goal::Build;
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let compilation = usc_compiler::compile(library.chain([tale()]).collect(), &options);
    game::load(compilation).and_then(|program| game::vm(&program)).is_some_and(|mut vm| play(&mut vm).is_ok())
}

/// Each part is a line with its name, and its text up to a form feed.
fn zipped(parts: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in parts.split(|&byte| byte == b'\x0C') {
        let (name, text) = part.split_at(part.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        if archive.start_file(&*String::from_utf8_lossy(name), stored).is_ok() {
            archive.write_all(text.trim_ascii_start()).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

fn play(vm: &mut Vm) -> Result<(), Box<dyn std::error::Error>> {
    let mut player = Player::default();
    player.start(vm, "Tale")?;
    for _ in 0..6 {
        player.tick(vm, Duration::from_secs(1))?;
        match player.prompt() {
            Some(Prompt::Line(_)) => player.advance(vm)?,
            Some(_) => player.choose(vm, 0)?,
            None => {}
        }
    }
    player.set_language(vm, "fr")?;
    let save = player.save(vm)?;
    player.undo(vm)?;
    player.load(vm, &save)?;
    Ok(())
}
