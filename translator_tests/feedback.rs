//! What a SPIR-V module gives transform feedback.

use chamfer::{FeedbackMode, LinkOptions, Stage, Target, TranslateOptions};
use rspirv::dr::{Module, Operand};
use rspirv::spirv::{Decoration, ExecutionMode, Op, Word};

use crate::support::shader::{ESSL_300, link, optimized};
use crate::support::spirv::validate;

const VERTEX: &str = "
    struct S { float a; ivec2 b; }; flat out S s; out vec3 read; out mat2 unread; out float list[3];
    void main() {
        gl_Position = vec4(1, 2, 3, 7); gl_PointSize = 4.0;
        s = S(5.0, ivec2(6)); read = vec3(8); unread = mat2(9); list = float[](10.0, 11.0, 12.0);
    }";

fn module(names: &[&str], mode: FeedbackMode, how: &TranslateOptions) -> Module {
    let mut options = LinkOptions::default();
    options.feedback_varyings = names.iter().map(|&name| name.into()).collect();
    options.feedback_mode = mode;
    let fragment = "in vec3 read; out vec3 color; void main() { color = read; }";
    let program = link(&format!("{ESSL_300}{VERTEX}"), &format!("{ESSL_300}{fragment}"), &options);
    let bytes = program.unwrap().translate(Stage::Vertex, Target::Spirv, how).unwrap().into_bytes();
    validate(&bytes);
    rspirv::dr::load_bytes(bytes).unwrap()
}

/// Each captured variable, with its buffer, offset and stride.
fn captures(module: &Module) -> Vec<(Word, [u32; 3])> {
    let decorations = module.annotations.iter().filter(|it| it.class.opcode == Op::Decorate);
    let with = |wanted: Decoration| {
        let found = decorations.clone().filter(move |it| it.operands[1] == wanted.into());
        found.map(|it| (it.operands[0].unwrap_id_ref(), it.operands[2].unwrap_literal_bit32()))
    };
    let number = |id, wanted| with(wanted).find(|&(target, _)| target == id).unwrap().1;
    with(Decoration::XfbBuffer)
        .map(|(id, buffer)| {
            (id, [buffer, number(id, Decoration::Offset), number(id, Decoration::XfbStride)])
        })
        .collect()
}

fn places(module: &Module) -> Vec<[u32; 3]> {
    captures(module).into_iter().map(|(_, place)| place).collect()
}

/// The bits of a constant.
fn scalars(module: &Module, id: Word) -> Vec<u32> {
    let constant = module.types_global_values.iter().find(|it| it.result_id == Some(id)).unwrap();
    let of_operand = |operand: &Operand| match *operand {
        Operand::IdRef(part) => scalars(module, part),
        _ => vec![operand.unwrap_literal_bit32()],
    };
    constant.operands.iter().flat_map(of_operand).collect()
}

const MIXED: [&str; 7] =
    ["read", "gl_Position", "list[2]", "list[0]", "s.b", "unread", "gl_PointSize"];

#[test]
fn each_capture_has_its_buffer_offset_and_stride() {
    for how in [TranslateOptions::default(), optimized()] {
        let interleaved = module(&MIXED, FeedbackMode::Interleaved, &how);
        assert_eq!(places(&interleaved), [0, 12, 28, 32, 36, 44, 60].map(|offset| [0, offset, 64]));
        assert_eq!(interleaved.execution_modes[0].operands[1], ExecutionMode::Xfb.into());

        let separate = module(&["list", "gl_Position", "s.a"], FeedbackMode::Separate, &how);
        assert_eq!(places(&separate), [[0, 0, 12], [1, 0, 16], [2, 0, 4]]);
        assert_eq!(module(&[], FeedbackMode::Interleaved, &how).execution_modes, []);
    }
}

#[test]
fn the_position_is_captured_as_the_shader_wrote_it() {
    let mut how = optimized();
    how.flip_y = true;
    let module = module(&["gl_Position", "read", "gl_PointSize"], FeedbackMode::Interleaved, &how);
    let mut record = Vec::new();
    for (output, _) in captures(&module) {
        let mut stores = module.all_inst_iter().filter(|it| it.class.opcode == Op::Store);
        let store = stores.find(|it| it.operands[0] == Operand::IdRef(output)).unwrap();
        record.extend(scalars(&module, store.operands[1].unwrap_id_ref()));
    }
    assert_eq!(record, [1., 2., 3., 7., 8., 8., 8., 4.].map(f32::to_bits));
}
