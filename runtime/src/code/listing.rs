//! Lowered code as text. It has no addresses, so the same package always gives the same listing.

use super::{Code, DynamicElement, Effects, FixedElement, Image, Indirect, Inst, Link, Operand};
use std::fmt::{self, Display, Formatter};

/// One line for each instruction, with the registers that the collector would find at it, and the function that it was
/// inlined from.
pub(crate) struct Listing<'a> {
    pub image: &'a Image,
    pub code: &'a Code,
}

impl Display for Listing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (at, instruction) in self.code.instructions.iter().enumerate() {
            let mut words = vec![format!("{at:4}  {:<22}", instruction.mnemonic())];
            words.extend(
                instruction.operands().into_iter().filter_map(|(name, operand)| self.operand(at, name, operand)),
            );
            words.extend(self.notes(at, instruction));
            writeln!(f, "{}", words.join(" ").trim_end())?;
        }
        Ok(())
    }
}

impl Listing<'_> {
    /// `None` for one that is only an address.
    fn operand(&self, at: usize, name: &str, operand: Operand) -> Option<String> {
        let package = &self.image.schema().package;
        let value = match operand {
            Operand::In(register) | Operand::Out(register) | Operand::InOut(register) | Operand::Spare(register) => {
                format!("r{register}")
            }
            Operand::Int(value) => value.to_string(),
            Operand::Float(value) => format!("{value:?}"),
            Operand::Int64(value) => value.to_string(),
            Operand::Double(value) => format!("{value:?}"),
            Operand::Bool(value) => value.to_string(),
            Operand::Bits1(bits) => hexadecimal(&[bits]),
            Operand::Bits2(bits) => hexadecimal(&bits),
            Operand::Bits3(bits) => hexadecimal(&bits),
            Operand::Buffer(0) => "none".to_owned(),
            Operand::Buffer(_) => return None,
            Operand::Jump(jump) => return Some(format!("-> {}", jump.target(at))),
            Operand::Divisor(divisor) => { divisor.value }.to_string(),
            Operand::U16(number) => number.to_string(),
            Operand::U32(number) => number.to_string(),
            Operand::Indirect(Indirect { pointer, offset }) => format!("[r{pointer}+{offset}]"),
            Operand::DynamicElement(DynamicElement { pointer, index, offset, stride, member }) => {
                format!("[r{pointer}+{offset}][r{index}*{stride}+{member}]")
            }
            Operand::FixedElement(FixedElement { pointer, index, length, offset }) => {
                format!("[r{pointer}+{offset}][r{index}<{length}]")
            }
            Operand::MathOp(op) => format!("{op:?}"),
            Operand::Lookup(lookup) => format!("{lookup:?}"),
            Operand::TextOp(op) => format!("{op:?}"),
            Operand::Class(class) => package[package[class].name].to_owned(),
            Operand::Function(function) => package.function_path(function),
            Operand::Link(Link { result, window }) => return Some(format!("result=r{result} window=r{window}")),
            Operand::Entry(entry) => {
                let entries = self.image.entries();
                package.function_path(entries[entry.index_in(entries)].function)
            }
            Operand::Gate(gate) => gate.index_in(&self.code.heat.as_ref()?.gates).to_string(),
            Operand::Point(kind) => format!("{kind:?}"),
            Operand::Counter(counter) => format!("{:#x}", counter.bits()),
            Operand::Routine(routine) => return Some(format!("{:?}", self.code.routine(routine))),
        };
        Some(format!("{name}={value}"))
    }

    fn notes(&self, at: usize, instruction: &Inst) -> Vec<String> {
        let site = &self.code.sites[at];
        let mut notes = Vec::new();
        if instruction.has(Effects::ALLOCATES | Effects::CALLS | Effects::SUSPENDS) && site.roots.is_some() {
            let roots = Vec::from_iter(self.code.roots_at(site).map(|root| format!("r{}", root.register)));
            notes.push(format!("; roots {}", roots.join(" ")));
        }
        if let Some(call) = site.inlined {
            notes.push(format!(
                "; in {}",
                self.image.schema().package.function_path(self.code.inlined[call as usize].function)
            ));
        }
        notes
    }
}

fn hexadecimal(words: &[u32]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("{word:#x}"))).join(",")
}
