//! Rewrites of the tree that make its text shorter. None changes what is computed, nor in what
//! order, nor lowers a precision.

mod declarations;
mod expressions;
mod flow;
mod forward;
mod precision;
mod unused;

use super::Setting;
use super::symbols::Symbols;
use super::syntax::{Construct, Item, Statement};

/// What one rewrite leaves may be work for another. Further rounds gain next to nothing.
const ROUNDS: usize = 2;

pub fn off(name: &str) -> bool {
    std::env::var("OFF").is_ok_and(|all| all.split(',').any(|one| one == name))
}

pub fn simplify(items: &mut Vec<Item>, symbols: &mut Symbols, setting: &Setting) {
    for _ in 0..ROUNDS {
        unused::remove(items, symbols);
        for item in items.iter_mut().filter(|item| !item.is_rigid) {
            item.statement.each_expression(&mut |whole| expressions::shorten(whole, symbols));
            if !off("forward") {
                each_list(&mut item.statement, &mut |list| forward::forward_values(list, symbols));
            }
            if !off("flow") {
                flow::shorten(&mut item.statement, symbols);
            }
        }
    }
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
