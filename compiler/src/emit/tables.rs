//! Puts the declarations and the bodies together as a package.

use super::adapters::add_adapter;
use super::annotations::annotations;
use super::bodies::{Assembled, known};
use super::constants::named_constants;
use super::names::Names;
use super::replication::add_rule;
use crate::dialect::Dialect;
use crate::model::{ClassOrigin, FunctionInfo, Model, ROOT};
use crate::source::{Role, Source};
use crate::typed::BodyOwner;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeSet;
use std::sync::Arc;
use usc_format::constant::is_packed;
use usc_format::package::*;

type Files = IndexSet<usize, FxBuildHasher>;

/// `bodies` has an entry for each class.
pub fn package(model: &Model, bodies: Vec<Vec<Assembled>>, sources: &[Arc<Source>], dialect: Dialect) -> PackageTables {
    package_with(model, bodies, None, sources, dialect)
}

/// `last` becomes the code of a function with no name, after all others.
pub fn package_with(
    model: &Model,
    bodies: Vec<Vec<Assembled>>,
    last: Option<Assembled>,
    sources: &[Arc<Source>],
    dialect: Dialect,
) -> PackageTables {
    let mut names = Names::in_order_of_appearance(model, &bodies);
    let mut package = declarations(model, &mut names);
    package.constants = named_constants(model);
    package.assets = model.assets.own.clone();
    package.annotations = annotations(model, sources);
    let has_own_core = model[ROOT].origin.role != Role::BuiltIn;
    let is_extended = dialect != dialect.base();
    package.conventions =
        Conventions { generation: dialect.generation(), has_own_core, is_unmeasured: false, is_extended };
    let opcodes = bodies.iter().flatten().chain(&last).flat_map(|body| body.opcodes.iter().copied());
    package.kinds = kinds(model, &opcodes.collect());
    let mut files = Files::default();
    for (class, bodies) in model.class_ids().zip(bodies) {
        for mut assembled in bodies.into_iter().filter(|assembled| !assembled.body.code.is_empty()) {
            for adapter in std::mem::take(&mut assembled.adapters) {
                add_adapter(&mut package, adapter, &mut assembled.body);
            }
            let (owner, replicated) = (assembled.owner, assembled.replicated.take());
            let body = renumber(assembled, &mut names, &mut files);
            match replicated {
                Some(members) => add_rule(&mut package, class, body, &members, &mut names),
                None => attach(&mut package, class, owner, body, &mut names),
            }
        }
    }
    package.functions.extend(last.map(|assembled| Function {
        name: NameId::NONE,
        class: ROOT,
        state: None,
        kind: FunctionKind::Plain,
        flags: FunctionFlags::STATIC | FunctionFlags::FINAL,
        parameters: Vec::new(),
        result: None,
        body: renumber(assembled, &mut names, &mut files),
    }));
    package.files = files.into_iter().map(|file| format!("{}/{}", sources[file].package, sources[file].path)).collect();
    package.names = names.into_spellings();
    if package.is_mod() { package.without_unused_imports() } else { package }
}

/// Those that the code uses, and those with a keyword, which settings and mods may use.
pub fn kinds(model: &Model, used: &BTreeSet<u8>) -> Vec<KindUse> {
    let describe = |opcode| {
        let (row, info) = (model.table.by_opcode(opcode)?, model.kind_info(opcode)?);
        let signature = model.table.by_keyword(row.keyword()).map(|_| info.signature.clone());
        let is_listed = used.contains(&opcode) || signature.is_some() && !info.is_of_game;
        let layout = if is_packed(row) { row.layout().to_vec() } else { info.scalar_layout().unwrap_or_default() };
        is_listed.then(|| KindUse { layout, signature, ..KindUse::new(row, info.ty) })
    };
    (0..=u8::MAX).filter_map(describe).collect()
}

fn declarations(model: &Model, names: &mut Names) -> PackageTables {
    let declared = &model.declared;
    let mut package = PackageTables::default();
    let is_mod = declared.classes.iter().any(|class| class.is_imported());
    package.classes.extend(declared.classes.iter().map(|class| Class {
        name: names.id(&class.name.text),
        package: names.id(&class.package),
        parent: class.parent,
        interfaces: class.interfaces.clone(),
        flags: class.flags | linking_flags(class.origin, is_mod),
        config: names.optional_id(class.config.as_deref()),
        defaults: None,
    }));
    package.structs.extend(declared.structs.iter().map(|it| Struct {
        name: names.id(&it.name.text),
        class: it.class,
        parent: it.parent,
        defaults: None,
    }));
    package.enums.extend(declared.enums.iter().map(|it| Enum {
        name: names.id(&it.name.text),
        class: it.class,
        values: it.value_names().map(|value| names.id(value)).collect(),
    }));
    package.fields.extend(declared.fields.iter().map(|it| Field {
        name: names.id(&it.name.text),
        owner: it.owner,
        ty: known(it.ty),
        flags: it.flags,
    }));
    package.states.extend(declared.states.iter().map(|state| State {
        name: names.id(&state.name.text),
        class: state.class,
        extends:
            names.optional_id(state.parent.as_ref().filter(|it| it.symbol != state.name.symbol).map(|it| &*it.text)),
        flags: state.flags,
        ignores: state.ignores.iter().map(|ignored| names.id(&ignored.text)).collect(),
        code: None,
    }));
    package.functions.extend(declared.functions.iter().map(|function| signature(model, function, names)));
    package
}

fn linking_flags(origin: ClassOrigin, is_mod: bool) -> ClassFlags {
    match origin.role {
        _ if origin.imported_from.is_some() => ClassFlags::IMPORTED,
        Role::BuiltIn if is_mod => ClassFlags::SHARED,
        _ => ClassFlags::empty(),
    }
}

fn signature(model: &Model, function: &FunctionInfo, names: &mut Names) -> Function {
    let is_iterator = function.is(FunctionFlags::ITERATOR);
    let cursor = is_iterator.then_some(Parameter { name: NameId::NONE, ty: Type::INT, flags: ParameterFlags::OUT });
    let receiver = function.receiver().map(|id| Parameter {
        name: names.id("self"),
        ty: Type::of(Base::Struct(id)),
        flags: if function.is_const { ParameterFlags::OUT | ParameterFlags::CONST } else { ParameterFlags::OUT },
    });
    let (name, flags) = match function.structure {
        Some(id) => (
            names.id(&format!("{}.{}", model[id].name, function.name)),
            function.flags | FunctionFlags::STATIC | FunctionFlags::FINAL,
        ),
        None => (names.id(&function.name.text), function.flags),
    };
    let written = function.parameters.iter().map(|it| Parameter {
        name: names.id(&it.name.text),
        ty: known(it.ty),
        flags: it.flags,
    });
    Function {
        parameters: cursor.into_iter().chain(receiver).chain(written).collect(),
        name,
        class: function.class,
        state: function.state,
        kind: function.kind,
        flags,
        result: if is_iterator { Some(Type::BOOL) } else { function.result.known() },
        body: Body::default(),
    }
}

fn renumber(assembled: Assembled, names: &mut Names, files: &mut Files) -> Body {
    let mut body = assembled.body;
    let referenced = body.references.iter_mut().filter_map(|reference| match reference {
        Reference::Name(id) => Some(id),
        _ => None,
    });
    for id in referenced.chain(body.locals.iter_mut().map(|local| &mut local.name)).filter(|id| **id != NameId::NONE) {
        *id = names.id(&assembled.names[id.index() - 1].1);
    }
    for line in &mut body.lines {
        line.file = FileId(files.insert_full(line.file.index()).0 as u32);
    }
    body
}

/// Gives a function its body. The other kinds of body become functions of their own.
fn attach(package: &mut PackageTables, class: ClassId, owner: BodyOwner, body: Body, names: &mut Names) {
    let id = Some(FunctionId(package.functions.len() as u32));
    let (name, state, kind, parameters) = match owner {
        BodyOwner::Function(function) => {
            let function = &mut package.functions[function.index()];
            // A `native event` with a body is script that the engine can call.
            function.flags.remove(FunctionFlags::NATIVE);
            function.body = body;
            return;
        }
        BodyOwner::State(state) => {
            package.states[state.index()].code = id;
            (package[state].name, Some(state), FunctionKind::StateCode, Vec::new())
        }
        BodyOwner::Class => {
            package.classes[class.index()].defaults = id;
            (names.id("defaultproperties"), None, FunctionKind::Defaults, Vec::new())
        }
        BodyOwner::Struct(target) => {
            package.structs[target.index()].defaults = id;
            let value = Parameter {
                name: package[target].name,
                ty: Type::of(Base::Struct(target)),
                flags: ParameterFlags::OUT,
            };
            (names.id("structdefaultproperties"), None, FunctionKind::Defaults, vec![value])
        }
    };
    package.functions.push(Function {
        name,
        class,
        state,
        kind,
        flags: FunctionFlags::empty(),
        parameters,
        result: None,
        body,
    });
}
