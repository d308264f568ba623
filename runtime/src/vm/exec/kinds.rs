//! A package's constant kinds, bound to the host's.

use super::Machine;
use crate::constant::{
    ConstantKind, ConstantTable, Handler, HostHandler, PureHandler, Value, base_of, component_texts, handler_of,
    make_payload,
};
use crate::error::{Result, ScriptError};
use crate::package::{Base, KindUse, Owner, ScriptHandler, Shape, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::shape::CallPlan;
use crate::vm::parts::Term;
use std::sync::Arc;

/// For an argument that no variable can hold, such as bytes.
const NO_TYPE: Type = Type { base: Base::Byte, shape: Shape::Fixed(0) };

/// A function of the host that is the handler of a kind.
pub(in crate::vm) struct KindFunction {
    /// Matches its Rust types with those of the arguments and of the value.
    pub plan: Box<Planner>,
    /// Whether it runs at each evaluation, and not once at load.
    pub asks_host: bool,
    pub body: Box<Body>,
}

type Body = dyn Fn(&mut KindCall) -> Result<()> + Send + Sync;
type Planner = dyn Fn(&Schema, &[Type], Type) -> Option<CallPlan> + Send + Sync;

/// One call of a [`KindFunction`].
pub struct KindCall<'a> {
    pub(in crate::vm) machine: Machine<'a>,
    pub(in crate::vm) kind: &'a Kind,
    pub(in crate::vm) plan: &'a CallPlan,
    pub(in crate::vm) arguments: &'a [Term],
    /// What the function has given.
    pub(in crate::vm) value: Term,
}

/// What makes the value of a literal.
pub(super) enum Maker {
    /// Each argument fills the member of its name, or the only one is the value.
    Members,
    Pure(Arc<PureHandler>),
    Host(Arc<HostHandler>),
    Script(ScriptHandler),
    Function(Arc<KindFunction>, CallPlan),
}

pub(in crate::vm) struct Kind {
    pub keyword: String,
    pub ty: Type,
    /// The names and types of the arguments. A component that repeats is one array.
    pub parameters: Vec<(String, Type)>,
    repeats: bool,
    is_parsed: bool,
    /// The host's row, if it has the package's layout.
    row: Option<ConstantKind>,
    pub(super) maker: Maker,
}

impl Kind {
    /// A package's opcodes are its own, so only the name and the layout have to agree.
    pub fn bind(schema: &Schema, used: &KindUse, table: &ConstantTable) -> Result<Kind, String> {
        let keyword = &used.keyword;
        let signature = used.signature.as_ref();
        let parameters = parameters_of(used);
        let own = table.by_keyword(keyword);
        let row = own.filter(|row| row.layout() == used.layout);
        let maker = match (signature.and_then(|it| it.handler), row.map(handler_of)) {
            (Some(handler), _) => schema
                .hierarchy
                .descends(handler.class, schema.package[handler.function].class)
                .then_some(Maker::Script(handler)),
            _ if used.portable => Some(Maker::Members),
            (_, None | Some(Some(Handler::Script(_)))) => None,
            (_, Some(None)) => Some(Maker::Members),
            (_, Some(Some(Handler::Pure(handler)))) => Some(Maker::Pure(Arc::clone(handler))),
            (_, Some(Some(Handler::Host(handler)))) => Some(Maker::Host(Arc::clone(handler))),
            (_, Some(Some(Handler::Function(function)))) => {
                let function = Arc::clone(function).downcast::<KindFunction>().expect("only a registry sets one");
                let types = Vec::from_iter(parameters.iter().map(|&(_, ty)| ty));
                (function.plan)(schema, &types, used.ty).map(|plan| Maker::Function(function, plan))
            }
        };
        Ok(Kind {
            maker: maker.ok_or_else(|| mismatch(schema, used, own))?,
            keyword: keyword.clone(),
            ty: used.ty,
            parameters,
            repeats: signature.is_some_and(|it| it.repeats),
            is_parsed: signature.is_some_and(|it| it.is_parsed),
            row: row.cloned(),
        })
    }

    pub(super) fn asks_host(&self) -> bool {
        match &self.maker {
            Maker::Host(_) => true,
            Maker::Function(function, _) => function.asks_host,
            Maker::Members | Maker::Pure(_) | Maker::Script(_) => false,
        }
    }

    /// What the compiler would have made of these components.
    pub(super) fn parse(&self, components: Vec<Term>) -> Result<Vec<Term>> {
        if !self.is_parsed {
            return Ok(components);
        }
        let row = self.row.as_ref().ok_or_else(|| ScriptError::new("this host does not have the kind's parse step"))?;
        let components = scalars(&components)?;
        if !components.iter().map(Scalar::ty).eq(row.components().iter().map(|it| it.ty())) {
            return Err(ScriptError::new("this host's kind has other components"));
        }
        let payload = make_payload(row, components).map_err(ScriptError::new)?;
        Ok(payload.into_iter().map(Term::Scalar).collect())
    }

    /// One for each parameter, but for optional ones that are left out.
    pub(super) fn gather(&self, arguments: &[Term]) -> Vec<Term> {
        let singles = self.parameters.len().saturating_sub(self.repeats.into());
        let (first, rest) = arguments.split_at(singles.min(arguments.len()));
        let repeated = (self.repeats && first.len() == singles).then(|| Term::Array(rest.to_vec()));
        first.iter().cloned().chain(repeated).take(self.parameters.len()).collect()
    }

    /// The value, unless that takes a VM.
    pub(super) fn apply_alone(&self, schema: &Schema, arguments: &[Term]) -> Result<Option<Term>> {
        match &self.maker {
            Maker::Members => self.fill_members(schema, self.gather(arguments)).map(Some),
            Maker::Pure(handler) => self.term_of(schema, handler(&scalars(arguments)?)).map(Some),
            Maker::Host(_) | Maker::Script(_) | Maker::Function(..) => Ok(None),
        }
    }

    fn fill_members(&self, schema: &Schema, mut arguments: Vec<Term>) -> Result<Term> {
        let fits = |&(_, ty): &(String, Type), wanted| schema.stands_for(ty, wanted);
        let value = match (self.ty.single(), &self.parameters[..]) {
            (_, [only]) if fits(only, self.ty) => arguments.pop(),
            (Some(Base::Struct(id)), parameters) => {
                let member = |(parameter, argument): (&(String, Type), Term)| {
                    let field = schema.field_named(Owner::Struct(id), &parameter.0)?;
                    fits(parameter, schema.package[field].ty).then_some((field, argument))
                };
                parameters.iter().zip(arguments).map(member).collect::<Option<_>>().map(Term::Struct)
            }
            _ => None,
        };
        value.ok_or_else(|| ScriptError::new(format!("its parts make no {}", schema.package.type_name(self.ty))))
    }

    /// What a handler of scalars gave.
    pub(super) fn term_of(&self, schema: &Schema, outcome: Result<Value, String>) -> Result<Term> {
        let value = outcome.map_err(ScriptError::new)?;
        typed_term(schema, &value, self.ty).ok_or_else(|| {
            ScriptError::new(format!("the handler gives {value:?}, which is no {}", schema.package.type_name(self.ty)))
        })
    }
}

fn parameters_of(used: &KindUse) -> Vec<(String, Type)> {
    let Some(signature) = used.signature.as_ref().filter(|it| !it.is_parsed) else {
        let parts = used.layout.iter().map(|part| (part.name(), base_of(part.ty()).map_or(NO_TYPE, Type::of)));
        return parts.map(|(name, ty)| (name.to_owned(), ty)).collect();
    };
    let mut parameters = Vec::from_iter(signature.components.iter().map(|it| (it.name.clone(), it.ty)));
    if let Some((_, ty)) = parameters.last_mut().filter(|_| signature.repeats) {
        *ty = ty.array_of().unwrap_or(NO_TYPE);
    }
    parameters
}

fn mismatch(schema: &Schema, used: &KindUse, own: Option<&ConstantKind>) -> String {
    fn listed(parts: &[impl ToString]) -> String {
        Vec::from_iter(parts.iter().map(ToString::to_string)).join(", ")
    }
    let keyword = &used.keyword;
    let Some(own) = own else {
        return format!("the package uses the constant kind `{keyword}`, which this host does not have");
    };
    if !own.layout().is_empty() && !used.layout.is_empty() && own.layout() != used.layout {
        let (theirs, ours) = (listed(&used.layout), listed(own.layout()));
        return format!(
            "the package's constant kind `{keyword}` has the layout ({theirs}), but this host's has ({ours})"
        );
    }
    let type_name = |ty| schema.package.type_name(ty);
    let theirs = used.signature.as_ref().map_or(listed(&used.layout), |it| listed(&it.components_text(type_name)));
    let theirs = format!("{} {keyword}({theirs})", type_name(used.ty));
    let ours = format!("{} {keyword}({})", own.script_type(), listed(&component_texts(own)));
    let hint = if theirs.eq_ignore_ascii_case(&ours) { ", where a struct or an enum has other members" } else { "" };
    format!("the package's constant kind is `{theirs}`, but this host's is `{ours}`{hint}")
}

pub(super) fn scalars(terms: &[Term]) -> Result<Vec<Scalar>> {
    let scalar = |term: &Term| match term {
        Term::Scalar(scalar) => Ok(scalar.clone()),
        _ => Err(ScriptError::new("a component is no scalar")),
    };
    terms.iter().map(scalar).collect()
}

/// `None` if the value does not have the type.
fn typed_term(schema: &Schema, value: &Value, ty: Type) -> Option<Term> {
    match (value, ty.shape, ty.erased().base) {
        (Value::Scalar(scalar), Shape::Single, base) if base_of(scalar.ty()) == Some(base) => {
            Some(Term::Scalar(scalar.clone()))
        }
        (Value::Struct(members), Shape::Single, Base::Struct(id)) => {
            let member = |(name, member): &(String, Value)| {
                let field = schema.field_named(Owner::Struct(id), name)?;
                Some((field, typed_term(schema, member, schema.package[field].ty)?))
            };
            members.iter().map(member).collect::<Option<_>>().map(Term::Struct)
        }
        (Value::Map(entries), Shape::Single, Base::Map(map)) => {
            let parts = entries.iter().flat_map(|(key, value)| [(key, map.key()), (value, map.value())]);
            parts.map(|(part, ty)| typed_term(schema, part, ty)).collect::<Option<_>>().map(Term::Map)
        }
        (Value::Array(elements), Shape::Fixed(length), _) if elements.len() > length as usize => None,
        (Value::Array(elements), ..) => {
            let element = ty.element()?;
            elements.iter().map(|it| typed_term(schema, it, element)).collect::<Option<_>>().map(Term::Array)
        }
        _ => None,
    }
}
