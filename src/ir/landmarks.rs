//! The kinds of instruction that few shaders have, and that some pass looks for.
//!
//! The builder notes each as it is made, so that a pass need not walk the module to find none.

use super::{ControlKind, Module, Op, Value};
use crate::lang::{BinaryOp, Builtin, Effects, Level, ScalarKind, Type};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Landmark: u16 {
        /// A subscript that is not a constant.
        const COMPUTED_INDEX = 1 << 0;
        /// `/` or `%` on integers, a shift, or a function on a field of bits.
        const PARTIAL_INTEGER_OPERATION = 1 << 1;
        /// `==` or `!=` on matrices, arrays or structs.
        const AGGREGATE_COMPARISON = 1 << 2;
        const TEXEL_FETCH = 1 << 3;
        /// A built-in function that [sends the outputs](Effects::SENDS_OUTPUTS).
        const SENDING_OF_OUTPUTS = 1 << 4;
        const LOCAL_WITHOUT_VALUE = 1 << 5;
        const LOOP = 1 << 6;
        const LOOP_TO_UNROLL = 1 << 7;
        const SWITCH = 1 << 8;
    }
}

impl Module<'_> {
    /// `false` only if the module has none of these. What a pass removes is not forgotten.
    #[inline]
    pub fn may_have(&self, landmarks: Landmark) -> bool {
        self.landmarks.intersects(landmarks)
    }

    /// Whether this very instruction is one.
    #[inline]
    pub fn is(&self, id: Value, landmark: Landmark) -> bool {
        self.landmarks_of(self[id].op, self[id].ty, self.arguments(id)).contains(landmark)
    }

    /// It is inlined so that nothing is left of it where the operation is known.
    #[inline(always)]
    pub(super) fn landmarks_of(&self, op: Op, ty: Type, arguments: &[Value]) -> Landmark {
        use BinaryOp::{Divide, Equal, NotEqual, Remainder, ShiftLeft, ShiftRight};
        match op {
            Op::Access | Op::Extract if !self[arguments[1]].op.is_constant() => {
                Landmark::COMPUTED_INDEX
            }
            Op::Binary(Divide | Remainder | ShiftLeft | ShiftRight)
                if !ty.is_made_of(ScalarKind::Float) =>
            {
                Landmark::PARTIAL_INTEGER_OPERATION
            }
            Op::Builtin(Builtin::BitfieldExtract | Builtin::BitfieldInsert) => {
                Landmark::PARTIAL_INTEGER_OPERATION
            }
            Op::Binary(Equal | NotEqual) if self[arguments[0]].ty.is_aggregate() => {
                Landmark::AGGREGATE_COMPARISON
            }
            Op::Builtin(Builtin::Texture(texture)) if texture.level == Level::Fetch => {
                Landmark::TEXEL_FETCH
            }
            Op::Builtin(function) if function.effects().contains(Effects::SENDS_OUTPUTS) => {
                Landmark::SENDING_OF_OUTPUTS
            }
            Op::Local(_) if arguments.is_empty() => Landmark::LOCAL_WITHOUT_VALUE,
            Op::Control(control) => match self.controls[control].kind {
                ControlKind::If => Landmark::empty(),
                ControlKind::Loop { unroll: false } => Landmark::LOOP,
                ControlKind::Loop { unroll: true } => Landmark::LOOP | Landmark::LOOP_TO_UNROLL,
                ControlKind::Switch => Landmark::SWITCH,
            },
            _ => Landmark::empty(),
        }
    }
}
