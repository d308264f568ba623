//! What a class, a struct or a state declares, in the engine's order.

use super::properties::{Declared, field_export, property_of};
use super::{Bodies, Maker, PUBLIC};
use crate::limits::with_stack;
use crate::syntax::{self, Member, Statement, StatementKind, TypeExpr, TypeKind};
use crate::unreal::paths::{delegate_variable, innermost, struct_class};
use std::collections::VecDeque;
use usc_format::package::{Base, ClassId, FunctionId, FunctionKind, StructId};
use usc_unreal::flags::{object, property, structure};
use usc_unreal::{Body, Export, FieldKind, Name, PropertyKind, Reference, Scope};

/// The engine lists a property after the one before it, and anything else at the front.
pub struct Children {
    pub outer: Reference,
    pub list: VecDeque<Export>,
    after_properties: Option<usize>,
    /// Whether each bool goes after the last bool, and each byte after the last byte, to save room.
    pub is_packed: bool,
}

impl Children {
    pub fn new(outer: Reference) -> Children {
        Children { outer, list: VecDeque::new(), after_properties: None, is_packed: false }
    }

    pub fn add(&mut self, mut export: Export) {
        if let Some(kind) = property_of(&mut export).map(|property| property.kind) {
            let end = self.after_properties.unwrap_or(0);
            let is_packed = self.is_packed && matches!(kind, PropertyKind::Bool | PropertyKind::Byte);
            let last_alike =
                is_packed.then(|| self.list.iter().rposition(|child| child.object.is_core(kind.class_name())));
            self.list.insert(last_alike.flatten().map_or(end, |index| index + 1), export);
            self.after_properties = Some(end + 1);
        } else {
            self.list.push_front(export);
            self.after_properties = self.after_properties.map(|index| index + 1);
        }
    }

    /// What UE3 keeps to find a function by its name.
    pub fn functions(&self) -> Vec<(Name, Reference)> {
        let objects = self.list.iter().rev().map(|child| &child.object).filter(|object| object.is_core("Function"));
        objects.map(|function| (function.name().clone(), function.clone())).collect()
    }
}

impl<'a> Maker<'a> {
    /// Adds the children to the package, and gives the scope that lists them.
    pub fn scope_of(&mut self, children: Children) -> Scope {
        let mut next = Reference::NONE;
        let start = self.package.exports.len();
        for mut child in children.list.into_iter().rev() {
            if let Body::Field(field) = &mut child.body {
                field.next = std::mem::replace(&mut next, child.object.clone());
            }
            self.export(child);
        }
        self.package.exports[start..].reverse();
        Scope { first_child: next, friendly_name: children.outer.name().clone(), ..Scope::default() }
    }

    /// `struct_flags` are zero outside a struct.
    pub fn members(
        &mut self,
        class: ClassId,
        members: &'a [Member],
        bodies: &Bodies,
        struct_flags: u32,
        children: &mut Children,
    ) {
        let model = self.model;
        let mut functions = model[class].functions.clone().map(FunctionId);
        for member in members {
            match member {
                Member::Variables(line) => {
                    self.declared_type(class, &line.ty, bodies, children);
                    for declarator in &line.names {
                        let declared = self.declared(class, line, declarator, struct_flags);
                        children.add(self.variable(&children.outer.clone(), line, declared));
                    }
                }
                Member::Type(ty) => self.declared_type(class, ty, bodies, children),
                Member::Const(constant) => self.constant(class, constant, children),
                Member::Function(syntax) => {
                    let is_it = |&id: &FunctionId| model.function_syntax(id).is_some_and(|own| own.span == syntax.span);
                    if let Some(id) = functions.find(is_it) {
                        children.add(self.function(id, syntax, bodies));
                        self.delegate_variable(id, syntax, children);
                    }
                    if children.outer.is_core("Class") {
                        self.constants_among(class, member, children);
                    }
                }
                Member::State(syntax) => {
                    if let Some(id) = model.scopes.states.get(class, syntax.name.symbol) {
                        children.add(self.state(id, syntax, bodies));
                    }
                    self.constants_among(class, member, children);
                }
                Member::Replication(_) | Member::Defaults(_) | Member::Broken(_) => {}
            }
        }
    }

    fn delegate_variable(&mut self, id: FunctionId, syntax: &syntax::Function, children: &mut Children) {
        let function = &self.model[id];
        if function.kind == FunctionKind::Delegate && children.outer.is_core("Class") {
            let name = delegate_variable(&function.name.text);
            let flags = if syntax.modifiers.has(syntax::sym::TRANSIENT) { property::TRANSIENT } else { 0 };
            let declared = Declared::local(function.class, &name, syntax.name.span, Base::Delegate(id).into(), flags);
            let mut export = self.property(&children.outer, declared);
            if let Some(property) = property_of(&mut export) {
                property.limit = Reference::NONE;
            }
            children.add(export);
        }
    }

    /// A `const` among statements belongs to the class.
    fn constants_among(&mut self, class: ClassId, member: &'a Member, children: &mut Children) {
        let statements: &[Statement] = match member {
            _ if !self.model.unit(class).tree.may_have_const_among_statements => return,
            Member::Function(function) => function.body.as_deref().unwrap_or_default(),
            Member::State(state) => {
                for member in &state.members {
                    self.constants_among(class, member, children);
                }
                &state.code
            }
            _ => return,
        };
        for statement in statements {
            statement.walk(&mut |statement| {
                if let StatementKind::Const(constant) = &statement.kind {
                    self.constant(class, constant, children);
                }
            });
        }
    }

    /// The engine keeps its text, from just after the `=`, and reads that again at each use.
    fn constant(&mut self, class: ClassId, constant: &syntax::Const, children: &mut Children) {
        let text = self.model.spelling(class, constant.name.span.to(constant.value.span));
        let value = text.split_once('=').map_or(text, |(_, value)| value);
        let value = if self.is_ue3() { value.trim_start() } else { value };
        let object = children.outer.child(self.model.spelling(class, constant.name.span), "Core", "Const");
        let flags = if self.is_ue3() { PUBLIC } else { object::LOAD_EVERYWHERE };
        children.add(field_export(object, flags, Reference::NONE, FieldKind::Const(value.to_owned())));
    }

    fn declared_type(&mut self, class: ClassId, ty: &'a TypeExpr, bodies: &Bodies, children: &mut Children) {
        let model = self.model;
        match &innermost(ty).kind {
            TypeKind::Enum(syntax) => {
                let Some(Base::Enum(id)) = model.scopes.types.get(class, syntax.name.symbol) else { return };
                let object = children.outer.child(&*model[id].name.text, "Core", "Enum");
                let values = model[id].value_names().map(Name::from).collect();
                children.add(field_export(object, PUBLIC, Reference::NONE, FieldKind::Enum(values)));
            }
            TypeKind::Struct(syntax) => with_stack(|| self.structure(class, syntax, bodies, children)),
            _ => {}
        }
    }

    fn structure(&mut self, class: ClassId, syntax: &'a syntax::Struct, bodies: &Bodies, siblings: &mut Children) {
        let model = self.model;
        let Some(Base::Struct(id)) = model.scopes.types.get(class, syntax.name.symbol) else { return };
        let object = siblings.outer.child(model.spelling(class, syntax.name.span), "Core", struct_class(self.engine));
        let mut flags = self.flags_of_words(structure::MODIFIERS, class, &syntax.modifiers);
        let mut children = Children::new(object.clone());
        self.members(class, &syntax.members, bodies, flags, &mut children);
        let mut defaults = Vec::new();
        if self.is_ue3() {
            flags |= self.struct_flags(id) & structure::ATOMIC;
            flags |= if self.flags_of_members(id) & property::COMPONENT == 0 { 0 } else { structure::HAS_COMPONENTS };
            defaults = self.saved_struct_defaults(id);
        }
        let cpp_text = self.cpp_text(class, &object, Some(syntax));
        let scope = Scope { flags, cpp_text, ..self.scope_of(children) };
        let parent = model[id].parent.map_or(Reference::NONE, |parent| self.paths.structure(parent, class));
        siblings.add(field_export(object, PUBLIC, parent, FieldKind::Struct(scope, defaults)));
    }

    /// Those of its modifiers, and the one that it inherits.
    pub fn struct_flags(&self, id: StructId) -> u32 {
        let model = self.model;
        let stated = |id: StructId| {
            let flags =
                |syntax: &syntax::Struct| self.flags_of_words(structure::MODIFIERS, model[id].class, &syntax.modifiers);
            model.struct_syntax(id).map_or(0, flags)
        };
        model.struct_lineage(id).fold(stated(id), |flags, ancestor| flags | stated(ancestor) & structure::ATOMIC)
    }
}
