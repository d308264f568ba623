//! What story sheets mean, seen through `usc play`.

use usc_tests::{Folder, Outcome};

fn play(sheet: &str, input: &str) -> Outcome {
    Folder::with(&[("Tale.csv", sheet)]).usc_typing("play @/Tale.csv", input)
}

fn transcript(sheet: &str, input: &str) -> String {
    let outcome = play(sheet, input);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    outcome.out
}

const INN: &str = include_str!("../../examples/Inn.csv");
const RAIN: &str = "Rain drums on the roof of the inn.\n";
const COUNTER: &str = "Odo: You have 3 coins. What will it be?\n";
const MENU: &str = "1) Soup, for two coins\n2) Nothing\n";

#[test]
fn the_manuals_story_plays() {
    let rest = "It is hot, and mostly turnip.\nOdo: You have 1 coins. What will it be?\n1) Nothing\n\
        Odo: Then mind the step on your way out.\n";
    assert_eq!(transcript(INN, "\n\n1\n\n\n1\n\nnever read\n"), [RAIN, COUNTER, MENU, rest].concat());
    assert!(include_str!("../../docs/stories.md").contains(&[RAIN, COUNTER, MENU].concat()));
}

#[test]
fn text_never_becomes_code() {
    let line = r#"`log(1) \n \` \\ '; /* // "); Destroy(); (" `if(x) #exec STORY IMPORT 雨 \"#;
    let cell = format!("\"{}\"", line.replace('"', "\"\""));
    let sheet =
        format!("Speaker,Text,Choice,Id,Text:fr\n{cell},{cell},,{cell},{cell}\n,,{cell}\n-,\"{{{{a\r\nb}}}} {{1}}\"");
    let folder = Folder::with(&[("Tale.csv", &sheet)]);
    for flags in ["--dialect ue1", "--dialect ue2", "--dialect ue3", "--lang fr"] {
        let outcome = folder.usc_typing(&format!("play @/Tale.csv {flags}"), "\n1\n");
        assert_eq!((outcome.out, outcome.err), (format!("{line}: {line}\n1) {line}\n{{a\nb}} 1\n"), String::new()));
    }
}

#[test]
fn code_can_have_braces_quotes_and_comments() {
    let sheet = "Text|If|Do\n||var int A; /* ; */ var string S // ;\n||A = 2 // }\n{\"}\" $ A}{A > 1 ? \"a\" : \"b\"}|A == 2; |\n\
        {S}|A == 2 // )|if (A == 2) { S = \"{\"; }";
    assert_eq!(transcript(sheet, "\n\n"), "}2a\n{\n");
}

#[test]
fn a_row_runs_if_do_text_goto_and_a_choice_only_when_picked() {
    let sheet = "Label,Text,Choice,If,Do,Goto\n,,,,var int N,\n,skipped,,false,N = 9,End\nTop,n={N},,,N++,\n\
        ,picked {N},a,N < 2,N += 10,Top\n\n,,b,N < 2,,\n,below,,,,";
    assert_eq!(transcript(sheet, "\n1\n\n\n\n"), "n=1\n1) a\n2) b\npicked 11\nn=12\nbelow\n");
}

#[test]
fn equal_choices_stay_apart_and_a_label_between_menus_parts_them() {
    let sheet = "Label,Choice,If,Text\n,same,false,first\n,same,,second\nMiddle,same,,third\nNext,,,\n,other,,";
    assert_eq!(transcript(sheet, "2\n\n1\n"), "1) same\n2) same\nthird\n1) other\n");
}

#[test]
fn any_words_can_name_a_label_or_a_file() {
    let labels =
        ["Begin", "default", "Return", "None", "1", "1.5", "the way", "Été", "开始", "a-b", "a'b", "State", "True"];
    let rows = String::from_iter(
        labels
            .iter()
            .zip([&labels[1..], &["END"]].concat())
            .rev()
            .map(|(label, next)| format!("{label},{label},{}\n", next.to_uppercase())),
    );
    for name in ["Actor", "Story", "Object", "class", "第 1 章", "a.b"] {
        let folder = Folder::with(&[(&format!("{name}.csv"), &format!("Label,Text,Goto\n,,ｂｅｇｉｎ\n{rows}"))]);
        let outcome = folder.usc_typing(&format!("play @/{}.csv", name.replace(' ', "~")), &"\n".repeat(20));
        assert_eq!((outcome.out, outcome.err), (labels.join("\n") + "\n", String::new()), "{name}");
    }
}

#[test]
fn sheets_share_variables_and_jump_to_each_other() {
    let folder = Folder::with(&[
        ("One.csv", "Label,Speaker,Text,Do,Goto\n,Ann,one,var int N; N = 4,two.Late\nBack,,back,,Two"),
        ("more/Two.tsv", "Label\tText\tGoto\n\ttop\tEnd\nLate\tlate {N}\tOne.Back"),
    ]);
    let outcome = folder.usc_typing("play @/One.csv @/more/Two.tsv", "\n\n\n\n");
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("Ann: one\nlate 4\nAnn: back\ntop\n", ""));
}

#[test]
fn a_translation_falls_back_cell_by_cell_and_runs_only_its_own_code() {
    let sheet = "Speaker,Text,Choice,Do,Speaker:FR,text : fr,Choice:fr,Text:pt_BR\n,,,var int N\nCat,a{++N},,,Chat,A{++N},,á\n\
        ,b{N}\nCat,c,,,,C\n,,yes,,,,oui\n,,no";
    let folder = Folder::with(&[("Tale.csv", sheet)]);
    let played = |code: &str| folder.usc_typing(&format!("play @/Tale.csv --lang {code}"), "\n\n\n");
    assert_eq!(played("fr-CA").out, "Chat: A1\nChat: b1\nCat: C\n1) oui\n2) no\n");
    assert_eq!(played("PT-br").out, "Cat: á\nCat: b0\nCat: c\n1) yes\n2) no\n");
    assert_eq!(
        played("de").err,
        "note: the story has no `de` translation, so this is the original; it has fr, pt-br\n"
    );
}

#[test]
fn a_change_of_language_shows_the_line_again_without_its_do() {
    let sheet = "Text,Do,Text:fr\n,var int N\none {N},N++,un {N}\ntwo {N},N++,deux {N}";
    assert_eq!(transcript(sheet, ":lang fr\n\n:lang\n:back\n"), "one 1\nun 1\ndeux 2\ntwo 2\none 1\n");
}

#[test]
fn wrong_input_is_asked_for_again() {
    let outcome = play(INN, "1\n:back\n:dance\n:save\n:load /nowhere/a.sav\n\n\n\n0\n3\nsoup\n ２ \r\n:quit\n\n");
    assert_eq!(outcome.out, [RAIN, COUNTER, MENU, "Odo: Then mind the step on your way out.\n"].concat());
    assert_eq!((outcome.status, outcome.err.lines().count()), (0, 9), "{}", outcome.err);
}

#[test]
fn undo_restores_variables_and_history() {
    let soup = "It is hot, and mostly turnip.\n";
    let played = [RAIN, COUNTER, MENU, soup, MENU, COUNTER, RAIN, COUNTER].concat();
    assert_eq!(transcript(INN, "\n\n1\n:back\n:back\n:history\n"), played);
}

#[test]
fn a_save_has_the_history_and_the_very_words_that_were_shown() {
    let folder =
        Folder::with(&[("Tale.csv", "Text,Do\nfirst,\n{Rand(100000)},`log(\"do\")\n{Rand(100000)}"), ("bad.sav", "?")]);
    let saved = folder.usc_typing("play @/Tale.csv", "\n:save @/a b.sav\n\n").out;
    let [_, _, second, third] = saved.lines().collect::<Vec<_>>()[..] else { panic!("{saved}") };
    let loaded = folder.usc_typing("play @/Tale.csv --load @/a~b.sav", ":history\n\n:load @/a b.sav\n");
    assert_eq!((loaded.out, loaded.err), (format!("{second}\nfirst\n{second}\n{third}\n{second}\n"), String::new()));

    let refused = folder.usc_typing("play @/Tale.csv", ":load @/bad.sav\n\n");
    assert!(refused.err.contains("refused") && refused.out == format!("first\ndo\n{second}\n"), "{refused:?}");
    assert_eq!(folder.usc("play @/Tale.csv --load @/bad.sav").status, 1);
}

#[test]
fn a_class_of_any_parent_imports_sheets_and_speaks_itself() {
    let class = "class Story extends Info;\n#exec STORY IMPORT FILE=tale.csv NAME=Intro\nvar int Ticks;\n\
        event Tick(float D) { Ticks++; }\n\
        latent function int Quiz() { local array<string> A; A[0] = \"x\"; A[1] = \"y\";\n\
        class'Storytelling.Story'.static.Say(Class.Name, GetStateName()); return class'Storytelling.Story'.static.Ask(A); }";
    let sheet = "Text,Do\n{Ticks >= 60} {N},var int N; Sleep(1); N = Quiz()";
    let folder = Folder::with(&[("Game/Classes/Story.uc", class), ("Game/Tale.csv", sheet)]);
    assert_eq!(folder.usc("build @/Game -o @/game.usp").status, 0);
    for path in ["Game", "game.usp"] {
        let outcome = folder.usc_typing(&format!("play @/{path}"), "\n2\n");
        assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("Story: Intro\n1) x\n2) y\nTrue 1\n", ""));
    }
}

#[test]
fn a_mod_adds_a_story_to_a_game_that_has_none() {
    let folder = Folder::with(&[
        ("Game/Lore.uc", "class Lore extends Object; const Year = 1203;"),
        ("Tale.csv", "Text\n{class'Lore'.const.Year}"),
    ]);
    folder.output("build @/Game -o @/game.usp");
    folder.output("build @/Tale.csv --against @/game.usp -o @/tale.usp");
    assert_eq!(folder.output("play @/game.usp @/tale.usp"), "1203\n");
    assert!(folder.usc("play @/game.usp").err.contains("there is no story"));
}

#[test]
fn trouble_at_run_time_names_the_row() {
    let outcome = play("Label,Text,Choice,If,Goto\n,{Owner.Tag}\nAsk,,never,false\n,,,,Ask", "\n");
    assert!(outcome.err.starts_with("StorySheets/Tale.csv:2: warning: Accessed None"), "{}", outcome.err);
    assert!(outcome.status == 1 && outcome.err.contains("are all the choices of a menu hidden?"), "{}", outcome.err);
}

#[test]
fn a_patch_shows_the_new_menu_and_takes_the_right_branch() {
    let folder = Folder::with(&[
        ("old/Tale.csv", "Text,Choice,Id\nHello\nwent left,Left,l\nwent right,Right,r"),
        ("new/Tale.csv", "Text,Choice,Id\nHello\nwent up,Up,u\nwent right,Rightwards,r\nwent left,Left,l"),
    ]);
    folder.usc_typing("play @/old/Tale.csv", "\n:save @/a.sav\n");
    let outcome = folder.usc_typing("play @/new/Tale.csv --load @/a.sav", "2\n");
    assert_eq!(outcome.out, "1) Up\n2) Rightwards\n3) Left\nwent right\n");
    assert!(outcome.err.contains("relocated"), "{}", outcome.err);
}

#[test]
fn a_line_that_is_gone_restarts_at_its_label_and_one_with_an_id_is_followed() {
    let folder = Folder::with(&[
        (
            "old/Tale.csv",
            "Label,Text,Id\n,Prologue\nScene,The door opens.\n,A cat walks in.\n,It sits down.,sit\n,Night falls.",
        ),
        ("new/Tale.csv", "Label,Text,Id\n,Wholly other words,sit\n,Prologue\nScene,The door opens.\n,Night falls."),
    ]);
    folder.usc_typing("play @/old/Tale.csv", "\n\n:save @/cat.sav\n\n:save @/sit.sav\n");
    for (save, line, word) in [("cat", "The door opens.\n", "restarted"), ("sit", "Wholly other words\n", "relocated")]
    {
        let outcome = folder.usc(&format!("play @/new/Tale.csv --load @/{save}.sav"));
        assert!(outcome.out == line && outcome.err.contains(word), "{outcome:?}");
    }
}
