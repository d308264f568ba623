//! Where a function's arguments and result lie, for calls between Rust and scripts.

use crate::package::{FunctionId, Parameter, ParameterFlags, Type};
use crate::schema::{FRAME_HEADER_WORDS, Schema};
use std::ops::Range;

/// A call from Rust has a window below its frame, for the result and then for the values of the `out` arguments.
///
/// Sizes saturate, so that whoever makes room for the call refuses it.
#[derive(Debug)]
pub(crate) struct CallLayout {
    pub parameters: Box<[ParameterLayout]>,
    pub result: Option<Type>,
    pub result_words: u32,
    #[cfg(feature = "jit")]
    pub is_returned_directly: bool,
    pub window: u32,
    /// Of the window, the frame's header and the arguments.
    pub words: u32,
    /// A bit for each parameter.
    pub all_arguments: u32,
    pub has_optional: bool,
    /// Whether a call from Rust has more to do than to start: it has `out` arguments, or a debugger must hear of it.
    pub takes_detour: bool,
    pub may_suspend: bool,
    /// The function's class and its descendants, by their order in the hierarchy.
    pub family: Range<u32>,
}

#[derive(Debug)]
pub(crate) struct ParameterLayout {
    pub ty: Type,
    /// Where the frame has the value, or a reference to it.
    pub register: u32,
    /// Where a call from Rust has the value, from the start of the window.
    pub value_offset: u32,
    pub is_reference: bool,
    pub is_writable: bool,
}

/// Whether the function may change the caller's variable.
pub(crate) fn is_writable(parameter: &Parameter) -> bool {
    parameter.is_out() && !parameter.flags.contains(ParameterFlags::CONST)
}

impl CallLayout {
    pub fn new(schema: &Schema, id: FunctionId) -> CallLayout {
        let function = &schema.package[id];
        let layouts = &schema.layouts;
        let result_words = function.result.map_or(0, |ty| layouts.words(ty));
        let references = function.parameters.iter().filter(|parameter| parameter.is_out());
        let window = references.map(|parameter| layouts.words(parameter.ty)).fold(result_words, u32::saturating_add);

        let mut parameters = Vec::new();
        let mut register = FRAME_HEADER_WORDS;
        let mut in_window = result_words;
        for parameter in &function.parameters {
            let is_reference = parameter.is_out();
            let value_offset = if is_reference { in_window } else { window.saturating_add(register) };
            let is_writable = is_writable(parameter);
            parameters.push(ParameterLayout { ty: parameter.ty, register, value_offset, is_reference, is_writable });
            register = register.saturating_add(layouts.parameter_words(parameter));
            if is_reference {
                in_window = in_window.saturating_add(layouts.words(parameter.ty));
            }
        }
        CallLayout {
            result: function.result,
            result_words,
            #[cfg(feature = "jit")]
            is_returned_directly: function.result.is_some_and(|ty| crate::jit::is_returned_directly(schema, ty)),
            window,
            words: window.saturating_add(register),
            all_arguments: (0..parameters.len()).map(|index| 1 << index).sum(),
            has_optional: function.parameters.iter().any(Parameter::is_optional),
            takes_detour: function.parameters.iter().any(Parameter::is_out),
            may_suspend: function.may_suspend(),
            family: schema.hierarchy.family(function.class),
            parameters: parameters.into(),
        }
    }
}
