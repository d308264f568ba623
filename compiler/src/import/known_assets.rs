//! The assets that a compilation knows: those that its importers made, and those of the game that it is a mod of.

use crate::diagnostic::{Code, Problem};
use crate::source::FileSpan;
use rustc_hash::FxHashMap;
use usc_format::asset::add_asset;
use usc_format::{Asset, Assets};

#[derive(Default)]
pub struct KnownAssets {
    pub own: Assets,
    pub of_game: Assets,
    /// Those of the real engine's packages, if the program has any.
    #[cfg(feature = "unreal")]
    pub of_engine: Option<crate::unreal::EngineAssets>,
    /// Whether an import failed. That an asset is unknown is then no news.
    pub has_gaps: bool,
    /// Where each of its own was written, by its literal in lower case.
    places: FxHashMap<String, FileSpan>,
}

fn literal(asset: &Asset) -> String {
    format!("{}'{}'", asset.class(), asset.name())
}

impl KnownAssets {
    pub fn beside(game: Assets) -> KnownAssets {
        KnownAssets { of_game: game, ..KnownAssets::default() }
    }

    pub fn get(&self, class: &str, name: &str) -> Option<&Asset> {
        self.own.get(class, name).or_else(|| self.of_game.get(class, name))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Asset> {
        self.own.iter().chain(self.of_game.iter())
    }

    pub fn place(&self, asset: &Asset) -> Option<FileSpan> {
        self.places.get(&literal(asset).to_ascii_lowercase()).copied()
    }

    /// Two classes may import one file, so the very same asset is no duplicate.
    pub fn add(&mut self, package: &str, place: FileSpan, asset: Asset) -> Option<Problem> {
        let name = asset.name();
        if name.trim() != name || name.is_empty() || name.eq_ignore_ascii_case("None") || name.contains(['\'', '\n']) {
            let message = format!("no literal can name the asset {name:?}, so it is left out");
            let problem = Problem::new(Code::DoubtfulImport, place, message);
            return Some(problem.help("a name is not `None`, and has no `'` and no space at either end"));
        }
        let Some(earlier) = self.get(asset.class(), name) else {
            self.places.insert(literal(&asset).to_ascii_lowercase(), place);
            add_asset(&mut self.own, package, asset);
            return None;
        };
        (*earlier != asset).then(|| {
            let problem =
                Problem::new(Code::Duplicate, place, format!("there is already an asset `{}`", literal(earlier)));
            match self.place(earlier) {
                Some(first) => problem.note(first, "the first is here").help("literals match in any letter case"),
                None => problem.help("a mod cannot replace an asset of its game or of another mod"),
            }
        })
    }
}
