//! What the kind of target asks of a module, from lowering to the last pass.

#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetTraits {
    /// The stages and the engine find the interface by name, so all of it stays declared.
    pub links_by_name: bool,
    /// An array may be a value. ESSL 1.00 has arrays only as variables.
    pub has_array_values: bool,
    /// A counted loop must keep the header that Appendix A of ESSL 1.00 asks for.
    pub keeps_loop_headers: bool,
    /// A texture read has the precision that its sampler is declared with, and none of its own.
    pub reads_at_sampler_precision: bool,
    /// Every language of this kind can ask how many samples a texture has.
    pub counts_samples: bool,
}

impl TargetTraits {
    /// ESSL and desktop GLSL.
    pub const GL: Self = Self {
        links_by_name: true,
        has_array_values: false,
        keeps_loop_headers: true,
        reads_at_sampler_precision: true,
        counts_samples: false,
    };

    /// SPIR-V and naga's targets.
    pub const PIPELINE: Self = Self {
        links_by_name: false,
        has_array_values: true,
        keeps_loop_headers: false,
        reads_at_sampler_precision: false,
        counts_samples: true,
    };
}
