//! Varyings: their agreement between stages, and whether they fit.

use super::feedback::Capture;
use super::locations::locate;
use super::matching::{Difference, Matcher};
use super::packing::{Piece, pack};
use super::runs::COMPONENTS;
use super::{Checked, Declared, Layout, Slot};
use crate::diagnostic::{Code, Report, Sink, nearest};
use crate::lang::{BuiltinVariable, Version};
use crate::source::{Map, Set, Stage};
use crate::tree::{Interpolation, Storage};

/// Pairs of built-in variables: the second can be invariant only if the first is.
const INVARIANT_PAIRS: [(BuiltinVariable, &str, BuiltinVariable); 2] = [
    (BuiltinVariable::Position, "gl_Position", BuiltinVariable::FragCoord),
    (BuiltinVariable::PointSize, "gl_PointSize", BuiltinVariable::PointCoord),
];

pub(super) fn link(
    vertex: &Checked,
    fragment: &Checked,
    captures: &[Capture],
    layouts: &mut [Layout; 2],
    sink: &mut Sink,
) {
    let pairs = pair_up(vertex, fragment, sink);
    check_builtins(vertex, fragment, sink);

    // What takes room: each varying as the fragment shader has it, or else as it is captured.
    let (mut outputs, inputs): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let mut known: Set<_> = outputs.iter().map(|it| it.id).collect();
    let captured = captures.iter().map(|it| vertex.global(it.variable));
    outputs.extend(captured.filter(|it| it.variable.builtin.is_none() && known.insert(it.id)));
    let varyings: Vec<_> = inputs.iter().chain(&outputs[inputs.len()..]).copied().collect();

    let rows = rows(vertex);
    let builtins = vertex.builtins(Storage::Output).chain(fragment.builtins(Storage::Input));
    let builtins = builtins
        .filter(|it| it.is_active() && it.variable.builtin != Some(BuiltinVariable::Position));
    let mut in_order: Vec<_> = outputs.iter().map(|it| it.id).zip(varyings.clone()).collect();
    in_order.sort_by_key(|&(output, _)| output);
    let all: Vec<_> = in_order.into_iter().map(|(_, varying)| varying).chain(builtins).collect();
    if let Err(report) = check_fit(&all, rows) {
        return sink.push(report);
    }
    let captured: Set<_> = captures.iter().map(|it| it.variable).collect();
    for (at, mut slot) in locate(&varyings, rows) {
        if !captured.contains(&outputs[at].id) {
            slot.live_parts = inputs[at].used_parts();
        }
        layouts[0].slots.push(Slot { variable: outputs[at].id, ..slot });
        layouts[1].slots.extend((at < inputs.len()).then_some(slot));
    }
}

/// The order is by name, so that the stages agree however each has ordered its declarations.
pub(super) fn locate_alone(shader: &Checked, layout: &mut Layout) {
    let storage = if shader.tree.stage == Stage::Vertex { Storage::Output } else { Storage::Input };
    let mut varyings: Vec<_> = shader.declared(storage).collect();
    varyings.sort_by_key(|it| it.name());
    layout.slots.extend(locate(&varyings, rows(shader)).into_iter().map(|(_, slot)| slot));
}

fn rows(shader: &Checked) -> u32 {
    shader.limits.max_varying_vectors
}

/// Each output of the vertex shader that the fragment shader uses, with that input.
fn pair_up<'a>(
    vertex: &'a Checked,
    fragment: &'a Checked,
    sink: &mut Sink,
) -> Vec<(Declared<'a>, Declared<'a>)> {
    let outputs: Map<_, _> = vertex.declared(Storage::Output).map(|it| (it.name(), it)).collect();
    let mut matcher = Matcher::new([&vertex.tree, &fragment.tree]);
    let mut pairs = Vec::new();
    for input in fragment.declared(Storage::Input).filter(|it| it.variable.used) {
        match outputs.get(input.name()) {
            _ if sink.is_full() => break,
            Some(&output) => match matcher
                .compare([output, input], false)
                .and_then(|()| compare_qualifiers([output, input]))
            {
                Ok(()) => pairs.push((output, input)),
                Err(difference) => {
                    sink.push(difference.report(Code::VARYING_MISMATCH, "varying", input.name()))
                }
            },
            None => sink.push(missing(vertex, input)),
        }
    }
    pairs
}

fn is_invariant(it: Declared<'_>) -> bool {
    it.variable.invariant || it.variable.invariant_by_pragma
}

fn compare_qualifiers(pair: [Declared<'_>; 2]) -> Result<(), Difference> {
    let interpolation = pair.map(|it| match it.variable.interpolation {
        Interpolation::Smooth => "`smooth`",
        Interpolation::Flat => "`flat`",
        Interpolation::NoPerspective => "`noperspective`",
    });
    let invariance = pair.map(|it| {
        if is_invariant(it) && it.tree().version == Version::Essl100 {
            "`invariant`"
        } else {
            "not `invariant`"
        }
    });
    match [("interpolation", interpolation), ("invariance", invariance)]
        .into_iter()
        .find(|(_, it)| it[0] != it[1])
    {
        Some((aspect, words)) => Err(Difference::new(
            aspect,
            [0, 1].map(|at| (pair[at].variable.span, words[at].into())),
        )),
        None => Ok(()),
    }
}

fn missing(vertex: &Checked, input: Declared<'_>) -> Report {
    let report = input.error(
        Code::MISSING_VARYING,
        format!("the vertex shader has no varying `{}`", input.name()),
    );
    let outputs = || vertex.declared(Storage::Output);
    let similar = nearest(input.name(), outputs().map(Declared::name));
    match outputs().find(|it| Some(it.name()) == similar) {
        Some(it) => {
            report.related_in(Stage::Vertex, it.variable.span, format!("it has `{}`", it.name()))
        }
        None => {
            let main = vertex.tree.functions[vertex.analysis.main].span;
            report.related_in(
                Stage::Vertex,
                main,
                "declare it in the vertex shader, and write it here",
            )
        }
    }
}

fn check_builtins(vertex: &Checked, fragment: &Checked, sink: &mut Sink) {
    for (output, name, input) in INVARIANT_PAIRS {
        let output = vertex.builtin(output);
        if let Some(input) =
            fragment.builtin(input).filter(|it| it.variable.invariant && it.is_active())
            && !output.is_some_and(|it| is_invariant(it) && it.is_active())
        {
            let message = format!("`{}` is invariant, but `{name}` is not", input.name());
            let place = output
                .filter(|it| it.variable.used)
                .map_or(vertex.tree.functions[vertex.analysis.main].span, |it| it.variable.span);
            let advice = match output.is_some_and(is_invariant) {
                true => format!("write `{name}` in code that can run"),
                false => format!("put `invariant {name};` before this"),
            };
            sink.push(input.error(Code::VARYING_MISMATCH, message).related_in(
                Stage::Vertex,
                place,
                advice,
            ));
        }
    }
    for distances in [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance] {
        if let (Some(output), Some(input)) =
            (vertex.builtin(distances), fragment.builtin(distances))
            && let Err(difference) =
                Matcher::new([&vertex.tree, &fragment.tree]).compare([output, input], false)
        {
            sink.push(difference.report(Code::VARYING_MISMATCH, "varying", input.name()));
        }
    }
}

/// Packs as Chromium does: first the fields of structs, by their variables' names and then in order,
/// and then the rest, largest first. `varyings` are in the order of the vertex shader.
fn check_fit(varyings: &[Declared<'_>], rows: u32) -> Result<(), Report> {
    let no_room = |culprit: Declared<'_>| {
        let message = format!("the varyings do not fit in {rows} vectors");
        let report = culprit.error(Code::RESOURCE_LIMIT, message);
        report.label(format!("no room is left for `{}`", culprit.name()))
    };
    let mut fields = Vec::new();
    let mut others: Vec<(Piece, Declared<'_>)> = Vec::new();
    for &varying in varyings {
        // This also bounds the work of sorting.
        if fields.len() + others.len() > (rows * u32::from(COMPONENTS)) as usize {
            return Err(no_room(varying));
        }
        let (types, ty) = (&varying.tree().types, varying.variable.ty);
        let shapes = types.fields(ty).iter().filter_map(|field| field.ty.shape());
        fields.extend(shapes.map(|shape| (Piece { shape, count: 1 }, varying)));
        let (element, count) = types.as_array(ty).unwrap_or((ty, 1));
        if let Some(shape) = element.shape() {
            let piece = Piece { shape, count };
            let passed = others.iter().rev().take_while(|(other, _)| piece.goes_before(*other));
            others.insert(others.len() - passed.count(), (piece, varying));
        }
    }
    fields.sort_by_key(|(_, varying)| varying.name());
    let all = [fields, others].concat();
    pack(all.iter().map(|&(piece, _)| piece), rows).map_err(|at| no_room(all[at].1))
}
