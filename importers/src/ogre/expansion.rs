//! Writes a resolved object as an asset, with its variables replaced by their values.

use super::lexer::{Kind, Runaways, Token, lex};
use super::objects::{Child, ObjectId, Objects, Value, Variables, Word};
use super::reports::{Reports, Step, shown};
use rustc_hash::FxHashSet;
use usc_compiler::Code;
use usc_compiler::import::Excerpt;
use usc_runtime::AssetBuilder;

/// What an asset, a node and a value take, beside their text.
const ASSET_BYTES: usize = 512;
const NODE_BYTES: usize = 32;
const VALUE_BYTES: usize = 4;
/// A use of a variable takes about as long as writing this much.
const USE_BYTES: usize = 64;

pub struct Expansion<'a, 's, 'r, 'o> {
    objects: &'s Objects<'a>,
    globals: &'s Variables<'a>,
    reports: &'s mut Reports<'r, 'o>,
    builder: &'s mut AssetBuilder,
    root: ObjectId,
    /// The root's header.
    origin: Excerpt,
    /// The variables whose values are being written, each with where it is used.
    active: Vec<Word<'s>>,
    /// A mistake in a variable is reported once for each object.
    reported: FxHashSet<String>,
}

pub fn write<'a>(
    root: ObjectId,
    (objects, globals): (&Objects<'a>, &Variables<'a>),
    builder: &mut AssetBuilder,
    reports: &mut Reports<'_, '_>,
) -> Step {
    let origin = objects[root].header.at;
    reports.spend(ASSET_BYTES, origin)?;
    Expansion { objects, globals, reports, builder, root, origin, active: Vec::new(), reported: FxHashSet::default() }
        .object(root)
}

impl<'a: 's, 's> Expansion<'a, 's, '_, '_> {
    fn spend(&mut self, bytes: usize) -> Step {
        self.reports.spend(bytes, self.origin)
    }

    fn object(&mut self, id: ObjectId) -> Step {
        let object = &self.objects[id];
        self.spend(NODE_BYTES + object.header.kind.len() + object.name.len())?;
        self.builder.open(object.header.kind, object.name, "");
        self.values(object.header.values, id)?;
        for &child in &object.children {
            match child {
                Child::Object(block) if self.objects[block].header.is_abstract => {}
                Child::Object(block) => self.object(block)?,
                Child::Property(property) => {
                    self.spend(NODE_BYTES + property.name.len())?;
                    self.builder.property(property.name);
                    self.values(property.values, id)?;
                }
            }
        }
        self.builder.close();
        Ok(())
    }

    fn values(&mut self, values: &[Value<'a>], scope: ObjectId) -> Step {
        values.iter().try_for_each(|&value| match value {
            Value::Text(text) => self.text(text),
            Value::Variable(&variable) => self.variable(variable, scope),
        })
    }

    fn text(&mut self, text: &str) -> Step {
        self.spend(VALUE_BYTES + text.len())?;
        self.builder.value(text);
        Ok(())
    }

    /// The value is read anew at each use, and its own variables are those of that place.
    fn variable(&mut self, variable: Word<'s>, scope: ObjectId) -> Step {
        let name = variable.text;
        self.spend(USE_BYTES + name.len() * (1 + self.objects[scope].depth as usize + self.active.len()))?;
        let Some(value) = self.objects.variable(scope, name).or_else(|| self.globals.get(name).copied()) else {
            return self.report(Code::UnknownName, variable, "is not set", scope);
        };
        if self.active.iter().any(|outer| outer.text == name) {
            return self.report(Code::Cycle, variable, "has itself in its value", scope);
        }
        self.reports.check_depth(self.active.len(), variable.at, "variables")?;
        self.spend(value.text.len() * size_of::<Token>())?;
        self.active.push(variable);
        let mut tokens = Vec::new();
        lex(value.text, 0, Runaways::Keep, |token| {
            tokens.push(token);
            true
        });
        for token in tokens {
            match token.kind {
                Kind::Word | Kind::Quote => self.text(&token.meaning(value.text))?,
                Kind::Variable => self.variable(Word { text: token.spelling(value.text), at: value.at }, scope)?,
                Kind::OpenComment => {}
                _ => {
                    let fault = "has a brace, a `:`, a line break or an open quote in its value";
                    self.report(Code::BadImport, Word { at: value.at, ..variable }, fault, scope)?;
                }
            }
        }
        self.active.pop();
        Ok(())
    }

    fn report(&mut self, code: Code, variable: Word<'_>, fault: &str, scope: ObjectId) -> Step {
        if self.reported.contains(variable.text) {
            return Ok(());
        }
        self.reported.insert(variable.text.to_owned());
        let (objects, origin) = (self.objects, self.origin);
        let message = format!("in {}, the variable {} {fault}", shown(objects[self.root].name), shown(variable.text));
        let report = self.reports.error(code, variable.at, message)?.note(origin, "in this object");
        if code == Code::UnknownName {
            let scopes = objects.outwards(Some(scope)).filter_map(|object| object.variables.as_deref());
            let known = scopes.chain([self.globals]).flat_map(|variables| variables.keys().copied());
            report.help("give it a value with `set`").suggest(variable.text, known);
        }
        Ok(())
    }
}
