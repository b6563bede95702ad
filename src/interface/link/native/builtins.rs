//! The rules on built-in inputs and outputs, and on vertex streams.

use std::collections::BTreeSet;

use crate::diagnostic::{Code, Report};
use crate::interface::{Checked, Declared};
use crate::lang::{Builtin, BuiltinVariable, Primitive, Rate};
use crate::source::Stage;
use crate::tree::Storage;

/// GLSL 1.30, section 7.1.
pub(super) fn check_position_is_written(shader: &Checked) -> Result<(), Report> {
    let position = shader.builtin(BuiltinVariable::Position);
    if shader.stage() != Stage::Vertex || position.is_some_and(is_written) {
        return Ok(());
    }
    let message = "the vertex shader never writes `gl_Position`";
    let report = Report::error(Code::MISSING_WRITE, shader.main_span(), message);
    Err(report.in_stage(Stage::Vertex).help("it may be left out from `#version 140` on"))
}

pub(super) fn is_written(output: Declared<'_>) -> bool {
    output.variable.writes > 0
}

/// A shader clips in the old way or in the new (GLSL 4.60, section 7.1.7).
pub(super) fn check_clipping(shader: &Checked) -> Result<(), Report> {
    let written = shader.declared_or_builtin(Storage::Output).filter(|&output| is_written(output));
    let is_distance = |output: &Declared<'_>| {
        use BuiltinVariable::{ClipDistance, CullDistance};
        matches!(output.variable.builtin, Some(ClipDistance | CullDistance))
    };
    if let Some(vertex) = written.clone().find(|output| output.name() == "gl_ClipVertex")
        && let Some(distances) = written.clone().find(is_distance)
    {
        let message =
            format!("a shader cannot write both `gl_ClipVertex` and `{}`", distances.name());
        let report = distances.error(Code::PLACE_CONFLICT, message);
        return Err(report.related(vertex.variable.span, "the other one"));
    }
    Ok(())
}

/// GLSL 4.60, section 8.13.
pub(super) fn check_streams(shader: &Checked) -> Result<(), Report> {
    if shader.stage() != Stage::Geometry {
        return Ok(());
    }
    let most = shader.limits.native.max_vertex_streams;
    for call in shader.builtin_calls() {
        let (Builtin::EmitVertex | Builtin::EndPrimitive, &[stream]) =
            (call.function, call.arguments)
        else {
            continue;
        };
        let Some(&[stream]) = shader.tree.value(stream) else { continue };
        let message = if stream.as_u32() >= most {
            format!("there is no stream {}: the device has {most}, from 0 up", stream.as_i32())
        } else if stream.as_u32() > 0
            && shader.tree.modes.output_primitive != Some(Primitive::Points)
        {
            "a shader with a stream other than 0 must give `points`".to_owned()
        } else {
            continue;
        };
        return Err(
            Report::error(Code::VERTEX_STREAM, call.span, message).in_stage(Stage::Geometry)
        );
    }
    Ok(())
}

/// If one stage declares `gl_PerVertex` again, the other must do so alike, unless it has no use for
/// the block (GLSL 4.60, section 7.1).
pub(super) fn check_per_vertex(producer: &Checked, consumer: &Checked) -> Result<(), Report> {
    let gives_again = producer.tree.modes.redeclares_vertex_outputs;
    let takes_again = consumer.tree.modes.redeclares_vertex_inputs;
    let outputs = per_vertex_members(producer, Storage::Output);
    let inputs = per_vertex_members(consumer, Storage::Input);
    let (Some(&output), Some(&input)) = (outputs.first(), inputs.first()) else { return Ok(()) };
    let fault = match (gives_again, takes_again) {
        (false, false) => return Ok(()),
        (true, true) if names(&outputs) == names(&inputs) => return Ok(()),
        (true, true) => "the shaders give `gl_PerVertex` different members",
        _ => "one shader declares `gl_PerVertex` again, and the other does not",
    };
    Err(input
        .error(Code::VARYING_MISMATCH, fault)
        .related_in(producer.stage(), output.variable.span, "a member in the stage before")
        .help("declare the block with the same members in both"))
}

/// Those that the shader names or declares again.
fn per_vertex_members(shader: &Checked, storage: Storage) -> Vec<Declared<'_>> {
    use BuiltinVariable::{ClipDistance, CullDistance, PointSize, Position};
    let is_member = |port: &Declared<'_>| {
        let decorations = port.decorations();
        let is_in_block = storage == Storage::Output || decorations.rate == Rate::PerVertex;
        let builtin = port.variable.builtin;
        let is_listed = matches!(builtin, Some(Position | PointSize | ClipDistance | CullDistance));
        is_in_block && (is_listed || decorations.is_fixed_function)
    };
    shader.declared_or_builtin(storage).filter(is_member).collect()
}

fn names<'a>(members: &[Declared<'a>]) -> BTreeSet<&'a str> {
    members.iter().map(|member| member.name()).collect()
}
