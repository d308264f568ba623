//! Reads a game's interface back as sources and settings, for a mod to be compiled with.

use crate::diagnostic::{Code, Problem};
use crate::dialect::Dialect;
use crate::pipeline::Options;
use crate::source::{Role, Source};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;
use usc_format::constant::{ComponentText, of_components};
use usc_format::package::*;
use usc_format::{ConstantKind, ConstantTable};

/// The mod's options on top of the game's.
pub fn options(game: &PackageTables, own: &Options) -> Result<Options, Vec<Problem>> {
    let unusable = |message: String| vec![Problem::new(Code::UnknownParent, None, message)];
    let first = game.interfaces.first().filter(|_| !game.is_mod());
    let first =
        first.ok_or_else(|| unusable("the package to build against is no game with an interface".to_owned()))?;
    let dialect = first.dialect.parse::<Dialect>().map_err(|cause| unusable(cause.to_string()))?;
    let mut options = Options { dialect, built_game: Some(Arc::new(game.clone().into_package())), ..own.clone() };
    let macros = game.interfaces.iter().flat_map(|interface| &interface.macros);
    options.macros.splice(0..0, macros.map(|it| (it.name.clone(), it.text.clone())));
    for kind in game.interfaces.iter().flat_map(|interface| &interface.kinds) {
        let components = Vec::from_iter(kind.components.iter().map(|part| (part.name(), part.ty())));
        add_kind(&mut options.constants, &kind.keyword, kind.opcode, |opcode| {
            ConstantKind::new(&kind.keyword, opcode, &kind.script_type, &components).with_mnemonic(&kind.mnemonic)
        })?;
    }
    for kind in game.kinds.iter().filter(|kind| kind.portable) {
        if let Some(signature) = kind.signature.as_ref().filter(|signature| !signature.is_parsed) {
            add_kind(&mut options.constants, &kind.keyword, kind.opcode, |opcode| {
                row_of(game, kind, signature, opcode)
            })?;
        }
    }
    Ok(options)
}

/// A package's opcodes are its own, so a kind whose opcode is taken can have any other.
fn add_kind(
    table: &mut ConstantTable,
    keyword: &str,
    opcode: u8,
    row: impl FnOnce(u8) -> ConstantKind,
) -> Result<(), Vec<Problem>> {
    if table.by_keyword(keyword).is_some() {
        return Ok(());
    }
    let mut opcodes = std::iter::once(opcode).chain((0..=u8::MAX).rev());
    let opcode = opcodes.find(|&opcode| table.by_opcode(opcode).is_none()).unwrap_or(opcode);
    let outcome = table.register(row(opcode).portable());
    outcome.map_err(|cause| vec![Problem::new(Code::BadConstantKind, None, cause.to_string())])
}

fn row_of(game: &PackageTables, kind: &KindUse, signature: &KindSignature, opcode: u8) -> ConstantKind {
    let row = if let Some(ScriptHandler { class, function }) = signature.handler {
        let class = full_name(game, Type::of(Base::Object(class)));
        ConstantKind::scripted(&kind.keyword, opcode, &format!("{class}.{}", &game[game[function].name]))
    } else {
        let text = |(at, KindComponent { name, ty }): (usize, &KindComponent)| ComponentText {
            ty: full_name(game, *ty),
            name: name.clone(),
            repeats: signature.repeats && at + 1 == signature.components.len(),
        };
        let components = signature.components.iter().enumerate().map(text).collect();
        of_components(&kind.keyword, opcode, &full_name(game, kind.ty), components)
    };
    row.with_mnemonic(&kind.mnemonic)
}

/// With its package and its class, so that no type of the mod can be taken for it.
fn full_name(game: &PackageTables, ty: Type) -> String {
    let class = |id: ClassId| format!("{}.{}", &game[game[id].package], &game[game[id].name]);
    match (ty.shape, ty.base) {
        (Shape::Dynamic, base) => format!("array<{}>", full_name(game, Type::of(base))),
        (_, Base::Struct(id)) => format!("{}.{}", class(game[id].class), &game[game[id].name]),
        (_, Base::Enum(id)) => format!("{}.{}", class(game[id].class), &game[game[id].name]),
        (_, Base::Map(map)) => format!("map<{}, {}>", full_name(game, map.key()), full_name(game, map.value())),
        (_, Base::Object(id)) => class(id),
        (_, Base::Class(id)) => format!("class<{}>", class(id)),
        _ => game.type_name(ty),
    }
}

/// The game's files and the mod's. A library or dependency that the game already has is left out.
pub fn sources(game: &PackageTables, mut own: Vec<Source>) -> Result<Vec<Source>, Vec<Problem>> {
    let packages = FxHashSet::from_iter(game.script_packages(|_| true).into_iter().map(str::to_ascii_lowercase));
    let is_the_games = |source: &Source| packages.contains(&source.package.to_ascii_lowercase());
    own.retain(|source| source.role == Role::Project || !is_the_games(source));
    let clashing = own.iter().filter(|source| source.class_name().is_some() && is_the_games(source));
    let clashes = BTreeSet::from_iter(clashing.map(|source| source.package.as_str())).into_iter().map(|package| {
        Problem::new(Code::Duplicate, None, format!("the game or another mod already has a package `{package}`"))
            .help("a mod can extend a game's classes but not replace them, so give its package another name")
    });
    let clashes = Vec::from_iter(clashes);
    if !clashes.is_empty() {
        return Err(clashes);
    }
    let mut sources = Vec::new();
    for (layer, interface) in game.interfaces.iter().enumerate() {
        sources.extend(interface.files.iter().map(|file| {
            let role = if file.origin == FileOrigin::Written { Role::Dependency } else { Role::BuiltIn };
            let mut source = Source::new(&file.package, &file.path, &file.text).with_role(role);
            (source.is_generated, source.imported_from) = (file.origin == FileOrigin::Generated, Some(layer));
            source.shown_as(&format!("<interface>/{}/{}", file.package, file.path))
        }));
    }
    sources.append(&mut own);
    Ok(sources)
}
