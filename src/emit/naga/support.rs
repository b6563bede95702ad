//! What naga's targets cannot do, and where the source asks for it.

use super::Language;
use crate::diagnostic::{Code, Report};
use crate::emit::Refusal;
use crate::interface::Layout;
use crate::ir::{Class, Module, Op, Value};
use crate::lang::{Builtin, BuiltinVariable, Dimension, Effects, Level};

/// The first thing that cannot be expressed. It is asked before any pass, so `-O` cannot matter.
pub(crate) fn unsupported(
    ir: &Module<'_>,
    layout: &Layout,
    language: Language,
) -> Result<(), Refusal> {
    use BuiltinVariable::*;
    let refuse = |what: &str, span| {
        Err(Refusal::Unsupported { message: format!("{language} output cannot have {what}"), span })
    };
    for (_, global) in ir.declared_globals() {
        let condition = match (global.class.builtin(), global.class) {
            (Some(ViewId | CullDistance | SamplePosition), _) => "",
            // naga writes its declaration as no HLSL compiler takes it.
            (Some(ClipDistance), _) if language == Language::Hlsl => "",
            (Some(ClipDistance), Class::Input(_)) if layout.crossing.clip_distances.is_none() => {
                " in a fragment shader alone: link it with its vertex shader"
            }
            _ => continue,
        };
        let what = format!("`{}`{condition}", ir.name(global.name));
        return refuse(&what, Some(ir[global.place].span));
    }
    if ir.view_count.is_some() {
        return refuse("multiview", None);
    }
    for id in ir.instructions.ids() {
        if let Some(what) = lacking_operation(ir, id) {
            return refuse(what, Some(ir[id].span));
        }
    }
    Ok(())
}

/// The first shadow read that is spelled out, and may then not obey all of its sampler's state.
pub(crate) fn inexact_read(ir: &Module<'_>, language: Language) -> Option<Report> {
    // A read with a bias always goes through the sampler.
    let has_bias = |id: Value| ir[id].op.effects().contains(Effects::NEEDS_NEIGHBOURS);
    let read = ir.instructions.ids().find(|&id| ir.chooses_shadow_level(id) && !has_bias(id))?;
    let message = format!("{language} has no shadow read at a chosen level");
    let help = "it is exact for a texture with one level; above level 0 it may not be filtered";
    Some(Report::warning(Code::TARGET_LACKS, ir[read].span, message).help(help))
}

fn lacking_operation(ir: &Module<'_>, id: Value) -> Option<&'static str> {
    let Op::Builtin(function) = ir[id].op else { return None };
    let Builtin::Texture(texture) = function else {
        return function.interpolates().then_some("interpolation at a chosen place");
    };
    let sampler = ir[ir.arguments(id)[0]].ty.as_image()?;
    if sampler.dimension == Dimension::Cube
        && !ir.stage.facts().has_derivatives
        && ir.chooses_shadow_level(id)
    {
        return Some("a cube shadow sampler read with gradients in a vertex shader");
    }
    let is_sampled_integer = texture.level != Level::Fetch && sampler.texel().is_integer();
    is_sampled_integer.then_some("an integer texture read through a sampler: use `texelFetch`")
}
