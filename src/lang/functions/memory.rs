//! The built-in functions that reach beyond one invocation: images, atomics, barriers, votes and a
//! geometry shader's output (GLSL 4.60, sections 8.10 to 8.19). [`table`] says how to read a row.

use super::math::{FIRST, HIGH};
use super::patterns::*;
use super::{BuiltinFunction, table};
use crate::lang::Atomic::{Add, And, CompareSwap, Exchange, Max, Min, Or, Subtract, Xor};
use crate::lang::Builtin::{AllInvocations, AllInvocationsEqual, AnyInvocation, Atomic};
use crate::lang::Builtin::{ControlBarrier, EmitVertex, EndPrimitive, MemoryBarrier};
use crate::lang::Builtin::{CounterAtomic, CounterDecrement, CounterIncrement, CounterLoad};
use crate::lang::Builtin::{ImageAtomic, ImageLoad, ImageSamples, ImageSize, ImageStore};
use crate::lang::Fence;

pub(super) const TABLE: &[BuiltinFunction] = table! {
    "imageSize" ImageSize, HIGH, "The size of an image." {
        ImageSizes => IMAGE_SIZE(IMAGE); DesktopImages => MS_PLACE(MS_IMAGE);
        ImageSizes => IMAGE_SIZE(IMAGE_I); DesktopImages => MS_PLACE(MS_IMAGE_I);
        ImageSizes => IMAGE_SIZE(IMAGE_U); DesktopImages => MS_PLACE(MS_IMAGE_U);
    }
    "imageSamples" ImageSamples, HIGH, "How many samples a texel of an image has." {
        SampleQueries => INT(MS_IMAGE); SampleQueries => INT(MS_IMAGE_I);
        SampleQueries => INT(MS_IMAGE_U);
    }
    "imageLoad" ImageLoad, FIRST, "One texel of an image." {
        Images => VEC4(IMAGE, PLACE); DesktopImages => VEC4(MS_IMAGE, MS_PLACE, INT);
        Images => IVEC4(IMAGE_I, PLACE); DesktopImages => IVEC4(MS_IMAGE_I, MS_PLACE, INT);
        Images => UVEC4(IMAGE_U, PLACE); DesktopImages => UVEC4(MS_IMAGE_U, MS_PLACE, INT);
    }
    "imageStore" ImageStore, FIRST, "Writes one texel of an image." {
        Images => VOID(IMAGE, PLACE, VEC4); DesktopImages => VOID(MS_IMAGE, MS_PLACE, INT, VEC4);
        Images => VOID(IMAGE_I, PLACE, IVEC4);
        DesktopImages => VOID(MS_IMAGE_I, MS_PLACE, INT, IVEC4);
        Images => VOID(IMAGE_U, PLACE, UVEC4);
        DesktopImages => VOID(MS_IMAGE_U, MS_PLACE, INT, UVEC4);
    }
    "imageAtomicAdd" ImageAtomic(Add), HIGH, "Adds to a texel; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicMin" ImageAtomic(Min), HIGH, "Lowers a texel to a value; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicMax" ImageAtomic(Max), HIGH, "Raises a texel to a value; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicAnd" ImageAtomic(And), HIGH, "Applies & to a texel; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicOr" ImageAtomic(Or), HIGH, "Applies | to a texel; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicXor" ImageAtomic(Xor), HIGH, "Applies ^ to a texel; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
    }
    "imageAtomicExchange" ImageAtomic(Exchange), HIGH, "Replaces a texel; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT);
        FloatImageExchange => FLOAT(IMAGE, PLACE, FLOAT);
        FloatImageExchange => FLOAT(MS_IMAGE, MS_PLACE, INT, FLOAT);
    }
    "imageAtomicCompSwap" ImageAtomic(CompareSwap), HIGH, "Replaces a texel if it equals a value; gives the old one." {
        ImageAtomics => INT(IMAGE_I, PLACE, INT, INT);
        DesktopImages => INT(MS_IMAGE_I, MS_PLACE, INT, INT, INT);
        ImageAtomics => UINT(IMAGE_U, PLACE, UINT, UINT);
        DesktopImages => UINT(MS_IMAGE_U, MS_PLACE, INT, UINT, UINT);
    }
    "atomicAdd" Atomic(Add), HIGH, "Adds to an integer in memory; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicMin" Atomic(Min), HIGH, "Lowers an integer in memory to a value; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicMax" Atomic(Max), HIGH, "Raises an integer in memory to a value; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicAnd" Atomic(And), HIGH, "Applies & to an integer in memory; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicOr" Atomic(Or), HIGH, "Applies | to an integer in memory; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicXor" Atomic(Xor), HIGH, "Applies ^ to an integer in memory; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicExchange" Atomic(Exchange), HIGH, "Replaces an integer in memory; gives the old one." {
        BufferAtomics => WORD(WORD, WORD);
    }
    "atomicCompSwap" Atomic(CompareSwap), HIGH, "Replaces an integer in memory if it equals a value; gives the old one." {
        BufferAtomics => WORD(WORD, WORD, WORD);
    }
    "atomicCounter" CounterLoad, HIGH, "The value of a counter." {
        AtomicCounters => UINT(COUNTER);
    }
    "atomicCounterIncrement" CounterIncrement, HIGH, "Adds 1 to a counter; gives the old value." {
        AtomicCounters => UINT(COUNTER);
    }
    "atomicCounterDecrement" CounterDecrement, HIGH, "Takes 1 from a counter; gives the new value." {
        AtomicCounters => UINT(COUNTER);
    }
    "atomicCounterAdd" CounterAtomic(Add), HIGH, "Adds to a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterMin" CounterAtomic(Min), HIGH, "Lowers a counter to a value; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterMax" CounterAtomic(Max), HIGH, "Raises a counter to a value; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterAnd" CounterAtomic(And), HIGH, "Applies & to a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterOr" CounterAtomic(Or), HIGH, "Applies | to a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterXor" CounterAtomic(Xor), HIGH, "Applies ^ to a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterExchange" CounterAtomic(Exchange), HIGH, "Replaces a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterCompSwap" CounterAtomic(CompareSwap), HIGH, "Replaces a counter if it equals a value; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT, UINT);
    }
    "atomicCounterSubtract" CounterAtomic(Subtract), HIGH, "Subtracts from a counter; gives the old value." {
        CounterOperations => UINT(COUNTER, UINT);
    }
    "atomicCounterAddARB" CounterAtomic(Add), HIGH, "Adds to a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterMinARB" CounterAtomic(Min), HIGH, "Lowers a counter to a value; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterMaxARB" CounterAtomic(Max), HIGH, "Raises a counter to a value; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterAndARB" CounterAtomic(And), HIGH, "Applies & to a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterOrARB" CounterAtomic(Or), HIGH, "Applies | to a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterXorARB" CounterAtomic(Xor), HIGH, "Applies ^ to a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterExchangeARB" CounterAtomic(Exchange), HIGH, "Replaces a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "atomicCounterCompSwapARB" CounterAtomic(CompareSwap), HIGH, "Replaces a counter if it equals a value; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT, UINT);
    }
    "atomicCounterSubtractARB" CounterAtomic(Subtract), HIGH, "Subtracts from a counter; gives the old value." {
        CounterOperationsArb => UINT(COUNTER, UINT);
    }
    "barrier" ControlBarrier, HIGH, "Waits for the rest of the work group or patch." {
        Barrier => VOID();
    }
    "memoryBarrier" MemoryBarrier(Fence::All), HIGH, "Orders the accesses to all memory." {
        Images => VOID(); MemoryBarriers => VOID();
    }
    "memoryBarrierAtomicCounter" MemoryBarrier(Fence::Counters), HIGH, "Orders the accesses to atomic counters." {
        MemoryBarriers => VOID();
    }
    "memoryBarrierBuffer" MemoryBarrier(Fence::Buffers), HIGH, "Orders the accesses to storage blocks." {
        MemoryBarriers => VOID();
    }
    "memoryBarrierImage" MemoryBarrier(Fence::Images), HIGH, "Orders the accesses to images." {
        MemoryBarriers => VOID();
    }
    "memoryBarrierShared" MemoryBarrier(Fence::Shared), HIGH, "Orders the accesses to shared variables." {
        ComputeStage => VOID();
    }
    "groupMemoryBarrier" MemoryBarrier(Fence::Group), HIGH, "Orders the accesses to all memory, within the work group." {
        ComputeStage => VOID();
    }
    "anyInvocation" AnyInvocation, HIGH, "Whether it is true in any invocation of the group." {
        Votes => BOOL(BOOL);
    }
    "allInvocations" AllInvocations, HIGH, "Whether it is true in every invocation of the group." {
        Votes => BOOL(BOOL);
    }
    "allInvocationsEqual" AllInvocationsEqual, HIGH, "Whether it is the same in every invocation of the group." {
        Votes => BOOL(BOOL);
    }
    "anyInvocationARB" AnyInvocation, HIGH, "Whether it is true in any invocation of the group." {
        VotesArb => BOOL(BOOL);
    }
    "allInvocationsARB" AllInvocations, HIGH, "Whether it is true in every invocation of the group." {
        VotesArb => BOOL(BOOL);
    }
    "allInvocationsEqualARB" AllInvocationsEqual, HIGH, "Whether it is the same in every invocation of the group." {
        VotesArb => BOOL(BOOL);
    }
    "EmitVertex" EmitVertex, HIGH, "Hands on the outputs as a vertex." {
        GeometryStage => VOID();
    }
    "EndPrimitive" EndPrimitive, HIGH, "Ends the strip, and starts another." {
        GeometryStage => VOID();
    }
    "EmitStreamVertex" EmitVertex, HIGH, "EmitVertex on a given stream." {
        VertexStreams => VOID(INT);
    }
    "EndStreamPrimitive" EndPrimitive, HIGH, "EndPrimitive on a given stream." {
        VertexStreams => VOID(INT);
    }
};
