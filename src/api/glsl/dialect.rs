//! Which language a target stands for, and who will read it.

use std::sync::Arc;

use super::porting;
use crate::api::{Target, TranslateOptions};
use crate::emit::glsl::{Dialect, EsslVersion, GlslVersion, Language, Offer, TextFeature, needs};
use crate::interface::Checked;
use crate::ir::Module;
use crate::lang::limits::TOKEN_LENGTH;
use crate::lang::{Feature, Precision, Spec};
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
    let mut number = if tree.version.is_essl() { 0 } else { tree.version.number() };
    // A browser's shader gets GLSL 1.20 or a refusal. That has no `in` and `out`.
    if tree.spec.is_native() && tree.has(Feature::GlobalInAndOut) {
        number = number.max(GlslVersion::V130 as u32);
    }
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
        longest_name_in_browser: tree.spec.longest_token().min(TOKEN_LENGTH),
        emulates_draw_id: options.emulate_draw_id || !has_real_draw_id,
        default_precision: language.has(TextFeature::Precisions).then_some(highest_precision),
        least_sampler_precision: Precision::Low,
        workarounds: options.workarounds,
    }
}

/// A shader, and the others that must get the same language.
pub(super) struct Stages<'a> {
    pub shader: &'a Checked,
    /// Every shader of its program. It is empty for a shader alone.
    pub program: &'a [Arc<Checked>],
    pub options: &'a TranslateOptions,
}

impl Stages<'_> {
    /// The dialect that all the stages of the program get, given the lowest that this one can.
    pub(super) fn agreed_dialect(&self, target: Target, lowest: Dialect) -> Dialect {
        let is_desktop = !self.shader.tree.version.is_essl();
        // Text for the compatibility profile stays as near to a desktop source's version as it can.
        let spares_extensions = match target {
            Target::Essl if is_desktop => true,
            Target::Glsl(GlslVersion::Compatibility) => !is_desktop,
            _ => return lowest,
        };
        let program = porting::as_neighbours(self.program);
        let mut best: Option<(usize, &Language)> = None;
        let family = Language::family(target == Target::Essl);
        for language in family.clone() {
            let Some(count) = self.count_native_extensions(language, target, &program) else {
                continue;
            };
            if best.is_none_or(|(fewest, _)| count < fewest) {
                best = Some((count, language));
            }
            if count == 0 || !spares_extensions {
                break;
            }
        }
        // If none holds them, the last one's refusal says the most.
        let language = best.map(|(_, language)| language).or(family.last());
        dialect_in(language.unwrap_or(lowest.language), self.shader, target, self.options)
    }

    /// How many extensions that WebGL lacks the stages ask for in all. `None` if the language cannot
    /// hold one of them.
    fn count_native_extensions(
        &self,
        language: &'static Language,
        target: Target,
        program: &[Module<'_>],
    ) -> Option<usize> {
        let alone = self.program.is_empty().then_some(self.shader);
        let mut count = 0;
        for shader in self.program.iter().map(|shader| &**shader).chain(alone) {
            if language.version < dialect(shader, target, self.options)?.language.version {
                return None;
            }
            let dialect = dialect_in(language, shader, target, self.options);
            let offer = dialect.offer()?;
            let mut ir = lower(shader, Destination::Gl);
            porting::port(&mut ir, shader, offer, program).ok()?;
            if offer.can_have(Feature::PortBlocks) {
                porting::complete_vertex_blocks(&mut ir, &shader.tree);
            }
            let extensions = needs::extensions(&ir, &dialect).ok()?;
            count += extensions.iter().filter(|extension| !extension.is_in_browsers()).count();
        }
        Some(count)
    }
}
