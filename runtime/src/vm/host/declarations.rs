//! Writes the UnrealScript that declares a registry's natives.

use super::Registry;
use super::registry::{Candidate, Implementation, Style};
use super::signature::Mode;
use crate::shape::Pattern;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

impl Registry {
    /// The classes that have [`declarations`](Self::declarations), in the order of registration.
    pub fn classes(&self) -> Vec<&str> {
        let of_natives = self.candidates.values().flatten().filter(|it| !it.is_library).map(|it| it.class.as_str());
        let all = self.types.iter().map(|(class, _)| class.as_str()).chain(of_natives);
        all.map(|class| (class.to_ascii_lowercase(), class))
            .collect::<IndexMap<_, _, FxBuildHasher>>()
            .into_values()
            .collect()
    }

    /// The UnrealScript that declares a class's natives, and the types from [`declare`](Self::declare), one a line.
    pub fn declarations(&self, class: &str) -> String {
        let types = self
            .types
            .iter()
            .filter(|(owner, _)| owner.eq_ignore_ascii_case(class))
            .filter_map(|(_, it)| type_declaration(it));
        let natives =
            self.candidates.values().flatten().filter(|it| !it.is_library && it.class.eq_ignore_ascii_case(class));
        types.chain(natives.filter_map(Candidate::declaration)).map(|line| line + "\n").collect()
    }
}

/// The length of a static array follows its name.
fn variable(pattern: &Pattern, name: &str) -> String {
    match pattern {
        Pattern::Fixed(element, length) => format!("{element} {name}[{length}]"),
        _ => format!("{pattern} {name}"),
    }
}

pub(super) fn type_declaration(pattern: &Pattern) -> Option<String> {
    match pattern {
        Pattern::Enum(name, values) => {
            let values = Vec::from_iter(values.iter().map(|value| &**value));
            Some(format!("enum {name} {{ {} }};", values.join(", ")))
        }
        Pattern::Struct(name, members) => {
            let members: String =
                members.iter().map(|(member, ty)| format!("var {}; ", variable(ty, member))).collect();
            Some(format!("struct {name} {{ {members}}};"))
        }
        _ => None,
    }
}

impl Candidate {
    pub(super) fn declaration(&self) -> Option<String> {
        let Implementation::Function(native) = &self.implementation else { return None };
        let signature = &native.signature;
        let is_iterator = self.style == Style::Iterator;
        let is_symbol = !self.name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let keyword = match self.style {
            Style::Operator(precedence) => format!("static final operator({precedence})"),
            Style::Iterator => "final iterator function".to_owned(),
            Style::Function if is_symbol => "static final preoperator".to_owned(),
            Style::Function if signature.is_latent => "final latent function".to_owned(),
            Style::Function if signature.uses_object => "final function".to_owned(),
            Style::Function => "static final function".to_owned(),
        };
        let result = self.result_type.clone().or_else(|| signature.result.as_ref().map(|pattern| pattern.to_string()));
        let result = result.filter(|_| !is_iterator).map_or(String::new(), |ty| ty + " ");
        let parameters =
            signature.parameters.iter().skip(is_iterator.into()).enumerate().map(|(index, (pattern, mode))| {
                let flag = match mode {
                    Mode::Value => "",
                    Mode::Optional => "optional ",
                    Mode::Out => "out ",
                };
                match self.parameters.get(index) {
                    Some(listed) if listed.contains(' ') => format!("{flag}{listed}"),
                    Some(name) => format!("{flag}{}", variable(pattern, name)),
                    None => format!("{flag}{}", variable(pattern, &char::from(b'A' + index as u8).to_string())),
                }
            });
        Some(format!("native {keyword} {result}{}({});", self.name, parameters.collect::<Vec<_>>().join(", ")))
    }
}
