//! Has a `continue` leave one `switch` at a time. From a `switch` inside another, Mesa's GLSL
//! compiler runs the outer one again instead of starting the loop's next trip.
//!
//! ```text
//! switch (a) { default:                 switch (a) { default:
//!     switch (b) {                          bool continues = false;
//!         case 0: continue;      =>         switch (b) { case 0: continues = true; break; }
//!     }                                     if (continues) continue;
//! }                                     }
//! ```
//!
//! It runs before the optimiser, so these jumps have no arguments.

use crate::ir::{Builder, ControlKind, Edit, Jump, Op, Rewriter, Value};
use crate::lang::Type;
use crate::passes::Pass;
use crate::source::Name;

pub(super) const PASS: Pass = Pass { name: "relay-continues", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let switches = ir.controls.iter().filter(|(_, control)| control.kind == ControlKind::Switch);
    switches.count() >= 2 && ir.rewrite_with(&mut Relay::default())
}

#[derive(Default)]
struct Relay {
    /// The loops and `switch`es that the walk is in, the innermost last.
    around: Vec<Breakable>,
}

struct Breakable {
    id: Value,
    is_switch: bool,
    /// The variable that says it was left by a `continue`. It stands in no block yet.
    flag: Option<Value>,
}

impl<'a> Rewriter<'a> for Relay {
    fn enter(&mut self, ir: &mut Builder<'a>, owner: Value, block: usize) {
        let kind = ir.as_control(owner).map(|control| control.kind);
        if block == 0 && kind != Some(ControlKind::If) {
            let is_switch = kind == Some(ControlKind::Switch);
            self.around.push(Breakable { id: owner, is_switch, flag: None });
        }
    }

    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit {
        if ir[id].op == Op::Jump(Jump::Continue) {
            return if self.relay(ir) { Edit::Remove } else { Edit::Keep };
        }
        let left = self.around.pop_if(|innermost| innermost.id == id);
        let Some(flag) = left.and_then(|switch| switch.flag) else { return Edit::Keep };
        ir.append(flag);
        ir.append(id);

        // The `continue` that follows the `switch` may have to be relayed in its turn. Then the
        // block has ended already, and closing it adds no jump.
        let continues = ir.load(flag);
        let open = ir.open();
        self.relay(ir);
        let sides = [ir.close(open, Jump::Continue, &[]), ir.bare(Jump::Yield, &[])];
        ir.control(ControlKind::If, &[continues], &sides, &[]);
        Edit::Remove
    }
}

impl Relay {
    /// Ends the open block with a flagged `break`, if a `continue` would leave two `switch`es.
    fn relay(&mut self, ir: &mut Builder<'_>) -> bool {
        let [.., outer, inner] = &mut self.around[..] else { return false };
        if !(outer.is_switch && inner.is_switch) {
            return false;
        }
        let [no, yes] = [false, true].map(|truth| ir.bool(truth));
        let declare = || ir.add(Op::Local(Name::EMPTY), Type::BOOL, None, &[no]);
        let flag = *inner.flag.get_or_insert_with(declare);
        ir.store(flag, yes);
        ir.jump(Jump::Break, &[]);
        true
    }
}
