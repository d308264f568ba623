//! Writes what the compiler of a mod needs to know: each class without its comments, code and default values.

use crate::dialect::{Dialect, Feature};
use crate::lexer::{TokenKind, lex};
use crate::limits::with_stack;
use crate::model::{ClassSource, Model};
use crate::pipeline::Options;
use crate::source::{Part, Role, Source, Span};
use crate::syntax::{Declaration, Entry, Interner, Member, Statement, StatementKind, Subobject, Symbols, sym};
use crate::unit::Unit;
use rayon::prelude::*;
use std::sync::{Arc, Mutex};
use usc_format::package::{FileOrigin, Interface, InterfaceFile, InterfaceMacro};

/// `own` has the macros that did not come from another interface.
pub fn interface(model: &Model, sources: &[Arc<Source>], dialect: Dialect, own: &Options) -> Interface {
    let mut units = Vec::from_iter(model.class_ids().filter_map(|class| model.source(class)).map(ClassSource::unit));
    units.retain(|unit| unit.source.imported_from.is_none());
    let symbols = Mutex::new(Symbols::default());
    let outline = |interner: &mut Interner<'_>, unit: &&Unit| (unit.file, outline(unit, model, interner));
    let mut texts: Vec<_> = units.par_iter().map_init(|| Interner::new(&symbols), outline).collect();

    let is_include = |source: &Source| {
        source.part == Part::Whole
            && source.class_name().is_none()
            && source.imported_from.is_none()
            && source.role != Role::BuiltIn
    };
    let includes = sources.iter().enumerate().filter(|(_, it)| dialect.has(Feature::Preprocessor) && is_include(it));
    texts.extend(includes.map(|(file, source)| (file, source.text.to_string())));
    texts.sort_by_key(|(file, _)| *file);

    Interface {
        dialect: dialect.to_string(),
        macros: own.macros.iter().cloned().map(|(name, text)| InterfaceMacro { name, text }).collect(),
        kinds: Vec::new(),
        files: texts.into_iter().map(|(file, text)| interface_file(&sources[file], text)).collect(),
    }
}

fn interface_file(source: &Source, text: String) -> InterfaceFile {
    let origin = match source.role {
        _ if source.is_generated => FileOrigin::Generated,
        Role::BuiltIn => FileOrigin::BuiltIn,
        Role::Project | Role::Dependency => FileOrigin::Written,
    };
    InterfaceFile { package: source.package.clone(), path: source.path.clone(), origin, text }
}

/// The class's tokens, less those of its statements.
fn outline(unit: &Unit, model: &Model, interner: &mut Interner<'_>) -> String {
    let mut cuts = Vec::new();
    find_cuts(unit, &unit.tree.members, &mut cuts);
    cuts.sort_by_key(|cut| cut.span);
    // Most tokens are in statements, and these need not be made again.
    let declarations = unit.text.with_empty_statements(cuts.iter().map(|cut| cut.span));
    let mut cuts = cuts.into_iter().peekable();
    let mut text = String::new();
    let mut done = 0;
    for token in lex(&declarations, unit.dialect, &model.table, interner, &mut Vec::new()).tokens {
        if token.span.start < done {
            continue;
        }
        if let Some(cut) = cuts.next_if(|cut| cut.span.start <= token.span.start) {
            text.push_str(&cut.remains);
            done = cut.span.end;
            continue;
        }
        // Marks that touch can form one operator, so a gap must neither open nor close.
        if token.span.start > done {
            text.push(if token.starts_line { '\n' } else { ' ' });
        }
        text.push_str(match token.kind {
            TokenKind::Defaults(_) => "",
            // A block of C++ is such a token too.
            _ if token.is(sym::SEMICOLON) => ";",
            _ => unit.spelling(token.span),
        });
        done = token.span.end;
    }
    text + &subobjects(unit)
}

/// A statement, and what stands in its place.
struct Cut {
    span: Span,
    remains: String,
}

fn find_cuts(unit: &Unit, members: &[Member], cuts: &mut Vec<Cut>) {
    for member in members {
        match member {
            Member::Function(function) => {
                for (index, statement) in function.body.iter().flatten().enumerate() {
                    // Whether a delegate's body is empty changes what its name means.
                    let mark = if index == 0 { ";" } else { "" };
                    cuts.push(Cut { span: statement.span, remains: constants_in(unit, statement) + mark });
                }
            }
            Member::State(state) => {
                find_cuts(unit, &state.members, cuts);
                cuts.extend(state.code.iter().map(|it| Cut { span: it.span, remains: constants_in(unit, it) }));
            }
            _ => {
                if let Some(Declaration::Struct(declared, _)) = Declaration::type_in(member) {
                    with_stack(|| find_cuts(unit, &declared.members, cuts));
                }
            }
        }
    }
}

/// A `const` among statements belongs to the class.
fn constants_in(unit: &Unit, statement: &Statement) -> String {
    let mut text = String::new();
    statement.walk(&mut |inner| {
        if let StatementKind::Const(_) = inner.kind {
            text.push_str(unit.spelling(inner.span));
        }
    });
    text
}

/// A subclass can change a subobject by its name, or refer to it.
fn subobjects(unit: &Unit) -> String {
    let blocks = unit.tree.members.iter().filter_map(|member| match member {
        Member::Defaults(defaults) => Some(&defaults.entries),
        _ => None,
    });
    let lines = String::from_iter(blocks.flatten().filter_map(|entry| match entry {
        Entry::Begin(Subobject { class: Some(class), name: Some(name), .. }) => Some(format!(
            "Begin Object Class={} Name=\"{}\"\nEnd Object\n",
            unit.spelling(*class),
            unit.spelling(*name)
        )),
        _ => None,
    }));
    if lines.is_empty() { lines } else { format!("\ndefaultproperties\n{{\n{lines}}}") }
}
