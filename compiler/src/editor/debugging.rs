//! What a debugger asks: where the sources are, which lines belong together, and the bytecode of a watch expression.

use super::counterparts::Counterparts;
use super::program::Program;
use super::snapshot::{Snapshot, Trees};
use crate::diagnostic::{Code, Problem, Severity};
use crate::emit::{self, Assembled};
use crate::model::ROOT;
use crate::source::{Part, Role, Source};
use crate::syntax::Member;
use crate::unit::Reader;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use usc_format::bytecode::Variable;
use usc_format::package::*;

const OUT_OF_DATE: &str = "the program that is running was not built from these sources";

/// One of a program's files.
pub struct SourceFile<'p> {
    /// What a package's table of lines calls it.
    pub key: String,
    pub shown_path: &'p str,
    /// Absent if only its declarations are known.
    pub text: Option<&'p Arc<str>>,
    pub is_built_in: bool,
}

/// Where a watch runs. Its numbers are those of the program that is running.
#[derive(Clone, Copy)]
pub struct WatchScope<'a> {
    pub package: &'a PackageTables,
    /// Without one, the scope is that of the root class.
    pub function: Option<FunctionId>,
    /// The function's parameters and locals that are in scope, by their indexes.
    pub variables: &'a [usize],
    /// What the value must convert to.
    pub wanted: Option<Type>,
}

/// Bytecode whose variables start with those of the scope's function.
pub struct CompiledWatch {
    pub body: Body,
    pub result: Option<Type>,
    /// Those of its literals.
    pub kinds: Vec<KindUse>,
}

impl Program {
    pub fn source_files(&self) -> impl Iterator<Item = SourceFile<'_>> {
        self.sources.iter().filter(|source| source.origins.is_empty()).map(|source| SourceFile {
            key: format!("{}/{}", source.package, source.path),
            shown_path: source.shown_path(),
            text: source.imported_from.is_none().then_some(&source.text),
            is_built_in: source.role == Role::BuiltIn,
        })
    }

    /// The lines, from 1, of each function and state in a class's file. A state comes after its own functions.
    pub fn lines_of_bodies(&self, path: &str) -> Option<Vec<RangeInclusive<u32>>> {
        let &file = self.files.get(path).filter(|&&file| self.sources[file].class_name().is_some())?;
        let (model, class) = (self.model()?, self.classes_with(file).next()?);
        let functions =
            model[class].functions.clone().filter_map(|id| Some(model.function_syntax(FunctionId(id))?.span));
        let states = model[class].states.clone().filter_map(|id| Some(model.state_syntax(StateId(id))?.span));
        let places = functions.chain(states).map(|span| model.unit(class).text.place(span));
        let line = |offset| self.sources[file].line(offset);
        Some(places.filter(|it| it.file == file).map(|it| line(it.span.start)..=line(it.span.end)).collect())
    }

    /// Compiles an expression or an assignment. The error is a message.
    pub fn compile_watch(&self, scope: WatchScope, text: &str) -> Result<CompiledWatch, String> {
        let counterparts = Counterparts { model: self.model().ok_or(OUT_OF_DATE)?, package: scope.package };
        let function = scope.function.map(|id| &scope.package[id]);
        let class = function.map_or(Some(ROOT), |it| counterparts.own_class(it.class)).ok_or(OUT_OF_DATE)?;
        let host = scope.function.and_then(|id| counterparts.own_function(id));
        let file = counterparts.model.source(class).ok_or("the class has no source")?.unit().file;

        // The checker declares a struct's `self` itself.
        let has_receiver = host.is_some_and(|id| counterparts.model[id].receiver().is_some());
        let mut variables = Vec::from_iter(has_receiver.then_some(Variable(0)));
        let (mut parameters, mut types) = (Vec::new(), Vec::new());
        for &index in scope.variables.iter().filter(|&&index| index > 0 || !has_receiver) {
            let (name, ty) = function.and_then(|it| it.variable(index)).ok_or(OUT_OF_DATE)?;
            variables.push(Variable(index as u32));
            parameters.push(format!("int {}", &scope.package[name]));
            types.push(counterparts.own_type(ty).ok_or(OUT_OF_DATE)?);
        }
        let wanted = scope.wanted.map(|ty| counterparts.own_type(ty).ok_or(OUT_OF_DATE)).transpose()?;

        let (parameters, text) = (parameters.join(", "), text.trim().trim_end_matches(';'));
        let parse = |start| self.with_member(file, &format!("function Watch({parameters}) {{ {start}{text}\n; }}"));
        let (snapshot, sources) = parse("return ").or_else(|error| match scope.wanted {
            None => parse("").map_err(|_| error),
            Some(_) => Err(error),
        })?;
        let model = snapshot.model().ok_or(OUT_OF_DATE)?;
        let declared = counterparts.model.unit(class).tree.members.len();
        let Some([Member::Function(watch)]) = model.unit(class).tree.members.get(declared..) else {
            return Err("expected one expression or assignment".to_owned());
        };
        let checked = crate::check::check_watch(model, (class, host.map(|id| &model[id])), watch, &types, wanted);
        let (body, result) = checked.map_err(|problem| self.wording(*problem))?;
        let count = function.map_or(0, |it| it.parameters.len() + it.body.locals.len()) as u32;
        let assembled = emit::watch(model, class, &body, (variables, count), &sources);
        if !assembled.adapters.is_empty() {
            return Err("this needs a function of its own, which a running program cannot be given".to_owned());
        }
        in_program(counterparts, assembled, result).ok_or_else(|| OUT_OF_DATE.to_owned())
    }

    /// The program with one more member at the end of a class, which is parsed but not declared.
    fn with_member(&self, file: usize, member: &str) -> Result<(Snapshot, Vec<Arc<Source>>), String> {
        let mut sources = self.sources.clone();
        let added = sources.len();
        sources.push(Arc::new(Source::verbatim("", "<watch>", member, Part::MembersOf(file))));
        let Trees { units, symbols, assets, options } = self.snapshot.trees();
        let symbols = Mutex::new(symbols.clone());
        let mut unit = Reader::new(&sources, options, &mut Vec::new()).parse_one(file, &symbols, &self.operators);
        let is_fatal = |problem: &Problem| {
            problem.place.is_some_and(|place| place.file == added)
                && (problem.code.severity() == Severity::Error || problem.code == Code::BrokenDependency)
        };
        if let Some(problem) = std::mem::take(&mut unit.problems).into_iter().find(is_fatal) {
            return Err(problem.message.trim_start_matches("a call of `Watch` will fail: ").to_owned());
        }
        let mut units = units.clone();
        units[self.snapshot.trees().index_of(file).ok_or(OUT_OF_DATE)?] = Arc::new(unit);
        let symbols = symbols.into_inner().unwrap_or_else(PoisonError::into_inner);
        let trees = Trees { units, symbols, assets: Arc::clone(assets), options: Arc::clone(options) };
        Ok((self.snapshot.revise(trees, file), sources))
    }

    fn wording(&self, problem: Problem) -> String {
        let suggestion = problem.misspelt.and_then(|(typed, among)| self.model()?.suggest(&typed, among));
        match problem.help.or(suggestion) {
            Some(help) => format!("{}; {help}", problem.message),
            None => problem.message,
        }
    }
}

/// `None` if it uses something that the program lacks.
fn in_program(counterparts: Counterparts, assembled: Assembled, mut result: Option<Type>) -> Option<CompiledWatch> {
    let Assembled { mut body, names, opcodes, .. } = assembled;
    for reference in &mut body.references {
        *reference = match *reference {
            Reference::Name(NameId::NONE) => continue,
            Reference::Name(id) => Reference::Name(counterparts.name(&names[id.index() - 1].1)?),
            Reference::Class(id) => Reference::Class(counterparts.class(id)?),
            Reference::Enum(id) => Reference::Enum(counterparts.enumeration(id)?),
            Reference::Field(id) => Reference::Field(counterparts.field(id)?),
            Reference::Function(id) => Reference::Function(counterparts.function(id)?),
            Reference::Type(ty) => Reference::Type(counterparts.ty(ty)?),
        };
    }
    let mut kinds = emit::kinds(counterparts.model, &opcodes.iter().copied().collect());
    kinds.retain(|kind| opcodes.contains(&kind.opcode));
    let of_kinds = kinds.iter_mut().flat_map(|KindUse { ty, signature, .. }| {
        signature.iter_mut().flat_map(|it| &mut it.components).map(|it| &mut it.ty).chain([ty])
    });
    for ty in of_kinds.chain(body.locals.iter_mut().map(|local| &mut local.ty)).chain(&mut result) {
        *ty = counterparts.ty(*ty)?;
    }
    Some(CompiledWatch { body, result, kinds })
}
