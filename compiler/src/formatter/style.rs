//! The options of the formatter, and how wide white space is.

/// Only for measuring the indentation that a file has. What the formatter writes lines up at any width.
pub const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub indent: Indent,
    pub braces: Braces,
}

/// One level of indentation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Indent {
    #[default]
    Tab,
    Spaces(u8),
}

/// Where the braces of a block go, if it has several lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Braces {
    #[default]
    OwnLine,
    Keep,
}

impl Indent {
    pub(super) fn width(self) -> usize {
        match self {
            Indent::Tab => TAB_WIDTH,
            Indent::Spaces(count) => count.into(),
        }
    }

    /// Writes the white space that reaches a column.
    pub(super) fn write(self, columns: usize, out: &mut String) {
        let tabs = if self == Indent::Tab { columns / TAB_WIDTH } else { 0 };
        out.extend(std::iter::repeat_n('\t', tabs));
        out.extend(std::iter::repeat_n(' ', columns - tabs * TAB_WIDTH));
    }
}

/// The column after a text that starts its line.
pub fn width(text: &str) -> usize {
    text.chars().fold(0, |column, it| if it == '\t' { (column / TAB_WIDTH + 1) * TAB_WIDTH } else { column + 1 })
}
