//! The text that a package embeds.

use super::Maker;
use crate::source::{Provenance, Span, scan};
use crate::syntax::{self, Member, sym};
use std::ops::Range;
use usc_format::package::ClassId;
use usc_unreal::flags::object::EDITOR_ONLY;
use usc_unreal::{Body, Export, Reference, script};

impl Maker<'_> {
    /// The parts of a class's text that the package leaves out, which are its defaults, up to an offset.
    fn cuts(&self, class: ClassId, before: u32) -> Vec<Range<usize>> {
        let unit = self.model.unit(class);
        let mut cuts = Vec::<Range<usize>>::new();
        for member in &unit.tree.members {
            let Member::Defaults(defaults) = member else { continue };
            let Range { start, end } = defaults.keyword.range();
            if start < before as usize && cuts.last().is_none_or(|last| last.end <= start) {
                cuts.push(start..end + length_of_block(&unit.text.text()[end..]));
            }
        }
        cuts
    }

    /// With its macros expanded, without its defaults, and with the line ends of Windows.
    fn embedded_text(&self, class: ClassId) -> String {
        let mut kept = self.model.unit(class).text.text().to_owned();
        for cut in self.cuts(class, u32::MAX).into_iter().rev() {
            kept.replace_range(cut, "");
        }
        kept.lines().flat_map(|line| [line, "\r\n"]).collect()
    }

    pub fn script_text(&mut self, class: ClassId) -> Reference {
        self.text_buffer(&self.paths.class(class), "ScriptText", self.embedded_text(class))
    }

    fn text_buffer(&mut self, outer: &Reference, name: &str, text: String) -> Reference {
        let object = outer.child(name, "Core", "TextBuffer");
        self.export(Export::new(object.clone(), EDITOR_ONLY, Body::Text(text)));
        object
    }

    /// UE3 keeps the C++ of a class or a struct for its headers.
    pub fn cpp_text(&mut self, class: ClassId, outer: &Reference, structure: Option<&syntax::Struct>) -> Reference {
        let (model, unit) = (self.model, self.model.unit(class));
        let owner_of = |block: &syntax::CppBlock| {
            let word = model.symbols.get(unit.spelling(block.keyword));
            let structs =
                model[class].structs.clone().filter_map(|id| model.struct_syntax(usc_format::package::StructId(id)));
            let before = structs.map(|it| it.name.span).filter(|name| name.start < block.keyword.start).max();
            before.filter(|_| word != Some(sym::CPPTEXT))
        };
        let blocks = unit.tree.cpp_blocks.iter().filter(|block| owner_of(block) == structure.map(|it| it.name.span));
        match String::from_iter(blocks.map(|block| unit.spelling(block.text))) {
            text if self.is_ue3()
                && !text.is_empty()
                && model[class].flags.contains(usc_format::package::ClassFlags::NATIVE) =>
            {
                self.text_buffer(outer, "CppText", text)
            }
            _ => Reference::NONE,
        }
    }

    /// By this, the engine's editor knows that a class has changed.
    pub fn source_checksum(&mut self, class: ClassId) -> u32 {
        if let Some(&checksum) = self.known.checksums.get(&class) {
            return checksum;
        }
        let source = &self.model.unit(class).source;
        let text = match self.assets.game.library.find(&self.paths.class(class)) {
            Some((file, row)) => script::embedded_text(file, row).unwrap_or_default(),
            None if source.is_generated || source.provenance != Provenance::Written => String::new(),
            None => self.embedded_text(class),
        };
        *self.known.checksums.entry(class).or_insert(script::checksum(&text))
    }

    /// Of an offset in the source, in the embedded text.
    pub fn line_and_position(&self, class: ClassId, offset: u32) -> (i32, i32) {
        let unit = self.model.unit(class);
        let place = unit.text.place(Span { start: offset, end: offset });
        let (mut line, mut position) = (self.sources[place.file].line(place.span.start) as i32, offset as i32);
        for cut in self.cuts(class, offset) {
            line -= unit.text.text()[cut.clone()].matches('\n').count() as i32;
            position -= cut.len() as i32;
        }
        let has_returns = unit.text.text().split('\n').next().is_some_and(|line| line.ends_with('\r'));
        (line, position + if has_returns { 0 } else { line - 1 })
    }
}

/// Up to the end of the line that closes the first brace.
fn length_of_block(text: &str) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += match byte {
            b'"' => scan::string(&bytes[at..]).unwrap_or(1),
            b'/' => scan::comment(&bytes[at..]).unwrap_or(1),
            _ => 1,
        };
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if byte == b'}' && depth <= 0 {
            let rest = text[at..].split_inclusive('\n').next().filter(|rest| rest.trim().is_empty());
            return at + rest.map_or(0, str::len);
        }
    }
    text.len()
}
