//! Shorter ways to write declarations.
//!
//! ```text
//! float a = 1.; float b;    void f(const in float x)
//! float a = 1., b;          void f(float x)
//! ```

use super::each_list;
use crate::analysis::minify::Setting;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{Declaration, Item, Statement};

pub fn shorten(items: &mut Vec<Item>, symbols: &Symbols, setting: &Setting) {
    for Item { statement, .. } in items.iter_mut().filter(|item| !item.is_rigid) {
        if let Statement::Function(function) = statement {
            // A prototype that is out of sight, or in a rigid item, must have the same qualifiers.
            let is_alone =
                function.name.symbol.is_some_and(|id| !symbols[id].is_kept && !symbols[id].acts);
            for parameter in &mut function.parameters {
                parameter.qualifiers.retain(|&word| word != "in" && !(word == "const" && is_alone));
            }
        }
        each_list(statement, &mut |list| list.dedup_by(join_statements));
        if setting.is_final {
            statement.each_declaration(&mut |declaration| {
                if let Some(members) = &mut declaration.members {
                    members.dedup_by(join);
                }
            });
        }
    }
    // An engine may look for the declaration of each name that it knows.
    if setting.is_final {
        items.dedup_by(|next, first| {
            !first.is_rigid
                && !next.is_rigid
                && join_statements(&mut next.statement, &mut first.statement)
        });
    }
}

fn join_statements<'t>(next: &mut Statement<'t>, first: &mut Statement<'t>) -> bool {
    match (next, first) {
        (Statement::Declaration(next), Statement::Declaration(first)) => join(next, first),
        _ => false,
    }
}

/// Moves the variables of `next` to `first`, if the two say the same of them.
fn join<'t>(next: &mut Declaration<'t>, first: &mut Declaration<'t>) -> bool {
    let is_plain = |declaration: &Declaration| {
        declaration.members.is_none() && declaration.sizes.is_empty() && !declaration.has("layout")
    };
    let are_alike = is_plain(first)
        && is_plain(next)
        && first.qualifiers == next.qualifiers
        && (first.ty.text, first.ty.symbol) == (next.ty.text, next.ty.symbol);
    if are_alike {
        first.declarators.append(&mut next.declarators);
    }
    are_alike
}
