//! Helpers that the topics share.

pub mod command;
