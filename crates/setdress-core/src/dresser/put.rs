//! Finds the place of a thing that the player puts down, and finds it again on every later visit.

use std::borrow::Cow;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{DressedRoom, Shared};
use crate::{
    Problem,
    arrange::{Layout, Reason, SPACE, body_around},
    geometry::{Rect, Region, Turn},
    library::{MARGIN, PieceId, Surface},
    measure::Level,
    place::{Board, Body, Cause, Footprint, Miss, Obstacle, Rng, Window},
    random::Key,
    save::{Put, Thing},
};

/// How far above or below a level a pose may be, and still mean that level.
const SNAP: f32 = 0.08;
/// The floor of a room with no walls reaches this far past its furniture.
const OPEN_FLOOR: f32 = 5.0;

/// Where a bundle stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    /// `None` on the floor.
    pub host: Option<usize>,
    pub level: u16,
    pub enclosed: bool,
    /// These are in the host's frame, or the room's.
    pub y: f32,
    pub spot: Footprint,
}

/// One bundle, looking for its place in one room.
pub(super) struct Seating<'a> {
    shared: &'a Shared,
    room: &'a DressedRoom,
    layout: &'a Layout,
    bundle: &'a [Thing],
    body: Body,
    /// One for each thing.
    pub pieces: Vec<PieceId>,
}

impl<'a> Seating<'a> {
    /// `None` if no set has the piece of one of the things.
    pub fn new(
        shared: &'a Shared,
        room: &'a DressedRoom,
        layout: &'a Layout,
        bundle: &'a [Thing],
    ) -> Result<Option<Self>, Problem> {
        let catalog = &shared.library.catalog;
        let Some(pieces) = bundle.iter().map(|thing| shared.library.piece_of(thing)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        pieces.iter().try_for_each(|&piece| catalog[piece].shape().map(drop))?;
        let body = match bundle {
            [alone] => alone.stance().body(catalog, pieces[0]),
            _ => body_around(catalog, pieces.iter().copied().zip(bundle.iter().map(Thing::stance))),
        };
        Ok(Some(Self { shared, room, layout, bundle, body, pieces }))
    }

    /// Exactly at a pose in the frame of `host`, clear of all that stands there.
    ///
    /// The outer error is a model that cannot be loaded, and the inner one says why the bundle does not fit.
    pub fn at(&self, host: Option<usize>, at: Vec3, turn: Turn) -> Result<Result<Seat, Reason>, Problem> {
        let surfaces = self.surfaces(host)?;
        let under = |&level: &usize| {
            (surfaces[level].level.y - at.y).abs() <= SNAP && surfaces[level].level.region.contains(at.xz())
        };
        let level = by_height(&surfaces, at.y).into_iter().find(under);
        Ok(level
            .ok_or(Reason::NoLevel)
            .and_then(|level| self.on(host, &surfaces, level, true, |board| board.fit(&self.body, at.xz(), turn))))
    }

    /// At a free spot of an open level, the main one if it can be.
    pub fn anywhere(&self, host: Option<usize>, turn: Option<Turn>) -> Result<Result<Seat, Reason>, Problem> {
        let surfaces = self.surfaces(host)?;
        let mut levels: Vec<_> = (0..surfaces.len()).filter(|&level| !surfaces[level].level.enclosed).collect();
        levels.sort_by_key(|&level| !surfaces[level].level.main);
        // The save rounds the spot, so it needs a little room to spare.
        let body = Body { round: self.body.round + 0.0005, ..self.body };
        let mut refusal = None;
        for level in levels {
            let search = |board: &Board| {
                board.search(&body, 256, &mut self.rng(), |round, _| {
                    let turn = turn.unwrap_or(if round >= 32 && round % 2 == 1 { Turn::QUARTER } else { Turn::NONE });
                    (turn, Window::upright(board.room_for(&body, turn)))
                })
            };
            match self.on(host, &surfaces, level, true, search) {
                Ok(seat) => return Ok(Ok(seat)),
                Err(reason) => _ = refusal.get_or_insert(reason),
            }
        }
        Ok(Err(refusal.unwrap_or(Reason::NoLevel)))
    }

    /// Where it was put, or as near as today's furniture allows. If its host is gone or full, it falls to the floor.
    pub fn again(&self, put: &Put) -> Result<Option<Seat>, Problem> {
        let turn = Turn::degrees(put.yaw);
        let on_host = put.host.as_ref().and_then(|id| self.room.host_named(id)).map(|host| (Some(host), put.at));
        for (host, at) in on_host.into_iter().chain([(None, Vec3::new(put.falls_to.x, 0.0, put.falls_to.y))]) {
            let surfaces = self.surfaces(host)?;
            let near = |board: &Board| {
                let room = board.room_for(&self.body, turn);
                board.fit(&self.body, at.xz(), turn).or_else(|_| {
                    board.search(&self.body, 96, &mut self.rng(), |round, _| {
                        let effort = (round + 1) as f32 / 80.0;
                        let around = Rect::centred(
                            at.xz().max(room.min).min(room.max),
                            Vec2::splat(room.size().max_element() * effort * effort),
                        );
                        (turn, Window::upright(around.intersection(room)))
                    })
                })
            };
            // It goes behind doors only if that is where it was put.
            let is_open = |&(rank, level): &(usize, usize)| rank == 0 || !surfaces[level].level.enclosed;
            let mut levels = by_height(&surfaces, at.y).into_iter().enumerate().filter(is_open);
            if let Some(seat) = levels.find_map(|(_, level)| self.on(host, &surfaces, level, false, near).ok()) {
                return Ok(Some(seat));
            }
        }
        Ok(None)
    }

    /// Runs `find` on a level that has the player's other things on it and, if `dressed`, those of the rules.
    fn on(
        &self,
        host: Option<usize>,
        surfaces: &[Surface],
        level: usize,
        dressed: bool,
        find: impl Fn(&Board) -> Result<Footprint, Miss>,
    ) -> Result<Seat, Reason> {
        let (catalog, room, surface) = (&self.shared.library.catalog, self.room, &surfaces[level]);
        let around =
            host.map_or(self.layout.floor(catalog, &room.room), |host| self.layout.around(catalog, &room.room, host));
        let mut obstacles = Vec::new();
        let board = around.board(surface, &mut obstacles);
        let view = room.view(self.shared);
        let of_rules = host.filter(|_| dressed).into_iter().flat_map(|host| view.dressing_of(view.frame(), host));
        let here = of_rules
            .chain(view.put_down())
            .filter(|placed| placed.host == host && usize::from(placed.object.level) == level);
        // The bundle may be standing here already, and is not in its own way.
        let others =
            here.filter(|placed| !dressed || !self.bundle.iter().any(|thing| thing.id == placed.id().to_string()));
        // A spot that passed when it was chosen must pass when it is replayed, whatever the rounding.
        let space = if dressed { SPACE } else { SPACE * 0.25 };
        let footprints =
            others.map(|placed| placed.object.stance.footprint(catalog, placed.object.piece).padded(space));
        board.obstacles.extend(footprints.map(|footprint| Obstacle::solid(footprint, Cause::Prop)));
        match find(&board) {
            Ok(spot) => {
                Ok(Seat { host, level: level as u16, enclosed: surface.level.enclosed, y: surface.level.y, spot })
            }
            Err(_) if self.body.height > board.headroom => {
                Err(Reason::TooTall { needs: self.body.height, headroom: board.headroom })
            }
            Err(miss) => Err(Reason::Blocked(board.blame(&self.body, miss))),
        }
    }

    fn surfaces(&self, host: Option<usize>) -> Result<Cow<'a, [Surface]>, Problem> {
        if let Some(standing) = host.map(|host| &self.layout.standings[host]) {
            return self.shared.library.catalog[standing.piece].stretched_surfaces(standing.stretch);
        }
        let open =
            self.layout.bounds().plan().union(Rect::centred(Vec2::ZERO, Vec2::ZERO)).grown(Vec2::splat(OPEN_FLOOR));
        let floor = self.room.room.size.map_or(open, |size| Rect { min: Vec2::ZERO, max: size.xz() });
        let level = Level {
            y: 0.0,
            region: Region::polygon(floor.corners()),
            headroom: None,
            ceilings: Vec::new(),
            enclosed: false,
            main: true,
        };
        Ok(vec![Surface::new(level, MARGIN)].into())
    }

    fn rng(&self) -> Rng {
        Key::of(&self.bundle[0].id).rng()
    }
}

/// The levels, from the nearest to `y`.
fn by_height(surfaces: &[Surface], y: f32) -> Vec<usize> {
    let mut levels: Vec<_> = (0..surfaces.len()).collect();
    levels.sort_by(|&a, &b| (surfaces[a].level.y - y).abs().total_cmp(&(surfaces[b].level.y - y).abs()));
    levels
}
