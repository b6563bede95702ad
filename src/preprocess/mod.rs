//! Text to tokens.

mod token;

pub(crate) use token::{Token, TokenKind};

use crate::diagnostic::Sink;
use crate::lang::{ExtensionSet, Spec, Version};
use crate::options::Options;
use crate::source::{File, Names, Span, Stage};

#[derive(Debug)]
pub(crate) struct Preprocessed {
    pub file: File,
    pub names: Names,
    /// With every macro expanded. The last one, and no other, is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub version: Version,
    pub spec: Spec,
    /// The effect of each `#extension`, in order. Before the first, none is enabled.
    pub extension_changes: Vec<ExtensionChange>,
    /// `#pragma STDGL invariant(all)`
    pub invariant_all: Option<Span>,
    /// The tokens are not the shader that was meant (a `#version` that Chamfer does not read, a
    /// limit passed, an unclosed comment), so parsing them would only add noise to the errors.
    pub abandoned: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExtensionChange {
    /// The first token that it applies to.
    pub from_token: usize,
    /// Those with the behaviour `require`, `enable` or `warn`.
    pub enabled: ExtensionSet,
    /// Those with the behaviour `warn`.
    pub warned: ExtensionSet,
}

pub(crate) fn preprocess(_: &str, _: Stage, _: &Options, _: &mut Sink) -> Preprocessed {
    todo!()
}

impl Preprocessed {
    /// The tokens as a shader that means the same, with no comments, macros or dead groups.
    pub fn to_text(&self) -> String {
        todo!()
    }
}
