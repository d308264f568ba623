//! Draws a story from its sheets.

use crate::driver::Driver;
use crate::failure::Failure;
use std::path::PathBuf;
use std::sync::mpsc;
use usc_compiler::Diagnostic;

impl Driver<'_> {
    /// An SVG picture of the labels and choices of a story: the one that this class imports, or else the only one.
    pub fn story_graph(
        &self,
        paths: &[PathBuf],
        class: Option<&str>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<String, Failure> {
        let (sender, receiver) = mpsc::channel();
        let importers = usc_importers::story::drawing(move |class, svg| _ = sender.send((class.to_owned(), svg)));
        Driver { importers, ..self.clone() }.open(paths, &[])?.check_syntax(diagnostics)?;
        let mut graphs =
            receiver.try_iter().filter(|(own, _)| class.is_none_or(|class| class.eq_ignore_ascii_case(own)));
        match (graphs.next(), graphs.next(), class) {
            (Some((_, svg)), None, _) => Ok(svg),
            (Some(_), ..) => {
                Err(Failure::Usage("there are several stories, so pick one with `--story CLASS`".to_owned()))
            }
            (None, _, Some(class)) => Err(Failure::Usage(format!("no class `{class}` imports a sheet"))),
            (None, _, None) => Err(Failure::Usage("there is no sheet to draw; a built package has none".to_owned())),
        }
    }
}
