//! A cursor over a part of a file, which refuses to leave it.

use crate::archive::Archive;
use crate::code::{Code, Token, Tokens, Walk};
use crate::engine::Version;
use crate::error::{Error, Result};
use crate::file::PackageFile;
use crate::library::Library;
use crate::limits::{MAX_NAME_BYTES, MAX_ROWS, MAX_VALUES};
use crate::opcodes::Operand;
use crate::reference::{Name, Reference};
use crate::values::Tag;
use byteorder::{ByteOrder, LittleEndian};

#[derive(Clone)]
pub struct Reader<'a> {
    /// While its tables are being read, it has only the earlier ones.
    pub file: &'a PackageFile,
    pub rest: &'a [u8],
    /// Has the declarations that values need. Without it, defaults are left unread.
    pub library: Option<&'a Library>,
    pub values_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a PackageFile, rest: &'a [u8]) -> Reader<'a> {
        Reader { file, rest, library: None, values_left: MAX_VALUES }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| Error::damaged("something in it is cut short"))
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn word(&mut self) -> Result<u16> {
        self.take(2).map(LittleEndian::read_u16)
    }

    pub fn int(&mut self) -> Result<i32> {
        self.take(4).map(LittleEndian::read_i32)
    }

    /// An int that cannot be negative.
    pub fn size(&mut self) -> Result<usize> {
        not_negative(self.int()?)
    }

    pub fn float(&mut self) -> Result<f32> {
        self.take(4).map(LittleEndian::read_f32)
    }

    pub fn object_flags(&mut self) -> Result<u64> {
        match self.file.version.is_ue3() {
            true => Ok(LittleEndian::read_u64(self.take(8)?).rotate_left(32)),
            false => Ok(self.int()?.cast_unsigned().into()),
        }
    }

    /// Before UE3, a sign and six bits, and then seven at a time.
    pub fn index(&mut self) -> Result<i32> {
        if self.file.version.is_ue3() {
            return self.int();
        }
        let first = self.byte()?;
        let (mut value, mut has_more) = (i64::from(first & 0x3F), first & 0x40 != 0);
        for shift in [6, 13, 20, 27] {
            if has_more {
                let byte = self.byte()?;
                (value, has_more) = (value | i64::from(byte & 0x7F) << shift, byte & 0x80 != 0);
            }
        }
        i32::try_from(if first & 0x80 == 0 { value } else { -value })
            .map_err(|_| Error::damaged("a number is too large"))
    }

    /// An index that cannot be negative.
    pub fn length(&mut self) -> Result<usize> {
        not_negative(self.index()?)
    }

    pub fn take_name(&mut self) -> Result<Name> {
        let index = self.length()?;
        let name = self.file.names.get(index).ok_or_else(|| Error::damaged(format!("it has no name {index}")))?;
        Ok(match if self.file.version.is_ue3() { self.size()? } else { 0 } {
            0 => name.clone(),
            number => format!("{name}_{}", number - 1).as_str().into(),
        })
    }

    pub fn take_reference(&mut self) -> Result<Reference> {
        let index = self.index()?;
        self.file.reference(index)
    }

    pub fn take_text(&mut self) -> Result<String> {
        let length = self.index()?;
        let count = length.unsigned_abs() as usize;
        let mut text = if length < 0 { wide(self.take(2 * count)?) } else { narrow(self.take(count)?) };
        text.truncate(text.find('\0').unwrap_or(text.len()));
        Ok(text)
    }

    /// A row of the table of names.
    pub fn name_entry(&mut self) -> Result<Name> {
        let text =
            if self.file.version.counts_names_lengths() { self.take_text()? } else { narrow(self.up_to_zero(1)?) };
        self.object_flags()?;
        if text.len() > MAX_NAME_BYTES { Err(Error::damaged("a name is too long")) } else { Ok(text.as_str().into()) }
    }

    fn up_to_zero(&mut self, width: usize) -> Result<&'a [u8]> {
        let length = self.rest.chunks(width).take_while(|unit| unit.iter().any(|&byte| byte != 0)).count();
        Ok(&self.take((length + 1) * width)?[..length * width])
    }
}

fn not_negative(number: i32) -> Result<usize> {
    usize::try_from(number).map_err(|_| Error::damaged(format!("it has a count or an offset of {number}")))
}

fn narrow(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text.to_owned(),
        _ => bytes.iter().copied().map(char::from).collect(),
    }
}

fn wide(bytes: &[u8]) -> String {
    String::from_utf16_lossy(&Vec::from_iter(bytes.chunks_exact(2).map(LittleEndian::read_u16)))
}

impl Tokens for Reader<'_> {
    fn take(&mut self, shape: Operand) -> Result<Token> {
        match shape {
            Operand::Word => self.word().map(Token::Word),
            Operand::Int => self.int().map(Token::Int),
            Operand::Float => self.float().map(Token::Float),
            Operand::Text => self.up_to_zero(1).map(narrow).map(Token::Text),
            Operand::WideText => self.up_to_zero(2).map(wide).map(Token::WideText),
            Operand::Object => self.take_reference().map(Token::Object),
            Operand::Name => self.take_name().map(Token::Name),
            _ => self.byte().map(Token::Byte),
        }
    }

    fn starts_with(&self, code: u8, int: i32) -> bool {
        self.rest.first() == Some(&code) && self.rest[1..].starts_with(&int.to_le_bytes())
    }
}

impl Archive for Reader<'_> {
    fn version(&self) -> Version {
        self.file.version
    }

    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(self.take(bytes.len())?);
        Ok(())
    }

    fn count(&mut self, count: &mut usize) -> Result<()> {
        *count = self.length()?;
        if *count > self.rest.len().min(MAX_ROWS) {
            Err(Error::damaged(format!("a list has {count} items")))
        } else {
            Ok(())
        }
    }

    fn name(&mut self, name: &mut Name) -> Result<()> {
        self.take_name().map(|read| *name = read)
    }

    fn reference(&mut self, reference: &mut Reference) -> Result<()> {
        self.take_reference().map(|read| *reference = read)
    }

    fn text(&mut self, text: &mut String) -> Result<()> {
        self.take_text().map(|read| *text = read)
    }

    fn code(&mut self, code: &mut Code) -> Result<()> {
        let file = self.file;
        let size = self.size()? as u32;
        let mut own_bytes;
        let tokens = if file.version.is_ue3() {
            let length = self.size()?;
            own_bytes = Reader::new(file, self.take(length)?);
            // Its length is known, so a declaration can be read whatever a studio has done to the opcodes.
            if self.library.is_none() {
                return Ok(());
            }
            &mut own_bytes
        } else {
            self
        };
        let mut walk = Walk::new(file.version.engine, &file.added_opcodes, tokens);
        walk.statements(size)?;
        *code = walk.code;
        Ok(())
    }

    fn tags(&mut self, tags: &mut Vec<Tag>, owner: &Reference) -> Result<()> {
        // The defaults of a class or a struct are the last of it.
        if self.library.is_some() || owner.is_none() {
            *tags = self.take_tags(owner, 0)?;
        }
        Ok(())
    }

    fn net_index(&mut self) -> Result<()> {
        self.take(if self.file.version.is_ue3() { 4 } else { 0 }).map(drop)
    }
}
