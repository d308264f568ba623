//! A package of format 1 lists only the kinds that its code uses, and not their components.

use crate::constant::{ConstantKind, ConstantTable, base_of, has_parse_step, is_packed};
use crate::package::{Base, KindComponent, KindSignature, KindUse, PackageTables, StructId, Type};

/// Completes that list from the host's table, so that the package's settings can have literals too.
pub(super) fn describe(package: &mut PackageTables, table: &ConstantTable) {
    if package.kinds.iter().any(|kind| kind.signature.is_some()) {
        return;
    }
    for row in table.kinds().iter().filter(|row| table.by_keyword(row.keyword()).is_some() && is_packed(row)) {
        let signature = signature_of(row);
        if let Some(used) = package.kinds.iter_mut().find(|used| used.keyword.eq_ignore_ascii_case(row.keyword())) {
            used.signature = signature.filter(|_| used.layout == row.layout());
        } else if let Some(ty) = struct_named(package, row.script_type())
            && let Err(at) = package.kinds.binary_search_by_key(&row.opcode(), |used| used.opcode)
        {
            package.kinds.insert(at, KindUse { signature, ..KindUse::new(row, ty) });
        }
    }
}

fn signature_of(row: &ConstantKind) -> Option<KindSignature> {
    let mut components = Vec::new();
    for component in row.components() {
        components.push(KindComponent { name: component.name().to_owned(), ty: Type::of(base_of(component.ty())?) });
    }
    let required = components.len() as u32;
    Some(KindSignature { components, required, repeats: false, is_parsed: has_parse_step(row), handler: None })
}

/// The package is not yet checked.
fn struct_named(package: &PackageTables, name: &str) -> Option<Type> {
    let is_it = |id: usize| package.names.get(id).is_some_and(|own| own.eq_ignore_ascii_case(name));
    let index = package.structs.iter().position(|it| is_it(it.name.index()))?;
    Some(Type::of(Base::Struct(StructId(index as u32))))
}
