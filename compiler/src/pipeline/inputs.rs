//! Gathers all the files of a program: the caller's, a game's, the compiler's own and those of importers.

use super::against;
use crate::diagnostic::Problem;
use crate::dialect::Feature;
use crate::import::KnownAssets;
use crate::pipeline::Options;
use crate::source::{Role, Source};
use crate::{import, preprocess};
use std::sync::Arc;
use usc_format::package::PackageTables;
use usc_format::{Assets, Package};

/// A program before its importers have run.
#[derive(Clone)]
pub struct Inputs {
    pub sources: Vec<Arc<Source>>,
    /// A program that imports no asset keeps their names free, and carries none of their classes.
    asset_classes: Vec<Arc<Source>>,
    assets_of_game: Assets,
}

impl Inputs {
    pub fn new(mut sources: Vec<Source>, options: &Options) -> Inputs {
        let asset_classes = sources.extract_if(.., |it| it.is_of_importers() && it.imported_from.is_none());
        let mut asset_classes = Vec::from_iter(asset_classes.map(Arc::new));
        asset_classes.sort_by(|one, other| one.path.cmp(&other.path));
        Inputs { sources: arrange(sources, options), asset_classes, assets_of_game: Assets::default() }
    }

    /// Also gives the options with the game's added.
    pub fn of_mod(sources: Vec<Source>, game: &Package, options: &Options) -> Result<(Inputs, Options), Vec<Problem>> {
        let game = PackageTables::of(game);
        let options = against::options(game, options)?;
        let inputs = Inputs::new(against::sources(game, sources)?, &options);
        Ok((Inputs { assets_of_game: game.assets.clone(), ..inputs }, options))
    }

    /// Runs the importers. What they add comes after the other sources.
    pub fn with_imports(self, options: &Options, problems: &mut Vec<Problem>) -> (Vec<Arc<Source>>, KnownAssets) {
        let mut sources = self.sources;
        let mut assets = KnownAssets::beside(self.assets_of_game);
        #[cfg(feature = "unreal")]
        {
            assets.of_engine = crate::unreal::EngineAssets::new(options);
        }
        import::run(&mut sources, &mut assets, options.for_importers(), problems);
        if assets.has_gaps || assets.own.iter().len() > 0 {
            sources.extend(self.asset_classes);
        }
        (sources, assets)
    }
}

/// Puts the sources in their fixed order, and adds those that the compiler supplies.
fn arrange(mut sources: Vec<Source>, options: &Options) -> Vec<Arc<Source>> {
    // A game's files come first, and are in order already.
    let imported = sources.partition_point(|source| source.imported_from.is_some());
    sources[imported..].sort_by_cached_key(|source| {
        let package = source.package.to_lowercase();
        let rank = ["core", "engine"].iter().position(|first| *first == package).unwrap_or(usize::MAX);
        (rank, package, source.file_name().to_lowercase(), source.path.clone())
    });
    // A game's source-less classes would only get in the way of a program on the built-in `Engine`.
    let has_package = |name: &str| {
        sources.iter().any(|it| it.package.eq_ignore_ascii_case(name) && (name == "Core" || it.role != Role::BuiltIn))
    };
    let mut wanted = Vec::new();
    for row @ [package, ..] in options.dialect.sourceless_classes().filter(|_| imported == 0) {
        if wanted.last().is_some_and(|[last, ..]: &[&str; 4]| *last == package) || has_package(package) {
            wanted.push(row);
        }
    }
    wanted.extend(options.sourceless_classes.iter().map(|(path, parent)| {
        let (package, class) = path.split_once('.').unwrap_or(("Engine", path));
        [package, class, parent.as_str(), ""]
    }));
    sources.extend(wanted.into_iter().map(|[package, class, parent, declarations]| {
        let text = format!("class {class} extends {parent} native;\n{declarations}");
        let mut source = Source::new(package, &format!("{class}.uc"), &text).with_role(Role::BuiltIn);
        source.is_generated = true;
        source
    }));
    let macros = if options.dialect.has(Feature::Preprocessor) { &options.macros[..] } else { &[] };
    sources.push(preprocess::predefined_macros(macros));
    // `into_iter` would reuse the list, and so keep room for whole sources.
    sources.drain(..).map(Arc::new).collect()
}
