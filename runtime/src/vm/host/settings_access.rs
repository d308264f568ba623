//! Settings and localized texts, as a `Context` shows them.

use super::{Context, Object};
use crate::error::Result;
use crate::settings::Files;
use crate::vm::values::{config, unquoted};

impl Context<'_> {
    /// Stores the object's `config` variables in the VM's settings. No file is written.
    pub fn save_config(&mut self, object: Object) -> Result<()> {
        let class = self.require(object)?.class();
        let defaults = self.machine.defaults_of(class)?.store();
        let (object, parts) = self.require_with_parts(object)?;
        config::save(&mut parts.settings, &parts.names, object, defaults.get(object.heap()))
    }

    /// Removes one of the object's variables from the VM's settings, or all of them.
    pub fn clear_config(&mut self, object: Object, variable: Option<&str>) -> Result<()> {
        let (object, parts) = self.require_with_parts(object)?;
        config::clear(&mut parts.settings, &parts.names, object, variable);
        Ok(())
    }

    /// The titles of the sections in the `.ini` files of this `config` name, or in all for an empty name.
    pub fn config_sections(&self, config: &str) -> Vec<String> {
        self.machine.parts().settings.titles(Files::Config(config))
    }

    /// A text from a package's `.int` file.
    pub fn localized(&self, package: &str, section: &str, key: &str) -> Option<String> {
        Some(unquoted(&self.machine.parts().settings.values(Files::Localization(package), section, key)?.last()?.text))
    }
}
