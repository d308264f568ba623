//! Says what a definition is, as a declaration and a comment.

use super::answers::{Kind, Signature};
use super::program::Program;
use crate::lexer::DocComments;
use crate::model::{Definition, Fixity, FunctionInfo, Model, Ty};
use crate::preprocess::Macro;
use crate::source::Span;
use crate::syntax::Modifiers;
use crate::unit::Unit;
use usc_format::ConstantKind;
use usc_format::constant::component_texts;
use usc_format::package::{FunctionFlags, FunctionId, Owner};

/// A chain of overrides can be a circle in broken code.
const MOST_OVERRIDES: usize = 32;

impl Signature {
    pub(super) fn new(head: &str, parameters: impl IntoIterator<Item = String>) -> Signature {
        let mut signature = Signature { text: format!("{head}("), ..Signature::default() };
        for parameter in parameters {
            signature.text += if signature.parameters.is_empty() { "" } else { ", " };
            signature.parameters.push(signature.text.len()..signature.text.len() + parameter.len());
            signature.text += &parameter;
        }
        signature.text += ")";
        signature
    }

    pub(super) fn of_kind(model: &Model, kind: &ConstantKind) -> Signature {
        let (ty, components) = match model.kind_info(kind.opcode()) {
            Some(info) => (model.describe(info.ty), model.components_text(&info.signature)),
            None => (kind.script_type().to_owned(), component_texts(kind).iter().map(ToString::to_string).collect()),
        };
        Signature::new(format!("{ty} {}", kind.keyword()).trim_start(), components)
    }

    pub(super) fn of_function(model: &Model, id: FunctionId) -> Signature {
        let FunctionInfo { name, class, parameters, result, .. } = &model[id];
        let syntax = model.function_syntax(id);
        let result = if *result == Ty::Void { String::new() } else { model.describe(*result) + " " };
        let parameters = parameters.iter().enumerate().map(|(index, parameter)| {
            let plain = format!("{} {}", model.describe(parameter.ty), parameter.name);
            let Some(written) = syntax.and_then(|syntax| syntax.parameters.get(index)) else { return plain };
            let unit = model.unit(*class);
            let default = written.default.as_ref().map(|value| format!(" = {}", on_one_line(unit, value.span)));
            format!("{}{plain}{}", spelt(unit, &written.modifiers), default.unwrap_or_default())
        });
        let modifiers = syntax.map(|syntax| spelt(model.unit(*class), &syntax.modifiers));
        Signature::new(&format!("{}{result}{name}", modifiers.unwrap_or_default()), parameters)
    }
}

fn on_one_line(unit: &Unit, span: Span) -> String {
    Vec::from_iter(unit.spelling(span).split_whitespace()).join(" ")
}

/// Each with a space after it.
fn spelt(unit: &Unit, modifiers: &Modifiers) -> String {
    modifiers.words().map(|word| format!("{} ", unit.spelling(word.span))).collect()
}

pub fn kind_of(model: &Model, definition: Definition) -> Kind {
    match definition {
        Definition::Class(id) if model[id].is_interface() => Kind::Interface,
        Definition::Class(_) => Kind::Class,
        Definition::Struct(_) => Kind::Struct,
        Definition::Enum(_) => Kind::Enum,
        Definition::EnumValue(..) => Kind::EnumValue,
        Definition::Field(_) => Kind::Field,
        Definition::Const(_) => Kind::Const,
        Definition::Function(id) if Fixity::of(model[id].kind).is_some() => Kind::Operator,
        Definition::Function(id) if model[id].is(FunctionFlags::EVENT) => Kind::Event,
        Definition::Function(_) => Kind::Function,
        Definition::State(_) => Kind::State,
        Definition::Local(..) => Kind::Local,
        Definition::Label(_) | Definition::StateLabel(_) => Kind::Label,
        Definition::Subobject(_) | Definition::Asset(_) => Kind::Subobject,
        Definition::Macro(_) => Kind::Macro,
        Definition::File(_) => Kind::File,
    }
}

/// The package, class, struct, enum or state that declares it.
pub fn container_of(model: &Model, definition: Definition) -> Option<String> {
    let (_, class) = model.declaration_of(definition)?;
    let inner = match definition {
        Definition::Class(_) => return Some(model[class].package.clone()),
        Definition::EnumValue(id, _) => Some(&model[id].name),
        Definition::Function(id) => {
            model[id].state.map(|state| &model[state].name).or(model[id].structure.map(|it| &model[it].name))
        }
        Definition::Field(id) => match model[id].owner {
            Owner::Struct(owner) => Some(&model[owner].name),
            Owner::Class(_) => None,
        },
        _ => None,
    };
    Some(inner.map_or(model[class].name.to_string(), |inner| format!("{}.{inner}", model[class].name)))
}

impl Program {
    /// As UnrealScript, with no body.
    pub(super) fn declaration_text(&self, model: &Model, definition: Definition) -> String {
        let name = self.name_of(definition);
        let extending = |parent: Option<&str>| parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
        match definition {
            Definition::Class(id) => {
                let keyword = if model[id].is_interface() { "interface" } else { "class" };
                format!("{keyword} {name}{}", extending(model[id].parent.map(|it| &*model[it].name.text)))
            }
            Definition::Struct(id) => {
                format!("struct {name}{}", extending(model[id].parent.map(|it| &*model[it].name.text)))
            }
            Definition::Enum(_) => format!("enum {name}"),
            Definition::EnumValue(_, value) => format!("{name} = {value}"),
            Definition::Field(id) => format!("var {} {name}", model.describe(model[id].ty)),
            Definition::Const(index) => match model.const_syntax(index) {
                Some(value) => {
                    format!(
                        "const {name} = {}",
                        on_one_line(model.unit(model.declared.consts[index].class), value.span)
                    )
                }
                None => format!("const {name}"),
            },
            Definition::Function(id) => Signature::of_function(model, id).text,
            Definition::State(id) => {
                let modifiers = model.state_syntax(id).map(|it| spelt(model.unit(model[id].class), &it.modifiers));
                let parent = extending(model[id].parent.as_ref().map(|parent| &*parent.text));
                format!("{}state {name}{parent}", modifiers.unwrap_or_default())
            }
            Definition::Local(_, ty) => format!("{} {name}", model.describe(ty)),
            Definition::Label(_) | Definition::StateLabel(_) => format!("{name}:"),
            Definition::Subobject(_) => format!("Begin Object Name={name}"),
            Definition::Macro(place) => {
                let text = &self.sources[place.file].text;
                let start = place.span.start as usize;
                let end = Macro::read(place.file, text, start).map_or(start, |(_, end)| end);
                format!("`define {}", text[start..end].trim_end())
            }
            Definition::Asset(place) | Definition::File(place) => self.sources[place.file].shown_path().to_owned(),
        }
    }

    /// An override with no comment has that of what it overrides.
    pub(super) fn comment_on(&self, model: &Model, definition: Definition) -> Option<String> {
        let dialect = self.snapshot.trees().options.dialect;
        let versions = std::iter::successors(Some(definition), |&version| self.overridden(version));
        versions.take(MOST_OVERRIDES).find_map(|version| {
            let place = match version {
                Definition::Function(id) => {
                    let span = model.function_syntax(id)?.span;
                    model.unit(model[id].class).text.place(span)
                }
                Definition::Asset(_) | Definition::File(_) => return None,
                _ => self.place_of(version),
            };
            DocComments::new(&self.sources[place.file], dialect).about(place.span.start)
        })
    }
}
