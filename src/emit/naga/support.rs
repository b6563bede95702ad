//! What naga's targets cannot do, and where the source asks for it.

use super::Language;
use crate::diagnostic::{Code, Report};
use crate::emit::Refusal;
use crate::ir::{Module, Op, Value, Wire};
use crate::lang::{Builtin, BuiltinVariable, Level, Scalar};
use crate::tree::{Expr, ExprKind, Tree};
use crate::validate::Usage;

pub(super) fn is_dual_source(ir: &Module<'_>) -> bool {
    let mut ports = ir.declared_globals().filter_map(|(_, global)| global.class.port());
    ports.any(|port| matches!(port.wire, Wire::Location { blend_index: 1, .. }))
}

/// The first thing that cannot be expressed. It is asked before any pass, so that `-O` cannot matter.
pub(crate) fn unsupported(ir: &Module<'_>, language: Language) -> Result<(), Refusal> {
    use BuiltinVariable::*;
    let tree = ir.source;
    let refuse = |what: &str, span| {
        Err(Refusal::Unsupported { message: format!("{language} output cannot have {what}"), span })
    };
    for (_, global) in ir.declared_globals() {
        if let Some(ViewId | ClipDistance | CullDistance | SamplePosition) = global.class.builtin()
        {
            return refuse(
                &format!("`{}`", ir.name(global.name)),
                global.variable.map(|it| tree.variables[it].span),
            );
        }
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
    let is_zero = |&it: &Value| ir.scalars(it).is_some_and(|it| it.iter().all(|&bits| bits == 0));
    let reads_as_usual = match texture.level {
        Level::Implicit => arguments.len() == 2 + usize::from(texture.offset),
        Level::Explicit => is_zero(&arguments[2]),
        Level::Gradient => arguments[2..4].iter().all(is_zero),
        Level::Fetch => return None,
    };
    match sampler.shadow {
        true => (!reads_as_usual)
            .then_some("a shadow sampler read with a bias, gradients or a level other than 0"),
        false => (sampler.texel != Scalar::Float)
            .then_some("an integer texture read through a sampler: use `texelFetch`"),
    }
}

/// Outside MSL a point is always one pixel.
pub(crate) fn point_warnings(tree: &Tree, usage: &Usage, language: Language) -> Vec<Report> {
    let effects = [
        (BuiltinVariable::PointSize, "`gl_PointSize` has no effect"),
        (BuiltinVariable::PointCoord, "`gl_PointCoord` is always (0.5, 0.5)"),
    ];
    let warn = |(builtin, effect)| {
        let id =
            tree.builtin(builtin).filter(|&it| usage.is_active(it) && language != Language::Msl)?;
        let message = format!("in {language} a point is one pixel, so {effect}");
        Some(Report::warning(Code::TARGET_LACKS, tree.variables[id].span, message))
    };
    effects.into_iter().filter_map(warn).collect()
}
