//! Joins a producer's outputs to its consumer's inputs (OpenGL 4.6, section 7.4.1).
//!
//! An input that states a location meets the output there. Any other meets the output of its name
//! that states none.

use super::builtins::{self, is_written};
use super::{Pipeline, limits, port_blocks};
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::layout::{self, Capture};
use crate::interface::link::matching::{Difference, Matcher, Precisions, compare_by};
use crate::interface::link::missing_varying::Spares;
use crate::interface::link::varyings::{self, Passed, Slots, mismatch};
use crate::interface::{Checked, Declared};
use crate::lang::{Feature, Interpolation, Rate, Sampling};
use crate::source::{Map, Set, Stage};
use crate::tree::Storage;

/// Each colour of a front face, and the colour that a back face has in its place.
const TWO_SIDED: [(&str, &str); 2] =
    [("gl_FrontColor", "gl_BackColor"), ("gl_FrontSecondaryColor", "gl_BackSecondaryColor")];

/// The slots mean nothing if `sink` has errors afterwards.
pub(in crate::interface::link) fn link<'a>(
    pipeline: Pipeline<'a>,
    [producer, consumer]: [&'a Checked; 2],
    captures: &[Capture],
    sink: &mut Sink,
) -> Slots {
    let mut passed = Joiner::new(pipeline, producer, consumer).match_inputs(sink);
    if let Err(report) = builtins::check_per_vertex(producer, consumer) {
        sink.push(report);
    }
    if producer.stage() == Stage::Vertex && producer.tree.version.is_essl() {
        varyings::check_derived_invariance(producer, consumer, sink);
    }

    // The invocations of a patch read each other's outputs, so those are never plain globals.
    let shares_outputs = producer.stage().facts().has_arrayed_outputs;
    let captured: Set<_> = captures.iter().map(|capture| capture.variable).collect();
    let has_room: Set<_> = passed.iter().map(|varying| varying.output.id).collect();
    for output in producer.declared(Storage::Output) {
        let needs_room = captured.contains(&output.id) || shares_outputs && output.is_active();
        if needs_room && !has_room.contains(&output.id) {
            passed.push(Passed { output, input: None });
        }
    }

    let outputs: Vec<_> = passed.iter().map(|varying| varying.output).collect();
    if let Err(report) = limits::check_varyings(producer, &outputs) {
        sink.push(report);
        return Slots::default();
    }
    let declarations: Vec<_> = passed.iter().map(|varying| varying.declaration()).collect();
    let places = layout::locate_native_varyings(&declarations, &[producer, consumer]);
    Slots::at(places, &passed, captures)
}

/// What an input finds its output by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Name(&'a str),
    Place { location: u32, component: u8 },
}

impl<'a> Key<'a> {
    fn of(varying: Declared<'a>) -> Self {
        Self::place_of(varying).unwrap_or(Self::Name(varying.name()))
    }

    pub fn place_of(varying: Declared<'_>) -> Option<Self> {
        let component = varying.decorations().component.unwrap_or(0);
        varying.variable.location.map(|location| Self::Place { location, component })
    }
}

struct Joiner<'a> {
    pipeline: Pipeline<'a>,
    producer: &'a Checked,
    consumer: &'a Checked,
    outputs: Map<Key<'a>, Declared<'a>>,
    matcher: Matcher<'a>,
    /// Made for the first input that finds no output.
    spares: Option<Spares<'a>>,
}

impl<'a> Joiner<'a> {
    fn new(pipeline: Pipeline<'a>, producer: &'a Checked, consumer: &'a Checked) -> Self {
        let outputs = producer.declared(Storage::Output).map(|output| (Key::of(output), output));
        let matcher = Matcher::new(producer, consumer).with_any_struct_names();
        Self { pipeline, producer, consumer, outputs: outputs.collect(), matcher, spares: None }
    }

    /// Gives the varyings that code which can run reads.
    fn match_inputs(mut self, sink: &mut Sink) -> Vec<Passed<'a>> {
        let consumer = self.consumer;
        let reported = port_blocks::check(self.producer, consumer, sink);
        let mut passed = Vec::new();
        for input in consumer.declared(Storage::Input) {
            if sink.is_full() {
                break;
            }
            let block = input.port_block().map(|block| &consumer.tree.names[block.name]);
            if block.is_some_and(|name| reported.contains(name)) {
                continue;
            }
            let output = self.outputs.get(&Key::of(input)).copied();
            let verdict = match output {
                _ if input.decorations().is_fixed_function => self.check_fixed_function(input),
                Some(output) => self.check_pair(output, input),
                None if input.variable.used => Err(self.missing(input)),
                None => Ok(()),
            };
            match (verdict, output) {
                (Err(report), _) => sink.push(report),
                (Ok(()), Some(output)) if input.is_active() => {
                    passed.push(Passed { output, input: Some(input) });
                }
                (Ok(()), _) => {}
            }
        }
        passed
    }

    fn check_pair(&mut self, output: Declared<'a>, input: Declared<'a>) -> Result<(), Report> {
        let pair = [output, input];
        self.compare(pair).map_err(|difference| mismatch(difference, pair))?;
        let name = output.name();
        let stream = output.decorations().stream;
        let (code, message) = if stream != 0 && input.is_active() {
            (
                Code::VERTEX_STREAM,
                format!("`{name}` is on stream {stream}, but only stream 0 is drawn"),
            )
        } else if input.is_active()
            && !is_written(output)
            && self.pipeline.is_held_to(Feature::WrittenVaryings)
        {
            (Code::MISSING_WRITE, format!("the {} shader never writes `{name}`", output.stage()))
        } else {
            return Ok(());
        };
        Err(output.error(code, message).related_in(
            input.stage(),
            input.variable.span,
            "it is read as this",
        ))
    }

    fn compare(&mut self, pair: [Declared<'_>; 2]) -> Result<(), Difference> {
        compare_by("rate", pair, |varying| match varying.decorations().rate {
            Rate::PerPatch => "`patch`",
            Rate::Own | Rate::PerVertex => "not `patch`",
        })?;
        self.matcher.compare(pair, Precisions::MayDiffer)?;
        self.compare_interpolation(pair)?;
        // The pragma makes an output invariant without asking the same of the input.
        let [output, input] = pair;
        if self.pipeline.is_held_to(Feature::InvarianceMatches)
            && output.variable.invariant != input.variable.invariant
        {
            varyings::compare_invariance(pair)?;
        }
        Ok(())
    }

    fn compare_interpolation(&self, pair: [Declared<'_>; 2]) -> Result<(), Difference> {
        if self.pipeline.is_held_to(Feature::InterpolationMatches) {
            varyings::compare_interpolation(pair)?;
        }
        if self.pipeline.is_held_to(Feature::StatedSmoothMatches)
            && pair[0].variable.interpolation == Interpolation::Smooth
        {
            compare_by("interpolation", pair, |varying| {
                if varying.decorations().states_smooth { "`smooth`" } else { "no qualifier" }
            })?;
        }
        if self.pipeline.is_held_to(Feature::SampleMatches) {
            compare_by("sampling", pair, |varying| match varying.variable.sampling {
                Sampling::Sample => "`sample`",
                Sampling::Center | Sampling::Centroid => "not `sample`",
            })?;
        }
        Ok(())
    }

    /// Such an input needs no output. A colour is interpolated as each side's that is written
    /// (GLSL 1.30, section 4.3.7).
    fn check_fixed_function(&self, input: Declared<'a>) -> Result<(), Report> {
        let sides = TWO_SIDED.into_iter().find(|&(front, _)| front == input.name());
        let Some((front, back)) = sides else { return Ok(()) };
        if !input.variable.used || !input.stage().facts().follows_rasterizer {
            return Ok(());
        }
        for side in [front, back] {
            let written = self.outputs.get(&Key::Name(side)).filter(|&&output| is_written(output));
            if let Some(&output) = written {
                let pair = [output, input];
                self.compare_interpolation(pair)
                    .map_err(|difference| mismatch(difference, pair))?;
            }
        }
        Ok(())
    }

    fn missing(&mut self, input: Declared<'a>) -> Report {
        let stage = self.producer.stage();
        let name = input.name();
        let namesake = self.producer.declared(Storage::Output).find(|output| output.name() == name);
        let message = match (Key::of(input), namesake) {
            (Key::Name(_), None) => {
                let spares =
                    self.spares.get_or_insert_with(|| Spares::new(self.producer, self.consumer));
                return spares.report_missing(input);
            }
            (Key::Name(_), Some(_)) => {
                format!("`{name}` has a location in the {stage} shader, but none here")
            }
            (Key::Place { location, component: 0 }, _) => {
                format!("no output of the {stage} shader starts at location {location}")
            }
            (Key::Place { location, component }, _) => format!(
                "no output of the {stage} shader starts at component {component} of location {location}"
            ),
        };
        let report = input.error(Code::MISSING_VARYING, message);
        match namesake {
            Some(output) => report
                .related_in(stage, output.variable.span, "the output of that name")
                .help("state the same location in both declarations, or in neither"),
            None => report,
        }
    }
}
