//! One room and what stands in it. Rooms share nothing while they are dressed.

use std::ops::Range;

use super::{RoomView, Shared, replay::PutObject};
use crate::{
    Name, Problem,
    arrange::{Bench, Host, Layout, Manner, Object, Shortfall},
    explain::LevelStory,
    geometry::Aabb,
    library::{PieceId, Plan},
    random::Key,
    scene::{Furniture, Room},
};

#[derive(Debug)]
pub(crate) struct DressedRoom {
    /// An index into the dresser's buildings.
    pub building: u32,
    /// With its furniture in the order of their ids.
    pub room: Room,
    /// Its index in its building, as the scene was given.
    pub(super) written: u32,
    pub(super) plan: u32,
    pub manner: Manner,
    /// Of the seeds and the room's id.
    key: Key,
    /// Whether `objects` and `puts` are worked out.
    pub(super) dressed: bool,
    /// Whether the client has been told of them.
    pub entered: bool,
    /// Holds its furniture and whatever stands on that, once it is dressed.
    pub(super) bounds: Aabb,
    /// One for each piece of furniture.
    pub hosts: Vec<DressedHost>,
    /// As the rules placed them, host by host.
    pub(super) objects: Vec<Object>,
    /// What the player put down.
    pub(super) puts: Vec<PutObject>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DressedHost {
    pub piece: PieceId,
    /// Where its objects end among the room's.
    end: u32,
    pub shortfall: Shortfall,
}

impl DressedHost {
    pub(super) fn new(piece: PieceId) -> Self {
        Self { piece, end: 0, shortfall: Shortfall::default() }
    }
}

/// Buffers that are kept from one room to the next.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub layout: Layout,
    bench: Bench,
    objects: Vec<Object>,
}

impl DressedRoom {
    pub(super) fn new(building: u32, seeds: Key, room: Room, written: u32, plan: u32, manner: Manner) -> Self {
        let (key, hosts, objects, puts) = (seeds.with(room.seed().into()), Vec::new(), Vec::new(), Vec::new());
        Self {
            building,
            room,
            written,
            plan,
            manner,
            key,
            dressed: false,
            entered: false,
            bounds: Aabb::EMPTY,
            hosts,
            objects,
            puts,
        }
    }

    /// Starts to bring its lists into the cache. In a large world none is there, and the misses would come one by one.
    #[inline]
    pub(super) fn prefetch(&self) {
        fn head_of<T>(list: &[T]) {
            for offset in (0..size_of_val(list).min(2048)).step_by(64) {
                branches::prefetch_read_data::<_, 0>(list.as_ptr().wrapping_byte_add(offset));
            }
        }
        head_of(&self.hosts);
        head_of(&self.room.furniture);
        head_of(&self.objects);
    }

    /// Works on each room, while the next is fetched.
    #[inline]
    pub(super) fn each(
        rooms: &mut [Self],
        mut work: impl FnMut(&mut Self) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        (0..rooms.len()).try_for_each(|index| {
            rooms.get(index + 1).into_iter().for_each(Self::prefetch);
            work(&mut rooms[index])
        })
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> RoomView<'a> {
        RoomView { shared, room: self }
    }

    #[inline]
    pub fn plan<'a>(&self, shared: &'a Shared) -> &'a Plan {
        &shared.plans[self.plan as usize]
    }

    #[inline]
    pub(super) fn span(&self, host: usize) -> Range<usize> {
        host.checked_sub(1).map_or(0, |earlier| self.hosts[earlier].end as usize)..self.hosts[host].end as usize
    }

    #[inline]
    pub fn objects_of(&self, host: usize) -> &[Object] {
        &self.objects[self.span(host)]
    }

    /// A piece of furniture, as a message names it.
    pub(super) fn naming(&self, host: usize) -> String {
        format!("the furniture `{}`", self.room.furniture[host].id)
    }

    pub fn host_named(&self, id: &str) -> Option<usize> {
        self.room.furniture.binary_search_by(|furniture| furniture.id.as_str().cmp(id)).ok()
    }

    #[inline(always)]
    pub fn host<'a>(&'a self, shared: &'a Shared, index: usize) -> Host<'a> {
        Host { key: self.key.with(self.room.furniture[index].seed().into()), ..self.unseeded_host(shared, index) }
    }

    #[inline(always)]
    fn unseeded_host<'a>(&'a self, shared: &'a Shared, index: usize) -> Host<'a> {
        Host {
            library: &shared.library,
            plan: self.plan(shared),
            manner: self.manner,
            listing: &shared.library.catalog[self.hosts[index].piece],
            overrides: &self.room.furniture[index].overrides,
            key: self.key,
        }
    }

    pub fn lay_out(&self, shared: &Shared, layout: &mut Layout) -> Result<(), Problem> {
        layout.rebuild(&shared.library.catalog, &self.room, self.hosts.iter().map(|host| host.piece))
    }

    pub(super) fn dress(&mut self, shared: &Shared, workspace: &mut Workspace) -> Result<(), Problem> {
        self.lay_out(shared, &mut workspace.layout)?;
        self.redress(shared, workspace, |_| None)
    }

    /// Dresses the hosts, and replays the player's changes. The workspace has the room's layout.
    ///
    /// `kept` names a host of another room whose objects will do for the host with an id.
    pub(super) fn redress<'a>(
        &mut self,
        shared: &Shared,
        workspace: &mut Workspace,
        kept: impl Fn(&Name) -> Option<(&'a Self, usize)>,
    ) -> Result<(), Problem> {
        workspace.objects.clear();
        for index in 0..self.hosts.len() {
            let (shortfall, objects) = match kept(&self.room.furniture[index].id) {
                Some((room, host)) => (room.hosts[host].shortfall, room.objects_of(host)),
                None => (
                    self.arrange(shared, workspace, index, None).inspect_err(|_| self.undress())?,
                    &workspace.bench.objects[..],
                ),
            };
            workspace.objects.extend_from_slice(objects);
            self.hosts[index] = DressedHost { shortfall, end: workspace.objects.len() as u32, ..self.hosts[index] };
        }
        self.objects.clear();
        self.objects.reserve_exact(workspace.objects.len());
        self.objects.extend_from_slice(&workspace.objects);
        (self.bounds, self.dressed) = (workspace.layout.bounds(), true);
        if self.has_changes(shared) {
            self.replay(shared, &workspace.layout).inspect_err(|_| self.undress())
        } else {
            Ok(())
        }
    }

    /// Applies the rules to one host, and leaves its objects on the workspace's bench.
    #[inline]
    pub fn arrange(
        &self,
        shared: &Shared,
        workspace: &mut Workspace,
        index: usize,
        stories: Option<&mut [LevelStory]>,
    ) -> Result<Shortfall, Problem> {
        let Workspace { layout, bench, .. } = workspace;
        bench.objects.clear();
        let pins = &self.room.furniture[index].pins;
        if !self.unseeded_host(shared, index).is_wanted() && pins.is_empty() {
            return Ok(Shortfall::default());
        }
        let host = self.host(shared, index);
        let surfaces = host.listing.stretched_surfaces(layout.standings[index].stretch)?;
        let around = layout.around(&shared.library.catalog, &self.room, index);
        let shortfall = host.dress(&surfaces, &around, bench, stories)?;
        if !pins.is_empty() {
            host.keep_pinned(pins, &surfaces, &around, &mut bench.objects)?;
        }
        Ok(shortfall)
    }

    pub(super) fn undress(&mut self) {
        (self.objects, self.puts, self.dressed, self.entered) = (Vec::new(), Vec::new(), false, false);
        self.hosts.iter_mut().for_each(|host| *host = DressedHost::new(host.piece));
    }

    /// A copy with other furniture, or none, under an id. It has yet to be furnished and dressed.
    pub(super) fn refurnished(&self, id: &str, furniture: Option<Furniture>) -> Self {
        let mut room = self.room.clone();
        let first = room.furniture.partition_point(|furniture| furniture.id.as_str() < id);
        room.furniture.splice(first..first + usize::from(self.host_named(id).is_some()), furniture);
        Self { key: self.key, ..Self::new(self.building, self.key, room, self.written, self.plan, self.manner) }
    }

    /// The ids of the hosts whose dressing can depend on one piece: itself, its neighbours and, for a seat, its group.
    pub(super) fn reached_by<'a>(
        &'a self,
        shared: &Shared,
        layout: &'a Layout,
        host: usize,
    ) -> impl Iterator<Item = &'a Name> + use<'a> {
        let furniture = &self.room.furniture;
        let seated = furniture[host].group.as_ref().filter(|_| shared.library.catalog[self.hosts[host].piece].is_seat);
        let group = furniture.iter().filter(move |other| seated.is_some() && other.group.as_ref() == seated);
        layout.neighbours(host).chain([host]).map(|near| &furniture[near]).chain(group).map(|furniture| &furniture.id)
    }
}
