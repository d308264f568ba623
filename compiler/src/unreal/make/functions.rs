//! Functions and states.

use super::code::Emitter;
use super::declarations::Children;
use super::properties::{Declared, field_export, property_of};
use super::{Bodies, Maker, PUBLIC};
use crate::model::{Fixity, Ty, Version};
use crate::syntax::{self, Member, sym};
use crate::typed::{Body, BodyOwner, Content};
use usc_format::package::*;
use usc_unreal::flags::function::*;
use usc_unreal::flags::{self, property};
use usc_unreal::{self as unreal, Engine, Export, FieldKind, PropertyKind, Reference, Scope};

pub const RESULT_NAME: &str = "ReturnValue";

/// An offset that leads nowhere.
pub const NO_OFFSET: u16 = u16::MAX;

impl<'a> Maker<'a> {
    pub fn function_flags(&mut self, id: FunctionId) -> u32 {
        if let Some(&flags) = self.known.function_flags.get(&id) {
            return flags;
        }
        let flags = match self.compiled(&self.paths.function(id)) {
            Some(FieldKind::Function(_, function)) => function.flags,
            _ => crate::limits::with_stack(|| self.new_function_flags(id)),
        };
        self.known.function_flags.insert(id, flags);
        flags
    }

    fn new_function_flags(&mut self, id: FunctionId) -> u32 {
        let model = self.model;
        let (function, Some(syntax)) = (&model[id], model.function_syntax(id)) else { return 0 };
        let mut flags = self.flags_of_words(MODIFIERS, function.class, &syntax.modifiers)
            | self.flags_of_words(KINDS, function.class, &syntax.modifiers);
        let mut set = |flag: u32, condition: bool| flags |= if condition { flag } else { 0 };
        set(DEFINED, self.is_defined(id));
        set(
            flags::function::PUBLIC,
            self.engine > Engine::Ue1 && function.visibility() == crate::model::Visibility::Public,
        );
        if self.is_ue3() {
            let is_struct = |line: &syntax::Variables| {
                model
                    .resolve_type(function.class, &line.ty)
                    .is_ok_and(|ty| matches!(ty.single(), Some(Base::Struct(_))))
            };
            set(HAS_OPTIONAL_PARAMETERS, function.parameters.iter().any(|it| it.is(ParameterFlags::OPTIONAL)));
            set(HAS_OUT_PARAMETERS, function.parameters.iter().any(|it| it.is(ParameterFlags::OUT)));
            set(
                HAS_STRUCT_DEFAULTS,
                function.state.is_none()
                    && syntax.body.iter().flatten().filter_map(syntax::Statement::locals).any(is_struct),
            );
        }
        let parent = self.overridden(function.class, function.state, syntax.name);
        flags | self.replication_flags(id) | parent.map_or(0, |parent| self.inherited_flags(function.class, parent))
    }

    /// Those that its class's `replication` block gives it.
    fn replication_flags(&self, id: FunctionId) -> u32 {
        let function = &self.model[id];
        let rules = self.replication_blocks(function.class).last().filter(|_| function.state.is_none());
        let names_it = |rule: &&syntax::Replicated| rule.names.iter().any(|name| name.symbol == function.name.symbol);
        rules.into_iter().flatten().filter(names_it).fold(0, |flags, rule| {
            flags | NET | if rule.reliability.is_some_and(|word| word.symbol == sym::RELIABLE) { RELIABLE } else { 0 }
        })
    }

    /// Before UE3 a class's functions inherit their flags newest first, so one of its own has none to pass on yet.
    fn inherited_flags(&mut self, class: ClassId, parent: Version) -> u32 {
        let owner = parent.stand_in.map_or(self.model[parent.function].class, |state| self.model[state].class);
        match parent.stand_in {
            None if owner == class && !self.is_ue3() => self.replication_flags(parent.function),
            Some(_) if owner == class && !self.is_ue3() => 0,
            None => self.function_flags(parent.function) & inherited(self.engine),
            Some(_) => self.inherited_flags(owner, Version { stand_in: None, ..parent }),
        }
    }

    /// To UE3, an empty body is none.
    fn is_defined(&self, id: FunctionId) -> bool {
        let body = self.model.function_syntax(id).and_then(|syntax| syntax.body.as_ref());
        body.is_some_and(|body| !self.is_ue3() || !body.is_empty())
    }

    /// What a function overrides, if it is declared where this name is written.
    fn overridden(&self, class: ClassId, state: Option<StateId>, name: syntax::Ident) -> Option<Version> {
        let model = self.model;
        let is_probe = !self.has_stand_in(model.spelling(class, name.span));
        let (name, position) = (name.symbol, name.span.start);
        let is_declared = |&id: &FunctionId| {
            model[id].class != class || model.function_syntax(id).is_some_and(|it| it.name.span.start < position)
        };
        state.and_then(|state| model.version_in_states(model.parent_state(state)?, name, is_probe)).or_else(|| {
            let in_class = model.scopes.functions.get(class, (None, name)).filter(is_declared);
            in_class.or_else(|| model.scopes.functions.get(model[class].parent?, (None, name))).map(Version::from)
        })
    }

    pub fn probe(&self, name: &str) -> u64 {
        self.engine.probes().find(|(probe, _)| probe.eq_ignore_ascii_case(name)).map_or(0, |(_, bit)| bit)
    }

    /// Whether `ignores` needs an empty function for it, having no bit to clear.
    pub fn has_stand_in(&self, name: &str) -> bool {
        self.is_ue3() || self.probe(name) == 0
    }

    /// The engine's events for which a class, or one of its states, has a body.
    pub fn probes(&self, class: ClassId, state: Option<StateId>) -> u64 {
        let model = self.model;
        let functions = model[class].functions.clone().map(FunctionId).filter(|&id| model[id].state == state);
        let defined =
            functions.filter(|&id| self.is_defined(id) || self.is_ue3() && model[id].is(FunctionFlags::NATIVE));
        defined.fold(0, |probes, id| probes | self.probe(&model[id].name.text))
    }

    /// The parameters, and then the result.
    fn signature(&mut self, id: FunctionId, children: &mut Children) {
        let model = self.model;
        let (function, Some(syntax)) = (&model[id], model.function_syntax(id)) else { return };
        for (parameter, written) in function.parameters.iter().zip(&syntax.parameters) {
            let mut flags =
                self.flags_of_words(property::MODIFIERS, function.class, &written.modifiers) | property::PARAMETER;
            flags |= if parameter.is(ParameterFlags::OPTIONAL) { property::OPTIONAL } else { 0 };
            let declared = Declared {
                written: Some(&written.ty),
                declarator: Some(&written.declarator),
                ..Declared::local(
                    function.class,
                    &parameter.name.text,
                    written.declarator.name.span,
                    parameter.ty,
                    flags,
                )
            };
            children.add(self.property(&children.outer.clone(), declared));
        }
        if function.result != Ty::Void {
            let coerce = if self.is_ue3() && syntax.modifiers.has(sym::COERCE) { property::COERCE } else { 0 };
            let flags = property::PARAMETER | property::OUT | property::RESULT | coerce;
            let declared = Declared::local(function.class, RESULT_NAME, syntax.name.span, function.result, flags);
            children.add(self.property(&children.outer.clone(), declared));
        }
    }

    /// Adds the locals after the first `skipped`, which are parameters, and gives the way to each.
    fn locals(&mut self, class: ClassId, body: &Body, skipped: usize, children: &mut Children) -> Vec<Reference> {
        let mut locals = Vec::from_iter(children.list.iter().take(skipped).map(|child| child.object.clone()));
        for local in &body.locals[skipped..] {
            let export = self.property(&children.outer, Declared::local(class, &local.name, local.span, local.ty, 0));
            locals.push(export.object.clone());
            children.add(export);
        }
        locals
    }

    pub fn function(&mut self, id: FunctionId, syntax: &'a syntax::Function, bodies: &Bodies) -> Export {
        let model = self.model;
        let (function, body) = (&model[id], &bodies.0[&BodyOwner::Function(id)]);
        let (class, object) = (function.class, self.paths.function(id));
        if function.flags.intersects(FunctionFlags::LATENT | FunctionFlags::ITERATOR)
            && !function.is(FunctionFlags::NATIVE)
        {
            let word = if function.is(FunctionFlags::LATENT) { "latent" } else { "an iterator" };
            self.refuse(class, syntax.name.span, format!("in the engine, only a native function can be {word}"));
        }
        let mut children = Children::new(object.clone());
        self.signature(id, &mut children);
        let locals = self.locals(class, body, function.parameters.len(), &mut children);
        let mut emitter = Emitter::new(self, class, body, locals);
        if let Content::Function(typed) = &body.content {
            emitter.function(id, typed);
        }
        let code = emitter.finish(syntax.name.span);

        let start = if syntax.body.is_some() { syntax.body_span.start + 1 } else { syntax.span.end };
        let (line, position) = self.line_and_position(class, start);
        let scope =
            Scope { friendly_name: (*function.name.text).into(), line, position, code, ..self.scope_of(children) };
        let details = unreal::Function {
            number: self.native_number(id),
            precedence: syntax.precedence().unwrap_or(0) as u8,
            flags: self.function_flags(id),
            condition: NO_OFFSET,
        };
        let overridden = self.overridden(class, function.state, syntax.name);
        let parent = overridden.filter(|_| Fixity::of(function.kind).is_none());
        let parent = parent.map_or(Reference::NONE, |parent| self.paths.version(parent));
        field_export(object, PUBLIC, parent, FieldKind::Function(scope, details))
    }

    pub fn native_number(&self, id: FunctionId) -> u16 {
        let number = self.model.function_syntax(id).and_then(|it| it.modifiers.number(&[sym::NATIVE, sym::INTRINSIC]));
        number.and_then(|number| number.try_into().ok()).unwrap_or(0)
    }

    /// The empty function that stands for an ignored one.
    fn stand_in(&mut self, state: StateId, name: syntax::Ident, body: &Body) -> Option<Export> {
        let class = self.model[state].class;
        // The engine looks in the class before it looks in the state's parents.
        let find = |state| self.overridden(class, state, name);
        let overridden = find(None).or_else(|| find(Some(state)))?;
        let id = overridden.function;
        let object = self.paths.state(state).child(self.model.spelling(class, name.span), "Core", "Function");
        let mut children = Children::new(object.clone());
        self.signature(id, &mut children);
        for child in &mut children.list {
            if let Some(property) = property_of(child) {
                property.length_enum = Reference::NONE;
                if property.kind == PropertyKind::Component {
                    property.kind = PropertyKind::Object;
                    child.object = object.child(child.object.name().clone(), "Core", PropertyKind::Object.class_name());
                }
            }
        }
        let mut emitter = Emitter::new(self, class, body, Vec::new());
        emitter.stand_in(id, &object);
        let scope = Scope { code: emitter.finish(name.span), ..self.scope_of(children) };
        let flags = self.function_flags(id) & kept_by_stand_in(self.engine) | self.inherited_flags(class, overridden);
        let details = unreal::Function { flags, condition: NO_OFFSET, ..unreal::Function::default() };
        Some(field_export(object, PUBLIC, self.paths.version(overridden), FieldKind::Function(scope, details)))
    }

    pub fn state(&mut self, id: StateId, syntax: &'a syntax::State, bodies: &Bodies) -> Export {
        let (class, object, body) = (self.model[id].class, self.paths.state(id), &bodies.0[&BodyOwner::State(id)]);
        let mut children = Children::new(object.clone());
        let mut state = unreal::State { probes: self.state_probes(id), heeded: u64::MAX, ..unreal::State::default() };
        let locals = self.locals(class, body, 0, &mut children);
        let mut seen = rustc_hash::FxHashSet::default();
        let mut members = &syntax.members[..];
        for &ignored in syntax.ignores.iter().filter(|ignored| seen.insert(ignored.symbol)) {
            let is_earlier = |member: &Member| matches!(member, Member::Function(it) if it.span < ignored.span);
            let earlier = members.split_off(..members.iter().rposition(is_earlier).map_or(0, |last| last + 1));
            self.members(class, earlier.unwrap_or_default(), bodies, 0, &mut children);
            let name = self.model.spelling(class, ignored.span);
            state.heeded &= !self.probe(name);
            let is_declared =
                |member: &Member| matches!(member, Member::Function(it) if it.name.symbol == ignored.symbol);
            if self.has_stand_in(name)
                && !syntax.members.iter().any(is_declared)
                && let Some(export) = self.stand_in(id, ignored, body)
            {
                children.add(export);
            }
        }
        self.members(class, members, bodies, 0, &mut children);

        let mut set = |flag: u32, condition: bool| state.flags |= if condition { flag } else { 0 };
        set(flags::state::EDITABLE, syntax.is_editable);
        set(flags::state::AUTO, syntax.modifiers.has(sym::AUTO));
        set(flags::state::SIMULATED, syntax.modifiers.has(sym::SIMULATED));
        set(flags::state::HAS_LOCALS, !locals.is_empty());
        if let Some(local) = body.locals.first().filter(|_| !self.is_ue3()) {
            self.refuse(class, local.span, "in this engine, a state cannot have locals");
        }
        state.functions = children.functions();
        let mut emitter = Emitter::new(self, class, body, locals);
        if let Content::StateCode(statements) = &body.content {
            state.labels = emitter.state_code(statements);
        }
        let code = emitter.finish(syntax.name.span);
        let (line, position) =
            self.line_and_position(class, syntax.code.first().map_or(syntax.span.end, |it| it.span.start));
        let scope = Scope { line, position, code, ..self.scope_of(children) };
        let parent = self.model.parent_state(id).map_or(Reference::NONE, |parent| self.paths.state(parent));
        field_export(object, PUBLIC, parent, FieldKind::State(scope, state))
    }

    fn state_probes(&self, id: StateId) -> u64 {
        let lineage = Vec::from_iter(self.model.parent_states(id));
        lineage.into_iter().rev().fold(0, |probes, state| match self.compiled(&self.paths.state(state)) {
            Some(FieldKind::State(_, compiled)) => compiled.probes,
            _ => probes | self.probes(self.model[state].class, Some(state)),
        })
    }
}
