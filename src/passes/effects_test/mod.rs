//! Proves that no pass merges, moves or drops an atomic function, a barrier, `EmitVertex`, or an
//! access to memory that other invocations see.
//!
//! A [`machine`] runs each of the [`shaders`] after each pass that changes it, and must log just what
//! it logged for the module as it was lowered. Each atomic function must keep its span too. For GL it
//! runs once more, in the order that the printed text would.

mod machine;
mod shaders;

use std::path::Path;

use super::for_glsl::{Schedule, TextRules, shape_for_text};
use super::plans::{EVERY_TARGET, ROUND};
use super::{Context, Optimization, Plan, Runner, WORKAROUNDS, optional};
use crate::front_end;
use crate::interface::{self, Checked};
use crate::ir::{Module, Op};
use crate::lang::{Builtin, Feature, Precision};
use crate::lower::{Destination, lower};
use crate::options::{Options, Safety, Unroll, Workarounds};
use crate::source::{Set, Span, Stage};

/// Each plan, and whether it is for GL.
const PLANS: &[(Plan, bool)] = &[
    (Plan::SPIRV, false),
    #[cfg(feature = "naga")]
    (Plan::WGSL, false),
    #[cfg(feature = "naga")]
    (Plan::MSL, false),
    #[cfg(feature = "naga")]
    (Plan::HLSL, false),
    (Plan::ESSL_100, true),
    (Plan::ESSL_300, true),
    (Plan::ESSL_320, true),
    (Plan::GLSL_120, true),
    (Plan::GLSL_130, true),
    (Plan::GLSL_330, true),
    (Plan::GLSL_400, true),
    (Plan::GLSL_430, true),
];

/// What each uniform holds, on one run each.
const UNIFORM_VALUES: [u32; 3] = [0, 1, 2];

fn shaders() -> [Checked; 4] {
    shaders::sources().map(|(spec, stage, source)| {
        let options = Options { unroll: Unroll::IntegerIndex, ..Options::for_spec(spec) };
        let checked = front_end::check(&source, stage, &options);
        let (shader, _) = checked.unwrap_or_else(|errors| panic!("{errors}"));
        shader
    })
}

/// Where in the source the module's atomic functions say that they are.
fn atomic_spans(ir: &Module<'_>) -> Set<Span> {
    let mut spans = Set::default();
    ir.walk_all(|id| {
        if let Op::Builtin(Builtin::Atomic(_) | Builtin::CounterIncrement) = ir[id].op {
            spans.insert(ir[id].span);
        }
    });
    spans
}

/// Runs a plan, and adds the name of each pass that changed the module to `active`.
fn check(
    shader: &Checked,
    (plan, is_for_gl): &(Plan, bool),
    optimization: Optimization<'_>,
    active: &mut Set<String>,
) {
    let layout = &interface::lay_out_alone(shader);
    let destination = if *is_for_gl { Destination::Gl } else { Destination::Pipeline(layout) };
    let mut ir = lower(shader, destination);
    let expected = UNIFORM_VALUES.map(|uniform| machine::run(&ir, None, uniform));
    assert!(expected.iter().all(|log| !log.is_empty()), "nothing has been logged");

    let origins = atomic_spans(&ir);

    let mut compare = |step: &str, module: &Module<'_>, schedule: Option<&Schedule>| {
        for (uniform, expected) in UNIFORM_VALUES.into_iter().zip(&expected) {
            let log = machine::run(module, schedule, uniform);
            let same = log.iter().zip(expected).take_while(|(one, other)| one == other).count();
            let (log, expected) = (&log[same..], &expected[same..]);
            assert!(
                log == expected,
                "after {step}, from event {same}:\n{log:?}\nand not\n{expected:?}\nin\n{module}"
            );
        }
        assert!(
            atomic_spans(module).is_subset(&origins),
            "{step} has given an atomic another span"
        );
        active.insert(step.into());
    };
    let limits = &shader.limits;
    let context = Context {
        plan,
        layout,
        limits,
        remap_depth: true,
        flip_y: false,
        safety: Safety::default(),
        // It gives the shader another output, which the machine would log.
        workarounds: Workarounds { initialize_point_size: false, ..Workarounds::all(1.0) },
    };
    let mut observe = |step: &str, module: &Module<'_>| compare(step, module, None);
    let workarounds = if *is_for_gl { WORKAROUNDS } else { &[] };
    Runner { context, optimization, workarounds, observer: &mut observe }.run(&mut ir).unwrap();

    if *is_for_gl {
        let rules = TextRules {
            assigns_arrays: ir.features.has(Feature::ArrayValues),
            has_switch: ir.features.has(Feature::Switch),
            zeroes_in_loops: true,
            highest_precision: Some(Precision::High),
            has_common_memory: true,
            is_hidden: None,
        };
        let schedule = shape_for_text(&mut ir, &rules).unwrap();
        compare("the passes for text", &ir, None);
        compare("the schedule", &ir, Some(&schedule));
    }
}

#[test]
fn no_pass_merges_moves_or_drops_an_effect() {
    let mut active = Set::default();
    for shader in shaders() {
        let is_in_naga = matches!(shader.tree.stage, Stage::Fragment | Stage::Compute);
        // Of the plans for a pipeline, all but the first are naga's.
        let others = PLANS[1..].iter().filter(|&&(_, is_for_gl)| is_for_gl || is_in_naga);
        for plan in PLANS[..1].iter().chain(others) {
            check(&shader, plan, Optimization::Only(&[]), &mut active);
            check(&shader, plan, Optimization::Full(ROUND), &mut active);
        }
        // Alone, a pass meets what those before it in a round would have taken.
        for pass in optional(ROUND) {
            check(&shader, &PLANS[0], Optimization::Only(&[pass]), &mut active);
        }
    }
    for pass in ROUND {
        assert!(active.contains(pass.name), "no shader here gives {} anything to do", pass.name);
    }
}

#[test]
fn every_pass_is_in_a_plan_that_is_tested() {
    let phases = PLANS.iter().flat_map(|(plan, _)| plan.prepare.iter().chain(plan.finish));
    let tested = phases.chain([&EVERY_TARGET, &ROUND, &WORKAROUNDS]).copied().flatten();
    let tested: Set<_> = tested.map(|pass| pass.name).collect();

    let mut defined = Vec::new();
    find_pass_names(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/passes"), &mut defined);
    assert!(tested.iter().all(|name| defined.contains(&name.to_string())), "found {defined:?}");
    defined.retain(|name| !tested.contains(name.as_str()));
    assert_eq!(defined, [""; 0], "add the plans of these passes to PLANS");
}

/// The name in each `Pass { name: "..." }` of the files under `path`.
fn find_pass_names(path: &Path, names: &mut Vec<String>) {
    let is_compiled = cfg!(feature = "naga") || !path.ends_with("for_naga");
    if !is_compiled || path.ends_with("effects_test") {
        return;
    }
    if path.is_dir() {
        for entry in path.read_dir().unwrap() {
            find_pass_names(&entry.unwrap().path(), names);
        }
        return;
    }
    let code: String = std::fs::read_to_string(path).unwrap().split_whitespace().collect();
    for rest in code.split("Pass{name:\"").skip(1) {
        names.push(rest.chars().take_while(|&letter| letter != '"').collect());
    }
}
