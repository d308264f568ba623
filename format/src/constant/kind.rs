//! One row of the constant table.

use super::{ComponentText, RegisterError, register_error};
use crate::package::{KindUse, Type};
use crate::scalar::{Component, Scalar, ScalarType};
use std::any::{Any, type_name};
use std::fmt;
use std::sync::Arc;

/// What a constant's handler gives to the script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, bool, string or name.
    Scalar(Scalar),
    /// A struct, by member name. Members that are left out are zero.
    Struct(Vec<(String, Value)>),
    /// A dynamic array, or the first elements of a static one.
    Array(Vec<Value>),
    /// Keys with their values.
    Map(Vec<(Value, Value)>),
}

type ParseStep = dyn Fn(&[Scalar]) -> Result<Vec<Scalar>, String> + Send + Sync;

/// It gets the payload.
pub type PureHandler = dyn Fn(&[Scalar]) -> Result<Value, String> + Send + Sync;

/// It gets the VM's state, if there is one, and the payload.
pub type HostHandler = dyn Fn(Option<&mut (dyn Any + Send)>, &[Scalar]) -> Result<Value, String> + Send + Sync;

/// The step from a literal's payload to its value.
#[derive(Clone)]
pub enum Handler {
    /// It runs at load, once for each distinct payload.
    Pure(Arc<PureHandler>),
    /// It runs at each evaluation.
    Host(Arc<HostHandler>),
    /// A static script function, as `Class.Function`.
    Script(String),
    /// A function of the host whose parameters are the components. Only the runtime knows its type.
    Function(Arc<dyn Any + Send + Sync>),
}

impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Value {
        Value::Scalar(scalar)
    }
}

/// A kind of literal: its keyword, components, opcode, serializer and handler.
///
/// ```
/// use usc_runtime::{ConstantKind, ConstantTable, ScalarType::Float};
///
/// let mut table = ConstantTable::new();
/// table.register(ConstantKind::new("span", 0xC0, "Vector2D", &[("X", Float), ("Y", Float)]))?;
/// # Ok::<(), usc_runtime::RegisterError>(())
/// ```
#[derive(Clone)]
pub struct ConstantKind {
    keyword: String,
    opcode: u8,
    mnemonic: String,
    script_type: String,
    components: Vec<Component>,
    layout: Vec<Component>,
    /// All the components, if one of them is no scalar. The two lists above are then empty.
    composed: Vec<ComponentText>,
    constructor: Option<String>,
    engine_opcode: Option<u8>,
    portable: bool,
    parse_step: Option<Arc<ParseStep>>,
    handler: Option<Handler>,
}

fn components_of(parts: &[(&str, ScalarType)]) -> Vec<Component> {
    parts.iter().map(|&(name, ty)| Component::new(name, ty)).collect()
}

impl ConstantKind {
    /// A kind that is written `keyword(components)` and has the script type `script_type`.
    ///
    /// Unless changed, the payload is the components, serialized in order, and the handler stores each one in the
    /// struct member of its name. A type that is no struct takes the one component as it is.
    pub fn new(keyword: &str, opcode: u8, script_type: &str, components: &[(&str, ScalarType)]) -> ConstantKind {
        let is_named = !script_type.is_empty() && !script_type.contains('<');
        let stem = script_type.rsplit('.').next().filter(|_| is_named).unwrap_or(keyword);
        let mut mnemonic = format!("{stem}Const");
        if let Some(initial) = mnemonic.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        ConstantKind {
            keyword: keyword.to_owned(),
            opcode,
            mnemonic,
            script_type: script_type.to_owned(),
            components: components_of(components),
            layout: components_of(components),
            composed: Vec::new(),
            constructor: None,
            engine_opcode: None,
            portable: false,
            parse_step: None,
            handler: None,
        }
    }

    /// As [`new`](Self::new), for components of any type. They are listed as in `EElement Element, Vector... Points`,
    /// where the last one repeats.
    ///
    /// ```
    /// use usc_runtime::{ConstantKind, ConstantTable};
    ///
    /// let route = ConstantKind::composed("route", 0xC0, "Path", "bool bLoops, Vector2D... Points")?;
    /// ConstantTable::new().register(route)?;
    /// # Ok::<(), usc_runtime::RegisterError>(())
    /// ```
    pub fn composed(
        keyword: &str,
        opcode: u8,
        script_type: &str,
        components: &str,
    ) -> Result<ConstantKind, RegisterError> {
        let components = ComponentText::list(components).map_err(|problem| register_error(keyword, &problem))?;
        Ok(of_components(keyword, opcode, script_type, components))
    }

    /// A kind whose handler is a static script function, named as in `Clock.Millis`.
    ///
    /// The function's parameters are the components, and its result is the value. Any runtime loads a package with it.
    pub fn scripted(keyword: &str, opcode: u8, function: &str) -> ConstantKind {
        let handler = Some(Handler::Script(function.to_owned()));
        ConstantKind { handler, ..ConstantKind::new(keyword, opcode, "", &[]) }
    }

    /// Sets the name in dumps, which is otherwise the type's name and `Const`.
    pub fn with_mnemonic(mut self, mnemonic: &str) -> ConstantKind {
        self.mnemonic = mnemonic.to_owned();
        self
    }

    /// Says that the real engine, or a studio's own, has this opcode for the kind, followed by the payload.
    ///
    /// Without one, `usc make` refuses the literal.
    pub fn with_engine_opcode(mut self, opcode: u8) -> ConstantKind {
        self.engine_opcode = Some(opcode);
        self
    }

    /// The opcode that `usc make` writes.
    pub fn engine_opcode(&self) -> Option<u8> {
        self.engine_opcode
    }

    /// Names the call that builds the same value from variables, such as `vect2d(x, y)`, for error messages.
    pub fn with_constructor(mut self, call: &str) -> ConstantKind {
        self.constructor = Some(call.to_owned());
        self
    }

    /// Adds a compile-time step from the components to a payload with another layout. An `Err` is a compile error.
    pub fn with_parse_step(
        mut self,
        layout: &[(&str, ScalarType)],
        step: impl Fn(&[Scalar]) -> Result<Vec<Scalar>, String> + Send + Sync + 'static,
    ) -> ConstantKind {
        self.layout = components_of(layout);
        self.parse_step = Some(Arc::new(step));
        self
    }

    /// Sets the handler from payload to value. It runs when a package loads, once for each distinct payload.
    pub fn with_handler(self, handler: impl Fn(&[Scalar]) -> Value + Send + Sync + 'static) -> ConstantKind {
        with_fallible_handler(self, move |payload| Ok(handler(payload)))
    }

    /// Sets a handler that runs at each evaluation, with the state that `Registry::state` names. An `Err` is a script error.
    ///
    /// ```
    /// use usc_runtime::{ConstantKind, Scalar, ScalarType};
    ///
    /// struct Game {
    ///     difficulty: f32,
    /// }
    ///
    /// ConstantKind::new("scaled", 0xC1, "float", &[("Base", ScalarType::Float)]).with_host_handler(|game: &mut Game, payload| {
    ///     let [Scalar::Float(base)] = payload else { unreachable!() };
    ///     Ok(Scalar::Float(base * game.difficulty).into())
    /// });
    /// ```
    pub fn with_host_handler<State: Any>(
        mut self,
        handler: impl Fn(&mut State, &[Scalar]) -> Result<Value, String> + Send + Sync + 'static,
    ) -> ConstantKind {
        self.handler = Some(Handler::Host(Arc::new(move |state, payload| {
            let state = state.and_then(|state| state.downcast_mut());
            handler(state.ok_or_else(|| format!("the VM's state is no {}", type_name::<State>()))?, payload)
        })));
        self
    }

    /// Lets a host that never registered the kind load packages that use it. A kind with a handler is never portable.
    pub fn portable(mut self) -> ConstantKind {
        self.portable = true;
        self
    }

    /// The word that starts the literal.
    pub fn keyword(&self) -> &str {
        &self.keyword
    }

    /// The byte that starts the literal in bytecode.
    pub fn opcode(&self) -> u8 {
        self.opcode
    }

    /// The name in dumps.
    pub fn mnemonic(&self) -> &str {
        &self.mnemonic
    }

    /// The literal's type as a script names it, such as `int`, `Vector` or `Palette.Swatch`. It is empty where a script
    /// function gives the value.
    pub fn script_type(&self) -> &str {
        &self.script_type
    }

    /// What goes between the parentheses. It is empty unless all of that is scalars.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// The parts of the payload, in the order of their bytes.
    pub fn layout(&self) -> &[Component] {
        &self.layout
    }

    /// The call that builds the same value from variables.
    pub fn constructor(&self) -> Option<&str> {
        self.constructor.as_deref()
    }
}

impl fmt::Debug for ConstantKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ConstantKind({}, 0x{:02X})", self.keyword, self.opcode)
    }
}

/// As [`ConstantKind::with_handler`], but an `Err` refuses the package.
pub fn with_fallible_handler(
    mut kind: ConstantKind,
    handler: impl Fn(&[Scalar]) -> Result<Value, String> + Send + Sync + 'static,
) -> ConstantKind {
    kind.handler = Some(Handler::Pure(Arc::new(handler)));
    kind
}

/// With no handler, each part of the payload fills the member of its name in the script type.
pub fn handler_of(kind: &ConstantKind) -> Option<&Handler> {
    kind.handler.as_ref()
}

/// As [`ConstantKind::composed`].
pub fn of_components(keyword: &str, opcode: u8, script_type: &str, components: Vec<ComponentText>) -> ConstantKind {
    let scalars: Option<Vec<_>> = components.iter().map(|it| Some((it.name.as_str(), it.scalar()?))).collect();
    match scalars {
        Some(scalars) => ConstantKind::new(keyword, opcode, script_type, &scalars),
        None => ConstantKind { composed: components, ..ConstantKind::new(keyword, opcode, script_type, &[]) },
    }
}

/// Sets a [`Handler::Function`].
pub fn with_function(kind: ConstantKind, function: Arc<dyn Any + Send + Sync>) -> ConstantKind {
    ConstantKind { handler: Some(Handler::Function(function)), ..kind }
}

/// The components of any kind but one whose handler is a script function.
pub fn component_texts(kind: &ConstantKind) -> Vec<ComponentText> {
    let text = |it: &Component| ComponentText { ty: it.ty().to_string(), name: it.name().to_owned(), repeats: false };
    kind.components.iter().map(text).chain(kind.composed.iter().cloned()).collect()
}

/// Whether the row alone says that the components are scalars, and so can be packed into a payload.
pub fn is_packed(kind: &ConstantKind) -> bool {
    kind.composed.is_empty() && !matches!(kind.handler, Some(Handler::Script(_)))
}

/// Whether the payload differs from the components.
pub fn has_parse_step(kind: &ConstantKind) -> bool {
    kind.parse_step.is_some()
}

/// Whether a package has all that it takes to evaluate the kind's literals.
pub fn is_portable(kind: &ConstantKind) -> bool {
    match kind.handler {
        None => kind.portable,
        Some(ref handler) => matches!(handler, Handler::Script(_)),
    }
}

/// The payload for these components, or why they are refused.
pub fn make_payload(kind: &ConstantKind, components: Vec<Scalar>) -> Result<Vec<Scalar>, String> {
    let payload = match &kind.parse_step {
        Some(step) => step(&components)?,
        None => components,
    };
    if !payload.iter().map(Scalar::ty).eq(kind.layout.iter().map(Component::ty)) {
        return Err(format!("the payload of `{}` does not have the layout that it registered", kind.keyword));
    }
    Ok(payload)
}

impl KindUse {
    /// The entry for a package in which the kind's script type resolved to `ty`.
    pub fn new(kind: &ConstantKind, ty: Type) -> KindUse {
        KindUse {
            keyword: kind.keyword.clone(),
            opcode: kind.opcode,
            mnemonic: kind.mnemonic.clone(),
            ty,
            layout: kind.layout.clone(),
            portable: is_portable(kind),
            signature: None,
        }
    }
}
