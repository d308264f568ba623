//! Any package that is written reads back as itself.

use fastrand::Rng;
use usc_unreal::*;

struct Generator {
    random: Rng,
    engine: Engine,
}

impl Generator {
    /// Some end in a number, which UE3 saves apart, and there are enough for an index of several bytes.
    fn name(&mut self) -> Name {
        let ending = self.random.choice(["", "_0", "_7", "_07", "_", "é"]).unwrap();
        format!("N{}{ending}", self.random.u16(..300)).as_str().into()
    }

    fn object(&mut self) -> Reference {
        let depth = self.random.usize(..4);
        (0..depth).fold(Reference::NONE, |outer, _| outer.child(self.name(), "Core", "Package"))
    }

    fn text(&mut self, last: char) -> String {
        let length = self.random.choice([0, 1, 11, 70, 300]).unwrap();
        (0..length).map(|_| self.random.char('\u{1}'..=last)).collect()
    }

    fn int(&mut self) -> i32 {
        self.random.i32(..) >> self.random.u32(..32)
    }

    fn tag(&mut self) -> Tag {
        let value = match self.random.u8(..8) {
            0 => return Tag::new(self.name(), Value::Bool(self.random.bool())),
            1 => Value::Byte(self.random.u8(..)),
            2 => Value::Int(self.int()),
            3 => Value::Float(self.random.f32()),
            4 => Value::Name(self.name()),
            5 => Value::String(self.text('ÿ')),
            6 => Value::String(self.text(char::MAX)),
            _ => Value::Object(self.object()),
        };
        Tag { name: self.name(), index: self.random.u32(..1 << 20) >> self.random.u32(..21), value }
    }

    fn expression(&mut self, code: &mut Assembler, depth: u32) {
        let is_alone = |op: &&Op| ![Op::EndFunctionParms, Op::DebugInfo].contains(op);
        let ops = Op::ALL.iter().filter(is_alone).filter_map(|&op| Some((op, op.encoding(self.engine)?.1)));
        let ops = Vec::from_iter(ops.filter(|(_, operands)| depth > 0 || operands.is_empty()));
        let (op, operands) = ops[self.random.usize(..ops.len())];
        code.op(op);
        for &operand in operands {
            self.operand(code, operand, depth - 1);
        }
    }

    fn operand(&mut self, code: &mut Assembler, operand: Operand, depth: u32) {
        let token = match operand {
            Operand::Expr => return self.expression(code, depth),
            Operand::Arguments => {
                for _ in 0..self.random.u8(..3) {
                    self.expression(code, depth);
                }
                return code.op(Op::EndFunctionParms);
            }
            Operand::Case => {
                code.push(Token::Word(self.random.u16(..u16::MAX)));
                return self.expression(code, depth);
            }
            Operand::Labels => {
                for token in [Token::Name(self.name()), Token::Int(self.int()), Token::Name(Name::default())] {
                    code.push(token);
                }
                Token::Int(0xFFFF)
            }
            Operand::Object => Token::Object(self.object()),
            Operand::Name => Token::Name(self.name()),
            Operand::Byte | Operand::Conversion => Token::Byte(self.random.u8(..)),
            Operand::Word | Operand::Target => Token::Word(self.random.u16(..)),
            Operand::Int => Token::Int(self.int()),
            Operand::Float => Token::Float(self.random.f32()),
            Operand::Text => Token::Text(self.text('ÿ')),
            Operand::WideText => Token::WideText(self.text(char::MAX)),
        };
        code.push(token);
    }

    fn package(&mut self) -> Package {
        let mut package = Package::new("Made", self.engine.usual_version());
        let root = Reference::package("Made");
        for number in 0..self.random.u8(1..12) {
            let mut code = Assembler::new(self.engine);
            for _ in 0..self.random.u8(..6) {
                self.expression(&mut code, 3);
            }
            let scope = Scope {
                friendly_name: self.name(),
                line: self.int(),
                code: code.finish().unwrap(),
                ..Scope::default()
            };
            let function = Function {
                number: self.random.u16(..),
                flags: 0x40,
                condition: self.random.u16(..),
                precedence: number,
            };
            let field =
                Field { parent: self.object(), next: self.object(), kind: FieldKind::Function(scope, function) };
            let instance =
                Instance { tags: (0..self.random.u8(..9)).map(|_| self.tag()).collect(), ..Instance::default() };
            for (class, body) in [("Function", Body::Field(field)), ("Object", Body::Instance(instance))] {
                package.exports.push(Export::new(
                    root.child(format!("E_{number}").as_str(), "Core", class),
                    0x7_0004,
                    body,
                ));
            }
        }
        package
    }
}

#[test]
fn any_package_reads_back_as_itself() {
    for (seed, engine) in (0..150).zip(Engine::ALL.into_iter().cycle()) {
        let package = Generator { random: Rng::with_seed(seed), engine }.package();
        let mut library = Library::default();
        library.add(PackageFile::parse("Made", package.clone().into_bytes().unwrap()).unwrap());
        assert_eq!(library.read_package("Made").unwrap(), package, "seed {seed}");
    }
}

#[test]
fn a_package_that_usc_made_is_written_again_byte_for_byte() {
    for dialect in ["ue1", "ue2", "ue3"] {
        let folder = super::game(dialect);
        super::make(&folder, "Demo");
        let mut library = Library::default();
        for name in ["Core", "Demo"] {
            let bytes = folder.read(&format!("System/{name}.u"));
            library.add(PackageFile::parse(name, bytes.clone()).unwrap());
            assert!(library.read_package(name).unwrap().into_bytes().unwrap() == bytes, "{dialect} {name}");
        }
    }
}
