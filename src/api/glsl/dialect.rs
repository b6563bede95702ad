//! Which language a target stands for, and who will read it.

use super::porting;
use crate::api::translate::Job;
use crate::api::{Target, TranslateOptions};
use crate::emit::glsl::{Dialect, EsslVersion, GlslVersion, Language, Offer, TextFeature, needs};
use crate::interface::Checked;
use crate::ir::Module;
use crate::lang::{Feature, Precision, Spec, Version};
use crate::lower::{Destination, lower};
use crate::tree::Tree;

/// How a shader is printed for `target`, or `None` if that is neither ESSL nor desktop GLSL. Where
/// the target leaves the version open, it is the lowest. Names are spelled alike in any later one.
pub(crate) fn dialect(
    shader: &Checked,
    target: Target,
    options: &TranslateOptions,
) -> Option<Dialect> {
    let source = shader.tree.version;
    let language = match target {
        Target::Essl if source.is_essl() => Language::essl(source.number()),
        Target::Essl => Language::essl(EsslVersion::V300 as u32),
        Target::EsslVersion(version) => Language::essl(version as u32),
        Target::Glsl(GlslVersion::Compatibility) => compatible_language(&shader.tree),
        Target::Glsl(version) => Language::desktop(version as u32),
        _ => return None,
    };
    Some(dialect_in(language, shader, target, options))
}

fn compatible_language(tree: &Tree) -> &'static Language {
    let number = match tree.version {
        version if version.is_essl() => GlslVersion::Compatibility as u32,
        // An extension can give `in` and `out` to a version in which the printer has none.
        version if tree.has(Feature::GlobalInAndOut) => {
            version.number().max(GlslVersion::V130 as u32)
        }
        version => version.number(),
    };
    Language::desktop(number)
}

fn dialect_in(
    language: &'static Language,
    Checked { tree, limits, .. }: &Checked,
    target: Target,
    options: &TranslateOptions,
) -> Dialect {
    let version = language.version;
    let is_for_driver = options.for_driver || !Spec::WebGl2.takes(version);
    let is_ported_to_browser = !is_for_driver && version != tree.version;
    let native_offer = tree.spec.is_native().then_some(Offer {
        version,
        is_compatibility: target == Target::Glsl(GlslVersion::Compatibility),
        spec: if is_ported_to_browser { Spec::WebGl2 } else { Spec::OpenGl },
        stage: tree.stage,
        enabled: tree.extensions,
    });
    // ESSL has `gl_DrawID` only by an extension of WebGL's, which no driver has.
    let has_real_draw_id = !is_for_driver || !version.is_essl() && !tree.version.is_essl();
    let has_highp = limits.has_highp(tree.stage, version);
    let highest_precision = if has_highp { Precision::High } else { Precision::Medium };
    Dialect {
        language,
        native_offer,
        is_ported: native_offer.is_some() || version.is_essl() && version != tree.version,
        is_for_driver,
        longest_name_in_browser: tree.spec.longest_token(),
        emulates_draw_id: options.emulate_draw_id || !has_real_draw_id,
        default_precision: language.has(TextFeature::Precisions).then_some(highest_precision),
        least_sampler_precision: Precision::Low,
        workarounds: options.workarounds,
    }
}

impl Job<'_> {
    /// The dialect that all the stages of the program get, given the lowest that this one can.
    pub(super) fn agreed_dialect(&self, target: Target, lowest: Dialect) -> Dialect {
        if target != Target::Essl || self.shader.tree.version.is_essl() {
            return lowest;
        }
        // Of the versions that hold every stage, the first that asks for the fewest extensions.
        let program = self.lowered_program();
        let mut best = (usize::MAX, Language::essl(Version::Essl320.number()));
        for language in Language::family(true).filter(|row| row.version >= lowest.language.version)
        {
            match self.count_native_extensions(language, &program) {
                Some(0) => return dialect_in(language, self.shader, target, self.options),
                Some(count) if count < best.0 => best = (count, language),
                _ => {}
            }
        }
        dialect_in(best.1, self.shader, target, self.options)
    }

    /// How many extensions that WebGL lacks the stages ask for in all. `None` if the language cannot
    /// hold one of them.
    fn count_native_extensions(
        &self,
        language: &'static Language,
        program: &[Module<'_>],
    ) -> Option<usize> {
        let alone = self.program.is_empty().then_some(self.shader);
        let mut count = 0;
        for shader in self.program.iter().map(|shader| &**shader).chain(alone) {
            let dialect = dialect_in(language, shader, Target::Essl, self.options);
            let mut ir = lower(shader, Destination::Gl);
            porting::port(&mut ir, shader, dialect.offer()?, program);
            porting::complete_vertex_blocks(&mut ir, &shader.tree);
            let extensions = needs::extensions(&ir, &dialect).ok()?;
            count += extensions.iter().filter(|extension| !extension.is_in_browsers()).count();
        }
        Some(count)
    }

    /// Every stage of the program. It is empty for a shader alone.
    pub(super) fn lowered_program(&self) -> Vec<Module<'_>> {
        self.program.iter().map(|shader| lower(shader, Destination::Gl).module).collect()
    }
}
