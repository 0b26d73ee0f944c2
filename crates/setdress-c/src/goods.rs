//! What shops sell, and what the player carries.

use std::ffi::c_char;

use crate::{
    arguments::text,
    owned::hand_over,
    problems::{SetdressProblem, attempt},
    world::{Session, SetdressWorld},
};

/// A thing that the player carries. What lies on or in it is not listed.
#[repr(C)]
pub struct SetdressCarried {
    /// As `put` takes it.
    pub id: *const c_char,
    pub set: *const c_char,
    pub piece: *const c_char,
    /// NULL if it is no item.
    pub item: *const c_char,
    pub in_hand: bool,
}

/// Oldest first. What is in the hand is last.
#[repr(C)]
pub struct SetdressInventory {
    pub count: usize,
    pub things: *const SetdressCarried,
}

/// What a placement is on sale as.
#[repr(C)]
#[derive(Default)]
pub struct SetdressGoods {
    /// The item's id. NULL if the placement is no shop's stock.
    pub item: *const c_char,
    /// The name that the item is shown with.
    pub name: *const c_char,
    /// Negative if the item has none.
    pub price: f32,
}

/// Lists what the player carries.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_inventory(
    world: Option<&SetdressWorld>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressInventory {
    attempt(error, || {
        let session = Session::of(world)?;
        hand_over(|store| {
            let things = Vec::from_iter(session.world.save().carried().map(|(thing, in_hand)| SetdressCarried {
                id: store.text(thing.id.as_str()),
                set: store.text(thing.set.as_str()),
                piece: store.text(thing.piece.as_str()),
                item: store.optional_text(thing.item.as_deref()),
                in_hand,
            }));
            Ok(SetdressInventory { count: things.len(), things: store.array(things) })
        })
    })
}

/// Tells whether a placement of an entered room can be bought, and for how much.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_for_sale(
    world: Option<&SetdressWorld>,
    id: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressGoods {
    attempt(error, || {
        let (session, id) = unsafe { (Session::of(world)?, text(id, "id")?) };
        hand_over(|store| {
            Ok(session.world.for_sale(id).map_or_else(SetdressGoods::default, |item| SetdressGoods {
                item: store.text(item.id.as_str()),
                name: store.text(item.name.as_str()),
                price: item.price.unwrap_or(-1.0),
            }))
        })
    })
}

/// How many of an item the shops of a building or room have left, or -1 if there is no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_stock(
    world: Option<&SetdressWorld>,
    id: *const c_char,
    item: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> i64 {
    attempt(error, || {
        let (session, id, item) = unsafe { (Session::of(world)?, text(id, "id")?, text(item, "item")?) };
        Ok(session.world.stock(id, item).map_err(|problem| session.report(&problem))?.map_or(-1, i64::from))
    })
}
