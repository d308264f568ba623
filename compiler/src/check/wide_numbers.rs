//! What becomes of a literal that is widened to `int64` or `double`.

use super::checker::{Checker, Value};
use crate::model::Literal;
use crate::typed::ExprKind;
use usc_format::Scalar;
use usc_format::package::Base;

impl<'a> Checker<'a> {
    /// The value to convert to `target`.
    pub fn before_widening(&mut self, value: Value, target: Base) -> Value {
        match (self.scalar_of(value), target) {
            (_, Base::Int64 | Base::Double)
                if let ExprKind::Literal(Literal::Constant(constant)) = self.kind(value)
                    && let Some(unsigned) = constant.as_unsigned() =>
            {
                self.scalar(unsigned, value.span)
            }
            (Some(&Scalar::Float(float)), Base::Double) if float.to_string().parse() != Ok(f64::from(float)) => {
                let message = format!("this is a `float`, which becomes the `double` {}", f64::from(float));
                self.trap(value.span, message, "end the number with `d`, as in `0.1d`");
                value
            }
            _ => value,
        }
    }
}
