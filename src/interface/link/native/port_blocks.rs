//! Whether two stages give a block of varyings the same members (GLSL 4.60, section 4.3.9).
//!
//! Each member is a variable, so their types and qualifiers are compared with those of other varyings.
//! As those do, a block meets its partner by location if it has one, and else by name.

use super::varyings::Key;
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::link::matching::{Difference, compare_texts};
use crate::interface::{Checked, Declared};
use crate::lang::{PortBlock, Rate};
use crate::source::{Map, Set};
use crate::tree::Storage;

struct Members<'a> {
    name: &'a str,
    block: &'a PortBlock,
    /// In order. There is at least one.
    variables: Vec<Declared<'a>>,
}

impl<'a> Members<'a> {
    fn key(&self) -> Key<'a> {
        Key::place_of(self.variables[0]).unwrap_or(Key::Name(self.name))
    }
}

/// Gives the names of the consumer's blocks that have been reported, whose members need no more said.
pub(super) fn check<'a>(
    producer: &'a Checked,
    consumer: &'a Checked,
    sink: &mut Sink,
) -> Set<&'a str> {
    let outputs = blocks(producer, Storage::Output);
    let outputs: Map<_, _> = outputs.iter().map(|output| (output.key(), output)).collect();
    let mut reported = Set::default();
    for input in blocks(consumer, Storage::Input) {
        let is_needed =
            |member: &Declared<'_>| member.variable.used && member.variable.location.is_none();
        let report = match outputs.get(&input.key()) {
            Some(output) => compare([output, &input]).err().map(|difference| {
                let stages = [producer.stage(), consumer.stage()];
                difference.report_on(Code::VARYING_MISMATCH, "block", input.name, stages)
            }),
            // Members that have locations are matched by those.
            None => {
                input.variables.iter().any(is_needed).then(|| missing(producer, consumer, &input))
            }
        };
        if let Some(report) = report {
            sink.push(report);
            reported.insert(input.name);
        }
    }
    reported
}

fn blocks(shader: &Checked, storage: Storage) -> Vec<Members<'_>> {
    let mut blocks: Vec<Members<'_>> = Vec::new();
    for member in shader.declared(storage) {
        let Some(block) = member.port_block() else { continue };
        let name = &shader.tree.names[block.name];
        match blocks.last_mut() {
            Some(last) if last.name == name => last.variables.push(member),
            _ => blocks.push(Members { name, block, variables: vec![member] }),
        }
    }
    blocks
}

fn compare(pair: [&Members<'_>; 2]) -> Result<(), Difference> {
    let of_blocks =
        |describe: fn(&Members<'_>) -> String| pair.map(|side| (side.block.span, describe(side)));
    compare_texts("number of members", of_blocks(|side| side.variables.len().to_string()))?;
    compare_texts("array size", of_blocks(array_sizes))?;
    for (&output, &input) in pair[0].variables.iter().zip(&pair[1].variables) {
        let of_members = |describe: fn(Declared<'_>) -> String| {
            [output, input].map(|member| (member.variable.span, describe(member)))
        };
        compare_texts(
            "members",
            of_members(|member| format!("`{}`", &member.tree().names[member.variable.name])),
        )?;
        compare_texts("locations", of_members(place))?;
    }
    Ok(())
}

/// The block's own arrays, but for the one with an element for each vertex.
fn array_sizes(members: &Members<'_>) -> String {
    let first = members.variables[0];
    let lengths =
        first.tree().types.lengths(first.variable.ty).take(members.block.dimensions.into());
    let per_vertex = usize::from(first.decorations().rate == Rate::PerVertex);
    let sizes: String =
        lengths.skip(per_vertex).map(|length| format!("[{}]", length.count())).collect();
    if sizes.is_empty() { "no array".into() } else { format!("`{sizes}`") }
}

fn place(member: Declared<'_>) -> String {
    match (member.variable.location, member.decorations().component.unwrap_or(0)) {
        (None, _) => "no location".into(),
        (Some(location), 0) => format!("location {location}"),
        (Some(location), component) => format!("component {component} of location {location}"),
    }
}

fn missing(producer: &Checked, consumer: &Checked, input: &Members<'_>) -> Report {
    let stage = producer.stage();
    let message = format!("the {stage} shader has no output block `{}`", input.name);
    Report::error(Code::MISSING_VARYING, input.block.span, message)
        .in_stage(consumer.stage())
        .related_in(stage, producer.main_span(), "declare it before this")
        .help("blocks are matched by the name before `{`, and not by the one after `}`")
}
