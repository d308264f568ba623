//! JSON-RPC on standard input and output. A message that cannot be read gets an error, and the next one is served.

use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use usc_debugger::read_body;

/// A message can hold a whole script.
const MAX_MESSAGE_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}

pub type Refusal = (ErrorCode, String);

pub enum Message {
    Request {
        id: Value,
        method: String,
        parameters: Value,
    },
    Notification {
        method: String,
        parameters: Value,
    },
    /// The id is null if not even that could be read.
    Invalid {
        id: Value,
        refusal: Refusal,
    },
}

/// Reads on a thread of its own, so that the server can work until a message comes. The channel closes when the input ends.
pub fn listen() -> Receiver<Message> {
    let (sender, messages) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        while let Ok(body) = read_body(&mut io::stdin().lock(), MAX_MESSAGE_BYTES) {
            let Some(message) = parse(body) else { continue };
            // A host that runs the server in its own process gets its input back.
            let is_last = matches!(&message, Message::Notification { method, .. } if method == "exit");
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    });
    messages
}

/// `None` for a response, of which the server needs none.
fn parse(body: Result<Vec<u8>, String>) -> Option<Message> {
    let refuse =
        |id, code, reason: &str| Some(Message::Invalid { id, refusal: (code, format!("this message {reason}")) });
    let mut message = match body.and_then(|body| serde_json::from_slice(&body).map_err(|cause| cause.to_string())) {
        Ok(Value::Object(message)) => message,
        Ok(_) => return refuse(Value::Null, ErrorCode::InvalidRequest, "is not an object"),
        Err(cause) => return refuse(Value::Null, ErrorCode::ParseError, &format!("cannot be read: {cause}")),
    };
    let is_response = message.contains_key("result") || message.contains_key("error");
    let parameters = message.remove("params").unwrap_or_default();
    let is_version_two = message.get("jsonrpc").is_none_or(|version| version == "2.0");
    match (message.remove("id"), message.remove("method")) {
        (_, None) if is_response => None,
        (Some(id), _) if !id.is_string() && !id.is_number() => {
            refuse(Value::Null, ErrorCode::InvalidRequest, "needs a number or a string as its `id`")
        }
        (id, _) if !is_version_two => refuse(id.unwrap_or_default(), ErrorCode::InvalidRequest, "is not JSON-RPC 2.0"),
        (Some(id), Some(Value::String(method))) => Some(Message::Request { id, method, parameters }),
        (None, Some(Value::String(method))) => Some(Message::Notification { method, parameters }),
        (id, _) => refuse(id.unwrap_or_default(), ErrorCode::InvalidRequest, "needs a string as its `method`"),
    }
}

pub fn respond(id: &Value, outcome: Result<Value, Refusal>) {
    match outcome {
        Ok(result) => send(&[("id", id)], "result", &result),
        Err((code, message)) => send(&[("id", id)], "error", &json!({ "code": code as i32, "message": message })),
    }
}

pub fn notify(method: &str, parameters: &impl Serialize) {
    send(&[("method", &method.into())], "params", parameters);
}

pub fn request(id: u32, method: &str, parameters: &impl Serialize) {
    send(&[("id", &id.into()), ("method", &method.into())], "params", parameters);
}

/// The last member is the large one, which is written with no copy of it as a `Value`.
fn send(members: &[(&str, &Value)], last_key: &str, last: &impl Serialize) {
    let Ok(last) = serde_json::to_string(last) else { return };
    let members = String::from_iter(members.iter().map(|(key, value)| format!(r#""{key}":{value},"#)));
    let text = format!(r#"{{"jsonrpc":"2.0",{members}"{last_key}":{last}}}"#);
    let mut output = io::stdout().lock();
    // If the editor has gone, the next read ends the loop.
    let _ = write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush());
}
