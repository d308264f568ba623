//! Sets one variable from its lines in the settings.

use super::Importer;
use super::literal_text::is_literal_of;
use crate::error::Result;
use crate::heap::ValueMut;
use crate::package::{Base, Conventions, Shape, Type};
use crate::settings::{Files, Setting, Syntax, first_step};
use rustc_hash::FxHashMap;
use usc_format::value_text::{DatumKind, Escapes, Forms, Line, Quoting, unescape, unknown_escape};

/// It adds a warning for each line that is not wholly understood.
pub(super) fn apply<'h>(
    mut importer: Importer<'_, 'h>,
    variable: ValueMut<'h>,
    name: &str,
    files: Files,
    lines: &[Setting],
    warnings: &mut Vec<String>,
) -> Result<()> {
    let is_ue1 = importer.syntax() == Syntax::Ue1;
    let is_usc = importer.conventions().is_usc();
    // A text file has only the localized members of a struct, and the others must stay.
    importer.keeps_elements =
        !is_ue1 && matches!((files, variable.ty().base), (Files::Localization(_), Base::Struct(_)));
    // Numbered lines change single elements. Others are the whole of a dynamic array.
    let plain = lines.iter().filter(|line| line.is_plain()).count();
    let is_whole = if is_ue1 { plain > 0 } else { plain == lines.len() };
    if variable.ty().shape == Shape::Dynamic && is_whole && !importer.keeps_elements {
        variable.remove_all();
    }
    // Each line adds to a map, and one with no key also drops what the defaults had.
    if variable.ty().map().is_some() {
        importer.keeps_entries = true;
        if plain > 0 {
            variable.clear();
        }
    }
    let mut next = 0;
    let last_places = FxHashMap::from_iter(lines.iter().enumerate().map(|(place, line)| (&line.index, place)));
    for (place, line) in lines.iter().enumerate() {
        if is_usc && line.is_plain() && is_array_literal(&line.text, variable.ty(), lines.len() == 1) {
            importer.import(variable, &line.text)?;
            next = variable.elements().len();
        } else if !is_ue1 {
            apply_line(&mut importer, variable, files, line, &mut next)?;
        } else if variable.ty().shape == Shape::Dynamic
            || line.origin == Setting::SAVED
            || last_places[&line.index] == place
        {
            apply_as_ue1(&mut importer, variable, files, line, &mut next)?;
        }
        let flaws = importer.flaws.drain(..).chain(importer.doubts.drain(..));
        warnings.extend(flaws.map(|flaw| format!("{}: in `{name}`, {flaw}", line.origin)));
    }
    Ok(())
}

/// `next` is the element of an array that a line with no index sets.
fn apply_line<'h>(
    importer: &mut Importer<'_, 'h>,
    variable: ValueMut<'h>,
    files: Files,
    line: &Setting,
    next: &mut u32,
) -> Result<()> {
    let ty = variable.ty();
    let is_literal = |ty| is_literal_of(&variable.heap().schema().package, &line.text, ty);
    if ty.shape == Shape::Dynamic && line.is_plain() && (is_list(&line.text, ty.base, files) || is_literal(ty)) {
        importer.import(variable, &line.text)?;
        *next = variable.elements().len();
        return Ok(());
    }
    let index = if ty.shape == Shape::Single { 0 } else { *next };
    let element = match &line.index {
        Some(index) => importer.indexed(variable, index)?,
        None => importer.element(variable, index)?.map(|element| (index, element)),
    };
    let Some((index, element)) = element else { return Ok(()) };
    *next = index + 1;
    let Some(element) = part_at(importer, element, &line.members)? else { return Ok(()) };
    if element.ty() != Type::STRING || line.origin == Setting::SAVED || is_literal(Type::STRING) {
        return importer.import(element, &line.text);
    }
    let (text, flaw) = text_of_line(&line.text, importer.conventions(), files);
    importer.flaws.extend(flaw);
    element.set_str(&text)
}

/// The part of a struct that a path such as `Pages[2].Title` leads to.
fn part_at<'h>(
    importer: &mut Importer<'_, 'h>,
    mut value: ValueMut<'h>,
    mut path: &str,
) -> Result<Option<ValueMut<'h>>> {
    while !path.is_empty() {
        let (name, index, rest) = first_step(path);
        let Some(part) = importer.member(value, name, index)? else { return Ok(None) };
        (value, path) = (part, rest);
    }
    Ok(Some(value))
}

/// Whether the line has all the elements of an array. One struct or string can start with a parenthesis too.
fn is_list(text: &str, element: Base, files: Files) -> bool {
    let Some(inside) = text.strip_prefix('(') else { return false };
    match (element, files) {
        (Base::Array(_) | Base::Map(_), _) => {
            let opened = text.chars().filter(|it| !it.is_whitespace()).take_while(|&it| it == '(').count();
            opened > parentheses_before(element)
        }
        (Base::Struct(_) | Base::String, Files::Config(_)) => false,
        (Base::Struct(_), _) => inside.trim_start().starts_with(['(', ',']),
        (Base::String, _) => inside.trim_start().starts_with(['"', ',']),
        _ => true,
    }
}

/// As `is_list`, for `[1, 2]`. The words of one string can start with a bracket too, and among several lines `[]` is one
/// row of an array of arrays.
fn is_array_literal(text: &str, array: Type, is_only_line: bool) -> bool {
    let Some(inside) = text.strip_prefix('[').map(str::trim_start) else { return false };
    let element = Type::of(array.base);
    match element.base {
        _ if array.shape == Shape::Single => false,
        _ if inside.starts_with(']') => is_only_line || element.shape == Shape::Single,
        _ if element.shape == Shape::Dynamic => is_array_literal(inside, element, true) || inside.starts_with('('),
        Base::String => inside.starts_with('"'),
        _ => true,
    }
}

/// How many a value of this type can start with.
fn parentheses_before(base: Base) -> usize {
    match base {
        Base::Array(array) => 1 + parentheses_before(array.element()),
        Base::Map(map) => 2 + parentheses_before(map.key().base),
        Base::Struct(_) => 1,
        _ => 0,
    }
}

fn apply_as_ue1<'h>(
    importer: &mut Importer<'_, 'h>,
    variable: ValueMut<'h>,
    files: Files,
    line: &Setting,
    next: &mut u32,
) -> Result<()> {
    let element = match (variable.ty().shape, &line.index) {
        (Shape::Dynamic, None) if is_literal_of(&variable.heap().schema().package, &line.text, variable.ty()) => {
            return apply_line(importer, variable, files, line, next);
        }
        (Shape::Fixed(2..), Some(index)) => importer.indexed(variable, index)?.map(|(_, element)| element),
        (Shape::Fixed(2..), None) if line.origin != Setting::SAVED => {
            importer.refuse("the engine ignores a line with no index, since this is a static array".to_owned());
            None
        }
        (_, Some(_)) => {
            importer.refuse("the engine ignores a line with an index, since this is no static array".to_owned());
            None
        }
        (_, None) => {
            *next += 1;
            importer.element(variable, *next - 1)?
        }
    };
    let (text, _) = text_of_line(&line.text, importer.conventions(), files);
    let is_missing = text.is_empty() && matches!(files, Files::Localization(_));
    match element.filter(|_| !is_missing) {
        Some(element) => importer.import_as_ue1(element, &text, Quoting::Absent),
        None => Ok(()),
    }
}

/// The string that a line stands for, and what is doubtful about it. Without quotes, a `;` is part of it.
pub(in crate::vm) fn text_of_line(text: &str, conventions: Conventions, files: Files) -> (String, Option<String>) {
    let syntax = Syntax::of(conventions);
    let Some(after_quote) = text.strip_prefix('"') else {
        let has_line_breaks = syntax == Syntax::Ue3 && matches!(files, Files::Localization(_));
        return (if has_line_breaks { text.replace("\\n", "\n") } else { text.to_owned() }, None);
    };
    let between_outer_quotes = after_quote.strip_suffix('"');
    if syntax == Syntax::Ue1 {
        return (between_outer_quotes.unwrap_or(if after_quote.is_empty() { "" } else { text }).to_owned(), None);
    }
    let inside = match Line::parse(text, Forms::Engine, 1) {
        Line { datum, rest: None, is_open: false, .. } if let DatumKind::Quoted(inside) = datum.kind => {
            Some(&text[inside.range()])
        }
        // Translators leave the quotes inside a text bare.
        _ => between_outer_quotes,
    };
    let Some(inside) = inside else {
        return (text.to_owned(), Some("the quotes are not around all of the text, so they are part of it".to_owned()));
    };
    if syntax == Syntax::Ue2 {
        return (inside.to_owned(), None);
    }
    if conventions.escapes() == Escapes::Known {
        return (unescape(inside, Escapes::Known), flaw_in_escapes(inside));
    }
    let mut escapes = inside.split("\\\\").flat_map(|part| part.split('\\').skip(1));
    let is_known = |rest: &str| rest.starts_with(['"', '\'', 'n']);
    let flaw = escapes.find(|rest| !is_known(rest)).and_then(|rest| rest.chars().next());
    let flaw = flaw.map(|next| format!("`\\{next}` is read as `{next}`; write `\\\\` for a backslash"));
    (unescape(inside, Escapes::LineBreaks), flaw)
}

/// For the usc dialect.
pub(super) fn flaw_in_escapes(text: &str) -> Option<String> {
    let escape = &text[unknown_escape(text)?];
    Some(format!("`{escape}` is no escape, so it stays as it is; write `\\\\` for a backslash"))
}
