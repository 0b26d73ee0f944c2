//! Results, as a client reads them: ids, pieces and world transforms.

use std::fmt::{self, Write};

use glam::{DQuat, DVec3, Vec3};

use super::{DressedRoom, Shared, replay::PutObject};
use crate::{
    Name,
    arrange::{Object, Standing},
    content::{Kind, Piece},
    geometry::{Frame, sin_cos},
    library::{Entry, Listing, PieceId, Ready},
    random::Key,
    scene::{Building, Room},
};

/// One placed object. Its transform is in world space and applies to the piece's mesh as authored.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Stable: `building/room/host/rule:entry#ordinal`. A thing keeps its id wherever the player puts it.
    pub id: String,
    /// What sort of thing it is.
    pub kind: Kind,
    /// The name of the piece's set.
    pub set: Name,
    /// The name of the piece.
    pub piece: Name,
    /// The id of what carries it: furniture, another placement, or a room for its floor.
    pub on: String,
    /// Of the mesh's pivot.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// The piece's own.
    pub scale: Vec3,
    /// The id of the item that it is.
    pub item: Option<Name>,
    /// Whether it is behind doors or in a drawer.
    pub enclosed: bool,
}

/// A piece of the scene's own furniture, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// `building/room/furniture`.
    pub id: String,
    /// What it is.
    pub piece: PieceId,
    /// Of the mesh's pivot.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// The piece's own and the furniture's together.
    pub scale: Vec3,
}

/// One room of a [`Dresser`](super::Dresser).
#[derive(Clone, Copy)]
pub struct RoomView<'a> {
    pub(super) shared: &'a Shared,
    pub(super) room: &'a DressedRoom,
}

/// A [`Placement`] that borrows from its dresser, and builds no text until it is asked to.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub(super) view: RoomView<'a>,
    /// `None` on the floor.
    pub(super) host: Option<usize>,
    /// From the host's frame, or the room's, to the world.
    pub(super) frame: Frame,
    pub(super) object: &'a Object,
    pub(super) put: Option<&'a PutObject>,
}

impl<'a> RoomView<'a> {
    /// `building/room`.
    pub fn id(self) -> String {
        [self.building().id.as_str(), "/", &self.room.room.id].concat()
    }

    /// The room as the scene has it.
    pub fn room(self) -> &'a Room {
        &self.room.room
    }

    /// Its own venue, or else its building's.
    pub fn venue(self) -> Option<&'a str> {
        self.room().character.venue.as_deref().or(self.building().character.venue.as_deref())
    }

    /// Whether its placements are among the dresser's.
    pub fn is_entered(self) -> bool {
        self.room.entered
    }

    /// Where its origin is in the world, and how it is turned.
    pub fn transform(self) -> (DVec3, DQuat) {
        (self.frame().origin, self.frame().rotation())
    }

    /// Its furniture, in the order of their ids.
    pub fn furniture(self) -> impl Iterator<Item = Fixture> {
        let (id, frame) = (self.id(), self.frame());
        self.room().furniture.iter().zip(&self.room.hosts).map(move |(furniture, host)| {
            let frame = frame.then(Frame::new(furniture.pose));
            let scale = furniture.scale * self.shared.library.piece(host.piece).scale;
            Fixture {
                id: format!("{id}/{}", furniture.id),
                piece: host.piece,
                position: frame.origin,
                rotation: frame.rotation(),
                scale,
            }
        })
    }

    /// What stands in it, if it is entered. A carrier comes before what it carries.
    #[inline]
    pub fn placements(self) -> impl Iterator<Item = Placed<'a>> {
        self.room.entered.then(|| self.contents()).into_iter().flatten()
    }

    /// What stands in it, if it is dressed.
    #[inline]
    pub(super) fn contents(self) -> impl Iterator<Item = Placed<'a>> {
        let frame = self.frame();
        (0..self.room.hosts.len()).flat_map(move |host| self.dressing_of(frame, host)).chain(self.put_down())
    }

    /// What the rules placed on one host, and is still there. `frame` is the room's.
    #[inline]
    pub(super) fn dressing_of(self, frame: Frame, host: usize) -> impl Iterator<Item = Placed<'a>> {
        self.rolled_for(frame, host).filter(|placed| !placed.object.hidden)
    }

    /// The same, with what the player's changes hide.
    #[inline]
    pub(super) fn rolled_for(self, frame: Frame, host: usize) -> impl Iterator<Item = Placed<'a>> {
        let objects = self.room.objects_of(host);
        let frame = if objects.is_empty() { frame } else { frame.then(self.standing(host).frame) };
        objects.iter().map(move |object| Placed { view: self, host: Some(host), frame, object, put: None })
    }

    pub(super) fn put_down(self) -> impl Iterator<Item = Placed<'a>> {
        self.room.puts.iter().map(move |put| {
            let frame = put.host.map_or(self.frame(), |host| self.frame().then(self.standing(host).frame));
            Placed { view: self, host: put.host, frame, object: &put.object, put: Some(put) }
        })
    }

    /// A sum, so that the order of rooms and of threads does not count.
    pub(super) fn hash(self) -> u64 {
        let room = Key::of(&self.building().id).and(Key::of(&self.room().id));
        let mut host = (None, room);
        self.placements().fold(0, |sum, placed| {
            if host.0 != placed.host {
                host = (
                    placed.host,
                    placed.host.map_or(room, |index| room.and(Key::of(&self.room().furniture[index].id))),
                );
            }
            sum.wrapping_add(placed.hash(host.1))
        })
    }

    #[inline]
    pub(super) fn frame(self) -> Frame {
        Frame::new(self.building().pose).then(Frame::new(self.room().pose))
    }

    #[inline]
    pub(super) fn standing(self, host: usize) -> Standing {
        let piece = self.room.hosts[host].piece;
        Standing::new(&self.room().furniture[host], piece, self.shared.library.catalog[piece].loaded())
    }

    #[inline]
    pub(super) fn building(self) -> &'a Building {
        &self.shared.buildings[self.room.building as usize].building
    }

    /// The id of one of a host's objects, from the host's id on.
    pub(super) fn write_local_id(self, out: &mut impl Write, host: usize, object: &Object) -> fmt::Result {
        let ready = self.room.plan(self.shared).used(&self.shared.library, object.rule);
        let entry = &ready.entries[usize::from(object.entry)];
        [&self.room().furniture[host].id, "/", &ready.id, ":", &entry.id, "#"]
            .iter()
            .try_for_each(|part| out.write_str(part))?;
        write!(out, "{}", object.ordinal)?;
        if object.generation > 0 { write!(out, ".{}", object.generation) } else { Ok(()) }
    }

    fn write_id(self, out: &mut impl Write) -> fmt::Result {
        [&self.building().id, "/", &self.room().id].iter().try_for_each(|part| out.write_str(part))
    }
}

impl<'a> Placed<'a> {
    /// See [`Placement::id`].
    pub fn id(&self) -> impl fmt::Display + use<'a> {
        let placed = *self;
        fmt::from_fn(move |f| match (placed.put, placed.host) {
            (None, Some(host)) => {
                placed.view.write_id(f)?;
                f.write_char('/')?;
                placed.view.write_local_id(f, host, placed.object)
            }
            (put, _) => f.write_str(put.map_or("", |put| &put.id)),
        })
    }

    /// See [`Placement::on`].
    pub fn on(&self) -> impl fmt::Display + use<'a> {
        let placed = *self;
        fmt::from_fn(move |f| {
            let Self { view, host, .. } = placed;
            if let Some(carrier) = placed.carrier() {
                return fmt::Display::fmt(&carrier.id(), f);
            }
            view.write_id(f)?;
            host.map_or(Ok(()), |host| f.write_char('/').and_then(|()| f.write_str(&view.room().furniture[host].id)))
        })
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Kind {
        Kind::Prop
    }

    /// The piece, for looking it up in the library.
    pub fn piece_id(&self) -> PieceId {
        self.object.piece
    }

    /// The piece, with its name and scale.
    pub fn piece(&self) -> &'a Piece {
        &self.listing().piece
    }

    /// The name of the piece's set.
    pub fn set(&self) -> &'a Name {
        self.view.shared.library.catalog.set_name(self.listing().set)
    }

    /// The position of the mesh's pivot and its rotation, in the world.
    #[inline]
    pub fn transform(&self) -> (DVec3, DQuat) {
        let (shape, stance) = (self.listing().loaded(), self.object.stance);
        let middle = shape.bounds.centre();
        if stance.roll == 0.0 {
            let pivot = stance.at - stance.turn * middle.with_y(shape.bounds.min.y);
            return (
                self.frame.to_parent(pivot),
                self.frame.turned_by(stance.turn * shape.facing.inverse()).rotation(),
            );
        }
        let (sin, cos) = sin_cos(f64::from(stance.roll) / 2.0);
        let rolled = self.frame.turned_by(stance.turn).rotation() * DQuat::from_xyzw(0.0, 0.0, sin, cos);
        let centre = self.frame.to_parent(stance.at + Vec3::Y * shape.body.rolled(stance.roll).height * 0.5);
        let to_piece = Frame::new(Default::default()).turned_by(shape.facing.inverse()).rotation();
        (centre - rolled * middle.as_dvec3(), rolled * to_piece)
    }

    /// The id of the item that it is.
    pub fn item(&self) -> Option<&'a Name> {
        match self.put {
            Some(put) => put.item.as_ref(),
            None => self
                .entry()
                .good
                .as_ref()
                .map(|good| &good.item)
                .or_else(|| self.view.shared.library.item_of(self.object.piece)),
        }
    }

    /// Whether it is a shop's stock.
    pub fn is_for_sale(&self) -> bool {
        self.put.is_none() && self.entry().good.is_some()
    }

    /// Whether it is behind doors or in a drawer.
    pub fn is_enclosed(&self) -> bool {
        self.object.enclosed
    }

    /// The ids of the rule and the entry that placed it, unless the player did.
    pub fn source(&self) -> Option<(&'a Name, &'a Name)> {
        self.put.is_none().then(|| (&self.ready().id, &self.entry().id))
    }

    /// The placement that it stands on or in.
    pub fn carrier(&self) -> Option<Self> {
        let room = self.view.room;
        match (self.put, self.host) {
            (None, Some(host)) => Some(Self { object: &room.objects_of(host)[self.object.carrier()?], ..*self }),
            (put, _) => put?.carrier.map(|index| Self {
                object: &room.puts[index].object,
                put: Some(&room.puts[index]),
                ..*self
            }),
        }
    }

    #[inline]
    pub(super) fn listing(&self) -> &'a Listing {
        &self.view.shared.library.catalog[self.object.piece]
    }

    #[inline]
    fn ready(&self) -> &'a Ready {
        self.view.room.plan(self.view.shared).used(&self.view.shared.library, self.object.rule)
    }

    #[inline]
    pub(crate) fn entry(&self) -> &'a Entry {
        &self.ready().entries[usize::from(self.object.entry)]
    }

    /// `host` is the key of the host's full id.
    #[inline]
    fn hash(&self, host: Key) -> u64 {
        let id = match self.put {
            Some(put) => Key::of(&put.id),
            None => self
                .ready()
                .key
                .and(self.entry().key)
                .with(u64::from(self.object.ordinal) << 8 | u64::from(self.object.generation)),
        };
        let (position, rotation) = self.transform();
        let numbers =
            position.to_array().into_iter().chain(rotation.to_array()).chain(self.piece().scale.as_dvec3().to_array());
        // Adding zero turns -0 into 0. Each number is mixed on its own, so the multiplications overlap.
        let mixed = numbers
            .zip(1..)
            .fold(0u64, |sum, (number, place)| sum.wrapping_add(Key(place).with((number + 0.0).to_bits()).0));
        host.and(id).and(self.listing().key).with(mixed).0
    }
}

impl From<Placed<'_>> for Placement {
    fn from(placed: Placed) -> Self {
        let ((position, rotation), piece) = (placed.transform(), placed.piece());
        Self {
            id: text(placed.id()),
            kind: placed.kind(),
            set: placed.set().clone(),
            piece: piece.name.clone(),
            on: text(placed.on()),
            position,
            rotation,
            scale: piece.scale,
            item: placed.item().cloned(),
            enclosed: placed.is_enclosed(),
        }
    }
}

/// Like `to_string`, but sized for an id from the start.
fn text(id: impl fmt::Display) -> String {
    let mut text = String::with_capacity(64);
    write!(text, "{id}").expect("writing to a string cannot fail");
    text
}
