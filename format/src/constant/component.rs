//! Components of any type, as a registration spells them.

use crate::package::Base;
use crate::scalar::ScalarType;
use std::fmt;
use std::str::FromStr;

/// The scalars that a script can write, each with its script type.
const SCALARS: [(ScalarType, Base); 8] = [
    (ScalarType::Bool, Base::Bool),
    (ScalarType::Byte, Base::Byte),
    (ScalarType::Int, Base::Int),
    (ScalarType::Float, Base::Float),
    (ScalarType::Int64, Base::Int64),
    (ScalarType::Double, Base::Double),
    (ScalarType::String, Base::String),
    (ScalarType::Name, Base::Name),
];

/// The scalar that is a value of exactly this type.
pub fn scalar_type_of(base: Base) -> Option<ScalarType> {
    SCALARS.iter().find(|row| row.1 == base).map(|row| row.0)
}

/// The reverse of [`scalar_type_of`].
pub fn base_of(scalar: ScalarType) -> Option<Base> {
    SCALARS.iter().find(|row| row.0 == scalar).map(|row| row.1)
}

/// Such as `EElement Element` or `Vector2D... Points`. Only a compiler can resolve its type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComponentText {
    /// The type of one value, as a script names it.
    pub ty: String,
    /// For error messages, and the struct member to fill.
    pub name: String,
    /// Whether any number of values stand for it, and make an array.
    pub repeats: bool,
}

impl ComponentText {
    /// Reads a list with commas.
    pub fn list(text: &str) -> Result<Vec<ComponentText>, String> {
        split_list(text).map(str::parse).collect()
    }

    /// Its type, if it is one scalar.
    pub fn scalar(&self) -> Option<ScalarType> {
        scalar_type_named(&self.ty).filter(|_| !self.repeats)
    }
}

/// Such as `int`, in any case.
pub fn scalar_type_named(word: &str) -> Option<ScalarType> {
    SCALARS.iter().map(|row| row.0).find(|scalar| scalar.to_string().eq_ignore_ascii_case(word))
}

/// The items between commas. Those between angle brackets belong to a type.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts_items = move |character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    };
    text.split(parts_items).map(str::trim).filter(|item| !item.is_empty())
}

pub(super) fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

impl FromStr for ComponentText {
    type Err = String;

    fn from_str(text: &str) -> Result<ComponentText, String> {
        let repeated = text.split_once("...");
        let parts = repeated.or_else(|| text.trim().rsplit_once(char::is_whitespace));
        let is_type = |ty: &str| ty.contains('<') || ty.split('.').all(is_identifier);
        match parts.map(|(ty, name)| (ty.trim(), name.trim())) {
            Some((ty, name)) if is_type(ty) && is_identifier(name) => {
                Ok(ComponentText { ty: ty.to_owned(), name: name.to_owned(), repeats: repeated.is_some() })
            }
            _ => Err(format!("expected a type and a member, as in \"float X\", found \"{text}\"")),
        }
    }
}

impl fmt::Display for ComponentText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.ty, if self.repeats { "..." } else { "" }, self.name)
    }
}
