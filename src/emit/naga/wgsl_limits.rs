//! The limits that WGSL's compilers hold a module to. They are Tint's, which are the language's or
//! higher.

use naga::{AddressSpace, ArraySize, Block, Expression, Function, Handle, Module, Statement};
use naga::{Type, TypeInner};

use crate::ir::TooLarge;

/// A statement, a block and a case count one each.
const STATEMENT_DEPTH: usize = 127;
/// Tint's parser recurses once for each bracket of any kind, and up to 128 times.
const BRACKET_DEPTH: usize = 124;
const MEMBERS: usize = 16_383;
const CASES: usize = 16_383;
const PARAMETERS: usize = 255;
const ELEMENTS: usize = 65_535;

pub(crate) fn check_module(module: &Module) -> Result<(), TooLarge> {
    for (_, ty) in module.types.iter() {
        if let TypeInner::Struct { members, .. } = &ty.inner {
            TooLarge::check("members in a struct of WGSL", members.len(), MEMBERS)?;
        }
    }
    let longest = longest_arrays(module);
    for ty in types_outside_storage(module) {
        TooLarge::check("elements in an array of WGSL", longest[ty.index()], ELEMENTS)?;
    }
    for function in functions(module) {
        TooLarge::check("parameters in WGSL", function.arguments.len(), PARAMETERS)?;
        check_block(&function.body, 1)?;
    }
    Ok(())
}

fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    let entry_points = module.entry_points.iter().map(|entry| &entry.function);
    module.functions.iter().map(|(_, function)| function).chain(entry_points)
}

/// By type: the length of the longest array in it.
fn longest_arrays(module: &Module) -> Vec<usize> {
    let mut longest: Vec<usize> = Vec::with_capacity(module.types.len());
    // A type comes after its parts.
    for (_, ty) in module.types.iter() {
        longest.push(match &ty.inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| longest[member.ty.index()]).max().unwrap_or(0)
            }
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                longest[base.index()].max(length.get() as usize)
            }
            _ => 0,
        });
    }
    longest
}

/// Those of every variable and new value but the storage buffers, whose arrays may be of any length.
fn types_outside_storage(module: &Module) -> impl Iterator<Item = Handle<Type>> {
    let globals = module.global_variables.iter().map(|(_, global)| global);
    let globals = globals.filter(|global| !matches!(global.space, AddressSpace::Storage { .. }));
    let locals = functions(module).flat_map(|function| function.local_variables.iter());
    let parameters = functions(module).flat_map(|function| &function.arguments);
    let expressions = functions(module).flat_map(|function| function.expressions.iter());
    let values =
        expressions.chain(module.global_expressions.iter()).filter_map(|(_, value)| match *value {
            Expression::Compose { ty, .. } | Expression::ZeroValue(ty) => Some(ty),
            _ => None,
        });
    let variables = globals.map(|global| global.ty).chain(locals.map(|(_, local)| local.ty));
    variables.chain(parameters.map(|parameter| parameter.ty)).chain(values)
}

/// `depth` counts the block itself. Its statements are one deeper, and their blocks two.
fn check_block(block: &Block, depth: usize) -> Result<(), TooLarge> {
    let deepest = depth + usize::from(!block.is_empty());
    TooLarge::check("levels of statements and blocks in WGSL", deepest, STATEMENT_DEPTH)?;
    for statement in block {
        match statement {
            Statement::If { accept, reject, .. } => {
                check_block(accept, depth + 2)?;
                check_block(reject, depth + 2)?;
            }
            Statement::Loop { body, continuing, break_if } => {
                check_block(body, depth + 2)?;
                // `continuing` is written inside the body, and its `break if` is a statement more.
                check_block(continuing, depth + 3 + usize::from(break_if.is_some()))?;
            }
            Statement::Switch { cases, .. } => {
                TooLarge::check("cases in WGSL", cases.len(), CASES)?;
                // The case stands between the `switch` and the block.
                for case in cases {
                    check_block(&case.body, depth + 3)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Where naga's writer puts brackets is its own affair, so they are counted in the text.
pub(super) fn check_brackets(text: &str) -> Result<(), TooLarge> {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    TooLarge::check("levels of brackets in WGSL", deepest, BRACKET_DEPTH)
}
