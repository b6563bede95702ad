//! Tests by behaviour, through the public API and the built command. One module a topic.

mod support;

mod batch;
mod commands;
mod conventions;
mod diagnostics;
mod drawing;
mod editor;
mod explanations;
mod files;
mod glsl;
mod grammar;
mod hostile;
mod limits;
mod linking;
mod lints;
mod mozangle;
mod naga;
mod optimize;
mod outputs;
mod programs;
mod rules;
mod safety;
mod spirv;
mod unroll;
