//! The real engines' packages: making them, and taking them as input. The game is the small one in `unreal/`.

mod assets;
mod compressed;
mod dumps;
mod input;
mod making;
mod round_trip;

use std::fs;
use usc_tests::Folder;

/// A folder with the sources of `Core` and `Demo` for an engine, and `System/Core.u`.
fn game(dialect: &str) -> Folder {
    let folder = Folder::with(&[("System/Readme.txt", "")]);
    let layers = ["all", "ue2", "ue3"].into_iter().filter(|&layer| layer <= dialect);
    for layer in layers {
        for package in ["Core", "Demo"] {
            for file in fs::read_dir(format!("unreal/{layer}/{package}")).into_iter().flatten() {
                let path = file.unwrap().path();
                folder.write(
                    &format!("{package}/Classes/{}", path.file_name().unwrap().display()),
                    &fs::read(&path).unwrap(),
                );
            }
        }
    }
    folder.output(&format!("make @/Core -o @/System/Core.u --dialect {dialect} --allow warnings"));
    folder
}

fn make(folder: &Folder, package: &str) {
    folder.output(&format!("make @/{package} --against @/System -o @/System/{package}.u --allow warnings"));
}

/// The errors of making a package `Mod` of one class, which must fail.
fn refusal(folder: &Folder, members: &str) -> String {
    folder.write("Mod/Classes/Thing.uc", format!("class Thing extends Object;\n{members}").as_bytes());
    let outcome = folder.usc("make @/Mod --against @/System -o @/System/Mod.u --message-format short --allow warnings");
    assert_eq!(outcome.status, 1, "{members}");
    outcome.err.trim_end().replace("@/Mod/Classes/Thing.uc:", "")
}

/// The dump of a package `Mod` of one class.
fn dump_of(folder: &Folder, members: &str) -> String {
    folder.write("Mod/Classes/Thing.uc", format!("class Thing extends Object;\n{members}").as_bytes());
    make(folder, "Mod");
    folder.output("dump @/System/Mod.u")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
