//! The rules on built-in inputs and outputs, and on vertex streams.

use std::collections::BTreeSet;

use crate::diagnostic::{Code, Report};
use crate::interface::{Checked, Declared};
use crate::lang::{Bits, Builtin, BuiltinVariable, Primitive, Rate, words};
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

/// Only points may go to a stream other than 0 (GLSL 4.60, section 8.13).
pub(super) fn check_streams(shader: &Checked) -> Result<(), Report> {
    let output_primitive = shader.tree.modes.output_primitive;
    if output_primitive.is_none_or(|primitive| primitive == Primitive::Points) {
        return Ok(());
    }
    for call in shader.builtin_calls() {
        if let (Builtin::EmitVertex | Builtin::EndPrimitive, &[stream]) =
            (call.function, call.arguments)
            && shader.tree.value(stream).is_some_and(|value| value != [Bits::ZERO])
        {
            let message = "a shader that uses a stream other than 0 must give `points`";
            return Err(
                Report::error(Code::VERTEX_STREAM, call.span, message).in_stage(shader.stage())
            );
        }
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
    let is_member = |port: &Declared<'_>| {
        let is_in_block = storage == Storage::Output || port.decorations().rate == Rate::PerVertex;
        is_in_block && words::variable(port.variable.name).is_some_and(|row| row.is_per_vertex)
    };
    shader.declared_or_builtin(storage).filter(is_member).collect()
}

fn names<'a>(members: &[Declared<'a>]) -> BTreeSet<&'a str> {
    members.iter().map(|member| member.name()).collect()
}
