//! Gives a compiled class as UnrealScript: the source that it embeds, or its declarations written out.

use crate::code::{Code, Token};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::file::{PackageFile, Row};
use crate::flags::{self, function, object, property};
use crate::limits::add_line;
use crate::objects::*;
use crate::reference::{Name, Reference};
use rustc_hash::FxHashSet;

/// The text that the class embeds, whatever that is.
pub fn embedded_text(file: &PackageFile, class: &Row) -> Result<String> {
    let text = file.field(class)?.and_then(Field::scope).and_then(|scope| file.row(&scope.source));
    text.filter(|text| text.object.is_core("TextBuffer")).map_or(Ok(String::new()), |text| file.text(text))
}

/// The embedded text, unless it was stripped: it must name the class and all that the class declares.
pub fn source(file: &PackageFile, class: &Row) -> Result<Option<String>> {
    let text = embedded_text(file, class)?;
    let lower = text.to_ascii_lowercase();
    let words = FxHashSet::from_iter(lower.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'));
    let has = |name: &Name| words.contains(name.to_ascii_lowercase().as_str());
    let is_whole = file
        .children(class)?
        .iter()
        .all(|(child, field)| has(child.object.name()) || is_operator(field) || is_generated(child.object.name()));
    let has_header = has(class.object.name()) && (words.contains("class") || words.contains("interface"));
    Ok((is_whole && has_header).then_some(text))
}

fn is_operator(field: &Field) -> bool {
    matches!(&field.kind, FieldKind::Function(_, function) if function.flags & function::OPERATOR != 0)
}

/// Whether the compiler declared this variable, for a delegate or for a C++ parent.
fn is_generated(name: &str) -> bool {
    name.starts_with("VfTable_") || name.starts_with("__") && name.ends_with("__Delegate")
}

/// What stands for the code of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bodies {
    Empty,
    /// Code that does anything is an assertion that fails.
    Failing,
}

/// The size of a function that only returns.
const IDLE_CODE_BYTES: std::ops::RangeInclusive<u32> = 2..=3;

/// The class's declarations, with no defaults. The text for all of a package's classes has a limit, so `text` gathers it.
pub fn write_declarations(file: &PackageFile, class: &Row, bodies: Bodies, text: &mut String) -> Result<()> {
    let mut script = Script { file, engine: file.version.engine, bodies, text };
    script.class(class).map_err(|error| error.inside(&class.object))
}

/// A block of defaults that only names these subobjects, for a subclass's source to refer to.
pub fn write_subobjects(subobjects: &[&Row], text: &mut String) -> Result<()> {
    if subobjects.is_empty() {
        return Ok(());
    }
    add_line(text, format_args!("\ndefaultproperties\n{{"))?;
    for Row { object, .. } in subobjects {
        add_line(text, format_args!("Begin Object Class={} Name={}\nEnd Object", object.its_class(), object.name()))?;
    }
    add_line(text, format_args!("}}"))
}

/// Of a class's embedded text: a CRC-32 of its UTF-16, with the high bit first.
pub fn checksum(text: &str) -> u32 {
    const POLYNOMIAL: u32 = 0x04C1_1DB7;
    static TABLE: std::sync::LazyLock<[u32; 256]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|byte| (0..8).fold((byte as u32) << 24, |crc, _| (crc << 1) ^ ((crc >> 31) * POLYNOMIAL)))
    });
    let bytes = text.encode_utf16().flat_map(u16::to_le_bytes);
    !bytes.fold(u32::MAX, |crc, byte| (crc << 8) ^ TABLE[usize::from((crc >> 24) as u8 ^ byte)])
}

struct Script<'a> {
    file: &'a PackageFile,
    engine: Engine,
    bodies: Bodies,
    text: &'a mut String,
}

impl Script<'_> {
    fn line(&mut self, line: std::fmt::Arguments<'_>) -> Result<()> {
        add_line(self.text, line)
    }

    fn class(&mut self, row: &Row) -> Result<()> {
        let Some(Field { parent, kind: FieldKind::Class(.., class), .. }) = self.file.field(row)? else {
            return Ok(());
        };
        let is_interface = self.engine == Engine::Ue3 && class.flags & flags::class::INTERFACE != 0;
        self.line(format_args!("{} {}", if is_interface { "interface" } else { "class" }, row.object.name()))?;
        if !(parent.is_none() || is_interface && parent.name().is("Object")) {
            self.line(format_args!("extends {parent}"))?;
        }
        if !class.within.is_none() && !class.within.name().is("Object") {
            self.line(format_args!("within {}", class.within.name()))?;
        }
        if row.flags & object::NATIVE != 0 && self.engine != Engine::Ue3 {
            self.line(format_args!("native"))?;
        }
        if !class.config.is_none() && !class.config.is("System") {
            self.line(format_args!("config({})", class.config))?;
        }
        for (interface, _) in &class.interfaces {
            self.line(format_args!("implements({interface})"))?;
        }
        self.line(format_args!("{};", flags::words(flags::class::MODIFIERS, class.flags, self.engine)))?;
        self.members(row)
    }

    /// In an order that every dialect takes: types, variables, functions and states.
    fn members(&mut self, row: &Row) -> Result<()> {
        // All but variables are listed newest first.
        let rank = |(index, (_, field)): &(usize, (&Row, &Field))| match field.kind {
            FieldKind::Const(_) | FieldKind::Enum(_) => (0, !index),
            FieldKind::Struct(..) => (1, !index),
            FieldKind::Property(_) => (2, *index),
            FieldKind::Function(..) => (3, !index),
            FieldKind::State(..) | FieldKind::Class(..) => (4, !index),
        };
        let mut numbered = Vec::from_iter(self.file.children(row)?.into_iter().enumerate());
        numbered.sort_by_key(rank);
        let is_state = row.object.is_core("State");
        for (_, (child, field)) in numbered {
            let name = child.object.name();
            match &field.kind {
                FieldKind::Const(value) => self.line(format_args!("const {name} = {value}\n;"))?,
                FieldKind::Enum(values) => self.enumeration(name, values)?,
                FieldKind::Struct(scope, _) => self.structure(child, field, scope)?,
                FieldKind::Property(property) if !is_generated(name) && !is_state => self.variable(child, property)?,
                FieldKind::Function(scope, function) => self.function(child, scope, function)?,
                FieldKind::State(scope, state) => self.state(child, field, scope, state)?,
                FieldKind::Property(_) | FieldKind::Class(..) => {}
            }
        }
        Ok(())
    }

    fn enumeration(&mut self, name: &Name, values: &[Name]) -> Result<()> {
        let has_max =
            self.engine == Engine::Ue3 && values.len() > 1 && values.last().is_some_and(|it| it.contains("_MAX"));
        self.line(format_args!("enum {name} {{"))?;
        for (index, value) in values[..values.len() - usize::from(has_max)].iter().enumerate() {
            self.line(format_args!("{}{value}", if index == 0 { "" } else { ", " }))?;
        }
        self.line(format_args!("}};"))
    }

    fn structure(&mut self, row: &Row, field: &Field, scope: &Scope) -> Result<()> {
        let modifiers = flags::words(flags::structure::MODIFIERS, scope.flags, self.engine);
        let parent =
            if field.parent.is_none() { String::new() } else { format!(" extends {}", in_class(&field.parent)) };
        self.line(format_args!("struct {modifiers}{}{parent} {{", row.object.name()))?;
        self.members(row)?;
        self.line(format_args!("}};"))
    }

    fn variable(&mut self, row: &Row, property: &Property) -> Result<()> {
        let visibility = match row.flags {
            flags if flags & object::PUBLIC == 0 => "private ",
            flags if flags & object::protected(self.engine) != 0 => "protected ",
            _ => "",
        };
        let editable = if property.flags & property::EDITABLE == 0 { "" } else { "()" };
        let declaration = self.declaration(row, property, property.flags)?;
        self.line(format_args!("var{editable} {visibility}{declaration};"))
    }

    fn declaration(&self, row: &Row, property: &Property, flags: u64) -> Result<String> {
        let modifiers = flags::words(property::MODIFIERS, flags, self.engine);
        let length = if property.length > 1 { format!("[{}]", property.length) } else { String::new() };
        Ok(format!("{modifiers}{} {}{length}", self.type_of(property)?, row.object.name()))
    }

    fn type_of(&self, property: &Property) -> Result<String> {
        let Property { target, limit, .. } = property;
        Ok(match property.kind {
            PropertyKind::Byte if target.is_none() => "byte".to_owned(),
            PropertyKind::Byte | PropertyKind::Struct => in_class(target),
            PropertyKind::Int => "int".to_owned(),
            PropertyKind::Bool => "bool".to_owned(),
            PropertyKind::Float => "float".to_owned(),
            PropertyKind::Name => "name".to_owned(),
            PropertyKind::Str => "string".to_owned(),
            PropertyKind::Pointer => "pointer".to_owned(),
            PropertyKind::Map => "map{int, int}".to_owned(),
            PropertyKind::Object | PropertyKind::Component | PropertyKind::Interface => target.to_string(),
            PropertyKind::Class => format!("class<{limit}>"),
            PropertyKind::Delegate => format!("delegate<{}>", in_class(if limit.is_none() { target } else { limit })),
            PropertyKind::Array => match self.file.row(target).map(|row| self.file.field(row)).transpose()?.flatten() {
                Some(Field { kind: FieldKind::Property(element), .. }) if element.kind != PropertyKind::Array => {
                    format!("array<{} >", self.type_of(element)?)
                }
                _ => return Err(Error::damaged("an array's elements have no type")),
            },
        })
    }

    fn function(&mut self, row: &Row, scope: &Scope, function: &Function) -> Result<()> {
        const WRITTEN: u64 = property::OPTIONAL | property::OUT | property::COERCE | property::CONST | property::SKIP;
        let (mut result, mut parameters) = (String::new(), Vec::new());
        for (child, field) in self.file.children(row)? {
            let FieldKind::Property(property) = &field.kind else { continue };
            if property.flags & property::RESULT != 0 {
                let coerce = if property.flags & property::COERCE == 0 { "" } else { "coerce " };
                result = format!("{coerce}{} ", self.type_of(property)?);
            } else if property.flags & property::PARAMETER != 0 && parameters.len() <= usize::from(u8::MAX) {
                parameters.push(self.declaration(child, property, property.flags & WRITTEN)?);
            }
        }
        let has = |flag: u32| function.flags & flag != 0;
        let kind = match () {
            () if has(function::PREFIX) => "preoperator".to_owned(),
            () if has(function::OPERATOR) && parameters.len() == 1 => "postoperator".to_owned(),
            () if has(function::OPERATOR) => format!("operator({})", function.precedence),
            () if has(function::DELEGATE) => "delegate".to_owned(),
            () if has(function::EVENT) => "event".to_owned(),
            () => "function".to_owned(),
        };
        let native = match function.number {
            _ if !has(function::NATIVE) => String::new(),
            0 => "native ".to_owned(),
            number => format!("native({number}) "),
        };
        let is_unreliable = self.engine == Engine::Ue3 && has(function::NET) && !has(function::RELIABLE);
        let unreliable = if is_unreliable { "unreliable " } else { "" };
        let modifiers = flags::words(function::MODIFIERS, function.flags & !function::NATIVE, self.engine);
        let name = if has(function::OPERATOR) { &scope.friendly_name } else { row.object.name() };
        let body = match self.bodies {
            _ if !has(function::DEFINED) || has(function::NATIVE) => ";",
            Bodies::Failing if !IDLE_CODE_BYTES.contains(&self.code_of(row, scope).size) => " { assert(false); }",
            _ => " {}",
        };
        self.line(format_args!(
            "{native}{unreliable}{modifiers}{kind} {result}{name} ({}){body}",
            parameters.join(", ")
        ))
    }

    fn state(&mut self, row: &Row, field: &Field, scope: &Scope, state: &State) -> Result<()> {
        let auto = if state.flags & flags::state::AUTO == 0 { "" } else { "auto " };
        let (name, parent) = (row.object.name(), field.parent.name());
        let parent = if parent.is_none() || parent == name { String::new() } else { format!(" extends {parent}") };
        self.line(format_args!("{auto}state {name}{parent} {{"))?;
        self.members(row)?;
        let code = if self.bodies == Bodies::Failing { "assert(false);" } else { "stop;" };
        if state.labels != u16::MAX {
            for token in self.code_of(row, scope).tokens_from(state.labels.into(), self.engine) {
                match token {
                    Token::Name(label) if !label.is_none() => self.line(format_args!("{label}: {code}"))?,
                    _ => {}
                }
            }
        }
        self.line(format_args!("}}"))
    }

    /// A declaration of UE3 is read without its code.
    fn code_of(&self, row: &Row, scope: &Scope) -> Code {
        let whole = (self.engine == Engine::Ue3).then(|| self.file.field_with_code(row).ok()?).flatten();
        whole.as_ref().and_then(Field::scope).unwrap_or(scope).code.clone()
    }
}

/// `Package.Class.Name`, for a struct, an enum or a delegate. One that is inside a struct is known in all its class.
fn in_class(object: &Reference) -> String {
    let class = object.and_outers().find(|outer| outer.is_core("Class")).unwrap_or(object.outer());
    format!("{class}.{}", object.name())
}
