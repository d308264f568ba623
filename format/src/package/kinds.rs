//! What a package says about its constant kinds.

use super::{ClassId, FunctionId, Type};
use crate::error::FormatError;
use crate::scalar::Component;
use crate::wire::{Wire, unknown_tag, wire_struct};

/// A constant kind: enough to decode it, and to tell whether a host's is the same.
#[derive(Clone, Debug, PartialEq)]
pub struct KindUse {
    /// The word that starts the literal.
    pub keyword: String,
    /// The byte that starts the literal in bytecode.
    pub opcode: u8,
    /// The name in dumps.
    pub mnemonic: String,
    /// The type of its value.
    pub ty: Type,
    /// The parts of the payload, in the order of their bytes.
    pub layout: Vec<Component>,
    /// Whether a host need not know the kind.
    pub portable: bool,
    /// A kind with its own syntax, such as `int`, has none. Nor has any in a package of format 1.
    pub signature: Option<KindSignature>,
}

/// What stands between a literal's parentheses, and what becomes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct KindSignature {
    /// In the order in which they are written.
    pub components: Vec<KindComponent>,
    /// How many of them cannot be left out.
    pub required: u32,
    /// Whether any number of values stand for the last, and make an array.
    pub repeats: bool,
    /// Whether a parse step turns them into the payload.
    pub is_parsed: bool,
    /// The script function that takes them.
    pub handler: Option<ScriptHandler>,
}
wire_struct!(KindSignature { components, required, repeats, is_parsed, handler });

/// One component.
#[derive(Clone, Debug, PartialEq)]
pub struct KindComponent {
    /// For error messages, and the struct member to fill.
    pub name: String,
    /// For one that repeats, that of each value.
    pub ty: Type,
}
wire_struct!(KindComponent { name, ty });

/// A static function, and the class that it is called on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptHandler {
    /// It declares or inherits the function.
    pub class: ClassId,
    /// Its parameters are the components.
    pub function: FunctionId,
}
wire_struct!(ScriptHandler { class, function });

/// A `const`. It is all text, so that it ties a mod to nothing of its game.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedConstant {
    /// The name of the class that declares it.
    pub class: String,
    /// As it is declared.
    pub name: String,
    /// As a settings file would have it.
    pub value: String,
}
wire_struct!(NamedConstant { class, name, value });

impl KindSignature {
    /// The component that the value at this position is for.
    pub fn component(&self, position: usize) -> Option<&KindComponent> {
        self.components.get(position).or(self.components.last().filter(|_| self.repeats))
    }

    /// Whether a literal can have so many values.
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required as usize && count.checked_sub(1).is_none_or(|last| self.component(last).is_some())
    }

    /// Such as `bool bLoops, Vector2D... Points`.
    pub fn components_text(&self, type_name: impl Fn(Type) -> String) -> Vec<String> {
        Vec::from_iter(self.components.iter().enumerate().map(|(at, KindComponent { name, ty })| {
            match (self.repeats && at + 1 == self.components.len(), at < self.required as usize) {
                (true, _) => format!("{}... {name}", type_name(*ty)),
                (false, true) => format!("{} {name}", type_name(*ty)),
                (false, false) => format!("optional {} {name}", type_name(*ty)),
            }
        }))
    }

    /// Why a literal cannot have so many values, if it cannot.
    pub fn count_problem(&self, keyword: &str, count: usize, type_name: impl Fn(Type) -> String) -> Option<String> {
        let most = self.components.len();
        (!self.takes(count)).then(|| match self.components_text(type_name).get(count) {
            Some(missing) => format!("this `{keyword}` lacks the component `{missing}`"),
            None => format!("`{keyword}` has {most} component{}, not {count}", if most == 1 { "" } else { "s" }),
        })
    }
}

const PORTABLE: u8 = 1;
const HAS_SIGNATURE: u8 = 2;

/// Format 1 had a bool in place of the flags, so its bytes read as they are.
impl Wire for KindUse {
    fn put(&self, out: &mut Vec<u8>) {
        self.keyword.put(out);
        self.opcode.put(out);
        self.mnemonic.put(out);
        self.ty.put(out);
        self.layout.put(out);
        out.push(if self.portable { PORTABLE } else { 0 } | self.signature.as_ref().map_or(0, |_| HAS_SIGNATURE));
        if let Some(signature) = &self.signature {
            signature.put(out);
        }
    }

    fn get(input: &mut &[u8]) -> Result<KindUse, FormatError> {
        let keyword = Wire::get(input)?;
        let opcode = Wire::get(input)?;
        let mnemonic = Wire::get(input)?;
        let ty = Wire::get(input)?;
        let layout = Wire::get(input)?;
        let flags = u8::get(input)?;
        if flags & !(PORTABLE | HAS_SIGNATURE) != 0 {
            return Err(unknown_tag("flag of a constant kind", flags));
        }
        let signature = (flags & HAS_SIGNATURE != 0).then(|| Wire::get(input)).transpose()?;
        Ok(KindUse { keyword, opcode, mnemonic, ty, layout, portable: flags & PORTABLE != 0, signature })
    }
}
