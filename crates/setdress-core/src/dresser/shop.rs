//! Buying, restocking and counting the goods of a building's shops.

use std::{collections::BTreeSet, ops::Range};

use super::{Delta, Dresser, find::Target, quotas::left};
use crate::{
    Name, Problem,
    content::Item,
    library::{Good, fold},
    save::Bundle,
};

impl Dresser {
    /// How many of an item the shops of a building or room have left. `None` if there is no limit.
    ///
    /// # Errors
    /// `id` is not a building or room, or none of its shops sells the item.
    pub fn stock(&self, id: &str, item: &str) -> Result<Option<u32>, Problem> {
        let (building, goods) = self.lines_of(id, item)?;
        let saved = self.shared.save.buildings.get(&self.shared.buildings[building].building.id);
        Ok(goods.iter().try_fold(0u32, |all, good| Some(all.saturating_add(left(saved, good)?))))
    }

    /// The item that a placement is, if it is a shop's stock in an entered room.
    pub fn for_sale(&self, id: &str) -> Option<&Item> {
        let mut shown = self.rooms[self.home_of(id)?.0].view(&self.shared).shown();
        self.shared.library.item(shown.find(|placed| placed.is_for_sale() && placed.id().to_string() == id)?.item()?)
    }

    pub(super) fn buy(&mut self, id: &str, item: Option<&str>) -> Result<Delta, Problem> {
        let object = item.map_or_else(|| Ok(id.to_owned()), |item| self.on_the_shelves(id, item))?;
        let lift = self.lift(&object)?;
        if !lift.is_for_sale() && !lift.is_pocketed() {
            return Err(Problem::error(format!("`{id}` is not for sale"))
                .hint("only the goods on a shop's shelves are; `take` gets anything else"));
        }
        self.pocket(lift)
    }

    /// The id of the last of an item that is shown, so that runs shrink from their end.
    fn on_the_shelves(&mut self, id: &str, item: &str) -> Result<String, Problem> {
        let item = self.lines_of(id, item)?.1.swap_remove(0).item;
        for room in self.shop_rooms(id)?.1.rev() {
            if self.rooms[room].has_shop(&self.shared) {
                self.visit(room)?;
                let shown = self.rooms[room]
                    .view(&self.shared)
                    .contents()
                    .filter(|placed| placed.is_for_sale() && placed.item() == Some(&item));
                if let Some(last) = shown.last() {
                    return Ok(last.id().to_string());
                }
            }
        }
        Err(Problem::error(format!("`{id}` has no `{item}` left on its shelves")).hint("`restock` brings goods back"))
    }

    pub(super) fn set_stock(&mut self, id: &str, item: &str, count: u32) -> Result<Delta, Problem> {
        let (building, goods) = self.lines_of(id, item)?;
        let saved = self.shared.save.buildings.entry(self.shared.buildings[building].building.id.clone()).or_default();
        // If two shops sell it, the first has it all.
        for (Good { shop, item, .. }, count) in goods.into_iter().zip([count].into_iter().chain(std::iter::repeat(0))) {
            let line = saved.stock.entry(shop).or_default().entry(item).or_default();
            line.stock = Some(line.sold.saturating_add(count));
        }
        self.settle(&[], &[building])
    }

    pub(super) fn restock(&mut self, id: &str) -> Result<Delta, Problem> {
        let (building, rooms) = self.shop_rooms(id)?;
        let (shops, whole) = (self.shops_in(rooms), !id.contains('/'));
        if shops.is_empty() && !whole {
            return Err(Problem::error(format!("`{id}` has no shop to restock"))
                .hint("a `.ulshop` file must list the room's venue"));
        }
        let (name, save) = (self.shared.buildings[building].building.id.clone(), &mut self.shared.save);
        let (mut sold, mut changed) = (BTreeSet::new(), Vec::new());
        if let Some(saved) = save.buildings.get_mut(&name) {
            saved.stock.retain(|shop, _| !whole && !shops.contains(shop));
            for (room, saved) in &mut saved.rooms {
                let back = saved
                    .gone
                    .extract_if(.., |_, gone| gone.shop.as_ref().is_some_and(|shop| whole || shops.contains(shop)));
                let before = sold.len();
                sold.extend(back.map(|(id, _)| Name::from(format!("{name}/{room}/{id}"))));
                changed.extend((sold.len() > before).then(|| (name.clone(), room.clone())));
            }
        }
        save.tidy(&name, None);

        // The new goods take the old ids, so those that the player kept need their own.
        if !sold.is_empty() {
            // An altered save may hold numbers that its count has yet to reach.
            let number = |thing: &crate::save::Thing| thing.id.rsplit_once('~')?.1.parse::<u32>().ok();
            let used: BTreeSet<_> = save.bundles().flatten().filter_map(number).collect();
            save.restocks = save.restocks.wrapping_add(1);
            while used.contains(&save.restocks) {
                save.restocks = save.restocks.wrapping_add(1);
            }
            let restocks = save.restocks;
            let rename = |bundle: &mut Bundle| {
                bundle
                    .iter_mut()
                    .filter(|thing| sold.contains(&thing.id))
                    .map(|thing| thing.id = format!("{}~{restocks}", thing.id).into())
                    .count()
            };
            save.hand.iter_mut().chain(&mut save.inventory).for_each(|bundle| _ = rename(bundle));
            for (building, saved) in &mut save.buildings {
                for (room, saved) in &mut saved.rooms {
                    let renamed: usize = saved.put.iter_mut().map(|put| rename(&mut put.bundle)).sum();
                    changed.extend((renamed > 0).then(|| (building.clone(), room.clone())));
                }
            }
        }
        let changed: Vec<_> = changed.iter().filter_map(|(building, room)| self.room_of(building, room)).collect();
        self.settle(&changed, &[building])
    }

    /// The building that an id names or lies in, and the rooms that it names.
    fn shop_rooms(&self, id: &str) -> Result<(usize, Range<usize>), Problem> {
        match self.target(id)? {
            Target::Building(building) => Ok((building, self.rooms_of(building))),
            Target::Room(room) => Ok((self.rooms[room].building as usize, room..room + 1)),
            Target::Furniture(..) => {
                Err(Problem::error(format!("`{id}` is furniture, and a shop is named by its building or room")))
            }
        }
    }

    fn shops_in(&self, rooms: Range<usize>) -> BTreeSet<Name> {
        self.rooms[rooms].iter().flat_map(|room| &room.plan(&self.shared).setting.shops).cloned().collect()
    }

    /// The lines by which the shops of a building or room sell an item. There is at least one.
    fn lines_of(&self, id: &str, item: &str) -> Result<(usize, Vec<Good>), Problem> {
        let ((building, rooms), goods) = (self.shop_rooms(id)?, &self.shared.library.goods);
        let (shops, wanted) = (self.shops_in(rooms), goods.item(item));
        let sells = |shop: &Name| {
            let item = wanted?.id.clone();
            let line = goods.shops[shop]
                .lines
                .iter()
                .find(|line| goods.item(&line.item).is_some_and(|sold| fold(&sold.id) == fold(&item)))?;
            Some(Good { shop: shop.clone(), item, stock: line.stock })
        };
        let lines: Vec<_> = shops.iter().filter_map(sells).collect();
        if lines.is_empty() {
            let sold = shops.iter().flat_map(|shop| &goods.shops[shop].lines).map(|line| line.item.as_str());
            return Err(Problem::error(format!("no shop in `{id}` sells `{item}`")).suggest(item, sold));
        }
        Ok((building, lines))
    }
}
