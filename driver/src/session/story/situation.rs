//! Tells whether two paths have come to the same point. Snapshots cannot say, since they differ in their clocks.

use super::liveness::{Bits, Liveness, Relevance};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use usc_format::Scalar;
use usc_format::package::{FieldId, Owner, PackageTables};
use usc_runtime::dynamic::{self, Dynamic};
use usc_runtime::{Class, Context, Name, Object, ScriptError, Vm};
use usc_stdlib::story::{FIRST_SHEET, Player, Prompt};

/// The variables of a class that some code reads.
type Relevant<'p> = Rc<[(&'p str, Relevance)]>;

pub struct Situations<'p> {
    package: &'p PackageTables,
    liveness: &'p Liveness,
    /// Those in lower case that last to the next playthrough, and so matter to the end.
    pub persistent: Vec<String>,
    /// By the names of a package and a class: its variables, and whether it has sheets.
    classes: HashMap<(Name, Name), (Relevant<'p>, bool)>,
}

/// A hash in the making, and the objects that it covers.
#[derive(Default)]
struct Digest {
    hasher: DefaultHasher,
    objects: Vec<Object>,
}

impl<'p> Situations<'p> {
    pub fn new(package: &'p PackageTables, liveness: &'p Liveness) -> Situations<'p> {
        Situations { package, liveness, persistent: Vec::new(), classes: HashMap::new() }
    }

    /// A hash of the waiting prompt, the calls that lead to it, and each variable that can still make a difference.
    pub fn now(&mut self, player: &Player, vm: &mut Vm) -> Result<u64, ScriptError> {
        let mut digest = Digest::default();
        (Vec::from_iter(player.places()), player.calls(vm)?).hash(&mut digest.hasher);
        let choices = if let Some(Prompt::Menu(choices)) = player.prompt() { &choices[..] } else { &[] };
        Vec::from_iter(choices.iter().map(|choice| choice.is_disabled)).hash(&mut digest.hasher);
        let live = player.places().next().and_then(|place| self.liveness.at(place));
        vm.enter(|context| self.add_world(context, live, &mut digest))?;
        Ok(digest.hasher.finish())
    }

    fn add_world(
        &mut self,
        context: &mut Context,
        live: Option<&Bits>,
        digest: &mut Digest,
    ) -> Result<(), ScriptError> {
        let mut cursor = 0;
        let mut tellers = 0;
        while let Some(actor) = Some(context.next_actor(&mut cursor)).filter(|actor| !actor.is_none()) {
            tellers += usize::from(self.describe(context, context.class_of(actor)?).1);
            Vec::from_iter(context.state_stack(actor)?).hash(&mut digest.hasher);
            digest.objects.push(actor);
        }
        for &class in &self.liveness.with_shared_defaults {
            let [package, class] = [self.package[class].package, self.package[class].name].map(|it| &self.package[it]);
            digest.objects.push(context.defaults(context.find_class(&format!("{package}.{class}")))?);
        }
        let mut done = 0;
        while let Some(&object) = digest.objects.get(done) {
            done += 1;
            let (variables, has_sheets) = self.describe(context, context.class_of(object)?);
            // Another actor's sheets may be anywhere.
            let live = live.filter(|_| has_sheets && tellers == 1);
            for (name, Relevance { bit, ceiling }) in variables.iter() {
                if live.zip(*bit).is_some_and(|(live, bit)| !live.has(bit)) {
                    continue;
                }
                match (dynamic::get(context, object, name)?, ceiling) {
                    (Dynamic::Scalar(Scalar::Int(count)), Some(ceiling)) => {
                        count.min(*ceiling).hash(&mut digest.hasher)
                    }
                    (value, _) => digest.add(context, &value)?,
                }
            }
        }
        Ok(())
    }

    fn describe(&mut self, context: &Context, class: Class) -> (Relevant<'p>, bool) {
        let key = (context.package_name(class), context.class_name(class));
        let Situations { package, liveness, persistent, classes } = self;
        let (package, liveness) = (*package, *liveness);
        let describe = || {
            let names = [key.0, key.1].map(|name| context.text(name));
            let id =
                package.class_ids().find(|&id| [package[id].package, package[id].name].map(|it| &package[it]) == names);
            let lineage = Vec::from_iter(id.into_iter().flat_map(|id| package.lineage(id)).map(Owner::Class));
            let relevant = (0..package.fields.len() as u32)
                .map(FieldId)
                .filter(|&field| lineage.contains(&package[field].owner))
                .filter_map(|field| {
                    let name = &package[package[field].name];
                    let lasts = persistent.contains(&name.to_lowercase());
                    Some((name, if lasts { Relevance::default() } else { liveness.relevance(field)? }))
                });
            (relevant.collect(), context.has_function(class, FIRST_SHEET))
        };
        classes.entry(key).or_insert_with(describe).clone()
    }
}

impl Digest {
    fn add(&mut self, context: &mut Context, value: &Dynamic) -> Result<(), ScriptError> {
        match value {
            Dynamic::Scalar(Scalar::Int(number)) => number.hash(&mut self.hasher),
            Dynamic::Scalar(Scalar::Bool(truth)) => truth.hash(&mut self.hasher),
            Dynamic::Scalar(other) => format!("{other:?}").hash(&mut self.hasher),
            Dynamic::Object(object) => self.add_object(context, *object)?,
            Dynamic::Delegate(delegate) => delegate.function().hash(&mut self.hasher),
            Dynamic::Array(items) | Dynamic::Struct(items) => {
                items.len().hash(&mut self.hasher);
                items.iter().try_for_each(|item| self.add(context, item))?;
            }
            Dynamic::Map(entries) => {
                entries.len().hash(&mut self.hasher);
                entries.iter().flat_map(|(key, value)| [key, value]).try_for_each(|item| self.add(context, item))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// An object goes by its name, and its variables are added in their turn.
    fn add_object(&mut self, context: &mut Context, object: Object) -> Result<(), ScriptError> {
        (!object.is_none()).then(|| context.path_of(object)).transpose()?.hash(&mut self.hasher);
        if !object.is_none() && !self.objects.iter().any(|&known| context.same(known, object).unwrap_or(false)) {
            self.objects.push(object);
        }
        Ok(())
    }
}
