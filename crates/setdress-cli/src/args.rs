//! The command line.

use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser, Subcommand, value_parser};
use setdress::{Assets, Failure, Playthrough, Problem};

use crate::{Stop, console, dress::ExportArgs, keep, picture::PictureArgs};

/// Makes game worlds look lived in: the same props on every visit and machine.
#[derive(Parser)]
#[command(
    name = "setdress",
    version,
    after_help = "\
Examples:
  setdress demo
  setdress dress house.json --mod my-mod --out house.glb --out house.png
  setdress explain house.json house/study/desk --mod my-mod

Exit status: 0, 1 for bad input or a failed check, 2 for a wrong call."
)]
pub struct Args {
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// A mod's folder. Repeat it in load order
    #[arg(long = "mod", value_name = "DIR", global = true)]
    pub mods: Vec<PathBuf>,
    /// Leave the built-in mod out
    #[arg(long, global = true)]
    pub no_base: bool,
    /// The player's changes. A file that does not exist holds none
    #[arg(long, value_name = "FILE", global = true)]
    pub save: Option<PathBuf>,
    /// Any integer, mixed into every seed
    #[arg(long, value_name = "N", global = true, default_value = "0", allow_negative_numbers = true, value_parser = seed)]
    pub seed: u64,
    /// The share of plants to grow, from 0 to 1. Nothing else changes
    #[arg(long, value_name = "F", global = true, default_value = "1", allow_negative_numbers = true, value_parser = share)]
    pub plants: f32,
    /// How many threads to use. It never changes a result [default: one for each core]
    #[arg(long, value_name = "N", global = true, value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a built-in scene, its .glb and its .png to ./setdress-demo/
    #[command(after_help = crate::demo::help())]
    Demo {
        /// Which scene
        name: Option<String>,
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Dress a scene, and write it as JSON, a model or a picture
    #[command(after_help = "\
Examples:
  setdress dress house.json
  setdress dress house.json --seed 7 --out house.glb --out props.json
  setdress dress house.json --out desk.png --focus house/study/desk")]
    Dress {
        /// The scene's file
        scene: PathBuf,
        /// A .json, .glb or .png file, or `-` for JSON on standard output. Repeat it for several [default: a summary]
        #[arg(long, short, value_name = "FILE")]
        out: Vec<PathBuf>,
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Open the live editor in a browser
    Edit(crate::edit::EditArgs),
    /// List the levels of one model
    #[command(after_help = "Example:\n  setdress measure shelf.obj --scale 0.01 --out levels.png")]
    Measure {
        /// A glTF, GLB or OBJ file
        mesh: PathBuf,
        /// From the model's units to metres
        #[arg(long, value_name = "F", default_value = "1", allow_negative_numbers = true, value_parser = scale)]
        scale: f32,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Also draw the levels to a .png file
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Write DIR/Sets/NAME.json for the models under DIR
    #[command(after_help = "Example:\n  setdress import my-mod --set furniture --scale 0.01")]
    Import {
        /// The mod's folder
        dir: PathBuf,
        /// The set's name
        #[arg(long, value_name = "NAME")]
        set: String,
        /// From the models' units to metres [default: that of the last import, or 1]
        #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = scale)]
        scale: Option<f32>,
    },
    /// Measure a mod's models into DIR/Measured, which a game can ship in their place
    #[command(after_help = "Example:\n  setdress catalog my-mod")]
    Catalog {
        /// The mod's folder
        dir: PathBuf,
    },
    /// List the pieces, venues, grammars and rules that the mods have
    #[command(after_help = "Example:\n  setdress list mug")]
    List {
        /// Only those whose name or tags have this, in any letter case
        word: Option<String>,
    },
    /// Look for mistakes in the mods, and in a scene if one is given. Any finding fails
    #[command(after_help = "Example:\n  setdress check house.json --mod my-mod")]
    Check {
        /// A scene's file
        scene: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Say why a host, a building or an object is as it is
    #[command(after_help = "Example:\n  setdress explain house.json house/study/desk")]
    Explain {
        /// The scene's file
        scene: PathBuf,
        /// An object or a host; or a group, room or building, for each of its hosts and its outside
        id: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Count how often each prop appears and each host is bare, over many seeds
    #[command(after_help = "Example:\n  setdress stats house.json --seeds 500")]
    Stats {
        /// The scene's file
        scene: PathBuf,
        /// How many seeds, from `--seed` on
        #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u32).range(1..))]
        seeds: u32,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Carry out one edit, and print what changed as JSON
    #[command(after_help = r#"Written to the scene:
  {"op": "move", "id": "house/study/desk", "at": [2, 0, 1], "yaw": 90}
  {"op": "remove", "id": "house/study/desk"}
  {"op": "add", "object": {"id": "well", "piece": "Well", "at": [4, 9]}}
  {"op": "set", "id": "house", "fields": {"shell": {"roof": "hip"}}}
  {"op": "copy", "id": "house", "as": "twin", "at": [12, 0, 0]}
  {"op": "resize", "id": "house", "size": [9, 6, 7]}
  {"op": "reroll", "id": "house"}
  {"op": "links", "id": "house", "on": false}
  {"op": "pin", "id": OBJECT}
  {"op": "group", "ids": ["house", "well"], "name": "farm"}
  {"op": "split", "id": "@farm"}

Written to the save, so they need --save:
  {"op": "take", "id": OBJECT}
  {"op": "pick_up", "id": OBJECT}
  {"op": "put", "id": OBJECT, "on": "house/kitchen/table"}
  {"op": "buy", "id": OBJECT}
  {"op": "buy", "id": "house/shop", "item": "honey"}
  {"op": "restock", "id": "house/shop"}
  {"op": "set_stock", "id": "house/shop", "item": "honey", "count": 3}

Example:
  setdress apply house.json '{"op": "restock", "id": "house"}' --save player.json"#)]
    Apply {
        /// The scene's file
        scene: PathBuf,
        /// JSON text, a file that holds it, or `-` for standard input
        edit: String,
    },
}

impl Args {
    /// Reads the process's arguments, or ends it with the help or an error.
    pub fn read() -> Self {
        let mut args = Self::parse();
        // Of a global option that is given on both sides of the command, clap keeps only the later values.
        let sides = Self::command().mut_arg("mods", |arg| arg.global(false)).ignore_errors(true);
        if !args.common.mods.is_empty()
            && let Ok(before) = sides.try_get_matches()
        {
            let before: Vec<PathBuf> = before.get_many("mods").into_iter().flatten().cloned().collect();
            if before != args.common.mods {
                args.common.mods.splice(..0, before);
            }
        }
        args
    }
}

impl Common {
    pub fn assets(&self) -> Result<&'static Assets, Failure> {
        Ok(keep(Assets::load(!self.no_base, &self.mods)?.cached_in(setdress::user_cache())))
    }

    /// Loads the mods for `work`. Their warnings, and those that it adds, are shown even if it fails.
    pub fn with_assets<T>(
        &self,
        work: impl FnOnce(&'static Assets, &mut Vec<Problem>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (assets, mut warnings) = (self.assets()?, Vec::new());
        let result = work(assets, &mut warnings);
        warnings.extend(assets.warnings());
        console::report(warnings, assets.sources(), console::FEW);
        result
    }

    pub fn playthrough<'a>(&'a self, scene: &'a Path) -> Playthrough<'a> {
        Playthrough { scene, save: self.save.as_deref(), seed: self.seed, plants: self.plants }
    }
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to the limit of 1")
}

/// Taken modulo 2⁶⁴, as a scene's is.
fn seed(text: &str) -> Result<u64, &'static str> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let step = |sum: u64, digit: char| Some(sum.wrapping_mul(10).wrapping_add(digit.to_digit(10)?.into()));
    let size = digits.chars().try_fold(0, step).filter(|_| !digits.is_empty()).ok_or("expected a whole number")?;
    Ok(if text.starts_with('-') { size.wrapping_neg() } else { size })
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| setdress::scene::SCALES.contains(scale))
        .ok_or("expected a number from 0.000001 to 1000000")
}
