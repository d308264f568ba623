//! `--watch` never ends, so these run it as a process of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

struct Watching {
    folder: TempDir,
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(command: &str, files: &[(&str, &str)]) -> Watching {
        let folder = TempDir::new().unwrap();
        for (name, text) in files.iter() {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let (output, input) = std::io::pipe().unwrap();
        let mut usc = Command::new(env!("CARGO_BIN_EXE_usc"));
        usc.args([command, "--watch", "--message-format", "short"]).arg(folder.path()).stdin(Stdio::null());
        let child = usc.stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Watching { folder, child, lines }
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn line_with(&self, part: &str) -> String {
        // The limits only keep a broken build from hanging the tests.
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(120)).ok());
        lines.take(5000).find(|line| line.contains(part)).unwrap_or_else(|| panic!("no line has `{part}`"))
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_run_goes_on_in_new_code_and_keeps_the_old_after_an_error() {
    let demo = "class Demo extends Commandlet; event int Main(string P) { Spawn(class'Clock'); return 0; }";
    let clock = |say: &str| {
        format!(
            "class Clock extends Actor; var int N; auto state On {{ Begin: Sleep(0.05); `log({say} @ ++N); goto 'Begin'; }}"
        )
    };
    let usc = Watching::start("run", &[("Demo.uc", demo), ("Clock.uc", &clock("\"tick\""))]);
    usc.line_with("tick 2");
    usc.write("Clock.uc", &clock("Unknown"));
    usc.line_with("error[");
    usc.line_with("the old code goes on");
    usc.line_with("tick ");
    usc.write("Clock.uc", &clock("\"tock\""));
    usc.line_with("reloaded: relocated");
    assert!(usc.line_with("tock ")[5..].parse::<i32>().unwrap() > 3);
}

#[test]
fn check_and_test_run_again_after_each_change() {
    let case = |value: &str| format!("class Case extends TestCase; function TestIt() {{ assert({value}); }}");
    for (command, wrong, complaint) in [("check", "Nope", "error["), ("test", "false", "FAIL Case.TestIt")] {
        let usc = Watching::start(command, &[("Case.uc", &case("true"))]);
        usc.line_with("waiting for a change");
        usc.write("Case.uc", &case(wrong));
        usc.line_with(complaint);
    }
}
