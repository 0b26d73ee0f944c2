//! Results, as a client reads them: ids, pieces and world transforms.

use std::{
    fmt::{self, Write},
    sync::Arc,
};

use glam::{DQuat, DVec3, Vec3};

use super::{Exterior, Indoor};
use crate::{
    Name,
    content::{Kind, Piece},
    library::{Entry, Library, PieceId},
    outdoors::{Decor, Look, Strand},
    random::Key,
};

/// One placed object. Its transform is in world space and applies to the piece's mesh as authored.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Stable: its owner's id, and then `rule:entry#ordinal`. A thing keeps its id wherever the player puts it.
    pub id: String,
    /// What sort of thing it is.
    pub kind: Kind,
    /// The name of the piece's set.
    pub set: Name,
    /// The name of the piece.
    pub piece: Name,
    /// The id of what carries or owns it: furniture, a room for its floor, a building, an object or another placement.
    pub on: String,
    /// Of the mesh's pivot.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// Per authored axis.
    pub scale: Vec3,
    /// The id of the item that it is.
    pub item: Option<Name>,
    /// Whether it is behind doors or in a drawer.
    pub enclosed: bool,
    /// Its own geometry, if it is the generated piece `Strand` of the set `generated`.
    pub strand: Option<Arc<Strand>>,
}

impl Placement {
    /// A hash of all that decides how it is drawn. See [`Dresser::drawn_hash`](super::Dresser::drawn_hash).
    pub fn digest(&self) -> u64 {
        let names =
            [&*self.id, &self.set, &self.piece].into_iter().fold(Key::default(), |key, name| key.and(Key::of(name)));
        let strand = self.strand.iter().flat_map(|strand| strand.points.iter().chain([&strand.colour]));
        let shape = strand
            .flat_map(|point| point.to_array())
            .fold(Key::default(), |key, number| key.with((number + 0.0).to_bits().into()));
        names.and(shape).and(transform_key(self.position, self.rotation, self.scale)).0
    }
}

#[inline]
pub(super) fn transform_key(position: DVec3, rotation: DQuat, scale: Vec3) -> Key {
    let [x, y, z] = position.to_array();
    let numbers =
        [x, y, z, rotation.x, rotation.y, rotation.z, rotation.w, scale.x.into(), scale.y.into(), scale.z.into()];
    // Adding zero turns -0 into 0. A rotation and a multiplication each are enough, since the caller mixes the result.
    Key(numbers.iter().fold(0, |key, number| Key(key.rotate_left(29)).rank(Key((number + 0.0).to_bits()))))
}

/// A [`Placement`] that borrows from its dresser, and builds no text until it is asked to.
#[derive(Clone, Copy)]
pub struct Placed<'a>(Where<'a>);

#[derive(Clone, Copy)]
enum Where<'a> {
    Indoors(Indoor<'a>),
    Outdoors(Exterior<'a>, &'a Decor),
}

impl<'a> From<Indoor<'a>> for Placed<'a> {
    #[inline]
    fn from(indoor: Indoor<'a>) -> Self {
        Self(Where::Indoors(indoor))
    }
}

impl<'a> Placed<'a> {
    pub(super) fn outdoors(exterior: Exterior<'a>, decor: &'a Decor) -> Self {
        Self(Where::Outdoors(exterior, decor))
    }

    /// See [`Placement::id`].
    pub fn id(&self) -> impl fmt::Display + use<'a> {
        let place = self.0;
        fmt::from_fn(move |f| match place {
            Where::Indoors(indoor) => fmt::Display::fmt(&indoor.id(), f),
            Where::Outdoors(exterior, decor) => {
                [exterior.id(), "/", &decor.id].iter().try_for_each(|part| f.write_str(part))
            }
        })
    }

    /// See [`Placement::on`].
    pub fn on(&self) -> impl fmt::Display + use<'a> {
        let placed = *self;
        fmt::from_fn(move |f| match (placed.carrier(), placed.0) {
            (Some(carrier), _) => fmt::Display::fmt(&carrier.id(), f),
            (None, Where::Indoors(indoor)) => indoor.write_host(f),
            (None, Where::Outdoors(exterior, _)) => f.write_str(exterior.id()),
        })
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Kind {
        if let Where::Outdoors(_, decor) = self.0 { decor.kind } else { Kind::Prop }
    }

    /// The piece, for looking it up in the library. `None` for a [`strand`](Self::strand).
    #[inline]
    pub fn piece_id(&self) -> Option<PieceId> {
        match self.0 {
            Where::Indoors(indoor) => Some(indoor.object.piece),
            Where::Outdoors(_, Decor { look: Look::Piece(piece, _), .. }) => Some(*piece),
            Where::Outdoors(..) => None,
        }
    }

    /// Its own geometry, if it is generated.
    pub fn strand(&self) -> Option<&'a Arc<Strand>> {
        if let Where::Outdoors(_, Decor { look: Look::Strand(strand), .. }) = self.0 { Some(strand) } else { None }
    }

    /// The piece, with its name and tags.
    #[inline]
    pub fn piece(&self) -> &'a Piece {
        self.piece_id().map_or(&self.library().generated.1, |piece| self.library().piece(piece))
    }

    /// The name of the piece's set.
    pub fn set(&self) -> &'a Name {
        let catalog = &self.library().catalog;
        self.piece_id().map_or(&self.library().generated.0, |piece| catalog.set_name(catalog[piece].set))
    }

    /// The position of the mesh's pivot and its rotation, in the world.
    #[inline]
    pub fn transform(&self) -> (DVec3, DQuat) {
        match self.0 {
            Where::Indoors(indoor) => indoor.transform(),
            Where::Outdoors(exterior, decor) => {
                let (origin, rotation) = exterior.transform();
                (origin + rotation * decor.position, rotation * decor.rotation)
            }
        }
    }

    /// Per authored axis, applied before the rotation.
    #[inline]
    pub fn scale(&self) -> Vec3 {
        if let Where::Outdoors(_, decor) = self.0 { decor.scale } else { self.piece().scale }
    }

    /// The id of the item that it is.
    pub fn item(&self) -> Option<&'a Name> {
        self.indoor().and_then(|indoor| indoor.item())
    }

    /// Whether it is a shop's stock.
    pub fn is_for_sale(&self) -> bool {
        self.indoor().is_some_and(|indoor| indoor.is_for_sale())
    }

    /// Whether it is behind doors or in a drawer.
    pub fn is_enclosed(&self) -> bool {
        self.indoor().is_some_and(|indoor| indoor.object.enclosed)
    }

    /// The ids of the rule and the entry that placed it, unless the player did. A line has no entry.
    pub fn source(&self) -> Option<(&'a Name, &'a Name)> {
        self.origin().map(|(rule, entry)| (rule, &entry.id))
    }

    /// The placement that it stands on, lies in or hangs from.
    pub fn carrier(&self) -> Option<Self> {
        match self.0 {
            Where::Indoors(indoor) => indoor.carrier().map(Self::from),
            Where::Outdoors(exterior, decor) => {
                decor.carrier.map(|carrier| Self::outdoors(exterior, &exterior.lot.proposals.decor[carrier]))
            }
        }
    }

    pub(super) fn origin(&self) -> Option<(&'a Name, &'a Entry)> {
        let (ready, entry) = match self.0 {
            Where::Indoors(indoor) => indoor.put.is_none().then(|| (indoor.ready(), indoor.object.entry))?,
            Where::Outdoors(Exterior { shared, lot }, decor) => {
                (shared.plans[lot.plot.style.plan as usize].used(&shared.library, decor.rule), decor.entry?)
            }
        };
        Some((&ready.id, &ready.entries[usize::from(entry)]))
    }

    fn indoor(&self) -> Option<Indoor<'a>> {
        if let Where::Indoors(indoor) = self.0 { Some(indoor) } else { None }
    }

    #[inline]
    fn library(&self) -> &'a Library {
        match self.0 {
            Where::Indoors(indoor) => &indoor.view.shared.library,
            Where::Outdoors(exterior, _) => &exterior.shared.library,
        }
    }
}

impl From<Placed<'_>> for Placement {
    fn from(placed: Placed) -> Self {
        let (position, rotation) = placed.transform();
        Self {
            id: text(placed.id()),
            kind: placed.kind(),
            set: placed.set().clone(),
            piece: placed.piece().name.clone(),
            on: text(placed.on()),
            position,
            rotation,
            scale: placed.scale(),
            item: placed.item().cloned(),
            enclosed: placed.is_enclosed(),
            strand: placed.strand().cloned(),
        }
    }
}

impl From<Indoor<'_>> for Placement {
    fn from(indoor: Indoor) -> Self {
        Placed::from(indoor).into()
    }
}

/// Like `to_string`, but sized for an id from the start.
fn text(id: impl fmt::Display) -> String {
    let mut text = String::with_capacity(64);
    write!(text, "{id}").expect("writing to a string cannot fail");
    text
}
