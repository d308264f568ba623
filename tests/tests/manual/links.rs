//! Links.

use super::page::Page;

#[test]
fn each_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !(target.exists() && (anchor.is_empty() || Page::read(&target).anchors.iter().any(|it| it == anchor))) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page() {
    let pages = Page::all();
    for page in &pages[1..] {
        let link = format!("docs/{}", page.path.file_name().unwrap().display());
        assert!(pages[0].links.contains(&link), "the README lacks {link}");
    }
}
