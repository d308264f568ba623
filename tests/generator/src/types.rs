//! The types, variables and signatures of a generated program.

use super::Dialect;
use fastrand::Rng;
use std::fmt;

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    /// An index into `SIMPLE`.
    Simple(usize),
    Struct(usize),
    Array(Box<Type>),
    /// Its keys and its values.
    Map(Box<Type>, Box<Type>),
}

/// Each type's word in a form, its name in a script, and its value in a block of defaults.
const SIMPLE: [(&str, &str, &str); 16] = [
    ("int", "int", "7"),
    ("float", "float", "2.5"),
    ("bool", "bool", "True"),
    ("string", "string", "\"seven\""),
    ("byte", "byte", "200"),
    ("vector", "Vector", "(X=1,Z=-2)"),
    ("rotator", "Rotator", "(Yaw=9000)"),
    ("enum", "EMood", "MOOD_Wary"),
    ("name", "name", "Apple"),
    ("object", "Root", "None"),
    ("leaf", "Leaf", "None"),
    ("class", "class<Root>", "class'Middle'"),
    ("face", "Face", "None"),
    ("delegate", "delegate<Root.Handler>", "None"),
    ("long", "int64", "-5000000000"),
    ("double", "double", "0.1"),
];

/// This many of the first in `SIMPLE` are the ones that gameplay code uses most.
const COMMON: usize = 4;
/// This many are in UE1.
const IN_UE1: usize = 12;
const IN_UE3: usize = 14;
const KEYS: [&str; 10] = ["int", "string", "name", "long", "rotator", "enum", "object", "byte", "class", "bool"];

impl Type {
    pub fn called(word: &str) -> Type {
        Type::Simple(SIMPLE.iter().position(|simple| simple.0 == word).unwrap_or_else(|| panic!("no type is `{word}`")))
    }

    pub fn all_simple(dialect: Dialect) -> impl ExactSizeIterator<Item = Type> {
        let count = match dialect {
            Dialect::Ue1 => IN_UE1,
            Dialect::Ue3 => IN_UE3,
            Dialect::Usc => SIMPLE.len(),
        };
        (0..count).map(Type::Simple)
    }

    pub fn common(random: &mut Rng) -> Type {
        Type::Simple(random.usize(..COMMON).min(random.usize(..COMMON)))
    }

    /// It may use the first `structs` structs.
    pub fn any(random: &mut Rng, structs: usize, dialect: Dialect) -> Type {
        let element = match random.u8(..10) {
            0..4 => Type::common(random),
            4..7 if structs > 0 => Type::Struct(random.usize(..structs)),
            _ => Type::Simple(random.usize(..Type::all_simple(dialect).len())),
        };
        if dialect == Dialect::Usc && random.u8(..4) == 0 {
            return random.choice(element.containers()).unwrap();
        }
        if random.u8(..4) == 0 { element.array() } else { element }
    }

    /// The types that only the `usc` dialect makes of a simple type or a struct.
    pub fn containers(self) -> [Type; 5] {
        let (array, map) = (self.clone().array(), self.map());
        [map.clone(), array.clone().array(), array.map(), map.clone().array(), map.map()]
    }

    /// A map with values of this type. They decide its keys, so that few hash functions serve all maps.
    pub fn map(self) -> Type {
        let choice = match &self {
            Type::Simple(index) | Type::Struct(index) => *index,
            container => container.word().len(),
        };
        Type::Map(Box::new(Type::called(KEYS[choice % KEYS.len()])), Box::new(self))
    }

    /// What `[]` gives.
    pub fn element(&self) -> Option<&Type> {
        if let Type::Array(element) | Type::Map(_, element) = self { Some(element) } else { None }
    }

    fn default_text(&self) -> Option<String> {
        Some(match self {
            _ if *self == Type::called("delegate") => return None,
            Type::Simple(simple) => SIMPLE[*simple].2.to_owned(),
            Type::Struct(_) => "()".to_owned(),
            Type::Array(element) => format!("({})", vec![element.default_text()?; 4].join(",")),
            Type::Map(key, value) => format!("(({},{}))", key.default_text()?, value.default_text()?),
        })
    }

    /// The nearest type that a local or a value parameter can have. UT99 cannot say what a bad index gives for others.
    pub fn for_local(self, dialect: Dialect) -> Type {
        let is_plain = |ty: &Type| ["int", "float", "byte", "vector"].contains(&ty.word().as_str());
        match self {
            Type::Array(element) if dialect == Dialect::Ue1 && !is_plain(&element) => *element,
            ty => ty,
        }
    }

    /// The nearest type for a variable that a callee can reach. UT99 keeps the address of an element during a call.
    pub fn for_shared(self, dialect: Dialect) -> Type {
        match self {
            Type::Array(element) if dialect == Dialect::Ue1 => *element,
            ty => ty,
        }
    }

    pub fn array(self) -> Type {
        Type::Array(Box::new(self))
    }

    /// Its word in a form, which is also a part of the name of its hash function.
    pub fn word(&self) -> String {
        match self {
            Type::Simple(index) => SIMPLE[*index].0.to_owned(),
            Type::Struct(index) => format!("S{index}"),
            Type::Array(element) => format!("{}s", element.word()),
            Type::Map(_, value) => format!("{}map", value.word()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Simple(index) => f.write_str(SIMPLE[*index].1),
            Type::Struct(index) => write!(f, "S{index}"),
            Type::Array(element) => write!(f, "array< {element} >"),
            Type::Map(key, value) => write!(f, "map<{key}, {value}>"),
        }
    }
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// The length of a static array. It is never below 4, since most indexes are.
    pub count: Option<usize>,
    pub is_const: bool,
}

impl Variable {
    pub fn new(name: impl Into<String>, ty: Type) -> Variable {
        Variable { name: name.into(), ty, count: None, is_const: false }
    }

    pub fn perhaps_static_array(self, random: &mut Rng) -> Variable {
        let can_be = !matches!(self.ty, Type::Array(_)) && self.ty != Type::called("bool");
        Variable { count: (can_be && random.u8(..6) == 0).then(|| random.usize(4..6)), ..self }
    }

    /// Its line in a block of defaults, which gives a dynamic array four elements.
    pub fn default_entry(&self) -> String {
        let (index, ty) = if let Type::Array(element) = &self.ty { ("(3)", &**element) } else { ("", &self.ty) };
        let text = ty.default_text().filter(|_| self.count.is_none());
        text.map(|text| format!("{}{index}={text}\n", self.name)).unwrap_or_default()
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)?;
        self.count.map_or(Ok(()), |count| write!(f, "[{count}]"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Final,
    Virtual,
    Singular,
    Static,
    StaticFinal,
    /// A virtual function that the interface has.
    Interface,
    /// A function with the signature of the delegate.
    Handler,
    Delegate,
    /// A virtual function that calls itself, with a first parameter that counts down.
    Recursive,
    Latent,
    /// A function of the struct with this index.
    OfStruct(usize, Access),
}

/// What a struct's function can do with its struct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    None,
    Read,
    Write,
}

impl Kind {
    /// Whether it runs with no object.
    pub fn is_static(self) -> bool {
        matches!(self, Kind::Static | Kind::StaticFinal | Kind::OfStruct(..))
    }

    pub fn can_be_overridden(self) -> bool {
        !matches!(self, Kind::Final | Kind::StaticFinal | Kind::Delegate | Kind::OfStruct(..))
    }

    pub fn keywords(self) -> &'static str {
        match self {
            Kind::Final => "final function",
            Kind::Singular => "singular function",
            Kind::Static | Kind::OfStruct(_, Access::None) => "static function",
            Kind::StaticFinal => "static final function",
            Kind::Delegate => "delegate",
            Kind::Latent => "latent function",
            Kind::Virtual | Kind::Interface | Kind::Handler | Kind::Recursive | Kind::OfStruct(..) => "function",
        }
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub variable: Variable,
    pub is_out: bool,
    pub is_optional: bool,
}

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub kind: Kind,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    /// About how many forms its dearest version evaluates, with what it calls.
    pub cost: u64,
}

impl Signature {
    pub fn plain(name: &str, kind: Kind) -> Signature {
        Signature { name: name.to_owned(), kind, parameters: Vec::new(), result: None, cost: 0 }
    }
}

/// The three classes, each the parent of the next.
pub const CLASSES: [&str; 3] = ["Root", "Middle", "Leaf"];

/// What is declared so far. A body calls only functions that were finished before it, so that calls end.
pub struct Declarations {
    pub dialect: Dialect,
    /// Whether the classes are actors, which have state code and latent functions.
    pub are_actors: bool,
    /// If there is one, most variables are of this type or arrays of it, so that they often meet and alias.
    pub favourite: Option<Type>,
    pub structs: Vec<Vec<Variable>>,
    /// Each with the index of its class.
    pub fields: Vec<(usize, Variable)>,
    pub functions: Vec<Signature>,
}

impl Declarations {
    pub fn members(&self, ty: &Type) -> Vec<Variable> {
        let all = |names: [&str; 3], word| names.map(|name| Variable::new(name, Type::called(word))).to_vec();
        match ty {
            Type::Struct(index) => self.structs[*index].clone(),
            _ if *ty == Type::called("vector") => all(["X", "Y", "Z"], "float"),
            _ if *ty == Type::called("rotator") => all(["Pitch", "Yaw", "Roll"], "int"),
            _ => Vec::new(),
        }
    }

    /// Whether a value of `outer` is a `wanted`, or has one inside.
    pub fn holds(&self, outer: &Type, wanted: &Type) -> bool {
        match outer {
            _ if outer == wanted => true,
            Type::Array(element) | Type::Map(_, element) => self.holds(element, wanted),
            Type::Struct(index) => self.structs[*index].iter().any(|member| self.holds(&member.ty, wanted)),
            Type::Simple(_) => self.members(outer).iter().any(|member| member.ty == *wanted),
        }
    }

    /// About how many simple values are in a variable.
    pub fn size(&self, variable: &Variable) -> u64 {
        let (mut count, mut ty) = (variable.count.unwrap_or(1) as u64, &variable.ty);
        while let Some(element) = ty.element() {
            (count, ty) = (4 * count, element);
        }
        count * self.members(ty).iter().map(|member| self.size(member)).sum::<u64>().max(1)
    }
}
