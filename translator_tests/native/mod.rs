//! ESSL 3.10 and 3.20, and desktop GLSL.

mod commands;
mod editor;
mod hostile;
mod linking;
mod preprocessor;
mod reflection;
mod rules;
mod spirv_memory;
mod spirv_stages;
mod stages;
mod naga;
mod optimizer;
mod rules;
mod spirv_memory;
mod spirv_stages;
mod textures;
