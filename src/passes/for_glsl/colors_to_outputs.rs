//! Makes ordinary outputs of `gl_FragColor` and its like, which ESSL has lost with 3.00. They keep
//! their names, and the printer escapes those.
//!
//! ```text
//! gl_FragData[1] = c;      =>     layout(location = 0) out vec4 data[2];  ...  data[1] = c;
//! ```

use crate::ir::{Builder, Global, Wire};
use crate::lang::{BuiltinVariable, Feature};
use crate::passes::Pass;
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "colors-to-outputs", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    use BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
    if !ir.features.has(Feature::ColorOutputs) {
        return false;
    }
    let mut changed = false;
    for position in 0..ir.declared.len() {
        let id = ir.declared[position];
        let blend_index = match ir.globals[id].class.builtin() {
            Some(FragColor | FragData) => 0,
            Some(SecondaryFragColor | SecondaryFragData) => 1,
            _ => continue,
        };
        let global = &mut ir.globals[id];
        global.class =
            global.class.rewired(Wire::Location { location: 0, component: 0, blend_index });
        global.declaration.location = Some(0);
        global.declaration.blend_index = (blend_index != 0).then_some(blend_index);
        drop_unused_elements(ir, id);
        changed = true;
    }
    changed
}

/// The device that reads the text may have fewer draw buffers than the one that it was checked for.
fn drop_unused_elements(ir: &mut Builder<'_>, id: Id<Global>) {
    let Global { place, class, initial, .. } = ir.globals[id];
    if let (Some(port), Some((color, length))) = (class.port(), ir.types.as_array(ir[place].ty))
        && port.live_parts < length
    {
        let shorter = ir.types.to_mut().array(color, port.live_parts.max(1));
        ir[place].ty = shorter;
        // The only initial value that an output has is zero.
        ir.globals[id].initial = initial.map(|_| ir.zero(shorter));
    }
}
