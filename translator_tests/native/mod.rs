//! ESSL 3.10 and 3.20, and desktop GLSL.

mod spirv_memory;
mod spirv_stages;
mod rules;
mod commands;
mod editor;
mod preprocessor;
mod spirv_memory;
mod spirv_stages;
mod hostile;
mod linking;
mod reflection;
mod stages;
