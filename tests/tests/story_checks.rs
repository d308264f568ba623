//! What `usc check` and `usc play --explore` find in a story.

use usc_tests::{Folder, Outcome};

/// Each report without its file.
fn reports(files: &[(&str, &str)], paths: &str) -> Vec<String> {
    let outcome = Folder::with(files).usc(&format!("check {paths} --message-format short"));
    outcome.err.lines().map(|line| line.split_once(".csv:").unwrap().1.split("; ").next().unwrap().to_owned()).collect()
}

#[test]
fn rows_that_no_path_leads_to_are_reported_once_for_each_run() {
    let sheet = "Label,Text,Choice,If,Do,Goto\n,a,,,,Menu\n,lost\nLost,lost too,,,,Far\nMenu,,x,,,End\n,,y,,,call Sub\n\
        ,back,,,goto 'ByCode',End\nFar,lost\n,,,,var int N\nSub,sub,,,,Return\nByCode,,x,N > 0,,End\n,hidden";
    let expected = [
        "3:2: warning[unreachable_code]: no path leads to the 2 rows from here on",
        "8:1: warning[unreachable_code]: no path leads to this row",
    ];
    assert_eq!(reports(&[("Tale.csv", sheet)], "@/Tale.csv"), expected);
    assert_eq!(Folder::with(&[("Tale.csv", sheet)]).usc("play @/Tale.csv").err, "");
}

#[test]
fn a_script_that_names_a_label_reaches_it() {
    let class =
        "class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\nfunction Late() { GotoState('Tale', 'Late'); }";
    let files = [("Game/Tale.uc", class), ("Game/Tale.csv", "Label,Text,Goto\n,a,End\nLate,b,End\nEarly,c")];
    assert_eq!(reports(&files, "@/Game"), ["4:1: warning[unreachable_code]: no path leads to this row"]);
}

#[test]
fn translations_that_are_missing_or_drop_a_value_are_reported() {
    let sheet = "Speaker|Text|Choice|Do|Speaker:fr|Text:fr|Choice:fr\n|||var int N\nCat|{N} cats|||Chat|des chats\n\
        Odo|...\nCat|{N} cat{N == 1 ? \"\" : \"s\"}||||{ n :02} chats\n|Bye\n||Go";
    let expected = [
        "3:6: warning[translation_mismatch]: this translation leaves out `{N}`",
        "5:1: warning[missing_translation]: `Cat` has a `fr` translation elsewhere, but not here",
        "6:2: warning[missing_translation]: this line has no `fr` translation",
        "7:3: warning[missing_translation]: this choice has no `fr` translation",
    ];
    assert_eq!(reports(&[("Tale.csv", sheet)], "@/Tale.csv"), expected);
    let begun = reports(&[("Tale.csv", &format!("Text,Text:fr\na,b\n{}", "line\n".repeat(80)))], "@/Tale.csv");
    assert!(begun.len() == 50 && begun[49].ends_with("this line and 30 more below have no `fr` translation"));
}

fn explore(sheet: &str, flags: &str) -> Outcome {
    Folder::with(&[("Tale.csv", sheet)]).usc(&format!("play @/Tale.csv --explore{flags}"))
}

const CAVE: &str = "Label,Text,Choice,If,Do,Goto\n,,,,var int Keys\nHall,A hall.\n,,Search,only once,Keys++,Hall\n\
    ,,Door,Keys > 0 else disabled,,Door\n,,Pit,,,Pit\n,,Cellar,,,Cellar\n,,Fly,Keys > 1,,End\n,,Leave,,,\n,You leave.,,,,End\n\
    Door,,,,assert(Keys == 2),End\nPit,It is dark.\n,,Shout,,,Pit\nCellar\n,,Climb,Keys > 0,,Hall";

#[test]
fn exploring_lists_endings_unshown_lines_errors_and_dead_ends_with_their_answers() {
    let outcome = explore(CAVE, "");
    let report = "Endings reached: 1\n  Tale.csv:10: Tale.Hall, \"You leave.\"\n    --answers 5\n\
        Never shown: 1 of 11 lines and choices\n  Tale.csv:8: the choice \"Fly\"\n\
        Errors: 1\n  Tale.csv:11: assertion failed\n    --answers 1,1\n\
        Dead ends: 2\n  Tale.csv:15: no choice of this menu can be picked, and the story ends\n    --answers 4\n  \
        Tale.csv:12: from here, no answer leads to an ending\n    --answers 3\n\
        Every path was tried, in 14 steps of a budget of 250000.\n";
    assert_eq!((outcome.status, outcome.out.as_str()), (1, report));
    let replayed = Folder::with(&[("Tale.csv", CAVE)]).usc("play @/Tale.csv --answers 1,1");
    assert!(replayed.status == 1 && replayed.err.contains("Tale.csv:11"), "{replayed:?}");
}

#[test]
fn a_built_package_is_explored_as_its_sheets_are() {
    let folder = Folder::with(&[("Tale.csv", CAVE)]);
    folder.output("build @/Tale.csv -o @/tale.usp");
    assert_eq!(folder.usc("play @/tale.usp --explore").out, explore(CAVE, "").out);
}

#[test]
fn paths_that_differ_only_in_what_is_read_no_more_are_merged() {
    let scene = |it| {
        format!(
            ",,,var bool F{it}\n,Yes,,F{it} = true; Shown += {it}\n,No,only once\nyes {{Shown}},,F{it}\nno,,!F{it}\n"
        )
    };
    let outcome =
        explore(&format!("Text,Choice,If,Do\n,,,var int Shown\n{}end", String::from_iter((0..40).map(scene))), "");
    assert!(outcome.out.contains("Never shown: 0 of") && outcome.out.contains("tried, in 161 steps"), "{outcome:?}");
}

#[test]
fn what_is_read_after_a_call_a_jump_or_in_a_function_keeps_paths_apart() {
    let sheets = [
        "Label,Text,Choice,If,Do,Goto\n,,a,,F = true\n,,b\n,,,,,call Sub\n,set,,F\n,unset,,!F\n,,,,,End\nSub,sub,,,,Return",
        "Label,Text,Choice,If,Do,Goto\n,,,,,Start\nUp,set,,F\n,unset,,!F\n,,,,,End\nStart,,a,,F = true\n,,b\n,joined,,,,Up",
        "Text,Choice,If,Do\n,a,,F = true\n,b\njoined\nset,,IsSet()\nunset,,!IsSet()",
        "Text,Choice,If,Do\n,a,,Bag.F = true\n,b\njoined\nset,,Bag.F\nunset,,!Bag.F",
        "Text,Choice,If,Do\n,a,,default.F = true\n,b\njoined\nset,,default.F\nunset,,!default.F",
    ];
    for (index, sheet) in sheets.into_iter().enumerate() {
        let function = if index == 2 { "function bool IsSet() { return F; }" } else { "" };
        let class = format!(
            "class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\nvar bool F; var Bag Bag;\n{function}\n\
            event PostBeginPlay() {{ Bag = new class'Bag'; }}"
        );
        let bag = "class Bag extends Object; var bool F;";
        let folder = Folder::with(&[("Game/Tale.uc", &class), ("Game/Bag.uc", bag), ("Game/Tale.csv", sheet)]);
        let report = folder.output("play @/Game --explore");
        assert!(report.contains("Never shown: 0 of"), "{sheet}\n{report}");
    }
}

#[test]
fn a_budget_that_runs_out_is_told_and_is_no_dead_end() {
    let sheet = "Label,Text,Choice,If,Do,Goto\nTop,,More,,var int N; N++,Top\n,,Stop,N * 2 < 0";
    let outcome = explore(sheet, " --budget 50");
    assert!(
        outcome.status == 0 && outcome.out.ends_with("The budget of 50 steps ran out, so some paths were not tried.\n")
    );
    let lines = explore("Label,Text,If,Do,Goto\nTop,again,N * 2 >= 0,var int N; N++,Top", " --budget 50");
    assert!(lines.status == 0 && lines.out.contains("ran out"), "{lines:?}");
}

#[test]
fn a_count_that_has_passed_all_that_it_is_compared_with_repeats_itself() {
    let sheet = "Label,Text,Choice,If,Do,Goto\nAsk,fifth,,visits to Ask == 5\n,{N},,N > 6\n,,More,,var int N; N += 2,Ask\n,,Stop";
    let report = explore(sheet, " --budget 500").out;
    assert!(report.contains("Never shown: 0") && report.contains("Every path was tried"), "{report}");
    let spent = sheet.replace(",,Stop", ",,Spend,N > 6,N -= 20\n,rich,,N > 6");
    assert!(explore(&spent, " --budget 500").out.contains("Never shown: 0"));
}

#[test]
fn stories_that_go_round_for_ever_are_dead_ends() {
    let cases = [
        ("Label,Text,Goto\nTop,again,Top", "Tale.csv:2: from here, no answer leads to an ending"),
        (
            "Label,Text,Choice,If,Goto\n,a\nAsk,,never,false\n,,,,Ask",
            "Tale.csv:3: no choice of this menu can be picked",
        ),
        ("Text,Do\na\n,var int N; while (true) N++", "Tale.csv:2: after this, the story goes round"),
    ];
    for (sheet, finding) in cases {
        let outcome = explore(sheet, " --fuel 10000");
        assert!(outcome.status == 1 && outcome.out.contains(&format!("Dead ends: 1\n  {finding}")), "{outcome:?}");
    }
}

#[test]
fn exploring_guesses_inputs_and_plays_again_for_what_an_ending_unlocks() {
    let sheet = "Text|If|Do|Goto\n||var string Word; persistent var bool bWon\nWord?||input Word\n\
        True end|bWon && Word == \"open up\"||End\nWon|Word == \"open up\"|bWon = true|End\nLost";
    let report = explore(sheet, "").out;
    assert!(
        report.contains("\"True end\"\n    --answers='open up/open up'\n") && report.contains("Never shown: 0"),
        "{report}"
    );
    let replayed = Folder::with(&[("Tale.csv", sheet)]).output("play @/Tale.csv --answers=open~up/open~up");
    assert_eq!(replayed, "Word?\nWon\nWord?\nTrue end\n");
}

#[test]
fn a_retry_that_needs_luck_is_no_dead_end() {
    let report = explore("Label,Text,Choice,If,Goto\nRoll,,Roll\n,,,Rand(3) > 0,Roll\n,Six!", "");
    assert!(
        report.status == 0 && report.out.contains("Never shown: 0") && report.out.contains("uses chance"),
        "{report:?}"
    );
}

/// What the answers that exploring gives for this finding play as.
fn replay(sheet: &str, finding: &str) -> Outcome {
    let report = explore(sheet, "").out;
    let answers = report.split_once(finding).unwrap_or_else(|| panic!("{report}")).1.lines().nth(1).unwrap().trim();
    let flag = shlex::split(answers).unwrap().join("=").replace(' ', "~");
    Folder::with(&[("Tale.csv", sheet)]).usc_typing(&format!("play @/Tale.csv {flag}"), "\n\n\n")
}

#[test]
fn each_step_that_draws_is_taken_with_other_luck_which_its_answers_bring_back() {
    let dice =
        "Text|Choice|If|Goto\na||Rand(6) != 0|End\nb\nc||Rand(6) != 0|End\n|go\nd||Rand(6) != 0|End\nThree ones.";
    assert!(explore(dice, "").out.contains("Never shown: 0"));
    assert_eq!(replay(dice, "\"Three ones.\"").out, "b\n1) go\nThree ones.\n");
    let divided = "Text|Do\na|var int N\nb\n|N = 6 / Rand(9)";
    assert!(replay(divided, "Divide by zero").err.contains("Divide by zero"));
}

#[test]
fn a_loop_that_luck_input_or_a_command_may_end_is_only_a_possible_dead_end() {
    let sheets = [
        "Label|Text|If|Goto\nTop|again|Rand(1000000) > 0|Top\n|out",
        "Label|Text|If|Do|Goto\n|||command bool Won()\nTop|again\n||!Won()||Top",
        "Label|Text|If|Do|Goto\n|||var string Word\nTop|again||input Word\n||Len(Word) < 99||Top",
    ];
    for sheet in sheets {
        let outcome = explore(sheet, "");
        assert!(outcome.status == 0 && outcome.out.contains("Dead ends: 0\nPossible dead ends: 1\n"), "{outcome:?}");
        assert_eq!(outcome.out.contains("Each command gave 0"), sheet.contains("command"));
    }
    let sure = explore("Label|Text|If|Do|Goto\n|a||command Bell()\n||Rand(2) == 0||End\nTop|again||Bell()|Top", "");
    assert!(sure.status == 1 && sure.out.contains("Dead ends: 1\n  Tale.csv:4"), "{sure:?}");
}

#[test]
fn an_input_is_given_each_value_that_makes_a_difference() {
    let cases = [
        ("string In", r#"In == "1/2, \\""#),
        (r#"string In; var string Secret = "swordfish""#, "In == Secret"),
        ("float In", "In > 0.2 && In < 0.5"),
        ("int In = 1", "!bool(In)"),
    ];
    for (variables, condition) in cases {
        let sheet = format!("Text|If|Do|Goto\n||var {variables}\nWell?||input In\nRight.|{condition}||End\nWrong.");
        assert_eq!(replay(&sheet, "\"Right.\"").out, "Well?\nRight.\n", "{condition}");
    }
}

#[test]
fn columns_and_cells_that_would_be_lost_are_reported() {
    let sheet = "Text,,Text (fr),Iff,Portrait,portrait,Text ID,\n#NAME?,End,,,a,b,,a note\n#1!,End";
    let found = Vec::from_iter(
        reports(&[("Tale.csv", sheet)], "@/Tale.csv")
            .into_iter()
            .map(|it| it.replace("warning[doubtful_import]: ", "")),
    );
    let expected = [
        "1:3: the column `Text (fr)` is ignored",
        "1:4: the column `Iff` is ignored",
        "1:6: two columns are headed `portrait`, and the game gets one cell of each row",
        "2:1: the spreadsheet took this for a formula, and has `#NAME?`",
        "2:2: this column has no heading, so it is ignored",
    ];
    assert_eq!(found, expected);
}
