//! "Run" and "Debug" above each test. The editor carries out their commands, since it has the terminal and the debugger.

use super::requests::Handler;
use super::translation::Translator;
use lsp_types::{CodeLens, Command, TextDocumentIdentifier};
use serde_json::{Value, json};

impl Handler<'_, '_> {
    pub fn lenses(&mut self, file: &TextDocumentIdentifier) -> Option<Vec<CodeLens>> {
        let client = self.client;
        let (served, path, documents) = self.find(file)?;
        let tests = served.analysis.program().tests(&path);
        let mut translator = Translator::new(&served.files, documents, client);
        let ranges = Vec::from_iter(tests.iter().map(|test| translator.range(&test.location)));
        let mut lenses = Vec::new();
        for (test, range) in tests.iter().zip(ranges) {
            let suffix = test.inherited_by.as_ref().map(|class| format!(" in {class}")).unwrap_or_default();
            let commands: &[_] = if test.title.contains('.') {
                &[("Run", "usc.runTest"), ("Debug", "usc.debugTest")]
            } else {
                &[("Run all", "usc.runTest")]
            };
            for &(verb, command) in commands {
                let arguments = Some(vec![self.launch(&test.title)?]);
                let command = Some(Command::new(format!("{verb}{suffix}"), command.to_owned(), arguments));
                lenses.push(CodeLens { range, command, data: None });
            }
        }
        Some(lenses)
    }

    /// The keys are those of the debugger's `launch`.
    fn launch(&self, test: &str) -> Option<Value> {
        let paths = self.workspace.against.iter().chain([self.root.as_ref()?]);
        let paths =
            Value::from_iter(paths.filter_map(|path| Some(std::path::absolute(path).ok()?.to_str()?.to_owned())));
        let overrides = &self.workspace.driver.overrides;
        let mut launch = json!({ "paths": paths, "test": test });
        if let Some(dialect) = overrides.dialect {
            launch["dialect"] = dialect.to_string().to_lowercase().into();
        }
        if !overrides.macros.is_empty() {
            launch["define"] = overrides.macros.iter().map(|(name, text)| format!("{name}={text}")).collect();
        }
        Some(launch)
    }
}
