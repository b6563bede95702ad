//! The rules that ANGLE's resources and switches add for a shader that is otherwise valid.

use super::compile_options::ShCompileOptions;
use super::resources::ShBuiltInResources;
use crate::api::Target;
use crate::diagnostic::{Code, Diagnostics, Report, Sink};
use crate::emit::glsl::GlslVersion;
use crate::interface::Checked;
use crate::lang::{Feature, MemoryLayout};
use crate::options::Options;
use crate::source::Stage;
use crate::tree::{Storage, Tree};
use crate::validate::appendix_a;

const LARGEST_MATRIX_BYTES: u32 = 64;

/// Whether ANGLE would list the variables, without which it neither maps nor packs any. On the
/// desktop it needs them to flatten `#pragma STDGL invariant(all)`, as it always does from 1.30.
pub(super) fn collects_variables(target: Target, switches: ShCompileOptions) -> bool {
    switches.variables
        || match target {
            Target::Glsl(GlslVersion::Compatibility) => switches.flattenPragmaSTDGLInvariantAll,
            Target::Glsl(_) => true,
            _ => false,
        }
}

pub(super) fn run(
    shader: &Checked,
    target: Target,
    resources: &ShBuiltInResources,
    switches: ShCompileOptions,
) -> Result<(), Diagnostics> {
    let Checked { tree, file, .. } = shader;
    let mut sink = Sink::new(Options::DEFAULT_MAX_DIAGNOSTICS);
    if switches.validateLoopIndexing && !tree.has(Feature::AppendixA) {
        appendix_a::check(tree, &mut sink);
    }
    if tree.spec.is_webgl()
        && let Err(report) = check_sizes(tree, resources)
    {
        sink.push(report);
    }
    if switches.validatePerStageMaxUniformBlocks
        && let Err(report) = shader.check_block_count(most_blocks(tree.stage, resources))
    {
        sink.push(report);
    }
    if switches.enforcePackingRestrictions
        && collects_variables(target, switches)
        && let Err(report) = shader.check_uniform_packing()
    {
        sink.push(report);
    }
    if sink.has_errors() { Err(sink.finish(&[(file, &tree.names)])) } else { Ok(()) }
}

fn most_blocks(stage: Stage, resources: &ShBuiltInResources) -> u32 {
    let most = match stage {
        Stage::Fragment => resources.MaxFragmentUniformBlocks,
        _ => resources.MaxVertexUniformBlocks,
    };
    // As in ANGLE, a negative one wraps around to no limit.
    most.cast_unsigned()
}

/// ANGLE gives every variable the size that it would have in a `std140` block. A limit of zero is none.
fn check_sizes(tree: &Tree, resources: &ShBuiltInResources) -> Result<(), Report> {
    let exceeds = |bytes: u64, limit: usize| limit != 0 && bytes > limit as u64;
    let std140 = MemoryLayout::std140(&tree.types);
    // Nearly every shader is within the limits even if each variable is of its largest type.
    let sizes = tree.types.compounds().map(|ty| std140.size(ty, false));
    let largest = u64::from(sizes.fold(LARGEST_MATRIX_BYTES, u32::max));
    if !exceeds(largest, resources.MaxVariableSizeInBytes)
        && !exceeds(largest * tree.variables.len() as u64, resources.MaxPrivateVariableSizeInBytes)
    {
        return Ok(());
    }

    let mut private_bytes = 0;
    for (_, variable) in tree.variables.iter() {
        if variable.builtin.is_some() || matches!(variable.storage, Storage::Parameter(_)) {
            continue;
        }
        let bytes = u64::from(std140.size(variable.ty, false));
        if matches!(variable.storage, Storage::Const | Storage::Global | Storage::Local) {
            private_bytes += bytes;
        }
        let message = if exceeds(bytes, resources.MaxVariableSizeInBytes) {
            format!("this variable takes more than {} bytes", resources.MaxVariableSizeInBytes)
        } else if exceeds(private_bytes, resources.MaxPrivateVariableSizeInBytes) {
            let most = resources.MaxPrivateVariableSizeInBytes;
            format!("this brings the shader's own variables to more than {most} bytes")
        } else {
            continue;
        };
        return Err(Report::error(Code::TOO_LARGE, variable.span, message));
    }
    Ok(())
}
