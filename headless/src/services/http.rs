//! UE3's HTTP requests. None leaves the process: in a match it waits for the test to answer, and otherwise it fails.

use crate::Result;
use crate::bytes::{Reader, Writer};
use usc_runtime::{Context, Delegate, Object, Registry, ScriptError};

/// What is behind a request or a response.
#[derive(Default)]
struct Message {
    verb: String,
    url: String,
    headers: Vec<(String, String)>,
    content: Vec<u8>,
    code: i32,
}

impl Message {
    fn header(&mut self, name: &str) -> Option<String> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.clone())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut out = Writer::default();
        out.text(&self.verb);
        out.text(&self.url);
        out.list(&self.headers, |out, (name, value)| {
            out.text(name);
            out.text(value);
        });
        out.bytes(&self.content);
        out.word(self.code.cast_unsigned());
        Ok(out.0)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Message> {
        let input = &mut Reader(bytes);
        Ok(Message {
            verb: input.text()?,
            url: input.text()?,
            headers: input.list(&|input| Ok((input.text()?, input.text()?)))?,
            content: input.bytes()?,
            code: input.word()?.cast_signed(),
        })
    }
}

/// Changes the request, and gives it for the next call.
fn change(context: &mut Context, change: impl FnOnce(&mut Message)) -> Result<Object> {
    let this = context.this();
    change(context.attached(this)?);
    Ok(this)
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .backing(Message::default)
        .saved("Headless HTTP message", Message::to_bytes, Message::from_bytes)
        .function("HttpRequestInterface.SetVerb(..)", |context: &mut Context, verb: String| {
            change(context, |it| it.verb = verb)
        })
        .function("HttpRequestInterface.SetURL(..)", |context: &mut Context, url: String| {
            change(context, |it| it.url = url)
        })
        .function("HttpRequestInterface.SetContent(..)", |context: &mut Context, content: Vec<u8>| {
            change(context, |it| it.content = content)
        })
        .function("HttpRequestInterface.SetContentAsString(..)", |context: &mut Context, text: String| {
            change(context, |it| it.content = text.into_bytes())
        })
        .function("HttpRequestInterface.SetHeader(..)", |context: &mut Context, name: String, value: String| {
            change(context, |it| {
                it.headers.retain(|(other, _)| !other.eq_ignore_ascii_case(&name));
                it.headers.push((name, value));
            })
        })
        .method("HttpRequestInterface.GetVerb(..)", |it: &mut Message| it.verb.clone())
        .method("HttpBaseInterface.GetURL(..)", |it: &mut Message| it.url.clone())
        .method("HttpBaseInterface.GetURLParameter(..)", |it: &mut Message, name: &str| {
            let mut pairs = it.url.split_once('?')?.1.split('&').filter_map(|pair| pair.split_once('='));
            pairs.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.to_owned())
        })
        .method("HttpBaseInterface.GetHeader(..)", Message::header)
        .method("HttpBaseInterface.GetHeaders(..)", |it: &mut Message| {
            Vec::from_iter(it.headers.iter().map(|(name, value)| format!("{name}: {value}")))
        })
        .method("HttpBaseInterface.GetContentType(..)", |it: &mut Message| it.header("Content-Type"))
        .method("HttpBaseInterface.GetContentLength(..)", |it: &mut Message| it.content.len() as i32)
        .method("HttpBaseInterface.GetContent(..)", |it: &mut Message, content: &mut Vec<u8>| {
            content.clone_from(&it.content)
        })
        .method("HttpResponseInterface.GetResponseCode(..)", |it: &mut Message| it.code)
        .method("HttpResponseInterface.GetContentAsString(..)", |it: &mut Message| {
            String::from_utf8_lossy(&it.content).into_owned()
        })
        .function("MatchTest.Respond", respond);
    native!(registry, "HttpRequestInterface.ProcessRequest(..)", |engine, this| {
        let test = engine.actors_of(engine.schema.classes.test).pop();
        let test = test.filter(|_| engine.attached::<Message>(this).is_ok_and(|it| !it.url.is_empty()));
        test.map_or(Ok(false), |test| engine.push(test, "Requests", this).map(|()| true))
    });
}

/// A code of 0 is a failure to connect.
fn respond(context: &mut Context, request: Object, code: i32, content: String) -> Result<()> {
    let base = context.find_class("Engine.HttpResponseInterface");
    // The platform's class, and not a script's wrapper around one.
    let is_native =
        |class| context.declaration(class).is_some_and(|it| it.modifiers().iter().any(|word| word == "native"));
    let class =
        context.classes().find(|&it| context.is_child_of(it, base) && !context.is_abstract(it) && is_native(it));
    let class =
        class.ok_or_else(|| ScriptError::new("the game has no native class that extends HttpResponseInterface"))?;
    let mut response = Object::NONE;
    if code != 0 {
        response = context.new_object(class, Object::NONE, Object::NONE)?;
        let url = context.attached::<Message>(request)?.url.clone();
        context.attach(response, Message { url, code, content: content.into_bytes(), ..Message::default() })?;
    }
    let listener: Delegate = context.get(request, "OnProcessRequestComplete")?;
    if listener.is_none() { Ok(()) } else { listener.call(context, (request, response, code != 0)) }
}
