//! Tests by behaviour, through the public API and the built command. One module a topic.

mod support;

mod batch;
mod commands;
mod conventions;
mod explanations;
mod grammar;
mod outputs;
mod programs;
mod spirv;
mod unroll;
