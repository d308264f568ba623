//! Workbooks play as their writers see them. `tests/workbooks/README.md` says how the files were made.

use usc_tests::{Outcome, usc_typing};

/// As openpyxl saved it, and as LibreOffice saved that again in both formats.
const FORMS: [&str; 3] = ["openpyxl/@.xlsx", "libreoffice/@.xlsx", "libreoffice/@.ods"];

fn play(form: &str, name: &str, flags: &str, input: &str) -> Outcome {
    let command = format!("play workbooks/{} --message-format short{flags}", form.replace('@', name));
    usc_typing(command.split(' '), input)
}

/// Each as `row:column: message`.
fn reports(outcome: &Outcome) -> Vec<String> {
    let brief = |line: &str| {
        let (place, message) = line.split_once(':').unwrap().1.split_once(": ").unwrap();
        format!("{place}: {}", message.split_once("`, ").unwrap().1.split("; ").next().unwrap())
    };
    outcome.err.lines().map(brief).collect()
}

#[test]
fn numbers_and_dates_play_as_in_the_csv_that_libreoffice_saves() {
    let input = "\n".repeat(100);
    let csv = play("libreoffice/@.csv", "Formats", "", &input).out;
    assert!(csv.starts_with("15%\n$2.50\n007\n") && csv.lines().count() > 25, "{csv}");
    for form in FORMS {
        let outcome = play(form, "Formats", "", &input);
        assert_eq!(outcome.out, csv, "{form}");
        assert!(reports(&outcome).iter().all(|it| it.ends_with("took this for a date or a time")), "{outcome:?}");
    }
}

#[test]
fn a_merged_cell_covers_its_rows_in_every_column() {
    let start = "Odo: Who goes there?\nOdo: Oh, it is you.\n";
    let menu = "1) Ask\n2) Wave\n3) Nod\n";
    let asked = "Ines: Is it far?\nOdo: A mile.\n";
    let end = "Dusk.\nNight falls.\nHome, after 1.\n";
    for form in FORMS {
        let outcome = play(form, "Merged", "", "\n\n1\n\n\n2\n\n\n\n");
        assert_eq!(outcome.out, [start, menu, asked, menu, "Odo: He smiles.\n", end].concat(), "{form}");
        assert_eq!(outcome.err, "");
        assert!(play(form, "Merged", " --answers 3", "\n\n\n").out.ends_with(&["Odo: He smiles.\n", end].concat()));
        let french = play(form, "Merged", " --lang fr", "\n:where\n").out;
        assert!(french.starts_with("Odo: Qui va là ?\n") && french.ends_with("Background: gate\n"), "{french}");
    }
}

#[test]
fn what_the_writer_may_not_see_is_reported() {
    let seen_by_all = [
        "1:1: the story starts in this sheet, which is hidden",
        "3:2: the rows 3 to 4 are hidden, and still play",
        "5:1: this merged cell reaches into the column `Text`, but counts only where it starts",
    ];
    for form in FORMS {
        let outcome = play(form, "Unseen", "", "\n\n\n\n");
        let unsaved = ["6:2: this formula has no saved value, so its cell counts as empty"];
        let (last, more) = if form == FORMS[0] { ("", &unsaved[..]) } else { ("Odo: ab\n", &[][..]) };
        assert_eq!(outcome.out, format!("Odo: one\nOdo: two\nOdo: three\n{last}"), "{form}");
        assert_eq!(reports(&outcome), [&seen_by_all[..], more].concat(), "{form}");
    }
    let stand_in = play("xlsxwriter/@.xlsx", "Formula", "", "");
    assert_eq!(reports(&stand_in), ["2:1: this formula has not been calculated, and its saved value is 0"]);
}
