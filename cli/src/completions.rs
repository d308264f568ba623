//! `usc completions`: a script that lets a shell complete commands and flags.

use crate::args::CommandLine;
use clap::CommandFactory;
use clap_complete::Shell;

/// A game's own `usc` has another name, which `program` gives.
pub fn script(shell: Shell, program: &str) -> String {
    if shell != Shell::Bash {
        return generate(shell, program);
    }
    // With a hyphen in the name, clap_complete's script for bash finds no subcommand. Only `complete` needs the real name.
    let plain = program.replace('-', "_");
    generate(shell, &plain).replace(&format!("-o default {plain}\n"), &format!("-o default {program}\n"))
}

fn generate(shell: Shell, program: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), program, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
