//! Asking for a feature, and what to say when a shader lacks it: another version, stage or
//! extension may have it.

use super::reporting::suggest_replacement;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::{Availability, Extension, ExtensionSet, Feature, Features, words};
use crate::source::Span;
use crate::tree::Tree;

/// Built-ins that ESSL 3.00 has renamed: the old name, then the new. Where several have the same
/// new name, the first is the one to suggest to an old shader.
pub(crate) const RENAMED: [(&str, &str); 13] = [
    ("texture2D", "texture"),
    ("textureCube", "texture"),
    ("texture2DProj", "textureProj"),
    ("texture2DLod", "textureLod"),
    ("textureCubeLod", "textureLod"),
    ("texture2DProjLod", "textureProjLod"),
    ("texture2DLodEXT", "textureLod"),
    ("textureCubeLodEXT", "textureLod"),
    ("texture2DProjLodEXT", "textureProjLod"),
    ("texture2DGradEXT", "textureGrad"),
    ("textureCubeGradEXT", "textureGrad"),
    ("texture2DProjGradEXT", "textureProjGrad"),
    ("gl_FragDepthEXT", "gl_FragDepth"),
];

/// The built-ins that later versions lack and have no other name for, each with what to do.
#[rustfmt::skip]
const DROPPED: [(&str, &str); 5] = [
    ("gl_FragColor", "declare `out vec4 color;` and write to that"),
    ("gl_FragData", "declare `layout(location = 0) out vec4 color;` and write to that"),
    ("gl_SecondaryFragColorEXT", "declare `layout(location = 0, index = 1) out vec4 second;` and write to that"),
    ("gl_SecondaryFragDataEXT", "declare `layout(location = 0, index = 1) out vec4 second;` and write to that"),
    ("gl_MaxVaryingVectors", "write `gl_MaxVertexOutputVectors` or `gl_MaxFragmentInputVectors`"),
];

impl Checker<'_> {
    #[inline]
    pub(super) fn has(&self, feature: Feature) -> bool {
        self.tree.has(feature)
    }

    /// What this shader would have if it enabled `extensions`.
    pub(super) fn features_with(&self, extensions: ExtensionSet) -> Features {
        Features::of(self.tree.version, self.tree.spec, self.tree.stage, extensions)
    }

    /// Says whether the shader has a feature that comes with a version, and reports `what` if not.
    #[inline]
    pub(super) fn require(&mut self, feature: Feature, span: Span, what: &str) -> bool {
        if !self.has(feature) {
            self.report(self.version_lacks(feature, span, what));
        }
        self.has(feature)
    }

    #[cold]
    pub(super) fn version_lacks(&self, feature: Feature, span: Span, what: &str) -> Report {
        suggest_version(self.not_in_version(span, what), feature)
    }

    pub(super) fn not_in_version(&self, span: Span, what: &str) -> Report {
        Report::error(Code::OTHER_VERSION, span, format!("{} has no {what}", self.tree.version))
    }

    /// Notes a use of a feature that the shader has. It warns if an extension gives that, and
    /// `#extension` has asked for warnings.
    #[inline]
    pub(super) fn note_feature(&mut self, feature: Feature, span: Span) {
        if !self.warned.is_empty() {
            self.warn_of_extension(feature, span);
        }
    }

    #[cold]
    fn warn_of_extension(&mut self, feature: Feature, span: Span) {
        let tree = &self.tree;
        let holds =
            |way: &Availability| way.holds(tree.version, tree.spec, tree.stage, tree.extensions);
        // The first way that holds is taken as the one that the shader uses.
        if let Some(way) = feature.ways().find(holds)
            && let Some(extension) = way.extension
            && self.warned.contains(extension)
        {
            let message = format!("this uses `{}`", extension.directive_names()[0]);
            self.report(Report::warning(Code::EXTENSION_USED, span, message));
        }
    }

    /// The ways to have a feature that are open to this shader's version and spec.
    fn ways_in_reach(&self, feature: Feature) -> impl Iterator<Item = Availability> + Clone {
        let Tree { version, spec, .. } = self.tree;
        feature.ways().filter(move |way| {
            way.has_version(version)
                && way.has_spec(spec)
                && way.extension.is_none_or(|extension| extension.exists_in(spec, version))
        })
    }

    /// The error for `word`, if an `#extension` would give this shader the feature that it needs.
    #[cold]
    pub(super) fn needs_extension(
        &self,
        feature: Feature,
        word: &str,
        span: Span,
    ) -> Option<Report> {
        let mut in_stage = self.ways_in_reach(feature).filter(|way| way.has_stage(self.tree.stage));
        let extension = in_stage.find_map(|way| way.extension)?;
        Some(self.ask_for_extension(extension, word, span))
    }

    pub(super) fn ask_for_extension(&self, extension: Extension, word: &str, span: Span) -> Report {
        let directive = extension.directive_names()[0];
        let message = format!("`{word}` needs the extension `{directive}`");
        let report = Report::error(Code::NEEDS_EXTENSION, span, message)
            .help(format!("add `#extension {directive} : enable` at the top"));
        if self.offered.contains(extension) {
            return report;
        }
        report.help(format!("the page must first call `getExtension(\"{}\")`", extension.name()))
    }

    /// Why this shader lacks a built-in, which any one of `features` would give it. The smallest
    /// change is suggested first: an extension, then another stage, then another version.
    #[cold]
    pub(super) fn unavailable(&self, named: Named, features: &[Feature]) -> Report {
        let Named { name, span } = named;
        let word = self.text(name);
        let by_extension = |&feature: &Feature| self.needs_extension(feature, word, span);
        if let Some(report) = features.iter().find_map(by_extension) {
            return report;
        }
        if features.iter().any(|&feature| self.ways_in_reach(feature).next().is_some()) {
            let message =
                format!("`{word}` cannot be used like this in a {} shader", self.tree.stage);
            return self.mention_extended(Report::error(Code::OTHER_STAGE, span, message), named);
        }
        self.builtin_of_other_version(word, span)
    }

    /// Names the function of an extension that does in this stage what `named` does in another.
    fn mention_extended(&self, report: Report, named: Named) -> Report {
        let extended = format!("{}EXT", self.text(named.name));
        let row = words::VOCABULARY.find(&extended).and_then(words::function);
        let signatures = row.into_iter().flat_map(|row| row.signatures);
        let ways = signatures.flat_map(|signature| self.ways_in_reach(signature.needs));
        let mut in_stage = ways.filter(|way| way.has_stage(self.tree.stage));
        let Some(extension) = in_stage.find_map(|way| way.extension) else { return report };
        let directive = extension.directive_names()[0];
        report
            .help(format!("write `{extended}`, which needs `#extension {directive} : enable`"))
            .fix(named.span, extended)
            .guessed()
    }

    fn builtin_of_other_version(&self, word: &str, span: Span) -> Report {
        let report = self.not_in_version(span, &format!("`{word}`"));
        let has_old_names = self.has(Feature::LegacyTextures);
        for (old, new) in RENAMED {
            let (lacking, available) = if has_old_names { (new, old) } else { (old, new) };
            if word == lacking {
                // The new name may be hidden, and an old shader may only lack its `#version`.
                return suggest_replacement(report, span, available).guessed();
            }
        }
        match DROPPED.iter().find(|(builtin, _)| *builtin == word) {
            Some(&(_, advice)) => report.help(advice),
            None if has_old_names => suggest_version(report, Feature::Textures),
            None => report,
        }
    }
}

/// Adds how to ask for a version that has the feature.
pub(super) fn suggest_version(report: Report, feature: Feature) -> Report {
    match feature.first_version(crate::lang::Version::Essl100) {
        Some(version) => {
            report.help(format!("for {version}, start the shader with `{}`", version.directive()))
        }
        None => report,
    }
}
