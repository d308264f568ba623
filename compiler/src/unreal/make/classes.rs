//! Classes: their headers, replication and dependencies.

use super::code::Emitter;
use super::declarations::Children;
use super::functions::NO_OFFSET;
use super::properties::{Declared, HOLDS_INSTANCED, field_export, property_of};
use super::{Bodies, Maker, PUBLIC};
use crate::diagnostic::Code;
use crate::limits::with_stack;
use crate::model::{Definition, ROOT, Variable};
use crate::source::Span;
use crate::syntax::{ClassModifier, Member, Replicated, sym};
use crate::typed::{BodyOwner, Content};
use std::rc::Rc;
use usc_format::package::{ClassFlags, ClassId, FieldId, StateId};
use usc_unreal::flags::class::*;
use usc_unreal::flags::{self, object, property};
use usc_unreal::{Body, Class, Dependency, Engine, Field, FieldKind, Name, PropertyKind, Reference, Scope, State};

/// What a class passes on to its subclasses.
#[derive(Clone, Default)]
pub struct Header {
    pub class: Class,
    pub probes: u64,
}

impl<'a> Maker<'a> {
    fn modifiers(&self, class: ClassId) -> impl Iterator<Item = (String, &'a ClassModifier)> + use<'a> {
        let unit = self.model.unit(class);
        let all = unit.tree.header.iter().flat_map(|header| &header.modifiers);
        all.map(|modifier| (unit.spelling(modifier.word.span).to_ascii_lowercase(), modifier))
    }

    fn arguments(&self, class: ClassId, modifier: &ClassModifier) -> Vec<Name> {
        let spans = modifier.arguments.iter().map(|path| path.name.span).chain(modifier.raw_arguments.iter().copied());
        spans.map(|span| self.model.spelling(class, span).trim().trim_matches('"').into()).collect()
    }

    /// The flags that its modifiers and those of its ancestors give it, whatever its variables are.
    pub fn stated_flags(&self, class: ClassId) -> u32 {
        let lineage = Vec::from_iter(self.model.lineage(class));
        lineage.into_iter().rev().fold(0, |flags, class| self.with_modifiers(class, flags & inherited(self.engine)))
    }

    fn with_modifiers(&self, class: ClassId, flags: u32) -> u32 {
        self.modifiers(class).fold(flags, |flags, (word, _)| {
            (flags | flags::of_word(MODIFIERS, &word, self.engine)) & !flags::of_word(OPPOSITES, &word, self.engine)
        })
    }

    /// A class with `noexport` has a C++ side that was written by hand, so its variables keep their order.
    fn is_packed(&self, class: ClassId) -> bool {
        self.is_ue3() && self.modifiers(class).all(|(word, _)| word != "noexport")
    }

    /// In the engine's order.
    pub fn own_fields(&self, class: ClassId) -> Vec<FieldId> {
        let model = self.model;
        let names = model.unit(class).tree.members.iter().flat_map(|member| match member {
            Member::Variables(line) => Vec::from_iter(line.names.iter().map(|declarator| declarator.name.symbol)),
            Member::Function(function) if function.modifiers.has(sym::DELEGATE) => vec![function.name.symbol],
            _ => Vec::new(),
        });
        let own = |name| match model.scopes.variables.get(class, name)? {
            Variable::Field(field) if model[field].class == class => Some(field),
            _ => None,
        };
        let mut fields = Vec::from_iter(names.filter_map(own));
        if self.is_packed(class) {
            let kinds = Vec::from_iter(fields.iter().map(|&field| self.paths.kind_of_field(field)));
            let mut placed =
                Vec::from_iter(fields.iter().zip(&kinds).enumerate().map(|(index, (&field, kind))| match kind {
                    PropertyKind::Bool | PropertyKind::Byte => (kinds.iter().position(|other| other == kind), field),
                    _ => (Some(index), field),
                }));
            placed.sort_by_key(|&(place, _)| place);
            fields = placed.into_iter().map(|(_, field)| field).collect();
        }
        fields
    }

    pub fn header(&mut self, id: ClassId) -> Rc<Header> {
        if let Some(header) = self.known.headers.get(&id) {
            return header.clone();
        }
        let header = Rc::new(match self.compiled(&self.paths.class(id)) {
            Some(FieldKind::Class(_, state, class)) => Header { class: (**class).clone(), probes: state.probes },
            _ => with_stack(|| self.new_header(id)),
        });
        self.known.headers.insert(id, header.clone());
        header
    }

    fn new_header(&mut self, id: ClassId) -> Header {
        let model = self.model;
        let parent = model[id].parent.map(|parent| self.header(parent)).unwrap_or_default();
        let from = &parent.class;
        let mut class = Class {
            flags: self.with_modifiers(id, from.flags & inherited(self.engine)) | COMPILED,
            within: self.paths.class(model[id].within.unwrap_or(ROOT)),
            config: if from.config.is_none() && !self.is_ue3() { "System".into() } else { from.config.clone() },
            hidden_categories: from.hidden_categories.clone(),
            unsorted_categories: from.unsorted_categories.clone(),
            expanded_categories: from.expanded_categories.clone(),
            collapsed_categories: from.collapsed_categories.clone(),
            forces_script_order: from.forces_script_order,
            ..Class::default()
        };
        if self.is_ue3() && (model[id].is_interface() || id != ROOT && from.flags & INTERFACE != 0) {
            class.flags |= INTERFACE | flags::of_word(MODIFIERS, "abstract", self.engine);
        }
        for (word, modifier) in self.modifiers(id) {
            self.apply_modifier(&mut class, from, &word, self.arguments(id, modifier));
        }
        for field in self.own_fields(id) {
            let flags = self.field_flags(field);
            let mut note =
                |of_property: u64, of_class: u32| class.flags |= if flags & of_property == 0 { 0 } else { of_class };
            note(property::CONFIG, CONFIG);
            note(property::LOCALIZED, LOCALIZED);
            if self.engine == Engine::Ue2 {
                note(property::CACHE, CACHED);
            } else if self.is_ue3() {
                note(property::COMPONENT, HAS_COMPONENTS);
                note(HOLDS_INSTANCED, INSTANCED);
                note(property::CROSS_LEVEL, HAS_CROSS_LEVEL_REFERENCES);
            }
        }
        Header { class, probes: parent.probes | self.probes(id, None) }
    }

    fn apply_modifier(&self, class: &mut Class, parent: &Class, word: &str, arguments: Vec<Name>) {
        let add = |list: &mut Vec<Name>| {
            for name in &arguments {
                if !list.contains(name) {
                    list.push(name.clone());
                }
            }
        };
        let remove = |list: &mut Vec<Name>| list.retain(|name| !arguments.contains(name));
        let first = arguments.first().cloned();
        match word {
            "config" => class.config = first.filter(|file| !file.is("inherit")).unwrap_or(class.config.clone()),
            "guid" => {
                for (part, text) in class.guid.iter_mut().zip(&arguments) {
                    let hex = text.strip_prefix("0x").and_then(|digits| i64::from_str_radix(digits, 16).ok());
                    *part = hex.or(text.parse().ok()).unwrap_or(0) as u32;
                }
            }
            "hidecategories" => class.hidden_categories.extend(arguments.iter().cloned()),
            "showcategories" => remove(&mut class.hidden_categories),
            "dontsortcategories" => add(&mut class.unsorted_categories),
            "autoexpandcategories" => {
                add(&mut class.expanded_categories);
                remove(&mut class.collapsed_categories);
            }
            "autocollapsecategories" => {
                add(&mut class.collapsed_categories);
                remove(&mut class.expanded_categories);
            }
            "dontautocollapsecategories" => remove(&mut class.collapsed_categories),
            "classgroup" => class.groups = arguments.clone(),
            "forcescriptorder" => class.forces_script_order = first.is_some_and(|it| it.is("true")).into(),
            "native" if self.is_ue3() => {
                class.header_file = first
                    .map(|name| if name.is("inherit") { parent.header_file.clone() } else { name.to_string() })
                    .unwrap_or_default();
            }
            "dllbind" => class.dll = first.unwrap_or_default(),
            _ => {}
        }
    }

    pub fn class(&mut self, id: ClassId, bodies: &Bodies) {
        let model = self.model;
        let (unit, object, header) = (model.unit(id), self.paths.class(id), self.header(id));
        let name_span = unit.tree.header.as_ref().map_or(Span::default(), |header| header.name.span);
        let parent = model[id].parent.map_or(Reference::NONE, |parent| self.use_class(parent, id, name_span));
        let mut class = header.class.clone();
        let mut children = Children::new(object.clone());
        children.is_packed = self.is_packed(id);
        self.known.used_classes.clear();
        self.interfaces(id, name_span, &mut class, &mut children);
        self.members(id, &unit.tree.members, bodies, 0, &mut children);
        let code = self.replication(id, bodies, &mut children).finish(name_span);
        self.class_defaults(id, &mut class);
        if !self.is_ue3() {
            self.dependencies(id, &mut class);
        }

        let has_auto_state =
            model.lineage(id).flat_map(|it| model[it].states.clone()).any(|it| model[StateId(it)].is_auto());
        let state = State {
            probes: header.probes,
            heeded: u64::MAX,
            labels: NO_OFFSET,
            flags: if self.is_ue3() && !has_auto_state { flags::state::AUTO } else { 0 },
            functions: children.functions(),
        };
        let (source, cpp_text) = (self.script_text(id), self.cpp_text(id, &object, None));
        let scope = Scope { source, cpp_text, line: -1, position: -1, code, ..self.scope_of(children) };
        let native = if model[id].flags.contains(ClassFlags::NATIVE) { object::NATIVE } else { 0 };
        let kind = FieldKind::Class(scope, state, Box::new(class));
        self.export(field_export(object, PUBLIC | object::STANDALONE | native, parent, kind));
    }

    /// A native class of UE3 has a variable for the C++ side of each native interface, and of each class in `inherits`.
    fn interfaces(&mut self, id: ClassId, span: Span, class: &mut Class, children: &mut Children) {
        let model = self.model;
        let is_native = |class: ClassId| model[class].flags.contains(ClassFlags::NATIVE);
        let pointer = model.scopes.types.get(ROOT, sym::POINTER).filter(|_| is_native(id));
        let mut add_table = |maker: &mut Self, name: String| {
            let Some(pointer) = pointer else { return Reference::NONE };
            let flags = property::NATIVE | property::CONST | property::NO_EXPORT;
            let mut export = maker.property(&children.outer, Declared::local(id, &name, span, pointer.into(), flags));
            export.flags = object::LOAD_EVERYWHERE;
            let table = export.object.clone();
            children.add(export);
            table
        };
        for &interface in &model[id].interfaces {
            let name = format!("VfTable_I{}", model[interface].name);
            let table = if is_native(interface) { add_table(self, name) } else { Reference::NONE };
            class.interfaces.push((self.use_class(interface, id, span), table));
        }
        for (_, modifier) in self.modifiers(id).filter(|(word, _)| word == "inherits") {
            for parent in self.arguments(id, modifier) {
                add_table(self, format!("VfTable_{parent}"));
            }
        }
    }

    pub fn replication_blocks(&self, class: ClassId) -> impl Iterator<Item = &'a [Replicated]> + use<'a> {
        self.model.unit(class).tree.members.iter().filter_map(|member| match member {
            Member::Replication(rules) => Some(&rules[..]),
            _ => None,
        })
    }

    /// The conditions are the class's own code, and each replicated member has the offset of its condition.
    fn replication<'e>(&'e mut self, id: ClassId, bodies: &'e Bodies, children: &mut Children) -> Emitter<'e, 'a> {
        let (model, body) = (self.model, &bodies.0[&BodyOwner::Class]);
        let last_rules = self.replication_blocks(id).last().map_or(0, <[_]>::len);
        let mut emitter = Emitter::new(self, id, body, Vec::new());
        let Content::Class { replication, .. } = &body.content else { return emitter };
        let (dropped, replication) = replication.split_at(replication.len() - last_rules);
        if let Some(rule) = dropped.first() {
            let message = "the engine ignores this, since the class has a later `replication` block";
            let problem = model.problem(id, Code::IgnoredDeclaration, body.expressions[rule.condition].span, message);
            emitter.maker.problems.push(problem.help("put all the conditions in one block"));
        }
        for rule in replication {
            let offset = emitter.code.offset();
            emitter.expr(rule.condition);
            for &member in &rule.members {
                let object = match member {
                    Definition::Field(field) => emitter.maker.field(field, id),
                    Definition::Function(function) => emitter.maker.paths.function(function),
                    _ => continue,
                };
                let Some(child) = children.list.iter_mut().find(|child| child.object == object) else {
                    let message =
                        format!("`{}` is inherited, so `{}` cannot replicate it", object.name(), model[id].name);
                    emitter.refuse(rule.condition, message);
                    continue;
                };
                if let Some(property) = property_of(child) {
                    (property.flags, property.condition) = (property.flags | property::NET, offset);
                } else if let Body::Field(Field { kind: FieldKind::Function(_, function), .. }) = &mut child.body {
                    function.condition = offset;
                }
            }
        }
        if !replication.is_empty() {
            emitter.end();
        }
        emitter
    }

    /// Itself, its parent, and each class whose members its code reaches through an object.
    fn dependencies(&mut self, id: ClassId, class: &mut Class) {
        let model = self.model;
        let used = std::mem::take(&mut self.known.used_classes);
        for other in model.lineage(id).take(2).chain(used.iter().copied()) {
            let (is_deep, source_checksum) = ((!used.contains(&other)).into(), self.source_checksum(other));
            class.dependencies.push(Dependency { class: self.paths.class(other), is_deep, source_checksum });
        }
        for ancestor in model.lineage(id) {
            let package = Name::from(model[ancestor].package.as_str());
            if !class.package_imports.contains(&package) {
                class.package_imports.push(package);
            }
        }
    }

    /// The settings in `Classes/Name.upkg`, which say whether clients need the package and may download it.
    pub fn package_flags(&mut self) -> u32 {
        use flags::package::*;
        let name = &self.package.name;
        let places = [format!("Classes/{name}.upkg"), format!("{name}.upkg")];
        let bytes = places.iter().find_map(|place| self.assets.read_file(name, place).ok()).unwrap_or_default();
        let mut flags = ALLOW_DOWNLOAD | if self.engine == Engine::Ue3 { CONTAINS_SCRIPT } else { 0 };
        for (key, value) in
            crate::source::decode_text(&bytes).split(['\r', '\n']).filter_map(|line| line.split_once('='))
        {
            let flag = match key.trim().to_ascii_lowercase().as_str() {
                "allowdownload" => ALLOW_DOWNLOAD,
                "clientoptional" => CLIENT_OPTIONAL,
                "serversideonly" => SERVER_SIDE_ONLY,
                _ => continue,
            };
            let is_on = ["true", "1", "yes"].iter().any(|word| word.eq_ignore_ascii_case(value.trim()));
            flags = if is_on { flags | flag } else { flags & !flag };
        }
        flags
    }
}
