//! Reaches a texture function whose new name is that of a uniform, which the page sets by it.
//!
//! ```text
//!                                highp vec4 sampleTexture(highp sampler2D image, highp vec2 at) {
//!                                    return texture(image, at);
//!                                }
//! uniform sampler2D texture;     uniform sampler2D texture;
//! texture2D(texture, uv)     ─▶  sampleTexture(texture, uv)
//! ```

use super::Sharing;
use super::declarations::Role;
use super::draft::{Addition, Draft};
use super::shader::Shader;
use super::words::OldWord;
use crate::check::RENAMED;
use crate::lang::{Feature, words};

/// A built-in, the function that forwards to it, and the names of that one's parameters.
const FORWARDERS: [(&str, &str, &[&str]); 6] = [
    ("texture", "sampleTexture", &["image", "at", "bias"]),
    ("textureProj", "sampleProj", &["image", "at", "bias"]),
    ("textureLod", "sampleLod", &["image", "at", "level"]),
    ("textureProjLod", "sampleProjLod", &["image", "at", "level"]),
    ("textureGrad", "sampleGrad", &["image", "at", "dx", "dy"]),
    ("textureProjGrad", "sampleProjGrad", &["image", "at", "dx", "dy"]),
];

/// Has the old words, and any calls of `builtin` that are hidden, call a function that is declared
/// ahead of what hides it.
pub fn forward(draft: &mut Draft<'_>, builtin: &str, old_words: &[OldWord]) {
    let shader = draft.shader;
    let Some(&(_, name, parameters)) = FORWARDERS.iter().find(|row| row.0 == builtin) else {
        return;
    };
    let name = shader.fresh(name);
    let mut calls = hidden_calls(shader, builtin);
    if !calls.iter().all(|&at| shader.may_rename(at, Sharing::Own)) {
        draft.give_up(format!(
            "a variable hides `{builtin}` from text that others share: rename it"
        ));
    }
    draft.rename(&calls, &name, Sharing::Own);
    for OldWord { uses, .. } in old_words {
        draft.rename(uses, &name, Sharing::Own);
        calls.extend(uses);
    }

    let mut lines = vec![format!("// Below here, a variable hides the built-in `{builtin}`.")];
    for types in overloads(shader, builtin, &calls) {
        lines.push(definition(shader, &name, builtin, &types, parameters));
    }
    let all_uses = calls.into_iter().chain(shader.bare_uses(builtin));
    let first_use = all_uses.filter(|&at| shader.source.is_code(at)).min();
    // A macro may call it from any function.
    let first_function =
        shader.functions().find(|function| shader.may_edit(function.at, Sharing::AnyVersion));
    let before = first_use.into_iter().chain(first_function.map(|function| function.at)).min();
    let before = before.unwrap_or_default();
    draft.add(Addition { after: before, before, lines: Box::new(move |_, _| lines.clone()) });
}

/// The calls of a built-in that come after a variable has taken its name.
pub fn hidden_calls(shader: &Shader<'_>, builtin: &str) -> Vec<usize> {
    let mut uses = shader.bare_uses(builtin);
    let is_call = |at: usize| shader.source.argument_count(at).is_some();
    let first_variable = uses.iter().copied().find(|&at| !is_call(at)).unwrap_or(usize::MAX);
    let is_callable = |role: &Role| matches!(role, Role::Function | Role::Struct);
    let is_own = shader.roles(builtin).iter().any(is_callable) || shader.macros.defines(builtin);
    uses.retain(|&at| {
        !is_own && is_call(at) && (at > first_variable || !shader.source.is_code(at))
    });
    uses
}

/// The parameters' types of each overload that the calls may need.
fn overloads(shader: &Shader<'_>, builtin: &str, calls: &[usize]) -> Vec<Vec<&'static str>> {
    let old_names = RENAMED.iter().filter(|(_, new)| *new == builtin);
    let old = old_names.filter_map(|(old, _)| words::function(words::VOCABULARY.find(old)?));
    let may_have_bias = shader.versions.new.has(Feature::TextureBias)
        && calls.iter().any(|&at| shader.source.argument_count(at) != Some(2));
    let mut overloads = Vec::new();
    for signature in old.flat_map(|function| function.signatures) {
        let types: Vec<_> = signature.parameters.iter().map(|pattern| pattern.name).collect();
        let is_wanted = signature.needs.is_in_browsers()
            && !shader.mentions(types[0]).is_empty()
            && (signature.needs != Feature::LegacyBias || may_have_bias);
        if is_wanted && !overloads.contains(&types) {
            overloads.push(types);
        }
    }
    overloads
}

/// It is all `highp`, so that it loses nothing and needs no default precision.
fn definition(
    shader: &Shader<'_>,
    name: &str,
    builtin: &str,
    types: &[&str],
    parameters: &[&str],
) -> String {
    let mut declared = Vec::new();
    let mut arguments = Vec::new();
    for (ty, &parameter) in types.iter().zip(parameters) {
        let is_macro = shader.macros.defines(parameter);
        let parameter = if is_macro { shader.fresh(parameter) } else { parameter.to_owned() };
        declared.push(format!("highp {ty} {parameter}"));
        arguments.push(parameter);
    }
    let call = format!("{builtin}({})", arguments.join(", "));
    format!("highp vec4 {name}({}) {{ return {call}; }}", declared.join(", "))
}
