//! Finds the player's changes that a replay could not apply.

use super::Dresser;
use crate::Problem;

/// A change that matches nothing in today's scene and content. It stays in the save, in case that comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// The object's id.
    pub id: String,
    /// Why it is not applied.
    pub cause: &'static str,
}

impl Dresser {
    /// The changes that match nothing, in every room that the save names.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn leftovers(&mut self) -> Result<Vec<Leftover>, Problem> {
        let buildings = self.shared.save.buildings.iter();
        let rooms: Vec<_> = buildings
            .flat_map(|(building, saved)| saved.rooms.keys().map(move |room| (building.clone(), room.clone())))
            .collect();
        let mut leftovers = Vec::new();
        for (building, room) in rooms {
            let index = self.room_of(&building, &room);
            self.visiting(|dresser| {
                index.into_iter().try_for_each(|index| dresser.visit(index))?;
                let Some(saved) = dresser.shared.save.room(&building, &room) else { return Ok(()) };
                let (mut gone, mut standing) = (saved.gone.clone(), Vec::new());
                if let Some(room) = index.map(|index| &mut dresser.rooms[index]) {
                    room.hide_taken(&dresser.shared, saved, |id| drop(gone.remove(id)));
                    standing.extend(room.puts.iter().map(|put| &put.id));
                }
                let cause = |specific| if index.is_none() { "its room is not in the scene" } else { specific };
                let taken = "it was taken, and the rules no longer place it";
                leftovers.extend(
                    gone.keys().map(|id| Leftover { id: format!("{building}/{room}/{id}"), cause: cause(taken) }),
                );
                standing.sort();
                for put in saved.put.iter().filter(|put| standing.binary_search(&&put.bundle[0].id).is_err()) {
                    let known = put.bundle.iter().all(|thing| dresser.shared.library.piece_of(thing).is_some());
                    let specific = if known {
                        "it was put down, and there is no room for it"
                    } else {
                        "it was put down, and no set has its piece"
                    };
                    leftovers.extend(
                        put.bundle.iter().map(|thing| Leftover { id: thing.id.to_string(), cause: cause(specific) }),
                    );
                }
                Ok::<_, Problem>(())
            })?;
        }
        Ok(leftovers)
    }
}
