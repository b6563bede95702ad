//! Geometry and tessellation on Vulkan, and GL's conventions across them.

use chamfer::{Stage, Target, TranslateOptions};

use crate::support::run::{Run, Step, Via, on_vulkan};
use crate::support::shader::{compile_native, optimized};
use crate::support::spirv::module_of;

const GREEN: [u32; 4] = [0, 255, 0, 255];

const VERTEX: &str = "#version 450
    in vec4 position;
    void main() { gl_Position = position; }";

const FACING: &str = "#version 450
    out vec4 color;
    void main() { color = gl_FrontFacing ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }";

const CONTROL: &str = "#version 450
    layout(vertices = 3) out;
    void main() {
        gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
        gl_TessLevelOuter = float[](1, 1, 1, 1);
        gl_TessLevelInner = float[](1, 1);
    }";

const BLENDED_POSITION: &str = "gl_Position = gl_TessCoord.x * gl_in[0].gl_Position
    + gl_TessCoord.y * gl_in[1].gl_Position + gl_TessCoord.z * gl_in[2].gl_Position;";

fn tessellated(mut run: Run, control: &str, evaluation: &str) -> Run {
    run.steps[1] = Step::Draw { mode: "patches".into(), first: 0, count: 3, patch_vertices: 3 };
    Run { tess_control: Some(control.into()), tess_evaluation: Some(evaluation.into()), ..run }
}

fn assembly(run: &Run, stage: Stage, how: &TranslateOptions) -> String {
    let output = run.link().unwrap().translate(stage, Target::SpirvAssembly, how).unwrap();
    output.text().unwrap().into()
}

/// The assembly of a shader alone, once it has been validated.
fn assembly_alone(source: &str, stage: Stage) -> String {
    let shader = compile_native(source, stage);
    module_of(&shader);
    let output = shader.translate(Target::SpirvAssembly, &TranslateOptions::default()).unwrap();
    output.text().unwrap().into()
}

/// What follows the id in each decoration of the variables with this name.
fn decorations<'a>(assembly: &'a str, name: &str) -> Vec<&'a str> {
    let named = |line: &'a str| line.strip_prefix("OpName ")?.strip_suffix(&format!(" {name:?}"));
    let ids: Vec<_> = assembly.lines().filter_map(named).collect();
    let all = assembly.lines().filter_map(|line| line.strip_prefix("OpDecorate ")?.split_once(' '));
    all.filter(|(id, _)| ids.contains(id)).map(|(_, decoration)| decoration).collect()
}

#[test]
fn a_geometry_shader_copies_its_outputs_at_each_vertex_even_in_a_callee() {
    let geometry = "#version 450
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 6) out;
        flat out vec4 shade;
        void corner(float x, float y) { gl_Position = vec4(x, y, 0, 1); EmitVertex(); }
        void half_at(float left, vec4 color) {
            shade = color; corner(left, -1);
            shade = color; corner(left + 1, -1);
            shade = color; corner(left + 0.5, 3);
            EndPrimitive();
        }
        void main() { half_at(-1, vec4(0, 1, 0, 1)); half_at(0, vec4(0, 0, 1, 1)); shade = vec4(1); }";
    let fragment =
        "#version 450\nflat in vec4 shade; out vec4 color; void main() { color = shade; }";
    let run = Run { geometry: Some(geometry.into()), ..Run::covering(VERTEX, fragment, [2, 1]) };
    assert_eq!(run.results(Via::Spirv), [GREEN, [0, 0, 255, 255]].concat());
}

#[test]
fn many_vertices_share_one_copy_of_the_outputs() {
    let outputs: String = (0..20).map(|at| format!("out vec4 value{at};")).collect();
    let source = format!(
        "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out; {outputs}
        void main() {{ {} }}",
        "EmitVertex();".repeat(500)
    );
    let stores = assembly_alone(&source, Stage::Geometry).matches("OpStore").count();
    assert!(stores < 600, "there are {stores} stores");
}

#[test]
fn the_invocations_of_a_patch_see_each_others_outputs() {
    let control = "#version 320 es
        layout(vertices = 3) out;
        out float own[];
        patch out float sum;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            own[gl_InvocationID] = float(gl_InvocationID + 1);
            barrier();
            if (gl_InvocationID != 1) return;
            sum = own[0] + own[1] + own[2];
            gl_TessLevelOuter = float[](1., 1., 1., 1.);
            gl_TessLevelInner = float[](1., 1.);
            gl_BoundingBox[0] = vec4(-1);
        }";
    let evaluation = format!(
        "#version 320 es\nlayout(triangles) in; patch in float sum; out float passed;
        void main() {{ {BLENDED_POSITION} passed = sum; }}"
    );
    let vertex = VERTEX.replace("450", "320 es");
    let fragment = "#version 320 es
        in highp float passed; out lowp vec4 color; void main() { color = vec4(passed / 255.0); }";
    let run = tessellated(Run::covering(&vertex, fragment, [1, 1]), control, &evaluation);
    assert_eq!(run.results(Via::Spirv), [6; 4]);
}

#[test]
fn each_invocation_of_a_patch_stores_its_own_component() {
    let evaluation = format!(
        "#version 450\nlayout(triangles) in; patch in vec3 v[2]; out vec3 passed;
        void main() {{ {BLENDED_POSITION} passed = v[1]; }}"
    );
    let fragment = "#version 450\nin vec3 passed; out vec4 color; void main() { color = vec4(passed / 255, 0); }";
    for (vector, expected) in [("v[1]", [1, 2, 3, 0]), ("v[1].zxy", [2, 3, 1, 0])] {
        let store = format!(
            "patch out vec3 v[2]; void main() {{ {vector}[gl_InvocationID] = gl_InvocationID + 1;"
        );
        let control = CONTROL.replace("void main() {", &store);
        let run = tessellated(Run::covering(VERTEX, fragment, [1, 1]), &control, &evaluation);
        assert_eq!(run.results(Via::Spirv), expected, "{vector}");
    }
}

#[test]
fn tessellated_triangles_wind_as_in_gl() {
    for (order, expected) in [("ccw", GREEN), ("cw", [255, 0, 0, 255])] {
        let evaluation = format!(
            "#version 450\nlayout(triangles, {order}) in; void main() {{ {BLENDED_POSITION} }}"
        );
        let run = tessellated(Run::covering(VERTEX, FACING, [1, 1]), CONTROL, &evaluation);
        assert_eq!(run.results(Via::Spirv), expected, "{order}");
    }
}

#[test]
fn depth_and_y_are_mapped_once() {
    let vertex = "#version 450
        in vec4 position;
        void main() { gl_Position = vec4(position.xy, -0.2, 1); }";
    let evaluation =
        format!("#version 450\nlayout(triangles) in; void main() {{ {BLENDED_POSITION} }}");
    let geometry = "#version 450
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        out float height;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position;
                height = gl_Position.y;
                EmitVertex();
            }
        }";
    let fragment = "#version 450
        in float height; out vec4 color;
        void main() { color = vec4(gl_FragCoord.z, height > 0, 0, 1); }";
    let run = tessellated(Run::covering(vertex, fragment, [1, 2]), CONTROL, &evaluation);
    let run = Run { geometry: Some(geometry.into()), ..run };
    let [lower, upper] = [[102, 0, 0, 255], [102, 255, 0, 255]];
    assert_eq!(run.results(Via::Spirv), [lower, upper].concat());

    let mut flipped = TranslateOptions::default();
    flipped.flip_y = true;
    assert_eq!(on_vulkan(&[&run], Via::Spirv, &flipped).unwrap(), [[upper, lower].concat()]);
}

#[test]
fn dead_parts_are_cut_from_each_vertex() {
    let vertex = "#version 450
        struct Data { float wanted; vec4 spare; };
        in vec4 position; out Data data; out float weights[5];
        void main() { gl_Position = position; data = Data(0.5, position); weights = float[](0, 2, 0, 0, 0); }";
    let geometry = "#version 450
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        struct Data { float wanted; vec4 spare; };
        in Data data[]; in float weights[][5]; out float green;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position;
                green = data[i].wanted * weights[2][1];
                EmitVertex();
            }
        }";
    let fragment = "#version 450\nin float green; out vec4 color; void main() { color = vec4(0, green, 0, 1); }";
    let run = Run { geometry: Some(geometry.into()), ..Run::covering(vertex, fragment, [1, 1]) };
    assert_eq!(run.results(Via::Spirv), GREEN);

    let ir = run.link().unwrap().translate(Stage::Geometry, Target::Ir, &optimized()).unwrap();
    let ir = ir.text().unwrap();
    assert!(ir.contains("float[3][2]") && ir.contains("Data[3]"), "{ir}");
    let assembly = assembly(&run, Stage::Geometry, &optimized());
    assert!(assembly.contains("\"wanted\"") && !assembly.contains("\"spare\""), "{assembly}");
}

#[test]
fn frag_coord_follows_its_layout() {
    let fragment = "#version 450
        layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
        out vec4 color;
        void main() { color = vec4(gl_FragCoord.xy * 0.2, 0, 1); }";
    let run = Run::covering(VERTEX, fragment, [1, 2]);
    assert_eq!(run.results(Via::Spirv), [0, 51, 0, 255, 0, 0, 0, 255]);
}

#[test]
fn fixed_function_colors_are_clamped() {
    let vertex = "#version 120
        attribute vec4 position;
        void main() { gl_Position = position; gl_FrontColor = vec4(3, -3, 0, 1); }";
    let fragment = "#version 120\nvoid main() { gl_FragColor = abs(gl_Color) * 0.2; }";
    assert_eq!(Run::covering(vertex, fragment, [1, 1]).results(Via::Spirv), [51, 0, 0, 51]);
}

#[test]
fn colors_may_share_a_location() {
    let fragment = "#version 450
        layout(location = 0) out float red;
        layout(location = 0, component = 1) out vec3 rest;
        void main() { red = 0.2; rest = vec3(1, 0, 1); }";
    assert_eq!(Run::covering(VERTEX, fragment, [1, 1]).results(Via::Spirv), [51, 255, 0, 255]);
}

#[test]
fn feedback_qualifiers_and_streams_become_decorations() {
    let assembly = assembly_alone(
        "#version 450
        layout(points) in;
        layout(points, max_vertices = 2) out;
        layout(xfb_buffer = 0, xfb_stride = 64) out;
        layout(location = 0, xfb_buffer = 0, xfb_offset = 16) out vec4 first;
        layout(location = 1, stream = 1, xfb_buffer = 2, xfb_offset = 8) out double second;
        void main() { first = vec4(1); EmitVertex(); second = 2; EmitStreamVertex(1); }",
        Stage::Geometry,
    );
    let first = ["Location 0", "Stream 0", "XfbBuffer 0", "XfbStride 64", "Offset 16"];
    let second = ["Location 1", "Stream 1", "XfbBuffer 2", "XfbStride 16", "Offset 8"];
    assert_eq!(
        [decorations(&assembly, "first"), decorations(&assembly, "second")],
        [first, second]
    );
    assert_eq!(assembly.matches("OpEmitStreamVertex").count(), 2);
}

#[test]
fn copies_for_feedback_share_a_location_only_within_a_stream() {
    let assembly = assembly_alone(
        "#version 450
        layout(points) in;
        layout(points, max_vertices = 2) out;
        layout(stream = 1, xfb_buffer = 0, xfb_offset = 0) out A { float x, y; } a[1];
        layout(stream = 2, xfb_buffer = 1, xfb_offset = 0) out B { float z; } b[1];
        void main() { EmitStreamVertex(1); EmitStreamVertex(2); }",
        Stage::Geometry,
    );
    let place = |copy: &str| {
        let said = decorations(&assembly, &format!("captured {copy}"));
        let is_place = |said: &&str| !said.starts_with("Xfb") && !said.starts_with("Offset");
        said.into_iter().filter(is_place).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        ["A[0].x", "A[0].y", "B[0].z"].map(place),
        ["Location 3, Stream 1", "Location 3, Component 1, Stream 1", "Location 4, Stream 2"]
    );
}

#[test]
fn only_a_stage_that_draws_points_gets_a_size() {
    let has_size = |primitive: &str| {
        let source = format!(
            "#version 450\nlayout(points) in; layout({primitive}, max_vertices = 1) out;
            void main() {{ EmitVertex(); }}"
        );
        assembly_alone(&source, Stage::Geometry).contains("OpCapability GeometryPointSize")
    };
    assert!(has_size("points") && !has_size("line_strip"));
}
