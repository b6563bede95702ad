//! Warns where a shader needs more than every WebGL device has.

use crate::diagnostic::{Code, Report};
use crate::interface::Checked;
use crate::lang::Version;
use crate::source::Stage::{self, Fragment, Vertex};
use crate::tree::{Storage, Variable};

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// By the specification's packing algorithm.
    Packed,
    Locations,
    Samplers,
    Blocks,
}

/// The stage and storage of the variables to count, how to count them, the message's word for that,
/// and the least that a device has under WebGL 1 and WebGL 2.
#[rustfmt::skip]
const GUARANTEES: [(Stage, Storage, Measure, &str, [u32; 2]); 10] = [
    (Vertex, Storage::Input, Measure::Locations, "attribute locations", [8, 16]),
    (Vertex, Storage::Uniform, Measure::Packed, "uniform vectors", [128, 256]),
    (Vertex, Storage::Uniform, Measure::Samplers, "samplers", [0, 16]),
    (Vertex, Storage::Block, Measure::Blocks, "uniform blocks", [0, 12]),
    (Vertex, Storage::Output, Measure::Packed, "varying vectors", [8, 16]),
    (Fragment, Storage::Input, Measure::Packed, "varying vectors", [8, 15]),
    (Fragment, Storage::Uniform, Measure::Packed, "uniform vectors", [16, 224]),
    (Fragment, Storage::Uniform, Measure::Samplers, "samplers", [8, 16]),
    (Fragment, Storage::Block, Measure::Blocks, "uniform blocks", [0, 12]),
    (Fragment, Storage::Output, Measure::Locations, "draw buffers", [1, 4]),
];

pub(super) fn check(shader: &Checked, warn: &mut dyn FnMut(Report)) {
    let Checked { tree, analysis, .. } = shader;
    let is_webgl2 = tree.spec.takes(Version::Essl300);
    for (stage, storage, measure, what, [webgl1, webgl2]) in GUARANTEES {
        if stage != tree.stage {
            continue;
        }
        let (api, least) = if is_webgl2 { ("WebGL 2", webgl2) } else { ("WebGL 1", webgl1) };
        let size = |variable: &Variable| {
            let contents = tree.types.contents(variable.ty);
            u64::from(match measure {
                // Whether a sampler takes a vector is up to the device.
                Measure::Packed if contents.opaques > 0 => 0,
                Measure::Packed | Measure::Locations => contents.vectors,
                Measure::Samplers => contents.opaques,
                Measure::Blocks => tree.types.as_array(variable.ty).map_or(1, |(_, length)| length),
            })
        };
        let active = tree.global_variables().filter(|&(id, _)| analysis.usage.is_active(id));
        let counted = active
            .map(|(_, variable)| variable)
            .filter(|variable| variable.storage == storage && size(variable) > 0);
        let fits = match measure {
            Measure::Packed => shader.fit(counted.clone().map(|variable| variable.ty), least),
            _ => counted.clone().map(size).sum::<u64>() <= least.into(),
        };
        if !fits && let Some(largest) = counted.max_by_key(|variable| size(variable)) {
            let message = format!("{api} guarantees a {stage} shader only {least} {what}");
            let report = Report::warning(Code::BEYOND_GUARANTEE, largest.span, message);
            warn(report.label("the largest of them"));
        }
    }
}
