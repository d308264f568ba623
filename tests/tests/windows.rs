//! What only Windows does with paths, arguments and open files.

#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Command;
use usc_tests::{Folder, usc};

const DEMO: &str = "class Demo extends Commandlet; event int Main(string P) { `log(PathName(Class) @ P); return 0; }";

/// Others may read the file while it is open, and no more.
const SHARE_READ: u32 = 1;

fn game() -> Folder {
    Folder::with(&[("MyMod/Classes/Demo.uc", DEMO)])
}

fn entries(folder: &Folder) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[test]
fn a_package_has_the_spelling_of_its_folder() {
    let folder = game();
    folder.output(r"build @\MyMod -o @\a.usp");
    folder.output(r"build @\mymod\ -o @\b.usp");
    assert_eq!(folder.read("a.usp"), folder.read("b.usp"));
    assert_eq!(folder.output(r"run @\MYMOD\classes -- x"), "MyMod.Demo x\n");
}

#[test]
fn every_form_of_a_path_is_shown_with_slashes() {
    let folder = Folder::with(&[("Mod/Classes/A.uc", "class A extends Nothing;")]);
    let plain = folder.path().to_str().unwrap();
    for path in [plain.to_owned(), format!(r"\\?\{plain}"), plain.replace('\\', "/")] {
        let shown = usc(["check", &path, "--message-format", "short"]).err;
        assert!(shown.starts_with(&format!("{}/Mod/Classes/A.uc:1:", plain.replace('\\', "/"))), "{shown}");
    }
}

#[test]
fn a_quote_that_a_backslash_kept_is_explained() {
    assert!(usc(["check", r#".\My Mod""#]).err.ends_with("leave out the `\\` before the closing quote\n"));
}

#[test]
fn wildcards_are_expanded_and_any_letter_arrives() {
    let folder = Folder::with(&[("Été 夏/Demo.uc", DEMO), ("Été 夏/Other.uc", "class Other extends Demo;")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_game-usc"));
    command.current_dir(folder.path().join("Été 夏")).args(["run", "*.uc", "--commandlet", "Other", "--", "Ж?"]);
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Été 夏.Other Ж?\n", "{output:?}");
}

#[test]
fn an_output_may_be_a_device() {
    game().output("build @/MyMod -o NUL");
}

#[test]
fn a_file_that_a_game_holds_open_stays_whole() {
    let folder = game();
    folder.write("a.usp", b"earlier");
    let _held = File::options().read(true).share_mode(SHARE_READ).open(folder.path().join("a.usp")).unwrap();
    let outcome = folder.usc("build @/MyMod -o @/a.usp");
    assert!(outcome.status == 1 && outcome.err.ends_with("another program has it open\n"), "{outcome:?}");
    assert_eq!((folder.read("a.usp"), entries(&folder)), (b"earlier".into(), 2));

    let script = folder.path().join("MyMod/Classes/Demo.uc");
    let _held = File::options().read(true).share_mode(SHARE_READ).open(script).unwrap();
    assert!(folder.usc("fmt @/MyMod").err.ends_with("it cannot be written: another program has it open\n"));
}

#[test]
fn a_read_only_output_leaves_nothing_beside_it() {
    let folder = game();
    folder.write("a.usp", b"earlier");
    let mut permissions = folder.path().join("a.usp").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("a.usp"), permissions).unwrap();
    assert_eq!((folder.usc("build @/MyMod -o @/a.usp").status, entries(&folder)), (1, 2));
}
