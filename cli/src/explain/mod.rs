//! `usc explain`: what a code means, with a wrong and a right example.

use usc_compiler::Code;

/// Each has a `## code` section for every code of its kind. The tests compile the examples.
const TEXTS: [&str; 2] = [include_str!("errors.md"), include_str!("warnings.md")];

fn section(code: Code) -> &'static str {
    let mut sections = TEXTS.iter().flat_map(|text| text.split("\n## "));
    sections.find_map(|section| section.strip_prefix(code.name())?.strip_prefix('\n')).unwrap_or_default().trim()
}

pub fn explanation(code: Code) -> String {
    format!("{}[{code}]\n\n{}\n", code.severity(), section(code))
}

/// Every code with its first sentence.
pub fn summary() -> String {
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
    let line = |&code: &Code| {
        let text = section(code).split("\n\n").next().unwrap_or_default().replace('\n', " ");
        let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim_end();
        format!("{:7} {:width$} {sentence}\n", code.severity().to_string(), code.name())
    };
    Code::ALL.iter().map(line).collect()
}
