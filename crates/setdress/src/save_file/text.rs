//! A save as its file spells it. What is empty or zero is left out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use setdress_core::{
    Name,
    save::{BuildingSave, Gone, Put, RoomSave, Save, Stock, Thing},
};

use crate::{read::json::Format, strict};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save")]
pub struct SaveText {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    setdress: Mark,
    #[serde(default, skip_serializing_if = "is_default")]
    restocks: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hand: Option<Vec<ThingText>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inventory: Vec<Vec<ThingText>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "strict::map")]
    buildings: BTreeMap<Name, BuildingText>,
}

/// Says what the file is, so that no other is taken for a save and overwritten.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Save,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Building")]
struct BuildingText {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "strict::map")]
    rooms: BTreeMap<Name, RoomText>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "strict::map")]
    shops: BTreeMap<Name, ShopText>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct ShopText(#[serde(deserialize_with = "strict::map")] BTreeMap<Name, StockText>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line")]
struct StockText {
    #[serde(default, skip_serializing_if = "is_default")]
    sold: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Room")]
struct RoomText {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "strict::map")]
    gone: BTreeMap<Name, GoneText>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    put: Vec<PutText>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record")]
struct GoneText {
    piece: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shop: Option<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record")]
struct PutText {
    things: Vec<ThingText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Name>,
    at: [f32; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    yaw: f32,
    falls_to: [f32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Thing")]
pub struct ThingText {
    id: Name,
    set: Name,
    piece: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    at: [f32; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    yaw: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    roll: f32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn known_format<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Format::deserialize(deserializer).map(|Format(_)| 1)
}

fn list<A, B: From<A>>(items: impl IntoIterator<Item = A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

fn values<A, B>(map: BTreeMap<Name, A>, convert: impl Fn(A) -> B) -> BTreeMap<Name, B> {
    map.into_iter().map(|(key, value)| (key, convert(value))).collect()
}

impl From<&Save> for SaveText {
    fn from(save: &Save) -> Self {
        let Save { buildings, inventory, hand, restocks } = save.clone();
        let room = |RoomSave { gone, put }| RoomText {
            gone: values(gone, |Gone { piece, item, shop }| GoneText { piece, item, shop }),
            put: list(put),
        };
        let shop = |lines| ShopText(values(lines, |Stock { sold, stock }| StockText { sold, stock }));
        let buildings = values(buildings, |BuildingSave { rooms, stock }| BuildingText {
            rooms: values(rooms, room),
            shops: values(stock, shop),
        });
        let (hand, inventory) = (hand.map(list), inventory.into_iter().map(list).collect());
        Self { format: 1, setdress: Mark::Save, restocks, hand, inventory, buildings }
    }
}

impl From<SaveText> for Save {
    fn from(SaveText { restocks, hand, inventory, buildings, .. }: SaveText) -> Self {
        let room = |RoomText { gone, put }| RoomSave {
            gone: values(gone, |GoneText { piece, item, shop }| Gone { piece, item, shop }),
            put: list(put),
        };
        let shop = |ShopText(lines)| values(lines, |StockText { sold, stock }| Stock { sold, stock });
        let buildings = values(buildings, |BuildingText { rooms, shops }| BuildingSave {
            rooms: values(rooms, room),
            stock: values(shops, shop),
        });
        Self { buildings, inventory: inventory.into_iter().map(list).collect(), hand: hand.map(list), restocks }
    }
}

impl From<Put> for PutText {
    fn from(Put { bundle, host, at, yaw, falls_to }: Put) -> Self {
        Self { things: list(bundle), host, at: at.into(), yaw, falls_to: falls_to.into() }
    }
}

impl From<PutText> for Put {
    fn from(PutText { things, host, at, yaw, falls_to }: PutText) -> Self {
        Self { bundle: list(things), host, at: at.into(), yaw, falls_to: falls_to.into() }
    }
}

impl From<Thing> for ThingText {
    fn from(Thing { id, set, piece, item, on, at, yaw, roll }: Thing) -> Self {
        Self { id, set, piece, item, on, at: at.into(), yaw, roll }
    }
}

impl From<ThingText> for Thing {
    fn from(ThingText { id, set, piece, item, on, at, yaw, roll }: ThingText) -> Self {
        Self { id, set, piece, item, on, at: at.into(), yaw, roll }
    }
}
