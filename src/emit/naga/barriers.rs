//! Barriers. Only HLSL can order memory without making the work group wait too.

use naga::{Barrier, Statement};

use super::{Emitter, Language};
use crate::ir::{Block, Class, Jump, Module, Op, Value};
use crate::lang::{Builtin, Effects, Fence};
use crate::source::Id;

const BARRIER: Op = Op::Builtin(Builtin::ControlBarrier);

/// The kinds of memory besides the shared that a module has. WGSL spells out a barrier for each.
pub(super) fn outer_memory(ir: &Module<'_>) -> Barrier {
    let mut memory = Barrier::empty();
    for (_, global) in ir.declared_globals() {
        if matches!(global.class, Class::Buffer { .. }) {
            memory |= Barrier::STORAGE;
        } else if ir[global.place].ty.is_storage_image() {
            memory |= Barrier::TEXTURE;
        }
    }
    memory
}

impl Emitter<'_> {
    pub(super) fn fence(&mut self, fence: Fence) {
        let memory = match fence {
            Fence::Shared => Barrier::WORK_GROUP,
            Fence::Buffers | Fence::Counters => self.outer_memory & Barrier::STORAGE,
            Fence::Images => self.outer_memory & Barrier::TEXTURE,
            Fence::All | Fence::Group => self.outer_memory | Barrier::WORK_GROUP,
        };
        match self.setup.language {
            _ if memory.is_empty() => {}
            Language::Hlsl => self.push(Statement::MemoryBarrier(memory)),
            Language::Wgsl | Language::Msl => self.push(Statement::ControlBarrier(memory)),
        }
    }
}

/// The first memory barrier that the whole work group may not reach, so that it cannot wait there.
pub(super) fn lone_fence(ir: &Module<'_>) -> Option<Value> {
    let entry = ir.functions[ir.entry].body;
    ir.bodies().find_map(|body| lone_fence_in(ir, body, body == entry))
}

/// All reach a stretch of code with no branch if it has a `barrier()`, or if none has returned from
/// `main` and it is not nested there.
fn lone_fence_in(ir: &Module<'_>, block: Id<Block>, mut all_are_here: bool) -> Option<Value> {
    let ends_stretch = |&id: &Value| !matches!(ir[id].op, Op::Call(_)) && branches(ir[id].op);
    for stretch in ir.code(block).split_inclusive(ends_stretch) {
        if !all_are_here && !stretch.iter().any(|&id| ir[id].op == BARRIER) {
            let is_fence =
                |&id: &Value| matches!(ir[id].op, Op::Builtin(Builtin::MemoryBarrier(_)));
            if let Some(fence) = stretch.iter().copied().find(is_fence) {
                return Some(fence);
            }
        }
        let Some(control) = stretch.last().and_then(|&last| ir.as_control(last)) else { continue };
        for inner in control.blocks() {
            if let Some(fence) = lone_fence_in(ir, inner, false) {
                return Some(fence);
            }
            if all_are_here {
                ir.walk(inner, &mut |id| all_are_here &= ir[id].op != Op::Jump(Jump::Return));
            }
        }
    }
    None
}

fn branches(op: Op) -> bool {
    op.effects().contains(Effects::BRANCHES)
}
