//! Command lines and flags.

use super::page::{Page, blocks};
use usc_tests::usc;

/// The arguments of a line that runs `usc`.
fn arguments(line: &str) -> Option<Vec<String>> {
    let rest = ["usc ", "$ usc ", "      - run: usc "].iter().find_map(|start| line.strip_prefix(start))?;
    Some(shlex::split(rest).unwrap_or_else(|| panic!("a shell cannot read: {line}")))
}

/// `--help` ends a command once the words before it are accepted.
#[test]
fn each_command_line_is_accepted() {
    let blocks = [blocks("sh"), blocks("yaml")].concat();
    let lines = Vec::from_iter(blocks.iter().flat_map(|(_, text)| text.lines()).filter_map(arguments));
    assert!(lines.len() > 20);
    for words in lines {
        let outcome = usc(words.iter().map(String::as_str).take_while(|&word| word != "--").chain(["--help"]));
        assert_eq!(outcome.status, 0, "{words:?}: {}", outcome.err);
    }
}

#[test]
fn each_transcript_is_what_its_command_prints() {
    for (page, text) in blocks("console") {
        let (line, printed) = text.split_once('\n').unwrap();
        let words = arguments(line).unwrap().into_iter().map(|word| word.replace("examples/", "../examples/"));
        assert_eq!(usc_tests::usc_typing(words, "\n\n").out, printed, "{page}");
    }
}

/// The flags that the help of a command lists, with those of its subcommands. The commands themselves are among them.
fn offered(command: &[&str], found: &mut Vec<String>) {
    let help = usc(command.iter().chain(&["--help"])).out;
    let flags = help.lines().filter(|line| line.trim_start().starts_with("--"));
    found.extend(flags.filter_map(|line| line.split_whitespace().next()).map(str::to_owned));
    let subcommands =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).map_while(|it| it.split_whitespace().next());
    for name in subcommands.filter(|&name| name != "help") {
        let command = [command, &[name]].concat();
        found.push(format!("usc {}", command.join(" ")));
        offered(&command, found);
    }
}

#[test]
fn each_command_and_flag_is_in_the_manual() {
    let mut wanted = Vec::new();
    offered(&[], &mut wanted);
    assert!(["usc saves check", "--fuel"].iter().all(|it| wanted.contains(&it.to_string())));
    let pages = Page::all();
    let code = || pages.iter().flat_map(|page| page.spans.iter().chain(page.blocks.iter().map(|(_, text)| text)));
    wanted.retain(|word| !code().any(|text| text.contains(word.as_str())));
    assert_eq!(wanted, [""; 0]);
}
