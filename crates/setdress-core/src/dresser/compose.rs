//! Turns an edit of the scene into the changes that carry it out.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Dresser, Edit, store::Change, vet};
use crate::{
    Name, Problem,
    geometry::Rect,
    outdoors::Form,
    random::Key,
    scene::{Entity, Part, Pose, Shell, Structure},
};

/// Things by their full ids.
type Members = Vec<(String, Entity)>;

impl Dresser {
    pub(super) fn changes(&mut self, edit: &Edit) -> Result<Vec<Change>, Problem> {
        let refuse = |id: &str, entity: &Entity, what: &str| {
            Problem::error(format!("`{id}` is a {}, which {what}", entity.noun()))
        };
        let members = match edit {
            Edit::Move { id, at, yaw } if self.is_placement(id) => vec![self.pinned_at(id, *at, *yaw)?],
            Edit::Remove { id } if self.is_placement(id) => vec![self.deleted(id)?],
            Edit::Pin { id, on: true } => vec![self.pinned(id)?],
            Edit::Pin { id, on: false } => vec![self.unpinned(id)?],
            Edit::Move { id, at, yaw } => self.moved(self.members(id)?, *at, *yaw)?,
            Edit::Remove { id } => return self.members(id)?.into_iter().map(|(id, _)| self.change(id, None)).collect(),
            Edit::Add { to, entity } => vec![self.added(to, entity.clone())?],
            Edit::Replace { id, entity } => match self.entity(id)? {
                old if (old.noun(), old.id()) == (entity.noun(), entity.id()) => vec![(id.clone(), entity.clone())],
                old => return Err(refuse(id, &old, "must keep its kind and its id")),
            },
            Edit::Copy { id, name, at, yaw } => self.copied(id, name, *at, *yaw)?,
            Edit::Resize { id, size } => vec![(id.clone(), self.resized(id, *size)?)],
            Edit::Reroll { id } => self.each(&[id], |id, entity| {
                entity
                    .reseed(|seed| Key(seed).with(1).0 >> 32)
                    .then_some(())
                    .ok_or_else(|| refuse(id, entity, "has no seed to reroll"))
            })?,
            Edit::Links { id, on } => self.each(&[id], |id, entity| {
                entity.links_mut().map(|links| *links = *on).ok_or_else(|| refuse(id, entity, "has no `links`"))
            })?,
            Edit::Group { ids, name } => {
                name.iter().try_for_each(|name| vet::id(name))?;
                self.each(&ids.iter().collect::<Vec<_>>(), |id, entity| {
                    // A host's default seed comes from its group's name.
                    if matches!(entity, Entity::Furniture(_)) {
                        entity.reseed(|seed| seed);
                    }
                    entity
                        .group_mut()
                        .map(|group| group.clone_from(name))
                        .ok_or_else(|| refuse(id, entity, "cannot be in a group"))
                })?
            }
            Edit::Paint(stroke) => return Ok(vec![self.painted(stroke)?]),
            _ => Vec::new(),
        };
        members.into_iter().map(|(id, entity)| self.change(id, Some(entity))).collect()
    }

    /// A part changes with its building. One that is removed takes along those that are attached to it.
    fn change(&self, id: String, entity: Option<Entity>) -> Result<Change, Problem> {
        let is_part = matches!(entity, Some(Entity::Part(_)))
            || entity.is_none() && matches!(self.lookup(&id), Some(Entity::Part(_)));
        let Some((owner, name)) = id.split_once('/').filter(|_| is_part) else {
            return Ok(Change::Entity { id, entity });
        };
        let Entity::Building(mut building) = self.entity(owner)? else { return Err(self.unknown(&id)) };
        match (entity, building.parts.iter().position(|part| part.id == name)) {
            (Some(Entity::Part(part)), Some(place)) => building.parts[place] = *part,
            (Some(Entity::Part(part)), None) => building.parts.push(*part),
            _ => detach(&mut building.parts, name),
        }
        Ok(Change::Entity { id: owner.into(), entity: Some(Entity::Building(building)) })
    }

    fn each(
        &self,
        ids: &[&String],
        change: impl Fn(&str, &mut Entity) -> Result<(), Problem>,
    ) -> Result<Members, Problem> {
        let mut members = ids.iter().map(|id| self.members(id)).collect::<Result<Vec<_>, _>>()?.concat();
        members.iter_mut().try_for_each(|(id, entity)| change(id, entity))?;
        Ok(members)
    }

    /// The member that covers the most ground leads. Of equals, the one whose id comes first.
    pub(super) fn leading_pose(&self, members: &Members) -> Result<Pose, Problem> {
        let (mut old, mut largest) = (members[0].1.pose(), 0.0);
        for (id, entity) in members.iter().filter(|_| members.len() > 1) {
            let area = self.size_of(id, entity)?.map_or(0.0, |size| (size.x * size.z).abs());
            if area > largest {
                (old, largest) = (entity.pose(), area);
            }
        }
        Ok(old)
    }

    fn moved(&self, mut members: Members, at: Option<DVec3>, yaw: Option<f64>) -> Result<Members, Problem> {
        let old = self.leading_pose(&members)?;
        let new = Pose { at: at.unwrap_or(old.at), yaw: yaw.unwrap_or(old.yaw) };
        vet::pose(new)?;
        for (_, entity) in &mut members {
            let mut pose = entity.pose().following(old, new);
            // An object's y is counted from the ground, which does not follow.
            if matches!(entity, Entity::Object(_)) && entity.pose() != old {
                pose.at.y = entity.pose().at.y;
            }
            entity.set_pose(pose);
        }
        Ok(members)
    }

    fn added(&self, to: &str, entity: Entity) -> Result<(String, Entity), Problem> {
        let (id, noun) =
            (if to.is_empty() { entity.id().into() } else { format!("{to}/{}", entity.id()) }, entity.noun());
        vet::id(entity.id())?;
        let (parent, is_in) = match entity {
            Entity::Furniture(_) => ("a room", self.room_named(to).is_ok()),
            Entity::Room(_) | Entity::Part(_) => ("a building", self.building_named(to).is_some()),
            _ => ("the scene itself", to.is_empty()),
        };
        if !is_in {
            return Err(Problem::error(format!("a {noun} is added to {parent}, which `{to}` is not")));
        }
        if self.lookup(&id).is_some() { Err(vet::twice(&id)) } else { Ok((id, entity)) }
    }

    fn copied(&self, id: &str, name: &Name, at: Option<DVec3>, yaw: Option<f64>) -> Result<Members, Problem> {
        let (parent, own) = id.rsplit_once('/').unwrap_or(("", id));
        vet::id(name)?;
        let copy = |(_, mut entity): (String, Entity)| {
            entity.reseed(|seed| seed);
            if own.starts_with('@') {
                entity.rename(format!("{name}-{}", entity.id()).into());
                entity.group_mut().into_iter().for_each(|group| *group = Some(name.clone()));
            } else {
                entity.rename(name.clone());
            }
            self.added(parent, entity)
        };
        self.moved(self.members(id)?, at, yaw)?.into_iter().map(copy).collect()
    }

    fn resized(&self, id: &str, size: Vec3) -> Result<Entity, Problem> {
        let mut entity = self.entity(id)?;
        if !(size.is_finite() && size.min_element() > 0.0) {
            return Err(Problem::error("a `size` must be three lengths above zero"));
        }
        let refusal = Problem::error(format!("`{id}` has no size of its own to change"))
            .hint("resize a room, a shell or a piece");
        if let Entity::Room(room) = &mut entity {
            room.size = Some(size);
            return Ok(entity);
        }
        let factors = size / self.size_of(id, &entity)?.ok_or(refusal.clone())?;
        let structure = match &mut entity {
            Entity::Building(building) => {
                // Parts keep their size, and their place on its walls.
                for part in building.parts.iter_mut().filter(|part| part.parent.is_none()) {
                    part.pose.at = (part.pose.at * factors.with_y(1.0).as_dvec3() * 1e4).round() / 1e4;
                }
                building.structure.as_mut().ok_or(refusal)?
            }
            Entity::Part(part) => &mut part.structure,
            Entity::Furniture(furniture) => {
                furniture.scale *= factors;
                return Ok(entity);
            }
            Entity::Object(object) => {
                object.scale *= factors;
                return Ok(entity);
            }
            _ => return Err(refusal),
        };
        match structure {
            Structure::Shell(shell) => stretch(shell, factors.xz(), size.y),
            Structure::Model { scale, openings, .. } => {
                *scale *= factors;
                for opening in openings {
                    (opening.at, opening.size) =
                        (opening.at * factors, opening.size * Vec2::new(factors.x.max(factors.z), factors.y));
                }
            }
        }
        Ok(entity)
    }

    /// The size of a shell to its eaves, or of a piece, along its own axes.
    fn size_of(&self, id: &str, entity: &Entity) -> Result<Option<Vec3>, Problem> {
        let of_piece = |piece, scale: Vec3| {
            let shape = self.shared.library.catalog[piece].shape()?;
            Ok(Some((shape.facing * shape.bounds.size() * scale).abs()))
        };
        if let (Entity::Furniture(furniture), Some((room, _))) = (entity, id.rsplit_once('/')) {
            let room = &self.rooms[self.room_named(room)?];
            return room
                .host_named(&furniture.id)
                .map_or(Ok(None), |host| of_piece(room.hosts[host].piece, furniture.scale));
        }
        let (owner, part) = id.split_once('/').unwrap_or((id, ""));
        let body = self.outside.world.named(owner).and_then(|lot| lot.plot.bodies.iter().find(|body| body.id == part));
        match body.map(|body| &body.form) {
            Some(Form::Piece(piece, scale)) => of_piece(*piece, *scale),
            Some(Form::Shell(shell)) => {
                let size = Rect::around(shell.outline.iter().copied()).size();
                Ok(Some(Vec3::new(size.x, shell.height, size.y)))
            }
            None => Ok(None),
        }
    }
}

/// Removes a part, and those that are attached to it.
fn detach(parts: &mut Vec<Part>, id: &str) {
    parts.retain(|part| part.id != id);
    while let Some(child) = parts.iter().find(|part| part.parent.as_deref() == Some(id)).map(|part| part.id.clone()) {
        detach(parts, &child);
    }
}

/// Doors, windows and dormers keep their size, and their share of the way along their walls.
fn stretch(shell: &mut Shell, factors: Vec2, height: f32) {
    let tidy = |length: f32| (length * 1e4).round() / 1e4;
    let longer = |wall: usize| {
        let edge = shell.outline[(wall + 1) % shell.outline.len()] - shell.outline[wall];
        (edge * factors).length() / edge.length()
    };
    shell.openings.iter_mut().for_each(|opening| opening.along = tidy(opening.along * longer(opening.wall)));
    shell.dormers.iter_mut().for_each(|dormer| dormer.along = tidy(dormer.along * longer(dormer.wall)));
    shell.outline.iter_mut().for_each(|point| *point = (*point * factors).map(tidy));
    shell.height = height;
}
