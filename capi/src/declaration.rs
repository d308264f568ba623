//! Reads the declarations with which C describes natives and types. A shipped game has no compiler to do it.

use crate::Result;
use crate::error::plain;
use std::sync::Arc;
use usc_runtime::dynamic::{Form, Mode, Style};
use usc_runtime::{Nested, Pattern, Rotator, ScalarType, ScriptValue, Vector};

/// The structs and enums that the host has added.
#[derive(Default)]
pub(crate) struct Types(Vec<Pattern>);

static BUILT_IN: [Pattern; 11] = {
    use Pattern::{Bool, Byte, Class, Double, Float, Int, Int64, Name, String};
    [Bool, Byte, Int, Float, Int64, Double, String, Name, Class, Vector::PATTERN, Rotator::PATTERN]
};

fn identifier(word: &str) -> Result<&str> {
    let is_valid = word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if is_valid { Ok(word) } else { Err(plain(format!("expected a name, found `{word}`"))) }
}

fn owned_name(word: &str) -> Result<Nested<str>> {
    Ok(Nested::Owned(identifier(word)?.into()))
}

/// What follows `keyword`, if the text starts with that word.
fn after<'a>(keyword: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = text.split_at(text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len()));
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

fn between(open: char, close: char, text: &str) -> Option<&str> {
    Some(text.strip_prefix(open)?.strip_suffix(close)?.trim())
}

/// A separator within angle brackets is a map's, and parts nothing.
fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let parts = move |character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == separator && depth == 0
    };
    list.split(parts).map(str::trim).filter(|item| !item.is_empty())
}

/// The name may end in the length of a static array.
fn type_and_name(text: &str) -> Result<(&str, &str)> {
    let start = text.split('[').next().unwrap_or_default().trim_end();
    let (ty, _) = start
        .rsplit_once(char::is_whitespace)
        .ok_or_else(|| plain(format!("expected a type and a name, found `{text}`")))?;
    Ok((ty.trim_end(), text[ty.len()..].trim_start()))
}

/// It bounds the recursion, far above any real type.
const MAX_TYPE_BYTES: usize = 512;
/// As in scripts.
const MAX_STATIC_LENGTH: u32 = 65_536;

fn reading<T>(declaration: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(declaration.trim().trim_end_matches(';').trim_end())
        .map_err(|error| plain(format!("cannot read `{declaration}`: {error}")))
}

impl Types {
    /// A name that is neither built in nor added is looked up when a package loads.
    pub fn pattern(&self, ty: &str) -> Result<Pattern> {
        let argument_of = |keyword| after(keyword, ty).and_then(|rest| between('<', '>', rest));
        if ty.len() > MAX_TYPE_BYTES {
            return Err(plain("a type is too long"));
        }
        if let Some(element) = argument_of("array") {
            return Ok(Pattern::Array(Nested::Owned(Arc::new(self.pattern(element)?))));
        }
        if let Some(parts) = argument_of("map") {
            let [key, value] = Vec::from_iter(items(parts, ','))[..] else {
                return Err(plain("a map has a key and a value"));
            };
            return Ok(Pattern::Map(Nested::Owned(Arc::new([self.pattern(key)?, self.pattern(value)?]))));
        }
        if argument_of("delegate").is_some() {
            return Ok(Pattern::Delegate);
        }
        let limit = argument_of("class");
        let name = limit.unwrap_or(ty).split('.').try_fold("", |_, part| identifier(part))?;
        let known = self.0.iter().rev().chain(&BUILT_IN).find(|it| it.to_string().eq_ignore_ascii_case(name));
        Ok(if limit.is_some() {
            Pattern::Class
        } else {
            known.cloned().unwrap_or_else(|| Pattern::Named(Nested::Owned(name.into())))
        })
    }

    /// The bare name and the type of `Name` or `Name[Length]`.
    fn variable<'a>(&self, ty: &str, declarator: &'a str) -> Result<(&'a str, Pattern)> {
        let pattern = self.pattern(ty)?;
        let Some(at) = declarator.find('[') else { return Ok((identifier(declarator)?, pattern)) };
        let length = between('[', ']', &declarator[at..]).and_then(|length| length.parse().ok());
        let length = length.filter(|length| (1..=MAX_STATIC_LENGTH).contains(length));
        let length = length.ok_or_else(|| plain(format!("expected a length, found `{}`", &declarator[at..])))?;
        Ok((identifier(declarator[..at].trim_end())?, Pattern::Fixed(Nested::Owned(Arc::new(pattern)), length)))
    }

    pub fn add(&mut self, declaration: &str) -> Result<Pattern> {
        let pattern = reading(declaration, |text| {
            let parts = text.strip_suffix('}').and_then(|text| text.split_once('{'));
            let (head, body) = parts.ok_or_else(|| plain("expected a body in braces"))?;
            if let Some(name) = after("enum", head.trim_end()) {
                let values: Vec<_> = items(body, ',').map(owned_name).collect::<Result<_>>()?;
                return Ok(Pattern::Enum(owned_name(name)?, Nested::Owned(values.into())));
            }
            let name = after("struct", head.trim_end()).ok_or_else(|| plain("expected `struct` or `enum`"))?;
            let mut members = Vec::new();
            for line in items(body, ';') {
                let line = after("var", line).ok_or_else(|| plain(format!("expected `var`, found `{line}`")))?;
                let mut names = items(line, ',');
                let (ty, first) = type_and_name(names.next().unwrap_or_default())?;
                for declarator in [first].into_iter().chain(names) {
                    let (name, pattern) = self.variable(ty, declarator)?;
                    members.push((owned_name(name)?, pattern));
                }
            }
            Ok(Pattern::Struct(owned_name(name)?, Nested::Owned(members.into())))
        })?;
        self.0.push(pattern.clone());
        Ok(pattern)
    }

    /// The path under which a native is registered, and its form.
    pub fn native(&self, class: &str, declaration: &str) -> Result<(String, Form)> {
        reading(declaration, |text| {
            let parts = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
            let (head, list) = parts.ok_or_else(|| plain("expected parameters in parentheses"))?;
            let (mut form, head) = read_keywords(head.trim_end())?;
            let (result, name) = head.rsplit_once(char::is_whitespace).unwrap_or(("", head));
            let is_symbol = !name.is_empty() && name.chars().all(|it| "+-*/%^&|!~<>=$@".contains(it));
            let name = if is_symbol { name } else { identifier(name)? };
            let mut parameters = Vec::new();
            if form.style == Style::Iterator {
                if !result.is_empty() || form.is_latent {
                    return Err(plain("an iterator has no result and is not latent"));
                }
                parameters.push((Pattern::Int, Mode::Out));
                form.result = Some((Pattern::Bool, Pattern::Bool.to_string()));
            } else if !result.is_empty() {
                form.result = Some((self.pattern(result.trim_end())?, result.trim_end().to_owned()));
            }
            let mut listed = Vec::new();
            for parameter in items(list, ',') {
                let flagged = |keyword, mode| after(keyword, parameter).map(|rest| (mode, rest));
                let flag = flagged("out", Mode::Out).or_else(|| flagged("optional", Mode::Optional));
                let (mode, rest) = flag.unwrap_or((Mode::Value, parameter));
                let (ty, name) = type_and_name(rest)?;
                parameters.push((self.variable(ty, name)?.1, mode));
                listed.push(format!("{ty} {name}"));
            }
            form.parameters = parameters;
            Ok((format!("{}.{name}({})", identifier(class)?, listed.join(", ")), form))
        })
    }
}

/// Reads up to and including `function` or its like, and gives the rest.
fn read_keywords(mut head: &str) -> Result<(Form, &str)> {
    let mut form =
        Form { style: Style::Function, parameters: Vec::new(), result: None, is_latent: false, is_static: false };
    loop {
        if let Some(rest) = after("operator", head) {
            let parts = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            let parts = parts.and_then(|(precedence, rest)| Some((precedence.trim().parse().ok()?, rest)));
            let (precedence, rest) = parts.ok_or_else(|| plain("expected a precedence, as in `operator(20)`"))?;
            return Ok((Form { style: Style::Operator(precedence), ..form }, rest.trim_start()));
        }
        let (word, rest) = head.split_once(char::is_whitespace).unwrap_or((head, ""));
        head = rest.trim_start();
        match word.to_ascii_lowercase().as_str() {
            "function" | "preoperator" => return Ok((form, head)),
            "native" | "final" => {}
            "static" => form.is_static = true,
            "latent" => form.is_latent = true,
            "iterator" => form.style = Style::Iterator,
            _ => return Err(plain(format!("expected `function`, found `{word}`"))),
        }
    }
}

/// The components of a literal or the layout of a payload, as in `byte R, byte G`.
pub(crate) fn components(list: &str) -> Result<Vec<(&str, ScalarType)>> {
    use ScalarType::{Bool, Byte, Bytes, Float, Int, Name, String};
    let component = |item| {
        let (ty, name) = type_and_name(item)?;
        let found = [Bool, Byte, Int, Float, String, Name, Bytes]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(ty));
        Ok((identifier(name)?, found.ok_or_else(|| plain(format!("a literal cannot have a part of the type `{ty}`")))?))
    };
    items(list, ',').map(component).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_native_says_what_is_wrong() {
        for (declaration, problem) in [
            ("", "expected parameters in parentheses"),
            ("int Roll()", "expected `function`, found `int`"),
            ("function ()", "expected a name, found ``"),
            ("function Roll(Sides)", "expected a type and a name, found `Sides`"),
            ("function Roll(int Sides[0])", "expected a length, found `[0]`"),
            ("function Roll(coerce string S)", "expected a name, found `coerce string`"),
            ("function Roll(map<int> S)", "a map has a key and a value"),
            ("operator(high) int + (int A, int B)", "expected a precedence, as in `operator(20)`"),
            ("iterator function int All()", "an iterator has no result and is not latent"),
        ] {
            let error = Types::default().native("Dice", declaration).unwrap_err();
            assert_eq!(error.message(), format!("cannot read `{declaration}`: {problem}"));
        }
    }

    #[test]
    fn a_type_lives_only_as_long_as_what_uses_it() {
        let mut types = Types::default();
        let Pattern::Struct(_, Nested::Owned(members)) = types.add("struct Loot { var int Gold; }").unwrap() else {
            panic!("a struct owns its members");
        };
        let watched = Arc::downgrade(&members);
        let native = types.native("Chest", "function Fill(array<Loot> Items)").unwrap();
        drop((members, types));
        assert!(watched.upgrade().is_some());
        drop(native);
        assert!(watched.upgrade().is_none());
    }

    #[test]
    fn a_broken_type_says_what_is_wrong() {
        for (declaration, problem) in [
            ("struct Loot", "expected a body in braces"),
            ("union Loot {}", "expected `struct` or `enum`"),
            ("struct Loot { int Gold; }", "expected `var`, found `int Gold`"),
            ("enum EMood { 1st }", "expected a name, found `1st`"),
        ] {
            let error = Types::default().add(declaration).unwrap_err();
            assert_eq!(error.message(), format!("cannot read `{declaration}`: {problem}"));
        }
    }
}
