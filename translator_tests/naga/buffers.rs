//! Uniforms are named members of structs, at std140's offsets.

use chamfer::{Stage, Target, TranslateOptions};
use naga::{AddressSpace, TypeInner};

use super::{program, read_wgsl, text};
use crate::programs::shader_of;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{codes, compile};

#[test]
fn each_uniform_is_a_member_at_its_reflected_offset() {
    let program = program(
        "void main() {}",
        "struct Small { float only; };
        uniform float gain; uniform Small small; uniform bool lit; uniform vec3 tint;
        uniform float weights[3]; uniform mat2 turn; uniform mat3 basis; uniform int count;
        out vec4 color;
        void main() {
            color.xyz = basis * tint * gain * small.only * weights[count] * turn[1].x * float(lit);
        }",
    );
    let wgsl = text(&program, Stage::Fragment, Target::Wgsl, &TranslateOptions::default());
    let (module, _) = read_wgsl(&wgsl);
    let mut globals = module.global_variables.iter().map(|(_, global)| global);
    let buffer = globals.find(|global| global.space == AddressSpace::Uniform).unwrap();
    let TypeInner::Struct { members, .. } = &module.types[buffer.ty].inner else {
        panic!("{wgsl}")
    };
    for uniform in program.reflect().uniforms {
        let name = uniform.name.split(['.', '[']).next();
        let member = members.iter().find(|member| member.name.as_deref() == name);
        assert_eq!(member.map(|it| it.offset), uniform.fragment_offset, "{name:?} in {wgsl}");
    }
    for member in ["gain: f32", "tint: vec3<f32>", "basis: mat3x3<f32>", "count: i32"] {
        assert!(wgsl.contains(member), "{member} in {wgsl}");
    }
}

#[test]
fn what_wgsl_lays_out_otherwise_keeps_its_values() {
    let globals =
        "struct Inner { float f; bvec2 b; }; struct Outer { float f; Inner inner[2]; vec2 v; };
        uniform float first; uniform Outer outer; uniform vec2 pairs[2]; uniform mat3x2 wide[2];";
    let test = "void test() {
        Outer copy = outer;
        CHECK(first == 1.0 && copy.f == 2.0 && outer.inner[one].f == 3.0 && copy.v == vec2(4, 5));
        CHECK(copy.inner[1].b == bvec2(false, true) && pairs[one] == vec2(8, 9));
        CHECK(wide[one] == mat3x2(7, 8, 9, 10, 11, 12) && wide[0][one].y == 4.0);
    }";
    let counting: Vec<_> = (1..=12).map(f64::from).collect();
    let case = covering(&shader_of("", &format!("{globals}{test}")))
        .with("first", &[1.0])
        .with("outer.f", &[2.0])
        .with("outer.inner[1].f", &[3.0])
        .with("outer.inner[1].b", &[0.0, 1.0])
        .with("outer.v", &[4.0, 5.0])
        .with("pairs[0]", &counting[5..9])
        .with("wide[0]", &counting);
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn an_array_longer_than_wgsl_allows_is_refused() {
    let refusal = |length: u32| {
        let source = format!("uniform vec4 a[{length}]; void main() {{ gl_Position = a[1]; }}");
        let shader = compile(&source, Stage::Vertex);
        shader.translate(Target::Wgsl, &TranslateOptions::default()).err().map(|it| codes(&it)[0])
    };
    assert_eq!([65_535, 65_536].map(refusal), [None, Some("target-limit")]);
}
