//! What a game adds to its own `usc`.

use usc_compiler::import::ImporterTable;
use usc_runtime::Registry;
use usc_stdlib::Source;

/// A registry and a table of importers. A `&Registry` converts to one that has the standard importers.
///
/// ```no_run
/// use usc_compiler::import::{Output, Request};
///
/// fn import_levels(requests: &[Request], output: &mut Output<'_>) {}
///
/// let registry = usc_stdlib::registry();
/// let mut toolchain = usc_cli::Toolchain::from(&registry);
/// toolchain.importers.register(&["LEVEL"], import_levels)?;
/// usc_cli::main(toolchain);
/// # Ok::<(), usc_compiler::NameError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Toolchain<'a> {
    /// The natives and constant kinds.
    pub registry: &'a Registry,
    /// What `#exec KIND IMPORT` lines can ask for.
    pub importers: ImporterTable,
    /// The scripts of `MatchTest`, if the registry has its natives.
    pub match_sources: &'static [Source],
}

impl<'a> Toolchain<'a> {
    /// That of the `usc` command itself, which runs any game's scripts without that game's engine. It adds the headless
    /// engine to the registry, if this crate has the feature `headless`.
    pub fn for_any_game(registry: &'a mut Registry) -> Toolchain<'a> {
        // Real games declare thousands of natives that only their own engine has.
        registry.tolerate_unregistered();
        cfg_select! {
            feature = "headless" => {
                usc_headless::register(registry);
                Toolchain { match_sources: usc_headless::SOURCES, ..Toolchain::from(registry) }
            }
            _ => Toolchain::from(registry),
        }
    }
}

impl<'a> From<&'a Registry> for Toolchain<'a> {
    fn from(registry: &'a Registry) -> Toolchain<'a> {
        Toolchain { registry, importers: usc_importers::standard(), match_sources: &[] }
    }
}

/// The methods that add to a registry return this.
impl<'a> From<&'a mut Registry> for Toolchain<'a> {
    fn from(registry: &'a mut Registry) -> Toolchain<'a> {
        Toolchain::from(&*registry)
    }
}
