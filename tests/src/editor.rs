//! Plays an editor: starts `usc lsp` as a process, and speaks the protocol to it.

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::BufReader;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use url::Url;

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Files go by their paths from the root folder.
#[derive(Debug)]
pub struct Editor {
    server: Child,
    messages: Receiver<Message>,
    requests: i32,
    root: PathBuf,
    encoding: String,
    /// The version and the text of each open file.
    open: HashMap<PathBuf, (i64, String)>,
    published: HashMap<PathBuf, Value>,
    /// The messages that the server has asked to show.
    shown: Vec<String>,
}

impl Editor {
    /// `command` runs a `usc lsp`. `parameters` are those of `initialize`, in which `"@"` stands for the root's URI.
    pub fn start(command: &mut Command, root: &Path, parameters: Value) -> Editor {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(Ok(()))) = Message::read(&mut output).map(|it| it.map(|it| sender.send(it))) {}
        });
        let (encoding, open, published, shown) = Default::default();
        let mut editor = Editor { server, messages, requests: 0, root: root.into(), encoding, open, published, shown };
        let parameters = parameters.to_string().replace("\"@\"", &json!(editor.uri("")).to_string()).parse().unwrap();
        let answer = editor.request("initialize", parameters).unwrap();
        editor.encoding = answer["capabilities"]["positionEncoding"].as_str().unwrap().to_owned();
        editor.notify("initialized", json!({}));
        editor
    }

    /// The server's process.
    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    /// Escapes more than it must, as some editors do.
    pub fn uri(&self, file: &str) -> String {
        Url::from_file_path(self.root.join(file)).unwrap().as_str().replace('.', "%2E")
    }

    /// The whole path of a file that the server names.
    pub fn path(uri: &Value) -> PathBuf {
        Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap()
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// Gives the result, or the message of the error.
    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), parameters).into());
        let response = std::iter::repeat_with(|| self.receive("an answer")).flatten().next().unwrap();
        assert_eq!(response.id, self.requests.into());
        response.response_result.map_err(|error| error.message)
    }

    fn receive(&mut self, awaited: &str) -> Option<Response> {
        match self.messages.recv_timeout(PATIENCE) {
            Ok(Message::Response(response)) => return Some(response),
            Ok(Message::Request(request)) => self.send(Response::new_ok(request.id, ()).into()),
            Ok(Message::Notification(Notification { params, .. })) => match params["message"].as_str() {
                Some(message) => self.shown.push(with_mark_for(&self.root, message)),
                None => drop(self.published.insert(Editor::path(&params["uri"]), params)),
            },
            Err(cause) => panic!("{cause} instead of {awaited}; the server has said {:#?}", self.published),
        }
        None
    }

    /// Opens a file with a text, which need not be that on disk.
    pub fn open(&mut self, file: &str, text: &str) {
        self.open.insert(self.root.join(file), (1, text.to_owned()));
        self.published.remove(&self.root.join(file));
        let document = json!({ "uri": self.uri(file), "languageId": "unrealscript", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Closes a file without saving it.
    pub fn close(&mut self, file: &str) {
        self.open.remove(&self.root.join(file));
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    /// That in the editor, or else that on disk.
    pub fn text(&self, file: impl AsRef<Path>) -> String {
        let path = self.root.join(file);
        self.open.get(&path).map_or_else(|| std::fs::read_to_string(&path).unwrap(), |(_, text)| text.clone())
    }

    /// Replaces some bytes of an open file.
    pub fn change(&mut self, file: &str, bytes: Range<usize>, new: &str) {
        let (version, text) = &self.open[&self.root.join(file)];
        let range = json!({ "start": self.position(text, bytes.start), "end": self.position(text, bytes.end) });
        let document = json!({ "uri": self.uri(file), "version": version + 1 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": new }] }),
        );
        let (version, text) = self.open.get_mut(&self.root.join(file)).unwrap();
        text.replace_range(bytes, new);
        *version += 1;
    }

    /// Replaces the first occurrence of a text.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let start = self.text(file).find(old).unwrap_or_else(|| panic!("{file} has no `{old}`"));
        self.change(file, start..start + old.len(), new);
    }

    fn width(&self, text: &str) -> usize {
        match self.encoding.as_str() {
            "utf-8" => text.len(),
            "utf-16" => text.encode_utf16().count(),
            _ => text.chars().count(),
        }
    }

    fn position(&self, text: &str, offset: usize) -> Value {
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        json!({ "line": text[..start].matches('\n').count(), "character": self.width(&text[start..offset]) })
    }

    /// The bytes of a text that one of the protocol's ranges means.
    pub fn bytes(&self, text: &str, range: &Value) -> Range<usize> {
        let [start, end] = [&range["start"], &range["end"]].map(|position| {
            let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            let is_there = |&end: &usize| text.get(start..end).is_some_and(|it| self.width(it) == column);
            // Diagnostics can be about an earlier text.
            (start..=text.len()).find(is_there).unwrap_or(text.len())
        });
        start..end
    }

    /// The parameters of a request about a place in a file.
    pub fn cursor(&self, file: &str, offset: usize) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) }, "position": self.position(&self.text(file), offset) })
    }

    /// As [`cursor`](Self::cursor), at the `|` in the first occurrence of a text such as `Door.|Open`.
    pub fn at(&self, file: &str, marked: &str) -> Value {
        let start = self.text(file).find(&marked.replacen('|', "", 1));
        self.cursor(file, start.unwrap_or_else(|| panic!("{file} has no `{marked}`")) + marked.find('|').unwrap())
    }

    /// The line that a range starts in, with `«` and `»` around the range.
    pub fn excerpt(&self, file: impl AsRef<Path>, range: &Value) -> String {
        let text = self.text(file);
        let Range { start, end } = self.bytes(&text, range);
        let before = text[..start].rsplit('\n').next().unwrap();
        let after = text[end..].lines().next().unwrap_or("");
        format!("{before}«{}»{after}", &text[start..end]).trim().to_owned()
    }

    /// Waits for the diagnostics of the open file's latest version.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        let path = self.root.join(file);
        while self.published.get(&path).is_none_or(|list| list["version"] != self.open[&path].0) {
            self.receive(&format!("the diagnostics of {file}"));
        }
        self.published[&path]["diagnostics"].as_array().unwrap().clone()
    }

    /// Waits until a file, open or not, has just these diagnostics. Each is a code and an excerpt.
    pub fn expect(&mut self, file: &str, expected: &[&str]) {
        let path = self.root.join(file);
        if self.open.contains_key(&path) {
            self.diagnostics(file);
        }
        loop {
            let describe =
                |it: &Value| format!("{}: {}", it["code"].as_str().unwrap(), self.excerpt(file, &it["range"]));
            let found = self
                .published
                .get(&path)
                .map(|it| Vec::from_iter(it["diagnostics"].as_array().unwrap().iter().map(describe)));
            if found.as_ref().is_some_and(|found| found == expected) {
                return;
            }
            self.receive(&format!("{expected:?} for {file}, which has {found:?}"));
        }
    }

    /// Waits for a message to the user, in which `@` stands for the root.
    pub fn message(&mut self) -> String {
        while self.shown.is_empty() {
            self.receive("a message");
        }
        self.shown.remove(0)
    }

    /// Says to exit, and gives the server's exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    /// The server ends when its input does, and then removes its temporary files.
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        if std::thread::panicking() {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}

/// A message as it is on every system: with `/` in its paths, and `@` in place of the folder.
pub(crate) fn with_mark_for(folder: &Path, message: &str) -> String {
    message.replace('\\', "/").replace(&folder.to_str().unwrap().replace('\\', "/"), "@")
}
