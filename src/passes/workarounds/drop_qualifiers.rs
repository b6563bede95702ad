//! Drops `invariant` and `centroid`. ESSL 3.00 lets the two ends of a varying differ in them, but
//! macOS's core profile and AMD's Linux driver then refuse to link.
//!
//! ```text
//! invariant centroid out vec2 uv;     =>     out vec2 uv;
//! ```

use crate::ir::{Builder, Class};
use crate::lang::Sampling;
use crate::options::Workarounds;
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "drop-qualifiers", run: |ir, context| run(ir, context.workarounds) };

fn run(ir: &mut Builder<'_>, workarounds: Workarounds) -> bool {
    if !workarounds.drop_invariant && !workarounds.drop_centroid {
        return false;
    }
    let mut changed = false;
    for position in 0..ir.declared.len() {
        let id = ir.declared[position];
        let (Class::Input(port) | Class::Output(port)) = &mut ir.globals[id].class else {
            continue;
        };
        if workarounds.drop_invariant && port.invariant {
            port.invariant = false;
            changed = true;
        }
        if workarounds.drop_centroid && port.sampling == Sampling::Centroid {
            port.sampling = Sampling::Center;
            changed = true;
        }
    }
    changed
}
