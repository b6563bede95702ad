//! Atomics and barriers.

use rspirv::spirv::{MemorySemantics as Semantics, Op as Opcode, Scope};

use super::{Emitter, NO_ID, Word};
use crate::ir::Value;
use crate::lang::{Atomic, Bits, Fence, Type};

const ALL_MEMORY: Semantics =
    Semantics::UNIFORM_MEMORY.union(Semantics::WORKGROUP_MEMORY).union(Semantics::IMAGE_MEMORY);

impl Emitter<'_> {
    /// GL's atomics are indivisible across the device, and order no other access.
    pub(super) fn atomic(
        &mut self,
        atomic: Atomic,
        ty: Type,
        pointer: Word,
        operands: &[Value],
    ) -> Word {
        let is_signed = ty == Type::INT;
        let [scope, relaxed] = self.literals([Scope::Device as u32, Semantics::empty().bits()]);
        let opcode = match atomic {
            Atomic::Add => Opcode::AtomicIAdd,
            Atomic::Subtract => Opcode::AtomicISub,
            Atomic::Min if is_signed => Opcode::AtomicSMin,
            Atomic::Min => Opcode::AtomicUMin,
            Atomic::Max if is_signed => Opcode::AtomicSMax,
            Atomic::Max => Opcode::AtomicUMax,
            Atomic::And => Opcode::AtomicAnd,
            Atomic::Or => Opcode::AtomicOr,
            Atomic::Xor => Opcode::AtomicXor,
            Atomic::Exchange => Opcode::AtomicExchange,
            Atomic::CompareSwap => {
                // It has semantics for each outcome, and takes the new value first.
                let head = [pointer, scope, relaxed, relaxed];
                let values = [operands[1], operands[0]];
                return self.op_on_values(Opcode::AtomicCompareExchange, ty, &head, &values);
            }
        };
        self.op_on_values(opcode, ty, &[pointer, scope, relaxed], operands)
    }

    /// `barrier()` also orders the accesses to shared variables, or to a patch's outputs.
    pub(super) fn control_barrier(&mut self) -> Word {
        let (scope, semantics) = if self.ir.stage.facts().has_arrayed_outputs {
            // In this stage the instruction orders the outputs by itself.
            (Scope::Invocation, Semantics::empty())
        } else {
            (Scope::Workgroup, Semantics::ACQUIRE_RELEASE | Semantics::WORKGROUP_MEMORY)
        };
        let operands = self.literals([Scope::Workgroup as u32, scope as u32, semantics.bits()]);
        self.code.write(Opcode::ControlBarrier, &operands);
        NO_ID
    }

    pub(super) fn memory_barrier(&mut self, fence: Fence) -> Word {
        let (scope, memory) = match fence {
            Fence::All => (Scope::Device, ALL_MEMORY),
            // Counters have become storage buffers.
            Fence::Counters | Fence::Buffers => (Scope::Device, Semantics::UNIFORM_MEMORY),
            Fence::Images => (Scope::Device, Semantics::IMAGE_MEMORY),
            Fence::Shared => (Scope::Workgroup, Semantics::WORKGROUP_MEMORY),
            Fence::Group => (Scope::Workgroup, ALL_MEMORY),
        };
        let operands = self.literals([scope as u32, (Semantics::ACQUIRE_RELEASE | memory).bits()]);
        self.code.write(Opcode::MemoryBarrier, &operands);
        NO_ID
    }

    /// Scopes and semantics are given as constants.
    fn literals<const N: usize>(&mut self, numbers: [u32; N]) -> [Word; N] {
        numbers.map(|number| self.splat_constant(Type::UINT, Bits::from_u32(number)))
    }
}
