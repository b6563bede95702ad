//! The device's limits on varyings, and on the resources that only the native specs have.

use crate::diagnostic::{Report, Sink};
use crate::interface::link::limits::{Counted, check_allowances, check_total};
use crate::interface::{COMPONENTS, Checked, Declared};
use crate::lang::Rate;
use crate::source::{Set, Stage};
use crate::tree::{Role, Storage};

const COUNTED: [Counted; 4] = [
    Counted {
        plural: "uniform components",
        storage: Storage::Uniform,
        taken_by: |uniform| if uniform.is_active() { components(uniform) } else { 0 },
        allowed: |allowance| allowance.uniform_vectors.saturating_mul(COMPONENTS.into()),
    },
    Counted {
        plural: "images",
        storage: Storage::Uniform,
        taken_by: images,
        allowed: |allowance| allowance.images,
    },
    Counted {
        plural: "atomic counters",
        storage: Storage::Uniform,
        taken_by: |uniform| if is_active_counter(uniform) { uniform.elements() } else { 0 },
        allowed: |allowance| allowance.counters,
    },
    Counted {
        plural: "storage blocks",
        storage: Storage::Buffer,
        taken_by: |block| block.elements(),
        allowed: |allowance| allowance.storage_blocks,
    },
];

/// A `double` takes two.
fn components(declared: Declared<'_>) -> u32 {
    declared.contents().words
}

fn images(uniform: Declared<'_>) -> u32 {
    if uniform.is_active() { uniform.contents().images } else { 0 }
}

fn is_active_counter(uniform: Declared<'_>) -> bool {
    uniform.is_active() && uniform.is_counter()
}

/// The limits are those of the first shader.
pub(super) fn check_resources(shaders: &[&Checked], sink: &mut Sink) {
    let counts = COUNTED.iter().map(|counted| counted.check_program(shaders));
    let results = counts.chain([check_counter_buffers(shaders), check_written_resources(shaders)]);
    for report in results.filter_map(Result::err) {
        sink.push(report);
    }
}

fn check_counter_buffers(shaders: &[&Checked]) -> Result<(), Report> {
    check_allowances(shaders, |allowance| allowance.counter_buffers, "counter buffers", buffers)
}

/// The first counter of each buffer, which stands for it.
fn buffers(shader: &Checked) -> impl Iterator<Item = (Declared<'_>, u32)> + Clone {
    let mut bindings = Set::default();
    let counters = shader.declared(Storage::Uniform).filter(|&uniform| is_active_counter(uniform));
    counters
        .filter(move |counter| bindings.insert(counter.decorations().binding.unwrap_or(0)))
        .map(|counter| (counter, 1))
}

fn check_written_resources(shaders: &[&Checked]) -> Result<(), Report> {
    let mut taken = Vec::new();
    for shader in shaders {
        taken.extend(shader.declared(Storage::Uniform).map(|uniform| (uniform, images(uniform))));
        let others =
            shader.declared(Storage::Buffer).chain(shader.declared_as(Role::FragmentOutput));
        taken.extend(others.map(|other| (other, other.elements())));
    }
    let most = shaders[0].limits.native.max_combined_shader_output_resources;
    let plural = "images, storage blocks and colours";
    check_total(taken.into_iter(), most, format_args!("program"), plural)
}

/// Whether these inputs or outputs of `shader` fit between two stages. Those of the compatibility
/// profile have room of their own.
pub(super) fn check_varyings(shader: &Checked, varyings: &[Declared<'_>]) -> Result<(), Report> {
    let limits = &shader.limits;
    let most = (limits.max_varying_vectors * u32::from(COMPONENTS))
        .min(limits.max_vertex_output_components)
        .min(limits.max_fragment_input_components);
    let rows = [
        (false, most, "components of varyings"),
        (true, limits.native.max_tess_patch_components, "components of `patch` varyings"),
    ];
    for (of_patch, most, plural) in rows {
        let counted = varyings.iter().copied().filter(|varying| {
            let decorations = varying.decorations();
            !decorations.is_fixed_function && (decorations.rate == Rate::PerPatch) == of_patch
        });
        let taken = counted.map(|varying| (varying, components(varying)));
        check_total(taken, most, format_args!("{} shader", shader.stage()), plural)?;
    }
    Ok(())
}

/// Whether the inputs that a consumer names would fit, with a producer that adds nothing to them.
pub(in crate::interface::link) fn check_inputs_fit(consumer: &Checked) -> Result<(), Report> {
    let inputs = consumer.declared(Storage::Input).filter(|input| input.is_active());
    check_varyings(consumer, &inputs.collect::<Vec<_>>())
}

/// The limit on all that one patch, or one invocation of a geometry shader, gives.
pub(super) fn check_total_outputs(shader: &Checked) -> Result<(), Report> {
    let most = match shader.stage() {
        Stage::TessControl => shader.limits.native.max_tess_control_total_output_components,
        Stage::Geometry => shader.limits.native.max_geometry_total_output_components,
        _ => return Ok(()),
    };
    let vertices = shader.tree.modes.output_vertices.unwrap_or(1);
    let outputs = shader.declared_or_builtin(Storage::Output);
    let counted =
        outputs.filter(|output| output.is_active() && !output.decorations().is_fixed_function);
    let taken = counted.map(|output| {
        let copies = if output.decorations().rate == Rate::PerPatch { 1 } else { vertices };
        (output, components(output).saturating_mul(copies))
    });
    let owner = format_args!("{} shader", shader.stage());
    check_total(taken, most, owner, "components for the outputs of all its vertices")
}
