//! Runs each `.uc` file and each folder in `scripts/*/`, in every way that usc can run it.
//!
//! The output is in `// expect: TEXT` comments, or in a folder's `expected.txt`. A line that warns or fails at run time
//! has `// warning: PART` or `// error: PART`, which may end in `(3 times)`.
//!
//! A folder with an `errors.txt` must not compile, and must have just the errors that it lists, each as
//! `Demo.uc:12 type_mismatch`. A first line such as `// usc run --dialect ue2` adds flags.

use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use usc_format::package::PackageTables;
use usc_runtime::inspect::jit_report;
use usc_runtime::{Engine, Object, Options, Package, Program, Vm};
use usc_tests::{Outcome, usc};
use walkdir::WalkDir;

struct Script {
    path: PathBuf,
    flags: Vec<String>,
    output: String,
    /// The start of each run-time message, and a part of its text.
    messages: Vec<(String, String)>,
}

impl Script {
    fn read(path: &Path) -> Script {
        let output = fs::read_to_string(path.join("expected.txt")).unwrap_or_default().replace('\r', "");
        let mut script = Script { path: path.to_owned(), flags: Vec::new(), output, messages: Vec::new() };
        let files = WalkDir::new(path).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
        for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "uc")) {
            let name = file.file_name().unwrap().to_str().unwrap();
            for (number, line) in (1..).zip(fs::read_to_string(&file).unwrap().lines()) {
                script.flags.extend(
                    line.strip_prefix("// usc run ").into_iter().flat_map(|it| it.split(' ')).map(String::from),
                );
                script.output.extend(line.split_once("// expect: ").map(|(_, text)| format!("{text}\n")));
                for severity in ["warning", "error"] {
                    let Some((_, part)) = line.split_once(&format!("// {severity}: ")) else { continue };
                    let counted = part.strip_suffix(" times)").and_then(|rest| rest.rsplit_once(" ("));
                    let (part, count) = counted.map_or((part, 1), |(part, count)| (part, count.parse().unwrap()));
                    script.messages.extend(vec![(format!("{name}:{number}: {severity}: "), part.to_owned()); count]);
                }
            }
        }
        script
    }

    fn usc(&self, command: &str, path: &Path, more: &[&str]) -> Outcome {
        let words = [command, path.to_str().unwrap(), "--allow", "warnings", "--message-format", "short"];
        usc(words.into_iter().chain(self.flags.iter().map(String::as_str)).chain(more.iter().copied()))
    }

    fn compare(&self, outcome: &Outcome) -> Result<(), String> {
        let mut unexpected: Vec<_> = outcome.err.lines().collect();
        for (start, part) in &self.messages {
            let found =
                unexpected.iter().position(|line| line.split_once(start).is_some_and(|(_, text)| text.contains(part)));
            unexpected.remove(found.ok_or_else(|| format!("no `{start}{part}` in:\n{}", outcome.err))?);
        }
        let status = u8::from(self.messages.iter().any(|(start, _)| start.contains(": error: ")));
        if !unexpected.is_empty() || outcome.status != status {
            return Err(format!("exit status {}, with:\n{}", outcome.status, unexpected.join("\n")));
        } else if outcome.out != self.output {
            return Err(format!("expected:\n{}found:\n{}", self.output, outcome.out));
        }
        Ok(())
    }
}

fn for_each_script(compiles: bool, check: impl Fn(&Script) -> Result<(), String> + Sync) {
    let entries = WalkDir::new("scripts").min_depth(2).max_depth(2).into_iter().map(|entry| entry.unwrap().into_path());
    let paths: Vec<_> = entries.filter(|path| path.join("errors.txt").exists() != compiles).collect();
    assert!(!paths.is_empty());
    // Rayon's threads have small stacks, as a game's may, so runaway recursion is tested where it would hurt.
    let failures =
        paths.par_iter().filter_map(|path| Some(format!("{}: {}", path.display(), check(&Script::read(path)).err()?)));
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn from_a_package() {
    for_each_script(true, |script| {
        let folder = tempfile::tempdir().unwrap();
        let package = folder.path().join("script.usp");
        script.usc("build", &script.path, &["-o", package.to_str().unwrap()]);
        let settings = if script.path.is_dir() { script.path.as_path() } else { folder.path() };
        script.compare(&script.usc("run", &package, &["--settings", settings.to_str().unwrap()]))
    });
}

fn on_both_engines(flags: &[&str]) {
    for engine in ["interp", "jit"] {
        let flags = [flags, &["--engine", engine]].concat();
        for_each_script(true, |script| script.compare(&script.usc("run", &script.path, &flags)));
    }
}

#[test]
fn plainly() {
    on_both_engines(&[]);
}

#[test]
fn counting_fuel() {
    on_both_engines(&["--fuel", "100000000"]);
}

#[test]
fn collecting_at_every_chance() {
    on_both_engines(&["--stress-collector"]);
}

#[test]
fn collecting_in_steps() {
    on_both_engines(&["--stress-collector", "--in-steps"]);
}

#[test]
fn saved_and_loaded_before_every_tick() {
    on_both_engines(&["--stress-saves"]);
}

/// The command's results are the same if the JIT refuses everything, so this runs each `Main` as a host would, and asks.
#[test]
fn no_function_is_refused_and_machine_code_is_entered() {
    let mut registry = usc_stdlib::registry();
    registry.tolerate_unregistered();
    for_each_script(true, |script| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("script.usp");
        script.usc("build", &script.path, &["-o", file.to_str().unwrap()]);
        let package = Package::from_bytes(&fs::read(file).unwrap()).unwrap();
        let class = class_with_main(PackageTables::of(&package)).ok_or("no class has a `Main`")?;
        let program = Program::load(package, &registry).unwrap();
        let mut vm = Vm::new(&program, Options::default().engine(Engine::Jit).sink(|_| Ok(()))).unwrap();
        // Some scripts end in an error, which the other tests look at.
        let _ = vm.enter(|context| {
            let commandlet = context.new_object(context.find_class(&class), Object::NONE, Object::NONE)?;
            context.call::<i32, _>(commandlet, "Main", (String::new(),))
        });
        let report = jit_report(&vm);
        let has_run = report.compiled.contains(&format!("{class}.Main")) && report.entered > 0;
        if has_run && report.refused.is_empty() { Ok(()) } else { Err(format!("{report:#?}")) }
    });
}

fn class_with_main(package: &PackageTables) -> Option<String> {
    let main = package.functions.iter().rfind(|it| &package[it.name] == "Main" && !it.body.code.is_empty())?;
    Some(package[package[main.class].name].to_owned())
}

/// An error in the short form, as `errors.txt` has it.
fn place_and_code(error: &str) -> Option<String> {
    let (place, rest) = error.split_once(": error[")?;
    let (path_and_line, _column) = place.rsplit_once(':')?;
    let (code, _message) = rest.split_once(']')?;
    Some(format!("{} {code}", path_and_line.rsplit(['/', '\\']).next()?))
}

#[test]
fn wrong_programs_have_just_their_errors() {
    for_each_script(false, |script| {
        let outcome = script.usc("check", &script.path, &[]);
        let mut found: Vec<_> = outcome.err.lines().filter_map(place_and_code).collect();
        let listed = fs::read_to_string(script.path.join("errors.txt")).unwrap();
        let mut expected: Vec<_> = listed.lines().collect();
        found.sort();
        expected.sort();
        if found == expected && outcome.status == 1 { Ok(()) } else { Err(outcome.err) }
    });
}
