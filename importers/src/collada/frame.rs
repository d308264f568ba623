//! The units and up axes that a file states, and the matrices that convert them.

use super::document::Document;
use super::fault::Result;
use super::numbers::number;
use super::xml::Element;
use crate::conversion::{Conversion, Unit, UpAxis, no_unit};
use glam::{DMat3, DMat4};
use rustc_hash::FxHashMap;

/// The frame of each part of a file.
pub struct Frames {
    wanted: Conversion,
    /// What the `<asset>` of an element says, by the element's index.
    stated: FxHashMap<usize, Conversion>,
    /// Those of the imported scene.
    pub up: UpAxis,
    pub unit: Unit,
}

const DEFAULT_UP: UpAxis = UpAxis::Y;
const DEFAULT_UNIT: Unit = Unit(1.0);

impl Frames {
    pub fn read(document: &Document<'_>, wanted: Conversion) -> Result<Frames> {
        let own = document.root.child("asset").map(statement).transpose()?.unwrap_or_default();
        let up = own.up.unwrap_or(DEFAULT_UP);
        let unit = own.unit.unwrap_or(DEFAULT_UNIT);
        let mut stated = FxHashMap::default();
        for asset in document.root.descendants().filter(|element| element.tag() == "asset") {
            let (Some(owner), frame) = (asset.parent(), statement(asset)?) else { continue };
            let differs = wanted.up.is_none() && frame.up.is_some_and(|nested| nested != up)
                || wanted.unit.is_none() && frame.unit.is_some_and(|nested| nested != unit);
            if differs && owner.descendants().chain([owner]).any(|it| matches!(it.tag(), "node" | "geometry")) {
                let fault = asset.fault("this part has another unit or up axis than its file, and is left as it is");
                document.warn(fault.help("convert the scene: give `UP=` and `METER=`, or `--up` and `--meter`"));
            }
            stated.insert(owner.index, frame);
        }
        Ok(Frames { wanted, stated, up: wanted.up.unwrap_or(up), unit: wanted.unit.unwrap_or(unit) })
    }

    /// The matrix that converts an element's coordinates, unless they stay as they are.
    pub fn conversion(&self, element: Element<'_>) -> Option<DMat4> {
        let around = || element.lineage().filter_map(|around| self.stated.get(&around.index));
        let turn = self.wanted.up.map_or(DMat3::IDENTITY, |up| {
            up.basis() * around().find_map(|frame| frame.up).unwrap_or(DEFAULT_UP).basis().transpose()
        });
        let scale = self.wanted.unit.map_or(1.0, |to| around().find_map(|it| it.unit).unwrap_or(DEFAULT_UNIT).0 / to.0);
        Some(DMat4::from_mat3(turn * scale)).filter(|&matrix| matrix != DMat4::IDENTITY)
    }
}

fn statement(asset: Element<'_>) -> Result<Conversion> {
    let axis = asset.child("up_axis").filter(|axis| !axis.text().is_empty());
    let up = axis.map(|axis| axis.text().parse().map_err(|message: String| axis.fault(message)));
    let metres = asset.child("unit").map(|unit| (unit, unit.attribute("meter").unwrap_or("1")));
    let unit =
        metres.map(|(unit, text)| Unit::new(number(unit, text)?).ok_or_else(|| unit.fault_at(text, no_unit(text))));
    Ok(Conversion { up: up.transpose()?, unit: unit.transpose()? })
}
