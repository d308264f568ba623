//! Bytecode as a flat list of tokens, how it is assembled, and the walk that reads it by the table of opcodes.

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::limits::{MAX_CODE_BYTES, MAX_CODE_DEPTH};
use crate::opcodes::{AddedOpcode, Cast, FIRST_LONG_NATIVE, FIRST_SHORT_NATIVE, Op, Operand};
use crate::reference::{Name, Reference};

/// An opcode, or an operand that is no expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Byte(u8),
    Word(u16),
    Int(i32),
    Float(f32),
    /// Of characters below 256.
    Text(String),
    WideText(String),
    Object(Reference),
    Name(Name),
}

impl Token {
    /// In loaded code, which is what jumps count. In a file, names and references have other sizes.
    fn size(&self, engine: Engine) -> u32 {
        match self {
            Token::Byte(_) => 1,
            Token::Word(_) => 2,
            Token::Int(_) | Token::Float(_) => 4,
            Token::Text(text) => text.chars().count() as u32 + 1,
            Token::WideText(text) => 2 * (text.encode_utf16().count() as u32 + 1),
            Token::Object(_) | Token::Name(_) => engine.reference_size(),
        }
    }
}

/// That of a function, a state, or a class's replication conditions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub(crate) tokens: Vec<Token>,
    pub(crate) size: u32,
}

impl Code {
    fn push(&mut self, token: Token, engine: Engine) {
        self.size = self.size.saturating_add(token.size(engine));
        self.tokens.push(token);
    }

    pub(crate) fn tokens_from(&self, offset: u32, engine: Engine) -> impl Iterator<Item = &Token> {
        let mut end = 0;
        self.tokens.iter().skip_while(move |token| {
            end += token.size(engine);
            end <= offset
        })
    }
}

/// A word that is written before its value is known.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Blank {
    token: usize,
    /// The offset after it.
    end: u32,
}

/// Writes code in order: each opcode, and then its operands.
#[derive(Debug)]
pub struct Assembler {
    engine: Engine,
    code: Code,
}

impl Assembler {
    pub fn new(engine: Engine) -> Assembler {
        Assembler { engine, code: Code::default() }
    }

    /// It wraps in code that is too long, which [`finish`](Self::finish) refuses.
    pub fn offset(&self) -> u16 {
        self.code.size as u16
    }

    pub fn has(&self, op: Op) -> bool {
        op.encoding(self.engine).is_some()
    }

    /// The engine must [have](Self::has) it.
    pub fn op(&mut self, op: Op) {
        let (code, _) = op.encoding(self.engine).expect("an emitter writes only the opcodes of its engine");
        self.push(Token::Byte(code));
    }

    pub fn cast(&mut self, cast: Cast) {
        if self.has(Op::PrimitiveCast) {
            self.op(Op::PrimitiveCast);
        }
        self.push(Token::Byte(cast as u8));
    }

    /// Starts a call of the function that is declared `native(number)`, if an opcode can hold that number.
    pub fn native(&mut self, number: u16) -> bool {
        match number.to_be_bytes() {
            [0, low @ FIRST_SHORT_NATIVE..=u8::MAX] => self.push(Token::Byte(low)),
            [high @ 1..16, low] => {
                self.push(Token::Byte(FIRST_LONG_NATIVE + high));
                self.push(Token::Byte(low));
            }
            _ => return false,
        }
        true
    }

    pub fn push(&mut self, token: Token) {
        self.code.push(token, self.engine);
    }

    pub fn blank(&mut self) -> Blank {
        self.push(Token::Word(0));
        Blank { token: self.code.tokens.len() - 1, end: self.code.size }
    }

    pub fn fill(&mut self, blank: Blank, value: u16) {
        self.code.tokens[blank.token] = Token::Word(value);
    }

    /// Makes a jump go to what comes next.
    pub fn land(&mut self, blank: Blank) {
        self.fill(blank, self.offset());
    }

    /// Fills in the length of all that follows the blank.
    pub fn measure(&mut self, blank: Blank) {
        self.fill(blank, (self.code.size - blank.end) as u16);
    }

    pub fn finish(self) -> Result<Code> {
        match self.code.size {
            0..=MAX_CODE_BYTES => Ok(self.code),
            size => Err(Error::new(format!("this has {size} bytes of code, and the engine takes {MAX_CODE_BYTES}"))),
        }
    }
}

/// Where a walk gets its tokens: from a file, or from code that was read before.
pub(crate) trait Tokens {
    /// `shape` is one that a single token has.
    fn take(&mut self, shape: Operand) -> Result<Token>;

    /// Whether the next tokens are this byte and this int.
    fn starts_with(&self, code: u8, int: i32) -> bool;
}

impl Tokens for std::slice::Iter<'_, Token> {
    fn take(&mut self, _: Operand) -> Result<Token> {
        self.next().cloned().ok_or_else(|| Error::damaged("its code ends in an expression"))
    }

    fn starts_with(&self, code: u8, int: i32) -> bool {
        self.as_slice().starts_with(&[Token::Byte(code), Token::Int(int)])
    }
}

/// An opcode in a listing.
pub(crate) struct Line {
    pub offset: u32,
    pub depth: usize,
    pub text: String,
}

pub(crate) struct Walk<'a> {
    engine: Engine,
    added: &'a [AddedOpcode],
    tokens: &'a mut dyn Tokens,
    pub code: Code,
    /// Present if a listing is wanted.
    pub lines: Option<Vec<Line>>,
}

impl<'a> Walk<'a> {
    pub fn new(engine: Engine, added: &'a [AddedOpcode], tokens: &'a mut dyn Tokens) -> Walk<'a> {
        Walk { engine, added, tokens, code: Code::default(), lines: None }
    }

    /// Takes statements until they have this size.
    pub fn statements(&mut self, size: u32) -> Result<()> {
        while self.code.size < size {
            self.expression(0)?;
        }
        if self.code.size == size { Ok(()) } else { Err(Error::damaged("its code runs past its end")) }
    }

    fn take(&mut self, shape: Operand) -> Result<Token> {
        if self.code.size > MAX_CODE_BYTES {
            return Err(Error::damaged("its code is too long"));
        }
        let token = self.tokens.take(shape)?;
        self.code.push(token.clone(), self.engine);
        Ok(token)
    }

    fn number(&mut self, shape: Operand) -> Result<u16> {
        match self.take(shape)? {
            Token::Byte(byte) => Ok(byte.into()),
            Token::Word(word) => Ok(word),
            other => Err(Error::damaged(format!("its code has {other:?} in place of a number"))),
        }
    }

    fn show(&mut self, line: usize, text: std::fmt::Arguments<'_>) {
        if let Some(lines) = &mut self.lines {
            lines[line].text += &text.to_string();
        }
    }

    fn expression(&mut self, depth: usize) -> Result<Option<Op>> {
        if depth > MAX_CODE_DEPTH {
            return Err(Error::new(format!("an expression is nested more than {MAX_CODE_DEPTH} deep")));
        }
        let line = self.lines.as_ref().map_or(0, Vec::len);
        if let Some(lines) = &mut self.lines {
            lines.push(Line { offset: self.code.size, depth, text: String::new() });
        }
        let code = self.number(Operand::Byte)? as u8;
        let op = Op::decode(code, self.engine);
        for &operand in self.operands_of(code, line)? {
            self.operand(operand, line, depth + 1)?;
        }
        Ok(op)
    }

    fn operands_of(&mut self, code: u8, line: usize) -> Result<&'a [Operand]> {
        if let Some(op) = Op::decode(code, self.engine) {
            self.show(line, format_args!("{op:?}"));
            Ok(op.encoding(self.engine).map_or(&[], |(_, operands)| operands))
        } else if code >= FIRST_LONG_NATIVE {
            let number = match code {
                FIRST_SHORT_NATIVE.. => code.into(),
                _ => u16::from(code - FIRST_LONG_NATIVE) << 8 | self.number(Operand::Byte)?,
            };
            self.show(line, format_args!("Native {number}"));
            Ok(&[Operand::Arguments])
        } else if let Some(cast) = Cast::of_opcode(code, self.engine) {
            self.show(line, format_args!("{cast:?}"));
            Ok(&[Operand::Expr])
        } else if let Some(added) = self.added.iter().find(|added| added.code == code) {
            self.show(line, format_args!("{}", added.mnemonic));
            Ok(&added.operands)
        } else {
            Err(Error::new(format!("the code has the opcode {code:#04X}, which is damage or a studio's own")))
        }
    }

    fn operand(&mut self, operand: Operand, line: usize, depth: usize) -> Result<()> {
        match operand {
            Operand::Expr => _ = self.expression(depth)?,
            Operand::Arguments => self.arguments(depth)?,
            Operand::Target => {
                let target = self.number(Operand::Word)?;
                self.show(line, format_args!(" {target:04X}"));
            }
            Operand::Conversion => {
                let number = self.number(Operand::Byte)? as u8;
                match Cast::of_number(number) {
                    Some(cast) => self.show(line, format_args!(" {cast:?}")),
                    None => self.show(line, format_args!(" {number}")),
                }
            }
            Operand::Case => match self.number(Operand::Word)? {
                u16::MAX => self.show(line, format_args!(" default")),
                next => {
                    self.show(line, format_args!(" {next:04X}"));
                    self.expression(depth)?;
                }
            },
            Operand::Labels => loop {
                match (self.take(Operand::Name)?, self.take(Operand::Int)?) {
                    (Token::Name(name), Token::Int(at)) if !name.is_none() => {
                        self.show(line, format_args!(" {name}={at:04X}"));
                    }
                    _ => break,
                }
            },
            _ => match self.take(operand)? {
                Token::Byte(value) => self.show(line, format_args!(" {value}")),
                Token::Word(value) => self.show(line, format_args!(" {value}")),
                Token::Int(value) => self.show(line, format_args!(" {value}")),
                Token::Float(value) => self.show(line, format_args!(" {value:?}")),
                Token::Text(text) | Token::WideText(text) => self.show(line, format_args!(" {text:?}")),
                Token::Object(object) => self.show(line, format_args!(" {object}")),
                Token::Name(name) => self.show(line, format_args!(" {name:?}")),
            },
        }
        Ok(())
    }

    fn arguments(&mut self, depth: usize) -> Result<()> {
        /// The first operand of every `DebugInfo`.
        const DEBUG_VERSION: i32 = 100;
        while self.expression(depth)? != Some(Op::EndFunctionParms) {}
        // A debug build marks the end of each call, even in the middle of an expression.
        if let Some((code, _)) = Op::DebugInfo.encoding(self.engine)
            && self.tokens.starts_with(code, DEBUG_VERSION)
        {
            self.expression(depth)?;
        }
        Ok(())
    }
}
