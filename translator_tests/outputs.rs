//! Outputs to temporaries: each real output is written once at each exit, and never read.

use chamfer::Stage;
use rspirv::dr::{Function, Module, Operand};
use rspirv::spirv::{BuiltIn, Decoration, Op, StorageClass};

use crate::support::draw::{BACKGROUND, covering};
use crate::support::shader::{ESSL_300, compile};
use crate::support::spirv::module_of;

fn real_outputs(module: &Module) -> Vec<Operand> {
    let variables = module.types_global_values.iter().filter(|it| it.class.opcode == Op::Variable);
    let outputs = variables.filter(|it| it.operands[0] == StorageClass::Output.into());
    outputs.map(|it| Operand::IdRef(it.result_id.unwrap())).collect()
}

/// A function's returns, and whatever it does with a real output.
fn events(module: &Module, function: &Function) -> Vec<Op> {
    let outputs = real_outputs(module);
    (function.all_inst_iter())
        .filter(|it| {
            it.class.opcode == Op::Return || it.operands.iter().any(|it| outputs.contains(it))
        })
        .map(|it| it.class.opcode)
        .collect()
}

/// The targets of a decoration.
fn decorated(module: &Module, decoration: &[Operand]) -> Vec<Operand> {
    let matching = module.annotations.iter().filter(|it| it.operands[1..].starts_with(decoration));
    matching.map(|it| it.operands[0].clone()).collect()
}

const EARLY_RETURN: &str = "
    precision mediump float;
    void dim() { if (gl_FragColor.b > 0.5) return; gl_FragColor.rg *= 0.2; }
    void main() {
        gl_FragColor = vec4(1, 1, 0, 1);
        if (gl_FragCoord.x < 4.0) return;
        if (gl_FragCoord.x < 8.0) discard;
        dim();
    }";

#[test]
fn only_the_exits_of_the_entry_point_write_the_output() {
    let module = module_of(&compile(EARLY_RETURN, Stage::Fragment));
    let [dim, main] = &module.functions[..] else { panic!("there are two functions") };
    assert_eq!(events(&module, dim), [Op::Return, Op::Return]);
    assert_eq!(events(&module, main), [Op::Store, Op::Return, Op::Store, Op::Return]);
}

#[test]
fn each_exit_draws_its_own_color() {
    let picture = covering(EARLY_RETURN).draw();
    let expected = [[255, 255, 0, 255], BACKGROUND, [51, 51, 0, 255]];
    assert_eq!([0, 5, 10].map(|x| picture.at(x, 0)), expected);
}

#[test]
fn no_write_to_depth_is_invented() {
    let has_depth = |body: &str| {
        let source = format!("{ESSL_300} void main() {{ {body} }}");
        let module = module_of(&compile(&source, Stage::Fragment));
        !decorated(&module, &[Decoration::BuiltIn.into(), BuiltIn::FragDepth.into()]).is_empty()
    };
    assert!(!has_depth("") && !has_depth("float only_read = gl_FragDepth;"));
    assert!(has_depth("gl_FragDepth = 1.0;"));
}

#[test]
fn invariance_and_locations_stay_on_the_real_outputs() {
    let source = "invariant gl_Position; invariant varying vec2 uv; void main() { uv = vec2(1); }";
    let module = module_of(&compile(source, Stage::Vertex));
    let outputs = real_outputs(&module);
    assert_eq!(decorated(&module, &[Decoration::Invariant.into()]), outputs[..2]);
    assert_eq!(decorated(&module, &[Decoration::Location.into()]), outputs[1..2]);
}

#[test]
fn many_exits_share_one_set_of_copies() {
    let exits = "if (gl_FragCoord.x < 0.0) return;".repeat(2000);
    let source = format!("void main() {{ {exits} gl_FragColor = vec4(1); }}");
    let module = module_of(&compile(&source, Stage::Fragment));
    assert_eq!(events(&module, module.functions.last().unwrap()), [Op::Store, Op::Return]);
}
