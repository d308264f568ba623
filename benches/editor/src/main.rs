//! Times `usc lsp` over the real protocol, beside a full `usc check` and `usc fmt --check`.
//!
//! Usage: `usc-bench-editor USC PROJECT FILE [FLAG...]`. It types in the middle function of `FILE`, whose path starts in
//! the folder `PROJECT`, and saves nothing.

// A dependency on the tests' crate, which is not published, would stop `cargo package --workspace`.
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/src/editor.rs"]
mod editor;

use editor::Editor;
use serde_json::json;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const CHECKS: usize = 5;
const ROUNDS: usize = 3;
const EDITS_IN_A_ROUND: usize = 1000;

#[derive(Default)]
struct Times(Vec<Duration>);

impl Times {
    fn add<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.push(start.elapsed());
        result
    }

    /// In milliseconds.
    fn percentile(&mut self, percent: usize) -> f64 {
        self.0.sort();
        self.0[(self.0.len() - 1) * percent / 100].as_secs_f64() * 1000.0
    }
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [usc, project, file, flags @ ..] = &arguments[..] else {
        eprintln!("usage: usc-bench-editor USC PROJECT FILE [FLAG...]");
        return ExitCode::from(2);
    };
    let [mut check, mut opening, mut edit, mut declaration, mut completion, mut definition] = <[Times; 6]>::default();
    let [mut format_all, mut format_one, mut comment] = <[Times; 3]>::default();
    for _ in 0..CHECKS {
        let status =
            check.add(|| Command::new(usc).args(["check", project]).args(flags).stderr(Stdio::null()).status());
        assert!(status.expect("usc starts").success(), "the project must have no errors");
        let mut fmt = Command::new(usc);
        fmt.args(["fmt", "--check", project]).args(flags).stdout(Stdio::null()).stderr(Stdio::null());
        format_all.add(|| fmt.status()).expect("usc starts");
    }

    let root = Path::new(project).canonicalize().expect("the project is there");
    let mut editor = Editor::start(Command::new(usc).arg("lsp").args(flags), &root, json!({ "rootUri": "@" }));
    let text = String::from_utf8_lossy(&std::fs::read(root.join(file)).expect("the file is there")).into_owned();
    let warnings = opening.add(|| {
        editor.open(file, &text);
        editor.diagnostics(file).len()
    });
    let start = end_of_middle_function(&mut editor, file);
    let mut typed = String::new();
    let mut memory = Vec::new();
    for number in 0..ROUNDS * EDITS_IN_A_ROUND {
        // Each edit has a word that the server has never seen, and one error.
        let statement = format!("self.GetStateName(Unknown{number});");
        let found = edit.add(|| {
            editor.change(file, start..start + typed.len(), &statement);
            editor.diagnostics(file)
        });
        assert!(found.len() > warnings && found.iter().any(|it| it["severity"] == 1), "the edit gives an error");
        let [member, name] = ["self.".len(), "self.Get".len()].map(|length| editor.cursor(file, start + length));
        let names = completion.add(|| editor.request("textDocument/completion", member)).expect("it answers");
        let place = definition.add(|| editor.request("textDocument/definition", name)).expect("it answers");
        assert!(names["items"][0].is_object() && place["range"].is_object(), "the answers are not empty");
        if number == 9 || (number + 1) % EDITS_IN_A_ROUND == 0 {
            memory.extend(resident_mebibytes(&editor).map(|size| format!("{size} MiB after {}", number + 1)));
        }
        typed = statement;
    }
    for _ in 0..CHECKS {
        editor.change(file, 0..0, "// A note.\n");
        comment.add(|| editor.diagnostics(file));
        let options = json!({ "tabSize": 4, "insertSpaces": false });
        let request = json!({ "textDocument": { "uri": editor.uri(file) }, "options": options });
        let edits = format_one.add(|| editor.request("textDocument/formatting", request)).expect("it answers");
        assert!(edits.is_array(), "the file can be formatted");
    }
    for number in 0..CHECKS {
        let end = editor.text(file).len();
        editor.change(file, end..end, &format!("\nfunction Added{number}();"));
        declaration.add(|| editor.diagnostics(file));
    }

    let whole = check.percentile(50);
    println!("{file}, {} lines\n{:32}{:>10}{:>10}{:>12}", text.lines().count(), "ms", "median", "95%", "of a check");
    for (name, mut times) in [
        ("usc check", check),
        ("usc fmt --check", format_all),
        ("first errors after starting", opening),
        ("errors after a new function", declaration),
        ("errors after an edit in one", edit),
        ("errors after a new comment", comment),
        ("formatting the file", format_one),
        ("completion", completion),
        ("definition", definition),
    ] {
        let median = times.percentile(50);
        println!("{name:32}{median:10.2}{:10.2}{:>12}", times.percentile(95), format!("1/{:.0}", whole / median));
    }
    println!("memory: {} edits", memory.join(", "));
    ExitCode::SUCCESS
}

/// The offset of its closing brace.
fn end_of_middle_function(editor: &mut Editor, file: &str) -> usize {
    let text = editor.text(file);
    let symbols = editor.request("textDocument/documentSymbol", editor.cursor(file, 0));
    let symbols = symbols.expect("it answers");
    let lines = symbols.as_array().into_iter().flatten().filter(|symbol| symbol["kind"] == 6);
    let names = Vec::from_iter(lines.map(|symbol| editor.bytes(&text, &symbol["location"]["range"]).start));
    let middle = *names.get(names.len() / 2).expect("the file has a function");
    middle + text[middle..].find("\n}").expect("a function ends with a brace at the start of a line") + 1
}

/// Only Linux tells.
fn resident_mebibytes(editor: &Editor) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", editor.process_id())).ok()?;
    let kibibytes: u64 =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes / 1024)
}
