//! A shader's text, places in it, and the names it uses.
//!
//! Every later stage refers to text by [`Span`] and to identifiers by [`Name`]. Both are plain
//! integers; lines, columns and macro chains are worked out only when a diagnostic needs them.

mod expansions;
mod file;
mod ids;
mod lines;
mod names;
mod span;
mod splices;
mod vocabulary;

pub(crate) use expansions::Expansions;
pub(crate) use file::{File, LineDirective};
pub(crate) use ids::{Arena, Id, List, Lists};
pub(crate) use lines::{LineMap, count_line_ends};
pub(crate) use names::{Name, Names, Prefix, has_double_underscore};
pub(crate) use span::Span;
pub(crate) use splices::Splices;
pub(crate) use vocabulary::Vocabulary;

/// The pipeline stage that a shader is written for.
// Its order is public, and is not the pipeline's: `ALL` has that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stage {
    /// Runs once for each vertex.
    Vertex,
    /// Runs once for each fragment.
    Fragment,
    /// Runs once for each vertex of a patch, and says how finely to divide it.
    TessControl,
    /// Runs once for each vertex that the division makes.
    TessEvaluation,
    /// Runs for each primitive, and makes any number of others.
    Geometry,
    /// Runs by itself, in work groups.
    Compute,
}

impl Stage {
    /// Every stage, in the order of the pipeline. Only the native specs have more than two.
    pub const ALL: &[Self] = &[
        Self::Vertex,
        Self::TessControl,
        Self::TessEvaluation,
        Self::Geometry,
        Self::Fragment,
        Self::Compute,
    ];

    /// `"vertex"`, `"tess_control"`, `"tess_evaluation"`, `"geometry"`, `"fragment"` or `"compute"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::TessControl => "tess_control",
            Self::TessEvaluation => "tess_evaluation",
            Self::Geometry => "geometry",
            Self::Compute => "compute",
        }
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::TessControl => "tessellation control",
            Self::TessEvaluation => "tessellation evaluation",
            _ => self.name(),
        })
    }
}

/// A hash map with a fast, randomly seeded hasher. Its order must never reach any output.
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, foldhash::fast::RandomState>;
/// The set that goes with [`Map`].
pub(crate) type Set<K> = hashbrown::HashSet<K, foldhash::fast::RandomState>;
