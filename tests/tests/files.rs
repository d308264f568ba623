//! Files and folders that are too large, are no files, or are named otherwise than they are asked for.

use std::fs::File;
use usc_tests::Folder;

const MAIN: &str = "class Demo extends Commandlet; event int Main(string P) { `log(\"hi\"); return 0; }";

/// Each kind of input, a command that reads it, and its limit in MiB.
const INPUTS: [(&str, &str, u64); 9] = [
    ("Game/A.uc", "check @/Game/A.uc", 64),
    ("Game/A.uci", "check @/Game/Demo.uc", 64),
    ("Game/usc.toml", "check @/Game", 1),
    ("A.ini", "run @/Game --settings @/A.ini", 16),
    ("a.usp", "run @/a.usp", 1024),
    ("a.sav", "run @/Game --load @/a.sav", 1024),
    ("a.xlsx", "check @/a.xlsx", 512),
    ("a.dae", "import @/a.dae", 512),
    ("a.material", "import @/a.material", 512),
];

fn game() -> Folder {
    Folder::with(&[("Game/Demo.uc", MAIN)])
}

#[track_caller]
fn assert_refused(folder: &Folder, command: &str, cause: &str) {
    let outcome = folder.usc(command);
    assert!(outcome.status == 1 && outcome.err.contains(cause), "{command}: {outcome:?}");
}

#[test]
fn a_huge_file_is_refused_unread() {
    for (file, command, limit) in INPUTS {
        let folder = game();
        File::create(folder.path().join(file)).unwrap().set_len((limit << 20) + 1).unwrap();
        assert_refused(&folder, command, &format!("this file is larger than {limit} MiB"));
    }
}

#[test]
fn an_endless_answer_is_refused() {
    let outcome = Folder::with(&[("a.csv", "Text\nhi")]).usc_typing("play @/a.csv", &"1".repeat(100_000));
    assert_eq!((outcome.status, outcome.err.as_str()), (1, "error: a line of input is longer than 64 KiB\n"));
}

#[test]
fn dependencies_have_a_limit_on_their_depth() {
    let folder = Folder::with(&[]);
    for level in 0..=65 {
        let manifest = if level < 65 { format!("dependencies = ['../P{}']", level + 1) } else { String::new() };
        folder.write(&format!("P{level}/usc.toml"), manifest.as_bytes());
        folder.write(&format!("P{level}/A.uc"), b"class A extends Object;");
    }
    folder.output("check @/P1");
    assert_refused(&folder, "check @/P0", "dependencies are nested more than 64 deep");
}

#[test]
fn a_manifest_is_found_in_any_letter_case() {
    let folder = Folder::with(&[("USC.TOML", "macros = { N = 1 }"), ("A.uc", "class A extends Object; const K = `N;")]);
    folder.output("check @");
    assert_refused(&folder, "init @", "already exists");
}

#[test]
fn an_import_is_found_however_its_accents_are_written() {
    let class = "class Tale extends Actor;\n#exec STORY IMPORT FILE=\"Vieux Caf\u{E9}.csv\"";
    let folder = Folder::with(&[("Mon jeu é/Tale.uc", class), ("Mon jeu é/VIEUX CAFE\u{301}.CSV", "Text\nhi")]);
    assert_eq!(folder.output("play @"), "hi\n");
}

#[test]
fn init_reads_an_ini_file_with_any_line_ends() {
    let ini = "[Editor]\rEditPackages=Game\rEditPackages=Other\r";
    let folder = Folder::with(&[("Game/Demo.uc", MAIN), ("Old/A.uc", "class A extends Object;"), ("a.ini", ini)]);
    folder.usc("init @");
    assert!(folder.read("usc.toml").ends_with(b"Game = \"Game\"\n# Not in EditPackages: Old = \"Old\"\n"));
}

#[test]
fn no_output_replaces_a_source_and_no_save_a_package() {
    let folder = game();
    folder.output("build @/Game -o @/game.usp");
    let package = folder.read("game.usp");
    assert_refused(&folder, "build @/Game -o @/Game/Demo.uc", "that would replace a source file");
    assert_refused(&folder, "run @/game.usp --save @/game.usp", "that would replace a package");
    assert_eq!((folder.read("Game/Demo.uc"), folder.read("game.usp")), (MAIN.into(), package));
}

/// So a kill at any moment leaves it whole.
#[test]
fn an_earlier_output_is_never_written_into() {
    let folder = game();
    for (command, file) in [("build @/Game -o @/a.usp", "a.usp"), ("run @/Game --save @/a.sav", "a.sav")] {
        folder.write(file, b"earlier");
        std::fs::hard_link(folder.path().join(file), folder.path().join(format!("same-{file}"))).unwrap();
        folder.output(command);
        assert_ne!(folder.read(file), b"earlier");
        assert_eq!(folder.read(&format!("same-{file}")), b"earlier");
    }
}

#[cfg(unix)]
mod links_and_pipes {
    use super::*;
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;

    fn make_pipe(path: &Path) {
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    }

    #[test]
    fn a_pipe_is_not_waited_for() {
        for (file, command, _) in INPUTS {
            let folder = game();
            make_pipe(&folder.path().join(file));
            assert_refused(&folder, command, "not a file");
        }
    }

    #[test]
    fn links_cannot_multiply_a_walk() {
        let folder = game();
        for level in 0..30 {
            folder.write(&format!("Game/{level}/note.txt"), b"");
            for (name, target) in
                [("a", format!("../{}", level + 1)), ("b", format!("../{}", level + 1)), ("c", "..".into())]
            {
                symlink(target, folder.path().join(format!("Game/{level}/{name}"))).unwrap();
            }
        }
        assert_eq!(folder.output("run @/Game"), "hi\n");
    }

    #[test]
    fn an_output_keeps_its_link_and_its_permissions() {
        let folder = game();
        folder.write("real.usp", b"earlier");
        let (real, link) = (folder.path().join("real.usp"), folder.path().join("link.usp"));
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        folder.output("build @/Game -o @/link.usp");
        assert_eq!(folder.output("run @/real.usp"), "hi\n");
        assert_eq!((link.is_symlink(), real.metadata().unwrap().permissions().mode() & 0o777), (true, 0o640));
    }

    #[test]
    fn an_output_that_is_a_pipe_stays_one() {
        let folder = game();
        let pipe = folder.path().join("pipe");
        make_pipe(&pipe);
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            || fs::read(pipe).unwrap()
        });
        folder.output("build @/Game -o @/pipe");
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
        folder.output("build @/Game -o @/game.usp");
        assert_eq!(reader.join().unwrap(), folder.read("game.usp"));
    }
}
