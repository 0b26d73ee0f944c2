//! The files that `--out` names: checked before any work, and replaced together.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::Path,
};

use setdress::{Assets, Problem, files};

use crate::{
    Stop,
    interrupt::{self, Interruptible},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Glb,
    Png,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Glb => "glb",
            Self::Png => "png",
        }
    }
}

pub struct Output<'a> {
    pub path: &'a Path,
    pub format: Format,
}

impl<'a> Output<'a> {
    /// Refuses a path that has none of `formats`, is one of `inputs`, or has no folder.
    pub fn new(path: &'a Path, formats: &[Format], inputs: &[&Path]) -> Result<Self, Stop> {
        let misused = |message: &str, hint: String| {
            Stop::Misused(Problem::error(format!("`{}` {message}", path.display())).hint(hint))
        };
        let extension = path.extension().unwrap_or_default();
        let Some(&format) = formats.iter().find(|format| extension.eq_ignore_ascii_case(format.extension())) else {
            let known: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
            return Err(misused("is not a kind of file that this command writes", format!("use {}", known.join(", "))));
        };
        let real =
            files::real(path).and_then(|real| real.with_file_name(".").metadata().map(|_| real)).map_err(|error| {
                Problem::error(format!("cannot write the file: {error}"))
                    .hint("make its folder first")
                    .in_file(path.display())
            })?;
        if inputs.iter().any(|input| is_same(path, input) || files::real(input).is_ok_and(|input| input == real)) {
            return Err(overwrites(path));
        }
        Ok(Self { path, format })
    }
}

/// Refuses an output that is a part of a mod.
pub fn spare_mods(outputs: &[Output], assets: &Assets) -> Result<(), Stop> {
    outputs.iter().find(|output| assets.include(output.path)).map_or(Ok(()), |output| Err(overwrites(output.path)))
}

/// Refuses an output that is one of the images which turned out to be inputs: textures and height maps.
pub fn spare<'a>(outputs: &[Output], images: impl Iterator<Item = &'a Path>) -> Result<(), Stop> {
    let images: BTreeSet<_> = images.collect();
    let clash = outputs.iter().find(|output| images.iter().any(|image| is_same(output.path, image)));
    clash.map_or(Ok(()), |output| Err(overwrites(output.path)))
}

fn overwrites(path: &Path) -> Stop {
    let problem = Problem::error(format!("`{}` is an input, and would be overwritten", path.display()));
    Stop::Misused(problem.hint("give `--out` another name"))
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

fn is_same(a: &Path, b: &Path) -> bool {
    // Comparing opens both, and opening a pipe would wait for its writer.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
