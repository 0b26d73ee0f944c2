//! Writes a set for a folder of models.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    hash::Hasher,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use setdress_core::{Problem, Severity, scene::SCALES};

use crate::{
    files,
    home::Home,
    model,
    read::{MAX_JSON_BYTES, names::folded},
};

/// Where a model comes in several formats, the earliest is used.
const FORMATS: [&str; 3] = ["glb", "gltf", "obj"];

/// Words that say how a pack is filed, and nothing about a piece.
const GENERIC: &str = "asset assets binary draco embedded export exports fbx files format glb gltf mesh meshes \
                       model models obj quantized scene source";

/// The set that an import makes.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The set's file.
    pub path: PathBuf,
    /// In the file's order.
    pub pieces: Vec<ImportedPiece>,
    /// From authored units to metres.
    pub scale: f32,
    /// Models that were skipped or lack something, and sizes that look wrong.
    pub warnings: Vec<Problem>,
}

/// One line of an imported set.
#[derive(Clone, Debug)]
pub struct ImportedPiece {
    /// A path such as `Desk/Corner`.
    pub name: String,
    /// The model's file, from the mod's folder.
    pub mesh: String,
    /// Its longest side, in authored units.
    pub length: f32,
}

/// Writes `dir/Sets/NAME.json` for the models under `dir`.
///
/// A set from an earlier import is replaced, and keeps its scale unless one is given. Any other is left alone.
pub fn import(dir: &Path, set_name: &str, scale: Option<f32>) -> Result<Imported, Problem> {
    let imported = draft(dir, set_name, scale)?;
    imported.write()?;
    Ok(imported)
}

/// The long part of an [`import`], which reads the models and writes nothing.
pub fn draft(dir: &Path, set_name: &str, scale: Option<f32>) -> Result<Imported, Problem> {
    let plain = set_name.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter));
    if !plain || set_name.is_empty() || set_name.trim_matches(['.', ' ']) != set_name {
        let problem = Problem::error(format!("`{set_name}` cannot name a set"));
        return Err(problem.hint("use a plain file name of letters, digits, `-` and `_`"));
    }
    if let Some(scale) = scale.filter(|scale| !SCALES.contains(scale)) {
        return Err(Problem::error(format!(
            "the scale must be from {} to {}, not {scale}",
            SCALES.start(),
            SCALES.end()
        )));
    }
    let path = files::resolve_within(dir, dir, &format!("Sets/{set_name}.json"))?;
    let scale = scale.or(earlier_scale(&path)?).unwrap_or(1.0);

    let (mut models, mut warnings) = (Vec::new(), Vec::new());
    find_models(dir, "", &mut models, &mut warnings)?;
    let pieces = choose_pieces(dir, models, &mut warnings);
    if pieces.is_empty() {
        let hint = warnings.first().map_or("it looks for .glb, .gltf and .obj files".into(), Problem::to_string);
        return Err(Problem::error("there is no readable model here").hint(hint).in_file(dir.display()));
    }
    warnings.extend(doubt_units(dir, &pieces, scale));

    Ok(Imported { path, pieces, scale, warnings })
}

impl Imported {
    /// Writes the set's file.
    pub fn write(&self) -> Result<(), Problem> {
        self.path.parent().into_iter().try_for_each(files::make_folder)?;
        let text = |fingerprint: &str| set_text(&self.pieces, self.scale, fingerprint);
        files::write_atomically(&self.path, |out| out.write_all(text(&fingerprint(&text(""))).as_bytes()))
    }
}

fn set_text(pieces: &[ImportedPiece], scale: f32, fingerprint: &str) -> String {
    let line =
        |piece: &ImportedPiece| format!(r#"    {{"name": {}, "mesh": {}}}"#, json!(piece.name), json!(piece.mesh));
    let lines = pieces.iter().map(line).collect::<Vec<_>>().join(",\n");
    format!(
        "{{\n  \"format\": 1,\n  \"imported\": \"{fingerprint}\",\n  \"scale\": {scale},\n  \"pieces\": [\n{lines}\n  ]\n}}\n"
    )
}

/// FNV-1a of a set whose `imported` is blank. Line ends do not count, since version control changes them.
fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    text.lines().for_each(|line| hasher.write(line.as_bytes()));
    format!("{:016x}", hasher.finish())
}

/// The scale of the set at `path`, if there is one. Refuses a set that is not as an import left it.
fn earlier_scale(path: &Path) -> Result<Option<f32>, Problem> {
    if !path.exists() {
        return Ok(None);
    }
    let text = files::read_text(path, MAX_JSON_BYTES)?;
    let set: Value = serde_json::from_str(&text).unwrap_or_default();
    if set["imported"].as_str().is_none_or(|stated| fingerprint(&text.replacen(stated, "", 1)) != stated) {
        let problem = Problem::error("this set was written or edited by hand, so it is left alone");
        return Err(problem.hint("import under another name, or delete the file first").in_file(path.display()));
    }
    Ok(set["scale"].as_f64().map(|scale| scale as f32))
}

/// Gathers the model files under `prefix`, each with its place in [`FORMATS`].
///
/// Hidden entries are passed over. So are links to folders, which can only repeat the mod or leave it.
fn find_models(
    dir: &Path,
    prefix: &str,
    models: &mut Vec<(usize, String)>,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let folder = dir.join(prefix);
    let mut entries = fs::read_dir(&folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| Problem::error(format!("cannot list the folder: {error}")).in_file(folder.display()))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        let extension = Path::new(&name).extension().unwrap_or_default();
        if name.starts_with('.') {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let found = find_models(dir, &format!("{prefix}{name}/"), models, warnings);
            warnings.extend(found.err().map(skipped));
        } else if let Some(format) = FORMATS.iter().position(|format| extension.eq_ignore_ascii_case(format)) {
            models.push((format, format!("{prefix}{name}")));
        }
    }
    Ok(())
}

fn skipped(problem: Problem) -> Problem {
    Problem { severity: Severity::Warning, message: format!("skipped: {}", problem.message), ..problem }
}

/// Names the models that can be read. Of those with one name, only the best format is kept.
fn choose_pieces(dir: &Path, mut models: Vec<(usize, String)>, warnings: &mut Vec<Problem>) -> Vec<ImportedPiece> {
    models.sort();
    let mut namesakes = BTreeMap::<_, Vec<_>>::new();
    for (format, mesh) in models {
        let name = piece_name(&mesh);
        namesakes.entry(folded(&name)).or_default().push((format, name, mesh));
    }
    let mut taken: BTreeSet<_> = namesakes.keys().cloned().collect();
    let (home, mut pieces) = (Home::folder(dir), Vec::new());
    for group in namesakes.into_values() {
        let (mut chosen, mut numbers) = (None, 2..);
        for (format, mut name, mesh) in group {
            if chosen.is_some_and(|chosen| chosen != format) {
                break;
            }
            let path = home.locate(None, &mesh).map_err(|problem| problem.in_file(dir.join(&mesh).display()));
            match path.and_then(|path| model::read(&path, &home)) {
                Ok((model, lacks)) => {
                    if chosen.replace(format).is_some() {
                        let mut numbered = numbers.by_ref().map(|number| format!("{name}/{number}"));
                        name = numbered.find(|name| taken.insert(folded(name))).unwrap_or_default();
                    }
                    pieces.push(ImportedPiece { name, mesh, length: model.mesh().bounds().size().max_element() });
                    warnings.extend(lacks);
                }
                Err(problem) => warnings.push(skipped(problem)),
            }
        }
    }
    pieces
}

/// A segment for each folder, and then one for each word of the file's name.
fn piece_name(mesh: &str) -> String {
    let stem = mesh.rsplit_once('.').map_or(mesh, |(stem, _)| stem);
    let is_generic = |word: &String| GENERIC.split(' ').any(|generic| word.eq_ignore_ascii_case(generic));
    let same = |a: &[String], b: &[String]| a.concat().to_lowercase() == b.concat().to_lowercase();
    let mut steps: Vec<_> = stem.split('/').map(words).collect();
    let as_filed = steps.last().map(|file| file.concat()).filter(|name| !name.is_empty());
    steps.retain(|step| !step.iter().all(is_generic));
    steps.dedup_by(|a, b| same(a, b));
    let Some(mut file) = steps.pop() else { return as_filed.unwrap_or("Piece".into()) };

    // `SM_Desk.gltf.glb` is a desk, but `model_ship.glb` is not a ship.
    file.pop_if(|word| FORMATS.contains(&word.to_lowercase().as_str()));
    if file.len() > 1 && file[0] == "SM" {
        file.remove(0);
    }
    let repeated = steps.last().filter(|folder| file.get(..folder.len()).is_some_and(|start| same(start, folder)));
    file.drain(..repeated.map_or(0, Vec::len));
    steps.iter().map(|folder| folder.concat()).chain(file).collect::<Vec<_>>().join("/")
}

/// Splits at punctuation, at capitals and before numbers. Each word starts with a capital.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation();
    let mut words: Vec<String> = Vec::new();
    for (at, &letter) in letters.iter().enumerate().filter(|&(_, &letter)| !is_gap(letter)) {
        let before = at.checked_sub(1).map_or(' ', |at| letters[at]);
        let before_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let starts = is_gap(before)
            || (letter.is_uppercase() && (before.is_lowercase() || before_small))
            || (letter.is_numeric() && !before.is_numeric());
        match words.last_mut() {
            Some(word) if !starts => word.push(letter),
            _ => words.push(letter.to_uppercase().collect()),
        }
    }
    // The format's own spelling would otherwise be two words.
    while let Some(at) = words.windows(2).position(|pair| pair == ["Gl", "TF"]) {
        words.splice(at..at + 2, ["GLTF".into()]);
    }
    words
}

/// Warns if the set as a whole seems not to be in metres, or else of each piece that seems not to be.
fn doubt_units(dir: &Path, pieces: &[ImportedPiece], scale: f32) -> Vec<Problem> {
    /// The usual factor that brings a length to the size of furniture: from centimetres, millimetres and so on.
    fn likely_scale(length: f32) -> f32 {
        let fits = |scale: &f32| (0.1..=4.0).contains(&(length * scale));
        [1.0, 0.01, 0.001, 0.1, 100.0, 10.0, 1000.0, 0.0001].into_iter().find(fits).unwrap_or(1.0 / length)
    }
    let mut lengths: Vec<_> = pieces.iter().map(|piece| piece.length).collect();
    lengths.sort_by(f32::total_cmp);
    let typical = lengths[lengths.len() / 2];
    if typical > 0.0 && !(0.03..=8.0).contains(&(typical * scale)) {
        let problem = Problem::warning(format!("a typical model here is {:.3} m long", typical * scale));
        return vec![problem.hint(format!("try `--scale {}`", likely_scale(typical))).in_file(dir.display())];
    }
    let odd = pieces.iter().filter(|piece| piece.length > 0.0 && !(0.02..=20.0).contains(&(piece.length * scale)));
    let doubt = |piece: &ImportedPiece| {
        Problem::warning(format!("`{}` is {:.3} m long", piece.name, piece.length * scale))
            .hint(format!("if that is wrong, give the piece `\"scale\": {}`", likely_scale(piece.length)))
            .in_file(dir.join(&piece.mesh).display())
    };
    odd.map(doubt).collect()
}
