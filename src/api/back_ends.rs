//! The back ends that a caller in this crate may reach.
//!
//! They are values, so that a program which names only [`BackEnds::GL`] links none of the others.
//! That keeps the WebAssembly for a page small.

use super::glsl::dialect;
use super::reflect_for::{Bound, Translated};
use super::translate::Job;
use super::{Output, Target};
use crate::diagnostic::Diagnostics;
use crate::emit::Refusal;
use crate::passes::{Pass, ROUND, WORKAROUNDS};

#[derive(Clone, Copy)]
pub(crate) struct BackEnds {
    /// The code, and what it binds if the target's passes decide that.
    pub(super) translate: fn(&Job<'_>, Target) -> Result<Translated, Diagnostics>,
    /// Only the latter.
    pub(super) bound: fn(&Job<'_>, Target) -> Result<Bound, Diagnostics>,
    /// The optimiser's passes.
    pub(super) round: &'static [Pass],
    /// The passes for faulty GL drivers.
    pub(super) workarounds: &'static [Pass],
}

impl BackEnds {
    pub const ALL: Self = Self {
        translate: |job, target| job.translate_noting(target),
        bound: |job, target| job.bound(target),
        round: ROUND,
        workarounds: WORKAROUNDS,
    };

    /// ESSL and desktop GLSL, with no optimiser and no passes for faulty drivers.
    pub const GL: Self = Self {
        translate: |job, target| {
            let dialect = dialect(job.shader, target, job.options).ok_or_else(left_out);
            job.attempt(|| Ok((Output::Text(job.print_glsl(target, dialect?)?), None)))
        },
        bound: |job, _| job.attempt(|| Err(left_out())),
        round: &[],
        workarounds: &[],
    };
}

fn left_out() -> Refusal {
    Refusal::Unsupported { message: "this build writes only ESSL and GLSL".into(), span: None }
}
