//! What becomes of a literal that is widened to `int64` or `double`.

use super::checker::{Checker, Value};
use crate::model::Variable;
use usc_format::Scalar;
use usc_format::package::Base;

impl<'a> Checker<'a> {
    /// The value to convert to `target`. `Id & 0xFFFFFFFF` means 32 ones, although that literal is the `int` -1.
    pub fn before_widening(&mut self, value: Value, target: Base) -> Value {
        match (self.scalar_of(value), target) {
            (Some(&Scalar::Int(int @ ..0)), Base::Int64 | Base::Double) if self.is_hexadecimal(value) => {
                self.scalar(Scalar::Int64(int.cast_unsigned().into()), value.span)
            }
            (Some(&Scalar::Float(float)), Base::Double) if float.to_string().parse() != Ok(f64::from(float)) => {
                let message = format!("this is a `float`, which becomes the `double` {}", f64::from(float));
                self.trap(value.span, message, "end the number with `d`, as in `0.1d`");
                value
            }
            _ => value,
        }
    }

    /// For a literal, or a constant that stands for one.
    fn is_hexadecimal(&self, value: Value) -> bool {
        let model = self.model;
        let mut text = self.text(self.expressions[value.id].anchor);
        if let Some(name) = model.symbols.get(text)
            && let Some(Variable::Const(index)) = model.find_variable(self.class, name)
            && let Some(literal) = model.const_syntax(index)
        {
            text = model.spelling(model.declared.consts[index].class, literal.span);
        }
        matches!(text.as_bytes(), [b'0', b'x' | b'X', digits @ ..] if digits.iter().all(u8::is_ascii_hexdigit))
    }
}
