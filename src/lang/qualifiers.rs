//! The qualifiers that the tree and the IR share.

/// Which way a function's parameter passes its value (ESSL 3.00, section 6.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    In,
    /// `const in`: read-only, but no constant expression.
    ConstIn,
    Out,
    InOut,
}

impl Direction {
    pub fn writes_back(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Interpolation {
    Smooth,
    Flat,
    NoPerspective,
}

/// Where in a pixel a varying is interpolated. Each place is one that those before it allow too, so
/// varyings that share a location can all take the greatest of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sampling {
    Center,
    Centroid,
    Sample,
}

/// How the depth that a shader writes relates to `gl_FragCoord.z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthLayout {
    Any,
    Greater,
    Less,
    Unchanged,
}
