//! What several passes do to inputs and outputs. This is no pass itself.
//!
//! To change how one meets the pipeline, a pass makes the variable that the code uses private,
//! declares a real one beside it, and copies between the two at the entry point's start or exits.
//! So none of its uses needs to change.

use crate::interface::Parameter;
use crate::ir::{Builder, Class, Edit, Function, Global, Jump, Landmark, Module, Op, Port};
use crate::ir::{Value, Wire};
use crate::lang::{BuiltinVariable, Feature, Rate, Type};
use crate::source::Id;

/// Makes a global private, and gives what it was.
pub(super) fn make_private(ir: &mut Builder<'_>, id: Id<Global>) -> Global {
    let was = ir.globals[id];
    ir.globals[id].class = Class::Private;
    was
}

/// Declares a global with the name, type, precision, class and decorations of `was`.
pub(super) fn declare_again(ir: &mut Builder<'_>, was: Global) -> Value {
    let place = ir[was.place];
    let again = ir.add_global(was.name, place.ty, place.precision, was.class);
    decorate_like(ir, again, &was);
    // ESSL and GLSL print these, and not the wire.
    if let Op::Global(id) = ir[again].op {
        let declaration = &mut ir.globals[id].declaration;
        declaration.location = was.declaration.location;
        declaration.blend_index = was.declaration.blend_index;
    }
    again
}

/// Gives a global that a pass has declared the decorations of `model`.
pub(super) fn decorate_like(ir: &mut Builder<'_>, place: Value, model: &Global) {
    if let Op::Global(id) = ir[place].op {
        ir.globals[id].declaration.decorations = model.declaration.decorations;
    }
}

/// Declares `gl_PointSize`, for a shader that has none.
pub(super) fn declare_point_size(ir: &mut Builder<'_>) -> Value {
    let class = Class::Output(Port::plain(Wire::Builtin(BuiltinVariable::PointSize)));
    ir.make_global("gl_PointSize", Type::FLOAT, class)
}

/// Loads a push constant, which is declared on its first use.
pub(super) fn load_parameter(ir: &mut Builder<'_>, parameter: Parameter) -> Value {
    let class = Class::PushConstant(parameter);
    let known = ir.find_global(|found| found == class);
    let place = known.unwrap_or_else(|| ir.make_global(parameter.name(), parameter.ty(), class));
    ir.load(place)
}

/// The declared globals that pass `test`.
pub(super) fn select(ir: &Builder<'_>, test: impl Fn(&Global) -> bool) -> Vec<Id<Global>> {
    ir.declared_globals().filter(|(_, global)| test(global)).map(|(id, _)| id).collect()
}

/// The outputs on a wire.
#[cfg(feature = "naga")]
pub(super) fn outputs_on(ir: &Builder<'_>, wire: Wire) -> Vec<Id<Global>> {
    select(ir, |global| matches!(global.class, Class::Output(port) if port.wire == wire))
}

/// How many parts an input or output has, as `Port::live_parts` counts them. A vector or a matrix
/// is one.
pub(super) fn count_parts(ir: &Module<'_>, global: &Global) -> u32 {
    let mut ty = ir[global.place].ty;
    if is_per_vertex(global) {
        ty = ir.types.part(ty, 0);
    }
    if ty.is_compound() { ir.types.part_count(ty) } else { 1 }
}

pub(super) fn is_per_vertex(global: &Global) -> bool {
    global.class.port().is_some_and(|port| port.rate == Rate::PerVertex)
}

/// Mends the stores to outputs whose type has changed. `fit` gives a value as the new type.
pub(super) fn refit_stores(
    ir: &mut Builder<'_>,
    fit: impl Fn(&mut Builder<'_>, Value, Type) -> Value,
) {
    ir.rewrite(|ir, id| {
        if let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id))
            && ir[place].ty != ir[value].ty
        {
            let output = ir[place];
            let fitted = fit(ir.at(output.precision), value, output.ty);
            ir.set_arguments(id, &[place, fitted]);
        }
        Edit::Keep
    });
}

/// A geometry shader hands on only the vertices that it emits.
fn is_sending_exit(ir: &Module<'_>, id: Value) -> bool {
    ir[id].op == Op::Jump(Jump::Return) && !ir.features.has(Feature::GeometryStage)
}

/// Puts the code that `build` adds before each `return` of the entry point, and before whatever else
/// hands on the outputs. Says whether there was any.
pub(super) fn before_outputs_are_sent<'a>(
    ir: &mut Builder<'a>,
    entry: Id<Function>,
    mut build: impl FnMut(&mut Builder<'a>),
) -> bool {
    let mut changed = false;
    if ir.may_have(Landmark::SENDING_OF_OUTPUTS) {
        changed = ir.rewrite(|ir, id| {
            // A module that is too large will be refused, so more code would only take time.
            if ir.is(id, Landmark::SENDING_OF_OUTPUTS) && ir.check_size().is_ok() {
                build(ir);
            }
            Edit::Keep
        });
    }
    changed |= ir.rewrite_block(ir.functions[entry].body, &mut |ir, id| {
        if is_sending_exit(ir, id) {
            build(ir);
        }
        Edit::Keep
    });
    changed
}

/// Rewrites the functions that may hand on the outputs. Once those have their temporaries, no other
/// function stores to a real one.
pub(super) fn rewrite_senders<'a>(
    ir: &mut Builder<'a>,
    mut edit: impl FnMut(&mut Builder<'a>, Value) -> Edit,
) -> bool {
    if ir.may_have(Landmark::SENDING_OF_OUTPUTS) {
        return ir.rewrite(edit);
    }
    ir.rewrite_block(ir.functions[ir.entry].body, &mut edit)
}
