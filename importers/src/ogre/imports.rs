//! Loads a script after all that it imports, and resolves the inheritance in each.

use super::inheritance::{Inheritance, Named, Offered, by_name};
use super::limits::MAX_FILE_BYTES;
use super::objects::{ObjectId, Objects, Variables, Word};
use super::reports::{Reports, Step, shown};
use super::script::{Import, Reader};
use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::rc::Rc;
use usc_compiler::import::{Document, File};
use usc_compiler::{Code, decode_text};

/// Nothing, for a file that is too large to load.
pub fn text_of(file: &File) -> Cow<'_, str> {
    decode_text(if file.bytes().len() > MAX_FILE_BYTES { &[] } else { file.bytes() })
}

/// What the scripts of one compilation share.
#[derive(Default)]
pub struct Library<'f> {
    /// By the path that is shown. Scripts that import one file share its document, so that its errors show once.
    documents: FxHashMap<String, Document>,
    /// A script from each folder that has one. Ogre finds an import in any folder of its resources.
    neighbours: Vec<&'f File>,
}

impl<'f> Library<'f> {
    pub fn of(scripts: impl Iterator<Item = &'f File>) -> Library<'f> {
        let mut folders = FxHashSet::default();
        let folder = |file: &'f File| (file.package(), file.path().rsplit_once('/').map(|(folder, _)| folder));
        Library { neighbours: scripts.filter(|&file| folders.insert(folder(file))).collect(), ..Library::default() }
    }
}

pub struct Loader<'a, 'f, 's, 'r, 'o> {
    pub objects: Objects<'a>,
    /// Those of every file. The first `set` of a name counts.
    pub globals: Variables<'a>,
    arena: &'a Bump,
    library: &'s mut Library<'f>,
    reports: &'s mut Reports<'r, 'o>,
    /// The paths of the files that are being loaded, outermost first.
    chain: Vec<String>,
    loaded: FxHashMap<String, Rc<Named<'a>>>,
    /// The imports whose files are loaded, and whose objects are not yet offered.
    waiting: Vec<(Import<'a>, Rc<Named<'a>>)>,
    offered_whole: FxHashSet<*const Named<'a>>,
    offered: Offered<'a>,
}

impl<'a, 'f, 's, 'r, 'o> Loader<'a, 'f, 's, 'r, 'o> {
    pub fn new(arena: &'a Bump, library: &'s mut Library<'f>, reports: &'s mut Reports<'r, 'o>) -> Self {
        let (objects, globals, chain, loaded, waiting, offered_whole, offered) = Default::default();
        Loader { objects, globals, arena, library, reports, chain, loaded, waiting, offered_whole, offered }
    }

    /// The file's own top-level objects.
    pub fn load(&mut self, file: &File, text: &'a str) -> Step<Vec<ObjectId>> {
        let known = self.library.documents.entry(file.shown_path().to_owned());
        let document = *known.or_insert_with(|| self.reports.output.document(file, text));
        if file.bytes().len() > MAX_FILE_BYTES {
            let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
            return Err(self.reports.stop(document.excerpt(0..0), message));
        }
        let script =
            Reader { text, document, arena: self.arena, objects: &mut self.objects, reports: self.reports }.read()?;
        for (name, value) in script.globals {
            self.globals.entry(name).or_insert(value);
        }
        self.chain.push(file.shown_path().to_owned());
        for import in script.imports {
            match self.import(file, import.file)? {
                Some(named) => self.waiting.push((import, named)),
                None => _ = self.offered.missing.insert(import.name.text),
            }
        }
        self.offer()?;
        let own = by_name(&self.objects, &script.objects);
        Inheritance { objects: &mut self.objects, reports: self.reports, own: &own, offered: &self.offered }
            .resolve_file(&script.objects)?;
        self.loaded.extend(self.chain.pop().map(|path| (path, Rc::new(own))));
        Ok(script.objects)
    }

    fn import(&mut self, from: &File, name: Word<'a>) -> Step<Option<Rc<Named<'a>>>> {
        let read = |beside| self.reports.output.read(beside, name.text);
        let elsewhere = |cause| self.library.neighbours.iter().find_map(|&other| read(other).ok()).ok_or(cause);
        let file = match read(from).or_else(elsewhere) {
            Ok(file) => file,
            Err(cause) => return self.reports.error(Code::MissingInclude, name.at, cause.to_string()).map(|_| None),
        };
        self.reports.spend(file.bytes().len(), name.at)?;
        let path = file.shown_path().to_owned();
        if let Some(start) = self.chain.iter().position(|outer| *outer == path) {
            let circle = format!("the imports go from {} to {path}", self.chain[start..].join(" to "));
            self.reports.error(Code::Cycle, name.at, format!("{} imports itself", shown(name.text)))?.help(circle);
            return Ok(None);
        }
        if !self.loaded.contains_key(&path) {
            self.reports.check_depth(self.chain.len(), name.at, "imports")?;
            self.load(&file, self.arena.alloc_str(&text_of(&file)))?;
        }
        Ok(self.loaded.get(&path).cloned())
    }

    /// All files share one table, in which the first offer of a name counts. Ogre fills it in the order of file names.
    fn offer(&mut self) -> Step {
        self.waiting.sort_by_key(|(import, _)| import.file.text);
        for (Import { name, file }, named) in std::mem::take(&mut self.waiting) {
            if name.text == "*" {
                if self.offered_whole.insert(Rc::as_ptr(&named)) {
                    for (&name, &id) in named.iter() {
                        _ = self.offered.bases.entry(name).or_insert(id);
                    }
                }
            } else if let Some(&id) = named.get(name.text) {
                self.offered.bases.entry(name.text).or_insert(id);
            } else {
                self.offered.missing.insert(name.text);
                let message = format!("{} has no object {}", shown(file.text), shown(name.text));
                self.reports.error(Code::UnknownName, name.at, message)?.suggest(name.text, named.keys().copied());
            }
        }
        Ok(())
    }
}
