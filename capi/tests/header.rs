//! The committed header is the one that the sources give, and keeps all that the first release declared.

use std::path::Path;

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap();
    let path = root.join("include/usc.h");
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(
        std::fs::read(path).unwrap() == fresh,
        "include/usc.h is stale. Refresh it with: UPDATE_HEADER=1 cargo test -p usc-capi --test header"
    );
}

/// Each `#define` and each declaration, without comments and with single spaces.
fn declarations(header: &str) -> Vec<String> {
    let (mut found, mut open) = (Vec::new(), String::new());
    for line in header.lines().map(|line| line.split("//").next().unwrap_or_default()) {
        if line.starts_with("#define") {
            found.push(line.to_owned());
        } else if !line.starts_with(['#', '}']) && !line.starts_with("extern") || line.ends_with(';') {
            open += line;
            if line.ends_with(';') && open.contains('{') == open.contains('}') {
                found.push(Vec::from_iter(std::mem::take(&mut open).split_whitespace()).join(" "));
            }
        }
    }
    found
}

#[test]
fn what_was_released_is_unchanged_or_has_grown_at_its_end() {
    let may_grow = |old: &str| {
        old.contains("{ size_t size;")
            || ["UscError", "UscFrame", "UscCall", "UscLine"].iter().any(|it| old.ends_with(&format!("}} {it};")))
    };
    let mut released = declarations(include_str!("released.h"));
    let now = declarations(include_str!("../include/usc.h"));
    assert!(released.len() > 100);
    released.retain(|old| {
        let kept = old.split_once('}').filter(|_| may_grow(old)).map(|(fields, _)| fields);
        !now.iter().any(|new| kept.map_or(new == old, |fields| new.starts_with(fields)))
    });
    assert_eq!(released, [""; 0]);
}
