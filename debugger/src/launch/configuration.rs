//! The arguments of `launch`. Most are the flags of `usc run`.

use crate::Outcome;
use crate::client::Client;
use crate::session::read_size;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::PathBuf;
use usc_driver::{Overrides, check_macro_name};
use usc_runtime::Options;

/// An editor adds keys of its own, so unknown ones are no mistake.
pub struct Configuration<'a>(pub &'a Value);

impl Configuration<'_> {
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Outcome<Option<T>> {
        serde_json::from_value(self.0[key].clone()).map_err(|cause| format!("`{key}`: {cause}"))
    }

    pub fn is_on(&self, key: &str) -> Outcome<bool> {
        Ok(self.get(key)?.unwrap_or(false))
    }

    /// A list of strings, or one alone.
    pub fn list(&self, key: &str) -> Outcome<Vec<String>> {
        match self.0[key].as_str() {
            Some(only) => Ok(vec![only.to_owned()]),
            None => Ok(self.get(key)?.unwrap_or_default()),
        }
    }

    /// Relative ones start in `cwd`.
    pub fn paths(&self, key: &str) -> Outcome<Vec<PathBuf>> {
        let folder = self.get::<String>("cwd")?.map(|folder| Client::read_path(&folder)).unwrap_or_default();
        Ok(self.list(key)?.iter().map(|path| folder.join(Client::read_path(path))).collect())
    }

    pub fn history_bytes(&self) -> Outcome<usize> {
        let bytes = read_size("historyMemory", &self.0["historyMemory"])?;
        Ok(bytes.map_or(crate::session::HISTORY_BYTES, |bytes| usize::try_from(bytes).unwrap_or(usize::MAX)))
    }

    pub fn apply_to(&self, overrides: &mut Overrides) -> Outcome<()> {
        if let Some(dialect) = self.get::<String>("dialect")? {
            overrides.dialect = Some(dialect.parse().map_err(|cause| format!("`dialect`: {cause}"))?);
        }
        for definition in self.list("define")? {
            let (name, text) = definition.split_once('=').unwrap_or((&definition, "1"));
            check_macro_name(name).map_err(|cause| format!("`define`: {cause}"))?;
            overrides.macros.push((name.to_owned(), text.to_owned()));
        }
        Ok(())
    }

    pub fn vm_options(&self) -> Outcome<Options> {
        let mut options = Options::default().stop_at_first_error().seed(self.get("seed")?.unwrap_or(0));
        if let Some(steps) = self.get("fuel")? {
            options = options.fuel(steps);
        }
        if let Some(bytes) = read_size("memory", &self.0["memory"])? {
            options = options.memory(bytes);
        }
        Ok(if self.is_on("allowUnbound")? { options.tolerate_unbound_natives() } else { options })
    }
}
