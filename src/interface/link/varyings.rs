//! The varyings between a producer and its consumer: whether the two agree, and whether they fit.

use super::matching::{Difference, Matcher, Precisions, compare_by};
use super::missing_varying::Spares;
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::layout::{self, Capture, Slot};
use crate::interface::packing::{Piece, pack};
use crate::interface::{COMPONENTS, Checked, Declared};
use crate::lang::{BuiltinVariable, Feature, Interpolation};
use crate::source::{Map, Set};
use crate::tree::Storage;

/// A built-in input that the rasteriser works out from a built-in output.
struct Derived {
    input: BuiltinVariable,
    output: BuiltinVariable,
    /// The producer may never name the output, and then has no spelling of it.
    output_name: &'static str,
}

/// Each input can be invariant only if its output is (ESSL 1.00, section 4.6.4).
const DERIVED: [Derived; 2] = [
    Derived {
        input: BuiltinVariable::FragCoord,
        output: BuiltinVariable::Position,
        output_name: "gl_Position",
    },
    Derived {
        input: BuiltinVariable::PointCoord,
        output: BuiltinVariable::PointSize,
        output_name: "gl_PointSize",
    },
];

/// The built-in varyings that each stage may declare again, with a length of its own choice.
const RESIZABLE: [BuiltinVariable; 2] =
    [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance];

/// The places of the producer's outputs and of the consumer's inputs.
#[derive(Default)]
pub(super) struct Slots {
    pub outputs: Vec<Slot>,
    pub inputs: Vec<Slot>,
}

/// An output that takes room, since the consumer names it or transform feedback captures it.
#[derive(Clone, Copy)]
pub(super) struct Passed<'a> {
    pub output: Declared<'a>,
    pub input: Option<Declared<'a>>,
}

impl<'a> Passed<'a> {
    /// The declaration that says how it is interpolated, and that a report points at.
    pub fn declaration(self) -> Declared<'a> {
        self.input.unwrap_or(self.output)
    }
}

/// The slots mean nothing if `sink` has errors afterwards.
pub(super) fn link(
    producer: &Checked,
    consumer: &Checked,
    captures: &[Capture],
    sink: &mut Sink,
) -> Slots {
    let mut passed = match_inputs(producer, consumer, sink);
    check_derived_invariance(producer, consumer, sink);
    check_resizable(producer, consumer, sink);

    let mut has_room: Set<_> = passed.iter().map(|varying| varying.output.id).collect();
    for capture in captures {
        let output = producer.global(capture.variable);
        if output.variable.builtin.is_none() && has_room.insert(output.id) {
            passed.push(Passed { output, input: None });
        }
    }

    let rows = producer.limits.max_varying_vectors;
    if let Err(report) = check_fit(&counted_varyings(producer, consumer, &passed), rows) {
        sink.push(report);
        return Slots::default();
    }
    let declarations: Vec<_> = passed.iter().map(|varying| varying.declaration()).collect();
    Slots::at(layout::locate_varyings(&declarations, rows), &passed, captures)
}

/// Whether the inputs that a consumer names would fit, with a producer that adds nothing to them.
pub(super) fn check_inputs_fit(consumer: &Checked) -> Result<(), Report> {
    let own = consumer.declared(Storage::Input).filter(|input| input.variable.used);
    let builtins = consumer.builtins_in(Storage::Input).filter(|builtin| builtin.is_active());
    let inputs: Vec<_> = own.chain(builtins).collect();
    check_fit(&inputs, consumer.limits.max_varying_vectors)
}

/// Finds the output for each input that the consumer names. One that it never names needs none.
fn match_inputs<'a>(
    producer: &'a Checked,
    consumer: &'a Checked,
    sink: &mut Sink,
) -> Vec<Passed<'a>> {
    let outputs: Map<_, _> =
        producer.declared(Storage::Output).map(|output| (output.name(), output)).collect();
    let mut matcher = Matcher::new(producer, consumer);
    let mut passed = Vec::new();
    let mut spares = None;
    for input in consumer.declared(Storage::Input).filter(|input| input.variable.used) {
        if sink.is_full() {
            break;
        }
        let Some(&output) = outputs.get(input.name()) else {
            let spares = spares.get_or_insert_with(|| Spares::new(producer, consumer));
            sink.push(spares.report_missing(input));
            continue;
        };
        match compare(&mut matcher, [output, input]) {
            Ok(()) => passed.push(Passed { output, input: Some(input) }),
            Err(difference) => sink.push(mismatch(difference, [output, input])),
        }
    }
    passed
}

fn compare(matcher: &mut Matcher<'_>, pair: [Declared<'_>; 2]) -> Result<(), Difference> {
    matcher.compare(pair, Precisions::MayDiffer)?;
    compare_interpolation(pair)?;
    if pair[0].tree().has(Feature::InvarianceMatches) {
        compare_invariance(pair)?;
    }
    Ok(())
}

pub(super) fn compare_interpolation(pair: [Declared<'_>; 2]) -> Result<(), Difference> {
    compare_by("interpolation", pair, |varying| match varying.variable.interpolation {
        Interpolation::Smooth => "`smooth`",
        Interpolation::Flat => "`flat`",
        Interpolation::NoPerspective => "`noperspective`",
    })
}

pub(super) fn compare_invariance(pair: [Declared<'_>; 2]) -> Result<(), Difference> {
    compare_by("invariance", pair, |varying| {
        if varying.is_invariant() { "`invariant`" } else { "not `invariant`" }
    })
}

pub(super) fn mismatch(difference: Difference, pair: [Declared<'_>; 2]) -> Report {
    difference.report(Code::VARYING_MISMATCH, "varying", pair)
}

pub(super) fn check_derived_invariance(producer: &Checked, consumer: &Checked, sink: &mut Sink) {
    for Derived { input, output, output_name } in DERIVED {
        let Some(input) = consumer.active_builtin(input) else { continue };
        let is_met = producer.active_builtin(output).is_some_and(Declared::is_invariant);
        if !input.variable.invariant || is_met {
            continue;
        }
        let output = producer.builtin(output);
        let advice = if output.is_some_and(Declared::is_invariant) {
            format!("write `{output_name}` in code that can run")
        } else {
            format!("put `invariant {output_name};` before this")
        };
        let place = match output {
            Some(output) if output.variable.used => output.variable.span,
            _ => producer.main_span(),
        };
        let message = format!("`{}` is invariant, but `{output_name}` is not", input.name());
        let report = input.error(Code::VARYING_MISMATCH, message);
        sink.push(report.related_in(producer.stage(), place, advice));
    }
}

fn check_resizable(producer: &Checked, consumer: &Checked, sink: &mut Sink) {
    let mut matcher = Matcher::new(producer, consumer);
    for builtin in RESIZABLE {
        if let Some(output) = producer.builtin(builtin)
            && let Some(input) = consumer.builtin(builtin)
            && let Err(difference) = matcher.compare([output, input], Precisions::MayDiffer)
        {
            sink.push(mismatch(difference, [output, input]));
        }
    }
}

/// What counts against the limit: the passed varyings in the producer's order, and then the active
/// built-in ones of both stages, but for `gl_Position`.
fn counted_varyings<'a>(
    producer: &'a Checked,
    consumer: &'a Checked,
    passed: &[Passed<'a>],
) -> Vec<Declared<'a>> {
    let mut passed = passed.to_vec();
    passed.sort_by_key(|varying| varying.output.id);
    let mut counted: Vec<_> = passed.into_iter().map(Passed::declaration).collect();
    for builtin in producer.builtins_in(Storage::Output).chain(consumer.builtins_in(Storage::Input))
    {
        if builtin.is_active() && builtin.variable.builtin != Some(BuiltinVariable::Position) {
            counted.push(builtin);
        }
    }
    counted
}

/// Packs as Chromium does: first the fields of structs, by their variables' names and then in order,
/// and then the rest, largest first.
fn check_fit(varyings: &[Declared<'_>], rows: u32) -> Result<(), Report> {
    let no_room = |culprit: Declared<'_>| {
        let message = format!("the varyings do not fit in {rows} vectors");
        let report = culprit.error(Code::RESOURCE_LIMIT, message);
        report.label(format!("no room is left for `{}`", culprit.name()))
    };
    let components = rows as usize * usize::from(COMPONENTS);
    let mut fields = Vec::new();
    let mut others: Vec<(Piece, Declared<'_>)> = Vec::new();
    for &varying in varyings {
        // Each piece takes a component at least. To stop here bounds the sort by insertion below.
        if fields.len() + others.len() > components {
            return Err(no_room(varying));
        }
        let types = &varying.tree().types;
        for shape in types.fields(varying.variable.ty).iter().filter_map(|field| field.ty.shape()) {
            fields.push((Piece { shape, count: 1 }, varying));
        }
        if let Some(shape) = types.without_array(varying.variable.ty).shape() {
            let piece = Piece { shape, count: varying.elements() };
            let last_before = others.iter().rposition(|&(other, _)| !piece.goes_before(other));
            others.insert(last_before.map_or(0, |index| index + 1), (piece, varying));
        }
    }
    fields.sort_by_key(|(_, varying)| varying.name());
    let in_order = [fields, others].concat();
    pack(in_order.iter().map(|&(piece, _)| piece), rows).map_err(|index| no_room(in_order[index].1))
}

impl Slots {
    /// Gives both ends of each varying the same place. Each place comes with its index in `passed`.
    pub fn at(places: Vec<(usize, Slot)>, passed: &[Passed<'_>], captures: &[Capture]) -> Self {
        let captured: Set<_> = captures.iter().map(|capture| capture.variable).collect();
        let mut slots = Self::default();
        for (index, mut slot) in places {
            let Passed { output, input } = passed[index];
            if let Some(input) = input {
                // Transform feedback may want the parts that the consumer does not.
                if !captured.contains(&output.id) {
                    slot.live_parts = input.used_parts();
                }
                // So may the other invocations of a patch.
                if output.stage().facts().has_arrayed_outputs {
                    slot.live_parts = slot.live_parts.max(output.used_parts());
                }
                slots.inputs.push(slot);
            }
            slots.outputs.push(Slot { variable: output.id, ..slot });
        }
        slots
    }
}
