//! A package as text: its declarations, and its bytecode with offsets, bytes and source lines.

use crate::bytecode::{Instruction, Operand, Operation, decode};
use crate::error::LoadError;
use crate::package::*;
use crate::schema::Schema;
use crate::verify::verify_function;
use bitflags::Flags;
use std::fmt::{self, Write};

/// Longer instructions go on over more lines.
const BYTES_PER_LINE: usize = 9;
const TEXT_WIDTH: usize = 52;

/// A piece of a dump. It displays as whole lines.
#[derive(Clone, Debug)]
pub enum Part {
    /// Declarations and assets.
    Text(String),
    /// One instruction.
    Code(ListedCode),
}

/// One instruction of a dump.
#[derive(Clone, Debug)]
pub struct ListedCode {
    /// Where it starts in its function.
    pub offset: u32,
    /// Its opcode and operands, without its inputs.
    pub bytes: Vec<u8>,
    /// The mnemonic and the operands, indented under the instruction whose input it is.
    pub text: String,
    /// The file and the line that it came from.
    pub source: Option<(String, u32)>,
    /// Whether its opcode is that of a constant kind.
    pub is_literal: bool,
}

/// Lists the classes and assets of the script packages that `includes` accepts. It needs none of the package's natives or kinds.
pub fn dump(package: Package, includes: impl Fn(&str) -> bool) -> Result<String, LoadError> {
    Ok(parts(package, includes)?.iter().map(Part::to_string).collect())
}

/// As [`dump`], for a tool that lays the instructions out itself.
pub fn parts(package: Package, includes: impl Fn(&str) -> bool) -> Result<Vec<Part>, LoadError> {
    let schema = Schema::new(PackageTables::from_package(package))?;
    let package = &schema.package;
    package.function_ids().try_for_each(|id| verify_function(&schema, id).map(drop))?;
    let mut dump = Dump { schema: &schema, package, parts: Vec::new(), text: String::new() };
    for class in package.class_ids().filter(|&class| includes(&package[package[class].package])) {
        dump.class(class).expect("writing to a string cannot fail");
    }
    for (_, asset) in package.assets.with_packages().filter(|(importer, _)| includes(importer)) {
        dump.text += &format!("\nasset {asset}");
    }
    dump.end_text();
    Ok(dump.parts)
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ListedCode { offset, bytes, text, source, .. } = match self {
            Part::Text(text) => return f.write_str(text),
            Part::Code(code) => code,
        };
        let mut rows = bytes
            .chunks(BYTES_PER_LINE)
            .map(|bytes| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "));
        let first = rows.next().unwrap_or_default();
        let width = BYTES_PER_LINE * 3;
        let line = source.as_ref().map_or(0, |&(_, line)| line);
        writeln!(f, "    {offset:04X}  {first:width$} {text:TEXT_WIDTH$} line {line}")?;
        rows.try_for_each(|row| writeln!(f, "          {row}"))
    }
}

struct Dump<'a> {
    schema: &'a Schema,
    package: &'a PackageTables,
    parts: Vec<Part>,
    /// What follows the last part.
    text: String,
}

/// Each flag in lower case, with a space after it.
fn words(flags: impl Flags) -> String {
    flags.iter_names().map(|(name, _)| name.to_ascii_lowercase() + " ").collect()
}

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl<'a> Dump<'a> {
    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.parts.push(Part::Text(std::mem::take(&mut self.text)));
        }
    }

    fn name(&self, name: NameId) -> &'a str {
        &self.package[name]
    }

    fn class_path(&self, class: ClassId) -> String {
        format!("{}.{}", self.name(self.package[class].package), self.name(self.package[class].name))
    }

    fn class(&mut self, id: ClassId) -> fmt::Result {
        let package = self.package;
        let members = &self.schema.members;
        let class = &package[id];
        let gap = if self.parts.is_empty() && self.text.is_empty() { "" } else { "\n" };
        write!(self.text, "{gap}{}class {}", words(class.flags), self.class_path(id))?;
        class.parent.map_or(Ok(()), |parent| write!(self.text, " extends {}", self.class_path(parent)))?;
        if !class.interfaces.is_empty() {
            write!(self.text, " implements {}", joined(class.interfaces.iter().map(|&it| self.class_path(it))))?;
        }
        writeln!(self.text)?;
        for declared in package.enums.iter().filter(|declared| declared.class == id) {
            let values = joined(declared.values.iter().map(|&value| self.name(value)));
            writeln!(self.text, "  enum {} {{ {values} }}", self.name(declared.name))?;
        }
        let structs = || (0..).map(StructId).zip(&package.structs).filter(|(_, declared)| declared.class == id);
        for (structure, declared) in structs() {
            write!(self.text, "  struct {}", self.name(declared.name))?;
            declared.parent.map_or(Ok(()), |it| write!(self.text, " extends {}", self.name(package[it].name)))?;
            writeln!(self.text)?;
            self.fields("    ", Owner::Struct(structure))?;
        }
        self.fields("  ", Owner::Class(id))?;
        for &state in members.states(id) {
            self.state(&package[state])?;
        }
        let code = members.states(id).iter().filter_map(|&state| package[state].code);
        let defaults = structs().filter_map(|(_, declared)| declared.defaults).chain(class.defaults);
        members.functions(id).iter().copied().chain(code).chain(defaults).try_for_each(|it| self.function(it))?;
        package.replication.iter().filter(|rule| package[rule.condition].class == id).try_for_each(|it| self.rule(it))
    }

    fn rule(&mut self, rule: &ReplicationRule) -> fmt::Result {
        writeln!(self.text, "\n  replicate {} if", joined(rule.members.iter().map(|&name| self.name(name))))?;
        self.code(&self.package[rule.condition])
    }

    fn fields(&mut self, indent: &str, owner: Owner) -> fmt::Result {
        let package = self.package;
        self.schema.members.fields(owner).iter().map(|&field| &package[field]).try_for_each(|field| {
            writeln!(
                self.text,
                "{indent}var {}{} {}",
                words(field.flags),
                package.type_name(field.ty),
                &package[field.name]
            )
        })
    }

    fn state(&mut self, state: &State) -> fmt::Result {
        write!(self.text, "  {}state {}", words(state.flags), self.name(state.name))?;
        if state.extends != NameId::NONE {
            write!(self.text, " extends {}", self.name(state.extends))?;
        }
        if !state.ignores.is_empty() {
            write!(self.text, " ignores {}", joined(state.ignores.iter().map(|&name| self.name(name))))?;
        }
        writeln!(self.text)
    }

    fn function(&mut self, id: FunctionId) -> fmt::Result {
        let package = self.package;
        let function = &self.package[id];
        let keyword = match function.kind {
            FunctionKind::Plain => "function".to_owned(),
            FunctionKind::Operator(precedence) => format!("operator({precedence})"),
            FunctionKind::Prefix => "preoperator".to_owned(),
            FunctionKind::Postfix => "postoperator".to_owned(),
            FunctionKind::Delegate => "delegate".to_owned(),
            FunctionKind::StateCode | FunctionKind::Defaults | FunctionKind::Replication => "code".to_owned(),
        };
        let result = function.result.map_or(String::new(), |ty| package.type_name(ty) + " ");
        write!(self.text, "\n  {}{keyword} {result}{}", words(function.flags), package.function_path(id))?;
        if function.is_callable() {
            let parameter =
                |it: &Parameter| format!("{}{} {}", words(it.flags), package.type_name(it.ty), &package[it.name]);
            write!(self.text, "({})", joined(function.parameters.iter().map(parameter)))?;
        }
        writeln!(self.text)?;
        for (index, local) in (function.parameters.len()..).zip(&function.body.locals) {
            writeln!(self.text, "    local {} {}", package.type_name(local.ty), self.variable(function, index))?;
        }
        self.code(function)
    }

    /// A local that the compiler added has no name, so it shows its number.
    fn variable(&self, function: &Function, index: usize) -> String {
        match function.variable(index) {
            Some((name, _)) if name != NameId::NONE => self.name(name).to_owned(),
            _ => format!("${index}"),
        }
    }

    fn code(&mut self, function: &Function) -> fmt::Result {
        let body = &function.body;
        let instructions = decode(body, &self.package.kinds).expect("it is verified");
        let ends = instructions.iter().skip(1).map(|next| next.offset as usize).chain([body.code.len()]);
        // For each opcode that is open, the inputs that it still waits for.
        let mut waiting: Vec<usize> = Vec::new();
        let mut file = None;
        for (Instruction { offset, operation }, end) in instructions.iter().zip(ends) {
            let line = body.line_at(*offset);
            if let Some(line) = line.filter(|line| file.replace(line.file) != Some(line.file)) {
                writeln!(self.text, "    in {}", &self.package[line.file])?;
            }
            self.end_text();
            self.parts.push(Part::Code(ListedCode {
                offset: *offset,
                bytes: body.code[*offset as usize..end].to_vec(),
                text: "  ".repeat(waiting.len()) + &self.operation(function, operation),
                source: line.map(|line| (self.package[line.file].to_owned(), line.number)),
                is_literal: !matches!(operation, Operation::Op(_)),
            }));

            if let Some(inputs) = waiting.last_mut() {
                *inputs -= 1;
            }
            waiting.push(operation.inputs());
            while waiting.pop_if(|inputs| *inputs == 0).is_some() {}
        }
        Ok(())
    }

    fn operation(&self, function: &Function, operation: &Operation) -> String {
        let mut operands = Vec::new();
        let mnemonic = match operation {
            Operation::Op(op) => {
                op.for_each_operand(|operand| operands.extend(self.operand(function, operand)));
                op.mnemonic()
            }
            Operation::Constant { kind, payload } => {
                operands.extend(payload.iter().map(ToString::to_string));
                &self.package.kinds[*kind].mnemonic
            }
            Operation::Composed { kind, .. } => &self.package.kinds[*kind].mnemonic,
        };
        format!("{mnemonic} {}", operands.join(", ")).trim_end().to_owned()
    }

    /// The number of arguments shows in the tree.
    fn operand(&self, function: &Function, operand: Operand) -> Option<String> {
        let package = self.package;
        Some(match operand {
            Operand::Count(_) | Operand::Items(_) => return None,
            Operand::Byte(byte) => byte.to_string(),
            Operand::Variable(variable) => self.variable(function, variable.0 as usize),
            Operand::Target(target) => format!("{:04X}", target.0),
            Operand::Reference(Reference::Name(name)) => format!("'{}'", self.name(name)),
            Operand::Reference(Reference::Class(class)) => self.class_path(class),
            Operand::Reference(Reference::Enum(id)) => self.name(package[id].name).to_owned(),
            Operand::Reference(Reference::Field(field)) => self.name(package[field].name).to_owned(),
            Operand::Reference(Reference::Type(ty)) => package.type_name(ty),
            Operand::Reference(Reference::Function(id)) => match package[id].kind {
                FunctionKind::Plain | FunctionKind::Delegate => package.function_path(id),
                _ => {
                    let operands = joined(package[id].parameters.iter().map(|it| package.type_name(it.ty)));
                    format!("{}({operands})", package.function_path(id))
                }
            },
        })
    }
}
