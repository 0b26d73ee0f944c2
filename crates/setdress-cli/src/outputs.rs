//! The files that `--out` names: checked before any work, and replaced together.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use setdress::{Problem, files};

use crate::{
    Stop,
    interrupt::{self, Interruptible},
};

/// The most bytes of a set that are searched for a model's path.
const SET_LIMIT: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Glb,
    Png,
}

impl Format {
    fn extension(self) -> &'static str {
        ["json", "glb", "png"][self as usize]
    }
}

pub struct Output<'a> {
    pub path: &'a Path,
    pub format: Format,
}

impl<'a> Output<'a> {
    /// Refuses a path that has none of `formats`, is one of `inputs`, is a part of one of `mods`, or has no folder.
    pub fn new(path: &'a Path, formats: &[Format], inputs: &[&Path], mods: &[PathBuf]) -> Result<Self, Stop> {
        let misused = |message: &str, hint: String| {
            Stop::Misused(Problem::error(format!("`{}` {message}", path.display())).hint(hint))
        };
        let extension = path.extension().unwrap_or_default();
        let Some(&format) = formats.iter().find(|format| extension.eq_ignore_ascii_case(format.extension())) else {
            let known: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
            return Err(misused("is not a kind of file that this command writes", format!("use {}", known.join(", "))));
        };
        let real = real(path).map_err(|error| {
            Problem::error(format!("cannot write the file: {error}"))
                .hint("make its folder first")
                .in_file(path.display())
        })?;
        let is_input = |input: &&Path| is_same(path, input) || self::real(input).is_ok_and(|input| input == real);
        if inputs.iter().any(is_input) || path.exists() && mods.iter().any(|dir| is_part_of(dir, &real)) {
            return Err(Stop::Misused(overwrites(path)));
        }
        Ok(Self { path, format })
    }
}

/// Refuses an output that is one of the images which turned out to be inputs: textures and height maps.
pub fn spare<'a>(outputs: &[Output], images: impl Iterator<Item = &'a Path>) -> Result<(), Problem> {
    let images: BTreeSet<_> = images.collect();
    let clash = outputs.iter().find(|output| images.iter().any(|image| is_same(output.path, image)));
    clash.map_or(Ok(()), |output| Err(overwrites(output.path)))
}

fn overwrites(path: &Path) -> Problem {
    Problem::error(format!("`{}` is an input, and would be overwritten", path.display()))
        .hint("give `--out` another name")
}

/// Writes every output beside its file, and only then replaces them all.
pub fn write_all(
    outputs: &[Output],
    mut write: impl FnMut(Format, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    interrupt::deferred(|| {
        let prepare =
            |output: &Output| files::prepare(output.path, |out| write(output.format, &mut Interruptible(out)));
        outputs.iter().map(prepare).collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(files::Prepared::replace)
    })
}

/// Where a file is, or would be, once links are followed. Its folder must exist.
fn real(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().unwrap_or_default();
    path.canonicalize().or_else(|_| Ok(path.with_file_name(".").canonicalize()?.join(name)))
}

fn is_same(a: &Path, b: &Path) -> bool {
    // Comparing opens both, and opening a pipe would wait for its writer.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether a file is one of a mod's JSON files, or a model that one of its sets names.
fn is_part_of(dir: &Path, real: &Path) -> bool {
    let Some(within) = dir.canonicalize().ok().and_then(|dir| real.strip_prefix(dir).ok()) else { return false };
    let plain = |text: &str| text.to_lowercase().replace("\\\\", "/").replace('\\', "/").replace("\"./", "\"");
    let within = plain(&within.to_string_lossy());
    let names_it = |set: &Path| {
        is_same(set, real)
            || files::read_text(set, SET_LIMIT).is_ok_and(|text| plain(&text).contains(&format!("\"{within}\"")))
    };
    let mut sets = fs::read_dir(files::resolve(dir, "Sets")).into_iter().flatten().flatten();
    within == "items/room_objects.json" || sets.any(|set| names_it(&set.path()))
}
