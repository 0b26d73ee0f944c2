//! One room and what stands in it. Rooms share nothing while they are dressed.

use std::ops::Range;

use super::{RoomView, Shared, replay::PutObject};
use crate::{
    Problem,
    arrange::{Bench, Host, Layout, Manner, Object, Shortfall},
    explain::LevelStory,
    geometry::Aabb,
    library::{PieceId, Plan},
    random::Key,
    scene::Room,
};

#[derive(Debug)]
pub(crate) struct DressedRoom {
    /// An index into the dresser's buildings.
    pub building: u32,
    /// With its furniture in the order of their ids.
    pub room: Room,
    /// The indices of its building and itself, in the scene as it was given.
    pub(super) written: [u32; 2],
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
    pub(super) fn new(building: u32, seeds: Key, room: Room, written: [u32; 2], plan: u32, manner: Manner) -> Self {
        let (key, hosts, objects, puts) = (seeds.and(Key::of(&room.id)), Vec::new(), Vec::new(), Vec::new());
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

    pub fn host_named(&self, id: &str) -> Option<usize> {
        self.room.furniture.binary_search_by(|furniture| furniture.id.as_str().cmp(id)).ok()
    }

    #[inline]
    pub fn host<'a>(&'a self, shared: &'a Shared, index: usize) -> Host<'a> {
        let furniture = &self.room.furniture[index];
        let group = furniture.group.as_deref().map(Key::of).unwrap_or_default();
        Host {
            library: &shared.library,
            plan: self.plan(shared),
            manner: self.manner,
            listing: &shared.library.catalog[self.hosts[index].piece],
            overrides: &furniture.overrides,
            key: self.key.and(group).and(Key::of(&furniture.id)),
        }
    }

    pub fn lay_out(&self, shared: &Shared, layout: &mut Layout) -> Result<(), Problem> {
        layout.rebuild(&shared.library.catalog, &self.room, self.hosts.iter().map(|host| host.piece))
    }

    pub(super) fn dress(&mut self, shared: &Shared, workspace: &mut Workspace) -> Result<(), Problem> {
        self.lay_out(shared, &mut workspace.layout)?;
        self.redress(shared, workspace, |_| true)
    }

    /// Dresses the hosts that are `stale` afresh, and replays the player's changes. The workspace has the room's layout.
    pub(super) fn redress(
        &mut self,
        shared: &Shared,
        workspace: &mut Workspace,
        stale: impl Fn(usize) -> bool,
    ) -> Result<(), Problem> {
        workspace.objects.clear();
        let mut start = 0;
        for index in 0..self.hosts.len() {
            let kept = std::mem::replace(&mut start, self.hosts[index].end as usize)..start;
            if stale(index) {
                self.hosts[index].shortfall =
                    self.arrange(shared, workspace, index, None).inspect_err(|_| self.undress())?;
                workspace.objects.extend_from_slice(&workspace.bench.objects);
            } else {
                workspace.objects.extend_from_slice(&self.objects[kept]);
            }
            self.hosts[index].end = workspace.objects.len() as u32;
        }
        self.objects.clear();
        self.objects.reserve_exact(workspace.objects.len());
        self.objects.extend_from_slice(&workspace.objects);
        (self.bounds, self.dressed) = (workspace.layout.bounds(), true);
        self.replay(shared, &workspace.layout).inspect_err(|_| self.undress())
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
        let (Workspace { layout, bench, .. }, host) = (workspace, self.host(shared, index));
        bench.objects.clear();
        if !host.is_wanted() {
            return Ok(Shortfall::default());
        }
        let surfaces = host.listing.stretched_surfaces(layout.standings[index].stretch)?;
        host.dress(&surfaces, &layout.around(&shared.library.catalog, &self.room, index), bench, stories)
    }

    pub(super) fn undress(&mut self) {
        (self.objects, self.puts, self.dressed, self.entered) = (Vec::new(), Vec::new(), false, false);
        self.hosts.iter_mut().for_each(|host| *host = DressedHost::new(host.piece));
    }

    /// Takes a piece of furniture out, with its objects. The room must then be dressed again.
    pub(super) fn remove_host(&mut self, index: usize) {
        let span = self.span(index);
        self.hosts[index..].iter_mut().for_each(|host| host.end -= span.len() as u32);
        self.objects.drain(span);
        self.hosts.remove(index);
        self.room.furniture.remove(index);
    }
}
