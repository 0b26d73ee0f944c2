//! Answers "why?" for any id. Nothing is recorded while dressing, so it costs nothing until someone asks.

use super::{Dresser, Placed, find::Target};
use crate::{
    Name, Origin, Problem,
    explain::{Explanation, ObjectStory, OutsideStory},
};

impl Dresser {
    /// Why furniture, the outside of a building, an object or a plant is as it is. Only a plant needs to be entered.
    ///
    /// # Errors
    /// The id names none of those, or a model cannot be loaded.
    pub fn explain(&mut self, id: &str) -> Result<Explanation, Problem> {
        if let Some(explanation) = self.explain_plant(id) {
            return Ok(explanation);
        }
        if let Some(explanation) = self.explain_outdoors(id)? {
            return Ok(explanation);
        }
        let (object, home) = if id.split('/').nth(3).is_some() {
            (Some(self.visiting(|dresser| dresser.object_story(id))?), self.home_of(id))
        } else {
            match self.target(id)? {
                Target::Furniture(room, host) => (None, Some((room, host))),
                _ => {
                    return Err(Problem::error(format!("`{id}` is not a host or an object"))
                        .hint("name one as `building/room/furniture`"));
                }
            }
        };
        let story = |(room, host)| {
            self.visiting(|dresser| dresser.visit(room).and_then(|()| dresser.rooms[room].story(&dresser.shared, host)))
        };
        Ok(Explanation { object, host: home.map(story).transpose()?, outside: None })
    }

    /// `None` unless the id names a building with an outside, an object, or something that one of them owns.
    fn explain_outdoors(&mut self, id: &str) -> Result<Option<Explanation>, Problem> {
        let (owner, local) = id.split_once('/').unwrap_or((id, ""));
        if self.outside.world.named(owner).is_none()
            || !local.is_empty() && (!self.is_placement(id) || self.home_of(id).is_some())
        {
            return Ok(None);
        }
        // Which proposals are shown depends on the neighbours' own.
        self.visiting_outdoors(|dresser| dresser.outside_story(id, owner, local)).map(Some)
    }

    fn outside_story(&self, id: &str, owner: &str, local: &str) -> Result<Explanation, Problem> {
        let exterior = self.exterior(owner).ok_or_else(|| self.no_object(id))?;
        let proposals = &exterior.lot.proposals;
        let (sites, winners) = self.outside.world.stories(self.shared.rules(), exterior.lot)?;
        let (mut lost, mut object) = (Vec::new(), None);
        for (item, winner) in proposals.items.iter().zip(winners) {
            let cause = winner.map(|winner| match &*winner {
                "" => "shorter lines have taken one of its anchors".to_owned(),
                winner => format!("its place went to the dressing of `{winner}`"),
            });
            let decor = &proposals.decor[item.decor.clone()];
            lost.extend(decor.first().map(|decor| decor.id.clone()).zip(cause.clone()));
            if let Some(placed) =
                decor.iter().find(|decor| decor.id == local).map(|decor| Placed::outdoors(exterior, decor))
            {
                let pinned = if item.pinned { ", pinned" } else { "" };
                let whereabouts =
                    cause.map_or_else(|| format!("on {}{pinned}", placed.on()), |cause| format!("not shown: {cause}"));
                let (id, piece) = (placed.id().to_string(), placed.piece().name.clone());
                object = Some(ObjectStory { id, piece, item: None, source: source_of(placed), whereabouts });
            }
        }
        if object.is_none() && !local.is_empty() {
            return Err(self.no_placement(id));
        }
        Ok(Explanation { object, host: None, outside: Some(OutsideStory { id: owner.into(), sites, lost }) })
    }

    fn object_story(&mut self, id: &str) -> Result<ObjectStory, Problem> {
        let home = self.home_of(id);
        home.iter().try_for_each(|&(room, _)| self.visit(room))?;
        let views = home.map(|(room, host)| (self.rooms[room].view(&self.shared), host));
        let rolled = views
            .and_then(|(view, host)| view.rolled_for(view.frame(), host).find(|placed| placed.id().to_string() == id));
        let source = rolled.and_then(|placed| source_of(placed.into()));
        let story = |piece, item, whereabouts| ObjectStory { id: id.into(), piece, item, source, whereabouts };

        let save = &self.shared.save;
        let held = save.hand.iter().map(|bundle| (bundle, "in the player's hand".to_owned()));
        let carried = save.inventory.iter().map(|bundle| (bundle, "in the player's inventory".to_owned()));
        let rooms = save
            .buildings
            .iter()
            .flat_map(|(building, saved)| saved.rooms.iter().map(move |(room, saved)| (building, room, saved)));
        let put_down = rooms.flat_map(|(building, room, saved)| {
            let on = move |host: Option<&str>| {
                host.map_or(format!("the floor of {building}/{room}"), |host| format!("{building}/{room}/{host}"))
            };
            saved
                .put
                .iter()
                .map(move |put| (&put.bundle, format!("put down by the player on {}", on(put.host.as_deref()))))
        });
        let owned = held
            .chain(carried)
            .chain(put_down)
            .find_map(|(bundle, place)| Some((bundle.iter().find(|thing| thing.id == id)?, place)));
        match (owned, rolled) {
            (Some((thing, place)), _) => Ok(story(thing.piece.clone(), thing.item.clone(), place)),
            (None, Some(placed)) => {
                let place = match placed.object.hidden {
                    false => format!("on {}", Placed::from(placed).on()),
                    true if placed.is_for_sale() => {
                        "not shown: the shop has too few left, or the player's things are in its place".into()
                    }
                    true => "not shown: the player took what it stood on, or put something in its place".into(),
                };
                Ok(story(placed.listing().piece.name.clone(), placed.item().cloned(), place))
            }
            (None, None) => Err(self.no_placement(id)),
        }
    }
}

fn source_of(placed: Placed) -> Option<(Name, Name, Origin)> {
    placed.origin().map(|(rule, entry)| (rule.clone(), entry.id.clone(), entry.prop.origin.clone()))
}
