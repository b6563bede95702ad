//! Has the code work on private copies of its outputs, so that each real output is written once at
//! each exit of the entry point, and never read.
//!
//! ```text
//! out vec4 color;                        out vec4 real_color;
//! void dim() { color *= 0.5; }           vec4 color;
//! void entry() {                         void dim() { color *= 0.5; }
//!     color = tint;               =>     void entry() {
//!     if (lit) return;                       color = tint;
//!     dim();                                 if (lit) { real_color = color; return; }
//! }                                          dim();
//!                                            real_color = color;
//!                                        }
//! ```
//!
//! The location and `invariant` stay on the real output. Only outputs that the module has are
//! copied, so no write to `gl_FragDepth` is invented. `discard` needs no copy.
//!
//! A geometry shader copies before each `EmitVertex` instead, in whichever function that is. The
//! outputs of a tessellation control shader stay as they are, since other invocations read them.

use super::{Pass, globals};
use crate::ir::{AddressSpace, Builder, Class, Function, Jump, Landmark, Op, Value};
use crate::lang::Type;
use crate::source::Id;

/// The same pass, for a target that needs it only where an output has a computed subscript.
pub(super) const IF_INDEXED: Pass =
    Pass { name: "outputs-to-temporaries", run: |ir, _| run_if_indexed(ir) };

pub(super) const PASS: Pass =
    Pass { name: "outputs-to-temporaries", run: |ir, _| run(ir, ir.entry) };

/// Past this many copies, they are spelled out only once.
const MOST_COPIES: usize = 1024;

pub(super) fn run(ir: &mut Builder<'_>, entry: Id<Function>) -> bool {
    let outputs =
        globals::select(ir, |global| global.class.address_space() == AddressSpace::Output);
    let mut copies = Vec::with_capacity(outputs.len());
    for id in outputs {
        let was = globals::make_private(ir, id);
        copies.push((was.place, globals::declare_again(ir, was)));
    }

    let mut exits = 0;
    ir.walk(ir.functions[entry].body, &mut |id| exits += usize::from(ir[id].op == RETURN));
    if exits > 1 && exits * copies.len() > MOST_COPIES {
        move_body_to_callee(ir, entry);
    }
    let helper = (count_emissions(ir) * copies.len() > MOST_COPIES).then(|| define(ir, &copies));
    globals::before_outputs_are_sent(ir, entry, |ir| match helper {
        Some(helper) => _ = ir.emit(Op::Call(helper), Type::VOID, &[]),
        None => copy_all(ir, &copies),
    });
    !copies.is_empty()
}

/// Each pair is a temporary and its real output.
fn copy_all(ir: &mut Builder<'_>, copies: &[(Value, Value)]) {
    for &(temporary, real) in copies {
        let value = ir.load(temporary);
        ir.store(real, value);
    }
}

fn count_emissions(ir: &Builder<'_>) -> usize {
    let mut count = 0;
    if ir.may_have(Landmark::SENDING_OF_OUTPUTS) {
        ir.walk_all(|id| count += usize::from(ir.is(id, Landmark::SENDING_OF_OUTPUTS)));
    }
    count
}

/// Adds a function that makes the copies.
fn define(ir: &mut Builder<'_>, copies: &[(Value, Value)]) -> Id<Function> {
    let open = ir.open();
    copy_all(ir, copies);
    let body = ir.close(open, Jump::Return, &[]);
    let name = ir.make_name("copy_outputs".into());
    let helper = ir.at(None).add_function(name, Type::VOID, &[], body);
    ir.call_order.insert(0, helper);
    helper
}

/// ESSL 3.00 allows no computed subscript on a fragment output, and one on its swizzle becomes that.
fn run_if_indexed(ir: &mut Builder<'_>) -> bool {
    let is_indexed = |id| match (ir[id].op, ir.arguments(id)) {
        (Op::Access, &[whole, index])
            if ir[whole].op != Op::Access && ir.integer(index).is_none() =>
        {
            ir.root_global(whole).is_some_and(|global| {
                matches!(global.class, Class::Output(_)) && global.class.builtin().is_none()
            })
        }
        _ => false,
    };
    ir.stage.facts().writes_colors
        && ir.may_have(Landmark::COMPUTED_INDEX)
        && ir.instructions.ids().any(is_indexed)
        && run(ir, ir.entry)
}

const RETURN: Op = Op::Jump(Jump::Return);

fn move_body_to_callee(ir: &mut Builder<'_>, entry: Id<Function>) {
    let name = ir.make_name("body".into());
    let callee = Function { name, ..ir.functions[entry] };
    let callee = ir.functions.push(callee);
    let position = ir.call_order.iter().position(|&id| id == entry).unwrap_or(0);
    ir.call_order.insert(position, callee);

    let open = ir.open();
    ir.emit(Op::Call(callee), Type::VOID, &[]);
    let body = ir.close(open, Jump::Return, &[]);
    ir.functions[entry].body = ir.blocks.push(body);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lower::{Destination, lower};
    use crate::options::Options;
    use crate::source::Stage;
    use crate::{front_end, interface};

    /// The public API always starts at `main`, so this one case calls the pass directly.
    #[test]
    fn copies_go_in_the_given_entry_point_whatever_its_name() {
        let source = "
            uniform bool early;
            void start() { gl_FragColor = vec4(1); if (early) return; gl_FragColor *= 0.5; }
            void main() { start(); }";
        let (shader, _) = front_end::check(source, Stage::Fragment, &Options::default()).unwrap();
        let layout = interface::lay_out_alone(&shader);
        let mut ir = lower(&shader, Destination::Pipeline(&layout));
        let [start, main] = ir.call_order[..] else { panic!("there are two functions") };
        assert_eq!(ir.name(ir.functions[start].name), "start");

        assert!(run(&mut ir, start));
        ir.end_pass();
        assert_eq!(ir.validate(), Ok(()));

        // The returns, and whatever is done to the real output.
        let events = |function: Id<Function>| {
            let mut events = Vec::new();
            ir.walk(ir.functions[function].body, &mut |id| {
                let global = ir.arguments(id).first().and_then(|&place| ir.root_global(place));
                let is_on_output =
                    global.is_some_and(|global| matches!(global.class, Class::Output(_)));
                if is_on_output || ir[id].op == RETURN {
                    events.push(ir[id].op);
                }
            });
            events
        };
        assert_eq!(events(start), [Op::Store, RETURN, Op::Store, RETURN]);
        assert_eq!(events(main), [RETURN]);
    }
}
