//! What naga's targets cannot do, and where the source asks for it.

use super::Language;
use crate::emit::Refusal;
use crate::interface::Layout;
use crate::ir::{Class, Module, Op, Value, Wire};
use crate::lang::{Builtin, BuiltinVariable, Dimension, Level};
use crate::source::Stage;
use crate::tree::{Expr, ExprKind};

pub(super) fn is_dual_source(ir: &Module<'_>) -> bool {
    let mut ports = ir.declared_globals().filter_map(|(_, global)| global.class.port());
    ports.any(|port| matches!(port.wire, Wire::Location { blend_index: 1, .. }))
}

/// The first thing that cannot be expressed. It is asked before any pass, so that `-O` cannot matter.
pub(crate) fn unsupported(
    ir: &Module<'_>,
    layout: &Layout,
    language: Language,
) -> Result<(), Refusal> {
    use BuiltinVariable::*;
    let tree = ir.source;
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
        let span = global.variable.map(|it| tree.variables[it].span);
        return refuse(&format!("`{}`{condition}", ir.name(global.name)), span);
    }
    if tree.view_count.is_some() {
        return refuse("multiview", None);
    }
    let Some((id, what)) =
        ir.instructions.ids().find_map(|id| Some((id, lacking_operation(ir, id)?)))
    else {
        return Ok(());
    };
    let is_the_call = |expr: &&Expr| match expr.kind {
        ExprKind::Builtin(function, list) => {
            Op::Builtin(function) == ir[id].op
                && list.len() == ir.arguments(id).len()
                && tree.exprs[tree.expr_lists[list][0]].ty == ir[ir.arguments(id)[0]].ty
        }
        _ => false,
    };
    refuse(what, tree.exprs.iter().map(|it| it.1).find(is_the_call).map(|it| it.span))
}

fn lacking_operation(ir: &Module<'_>, id: Value) -> Option<&'static str> {
    let (Op::Builtin(function), arguments) = (ir[id].op, ir.arguments(id)) else { return None };
    let Builtin::Texture(texture) = function else {
        return function.interpolates().then_some("interpolation at a chosen place");
    };
    let sampler = ir[arguments[0]].ty.as_sampler()?;
    if sampler.dimension == Dimension::Cube
        && ir.source.stage == Stage::Vertex
        && ir.chooses_shadow_level(id)
    {
        return Some("a cube shadow sampler read with gradients in a vertex shader");
    }
    let is_sampled_integer = texture.level != Level::Fetch && sampler.texel.is_integer();
    (is_sampled_integer && !sampler.shadow)
        .then_some("an integer texture read through a sampler: use `texelFetch`")
}
