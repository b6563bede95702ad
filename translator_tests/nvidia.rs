//! Valid code that NVIDIA's drivers refuse or misdraw. No translation may have these shapes.

use std::collections::HashSet;

use chamfer::{Options, Shader, Stage, Target, TranslateOptions};
use rspirv::dr::{Module, Operand};
use rspirv::spirv::{Decoration, Op, Word};

use crate::support::corpus::corpus;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, optimized};
use crate::support::{generate, spirv};

/// Each place where a relaxed value is passed, returned or selected with no store to convert it.
fn unconverted(module: &Module) -> Vec<&'static str> {
    let decorations = module.annotations.iter().map(|it| &it.operands[..]);
    let relaxed: HashSet<Word> = decorations
        .filter(|operands| operands[1] == Decoration::RelaxedPrecision.into())
        .map(|operands| operands[0].unwrap_id_ref())
        .collect();
    let globals = |wanted: fn(Op) -> bool| -> HashSet<Word> {
        let found = module.types_global_values.iter().filter(|it| wanted(it.class.opcode));
        found.filter_map(|it| it.result_id).collect()
    };
    let pointer_types = globals(|op| op == Op::TypePointer);
    let constants = globals(|op| op != Op::Variable);
    let pointers: HashSet<Word> = (module.all_inst_iter())
        .filter(|it| it.result_type.is_some_and(|ty| pointer_types.contains(&ty)))
        .filter_map(|it| it.result_id)
        .collect();
    let is_relaxed_value = |id: Word| relaxed.contains(&id) && !pointers.contains(&id);

    let mut faults = Vec::new();
    for function in &module.functions {
        let relaxed_result = relaxed.contains(&function.def_id().unwrap());
        for instruction in function.all_inst_iter() {
            let ids: Vec<_> = instruction.operands.iter().filter_map(Operand::id_ref_any).collect();
            let is_relaxed = instruction.result_id.is_some_and(is_relaxed_value);
            let takes_relaxed = || ids[1..].iter().copied().any(is_relaxed_value);
            faults.extend(match instruction.class.opcode {
                Op::FunctionParameter if is_relaxed => Some("parameter"),
                Op::FunctionCall if takes_relaxed() => Some("argument"),
                Op::Select if !is_relaxed && takes_relaxed() => Some("selection"),
                Op::ReturnValue if !constants.contains(&ids[0]) => {
                    (is_relaxed_value(ids[0]) != relaxed_result).then_some("result")
                }
                _ => None,
            });
        }
    }
    faults
}

/// The modules without and with `-O`, which must have no such place.
#[track_caller]
fn converted_modules(shader: &Shader, label: &str) -> [Vec<u8>; 2] {
    [TranslateOptions::default(), optimized()].map(|how| {
        let bytes = shader.translate(Target::Spirv, &how).unwrap().into_bytes();
        let module = rspirv::dr::load_bytes(&bytes).unwrap();
        assert_eq!(unconverted(&module), [""; 0], "with -O {}:\n{label}", how.optimize);
        bytes
    })
}

#[track_caller]
fn assert_converted(shader: &Shader, source: &str) {
    for bytes in converted_modules(shader, source) {
        spirv::tool("spirv-val --target-env spv1.0", &bytes);
    }
}

const MIXED: &str = "
    precision highp float; uniform sampler2D map; uniform mediump float one;
    mediump float burn(mediump float a, mediump float b) { return b == 0.0 ? b : max(1.0 - (1.0 - a) / b, 0.0); }
    float depth(vec4 bytes) { float d = dot(bytes, vec4(0.5)); return sqrt(d) * sin(d) + d; }
    float widened(float x) { if (x > 9.0) return one; return one * one; }
    mediump float sum(mediump float list[2]) { return list[0] * list[0] + list[1] * list[1]; }
    void main() {
        vec4 a = texture2D(map, vec2(0.1)), b = texture2D(map, vec2(0.6));
        vec4 darker = a;
        if (b.z < a.z) darker = b;
        mediump float list[2]; list[0] = one;
        bool ok = burn(one, one) + burn(one, 0.0) == 1.0 && sum(list) + sum(list) == 2.0
            && widened(darker.x) == widened(one)
            && depth(texture2D(map, vec2(0.1))) + depth(texture2D(map, vec2(0.6))) > 0.0;
        gl_FragColor = vec4(!ok, ok, 0, 1);
    }";

#[test]
fn precision_changes_only_at_a_store() {
    assert_converted(&compile(MIXED, Stage::Fragment), MIXED);
    assert_eq!(covering(MIXED).with("map", &[1.]).draw().color(), GREEN);
    for source in (0..20).map(generate::shader) {
        assert_converted(&compile(&source, Stage::Fragment), &source);
    }
}

#[test]
#[ignore = "needs CHAMFER_CASES: a file of requests for `chamfer batch`, each with one shader"]
fn precision_changes_only_at_a_store_in_a_corpus() {
    let mut count = 0;
    for (id, shader) in corpus().filter_map(|case| Some((case.id.clone(), case.compile().ok()?))) {
        converted_modules(&shader, &id);
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn a_kept_function_takes_its_arguments_at_full_precision() {
    let mut options = Options::default();
    options.keep = vec!["burn".into()];
    assert_converted(&Shader::compile(MIXED, Stage::Fragment, &options).unwrap(), MIXED);
}

fn both_texts(source: &str) -> [String; 2] {
    let shader = compile(source, Stage::Fragment);
    [TranslateOptions::default(), optimized()]
        .map(|how| shader.translate(Target::Essl, &how).unwrap().text().unwrap().to_owned())
}

#[test]
fn essl_100_passes_no_array_both_out_and_in() {
    let source = "precision mediump float;
        void fill(out float list[2], float x) { list[0] = x; list[1] = x; }
        bool has(float list[2], float x) { return list[0] == x && list[1] == x; }
        bool flip(inout float list[2]) { bool was = has(list, 1.0); fill(list, 0.0); return was; }
        void main() {
            float list[2]; fill(list, 1.0);
            bool ok = flip(list) && has(list, 0.0);
            gl_FragColor = vec4(!ok, ok, 0, 1);
        }";
    for text in both_texts(source) {
        let main = text.split_once("void main").unwrap().1;
        let first_arguments = |call: &str| -> HashSet<_> {
            main.split(call).skip(1).map(|rest| rest.split_once(',').unwrap().0).collect()
        };
        let (written, read) = (first_arguments("fill("), first_arguments("has("));
        assert!(!written.is_empty() && !read.is_empty() && written.is_disjoint(&read), "{text}");
    }
    assert_eq!(covering(source).draw_everywhere().color(), GREEN);
}

#[test]
fn essl_returns_no_array_of_narrow_floats() {
    let source = format!(
        "{ESSL_300}out vec4 color; int calls;
        void pair(out mediump float list[2]) {{ list[0] = 5.0; }}
        mediump float[2] pair() {{ calls++; return float[](float(calls), 0.0); }}
        void main() {{
            mediump float list[2]; pair(list);
            for (int i = 0; pair()[0] < 3.0; i++) list = pair();
            bool ok = list[0] == 2.0 && pair()[0] == 4.0;
            color = vec4(!ok, ok, 0, 1);
        }}"
    );
    for text in both_texts(&source) {
        assert!(!text.contains("mediump float[2]"), "{text}");
    }
    assert_eq!(covering(&source).draw_everywhere().color(), GREEN);
}
