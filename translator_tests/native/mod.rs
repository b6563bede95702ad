//! ESSL 3.10 and 3.20, and desktop GLSL.

mod calls;
mod commands;
mod editor;
mod hostile;
mod linking;
mod naga;
mod optimizer;
mod ported_programs;
mod preprocessor;
mod reflection;
mod rules;
mod spirv_memory;
mod spirv_stages;
mod stages;
mod text;
mod textures;
