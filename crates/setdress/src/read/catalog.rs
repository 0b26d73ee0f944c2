//! A mod's measured catalog, which stands in for its models.
//!
//! For each model `PATH` it has the file `Measured/PATH.bin`, with the bare triangles and what was measured of them.

use std::{
    collections::BTreeMap,
    mem,
    path::Path,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use setdress_core::{
    Library, Problem,
    content::{Mod, Notebook, Piece, Set},
    geometry::Mesh,
    parallel,
};

use super::{Kind, ModSource, Problems, Sets};
use crate::{
    Failure, files,
    home::Home,
    model::{TRIANGLE_LIMIT, VERTEX_LIMIT},
    paths,
};

const MARK: &[u8] = b"setdress measured 1\n";
/// The most bytes in a file. The largest model that can be read fits.
const LIMIT: u64 = 384 << 20;
/// The most bytes of pages that are unpacked.
const PAGES_LIMIT: usize = 8 << 20;

/// Each number is four bytes, little-endian.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    positions: &'a [u8],
    opaque: &'a [u8],
    glass: &'a [u8],
    /// [`Pages`], which are unpacked apart so that their size can be checked first.
    pages: &'a [u8],
}

/// By topic.
pub(super) type Pages = BTreeMap<u64, Vec<u8>>;

/// What a catalog has of one model.
#[derive(Debug)]
pub(super) struct Measured {
    pub mesh: Mesh,
    pub pages: Pages,
}

impl Measured {
    /// That of the model which a set names as `reference`, if the mod has it.
    pub fn read(home: &Home, reference: &str) -> Option<Result<Self, Problem>> {
        let path = home.locate(None, &place_of(reference)?).ok().filter(|path| home.has(path))?;
        let damaged = || {
            let problem = Problem::error("this measured model is damaged, or is from a newer version of setdress");
            problem.hint("run `setdress catalog` on the mod with its models").in_file(path.display())
        };
        Some(home.read(&path, LIMIT).and_then(|bytes| Self::from_bytes(&bytes).ok_or_else(damaged)))
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored: Stored = postcard::from_bytes(bytes.strip_prefix(MARK)?).ok()?;
        let count = |bytes: &[u8]| bytes.len() as u64 / 12;
        if count(stored.positions) > VERTEX_LIMIT || count(stored.opaque) + count(stored.glass) > TRIANGLE_LIMIT {
            return None;
        }
        fn threes(bytes: &[u8]) -> impl Iterator<Item = [u32; 3]> {
            bytes.as_chunks().0.as_chunks().0.iter().map(|three: &[_; 3]| three.map(u32::from_le_bytes))
        }
        let mesh = Mesh {
            positions: threes(stored.positions).map(|bits| Vec3::from(bits.map(f32::from_bits))).collect(),
            opaque: threes(stored.opaque).collect(),
            glass: threes(stored.glass).collect(),
        };
        // Without its pages a model is only measured again.
        let pages = postcard::from_bytes(&stored.pages[..stored.pages.len().min(PAGES_LIMIT)]).unwrap_or_default();
        Some(Self { mesh, pages })
    }

    fn to_bytes(&self) -> Vec<u8> {
        fn bytes(threes: impl Iterator<Item = [u32; 3]>) -> Vec<u8> {
            threes.flatten().flat_map(u32::to_le_bytes).collect()
        }
        let stored = Stored {
            positions: &bytes(self.mesh.positions.iter().map(|position| position.to_array().map(f32::to_bits))),
            opaque: &bytes(self.mesh.opaque.iter().copied()),
            glass: &bytes(self.mesh.glass.iter().copied()),
            pages: &postcard::to_vec(&self.pages).expect("pages are plain data"),
        };
        let mut bytes = MARK.to_vec();
        postcard::to_extend(&stored, &mut bytes).expect("writing to memory cannot fail");
        bytes
    }
}

fn place_of(reference: &str) -> Option<String> {
    Some(format!("Measured/{}.bin", paths::plain(reference)?))
}

/// Takes down all that is measured.
#[derive(Debug, Default)]
struct Recorder(Mutex<Pages>);

impl Notebook for Recorder {
    fn recall(&self, _: u64) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn note(&self, topic: u64, page: Vec<u8>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(topic, page);
    }
}

/// Measures every model that the sets of the mod in `dir` name, and writes its catalog. Returns how many there are.
///
/// The mod then dresses alike with its models or without them, and needs them only for an export or a picture.
/// `progress` hears the share that is done, from any thread.
pub fn write_catalog(dir: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<usize, Failure> {
    let (source, problems) = (ModSource::Folder(dir.into()), Problems::default());
    // By the place of their model's file, in lower case since some systems do not tell cases apart.
    let mut models = BTreeMap::<_, (String, Vec<Piece>)>::new();
    let home = source.home();
    for file in source.files(&problems).iter().filter(|file| file.kind == Kind::Set) {
        let sets = Sets { home: home.clone(), model_files: &Arc::default(), problems: &problems };
        for (piece, model) in sets.read(&file.name, &file.text).into_iter().flatten() {
            if let Some(place) = model.reference().and_then(place_of) {
                models.entry(place.to_lowercase()).or_insert((place, Vec::new())).1.push(piece);
            }
        }
    }
    problems.finish().map_err(Failure)?;
    if models.is_empty() {
        let problem =
            Problem::error("no set here names a model, so there is nothing to measure").in_file(dir.display());
        return Err(problem.hint("name the mod's folder, which has `Sets` in it").into());
    }
    // Each model is dropped once it is written.
    let (count, done) = (models.len(), AtomicUsize::new(0));
    let models = Vec::from_iter(models.into_values().map(Mutex::new));
    let write = |model: &Mutex<(String, Vec<Piece>)>| {
        progress(done.fetch_add(1, Ordering::Relaxed) as f32 / count as f32);
        let (place, pieces) = mem::take(&mut *model.lock().unwrap_or_else(PoisonError::into_inner));
        write_model(&home, &place, pieces).err()
    };
    let errors: Vec<_> = parallel::map_each(&models, write).into_iter().flatten().collect();
    if errors.is_empty() { Ok(count) } else { Err(Failure(errors)) }
}

/// `pieces` are those that share one model.
fn write_model(home: &Home, place: &str, pieces: Vec<Piece>) -> Result<(), Problem> {
    let (recorder, mesh) = (Arc::new(Recorder::default()), pieces[0].mesh.load()?);
    for piece in pieces {
        let pieces = vec![Piece { mesh: piece.mesh.clone().noted_in(recorder.clone()), ..piece }];
        let library = Library::new([Mod { sets: vec![Set { name: "measured".into(), pieces }], ..Mod::default() }])?;
        library.pieces().try_for_each(|piece| library.measure(piece))?;
    }
    let pages = mem::take(&mut *recorder.0.lock().unwrap_or_else(PoisonError::into_inner));
    let path = home.locate(None, place)?;
    path.parent().map(files::make_folder).transpose()?;
    files::write_atomically(&path, |out| out.write_all(&Measured { mesh, pages }.to_bytes()))
}
