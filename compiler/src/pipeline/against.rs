//! Reads a game's interface back as sources and settings, for a mod to be compiled with.

use crate::diagnostic::{Code, Problem};
use crate::dialect::Dialect;
use crate::pipeline::Options;
use crate::source::{Role, Source};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use usc_format::package::{FileOrigin, InterfaceKind, PackageTables};
use usc_format::{ConstantKind, ConstantTable};

/// The mod's options on top of the game's.
pub fn options(game: &PackageTables, own: &Options) -> Result<Options, Vec<Problem>> {
    let unusable = |message: String| vec![Problem::new(Code::UnknownParent, None, message)];
    let first = game.interfaces.first().filter(|_| !game.is_mod());
    let first =
        first.ok_or_else(|| unusable("the package to build against is no game with an interface".to_owned()))?;
    let dialect = first.dialect.parse::<Dialect>().map_err(|cause| unusable(cause.to_string()))?;
    let mut options = Options { dialect, ..own.clone() };
    let macros = game.interfaces.iter().flat_map(|interface| &interface.macros);
    options.macros.splice(0..0, macros.map(|it| (it.name.clone(), it.text.clone())));
    for kind in game.interfaces.iter().flat_map(|interface| &interface.kinds) {
        add_kind(&mut options.constants, kind)
            .map_err(|cause| vec![Problem::new(Code::BadConstantKind, None, cause)])?;
    }
    Ok(options)
}

/// A package's opcodes are its own, so a kind whose opcode is taken can have any other.
fn add_kind(table: &mut ConstantTable, kind: &InterfaceKind) -> Result<(), String> {
    if table.by_keyword(&kind.keyword).is_some() {
        return Ok(());
    }
    let mut opcodes = std::iter::once(kind.opcode).chain((0..=u8::MAX).rev());
    let opcode = opcodes.find(|&opcode| table.by_opcode(opcode).is_none()).unwrap_or(kind.opcode);
    let components = Vec::from_iter(kind.components.iter().map(|part| (part.name(), part.ty())));
    let row = ConstantKind::new(&kind.keyword, opcode, &kind.script_type, &components).with_mnemonic(&kind.mnemonic);
    table.register(row.portable()).map_err(|cause| cause.to_string())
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
