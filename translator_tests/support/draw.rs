//! Draws on a real Vulkan driver, with the code of the `replay` example.

#[path = "../../examples/replay/case.rs"]
mod case;
#[path = "../../examples/replay/gl/mod.rs"]
pub(super) mod gl;
#[path = "../../examples/replay/plan.rs"]
mod plan;
#[path = "../../examples/replay/run/mod.rs"]
pub(super) mod run;
#[path = "../../examples/replay/vulkan/mod.rs"]
pub(super) mod vulkan;
#[path = "../../examples/replay/wgsl.rs"]
pub(super) mod wgsl;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use chamfer::{GlslVersion, Options, Target, TranslateOptions};

pub use self::case::{Case, Comparison, Depth};
pub use self::gl::Gl;
pub use self::vulkan::Draw;
use self::vulkan::{Gpu, SIDE};
use super::{shader, spirv};

pub type Pixel = [u8; 4];

pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BACKGROUND: Pixel = [51, 102, 153, 204];

#[derive(PartialEq)]
pub struct Picture(Vec<u8>);

impl Picture {
    pub fn at(&self, x: u32, row: u32) -> Pixel {
        self.0.as_chunks().0[(row * SIDE + x) as usize]
    }

    /// One of several colour targets.
    pub fn target(&self, at: usize) -> Self {
        Self(self.0.chunks((SIDE * SIDE * 4) as usize).nth(at).unwrap().to_vec())
    }

    /// The colour of every pixel.
    #[track_caller]
    pub fn color(&self) -> Pixel {
        let pixels = self.0.as_chunks::<4>().0;
        assert!(pixels.iter().all(|it| *it == pixels[0]), "the pixels differ: {pixels:?}");
        pixels[0]
    }
}

/// A triangle over the whole picture. The uniforms `zero` and `one` hide values from the folder.
pub fn covering(fragment: &str) -> Case {
    let vertex = match fragment.starts_with("#version 300") {
        true => "#version 300 es\nin vec4 position; void main() { gl_Position = position; }",
        false => "attribute vec4 position; void main() { gl_Position = position; }",
    };
    let corners = vec![-1., -1., 0., 1., 3., -1., 0., 1., -1., 3., 0., 1.];
    Case {
        extensions: shader::options().extensions.iter().map(|it| it.name().into()).collect(),
        vertex: vertex.into(),
        fragment: fragment.into(),
        vertex_count: 3,
        attributes: [("position".into(), vec![corners])].into(),
        uniforms: [("one".into(), vec![1.0])].into(),
        ..Case::default()
    }
}

impl Case {
    pub fn with_vertex(self, vertex: &str) -> Self {
        Self { vertex: vertex.into(), ..self }
    }

    pub fn with(mut self, uniform: &str, numbers: &[f64]) -> Self {
        self.uniforms.insert(uniform.into(), numbers.into());
        self
    }

    #[track_caller]
    pub fn plan(&self, options: &Options, translation: &TranslateOptions) -> Draw {
        plan::plan(self, options, translation).unwrap_or_else(|it| panic!("{it}"))
    }

    /// The picture, which must be the same with and without optimisation.
    #[track_caller]
    pub fn draw(&self) -> Picture {
        let mut translation = TranslateOptions::default();
        let plain = self.plan(&self.options().unwrap(), &translation).picture();
        translation.optimize = true;
        let optimized = self.plan(&self.options().unwrap(), &translation).picture();
        assert!(plain.0 == optimized.0, "optimising changes the picture of\n{}", self.fragment);
        plain
    }

    /// The same, which WGSL must also give, and ESSL and desktop GLSL on GL, with and without
    /// the workarounds.
    #[track_caller]
    pub fn draw_everywhere(&self) -> Picture {
        let picture = self.draw();
        for how in [TranslateOptions::default(), shader::optimized()] {
            let same = self.plan_by_wgsl(&how).picture().0 == picture.0;
            assert!(same, "WGSL with {how:?} changes the picture of\n{}", self.fragment);
        }
        let is_old = !self.vertex.starts_with("#version 300");
        let old = is_old.then_some(Target::Glsl(GlslVersion::Compatibility));
        for target in [Target::Essl, Target::Glsl(GlslVersion::V330)].into_iter().chain(old) {
            let plain = [TranslateOptions::default(), shader::optimized()];
            for how in plain.clone().into_iter().chain(plain.map(shader::with_workarounds)) {
                let same = self.draw_on_gl(target, &how).0 == picture.0;
                assert!(same, "{target:?} with {how:?} changes the picture of\n{}", self.fragment);
            }
        }
        picture
    }

    #[track_caller]
    pub fn plan_by_wgsl(&self, how: &TranslateOptions) -> Draw {
        wgsl::plan(self, &self.options().unwrap(), how).unwrap_or_else(|it| panic!("{it}"))
    }

    #[track_caller]
    pub fn draw_on_gl(&self, target: Target, how: &TranslateOptions) -> Picture {
        let gl = Gl::open(!matches!(target, Target::Glsl(_)))
            .expect("these tests need EGL: run tools/test");
        println!("{target:?} on {}", gl.name());
        Picture(
            gl.render(self, &self.options().unwrap(), target, how)
                .unwrap_or_else(|it| panic!("{target:?}: {it}")),
        )
    }
}

/// The one device, which has one queue.
pub fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| {
        let gpu = Gpu::open().expect("these tests need a Vulkan driver: run tools/test");
        println!("Vulkan on {}", gpu.name);
        Mutex::new(gpu)
    });
    // Another test's failure has done it no harm.
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Draw {
    #[track_caller]
    pub fn picture(&self) -> Picture {
        spirv::validate(&spirv::bytes(&self.vertex));
        spirv::validate(&spirv::bytes(&self.fragment));
        let pixels = gpu().render(self).map_err(|error| error.to_string());
        Picture(pixels.unwrap())
    }
}

/// The red byte of the first texel of the texture with this seed.
pub fn first_texel(seed: u32) -> u8 {
    (seed * 41) as u8
}
