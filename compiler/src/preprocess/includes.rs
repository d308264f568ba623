//! Finds the file that an `include` names.

use crate::diagnostic::{Code, Problem};
use crate::source::{FileSpan, Part, Source, paths};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Includes<'a> {
    sources: &'a [Arc<Source>],
    by_file_name: FxHashMap<String, Vec<usize>>,
}

impl<'a> Includes<'a> {
    pub fn new(sources: &'a [Arc<Source>]) -> Includes<'a> {
        let mut by_file_name = FxHashMap::<_, Vec<_>>::default();
        for (index, source) in sources.iter().enumerate().filter(|(_, source)| source.part == Part::Whole) {
            by_file_name.entry(source.file_name().to_lowercase()).or_default().push(index);
        }
        Includes { sources, by_file_name }
    }

    /// The file that `path` means in the file `from`, or the places that were searched.
    pub fn find(&self, path: &str, from: &Source) -> Result<usize, Vec<String>> {
        let package = &from.package;
        let folder = from.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut places = Vec::new();
        for base in [format!("{package}/{folder}"), format!("{package}/Classes"), package.clone(), String::new()] {
            let place = normalise(&format!("{base}/{path}"));
            if !places.contains(&place) {
                places.push(place);
            }
        }
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let namesakes = self.by_file_name.get(&file_name).map_or(&[][..], Vec::as_slice);
        let lies_at = |index: usize, place: &str| {
            let source = &self.sources[index];
            normalise(&format!("{}/{}", source.package, source.path)).to_lowercase() == place.to_lowercase()
        };
        let exact = places.iter().find_map(|place| namesakes.iter().find(|&&index| lies_at(index, place)));
        // The engine's paths start in its own folders, which a checkout need not mirror.
        let only = namesakes.first().filter(|_| namesakes.len() == 1);
        exact.or(only).copied().ok_or(places)
    }

    pub fn not_found(path: &str, places: &[String], place: FileSpan) -> Problem {
        let extension = path.rsplit('.').next().unwrap_or_default();
        let help = if ["uc", "uci", "inc"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            format!("looked for {}", places.join(", "))
        } else {
            "only a `.uci`, `.inc` or `.uc` file can be included".to_owned()
        };
        Problem::new(Code::MissingInclude, place, format!("cannot find `{path}` to include")).help(help)
    }
}

/// Nothing lies above the packages, so a `..` that would lead there is dropped.
fn normalise(path: &str) -> String {
    paths::normalise(path).trim_start_matches("../").to_owned()
}
