//! Scripts as an asset.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_reflect::TypePath;
use std::io;
use std::sync::Arc;
use usc_runtime::{Package, Program, Registry, Settings};

/// A whole program: a built `.usp`, or with the `compiler` feature a lone `.uc` or the project of a `usc.toml`.
///
/// Sources with errors load too. Bevy then watches their files, and the errors are a [`ScriptEvent`](crate::ScriptEvent).
#[derive(Asset, Debug, TypePath)]
pub struct Scripts(pub(crate) Arc<Result<Build, String>>);

impl Scripts {
    /// The program, or what is wrong with it.
    pub fn program(&self) -> Result<&Program, &str> {
        (*self.0).as_ref().map(|build| &build.program).map_err(String::as_str)
    }
}

#[derive(Debug)]
pub(crate) struct Build {
    pub program: Program,
    pub settings: Settings,
}

#[derive(TypePath)]
pub(crate) struct ScriptLoader {
    pub registry: Registry,
    /// A loader's context cannot list a folder.
    #[cfg(feature = "compiler")]
    pub server: bevy_asset::AssetServer,
}

impl ScriptLoader {
    fn link(&self, bytes: &[u8]) -> Result<Build, String> {
        let package = Package::from_bytes(bytes).map_err(|error| error.to_string())?;
        let program = Program::load(package, &self.registry).map_err(|error| error.to_string())?;
        Ok(Build { program, settings: Settings::default() })
    }
}

impl AssetLoader for ScriptLoader {
    type Asset = Scripts;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> io::Result<Scripts> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let is_built = context.path().path().extension().is_some_and(|it| it.eq_ignore_ascii_case("usp"));
        let build = if is_built {
            self.link(&bytes)
        } else {
            cfg_select! {
                feature = "compiler" => crate::sources::compile(self, bytes, context).await,
                _ => Err("usc-bevy loads only a .usp, since it was built without its `compiler` feature".to_owned()),
            }
        };
        Ok(Scripts(Arc::new(build)))
    }

    fn extensions(&self) -> &[&str] {
        &["usp", "uc"]
    }
}
