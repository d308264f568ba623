//! How a value is laid out as text: what follows the colon in `f"{Price:>8.2}"`.

/// Nothing needs more, and a style must not be able to ask for a string of any size.
const MAX_NUMBER: usize = 255;

/// The parts of `[[fill]align][+][0][width][.decimals][x|X|b]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Where the text lies in its width, and what fills the rest.
    pub align: Option<(Align, char)>,
    /// Whether a number that is not negative gets a `+`.
    pub has_plus: bool,
    /// Whether zeros fill the width, between a number's sign and its digits.
    pub has_zeros: bool,
    /// The least number of characters.
    pub width: usize,
    /// The digits after the point.
    pub decimals: Option<usize>,
    /// For the bits of a whole number.
    pub radix: Option<Radix>,
}

/// The side to which a text keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// `<`
    Left,
    /// `^`
    Centre,
    /// `>`
    Right,
}

/// A base other than ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    /// `x`
    LowerHex,
    /// `X`
    UpperHex,
    /// `b`
    Binary,
}

impl Style {
    /// `None` if the text is no style.
    pub fn parse(mut text: &str) -> Option<Style> {
        let text = &mut text;
        let align = take_align(text);
        let has_plus = take(text, '+');
        let has_zeros = take(text, '0');
        let width = if text.starts_with(|first: char| first.is_ascii_digit()) { take_number(text)? } else { 0 };
        let decimals = if take(text, '.') { Some(take_number(text)?) } else { None };
        let radix = match (*text, decimals) {
            // C and Python end the decimals with an `f`.
            ("", _) | ("f", Some(_)) => None,
            ("x", None) => Some(Radix::LowerHex),
            ("X", None) => Some(Radix::UpperHex),
            ("b", None) => Some(Radix::Binary),
            _ => return None,
        };
        Some(Style { align, has_plus, has_zeros, width, decimals, radix })
    }

    /// Whether it makes sense only for a number.
    pub fn needs_number(self) -> bool {
        self.has_plus || self.has_zeros || self.decimals.is_some() || self.radix.is_some()
    }

    /// Lays out a number's digits, with any `-` before them. It keeps to the right.
    pub fn pad_number(self, digits: &str) -> String {
        let plus = if self.has_plus { "+" } else { "" };
        let (sign, digits) = digits.strip_prefix('-').map_or((plus, digits), |digits| ("-", digits));
        let zeros = if self.has_zeros { self.width.saturating_sub(sign.len() + digits.len()) } else { 0 };
        self.pad(format!("{sign}{}{digits}", "0".repeat(zeros)), Align::Right)
    }

    /// Lays out any other text. It keeps to the left.
    pub fn pad_text(self, text: String) -> String {
        self.pad(text, Align::Left)
    }

    fn pad(self, text: String, usual: Align) -> String {
        let missing = self.width - text.chars().take(self.width).count();
        if missing == 0 {
            return text;
        }
        let (align, fill) = self.align.unwrap_or((usual, ' '));
        let before = match align {
            Align::Left => 0,
            Align::Centre => missing / 2,
            Align::Right => missing,
        };
        let fill = fill.to_string();
        fill.repeat(before) + &text + &fill.repeat(missing - before)
    }
}

fn take(text: &mut &str, mark: char) -> bool {
    text.strip_prefix(mark).map(|rest| *text = rest).is_some()
}

fn take_number(text: &mut &str) -> Option<usize> {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().ok().filter(|&number| number <= MAX_NUMBER)
}

fn take_align(text: &mut &str) -> Option<(Align, char)> {
    let align_of = |mark| match mark {
        '<' => Some(Align::Left),
        '^' => Some(Align::Centre),
        '>' => Some(Align::Right),
        _ => None,
    };
    let mut characters = text.chars();
    let first = characters.next()?;
    let (found, length) = match characters.next().and_then(align_of) {
        Some(align) => ((align, first), first.len_utf8() + 1),
        None => ((align_of(first)?, ' '), 1),
    };
    *text = &text[length..];
    Some(found)
}
