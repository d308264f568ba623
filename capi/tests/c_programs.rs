//! Compiles the C example and the programs in `tests/c` with the system's compilers, and runs them.
//!
//! `USC_C_RUNNER`, such as `valgrind --error-exitcode=1`, is put before each program.

#![cfg(all(unix, feature = "cli"))]

#[expect(dead_code, reason = "the debugger's own tests use the rest")]
#[path = "../../tests/src/debug_client.rs"]
mod debug_client;

use debug_client::DebugClient;
use serde_json::json;
use std::env;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Output, Stdio};

#[derive(Clone, Copy)]
enum Library {
    /// With this one the example interprets, and with the other it makes machine code.
    Static,
    Shared,
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    output
}

fn compile(source: &str, library: Library, program: &Path) {
    let (variable, compiler, standard) =
        if source.ends_with(".cpp") { ("CXX", "c++", "-std=c++11") } else { ("CC", "cc", "-std=c99") };
    let mut command = Command::new(env::var_os(variable).unwrap_or(compiler.into()));
    command.args([standard, "-g", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude", source, "-o"]).arg(program);
    // Cargo puts the libraries beside this test.
    let test = env::current_exe().unwrap();
    let folder = test.parent().unwrap();
    match library {
        Library::Static => command.arg("-DENGINE=USC_ENGINE_INTERPRETER").arg(folder.join("libusc.a")).args([
            "-lpthread",
            "-ldl",
            "-lm",
        ]),
        Library::Shared => command.arg("-L").arg(folder).arg("-lusc").arg(format!("-Wl,-rpath,{}", folder.display())),
    };
    succeed(&mut command);
}

/// Compiles a program into the folder, and gives the command that runs it.
fn prepare(source: &str, library: Library, scripts: &str, folder: &Path) -> Command {
    let program = folder.join("program");
    compile(source, library, &program);
    let mut command = Command::new("env");
    // Cargo's search path could lead to a library from an older build.
    command.env_remove("LD_LIBRARY_PATH").args(env::var("USC_C_RUNNER").unwrap_or_default().split_whitespace());
    command.arg(program).arg(scripts).arg(folder.join("scripts.usp"));
    command
}

/// What the program wrote to its standard output and its standard error.
fn run(source: &str, library: Library, scripts: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let output = succeed(&mut prepare(source, library, scripts, folder.path()));
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_example_runs_with_either_library_and_engine() {
    for library in [Library::Static, Library::Shared] {
        let (out, _) = run("../examples/c_host/host.c", library, "../examples/c_host/Harbour");
        assert_eq!(out, include_str!("../../examples/c_host/expected.txt"));
    }
}

#[test]
fn natives() {
    run("tests/c/natives.c", Library::Shared, "tests/scripts/Natives");
}

#[test]
fn constant_kinds() {
    let (_, diagnostics) = run("tests/c/constants.c", Library::Shared, "tests/scripts/Constants");
    assert!(diagnostics.contains("it cannot be reversed"), "{diagnostics}");
}

#[test]
fn driving_scripts() {
    run("tests/c/driving.c", Library::Shared, "tests/scripts/Driving");
}

#[test]
fn a_tower_defence_in_cpp() {
    run("tests/c/towers.cpp", Library::Shared, "tests/scripts/Towers");
}

#[test]
fn mods() {
    run("tests/c/mods.c", Library::Shared, "tests/scripts/Mods");
}

#[test]
fn saves() {
    run("tests/c/saves.c", Library::Shared, "tests/scripts/Saves");
}

#[test]
fn stories() {
    run("tests/c/stories.c", Library::Shared, "../examples/Inn.csv");
}

#[test]
fn staging() {
    run("tests/c/staging.c", Library::Shared, "tests/scripts/Staged.csv");
}

#[test]
fn assets() {
    run("tests/c/assets.c", Library::Shared, "../examples/Campfire");
}

#[test]
fn an_editor_attaches_and_steps_back_over_a_native() {
    let (folder, scripts) =
        (tempfile::tempdir().unwrap(), Path::new("tests/scripts/Debugging").canonicalize().unwrap());
    let mut command = prepare("tests/c/debugging.c", Library::Shared, scripts.to_str().unwrap(), folder.path());
    let mut game = command.stdout(Stdio::piped()).spawn().unwrap();
    let port: u16 = BufReader::new(game.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let mut editor = DebugClient::over(stream.try_clone().unwrap(), stream);
    editor.begin("attach", json!({ "paths": [scripts] }));
    let source = json!({ "path": scripts.join("Gambler.uc") });
    editor.request("setBreakpoints", json!({ "source": source, "breakpoints": [{ "line": 12 }] }));
    editor.go("configurationDone");
    let mut totals = Vec::new();
    for command in ["continue", "stepBack", "stepBack", "continue"] {
        editor.go(command);
        let total = editor.request("evaluate", json!({ "expression": "Total", "frameId": 1 }));
        totals.push(total["result"].as_str().unwrap().parse::<i32>().unwrap());
    }
    let first_roll = totals[1] / 10;
    assert_eq!(totals, [11 * first_roll + 1, 10 * first_roll, 0, 11 * first_roll + 1]);
    editor.request("setExpression", json!({ "expression": "bHasLeft", "value": "true", "frameId": 1 }));
    editor.request("disconnect", json!({}));
    assert!(game.wait().unwrap().success());
}

#[test]
fn the_manuals_examples_compile() {
    let mut source = "#include <stdlib.h>
        #include <usc.h>
        UscRegistry *registry; UscProgram *program, *patched_program; UscVm *vm; UscObject ferry, node; UscLog print_line;
        char *game_file, *mod_file; size_t game_length, mod_length, clicked_line; int game, has_clicked; double seconds;\n"
        .to_owned();
    let blocks = Vec::from_iter(include_str!("../../docs/c-api.md").split("```c\n").skip(1));
    assert!(!blocks.is_empty());
    for (number, rest) in blocks.iter().enumerate() {
        let block = rest.split("```").next().unwrap();
        let statements = if block.starts_with("static") { block.find("\n}\n").unwrap() + 2 } else { 0 };
        source += &format!("{}\nvoid example{number}(void) {{\n{}}}\n", &block[..statements], &block[statements..]);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("manual.c");
    std::fs::write(&path, source + "int main(void) { return 0; }\n").unwrap();
    compile(path.to_str().unwrap(), Library::Shared, &folder.path().join("manual"));
}

#[test]
fn the_header_serves_cpp() {
    run("tests/c/linkage.cpp", Library::Shared, "");
}
