//! Shares a shop's limited lines out between the shelves of its building.

use std::collections::{BTreeMap, BTreeSet};

use super::{DressedRoom, Dresser, Shared, find::top_of};
use crate::{
    Name, Problem,
    arrange::{Claim, Host, Standing},
    content::Layout,
    library::Good,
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
        for room in rooms.iter().filter(|room| room.has_shop(shared)) {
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
                *taken.entry(line).or_default().entry((room, top_of(id))).or_default() += 1;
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

/// How many of a line are left. `None` if it has no limit.
pub(super) fn left(saved: Option<&BuildingSave>, good: &Good) -> Option<u32> {
    let Stock { sold, stock } =
        saved.and_then(|saved| saved.stock.get(&good.shop)?.get(&good.item)).copied().unwrap_or_default();
    stock.or(good.stock).map(|stock| stock.saturating_sub(sold))
}

impl DressedRoom {
    #[inline]
    pub(super) fn has_shop(&self, shared: &Shared) -> bool {
        !self.plan(shared).setting.shops.is_empty()
    }

    /// Hides the goods that are past their shelf's quota.
    pub(super) fn hide_surplus(&mut self, shared: &Shared) {
        let (plan, quotas) = (self.plan(shared), shared.buildings[self.building as usize].quotas.as_ref());
        let Some(quotas) = quotas.filter(|quotas| self.has_shop(shared) && !quotas.limited.is_empty()) else {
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
    /// Works out the quotas that a room needs, unless they are known.
    #[inline]
    pub(super) fn prepare_shops(&mut self, room: usize) -> Result<(), Problem> {
        let (room, shared) = (&self.rooms[room], &self.shared);
        let building = room.building as usize;
        if room.has_shop(shared) && shared.buildings[building].quotas.is_none() {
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
}
