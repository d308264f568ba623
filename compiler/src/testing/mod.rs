//! Snapshots of what each stage makes. A new case is a new `.uc` file in the stage's folder of `test_data/`.

mod code_listing;
mod syntax;
mod tokens;
mod typed;
mod typed_listing;

use crate::diagnostic::Problem;
use crate::pipeline::Options;
use crate::source::Source;
use std::path::Path;
use usc_format::{ConstantKind, ScalarType};

/// Compares the listing of each class in `test_data/{folder}` with the snapshot beside it.
///
/// A first line such as `// dialect: ue2` gives the dialect. The one keyword literal is `pair(X, Y)`.
#[expect(clippy::disallowed_methods, reason = "the cases are files")]
pub fn snapshot_each(folder: &str, list: impl Fn(Source, &Options) -> String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("test_data").join(folder);
    insta::glob!(&folder, "*.uc", |path| {
        let text = std::fs::read_to_string(path).expect("a case is UTF-8");
        let class = path.file_stem().and_then(|stem| stem.to_str()).expect("a case has a name");
        let listing = list(Source::new("Test", &format!("{class}.uc"), &text), &options_for(&text));

        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(&folder);
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.remove_snapshot_suffix();
        settings.bind(|| insta::assert_snapshot!(class, listing));
    });
}

fn options_for(text: &str) -> Options {
    let mut options = Options::default();
    if let Some(dialect) = text.lines().next().and_then(|line| line.strip_prefix("// dialect: ")) {
        options.dialect = dialect.parse().expect("the first line names a dialect");
    }
    let pair = ConstantKind::new("pair", 0xC0, "Pair", &[("X", ScalarType::Float), ("Y", ScalarType::Float)]);
    options.constants.register(pair).expect("the keyword and the opcode are free");
    options
}

/// One line for each, with its position in `source`.
pub fn list_problems(source: &Source, problems: &[Problem]) -> String {
    let line = |problem: &Problem| {
        let offset = problem.place.map_or(0, |place| place.span.start);
        format!("! {}:{} {}: {}\n", source.line(offset), source.column(offset), problem.code, problem.message)
    };
    problems.iter().map(line).collect()
}
