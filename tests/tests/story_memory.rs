//! What lasts from one playthrough to the next.

use usc_stdlib::story::Memory;
use usc_tests::Folder;

const TALE: &str = "Label|Text|Choice|If|Do|Goto\n||||persistent var int Endings; persistent var array<string> Found\n\
    |One.\n|Two.\n||Left|||Left\n||Right|||Right\n||Secret {Found[0]}|Endings > 0||End\n\
    Left|Yes.\n|Bye.|||Endings++; Found.AddItem(\"a, \\\"b\\\"\")|End\nRight|Well.\n|Yes.\n|Gone.";

fn play(folder: &Folder, sheet: &str, input: &str) -> String {
    let outcome = folder.usc_typing(&format!("play @/{sheet} --remember @/tale.mem"), input);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    outcome.out
}

#[test]
fn skipping_stops_at_a_menu_and_at_a_line_that_is_new() {
    let patched = TALE.replace("|Two.", "|New.\n|Two.").replace("\nRight|Well.", "\nRight|Well.\n|Hm.");
    let folder = Folder::with(&[("Tale.csv", TALE), ("new/Tale.csv", &patched)]);
    assert_eq!(play(&folder, "Tale.csv", ":skip\n"), "One.\nTwo.\n");
    play(&folder, "Tale.csv", "\n\n1\n\n");
    assert!(play(&folder, "Tale.csv", ":skip\n2\n:skip\n").ends_with("Well.\nYes.\n"));
    assert_eq!(play(&folder, "new/Tale.csv", ":skip\n"), "One.\nNew.\n");
    assert!(play(&folder, "new/Tale.csv", ":skip\n:skip\n").contains("1) Left"));
}

#[test]
fn a_line_with_an_id_stays_seen_when_it_is_reworded_or_translated() {
    let folder = Folder::with(&[
        ("Tale.csv", "Text,Id\nfirst\nsecnod,two\nthird\nfourth"),
        ("new/Other.csv", "Text,Id,Text:fr\nfirst\nsecond,two,deux\nnew\nlast"),
    ]);
    play(&folder, "Tale.csv", "\n\n\n");
    assert_eq!(play(&folder, "new/Other.csv --lang fr", ":skip\n"), "first\ndeux\nnew\n");
}

#[test]
fn a_persistent_variable_outlasts_undo_loading_and_the_game() {
    let folder = Folder::with(&[("Tale.csv", TALE)]);
    let locked = "1) Left\n2) Right\n";
    let unlocked = format!("{locked}3) Secret a, \"b\"\n");
    let played = play(&folder, "Tale.csv", "\n\n:save @/early.sav\n1\n\n:back\n:back\n");
    assert_eq!(played, format!("One.\nTwo.\n{locked}Yes.\nBye.\nYes.\n{unlocked}"));
    assert_eq!(play(&folder, "Tale.csv", "\n\n"), format!("One.\nTwo.\n{unlocked}"));
    assert_eq!(play(&folder, "Tale.csv --load @/early.sav", ""), unlocked);
    assert_eq!(folder.output("play @/Tale.csv --load @/early.sav"), locked);
}

#[test]
fn a_build_that_lacks_a_variable_or_has_another_type_loses_nothing() {
    let folder = Folder::with(&[
        ("Tale.csv", "Text,Do\n{Name1},\"persistent var string Name1; Name1 $= \"\"x\"\"\""),
        ("without/Tale.csv", "Text\nother\nlines"),
        ("retyped/Tale.csv", "Text,Do\n{Name1},persistent var int Name1 = 4"),
    ]);
    let played = ["Tale.csv", "without/Tale.csv", "retyped/Tale.csv", "Tale.csv"].map(|it| play(&folder, it, "\n"));
    assert_eq!(played, ["x\n", "other\nlines\n", "4\n", "xx\n"]);
}

#[test]
fn a_file_that_is_damaged_or_no_memory_is_refused_and_left_alone() {
    let folder = Folder::with(&[("Tale.csv", TALE)]);
    play(&folder, "Tale.csv", "\n\n1\n\n\n");
    let whole = folder.read("tale.mem");
    assert_eq!(Vec::from_iter(Memory::from_bytes(&whole).unwrap().variables())[0], ("endings", "1"));
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1;
        assert!(Memory::from_bytes(&whole[..at]).is_err() && Memory::from_bytes(&changed).is_err(), "{at}");
    }
    for (bytes, cause) in [(&whole[..whole.len() - 1], "damaged or cut short"), (b"notes", "not a story's memory")] {
        folder.write("tale.mem", bytes);
        let outcome = folder.usc_typing("play @/Tale.csv --remember @/tale.mem", "\n\n");
        assert!(outcome.status == 1 && outcome.err.contains(cause), "{outcome:?}");
        assert_eq!(folder.read("tale.mem"), bytes);
    }
}
