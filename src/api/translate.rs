//! From a checked shader to a target's code.

use crate::diagnostic::{Code, Diagnostics, Report};
use crate::emit::spirv;
use crate::interface::{Checked, Layout};
use crate::ir::TooLarge;
use crate::lower::lower;
use crate::passes;

/// What to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V 1.0 for Vulkan 1.0.
    Spirv,
    /// The same, as assembly text.
    SpirvAssembly,
    /// The typed tree, for people to read. Its form may change in any release.
    Tree,
    /// The IR after its passes, for people to read. Its form may change in any release.
    Ir,
}

/// How to translate. Start from the default and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranslateOptions {
    /// Spends time to make the code smaller. Off by default.
    pub optimize: bool,
    /// Maps GL's clip depth of -1 to 1 onto Vulkan's 0 to 1. On by default.
    pub remap_depth: bool,
    /// Turns the picture over, so that row 0 is GL's top row. Off by default.
    pub flip_y: bool,
}

impl Default for TranslateOptions {
    fn default() -> Self {
        Self { optimize: false, remap_depth: true, flip_y: false }
    }
}

/// A translated shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A SPIR-V module. Its entry point is called `main`.
    Words(Vec<u32>),
    /// The code of any other target.
    Text(String),
}

impl Output {
    /// The words of a SPIR-V module.
    pub fn words(&self) -> Option<&[u32]> {
        match self {
            Self::Words(words) => Some(words),
            Self::Text(_) => None,
        }
    }

    /// The text of any other target.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Words(_) => None,
            Self::Text(text) => Some(text),
        }
    }

    /// The contents of a file: little-endian words, or UTF-8.
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Words(words) => words.into_iter().flat_map(u32::to_le_bytes).collect(),
            Self::Text(text) => text.into_bytes(),
        }
    }
}

pub(super) fn translate(
    shader: &Checked,
    layout: &Layout,
    target: Target,
    options: &TranslateOptions,
) -> Result<Output, Diagnostics> {
    let (tree, analysis) = (&shader.tree, &shader.analysis);
    if target == Target::Tree {
        return Ok(Output::Text(tree.dump(&|id| analysis.unrolled.contains(&id))));
    }
    from_ir(shader, layout, target, options).map_err(|TooLarge { what, most }| {
        let message = format!("translating this shader takes more than {most} {what}");
        shader.locate(Report::error(
            Code::TARGET_LIMIT,
            tree.functions[analysis.main].span,
            message,
        ))
    })
}

fn from_ir(
    shader: &Checked,
    layout: &Layout,
    target: Target,
    options: &TranslateOptions,
) -> Result<Output, TooLarge> {
    let TranslateOptions { remap_depth, flip_y, .. } = *options;
    let mut ir = lower(shader, layout);
    passes::run(&mut ir, &passes::Context { layout, remap_depth, flip_y })?;
    Ok(match target {
        Target::Spirv => Output::Words(spirv::emit(&ir)?),
        Target::SpirvAssembly => Output::Text(spirv::disassemble(&spirv::emit(&ir)?)),
        Target::Tree | Target::Ir => Output::Text(ir.module.to_string()),
    })
}
