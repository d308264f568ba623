//! The functions of `AssetNode` that read values.

use crate::asset_nodes::{Read, read};
use crate::colors::{Color, LinearColor};
use usc_runtime::{Context, Node, Registry, Vector};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("AssetNode.GetValueCount", |context: &mut Context| read(context, |node| Ok(count(node) as i32)))
        .function("AssetNode.GetString", |context: &mut Context, at: i32| read(context, |node| text(node, at.into())))
        .function("AssetNode.GetInt", |context: &mut Context, at: i32| {
            read(context, |node| number(node, at.into()).map(|number| number as i32))
        })
        .function("AssetNode.GetFloat", |context: &mut Context, at: i32| read(context, |node| float(node, at.into())))
        .function("AssetNode.GetBool", |context: &mut Context, at: i32| read(context, |node| truth(node, at.into())))
        .function("AssetNode.GetVector", |context: &mut Context, at: i32| read(context, |node| vector(node, at.into())))
        .function("AssetNode.GetLinearColor", |context: &mut Context, at: i32| {
            read(context, |node| color(node, at.into()))
        })
        .function("AssetNode.GetColor", |context: &mut Context, at: i32| {
            read(context, |node| color(node, at.into()).map(to_bytes))
        });
}

fn count(node: Node<'_>) -> usize {
    node.floats().map(<[f32]>::len).or(node.indices().map(<[u32]>::len)).unwrap_or(node.values().len())
}

fn position(node: Node<'_>, index: i64) -> Read<usize> {
    let position = usize::try_from(index).ok().filter(|&position| position < count(node));
    position.ok_or_else(|| format!("has no value at index {index}; it has {}", count(node)))
}

fn text(node: Node<'_>, index: i64) -> Read<String> {
    let at = position(node, index)?;
    Ok(match (node.floats(), node.indices()) {
        (Some(floats), _) => floats[at].to_string(),
        (_, Some(indices)) => indices[at].to_string(),
        _ => node.value(at).unwrap_or_default().to_owned(),
    })
}

fn number(node: Node<'_>, index: i64) -> Read<f64> {
    let at = position(node, index)?;
    match (node.floats(), node.indices()) {
        (Some(floats), _) => Ok(floats[at].into()),
        (_, Some(indices)) => Ok(indices[at].into()),
        _ => {
            let text = node.value(at).unwrap_or_default();
            // People write `0.5f`, and Ogre takes it.
            let number = text.strip_suffix('f').unwrap_or(text).parse().ok().filter(|it: &f64| it.is_finite());
            number.ok_or_else(|| format!("has `{text}` at index {index}, which is no number"))
        }
    }
}

fn float(node: Node<'_>, index: i64) -> Read<f32> {
    number(node, index).map(|number| number as f32)
}

fn truth(node: Node<'_>, index: i64) -> Read<bool> {
    let text = text(node, index)?;
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(format!("has `{text}` at index {index}, which is neither true nor false")),
    }
}

fn vector(node: Node<'_>, first: i64) -> Read<Vector> {
    Ok(Vector { x: float(node, first)?, y: float(node, first + 1)?, z: float(node, first + 2)? })
}

fn color(node: Node<'_>, first: i64) -> Read<LinearColor> {
    let Vector { x: r, y: g, z: b } = vector(node, first)?;
    let has_alpha = position(node, first + 3).is_ok();
    Ok(LinearColor { r, g, b, a: if has_alpha { float(node, first + 3)? } else { 1.0 } })
}

fn to_bytes(color: LinearColor) -> Color {
    color.all(color, |channel, _| (channel * 255.0 + 0.5) as u8)
}
