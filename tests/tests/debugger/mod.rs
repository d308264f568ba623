//! The debugger, over its protocol. A line of a script that ends in `//name` goes by that name.

mod attaching;
mod breakpoints;
mod launching;
mod protocol;
mod rewinding;
mod stepping;
mod values;

use serde_json::{Value, json};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::process::Command;
use usc_tests::{DebugClient, Folder};

/// A client, with the files that it debugs.
struct Debugging {
    client: DebugClient,
    folder: Folder,
    files: Vec<(String, String)>,
}

impl Deref for Debugging {
    type Target = DebugClient;

    fn deref(&self) -> &DebugClient {
        &self.client
    }
}

impl DerefMut for Debugging {
    fn deref_mut(&mut self) -> &mut DebugClient {
        &mut self.client
    }
}

fn adapter() -> DebugClient {
    DebugClient::start(Command::new(env!("CARGO_BIN_EXE_game-usc")).arg("dap"))
}

/// A commandlet whose `Main` has this body, which these members follow.
fn commandlet(body: &str, members: &str) -> String {
    format!("class Demo extends Commandlet;\nevent int Main(string Params)\n{{\n{body}\n}}\n{members}")
}

impl Debugging {
    /// The files are those of the package `Game`. Nothing is sent yet.
    fn with(client: DebugClient, files: &[(&str, &str)]) -> Debugging {
        let files = Vec::from_iter(files.iter().map(|(name, text)| (format!("Game/{name}"), text.to_string())));
        let folder = Folder::with(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))));
        Debugging { client, folder, files }
    }

    /// `arguments` get `cwd`, and `paths` unless they have some. The program starts at `configurationDone`.
    fn launch(files: &[(&str, &str)], mut arguments: Value) -> Debugging {
        let mut debugging = Debugging::with(adapter(), files);
        arguments["cwd"] = json!(debugging.folder.path());
        arguments.as_object_mut().unwrap().entry("paths").or_insert(json!(["Game"]));
        debugging.begin("launch", arguments);
        debugging
    }

    /// Launches, and runs to the line of this name. No breakpoint is left.
    fn stopped_at(files: &[(&str, &str)], arguments: Value, name: &str) -> Debugging {
        let mut debugging = Debugging::launch(files, arguments);
        debugging.run_to("configurationDone", name);
        debugging
    }

    fn run_to(&mut self, command: &str, name: &str) {
        let source = self.find(name).0;
        self.break_at(&[(name, json!({}))]);
        assert_eq!(self.go(command)["reason"], "breakpoint");
        assert_eq!(self.here(), name);
        self.request("setBreakpoints", json!({ "source": source, "breakpoints": [] }));
    }

    /// The source and the number of the line of this name.
    fn find(&self, name: &str) -> (Value, usize) {
        let ending = format!("//{name}");
        let found =
            self.files.iter().find_map(|(path, text)| Some((path, text.lines().position(|it| it.ends_with(&ending))?)));
        let (path, index) = found.unwrap_or_else(|| panic!("no line is called {name}"));
        (json!({ "path": self.folder.path().join(path) }), index + 1)
    }

    /// Sets the breakpoints of one file, and gives the answers.
    fn break_at(&mut self, lines: &[(&str, Value)]) -> Vec<Value> {
        let breakpoint = |(name, wishes): &(&str, Value)| {
            let mut breakpoint = wishes.clone();
            breakpoint["line"] = self.find(name).1.into();
            breakpoint
        };
        let arguments =
            json!({ "source": self.find(lines[0].0).0, "breakpoints": Value::from_iter(lines.iter().map(breakpoint)) });
        self.request("setBreakpoints", arguments)["breakpoints"].as_array().unwrap().clone()
    }

    fn frames(&mut self) -> Vec<Value> {
        self.request("stackTrace", json!({ "threadId": 1 }))["stackFrames"].as_array().unwrap().clone()
    }

    /// The name of the line that a frame or a breakpoint is at, or else its text.
    fn name_of(&self, place: &Value) -> String {
        let given = place["source"]["path"].as_str().map(Path::new);
        let is_it = |(path, _): &&(String, String)| given == Some(&self.folder.path().join(path));
        let Some((_, text)) = self.files.iter().find(is_it) else { return place["name"].as_str().unwrap().to_owned() };
        let line = text.lines().nth(place["line"].as_u64().unwrap() as usize - 1).unwrap();
        line.rsplit("//").next().unwrap().trim().to_owned()
    }

    fn stack(&mut self) -> Vec<String> {
        self.frames().iter().map(|frame| self.name_of(frame)).collect()
    }

    fn here(&mut self) -> String {
        self.stack().remove(0)
    }

    /// Where each of these requests stops. Both lists have spaces between their words.
    fn walk(&mut self, commands: &str) -> String {
        let stops = commands.split(' ').map(|command| {
            self.go(command);
            self.here()
        });
        Vec::from_iter(stops).join(" ")
    }

    fn children(&mut self, parent: &Value) -> Vec<Value> {
        let arguments = json!({ "variablesReference": parent["variablesReference"] });
        self.request("variables", arguments)["variables"].as_array().unwrap().clone()
    }

    /// A scope of a frame, or what is under it at a path such as `Locals/Items/[0]`.
    fn node_in(&mut self, frame: usize, path: &str) -> Value {
        let id = self.frames()[frame]["id"].clone();
        let mut rows = self.request("scopes", json!({ "frameId": id }))["scopes"].as_array().unwrap().clone();
        let mut node = Value::Null;
        for name in path.split('/') {
            if !node.is_null() {
                rows = self.children(&node);
            }
            node = rows.iter().find(|it| it["name"] == name).unwrap_or_else(|| panic!("no {name} in {rows:?}")).clone();
        }
        node
    }

    fn node(&mut self, path: &str) -> Value {
        self.node_in(0, path)
    }

    fn value(&mut self, path: &str) -> String {
        self.node(path)["value"].as_str().unwrap().to_owned()
    }

    /// The rows under a node, as `name = value`.
    fn rows(&mut self, path: &str) -> Vec<String> {
        let node = self.node(path);
        let row = |it: &Value| format!("{} = {}", it["name"].as_str().unwrap(), it["value"].as_str().unwrap());
        self.children(&node).iter().map(row).collect()
    }

    fn evaluate(&mut self, context: &str, expression: &str) -> Result<String, String> {
        let answer =
            self.try_request("evaluate", json!({ "expression": expression, "context": context, "frameId": 1 }))?;
        Ok(answer["result"].as_str().unwrap().to_owned())
    }

    fn watch(&mut self, expression: &str) -> String {
        self.evaluate("watch", expression).unwrap_or_else(|message| panic!("{expression}: {message}"))
    }

    fn set(&mut self, parent: &str, name: &str, value: &str) -> Result<String, String> {
        let arguments =
            json!({ "variablesReference": self.node(parent)["variablesReference"], "name": name, "value": value });
        Ok(self.try_request("setVariable", arguments)?["value"].as_str().unwrap().to_owned())
    }

    /// Makes this the one data breakpoint.
    fn break_on_change(&mut self, parent: &str, name: &str, mut wishes: Value) {
        let arguments = json!({ "variablesReference": self.node(parent)["variablesReference"], "name": name });
        wishes["dataId"] = self.request("dataBreakpointInfo", arguments)["dataId"].clone();
        assert_eq!(
            self.request("setDataBreakpoints", json!({ "breakpoints": [wishes] }))["breakpoints"][0]["verified"],
            true
        );
    }
}

/// Two actors that tick, sleep and have a timer, and the commandlet that spawns them.
const CAMP: [(&str, &str); 2] = [
    (
        "Demo.uc",
        "class Demo extends Commandlet;
        event int Main(string Params)
        {
            local Guard First;
            First = Spawn(class'Guard'); //spawn
            Spawn(class'Guard').Friend = First;
            return 0; //end
        }",
    ),
    (
        "Guard.uc",
        "class Guard extends Actor;
        var int Health, Ticks;
        var Guard Friend;
        var array<string> Notes;
        event PostBeginPlay()
        {
            SetTimer(0.4, false, 'Ache');
        }
        function Ache()
        {
            Hurt(Rand(5) + 1); //ache
        }
        function Hurt(int Amount)
        {
            Health -= Amount; //hurt
            Notes.AddItem(\"hurt by\" @ Amount); //note
        }
        event Tick(float Delta)
        {
            Ticks++; //tick
        }
        auto state Patrolling
        {
        Begin:
            `log(Name @ \"sets out\"); //out
            Sleep(0.25); //sleep
            if (Friend != None) //woken
                Friend.Hurt(10); //shove
            GotoState('Resting'); //rest
        }
        state Resting
        {
        Begin:
            Sleep(0.5); //nap
            `log(Name @ Health @ FRand()); //report
        }
        defaultproperties
        {
            Health=100
        }",
    ),
];
