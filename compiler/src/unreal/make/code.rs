//! The frame of each kind of code: how a function, a state's code and a class's conditions start and end.

use super::Maker;
use super::functions::{NO_OFFSET, RESULT_NAME};
use crate::diagnostic::Code as DiagnosticCode;
use crate::model::Ty;
use crate::source::Span;
use crate::typed::{self, Body, ExprId, Expressions, LabelId, Statement};
use rustc_hash::FxHashMap;
use usc_format::package::{ClassId, FunctionFlags, FunctionId, ParameterFlags};
use usc_unreal::{Assembler, Blank, Code, Engine, Name, Op, Reference, Token};

pub struct Emitter<'e, 'a> {
    pub maker: &'e mut Maker<'a>,
    pub class: ClassId,
    pub expressions: &'e Expressions,
    /// By the anchors of their literals.
    pub holders_of_constants: std::collections::BTreeMap<Span, ExprId>,
    pub locals: Vec<Reference>,
    pub function: Option<FunctionId>,
    pub code: Assembler,
    /// The loops and switches around the statement being written.
    pub enclosures: Vec<Enclosure>,
    pub labels: Vec<(LabelId, Name, u16)>,
    /// The length of the context that ended last, and the offset from which that counts.
    pub last_context: Option<(Blank, u16)>,
    pub changed_members: rustc_hash::FxHashSet<ExprId>,
    pub gotos: Vec<(LabelId, Blank)>,
}

pub struct Enclosure {
    pub kind: EnclosureKind,
    pub breaks: Vec<Blank>,
    pub continues: Vec<Blank>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EnclosureKind {
    Switch,
    Loop,
    Iterator,
}

impl<'e, 'a> Emitter<'e, 'a> {
    pub fn new(maker: &'e mut Maker<'a>, class: ClassId, body: &'e Body, locals: Vec<Reference>) -> Emitter<'e, 'a> {
        let code = Assembler::new(maker.engine);
        let (enclosures, labels, gotos) = Default::default();
        Emitter {
            maker,
            class,
            expressions: &body.expressions,
            holders_of_constants: body.holders_of_constants.iter().copied().collect(),
            locals,
            function: None,
            code,
            enclosures,
            labels,
            last_context: None,
            changed_members: Default::default(),
            gotos,
        }
    }

    pub fn is_ue3(&self) -> bool {
        self.maker.engine == Engine::Ue3
    }

    pub fn refuse(&mut self, expr: ExprId, message: impl Into<String>) {
        self.maker.refuse(self.class, self.expressions[expr].span, message);
    }

    /// Writes an opcode that only some engines have. `what` is the script's form that needs it.
    pub fn op_for(&mut self, op: Op, expr: ExprId, what: &str) {
        if self.code.has(op) {
            self.code.op(op);
        } else {
            self.refuse(expr, format!("this engine has no {what}"));
        }
    }

    pub fn op_on(&mut self, op: Op, object: Reference) {
        self.code.op(op);
        self.code.push(Token::Object(object));
    }

    /// The property of a function's result, if it has one.
    pub fn result_of(&self, id: FunctionId, function: &Reference) -> Reference {
        let result = self.maker.model[id].result;
        let kind = self.maker.paths.kind(result, None);
        if result == Ty::Void { Reference::NONE } else { function.child(RESULT_NAME, "Core", kind.class_name()) }
    }

    pub fn function(&mut self, id: FunctionId, typed: &typed::Function) {
        self.function = Some(id);
        let function = &self.maker.model[id];
        let optional =
            function.parameters.iter().zip(&typed.parameters).filter(|(it, _)| it.is(ParameterFlags::OPTIONAL));
        for (_, parameter) in Vec::from_iter(optional.filter(|_| self.is_ue3())) {
            self.default_argument(parameter.default);
        }
        if function.is(FunctionFlags::NATIVE) && typed.statements.is_none() {
            for parameter in self.locals.clone() {
                self.op_on(Op::NativeParm, parameter);
            }
            self.code.op(Op::Nothing);
        } else {
            self.statements(typed.statements.as_deref().unwrap_or_default());
            self.last_return(id, &self.maker.paths.function(id));
        }
        self.end();
    }

    /// The code of `stand_in`, which does nothing in place of the function `id`.
    pub fn stand_in(&mut self, id: FunctionId, stand_in: &Reference) {
        let optional = self.maker.model[id].parameters.iter().filter(|it| it.is(ParameterFlags::OPTIONAL));
        for _ in 0..if self.is_ue3() { optional.count() } else { 0 } {
            self.default_argument(None);
        }
        self.last_return(id, stand_in);
        self.end();
    }

    fn default_argument(&mut self, default: Option<ExprId>) {
        let Some(default) = default else { return self.code.op(Op::Nothing) };
        self.code.op(Op::DefaultParmValue);
        let length = self.code.blank();
        self.expr(default);
        self.code.op(Op::EndParmValue);
        self.code.measure(length);
    }

    fn last_return(&mut self, id: FunctionId, function: &Reference) {
        self.code.op(Op::Return);
        match self.result_of(id, function) {
            result if self.is_ue3() && !result.is_none() => self.op_on(Op::ReturnNothing, result),
            _ => self.code.op(Op::Nothing),
        }
    }

    /// Gives the offset of its table of labels.
    pub fn state_code(&mut self, statements: &[Statement]) -> u16 {
        const ALIGNMENT: u16 = 4;
        self.statements(statements);
        self.code.op(Op::Stop);
        let mut table = NO_OFFSET;
        if !self.labels.is_empty() {
            while self.code.offset() % ALIGNMENT != ALIGNMENT - 1 {
                self.code.op(Op::Nothing);
            }
            self.code.op(Op::LabelTable);
            table = self.code.offset();
            let newest_first = self.labels.iter().rev().map(|(_, name, offset)| (name.clone(), *offset));
            for (name, offset) in newest_first.chain([(Name::default(), NO_OFFSET)]) {
                self.code.push(Token::Name(name));
                self.code.push(Token::Int(offset.into()));
            }
        }
        self.end();
        table
    }

    pub fn end(&mut self) {
        if self.code.has(Op::EndOfScript) {
            self.code.op(Op::EndOfScript);
        }
    }

    /// `name` is that of the code's owner.
    pub fn finish(mut self, name: Span) -> Code {
        let offsets = FxHashMap::from_iter(self.labels.iter().map(|&(id, _, offset)| (id, offset)));
        for &(label, blank) in &self.gotos {
            self.code.fill(blank, offsets[&label]);
        }
        self.code.finish().unwrap_or_else(|cause| {
            let problem = self.maker.model.problem(self.class, DiagnosticCode::LimitExceeded, name, cause.to_string());
            self.maker.problems.push(problem.help("move a part of it to another function"));
            Code::default()
        })
    }
}
