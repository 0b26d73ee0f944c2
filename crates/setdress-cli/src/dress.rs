//! `setdress dress`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use setdress::{Dresser, Problem, Totals, World, glb, results, save_file, stage::Stage};
use setdress_preview::View;

use crate::{
    Stop,
    args::Common,
    console::{self, counted},
    keep,
    outputs::{self, Format, Output},
    picture::{self, PictureArgs},
};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Write plants to a .glb as GPU instances. The file is far smaller, but Godot does not read them
    #[arg(long)]
    instancing: bool,
    /// Draw a heat map on the ground of a .png or .glb, from dark blue at 0 to yellow at 1
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    overlay: Option<Overlay>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Overlay {
    Openness,
    Shade,
    Wetness,
}

pub fn run(
    common: &Common,
    scene: &Path,
    out: &[PathBuf],
    args: &ExportArgs,
    picture: &PictureArgs,
) -> Result<(), Stop> {
    let (piped, paths): (Vec<_>, Vec<_>) = out.iter().partition(|path| path.as_os_str() == "-");
    let inputs: Vec<_> = [scene].into_iter().chain(common.save.as_deref()).collect();
    let formats = [Format::Json, Format::Glb, Format::Png];
    let outputs = paths.iter().map(|path| Output::new(path, &formats, &inputs));
    let (outputs, view) = (outputs.collect::<Result<Vec<_>, _>>()?, picture.view()?);

    let world = common.with_assets(|assets, warnings| {
        outputs::spare_mods(&outputs, assets)?;
        let (file, options) = common.playthrough(scene).read()?;
        warnings.extend(file.warnings.clone());
        outputs::spare(&outputs, file.images().iter().map(PathBuf::as_path))?;
        let world = keep(assets.open(file, options)?);
        console::with_progress("dressing", |progress| world.enter_all(progress))?;
        warnings.extend(world.warnings());
        warnings.extend(save_file::leftovers(world)?);
        export(world, &outputs, args, &view, warnings)?;
        Ok(world)
    })?;
    Ok(console::print(|out| match (piped.is_empty(), outputs.is_empty()) {
        (false, _) => results::write_placements(world, out),
        (true, true) => write_summary(world, out),
        (true, false) => outputs.iter().try_for_each(|output| writeln!(out, "wrote {}", output.path.display())),
    })?)
}

fn export(
    world: &World,
    outputs: &[Output],
    args: &ExportArgs,
    view: &View,
    warnings: &mut Vec<Problem>,
) -> Result<(), Stop> {
    let wants = |format| outputs.iter().any(|output| output.format == format);
    let needs_models = wants(Format::Glb) || wants(Format::Png);
    let stage = keep(if needs_models { world.stage()? } else { Stage::default() });
    outputs::spare(outputs, stage.nodes.iter().flat_map(|node| node.model.images()))?;
    if let Some(overlay) = args.overlay.filter(|_| needs_models) {
        stage.overlay(world, |around| match overlay {
            Overlay::Openness => around.openness,
            Overlay::Shade => around.shade,
            Overlay::Wetness => around.wetness,
        })?;
    }
    let write_glb = if args.instancing { glb::write_instanced } else { glb::write };
    let picture = wants(Format::Png).then(|| picture::draw(stage, view)).transpose()?;
    warnings.extend(picture.iter().flat_map(|picture| picture.warnings.clone()));
    Ok(outputs::write_all(outputs, |format, out| match format {
        Format::Json => results::write_placements(world, out),
        Format::Glb => write_glb(stage, out).map(|left_out| warnings.extend(left_out)),
        Format::Png => picture.iter().try_for_each(|picture| picture.write_png(out)),
    })?)
}

fn write_summary(dresser: &Dresser, out: &mut dyn Write) -> io::Result<()> {
    let Totals { rooms, furniture, hosts, exteriors, placements, plants, refused } = dresser.totals();
    let outdoors: usize = dresser.exteriors().map(|exterior| exterior.placements().count()).sum();
    if rooms > 0 || exteriors == 0 {
        let indoors = counted(placements - outdoors, "placement");
        writeln!(out, "{}, {} of furniture", counted(rooms, "room"), counted(furniture, "piece"))?;
        writeln!(out, "{indoors} on {}, {refused} refused", counted(hosts, "host"))?;
    }
    if exteriors > 0 {
        let buildings = dresser.exteriors().filter(|exterior| exterior.is_building()).count();
        let owners = [counted(buildings, "building"), counted(exteriors - buildings, "object")].join(" and ");
        writeln!(out, "{} outdoors, for {owners}", counted(outdoors, "placement"))?;
    }
    if plants > 0 {
        writeln!(out, "{}", counted(plants, "plant"))?;
    }
    writeln!(out, "hash {:016x}", dresser.hash())
}
