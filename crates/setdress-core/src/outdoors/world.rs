//! Every plot, indexed by place, and kept dressed as they change.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Grid, Land, Plot, Proposals,
    contest::{Loss, losses},
    decor::Decor,
    dress::Job,
    floors::Floors,
};
use crate::{
    Name, Problem,
    arrange::Bench,
    explain::SiteStory,
    geometry::Area,
    library::{Library, Plan},
    parallel,
};

/// The most plots within reach of one, besides one for each 4 m² that it covers itself.
const MOST_NEIGHBOURS: usize = 2000;

/// A plot and its dressing. It is cheap to clone, so an edit can keep the old one for its diff.
#[derive(Clone, Debug)]
pub(crate) struct Lot {
    pub plot: Arc<Plot>,
    pub proposals: Arc<Proposals>,
    /// One for each item.
    pub losses: Vec<Option<Loss>>,
}

impl Lot {
    /// The indices of the items that are shown.
    pub fn shown(&self) -> impl Iterator<Item = usize> {
        (0..self.losses.len()).filter(|&item| self.losses[item].is_none())
    }

    pub fn decor(&self) -> impl Iterator<Item = &Decor> {
        self.shown().flat_map(|item| &self.proposals.decor[self.proposals.items[item].decor.clone()])
    }

    /// Holds all that it proposes.
    pub fn spread(&self) -> Area {
        let items = self.proposals.items.iter().filter(|item| !item.blocks.is_empty());
        items.fold(Area::EMPTY, |all, item| all.union(self.plot.frame.area_of(item.claim())))
    }

    fn looks_like(&self, other: &Self) -> bool {
        let proposes_alike = Arc::ptr_eq(&self.proposals, &other.proposals) || self.proposals == other.proposals;
        Arc::ptr_eq(&self.plot, &other.plot) && proposes_alike && self.shown().eq(other.shown())
    }
}

/// The rules, as the outdoors reads them.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub library: &'a Library,
    pub plans: &'a [Plan],
}

/// What an update touched.
#[derive(Debug, Default)]
pub(crate) struct Update {
    /// Lots as they were, and as they are. Those that look the same are left out.
    pub before: Vec<Lot>,
    pub after: Vec<Lot>,
    /// Holds everything that changed, fixed or derived.
    pub areas: Vec<Area>,
}

/// The lots that an update has touched, as they were before it. `None` is one that it adds.
type Former = BTreeMap<Name, Option<Lot>>;

#[derive(Debug, Default)]
pub(crate) struct World {
    pub land: Land,
    pub floors: Floors,
    /// Whether the lots have their dressing.
    pub dressed: bool,
    lots: Vec<Option<Lot>>,
    /// Indices into `lots`: by id, those that are free, and by reach.
    ids: BTreeMap<Name, u32>,
    free: Vec<u32>,
    index: Grid,
}

impl World {
    /// In the order of their ids.
    pub fn lots(&self) -> impl Iterator<Item = &Lot> {
        self.ids.values().map(|&slot| self.lot(slot))
    }

    pub fn named(&self, id: &str) -> Option<&Lot> {
        self.ids.get(id).map(|&slot| self.lot(slot))
    }

    /// The lots whose reach meets an area, in the order of their ids.
    pub fn near(&self, area: Area) -> Vec<&Lot> {
        let mut lots: Vec<_> = self.index.near(area).into_iter().map(|slot| self.lot(slot)).collect();
        lots.sort_unstable_by(|a, b| a.plot.id.cmp(&b.plot.id));
        lots
    }

    /// Puts a plot in, undressed, in place of the one with its id, or takes that one out. Returns the old lot.
    pub fn replace(&mut self, id: &Name, plot: Option<Plot>) -> Option<Lot> {
        let old = self.ids.remove(id).and_then(|slot| {
            let old = self.lots[slot as usize].take()?;
            self.index.remove(slot, old.plot.reach);
            self.free.push(slot);
            Some(old)
        });
        if let Some(plot) = plot {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.lots.push(None);
                self.lots.len() as u32 - 1
            });
            self.index.insert(slot, plot.reach);
            self.ids.insert(id.clone(), slot);
            self.lots[slot as usize] = Some(Lot { plot: plot.into(), proposals: Arc::default(), losses: Vec::new() });
        }
        old
    }

    pub fn dress_all(&mut self, rules: Rules) -> Result<(), Problem> {
        let slots: Vec<_> = self.ids.values().copied().collect();
        self.propose(rules, &slots)?;
        self.contest(&slots);
        self.dressed = true;
        Ok(())
    }

    pub fn undress(&mut self) {
        self.lots.iter_mut().flatten().for_each(|lot| (lot.proposals, lot.losses) = Default::default());
        self.dressed = false;
    }

    /// Replaces plots, and dresses again whatever can see them or the `areas` where the land has changed.
    pub fn update(
        &mut self,
        rules: Rules,
        plots: Vec<(Name, Option<Plot>)>,
        mut areas: Vec<Area>,
    ) -> Result<Update, Problem> {
        let mut former = Former::new();
        for (id, plot) in plots {
            areas.extend(plot.as_ref().map(|plot| plot.area));
            let old = self.replace(&id, plot);
            areas.extend(old.as_ref().map(|lot| lot.plot.area));
            former.insert(id, old);
        }
        if !self.dressed {
            return Ok(Update::default());
        }
        let onlookers = self.touch(&areas, &mut former);
        self.propose(rules, &onlookers)?;
        let rivals = self.touch(&self.changes(&former, &areas).areas, &mut former);
        self.contest(&rivals);
        Ok(self.changes(&former, &areas))
    }

    /// The slots of the lots whose reach meets any of `areas`. They are noted in `former`, unless they already are.
    fn touch(&self, areas: &[Area], former: &mut Former) -> Vec<u32> {
        let slots = self.slots_near(areas);
        for lot in slots.iter().map(|&slot| self.lot(slot)) {
            former.entry(lot.plot.id.clone()).or_insert_with(|| Some(lot.clone()));
        }
        slots
    }

    /// What differs from `former` so far, given the `areas` where fixed things have changed.
    fn changes(&self, former: &Former, areas: &[Area]) -> Update {
        let mut update = Update { areas: areas.to_vec(), ..Update::default() };
        for (id, old) in former {
            let (old, new) = (old.as_ref(), self.named(id));
            if !old.zip(new).is_some_and(|(old, new)| old.looks_like(new)) {
                update.areas.extend(old.into_iter().chain(new).map(Lot::spread).filter(|spread| !spread.is_empty()));
                update.before.extend(old.cloned());
                update.after.extend(new.cloned());
            }
        }
        update
    }

    /// Dresses a lot again while listening. Also gives, for each of its items, the id of whoever has its place.
    pub fn stories(&self, rules: Rules, lot: &Lot) -> Result<(Vec<SiteStory>, Vec<Option<Name>>), Problem> {
        let rivals = self.near(lot.plot.reach);
        let winner =
            |loss: Loss| if let Loss::Space(rival) = loss { rivals[rival].plot.id.clone() } else { Name::default() };
        let winners = self.losses(lot).into_iter().map(|loss| loss.map(winner)).collect();
        Ok((self.run(rules, &lot.plot, &mut Bench::default(), true)?.1, winners))
    }

    fn propose(&mut self, rules: Rules, slots: &[u32]) -> Result<(), Problem> {
        let chunks = parallel::map_chunks(slots, |slots| {
            let mut bench = Bench::default();
            let propose = |&slot: &u32| Ok(self.run(rules, &self.lot(slot).plot, &mut bench, false)?.0);
            slots.iter().map(propose).collect::<Result<Vec<_>, Problem>>()
        });
        let chunks = chunks.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (&slot, proposals) in slots.iter().zip(chunks.into_iter().flatten()) {
            self.lot_mut(slot).proposals = proposals.into();
        }
        Ok(())
    }

    fn run(
        &self,
        rules: Rules,
        plot: &Plot,
        bench: &mut Bench,
        listening: bool,
    ) -> Result<(Proposals, Vec<SiteStory>), Problem> {
        let plots: Vec<_> = self
            .near(plot.reach)
            .into_iter()
            .map(|lot| &*lot.plot)
            .filter(|other| other.area.meets(plot.reach))
            .collect();
        let most = MOST_NEIGHBOURS + (plot.area.size().element_product() / 4.0) as usize;
        if plots.len() > most {
            let message = format!("`{}` has more than the limit of {most} buildings and objects in its reach", plot.id);
            return Err(Problem::error(message).hint("give each its own `at`"));
        }
        let own = plots.partition_point(|other| other.id < plot.id);
        Job::new(rules.library, &rules.plans[plot.style.plan as usize], &self.land, &plots, own, listening).run(bench)
    }

    fn contest(&mut self, slots: &[u32]) {
        let chunks = parallel::map_chunks(slots, |slots| {
            slots.iter().map(|&slot| self.losses(self.lot(slot))).collect::<Vec<_>>()
        });
        slots.iter().zip(chunks.into_iter().flatten()).for_each(|(&slot, losses)| self.lot_mut(slot).losses = losses);
    }

    fn losses(&self, lot: &Lot) -> Vec<Option<Loss>> {
        let rivals: Vec<_> =
            self.near(lot.plot.reach).into_iter().map(|rival| (&*rival.plot, &*rival.proposals)).collect();
        losses(&rivals, rivals.partition_point(|(rival, _)| rival.id < lot.plot.id))
    }

    fn slots_near(&self, areas: &[Area]) -> Vec<u32> {
        let mut slots: Vec<_> = areas.iter().flat_map(|&area| self.index.near(area)).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn lot(&self, slot: u32) -> &Lot {
        self.lots[slot as usize].as_ref().expect("indexed slots are filled")
    }

    fn lot_mut(&mut self, slot: u32) -> &mut Lot {
        self.lots[slot as usize].as_mut().expect("indexed slots are filled")
    }
}
