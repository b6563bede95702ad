//! Where a variable lives, and so who may write it and who may see that.

use super::{Class, Module, Op, Value};
use crate::lang::Rate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AddressSpace {
    /// A local variable.
    Function,
    /// An `out` or `inout` parameter, which is a local variable of the caller.
    Caller,
    Private,
    Input,
    Output,
    /// Uniforms, uniform blocks and push constants.
    Uniform,
    /// The outputs of a tessellation control shader, which a patch's invocations have in common.
    Patch,
    /// Memory that a work group has in common.
    Shared,
    /// Storage blocks and atomic counters.
    Storage,
}

bitflags::bitflags! {
    /// With none of these, every load gives the same.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Access: u8 {
        /// This invocation may write it.
        const WRITABLE = 1 << 0;
        /// A store still holds once the function has returned.
        const OUTLIVES_CALL = 1 << 1;
        /// Other invocations, or the pipeline, see a store.
        const SEEN_BY_OTHERS = 1 << 2;
        /// Other invocations may write it while this one runs.
        const CHANGED_BY_OTHERS = 1 << 3;
    }
}

impl AddressSpace {
    #[inline]
    pub fn access(self) -> Access {
        match self {
            Self::Function => Access::WRITABLE,
            Self::Caller | Self::Private => Access::WRITABLE | Access::OUTLIVES_CALL,
            Self::Output => Access::WRITABLE | Access::OUTLIVES_CALL | Access::SEEN_BY_OTHERS,
            Self::Input | Self::Uniform => Access::empty(),
            Self::Patch | Self::Shared | Self::Storage => Access::all(),
        }
    }
}

impl Access {
    /// Whether two loads may give different values.
    #[inline]
    pub fn may_change(self) -> bool {
        self.intersects(Self::WRITABLE | Self::CHANGED_BY_OTHERS)
    }

    /// Whether it holds just what this invocation last stored.
    pub fn has_one_writer(self) -> bool {
        self.contains(Self::WRITABLE) && !self.contains(Self::CHANGED_BY_OTHERS)
    }

    /// Whether, besides, nobody else can tell how or where it is kept.
    pub fn is_unobserved(self) -> bool {
        self.has_one_writer() && !self.contains(Self::SEEN_BY_OTHERS)
    }
}

impl Class {
    #[inline]
    pub fn address_space(self) -> AddressSpace {
        match self {
            Self::Private => AddressSpace::Private,
            Self::Input(_) => AddressSpace::Input,
            Self::Output(port) if port.rate == Rate::Own => AddressSpace::Output,
            Self::Output(_) => AddressSpace::Patch,
            Self::Buffer { .. } | Self::Counter { .. } => AddressSpace::Storage,
            Self::Uniform { .. } | Self::Block { .. } | Self::PushConstant(_) => {
                AddressSpace::Uniform
            }
            Self::Shared => AddressSpace::Shared,
        }
    }

    #[inline]
    pub fn access(self) -> Access {
        self.address_space().access()
    }
}

impl Module<'_> {
    /// That of the variable that `place` is, or is a part of. `None` if it is no place.
    #[inline]
    pub fn address_space(&self, place: Value) -> Option<AddressSpace> {
        match self[self.root(place)].op {
            Op::Global(global) => Some(self.globals[global].class.address_space()),
            Op::Local(_) => Some(AddressSpace::Function),
            Op::Parameter(_, direction) if direction.writes_back() => Some(AddressSpace::Caller),
            _ => None,
        }
    }

    /// All that holds for any of the places among an instruction's arguments.
    #[inline]
    pub fn access_of_arguments(&self, id: Value) -> Access {
        let mut access = Access::empty();
        for &argument in self.arguments(id) {
            if let Some(space) = self.address_space(argument) {
                access |= space.access();
            }
        }
        access
    }
}
