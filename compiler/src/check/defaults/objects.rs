//! Reads a value that names an object, a class or a function.

use super::block::{Block, Named};
use super::values::Reading;
use crate::dialect::Feature;
use crate::model::{Definition, Literal};
use crate::source::Span;
use crate::typed::{DefaultKind, Holder, ObjectRef};
use usc_format::package::{Base, ClassId, Type};

impl Block<'_, '_> {
    pub fn object(&mut self, class: Option<&str>, path: &str, wanted: Base, span: Span) -> Option<Reading> {
        let model = self.checker.model;
        let from = self.checker.class;
        if path.is_empty() || path.eq_ignore_ascii_case("None") {
            return Some(self.literal(Literal::None, span));
        }
        let stated = Span { end: span.start + class.map_or(0, str::len) as u32, ..span };
        self.checker.mention(stated, |_| model.find_class_by_text(from, class?).map(Definition::Class));
        let names_class = class.is_some_and(|class| class.eq_ignore_ascii_case("class"));
        match wanted {
            Base::Delegate(_) => self.delegate(path, span),
            _ if names_class || matches!(wanted, Base::Class(_)) => match model.find_class_by_text(from, path) {
                Some(class) => Some(self.literal(Literal::Class(class), span)),
                None if model[from].is_incomplete => None,
                None => self.refuse(span, format!("there is no class `{path}`")),
            },
            Base::Object(declared) => self.subobject_or_asset(class, path, declared, span),
            _ => None,
        }
    }

    fn subobject_or_asset(
        &mut self,
        class: Option<&str>,
        path: &str,
        declared: ClassId,
        span: Span,
    ) -> Option<Reading> {
        let model = self.checker.model;
        let from = self.checker.class;
        let name = path.rsplit('.').next()?;
        match self.subobject_named(name, span) {
            Some(Named::Object(object, class)) if model.is_a(class, declared) => {
                return Some(Reading::Other(DefaultKind::Object(object), Type::of(Base::Object(class))));
            }
            Some(Named::Broken) => return Some(Reading::Broken),
            _ => {}
        }
        let is_checked = model.is_asset_class(declared);
        if class.is_none() && name == path && !is_checked && self.checker.unit.dialect.has(Feature::AssetsHavePackages)
        {
            return None;
        }
        // The asset may well be of a subclass of the class that is stated.
        let stated = class
            .and_then(|class| {
                let imported = if is_checked { model.asset_class_named(class) } else { None };
                imported.or_else(|| model.find_class_by_text(from, class))
            })
            .filter(|&stated| !model.descends(declared, stated));
        let mut class = stated.unwrap_or(declared);
        if model.is_asset_class(class) {
            let Some(found) = self.checker.found(model.find_asset(from, class, path, span)) else {
                return Some(Reading::Broken);
            };
            class = found;
        }
        Some(self.literal(Literal::Asset(class, path.to_owned()), span))
    }

    /// A function of the subobject that the path names, of the class, or else of the subobject being filled.
    fn delegate(&mut self, path: &str, span: Span) -> Option<Reading> {
        let model = self.checker.model;
        let mut parts = path.rsplit('.');
        let name = model.symbols.get(parts.next()?)?;
        let named = match parts.next().and_then(|owner| self.subobject_named(owner, span)) {
            Some(Named::Object(object, class)) => Some((object, class)),
            Some(Named::Broken) | None => None,
        };
        let holders = [Some(Holder::Owner), self.holder()].into_iter().flatten();
        let own = holders.filter_map(|holder| Some((ObjectRef::Own(holder), self.class_of(holder)?)));
        let mut objects = named.into_iter().chain(own);
        let (object, function) =
            objects.find_map(|(object, class)| Some((object, model.find_function(class, None, name)?)))?;
        self.checker.mention(span, |_| Some(Definition::Function(function)));
        let ty = Type::of(Base::Delegate(function));
        model[function].fits_in_delegate().then_some(Reading::Other(DefaultKind::Delegate { object, function }, ty))
    }
}
