//! The bytecode, for the pane beside the source.

use crate::log::Place;
use serde::Serialize;
use usc_format::dump::{ListedCode, Part};

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Listed {
    Text(String),
    Code { offset: u32, bytes: Vec<u8>, text: String, place: Option<Place>, is_literal: bool },
}

impl From<Part> for Listed {
    fn from(part: Part) -> Listed {
        match part {
            Part::Text(text) => Listed::Text(text),
            Part::Code(ListedCode { offset, bytes, text, source, is_literal }) => {
                Listed::Code { offset, bytes, text, place: source.map(|(path, line)| Place { path, line }), is_literal }
            }
        }
    }
}
