//! Compares what is made of each case in a folder with its snapshot.

use std::path::{Path, PathBuf};

/// The files and projects in a folder, in order.
pub fn cases(folder: &str) -> Vec<PathBuf> {
    let mut cases = Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!cases.is_empty(), "{folder} has no case");
    cases.sort();
    cases
}

/// `folder` is where the snapshot is kept, from the folder of this file.
pub fn compare(folder: &str, name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The snapshots of a folder's cases are in `snapshots/{folder}`.
pub fn each_case(folder: &str, make: impl Fn(&Path) -> String) {
    for case in cases(folder) {
        let name = case.file_name().unwrap().to_str().unwrap();
        compare(&format!("snapshots/{folder}"), &format!("case@{name}"), &make(&case));
    }
}
