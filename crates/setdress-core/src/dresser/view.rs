//! A room, and the objects in it, as they stand in the world.

use std::fmt::{self, Write};

use glam::{DQuat, DVec3, Vec3};

use super::{DressedRoom, Placed, Shared, placed::transform_key, replay::PutObject};
use crate::{
    Name,
    arrange::{Object, Standing},
    geometry::Frame,
    library::{Entry, Listing, PieceId, Ready},
    random::Key,
    scene::{Building, Room},
};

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

/// An object in a room.
#[derive(Clone, Copy)]
pub(super) struct Indoor<'a> {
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
        self.shown().map(Placed::from)
    }

    /// Whether its venue has a shop.
    pub fn has_shop(self) -> bool {
        self.room.has_shop(self.shared)
    }

    #[inline]
    pub(super) fn shown(self) -> impl Iterator<Item = Indoor<'a>> {
        self.walk(self.room.entered)
    }

    /// What stands in it, if it is dressed.
    #[inline]
    pub(super) fn contents(self) -> impl Iterator<Item = Indoor<'a>> {
        self.walk(true)
    }

    /// One flat loop, into which a reader's work is inlined.
    #[inline]
    fn walk(self, is_wanted: bool) -> impl Iterator<Item = Indoor<'a>> {
        self.room.prefetch();
        let (room, outer) = (self.room, self.frame());
        let (objects, puts) = if is_wanted { (&room.objects[..], &room.puts[..]) } else { Default::default() };
        let (mut objects, mut puts) = (objects.iter().enumerate().filter(|(_, object)| !object.hidden), puts.iter());
        let (mut host, mut end, mut frame) = (0, 0, outer);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let Some((index, object)) = objects.next() else { return puts.next().map(|put| self.put(put)) };
                if index >= end {
                    while room.span(host).end <= index {
                        host += 1;
                    }
                    (end, frame) = (room.span(host).end, outer.then(self.standing(host).frame));
                }
                Some(Indoor { view: self, host: Some(host), frame, object, put: None })
            },
        )
    }

    /// What the rules placed on one host, and is still there. `frame` is the room's.
    #[inline(always)]
    pub(super) fn dressing_of(self, frame: Frame, host: usize) -> impl Iterator<Item = Indoor<'a>> {
        self.rolled_for(frame, host).filter(|placed| !placed.object.hidden)
    }

    /// The same, with what the player's changes hide.
    #[inline(always)]
    pub(super) fn rolled_for(self, frame: Frame, host: usize) -> impl Iterator<Item = Indoor<'a>> {
        let objects = self.room.objects_of(host);
        let frame = if objects.is_empty() { frame } else { frame.then(self.standing(host).frame) };
        objects.iter().map(move |object| Indoor { view: self, host: Some(host), frame, object, put: None })
    }

    pub(super) fn put_down(self) -> impl Iterator<Item = Indoor<'a>> {
        self.room.puts.iter().map(move |put| self.put(put))
    }

    fn put(self, put: &'a PutObject) -> Indoor<'a> {
        let frame = put.host.map_or(self.frame(), |host| self.frame().then(self.standing(host).frame));
        Indoor { view: self, host: put.host, frame, object: &put.object, put: Some(put) }
    }

    pub(super) fn hash(self) -> u64 {
        let room = Key::of(&self.building().id).and(Key::of(&self.room().id));
        let mut host = (None, room);
        self.shown().fold(0, |sum, placed| {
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

    #[inline(always)]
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

impl<'a> Indoor<'a> {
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

    /// Writes the id of its host, or of its room if it is on the floor.
    pub fn write_host(&self, out: &mut impl Write) -> fmt::Result {
        self.view.write_id(out)?;
        self.host.map_or(Ok(()), |host| {
            out.write_char('/').and_then(|()| out.write_str(&self.view.room().furniture[host].id))
        })
    }

    #[inline(always)]
    pub fn transform(&self) -> (DVec3, DQuat) {
        self.object.stance.transform(self.listing().loaded(), self.frame)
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
    pub fn ready(&self) -> &'a Ready {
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
        host.and(id).and(self.listing().key).and(transform_key(position, rotation, self.listing().piece.scale)).0
    }
}
