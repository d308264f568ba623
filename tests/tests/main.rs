//! The end-to-end tests. They are one program, because each program is linked with the whole of usc.
//!
//! `cargo test --test end_to_end saves::` runs one module.

mod assets;
mod bindings;
mod collada;
mod compiler;
mod completions;
mod debugger;
mod driver;
mod dumps;
mod editor;
mod engines;
mod explain;
mod files;
mod formatting;
mod fuzzed;
mod game;
mod game_limits;
mod generated;
mod hosting;
mod importer_table;
mod isolation;
mod kinds;
mod limits;
mod lowered;
mod manual;
mod matches;
mod memory;
mod migrations;
mod mods;
mod ogre;
mod packages;
mod projects;
mod real_code;
mod reflection;
mod released;
mod running;
mod saves;
mod saving_hosts;
mod scripts;
mod serializers;
mod settings;
mod small_stacks;
mod snapshot;
mod soundness;
mod stages;
mod stories;
mod story_checks;
mod story_files;
mod story_memory;
mod story_patches;
mod story_player;
mod story_playtests;
mod story_tools;
mod story_workbooks;
mod testing;
mod unreal;
mod usc_dialect;
mod usc_types;
mod verdicts;
mod windows;
mod worlds;

#[test]
fn every_file_here_is_a_module() {
    for entry in std::fs::read_dir("tests").unwrap() {
        let path = entry.unwrap().path();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs") || path.join("mod.rs").exists();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if is_rust && name != "main" {
            assert!(include_str!("main.rs").contains(&format!("\nmod {name};")), "main.rs lacks `mod {name};`");
        }
    }
}
