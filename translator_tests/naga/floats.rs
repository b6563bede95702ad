//! Every reader gets the same bits for every float.

use chamfer::Stage;

use super::TARGETS;
use crate::programs::shader_of;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, text_of};

/// The largest of each sign, subnormals, -0, the infinities, a NaN, and the one whose shortest
/// decimal gives its neighbour to a reader that goes by way of a double.
const FRAGILE: [u32; 9] = [
    0x7F7FFFFF, 0xFF7FFFFF, 0x7FFFFF, 0x80000001, 0x80000000, 0x7F800000, 0xFF800000, 0x7FC00001,
    0x15AE43FD,
];

#[test]
fn a_float_that_text_would_change_is_written_as_its_bits() {
    for bits in FRAGILE {
        let source = format!(
            "{ESSL_300}out vec4 color; void main() {{ color = vec4(uintBitsToFloat({bits}u), 0.1, 1e30, 2); }}"
        );
        let shader = compile(&source, Stage::Fragment);
        for target in TARGETS {
            let text = text_of(&shader, target);
            assert!(text.contains(&format!("{bits}u")) && text.contains("0.1"), "{text}");
        }
    }
}

#[test]
fn such_a_float_keeps_its_bits() {
    let mut checks = String::new();
    for bits in FRAGILE {
        checks += &format!(
            "floats[zero] = uintBitsToFloat({bits}u); CHECK(floatBitsToUint(floats[0]) == {bits}u);"
        );
    }
    let case = covering(&shader_of("", &format!("void test() {{ float floats[2]; {checks} }}")));
    assert_eq!(case.plan_by_wgsl(&Default::default()).picture().color(), GREEN);
}
