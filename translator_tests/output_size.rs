//! Output grows with the source, up to one limit for every target.

use chamfer::{GlslVersion, Stage, Target, TranslateOptions};

use crate::limits::{lines, shader};
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, codes, compile};

#[test]
fn every_target_refuses_past_the_limit() {
    let name = "q".repeat(1000);
    let doublings = lines(16, |at| format!("#define M{} M{at} M{at}\n", at + 1));
    let globals = format!(
        "#define M0 {{ float {name} = u, {name}2 = u; x += {name} * {name}2; }}\n{doublings}"
    );
    let shader = compile(&shader(&globals, "M16"), Stage::Fragment);
    for target in [
        Target::Spirv,
        Target::SpirvAssembly,
        Target::Tree,
        Target::Ir,
        Target::IrAfterEachPass,
        Target::Wgsl,
        Target::Msl,
        Target::Hlsl,
    ] {
        let refusal = shader.translate(target, &TranslateOptions::default()).map(drop).unwrap_err();
        assert_eq!(codes(&refusal), ["target-limit"], "{target:?}");
    }
}

/// A shader with a struct of so many fields, which is used as many times.
const STRUCT_AND_USES: [fn(usize) -> String; 4] = [
    |n| {
        let fields = lines(n, |at| format!("float a{at};"));
        let globals =
            format!("struct S {{ {fields} }}; uniform S s[{n}]; float f(S t) {{ return t.a0; }}");
        shader(&globals, &lines(n, |at| format!("x += f(s[{at}]);")))
    },
    |n| {
        let fields = lines(n, |at| format!("float a{at};"));
        let globals = format!(
            "struct S {{ sampler2D map; {fields} }}; uniform S s; float f(S t) {{ return t.a0; }}"
        );
        shader(&globals, &"x += f(s);".repeat(n))
    },
    |n| {
        let globals = format!("struct S {{ {} }};", lines(n, |at| format!("float a{at};")));
        let variables =
            lines(n, |at| format!("S g{at}; S f{at}() {{ if (c) return g{at}; else return g0; }}"));
        shader(&(globals + &variables), &lines(n, |at| format!("x += f{at}().a0;")))
    },
    |n| {
        let fields = lines(n, |at| format!("lowp float a{at}[2];"));
        let body = "{ S s; f(s); gl_FragColor.x += s.a0[0]; }".repeat(n);
        format!(
            "struct S {{ {fields} }}; void f(inout S t) {{ t.a0[0]++; }} void main() {{ {body} }}"
        )
    },
];

#[test]
fn a_struct_is_not_spelled_out_at_each_use() {
    for (at, source) in STRUCT_AND_USES.into_iter().enumerate() {
        for target in [Target::Spirv, Target::Essl, Target::Glsl(GlslVersion::V330), Target::Wgsl] {
            let [small, large] = [40, 160].map(|count| {
                let shader = compile(&source(count), Stage::Fragment);
                shader.translate(target, &TranslateOptions::default()).unwrap().into_bytes().len()
            });
            assert!(large < small * 5, "shape {at} as {target:?}: {small} bytes, then {large}");
        }
    }
}

#[test]
fn large_structs_are_loaded_and_copied_right() {
    let fields = lines(20, |at| format!("float a{at};"));
    let fragment = format!(
        "{ESSL_300}struct S {{ {fields} bool on; }}; struct Pair {{ S list[2]; }};
        uniform Pair pairs[2]; uniform int one; out vec4 color;
        float f(S s) {{ return s.on ? s.a19 : 0.0; }}
        void main() {{ color = vec4(f(pairs[0].list[one]), f(pairs[one].list[0]), f(pairs[1].list[1]), 1); }}"
    );
    let case =
        covering(&fragment).with("pairs[1].list[0].on", &[1.]).with("pairs[1].list[0].a19", &[1.]);
    assert_eq!(case.with("pairs[0].list[1].a19", &[1.]).draw_everywhere().color(), GREEN);

    let fragment = format!(
        "precision highp float; struct S {{ {fields} float list[2]; }}; S s;
        void add(inout S t) {{ t.list[1] += t.a19 + 0.5; }}
        void main() {{ add(s); add(s); gl_FragColor = vec4(s.list[0], s.list[1], s.a0, 1); }}"
    );
    assert_eq!(covering(&fragment).draw_everywhere().color(), GREEN);
}

#[test]
fn the_cases_that_pick_samplers_do_not_multiply_without_end() {
    let globals = "struct T { sampler2D map; }; uniform T t[16]; uniform ivec4 k;
        float f(T a, T b, T c, T d) { return u; }";
    let source = shader(globals, "x = f(t[k.x], t[k.y], t[k.z], t[k.w]);");
    let refusal = compile(&source, Stage::Fragment).translate(Target::Spirv, &Default::default());
    assert_eq!(codes(&refusal.map(drop).unwrap_err()), ["target-limit"]);
}
