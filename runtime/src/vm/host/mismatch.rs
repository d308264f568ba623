//! Says why a host's type does not fit a script's, where their names do not show it.

use super::declarations::type_declaration;
use super::registry::{Candidate, Implementation, Style};
use crate::package::{Base, Function, Owner, PackageTables, Shape, Type};
use crate::schema::Schema;
use crate::shape::Pattern;

impl Candidate {
    /// About the first type that is written the same in both declarations, and does not fit.
    pub(super) fn hidden_difference(&self, schema: &Schema, function: &Function) -> Option<String> {
        let Implementation::Function(native) = &self.implementation else { return None };
        let signature = &native.signature;
        let parameters =
            signature.parameters.iter().zip(&function.parameters).skip((self.style == Style::Iterator).into());
        let parameters = parameters.enumerate().map(|(index, ((pattern, _), declared))| {
            let listed = self.parameters.get(index).and_then(|listed| listed.rsplit_once(' '));
            (pattern, listed.map(|(ty, _)| ty), declared.ty)
        });
        let result = signature.result.as_ref().zip(function.result);
        let result = result.map(|(pattern, ty)| (pattern, self.result_type.as_deref(), ty));
        parameters.chain(result).find_map(|(pattern, spelling, ty)| {
            let spelling = spelling.map_or_else(|| pattern.to_string(), str::to_owned);
            let looks_equal = spelling.eq_ignore_ascii_case(&schema.package.type_name(ty));
            (looks_equal && pattern.plan(schema, ty).is_none()).then(|| difference(schema, pattern, ty))
        })
    }
}

/// The two are known not to fit.
fn difference(schema: &Schema, pattern: &Pattern, ty: Type) -> String {
    let package = &schema.package;
    if let (Pattern::Array(element) | Pattern::Fixed(element, _), Some(ty)) = (pattern, ty.element())
        && element.plan(schema, ty).is_none()
    {
        return difference(schema, element, ty);
    }
    if let (Pattern::Struct(_, members), Some(Base::Struct(id))) = (pattern, ty.single()) {
        for (name, member) in members.iter() {
            if let Some(ty) = schema.field_named(Owner::Struct(id), name).map(|field| package[field].ty)
                && member.to_string().eq_ignore_ascii_case(&package.type_name(ty))
                && member.plan(schema, ty).is_none()
            {
                return difference(schema, member, ty);
            }
        }
    }
    let hosts = type_declaration(pattern).unwrap_or_else(|| pattern.to_string());
    format!("the script has `{}`, and the host has `{hosts}`", definition(schema, ty))
}

fn definition(schema: &Schema, ty: Type) -> String {
    let package = &schema.package;
    let name = package.type_name(ty);
    match ty.single() {
        Some(Base::Struct(id)) => {
            let members = schema.all_fields(Owner::Struct(id)).map(|field| &package[field]);
            let members = members.map(|it| format!("var {}; ", variable(package, it.ty, &package[it.name])));
            format!("struct {name} {{ {}}};", String::from_iter(members))
        }
        Some(Base::Enum(id)) => {
            let values = Vec::from_iter(package[id].values.iter().map(|&value| &package[value]));
            format!("enum {name} {{ {} }};", values.join(", "))
        }
        Some(Base::Object(_)) => format!("class {name}"),
        _ => name,
    }
}

/// The length of a static array follows its name.
pub(super) fn variable(package: &PackageTables, ty: Type, name: &str) -> String {
    match ty.shape {
        Shape::Fixed(length) => format!("{} {name}[{length}]", package.type_name(Type::of(ty.base))),
        _ => format!("{} {name}", package.type_name(ty)),
    }
}
