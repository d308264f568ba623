//! The conversions that have no instruction of their own, mostly those to and from strings.

use super::Machine;
use crate::error::Result;
use crate::geometry::{Rotator, Vector};
use crate::heap::{Address, Chars, Delegate, ObjectPtr, Text};
use crate::numbers::{int_digits, leading_bool, leading_float, leading_int};
use crate::package::Base;
use crate::verify::{Conversion, Triple};

impl Machine {
    pub(super) fn convert(&mut self, conversion: Conversion, to: Address, from: Address) -> Result<()> {
        self.collect_if_due()?;
        match conversion {
            Conversion::FloatToBool => to.set(u32::from(from.get::<f32>() != 0.0)),
            Conversion::TripleToBool(Triple::Vector) => to.set(u32::from(from.get::<Vector>() != Vector::default())),
            Conversion::TripleToBool(Triple::Rotator) => to.set(u32::from(from.get::<Rotator>() != Rotator::default())),
            Conversion::ToTriple(Triple::Vector) => to.set(from.get::<Rotator>().direction()),
            Conversion::ToTriple(Triple::Rotator) => to.set(from.get::<Vector>().rotation()),
            Conversion::ToString(Base::Int | Base::Byte) => {
                to.set(self.heap.append(Text::default(), Chars::Ascii(int_digits(from.get(), &mut [0; 11])))?);
            }
            Conversion::ToString(base) => {
                let text = self.to_text(base, from);
                to.set(self.heap.new_text(&text)?);
            }
            Conversion::FromString(base) => match (base, from.get::<Text>().chars()) {
                (Base::Int, Chars::Ascii(bytes)) => to.set(leading_int(bytes)),
                (_, chars) => self.parse_text(base, &chars.to_str(), to),
            },
            _ => unreachable!("{conversion:?} has an instruction"),
        }
        Ok(())
    }

    /// What `string(Value)` gives. A struct must be a vector or a rotator.
    pub(super) fn to_text(&self, base: Base, value: Address) -> String {
        let package = &self.schema.package;
        let object_text = |object: Option<ObjectPtr>| match object {
            Some(object) if package.conventions.objects_print_paths => self.path_name(object),
            Some(object) => self.object_name(object).into_owned(),
            None => "None".to_owned(),
        };
        match base {
            Base::Bool => if value.get::<u32>() != 0 { "True" } else { "False" }.to_owned(),
            Base::Byte | Base::Int => value.get::<i32>().to_string(),
            Base::Float => format!("{:.*}", package.conventions.float_decimals.into(), value.get::<f32>()),
            Base::String => value.get::<Text>().chars().to_str().into_owned(),
            Base::Name => self.name_text(value.get()).to_owned(),
            Base::Enum(id) => match package[id].values.get(value.get::<u32>() as usize) {
                Some(&name) => package[name].to_owned(),
                None => self.to_text(Base::Byte, value),
            },
            Base::Object(_) | Base::Class(_) => object_text(value.get()),
            Base::Delegate(_) => match value.get() {
                Delegate { object: None, .. } => object_text(None),
                Delegate { object, function } => {
                    format!("{}.{}", object_text(object), &package[package[function].name])
                }
            },
            Base::Struct(id) if Triple::of(&self.schema, id) == Some(Triple::Vector) => {
                let Vector { x, y, z } = value.get();
                format!("{x:.2},{y:.2},{z:.2}")
            }
            Base::Struct(_) => {
                let Rotator { pitch, yaw, roll } = value.get();
                format!("{pitch},{yaw},{roll}")
            }
        }
    }

    /// What `Type(Text)` gives, for a number, bool, name, vector or rotator.
    pub(super) fn parse_text(&mut self, base: Base, text: &str, to: Address) {
        match base {
            Base::Bool => to.set(u32::from(leading_bool(text))),
            Base::Byte | Base::Enum(_) => to.set(leading_int(text.as_bytes()) & 0xFF),
            Base::Int => to.set(leading_int(text.as_bytes())),
            Base::Float => to.set(leading_float(text)),
            Base::Name => to.set(self.intern(text)),
            Base::Struct(id) => {
                let part = if Triple::of(&self.schema, id) == Some(Triple::Vector) { Base::Float } else { Base::Int };
                let mut pieces = text.split(',');
                (0..3u32).for_each(|at| self.parse_text(part, pieces.next().unwrap_or_default(), to.add(at)));
            }
            Base::String | Base::Object(_) | Base::Class(_) | Base::Delegate(_) => unreachable!("{base:?} has no cast"),
        }
    }
}
