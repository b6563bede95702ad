//! The timed parts of the benchmark, and the ratios that come of them.

use crate::compilers::{CHECK, ESSL, OPTIMIZED, PLAIN, SCAN};
use crate::inputs::Input;
use crate::peers::{PEERS, Peers};
use crate::speed::Race;
use crate::{
    Arguments, Outcome, Part, chart, editor, heap, npm, process, projects, scaling, spirv_opt,
};

/// A title, and how many times as fast as its peer Chamfer is.
pub type Ratio = (String, f64);

pub fn run(arguments: &Arguments, inputs: &[Input], largest: &Input) -> Outcome {
    if let Some(peers) = PEERS {
        peers.start()?;
    }
    let mut ratios = races(arguments, inputs)?;
    if let Some(node) = &arguments.node
        && arguments.wants(Part::Npm)
    {
        let ratio = npm::compare(node, required_peers()?.angle, inputs, arguments.rounds)?;
        ratios.push(("To ESSL, from npm in Node".into(), ratio));
    }
    if arguments.wants(Part::Heap) {
        let mut compilers = vec![PLAIN, OPTIMIZED, ESSL];
        compilers.extend(PEERS.map(|peers| peers.angle));
        heap::compare(largest, &compilers);
    }
    if arguments.wants(Part::Scaling) {
        scaling::run(largest.text.len(), arguments.rounds)?;
    }
    if let Some(chamfer) = &arguments.chamfer {
        if arguments.wants(Part::Process) {
            process::compare(chamfer, required_peers()?.glslang, inputs)?;
        }
        if arguments.wants(Part::Editor) {
            editor::edit_alone(chamfer, largest)?;
        }
        if arguments.wants(Part::EditorProjects) && !arguments.projects.is_empty() {
            editor::projects::edit_each(chamfer, &arguments.projects)?;
        }
        if arguments.wants(Part::EditorGrowth) {
            editor::growth::run(chamfer, arguments.rounds)?;
        }
        if arguments.wants(Part::EditorShapes) {
            editor::shapes::run(chamfer, arguments.rounds)?;
        }
        if arguments.wants(Part::Projects) && !arguments.projects.is_empty() {
            projects::time_each(chamfer, &arguments.projects, arguments.rounds)?;
        }
        if arguments.wants(Part::ProjectGrowth) {
            projects::grow(chamfer, arguments.rounds)?;
        }
    }
    if !ratios.is_empty() {
        println!("\ntimes as fast");
    }
    for (title, ratio) in &ratios {
        println!("  {title:<34}{ratio:>8.1}");
    }
    if let Some(path) = &arguments.chart {
        required_peers()?;
        std::fs::write(path, chart::draw(&ratios))?;
    }
    Ok(())
}

fn required_peers() -> Outcome<Peers> {
    Ok(PEERS.ok_or("that comparison needs the feature `peers`")?)
}

/// Runs the compilers in turns over each set of shaders.
fn races(arguments: &Arguments, inputs: &[Input]) -> Outcome<Vec<Ratio>> {
    let rounds = arguments.rounds;
    let mut ratios = Vec::new();
    for (title, set) in arguments.other_sets(inputs)? {
        let mut compilers = vec![ESSL];
        compilers.extend(PEERS.map(|peers| peers.angle));
        let race = Race::run(&title, &compilers, set, rounds)?;
        if let Some(peers) = PEERS {
            ratios.push((format!("To ESSL, {title}"), race.ratio(ESSL, peers.angle)));
        }
    }
    if arguments.wants(Part::All) {
        let mut compilers = vec![SCAN, PLAIN, OPTIMIZED, ESSL, CHECK];
        if let Some(peers) = PEERS {
            compilers.extend([peers.angle, peers.angle_check]);
        }
        let race = Race::run("all shaders", &compilers, inputs.to_vec(), rounds)?;
        if let Some(peers) = PEERS {
            peers.compare_with_stand_in(&race.inputs);
            let to_spirv = race.ratio(PLAIN, peers.angle);
            ratios.insert(0, ("To ESSL".into(), race.ratio(ESSL, peers.angle)));
            ratios.push(("To SPIR-V, beside ANGLE to ESSL".into(), to_spirv));
            ratios.push(("Check only".into(), race.ratio(CHECK, peers.angle_check)));
        }
        if let Some(program) = &arguments.spirv_opt {
            let added = race.time(OPTIMIZED).saturating_sub(race.time(PLAIN));
            spirv_opt::compare(program, &race.inputs, added)?;
        }
    }
    if let Some(peers) = PEERS
        && arguments.wants(Part::Glslang)
    {
        let race = Race::run("beside glslang", &[CHECK, peers.glslang], inputs.to_vec(), rounds)?;
        ratios.push(("Check only, beside glslang".into(), race.ratio(CHECK, peers.glslang)));
    }
    Ok(ratios)
}
