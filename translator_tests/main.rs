//! Tests by behaviour, through the public API and the built command. One module a topic.

mod support;

mod batch;
mod commands;
mod conventions;
mod diagnostics;
mod drawing;
mod editor;
mod explanations;
mod feedback;
mod files;
mod formatting;
mod glsl;
mod grammar;
mod hostile;
mod limits;
mod linking;
mod lints;
mod minify;
mod mistakes;
mod mozangle;
mod naga;
mod native;
mod nvidia;
mod optimize;
mod output_size;
mod outputs;
mod precision;
mod programs;
mod rules;
mod safety;
mod spirv;
mod unroll;
mod upgrade;
mod valid_output;
mod workarounds;
