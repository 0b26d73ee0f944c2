//! Lays an artist's pins over what the rules placed. The rules run as if there were none, so a pin moves nothing else.

use glam::Vec3Swizzles;

use super::{Host, Object, Surroundings, body_around};
use crate::{
    Name, Problem,
    geometry::Turn,
    library::{Library, Plan, Surface},
    place::{Body, Cause, Obstacle},
    scene::{Fate, Pin},
};

/// How far above or below a level a pin may be, and still mean that level.
const SNAP: f32 = 0.1;

impl Pin {
    /// Whether it decides the object with this id.
    pub(crate) fn covers(&self, id: &str) -> bool {
        self.id == id || matches!(&self.fate, Fate::Kept { bundle, .. } if bundle.iter().any(|thing| thing.id == id))
    }

    /// What it keeps, in its owner's frame, and their ids. `None` if today's rules or sets lack any of them.
    pub(crate) fn objects(&self, library: &Library, plan: &Plan) -> Result<Option<(Vec<Object>, Vec<Name>)>, Problem> {
        let Fate::Kept { bundle, at, yaw } = &self.fate else { return Ok(None) };
        let mut objects = Vec::new();
        for thing in bundle {
            let parts = thing
                .id
                .split_once(':')
                .and_then(|(rule, rest)| Some((plan.named(library, rule)?, rest.rsplit_once('#')?)));
            let Some(((rule, (entry, ordinal)), piece)) = parts.zip(library.piece_of(thing)) else { return Ok(None) };
            let entry = plan.ready(library, rule)?.entries.iter().position(|known| known.id == entry);
            let Some((entry, ordinal)) = entry.zip(ordinal.parse().ok()) else { return Ok(None) };
            library.catalog[piece].shape()?;
            let (stance, carrier) =
                (thing.stance().carried(*at, Turn::degrees(*yaw)), thing.on.map_or(Object::ON_HOST, |on| on as u16));
            objects.push(Object { rule, entry: entry as u16, ordinal, carrier, ..Object::new(piece, stance) });
        }
        Ok(Some((objects, bundle.iter().map(|thing| thing.id.clone()).collect())))
    }
}

impl Host<'_> {
    /// Takes out of `objects` what the pins decide or displace, and adds what they keep.
    pub fn keep_pinned(
        &self,
        pins: &[Pin],
        surfaces: &[Surface],
        around: &Surroundings,
        objects: &mut Vec<Object>,
    ) -> Result<(), Problem> {
        let catalog = &self.library.catalog;
        let id = |object: &Object| self.plan.used(self.library, object.rule).object_id(object.entry, object.ordinal);
        let mut out: Vec<_> = objects.iter().map(|object| pins.iter().any(|pin| pin.covers(&id(object)))).collect();
        let (mut kept, mut taken) = (Vec::<Vec<Object>>::new(), Vec::new());
        for pin in pins {
            let Some((mut pile, _)) = pin.objects(self.library, self.plan)? else { continue };
            let root = pile[0].stance;
            let gap = |level: &usize| (surfaces[*level].level.y - root.at.y).abs();
            let under = (0..surfaces.len())
                .filter(|level| gap(level) <= SNAP && surfaces[*level].level.region.contains(root.at.xz()));
            let Some(level) = under.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };

            // What still stands where the rules put it is known to fit, even where its box meets that of a leaning book.
            let is_twin = |object: &Object| {
                object.piece == pile[0].piece
                    && object.stance.at.abs_diff_eq(root.at, 1e-5)
                    && id(object) == pin.id
                    && object.stance.turn.front().abs_diff_eq(root.turn.front(), 1e-4)
            };
            let body = match pile[..] {
                [alone] => root.body(catalog, alone.piece),
                _ => body_around(
                    catalog,
                    pile.iter().map(|object| (object.piece, object.stance.within(root.at, root.turn))),
                ),
            };
            let spot = Body::at(&body, root.at.xz(), root.turn);
            if !objects.iter().any(is_twin) {
                let mut obstacles = Vec::new();
                let board = around.board(&surfaces[level], &mut obstacles);
                board.obstacles.extend(
                    taken
                        .iter()
                        .filter(|(other, _)| *other == level)
                        .map(|(_, spot)| Obstacle::solid(*spot, Cause::Prop)),
                );
                if board.fit(&body, spot.centre, spot.turn).is_err() {
                    continue;
                }
                taken.push((level, spot));
            }
            let same_pile = |object: &Object| pile.iter().any(|own| id(own) == id(object));
            let unmoved =
                objects.iter().any(is_twin) && objects.iter().filter(|object| same_pile(object)).count() == pile.len();
            for (object, out) in objects.iter().zip(&mut out).filter(|_| !unmoved) {
                *out |=
                    usize::from(object.level) == level && object.stance.footprint(catalog, object.piece).meets(&spot);
            }
            for object in &mut pile {
                object.stance.at.y += surfaces[level].level.y - root.at.y;
                (object.level, object.enclosed) = (level as u16, surfaces[level].level.enclosed);
            }
            kept.push(pile);
        }

        let (ruled, mut places) = (std::mem::take(objects), Vec::<Option<u16>>::new());
        for (object, out) in ruled.into_iter().zip(out) {
            let carrier = object.carrier().map_or(Some(Object::ON_HOST), |carrier| places[carrier]).filter(|_| !out);
            places.push(carrier.map(|_| objects.len() as u16));
            objects.extend(carrier.map(|carrier| Object { carrier, ..object }));
        }
        for pile in kept {
            let first = objects.len() as u16;
            objects.extend(pile.into_iter().map(|object| Object {
                carrier: object.carrier().map_or(Object::ON_HOST, |on| first + on as u16),
                ..object
            }));
        }
        Ok(())
    }
}
