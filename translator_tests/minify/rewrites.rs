//! What becomes of code whose surroundings are all in sight.

use super::{HIGHP, as_final, assert_has};

/// What becomes of the statements of a `main` that has `u`, `v` and `n` to read.
#[track_caller]
fn body(statements: &str) -> String {
    let head = "uniform float u;uniform vec4 v;uniform int n;void main(){";
    let text = as_final(&format!("{HIGHP}{head}{statements}}}"));
    let (_, rest) = text.split_once("main(){").unwrap();
    rest.strip_suffix('}').unwrap().replace("gl_FragColor", "C")
}

#[test]
fn the_interface_keeps_its_names_even_where_nothing_uses_it() {
    let text = as_final(
        "#version 300 es
        precision highp float;
        struct Falloff { float radius; };
        struct Light { vec3 color; Falloff falloff; };
        struct Scratch { float partial; };
        uniform Light light; uniform float idle;
        layout(std140) uniform Scene { mat4 view; float time; } scene;
        flat in int layer; layout(location = 0) out vec4 result;
        void main() { Scratch work; work.partial = light.falloff.radius; result = vec4(work.partial); }",
    );
    let interface = [
        "struct Falloff{float radius;};struct Light{vec3 color;Falloff falloff;};",
        "uniform Light light;uniform float idle;",
        "layout(std140)uniform Scene{mat4 view;float time;}scene;",
        "flat in int layer;layout(location=0)out vec4 result;",
    ];
    assert_has(&text, &interface, &["Scratch", "partial", "work"]);
}

#[test]
fn what_nothing_reaches_goes() {
    let text = as_final(&format!(
        "{HIGHP}const float scale = 1.25; struct Unused {{ int a; }}; float count;
        float inner(float x) {{ return x * scale; }} float outer(float x) {{ return inner(x); }}
        float tick() {{ return count += 1.; }}
        void main() {{ float idle = outer(2.), ticked = tick(); gl_FragColor = vec4(count); }}"
    ));
    assert_eq!(
        text,
        format!(
            "{HIGHP}float o;float r(){{return o+=1.;}}void main(){{float e=r();gl_FragColor=vec4(o);}}"
        )
    );
}

#[test]
fn numbers_keep_their_values() {
    let spelled = |number: &str| body(&format!("gl_FragColor = v * {number};"));
    let cases = [
        ("1.0", "1."),
        ("0.50", ".5"),
        ("1000.0", "1e3"),
        ("0.0001", "1e-4"),
        ("0.0", "0."),
        ("3.14159265358979", "3.1415927"),
        ("1e-200", "1e-200"),
        ("12.5e1", "125."),
    ];
    for (long, short) in cases {
        assert_eq!(spelled(long), format!("C=v*{short};"));
    }
    assert_eq!(body("gl_FragColor = vec4(1.0, 1.0, 1.0, 1.0);"), "C=vec4(1);");
    assert_eq!(body("gl_FragColor = vec4(-0.0, 0.5, 2.0, v.a);"), "C=vec4(-0.,.5,2,v.w);");
}

#[test]
fn arithmetic_keeps_its_order_and_tokens_stay_apart() {
    assert_eq!(body("gl_FragColor = ((v * u)) + (v + (v * (u * u)));"), "C=v*u+(v+v*(u*u));");
    assert_eq!(body("gl_FragColor = v - (-v) + (+v) * -(-u);"), "C=v- -v+ +v*- -u;");
    assert_eq!(
        body("gl_FragColor = (u > 0. ? v : -v).wzyx + 0. * (u, v);"),
        "C=(u>0.?v:-v).wzyx+0.*(u,v);"
    );
}

#[test]
fn an_else_stays_with_its_if() {
    let statements = "if (n > 0) { if (n > 1) { discard; } } else { gl_FragColor = v; }";
    assert_eq!(body(statements), "if(n>0){if(n>1)discard;}else C=v;");
}

#[test]
fn a_branch_that_is_never_taken_goes() {
    assert_eq!(
        body("if (1 == 2 || false) { discard; } else { gl_FragColor = v; } return;"),
        "C=v;"
    );
}

#[test]
fn a_value_moves_to_its_only_use_unless_something_may_change_it() {
    assert_eq!(body("float a = u * u; vec4 b = v + a; gl_FragColor = b * u;"), "C=(v+u*u)*u;");
    let after_write = "vec4 a = v; vec4 b = a; a.x = 0.; gl_FragColor = a + b;";
    assert_eq!(body(after_write), "vec4 e=v,o=e;e.x=0.;C=e+o;");
    let in_branch = "float a = u * u; gl_FragColor = n > 0 ? v * a : v;";
    assert_eq!(body(in_branch), "float e=u*u;C=n>0?v*e:v;");
}

#[test]
fn no_operation_loses_precision() {
    let text = as_final(
        "precision mediump float; uniform float low; uniform highp float high; uniform sampler2D map;
        const highp float wide = 3., also_wide = 5.;
        highp float square(highp float x) { return x * x; }
        void main() {
            highp float widened = low;
            vec4 texel = texture2D(map, vec2(0));
            gl_FragColor = vec4(widened * low, low * wide, high * also_wide, square(low)) + texel * 9.;
        }",
    );
    assert_has(&text, &["=3.;", "high*5.", "=low;", "=texture2D(", "return e*e;"], &[]);
}

#[test]
fn a_precision_goes_only_where_it_changes_nothing() {
    let text = as_final(
        "precision highp float; precision highp float; precision highp samplerCube;
        precision mediump sampler2D; uniform sampler2D map; uniform highp vec2 at; uniform lowp vec4 tint;
        void main() { gl_FragColor = tint * texture2D(map, at); }",
    );
    let head =
        "precision mediump sampler2D;uniform sampler2D map;uniform vec2 at;uniform lowp vec4 tint;";
    assert!(text.starts_with(&format!("{HIGHP}{head}")), "{text}");
}

#[test]
fn a_new_name_hides_nothing() {
    let text = as_final(&format!(
        "{HIGHP}uniform float e, o; float total;
        void main() {{ float x = e; x += o; {{ float x = x + 1.; x *= x; total = x; }} gl_FragColor = vec4(x, total, e, o); }}"
    ));
    let main = "{float r=e;r+=o;{float a=r+1.;a*=a;t=a;}gl_FragColor=vec4(r,t,e,o);}";
    assert!(text.ends_with(main), "{text}");
}

#[test]
fn an_overload_of_a_built_in_function_keeps_its_name() {
    let text = as_final(&format!(
        "{HIGHP}uniform int n; int abs(int x) {{ return x < 0 ? -x : x; }}
        void main() {{ gl_FragColor = vec4(abs(n)) + abs(gl_FragCoord); }}"
    ));
    assert_has(&text, &["int abs(int e)", "abs(n)", "abs(gl_FragCoord)"], &[]);
}

#[test]
fn a_variable_matrix_does_not_become_a_constant() {
    let statements = "mat2 m = mat2(1.5); gl_FragColor = vec4(ivec2(n, m), 0, 1);";
    assert_eq!(body(statements), "mat2 e=mat2(1.5);C=vec4(ivec2(n,e),0,1);");
}

#[test]
fn a_variable_does_not_become_a_constant_where_a_compiler_would_give_another_result() {
    for value in ["smoothstep(1.,0.,e)", "sqrt(-e*2.)", "float(int(e*1e20))", "0./(e-.25)"] {
        let statements = format!("float e=.25;gl_FragColor=v*({value});");
        assert_has(&body(&statements), &["float e=.25;", value], &[]);
    }
    assert_eq!(body("float a = .25; gl_FragColor = pow(v, vec4(a));"), "C=pow(v,vec4(.25));");
}

#[test]
fn a_number_that_is_made_of_truth_values_keeps_its_variable_and_so_its_precision() {
    for value in ["vec2(lessThan(h,h.yx))", "vec2(isnan(h))", "vec2(bvec2(h))"] {
        let text = as_final(&format!(
            "#version 300 es\n{HIGHP}uniform vec2 h; uniform mediump vec2 m; out vec2 c;
            void main() {{ vec2 mask = {value}; c = mask * m * m; }}"
        ));
        assert_has(&text, &[&format!("vec2 e={value};c=e*m*m;")], &[]);
    }
}

#[test]
fn a_call_stays_beside_one_that_changes_what_it_reads() {
    let text = as_final(&format!(
        "{HIGHP}float count; float get() {{ return count; }} float tick() {{ return count += 1.; }}
        void main() {{ count = 1.; gl_FragColor = vec4(get() + tick()); }}"
    ));
    assert_has(&text, &["vec4(o()+r())"], &[]);
}
