//! Reads one file's text into objects, imports and global variables.

use super::lexer::{Kind, Token};
use super::objects::{Child, Header, Object, ObjectId, Objects, Property, Value, Word};
use super::parser::{Block, Item, parse};
use super::pieces::Pieces;
use super::reports::{Reports, Step, shown};
use bumpalo::Bump;
use std::borrow::Cow;
use usc_compiler::Code;
use usc_compiler::import::{Document, Excerpt};

/// The types whose second word is a value and no name, each with the type that it must be inside for that.
const NAMELESS: [(&str, &str); 4] = [
    ("emitter", "particle_system"),
    ("affector", "particle_system"),
    ("pass", "compositor"),
    ("texture_source", "texture_unit"),
];

/// Whether Ogre refuses an object of this type that has no name.
fn needs_name(kind: &str, is_nested: bool, is_in_compositor: bool) -> bool {
    const RESOURCES: [&str; 5] = ["material", "particle_system", "compositor", "shared_params", "sampler"];
    match is_nested {
        false => RESOURCES.contains(&kind) || kind.ends_with("_program"),
        true => kind.ends_with("_program_ref") || kind == "target" && is_in_compositor,
    }
}

#[derive(Default)]
pub struct Script<'a> {
    pub objects: Vec<ObjectId>,
    pub imports: Vec<Import<'a>>,
    pub globals: Vec<(&'a str, Word<'a>)>,
}

pub struct Import<'a> {
    /// That of an object, or `*`.
    pub name: Word<'a>,
    pub file: Word<'a>,
}

pub struct Reader<'a, 's, 'r, 'o> {
    pub text: &'a str,
    pub document: Document,
    pub arena: &'a Bump,
    pub objects: &'s mut Objects<'a>,
    pub reports: &'s mut Reports<'r, 'o>,
}

impl<'a> Reader<'a, '_, '_, '_> {
    pub fn read(mut self) -> Step<Script<'a>> {
        let start = self.document.excerpt(0..0);
        let blocks = memchr::memchr_iter(b'{', self.text.as_bytes()).count();
        self.reports.spend(self.text.len() + blocks * size_of::<(Header<'_>, Object<'_>)>(), start)?;
        self.objects.reserve(blocks);
        let mut script = Script::default();
        let mut pieces = Pieces::new(self.text, self.document);
        while let Some(tokens) = pieces.next(self.reports)? {
            self.reports.spend(tokens.len() * size_of::<Value<'_>>(), start)?;
            parse(self.text, tokens).into_iter().try_for_each(|item| self.top_level(item, &mut script))?;
        }
        Ok(script)
    }

    fn top_level(&mut self, item: Item<'_>, script: &mut Script<'a>) -> Step {
        match item {
            Item::Import { name, file, .. } => {
                script.imports.push(Import { name: self.word(name), file: self.word(file) })
            }
            Item::Set { variable, value, has_more } => script.globals.push(self.set(variable, value, has_more)),
            Item::Line { words, block: Some(block) } => script.objects.extend(self.object(words, block, None)?),
            Item::Line { words, block: None } => {
                let at = self.extent(words);
                self.reports.warn(at, "Ogre ignores a line that is in no block", "start a comment with `//`");
            }
            other => self.report(other)?,
        }
        Ok(())
    }

    fn at(&self, token: Token) -> Excerpt {
        self.document.excerpt(token.range())
    }

    fn extent(&self, words: &[Token]) -> Excerpt {
        let line = words.split(|token| token.kind == Kind::Newline).next().unwrap_or_default();
        self.document.excerpt(line.first().zip(line.last()).map_or(0..0, |(a, z)| a.start as usize..z.end as usize))
    }

    fn text(&self, token: Token) -> &'a str {
        match token.meaning(self.text) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    fn word(&self, token: Token) -> Word<'a> {
        Word { text: self.text(token), at: self.at(token) }
    }

    fn value(&self, token: Token) -> Value<'a> {
        match token.kind {
            Kind::Variable => Value::Variable(self.arena.alloc(self.word(token))),
            Kind::Colon => Value::Text(""),
            _ => Value::Text(self.text(token)),
        }
    }

    fn values(&self, tokens: &[Token]) -> &'a [Value<'a>] {
        self.arena.alloc_slice_fill_iter(tokens.iter().map(|&token| self.value(token)))
    }

    fn set(&mut self, variable: Token, value: Token, has_more: bool) -> (&'a str, Word<'a>) {
        if has_more {
            self.reports.warn(self.at(value), "`set` takes only this one word", "put several words in quotes");
        }
        (self.text(variable), self.word(value))
    }

    fn report(&mut self, item: Item<'_>) -> Step {
        match item {
            Item::Malformed(words) if self.text(words[0]) == "set" => {
                let report = self.reports.error(Code::Syntax, self.extent(words), "expected `set $NAME VALUE`")?;
                report.help("a value that is a variable goes in quotes");
            }
            Item::Malformed(words) => {
                self.reports.error(Code::Syntax, self.extent(words), "expected `import NAME from FILE`")?;
            }
            Item::Stray(token) if !matches!(token.kind, Kind::OpenQuote | Kind::Newline) => {
                let message = format!("Ogre skips {} here", shown(token.spelling(self.text)));
                self.reports.warn(self.at(token), message, "a property or a header starts with a plain word");
            }
            _ => {}
        }
        Ok(())
    }

    /// The words after the colon that starts `tokens`.
    fn after_colon<'t>(&mut self, tokens: &'t [Token]) -> Step<(&'t [Token], &'t [Token])> {
        let rest = &tokens[if tokens.get(1).is_some_and(|next| next.kind == Kind::Newline) { 2 } else { 1 }..];
        let (words, after) = rest.split_at(rest.iter().take_while(|token| token.is_text()).count());
        if words.is_empty() {
            self.reports.error(Code::Syntax, self.at(tokens[0]), "expected the name of a base after `:`")?;
        }
        Ok((words, after))
    }

    fn property(&mut self, words: &[Token]) -> Step<Child<'a>> {
        let name = self.text(words[0]);
        let mut rest = &words[1..];
        let mut spoilt = Vec::new();
        while let Some(colon) = rest.iter().position(|token| token.kind == Kind::Colon) {
            let message = "Ogre takes the words after a `:` for bases, and leaves one empty value in their place";
            self.reports.warn(self.at(rest[colon]), message, "put the value in quotes");
            spoilt.extend_from_slice(&rest[..=colon]);
            rest = self.after_colon(&rest[colon..])?.1;
        }
        let values = if spoilt.is_empty() { self.values(rest) } else { self.values(&[&spoilt, rest].concat()) };
        Ok(Child::Property(self.arena.alloc(Property { name, values })))
    }

    fn object(&mut self, words: &[Token], block: Block<'_>, parent: Option<ObjectId>) -> Step<Option<ObjectId>> {
        if !block.is_closed {
            let message = "Ogre finds no `}` for this `{`, and drops the object and all that follows";
            self.reports.warn(self.at(block.open), message, "put a space after each `}`");
            return Ok(None);
        }
        let id = self.header(words, parent)?;
        self.objects[id].children.reserve_exact(block.items.len());
        for item in block.items {
            let child = match item {
                Item::Line { words, block: None } => Some(self.property(words)?),
                Item::Line { words, block: Some(block) } => self.object(words, block, Some(id))?.map(Child::Object),
                Item::Import { keyword, name, file } => Some(self.property(&[keyword, name, file])?),
                Item::Set { variable, value, has_more } => {
                    let (name, value) = self.set(variable, value, has_more);
                    self.objects.set_variable(id, name, value);
                    None
                }
                other => self.report(other).map(|()| None)?,
            };
            self.objects[id].children.extend(child);
        }
        Ok(Some(id))
    }

    /// `[abstract] TYPE [NAME] [VALUE...] [: BASE...]`
    fn header(&mut self, words: &[Token], parent: Option<ObjectId>) -> Step<ObjectId> {
        let (own, colon) = words.split_at(words.iter().take_while(|token| token.kind != Kind::Colon).count());
        let at = self.extent(own);
        let is_abstract = self.text(words[0]) == "abstract";
        let (kind, rest) = match own[usize::from(is_abstract)..].split_first() {
            Some((&kind, rest)) => (self.text(kind), rest),
            None => self.reports.error(Code::Syntax, at, "expected a type after `abstract`").map(|_| ("", &[][..]))?,
        };
        let is_inside = |outer: &str| self.objects.outwards(parent).any(|object| object.header.kind == outer);
        let (name, values) = match rest.split_first() {
            Some((&name, values)) if name.is_text() && !NAMELESS.iter().any(|it| it.0 == kind && is_inside(it.1)) => {
                (self.text(name), values)
            }
            _ => ("", rest),
        };
        if name.is_empty() && needs_name(kind, parent.is_some(), is_inside("compositor")) {
            let help = format!("write a name after `{kind}`");
            self.reports.warn(at, format!("this `{kind}` has no name, which is an error in Ogre"), &help);
        }
        let header = self.arena.alloc(Header { kind, values: self.values(values), is_abstract, at });
        let id = self.objects.add(header, name, parent);
        if !colon.is_empty() {
            // Ogre keeps the quotes on a base's name.
            let bases = self.after_colon(colon)?.0.iter();
            let bases = bases.map(|&base| Word { text: base.spelling(self.text), at: self.at(base) });
            self.objects[id].bases = self.arena.alloc_slice_fill_iter(bases);
        }
        Ok(id)
    }
}
