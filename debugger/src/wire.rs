//! Messages as bytes: a header with a length, and then JSON.

use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

/// Far more than any editor sends. They keep a stray stream from taking all memory.
const MAX_HEADER_LINE_BYTES: u64 = 8 << 10;
const MAX_MESSAGE_BYTES: u64 = 16 << 20;

pub struct Request {
    pub seq: i64,
    pub command: String,
    pub arguments: Value,
}

/// Each is a request, or says what is wrong with a message. The channel closes when the input ends.
pub type Inbox = Receiver<Result<Request, String>>;

/// Reads on a thread of its own, so that a running script can be paused.
pub fn listen(input: impl Read + Send + 'static) -> Inbox {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(body) = read_body(&mut input, MAX_MESSAGE_BYTES) {
            let Some(message) = body.and_then(|body| parse(&body)).transpose() else { continue };
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    inbox
}

/// The next message, also for the language server, whose protocol has the same header. The outer error ends the input.
pub fn read_body(input: &mut impl BufRead, most_bytes: u64) -> io::Result<Result<Vec<u8>, String>> {
    const FIELD: &str = "content-length:";
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MAX_HEADER_LINE_BYTES).read_until(b'\n', &mut line)?;
        let text = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // Any web page can have a browser send a request to a port of this machine.
        if line.is_empty() || text.contains(" http/1.") {
            return Err(io::ErrorKind::UnexpectedEof.into());
        } else if text.is_empty() && has_header {
            break;
        }
        has_header |= !text.is_empty();
        // After a message with no length, its body stands before the next header.
        if let Some((_, value)) = text.rsplit_once(FIELD) {
            length = value.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length else { return Ok(Err("it has no valid Content-Length".to_owned())) };
    if length > most_bytes {
        return Ok(Err(format!("it is larger than {} MiB", most_bytes >> 20)));
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    Ok(Ok(body))
}

/// `None` for a response or an event, of which the debugger needs none.
fn parse(body: &[u8]) -> Result<Option<Request>, String> {
    let mut message: Value = serde_json::from_slice(body).map_err(|cause| format!("it is no JSON: {cause}"))?;
    if matches!(message["type"].as_str(), Some("response" | "event")) {
        return Ok(None);
    }
    let seq = message["seq"].as_i64().ok_or("it has no `seq`")?;
    let command = message["command"].as_str().unwrap_or_default().to_owned();
    Ok(Some(Request { seq, command, arguments: message["arguments"].take() }))
}

/// Its clones write to one stream, and number their messages together.
#[derive(Clone)]
pub struct Outbox(Arc<Mutex<(Box<dyn Write + Send>, i64)>>);

impl Outbox {
    pub fn new(output: impl Write + Send + 'static) -> Outbox {
        Outbox(Arc::new(Mutex::new((Box::new(output), 0))))
    }

    pub fn event(&self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    pub fn respond(&self, request: &Request, outcome: crate::Outcome) {
        let mut response = match outcome {
            Ok(body) => json!({ "success": true, "body": body }),
            Err(message) => {
                // In a format, braces would stand for variables.
                let error = json!({ "id": 1, "format": "{_message}", "variables": { "_message": message } });
                let error = if message.contains('{') { error } else { json!({ "id": 1, "format": message }) };
                json!({ "success": false, "message": message, "body": { "error": error } })
            }
        };
        response["type"] = "response".into();
        response["request_seq"] = request.seq.into();
        response["command"] = request.command.as_str().into();
        self.send(response);
    }

    /// If the editor has gone, its input ends too, and with that the session.
    fn send(&self, mut message: Value) {
        let (output, count) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        message["seq"] = (*count).into();
        drop_nulls(&mut message);
        let text = message.to_string();
        let bytes = format!("Content-Length: {}\r\n\r\n{text}", text.len());
        _ = output.write_all(bytes.as_bytes()).and_then(|()| output.flush());
    }
}

/// The protocol leaves out what is absent. Only a `dataId` says so with null.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|name, member| !member.is_null() || name == "dataId");
            members.values_mut().for_each(drop_nulls);
        }
        Value::Array(elements) => elements.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
