//! Reads the pages.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    /// As in a link, after the `#`.
    pub anchors: Vec<String>,
    pub links: Vec<String>,
    /// Each with its language.
    pub blocks: Vec<(String, String)>,
    /// The code in running text and in tables.
    pub spans: Vec<String>,
}

impl Page {
    pub fn read(path: &Path) -> Page {
        let text = fs::read_to_string(path).unwrap();
        let mut page = Page { path: path.to_owned(), ..Page::default() };
        let (mut inside, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                Event::Start(Tag::Heading { .. }) => inside.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (inside, language) = (String::new(), name.into_string())
                }
                Event::Text(text) => inside += &text,
                Event::Code(code) => inside += page.spans.push_mut(code.into_string()),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&inside)),
                Event::End(TagEnd::CodeBlock) => page.blocks.push((language.clone(), inside.clone())),
                _ => {}
            }
        }
        page
    }

    /// The README first.
    pub fn all() -> Vec<Page> {
        let docs = fs::read_dir("../docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        std::iter::once("../README.md".into()).chain(docs).map(|path: PathBuf| Page::read(&path)).collect()
    }
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-' && it != '_', "")
}

/// Every block of a language, with the name of its page. There is at least one.
pub fn blocks(language: &str) -> Vec<(String, String)> {
    let of_page = |Page { path, blocks, .. }| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        blocks.into_iter().filter(|(own, _)| own.starts_with(language)).map(move |(_, text)| (name.clone(), text))
    };
    let blocks = Vec::from_iter(Page::all().into_iter().flat_map(of_page));
    assert!(!blocks.is_empty(), "no page has a block of {language}");
    blocks
}
