//! Has each store to a vertex of a tessellation control shader say `gl_InvocationID` again. The
//! language takes no other subscript there, not even a variable with that value (GLSL 4.60, section 4.3.6).
//!
//! ```text
//! int i = clamp(gl_InvocationID, 0, 2);            int i = clamp(gl_InvocationID, 0, 2);
//! color[i].x = color[i].y;                  =>     color[gl_InvocationID].x = color[i].y;
//! ```

use crate::ir::{Builder, Class, Edit, Op, Port, Value, Wire};
use crate::lang::{BuiltinVariable, Feature, Rate, Type};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "index-own-vertex", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.features.has(Feature::TessControlStage) {
        return false;
    }
    let mut invocation = ir.builtin_place(BuiltinVariable::InvocationId);
    ir.rewrite(|ir, id| {
        if let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id))
            && let Some(Class::Output(port)) = ir.root_global(place).map(|global| global.class)
            && port.rate == Rate::PerVertex
        {
            let invocation = *invocation.get_or_insert_with(|| declare_invocation(ir));
            let own = in_own_vertex(ir, place, invocation);
            ir.set_arguments(id, &[own, value]);
        }
        Edit::Keep
    })
}

fn declare_invocation(ir: &mut Builder<'_>) -> Value {
    let class = Class::Input(Port::plain(Wire::Builtin(BuiltinVariable::InvocationId)));
    ir.make_global("gl_InvocationID", Type::INT, class)
}

/// The same path as that to `place`, with a first subscript that nothing else uses.
fn in_own_vertex(ir: &mut Builder<'_>, place: Value, invocation: Value) -> Value {
    let (Op::Access, &[whole, index]) = (ir[place].op, ir.arguments(place)) else { return place };
    let index = if ir[whole].op == Op::Access { index } else { ir.load(invocation) };
    let whole = in_own_vertex(ir, whole, invocation);
    ir.index(whole, index)
}
