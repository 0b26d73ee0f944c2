//! Mods as C describes them: folders, files in memory, and the caller's own triangles.

use std::ffi::{c_char, c_void};

use setdress::{
    Axes, ModSource,
    content::{Front, Mod, Piece, Set},
    geometry::Mesh,
    glam::Vec3,
};

use crate::{
    arguments::{array, given, optional_text, text, triples},
    problems::{Report, Result},
};

/// One file of a mod that is in memory.
#[repr(C)]
pub struct SetdressFile {
    /// Within the mod, such as "Rooms/Dressing/home.uldressing" or "Models/desk.glb".
    pub path: *const c_char,
    pub data: *const c_void,
    pub size: usize,
}

/// Your own triangles, in any state of repair.
#[repr(C)]
pub struct SetdressMesh {
    /// Three numbers for each vertex.
    pub positions: *const f32,
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    pub index_count: usize,
    /// The same for glass, which carries and obstructs props but does not hide them.
    pub glass_indices: *const u32,
    pub glass_index_count: usize,
}

/// Furniture or a prop of your own. Its shelves and tops are measured when it is first used.
#[repr(C)]
pub struct SetdressPiece {
    /// A path such as "Desk/Oak" or "Product/Mug/Blue". Rules choose by its leading segments.
    pub name: *const c_char,
    pub mesh: SetdressMesh,
    /// The level axis that its front faces along, such as {1, 0, 0}. Default: as SetdressAxes says.
    pub front: [f32; 3],
    /// More words for a rule's MATCH to find.
    pub tags: *const *const c_char,
    pub tag_count: usize,
    /// It can be picked up in a hand.
    pub handheld: bool,
    /// It is never a prop.
    pub wall_hung: bool,
    /// It is neither host nor prop.
    pub legacy: bool,
}

/// A mod: any of a folder, files in memory and pieces, which load in that order.
#[repr(C)]
pub struct SetdressMod {
    pub folder: *const c_char,
    /// What messages call `files`, and the name of the set that `pieces` make. Either needs it.
    pub name: *const c_char,
    pub files: *const SetdressFile,
    pub file_count: usize,
    pub pieces: *const SetdressPiece,
    pub piece_count: usize,
}

impl SetdressMod {
    pub unsafe fn read(&self, axes: Axes) -> Result<Vec<ModSource>> {
        let folder = unsafe { optional_text(self.folder, "folder") }?;
        let name = unsafe { optional_text(self.name, "name") }?;
        let files = unsafe { array(self.files, self.file_count, "files") }?;
        let pieces = unsafe { array(self.pieces, self.piece_count, "pieces") }?;

        let mut sources = Vec::from_iter(folder.map(|folder| ModSource::Folder(folder.into())));
        if !files.is_empty() {
            let files = files.iter().map(|file| unsafe { file.read() }).collect::<Result<_>>()?;
            sources.push(ModSource::Memory { name: given(name, "name")?.into(), files });
        }
        if !pieces.is_empty() {
            let pieces = pieces.iter().map(|piece| unsafe { piece.read(axes) }).collect::<Result<_>>()?;
            let sets = vec![Set { name: given(name, "name")?.into(), pieces }];
            sources.push(ModSource::Data(Mod { sets, ..Mod::default() }));
        }
        if sources.is_empty() {
            return Err(Report::misuse("a mod has no `folder`, `files` or `pieces`".into()));
        }
        Ok(sources)
    }
}

impl SetdressFile {
    unsafe fn read(&self) -> Result<(String, Vec<u8>)> {
        unsafe { Ok((text(self.path, "path")?.into(), array(self.data.cast::<u8>(), self.size, "data")?.into())) }
    }
}

impl SetdressPiece {
    unsafe fn read(&self, axes: Axes) -> Result<Piece> {
        let name = unsafe { text(self.name, "name") }?;
        let read = || {
            let tags = unsafe { array(self.tags, self.tag_count, "tags") }?;
            let tags = tags.iter().map(|&tag| unsafe { text(tag, "tags") }.map(Into::into)).collect::<Result<_>>()?;
            let Self { handheld, wall_hung, legacy, .. } = *self;
            let plain = Piece::new(name, unsafe { self.mesh.read(axes) }?);
            Ok(Piece { front: self.side(axes)?, tags, handheld, wall_hung, legacy, ..plain })
        };
        read().map_err(|report: Report| Report { message: format!("{}, in `{name}`", report.message), ..report })
    }

    fn side(&self, axes: Axes) -> Result<Front> {
        let front = axes.front(Vec3::from(self.front).as_dvec3());
        front.ok_or_else(|| Report::misuse("`front` is not along a level axis".into()))
    }
}

impl SetdressMesh {
    /// In our axes.
    pub unsafe fn read(&self, axes: Axes) -> Result<Mesh> {
        let positions = unsafe { array(self.positions.cast::<[f32; 3]>(), self.vertex_count, "positions") }?;
        let opaque = unsafe { triples(self.indices, self.index_count, "indices") }?.to_vec();
        let glass = unsafe { triples(self.glass_indices, self.glass_index_count, "glass_indices") }?.to_vec();
        if let Some(index) = opaque.iter().chain(&glass).flatten().find(|&&index| index as usize >= positions.len()) {
            return Err(Report::misuse(format!("an index is {index}, and there are {} vertices", positions.len())));
        } else if !positions.as_flattened().iter().all(|number| number.is_finite()) {
            return Err(Report::misuse("a position is not finite".into()));
        } else if opaque.is_empty() && glass.is_empty() {
            return Err(Report::misuse("a mesh has no triangles".into()));
        }
        Ok(axes.mesh_back(Mesh { positions: positions.iter().map(|&at| at.into()).collect(), opaque, glass }))
    }
}
