//! Rewrites of the tree that make its text shorter. None changes what is computed, nor in what
//! order, nor lowers a precision.

mod calls;
mod constants;
mod declarations;
mod expressions;
mod flow;
mod fold;
mod forward;
mod precision;
mod unused;

use super::Setting;
use super::symbols::Symbols;
use super::syntax::{Construct, Item, Statement};

/// What one rewrite leaves may be work for another. Further rounds gain next to nothing.
const ROUNDS: usize = 2;
/// No value with more parts is moved into another expression. So no chain of moves takes long, or
/// makes a tree too high for a browser.
const LARGEST_MOVED: usize = 48;

pub fn simplify<'t>(items: &mut Vec<Item<'t>>, symbols: &mut Symbols<'t>, setting: &Setting) {
    for _ in 0..ROUNDS {
        unused::remove(items, symbols);
        constants::inline(items, symbols);
        for item in items.iter_mut().filter(|item| !item.is_rigid) {
            item.statement.each_expression(&mut expressions::shorten);
            each_list(&mut item.statement, &mut |list| forward::forward_values(list, symbols));
            flow::shorten(&mut item.statement, symbols);
        }
        unused::remove(items, symbols);
        calls::inline(items, symbols);
    }
    unused::remove(items, symbols);
    if setting.is_final {
        precision::drop_repeats(items, setting);
    }
    declarations::shorten(items, symbols, setting);
}

/// Each list of statements in a function, the inner ones first. That of a `switch` is left out,
/// since its labels need statements after them, and a jump to one passes over declarations.
fn each_list<'t>(statement: &mut Statement<'t>, visit: &mut impl FnMut(&mut Vec<Statement<'t>>)) {
    let (lists, has_labels): (Vec<_>, _) = match statement {
        Statement::Function(function) => (function.body.iter_mut().collect(), false),
        Statement::Compound(compound) => {
            let has_labels = compound.construct == Construct::Switch;
            (compound.bodies.iter_mut().map(|body| &mut body.statements).collect(), has_labels)
        }
        _ => return,
    };
    for list in lists {
        list.iter_mut().for_each(|inner| each_list(inner, visit));
        if !has_labels {
            visit(list);
        }
    }
}
