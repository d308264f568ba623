//! Lists a package's declarations, defaults and bytecode.

use crate::code::{Code, Walk};
use crate::error::Result;
use crate::file::{PackageFile, Row};
use crate::flags;
use crate::library::Library;
use crate::limits::add_line;
use crate::objects::*;
use crate::reference::{Name, Reference};
use crate::values::Tag;
use rustc_hash::FxHashSet;

struct Dump<'a> {
    library: &'a Library,
    file: &'a PackageFile,
    text: String,
    listed: FxHashSet<&'a Reference>,
}

impl Library {
    /// Each class with all that it declares, and then the other objects. It shows no table index.
    pub fn dump(&self, file: &PackageFile) -> Result<String> {
        let mut dump = Dump { library: self, file, text: String::new(), listed: FxHashSet::default() };
        dump.line(0, format_args!("package {} version {} flags {:#X}", file.name, file.version, file.flags))?;
        let mut rows = Vec::from_iter(file.rows());
        rows.sort_by_cached_key(|row| {
            let path = Vec::from_iter(row.object.and_outers().map(|object| object.name().clone()));
            (!row.object.is_core("Class"), Vec::from_iter(path.into_iter().rev().map(ByText)))
        });
        for row in rows {
            if !dump.listed.contains(&row.object) {
                dump.line(0, format_args!(""))?;
                dump.export(row, 0)?;
            }
        }
        Ok(dump.text)
    }
}

/// Sorts names with no copy of their text.
#[derive(PartialEq, Eq)]
struct ByText(Name);

impl Ord for ByText {
    fn cmp(&self, other: &ByText) -> std::cmp::Ordering {
        let [one, other] = [self, other].map(|name| name.0.bytes().map(|byte| byte.to_ascii_lowercase()));
        one.cmp(other)
    }
}

impl PartialOrd for ByText {
    fn partial_cmp(&self, other: &ByText) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<'a> Dump<'a> {
    fn line(&mut self, depth: usize, line: std::fmt::Arguments<'_>) -> Result<()> {
        add_line(&mut self.text, format_args!("{:1$}{line}", "", 2 * depth))
    }

    fn export(&mut self, row: &'a Row, depth: usize) -> Result<()> {
        if !self.listed.insert(&row.object) {
            return Ok(());
        }
        let Export { object, flags, archetype, body } = self.library.read(self.file, row)?;
        let path = if depth == 0 { object.to_string() } else { object.name().to_string() };
        let heading = format!("{} {path}", object.class_name());
        match body {
            Body::Field(field) => self.field(row, &heading, &field, depth),
            Body::Text(text) => self.line(depth, format_args!("{heading}, {} lines", text.lines().count())),
            Body::Instance(instance) => {
                self.line(depth, format_args!("{heading}{} object flags {flags:#X}", labelled("from", &archetype)))?;
                self.tags(&instance.tags, depth + 1)?;
                let size = |datum: &Datum| match datum {
                    Datum::Bytes(bytes) | Datum::Lazy(bytes) => bytes.len(),
                    Datum::Unread(size) => *size,
                    Datum::Count(_) | Datum::Name(_) | Datum::Object(_) => 0,
                };
                match instance.data.iter().map(size).sum() {
                    0 => Ok(()),
                    size => self.line(depth + 1, format_args!("<{size} bytes of data>")),
                }
            }
        }
    }

    fn field(&mut self, row: &'a Row, heading: &str, field: &Field, depth: usize) -> Result<()> {
        let details = match &field.kind {
            FieldKind::Const(value) => format!(" = {}", value.trim()),
            FieldKind::Enum(values) => {
                self.line(depth, format_args!("{heading}"))?;
                return values.iter().try_for_each(|value| self.line(depth + 1, format_args!("{value}")));
            }
            FieldKind::Property(property) => property_details(property),
            FieldKind::Struct(scope, _) => format!(" flags {:#X}", scope.flags),
            FieldKind::Function(_, function) => function_details(function),
            FieldKind::State(_, state) => format!(" flags {:#X} {}", state.flags, self.masks(state)),
            FieldKind::Class(_, state, class) => {
                format!(
                    " flags {:#X} {} within {} config {}",
                    class.flags,
                    self.masks(state),
                    class.within,
                    class.config
                )
            }
        };
        self.line(depth, format_args!("{heading}{}{details}", labelled("extends", &field.parent)))?;
        let file = self.file;
        if let FieldKind::Property(property) = &field.kind
            && let Some(element) = file.row(&property.target).filter(|it| *it.object.outer() == row.object)
        {
            self.export(element, depth + 1)?;
        }
        let Some(scope) = field.scope() else { return Ok(()) };
        let texts = [&scope.source, &scope.cpp_text].into_iter().filter_map(|text| file.row(text));
        let texts = texts.filter(|text| *text.object.outer() == row.object);
        for child in texts.chain(file.children(row)?.into_iter().map(|(child, _)| child)) {
            self.export(child, depth + 1)?;
        }
        self.code(&scope.code, depth + 1)?;
        match &field.kind {
            FieldKind::Struct(_, defaults) => self.tags(defaults, depth + 1),
            FieldKind::Class(.., class) => {
                for (interface, _) in &class.interfaces {
                    self.line(depth + 1, format_args!("implements {interface}"))?;
                }
                self.tags(&class.defaults, depth + 1)
            }
            _ => Ok(()),
        }
    }

    fn masks(&self, state: &State) -> String {
        let ignored = if self.file.version.is_ue3() { 0 } else { !state.heeded };
        let ignored = if ignored == 0 { String::new() } else { format!(" ignores {ignored:#X}") };
        format!("probes {:#X}{ignored}", state.probes)
    }

    fn tags(&mut self, tags: &[Tag], depth: usize) -> Result<()> {
        tags.iter().try_for_each(|tag| self.line(depth, format_args!("{tag}")))
    }

    fn code(&mut self, code: &Code, depth: usize) -> Result<()> {
        let mut tokens = code.tokens.iter();
        let mut walk = Walk::new(self.file.version.engine, &self.file.added_opcodes, &mut tokens);
        walk.lines = Some(Vec::new());
        walk.statements(code.size)?;
        for line in walk.lines.unwrap_or_default() {
            self.line(
                depth,
                format_args!("{:04X}  {:indent$}{}", line.offset, "", line.text, indent = 2 * line.depth),
            )?;
        }
        Ok(())
    }
}

fn labelled(label: &str, object: &Reference) -> String {
    if object.is_none() { String::new() } else { format!(" {label} {object}") }
}

fn property_details(property: &Property) -> String {
    let mut text = if property.length == 1 { String::new() } else { format!("[{}]", property.length) };
    if property.kind != PropertyKind::Array {
        text += &labelled("of", if property.limit.is_none() { &property.target } else { &property.limit });
    }
    text += &format!(" flags {:#X}", property.flags);
    if !property.category.is_none() {
        text += &format!(" category {}", property.category);
    }
    if property.flags & flags::property::NET != 0 {
        text += &format!(" condition {:04X}", property.condition);
    }
    text
}

fn function_details(function: &Function) -> String {
    let mut text = format!(" flags {:#X}", function.flags);
    if function.number != 0 {
        text += &format!(" native {}", function.number);
    }
    if function.precedence != 0 {
        text += &format!(" precedence {}", function.precedence);
    }
    if function.flags & flags::function::NET != 0 {
        text += &format!(" condition {:04X}", function.condition);
    }
    text
}
