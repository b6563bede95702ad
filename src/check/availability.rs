//! Asking for a feature, and what to say when a shader lacks it: another version, stage or
//! extension may have it.

use super::reporting::suggest_replacement;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Availability, Extension, ExtensionSet, Feature, Features, Spec};
use crate::lang::{HAS_NATIVE_SPECS, Version, keywords, variables, words};
use crate::source::{Name, Span};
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
    pub fn has(&self, feature: Feature) -> bool {
        self.tree.has(feature)
    }

    /// Whether any shader under this spec can have it. A browser's translator knows of no others.
    pub(super) fn may_have(&self, feature: Feature) -> bool {
        self.is_native() || feature.is_in_browsers()
    }

    #[inline]
    pub(super) fn function_row(&self, name: Name) -> Option<&'static BuiltinFunction> {
        words::function(name).filter(|row| self.is_native() || row.is_in_browsers())
    }

    #[inline]
    pub fn variable_row(&self, name: Name) -> Option<&'static variables::Row> {
        words::variable(name).filter(|row| self.may_have(row.needs))
    }

    pub(super) fn keyword_row(&self, name: Name) -> Option<keywords::Row> {
        let row = *words::keyword(name)?;
        if self.is_native() { Some(row) } else { row.in_browsers() }
    }

    /// What this shader would have if it enabled `extensions`.
    pub(super) fn features_with(&self, extensions: ExtensionSet) -> Features {
        Features::of(self.tree.version, self.tree.spec, self.tree.stage, extensions)
    }

    /// Says whether the shader has a feature that comes with a version, and reports `what` if not.
    #[inline]
    pub fn require(&mut self, feature: Feature, span: Span, what: &str) -> bool {
        if !self.has(feature) {
            self.report(self.version_lacks(feature, span, what));
        }
        self.has(feature)
    }

    #[cold]
    pub(super) fn version_lacks(&self, feature: Feature, span: Span, what: &str) -> Report {
        self.suggest_version(self.not_in_version(span, what), feature)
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
        let extension = in_stage.find_map(|way| self.switch_for(way))?;
        let report = self.ask_for_extension(extension, word, span);
        Some(
            match feature
                .first_version(self.tree.version, self.tree.stage)
                .filter(|_| self.is_native())
            {
                Some(version) => report.help(advice_to_move(version)),
                None => report,
            },
        )
    }

    /// The extension of a way, if an `#extension` for it would change anything.
    fn switch_for(&self, way: Availability) -> Option<Extension> {
        way.extension.filter(|&extension| extension != Extension::ArbCompatibility)
    }

    /// The error for a word of a `layout` whose feature the shader lacks.
    #[cold]
    pub(super) fn word_lacks(&self, feature: Feature, word: &str, span: Span) -> Report {
        let in_browsers =
            feature.ways().find_map(|way| way.extension).filter(|_| !self.is_native());
        match in_browsers {
            Some(extension) => self.ask_for_extension(extension, word, span),
            None => self.version_lacks(feature, span, &format!("`{word}` in a `layout`")),
        }
    }

    pub(super) fn ask_for_extension(&self, extension: Extension, word: &str, span: Span) -> Report {
        let directive = extension.directive_names()[0];
        let message = format!("`{word}` needs the extension `{directive}`");
        let report = Report::error(Code::NEEDS_EXTENSION, span, message)
            .help(format!("add `#extension {directive} : enable` at the top"));
        if self.offered.contains(extension) {
            return report;
        }
        if self.is_native() {
            return report.help("the device must have it too");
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
        let ways = features.iter().flat_map(|&feature| self.ways_in_reach(feature));
        let is_compatible = |way: &Availability| way.extension == Some(Extension::ArbCompatibility);
        if ways.clone().any(|way| is_compatible(&way) && way.has_stage(self.tree.stage))
            && !self.has(Feature::FixedFunction)
        {
            let report = self.builtin_of_other_version(word, span, &[]);
            return report.help("the profile `compatibility`, after the version's number, has it");
        }
        let has_stage =
            |feature: &Feature| feature.ways().any(|way| way.has_stage(self.tree.stage));
        let is_in_no_version = self.is_native() && !features.iter().any(has_stage);
        if is_in_no_version || ways.clone().next().is_some() && !self.comes_later(features) {
            let message =
                format!("`{word}` cannot be used like this in a {} shader", self.tree.stage);
            return self.mention_extended(Report::error(Code::OTHER_STAGE, span, message), named);
        }
        self.builtin_of_other_version(word, span, features)
    }

    /// Whether the shader lacks all of `features`, and another version would give its stage one.
    fn comes_later(&self, features: &[Feature]) -> bool {
        let mut ways = features.iter().flat_map(|feature| feature.ways());
        self.is_native()
            && !features.iter().any(|&feature| self.has(feature))
            && ways.any(|way| way.has_stage(self.tree.stage))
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

    fn builtin_of_other_version(&self, word: &str, span: Span, features: &[Feature]) -> Report {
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
            None if self.is_native() => match features.first() {
                Some(&feature) => self.suggest_version(report, feature),
                None => report,
            },
            None if has_old_names => self.suggest_version(report, Feature::Textures),
            None => report,
        }
    }

    /// Adds how to ask for a version or an extension that has the feature.
    pub(super) fn suggest_version(&self, mut report: Report, feature: Feature) -> Report {
        if let Some(version) = feature.first_version(self.tree.version, self.tree.stage) {
            report = report.help(advice_to_move(version));
        }
        let mut in_stage = self.ways_in_reach(feature).filter(|way| way.has_stage(self.tree.stage));
        match in_stage.find_map(|way| self.switch_for(way)).filter(|_| self.is_native()) {
            Some(extension) => report
                .help(format!("or add `#extension {} : enable`", extension.directive_names()[0])),
            None => report,
        }
    }

    /// Adds which version has a word that no browser knows, if any does.
    pub(super) fn mention_native(&self, report: Report, name: Name) -> Report {
        if !HAS_NATIVE_SPECS || self.is_native() {
            return report;
        }
        let feature = match (words::keyword(name), words::function(name), words::variable(name)) {
            (Some(row), ..) => row.keyword.map(|(needed, _)| needed),
            (_, Some(row), _) => row.signatures.first().map(|signature| signature.needs),
            (.., row) => row.map(|row| row.needs),
        };
        let version =
            feature.and_then(|feature| feature.first_version(self.tree.version, self.tree.stage));
        match version.filter(|&version| !Spec::WebGl2.takes(version)) {
            Some(version) => report.help(format!("{version} has it, but WebGL does not")),
            None => report,
        }
    }
}

fn advice_to_move(version: Version) -> String {
    format!("for {version}, start the shader with `{}`", version.directive())
}
