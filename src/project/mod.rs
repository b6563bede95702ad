//! From files as people keep them to shaders, and to what is wrong with those.
//!
//! A [`Project`] gives a file and its settings, and [`script`] the snippets in it. [`includes`] and
//! [`libraries`] add to those what the project's tools would, and [`review`] gives the verdict as [`Finding`]s, whose places are in the files.

// Each module imports only from those above it. The blank lines keep rustfmt from sorting them.
pub mod fault;

pub mod parallel;

pub mod named;

pub mod printable;

pub mod files;

pub mod edit;

pub mod passage;

pub mod outline;

pub mod partners;

pub mod snippet;

pub mod settings;

pub mod trace;

pub mod agenda;

mod memo;

mod tally;

pub mod disk;

mod cache;

pub mod packages;

pub mod script;

mod searches;

pub mod includes;

pub mod libraries;

pub mod assembly;

pub mod remedy;

mod finding;

pub mod review;

pub mod typings;

pub mod usage;

pub mod mend;

pub mod format;

pub mod minify;

pub use self::cache::Project;
pub use self::finding::Finding;
