//! Expands the macros of one file.

use super::includes::Includes;
use super::macros::{Macro, MacroUse, Macros};
use super::mapped::{Mapped, Origin};
use super::notation::{self, Keyword, PARENTHESES, continuation};
use super::skipped::Skipped;
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::dialect::{Dialect, Feature};
use crate::limits::{
    MAX_EXPANSION_BYTES, MAX_MACRO_DEPTH, MAX_MACRO_PARAMETERS, MAX_MACRO_PROBLEMS, MOST_SUGGESTIONS, with_stack,
};
use crate::source::{FileSpan, Source, Span, format_string, scan};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// What a use of a macro costs beyond its text, so that empty macros cannot multiply without end either.
const COST_OF_A_USE: usize = 16;

/// Stands for text that could not be made. The lexer takes it for an error that is already reported.
const HOLE: &str = "`";

/// The text being read: always a part of some file.
#[derive(Clone, Copy)]
struct Frame<'f> {
    file: usize,
    call: Option<&'f Call<'f>>,
    /// Comments are dropped from macros and arguments, where they would swallow what follows.
    keeps_comments: bool,
    /// An undefined macro is empty in the condition of an `if`.
    in_condition: bool,
}

/// A macro that is being expanded.
struct Call<'f> {
    definition: &'f Macro<'f>,
    arguments: Mapped,
    parts: Vec<Range<usize>>,
    /// The outermost use.
    place: FileSpan,
}

impl Frame<'_> {
    fn place(&self, range: Range<usize>) -> FileSpan {
        self.call.map_or(FileSpan { file: self.file, span: Span::new(range) }, |call| call.place)
    }

    fn origin(&self, offset: usize) -> Origin {
        match self.call {
            Some(call) => Origin::Macro { call: call.place, definition: Some(call.definition.place) },
            None => Origin::Typed { file: self.file, offset: offset as u32 },
        }
    }

    fn argument(&self, name: &str) -> Option<(&Mapped, Range<usize>)> {
        let call = self.call?;
        let index = call.definition.parameters.as_ref()?.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some((&call.arguments, call.parts.get(index).cloned().unwrap_or_default()))
    }
}

/// The position in a frame's text.
struct Reader<'a> {
    /// The file, up to the end of the part being read.
    text: &'a str,
    at: usize,
    in_string: bool,
    conditions: Vec<Condition>,
}

struct Condition {
    opened_at: FileSpan,
    /// Whether the text around the `if` is kept.
    outer: bool,
    holds: bool,
    /// The macro that decides it, and whether that is defined. Absent in a macro's body.
    tested: Option<(Span, bool)>,
    branch_start: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.outer && condition.holds)
    }

    fn take_other_branch(&mut self) -> Result<(), &'static str> {
        let open = self.conditions.last_mut().ok_or("this `else` has no `if`")?;
        open.holds = !open.holds;
        open.branch_start = self.at;
        Ok(())
    }

    /// Reads a backtick and the name after it, which may be in braces.
    fn macro_name(&mut self) -> Option<&'a str> {
        let Some((name, length)) = notation::macro_name(self.rest()) else {
            self.at += 1;
            return None;
        };
        let name = &self.text[self.at..][name];
        self.at += length;
        Some(name)
    }

    fn is_before_parenthesis(&self) -> bool {
        notation::is_before_parenthesis(self.rest())
    }

    /// Reads a pair of parentheses, and gives what is between them.
    fn parenthesised(&mut self) -> Option<Range<usize>> {
        let arguments = notation::arguments(self.rest())?;
        let start = self.at + arguments.start;
        self.at += arguments.end;
        Some(start + 1..self.at - 1)
    }
}

pub struct Expander<'a, 'i> {
    sources: &'a [Arc<Source>],
    includes: &'i Includes<'a>,
    dialect: Dialect,
    /// The file that the expansion is for.
    subject: &'a Source,
    counters: FxHashMap<String, i32>,
    depth: usize,
    /// The bytes that macros and includes have read and written.
    pub spent: usize,
    pub passed_a_limit: bool,
    /// A missing include may have defined any macro.
    lacks_include: bool,
    pub macros: Macros<'a>,
    pub problems: Vec<Problem>,
    pub skipped: Vec<Skipped>,
    /// Only an editor asks for these.
    pub uses: Option<Vec<MacroUse>>,
}

impl<'a, 'i> Expander<'a, 'i> {
    pub fn new(
        sources: &'a [Arc<Source>],
        includes: &'i Includes<'a>,
        dialect: Dialect,
        macros: Macros<'a>,
        file: usize,
    ) -> Self {
        Expander {
            sources,
            includes,
            dialect,
            subject: &sources[file],
            counters: FxHashMap::default(),
            depth: 0,
            spent: 0,
            passed_a_limit: false,
            lacks_include: false,
            macros,
            problems: Vec::new(),
            skipped: Vec::new(),
            uses: None,
        }
    }

    pub fn run(
        sources: &'a [Arc<Source>],
        includes: &'i Includes<'a>,
        dialect: Dialect,
        macros: Macros<'a>,
        file: usize,
    ) -> (Self, Mapped) {
        let mut expander = Expander::new(sources, includes, dialect, macros, file);
        let mut out = Mapped::with_room(sources[file].text.len());
        expander.expand_file(file, &mut out);
        (expander, out)
    }

    fn note_use(&mut self, file: usize, typed: Range<usize>, target: FileSpan) {
        if let Some(uses) = &mut self.uses {
            uses.push(MacroUse { typed: FileSpan { file, span: Span::new(typed) }, target });
        }
    }

    pub fn expand_file(&mut self, file: usize, out: &mut Mapped) {
        let frame = Frame { file, call: None, keeps_comments: true, in_condition: false };
        out.push("", frame.origin(0));
        self.expand(frame, 0..self.sources[file].text.len(), out);
    }

    fn expand(&mut self, frame: Frame<'_>, range: Range<usize>, out: &mut Mapped) {
        let text = &self.sources[frame.file].text[..range.end];
        let mut reader = Reader { text, at: range.start, in_string: false, conditions: Vec::new() };
        let mut copied = reader.at;
        let is_verbatim = frame.call.is_none() && frame.keeps_comments;
        let last_backtick = if is_verbatim { memchr::memrchr(b'`', reader.rest()) } else { Some(text.len()) };
        loop {
            if self.passed_a_limit {
                return;
            } else if last_backtick.is_none_or(|last| reader.at > range.start + last) {
                reader.at = text.len();
            }
            reader.at += scan::run(reader.rest(), |byte| !matches!(byte, b'`' | b'"' | b'/' | b'\\' | b'\n'));
            let start = reader.at;
            let rest = reader.rest();
            let edit = if rest.is_empty() || rest[0] == b'`' { Some((0, "")) } else { plain_step(&mut reader, frame) };
            let Some((length, replacement)) = edit else { continue };
            if reader.is_active() {
                out.push(&text[copied..start], frame.origin(copied));
                out.push(replacement, frame.origin(start));
            }
            match rest.first() {
                None => break,
                Some(b'`') => self.directive(frame, &mut reader, out),
                Some(_) => reader.at += length,
            }
            copied = reader.at;
        }
        if let Some(open) = reader.conditions.last() {
            self.problems.push(Problem::new(Code::BadDirective, open.opened_at, "this `if` has no `endif`"));
            out.push(HOLE, Origin::Macro { call: open.opened_at, definition: None });
        }
    }

    /// Expands a macro's body, its arguments or an include, within the limits.
    fn expand_nested(&mut self, frame: Frame<'_>, range: Range<usize>, place: FileSpan, out: &mut Mapped) {
        if self.depth == MAX_MACRO_DEPTH {
            let message = format!("macros and includes nest more than {MAX_MACRO_DEPTH} deep");
            self.stop(Problem::new(Code::LimitExceeded, place, message).help("does one of them use itself?"));
        }
        if self.spend(range.len(), place) {
            self.depth += 1;
            with_stack(|| self.expand(frame, range, out));
            self.depth -= 1;
        }
    }

    fn spend(&mut self, bytes: usize, place: FileSpan) -> bool {
        self.spent += bytes + COST_OF_A_USE;
        if self.spent > MAX_EXPANSION_BYTES {
            let message = format!("the macros of this file make over {} MiB of text", MAX_EXPANSION_BYTES >> 20);
            self.stop(Problem::new(Code::LimitExceeded, place, message));
        }
        !self.passed_a_limit
    }

    /// Ends all expansion. Only the first limit to be passed is reported.
    fn stop(&mut self, problem: Problem) {
        if !std::mem::replace(&mut self.passed_a_limit, true) {
            self.problems.push(problem);
        }
    }

    fn directive(&mut self, frame: Frame<'_>, reader: &mut Reader<'a>, out: &mut Mapped) {
        let start = reader.at;
        let name = reader.macro_name();
        let place = frame.place(start..reader.at);
        let keyword = name.and_then(|name| self.keyword(name, frame, reader, place));
        if let Some(Keyword::Else | Keyword::EndIf) = keyword
            && let Some(&Condition {
                outer: true, holds: false, tested: Some((tested, is_defined)), branch_start, ..
            }) = reader.conditions.last()
        {
            self.skipped.push(Skipped { text: frame.place(branch_start..start), tested, is_defined });
        }
        let outcome = match keyword {
            Some(Keyword::If) => self.open_condition(frame, reader, place),
            Some(Keyword::Else) => reader.take_other_branch(),
            Some(Keyword::EndIf) => reader.conditions.pop().map(drop).ok_or("this `endif` has no `if`"),
            Some(Keyword::Define) => self.define(frame, reader),
            None if !reader.is_active() => Ok(()),
            None if let Some(name) = name => self.substitute(name, place, frame, reader, out),
            None if reader.in_string => {
                out.push("`", frame.origin(start));
                Ok(())
            }
            None => Err("a backtick needs the name of a macro after it"),
        };
        if let Err(message) = outcome {
            self.problems.push(Problem::new(Code::BadDirective, place, message));
            let has_skipped_text = name.is_none() || frame.place(start..reader.at) != place || frame.call.is_some();
            out.push(if has_skipped_text { HOLE } else { "" }, Origin::Macro { call: place, definition: None });
        }
        if self.problems.len() > MAX_MACRO_PROBLEMS {
            let message = format!("the macros of this file have over {MAX_MACRO_PROBLEMS} mistakes");
            self.stop(Problem::new(Code::LimitExceeded, place, message));
        }
    }

    /// XCOM 2 closes some of its conditions with `end`.
    fn keyword(&mut self, name: &str, frame: Frame<'_>, reader: &Reader<'a>, place: FileSpan) -> Option<Keyword> {
        let may_close = name.eq_ignore_ascii_case("end") && !reader.conditions.is_empty() && !reader.in_string;
        if !may_close || frame.argument(name).is_some() || self.macros.get(name).is_some() {
            return Keyword::of(name.as_bytes());
        }
        self.problems.push(Problem::new(Code::Tolerated, place, "an `if` ends with `endif`, not `end`"));
        Some(Keyword::EndIf)
    }

    fn open_condition(
        &mut self,
        frame: Frame<'_>,
        reader: &mut Reader<'a>,
        place: FileSpan,
    ) -> Result<(), &'static str> {
        let outer = reader.is_active();
        let start = reader.at;
        let condition =
            if outer { self.operand(Frame { in_condition: true, ..frame }, reader, place) } else { Ok(String::new()) };
        // In a macro's body, `false` is more likely an argument that is tested for being there.
        let is_false = |text: &str| text.is_empty() || frame.call.is_none() && text.eq_ignore_ascii_case("false");
        let holds = condition.as_ref().is_ok_and(|text| !is_false(text));
        let tested = frame.call.is_none().then(|| Skipped::tested_in(&reader.text[start..reader.at])).flatten();
        let tested =
            tested.map(|(at, name)| (Span::new(start + at..start + at + name.len()), self.macros.get(name).is_some()));
        reader.conditions.push(Condition { opened_at: place, outer, holds, tested, branch_start: reader.at });
        condition.map(drop)
    }

    fn define(&mut self, frame: Frame<'_>, reader: &mut Reader<'a>) -> Result<(), &'static str> {
        let Some((definition, end)) = Macro::read(frame.file, reader.text, reader.at) else {
            reader.at += scan::line(reader.rest());
            return if reader.is_active() {
                Err("`define` needs a name, then any parameters in parentheses")
            } else {
                Ok(())
            };
        };
        reader.at = end;
        if definition.parameters.as_ref().is_some_and(|parameters| parameters.len() > MAX_MACRO_PARAMETERS) {
            let message = format!("a macro has at most {MAX_MACRO_PARAMETERS} parameters");
            self.stop(Problem::new(Code::LimitExceeded, definition.place, message));
        } else if reader.is_active() {
            self.note_use(frame.file, definition.place.span.range(), definition.place);
            self.macros.define(definition);
        }
        Ok(())
    }

    /// Reads and expands what is in the parentheses that come next.
    fn arguments(
        &mut self,
        frame: Frame<'_>,
        reader: &mut Reader<'a>,
        place: FileSpan,
    ) -> Result<Mapped, &'static str> {
        let Some(range) = reader.parenthesised() else {
            // The search for the `)` read all the rest, and may do so again on every line.
            if reader.is_before_parenthesis() {
                self.spend(reader.rest().len(), place);
            }
            reader.at += scan::line(reader.rest());
            return Err("this macro needs its arguments between `(` and `)`");
        };
        let mut arguments = Mapped::default();
        self.expand_nested(Frame { keeps_comments: false, ..frame }, range, place, &mut arguments);
        Ok(arguments)
    }

    fn operand(&mut self, frame: Frame<'_>, reader: &mut Reader<'a>, place: FileSpan) -> Result<String, &'static str> {
        Ok(self.arguments(frame, reader, place)?.text().trim().to_owned())
    }

    fn substitute(
        &mut self,
        name: &str,
        place: FileSpan,
        frame: Frame<'_>,
        reader: &mut Reader<'a>,
        out: &mut Mapped,
    ) -> Result<(), &'static str> {
        let name_end = reader.at - usize::from(reader.text[..reader.at].ends_with('}'));
        let typed = name_end - name.len()..name_end;
        if let Some((arguments, part)) = frame.argument(name) {
            if self.spend(part.len(), place) {
                out.push_part(arguments, part);
            }
        } else if let Some(definition) = self.macros.get(name).cloned() {
            self.note_use(frame.file, typed, definition.place);
            // A macro with no parameters drops any arguments that touch its name.
            let touches_arguments =
                reader.rest().starts_with(b"(") && !reader.text[..reader.at].ends_with('}') && !reader.in_string;
            let takes_arguments =
                touches_arguments || (definition.parameters.is_some() && reader.is_before_parenthesis());
            let arguments = if takes_arguments { self.arguments(frame, reader, place)? } else { Mapped::default() };
            let call = Call { definition: &definition, parts: split(arguments.text(), self.dialect), arguments, place };
            let body = Frame { file: definition.place.file, call: Some(&call), keeps_comments: false, ..frame };
            self.expand_nested(body, definition.body.clone(), place, out);
        } else if name.eq_ignore_ascii_case("include") {
            let path = self.operand(frame, reader, place)?;
            if !self.passed_a_limit
                && let Some(file) = self.include(path.trim_matches('"'), place, frame, out)
            {
                self.note_use(frame.file, typed.start..reader.at, FileSpan { file, span: Span::default() });
            }
        } else {
            let text = self.built_in(name, place, frame, reader)?;
            let text = text.unwrap_or_else(|| {
                if reader.in_string { self.plain_text(name, place) } else { self.undefined(name, place, frame) }
            });
            out.push(&text, Origin::Macro { call: place, definition: None });
        }
        Ok(())
    }

    /// The text of a macro that cannot be written as one.
    fn built_in(
        &mut self,
        name: &str,
        place: FileSpan,
        frame: Frame<'_>,
        reader: &mut Reader<'a>,
    ) -> Result<Option<String>, &'static str> {
        let name = name.to_ascii_lowercase();
        Ok(Some(match name.as_str() {
            "classname" => self.subject.class_name().unwrap_or_default().to_owned(),
            "packagename" => self.subject.package.clone(),
            "__line__" => self.sources[place.file].line(place.span.start).to_string(),
            "__file__" => self.sources[place.file].file_name().to_owned(),
            "isdefined" | "notdefined" => {
                let tested = self.operand(Frame { in_condition: true, ..frame }, reader, place)?;
                if let Some(target) = self.macros.get(&tested).map(|definition| definition.place)
                    && let Some(before) = reader.text[..reader.at - 1].trim_end().strip_suffix(&tested)
                {
                    self.note_use(frame.file, before.len()..before.len() + tested.len(), target);
                }
                let given = frame.argument(&tested).map(|(_, part)| !part.is_empty());
                let defined = given.unwrap_or_else(|| self.macros.get(&tested).is_some());
                if defined == (name == "isdefined") { "1".to_owned() } else { String::new() }
            }
            "undefine" => {
                let name = self.operand(frame, reader, place)?;
                self.macros.undefine(&name);
                String::new()
            }
            "counter" | "getcounter" | "setcounter" => {
                let operand = self.operand(frame, reader, place)?.to_ascii_lowercase();
                let (counter, value) = operand.split_once(',').unwrap_or((&operand, ""));
                let counter = self.counters.entry(counter.trim().to_owned()).or_default();
                if name == "setcounter" {
                    *counter = value.trim().parse().map_err(|_| "`setcounter` needs a name and a number")?;
                }
                let shown = *counter;
                *counter = shown.wrapping_add(i32::from(name == "counter"));
                shown.to_string()
            }
            _ => return Ok(None),
        }))
    }

    /// Games mark the gaps in their messages with backticks too.
    fn plain_text(&mut self, name: &str, place: FileSpan) -> String {
        if !self.lacks_include {
            let problem =
                Problem::new(Code::StrayBacktick, place, format!("there is no macro `{name}`, so this stays as text"));
            self.problems.push(problem.help("put a backslash before the backtick if that is meant"));
        }
        format!("`{name}")
    }

    fn undefined(&mut self, name: &str, place: FileSpan, frame: Frame<'_>) -> String {
        if frame.in_condition {
            return String::new();
        }
        if !self.lacks_include {
            let names = self.macros.all().map(|definition| definition.name);
            let help = (self.problems.len() < MOST_SUGGESTIONS).then(|| did_you_mean(name, names)).flatten();
            let help = help.unwrap_or_else(|| format!("if the game's build defines it, pass `--define {name}`"));
            let message = format!("there is no macro `{name}`");
            self.problems.push(Problem::new(Code::UnknownMacro, place, message).help(help));
        }
        HOLE.to_owned()
    }

    fn include(&mut self, path: &str, place: FileSpan, frame: Frame<'_>, out: &mut Mapped) -> Option<usize> {
        match self.includes.find(path, &self.sources[place.file]) {
            Ok(file) => {
                let whole = 0..self.sources[file].text.len();
                self.expand_nested(Frame { file, call: None, ..frame }, whole, place, out);
                out.push("\n", Origin::Macro { call: place, definition: None });
                Some(file)
            }
            Err(places) => {
                self.lacks_include = true;
                self.problems.push(Includes::not_found(path, &places, place));
                None
            }
        }
    }
}

/// Passes the quote, slash, backslash or line break at the reader, or gives how many bytes to replace, and by what.
fn plain_step(reader: &mut Reader<'_>, frame: Frame<'_>) -> Option<(usize, &'static str)> {
    let rest = reader.rest();
    if let Some(length) = continuation(rest).filter(|_| frame.call.is_some()) {
        return Some((length, if reader.in_string { "" } else { "\n" }));
    }
    reader.at += match rest {
        [b'\\', b'"' | b'\\' | b'`', ..] if reader.in_string => 2,
        [b'\\', b'n', ..] if !reader.in_string && frame.call.is_some() => return Some((2, "\n")),
        [b'/', ..] if !reader.in_string => match scan::comment(rest) {
            Some(length) if !frame.keeps_comments => return Some((length, " ")),
            length => length.unwrap_or(1),
        },
        // The quotes inside an `f"..."` string do not end it. One with a macro is read in steps like any other.
        [b'"', ..]
            if !reader.in_string
                && let Some(prefix) = reader.at.checked_sub(1)
                && let Some(length) = format_string::length_at(reader.text.as_bytes(), prefix)
                && !rest[..length - 1].contains(&b'`') =>
        {
            length - 1
        }
        [mark @ (b'"' | b'\n'), ..] => {
            reader.in_string = *mark == b'"' && !reader.in_string;
            1
        }
        _ => 1,
    };
    None
}

/// The arguments in a list, without the space around each.
fn split(list: &str, dialect: Dialect) -> Vec<Range<usize>> {
    // The commas of `[1, 2]` and `Purse{Coins=3, Owner="Odo"}` belong to the literal.
    let pairs: &[_] = if dialect.has(Feature::ArrayLiterals) { &[PARENTHESES, *b"[]", *b"{}"] } else { &[PARENTHESES] };
    let mut parts = Vec::new();
    let mut start = 0;
    while start <= list.len() {
        let end = scan::find_outside(&list.as_bytes()[start..], pairs, b',').map_or(list.len(), |at| start + at);
        let part = list[start..end].trim_start();
        parts.push(end - part.len()..end - part.len() + part.trim_end().len());
        start = end + 1;
    }
    parts
}
