//! Tests by behaviour, through the public API and the built command. One module a topic.

mod support;

mod batch;
mod commands;
mod conventions;
mod diagnostics;
mod explanations;
mod grammar;
mod linking;
mod optimize;
mod outputs;
mod programs;
mod rules;
mod spirv;
mod unroll;
