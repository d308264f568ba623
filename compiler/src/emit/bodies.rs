//! The state of writing one body as bytecode.

use super::adapters::Adapter;
use crate::model::{Literal, Model, Ty};
use crate::source::{Source, Span, typed_place};
use crate::syntax::Constant;
use crate::typed::{self, BodyOwner, Content, ExprId, ExprKind, Expressions, LabelId};
use crate::unit::Unit;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use usc_format::Scalar;
use usc_format::bytecode::{Assembler, Op, Target, Variable};
use usc_format::package::*;

/// A body whose names and files are not yet numbered as in the package. A `FileId` indexes the sources, and a `NameId`
/// other than `None` counts into `names` from 1.
pub struct Assembled {
    pub owner: BodyOwner,
    pub body: Body,
    /// Each with the offset at which it is spelt so.
    pub names: Vec<(u32, String)>,
    /// Of the constant kinds that it uses.
    pub opcodes: Vec<u8>,
    pub adapters: Vec<Adapter>,
    /// If this is the condition of a replication rule: the names that the rule lists.
    pub replicated: Option<Vec<String>>,
}

/// A variable that the programmer cannot name.
#[derive(Clone, Copy)]
pub struct Temporary {
    pub variable: Variable,
    pub anchor: u32,
}

/// A value that can be written more than once.
#[derive(Clone, Copy)]
pub enum Operand {
    Expr(ExprId),
    Temporary(Temporary),
}

pub struct Emitter<'a> {
    pub model: &'a Model,
    pub expressions: &'a Expressions,
    pub class: ClassId,
    pub owner: BodyOwner,
    pub unit: &'a Unit,
    sources: &'a [Arc<Source>],
    pub assembler: Assembler,
    pub parameter_count: u32,
    locals: Vec<Local>,
    /// For each local of the typed body.
    pub variables: Vec<Variable>,
    pub asset_paths: FxHashMap<ExprId, NameId>,
    pub holders_of_constants: BTreeMap<Span, ExprId>,
    pub labels: FxHashMap<LabelId, Target>,
    /// Where `break` and `continue` go, with the innermost last.
    pub breaks: Vec<Target>,
    pub continues: Vec<Target>,
    names: Vec<(u32, String)>,
    pub opcodes: Vec<u8>,
    pub adapters: Vec<Adapter>,
    /// Whether the caller gave each parameter that the code asks about.
    pub given: FxHashMap<typed::LocalId, Temporary>,
    /// The `local` lines before a state's first label, and whether they have run. Any label can be the first that does.
    pub leading_locals: Option<(&'a [typed::Statement], Temporary)>,
}

/// The body must have no errors.
pub fn assemble<'a>(
    model: &'a Model,
    class: ClassId,
    owner: BodyOwner,
    body: &'a typed::Body,
    sources: &'a [Arc<Source>],
) -> Assembled {
    let mut emitter = Emitter::new(model, class, owner, body, sources);
    emitter.body(body);
    emitter.finish()
}

/// What is written so far of a body. A long state's code comes in parts, none of which declares a local.
#[derive(Default)]
pub struct Unfinished {
    assembler: Assembler,
    locals: Vec<Local>,
    names: Vec<(u32, String)>,
    opcodes: Vec<u8>,
    adapters: Vec<Adapter>,
}

impl Unfinished {
    /// Writes the next part, which must have no errors.
    pub fn with_part(
        self,
        model: &Model,
        class: ClassId,
        owner: BodyOwner,
        part: &typed::Body,
        sources: &[Arc<Source>],
    ) -> Unfinished {
        let Unfinished { assembler, locals, names, opcodes, adapters } = self;
        let mut emitter =
            Emitter { assembler, locals, names, opcodes, adapters, ..Emitter::new(model, class, owner, part, sources) };
        emitter.body(part);
        emitter.pause()
    }

    pub fn finish(self, owner: BodyOwner) -> Assembled {
        let Unfinished { assembler, locals, names, opcodes, adapters } = self;
        Assembled { owner, body: assembler.finish(locals), names, opcodes, adapters, replicated: None }
    }
}

pub fn known(ty: Ty) -> Type {
    ty.known().expect("only code with no errors is emitted, and all in it has a type")
}

impl<'a> Emitter<'a> {
    pub fn new(
        model: &'a Model,
        class: ClassId,
        owner: BodyOwner,
        body: &'a typed::Body,
        sources: &'a [Arc<Source>],
    ) -> Emitter<'a> {
        Emitter {
            model,
            expressions: &body.expressions,
            holders_of_constants: body.holders_of_constants.iter().copied().collect(),
            class,
            owner,
            unit: model.unit(class),
            sources,
            assembler: Assembler::default(),
            parameter_count: 0,
            locals: Vec::new(),
            variables: Vec::new(),
            asset_paths: FxHashMap::default(),
            labels: FxHashMap::default(),
            breaks: Vec::new(),
            continues: Vec::new(),
            names: Vec::new(),
            opcodes: Vec::new(),
            adapters: Vec::new(),
            given: FxHashMap::default(),
            leading_locals: None,
        }
    }

    pub fn finish(self) -> Assembled {
        let owner = self.owner;
        self.pause().finish(owner)
    }

    fn pause(self) -> Unfinished {
        let Emitter { assembler, locals, names, opcodes, adapters, .. } = self;
        Unfinished { assembler, locals, names, opcodes, adapters }
    }

    fn body(&mut self, body: &'a typed::Body) {
        let Emitter { model, class, owner, .. } = *self;
        self.number_asset_paths();
        let start_of_name = |name| model.locate(name).map_or(0, |(_, span)| span.start);
        match (&body.content, owner) {
            (Content::Function(function), _) => self.function(function, &body.locals),
            (Content::StateCode(statements), _) => self.state_code(statements, &body.locals),
            (Content::Struct(defaults), BodyOwner::Struct(id)) => {
                // The struct is the one parameter.
                self.parameter_count = 1;
                self.defaults(defaults, Op::Local(Variable(0)), start_of_name(&model[id].name));
            }
            (Content::Class { defaults, .. } | Content::Struct(defaults), _) => {
                self.defaults(defaults, Op::SelfObject, start_of_name(&model[class].name));
            }
        }
    }

    /// A name prints as it was first spelt, even if that was in code that is not emitted.
    pub fn number_asset_paths(&mut self) {
        for (id, expr) in self.expressions.iter() {
            if let ExprKind::Literal(Literal::Asset(_, path)) = &expr.kind {
                let name = self.name(path, expr.anchor.start);
                self.asset_paths.insert(id, name);
            }
        }
    }

    fn function(&mut self, function: &typed::Function, locals: &[typed::Local]) {
        let Some(statements) = &function.statements else { return };
        let (parameters, locals) = locals.split_at(function.parameters.len());
        self.parameter_count = parameters.len() as u32;
        for (index, (parameter, declared)) in function.parameters.iter().zip(parameters).enumerate() {
            let mut variable = Variable(index as u32);
            if parameter.is_private_copy {
                let copy = self.temporary(known(declared.ty), declared.span.start);
                self.start_store(copy);
                self.op(Op::Local(variable), copy.anchor);
                variable = copy.variable;
            }
            self.variables.push(variable);
        }
        self.declare_locals(locals);
        self.note_given_parameters();
        for (index, parameter) in function.parameters.iter().enumerate() {
            if let Some(default) = parameter.default {
                self.default_argument(Variable(index as u32), default);
            }
        }
        self.statements(statements);
    }

    fn state_code(&mut self, statements: &'a [typed::Statement], locals: &[typed::Local]) {
        self.declare_locals(locals);
        let count = statements.iter().take_while(|it| matches!(it.kind, typed::StatementKind::Locals(_))).count();
        let (leading, others) = statements.split_at(count);
        if let Some(first) = leading.first() {
            // It has a name, which no script can write, so that a save finds it again.
            let name = self.name("locals have started", first.span.start);
            let variable = self.add_local(name, Type::BOOL);
            self.leading_locals = Some((leading, Temporary { variable, anchor: first.span.start }));
        }
        self.statements(others);
    }

    fn default_argument(&mut self, variable: Variable, default: ExprId) {
        let anchor = self.start_of(default);
        let given = self.assembler.new_label();
        self.op(Op::JumpIfGiven(variable, given), anchor);
        self.op(Op::Let, anchor);
        self.op(Op::Local(variable), anchor);
        self.expr(default);
        self.assembler.place(given);
    }

    /// Locals of one name and type are never in scope together, so they share a variable. A save finds it by that name.
    fn declare_locals(&mut self, locals: &[typed::Local]) {
        let mut declared = FxHashMap::default();
        for local in locals {
            let (name, ty) = (self.name(&local.name, local.span.start), known(local.ty));
            let variable =
                declared.entry((local.name.to_ascii_lowercase(), ty)).or_insert_with(|| self.add_local(name, ty));
            self.variables.push(*variable);
        }
    }

    fn add_local(&mut self, name: NameId, ty: Type) -> Variable {
        self.locals.push(Local { name, ty });
        Variable(self.parameter_count + self.locals.len() as u32 - 1)
    }

    pub fn temporary(&mut self, ty: Type, anchor: u32) -> Temporary {
        Temporary { variable: self.add_local(NameId::NONE, ty), anchor }
    }

    pub fn read(&mut self, temporary: Temporary) {
        self.op(Op::Local(temporary.variable), temporary.anchor);
    }

    /// Starts an assignment. The value comes next.
    pub fn start_store(&mut self, temporary: Temporary) {
        self.op(Op::Let, temporary.anchor);
        self.read(temporary);
    }

    pub fn name(&mut self, text: &str, offset: u32) -> NameId {
        self.names.push((offset, text.to_owned()));
        NameId(self.names.len() as u32)
    }

    pub fn start_of(&self, id: ExprId) -> u32 {
        self.expressions[id].span.start
    }

    /// Writes an opcode, on the source line of the offset `anchor`. Its inputs come next.
    pub fn op(&mut self, op: Op, anchor: u32) {
        self.set_line(anchor);
        self.assembler.op(op);
    }

    pub fn constant(&mut self, constant: &Constant, anchor: u32) {
        self.set_line(anchor);
        self.assembler.constant(constant.opcode, &constant.payload);
        self.use_kind(constant.opcode);
        for part in constant.payload.iter() {
            if let Scalar::Name(name) = part {
                self.name(name, anchor);
            }
        }
    }

    pub fn composed(&mut self, opcode: u8, components: &[Literal], anchor: u32) {
        self.set_line(anchor);
        self.assembler.composed(opcode, components.len() as u32);
        self.use_kind(opcode);
        let signature = &self.model.kind_info(opcode).expect("the checker has found the kind").signature;
        for (literal, component) in components.iter().zip((0..).map_while(|at| signature.component(at))) {
            match literal {
                Literal::None => self.op(Op::Zero(component.ty), anchor),
                _ => self.literal(literal, anchor),
            }
        }
    }

    fn use_kind(&mut self, opcode: u8) {
        if !self.opcodes.contains(&opcode) {
            self.opcodes.push(opcode);
        }
    }

    pub fn scalar(&mut self, value: Scalar, anchor: u32) {
        self.constant(&Constant::bare(&self.model.table, value), anchor);
    }

    fn set_line(&mut self, anchor: u32) {
        let place = typed_place(self.sources, self.unit.text.place(Span { start: anchor, end: anchor }));
        self.assembler.line(FileId(place.file as u32), self.sources[place.file].line(place.span.start));
    }
}
