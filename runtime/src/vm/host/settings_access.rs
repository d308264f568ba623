//! Settings and localized texts, as a `Context` shows them.

use super::{Context, Object};
use crate::error::Result;
use crate::package::{ClassId, Generation};
use crate::settings::{Files, first_step};
use crate::vm::values::config::{self, Scope};
use crate::vm::values::text_of_line;

impl Context<'_> {
    /// Stores the object's `config` variables in the VM's settings. No file is written.
    ///
    /// They also become the defaults of its class, unless the object has a section of its own.
    pub fn save_config(&mut self, object: Object) -> Result<()> {
        let schema = self.machine.schema();
        let class = self.require(object)?.class();
        let is_shared = !config::is_per_object(schema, class);
        let mut heirs: &[ClassId] = &[];
        if is_shared && schema.package.conventions.follows_ue1() {
            let family = schema.hierarchy.family(config::widest_sharer(schema, class));
            heirs = &schema.hierarchy.preorder[family.start as usize..family.end as usize];
        }
        // The engine makes all defaults before any script runs.
        for &heir in heirs {
            self.machine.defaults_of(heir)?;
        }
        let defaults = self.machine.defaults_of(class)?.store();
        let (object, parts) = self.require_with_parts(object)?;
        config::save(&mut parts.settings, &parts.names, object)?;
        if is_shared && heirs.is_empty() {
            config::copy(defaults.get(object.heap()), object, None);
        }
        heirs.iter().try_for_each(|&heir| self.reload_defaults(heir, None))
    }

    /// Removes one of the object's variables from the VM's settings, or all of them.
    ///
    /// In UE2 those variables go back to their defaults. In UE1 the object reloads the settings that are left.
    pub fn clear_config(&mut self, object: Object, variable: Option<&str>) -> Result<()> {
        let conventions = self.machine.schema().package.conventions;
        let class = self.require(object)?.class();
        self.machine.defaults_of(class)?;
        let (held, parts) = self.require_with_parts(object)?;
        config::clear(&mut parts.settings, &parts.names, held, variable);
        match conventions.generation {
            _ if conventions.is_unmeasured => Ok(()),
            Generation::Ue1 => self.reload_class(object),
            Generation::Ue2 => self.restore_defaults(object, variable),
            _ => Ok(()),
        }
    }

    /// Gives one `config` variable of the object's class, or all, the values of `Default.ini` and `DefUser.ini`.
    pub fn reset_config(&mut self, object: Object, variable: Option<&str>) -> Result<()> {
        let class = self.require(object)?.class();
        self.machine.defaults_of(class)?;
        self.note_change();
        let has_any = self.machine.reading_text(|machine| {
            let (heap, parts) = machine.split();
            config::reset(parts, heap.defaults(class).expect("they are made"), variable)
        })?;
        if has_any { self.reload_class(object) } else { Ok(()) }
    }

    /// Loads the sections of the class's ancestors and its own, over the defaults as they are.
    fn reload_defaults(&mut self, class: ClassId, variable: Option<&str>) -> Result<()> {
        for ancestor in Vec::from_iter(self.machine.schema().package.lineage(class)).into_iter().rev() {
            let defaults = self.machine.defaults_of(class)?.store();
            self.machine.load_settings(defaults, ancestor, Scope::Config(variable))?;
        }
        Ok(())
    }

    /// Loads the class's own section into the object, the defaults and the actors of just that class.
    fn reload_class(&mut self, object: Object) -> Result<()> {
        let (object, parts) = self.require_with_parts(object)?;
        let (heap, class) = (object.heap(), object.class());
        let actors = parts.world.actors(heap).filter(|actor| actor.class() == class);
        let objects = Vec::from_iter(actors.chain([object]).chain(heap.defaults(class)));
        for object in Vec::from_iter(objects.into_iter().map(|object| parts.handles.hold(Some(object)))) {
            self.machine.load_settings(self.require(object)?.store(), class, Scope::Config(None))?;
        }
        Ok(())
    }

    fn restore_defaults(&mut self, object: Object, variable: Option<&str>) -> Result<()> {
        let (held, parts) = self.require_with_parts(object)?;
        let class = held.class();
        let defaults = held.heap().defaults(class).expect("they are made");
        if held == defaults || !config::is_per_object(held.heap().schema(), class) {
            config::copy(defaults, parts.statics.unconfigured(defaults).unwrap_or(defaults), variable);
            self.reload_defaults(class, variable)?;
        }
        let held = self.require(object)?;
        config::copy(held, held.heap().defaults(class).expect("they are made"), variable);
        Ok(())
    }

    /// The titles of the sections in the `.ini` files of this `config` name, or in all for an empty name.
    pub fn config_sections(&self, config: &str) -> Vec<String> {
        self.machine.parts().settings.titles(Files::Config(config))
    }

    /// The language of the localized texts, as the program's engine spells it.
    pub fn language(&self) -> &'static str {
        let conventions = self.machine.schema().package.conventions;
        if conventions.generation < Generation::Ue3 && !conventions.is_unmeasured { "int" } else { "INT" }
    }

    /// A text from a package's `.int` file.
    pub fn localized(&self, package: &str, section: &str, key: &str) -> Option<String> {
        let (settings, files) = (&self.machine.parts().settings, Files::Localization(package));
        let (name, index, members) = first_step(key);
        let values = settings.values(files, section, name)?;
        let line =
            values.iter().rfind(|it| it.index.as_deref() == index && it.members.eq_ignore_ascii_case(members))?;
        Some(text_of_line(&line.text, settings.conventions(), files).0)
    }
}
