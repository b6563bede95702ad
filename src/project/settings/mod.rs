//! How each file is to be read: `chamfer.toml`, the command line's flags, and the libraries that they name.

mod config;
mod define;
mod layers;
pub mod library;
mod plugin;
mod preset;

pub use self::config::{CONFIG_NAME, Config};
pub use self::define::Define;
pub use self::layers::{Layer, Level, Settings};
pub use self::plugin::Plugin;
pub use self::preset::Preset;
