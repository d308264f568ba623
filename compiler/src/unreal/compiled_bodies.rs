//! What a compiled class has that its text lacks: its defaults, and a failure in place of any code that has no source.

use super::paths::{Paths, class_with_subobject};
use crate::diagnostic::{Code, Problem};
use crate::model::{Literal, Model, Variable};
use crate::source::{Provenance, Span};
use crate::syntax::Constant;
use crate::typed::*;
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FieldId, Shape, Type};
use usc_unreal::{Body as Saved, Field, FieldKind, Library, Reference, Tag, Value};

/// A class's or a struct's body, if a package has it.
pub fn compiled_body(model: &Model, class: ClassId, owner: BodyOwner, problems: &mut Vec<Problem>) -> Option<Body> {
    let assets =
        model.assets.of_engine.as_ref().filter(|_| model.unit(class).source.provenance != Provenance::Written)?;
    let paths = Paths { model, engine: assets.engine };
    let (object, base) = match owner {
        BodyOwner::Class => (paths.class(class), Base::Object(class)),
        BodyOwner::Struct(id) => (paths.structure(id, class), Base::Struct(id)),
        BodyOwner::Function(_) | BodyOwner::State(_) => return None,
    };
    let library = &assets.game.library;
    let mut reader = Reader { paths, library, class, subobjects: Default::default(), defaults: Defaults::default() };
    if let Err(cause) = reader.read(&object, base) {
        problems.push(model.problem_at(&model[class].name, Code::BadImport, cause.to_string()));
    }
    let content = match owner {
        BodyOwner::Class => Content::Class { replication: Vec::new(), defaults: reader.defaults },
        _ => Content::Struct(reader.defaults),
    };
    Some(Body { expressions: Expressions::default(), locals: Vec::new(), holders_of_constants: Vec::new(), content })
}

/// The last step in checking any body.
pub fn finish_body(
    model: &Model,
    class: ClassId,
    owner: BodyOwner,
    mut body: Body,
    problems: &mut Vec<Problem>,
) -> Body {
    super::assets::check_assets(model, class, &body, problems);
    let (name, statements) = match (owner, &mut body.content) {
        _ if model.unit(class).source.provenance != Provenance::Stripped => return body,
        (BodyOwner::Function(id), Content::Function(Function { statements: Some(all), .. })) => (&model[id].name, all),
        (BodyOwner::State(id), Content::StateCode(all)) => (&model[id].name, all),
        _ => return body,
    };
    let class = &model[class];
    for statement in statements.iter_mut().filter(|statement| matches!(statement.kind, StatementKind::Assert(_))) {
        let message = format!("`{}.{name}` cannot run, because {}.u has no source for it", class.name, class.package);
        statement.kind = StatementKind::Fail(message);
    }
    body
}

/// The engine's editor makes no larger array, and a damaged package could ask for any size.
const MAX_INDEX: u32 = 1 << 20;

struct Reader<'a> {
    paths: Paths<'a>,
    library: &'a Library,
    class: ClassId,
    /// In the order of those of `defaults`.
    subobjects: indexmap::IndexSet<Reference>,
    defaults: Defaults,
}

impl Reader<'_> {
    fn read(&mut self, object: &Reference, base: Base) -> usc_unreal::Result<()> {
        self.entries(Holder::Owner, object, base)?;
        // Reading one may find more.
        let mut index = 0;
        while let Some(subobject) = self.subobjects.get_index(index).cloned() {
            self.entries(Holder::Subobject(index), &subobject, Base::Object(self.defaults.subobjects[index].class))?;
            index += 1;
        }
        Ok(())
    }

    fn tags_of(&mut self, object: &Reference) -> usc_unreal::Result<Vec<Tag>> {
        let Some((file, row)) = self.library.find(object) else { return Ok(Vec::new()) };
        Ok(match self.library.read(file, row)?.body {
            Saved::Field(Field { kind: FieldKind::Class(.., class), .. }) => {
                for (_, component) in &class.components {
                    self.own_subobject(component);
                }
                let has_object = !class.default_object.is_none() && !class.default_object.is_core("Class");
                if has_object { self.tags_of(&class.default_object)? } else { class.defaults }
            }
            Saved::Field(Field { kind: FieldKind::Struct(_, tags), .. }) => tags,
            Saved::Instance(instance) => instance.tags,
            _ => Vec::new(),
        })
    }

    fn entries(&mut self, holder: Holder, object: &Reference, base: Base) -> usc_unreal::Result<()> {
        for tag in self.tags_of(object)? {
            if let Some((property, value)) = self.member(holder, base, &tag) {
                self.defaults.entries.push(DefaultEntry { holder, path: vec![property], change: Change::Set(value) });
            }
        }
        Ok(())
    }

    fn field(&self, owner: Base, name: &str) -> Option<FieldId> {
        let model = self.paths.model;
        let of_delegate = name.strip_prefix("__").and_then(|name| name.strip_suffix("__Delegate"));
        let symbol = model.symbols.get(of_delegate.unwrap_or(name))?;
        match owner {
            Base::Struct(id) => model.struct_member(id, symbol),
            Base::Object(class) => match model.scopes.variables.get(class, symbol)? {
                Variable::Field(field) => Some(field),
                _ => None,
            },
            _ => None,
        }
    }

    /// As the engine does, it passes over a tag that fits no variable.
    fn member(&mut self, holder: Holder, owner: Base, tag: &Tag) -> Option<(Property, DefaultValue)> {
        let field = self.field(owner, &tag.name)?;
        let ty = self.paths.model[field].ty.known()?;
        let (index, ty) = match ty.shape {
            Shape::Fixed(length) if tag.index < length.min(MAX_INDEX) => {
                (Some(Index::Number(tag.index as i32)), Type::of(ty.base))
            }
            _ if tag.index > 0 => return None,
            _ => (None, ty),
        };
        Some((Property { field, index, span: Span::default() }, self.value(holder, ty, &tag.value)?))
    }

    fn value(&mut self, holder: Holder, ty: Type, value: &Value) -> Option<DefaultValue> {
        let model = self.paths.model;
        let scalar = |scalar| DefaultKind::Literal(Literal::Constant(Constant::bare(&model.table, scalar)));
        let kind = match (value, ty.single()) {
            (Value::Array(items), None) => {
                DefaultKind::Array(items.iter().map(|item| self.value(holder, Type::of(ty.base), item)).collect())
            }
            (Value::Struct { members, .. }, Some(base @ Base::Struct(_))) => {
                DefaultKind::Struct(members.iter().filter_map(|tag| self.member(holder, base, tag)).collect())
            }
            (Value::Byte(byte), Some(Base::Byte | Base::Enum(_))) => scalar(Scalar::Byte(*byte)),
            (Value::Enum { value, .. }, Some(Base::Enum(id))) => {
                DefaultKind::Literal(Literal::EnumValue(id, model[id].value(value)?))
            }
            (Value::Bool(truth), Some(Base::Bool)) => scalar(Scalar::Bool(*truth)),
            (Value::Int(int), Some(Base::Int)) => scalar(Scalar::Int(*int)),
            (Value::Float(float), Some(Base::Float)) => scalar(Scalar::Float(*float)),
            (Value::Name(name), Some(Base::Name)) => scalar(Scalar::Name(name.to_string())),
            (Value::String(text), Some(Base::String)) => scalar(Scalar::String(text.clone())),
            (Value::Object(object) | Value::Interface(object), Some(base @ (Base::Object(_) | Base::Class(_)))) => {
                self.object(object, base)?
            }
            (Value::Delegate(_, function), Some(Base::Delegate(_))) if function.is_none() => DefaultKind::Zero,
            (Value::Delegate(object, function), Some(Base::Delegate(signature))) => {
                let named = self.own_subobject(object).map(Holder::Subobject);
                let symbol = model.symbols.get(function)?;
                [named, Some(Holder::Owner), Some(holder)].into_iter().flatten().find_map(|holder| {
                    let function = model.find_function(self.class_of(holder), None, symbol)?;
                    let fits = model[function].fits_in_delegate() && model.same_signature(function, signature);
                    fits.then_some(DefaultKind::Delegate { object: ObjectRef::Own(holder), function })
                })?
            }
            _ => return None,
        };
        Some(DefaultValue { kind, span: Span::default() })
    }

    fn class_of(&self, holder: Holder) -> ClassId {
        match holder {
            Holder::Owner => self.class,
            Holder::Subobject(index) => self.defaults.subobjects[index].class,
        }
    }

    fn object(&mut self, object: &Reference, wanted: Base) -> Option<DefaultKind> {
        let model = self.paths.model;
        if object.is_none() {
            return Some(DefaultKind::Zero);
        }
        if object.is_core("Class") {
            let class = self.paths.find_class(object.package_name(), object.name())?;
            return model
                .cost_unchanged(Base::Class(class), wanted)
                .map(|_| DefaultKind::Literal(Literal::Class(class)));
        }
        let Base::Object(declared) = wanted else { return None };
        let class = self.paths.class_of(object).unwrap_or(declared);
        model.cost_unchanged(Base::Object(class), wanted)?;
        Some(match self.own_subobject(object) {
            Some(index) => DefaultKind::Object(ObjectRef::Own(Holder::Subobject(index))),
            None => DefaultKind::Literal(Literal::Asset(class, object.to_string())),
        })
    }

    /// Its number, if this class's defaults make it.
    fn own_subobject(&mut self, object: &Reference) -> Option<usize> {
        class_with_subobject(object).filter(|class| *class == self.paths.class(self.class))?;
        let class = self.paths.class_of(object).filter(|_| !object.class_package().is("Core"))?;
        let outer = self.own_subobject(object.outer()).map_or(Holder::Owner, Holder::Subobject);
        let (index, is_new) = self.subobjects.insert_full(object.clone());
        if is_new {
            self.defaults.subobjects.push(Subobject {
                name: object.name().to_string(),
                class,
                outer,
                span: Span::default(),
            });
        }
        Some(index)
    }
}
