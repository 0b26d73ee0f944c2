//! What stands in a world, as flat arrays.

use std::{collections::HashMap, ffi::c_char, ptr, sync::Arc};

use setdress::{
    Axes, Batch, PieceId, Placement,
    glam::{DQuat, DVec3, Vec3},
    stage::Stage,
};

use crate::{
    arguments::optional_text,
    models::{SetdressModel, stored_model},
    owned::{Store, hand_over},
    problems::{Result, SetdressProblem, attempt},
    world::{Session, SetdressWorld},
};

/// The `piece` of a thing whose model was made for its spot: a washing line, ivy's stems, a wall or the ground.
pub const SETDRESS_NO_PIECE: u32 = 0xFFFF_FFFF;

/// One model, standing in the world. Scale the model as it was authored, then rotate it, then move it.
#[repr(C)]
pub struct SetdressPlacement {
    pub position: [f64; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// A negative one mirrors.
    pub scale: [f32; 3],
    /// An index into setdress_pieces, or SETDRESS_NO_PIECE.
    pub piece: u32,
}

/// What a placement is, beyond where it stands.
#[repr(C)]
pub struct SetdressDetails {
    /// Stable, such as "house/study/desk/desk:mug#0". Edits and diffs name it by this.
    pub id: *const c_char,
    /// Such as "prop", "clutter" or "laundry". For scenery: "furniture", "building", "ground" or "water".
    pub kind: *const c_char,
    /// The id of what carries or owns it. NULL for scenery.
    pub on: *const c_char,
    /// The id of the item that it is, or NULL.
    pub item: *const c_char,
    /// Its own model if it has no piece, and otherwise NULL. Equal pointers are one model.
    pub model: *const SetdressModel,
    /// Whether it is behind doors or in a drawer.
    pub enclosed: bool,
}

/// Two arrays of one length, in a stable order.
#[repr(C)]
pub struct SetdressPlacements {
    pub count: usize,
    pub placements: *const SetdressPlacement,
    /// NULL if they were not asked for.
    pub details: *const SetdressDetails,
}

#[inline]
pub fn piece_number(piece: Option<PieceId>) -> u32 {
    piece.map_or(SETDRESS_NO_PIECE, |piece| piece.index() as u32)
}

impl SetdressPlacement {
    #[inline]
    fn new(axes: Axes, transform: (DVec3, DQuat, Vec3), piece: Option<PieceId>) -> Self {
        let (position, rotation, scale) = axes.transform(transform);
        let rotation = rotation.to_array().map(|number| number as f32);
        Self { position: position.into(), rotation, scale: scale.into(), piece: piece_number(piece) }
    }
}

impl SetdressPlacements {
    fn new(store: &mut Store, (placements, details): (Vec<SetdressPlacement>, Vec<SetdressDetails>)) -> Self {
        Self { count: placements.len(), placements: store.array(placements), details: store.array(details) }
    }
}

impl Session {
    fn bare_placements(&self) -> Vec<SetdressPlacement> {
        let mut all = Vec::with_capacity(self.world.totals().placements);
        self.world.placements().for_each(|placed| {
            let (position, rotation) = placed.transform();
            all.push(SetdressPlacement::new(self.axes, (position, rotation, placed.scale()), placed.piece_id()));
        });
        all
    }

    pub fn detailed(&self, store: &mut Store, all: impl IntoIterator<Item = Placement>) -> Result<SetdressPlacements> {
        let both = all.into_iter().map(|placement| self.with_details(store, placement)).collect::<Result<_>>()?;
        Ok(SetdressPlacements::new(store, both))
    }

    fn with_details(&self, store: &mut Store, placement: Placement) -> Result<(SetdressPlacement, SetdressDetails)> {
        let assets = self.world.assets();
        let (piece, model) = match placement.strand {
            None => (assets.library.piece_in(&placement.set, &placement.piece), ptr::null()),
            Some(_) => {
                (None, stored_model(store, &Stage::of_placements(assets, [&placement])?.nodes[0].model, self.axes))
            }
        };
        let Placement { id, kind, on, position, rotation, scale, item, enclosed, .. } = placement;
        let [id, kind, on] = [id, kind.name().into(), on].map(|text| store.text(text));
        let details = SetdressDetails { id, kind, on, item: store.optional_text(item.as_deref()), model, enclosed };
        Ok((SetdressPlacement::new(self.axes, (position, rotation, scale), piece), details))
    }

    fn scenery(&self, store: &mut Store, stage: Stage) -> SetdressPlacements {
        let mut models = HashMap::new();
        let both = stage.nodes.iter().filter(|node| node.on.is_none()).map(|node| {
            let stored = || stored_model(store, &node.model, self.axes);
            let is_own = node.piece.is_none();
            let model =
                if is_own { *models.entry(Arc::as_ptr(&node.model)).or_insert_with(stored) } else { ptr::null() };
            let [id, kind] = [&node.id, node.kind].map(|text| store.text(text));
            let details = SetdressDetails { id, kind, on: ptr::null(), item: ptr::null(), model, enclosed: false };
            (SetdressPlacement::new(self.axes, (node.position, node.rotation, node.scale), node.piece), details)
        });
        let both = both.collect();
        SetdressPlacements::new(store, both)
    }
}

/// The dressing of all that is entered, plants aside. A carrier comes before its load.
/// Without `details` no text or model is built, which is several times faster.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_placements(
    world: Option<&SetdressWorld>,
    details: bool,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressPlacements {
    attempt(error, || {
        let session = Session::of(world)?;
        hand_over(|store| match details {
            true => session.detailed(store, session.world.placements().map(Placement::from)),
            false => Ok(SetdressPlacements::new(store, (session.bare_placements(), Vec::new()))),
        })
    })
}

/// What the scene itself holds, with details: furniture, floors, walls, buildings, objects, ground and water.
///
/// `owner` is the id of one building or object, "#ground" for the land, or NULL for the outdoors and all entered rooms.
/// Diffs leave scenery out, so ask again for an owner that you have edited. One that is gone has none.
/// With no terrain, the ground reaches as far as what stands on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_scenery(
    world: Option<&SetdressWorld>,
    owner: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressPlacements {
    attempt(error, || {
        let session = Session::of(world)?;
        let stage = match unsafe { optional_text(owner, "owner") }? {
            None => session.world.stage(),
            Some(Batch::GROUND) => Ok(Stage::of_land(session.world.assets(), &session.world)),
            Some(owner) => Stage::of_owner(session.world.assets(), &session.world, owner),
        };
        hand_over(|store| Ok(session.scenery(store, stage.map_err(|problem| session.report(&problem))?)))
    })
}
