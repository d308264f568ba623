//! Plays an editor that debugs: speaks the Debug Adapter Protocol to a process or over a socket.

use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a debugger that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// It fails on any byte that is not part of a message, and on a gap in their numbers.
pub struct DebugClient {
    process: Option<Child>,
    input: Option<Box<dyn Write + Send>>,
    messages: Receiver<Value>,
    requests: i64,
    /// Those that have come and that nobody has waited for, but for output.
    events: VecDeque<Value>,
    output: Vec<Value>,
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    (output.read_line(&mut header).ok()? > 0).then_some(())?;
    output.read_line(&mut header).unwrap();
    let length = header.strip_prefix("Content-Length: ").and_then(|it| it.strip_suffix("\r\n\r\n"));
    let mut body = vec![0; length.unwrap_or_else(|| panic!("no header: {header:?}")).parse().unwrap()];
    output.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}

impl DebugClient {
    /// `command` runs a `usc dap`.
    pub fn start(command: &mut Command) -> DebugClient {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = DebugClient::over(process.stdout.take().unwrap(), process.stdin.take().unwrap());
        client.process = Some(process);
        client
    }

    /// For a debugger that is running already.
    pub fn over(output: impl Read + Send + 'static, input: impl Write + Send + 'static) -> DebugClient {
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            for (number, message) in (1..).zip(std::iter::from_fn(|| read_message(&mut output))) {
                assert_eq!(message["seq"], number);
                _ = sender.send(message);
            }
        });
        let (events, output) = Default::default();
        DebugClient { process: None, input: Some(Box::new(input)), messages, requests: 0, events, output }
    }

    /// Sends any bytes.
    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Gives the next response, if the next message is one.
    fn receive(&mut self) -> Option<Value> {
        let message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|cause| panic!("{cause}: {:?}", self.output));
        match message["event"].as_str() {
            Some("output") => self.output.push(message["body"].clone()),
            Some(_) => self.events.push_back(message),
            None => return Some(message),
        }
        None
    }

    /// The body of the response, or its message.
    pub fn try_request(&mut self, command: &str, arguments: Value) -> Result<Value, String> {
        self.requests += 1;
        let text =
            json!({ "seq": self.requests, "type": "request", "command": command, "arguments": arguments }).to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes());
        let response = std::iter::repeat_with(|| self.receive()).flatten().next().unwrap();
        assert_eq!((&response["request_seq"], &response["command"]), (&self.requests.into(), &command.into()));
        if response["success"] == true {
            Ok(response["body"].clone())
        } else {
            Err(response["message"].as_str().unwrap().to_owned())
        }
    }

    /// For one that must succeed.
    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.try_request(command, arguments).unwrap_or_else(|message| panic!("{command}: {message}"))
    }

    /// The name and the body of the next event that is no output.
    pub fn next_event(&mut self) -> (String, Value) {
        while self.events.is_empty() {
            assert_eq!(self.receive(), None, "a response to nothing");
        }
        let event = self.events.pop_front().unwrap();
        (event["event"].as_str().unwrap().to_owned(), event["body"].clone())
    }

    /// The body of the next event, which must be this one.
    pub fn event(&mut self, name: &str) -> Value {
        let (found, body) = self.next_event();
        assert_eq!(found, name, "{body} after {:?}", self.output);
        body
    }

    /// Initializes, and sends a `launch` or an `attach`. The breakpoints come next.
    pub fn begin(&mut self, command: &str, arguments: Value) {
        self.request("initialize", json!({ "adapterID": "usc" }));
        self.request(command, arguments);
        self.event("initialized");
    }

    /// Sends a request that lets the program go on, and gives the stop that follows.
    pub fn go(&mut self, command: &str) -> Value {
        self.request(command, json!({ "threadId": 1 }));
        self.event("stopped")
    }

    /// As `go`, for a program that then ends. Gives its exit status.
    pub fn finish(&mut self, command: &str) -> i64 {
        self.request(command, json!({ "threadId": 1 }));
        let status = self.event("exited")["exitCode"].as_i64().unwrap();
        self.event("terminated");
        status
    }

    /// All the output of one category so far.
    pub fn output(&self, category: &str) -> String {
        self.output.iter().filter(|it| it["category"] == category).map(|it| it["output"].as_str().unwrap()).collect()
    }

    /// The bodies of the output events so far.
    pub fn output_events(&self) -> &[Value] {
        &self.output
    }

    /// Closes the adapter's input, and gives the exit status of its process.
    pub fn hang_up(mut self) -> Option<i32> {
        self.input = None;
        self.process.take()?.wait().unwrap().code()
    }
}

impl Drop for DebugClient {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

impl std::fmt::Debug for DebugClient {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DebugClient").field("output", &self.output).finish_non_exhaustive()
    }
}
