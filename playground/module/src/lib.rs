//! The playground's WebAssembly module. It answers requests in JSON, whose types `../src/protocol.ts` has for the page.

#![deny(clippy::unwrap_used)]

mod editing;
#[cfg(any(target_family = "wasm", clippy))]
mod exports;
mod game;
mod listing;
mod log;
mod problems;
mod project;
mod story;
mod testing;

use game::{Game, Launch};
use log::{Line, Log};
use project::{Bytes, File, Project};
use serde::{Deserialize, Serialize};
use story::Answer;
use usc_driver::Failure;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Check(Project),
    Hover(editing::Cursor),
    Complete(editing::Cursor),
    Format(Project),
    Decode(Bytes),
    Cells(File),
    Build(Project),
    Test(Project),
    Launch(Launch),
    Reload(Project),
    Tick(u32),
    Answer(Answer),
    Save(()),
}

/// Compiles projects, and runs one at a time.
pub struct Playground {
    log: Log,
    game: Option<Game>,
}

impl Playground {
    /// `send` takes each message for the page: any number of `{"line": ...}`, and then a `{"reply": ...}` or a `{"failure": ...}`.
    pub fn new(send: fn(&str)) -> Playground {
        Playground { log: Log(send), game: None }
    }

    /// Sends the messages for one request.
    pub fn serve(&mut self, request: &[u8]) {
        let request = serde_json::from_slice(request).map_err(|cause| Failure::Usage(format!("bad request: {cause}")));
        if let Err(failure) = request.and_then(|request| self.obey(request)) {
            self.log.send("failure", &Line::of_failure(&failure));
        }
    }

    fn obey(&mut self, request: Request) -> Result<(), Failure> {
        let log = self.log;
        match request {
            Request::Check(project) => reply(log, editing::check(&project)),
            Request::Hover(cursor) => reply(log, editing::hover(&cursor)?),
            Request::Complete(cursor) => reply(log, editing::complete(&cursor)?),
            Request::Format(project) => reply(log, editing::format(&project)?),
            Request::Decode(bytes) => reply(log, usc_compiler::decode_text(&bytes.0)),
            Request::Cells(file) => reply(log, story::sheets_of(&file)?),
            Request::Build(project) => reply(log, Bytes(project.build(log)?)),
            Request::Test(project) => reply(log, testing::run(&project, log)?),
            Request::Launch(launch) => {
                let game = Game::launch(&launch, self.game.take(), log)?;
                reply(log, self.game.insert(game).progress()?)
            }
            Request::Reload(project) => reply(log, self.game()?.reload(&project, log)?),
            Request::Tick(count) => reply(log, self.game()?.tick(count)?),
            Request::Answer(answer) => reply(log, self.game()?.answer(&answer)?),
            Request::Save(()) => reply(log, Bytes(self.game()?.save()?)),
        }
    }

    fn game(&mut self) -> Result<&mut Game, Failure> {
        self.game.as_mut().ok_or_else(|| Failure::Usage("nothing is running".to_owned()))
    }
}

fn reply(log: Log, value: impl Serialize) -> Result<(), Failure> {
    log.send("reply", &value);
    Ok(())
}
