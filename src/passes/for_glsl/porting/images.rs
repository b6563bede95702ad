//! Has an image say that it is only read or only written, where the code shows that. ESSL wants to
//! be told so of most formats.
//!
//! ```text
//! layout(rgba8) uniform image2D i;      =>     layout(rgba8) writeonly uniform image2D i;
//! imageStore(i, p, c);                         imageStore(i, p, c);
//! ```

use super::{PortingRules, redecorate};
use crate::ir::{Builder, Global, Module, Op, Value};
use crate::lang::{Builtin, Memory};
use crate::passes::globals;
use crate::source::Map;

const EITHER: Memory = Memory::READ_ONLY.union(Memory::WRITE_ONLY);

pub(super) fn state_direction(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    let is_silent = |global: &Global| {
        let decorations = ir.decorations_of(global);
        decorations.format.is_some_and(|format| !format.is_one_word())
            && !decorations.memory.intersects(EITHER)
    };
    let silent = globals::select(ir, is_silent);
    if silent.is_empty() {
        return;
    }
    // The stages must agree, so the code of them all counts.
    let mut ruled_out = Map::default();
    for stage in rules.program.iter().chain([&ir.module]) {
        note_uses(stage, &mut ruled_out);
    }
    for id in silent {
        let name = ir.name(ir.globals[id].name);
        let possible = EITHER - ruled_out.get(name).copied().unwrap_or_default();
        let direction = possible.iter().next().unwrap_or_default();
        redecorate(ir, id, |decorations| decorations.memory |= direction);
    }
}

/// Notes, by the name of each image, the qualifiers that its uses rule out.
fn note_uses(ir: &Module<'_>, ruled_out: &mut Map<String, Memory>) {
    // By global or parameter. A function comes before its callers.
    let mut by_root: Map<Value, Memory> = Map::default();
    ir.walk_all(|id| {
        for (at, &argument) in ir.arguments(id).iter().enumerate() {
            if ir.types.contents(ir[argument].ty).images == 0 {
                continue;
            }
            let root = ir.root(argument);
            let excluded = match ir[id].op {
                Op::Builtin(Builtin::ImageLoad) => Memory::WRITE_ONLY,
                Op::Builtin(Builtin::ImageStore) => Memory::READ_ONLY,
                Op::Builtin(Builtin::ImageSize) | Op::Access => continue,
                // The callee gets a copy for this image. An element of an array is still passed, to
                // a parameter that would have to have its qualifier too.
                Op::Call(callee) if !ir[root].ty.is_compound() => {
                    let parameter = ir.parameters(ir.functions[callee].body)[at];
                    by_root.get(&parameter).copied().unwrap_or_default()
                }
                _ => EITHER,
            };
            *by_root.entry(root).or_default() |= excluded;
        }
    });
    for (root, excluded) in by_root {
        if let Some(image) = ir.root_global(root) {
            *ruled_out.entry_ref(ir.name(image.name)).or_default() |= excluded;
        }
    }
}
