//! UE3's `JsonObject`.
//!
//! A value that is no string is kept as its text after `\#`, as the scripts expect. The class's two maps have no form that
//! a script can hold, so an object keeps its members in the arrays of a second one. That hangs on `Linker`, a variable
//! of every object which only the real engine uses, and so it is collected and saved like any other.

use crate::Result;
use serde_json::Value;
use usc_runtime::{Context, Object, Registry, ScriptError};

const BARE: &str = "\\#";
/// As deep as the parser goes. It also ends the text of an object that holds itself.
const MAX_DEPTH: u32 = 128;

/// A key with a text, an object, or both.
#[derive(Default)]
struct Member {
    key: String,
    text: String,
    object: Object,
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .function("JsonObject.HasKey", |context: &mut Context, key: &str| Ok(member(context, key)?.is_some()))
        .function("JsonObject.GetStringValue", |context: &mut Context, key: &str| {
            Ok(member(context, key)?.map(|it| it.text))
        })
        .function("JsonObject.GetObject", |context: &mut Context, key: &str| {
            Ok(member(context, key)?.map(|it| it.object))
        })
        .function("JsonObject.SetStringValue", |context: &mut Context, key: String, text: String| {
            put(context, Member { key, text, object: Object::NONE })
        })
        .function("JsonObject.SetObject", |context: &mut Context, key: String, object: Object| {
            let text = if object.is_none() { format!("{BARE}null") } else { String::new() };
            put(context, Member { key, text, object })
        })
        .function("JsonObject.EncodeJson", |context: &mut Context, root: Object| {
            let mut text = String::new();
            if root.is_none() { Ok(text) } else { encode(context, root, MAX_DEPTH, &mut text).map(|()| text) }
        })
        .function("JsonObject.DecodeJson", |context: &mut Context, text: &str| match serde_json::from_str(text) {
            Ok(value) => decode(context, &value),
            Err(error) => context.warn(&format!("DecodeJson: {error}")).map(|()| Object::NONE),
        });
}

fn members(context: &mut Context, object: Object) -> Result<Vec<Member>> {
    let store: Object = context.get(object, "Linker")?;
    if store.is_none() {
        return Ok(Vec::new());
    }
    let mut texts = context.get::<Vec<String>>(store, "ValueArray")?.into_iter();
    let objects = context.get::<Vec<Object>>(store, "ObjectArray")?.into_iter();
    Ok(objects.map_while(|object| Some(Member { key: texts.next()?, text: texts.next()?, object })).collect())
}

fn set_members(context: &mut Context, object: Object, members: Vec<Member>) -> Result<()> {
    let store = new_object(context)?;
    context.set(store, "ObjectArray", Vec::from_iter(members.iter().map(|member| member.object)))?;
    context.set(
        store,
        "ValueArray",
        Vec::from_iter(members.into_iter().flat_map(|member| [member.key, member.text])),
    )?;
    context.set(object, "Linker", store)
}

fn new_object(context: &mut Context) -> Result<Object> {
    context.new_object(context.find_class("Engine.JsonObject"), Object::NONE, Object::NONE)
}

/// Keys are in any case, as in all of the engine's maps.
fn member(context: &mut Context, key: &str) -> Result<Option<Member>> {
    let this = context.this();
    Ok(members(context, this)?.into_iter().find(|member| member.key.eq_ignore_ascii_case(key)))
}

fn put(context: &mut Context, new: Member) -> Result<()> {
    let this = context.this();
    let mut members = members(context, this)?;
    match members.iter_mut().find(|member| member.key.eq_ignore_ascii_case(&new.key)) {
        Some(old) => *old = new,
        None => members.push(new),
    }
    set_members(context, this, members)
}

/// `None` for a value that is neither an object nor an array.
fn decode(context: &mut Context, value: &Value) -> Result<Object> {
    let text_of = |value: &Value| match value {
        Value::Object(_) | Value::Array(_) => None,
        Value::String(text) => Some(text.clone()),
        bare => Some(format!("{BARE}{bare}")),
    };
    if text_of(value).is_some() {
        return Ok(Object::NONE);
    }
    let object = new_object(context)?;
    for item in value.as_array().into_iter().flatten() {
        if let Some(text) = text_of(item) {
            context.push(object, "ValueArray", text)?;
        } else {
            let item = decode(context, item)?;
            context.push(object, "ObjectArray", item)?;
        }
    }
    if let Value::Object(entries) = value {
        let members = entries.iter().map(|(key, value)| {
            Ok(Member { key: key.clone(), text: text_of(value).unwrap_or_default(), object: decode(context, value)? })
        });
        let members = members.collect::<Result<_>>()?;
        set_members(context, object, members)?;
    }
    Ok(object)
}

fn encode(context: &mut Context, object: Object, depth_left: u32, out: &mut String) -> Result<()> {
    let depth_left =
        depth_left.checked_sub(1).ok_or_else(|| ScriptError::new("a JsonObject holds itself, or is too deep"))?;
    let texts =
        context.get::<Vec<String>>(object, "ValueArray")?.into_iter().map(|text| Member { text, ..Member::default() });
    let objects = context.get::<Vec<Object>>(object, "ObjectArray")?.into_iter();
    let items = Vec::from_iter(texts.chain(objects.map(|object| Member {
        object,
        text: format!("{BARE}null"),
        key: String::new(),
    })));
    let is_array = !items.is_empty();
    out.push(if is_array { '[' } else { '{' });
    for (index, item) in if is_array { items } else { members(context, object)? }.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        if !is_array {
            *out += &format!("{}:", Value::String(item.key));
        }
        match item.text.strip_prefix(BARE) {
            _ if !item.object.is_none() => encode(context, item.object, depth_left, out)?,
            Some(bare) => *out += bare,
            None => *out += &Value::String(item.text).to_string(),
        }
        context.check_size(out.len())?;
    }
    out.push(if is_array { ']' } else { '}' });
    Ok(())
}
