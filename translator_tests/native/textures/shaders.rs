//! Shaders that call many overloads, each into a strip of the picture.

use chamfer::{GlslVersion, Target};

use super::calls::{ARGUMENTS, STRIP};
use super::overloads::Overload;
use crate::support::run::{Run, Step};

/// A language to write the calls in.
pub struct Dialect {
    version: &'static str,
    extensions: &'static [&'static str],
    /// Where Mesa lacks some of those: another start that gives the calls the same meaning.
    for_mesa: Option<&'static str>,
    pub is_compute: bool,
    pub targets: &'static [Target],
}

const GLSL_460: Target = Target::Glsl(GlslVersion::V460);
const ESSL_320: Target = Target::EsslVersion(chamfer::EsslVersion::V320);

pub const DESKTOP: Dialect = Dialect {
    version: "450 compatibility",
    extensions: &["ARB_shader_texture_lod", "ARB_texture_query_lod", "EXT_texture_array"],
    for_mesa: None,
    is_compute: false,
    targets: &[GLSL_460],
};
pub const DESKTOP_COMPUTE: Dialect = Dialect { extensions: &[], is_compute: true, ..DESKTOP };
pub const ES: Dialect = Dialect {
    version: "320 es",
    extensions: &["OES_EGL_image_external_essl3"],
    for_mesa: None,
    is_compute: false,
    targets: &[ESSL_320],
};
pub const ES_COMPUTE: Dialect = Dialect { extensions: &[], is_compute: true, ..ES };
pub const OLD_ES: Dialect = Dialect {
    version: "100",
    extensions: &[
        "EXT_shader_texture_lod",
        "EXT_shadow_samplers",
        "OES_EGL_image_external",
        "OES_texture_3D",
    ],
    for_mesa: Some(
        "#version 130
        #extension GL_ARB_shader_texture_lod : require
        #define texture2DLodEXT texture2DLod
        #define texture2DProjLodEXT texture2DProjLod
        #define textureCubeLodEXT textureCubeLod
        #define texture2DGradEXT texture2DGradARB
        #define texture2DProjGradEXT texture2DProjGradARB
        #define textureCubeGradEXT textureCubeGradARB
        #define shadow2DEXT(sampler, place) shadow2D(sampler, place).x
        #define shadow2DProjEXT(sampler, place) shadow2DProj(sampler, place).x\n",
    ),
    is_compute: false,
    targets: &[ESSL_320, GLSL_460],
};

/// A sampler or an image that a shader declares.
#[derive(PartialEq)]
struct Opaque<'a> {
    ty: &'a str,
    prefix: &'a str,
    format: &'static str,
}

impl Dialect {
    fn is_old(&self) -> bool {
        self.version == OLD_ES.version
    }

    pub fn run(&self, overloads: &[Overload]) -> Run {
        let extension = |name| format!("#extension GL_{name} : require\n");
        let extensions: String = self.extensions.iter().map(extension).collect();
        self.starting_with(&format!("#version {}\n{extensions}", self.version), overloads)
    }

    /// What Mesa is given as the original.
    pub fn original(&self, overloads: &[Overload]) -> Run {
        self.for_mesa
            .map_or_else(|| self.run(overloads), |start| self.starting_with(start, overloads))
    }

    fn starting_with(&self, start: &str, overloads: &[Overload]) -> Run {
        let (opaques, calls) = self.calls(overloads);
        let mut text = format!("{start}precision highp float; precision highp int;\n");
        for (unit, Opaque { ty, format, .. }) in (1..).zip(&opaques) {
            let layout = match ty.contains("image") {
                true => format!("layout(binding = {unit}, {format}) coherent"),
                false if self.is_old() => String::new(),
                false => format!("layout(binding = {unit})"),
            };
            text += &format!("{layout} uniform highp {ty} opaque{unit};\n");
        }
        let [width, height] = STRIP;
        let size = [width, height * overloads.len() as u32];
        if self.is_compute {
            text += &format!(
                "layout(local_size_x = 1) in;
                layout(binding = 0, rgba8) writeonly uniform highp image2D target;
                void call(float x, float y) {{ {ARGUMENTS}\n{calls} }}
                void main() {{ for (int at = 0; at < {width} * {height}; at++) call(float(at % {width}), float(at / {width})); }}"
            );
            let steps = vec![Step::Dispatch([1; 3]), Step::every_pixel(size)];
            return Run { size, steps, ..Run::dispatching(&text, &[]) };
        }
        let (input, output) = match self.is_old() {
            true => ("attribute", "#define color gl_FragColor"),
            false => ("in", "out vec4 color;"),
        };
        text += &format!(
            "{output}
            void main() {{
                float x = floor(gl_FragCoord.x), y = mod(floor(gl_FragCoord.y), {height}.0);
                int strip = int(gl_FragCoord.y) / {height};
                {ARGUMENTS}\n{calls}
            }}"
        );
        let version = start.lines().next().unwrap();
        let vertex =
            format!("{version}\n{input} vec4 position; void main() {{ gl_Position = position; }}");
        Run::covering(&vertex, &text, size)
    }

    /// The calls, and what they are made on. The first of those is at unit 1.
    fn calls<'a>(&self, overloads: &'a [Overload]) -> (Vec<Opaque<'a>>, String) {
        let mut opaques = Vec::new();
        let mut calls = String::new();
        for (strip, overload) in (0..).zip(overloads) {
            let opaque = self.opaque(overload);
            let at = opaques.iter().position(|known| *known == opaque).unwrap_or_else(|| {
                opaques.push(opaque);
                opaques.len() - 1
            });
            let statements = overload.statements(&format!("opaque{}", at + 1));
            let show = match self.is_compute {
                true => {
                    format!("imageStore(target, ivec2(x, int(y) + {}), value);", strip * STRIP[1])
                }
                false => format!("if (strip == {strip}) color = value;"),
            };
            calls += &format!("{{ vec4 value = vec4(0); {statements} {show} }}\n");
        }
        (opaques, calls)
    }

    fn opaque<'a>(&self, overload: &'a Overload) -> Opaque<'a> {
        // ESSL lets no other image be both read and written.
        let needs_one_word = overload.name.contains("Atomic") || self.version.ends_with("es");
        let formats = match overload.is_on_image() && needs_one_word {
            true => ["r32f", "r32i", "r32ui"],
            false => ["rgba8", "rgba8i", "rgba8ui"],
        };
        let prefix = overload.prefix();
        let format = formats[["", "i", "u"].iter().position(|&own| own == prefix).unwrap()];
        Opaque { ty: &overload.opaque, prefix, format }
    }

    /// A run that gives each sample of the multisampled textures a value of its own, if there are any.
    pub fn filler(&self, overloads: &[Overload]) -> Option<Run> {
        let (mut images, mut stores) = (String::new(), String::new());
        for (unit, Opaque { ty, prefix, format }) in (1..).zip(self.calls(overloads).0) {
            if !ty.contains("MS") {
                continue;
            }
            let image = ty.replace("sampler", "image");
            images += &format!(
                "layout(binding = {unit}, {format}) writeonly uniform {image} opaque{unit};\n"
            );
            let (place, test) =
                if ty.contains("Array") { ("at", "true") } else { ("at.xy", "at.z == 0") };
            let scale = if prefix.is_empty() { " / 255.0" } else { "" };
            stores += &format!(
                "if ({test}) imageStore(opaque{unit}, {place}, which, {prefix}vec4(bytes){scale});\n"
            );
        }
        let text = format!(
            "#version 450
            layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
            {images}
            void main() {{
                ivec3 at = ivec3(gl_LocalInvocationID);
                for (int which = 0; which < 4; which++) {{
                    ivec4 bytes = (at.x * 29 + at.y * 53 + at.z * 71 + which * 97 + ivec4(0, 7, 19, 40)) & 127;
                    {stores}
                }}
            }}"
        );
        let steps = vec![Step::Dispatch([1; 3])];
        (!images.is_empty()).then(|| Run { steps, ..Run::dispatching(&text, &[]) })
    }
}
