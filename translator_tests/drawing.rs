//! Draws with a depth buffer, several colour targets and points.

use chamfer::{Target, TranslateOptions};

use crate::support::draw::{BACKGROUND, Case, Comparison, Depth, GREEN, Pixel, covering};
use crate::support::shader::ESSL_300;

mod varyings;

const RED: Pixel = [255, 0, 0, 255];

/// Two covering triangles, red and then green, at these clip depths. `statement` sees `layer`, 0 or 1.
fn two_layers(depths: [f64; 2], statement: &str, test: Comparison, clear: f32) -> Case {
    let corners = |z| [-1., -1., z, 1., 3., -1., z, 1., -1., 3., z, 1.];
    let vertex = format!(
        "{ESSL_300}in vec4 position; flat out int layer;
        void main() {{ gl_Position = position; layer = gl_VertexID / 3; }}"
    );
    let fragment = format!(
        "{ESSL_300}flat in int layer; out vec4 color;
        void main() {{ color = vec4(1 - layer, layer, 0, 1); {statement} }}"
    );
    Case {
        vertex_count: 6,
        attributes: [("position".into(), vec![depths.map(corners).concat()])].into(),
        depth: Some(Depth { test, clear }),
        ..covering(&fragment).with_vertex(&vertex)
    }
}

#[test]
fn the_depth_test_sees_gls_depths() {
    let color =
        |depths, clear| two_layers(depths, "", Comparison::Less, clear).draw_everywhere().color();
    assert_eq!(color([-0.5, 0.5], 1.0), RED);
    assert_eq!(color([-0.5, -0.75], 1.0), GREEN);
    // A clip depth of 0.1 is 0.55 in the buffer.
    assert_eq!(color([0.1, 0.2], 0.5), BACKGROUND);
}

#[test]
fn a_written_depth_is_clamped_before_the_test() {
    let color = |[first, second]: [f32; 2], test| {
        let statement = format!("gl_FragDepth = layer == 0 ? {first:?} : {second:?};");
        two_layers([0.0; 2], &statement, test, 1.0).draw_everywhere().color()
    };
    assert_eq!(color([-0.5, -1.0], Comparison::Less), RED);
    assert_eq!(color([2.0, 3.0], Comparison::LEqual), GREEN);
}

fn on_four_targets(fragment: &str) -> [Pixel; 4] {
    let picture = Case { targets: Some(4), ..covering(fragment) }.draw_everywhere();
    [0, 1, 2, 3].map(|at| picture.target(at).color())
}

#[test]
fn a_target_with_no_active_output_is_left_alone() {
    let fragment = format!(
        "{ESSL_300}layout(location = 0) out vec4 never; layout(location = 1) out vec4 red;
        layout(location = 3) out vec4 late;
        void main() {{ red = vec4(1, 0, 0, 1); return; late = vec4(1); }}"
    );
    assert_eq!(on_four_targets(&fragment), [BACKGROUND, RED, BACKGROUND, BACKGROUND]);
}

#[test]
fn frag_color_reaches_every_target_only_under_the_extension() {
    let main = "void main() { gl_FragColor = vec4(0, 1, 0, 1); }";
    assert_eq!(on_four_targets(main), [GREEN, BACKGROUND, BACKGROUND, BACKGROUND]);
    let broadcast = format!("#extension GL_EXT_draw_buffers : require\n{main}");
    assert_eq!(on_four_targets(&broadcast), [GREEN; 4]);
}

/// Points at these pixel coordinates. `statement` is in the vertex shader.
fn points(centres: &[[f64; 2]], statement: &str, color: &str) -> Case {
    let positions = centres.iter().flat_map(|[x, y]| [x / 8.0 - 1.0, y / 8.0 - 1.0, 0.0, 1.0]);
    let vertex = format!(
        "{ESSL_300}in vec4 position; flat out int id;
        void main() {{ gl_Position = position; id = gl_VertexID; {statement} }}"
    );
    let fragment =
        format!("{ESSL_300}flat in int id; out vec4 color; void main() {{ color = {color}; }}");
    Case {
        points: true,
        vertex_count: centres.len() as u32,
        attributes: [("position".into(), vec![positions.collect()])].into(),
        ..covering(&fragment).with_vertex(&vertex)
    }
}

#[test]
fn each_point_covers_a_square_of_its_size() {
    let centres = [[3.0, 3.0], [10.0, 11.0]];
    let case = points(&centres, "gl_PointSize = float(2 + 4 * id);", "vec4(1 - id, id, 0, 1)");
    let picture = case.draw_everywhere();
    for (x, y) in (0..16).flat_map(|x| (0..16).map(move |y| (x, y))) {
        let expected = match (x, y) {
            (2..4, 2..4) => RED,
            (7..13, 8..14) => GREEN,
            _ => BACKGROUND,
        };
        assert_eq!(picture.at(x, y), expected, "at {x}, {y}");
    }
}

#[test]
fn a_point_with_no_size_is_one_pixel() {
    let case = points(&[[4.5, 9.5]], "", "vec4(0, 1, 0, 1)");
    for picture in [case.draw(), case.plan_by_wgsl(&Default::default()).picture()] {
        let row = [3, 4, 5].map(|x| picture.at(x, 9));
        assert_eq!((row, picture.at(4, 8)), ([BACKGROUND, GREEN, BACKGROUND], BACKGROUND));
    }
}

#[test]
fn point_coordinates_start_at_the_top_left_whichever_row_is_first() {
    let case = points(&[[8.0, 4.0]], "gl_PointSize = 4.0;", "vec4(step(0.5, gl_PointCoord), 0, 1)");
    let mut how = TranslateOptions::default();
    let on_gl = case.draw_on_gl(Target::Essl, &how);
    assert_eq!([on_gl.at(9, 5), on_gl.at(6, 2)], [RED, GREEN]);
    for (flip_y, top, bottom) in [(false, 5, 2), (true, 10, 13)] {
        how.flip_y = flip_y;
        for draw in [case.plan(&case.options().unwrap(), &how), case.plan_by_wgsl(&how)] {
            let picture = draw.picture();
            assert_eq!([picture.at(9, top), picture.at(6, bottom)], [RED, GREEN], "{how:?}");
        }
    }
}
