//! Lays a derived object over one of its bases.

use super::objects::{Child, Object, ObjectId, Objects, Word};
use super::pairing::{Key, is_pattern, pair};
use super::reports::{Reports, Step, shown};
use usc_compiler::import::Excerpt;

pub struct Overlay<'a, 's, 'r, 'o> {
    pub objects: &'s mut Objects<'a>,
    pub reports: &'s mut Reports<'r, 'o>,
    /// The base's name in the header, which is blamed for passing a limit.
    pub cause: Excerpt,
}

/// A child of the derived object, and the blocks of the base that are copied in after it.
type Slot<'a> = (Child<'a>, Vec<Child<'a>>);

impl<'a> Overlay<'a, '_, '_, '_> {
    pub fn apply(&mut self, base: ObjectId, derived: ObjectId) -> Step {
        self.inherit_variables(base, derived)?;
        let properties = Vec::from_iter(self.objects[base].children.iter().copied().filter(|it| it.object().is_none()));
        self.spend_on_children(base)?;
        self.objects[derived].inherited.extend(properties);

        let blocks = Vec::from_iter(self.objects.blocks(base));
        let (mut slots, partners) = self.pair_up(&blocks, derived)?;
        let mut front = Vec::new();
        let mut anchor = None::<usize>;
        for (block, partner) in blocks.into_iter().zip(partners) {
            if let Some((slot, own)) = partner {
                self.apply(block, own)?;
                anchor = Some(slot);
            } else {
                let copy = Child::Object(self.copy(block, derived)?);
                anchor.map_or(&mut front, |slot| &mut slots[slot].1).push(copy);
            }
        }
        front.extend(slots.into_iter().flat_map(|(own, copies)| std::iter::once(own).chain(copies)));
        self.objects[derived].children = front;
        Ok(())
    }

    fn spend_on_children(&mut self, of: ObjectId) -> Step {
        self.reports.spend(size_of::<Object<'_>>() + size_of_val(&self.objects[of].children[..]), self.cause)
    }

    /// One that the derived block or a block around it has set is not copied.
    fn inherit_variables(&mut self, base: ObjectId, derived: ObjectId) -> Step {
        let Some(variables) = self.objects[base].variables.clone() else { return Ok(()) };
        let own = self.objects[derived].variables.as_ref().map_or(0, |own| own.len());
        self.reports.spend((own + variables.len()) * size_of::<(&str, Word<'_>)>(), self.cause)?;
        for (&name, &value) in variables.iter() {
            self.reports.spend(name.len() * (1 + self.objects[derived].depth as usize), self.cause)?;
            if self.objects.variable(derived, name).is_none() {
                self.objects.set_variable(derived, name, value);
            }
        }
        Ok(())
    }

    /// The derived object's children, with a copy of each pattern for every block that it matches. Then, for each of
    /// the base's blocks, its partner and where that is among those.
    #[expect(clippy::type_complexity)]
    fn pair_up(
        &mut self,
        blocks: &[ObjectId],
        derived: ObjectId,
    ) -> Step<(Vec<Slot<'a>>, Vec<Option<(usize, ObjectId)>>)> {
        self.spend_on_children(derived)?;
        let key = |id: ObjectId| (self.objects[id].header.kind, self.objects[id].name);
        let own = Vec::from_iter(self.objects.blocks(derived));
        let [base_keys, own_keys] = [blocks, &own].map(|ids| Vec::from_iter(ids.iter().copied().map(key)));
        self.reports.spend(cost_of_pairing(&base_keys, &own_keys), self.cause)?;
        let pairs = pair(&base_keys, &own_keys);
        for late in pairs.too_late {
            let message =
                format!("{} names a block of the base that an earlier one already overlays", shown(own_keys[late].1));
            self.reports.warn(self.objects[own[late]].header.at, message, "Ogre logs an error here; join the two");
        }
        let mut matches =
            Vec::from_iter(pairs.partners.iter().enumerate().filter_map(|(base, &own)| Some((own?, base))));
        matches.sort_unstable();
        let mut matches = matches.into_iter().peekable();
        let mut position = 0;
        let mut slots = Vec::new();
        let mut partners = vec![None; blocks.len()];
        for child in self.objects[derived].children.clone() {
            let mut is_replaced = false;
            if let Child::Object(id) = child {
                is_replaced = is_pattern(self.objects[id].name);
                while let Some((_, base)) = matches.next_if(|&(own, _)| own == position) {
                    let partner = if is_replaced { self.copy(id, derived)? } else { id };
                    self.objects[partner].name = base_keys[base].1;
                    partners[base] = Some((slots.len(), partner));
                    slots.extend(is_replaced.then(|| (Child::Object(partner), Vec::new())));
                }
                position += 1;
            }
            slots.extend((!is_replaced).then(|| (child, Vec::new())));
        }
        Ok((slots, partners))
    }

    fn copy(&mut self, original: ObjectId, parent: ObjectId) -> Step<ObjectId> {
        self.spend_on_children(original)?;
        let Object { header, name, ref variables, ref children, .. } = self.objects[original];
        let (variables, mut children) = (variables.clone(), children.clone());
        let copy = self.objects.add(header, name, Some(parent));
        self.reports.check_depth(self.objects[copy].depth as usize, self.cause, "with this base, blocks")?;
        for child in &mut children {
            if let Child::Object(id) = child {
                *id = self.copy(*id, copy)?;
            }
        }
        (self.objects[copy].variables, self.objects[copy].children) = (variables, children);
        Ok(copy)
    }
}

/// Each name is read once, and those of the base again for every pattern.
fn cost_of_pairing(base: &[Key<'_>], derived: &[Key<'_>]) -> usize {
    let length = |keys: &[Key<'_>]| keys.iter().map(|(kind, name)| 1 + kind.len() + name.len()).sum::<usize>();
    let patterns = derived.iter().filter(|(_, name)| is_pattern(name));
    let base_length = length(base);
    patterns.fold(base_length + length(derived), |cost, (_, name)| {
        cost.saturating_add(base_length).saturating_add(name.len().saturating_mul(base.len()))
    })
}
