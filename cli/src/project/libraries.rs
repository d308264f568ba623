//! Tells from a script's text which of the optional built-in packages it needs.

/// The built-in packages that a program only has if some text asks for them, and that this one asks for.
pub fn libraries_asked_for(text: &str) -> impl Iterator<Item = &'static str> + use<> {
    let all = [("Testing", mentions_tests(text)), ("Storytelling", mentions_story(text))];
    all.into_iter().filter(|(_, is_asked_for)| *is_asked_for).map(|(package, _)| package)
}

pub fn mentions_tests(text: &str) -> bool {
    usc_compiler::find_in_any_case(text, "TestCase").is_some()
}

/// Whether a script imports a sheet, or uses the class `Story` itself.
pub fn mentions_story(text: &str) -> bool {
    let imports = |(at, _): (usize, &str)| {
        let mut words = text[at + 1..].split_whitespace();
        ["exec", "story"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
    };
    let names_class = |(at, _): (usize, &str)| {
        let starts = |name: &str| text.get(at + 1..at + 1 + name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        starts("Storytelling.Story'")
    };
    text.match_indices('#').any(imports) || text.match_indices('\'').any(names_class)
}
