//! Varyings that fit only when they are packed.

use std::collections::HashMap;
use std::fmt::Write;

use chamfer::{Stage, Target, TranslateOptions};
use fastrand::Rng;

use crate::support::draw::{Case, GREEN, covering};
use crate::support::shader::{ESSL_300, codes, link, optimized};

/// What Vulkan devices have between the stages.
const LOCATIONS: usize = 32;

const SMOOTH_TYPES: [(&str, usize, usize); 7] = [
    ("float", 1, 1),
    ("vec2", 1, 2),
    ("vec3", 1, 3),
    ("vec4", 1, 4),
    ("mat2", 2, 2),
    ("mat3", 3, 3),
    ("mat4x2", 4, 2),
];
const INTEGER_TYPES: [(&str, usize, usize); 3] = [("int", 1, 1), ("ivec3", 1, 3), ("uvec2", 1, 2)];

/// A program in which each scalar has a value of its own, which the fragment shader checks.
#[derive(Default)]
struct Program {
    /// With `@` for `in` or `out`.
    declarations: String,
    writes: String,
    checks: String,
    scalars: usize,
}

impl Program {
    fn declare(&mut self, qualifier: &str, ty: (&str, usize, usize), length: usize) {
        let name = format!("v{}", self.scalars);
        writeln!(self.declarations, "{qualifier} @ {} {name}[{length}];", ty.0).unwrap();
        for element in 0..length {
            self.fill(qualifier, ty, &format!("{name}[{element}]"));
        }
    }

    fn declare_struct(&mut self, qualifier: &str, fields: &[(&str, usize, usize)]) {
        let name = format!("v{}", self.scalars);
        let mut members = String::new();
        for (at, &field) in fields.iter().enumerate() {
            write!(members, "{} f{at};", field.0).unwrap();
            self.fill(qualifier, field, &format!("{name}.f{at}"));
        }
        writeln!(
            self.declarations,
            "struct S{name} {{ {members} }}; {qualifier} @ S{name} {name};"
        )
        .unwrap();
    }

    /// The value grows with x, so a `flat` one differs from any other.
    fn fill(&mut self, qualifier: &str, (ty, columns, rows): (&str, usize, usize), place: &str) {
        let x = if qualifier == "flat" { "-1.0" } else { "x" };
        let mut values = Vec::new();
        for at in 0..columns * rows {
            let base = 10 * (self.scalars + at + 1);
            values.push(format!("{base}.0 + position.x"));
            let scalar = match (columns, rows) {
                (1, 1) => place.to_owned(),
                (1, _) => format!("{place}[{at}]"),
                _ => format!("{place}[{}][{}]", at / rows, at % rows),
            };
            writeln!(self.checks, "error += abs(float({scalar}) - {base}.0 - ({x}));").unwrap();
        }
        writeln!(self.writes, "{place} = {ty}({});", values.join(", ")).unwrap();
        self.scalars += columns * rows;
    }

    /// The first varying must be a smooth `float` array, which tells the fragment shader its x.
    fn case(&self) -> Case {
        let Self { declarations, writes, checks, .. } = self;
        let (outputs, inputs) = (declarations.replace('@', "out"), declarations.replace('@', "in"));
        let vertex = format!(
            "{ESSL_300}in vec4 position; {outputs} void main() {{ gl_Position = position; {writes} }}"
        );
        let fragment = format!(
            "{ESSL_300}out vec4 color; {inputs} void main() {{
                float x = v0[0] - 10.0, error = 0.0; {checks}
                color = vec4(error > 0.05 || x <= -1.0 || x >= 1.0, 1, 0, 1);
            }}"
        );
        covering(&fragment).with_vertex(&vertex)
    }

    fn with_smooth_floats(count: usize) -> Self {
        let mut program = Self::default();
        program.declare("smooth", SMOOTH_TYPES[0], count);
        program
    }
}

/// Vulkan wants one scalar type and one interpolation at each location, which `spirv-val` lets pass.
fn assert_locations_are_uniform(case: &Case) {
    let program = case.link(&case.options().unwrap()).unwrap();
    let output = program.translate(Stage::Fragment, Target::Spirv, &Default::default()).unwrap();
    let module = rspirv::dr::load_words(output.words().unwrap()).unwrap();
    let definitions: HashMap<_, _> =
        module.types_global_values.iter().map(|it| (it.result_id.unwrap(), it)).collect();
    let mut manners = HashMap::new();
    for variable in &module.types_global_values {
        use rspirv::dr::Operand::{Decoration, IdRef, StorageClass};
        use rspirv::spirv::{Decoration as Kind, Op, StorageClass::Input};
        if variable.class.opcode != Op::Variable || variable.operands[0] != StorageClass(Input) {
            continue;
        }
        let id = IdRef(variable.result_id.unwrap());
        let find = |kind| {
            module.annotations.iter().find(|it| it.operands[..2] == [id.clone(), Decoration(kind)])
        };
        let mut ty = definitions[&variable.result_type.unwrap()];
        while let Some(inner) = ty.operands.iter().find_map(|it| it.id_ref_any()) {
            ty = definitions[&inner];
        }
        let manner = (ty.result_id, find(Kind::Flat).is_some(), find(Kind::Centroid).is_some());
        let location = find(Kind::Location).unwrap().operands[2].unwrap_literal_bit32();
        assert!((location as usize) < LOCATIONS, "{}", case.fragment);
        assert_eq!(*manners.entry(location).or_insert(manner), manner, "{}", case.fragment);
    }
}

fn assert_arrives(case: &Case) {
    assert_locations_are_uniform(case);
    assert_eq!(case.draw().color(), GREEN, "{}", case.fragment);
    for how in [TranslateOptions::default(), optimized()] {
        assert_eq!(case.plan_by_wgsl(&how).picture().color(), GREEN, "{}", case.fragment);
    }
}

#[test]
fn flat_and_smooth_fill_every_component() {
    let mut program = Program::with_smooth_floats(2);
    program.declare("smooth", SMOOTH_TYPES[2], 31);
    program.declare("flat", INTEGER_TYPES[0], 15);
    program.declare("flat", SMOOTH_TYPES[0], 14);
    assert_arrives(&program.case());
}

#[test]
fn three_manners_in_the_last_row_still_fit_the_device() {
    let mut program = Program::with_smooth_floats(1);
    program.declare("smooth", SMOOTH_TYPES[0], 1);
    program.declare("smooth", SMOOTH_TYPES[3], 30);
    program.declare("centroid", SMOOTH_TYPES[0], 1);
    program.declare("flat", INTEGER_TYPES[0], 1);
    assert_arrives(&program.case());
}

#[test]
fn whatever_links_arrives() {
    let mut rng = Rng::with_seed(3);
    let mut drawn = 0;
    while drawn < 6 {
        let mut program = Program::with_smooth_floats(rng.usize(1..20));
        while program.scalars < 90 {
            let qualifier = ["smooth", "centroid", "flat"][rng.usize(..3)];
            let mut types = SMOOTH_TYPES.to_vec();
            types.extend(INTEGER_TYPES.into_iter().filter(|_| qualifier == "flat"));
            rng.shuffle(&mut types);
            match rng.u8(..4) {
                0 => program.declare_struct(qualifier, &types[..2]),
                _ => program.declare(qualifier, types[0], rng.usize(1..5)),
            }
        }
        let case = program.case();
        match link(&case.vertex, &case.fragment, &Default::default()) {
            Ok(_) => assert_arrives(&case),
            Err(errors) => {
                assert_eq!(codes(&errors), ["resource-limit"]);
                continue;
            }
        }
        drawn += 1;
    }
}

#[test]
fn a_packed_varying_can_be_cut_short_and_interpolated() {
    let vertex = format!(
        "{ESSL_300}in vec4 position; out float first[30]; out vec3 a[30]; flat out float still;
        void main() {{
            gl_Position = position;
            first[0] = 1.0; still = 5.0; a[0] = vec3(0); a[1] = position.x * vec3(8, 16, 24);
        }}"
    );
    let fragment = "#version 300 es
        #extension GL_OES_shader_multisample_interpolation : require
        precision highp float;
        in float first[30]; in vec3 a[30]; flat in float still; uniform float one; out vec4 color;
        void main() {
            vec3 slope = interpolateAtOffset(a[1], vec2(0.25, 0)) - a[1];
            float z = interpolateAtOffset(a[1][int(one) + 1], vec2(0.25, 0)) - a[1].z;
            vec4 error = vec4(slope, z) - vec4(0.25, 0.5, 0.75, 0.75);
            color = vec4(length(error) > 0.01, first[0], interpolateAtCentroid(still) - 5.0, 1);
        }";
    assert_eq!(covering(fragment).with_vertex(&vertex).draw().color(), GREEN);
}
