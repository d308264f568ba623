//! The second emitter: from typed trees to a package that the real engine loads.
//!
//! It writes what the engine's own compiler writes, token for token, so that the two can be compared.

mod calls;
mod classes;
mod code;
mod conversions;
mod declarations;
mod default_values;
mod defaults;
mod embedded;
mod expressions;
mod functions;
mod imports;
mod literals;
mod properties;
mod statements;
mod textures;

pub use literals::added_opcodes;

use super::assets::EngineAssets;
use super::paths::Paths;
use crate::check;
use crate::diagnostic::{Code, Diagnostic, Problem, Severity};
use crate::model::{Model, ROOT, Ty};
use crate::pipeline::{Front, Inputs, Options, has_errors, settle};
use crate::source::{Role, Source, Span};
use crate::typed::{Body, BodyOwner};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;
use usc_format::package::{ClassId, FieldId, FunctionId, StructId};
use usc_unreal::{Engine, Export, Package, Reference, flags};

/// The result of [`make`].
#[derive(Debug)]
pub struct Made {
    pub diagnostics: Vec<Diagnostic>,
    /// Present if there are no errors.
    pub bytes: Option<Vec<u8>>,
}

/// Compiles the sources whose role is [`Role::Project`], which are all of the package `name`.
pub fn make(sources: Vec<Source>, name: &str, options: &Options) -> Made {
    let mut options = options.clone();
    options.game.get_or_insert_default();
    options.allowed.retain(|&code| code != Code::EngineRefuses);
    options.denied.push(Code::EngineRefuses);

    let Front { sources, model, mut problems, .. } = Front::new(Inputs::new(sources, &options), &options);
    let bytes = model.as_ref().and_then(|model| emit(model, &sources, name, &options, &mut problems));
    let diagnostics = settle(problems, model.as_ref(), &sources, &options);
    let is_sound = diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error);
    Made { diagnostics, bytes: bytes.filter(|_| is_sound) }
}

fn emit(
    model: &Model,
    sources: &[Arc<Source>],
    name: &str,
    options: &Options,
    problems: &mut Vec<Problem>,
) -> Option<Vec<u8>> {
    let assets = model.assets.of_engine.as_ref()?;
    if model[ROOT].origin.role == Role::BuiltIn {
        let problem = Problem::new(Code::UnknownParent, None, "a package for a game needs that game's own `Core`");
        problems.push(problem.help("give the game's `System` folder after `--against`"));
        return None;
    }
    let classes = Vec::from_iter(model.class_ids().filter(|&class| model[class].origin.role == Role::Project));
    let check_class = |&class: &ClassId| {
        let mut problems = Vec::new();
        let bodies = check::bodies(model, class).map(|owner| (owner, check::check(model, class, owner, &mut problems)));
        let bodies = Bodies(bodies.collect());
        options.progress.step();
        (bodies, problems)
    };
    let (bodies, found): (Vec<_>, Vec<_>) = classes.par_iter().map(check_class).unzip();
    problems.extend(found.into_iter().flatten());

    let library = &assets.game.library;
    let version = library.file(&"Core".into()).map_or(assets.engine.usual_version(), |core| core.version);
    let mut maker = Maker {
        model,
        sources,
        options,
        assets,
        paths: Paths { model, engine: assets.engine },
        engine: assets.engine,
        package: Package::new(name, version),
        problems: Vec::new(),
        known: Known::default(),
    };
    for &class in &classes {
        maker.run_directives(class);
    }
    if !has_errors(problems) {
        maker.package.flags = maker.package_flags();
        for (&class, bodies) in classes.iter().zip(&bodies) {
            maker.class(class, bodies);
        }
    }
    problems.append(&mut maker.problems);
    if has_errors(problems) {
        return None;
    }
    maker
        .package
        .into_bytes()
        .map_err(|cause| problems.push(Problem::new(Code::BadImport, None, cause.to_string())))
        .ok()
}

/// Those of one class.
struct Bodies(FxHashMap<BodyOwner, Body>);

struct Maker<'a> {
    model: &'a Model,
    sources: &'a [Arc<Source>],
    options: &'a Options,
    assets: &'a EngineAssets,
    paths: Paths<'a>,
    engine: Engine,
    package: Package,
    problems: Vec<Problem>,
    known: Known,
}

/// What is worked out once, for the package's own declarations and for those that it builds on.
#[derive(Default)]
struct Known {
    fields: FxHashMap<(FieldId, ClassId), Reference>,
    field_flags: FxHashMap<FieldId, u64>,
    function_flags: FxHashMap<FunctionId, u32>,
    member_flags: FxHashMap<StructId, u64>,
    headers: FxHashMap<ClassId, Rc<classes::Header>>,
    class_defaults: FxHashMap<ClassId, Rc<default_values::DefaultObject>>,
    struct_defaults: FxHashMap<StructId, Rc<default_values::Values>>,
    /// The number in the name of the next palette.
    palettes: usize,
    checksums: FxHashMap<ClassId, u32>,
    /// Those whose members the current class reaches through an object.
    used_classes: indexmap::IndexSet<ClassId>,
}

/// The object flags of most exports.
const PUBLIC: u64 = flags::object::LOAD_EVERYWHERE | flags::object::PUBLIC;

impl Maker<'_> {
    fn is_ue3(&self) -> bool {
        self.engine == Engine::Ue3
    }

    fn export(&mut self, export: Export) {
        self.package.exports.push(export);
    }

    /// Reports something that usc has and the engine lacks.
    fn refuse(&mut self, class: ClassId, span: Span, message: impl Into<String>) {
        self.problems.push(self.model.problem(class, Code::EngineRefuses, span, message));
    }

    /// The way to a class that the code at `span` of `from` uses.
    fn use_class(&mut self, used: ClassId, from: ClassId, span: Span) -> Reference {
        let class = &self.model[used];
        if class.origin.role == Role::BuiltIn && !class.origin.is_generated {
            self.refuse(from, span, format!("`{}` is built into usc, and the game has no such class", class.name));
        }
        self.paths.class(used)
    }

    fn value_size(&self, ty: Ty) -> u32 {
        let (generation, is_64_bit) = (self.options.dialect.generation(), self.assets.game.is_64_bit);
        ty.known().map_or(0, |ty| self.model.engine_size(ty, generation, is_64_bit))
    }

    fn field(&mut self, id: FieldId, from: ClassId) -> Reference {
        self.known.fields.entry((id, from)).or_insert_with(|| self.paths.field(id, from)).clone()
    }

    /// A declaration of one of the game's packages, which has the last word on its flags.
    fn compiled(&self, object: &Reference) -> Option<&usc_unreal::FieldKind> {
        Some(&self.assets.game.library.field(object).ok()??.kind)
    }
}
