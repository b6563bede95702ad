//! Proves that no pass merges, moves or drops an effect, before any shader can have one.
//!
//! The shaders here call three functions that become [probes](Builtin::Probe), and have variables
//! that become shared memory. A [`machine`] runs the module after each pass that changes it, and
//! must log just what it logged for the module as it was lowered. Each probe must keep its span too.
//! For GL it runs once more, in the order that the printed text would.

mod machine;

use std::path::Path;

use super::for_glsl::{Schedule, TextRules, shape_for_text};
use super::plans::{EVERY_TARGET, ROUND};
use super::{Context, Optimization, Plan, Runner, WORKAROUNDS, optional};
use crate::front_end;
use crate::interface::{self, Checked};
use crate::ir::{Builder, Class, Edit, Module, Op};
use crate::lang::{Builtin, Effects, Feature, Precision};
use crate::lower::{Destination, lower};
use crate::options::{Options, Safety, Workarounds};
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

/// They stand for a barrier, an atomic operation on the variable given, and `EmitVertex`.
const PROBES: [(&str, Effects); 3] =
    [("act", Effects::ACTS), ("exchange", Effects::USES_PLACES), ("send", Effects::SENDS_OUTPUTS)];

/// What each uniform holds, on one run each.
const UNIFORM_VALUES: [u32; 3] = [0, 1, 2];

const DECLARATIONS: &str = "
    precision highp float;
    uniform int u;
    int shared_read = 1, shared_written, shared_both;
    int act(int note) { return 0; }
    int exchange(int variable) { return 0; }
    void send() {}";

/// Each line is bait for a pass that would take a probe for arithmetic, or shared memory for its own.
const ESSL_300: &str = "
    struct Pair { int first; int second; };
    int carried = 3, only_in_main = 4;

    int tiny(int note) { return act(note); }
    void called_once() { if (u == 1) return; act(20); }
    void nested() { act(21); act(22); act(23); act(24); }
    void only_calls() { nested(); }
    void only_writes_shared() { shared_written = u; shared_written = 7; shared_written = 7; shared_written = u; }
    int carries() { return exchange(carried); }
    void sends(int value) { level = value; send(); }
    mediump float[2] narrow_array() { act(25); return float[2](1.0, 2.0); }

    void main() {
        // The same twice, unused, and used where the result cannot matter.
        act(u); act(u);
        act(act(1) - act(1));
        act(act(2) * 0);
        act((act(3), 4));
        act(int(ivec2(act(5), 6).y));
        act(int(Pair(act(7), 8) == Pair(act(7), u)));

        // Branches that are cheap to run, certain, or without a result.
        int picked = 0;
        if (u == 1) picked = act(9);
        act(picked);
        act(u == 2 ? act(10) : act(10));
        act(int(u == 0 && act(11) > 0));
        int known = 1;
        if (known == 1) act(12); else act(13);
        switch (known) { case 0: act(14); case 1: act(15); default: act(16); }
        switch (u) { case 0: act(14); case 1: act(15); break; default: act(16); }

        // Loops that compute nothing.
        for (int i = 0; i < 2; i++) act(17);
        for (int left = u; left > 0; left--) {
            switch (left) { default: switch (u) { case 2: act(18); continue; } act(19); }
        }

        for (int left = 2; act(left) > 0 && left > 0; left -= int(act(26) > 0)) act(27);

        // Operands that safety looks at more than once.
        int table[2] = int[2](u, 5);
        act(table[act(0)] / act(0) << act(0));

        tiny(1); tiny(1);
        called_once();
        only_calls(); only_calls();
        only_writes_shared(); only_writes_shared();
        mediump float narrow = narrow_array()[1];
        act(int(narrow * float(u)));

        // Variables that a probe writes.
        int constant = 1, assigned = u;
        exchange(constant); act(constant);
        assigned += 1; exchange(assigned); exchange(assigned); act(assigned);
        Pair pair; pair.first = u; pair.second = 2; exchange(pair.second); act(pair.second);
        exchange(only_in_main);
        carries(); carries();

        // Shared memory, which other invocations change at each `act`.
        act(shared_read); act(shared_read);
        shared_both = 1; act(0); act(shared_both);
        exchange(shared_both); act(shared_both);
        int before = shared_both; act(0); act(before);

        // What the text would evaluate late, if it nested it in its one user.
        act(shared_both + act(0));
        act(assigned + exchange(assigned));
        int first = act(28), second = act(29);
        act(second - first);

        // Variables that the optimiser may have.
        int never_written = 6;
        Pair whole; whole.first = act(never_written); whole.second = 0;
        int same = u; if (u == 1) { act(whole.first); same = u; }
        act(same + (u + 1) * (u + 1));

        level = 1; send(); level = 2; send(); send();
        sends(3); sends(u);
        level = 0;
    }";

/// Only this version has loops that pick samplers.
const ESSL_100: &str = "
    uniform sampler2D maps[2];
    void reads(sampler2D map, int note) { act(note); gl_FragColor += texture2D(map, vec2(0)); }
    void leaves() { if (u == 2) discard; }

    void main() {
        for (int i = 0; i < 2; i++) {
            reads(maps[i], i);
            if (act(i) == u) continue;
            shared_written = i;
        }
        for (int i = 0; i < 2; i++) { leaves(); act(shared_read); }
    }";

fn shaders() -> [Checked; 3] {
    let essl_300 = |output| format!("#version 300 es\n{DECLARATIONS}{output}{ESSL_300}");
    let sources = [
        (essl_300("flat out int level;"), Stage::Vertex),
        (essl_300("out int level;"), Stage::Fragment),
        (format!("{DECLARATIONS}{ESSL_100}"), Stage::Fragment),
    ];
    sources.map(|(source, stage)| {
        let checked = front_end::check(&source, stage, &Options::default());
        let (shader, _) = checked.unwrap_or_else(|errors| panic!("{errors}"));
        shader
    })
}

/// Turns the calls of the [`PROBES`] into probes, and the variables so named into shared ones.
fn plant_probes(ir: &mut Builder<'_>) {
    for id in ir.declared.clone() {
        if ir.name(ir.globals[id].name).starts_with("shared_") {
            ir.globals[id].class = Class::Shared;
        }
    }
    ir.rewrite(|ir, id| {
        let Op::Call(callee) = ir[id].op else { return Edit::Keep };
        let name = ir.name(ir.functions[callee].name);
        let Some(&(_, effects)) = PROBES.iter().find(|&&(probe, _)| probe == name) else {
            return Edit::Keep;
        };
        let mut arguments = ir.arguments(id).to_vec();
        if effects.intersects(Effects::USES_PLACES) {
            // The call was given a load of the variable.
            arguments = ir.arguments(arguments[0]).to_vec();
        }
        let ty = ir[id].ty;
        Edit::Replace(ir.emit(Op::Builtin(Builtin::Probe(effects)), ty, &arguments))
    });
}

/// Where in the source the module's probes say that they are.
fn probe_spans(ir: &Module<'_>) -> Set<Span> {
    let mut spans = Set::default();
    ir.walk_all(|id| {
        if let Op::Builtin(Builtin::Probe(_)) = ir[id].op {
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
    plant_probes(&mut ir);
    let expected = UNIFORM_VALUES.map(|uniform| machine::run(&ir, None, uniform));
    assert!(expected.iter().all(|log| !log.is_empty()), "no probe has run");

    let origins = probe_spans(&ir);

    let mut compare = |step: &str, module: &Module<'_>, schedule: Option<&Schedule>| {
        for (uniform, expected) in UNIFORM_VALUES.into_iter().zip(&expected) {
            let log = machine::run(module, schedule, uniform);
            assert!(
                log == *expected,
                "after {step}:\n{log:?}\nand not\n{expected:?}\nin\n{module}"
            );
        }
        assert!(probe_spans(module).is_subset(&origins), "{step} has given a probe another span");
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
        for plan in PLANS {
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
