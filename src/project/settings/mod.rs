//! How each file is to be read: `chamfer.toml`, the command line's flags, and the presets.

mod config;
mod define;
mod layers;
mod presets;

pub use self::config::{CONFIG_NAME, Config};
pub use self::define::Define;
pub use self::layers::{Layer, Level, Settings};
pub use self::presets::{ASSUMED_VALUE, Preset};
