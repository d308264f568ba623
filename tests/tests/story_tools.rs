//! What a sheet has beside lines and menus: `only once`, visits, calls, input, formats, the cast and initial values.

use usc_tests::{Folder, Outcome};

const DIALECTS: [&str; 4] = ["ue1", "ue2", "ue3", "usc"];

fn play(sheet: &str, flags: &str, input: &str) -> Outcome {
    Folder::with(&[("Tale.csv", sheet)]).usc_typing(&format!("play @/Tale.csv --message-format short{flags}"), input)
}

#[track_caller]
fn transcript(sheet: &str, input: &str) -> String {
    let outcome = play(sheet, "", input);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    outcome.out
}

#[track_caller]
fn assert_plays_in_every_dialect(sheet: &str, input: &str, expected: &str) {
    for dialect in DIALECTS {
        let outcome = play(sheet, &format!(" --dialect {dialect}"), input);
        assert_eq!((outcome.out.as_str(), outcome.err.as_str()), (expected, ""), "{dialect}");
    }
}

/// Saves in the old sheet after this input, and plays on in the new one.
fn patched(old: &str, before: &str, new: &str, after: &str) -> Outcome {
    let folder = Folder::with(&[("old/Tale.csv", old), ("new/Tale.csv", new)]);
    folder.usc_typing("play @/old/Tale.csv", &format!("{before}:save @/a.sav\n"));
    folder.usc_typing("play @/new/Tale.csv --load @/a.sav", after)
}

const QUESTIONS: &str = "Label|Text|Choice|If|Goto\nAsk|Hello.||only once\n||Fog|only once|Ask\n\
    ||Boat|visits to Ask > 1 else disabled|End\n||Wait||Ask";

#[test]
fn a_choice_can_appear_once_or_be_disabled() {
    let played = "Hello.\n1) Fog\n2) Boat (disabled)\n3) Wait\n1) Boat\n2) Wait\n";
    assert_plays_in_every_dialect(QUESTIONS, "\n1\n1\n", played);
    let outcome = play(QUESTIONS, "", "\n2\n1\n:back\n");
    assert_eq!(outcome.out, format!("{played}1) Fog\n2) Boat (disabled)\n3) Wait\n"));
    assert_eq!(outcome.err, "note: that choice is disabled\n");
    assert_eq!(transcript("Text,Choice,If\n,Swim,false else disabled\nbelow", ""), "below\n");
}

#[test]
fn a_choice_that_was_picked_stays_picked_through_a_patch() {
    let new = QUESTIONS.replace("||Fog|", "||Fish|only once|Ask\n||Fog|");
    assert_eq!(patched(QUESTIONS, "\n1\n", &new, "").out, "1) Fish\n2) Boat\n3) Wait\n");
}

#[test]
fn equal_choices_under_one_label_keep_their_own_pasts_through_a_patch() {
    let meet = |who: &str| format!("|{who} waits.\n||Ask|only once\n||Leave\n");
    let sheet = |people: &[&str]| {
        format!("Label|Text|Choice|If|Goto\nTop\n{}||||Top", String::from_iter(people.iter().copied().map(meet)))
    };
    // Odo has been asked, and Ann is about to speak.
    let (old, asked) = (sheet(&["Odo", "Ann"]), "\n1\n");
    let [fresh, spent] = ["waits.\n1) Ask\n2) Leave\n", "waits.\n1) Leave\n"];
    let added = patched(&old, asked, &sheet(&["Bea", "Odo", "Ann"]), "\n2\n\n2\n\n");
    assert_eq!(added.out, format!("Ann {fresh}Bea {fresh}Odo {spent}"));
    assert_eq!(patched(&old, asked, &sheet(&["Ann"]), "\n").out, format!("Ann {fresh}"));
    assert_eq!(patched(&old, "\n2\n\n1\n\n2\n", &sheet(&["Ann"]), "\n").out, format!("Ann {spent}"));
    assert!(play(&sheet(&["Odo", "Odo"]), "", "").err.contains("from an equal one only by their order"));
}

#[test]
fn a_choice_that_was_picked_stays_picked_when_it_gets_an_id() {
    let new = QUESTIONS.replace("|Goto", "|Goto|Id").replace("only once|Ask", "only once|Ask|fog");
    assert_eq!(patched(QUESTIONS, "\n1\n", &new, "").out, "1) Boat\n2) Wait\n");
}

#[test]
fn visits_are_counted_for_any_label_or_sheet() {
    let folder = Folder::with(&[
        ("One.csv", "Label|Text|If|Goto\nthe way|{visits to \"the way\"} {visits to Two} {visits to Two.Été}||Two"),
        ("Two.csv", "Label|Text|If|Goto\nÉté||visits to One < 2|One"),
    ]);
    assert_eq!(folder.usc_typing("play @/One.csv @/Two.csv", "\n\n").out, "1 0 0\n2 1 1\n");
    assert!(play("Label,Text\nShop,{visits to Shpo}", "", "").err.contains("no label `Shpo`; did you mean `Shop`?"));
}

const ERRANDS: &str = "Label,Text,Do,Goto\n,,var int N,\n,first,,call Shop\n,second,,call Shop\n,home,,End\n\
    Shop,shop {++N},,call Till\n,out,,Return\nTill,till";

#[test]
fn a_call_returns_below_its_row_at_any_depth() {
    let played = "first\nshop 1\ntill\nout\nsecond\nshop 2\ntill\nout\nhome\n";
    assert_plays_in_every_dialect(ERRANDS, &"\n".repeat(12), played);
    assert_eq!(transcript(ERRANDS, "\n\n\n:back\n:back\n\n\n"), "first\nshop 1\ntill\nout\ntill\nshop 1\ntill\nout\n");
    assert_eq!(transcript("Label,Text,Goto\n,,call Sub\n,never\nSub,last,End", "\n\n"), "last\n");
    assert!(play("Label,Goto,Do\nLoop,call Loop", "", "").err.contains("200 calls have not returned"));
}

#[test]
fn a_call_outlasts_a_jump_to_another_sheet() {
    let folder =
        Folder::with(&[("One.csv", "Label,Text,Goto\n,,call Sub\n,back,End\nSub,,Two"), ("Two.csv", "Text\ntwo")]);
    assert_eq!(folder.usc_typing("play @/One.csv @/Two.csv", "\n\n").out, "two\nback\n");
}

#[test]
fn a_save_inside_a_call_returns_to_the_right_row_of_a_patch() {
    let new = ERRANDS.replace(",first,", ",zeroth,,call Shop\n,first,").replace(",home,", ",new\n,home,");
    let outcome = patched(ERRANDS, &"\n".repeat(6), &new, "\n\n\n");
    assert_eq!(outcome.out, "till\nout\nnew\nhome\n");
    assert!(outcome.err.contains("relocated"), "{}", outcome.err);
    let gone =
        patched(ERRANDS, "\n\n", &ERRANDS.replace(",,call Shop", "").replace(",first", ",,,call Till\n,first"), "\n\n");
    assert!(gone.err.contains("restarted") && gone.out == "till\nout\ntill\n", "{gone:?}");
}

#[test]
fn input_takes_text_or_a_number_and_an_empty_answer_keeps_the_value() {
    let sheet = "Text|Do\n|var string Hero = \"Ines\"; var int Age = 20; var float Tip\nName?|input Hero\nAge?|input Age\n\
        Tip?|input Tip\n{Hero} {Age + 1} {Tip:.1}";
    assert_plays_in_every_dialect(sheet, "\n\n\n", "Name?\nAge?\nTip?\nInes 21 0.0\n");
    let outcome = play(sheet, "", "{Zoé} \"12\"\nold\n３０\n2.5\n:back\n1.25\n:history all\n");
    let history = "Name?\n  > {Zoé} \"12\"\nAge?\n  > 30\nTip?\n  > 1.25\n";
    let last = "{Zoé} \"12\" 31 1.2\n";
    assert_eq!(outcome.out, format!("Name?\nAge?\nTip?\n{{Zoé}} \"12\" 31 2.5\nTip?\n{last}{history}{last}"));
    assert_eq!(outcome.err, "note: type a whole number\n");
}

#[test]
fn a_value_can_have_a_style() {
    let sheet = "Text|Do\n{Price:.2} {7:03} {255:X} [{\"a\":>3}]|var float Price = 2.5";
    assert_plays_in_every_dialect(sheet, "", "2.50 007 FF [  a]\n");
    assert_eq!(transcript("Text\n{true ? 1 : 2} {true ? 1 : 2:+}", ""), "1 +1\n");
    assert!(play("Text\n{Name:.2}", "", "").err.starts_with("@/Tale.csv:2:1: error[bad_literal]"));
}

#[test]
fn the_cast_translates_a_speaker_for_the_whole_story() {
    let folder = Folder::with(&[
        ("Cast.csv", "Speaker,Speaker:fr,Do\nCat,Chat,cast\nDog,Chien,cast"),
        ("Tale.csv", "Speaker,Text,Speaker:fr\n,a\ncat,b\nDog,c\nCat,d,Minou\n,e"),
    ]);
    let played = folder.usc_typing("play @/Cast.csv @/Tale.csv --lang fr", "\n\n\n\n");
    assert_eq!((played.out.as_str(), played.err.as_str()), ("a\nChat: b\nChien: c\nMinou: d\nMinou: e\n", ""));
}

#[test]
fn the_cast_knows_a_speaker_however_their_accents_are_encoded() {
    let sheet = "Speaker,Speaker:fr,Text,Do\nZo\u{EB},Zoé,,cast\nZoe\u{308},,Hello,";
    assert_eq!(play(sheet, " --lang fr", "").out, "Zoé: Hello\n");
}

#[test]
fn a_condition_in_the_words_of_another_language_is_told_ours() {
    for (condition, hint) in [
        ("A > 0 and A < 3", "`&&` for `and`"),
        ("bMet OR bMet", "`||` for `or`"),
        ("not bMet", "`!` for `not`"),
        ("A <> 2", "`!=` for `<>`"),
        ("A ≥ 2", "`<=`, `>=` or `!=`"),
    ] {
        let errors = play(&format!("Text,If,Do\nHello,{condition},var int A; var bool bMet"), "", "").err;
        assert!(errors.contains(&format!("; write {hint}\n")), "{errors}");
    }
}

#[test]
fn running_a_story_points_to_playing_it() {
    let outcome = Folder::with(&[("Tale.csv", "Text\nHello")]).usc("run @/Tale.csv");
    assert!(outcome.status == 1 && outcome.err.ends_with("; `usc play` plays the story\n"), "{outcome:?}");
}

#[test]
fn an_old_save_gets_the_initial_value_of_a_new_variable() {
    let old = "Text|Do\none|var int Coins = 3; Coins++\n{Coins}";
    let new = "Text|Do\none|var int Coins = 9, Keys = -2; var string Hero = \"In;es\"; var name Mood = 'Glad'; Coins++\n\
        {Coins} {Keys} {Hero} {Mood} {bOn}|var bool bOn = true";
    assert_eq!(patched(old, "", new, "\n").out, "one\n4 -2 In;es Glad True\n");
    let errors = play("Text|Do\n|var int A = 1 + 2\n|var string S = Ines", "", "").err;
    assert!(
        errors.contains("`A` must be a whole number") && errors.contains("`S` must be a text in double"),
        "{errors}"
    );
}

#[test]
fn a_variable_has_any_name_and_any_space_is_a_space() {
    let sheet = "Label|Text|If|Do|Goto\n|||var　int　金币 = 1; var bool नमस्ते, Été; var string Имя\n\
        |||金币　+=　２; नमस्ते = true; e\u{301}te\u{301} = true; имя = \"名　前\"|第 一　章\n|skipped\n\
        第　一 章|{　金币　} {ИМЯ}|　नमस्ते\u{A0}&& Été";
    assert_eq!(transcript(sheet, ":vars 金\n"), "3 名　前\n金币 = 3\n");
    let errors = play("Text,Do\n{Манеты},var int Монеты", "", "").err;
    assert!(
        errors.contains("there is no variable `Манеты`; did you mean `Монеты`?") && !errors.contains("_43"),
        "{errors}"
    );
}

#[test]
fn the_sheets_own_words_yield_to_an_older_sheets_names() {
    let sheet = "Label|Text|If|Do|Goto\n|||var bool Once, Only; var int Visits, Input, Cast, Command, Persistent\n\
        |||Once = true; Visits = 2; Input = 3; Cast++; Command++; Persistent++|call me\n\
        Return|{Visits}{Input}{Cast}{Command}{Persistent}|Once && !Only||End\ncall me||||Return";
    assert_eq!(transcript(sheet, "\n"), "23111\n");
}

#[test]
fn a_lone_sheet_calls_a_command_that_it_declares() {
    let sheet = "Text|Do\n|command Music(string Track, optional float Fade); command latent Video(name File); command int Roll()\n\
        {Roll()}|Music(\"sea\", 1.5); Video('Intro')";
    let outcome = play(sheet, "", "");
    let calls = "note: command Music(\"sea\", 1.5)\nnote: command Video('Intro')\nnote: command Roll()\n";
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("0\n", calls));

    let class = "class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\nfunction int Roll() { return 6; }\n\
        function Music(string Track, float Fade) { `log(Track); } latent function Video(name File) { Sleep(1); }";
    assert_eq!(Folder::with(&[("Game/Tale.uc", class), ("Game/Tale.csv", sheet)]).output("play @/Game"), "sea\n6\n");
}

#[test]
fn a_mod_compiles_against_a_game_whose_story_has_them_all() {
    let sheet = "Text|If|Do\n{Цена:.1}|only once|persistent var float Цена = 1.5; command Bell()";
    let folder = Folder::with(&[("Tale.csv", sheet), ("Hats/Hat.uc", "class Hat extends Object;")]);
    folder.output("build @/Tale.csv -o @/game.usp");
    folder.output("build @/Hats --against @/game.usp -o @/hats.usp");
    assert_eq!(folder.output("play @/game.usp @/hats.usp"), "1.5\n");
}
