//! Calls of built-in functions: their arguments, their precision, and their value on constants.

use chamfer::{GlslVersion, Stage, Target, TranslateOptions};

use crate::support::run::{Run, Via};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::{codes, compile_native, text_of};

const HEAD: &str = "#version 450\nlayout(local_size_x = 1) in;\n";

/// Runs it as SPIR-V, and as GLSL.
#[track_caller]
fn assert_leaves(members: &str, body: &str, before: &[u32], after: &[u32]) {
    let source = format!("{HEAD}layout(std430) buffer B {{ {members} }}; void main() {{ {body} }}");
    let run = Run::dispatching(&source, before);
    assert_eq!(run.results(Via::Spirv), after);
    let text = run.translated(Target::Glsl(GlslVersion::V460), &TranslateOptions::default());
    assert_eq!(on_gl(&[&text.unwrap()]).unwrap().concat(), after);
}

#[test]
fn an_atomic_takes_a_computed_component_of_a_swizzle() {
    assert_leaves("uvec4 v; int i;", "atomicAdd(v.wz[i], 5u);", &[0, 0, 0, 0, 1], &[0, 0, 5, 0, 1]);
}

#[test]
fn an_out_argument_is_converted_on_its_way_back() {
    let body = "x = frexp(x, exponent); n = uaddCarry(n, n, carry);";
    let before = [8f32.to_bits(), 0, 0, 0x8000_0001];
    let after = [0.5f32.to_bits(), 4f32.to_bits(), 1f32.to_bits(), 2];
    assert_leaves("float x, exponent, carry; uint n;", body, &before, &after);
}

#[test]
fn an_undefined_constant_has_the_value_of_its_formula() {
    let body = "a = smoothstep(1.0, 0.0, 0.25); b = pow(-2.0, 2.0); c = sqrt(-1.0); n = -7 % 3;";
    let after = [0.84375f32.to_bits(), 4f32.to_bits(), 0, u32::MAX];
    assert_leaves("float a, b, c; int n;", body, &[9; 4], &after);
}

#[test]
fn a_device_may_not_cut_the_operand_of_a_function_with_a_narrow_result() {
    for call in
        ["bitCount(n)", "findMSB(n)", "findLSB(n)", "unpackHalf2x16(n)", "unpackUnorm4x8(n)"]
    {
        let source = format!(
            "#version 310 es\nuniform uint n; void main() {{ gl_Position.x = float({call}); }}"
        );
        let assembly = text_of(&compile_native(&source, Stage::Vertex), Target::SpirvAssembly);
        let is_call = |line: &&str| line.contains("OpBitCount") || line.contains("OpExtInst ");
        let id = assembly.lines().find(is_call).unwrap().split_whitespace().next().unwrap();
        assert!(!assembly.contains(&format!("{id} RelaxedPrecision")), "{assembly}");
    }
}

#[test]
fn only_the_copy_of_a_long_array_in_a_buffer_is_too_large() {
    let translate = |length: u32, body: &str, target| {
        let block =
            format!("layout(std430) buffer B {{ int n; float a[{length}], b[{length}]; }};");
        let source = format!("{HEAD}{block} void main() {{ {body} }}");
        let outcome =
            compile_native(&source, Stage::Compute).translate(target, &TranslateOptions::default());
        outcome.map(drop).map_err(|errors| codes(&errors))
    };
    for (target, length) in [(Target::Wgsl, 100_000), (Target::Spirv, 5_000_000)] {
        assert_eq!(translate(length, "a[n] = b[n];", target), Ok(()));
        assert_eq!(translate(length, "a = b;", target), Err(vec!["target-limit"]));
    }
}
