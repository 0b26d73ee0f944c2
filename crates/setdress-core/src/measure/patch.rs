//! Areas in plan made of rectangles with whole coordinates, on which set operations are exact.

use glam::IVec2;

/// Units in a metre. A decimal unit gives a modeller's round figures back unchanged.
pub const UNITS: f64 = 1e5;
/// Coordinates stay under half of this.
pub const FAR: i32 = 1 << 29;

/// A length in units.
pub const fn units(metres: f64) -> i32 {
    (metres * UNITS + 0.5) as i32
}

/// A rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub min: IVec2,
    pub max: IVec2,
}

impl Tile {
    pub const EMPTY: Self = Self { min: IVec2::splat(FAR), max: IVec2::splat(-FAR) };

    pub fn new([left, right]: [i32; 2], [back, front]: [i32; 2]) -> Self {
        Self { min: IVec2::new(left, back), max: IVec2::new(right, front) }
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> IVec2 {
        self.min + self.size() / 2
    }

    /// In square metres.
    pub fn area(self) -> f64 {
        self.size().as_dvec2().element_product() / (UNITS * UNITS)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn holds(self, point: IVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }
}

/// Tiles in rows of rising z. Those of a row share their z range, rise in x and do not touch.
/// Rows that touch differ, so equal areas are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    tiles: Vec<Tile>,
    /// Where the last row starts.
    last_row: usize,
}

impl Patch {
    /// The union of any tiles.
    pub fn of(tiles: impl IntoIterator<Item = Tile>) -> Self {
        let mut tiles: Vec<Tile> = tiles.into_iter().collect();
        tiles.sort_by_key(|tile| tile.min.y);
        let mut waiting = tiles.into_iter().peekable();
        let (mut patch, mut active, mut back) = (Self::default(), Vec::<Tile>::new(), -2 * FAR);
        while !active.is_empty() || waiting.peek().is_some() {
            while let Some(tile) = waiting.next_if(|tile| tile.min.y <= back) {
                active.insert(active.partition_point(|other| other.min.x <= tile.min.x), tile);
            }
            let next = waiting.peek().map_or(i32::MAX, |tile| tile.min.y);
            let front = active.iter().fold(next, |front, tile| front.min(tile.max.y));
            patch.push_row([back, front], active.iter().map(|tile| [tile.min.x, tile.max.x]));
            active.retain(|tile| tile.max.y > front);
            back = front;
        }
        patch
    }

    /// Adds a row in front of the others, from spans whose left ends rise.
    pub fn push_row(&mut self, [back, front]: [i32; 2], spans: impl IntoIterator<Item = [i32; 2]>) {
        let start = self.tiles.len();
        for [left, right] in spans {
            match self.tiles[start..].last_mut() {
                Some(last) if left <= last.max.x => last.max.x = last.max.x.max(right),
                _ if left < right && back < front => self.tiles.push(Tile::new([left, right], [back, front])),
                _ => {}
            }
        }
        let (last, new) = self.tiles[self.last_row..].split_at_mut(start - self.last_row);
        let continues = |(a, b): (&Tile, &Tile)| a.max.y == back && a.min.x == b.min.x && a.max.x == b.max.x;
        if last.len() == new.len() && last.iter().zip(&*new).all(continues) {
            last.iter_mut().for_each(|tile| tile.max.y = front);
            self.tiles.truncate(start);
        } else if !new.is_empty() {
            self.last_row = start;
        }
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunk_by(|a, b| a.min.y == b.min.y)
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// In square metres.
    pub fn area(&self) -> f64 {
        self.tiles.iter().map(|tile| tile.area()).sum()
    }

    pub fn bounds(&self) -> Tile {
        self.tiles.iter().copied().fold(Tile::EMPTY, Tile::union)
    }

    /// The point of the patch that is nearest to `point`.
    pub fn nearest(&self, point: IVec2) -> IVec2 {
        let candidates = self.tiles.iter().map(|tile| point.clamp(tile.min, tile.max));
        candidates.min_by_key(|near| square(near.x - point.x) + square(near.y - point.y)).unwrap_or(point)
    }

    pub fn holds(&self, point: IVec2) -> bool {
        self.tiles.iter().any(|tile| tile.holds(point))
    }

    /// Everything else.
    fn outside(&self) -> Self {
        let (mut outside, mut back) = (Self::default(), -FAR);
        for row in self.rows() {
            let depth = [row[0].min.y.max(-FAR), row[0].max.y.min(FAR)];
            outside.push_row([back, depth[0]], [[-FAR, FAR]]);
            let lefts = [-FAR].into_iter().chain(row.iter().map(|tile| tile.max.x));
            let rights = row.iter().map(|tile| tile.min.x).chain([FAR]);
            outside.push_row(depth, lefts.zip(rights).map(<[i32; 2]>::from));
            back = depth[1];
        }
        outside.push_row([back, FAR], [[-FAR, FAR]]);
        outside
    }

    pub fn with(&self, other: &Self) -> Self {
        self.combined(other, |[own, others]| own || others)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |[own, others]| own && !others)
    }

    pub fn within(&self, other: &Self) -> Self {
        self.combined(other, |[own, others]| own && others)
    }

    /// The points that `keeps`, given whether each patch holds them. It must drop those that neither holds.
    fn combined(&self, other: &Self, keeps: impl Fn([bool; 2]) -> bool) -> Self {
        let (mut result, mut spans, mut back) = (Self::default(), Vec::new(), i32::MIN);
        let mut waiting = [self, other].map(|patch| patch.rows().peekable());
        loop {
            let (mut rows, mut front) = ([&[][..]; 2], i32::MAX);
            for (row, waiting) in rows.iter_mut().zip(&mut waiting) {
                waiting.next_if(|row| row[0].max.y <= back);
                match waiting.peek() {
                    Some(next) if next[0].min.y <= back => (*row, front) = (next, front.min(next[0].max.y)),
                    Some(next) => front = front.min(next[0].min.y),
                    None => {}
                }
            }
            if front == i32::MAX {
                return result;
            }
            combine_row(rows, &keeps, &mut spans);
            result.push_row([back, front], spans.drain(..));
            back = front;
        }
    }

    pub fn grown(&self, by: i32) -> Self {
        self.stretched(IVec2::splat(by))
    }

    fn stretched(&self, by: IVec2) -> Self {
        let mut tiles: Vec<Tile> =
            self.tiles.iter().map(|tile| Tile { min: tile.min - by, max: tile.max + by }).collect();
        // Of two tiles that overlap, the narrower need not run on under the wider. That keeps steps cheap to sweep.
        let mut start = 0;
        let mut rows = self.rows().peekable();
        while let Some(row) = rows.next() {
            let (behind, ahead) = tiles[start..].split_at_mut(row.len());
            for (index, other) in (0..row.len()).zip(rows.peek().copied().unwrap_or_default()) {
                let tile = row[index];
                if tile.max.y != other.min.y {
                    break;
                } else if tile.min.x <= other.min.x && other.max.x <= tile.max.x {
                    ahead[index].min.y = tile.max.y + by.y;
                } else if other.min.x <= tile.min.x && tile.max.x <= other.max.x {
                    behind[index].max.y = other.min.y - by.y;
                }
            }
            start += row.len();
        }
        Self::of(tiles.into_iter().filter(|tile| tile.min.y < tile.max.y))
    }

    pub fn shrunk(&self, by: i32) -> Self {
        self.outside().grown(by).outside()
    }

    /// With gaps up to `width` filled.
    pub fn bridged(&self, width: i32) -> Self {
        if self.is_gapless() { self.clone() } else { self.grown(width / 2).shrunk(width / 2) }
    }

    /// The same, except where gaps meet: a point is filled only if the patch lies on two opposite sides of it.
    pub fn spanned(&self, width: i32) -> Self {
        let along = |axis: IVec2| self.stretched(axis * (width / 2)).outside().stretched(axis * (width / 2)).outside();
        if self.is_gapless() { self.clone() } else { along(IVec2::X).with(&along(IVec2::Y)) }
    }

    /// Whether no line along x or z leaves the patch and enters it again.
    fn is_gapless(&self) -> bool {
        let mut narrowed = [false; 2];
        self.tiles.windows(2).all(|pair| {
            let growth = [pair[0].min.x - pair[1].min.x, pair[1].max.x - pair[0].max.x];
            pair[0].max.y == pair[1].min.y
                && pair[0].min.x.max(pair[1].min.x) < pair[0].max.x.min(pair[1].max.x)
                && growth.into_iter().zip(&mut narrowed).all(|(growth, narrowed)| {
                    *narrowed |= growth < 0;
                    growth <= 0 || !*narrowed
                })
        })
    }

    /// Without what is narrower than `width`.
    pub fn trimmed(&self, width: i32) -> Self {
        self.shrunk(width / 2 - 1).grown(width / 2 - 1)
    }

    /// Whether a square fits somewhere.
    pub fn fits(&self, width: i32) -> bool {
        let bounds = self.bounds();
        if bounds.size().min_element() < width {
            return false;
        }
        // Most patches have room in the middle.
        let middle = Tile { min: bounds.centre() - width / 2, max: bounds.centre() + width / 2 };
        let spans = |tile: &&Tile| tile.min.x <= middle.min.x && middle.max.x <= tile.max.x;
        let depth = |tile: &Tile| (tile.max.y.min(middle.max.y) - tile.min.y.max(middle.min.y)).max(0);
        self.tiles.iter().filter(spans).map(depth).sum::<i32>() == middle.size().y
            || !self.shrunk(width / 2 - 1).is_empty()
    }

    /// The connected parts. Touching at a corner is no connection.
    pub fn parts(&self) -> Vec<Self> {
        let tiles = &self.tiles;
        let mut leaders: Vec<usize> = (0..tiles.len()).collect();
        let mut behind = 0;
        for (index, tile) in tiles.iter().enumerate() {
            while (tiles[behind].max.y, tiles[behind].max.x) <= (tile.min.y, tile.min.x) {
                behind += 1;
            }
            for other in (behind..index).take_while(|&i| tiles[i].max.y == tile.min.y && tiles[i].min.x < tile.max.x) {
                let (a, b) = (leader(&mut leaders, other), leader(&mut leaders, index));
                leaders[a.max(b)] = a.min(b);
            }
        }
        let mut members: Vec<(usize, Tile)> = (0..tiles.len()).map(|i| (leader(&mut leaders, i), tiles[i])).collect();
        members.sort_by_key(|member| member.0);
        let part = |members: &[(usize, Tile)]| {
            let mut part = Self::default();
            for row in members.chunk_by(|(_, a), (_, b)| a.min.y == b.min.y) {
                part.push_row([row[0].1.min.y, row[0].1.max.y], row.iter().map(|(_, tile)| [tile.min.x, tile.max.x]));
            }
            part
        };
        members.chunk_by(|a, b| a.0 == b.0).map(part).collect()
    }

    /// The bounds of each hole.
    pub fn holes(&self) -> impl Iterator<Item = Tile> {
        self.outside().parts().into_iter().skip(1).map(|hole| hole.bounds())
    }
}

/// Adds the stretches of x that `keeps`, given whether each row covers them.
fn combine_row(rows: [&[Tile]; 2], keeps: impl Fn([bool; 2]) -> bool, spans: &mut Vec<[i32; 2]>) {
    // A row covers what follows an odd number of its tiles' sides.
    let (mut passed, mut left) = ([0; 2], i32::MIN);
    let next_side = |row: &[Tile], passed: usize| match row.get(passed / 2) {
        Some(tile) => [tile.min.x, tile.max.x][passed % 2],
        None => i32::MAX,
    };
    loop {
        let sides = [next_side(rows[0], passed[0]), next_side(rows[1], passed[1])];
        let right = sides[0].min(sides[1]);
        if right == i32::MAX {
            return;
        }
        if keeps([passed[0] % 2 == 1, passed[1] % 2 == 1]) {
            spans.push([left, right]);
        }
        (passed, left) =
            ([passed[0] + usize::from(sides[0] == right), passed[1] + usize::from(sides[1] == right)], right);
    }
}

fn square(length: i32) -> i64 {
    i64::from(length) * i64::from(length)
}

/// The first member of a disjoint set.
fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shortcuts_agree_with_the_long_way(tiles in prop::collection::vec([0..20, 1..12, 0..20, 1..12], 1..8), by in 1..5) {
            let patch = Patch::of(tiles.iter().map(|&[x, width, z, depth]| Tile::new([x, x + width], [z, z + depth])));
            let grown = Patch::of(patch.tiles.iter().map(|tile| Tile { min: tile.min - by, max: tile.max + by }));
            prop_assert_eq!(&patch.grown(by), &grown);
            prop_assert_eq!(patch.bridged(2 * by), grown.shrunk(by));
            let moved = Patch::of(patch.tiles.iter().map(|tile| Tile { min: tile.min + by, max: tile.max + by }));
            let union = |a: &Patch, b: &Patch| Patch::of(a.tiles.iter().chain(&b.tiles).copied());
            prop_assert_eq!(patch.with(&moved), union(&patch, &moved));
            prop_assert_eq!(patch.without(&moved), union(&patch.outside(), &moved).outside());
            prop_assert_eq!(patch.within(&moved), union(&patch.outside(), &moved.outside()).outside());
            prop_assert_eq!(patch.parts().iter().fold(Patch::default(), |all, part| all.with(part)), patch);
        }
    }
}
