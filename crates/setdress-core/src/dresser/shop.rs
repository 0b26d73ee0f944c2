//! A building's stock: shares limited lines out between its shelves, sells, and restocks.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{Delta, DressedRoom, Dresser, Shared, find::Target};
use crate::{
    Name, Problem,
    arrange::{Claim, Host, Standing},
    content::Layout,
    library::{Good, fold},
    random::Key,
    save::{BuildingSave, Stock},
};

/// Limited goods are dealt to shelves this many at a time, so that they still stand in runs.
const DEAL: u32 = 3;

/// A shop, folded, and an item's id.
type Line = (Name, Name);

/// How many of each limited line each shelf may show. It follows from the furniture list and the save, with no dressing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Quotas {
    limited: BTreeSet<Line>,
    /// By the id of a room, and then by the id of a host and a line. What is not listed is zero.
    rooms: BTreeMap<Name, BTreeMap<(Name, Line), u32>>,
}

impl Quotas {
    fn new(shared: &Shared, rooms: &[DressedRoom], saved: Option<&BuildingSave>) -> Result<Self, Problem> {
        let mut lines = BTreeMap::<Line, (u32, Vec<(Key, &Name, &Name)>)>::new();
        for room in rooms.iter().filter(|room| !room.plan(shared).setting.shops.is_empty()) {
            for (index, furniture) in room.room.furniture.iter().enumerate() {
                let host = room.host(shared, index);
                for good in goods_on(&host, room, index)? {
                    if let Some(left) = left(saved, good) {
                        let shelves =
                            &mut lines.entry((good.shop.clone(), good.item.clone())).or_insert((left, Vec::new())).1;
                        shelves.push((host.key.and(Key::of(&good.item)), &room.room.id, &furniture.id));
                    }
                }
            }
        }
        let mut taken = BTreeMap::<Line, BTreeMap<(&str, &str), u32>>::new();
        for (room, saved) in saved.iter().flat_map(|saved| &saved.rooms) {
            for (id, gone) in &saved.gone {
                let Some(line) = gone.shop.clone().zip(gone.item.clone()) else { continue };
                *taken.entry(line).or_default().entry((room, id.split('/').next().unwrap_or(id))).or_default() += 1;
            }
        }

        let mut quotas = Self::default();
        for (line, (mut left, mut shelves)) in lines {
            shelves.sort_unstable();
            shelves.dedup();
            // A sale leaves the pool as it was, and comes off its own shelf's share, so nothing else appears or goes.
            let taken = taken.remove(&line).unwrap_or_default();
            let (pool, round) = (left.saturating_add(taken.values().sum()), DEAL.saturating_mul(shelves.len() as u32));
            for ((_, room, host), place) in shelves.into_iter().zip(0..) {
                let share = pool / round * DEAL + (pool % round).saturating_sub(place * DEAL).min(DEAL);
                let quota = share.saturating_sub(taken.get(&(room, host)).copied().unwrap_or(0)).min(left);
                left -= quota;
                if quota > 0 {
                    quotas.rooms.entry(room.clone()).or_default().insert((host.clone(), line.clone()), quota);
                }
            }
            quotas.limited.insert(line);
        }
        Ok(quotas)
    }
}

/// The goods that a host's stock rules could show.
fn goods_on<'a>(host: &Host<'a>, room: &DressedRoom, index: usize) -> Result<Vec<&'a Good>, Problem> {
    let (book, mut goods) = (&host.library.rulebook, Vec::new());
    let stocks = |rule: u32| matches!(book.rule(rule).layout, Layout::Stock { .. });
    if host.overrides.is_empty() && !host.plan.rules_on(host.library, host.listing).any(stocks) {
        return Ok(goods);
    }
    let standing = Standing::new(&room.room.furniture[index], room.hosts[index].piece, host.listing.shape()?);
    let surfaces = host.listing.stretched_surfaces(standing.stretch)?;
    for (level, surface) in surfaces.iter().enumerate() {
        let Claim::Rule(rule) = host.claim(&surfaces, level) else { continue };
        let ready = host.plan.ready(host.library, rule)?;
        if stocks(rule) && Host::luck(host.key.and(ready.key)) < book.rule(rule).chance {
            let fitting = ready.entries.iter().filter(|entry| {
                entry.good.is_some() && entry.candidates.iter().any(|piece| piece.body.height <= surface.site.headroom)
            });
            goods.extend(fitting.filter_map(|entry| entry.good.as_ref()));
        }
    }
    Ok(goods)
}

/// `None` for a line with no limit.
fn left(saved: Option<&BuildingSave>, good: &Good) -> Option<u32> {
    let Stock { sold, stock } =
        saved.and_then(|saved| saved.stock.get(&good.shop)?.get(&good.item)).copied().unwrap_or_default();
    stock.or(good.stock).map(|stock| stock.saturating_sub(sold))
}

impl DressedRoom {
    /// Hides the goods that are past their shelf's quota.
    pub(super) fn hide_surplus(&mut self, shared: &Shared) {
        let (plan, quotas) = (self.plan(shared), shared.buildings[self.building as usize].quotas.as_ref());
        let Some(quotas) = quotas.filter(|quotas| !plan.setting.shops.is_empty() && !quotas.limited.is_empty()) else {
            return;
        };
        let mut left = quotas.rooms.get(&self.room.id).cloned().unwrap_or_default();
        for host in 0..self.hosts.len() {
            let span = self.span(host);
            for object in self.objects[span].iter_mut().filter(|object| !object.hidden) {
                let Some(good) = &plan.used(&shared.library, object.rule).entries[usize::from(object.entry)].good
                else {
                    continue;
                };
                let line = (good.shop.clone(), good.item.clone());
                if good.stock.is_some() || quotas.limited.contains(&line) {
                    let quota = left.get_mut(&(self.room.furniture[host].id.clone(), line)).filter(|quota| **quota > 0);
                    object.hidden = quota.map(|quota| *quota -= 1).is_none();
                }
            }
        }
    }
}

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

    /// Works out the quotas that a room needs, unless they are known.
    #[inline]
    pub(super) fn prepare_shops(&mut self, room: usize) -> Result<(), Problem> {
        let (room, shared) = (&self.rooms[room], &self.shared);
        let building = room.building as usize;
        if !room.plan(shared).setting.shops.is_empty() && shared.buildings[building].quotas.is_none() {
            self.shared.buildings[building].quotas = Some(self.quotas(building)?);
        }
        Ok(())
    }

    /// Brings a building's quotas up to date, and returns the rooms whose own have changed.
    pub(super) fn share_stock_again(&mut self, building: usize) -> Result<Vec<usize>, Problem> {
        let Some(old) = &self.shared.buildings[building].quotas else { return Ok(Vec::new()) };
        let new = self.quotas(building)?;
        let differs = |id: &Name| old.limited != new.limited || old.rooms.get(id) != new.rooms.get(id);
        let rooms = self.rooms_of(building).filter(|&room| differs(&self.rooms[room].room.id)).collect();
        self.shared.buildings[building].quotas = Some(new);
        Ok(rooms)
    }

    fn quotas(&self, building: usize) -> Result<Quotas, Problem> {
        let saved = self.shared.save.buildings.get(&self.shared.buildings[building].building.id);
        Quotas::new(&self.shared, &self.rooms[self.rooms_of(building)], saved)
    }

    pub(super) fn buy(&mut self, id: &str, item: Option<&str>) -> Result<Delta, Problem> {
        let object = item.map_or_else(|| Ok(id.to_owned()), |item| self.on_the_shelves(id, item))?;
        let lift = self.lift(&object)?;
        if !lift.is_for_sale() {
            return Err(Problem::error(format!("`{id}` is not for sale"))
                .hint("only the goods on a shop's shelves are; `take` gets anything else"));
        }
        self.pocket(lift)
    }

    /// The id of the last of an item that is shown, so that runs shrink from their end.
    fn on_the_shelves(&mut self, id: &str, item: &str) -> Result<String, Problem> {
        let item = self.lines_of(id, item)?.1.swap_remove(0).item;
        for room in self.shop_rooms(id)?.1.rev() {
            if !self.rooms[room].plan(&self.shared).setting.shops.is_empty() {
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
            save.restocks = save.restocks.wrapping_add(1);
            let restocks = save.restocks;
            let rename = |bundle: &mut crate::save::Bundle| {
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
        let changed: Vec<_> =
            changed.iter().filter_map(|(building, room)| self.room_in(self.building_named(building)?, room)).collect();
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
