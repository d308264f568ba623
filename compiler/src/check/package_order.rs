//! Warns of a class that is used before its package is built. usc declares all classes first, but no engine does.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::model::{Literal, Name, Ty};
use crate::source::{Role, Span};
use crate::typed::{BodyOwner, ExprKind};
use usc_format::package::{Base, ClassId};

impl Checker<'_> {
    pub fn warn_of_later_packages(&mut self, owner: BodyOwner) {
        let model = self.model;
        let is_built_by_engine = self.unit.source.role == Role::Project && self.unit.dialect.is_of_an_engine();
        if !is_built_by_engine || !model.scopes.build_order.has_later(self.class) {
            return;
        }
        let mut uses = self.declared_uses(owner);
        uses.extend(self.locals.iter().map(|local| (local.ty, local.span)));
        uses.extend(self.expressions.iter().filter_map(|(_, expr)| match expr.kind {
            ExprKind::Literal(Literal::Class(_)) | ExprKind::Convert { is_written: true, .. } => {
                Some((expr.ty, expr.span))
            }
            _ => None,
        }));
        let mut reported = Vec::new();
        for (ty, span) in uses {
            let Some(used) = self.home_of(ty).filter(|&used| model.scopes.build_order.is_later(self.class, used))
            else {
                continue;
            };
            if !reported.contains(&used) && !model[used].origin.is_generated {
                reported.push(used);
                let (class, own) = (&model[used], &model[self.class].package);
                let message = format!("`{}` is in `{}`, which is built after `{own}`", class.name, class.package);
                let help = "move one of the classes, or get this one with `DynamicLoadObject`";
                self.problems.push(self.unit.problem(Code::PackageOrder, span, message).help(help));
            }
        }
    }

    /// The types that the owner's declaration names. Parameters are among the locals.
    fn declared_uses(&self, owner: BodyOwner) -> Vec<(Ty, Span)> {
        let model = self.model;
        let at = |ty: Ty, name: &Name| Some((ty, model.locate(name)?.1));
        let class = &model[self.class];
        match owner {
            BodyOwner::Function(id) => Vec::from_iter(at(model[id].result, &model[id].name)),
            BodyOwner::Class => {
                let header = class.parent.iter().chain(&class.interfaces).chain(&class.within);
                let header = header.filter_map(|&named| at(Base::Object(named).into(), &class.name));
                let fields = class.fields.clone().map(|index| &model.declared.fields[index as usize]);
                header.chain(fields.filter_map(|field| at(field.ty, &field.name))).collect()
            }
            BodyOwner::State(_) | BodyOwner::Struct(_) => Vec::new(),
        }
    }

    fn home_of(&self, ty: Ty) -> Option<ClassId> {
        match ty.known()?.base {
            Base::Object(class) | Base::Class(class) => Some(class),
            base => self.model.origin_of_type(base).map(|(_, class)| class),
        }
    }
}
