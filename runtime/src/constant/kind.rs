//! One row of the constant table.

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
}

type ParseStep = dyn Fn(&[Scalar]) -> Result<Vec<Scalar>, String> + Send + Sync;
type PureHandler = dyn Fn(&[Scalar]) -> Result<Value, String> + Send + Sync;

pub(crate) type HostHandler = dyn Fn(Option<&mut (dyn Any + Send)>, &[Scalar]) -> Result<Value, String> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Handler {
    Pure(Arc<PureHandler>),
    Host(Arc<HostHandler>),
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
    constructor: Option<String>,
    portable: bool,
    parse_step: Option<Arc<ParseStep>>,
    pub(crate) handler: Option<Handler>,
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
        let bare_type = script_type.rsplit('.').next().unwrap_or_default();
        let mut mnemonic = format!("{bare_type}Const");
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
            constructor: None,
            portable: false,
            parse_step: None,
            handler: None,
        }
    }

    /// Sets the name in dumps, which is otherwise the type's name and `Const`.
    pub fn with_mnemonic(mut self, mnemonic: &str) -> ConstantKind {
        self.mnemonic = mnemonic.to_owned();
        self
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
        self.with_fallible_handler(move |payload| Ok(handler(payload)))
    }

    /// As [`with_handler`](Self::with_handler). An `Err` refuses the package.
    #[doc(hidden)]
    pub fn with_fallible_handler(
        mut self,
        handler: impl Fn(&[Scalar]) -> Result<Value, String> + Send + Sync + 'static,
    ) -> ConstantKind {
        self.handler = Some(Handler::Pure(Arc::new(handler)));
        self
    }

    /// Sets a handler that runs at each evaluation, with the [game's state](crate::Registry::state). An `Err` is a script error.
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

    /// The literal's type as a script names it, such as `int`, `Vector` or `Palette.Swatch`.
    pub fn script_type(&self) -> &str {
        &self.script_type
    }

    /// What goes between the parentheses.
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

    /// Whether the payload's parts must match members of the script type, because no handler stands between them.
    #[doc(hidden)]
    pub fn fills_members(&self) -> bool {
        self.handler.is_none()
    }

    /// Whether the kind is all data, so that a compiler that never registered it can still write its literals.
    #[doc(hidden)]
    pub fn needs_no_host(&self) -> bool {
        self.portable && self.fills_members() && self.parse_step.is_none()
    }

    /// The payload for these components, or why they are refused.
    #[doc(hidden)]
    pub fn payload(&self, components: Vec<Scalar>) -> Result<Vec<Scalar>, String> {
        let payload = match &self.parse_step {
            Some(step) => step(&components)?,
            None => components,
        };
        if !payload.iter().map(Scalar::ty).eq(self.layout.iter().map(Component::ty)) {
            return Err(format!("the payload of `{}` does not have the layout that it registered", self.keyword));
        }
        Ok(payload)
    }

    /// The entry for a package in which the script type resolved to `ty`.
    #[doc(hidden)]
    pub fn describe(&self, ty: Type) -> KindUse {
        KindUse {
            keyword: self.keyword.clone(),
            opcode: self.opcode,
            mnemonic: self.mnemonic.clone(),
            ty,
            layout: self.layout.clone(),
            portable: self.portable && self.fills_members(),
        }
    }
}

impl fmt::Debug for ConstantKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ConstantKind({}, 0x{:02X})", self.keyword, self.opcode)
    }
}
