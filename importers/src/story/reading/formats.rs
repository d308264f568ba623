//! What a spreadsheet shows for a value of an XLSX file, which holds only the value and a format.

use super::{Content, Flaw};
use ssfmt::ast::FormatPart;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// Excel's own limit.
const MAX_CODE_LENGTH: usize = 255;
/// The days up to the end of the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

/// The library works a fraction out in 32 bits.
const MAX_FRACTION: f64 = 1e6;

pub enum Format {
    General,
    Code(NumberFormat),
    /// A code that has `General` among other parts, cut at that word.
    AroundGeneral(Vec<String>),
    /// A date in the style of the writer's computer, which the file does not name.
    LocalDate,
    Unknown,
}

impl Format {
    /// `code` is what the workbook says of that id, if anything.
    pub fn new(id: u32, code: Option<&str>) -> Format {
        let code = match (id, code) {
            (_, Some(code)) => code,
            (14 | 22 | 27..=36 | 50..=58, _) => return Format::LocalDate,
            (5 | 6, _) => "$#,##0;($#,##0)",
            (7 | 8, _) => "$#,##0.00;($#,##0.00)",
            (41, _) => "#,##0;(#,##0);\\-",
            (42, _) => "$#,##0;$(#,##0);$\\-",
            (43, _) => "#,##0.00;(#,##0.00);\\-",
            (44, _) => "$#,##0.00;$(#,##0.00);$\\-",
            _ if let Some(code) = ssfmt::format_code_from_id(id) => code,
            _ => return Format::Unknown,
        };
        match code {
            _ if ["", "@", "General"].iter().any(|plain| plain.eq_ignore_ascii_case(code)) => Format::General,
            _ if code.chars().count() > MAX_CODE_LENGTH => Format::Unknown,
            _ if let parts @ [_, _, ..] = &cut_at_general(code)[..] => Format::AroundGeneral(parts.to_vec()),
            _ => NumberFormat::parse(code).map_or(Format::Unknown, Format::Code),
        }
    }

    pub fn number(&self, value: f64, counts_from_1904: bool) -> Content {
        let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        let (text, flaw) = match self {
            Format::General => (Some(general(value)), None),
            Format::Code(format) if !format.is_date_format() => (apply(format, value), None),
            Format::AroundGeneral(parts) => {
                let decimals = general(value).split_once('.').map_or(0, |(_, digits)| digits.len());
                let digits = if decimals == 0 { "0".to_owned() } else { format!("0.{}", "0".repeat(decimals.min(10))) };
                (NumberFormat::parse(&parts.join(&digits)).ok().and_then(|format| apply(&format, value)), None)
            }
            _ if !DAYS.contains(&value) => (None, None),
            Format::Code(format) => (format.try_format(value, &options).ok(), Some(Flaw::Date)),
            Format::LocalDate => (ssfmt::format(value, iso_code(value), &options).ok(), Some(Flaw::Date)),
            Format::Unknown => (None, None),
        };
        match text {
            Some(text) => Content::shown_for(general(value), text, flaw),
            None => Content::flawed(general(value), Flaw::UnknownFormat),
        }
    }

    /// The part of a format that has an `@`, or its fourth, says what stands around a text.
    pub fn text(&self, value: String) -> Content {
        let Format::Code(format) = self else { return Content::plain(value) };
        let sections = format.sections();
        let Some(section) = sections.get(3).or(sections.last().filter(|it| it.has_text_placeholder())) else {
            return Content::plain(value);
        };
        let parts = section.parts.iter().map(|part| match part {
            FormatPart::TextPlaceholder => value.as_str(),
            FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => text,
            _ => "",
        });
        // Each further copy would multiply the text.
        if section.parts.iter().filter(|part| matches!(part, FormatPart::TextPlaceholder)).count() > 2 {
            return Content::flawed(value, Flaw::UnknownFormat);
        }
        let text = String::from_iter(parts);
        Content::shown_for(value, text, None)
    }
}

/// Mends the few results in which the library differs from a spreadsheet.
fn apply(format: &NumberFormat, value: f64) -> Option<String> {
    let has = |wanted: fn(&FormatPart) -> bool| format.sections().iter().flat_map(|it| &it.parts).any(wanted);
    let text_of = |value| format.try_format(value, &FormatOptions::default()).ok();
    if value.abs() > MAX_FRACTION && has(|part| matches!(part, FormatPart::Fraction { .. })) {
        return None;
    }
    // A spreadsheet rounds the decimal number, and 1.005 is a little less than that in binary.
    let is_exact = value.fract() == 0.0 || format.has_condition();
    let text = text_of(if is_exact { value } else { value * (1.0 + 4.0 * f64::EPSILON) })?;
    match text.parse::<f64>() {
        // 99.995 is 1.00E+02, and not 10.00E+01.
        Ok(rounded) if has(|part| matches!(part, FormatPart::Scientific { .. })) => text_of(rounded),
        // What rounds to zero has no sign.
        _ if value < 0.0 && format.sections().len() == 1 && text.strip_prefix('-') == text_of(0.0).as_deref() => {
            text_of(0.0)
        }
        _ => Some(text),
    }
}

fn cut_at_general(code: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut done = 0;
    for (at, word) in code.to_ascii_lowercase().match_indices("general") {
        let is_quoted = code[..at].matches('"').count() % 2 == 1;
        if !is_quoted {
            parts.push(code[done..at].to_owned());
            done = at + word.len();
        }
    }
    parts.push(code[done..].to_owned());
    parts
}

fn iso_code(days: f64) -> &'static str {
    match days {
        ..1.0 => "h:mm",
        _ if days.fract() == 0.0 => "yyyy-mm-dd",
        _ => "yyyy-mm-dd h:mm",
    }
}

/// A spreadsheet shows 15 digits at most, so that 0.1 + 0.2 is 0.3.
pub fn general(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}
