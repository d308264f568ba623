//! Finds the object that a literal such as `Texture'Walls.Brick'` names, in the tables of a game's packages.

use super::directive::Command;
use super::game::Game;
use super::paths::{Paths, default_object, engine_of};
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::import::Files;
use crate::model::{Literal, Model, Variable};
use crate::pipeline::Options;
use crate::source::{Provenance, Role, Span, scan};
use crate::syntax::{Entry, Member, Subobject};
use crate::typed::{Body, Content, ExprKind};
use rustc_hash::FxHashMap;
use std::io;
use std::sync::{Arc, OnceLock};
use usc_format::package::{Base, ClassId};
use usc_unreal::{Engine, Name, PackageFile, Reference};

pub struct EngineAssets {
    pub game: Arc<Game>,
    pub engine: Engine,
    files: Option<Arc<dyn Files>>,
    /// All that the engine's compiler would have loaded, by name. Few programs need it.
    loaded: OnceLock<ByName>,
    /// Those that the defaults in a game's sources name.
    in_defaults: OnceLock<ByName>,
}

#[derive(Default)]
struct ByName(FxHashMap<Name, Vec<Reference>>);

impl ByName {
    fn new(objects: impl IntoIterator<Item = Reference>) -> ByName {
        let mut all = ByName::default();
        for object in objects {
            all.0.entry(object.name().clone()).or_default().push(object);
        }
        all
    }

    fn get(&self, name: &str) -> &[Reference] {
        self.0.get(&name.into()).map_or(&[], Vec::as_slice)
    }
}

pub enum Lookup {
    Found(Reference),
    /// The game is given as sources, which have no tables, so this is the literal as it is written.
    Trusted(Reference),
    /// With the message and any hint.
    Missing(String, Option<String>),
}

impl EngineAssets {
    pub fn new(options: &Options) -> Option<EngineAssets> {
        let (game, engine) = (options.game.clone()?, engine_of(options.dialect));
        Some(EngineAssets {
            game,
            engine,
            files: options.files.clone(),
            loaded: OnceLock::new(),
            in_defaults: OnceLock::new(),
        })
    }

    /// Whether the game is given as packages, and not as sources.
    pub fn has_tables(&self) -> bool {
        self.game.library.file(&"Core".into()).is_some()
    }

    /// The file of an `#exec` line. The engine looks in the package's folder, and then from its own `System` beside that.
    pub fn read_file(&self, package: &str, path: &str) -> Result<Vec<u8>, String> {
        let path = crate::source::paths::normalise(&path.replace('\\', "/"));
        let files = self.files.as_deref().ok_or_else(|| format!("cannot find `{path}`"))?;
        match files.read(package, &path) {
            Ok((_, bytes)) => Ok(bytes),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(format!("cannot find `{path}` from the folder of `{package}`"))
            }
            Err(cause) => Err(format!("cannot read `{path}`: {cause}")),
        }
    }

    /// The package of an `#exec OBJ LOAD`: a file of the mod, or else the game's of that name.
    pub fn loaded_by(&self, model: &Model, command: &Command<'_>) -> Result<Arc<PackageFile>, String> {
        let (path, name) = command.get("FILE").zip(command.file_stem()).ok_or("`OBJ LOAD` needs `FILE=`")?;
        match self.read_file(&model[command.class].package, path) {
            Ok(bytes) => PackageFile::parse(name, bytes).map(Arc::new).map_err(|cause| format!("`{path}`: {cause}")),
            Err(cause) => self.package_named(name)?.ok_or(format!("{cause}, and the game has no package `{name}`")),
        }
    }

    pub fn package_named(&self, name: &str) -> Result<Option<Arc<PackageFile>>, String> {
        match (self.game.library.file(&name.into()), &self.game.asset_files) {
            (Some(file), _) => Ok(Some(file.clone())),
            (None, Some(files)) => files.find(name),
            (None, None) => Ok(None),
        }
    }

    fn loaded(&self, paths: Paths<'_>) -> &ByName {
        self.loaded.get_or_init(|| {
            let model = paths.model;
            let mut written = Vec::from_iter(written_classes(model));
            written.sort_by_key(|&class| model[class].origin.role != Role::Project);
            let mut objects = Vec::from_iter(written.into_iter().flat_map(|class| self.made_by(paths, class)));
            for file in self.game.library.files() {
                objects.extend(file.rows().map(|row| &row.object).chain(&file.imports).cloned());
            }
            ByName::new(objects)
        })
    }

    /// A game that is given as sources has no tables, but its defaults have the class and the whole path of each asset.
    fn in_defaults(&self, paths: Paths<'_>) -> &ByName {
        self.in_defaults.get_or_init(|| {
            let of_game = written_classes(paths.model).filter(|&class| paths.model[class].origin.role != Role::Project);
            ByName::new(of_game.flat_map(|class| assets_in_defaults(paths, class)))
        })
    }

    /// What a class's `#exec` lines and defaults make or load.
    fn made_by(&self, paths: Paths<'_>, class: ClassId) -> Vec<Reference> {
        let model = paths.model;
        let mut objects = Vec::new();
        for command in Command::all(paths, class) {
            objects.extend(command.asset(paths));
            if command.is("OBJ LOAD")
                && let Ok(file) = self.loaded_by(model, &command)
            {
                let from = Reference::package(file.name.clone());
                let to = command.package().unwrap_or_else(|| from.clone());
                objects.extend(file.rows().map(|row| row.object.moved(&from, &to)));
            }
        }
        let unit = model.unit(class);
        for entry in unit.tree.members.iter().flat_map(Member::entries) {
            if let Entry::Begin(Subobject { class: Some(made), name: Some(name), .. }) = entry
                && let Some(made) = model.find_class_by_text(class, unit.spelling(*made))
            {
                objects.push(
                    self.outer_of_subobjects(&paths.class(class))
                        .child_of_class(unit.spelling(*name), &paths.class(made)),
                );
            }
        }
        objects
    }

    pub fn outer_of_subobjects(&self, class: &Reference) -> Reference {
        if self.engine == Engine::Ue3 { default_object(class) } else { class.clone() }
    }

    /// `path` may leave out the package, the groups or both. The object may be of a subclass of `stated`.
    pub fn find(&self, model: &Model, stated: ClassId, path: &str) -> Lookup {
        let paths = Paths { model, engine: self.engine };
        let parts = Vec::from_iter(path.split('.').map(str::trim));
        let (name, package) = (parts[parts.len() - 1], parts[0]);
        let is_of_class = |object: &Reference| match paths.class_of(object) {
            Some(class) => model.descends(class, stated),
            None => model[stated].parent.is_none() || object.class_name().is(&model[stated].name.text),
        };
        let has_path = |object: &Reference| {
            let mut own = object.and_outers();
            object.name().is(name) && parts.iter().rev().all(|part| own.any(|outer| outer.name().is(part)))
        };
        let fits = |object: &&Reference| has_path(object) && is_of_class(object);
        let is_inexact = |object: &&Reference| parts.len() > 1 && object.and_outers().count() > parts.len();
        let best = |objects: &mut dyn Iterator<Item = &Reference>| objects.filter(fits).min_by_key(is_inexact).cloned();
        let loaded = self.loaded(paths).get(name);
        if let Some(object) = best(&mut loaded.iter()).or_else(|| best(&mut declarations_named(paths, name).iter())) {
            return Lookup::Found(object);
        }

        let class = &model[stated].name;
        let message = format!("there is no `{class}` called `{path}`");
        let file = match if parts.len() > 1 { self.package_named(package) } else { Ok(None) } {
            Ok(file) => file,
            Err(cause) => return Lookup::Missing(cause, None),
        };
        let in_file = || file.iter().flat_map(|file| file.rows()).map(|row| &row.object);
        let of_sources = || file.is_none().then(|| best(&mut self.in_defaults(paths).get(name).iter()))?;
        if let Some(object) = best(&mut in_file()).or_else(of_sources) {
            return Lookup::Found(object);
        }
        let in_package = written_classes(model).find(|&class| model[class].package.eq_ignore_ascii_case(package));
        let role = in_package.map(|class| model[class].origin.role);
        let hint = if let Some(other) = loaded.iter().chain(in_file()).find(|object| has_path(object)) {
            Some(format!("`{other}` is a `{}`", other.class_name()))
        } else if file.is_some() {
            did_you_mean(name, in_file().filter(|object| is_of_class(object)).map(|object| &**object.name()))
        } else if parts.len() == 1 || role == Some(Role::Project) {
            Some("import it with `#exec`, or write the name of its package first".to_owned())
        } else if self.has_tables() && role.is_none() {
            Some(format!("the game has no package `{package}`"))
        } else {
            let outer = Reference::NONE.group(&parts[..parts.len() - 1].join("."));
            return Lookup::Trusted(outer.child_of_class(name, &paths.class(stated)));
        };
        Lookup::Missing(message, hint)
    }
}

fn written_classes(model: &Model) -> impl Iterator<Item = ClassId> {
    model.class_ids().filter(|&class| model.unit(class).source.provenance == Provenance::Written)
}

/// The literals with a package, from a class's `defaultproperties` on.
fn assets_in_defaults(paths: Paths<'_>, class: ClassId) -> impl Iterator<Item = Reference> {
    let unit = paths.model.unit(class);
    let defaults = unit.tree.members.iter().find_map(|member| match member {
        Member::Defaults(defaults) => unit.text.text().get(defaults.keyword.range().end..),
        _ => None,
    });
    let text = defaults.unwrap_or_default();
    scan::words(text).filter_map(move |(at, word)| {
        let (path, _) = text[at + word.len()..].strip_prefix('\'')?.split_once('\'')?;
        let (outer, name) = path.rsplit_once('.').filter(|_| !path.contains('\n'))?;
        let stated = paths.model.find_class_by_text(class, word)?;
        Some(Reference::NONE.group(outer).child_of_class(name, &paths.class(stated)))
    })
}

/// For a literal such as `Function'Fire'`, what the sources declare with that name.
fn declarations_named(paths: Paths<'_>, name: &str) -> Vec<Reference> {
    let model = paths.model;
    let Some(symbol) = model.symbols.get(name) else { return Vec::new() };
    let mut found = Vec::new();
    for class in written_classes(model) {
        found.extend((model[class].name.symbol == symbol).then(|| paths.class(class)));
        let function = model.scopes.functions.get(class, (None, symbol)).filter(|&id| model[id].class == class);
        found.extend(function.map(|id| paths.function(id)));
        found.extend(model.scopes.states.get(class, symbol).map(|id| paths.state(id)));
        if let Some(Variable::Field(id)) = model.scopes.variables.get(class, symbol) {
            found.push(paths.field(id, class));
        }
        if let Some(Base::Struct(id)) = model.scopes.types.get(class, symbol) {
            found.push(paths.structure(id, class));
        }
    }
    found
}

/// Reports the literals of a body that name no object of the game.
pub fn check_assets(model: &Model, class: ClassId, body: &Body, problems: &mut Vec<Problem>) {
    let Some(assets) = model.assets.of_engine.as_ref().filter(|_| model[class].origin.role == Role::Project) else {
        return;
    };
    // The checker tries a literal as several classes, of which the last stands.
    let mut literals = std::collections::BTreeMap::<Span, _>::new();
    for (_, expr) in body.expressions.iter() {
        match &expr.kind {
            ExprKind::Literal(Literal::Asset(stated, path)) if !model.is_asset_class(*stated) => {
                literals.insert(expr.anchor, (*stated, path));
            }
            _ => {}
        }
    }
    // The engine goes on without a default that it cannot find.
    let is_default = matches!(body.content, Content::Class { .. } | Content::Struct(_));
    for (span, (stated, path)) in literals {
        problems.push(match assets.find(model, stated, path) {
            Lookup::Found(_) => continue,
            Lookup::Trusted(object) => {
                let message =
                    format!("no table of `{}` is given, so this is taken as it is written", object.package_name());
                let help = "the game will load the package only if the class and the groups are exact";
                model.problem(class, Code::DoubtfulImport, span, message).help(help)
            }
            Lookup::Missing(message, hint) => {
                let code = if is_default { Code::BadDefault } else { Code::UnknownAsset };
                model.problem(class, code, span, message).maybe_help(hint)
            }
        });
    }
}
