//! Names and members that are not called.

use super::checker::{Access, Binding, Checker, Value};
use crate::diagnostic::{Among, Code, did_you_mean};
use crate::dialect::{Feature, Refusal};
use crate::limits::MOST_CANDIDATES;
use crate::model::{Definition, Literal, Name, ROOT, Ty, Variable, Visibility};
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, Statement, sym};
use crate::typed;
use usc_format::package::*;

/// The object whose member is meant. `None` is the running one.
pub type Receiver = Option<Value>;

pub const ARRAY_MEMBERS: [&str; 9] =
    ["Length", "Add", "AddItem", "Insert", "InsertItem", "Remove", "RemoveItem", "Find", "Sort"];

/// For `default`, `K.default`, `K.static` and their like: the word, and what comes before it.
pub fn class_qualifier(expr: &Expr) -> Option<(Ident, Option<&Expr>)> {
    let (word, before) = match &expr.kind {
        ExprKind::Name(word) => (*word, None),
        ExprKind::Member(before, word) => (*word, Some(&**before)),
        _ => return None,
    };
    matches!(word.symbol, sym::DEFAULT | sym::STATIC | sym::CONST).then_some((word, before))
}

impl<'a> Checker<'a> {
    pub fn name(&mut self, name: Ident) -> Value {
        let span = name.span;
        if let Some(local) = self.local(name).or_else(|| self.local_of_state(name)).or_else(|| self.of_own_struct(name))
        {
            return local;
        }
        match name.symbol {
            sym::NONE => return self.literal(Literal::None, span),
            sym::SELF if self.is_static() => return self.needs_instance(name),
            sym::SELF => return self.value(typed::ExprKind::This { is_written: true }, Base::Object(self.class), span),
            _ => {}
        }
        if !self.model.yields_to_enum_value(self.class, name.symbol)
            && let Some(member) =
                self.class_member(None, self.class, name, span).or_else(|| self.delegate_variable(name))
        {
            return member;
        }
        match self.model.find_enum_value(self.class, name.symbol) {
            Some((id, value)) => {
                self.engine_refuses(Refusal::BareEnumValue, span);
                self.literal(Literal::EnumValue(id, value), span)
            }
            None => self.function_value(None, self.class, name, span).unwrap_or_else(|| self.unknown_name(name)),
        }
    }

    /// The engine calls the variable of `delegate OnDone()` `__OnDone__Delegate`, and a script can too.
    fn delegate_variable(&mut self, name: Ident) -> Option<Value> {
        let typed = self.text(name.span).strip_prefix("__")?.to_ascii_lowercase();
        let symbol = self.model.symbols.get(typed.strip_suffix("__delegate")?)?;
        let Variable::Field(field) = self.model.find_variable(self.class, symbol)? else { return None };
        self.model[field]
            .is_of_delegate
            .then(|| self.class_member(None, self.class, Ident { symbol, ..name }, name.span))?
    }

    pub fn local(&mut self, name: Ident) -> Option<Value> {
        let binding = self.bindings.get_mut(&name.symbol)?;
        binding.is_used = true;
        let Binding { id, ty, access, .. } = *binding;
        self.mention(name.span, |checker| Some(checker.definition_of(&checker.bindings[&name.symbol])));
        Some(self.value(typed::ExprKind::Local(id), ty, name.span).with(access))
    }

    /// The engine lets a state's functions name its locals. Here those belong to the state's code alone.
    fn local_of_state(&mut self, name: Ident) -> Option<Value> {
        let state = self.state.filter(|_| self.function.is_some() && self.unit.dialect.is_of_an_engine());
        let state = self.model.state_syntax(state?)?;
        let (ty, declarator) = state.code.iter().map_while(Statement::locals).find_map(|locals| {
            Some((&locals.ty, locals.names.iter().find(|declarator| declarator.name.symbol == name.symbol)?))
        })?;
        let message =
            format!("`{}` is a local of the state's code, so this function gets one of its own", self.text(name.span));
        self.report(Code::IgnoredDeclaration, name.span, message);
        self.declare_local(ty, declarator, Access::Writable);
        self.local(name)
    }

    pub fn is_explained(&self, class: ClassId, name: Ident) -> bool {
        self.model.may_be_hidden(class, name.symbol) || self.doubtful.contains(&name.symbol)
    }

    fn unknown_name(&mut self, name: Ident) -> Value {
        if let Some(constant) = self.foreign_constant(name) {
            return constant;
        }
        if self.is_explained(self.class, name) {
            return self.unknown(name.span);
        }
        let model = self.model;
        let typed = self.text(name.span);
        let message = format!("there is no variable or constant `{typed}`");
        let as_class =
            || model.find_class(self.class, None, name.symbol).map(|_| format!("write a class as `class'{typed}'`"));
        let nearest_local = || {
            did_you_mean(
                typed,
                self.bindings.values().take(MOST_CANDIDATES).map(|binding| self.text(binding.name.span)),
            )
        };
        match self
            .hint_for_past_local(name)
            .or_else(|| self.unit.dialect.hint_for_unknown(typed))
            .or_else(nearest_local)
        {
            None => self.fail_unknown(Code::UnknownName, name.span, message, as_class(), Among::Variables(self.class)),
            help => self.fail_with(Code::UnknownName, name.span, message, help),
        }
    }

    pub fn needs_instance(&mut self, name: Ident) -> Value {
        let typed = self.text(name.span);
        let help =
            self.is_variable(name.symbol).then(|| format!("`default.{typed}` is the value that the class starts with"));
        let user = if self.own_struct.is_some() { "a struct's function" } else { "a static function" };
        self.fail_with(
            Code::NeedsInstance,
            name.span,
            format!("{user} has no object, so it cannot use `{typed}`"),
            help,
        )
    }

    /// Looks in the class and then in those that it is `within`, and gives the object that has the member.
    pub fn through_outers<T>(
        &mut self,
        mut receiver: Receiver,
        class: ClassId,
        span: Span,
        find: impl Fn(ClassId) -> Option<T>,
    ) -> Option<(Receiver, T)> {
        let model = self.model;
        let (steps, found) = model.outers(class).enumerate().find_map(|(steps, class)| Some((steps, find(class)?)))?;
        for outer in model.outers(class).skip(1).take(steps) {
            let inner = receiver.unwrap_or_else(|| self.this(span));
            receiver = Some(self.outer_of(inner, outer, span));
        }
        Some((receiver, found))
    }

    fn outer_of(&mut self, object: Value, class: ClassId, span: Span) -> Value {
        let outer = self.value(typed::ExprKind::OuterOf(object.id), Base::Object(ROOT), span);
        self.narrowed(outer, class)
    }

    /// A variable or constant of an object, if its class has one of that name.
    fn class_member(&mut self, receiver: Receiver, class: ClassId, name: Ident, span: Span) -> Option<Value> {
        let model = self.model;
        let (written, lacks_object) = (receiver, receiver.is_none() && self.is_static());
        let (receiver, variable) =
            self.through_outers(receiver, class, name.span, |class| model.scopes.variables.get(class, name.symbol))?;
        self.mention(name.span, |_| model.definition_of(variable));
        self.refusals_in_variable(class, variable, name);
        let value = match variable {
            Variable::Const(index) => match &model.declared.consts[index].value {
                Some(literal) => {
                    self.note_holder(written, name.span);
                    self.literal(literal.clone(), name.span).with(Access::Constant)
                }
                None => self.unknown(span),
            },
            // With no object, a `delegate` means its body.
            Variable::Field(field) if lacks_object && model[field].is_of_delegate => return None,
            _ if lacks_object => self.needs_instance(name),
            Variable::Field(field) => self.field(receiver, field, name),
            Variable::Identity(word) => {
                let object = receiver.unwrap_or_else(|| self.this(span));
                let value = match word {
                    sym::NAME => self.value(typed::ExprKind::NameOf(object.id), Type::NAME, name.span),
                    sym::CLASS => self.value(typed::ExprKind::ClassOf(object.id), Base::Class(class), name.span),
                    _ if model[class].is_incomplete && model[class].within.is_none() => self.unknown(span),
                    _ => self.outer_of(object, model[class].within.unwrap_or(ROOT), name.span),
                };
                value.with(Access::ConstVariable)
            }
        };
        Some(self.spanning(value, span))
    }

    fn field(&mut self, holder: Option<Value>, id: FieldId, name: Ident) -> Value {
        let field = &self.model[id];
        let dialect = self.unit.dialect;
        let is_guarded = matches!(field.owner, Owner::Class(_))
            || dialect.has(Feature::PrivateStructMembers)
                && !self.tolerates_private(field.readers, field.class, name.span);
        let is_visible = is_guarded && self.check_visible(field.readers, field.class, &field.name, name.span);
        let escapes_const = match field.ty.item() {
            Some(_) => !dialect.has(Feature::ConstArrayContents),
            None => field.ty == Type::BOOL.into() && holder.is_some() && !dialect.has(Feature::ConstBoolsOfOthers),
        };
        let is_const = field.flags.contains(FieldFlags::CONST) && !escapes_const;
        let access = match field.writers {
            _ if is_guarded && !is_visible => Access::Writable,
            _ if is_const => Access::ConstVariable,
            _ if !is_guarded => Access::Writable,
            writers if self.model.may_use(self.class, writers, field.class) => Access::Writable,
            Visibility::Protected => Access::ProtectedWrite,
            _ => Access::PrivateWrite,
        };
        if matches!(field.owner, Owner::Class(_)) {
            self.refusals_in_library(field.class, &field.name, name.span);
        }
        if matches!(field.owner, Owner::Class(_)) && holder.is_some_and(|holder| !self.is_implied(holder)) {
            self.refusals_in_size(field.ty, name.span);
        }
        let kind = match (field.owner, holder) {
            (Owner::Struct(_), Some(structure)) => typed::ExprKind::Member { structure: structure.id, field: id },
            (_, object) => typed::ExprKind::Field { object: object.map(|object| object.id), field: id },
        };
        self.value(kind, field.ty, name.span).with(access)
    }

    /// Whether it is the running object or its defaults, with no object written.
    fn is_implied(&self, holder: Value) -> bool {
        let mut id = holder.id;
        while let typed::ExprKind::DefaultsOf(inner) | typed::ExprKind::ClassOf(inner) = self.expressions[id].kind {
            id = inner;
        }
        // `Class.default` has the same tree as `default`, but is longer.
        matches!(self.expressions[id].kind, typed::ExprKind::This { is_written: false })
            && self.expressions[id].anchor == self.expressions[holder.id].anchor
    }

    pub fn check_visible(&mut self, visibility: Visibility, owner: ClassId, member: &Name, span: Span) -> bool {
        let is_visible = self.model.may_use(self.class, visibility, owner);
        if !is_visible {
            let owner = &self.model[owner].name;
            let message = match visibility {
                Visibility::Private => format!("`{member}` is private to `{owner}`"),
                _ => format!("`{member}` is protected: only `{owner}` and its subclasses can use it"),
            };
            self.problems.push(
                self.unit.problem(Code::Inaccessible, span, message).note(self.model.place_of(member), "declared here"),
            );
        }
        is_visible
    }

    /// A function that is named but not called, which makes a delegate.
    fn function_value(&mut self, receiver: Receiver, class: ClassId, name: Ident, span: Span) -> Option<Value> {
        let model = self.model;
        let state = self.state_name().filter(|_| receiver.is_none());
        let lacks_object =
            receiver.is_none() && self.is_static() && self.unit.dialect.has(Feature::StrictStaticDelegates);
        let (receiver, id) =
            self.through_outers(receiver, class, span, |class| model.find_function(class, state, name.symbol))?;
        let function = &model[id];
        self.mention(name.span, |_| Some(Definition::Function(id)));
        if !function.fits_in_delegate() {
            return Some(self.fail(
                Code::BadCall,
                span,
                format!("`{}` is latent or an iterator, so no delegate can hold it", function.name),
            ));
        }
        if lacks_object && !function.is(FunctionFlags::STATIC) && function.kind != FunctionKind::Delegate {
            if !self.unit.is_lenient {
                return Some(self.needs_instance(name));
            }
            let message =
                format!("a static function has no object, so `{}` is bound to the class's defaults", function.name);
            self.report(Code::Tolerated, name.span, message);
        }
        if !self.tolerates_private(function.visibility(), function.class, name.span) {
            self.check_visible(function.visibility(), function.class, &function.name, name.span);
        }
        let object = receiver.unwrap_or_else(|| self.this(span));
        Some(self.value(typed::ExprKind::Delegate { object: object.id, function: id }, Base::Delegate(id), span))
    }

    /// The object that holds the defaults of a class, of an object's class, or of the running class.
    pub fn defaults_of(&mut self, before: Option<&'a Expr>, word: Ident) -> Value {
        let value = match before {
            Some(before) => self.expr(before),
            None => self.this(word.span),
        };
        let (class, limit) = match value.ty.single() {
            Some(Base::Class(limit)) => (value, limit),
            Some(Base::Object(class)) => {
                (self.value(typed::ExprKind::ClassOf(value.id), Base::Class(class), word.span), class)
            }
            _ if value.is_unknown() => return value,
            _ => {
                let message = format!(
                    "expected a class or an object before `.{}`, found {}",
                    self.text(word.span),
                    self.quoted(value.ty)
                );
                return self.fail(Code::TypeMismatch, value.span, message);
            }
        };
        self.value(typed::ExprKind::DefaultsOf(class.id), Base::Object(limit), word.span)
    }

    pub fn member(&mut self, owner: &'a Expr, name: Ident, span: Span) -> Value {
        if let Some(literal) = self.model.enum_member(self.class, owner, name) {
            self.mention_enum(owner);
            self.refusals_in_enum_path(owner);
            if let ExprKind::Member(object, _) = &owner.kind {
                let object = self.object_before_enum(object);
                self.note_holder(object, span);
            }
            if let Some(count) = self.model.int_of(&literal).and_then(|count| u8::try_from(count).ok())
                && name.symbol == sym::ENUMCOUNT
                && self.unit.dialect.has(Feature::EnumCountIsByte)
            {
                return self.scalar(usc_format::Scalar::Byte(count), span);
            }
            return self.literal(literal, span);
        }
        let holder = self.holder(owner);
        if let Some((word, _)) = class_qualifier(owner).filter(|(word, _)| word.symbol != sym::DEFAULT)
            && let Some(class) = self.model.class_of(holder.ty)
            && let Some(Variable::Field(field)) = self.model.find_variable(class, name.symbol)
            && !self.model[field].is_of_delegate
        {
            let typed = self.text(name.span);
            let message = format!("`{typed}` is a variable, so it cannot follow `{}`", self.text(word.span));
            return self.fail_with(Code::UnknownMember, name.span, message, Some(format!("write `default.{typed}`")));
        }
        if let Some((word, before)) = class_qualifier(owner).filter(|_| self.unit.dialect.has_refusals())
            && let Some(class) = self.model.class_of(holder.ty)
        {
            self.refusals_after_qualifier(word, before.is_none(), class, name);
        }
        self.member_of(holder, name, span)
    }

    /// The `Pawn` of `Pawn.EPhysics.PHYS_Walking`, unless that is a class or a package.
    fn object_before_enum(&mut self, object: &'a Expr) -> Option<Value> {
        let (earlier, had_gaps) = (self.problems.len(), self.has_gaps);
        let value = self.expr(object);
        self.problems.truncate(earlier);
        self.has_gaps = had_gaps;
        Some(value).filter(|value| !value.is_unknown())
    }

    /// The engine evaluates the object through which the constant at `anchor` is named.
    fn note_holder(&mut self, holder: Option<Value>, anchor: Span) {
        let Some(holder) = holder else { return };
        let is_passed_over = match self.kind(holder) {
            typed::ExprKind::DefaultsOf(_) => true,
            typed::ExprKind::Local(_) | typed::ExprKind::Field { object: None, .. } => {
                self.unit.dialect.has(Feature::NoTraps)
            }
            _ => false,
        };
        if !is_passed_over {
            self.holders_of_constants.push((anchor, holder.id));
        }
    }

    /// What stands before a `.`.
    pub fn holder(&mut self, owner: &'a Expr) -> Value {
        match class_qualifier(owner) {
            Some((word, before)) => self.defaults_of(before, word),
            None => self.expr(owner),
        }
    }

    /// An asset may be of a subclass of the class that its literal states. The member that is used tells which.
    pub fn as_asset_with(&mut self, holder: Value, name: Ident) -> Value {
        let model = self.model;
        let Some(stated) = self.class_of_asset(holder) else { return holder };
        let has_member = |&class: &ClassId| {
            model.find_variable(class, name.symbol).is_some() || model.find_function(class, None, name.symbol).is_some()
        };
        let mut unchecked = model[stated].family.clone().map(ClassId).filter(|&class| !model.is_asset_class(class));
        let class = unchecked.find(has_member).unwrap_or(stated);
        self.asset_as(holder, class)
    }

    /// The class that an asset's literal states, if the value is one.
    pub fn class_of_asset(&self, value: Value) -> Option<ClassId> {
        match *self.kind(value) {
            typed::ExprKind::Literal(Literal::Asset(class, _)) => Some(class),
            _ => None,
        }
    }

    /// An asset's literal, as one that states another class.
    pub fn asset_as(&mut self, asset: Value, class: ClassId) -> Value {
        let typed::ExprKind::Literal(Literal::Asset(_, path)) = self.kind(asset) else { return asset };
        self.value(typed::ExprKind::Literal(Literal::Asset(class, path.clone())), Base::Object(class), asset.span)
    }

    pub fn member_of(&mut self, holder: Value, name: Ident, span: Span) -> Value {
        let model = self.model;
        let holder = self.as_asset_with(holder, name);
        let found = match (holder.ty.single(), model.class_of(holder.ty)) {
            (_, Some(class)) => self
                .class_member(Some(holder), class, name, span)
                .or_else(|| self.function_value(Some(holder), class, name, span))
                .or_else(|| {
                    let (id, value) = model.scopes.enum_values.get(class, name.symbol)?;
                    self.engine_refuses(Refusal::BareEnumValue, name.span);
                    Some(self.literal(Literal::EnumValue(id, value), span))
                }),
            (Some(Base::Struct(id)), _) => model.struct_member(id, name.symbol).map(|field| {
                self.mention(name.span, |_| Some(Definition::Field(field)));
                let member = self.field(Some(holder), field, name);
                let is_open_array = member.ty.item().is_some()
                    && holder.access == Access::ConstVariable
                    && !self.unit.dialect.has(Feature::ConstArrayContents);
                let access =
                    if holder.access == Access::Writable || is_open_array { member.access } else { holder.access };
                self.spanning(member, span).with(access)
            }),
            _ if name.symbol == sym::LENGTH && holder.ty.known().is_some_and(Type::is_container) => {
                Some(self.value(typed::ExprKind::Length(holder.id), Type::INT, span).with(Access::Length))
            }
            _ => self.refuses_native_map(holder).then(|| self.unknown(span)),
        };
        found.unwrap_or_else(|| self.unknown_member(holder.ty, name, "member"))
    }

    pub fn unknown_member(&mut self, holder: Ty, name: Ident, what: &str) -> Value {
        let model = self.model;
        let typed = self.text(name.span);
        let owner = if holder == Ty::Void { "a call with no result".to_owned() } else { self.quoted(holder) };
        let message = format!("{owner} has no {what} `{typed}`");
        if holder != Ty::Unknown {
            self.engine_stops_after(name.span.end, name.span);
        }
        let help = match (holder.known().map(|ty| (ty.base, ty.shape)), model.class_of(holder)) {
            _ if holder == Ty::Unknown => return self.unknown(name.span),
            (_, Some(class)) if self.is_explained(class, name) => return self.unknown(name.span),
            (Some((Base::Class(limit), _)), Some(_)) if model.find_variable(limit, name.symbol).is_some() => {
                Some(format!("write `.default.{typed}`"))
            }
            (Some((Base::Class(limit), _)), Some(_)) if model.find_function(limit, None, name.symbol).is_some() => {
                Some(format!("write `.static.{typed}`"))
            }
            (_, Some(class)) => {
                return self.fail_unknown(Code::UnknownMember, name.span, message, None, Among::Members(class));
            }
            (Some((_, Shape::Fixed(_))), _) => Some("index it, or take its length with `ArrayCount(...)`".to_owned()),
            (Some((_, Shape::Dynamic)), _) => did_you_mean(typed, ARRAY_MEMBERS),
            (Some((Base::Struct(id), _)), _) if model.struct_function(id, name.symbol).is_some() => {
                Some(format!("`{typed}` is a struct's function, which can only be called"))
            }
            (Some((Base::Map(_), _)), _) => did_you_mean(typed, super::MAP_MEMBERS).or_else(|| {
                Some(
                    "a map has `Length`, `Contains` and `Remove`; `M[Key] = Value` adds, and `M.Length = 0` empties"
                        .to_owned(),
                )
            }),
            (Some((Base::Struct(id), _)), _) => {
                if model.struct_lineage(id).any(|id| model[id].is_incomplete)
                    || model.scopes.doubtful.contains(&name.symbol)
                {
                    return self.unknown(name.span);
                }
                did_you_mean(typed, model.struct_member_names(id))
            }
            _ => None,
        };
        self.fail_with(Code::UnknownMember, name.span, message, help)
    }
}
