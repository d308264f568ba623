//! `usc completions`.

use usc_tests::usc;

#[test]
fn each_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let outcome = usc(["completions", shell]);
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
        assert!(["explain", "syntax-only", "flame-graph"].iter().all(|word| outcome.out.contains(word)), "{shell}");
    }
    assert_eq!(usc(["completions", "csh"]).status, 2);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_games_own_usc_by_its_name() {
    let complete = |words: &str| {
        let script = format!(
            r#"eval "$("$0" completions bash)"
            function=$(complete -p game-usc); function=${{function##*-F }}
            COMP_WORDS=(game-usc {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            ${{function%% *}} game-usc "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        let output = std::process::Command::new("bash").args(["-c", &script, env!("CARGO_BIN_EXE_game-usc")]).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("ex"), "explain\n");
    assert_eq!(complete("check --syn"), "--syntax-only\n");
    assert_eq!(complete("run --engine i"), "interp\n");
}
