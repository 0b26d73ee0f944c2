//! Lays an artist's pins over what the rules placed. The rules run as if there were none, so a pin moves nothing else.

use glam::Vec3Swizzles;

use super::{Host, Object, Vicinity};
use crate::{
    Problem,
    geometry::Turn,
    library::{Candidate, Catalog, Library, Plan, Surface},
    save::Thing,
    scene::{Fate, Pin},
};

/// How far above or below a level a pin may be, and still mean that level.
const SNAP: f32 = 0.1;

impl Pin {
    /// Whether it decides the object with this id.
    pub(crate) fn covers(&self, id: &str) -> bool {
        self.id == id || matches!(&self.fate, Fate::Kept { bundle, .. } if bundle.iter().any(|thing| thing.id == id))
    }

    /// What it keeps, in its owner's frame. `None` if today's rules or sets lack any of them.
    pub(crate) fn objects(&self, library: &Library, plan: &Plan) -> Result<Option<Vec<Object>>, Problem> {
        let Fate::Kept { bundle, at, yaw } = &self.fate else { return Ok(None) };
        let mut objects = Vec::new();
        for thing in bundle {
            let Some(object) = object_of(thing, library, plan)? else { return Ok(None) };
            objects.push(Object { stance: object.stance.carried(*at, Turn::degrees(*yaw)), ..object });
        }
        Ok(Some(objects))
    }
}

/// Reads a thing's rule, entry and ordinal back from its id.
fn object_of(thing: &Thing, library: &Library, plan: &Plan) -> Result<Option<Object>, Problem> {
    let Some((rule, rest)) = thing.id.split_once(':') else { return Ok(None) };
    let Some((entry, ordinal)) = rest.rsplit_once('#') else { return Ok(None) };
    let (Some(rule), Some(piece)) = (plan.named(library, rule), library.piece_of(thing)) else { return Ok(None) };
    let ready = plan.ready(library, rule)?;
    let entry = ready.entries.iter().position(|known| known.id == entry);
    let (Some(entry), Ok(ordinal)) = (entry, ordinal.parse()) else { return Ok(None) };
    // Another spelling of an id would not take the place of the object that the rules give.
    if ready.object_id(entry as u16, ordinal) != thing.id {
        return Ok(None);
    }
    library.catalog[piece].shape()?;
    let carrier = thing.on.map_or(Object::ON_HOST, |on| on as u16);
    Ok(Some(Object { rule, entry: entry as u16, ordinal, carrier, ..Object::new(piece, thing.stance()) }))
}

/// A pinned object with all that it carries, on one of its host's levels.
struct Kept {
    pile: Vec<Object>,
    level: usize,
}

impl Kept {
    /// Snaps a pile to the level that it means, if there is one.
    fn new(mut pile: Vec<Object>, surfaces: &[Surface]) -> Option<Self> {
        let root = pile[0].stance;
        let gap = |level: &usize| (surfaces[*level].level.y - root.at.y).abs();
        let is_under = |level: &usize| gap(level) <= SNAP && surfaces[*level].level.region.contains(root.at.xz());
        let level = (0..surfaces.len()).filter(is_under).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        for object in &mut pile {
            object.stance.at.y += surfaces[level].level.y - root.at.y;
            object.level = level as u16;
            object.enclosed = surfaces[level].level.enclosed;
        }
        Some(Self { pile, level })
    }

    /// Whether the rules put all of it just there. It then fits, even where its box meets that of a leaning book.
    fn is_among(&self, ruled: &[Object]) -> bool {
        let is_twin = |a: &Object, b: &Object| {
            (a.rule, a.entry, a.ordinal, a.piece) == (b.rule, b.entry, b.ordinal, b.piece)
                && a.stance.at.abs_diff_eq(b.stance.at, 1e-5)
                && a.stance.turn.front().abs_diff_eq(b.stance.turn.front(), 1e-4)
        };
        self.pile.iter().all(|own| ruled.iter().any(|object| is_twin(own, object)))
    }

    fn fits(&self, catalog: &Catalog, surface: &Surface, around: &Vicinity) -> bool {
        let mut obstacles = Vec::new();
        let board = around.board(surface, &mut obstacles);
        self.pile.iter().all(|Object { stance, piece, .. }| {
            let mut body = stance.body(catalog, *piece);
            body.height += stance.at.y - surface.level.y;
            board.fit(&body, stance.at.xz(), stance.turn).is_ok()
        })
    }

    fn meets(&self, catalog: &Catalog, other: &Object) -> bool {
        let footprint = |object: &Object| object.stance.footprint(catalog, object.piece);
        usize::from(other.level) == self.level && self.pile.iter().any(|own| footprint(own).meets(&footprint(other)))
    }

    /// The box of a leaning book takes in a little of those that it leans on, so its own row does not count.
    fn clashes(&self, catalog: &Catalog, other: &Self) -> bool {
        let [a, b] = [self.pile[0], other.pile[0]];
        let leans = |object: Object| object.stance.roll % Candidate::FLAT != 0.0;
        let is_one_row = (a.rule, a.entry) == (b.rule, b.entry) && (leans(a) || leans(b));
        !is_one_row && other.pile.iter().any(|object| self.meets(catalog, object))
    }
}

impl Host<'_> {
    /// Takes out of `objects` what the pins decide or displace, and adds what they keep.
    pub fn keep_pinned(
        &self,
        pins: &[Pin],
        surfaces: &[Surface],
        around: &Vicinity,
        objects: &mut Vec<Object>,
    ) -> Result<(), Problem> {
        let (catalog, ruled) = (&self.library.catalog, std::mem::take(objects));
        let is_covered = |object: &Object| {
            let id = self.plan.used(self.library, object.rule).object_id(object.entry, object.ordinal);
            pins.iter().any(|pin| pin.covers(&id))
        };
        let mut left_out: Vec<_> = ruled.iter().map(is_covered).collect();
        let mut all_kept = Vec::new();
        for pin in pins {
            let pile = pin.objects(self.library, self.plan)?;
            let Some(kept) = pile.and_then(|pile| Kept::new(pile, surfaces)) else { continue };
            if !kept.is_among(&ruled) {
                let is_taken = all_kept.iter().any(|earlier| kept.clashes(catalog, earlier));
                if is_taken || !kept.fits(catalog, &surfaces[kept.level], around) {
                    continue;
                }
                for (object, left_out) in ruled.iter().zip(&mut left_out) {
                    *left_out |= kept.meets(catalog, object);
                }
            }
            all_kept.push(kept);
        }

        append(objects, &ruled, |index| left_out[index]);
        all_kept.iter().for_each(|kept| append(objects, &kept.pile, |_| false));
        Ok(())
    }
}

/// Adds objects whose carriers count among themselves, less some and whatever those carry.
fn append(all: &mut Vec<Object>, objects: &[Object], is_left_out: impl Fn(usize) -> bool) {
    let mut places = Vec::<Option<u16>>::new();
    for (index, object) in objects.iter().enumerate() {
        let carrier = object.carrier().map_or(Some(Object::ON_HOST), |carrier| places[carrier]);
        let carrier = carrier.filter(|_| !is_left_out(index));
        places.push(carrier.map(|_| all.len() as u16));
        all.extend(carrier.map(|carrier| Object { carrier, ..*object }));
    }
}
