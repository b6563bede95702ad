//! Cuts a text into items, so that one which the grammar does not fit costs no other anything.

use super::cursor::Parser;
use super::{Item, Statement};
use crate::analysis::minify::tokens::{Kind, Token};

/// `None` if an `#if` group or the text itself starts or ends within an item.
pub fn parse<'t>(mut rest: &[Token<'t>]) -> Option<Vec<Item<'t>>> {
    let mut items = Vec::new();
    while let Some(first) = rest.first() {
        let statement = if first.kind == Kind::Directive {
            Statement::Directive(*rest.split_off_first()?)
        } else if first.kind == Kind::Foreign && first.text.starts_with('/') {
            Statement::Unparsed(vec![*rest.split_off_first()?])
        } else {
            let tokens = rest.split_off(..item_length(rest)?)?;
            declaration(tokens).unwrap_or_else(|| Statement::Unparsed(tokens.to_vec()))
        };
        items.push(Item { statement, is_rigid: false });
    }
    Some(items)
}

fn declaration<'t>(tokens: &[Token<'t>]) -> Option<Statement<'t>> {
    let mut parser = Parser::new(tokens);
    // A piece may have statements here, and `return name;` must not pass for a declaration.
    let is_statement = matches!(parser.peek(0), "return" | "else" | "do" | "case");
    if is_statement || tokens.iter().any(|token| token.is_fixed) {
        return None;
    }
    parser.declaration().filter(|_| parser.rest.is_empty())
}

/// Up to a `;` outside brackets, or the `}` of a function.
fn item_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    // That at the start of each open `#if`.
    let mut group_depths = Vec::new();
    let mut is_function = false;
    for (at, token) in tokens.iter().enumerate() {
        if token.group_nesting() > 0 {
            group_depths.push(depth);
        } else if token.is_conditional() {
            if *group_depths.last()? != depth {
                return None;
            }
            if token.group_nesting() < 0 {
                group_depths.pop();
            }
        }
        if token.kind != Kind::Punctuation {
            continue;
        }
        if token.text == "{" && depth == 0 && at > 0 {
            let before = &tokens[at - 1];
            is_function = before.text == ")" || before.kind == Kind::Directive;
        }
        depth += token.nesting();
        if depth < 0 {
            return None;
        }
        let is_end = token.text == ";" || token.text == "}" && is_function;
        if is_end && depth == 0 && group_depths.is_empty() {
            return Some(at + 1);
        }
    }
    None
}
