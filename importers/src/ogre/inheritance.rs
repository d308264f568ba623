//! Finds each object's bases, and applies them in Ogre's order.

use super::objects::{ObjectId, Objects, Word};
use super::overlay::Overlay;
use super::reports::{Reports, Step, shown};
use rustc_hash::{FxHashMap, FxHashSet};
use usc_compiler::Code;

/// Top-level objects by their name, whatever their type.
pub type Named<'a> = FxHashMap<&'a str, ObjectId>;

/// Of two with one name, the last counts.
pub fn by_name<'a>(objects: &Objects<'a>, top: &[ObjectId]) -> Named<'a> {
    top.iter().map(|&id| (objects[id].name, id)).collect()
}

/// What the imports so far offer as bases.
#[derive(Default)]
pub struct Offered<'a> {
    pub bases: Named<'a>,
    /// Names whose import failed. That they are unknown is no news.
    pub missing: FxHashSet<&'a str>,
}

pub struct Inheritance<'a, 's, 'r, 'o> {
    pub objects: &'s mut Objects<'a>,
    pub reports: &'s mut Reports<'r, 'o>,
    pub own: &'s Named<'a>,
    pub offered: &'s Offered<'a>,
}

impl<'a> Inheritance<'a, '_, '_, '_> {
    /// Objects resolve in the order of the file, so a base that comes later gives only what is written in it.
    pub fn resolve_file(&mut self, top: &[ObjectId]) -> Step {
        self.report_cycles(top)?;
        top.iter().try_for_each(|&id| self.resolve(id))
    }

    fn resolve(&mut self, id: ObjectId) -> Step {
        for &name in self.objects[id].bases {
            match self.own.get(name.text).or_else(|| self.offered.bases.get(name.text)) {
                Some(&base) => {
                    self.check_not_around(base, id, name);
                    Overlay { objects: self.objects, reports: self.reports, cause: name.at }.apply(base, id)?;
                }
                None if self.offered.missing.contains(name.text) => {}
                None => self.report_missing(name)?,
            }
        }
        for index in 0..self.objects[id].children.len() {
            self.objects[id].children[index].object().map_or(Ok(()), |child| self.resolve(child))?;
        }
        let object = &mut self.objects[id];
        object.children.splice(0..0, std::mem::take(&mut object.inherited));
        Ok(())
    }

    /// Ogre finds a base by name alone, so a block can get the object that it is in.
    fn check_not_around(&mut self, base: ObjectId, derived: ObjectId, name: Word<'a>) {
        let mut outwards = self.objects.outwards(self.objects[derived].parent);
        if outwards.any(|object| std::ptr::eq(object, &self.objects[base])) {
            let message = format!("{} names the object that this block is in", shown(name.text));
            self.reports.warn(name.at, message, "give the base a name of its own");
        }
    }

    fn report_missing(&mut self, name: Word<'a>) -> Step {
        let known = self.own.keys().chain(self.offered.bases.keys()).copied();
        self.reports.spend(self.own.len() + self.offered.bases.len(), name.at)?;
        let message = format!("there is no object {} to inherit from", shown(name.text));
        let report = self.reports.error(Code::UnknownParent, name.at, message)?;
        if name.text.starts_with('"') {
            report.help("Ogre takes the quotes for a part of a base's name, so write it without them");
        } else {
            report.help("a base is in this file, or in one that it imports").suggest(name.text, known);
        }
        Ok(())
    }

    /// A search in depth, in which a base that is still on the path closes a circle.
    fn report_cycles(&mut self, top: &[ObjectId]) -> Step {
        let namesakes = FxHashSet::from_iter(top.iter().filter_map(|id| {
            let name = self.objects[*id].name;
            (self.own[name] != *id).then_some(name)
        }));
        let mut is_on_path = FxHashMap::<ObjectId, bool>::default();
        for &start in top {
            let mut path = Vec::from_iter((!is_on_path.contains_key(&start)).then_some((start, 0)));
            while let Some((id, next)) = path.pop() {
                let name = self.objects[id].bases.get(next).copied();
                is_on_path.insert(id, name.is_some());
                let Some(name) = name else { continue };
                path.push((id, next + 1));
                let Some(&base) = self.own.get(name.text) else { continue };
                let is_hiding = || namesakes.contains(name.text) || self.offered.bases.contains_key(name.text);
                match is_on_path.get(&base) {
                    None => path.push((base, 0)),
                    Some(true) if base == id && is_hiding() => {
                        let message =
                            format!("Ogre takes {} for this object itself, not for the other", shown(name.text));
                        self.reports.warn(name.at, message, "give the two different names");
                    }
                    Some(true) => {
                        let report = self.reports.error(
                            Code::Cycle,
                            name.at,
                            format!("{} inherits from itself", shown(name.text)),
                        )?;
                        if base != id {
                            report.note(self.objects[base].header.at, "the circle starts here");
                        }
                    }
                    Some(false) => {}
                }
            }
        }
        Ok(())
    }
}
