//! Which shaders can make one program: their stages, and their versions.

use super::LinkOptions;
use crate::diagnostic::{Code, Report};
use crate::interface::Checked;
use crate::lang::Feature;
use crate::source::{Span, Stage};

/// A stage that a program cannot have without another.
struct Dependence {
    stage: Stage,
    needs: Stage,
    /// The shaders that are held to it.
    under: Feature,
}

const fn needs(stage: Stage, needs: Stage, under: Feature) -> Dependence {
    Dependence { stage, needs, under }
}

/// OpenGL ES 3.2 and OpenGL 4.6, section 7.3. None holds for a separable program.
const DEPENDENCES: [Dependence; 6] = [
    needs(Stage::Vertex, Stage::Fragment, Feature::WholePipelines),
    needs(Stage::Fragment, Stage::Vertex, Feature::WholePipelines),
    needs(Stage::TessControl, Stage::TessEvaluation, Feature::Core),
    needs(Stage::TessEvaluation, Stage::TessControl, Feature::WholePipelines),
    needs(Stage::TessEvaluation, Stage::Vertex, Feature::Core),
    needs(Stage::Geometry, Stage::Vertex, Feature::Core),
];

/// `shaders` are in pipeline order, and there is at least one.
pub(super) fn check(shaders: &[&Checked], options: &LinkOptions) -> Result<(), Report> {
    for pair in shaders.windows(2) {
        let [earlier, later] = [pair[0].stage(), pair[1].stage()];
        if earlier == later {
            return Err(wrong_stage(later, format!("the program has two {later} shaders")));
        }
        if later == Stage::Compute {
            let message = format!("a compute shader cannot be linked with a {earlier} shader");
            return Err(wrong_stage(later, message));
        }
    }
    let first = shaders[0];
    if let Some(other) = shaders.iter().find(|other| !can_mix(first, other)) {
        return Err(version_mismatch(first, other));
    }
    if let Some(other) = shaders.iter().find(|other| other.is_native() != first.is_native()) {
        let specs = [first, other].map(|shader| shader.tree.spec.name());
        let message =
            format!("a shader for `{}` cannot be linked with one for `{}`", specs[1], specs[0]);
        return Err(
            Report::error(Code::VERSION_MISMATCH, Span::default(), message).in_stage(other.stage())
        );
    }
    if options.separable {
        return Ok(());
    }
    let has = |stage| shaders.iter().any(|shader| shader.stage() == stage);
    for Dependence { stage, needs, under } in DEPENDENCES {
        if has(stage) && !has(needs) && first.tree.has(under) {
            let message = format!("a program with a {stage} shader needs a {needs} shader too");
            return Err(wrong_stage(stage, message));
        }
    }
    Ok(())
}

fn wrong_stage(stage: Stage, message: String) -> Report {
    Report::error(Code::WRONG_STAGE, Span::default(), message).in_stage(stage)
}

fn can_mix(first: &Checked, other: &Checked) -> bool {
    let [first, other] = [&first.tree, &other.tree];
    let both_have = |feature| first.has(feature) && other.has(feature);
    first.version == other.version
        || both_have(Feature::MixedVersions) && first.version.is_essl() == other.version.is_essl()
}

fn version_mismatch(first: &Checked, other: &Checked) -> Report {
    let message = "the shaders are in different versions of the language";
    let describe = |shader: &Checked| format!("this one is {}", shader.tree.version);
    Report::error(Code::VERSION_MISMATCH, Span::default(), message)
        .in_stage(other.stage())
        .label(describe(other))
        .related_in(first.stage(), Span::default(), describe(first))
}
