//! What a library or a site does to a shader before the browser gets it.
//!
//! Each library is data, a [`Library`](super::settings::library::Library). [`Libraries::routes`]
//! picks those that a snippet may go through, and a [`Route`] carries out the rules of one.

mod evidence;

mod facts;

mod route;

mod template;
mod vocabulary;

mod loops;

mod chunks;

mod header;

mod dress;

mod names;

mod choice;

pub use self::evidence::Evidence;
pub use self::route::Route;
use super::script::Scripts;

#[derive(Default)]
pub struct Libraries {
    /// Those of the project, and those that hold a library's chunks.
    pub scripts: Scripts,
}
