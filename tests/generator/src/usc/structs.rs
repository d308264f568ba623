//! The functions of structs, and literals of structs and arrays.

use crate::body::Body;
use crate::types::{Access, Kind, Signature, Type, Variable};

impl Body<'_> {
    /// `self` and its members, in a function that has a struct.
    pub fn own_struct(&self) -> Vec<Variable> {
        let Kind::OfStruct(index, access @ (Access::Read | Access::Write)) = self.signature.kind else {
            return Vec::new();
        };
        let own = Variable::new("self", Type::Struct(index));
        let variables = self.declared.members(&own.ty).into_iter().chain([own]);
        variables.map(|variable| Variable { is_const: access == Access::Read, ..variable }).collect()
    }

    pub fn call_on_struct(&mut self, index: usize, access: Access, callee: &Signature) -> Option<String> {
        let ty = Type::Struct(index);
        let receiver = match access {
            Access::None => ty.to_string(),
            Access::Read => self.expression(&ty)?,
            Access::Write => self.place(&ty, true)?,
        };
        let receiver = if receiver == "self" && self.random.bool() { String::new() } else { receiver + "." };
        self.call_of(&(receiver + &callee.name), callee, "")
    }

    pub fn compound_literal(&mut self, ty: &Type) -> Option<String> {
        if let Type::Array(element) = ty {
            return self.array_literal(element);
        }
        let mut members = self.declared.members(ty);
        if members.is_empty() {
            return None;
        }
        self.random.shuffle(&mut members);
        members.truncate(self.random.usize(..=members.len()));
        let values = members.iter().map(|Variable { name, ty, count, .. }| {
            let value = if count.is_some() { self.array_literal(ty) } else { self.expression(ty) };
            Some(format!("{name}={}", value?))
        });
        Some(format!("{ty}{{{}}}", values.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    fn array_literal(&mut self, element: &Type) -> Option<String> {
        let items = (0..self.random.usize(..=4)).map(|_| self.expression(element));
        Some(format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", ")))
    }
}
