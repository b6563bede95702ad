//! Runs a native program on Vulkan, with the code of the `replay` example.

use std::error::Error;

use chamfer::{Program, Stage, TranslateOptions};

pub use super::draw::run::{BufferKind, Reads, Run, Slot, Step};
use super::draw::run::{Translate, perform, to_spirv};
use super::draw::vulkan::Session;
use super::draw::{gpu, wgsl};
use super::{shader, spirv};

/// The storage buffer at GL's binding 0.
pub const STORAGE: Slot = Slot { kind: BufferKind::Storage, binding: 0 };

/// How a program gets to the driver.
#[derive(Clone, Copy, Debug)]
pub enum Via {
    Spirv,
    Wgsl,
}

/// The spec that a shader's first line asks for.
fn spec_of(source: &str) -> String {
    let version = source.lines().find(|line| line.contains("#version")).unwrap_or_default();
    let is_es = version.ends_with(" es") || version.ends_with(" 100");
    if is_es { "gles32" } else { "opengl" }.into()
}

impl Run {
    /// One work group, with these words in the storage buffer at binding 0. It reads them all back.
    pub fn dispatching(compute: &str, words: &[u32]) -> Self {
        let mut steps = vec![Step::Buffer(STORAGE, spirv::bytes(words)), Step::Dispatch([1; 3])];
        let read = |at| Step::ReadWord { slot: STORAGE, offset: at * size_of::<u32>() };
        steps.extend((0..words.len()).map(read));
        let compute = Some(compute.to_owned());
        let spec = spec_of(compute.as_deref().unwrap_or_default());
        Self { spec, compute, size: [1, 1], steps, ..Self::default() }
    }

    /// One triangle over the whole target, from the attribute `position`. It reads every pixel.
    pub fn covering(vertex: &str, fragment: &str, size: [u32; 2]) -> Self {
        let values = vec![-1., -1., 0., 1., 3., -1., 0., 1., -1., 3., 0., 1.];
        let steps = vec![
            Step::Attribute { name: "position".into(), values },
            Step::Draw { mode: "triangles".into(), first: 0, count: 3, patch_vertices: 3 },
            Step::every_pixel(size),
        ];
        let spec = spec_of(vertex);
        let (vertex, fragment) = (Some(vertex.into()), Some(fragment.into()));
        Self { spec, vertex, fragment, size, steps, ..Self::default() }
    }

    /// All that it reads, end to end. That must be the same with and without optimisation.
    #[track_caller]
    pub fn results(&self, via: Via) -> Vec<u32> {
        let [plain, optimized] = [TranslateOptions::default(), shader::optimized()].map(|how| {
            on_vulkan(&[self], via, &how).unwrap_or_else(|error| panic!("{error}\n{}", self.text()))
        });
        assert_eq!(plain, optimized, "optimising changes what {via:?} gives for\n{}", self.text());
        plain.concat()
    }

    /// All its shaders.
    pub fn text(&self) -> String {
        self.sources().map(|(_, source)| source).collect::<Vec<_>>().join("\n")
    }
}

impl Step {
    /// Row by row.
    pub fn every_pixel([width, height]: [u32; 2]) -> Self {
        Self::ReadPixels((0..width * height).map(|at| [at % width, at / width]).collect())
    }
}

/// What the last run reads. All have its target, and the same textures.
pub fn on_vulkan(runs: &[&Run], via: Via, how: &TranslateOptions) -> Result<Reads, Box<dyn Error>> {
    let translate: Translate = match via {
        Via::Spirv => validated,
        Via::Wgsl => wgsl::translate,
    };
    let gpu = gpu();
    let mut session = Session::new(&gpu, runs[runs.len() - 1].size)?;
    runs.iter().try_fold(Reads::new(), |_, run| perform(&mut session, run, translate, how))
}

fn validated(
    program: &Program,
    stage: Stage,
    how: &TranslateOptions,
) -> Result<Vec<u32>, Box<dyn Error>> {
    let module = to_spirv(program, stage, how)?;
    spirv::validate(&spirv::bytes(&module));
    Ok(module)
}
