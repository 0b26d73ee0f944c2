//! How the furniture of a room stands, and what each host has around it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Name, Problem,
    geometry::{Aabb, Frame, Rect, Turn},
    library::{Catalog, Listing, MARGIN, PieceId, Shape, Surface},
    measure::Level,
    place::{Board, Cause, Footprint, Obstacle},
    random::Key,
    scene::{Furniture, Room},
};

/// Nothing is piled higher than this above a level, so furniture that is further up is never in the way.
const TALLEST: f32 = 1.25;
/// Surfaces this close in height are one plane, which two hosts could contest.
const FLUSH: f32 = 0.0005;
/// How much of a bench one person takes.
const SITTING: f32 = 0.6;
/// The most pairs of pieces that may be in each other's way in one room, and the most seats in one group.
const MOST_PAIRS: usize = 500_000;
const MOST_SEATS: usize = 2000;
const FEW: usize = 16;

/// How one piece of furniture stands in its room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub piece: PieceId,
    /// The host's frame: the pivot, turned so that the piece's front is +Z. It has no scale.
    pub frame: Frame,
    /// From the piece's frame to the host's. Its z is never negative.
    pub stretch: Vec3,
}

impl Standing {
    #[inline(always)]
    pub fn new(furniture: &Furniture, piece: PieceId, shape: &Shape) -> Self {
        let (facing, stretch) = shape.scaled(furniture.scale);
        Self { piece, frame: Frame::new(furniture.pose).turned_by(facing), stretch }
    }

    /// A box of the piece's frame, as a footprint and heights in a frame that sees the host's at `origin` and `turn`.
    #[inline]
    fn seen(&self, bounds: Aabb, origin: Vec3, turn: Turn) -> (Footprint, [f32; 2]) {
        let (centre, half) =
            (origin + turn * (bounds.centre() * self.stretch), bounds.size() * self.stretch.abs() * 0.5);
        (Footprint { centre: centre.xz(), turn, core: half.xz(), round: 0.0 }, [centre.y - half.y, centre.y + half.y])
    }
}

/// Every piece of a room, with its neighbours. It is rebuilt for each room, and keeps its buffers.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// One for each piece of furniture.
    pub standings: Vec<Standing>,
    /// In the room, reaching up as far as a prop could.
    reaches: Vec<(Aabb, u32)>,
    /// Each piece and one that may be in its way, sorted.
    pairs: Vec<(u32, u32)>,
    /// The key of each seat's group, and the seat, sorted.
    seats: Vec<(Key, u32)>,
}

impl Layout {
    /// `pieces` has one for each piece of furniture.
    pub fn rebuild(
        &mut self,
        catalog: &Catalog,
        room: &Room,
        pieces: impl Iterator<Item = PieceId>,
    ) -> Result<(), Problem> {
        let Self { standings, reaches, pairs, seats } = self;
        standings.clear();
        reaches.clear();
        pairs.clear();
        seats.clear();
        for ((furniture, piece), index) in room.furniture.iter().zip(pieces).zip(0..) {
            let (listing, shape) = (&catalog[piece], catalog[piece].shape()?);
            let standing = Standing::new(furniture, piece, shape);
            let (footprint, [bottom, top]) =
                standing.seen(shape.bounds, standing.frame.origin.as_vec3(), standing.frame.turn());
            // Props keep a margin, so pieces that only touch are not neighbours. What is left allows for rounding.
            let rounding = footprint.centre.abs().max_element() * 1e-6;
            let Rect { min, max } = footprint.bounds().grown(Vec2::splat(rounding - MARGIN * 0.25));
            reaches.push((
                Aabb { min: Vec3::new(min.x, bottom, min.y), max: Vec3::new(max.x, top + TALLEST, max.y) },
                index,
            ));
            standings.push(standing);
            if let Some(group) = furniture.group.as_ref().filter(|_| listing.is_seat) {
                seats.push((Key::of(group), index));
            }
        }
        let refusal = |cause| Problem::error(format!("the room `{}` has more than the limit of {cause}", room.id));
        seats.sort_unstable();
        if seats.windows(MOST_SEATS + 1).any(|run| run[0].0 == run[MOST_SEATS].0) {
            return Err(refusal(format!("{MOST_SEATS} seats in one group")));
        }
        // Among a few pieces, trying every pair is quicker than sorting them for a sweep.
        let is_swept = reaches.len() > FEW;
        if is_swept {
            reaches.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        }
        for (place, &(reach, index)) in reaches.iter().enumerate() {
            let later = reaches[place + 1..].iter().take_while(|(other, _)| !is_swept || other.min.x <= reach.max.x);
            for &(other, neighbour) in later {
                if (other.min - reach.max).max(reach.min - other.max).max_element() <= 0.0 {
                    pairs.extend([(index, neighbour), (neighbour, index)]);
                }
            }
            if pairs.len() > 2 * MOST_PAIRS {
                return Err(
                    refusal(format!("{MOST_PAIRS} pairs of furniture that overlap")).hint("give each its own `at`")
                );
            }
        }
        pairs.sort_unstable();
        Ok(())
    }

    /// Holds all furniture, and whatever can stand on it.
    pub fn bounds(&self) -> Aabb {
        self.reaches.iter().fold(Aabb::EMPTY, |all, (reach, _)| all.union(*reach)).grown(Vec3::splat(MARGIN))
    }

    pub fn neighbours(&self, host: usize) -> impl Iterator<Item = usize> {
        self.pairs_of(host).iter().map(|pair| pair.1 as usize)
    }

    #[inline]
    fn pairs_of(&self, host: usize) -> &[(u32, u32)] {
        let later = &self.pairs[self.pairs.partition_point(|pair| (pair.0 as usize) < host)..];
        &later[..later.iter().take_while(|pair| pair.0 as usize == host).count()]
    }

    #[inline]
    pub fn around<'a>(&'a self, catalog: &'a Catalog, room: &'a Room, host: usize) -> Vicinity<'a> {
        let (frame, pairs) = (self.standings[host].frame, self.pairs_of(host));
        Vicinity { layout: self, catalog, room, host: Some(host), pairs, frame }
    }

    /// What stands on the floor, in the room's own frame.
    pub fn floor<'a>(&'a self, catalog: &'a Catalog, room: &'a Room) -> Vicinity<'a> {
        Vicinity { layout: self, catalog, room, host: None, pairs: &[], frame: Frame::IDENTITY }
    }
}

/// The room as one host sees it, or as the floor does.
#[derive(Clone, Copy)]
pub(crate) struct Vicinity<'a> {
    layout: &'a Layout,
    catalog: &'a Catalog,
    room: &'a Room,
    host: Option<usize>,
    /// The host, with each of its neighbours.
    pairs: &'a [(u32, u32)],
    pub frame: Frame,
}

impl<'a> Vicinity<'a> {
    /// A board for a surface, with the walls and whatever furniture intrudes already on it.
    #[inline(always)]
    pub fn board<'b>(&self, surface: &'b Surface, obstacles: &'b mut Vec<Obstacle>) -> Board<'b> {
        obstacles.clear();
        let mut board = Board::new(&surface.site, obstacles);
        board.headroom = board.headroom.min(TALLEST);
        if let Some(size) = self.room.size {
            let to_ceiling = size.y - (self.frame.origin.y as f32 + surface.level.y);
            board.headroom = board.headroom.min(if to_ceiling > 0.0 { to_ceiling } else { TALLEST });
            self.add_walls(&mut board, size.xz());
        }
        let everything = 0..if self.host.is_none() { self.layout.standings.len() } else { 0 };
        for other in self.pairs.iter().map(|pair| pair.1 as usize).chain(everything) {
            self.add_furniture(&mut board, surface.level.y, other);
        }
        board
    }

    #[inline]
    fn add_walls(&self, board: &mut Board, size: Vec2) {
        let (bounds, turn) = (board.site.bounds, self.frame.turn());
        let reach =
            Rect::centred(self.frame.origin.as_vec3().xz() + turn * bounds.centre(), turn.extents(bounds.size() * 0.5));
        let inside = Rect { min: Vec2::ZERO, max: size };
        // Furniture that stands wholly outside is left to itself.
        if inside.holds(reach) || !inside.meets(reach) {
            return;
        }
        let (origin, turn) = self.frame.sees(Frame::IDENTITY);
        let thick = bounds.size().length();
        for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let centre = origin.xz() + turn * (size * 0.5 + way * (size + thick) * 0.5);
            let core = way.abs() * thick * 0.5 + way.perp().abs() * (size * 0.5 + thick);
            board.obstacles.push(Obstacle::solid(Footprint { centre, turn, core, round: 0.002 }, Cause::Wall));
        }
    }

    #[inline(never)]
    fn add_furniture(&self, board: &mut Board, y: f32, other: usize) {
        let standing = &self.layout.standings[other];
        let (shape, (origin, turn)) = (self.catalog[standing.piece].loaded(), self.frame.sees(standing.frame));
        // Where two tops lie in one plane, the piece whose id comes first has the space.
        let floor = if self.host.is_some_and(|host| other < host) { y - FLUSH } else { y + FLUSH };
        let (bounds, ceiling) = (board.site.bounds, y + board.headroom);
        let in_the_way = |block: Aabb| {
            let (footprint, [bottom, top]) = standing.seen(block, origin, turn);
            let footprint = footprint.padded(0.002);
            let blocks = top > floor && bottom < ceiling && footprint.bounds().meets(bounds);
            blocks.then(|| Obstacle::new(footprint, (bottom - y - 0.001).max(0.0), Cause::Furniture(other as u32)))
        };
        if in_the_way(shape.bounds).is_some() {
            let high =
                |block: &&Aabb| standing.stretch.y < 0.0 || origin.y + block.max.y * standing.stretch.y > floor - FLUSH;
            board.obstacles.extend(shape.bulk().iter().take_while(high).filter_map(|&block| in_the_way(block)));
        }
    }

    /// The id of a prop-sized piece of the host's own group that stands on a level.
    #[inline]
    pub fn laid_by(&self, level: &Level) -> Result<Option<&'a Name>, Problem> {
        let Some(group) = self.group() else { return Ok(None) };
        for other in self.pairs.iter().map(|pair| pair.1 as usize) {
            let (furniture, standing) = (&self.room.furniture[other], &self.layout.standings[other]);
            let listing = &self.catalog[standing.piece];
            if !listing.is_seat && furniture.group.as_ref() == Some(group) && listing.can_be_prop()? {
                let (footprint, [bottom, _]) = self.whole(listing, standing);
                if (bottom - level.y).abs() < 0.03 && level.region.contains(footprint.centre) {
                    return Ok(Some(&furniture.id));
                }
            }
        }
        Ok(None)
    }

    /// Where each person of the host's group sits, by the ids of their seats.
    pub fn seats(&self, found: &mut Vec<Vec2>) {
        found.clear();
        let Some(key) = self.group().map(|group| Key::of(group)) else { return };
        let seats = &self.layout.seats[self.layout.seats.partition_point(|seat| seat.0 < key)..];
        for &(_, seat) in
            seats.iter().take_while(|seat| seat.0 == key).filter(|seat| Some(seat.1 as usize) != self.host)
        {
            let standing = &self.layout.standings[seat as usize];
            let (Footprint { centre, turn, core, .. }, _) = self.whole(&self.catalog[standing.piece], standing);
            let people = ((core.x * 2.0 / SITTING + 0.05) as usize).clamp(1, 64);
            let along = |person: usize| ((2 * person + 1) as f32 / people as f32 - 1.0) * core.x;
            found.extend((0..people).map(|person| centre + turn.right() * along(person)));
        }
    }

    #[inline]
    fn group(&self) -> Option<&'a Name> {
        self.room.furniture[self.host?].group.as_ref()
    }

    fn whole(&self, listing: &Listing, standing: &Standing) -> (Footprint, [f32; 2]) {
        let (origin, turn) = self.frame.sees(standing.frame);
        standing.seen(listing.loaded().bounds, origin, turn)
    }
}
