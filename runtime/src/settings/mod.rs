//! The contents of `.ini` and `.int` files, from which `config` and `localized` variables are loaded.

mod file;
mod store;

pub(crate) use file::{Setting, Syntax, first_step};
pub(crate) use store::{Change, Files, Store};

use file::File;
use std::sync::{Arc, OnceLock};

/// A game's settings and localized texts. Clones are cheap.
///
/// ```
/// let mut settings = usc_runtime::Settings::default();
/// settings.add_file("Config/DefaultGame.ini", "[Shop.Merchant]\nMarkup=1.5\n+Wares=Rope\n");
/// let options = usc_runtime::Options::default().settings(settings);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Settings {
    sources: Vec<Arc<Source>>,
}

/// One file, with what its folder tells about it.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Layer {
    pub path: String,
    pub text: String,
    /// The paths of the files that are `BasedOn` this one. It is read wherever one of them is.
    pub heirs: Vec<String>,
    /// For the first class that reads the file.
    pub warning: Option<String>,
}

/// The generations read a file in different ways, and only a VM knows its own.
#[derive(Debug)]
struct Source {
    layer: Layer,
    by_syntax: [OnceLock<Arc<File>>; 3],
}

impl Settings {
    /// Adds a file over the earlier ones. It holds settings if its name ends in `.ini`, and otherwise localized texts.
    ///
    /// As in the engine, a line that is neither a `[section]` nor a `key=value` in one is passed over.
    pub fn add_file(&mut self, path: &str, text: &str) {
        Layer { path: path.to_owned(), text: text.to_owned(), ..Layer::default() }.add_to(self);
    }

    fn files(&self, syntax: Syntax) -> Vec<Arc<File>> {
        let parsed = |source: &Source| {
            Arc::clone(source.by_syntax[syntax as usize].get_or_init(|| Arc::new(File::parse(&source.layer, syntax))))
        };
        self.sources.iter().map(|source| parsed(source)).collect()
    }
}

impl Layer {
    pub fn add_to(self, settings: &mut Settings) {
        settings.sources.push(Arc::new(Source { layer: self, by_syntax: Default::default() }));
    }

    /// The path of the file underneath this one, and the place where it is named.
    pub fn based_on(&self) -> Option<(String, String)> {
        let file = File::parse(self, Syntax::Ue3);
        let (_, setting) = file.sections.get("configuration")?.lines.get("basedon")?.last()?;
        Some((setting.text.trim_matches('"').to_owned(), setting.origin.clone())).filter(|(path, _)| !path.is_empty())
    }
}
